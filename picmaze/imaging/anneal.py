"""Improve a path and its loops by simulated annealing, flipping squares of four cells.

A flip toggles the four links round one wall post. Every cell keeps an even number of arms, but
for the two ends, so the links always form a path from start to goal and some closed loops.
"""

from collections.abc import Callable

import numpy as np
from scipy import sparse

from picmaze.model.arrays import Bytes, Floats, Ints, Mask, rows_and_columns
from picmaze.model.clusters import Buffer, find, find_all
from picmaze.model.compiled import run
from picmaze.model.lattice import (
    ARM_COUNT,
    EAST,
    NORTH,
    SOUTH,
    WEST,
    is_straight,
    join_arms,
    walls_crossed,
)

END = 16  # a fifth arm, on the start and the goal, so that they count like any cell on the path
#: What a flip toggles in the top left, top right, bottom left and bottom right cell.
TOGGLES = np.array([EAST | SOUTH, WEST | SOUTH, EAST | NORTH, WEST | NORTH], np.uint8)[:, None]
#: Squares with two opposite links; flipping one joins two loops, or splits one.
PARALLEL = (EAST | WEST, NORTH | SOUTH)
NEVER = 1e6
HOT, COOL, CROSSING = 0.3, 0.08, (1.3, 40)  # the first and last temperature, and crossing's cost
SWEEPS = 40  # to cover an area
TILE, WORTH_TILING = 112, 40_000  # cells a side; cells
RELUCTANCE = 0.3  # makes a free flip likely, not certain: certain ones would just oscillate

_BEFORE = np.arange(32, dtype=np.uint8)
_AFTER = _BEFORE ^ TOGGLES
_ROW = np.arange(4, dtype=np.uint8)[:, None] * 32
# What a flip changes in a cell, by `_ROW + arms`.
_VISITS = ((_AFTER > 0).astype(np.float32) - (_BEFORE > 0)).ravel()
_CROSSINGS = ((ARM_COUNT[_AFTER] > 2).astype(np.float32) - (ARM_COUNT[_BEFORE] > 2)).ravel()
_STRAIGHTS = (is_straight(_AFTER).astype(np.float32) - is_straight(_BEFORE)).ravel()
_REWIRES = np.isin(np.arange(16), (0, 15, *PARALLEL)).astype(np.float32) * NEVER


def squares_touching(cells: Mask) -> Ints:
    """The four cells (as four rows) of each square that holds one of these cells."""
    touched = cells[:-1, :-1] | cells[:-1, 1:] | cells[1:, :-1] | cells[1:, 1:]
    columns = cells.shape[1]
    row, column = rows_and_columns(touched)
    squares: Ints = row * columns + column + np.array([0, 1, columns, columns + 1])[:, None]
    return squares


def links_round(corners: Bytes) -> Bytes:
    """Which of a square's four links are on, from its cells' arms."""
    links: Bytes = corners[0] & (EAST | SOUTH) | corners[3] & (WEST | NORTH)
    return links


def _link_changes(link_cost: Floats, squares: Ints) -> Floats:
    """What a flip of each square costs, for each set of links round it."""
    top, left, bottom, right = (
        2 * squares[0],
        2 * squares[0] + 1,
        2 * squares[2],
        2 * squares[1] + 1,
    )
    signs = 1 - 2 * (np.arange(16)[:, None] >> np.arange(4) & 1)
    return (link_cost.ravel()[[top, left, bottom, right]].T @ signs.T).astype(np.float32)  # type: ignore[no-any-return]


def anneal(
    arms: Bytes,
    cost: Floats | Callable[[], Floats],
    zone: Mask,
    temperatures: Floats,
    rng: np.random.Generator,
    *,
    crossing_costs: Floats | None = None,
    straight_cost: Floats | None = None,
    link_cost: Floats | None = None,
) -> None:
    """Sweep the zone once per temperature, lowering the summed cost of the visited cells.

    With `crossing_costs`, one per sweep, loops may form, join and split. Without, no flip changes
    what is joined to what, and none makes a crossing. `link_cost` has one for each wall.
    A `cost` that depends on the arms is a function, which is asked before each round of flips.
    """
    flat, columns = arms.ravel(), arms.shape[1]
    squares = squares_touching(zone)
    # Squares two apart share no cell, so they flip at once. Further, if they change the cost.
    apart = 3 if callable(cost) else 2
    turn = squares[0] // columns % apart * apart + squares[0] % columns % apart
    groups = [np.ascontiguousarray(squares[:, turn == each]) for each in range(apart**2)]
    costs = [cost if callable(cost) else cost.ravel()[cells] for cells in groups]
    straights = [None if straight_cost is None else straight_cost.ravel()[c] for c in groups]
    links = [None if link_cost is None else _link_changes(link_cost, c) for c in groups]
    for sweep, temperature in enumerate(temperatures.tolist()):
        crossings = _CROSSINGS * (NEVER if crossing_costs is None else float(crossing_costs[sweep]))
        for cells, visit, straight, link in zip(groups, costs, straights, links, strict=True):
            corners = flat.take(cells)
            state = (corners + _ROW).astype(np.intp)
            prices = visit().take(cells) if callable(visit) else visit
            change = _VISITS.take(state) * prices + crossings.take(state)
            if straight is not None:
                change += _STRAIGHTS.take(state) * straight
            total = change.sum(0)
            if link is not None:
                total += link.take(16 * np.arange(len(total)) + links_round(corners))
            if crossing_costs is None:
                total += _REWIRES.take(links_round(corners))
            # The Metropolis rule: a flip that costs more is taken with odds of exp(-cost / T).
            slack = temperature * (rng.standard_exponential(len(total), np.float32) - RELUCTANCE)
            flipped = (total < slack).nonzero()[0]
            flat.put(cells.take(flipped, 1), corners.take(flipped, 1) ^ TOGGLES)


def grow_loops(
    arms: Bytes,
    cost: Floats | Callable[[], Floats],
    zone: Mask,
    sweeps: int,
    rng: np.random.Generator,
    link_cost: Floats | None = None,
    coldest: float = COOL,
) -> None:
    """Anneal with loops free to form. Crossings are cheap at first, and priced out by the end."""
    temperatures, crossings = np.linspace(HOT, coldest, sweeps), np.geomspace(*CROSSING, sweeps)
    anneal(arms, cost, zone, temperatures, rng, crossing_costs=crossings, link_cost=link_cost)


def link_graph(arms: Bytes) -> tuple[sparse.csr_array, Ints]:
    """A graph of just the cells that have arms, which on a large grid are few; and those cells."""
    cells = np.flatnonzero(arms > 0)
    nodes = np.empty(arms.size, np.int32)
    nodes[cells] = np.arange(len(cells))
    links = walls_crossed(arms.take(cells))
    one = links >> 1
    other = nodes[cells[one] + np.where(links & 1, arms.shape[1], 1)]
    return sparse.csr_array((np.ones(len(one)), (one, other)), (len(cells),) * 2), cells


def _pieces(arms: Bytes) -> Ints:
    """Number the path and each loop from 1; cells off them are 0."""
    (graph, cells), pieces = link_graph(arms), np.zeros(arms.shape, np.int32)
    pieces.flat[cells] = 1 + sparse.csgraph.connected_components(graph, directed=False)[1]
    return pieces


def join_touching(arms: Bytes, rng: np.random.Generator) -> Ints:
    """Flip squares where two pieces run side by side. Returns the pieces that are left."""
    flat, pieces = arms.ravel(), _pieces(arms)
    squares = squares_touching(arms > 0)
    owners = pieces.ravel()[squares[[0, 3]]]
    touching = np.isin(links_round(flat[squares]), PARALLEL) & (owners[0] != owners[1])
    chosen = rng.permutation(np.flatnonzero(touching))
    parent = np.arange(pieces.max() + 1, dtype=np.int32)
    corners, owned = (np.ascontiguousarray(each[:, chosen].T) for each in (squares, owners))
    run(_join, arms.size, arms, corners, owned, TOGGLES, parent)
    return find_all(parent).take(pieces)


def _join(arms: Buffer, squares: Buffer, owners: Buffer, toggles: Buffer, parent: Buffer) -> int:
    for at in range(len(owners) // 2):
        one, other = find(parent, owners[2 * at]), find(parent, owners[2 * at + 1])
        if one != other:
            first, last = arms[squares[4 * at]], arms[squares[4 * at + 3]]
            # An earlier flip may have taken one of this square's links.
            if first & (EAST | SOUTH) | last & (WEST | NORTH) in PARALLEL:
                for corner in range(4):
                    arms[squares[4 * at + corner]] ^= toggles[corner]
                parent[one] = other
    return 0


def tiled_loops(cells: Mask, rng: np.random.Generator) -> Bytes:
    """Closed loops through nearly all of these cells, by repeating one annealed tile.

    Loops are the borders between posts of two colours, so they stay closed if posts are left out.
    """
    tile, whole = np.zeros((TILE, TILE), np.uint8), np.ones((TILE, TILE), bool)
    cover(tile, whole, whole, rng)
    join_touching(tile, rng)
    # Rolled, its edges meet in the middle, where they are worked into one another.
    tile, seams = np.roll(tile, TILE // 2, (0, 1)), np.zeros_like(whole)
    seams[TILE // 2 - 2 : TILE // 2 + 2] = seams[:, TILE // 2 - 2 : TILE // 2 + 2] = True
    cover(tile, whole, seams, rng)
    rows, columns = cells.shape
    arms = np.tile(tile, (rows // TILE + 1, columns // TILE + 1))[: rows - 1, : columns - 1]
    left_edge = np.bitwise_xor.accumulate(arms[:, :1] & EAST > 0)
    colors = np.bitwise_xor.accumulate(arms & SOUTH > 0, axis=1)
    colors ^= colors[:, :1] ^ left_edge
    colors = np.pad(colors & cells[:-1, :-1] & cells[1:, :-1] & cells[:-1, 1:] & cells[1:, 1:], 1)
    return join_arms(colors[:-1, 1:] ^ colors[1:, 1:], colors[1:, :-1] ^ colors[1:, 1:])


def cover(
    arms: Bytes, cells: Mask, zone: Mask, rng: np.random.Generator, link_cost: Floats | None = None
) -> None:
    """Anneal within the zone, so that loops pass through all of these cells and no others."""
    cost = np.where(cells, np.float32(-1), np.float32(NEVER))
    grow_loops(arms, cost, zone, SWEEPS, rng, link_cost, coldest=COOL / 2)
