"""Trace the borders between the cells in a map of labelled pixels, to get the edges of a mesh.

A *crack* is the side that two pixels with different labels share. Cracks chain together at the
corners of pixels, and a chain is one edge. It ends at a *vertex*: a corner where three or four
cells meet, or where the border starts or stops following a line of the drawing.

    1 1|2 2 2
    1 1|2 2 2         Three edges meet at the vertex *. The one between
    1 1*-----         cells 1 and 2 is made of two cracks.
    1 1|3 3 3

A corner has the number of the pixel to its lower right. Points are complex numbers, x + yj, in
cells (see `pixel_maps`).
"""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from picmaze.model.arrays import Ints, Mask
from picmaze.model.curves import Points
from picmaze.model.line_network import LineNetwork
from picmaze.walls.pixel_maps import points_of


class Borders(NamedTuple):
    #: The vertices, and a straight edge for each chain.
    network: LineNetwork
    #: Two rows: the label to each edge's left, and the higher one to its right.
    sides: Ints
    #: For each edge, whether it runs along a line that is drawn already.
    on_line: Mask
    #: The mean of the points along each chain, which is off the straight edge if the chain bends.
    middles: Points


class _Cracks(NamedTuple):
    #: Two rows: the corner at which each starts, and the one at which it ends.
    corners: Ints
    #: As in `Borders`.
    sides: Ints
    on_line: Mask


def borders_of(labels: Ints, lines: Mask) -> Borders:
    """Return the borders between the labels. `lines` marks the pixels that are drawn already."""
    cracks = _cracks_of(labels, lines)
    # Number just the corners that cracks touch, and find their points.
    pixels, corners = np.unique(cracks.corners, return_inverse=True)
    corners = corners.reshape(2, -1)
    rows, columns = np.divmod(pixels, labels.shape[1])
    points = points_of(rows - 0.5, columns - 0.5)

    cracks_at_corner = np.bincount(corners.ravel())
    lined_cracks_at_corner = np.bincount(corners.ravel(), np.tile(cracks.on_line, 2))
    is_vertex = (cracks_at_corner != 2) | (lined_cracks_at_corner == 1)
    edge_count, edge_of_crack = _chained(corners, is_vertex)

    ends = np.full((2, edge_count), -1)
    for edge_ends, crack_ends in zip(ends, corners, strict=True):
        at_vertex = is_vertex[crack_ends]
        edge_ends[edge_of_crack[at_vertex]] = crack_ends[at_vertex]

    sums = np.zeros(edge_count, complex)
    np.add.at(sums, edge_of_crack, points[corners].mean(axis=0))
    middles = sums / np.bincount(edge_of_crack)

    # All the cracks of an edge have the same sides, so any one of them can stand for it.
    any_crack = np.zeros(edge_count, int)
    any_crack[edge_of_crack] = np.arange(len(edge_of_crack))

    # A chain with no vertex is a ring round an island of ink, which needs no wall.
    is_kept = (ends >= 0).all(axis=0)
    any_crack = any_crack[is_kept]
    vertices, ends = np.unique(ends[:, is_kept], return_inverse=True)
    network = LineNetwork(points[vertices], ends.reshape(2, -1))
    return Borders(network, cracks.sides[:, any_crack], cracks.on_line[any_crack], middles[is_kept])


def _cracks_of(labels: Ints, lines: Mask) -> _Cracks:
    """Return every crack, running so that the higher label is on its right."""
    width = labels.shape[1]
    pixels = np.arange(labels.size).reshape(labels.shape)
    # A horizontal crack runs to the right along the top of a pixel, and a vertical one runs down
    # the left side of a pixel.
    below = pixels[1:][labels[1:] != labels[:-1]]
    east = pixels[:, 1:][labels[:, 1:] != labels[:, :-1]]
    starts = np.concatenate([below, east])
    ends = np.concatenate([below + 1, east + width])
    on_left = np.concatenate([below - width, east])
    on_right = np.concatenate([below, east - 1])

    corners = np.array([starts, ends])
    beside = np.array([on_left, on_right])
    sides = labels.ravel()[beside]
    is_backwards = sides[0] > sides[1]
    return _Cracks(
        corners=np.where(is_backwards, corners[::-1], corners),
        sides=np.where(is_backwards, sides[::-1], sides),
        on_line=np.asarray(lines.ravel()[beside].any(axis=0)),
    )


def _chained(corners: Ints, is_vertex: Mask) -> tuple[int, Ints]:
    """Link each crack to the one that ends where it starts, unless that corner is a vertex.

    Returns the number of chains, and the chain of each crack.
    """
    starts, ends = corners
    count = len(starts)
    crack_ending_at = np.zeros(len(is_vertex), int)
    crack_ending_at[ends] = np.arange(count)
    following = np.flatnonzero(~is_vertex[starts])
    preceding = crack_ending_at[starts[following]]
    links = sparse.csr_array((np.ones(len(following)), (preceding, following)), (count, count))
    chain_count, chain_of_crack = sparse.csgraph.connected_components(links)
    return chain_count, chain_of_crack
