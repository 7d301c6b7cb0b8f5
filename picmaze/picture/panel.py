"""Find the page, board, window or tile that a drawing is on, and cut it out, upright."""

from dataclasses import dataclass

import numpy as np
from PIL import Image

from picmaze import masks
from picmaze.grid import Floats, Mask
from picmaze.picture.ground import SURVEY_SIDE, off_ground, smooth_regions

LEAST_AREA = 0.12  # of the picture
STRAIGHT_SIDES = 0.58  # of each side; a tile's corners are round, and a hand covers some
WHOLE_ART = 0.8  # of all that is on a flat ground: less is just a square part of the art
MARK_CONTRAST = 0.1
#: The edges of a tile's marks are at least this share of its own, or it is a die or a domino.
LEAST_MARKS = 0.45
#: Degrees. A slighter slant may be the drawing's own, and a greater one is not a photographer's.
LEAST_SLANT, MOST_SLANT = 5, 40
FOCAL_LENGTH = 0.8  # of a phone's camera, in longer sides of its photo
ROUNDEST = 0.12  # of the shortest side, cut off a corner
INSET = 0.012  # of the picture: a panel's own edge is left out


@dataclass(frozen=True, eq=False)
class _Panel:
    #: Clockwise from the top left, as x + yj in the survey's pixels.
    corners: np.ndarray
    inside: Mask
    bare: Mask


def cut_out_panel(image: Image.Image, ground: Floats | None) -> Image.Image | None:
    """`ground` is the flat colour all round the picture, if it has one."""
    survey = masks.scaled(image, SURVEY_SIDE)
    art = None if ground is None else off_ground(survey, ground)
    if art is not None and (art.mean() < LEAST_AREA or min(survey.size) < 20):
        return None
    pixels = masks.planes(survey)
    plain = masks.opened(masks.closed(pixels, 2), 2)
    labels = smooth_regions(plain)
    areas = masks.count_in(labels, labels > 0)
    for label in np.argsort(-areas)[:3]:
        bare = (labels == label) & (label > 0)
        if bare.mean() < LEAST_AREA / 2 or (art is not None and art[bare].mean() < 0.5):
            continue
        if (panel := _four_sided(bare, whole=art is not None)) and _holds_the_drawing(
            panel, pixels, plain, art
        ):
            return _cut(image, panel, plain)
    return None


def _four_sided(bare: Mask, whole: bool) -> _Panel | None:
    """Of the lines that touch the region from outside, the four that run longest beside it.

    In `whole` art every side must be straight. In a photo, one may be hidden.
    """
    filled = masks.with_holes_filled(bare)
    y, x = np.nonzero(masks.rim(filled))
    normals = np.exp(1j * np.radians(np.arange(360)))
    reach = np.outer(normals.real, x + 0.5) + np.outer(normals.imag, y + 0.5)
    support = reach.max(1)
    contact = (reach > support[:, None] - 3).sum(1) + (reach > support[:, None] - 1).sum(1) / 4
    about = np.arange(-MOST_SLANT, MOST_SLANT + 1)
    sides = [(a + about)[contact.take(a + about, mode="wrap").argmax()] for a in (180, 270, 0, 90)]
    lines, offsets = normals[sides], support[sides]
    following, next_offsets = np.roll(lines, -1), np.roll(offsets, -1)
    corners = 1j * (next_offsets * lines - offsets * following) / (lines.conj() * following).imag
    straight = (reach[sides] > offsets[:, None] - 4).sum(1) / np.abs(
        corners - np.roll(corners, 1)
    ).clip(1)
    if (straight.min() if whole else straight.mean()) < STRAIGHT_SIDES:
        return None
    rows, columns = np.ogrid[: bare.shape[0], : bare.shape[1]]
    hull = np.ones_like(bare)
    # A corner is rounded off, but no more: a shadow may have parted the rest from the region.
    tips = (corners * normals[:, None].conj()).real.max(1)
    support = np.maximum(support, tips - ROUNDEST * np.abs(corners - np.roll(corners, 1)).min())
    for at in {*(np.array(sides) % 360), *range(0, 360, 15)}:
        hull &= (columns + 0.5) * normals[at].real + (rows + 0.5) * normals[at].imag <= support[at]
    return _Panel(corners, hull, bare)


def _holds_the_drawing(panel: _Panel, pixels: Floats, plain: Floats, art: Mask | None) -> bool:
    inside, share = panel.inside, panel.inside.mean()
    if share < LEAST_AREA or (share > 0.97 and art is None):
        return False
    within = masks.core(inside, 3)
    edges = masks.local_range(pixels, 1).max(0) > MARK_CONTRAST
    if (
        art is None
    ):  # a table or a toolbar may be busy, but the middle of the picture is the panel's
        middle = ~masks.frame(inside.shape, max(1, min(inside.shape) // 4))
        return bool(inside[middle].sum() > 0.7 * middle.sum())
    if inside.sum() < WHOLE_ART * masks.with_holes_filled(art).sum():
        return False
    is_photo = np.ptp(np.percentile(plain[:, panel.bare], (10, 90), axis=1), axis=0).max() > 0.01
    sides = np.roll(panel.corners, -1) - panel.corners
    if (
        not is_photo
        and np.abs(np.angle(sides / np.roll(sides, 1) / 1j, deg=True)).max() > LEAST_SLANT
    ):
        return False  # flat art has no perspective: it is a tree or a tent, not a page
    edge_width = 3
    marks = (edges & within).sum() / edge_width / masks.rim(inside).sum()
    return bool(marks > (0.02 if is_photo else LEAST_MARKS))


def _cut(image: Image.Image, panel: _Panel, plain: Floats) -> Image.Image:
    """What lies beyond the panel's edge takes the colour of the bare panel beside it."""
    inset = round(INSET * SURVEY_SIDE)
    keep = masks.eroded(panel.inside, inset)
    colors = (255 * plain[:, *masks.nearest(panel.bare & keep)]).round().astype(np.uint8)
    filler = Image.fromarray(colors.transpose(1, 2, 0)).resize(
        image.size, Image.Resampling.BILINEAR
    )
    keep_image = Image.fromarray(keep).resize(image.size)
    image = Image.composite(image, filler, keep_image)
    scale, corners = image.width / keep.shape[1], panel.corners
    slant = np.degrees(np.angle((np.roll(corners, -1) - corners) / 1j ** np.arange(4)))
    in_view = (panel.inside & masks.frame(keep.shape, 2)).sum() < 0.1 * masks.rim(keep).sum()
    if in_view and np.abs(slant).max() > LEAST_SLANT:
        return _straightened(image, corners * scale)
    return Image.fromarray(np.asarray(image)[masks.bounds(np.asarray(keep_image))])


def _straightened(image: Image.Image, corners: np.ndarray) -> Image.Image:
    """Undo the homography that takes the unit square to these corners."""
    spots = np.array([corners.real, corners.imag, np.ones(4)])
    top_left, top_right, bottom_right, bottom_left = spots.T
    a, b, c = np.linalg.solve(np.array([top_right, bottom_left, -top_left]).T, bottom_right)
    across, down = a * top_right - c * top_left, b * bottom_left - c * top_left
    homography = np.array([across, down, c * top_left]).T / c
    # With the camera known, its first two columns are the page's sides in space (Zhang and He).
    focal = FOCAL_LENGTH * max(image.size)
    camera = np.array([[focal, 0, image.width / 2], [0, focal, image.height / 2], [0, 0, 1]])
    sides = np.linalg.norm(np.linalg.solve(camera, homography[:, :2]), axis=0)
    width, height = np.ceil(sides / sides.max() * np.abs(corners - np.roll(corners, 1)).max())
    terms = (homography / [width, height, 1]).ravel()[:8].tolist()
    edge = tuple(np.median(np.asarray(image)[0], axis=0).astype(int).tolist())
    size, how = (int(width), int(height)), Image.Resampling.BICUBIC
    return image.transform(size, Image.Transform.PERSPECTIVE, terms, how, fillcolor=edge)
