"""Turn a path and a crowd of closed loops into one path."""

import numpy as np
from scipy import ndimage, sparse

from picmaze.clusters import find
from picmaze.grid import (
    ARM_COUNT,
    Bytes,
    Floats,
    Ints,
    arms_through,
    cells_beside,
    walls_along,
    walls_crossed,
)
from picmaze.route.anneal import END, PARALLEL, TOGGLES, anneal, links_round, squares_touching
from picmaze.route.bridges import cells_of, shortest_bridges

ROUNDS = 24


def _links(arms: Bytes) -> sparse.csr_array:
    one, other = cells_beside(walls_crossed(arms), arms.shape[1])
    return sparse.csr_array((np.ones(len(one)), (one, other)), (arms.size, arms.size))


def _pieces(arms: Bytes) -> Ints:
    """Number the path and each loop from 1; cells off them are 0."""
    _, labels = sparse.csgraph.connected_components(_links(arms), directed=False)
    on = arms.ravel() > 0
    numbers = np.cumsum(np.bincount(labels[on], minlength=arms.size) > 0, dtype=np.int32)
    return np.where(on, numbers[labels], 0).reshape(arms.shape)


def follow(arms: Bytes, start: int, goal: int) -> Ints:
    """The cells of the shortest way along the links."""
    _, before = sparse.csgraph.breadth_first_order(_links(arms), goal, directed=False)
    onward, path = memoryview(before), [start]
    while path[-1] != goal:
        path.append(onward[path[-1]])
    return np.array(path, np.int32)


def keep_only_path(arms: Bytes, start: int, goal: int) -> None:
    arms[:] = arms_through(walls_along(follow(arms, start, goal)), arms.shape)
    arms.flat[[start, goal]] |= END


def merge_loops(arms: Bytes, cost: Floats, ends: tuple[int, int], rng: np.random.Generator) -> None:
    """Join the loops to the path. Those still apart after the last round are given up."""
    if (ARM_COUNT[arms] > 2).any():  # a crossing with no room to come undone
        keep_only_path(arms, *ends)
    for attempt in range(ROUNDS):
        pieces = _join_touching(arms, rng)
        worthless = np.bincount(pieces.ravel(), cost.ravel() < 0) == 0
        worthless[pieces.flat[ends[0]]] = False
        arms[worthless[pieces]] = 0
        pieces[arms == 0] = 0
        if len(np.unique(pieces[pieces > 0])) == 1:
            return
        # Draw both sides into each gap and shake them, more widely each time, until they touch.
        gaps = cells_of(shortest_bridges(pieces), pieces)
        zone = ndimage.maximum_filter(gaps, 3 + attempt // 6 * 2)
        lure = np.minimum(cost, np.where(zone, -0.2, np.inf)).astype(np.float32) - gaps
        anneal(arms, lure, zone, np.full(4 + attempt, 0.4 + attempt / 12), rng)
    keep_only_path(arms, *ends)


def _join_touching(arms: Bytes, rng: np.random.Generator) -> Ints:
    """Flip squares where two pieces run side by side. Returns the pieces that are left."""
    flat, pieces = arms.ravel(), _pieces(arms)
    squares = squares_touching(arms > 0)
    owners = pieces.ravel()[squares[[0, 3]]]
    touching = np.isin(links_round(flat[squares]), PARALLEL) & (owners[0] != owners[1])
    chosen = rng.permutation(np.flatnonzero(touching))
    parent = np.arange(pieces.max() + 1, dtype=np.int32)
    clusters = parent.data
    for square, one, other in zip(chosen.tolist(), *owners[:, chosen].tolist(), strict=True):
        one, other = find(clusters, one), find(clusters, other)
        # An earlier flip may have taken one of this square's links.
        if one != other and links_round(flat[squares[:, square]]) in PARALLEL:
            flat[squares[:, square]] ^= TOGGLES[:, 0]
            clusters[one] = other
    return np.array([find(clusters, piece) for piece in range(len(parent))], np.int32)[pieces]
