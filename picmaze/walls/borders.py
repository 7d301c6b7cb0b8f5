"""The borders between labelled pixels, as a net."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from picmaze.model.arrays import Ints, Mask
from picmaze.model.curves import Points
from picmaze.walls.cells import points_of
from picmaze.walls.line_network import LineNetwork


class Borders(NamedTuple):
    net: LineNetwork
    #: For each edge: two rows, of the labels to its left and to its right; whether it runs along a
    #: line that is drawn already; and the mean of its points.
    sides: Ints
    on_line: Mask
    middles: Points


def borders_of(labels: Ints, lines: Mask) -> Borders:
    """Each crack between two unlike pixels joins the next, unless something changes there."""
    width, pixels = labels.shape[1], np.arange(labels.size).reshape(labels.shape)
    # A corner is numbered like the pixel to its lower right. Cracks run right, or down.
    below = pixels[1:][labels[1:] != labels[:-1]]
    east = pixels[:, 1:][labels[:, 1:] != labels[:, :-1]]
    corners = np.array([np.r_[below, east], np.r_[below + 1, east + width]])
    beside = np.array([np.r_[below - width, east], np.r_[below, east - 1]])
    sides, on_line = labels.ravel()[beside], lines.ravel()[beside].any(0)
    backwards = sides[0] > sides[1]
    corners, sides = (np.where(backwards, each[::-1], each) for each in (corners, sides))
    numbers, corners = np.unique(corners, return_inverse=True)
    corners, count = corners.reshape(2, -1), len(on_line)
    inked = np.bincount(corners.ravel(), np.tile(on_line, 2))
    is_vertex = (np.bincount(corners.ravel()) != 2) | (inked == 1)
    arriving = np.zeros(len(numbers), int)
    arriving[corners[1]] = np.arange(count)
    onward = np.flatnonzero(~is_vertex[corners[0]])
    links = np.ones(len(onward)), (arriving[corners[0, onward]], onward)
    total, edge = sparse.csgraph.connected_components(sparse.csr_array(links, (count, count)))
    ends, cracks = np.full((2, total), -1), np.zeros(total, int)
    for end, at in zip(ends, corners, strict=True):
        end[edge[is_vertex[at]]] = at[is_vertex[at]]
    cracks[edge] = np.arange(count)
    points = points_of(*np.subtract(np.divmod(numbers, width), 0.5))
    middles = np.zeros(total, complex)
    np.add.at(middles, edge, points[corners].mean(0))
    has_ends = (ends >= 0).all(0)  # or it is a ring round an island, which needs no wall
    cracks, middles = cracks[has_ends], (middles / np.bincount(edge))[has_ends]
    used, ends = np.unique(ends[:, has_ends], return_inverse=True)
    return Borders(
        LineNetwork(points[used], ends.reshape(2, -1)), sides[:, cracks], on_line[cracks], middles
    )
