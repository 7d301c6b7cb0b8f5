"""Rows of Bézier curves, in which a mesh's edges and all that is drawn on it are kept.

A point is x + yj, with y downwards. A row of two points is a straight line; one of four, a cubic.
"""

import numpy as np

from picmaze.model.arrays import Floats, Ints, Mask

Points = np.ndarray
STEPS_PER_CURVE = 4
SAME_POINT = 1e-3  # cells


def points_on(curves: Points, steps: int) -> Points:
    """A row of `steps` + 1 points along each curve."""
    t = np.linspace(0, 1, steps + 1, dtype=np.float32)
    cubic = [(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3]
    return np.asarray(
        np.einsum("...k,kt->...t", curves, cubic if curves.shape[-1] == 4 else [1 - t, t])
    )


def polylines(curves: Points) -> Points:
    """Points along cubics. Straight lines that continue one another become one."""
    if curves.shape[1] == 4:
        return points_on(curves, STEPS_PER_CURVE)
    way = unit(curves[:, 1] - curves[:, 0]).round(2)
    seen = curves[:, 0] / way
    order = np.lexsort([seen.real, seen.imag.round(1), way])
    lines, way = curves[order], way[order]
    parted = (np.abs(lines[1:, 0] - lines[:-1, 1]) > SAME_POINT) | (way[1:] != way[:-1])
    return np.asarray(np.c_[lines[np.append(True, parted), 0], lines[np.append(parted, True), 1]])


def middles(curves: Points) -> Points:
    return points_on(curves, 2)[..., 1]


def unit(vectors: Points) -> Points:
    return np.asarray(vectors / np.abs(vectors).clip(1e-9))


def pairs(points: Points) -> Floats:
    """With x and y along a last axis."""
    return np.stack([points.real, points.imag], axis=-1, dtype=float)


def sampled(mask: Mask, points: Points, extent: tuple[float, float]) -> Mask:
    """The value at each point, of a mask that is stretched to this height and width."""
    spots = pairs(points)[..., ::-1] / extent * mask.shape
    return np.asarray(mask[*spots.astype(int).clip(0, np.subtract(mask.shape, 1)).T])


def hundredths(points: Points) -> list[int]:
    """Each x and y in turn, as they are saved."""
    return list((100 * pairs(points)).round().astype(int).ravel().tolist())


def numbered_ends(curves: Points) -> Ints:
    """Two rows: the vertex at which each curve begins, and ends. Equal points get one number."""
    ends = curves[:, [0, -1]].T.astype(complex) / SAME_POINT + (0.37 + 0.37j)  # off the ties
    keys = np.floor(ends.real).astype(np.int64) << 32 ^ np.floor(ends.imag).astype(np.int64)
    return np.unique(keys, return_inverse=True)[1].reshape(2, -1)


def outlines(curves: Points, sides: Ints, cells: Mask) -> tuple[Points, Ints]:
    """The curves round these cells, clockwise and in order; and where each closed run starts.

    `sides` has the cell to the left of each curve and the one to its right, or -1.
    """
    left, right = np.append(cells, False)[sides]
    rim = np.where(right[left != right, None], curves[left != right], curves[left != right, ::-1])
    starts, ends = numbered_ends(rim)
    onward = np.empty(len(rim), int)
    onward[np.argsort(ends, kind="stable")] = np.argsort(starts, kind="stable")
    following, order, firsts = dict(enumerate(onward.tolist())), list[int](), []
    while following:
        first, at = following.popitem()
        firsts.append(len(order))
        order.append(first)
        while at != first:
            order.append(at)
            at = following.pop(at)
    return rim[order], np.array(firsts, int)
