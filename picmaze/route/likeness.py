"""Score how well some coloured cells show a drawing, by comparing their rim with its edges.

An area of the drawing may be filled or outlined. Either way, the *rim* of the colour (the sides of
cells that have colour on just one side) should follow the drawing's own edges. The score is the
share of those edges that the rim shows (recall), times the share of the rim that lies near any
edge (precision). A mean hides a clogged face or a lost word, so the recall can also be taken over
just the *worst part* of the picture.

Both are laid on a *lattice* with a point at every half cell, so that each side of a cell has one:

    +  s  +  s  +        +  a corner of a cell
    s  c  s  c  s        s  the middle of a side, where the rim may be
    +  s  +  s  +        c  the centre of a cell

Directions are squares of complex numbers x + yj. Squaring doubles an angle, so that opposite
directions become the same.
"""

from math import ceil

import numpy as np
from scipy import ndimage

from picmaze.imaging import masks
from picmaze.model.arrays import Box, Floats, Ints, Mask
from picmaze.model.curves import Points
from picmaze.model.drawing import Edges, Ink

POINTS_PER_CELL = 2
#: A grid of more cells than this is first reduced, as the edges are known no more closely.
FINEST_GRID = 260

#: An edge is shown in full if the rim is within this many cells of it: the *tolerance*.
TOLERANCE = 1.0
#: The tolerance is at least this share of the picture's size, since the eye judges the whole,
LEAST_TOLERANCE = 0.011
#: and at most this share, since on a tiny grid one cell is a great error.
MOST_TOLERANCE = 0.03
#: At this many tolerances from the rim, an edge is not shown at all.
FADED_OUT = 1.6
#: Cells of blur, over which the lengths of rim and of edge are compared.
CROWDING_BLUR = 1.1
#: One unit of rim can stand for this length of edge, and no more.
EDGE_PER_RIM = 1.6
#: The rim agrees with an edge up to the first of these angles, and not at all from the second.
AGREEING_ANGLES = np.radians([20, 45])
#: Cells of blur before the rim's direction is taken, which make a staircase a slope.
STAIRCASE_BLUR = 0.75
#: Cells of blur afterwards, which spread that direction to the edges beside it.
DIRECTION_BLUR = 0.4

#: A piece of rim is false if it is this many tolerances from every edge.
FALSE_RIM = 2.2
#: For that, the tolerance is at least this many cells, as a pen one cell wide cannot be closer.
LEAST_RIM_TOLERANCE = 0.6

#: A part is a Gaussian window, whose sigma is this share of the picture's size: about a head.
PART_SIGMA = 0.13
#: Each part is credited with this share of a usual part's edge, so that no speck is the worst.
PART_CREDIT = 0.3
#: Parts are wide, so their edges are summed in coarse bins: this many to a sigma.
BINS_PER_SIGMA = 4


def likeness(colored: Mask, ink: Ink, box: Box, *, by_worst_part: bool = False) -> float:
    """Return a score from 0 to 1. `box` is the ink's left, top, right and bottom, in cells."""
    reduction = ceil(max(colored.shape) / FINEST_GRID)
    if reduction > 1:
        middles = slice(reduction // 2, None, reduction)
        colored = ndimage.maximum_filter(colored, reduction)[middles, middles]
    left, top, right, bottom = np.divide(box, reduction)
    picture_size = max(right - left, bottom - top)
    tolerance = np.clip(TOLERANCE, LEAST_TOLERANCE * picture_size, MOST_TOLERANCE * picture_size)

    rim = _rim(colored)
    edges = ink.edges
    if not rim.any():
        return 0.0
    if len(edges.spots) == 0:
        return 1.0
    # Where each piece of edge lies on the lattice, and the point that is nearest to it.
    y = POINTS_PER_CELL * (top + edges.spots.imag * (bottom - top))
    x = POINTS_PER_CELL * (left + edges.spots.real * (right - left))
    rows = np.rint(y.clip(0, rim.shape[0] - 1)).astype(int)
    columns = np.rint(x.clip(0, rim.shape[1] - 1)).astype(int)
    points = (rows, columns)
    edge_lengths = _summed_at(points, edges.lengths * picture_size, rim.shape)

    # In steps of the lattice. A point of the rim stands for a side, which comes half a step nearer.
    to_point = np.hypot(y - rows, x - columns)
    to_rim = ndimage.distance_transform_edt(~rim)[points] + to_point - 0.5
    # This is 1 up to one tolerance from the rim, and falls to 0 at `FADED_OUT` tolerances.
    shown = ((FADED_OUT - to_rim / POINTS_PER_CELL / tolerance) / (FADED_OUT - 1)).clip(0, 1)
    shown *= _sufficiency(rim, edge_lengths, points) * _agreement(colored, edges, points)
    if by_worst_part:
        spots = (x + 1j * y) / (POINTS_PER_CELL * picture_size)
        recall = _least_recall(spots, edges.lengths, shown)
    else:
        recall = np.average(shown, weights=edges.lengths)

    to_edge = ndimage.distance_transform_edt(edge_lengths == 0)[rim] / POINTS_PER_CELL
    precision = np.mean(to_edge < FALSE_RIM * max(tolerance, LEAST_RIM_TOLERANCE))
    return float(recall * precision)


def _least_recall(spots: Points, lengths: Floats, shown: Floats) -> float:
    """Return the share of the edges that is shown, in the part of the picture where it is least.

    Each array has a value for each piece of edge. `spots` are in units of the picture's size.
    """
    in_bins = spots * BINS_PER_SIGMA / PART_SIGMA
    rows = (in_bins.imag - in_bins.imag.min()).astype(int)
    columns = (in_bins.real - in_bins.real.min()).astype(int)
    shape = (rows.max() + 1, columns.max() + 1)

    def in_each_part(values: Floats) -> Floats:
        sums = _summed_at((rows, columns), values, shape)
        return np.asarray(ndimage.gaussian_filter(sums, BINS_PER_SIGMA, mode="constant"))

    edge = in_each_part(lengths)
    lost_edge = in_each_part(lengths * (1 - shown))
    usual_edge = np.average(edge[rows, columns], weights=lengths)
    return float(1 - np.max(lost_edge / (edge + PART_CREDIT * usual_edge)))


def _rim(colored: Mask) -> Mask:
    """Return the lattice's points that lie between a coloured cell and a bare one."""
    rows, columns = colored.shape
    padded = np.pad(colored, 1)
    rim = np.zeros((2 * rows + 1, 2 * columns + 1), bool)
    rim[::2, 1::2] = padded[:-1, 1:-1] != padded[1:, 1:-1]  # the level sides
    rim[1::2, ::2] = padded[1:-1, :-1] != padded[1:-1, 1:]  # the upright sides
    return rim


def _summed_at(points: tuple[Ints, Ints], values: Floats, shape: tuple[int, ...]) -> Floats:
    """Return a lattice that has, at each point, the sum of the values that fall on it."""
    flat_points = np.ravel_multi_index(points, shape)
    sums = np.bincount(flat_points, weights=values, minlength=shape[0] * shape[1])
    return np.asarray(sums.reshape(shape))


def _sufficiency(rim: Mask, edge_lengths: Floats, points: tuple[Ints, Ints]) -> Floats:
    """Return, from 0 to 1 for each piece of edge, whether there is rim enough near it.

    One rim cannot show several edges that crowd beside it.
    """
    rim_nearby = _blurred(rim, CROWDING_BLUR)[points]
    edge_nearby = _blurred(edge_lengths, CROWDING_BLUR)[points]
    return np.asarray((EDGE_PER_RIM * rim_nearby / edge_nearby).clip(max=1))


def _agreement(colored: Mask, edges: Edges, points: tuple[Ints, Ints]) -> Floats:
    """Return, from 0 to 1 for each piece of edge, whether the rim runs along it and not across."""
    doubled_angles = np.angle(_rim_normals(colored)[points] * edges.normals.conj())
    return np.asarray(np.interp(np.abs(doubled_angles) / 2, AGREEING_ANGLES, (1, 0)))


def _rim_normals(colored: Mask) -> np.ndarray:
    """Return the squared direction across the rim at each point: the structure tensor."""
    # The lattice's points are the corners of these half cells.
    half_cells = np.pad(masks.magnified(colored, POINTS_PER_CELL), 1)
    smooth = _blurred(half_cells, STAIRCASE_BLUR)
    steps_across = np.diff(smooth, axis=1)
    steps_down = np.diff(smooth, axis=0)
    slope_x = steps_across[1:] + steps_across[:-1]
    slope_y = steps_down[:, 1:] + steps_down[:, :-1]
    squared = (slope_x + 1j * slope_y) ** 2
    real = _blurred(squared.real, DIRECTION_BLUR)
    imaginary = _blurred(squared.imag, DIRECTION_BLUR)
    return np.asarray(real + 1j * imaginary)


def _blurred(values: Floats | Mask, cells: float) -> Floats:
    sigma = POINTS_PER_CELL * cells
    blurred: Floats = ndimage.gaussian_filter(np.asarray(values, np.float32), sigma, truncate=2.5)
    return blurred
