"""Arrays of Bézier curves, in which a mesh's edges and all that is drawn on it are kept.

A point is a complex number, x + yj, with y downwards, and its unit is a cell. So `abs` gives a
length, multiplying by 1j turns a vector a quarter turn clockwise, and dividing by a unit vector
turns the plane until that vector points along x.

An array of curves has one row for each curve. A row of two points is a straight line, and a row of
four is a cubic: its start, two control points, and its end.
"""

import numpy as np

from picmaze.model.arrays import Floats, Ints, Mask, take_or

#: An array of complex numbers, of any shape.
Points = np.ndarray

#: The straight pieces that stand for a cubic in a polyline. An edge is too short to need more.
STEPS_PER_CURVE = 4
#: Cells. Points that are nearer than this differ only by rounding.
SAME_POINT = 1e-3
#: Added to a point before it is rounded down, so that round coordinates are not on the boundary
#: between two results, where the least error would send equal points different ways.
ROUNDING_OFFSET = 0.37 + 0.37j


def points_on(curves: Points, steps: int) -> Points:
    """Return a row of `steps` + 1 points along each curve, from its start to its end.

    With three steps, this also turns straight lines into cubics of the same shape.
    """
    t = np.linspace(0, 1, steps + 1, dtype=np.float32)
    if curves.shape[-1] == 4:
        weights = [(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3]
    else:
        weights = [1 - t, t]
    return np.asarray(np.einsum("...k,kt->...t", curves, weights))


def middles(curves: Points) -> Points:
    """Return the point halfway along each curve."""
    return points_on(curves, 2)[..., 1]


def polylines(curves: Points) -> Points:
    """Return the curves as rows of points. Straight lines that continue one another become one."""
    if curves.shape[1] == 4:
        return points_on(curves, STEPS_PER_CURVE)
    headings = unit(curves[:, 1] - curves[:, 0]).round(2)
    # Each start, turned so that its line runs along x. Collinear lines then have the same y.
    starts = curves[:, 0] / headings
    order = np.lexsort([starts.real, starts.imag.round(1), headings])
    lines = curves[order]
    headings = headings[order]
    has_gap = np.abs(lines[1:, 0] - lines[:-1, 1]) > SAME_POINT
    is_break = has_gap | (headings[1:] != headings[:-1])
    begins_a_run = np.append(True, is_break)
    ends_a_run = np.append(is_break, True)
    return np.column_stack([lines[begins_a_run, 0], lines[ends_a_run, 1]])


def unit(vectors: Points) -> Points:
    """Return the vectors scaled to a length of 1. A zero vector stays zero."""
    return np.asarray(vectors / np.abs(vectors).clip(1e-9))


def dot(one: Points, other: Points) -> Floats:
    """Return the dot products of two arrays of vectors. For unit vectors, those are cosines."""
    return (one * other.conj()).real  # type: ignore[no-any-return]


def cross(one: Points, other: Points) -> Floats:
    """Return the cross products, which are positive where `other` is clockwise from `one`."""
    return (one.conj() * other).imag  # type: ignore[no-any-return]


def pairs(points: Points) -> Floats:
    """Return complex points as (x, y) pairs of real numbers, along a new last axis."""
    # A complex number is stored as its x and then its y, so a copy can be read as the pairs.
    return np.array(points, complex, order="C")[..., None].view(float)


def sampled(mask: Mask, points: Points, extent: tuple[float, float]) -> Mask:
    """Return the mask's value at each point, when it is stretched to this height and width."""
    y_and_x = pairs(points)[..., ::-1]
    pixels = (y_and_x / extent * mask.shape).astype(int)
    rows, columns = pixels.clip(0, np.subtract(mask.shape, 1)).T
    return np.asarray(mask[rows, columns])


def to_hundredths(points: Points) -> Points:
    """Rounded just as saving and opening a maze would round them."""
    return np.asarray(((100 * pairs(points)).round() / 100).view(complex)[..., 0])


def hundredths(points: Points) -> list[int]:
    """Return x, y, x, y and so on in whole hundredths of a cell, which is how points are saved."""
    whole = (100 * pairs(points)).round().astype(int)
    return list(whole.ravel().tolist())


def rounded_keys(points: Points) -> Ints:
    """Return one integer for each point, the same for points that round to the same x and y."""
    shifted = points + ROUNDING_OFFSET
    x = np.floor(shifted.real).astype(np.int64)
    y = np.floor(shifted.imag).astype(np.int64)
    return np.asarray((x << 32) ^ y)


def numbered_ends(curves: Points) -> Ints:
    """Number the points at which curves end, giving equal points the same number.

    Returns two rows: the number of each curve's start, and that of its end.
    """
    ends = curves[:, [0, -1]].T.astype(complex)
    _, numbers = np.unique(rounded_keys(ends / SAME_POINT), return_inverse=True)
    return numbers.reshape(2, -1)


def outlines(curves: Points, sides: Ints, cells: Mask) -> tuple[Points, Ints]:
    """Chain the curves round these cells into closed loops that run clockwise.

    `sides` has two rows: the cell to the left of each curve and the one to its right, or -1.
    Returns the curves, loop after loop, and the index of the first curve of each loop.
    """
    on_left, on_right = take_or(cells, sides, False)
    is_border = on_left != on_right
    border = curves[is_border]
    # A curve runs clockwise round the cells if they are on its right. The others are reversed.
    border = np.where(on_right[is_border, None], border, border[:, ::-1])

    # As many curves start at each point as end there, so sorting both lists pairs them off.
    starts, ends = numbered_ends(border)
    successors = np.empty(len(border), int)
    successors[np.argsort(ends, kind="stable")] = np.argsort(starts, kind="stable")

    unchained = dict(enumerate(successors.tolist()))
    order: list[int] = []
    loop_starts = []
    while unchained:
        first, following = unchained.popitem()
        loop_starts.append(len(order))
        order.append(first)
        while following != first:
            order.append(following)
            following = unchained.pop(following)
    return border[order], np.array(loop_starts, int)


def arcs_between(start: Points, leaving: Points, end: Points, arriving: Points) -> Points:
    """Return cubics that leave and arrive with these headings, shaped like circular arcs."""
    angle = np.abs(np.angle(arriving / leaving)).clip(1e-3)
    # The usual handle for an arc is 4/3 tan(angle / 4) of its radius; here, in terms of its chord.
    handle = np.abs(end - start) * 2 / 3 * np.tan(angle / 4) / np.sin(angle / 2)
    return np.stack([start, start + handle * leaving, end - handle * arriving, end], axis=1)
