"""Find the page, board, window or tile that a drawing is on, and cut it out, upright.

A panel has four straight sides, which no stroke crosses, and what lies beyond it has another
colour all the way to the frame. A drawn house has four sides too, but paper goes on beyond it.
"""

from dataclasses import dataclass

import numpy as np
from PIL import Image

from picmaze.imaging import masks
from picmaze.model.arrays import Floats, Ints, Mask
from picmaze.picture.drawing.ground import (
    BLACK_LEVEL,
    FLAT,
    SURVEY_SIDE,
    flat_ground,
    is_cut_out,
    may_be_paper,
    on_backdrop,
    smooth_regions,
    without_checkerboard,
)

MOST_PANELS = 3  # one inside another: a photo in a window, of a page on a table
LEAST_AREA = 0.12  # of the picture
STRAIGHT_SIDES = 0.58  # of each side; a tile's corners are round, and a hand covers some
STEP, SEEN_EDGE = 0.025, 0.8  # its colour changes by this much, along this share of its edge
WIDEST_FRAME = 20  # survey pixels
MARK_CONTRAST, EDGE_WIDTH = 0.1, 3
MOST_ALIKE = 0.3  # at most this share of what lies beyond a panel may have its colour
#: The edges of a tile's marks are at least this share of its own, or it is a die or a domino.
TILE_MARKS, FEW_MARKS = 0.45, 0.02
#: Degrees. A slighter slant may be the drawing's own, and a greater one is not a photographer's.
LEAST_SLANT, MOST_SLANT = 5, 40
FOCAL_LENGTH = 0.8  # of a phone's camera, in longer sides of its photo
ROUNDEST = 0.12  # of the shortest side, cut off a corner
INSET = 0.012  # of the picture: a panel's own edge is left out


@dataclass(frozen=True, eq=False)
class _Panel:
    #: Clockwise from the top left, as x + yj in the survey's pixels.
    corners: np.ndarray
    #: The share of its worst side that is straight.
    straight: float
    inside: Mask
    bare: Mask


def innermost_panel(
    image: Image.Image, light_ink: bool | None
) -> tuple[Image.Image, Floats | None]:
    """Return the panel, or the whole picture, and its ground's colour if that is flat."""
    cut_out = is_cut_out(image)
    image = without_checkerboard(on_backdrop(image, light_ink))
    ground = np.full(3, not light_ink, np.float32) if cut_out else flat_ground(image)
    for _ in range(0 if light_ink is False and ground is not None else MOST_PANELS):
        pixels = masks.planes(masks.scaled(image, SURVEY_SIDE))
        if ground is not None and _share_off(ground, pixels) < LEAST_AREA:
            break
        plain = masks.opened(masks.closed(pixels, 2), 2)
        labels = smooth_regions(plain)
        areas = masks.count_in(labels, labels > 0)
        largest = [n for n in np.argsort(-areas)[:3] if areas[n] > LEAST_AREA / 2 * labels.size]
        panels = filter(None, (_four_sided(labels == number) for number in largest))
        on_flat = ground is not None
        panel = next((p for p in panels if _is_panel(p, pixels, plain, labels, on_flat)), None)
        if not panel:
            break
        image = _cut(image, panel, plain)
        ground = flat_ground(image)
    return image, ground


def _share_off(ground: Floats, pixels: Floats) -> float:
    return float(np.mean(np.abs(pixels - ground[:, None, None]).max(0) > FLAT))


def _four_sided(bare: Mask) -> _Panel | None:
    """Of the lines that touch the region from outside, the four that run longest beside it."""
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
    lengths = np.abs(corners - np.roll(corners, 1))
    straight = (reach[sides] > offsets[:, None] - 4).sum(1) / lengths.clip(1)
    if straight.mean() < STRAIGHT_SIDES:
        return None
    rows, columns = np.ogrid[: bare.shape[0], : bare.shape[1]]
    hull = np.ones_like(bare)
    # A corner is rounded off, but no more: a shadow may have parted the rest from the region.
    tips = (corners * normals[:, None].conj()).real.max(1)
    support = np.maximum(support, tips - ROUNDEST * lengths.min())
    for at in {*(np.array(sides) % 360), *range(0, 360, 15)}:
        hull &= (columns + 0.5) * normals[at].real + (rows + 0.5) * normals[at].imag <= support[at]
    return _Panel(corners, float(straight.min()), hull, bare)


def _is_panel(panel: _Panel, pixels: Floats, plain: Floats, labels: Ints, on_flat: bool) -> bool:
    inside, at_frame = panel.inside, masks.frame(panel.inside.shape, 3)
    beyond, rim = ~masks.dilated(inside, 2), masks.rim(inside)
    edge = rim & ~at_frame
    if min(rim.shape) < 20 or inside.mean() < LEAST_AREA or not (beyond.any() and edge.any()):
        return False
    own, seen = plain[:, *masks.nearest(masks.core(panel.bare, 2))][:, beyond], plain[:, beyond]
    is_photo = np.ptp(np.percentile(plain[:, panel.bare], (10, 90), axis=1), axis=0).max() > 0.01
    if (
        np.mean(masks.local_range(plain, 3).max(0)[edge] > STEP) < SEEN_EDGE
        or np.mean(np.abs(seen - own).max(0) < STEP) > MOST_ALIKE
        or (is_photo and may_be_paper(seen, own).mean() > 0.5 and at_frame[rim].mean() > 0.4)
    ):  # a shadow has the paper's hue, and does not go round it
        return False
    marked = (masks.local_range(pixels, 1).max(0) > MARK_CONTRAST) & masks.core(inside, 3)
    marks = marked.sum() / EDGE_WIDTH / rim.sum()
    paler = np.mean(seen.min(0) > own.min(0) - STEP) > MOST_ALIKE
    if not paler and (is_photo or not on_flat):
        # A table or a toolbar may be busy, but the middle of the picture is the panel's.
        middle = inside[~masks.frame(rim.shape, min(rim.shape) // 4)]
        return bool(middle.mean() > 0.7 and marks > FEW_MARKS)
    # The surround may be the paper itself. Then a panel must be alone on it, and not hand-drawn.
    surround = (masks.count_in(labels, at_frame & beyond) > 0).take(labels)
    things = masks.opened(~masks.dilated(surround, 1), 2)
    sides = np.roll(panel.corners, -1) - panel.corners
    askew = np.abs(np.angle(sides / np.roll(sides, 1) / 1j, deg=True)).max() > LEAST_SLANT
    darkening = ((plain - pixels) / (plain + BLACK_LEVEL)).max(0)
    drawn = masks.dilated(darkening, 3)[edge] > 1.5 * MARK_CONTRAST
    if np.sum(things & ~masks.dilated(inside, WIDEST_FRAME)) > 0.01 * inside.sum():
        return False
    if is_photo:
        return bool(drawn.mean() < 0.5 and marks > FEW_MARKS)
    return bool(panel.straight > STRAIGHT_SIDES and not askew and marks > TILE_MARKS)


def _cut(image: Image.Image, panel: _Panel, plain: Floats) -> Image.Image:
    """What lies beyond the panel's edge takes the colour of the bare panel beside it."""
    inset = round(INSET * SURVEY_SIDE)
    keep = masks.eroded(panel.inside, inset)
    colors = (255 * plain[:, *masks.nearest(panel.bare & keep)]).round().astype(np.uint8)
    filler = Image.fromarray(colors.transpose(1, 2, 0))
    keep_image = Image.fromarray(keep).resize(image.size)
    image = Image.composite(image, filler.resize(image.size, Image.Resampling.BILINEAR), keep_image)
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
