"""Join the separate parts of a drawing by the shortest *bridges*, so that one path can draw it all.

Every cell of the grid is given to its nearest part, which divides the grid into Voronoi regions.
Wherever two regions meet, there could be a bridge between their parts. A minimum spanning tree then
picks just enough of those to join everything:

    AAA . . | . . BB            AAA=========BB
    AAA . . | . . BB            AAA         BB
    - - - - + - - - -    ->      ||
    CC  . . | . . .             CC

A cell is numbered `row * columns + column`. Steps go between cells that share a side, so lengths
are taxicab distances.
"""

from dataclasses import dataclass

import numpy as np
from scipy import ndimage

from picmaze.model.arrays import Floats, Ints, Mask, mask_of
from picmaze.model.lattice import cells_beside, join_arms, walls_crossed
from picmaze.model.search import minimum_spanning_tree

#: A part with less than this share of the drawing's cells is small, as an eye is.
SMALL_SHARE = 0.05
#: A bridge to a small part counts as this many times as long, so that no through way crosses it.
SMALL_PART_PENALTY = 2.5
#: A part with less than this share is a speck, and may be dropped. Any larger is worth its bridge.
SPECK_SHARE = 0.02


@dataclass(frozen=True, eq=False)
class Bridge:
    #: The numbers of the two parts that it joins.
    parts: tuple[int, int]
    #: From a cell of one part to a cell of the other, both included.
    cells: Ints


def bridged(cells: Mask) -> Mask:
    """Return these cells, and the bridges that make them one part."""
    parts, count = ndimage.label(cells)
    if count < 2:
        return cells
    return cells | cells_of(shortest_bridges(parts), like=cells)


def without_remote_specks(cells: Mask, reach: float) -> Mask:
    """Drop each outlying speck whose bridge would have more than `reach` times its own cells."""
    parts, count = ndimage.label(cells)
    if count < 2:
        return cells
    bridges = shortest_bridges(parts)
    sizes = np.bincount(parts[cells])
    bridges_per_part = np.bincount([part for bridge in bridges for part in bridge.parts])
    # A part with two bridges is a stepping stone on the way to another, and so is not outlying.
    is_outlying_speck = (bridges_per_part == 1) & (sizes < SPECK_SHARE * sizes.sum())
    is_kept = sizes > 0
    for bridge in bridges:
        for part in bridge.parts:
            if is_outlying_speck[part] and len(bridge.cells) > reach * sizes[part]:
                is_kept[part] = False
    kept: Mask = is_kept[parts]
    return kept


def small_parts(cells: Mask) -> Mask:
    """Return the cells of the parts that are a small share of the whole."""
    parts, _ = ndimage.label(cells)
    small: Mask = cells & _are_small(parts)[parts]
    return small


def _are_small(parts: Ints) -> Mask:
    """Return, for each number in `parts`, whether that part is small."""
    sizes = np.bincount(parts[parts > 0], minlength=1)
    small: Mask = sizes < SMALL_SHARE * sizes.sum()
    return small


def shortest_bridges(parts: Ints) -> list[Bridge]:
    """Return the shortest bridges that join all the parts.

    `parts` is (rows, columns), with the number of each cell's part, or 0 for none.
    """
    columns = parts.shape[1]
    part_of = parts.ravel()
    starts, ends, lengths = _possible_bridges(parts)
    is_small = _are_small(parts)
    reaches_small_part = is_small[part_of[starts]] | is_small[part_of[ends]]
    costs = np.where(reaches_small_part, SMALL_PART_PENALTY * lengths, lengths)
    chosen = minimum_spanning_tree(part_of[starts], part_of[ends], costs, part_of.max() + 1)
    return [
        Bridge((part_of[start], part_of[end]), line(start, end, columns))
        for start, end in zip(starts[chosen].tolist(), ends[chosen].tolist(), strict=True)
    ]


def _possible_bridges(parts: Ints) -> tuple[Ints, Ints, Ints]:
    """Find the shortest bridge between each two parts whose Voronoi regions meet.

    Returns the cell at which each starts, the cell at which it ends, and its length.
    """
    columns = parts.shape[1]
    part_of = parts.ravel()
    nearest_rows, nearest_columns = ndimage.distance_transform_cdt(
        parts == 0, "taxicab", return_distances=False, return_indices=True
    )
    nearest_cell = nearest_rows * columns + nearest_columns
    one_side, other_side = _cells_at_borders(regions=part_of.take(nearest_cell))
    starts = nearest_cell.take(one_side)
    ends = nearest_cell.take(other_side)
    rows_apart = np.abs(starts // columns - ends // columns)
    columns_apart = np.abs(starts % columns - ends % columns)
    lengths = rows_apart + columns_apart
    shortest = cheapest_links(part_of[starts], part_of[ends], lengths)
    return starts[shortest], ends[shortest], lengths[shortest]


def _cells_at_borders(regions: Ints) -> tuple[Ints, Ints]:
    """Return the pairs of side-by-side cells that are in different regions, as two arrays."""
    differs_from_east = np.zeros(regions.shape, bool)
    differs_from_east[:, :-1] = regions[:, :-1] != regions[:, 1:]
    differs_from_south = np.zeros(regions.shape, bool)
    differs_from_south[:-1] = regions[:-1] != regions[1:]
    walls = walls_crossed(join_arms(differs_from_east, differs_from_south))
    return cells_beside(walls, regions.shape[1])


def cheapest_links(one: Ints, other: Ints, cost: Ints | Floats) -> Ints:
    """Among links that join the nodes `one` and `other`, find the cheapest for each two nodes.

    Returns their indices. A link from a to b joins the same two as one from b to a.
    """
    lower = np.minimum(one, other).astype(np.int64)
    higher = np.maximum(one, other)
    pair_keys = (lower << 32) | higher  # one number for each pair
    cheapest_first = np.argsort(cost, kind="stable")
    _, first_of_each_pair = np.unique(pair_keys[cheapest_first], return_index=True)
    return cheapest_first[first_of_each_pair]


def line(one: int, other: int, columns: int) -> Ints:
    """Return the cells of the straightest staircase from one cell to another, both included."""
    down = other // columns - one // columns
    across = other % columns - one % columns
    steps = np.repeat([np.sign(down) * columns, np.sign(across)], [abs(down), abs(across)])
    # Each kind of step is spread evenly over the way, and they are taken in that order.
    places = np.concatenate([_evenly_spread(abs(down)), _evenly_spread(abs(across))])
    return np.cumsum([one, *steps[np.argsort(places, kind="stable")]])


def _evenly_spread(count: int) -> Floats:
    """Return the middles of `count` equal parts of the range from 0 to 1."""
    return (np.arange(count) + 0.5) / max(1, count)


def cells_of(bridges: list[Bridge], like: Mask | Ints) -> Mask:
    """Return a mask of the bridges' cells, with the shape of the array `like`."""
    no_cells = np.empty(0, int)
    cells = np.concatenate([no_cells, *(bridge.cells for bridge in bridges)])
    return mask_of(cells, like.shape)
