r"""Cut a subject out along one smooth outline, which leaves a white rim all round it.

The outline is that of a morphological closing: all that a disc cannot reach as it rolls round the
subject. A small disc follows the subject closely. If that leaves separate parts, a larger one is
tried, until they are held together. The last resort is their convex hull.

       .---.       .---.            .---._____.---.
      ( <3  )     (  <3 )    ->    ( <3         <3 )
       '---'       '---'            '---'-----'---'

Lengths are shares of the subject's size, which is the side of a square as large as its bounds.
"""

from math import ceil, sqrt

import numpy as np
from PIL import Image, ImageDraw
from scipy import ndimage
from skimage.morphology import convex_hull_image

from picmaze.imaging import masks
from picmaze.imaging.tracing import evenly, outlines_of
from picmaze.model.arrays import Floats, Mask
from picmaze.model.curves import Points, pairs
from picmaze.model.sticker import Sticker

#: The width of the white rim.
RIM = 0.045
#: The radii of the discs that are tried.
DISCS = (0.07, 0.2, 0.5)
#: Parts are held together only by a neck that is at least this wide, rim and all.
NARROWEST_NECK = 0.12
#: The outline is found on a grid on which the subject's longer side has this many pixels.
GRID_SIDE = 160
#: Pixels of that grid. The blur of the shape, and the further blur along its outline.
SHAPE_BLUR = 2
OUTLINE_BLUR = 3.5
#: The distance between the outline's corners, in the same pixels.
CORNER_SPACING = 1.5
#: A long, thin subject counts as having at least this share of its length for its size.
LEAST_SIZE = 0.5


def die_cut(pixels: Floats, mask: Mask) -> Sticker:
    """Return the sticker of a subject.

    `pixels` show it on white, as (3, rows, columns). `mask` marks it in a smaller copy of those.
    """
    _, rows, columns = pixels.shape
    grid = masks.resized(mask, masks.shape_at((rows, columns), GRID_SIDE)) > 0
    outline = _outline_round(grid) * max(rows, columns) / GRID_SIDE

    as_bytes = (255 * pixels + 0.5).astype(np.uint8)
    subject = Image.merge("RGB", [Image.fromarray(plane) for plane in as_bytes])
    left, top = np.floor(pairs(outline).min(axis=0)).astype(int).tolist()
    right, bottom = np.ceil(pairs(outline).max(axis=0)).astype(int).tolist()
    picture = Image.new("RGB", (right - left, bottom - top), "white")
    picture.paste(subject, (-left, -top), mask=_inside(outline, subject.size))
    return Sticker.of(picture, outline)


def _outline_round(subject: Mask) -> Points:
    """Return the sticker's outline, clockwise, in the pixels of this mask."""
    size = max(sqrt(subject.size), LEAST_SIZE * GRID_SIDE)
    rim = RIM * size
    for disc in DISCS:
        shape, padding = _closed(subject, rim, disc * size)
        if _is_one_piece(shape, NARROWEST_NECK * size):
            break
    else:
        shape, padding = _closed(convex_hull_image(subject), rim, DISCS[0] * size)
    outline = max(outlines_of(shape, SHAPE_BLUR), key=len)
    corners = evenly(outline, CORNER_SPACING)[:-1]  # the last is the first again
    smooth = ndimage.gaussian_filter1d(corners, OUTLINE_BLUR / CORNER_SPACING, mode="wrap")
    return np.asarray(smooth - complex(padding, padding))


def _closed(subject: Mask, rim: float, radius: float) -> tuple[Mask, int]:
    """Return the closing of the subject and its rim, with no holes; and how much it was padded."""
    padding = ceil(rim + radius) + 1
    # Grow the subject by the rim and the disc's radius, and then shrink it by the radius alone.
    is_too_near = ndimage.distance_transform_edt(~np.pad(subject, padding)) <= rim + radius
    out_of_reach = ndimage.distance_transform_edt(masks.with_holes_filled(is_too_near)) > radius
    return out_of_reach, padding


def _is_one_piece(shape: Mask, neck: float) -> bool:
    """Whether the shape is still one piece, once all that is narrower than `neck` is taken away."""
    wide_parts = ndimage.distance_transform_edt(shape) > neck / 2
    return bool(masks.numbered(wide_parts).max() == 1)


def _inside(outline: Points, size: tuple[int, int]) -> Image.Image:
    mask = Image.new("1", size)
    ImageDraw.Draw(mask).polygon(pairs(outline).ravel().tolist(), fill=1)
    return mask
