"""The shortest lines that join separate parts into one."""

from dataclasses import dataclass

import numpy as np
from scipy import ndimage, sparse

from picmaze.model.arrays import Floats, Ints, Mask, mask_of
from picmaze.model.lattice import cells_beside, join_arms, walls_crossed

SMALL_SHARE, DETOUR = 0.05, 1.5
SPECK_SHARE = 0.02  # of the drawing: a larger part is worth any bridge


@dataclass(frozen=True, eq=False)
class Bridge:
    parts: tuple[int, int]
    #: From a cell of one part to a cell of the other, both included.
    cells: Ints


def line(one: int, other: int, columns: int) -> Ints:
    """The straightest side-connected path between two cells."""
    down, across = other // columns - one // columns, other % columns - one % columns
    moves = np.repeat([np.sign(down) * columns, np.sign(across)], [abs(down), abs(across)])
    when = np.concatenate([(np.arange(abs(n)) + 0.5) / max(1, abs(n)) for n in (down, across)])
    return np.cumsum([one, *moves[np.argsort(when, kind="stable")]])


def cheapest_links(one: Ints, other: Ints, cost: Ints | Floats) -> Ints:
    """For each pair of numbers that occurs, the index of its cheapest occurrence."""
    pair = np.minimum(one, other).astype(np.int64) << 32 | np.maximum(one, other)
    order = np.argsort(cost, kind="stable")
    return order[np.unique(pair[order], return_index=True)[1]]


def frontier(owner: Ints) -> tuple[Ints, Ints]:
    """The pairs of side-by-side cells that have different owners."""
    east, south = np.zeros((2, *owner.shape), bool)
    east[:, :-1], south[:-1] = owner[:, :-1] != owner[:, 1:], owner[:-1] != owner[1:]
    return cells_beside(walls_crossed(join_arms(east, south)), owner.shape[1])


def _are_small(sizes: Ints) -> Mask:
    small: Mask = sizes < SMALL_SHARE * sizes[1:].sum()
    return small


def small_parts(cells: Mask) -> Mask:
    parts, _ = ndimage.label(cells)
    small: Mask = cells & _are_small(np.bincount(parts.ravel()))[parts]
    return small


def shortest_bridges(parts: Ints) -> list[Bridge]:
    """A minimum spanning tree over the parts (0 is none), among neighbours by Voronoi region."""
    columns, flat = parts.shape[1], parts.ravel()
    row, column = ndimage.distance_transform_cdt(
        parts == 0, "taxicab", return_distances=False, return_indices=True
    )
    nearest = (row * columns + column).ravel()
    one, other = (nearest[cells] for cells in frontier(flat.take(nearest).reshape(parts.shape)))
    length = np.abs(one // columns - other // columns) + np.abs(one % columns - other % columns)
    best = cheapest_links(flat[one], flat[other], length)
    # An eye is bridged last, so that no bridge between other parts passes through it.
    small = _are_small(np.bincount(flat[flat > 0]))
    detour = (1 + DETOUR * (small[flat[one[best]]] | small[flat[other[best]]])) * length[best]
    best = best[np.argsort(detour, kind="stable")]
    # Ranks as weights give the same tree, and say which link each of its edges is.
    ranks = sparse.coo_array(
        (np.arange(len(best)) + 1.0, (flat[one[best]], flat[other[best]])), (flat.max() + 1,) * 2
    )
    tree = best[sparse.csgraph.minimum_spanning_tree(ranks).data.astype(int) - 1]
    return [
        Bridge((flat[a], flat[b]), line(a, b, columns))
        for a, b in zip(one[tree].tolist(), other[tree].tolist(), strict=True)
    ]


def cells_of(bridges: list[Bridge], like: Mask | Ints) -> Mask:
    cells = np.concatenate([np.empty(0, int), *(bridge.cells for bridge in bridges)])
    return mask_of(cells, like.shape)


def bridged(cells: Mask) -> Mask:
    """These cells, and the bridges that make them one part."""
    parts, count = ndimage.label(cells)
    return cells | cells_of(shortest_bridges(parts), cells) if count > 1 else cells


def without_remote_specks(cells: Mask, reach: float) -> Mask:
    """Drop each outlying part whose bridge is longer than `reach` times its own cells."""
    parts, count = ndimage.label(cells)
    if count < 2:
        return cells
    bridges = shortest_bridges(parts)
    sizes = np.bincount(parts.ravel())
    sizes[0] = 0
    links = np.bincount([part for bridge in bridges for part in bridge.parts])
    keep: Mask = sizes > 0
    for bridge in bridges:
        for part in bridge.parts:
            speck = links[part] == 1 and sizes[part] < SPECK_SHARE * sizes.sum()
            keep[part] &= not (speck and len(bridge.cells) > reach * sizes[part])
    kept: Mask = keep[parts]
    return kept
