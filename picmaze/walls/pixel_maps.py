"""The pixel maps on which the cells round a drawing are grown and measured.

A maze with a drawing in its walls is planned as an image, with a few pixels to a cell, and a margin
of one cell all round. This file converts between those pixels and the maze's own points, which are
complex numbers, x + yj, measured in cells. It also draws on such a map, and measures distances.
"""

import numpy as np
from PIL import Image, ImageDraw
from scipy import ndimage

from picmaze.imaging import masks
from picmaze.model.arrays import Box, Floats, Ints, Mask, Shape
from picmaze.model.curves import Points, cross
from picmaze.picture.drawing.simplify import enclosed

#: Pixels to a cell: enough to measure a passage to a tenth of its width. More would be slower.
PIXELS = 12
#: If a drawing's closed lines hold this share of all that it nearly encloses, they alone give its
#: silhouette. Otherwise the breaks in its outline are sealed first.
CLOSED_ENOUGH = 0.6


def map_shape(cells: Shape) -> Shape:
    """Return the shape of the map for a maze of this height and width, with its margin."""
    height, width = cells
    return PIXELS * (height + 2), PIXELS * (width + 2)


def pixels_of(points: Points) -> tuple[Ints, Ints]:
    """Return the row and the column of the pixel that each point is in, ready to index a map."""
    rows = (PIXELS * (points.imag + 1)).astype(int)
    columns = (PIXELS * (points.real + 1)).astype(int)
    return rows, columns


def pixels_in(box: Box) -> tuple[slice, slice]:
    """Return the rows and the columns of the pixels that a box covers, ready to index a map."""
    left, top, right, bottom = (int(PIXELS * (side + 1)) for side in box)
    return slice(top, bottom + 1), slice(left, right + 1)


def points_of(rows: Ints | Floats, columns: Ints | Floats) -> Points:
    """Return the point at the middle of each of these pixels."""
    middles = columns + 1j * rows + (0.5 + 0.5j)
    return np.asarray(middles / PIXELS - (1 + 1j))


def drawn_segments(shape: tuple[int, ...], segments: Points) -> Mask:
    """Return a map of the pixels that straight lines pass through. Each is a row of two points."""
    starts = segments[:, 0]
    vectors = segments[:, 1] - starts
    # Each line is sampled at its two ends, and at steps of less than a pixel between them.
    counts = 2 + (PIXELS * np.abs(vectors)).astype(int)
    line = np.repeat(np.arange(len(segments)), counts)
    first_sample = counts.cumsum() - counts
    place_in_line = np.arange(len(line)) - first_sample[line]
    share = place_in_line / (counts - 1)[line]

    rows, columns = pixels_of(starts[line] + share * vectors[line])
    mask = np.zeros(shape, bool)
    mask[rows.clip(0, shape[0] - 1), columns.clip(0, shape[1] - 1)] = True
    return mask


def filled_outlines(shape: Shape, outlines: list[Points]) -> Mask:
    """Return a map of the pixels within closed lines. One that runs anticlockwise is a hole."""
    height, width = shape
    image = Image.new("1", (width, height))
    draw = ImageDraw.Draw(image)
    # Twice the area of each, by the shoelace formula. It is positive if the line runs clockwise.
    areas = [cross(line[:-1], line[1:]).sum() for line in outlines]
    for index in np.argsort(-np.abs(areas)):  # the largest first, so that a hole is cut out of it
        rows, columns = pixels_of(outlines[index])
        corners = np.column_stack([columns, rows]).ravel().tolist()
        draw.polygon(corners, fill=1 if areas[index] > 0 else 0)
    return np.array(image)


def distance_from(mask: Mask) -> Floats:
    """Return each pixel's distance from the nearest of these, in cells."""
    return np.asarray(ndimage.distance_transform_edt(~mask) / PIXELS, np.float32)


def silhouette_of(ink: Mask) -> Mask:
    """Return the ink and all that it surrounds, or nearly surrounds."""
    if not ink.any():
        return ink
    within = masks.with_holes_filled(ink)
    nearly_within = enclosed(ink) | ink
    return within if within.sum() > CLOSED_ENOUGH * nearly_within.sum() else nearly_within
