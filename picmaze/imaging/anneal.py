"""Improve a path on a square grid, and any loops beside it, by simulated annealing.

The path is `arms`: an array of (rows, columns), with a bit for each neighbour that a cell is linked
to. Each cell has a cost for being visited, which is negative where the path is wanted. The one move
is a *flip*, which toggles the four links in a square of four cells (`flips.py` has pictures).

A *sweep* offers a flip to every square. One that lowers the cost is taken, and one that raises it
is taken by chance, less often as the temperature falls. Squares that share no cell are decided
together as a *batch*, and what a flip would change is looked up in tables, so a sweep is just a few
array operations.
"""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import accumulate, pairwise

import numpy as np

from picmaze.imaging import flips
from picmaze.model.arrays import Bytes, Floats, Ints, Mask
from picmaze.model.lattice import ARM_COUNT, is_straight

#: The cost of visiting each cell. If that depends on the path, it is a function that returns it.
VisitingCost = Floats | Callable[[], Floats]

#: A fifth arm, on the start and the goal, so that they have two like any other cell on the path.
END = 16
#: A cost so high that it forbids a move.
NEVER = 1e6

# Temperatures are in units of cost, in which a wanted cell is worth about 1.
#: At first a route's loops form and dissolve freely.
FIRST_TEMPERATURE = 0.3
#: At last they have all but settled.
LAST_TEMPERATURE = 0.08
#: The cost of a cell where the path crosses itself: low at first, so that tangles can work loose.
FIRST_CROSSING_COST = 1.3
#: By the last sweep it outweighs all else, so that no crossing is left.
LAST_CROSSING_COST = 40
#: Added to each flip's cost, in temperatures. If free flips were certain, they would oscillate.
RELUCTANCE = 0.3

#: Squares whose corners are this many cells apart share no cell, and can be in one batch.
BATCH_SPACING = 2
#: Where a flip changes the costs of the cells round it, a batch's squares are further apart.
WIDE_BATCH_SPACING = 3

_ARM_SETS = 32  # the values that five arms can take
_LINK_SETS = 16  # the values that a square's four links can take


def _change_table(has_property: Callable[[Bytes], Mask]) -> Floats:
    """Tabulate whether a flip gives a cell some property (1), takes it away (-1) or neither (0).

    The table is indexed by `_CORNER_OFFSETS[corner] + arms`, for the cell's corner of the square
    and its arms before the flip.
    """
    before = np.arange(_ARM_SETS, dtype=np.uint8)
    after = before ^ flips.TOGGLES  # a row for each corner
    changes = has_property(after).astype(np.float32) - has_property(before).astype(np.float32)
    return changes.ravel()


_CORNER_OFFSETS = _ARM_SETS * np.arange(4, dtype=np.uint8)[:, np.newaxis]
_CHANGE_IN_VISITS = _change_table(lambda arms: arms > 0)
_CHANGE_IN_CROSSINGS = _change_table(lambda arms: ARM_COUNT[arms] > 2)
_CHANGE_IN_STRAIGHTS = _change_table(is_straight)
#: Indexed by a square's links: `NEVER` where a flip would make, remove, join or split a loop.
_BAN_ON_RECONNECTING = np.zeros(_LINK_SETS, np.float32)
_BAN_ON_RECONNECTING[[flips.NO_LINKS, flips.ALL_LINKS, *flips.PARALLEL_LINKS]] = NEVER


@dataclass(frozen=True, eq=False)
class _Batch:
    """Squares that can be flipped at once, with their costs gathered in advance."""

    #: (4, squares): the numbers of each square's cells.
    cells: Ints
    #: (4, squares): the cost of visiting each of those cells; or the function for the whole grid.
    visiting_cost: VisitingCost
    #: (4, squares): the cost of running straight through each of those cells.
    straight_cost: Floats | None
    #: (squares, 16): what a flip adds to the cost of the links, by the links before it.
    link_changes: Floats | None


def grow_loops(
    arms: Bytes,
    cost: VisitingCost,
    zone: Mask,
    sweeps: int,
    rng: np.random.Generator,
    link_cost: Floats | None = None,
    coldest: float = LAST_TEMPERATURE,
) -> None:
    """Anneal with loops free to form, so that they spread over the cells whose cost is negative."""
    temperatures = np.linspace(FIRST_TEMPERATURE, coldest, sweeps)
    crossing_costs = np.geomspace(FIRST_CROSSING_COST, LAST_CROSSING_COST, sweeps)
    anneal(arms, cost, zone, temperatures, rng, crossing_costs=crossing_costs, link_cost=link_cost)


def anneal(
    arms: Bytes,
    cost: VisitingCost,
    zone: Mask,
    temperatures: Floats,
    rng: np.random.Generator,
    *,
    crossing_costs: Floats | None = None,
    straight_cost: Floats | None = None,
    link_cost: Floats | None = None,
) -> None:
    """Change `arms` in place to lower the summed cost, with one sweep for each temperature.

    Args:
        cost: For each cell, the cost of visiting it. A function is called before every batch.
        zone: Only the squares that contain one of these cells are flipped.
        crossing_costs: For each sweep, the cost of a crossing. With these, loops may form, join
            and split. Without, no flip makes a crossing or changes what is joined to what.
        straight_cost: For each cell, the extra cost of running straight through it.
        link_cost: (rows, columns, 2), for the links to each cell's east and south.
    """
    flat_arms = arms.ravel()
    batches = _batches(zone, cost, straight_cost, link_cost)
    ends = list(accumulate((batch.cells.shape[1] for batch in batches), initial=0))
    for sweep, temperature in enumerate(temperatures.tolist()):
        crossing_cost = NEVER if crossing_costs is None else float(crossing_costs[sweep])
        crossing_changes = _CHANGE_IN_CROSSINGS * crossing_cost
        for batch, affordable in zip(batches, _affordable(ends, temperature, rng), strict=True):
            corner_arms = flat_arms.take(batch.cells)
            added_cost = _cost_of_flipping(batch, corner_arms, crossing_changes)
            if crossing_costs is None:
                added_cost += _BAN_ON_RECONNECTING.take(flips.links_of(corner_arms))
            (chosen,) = (added_cost < affordable).nonzero()
            flipped_arms = corner_arms.take(chosen, axis=1) ^ flips.TOGGLES
            flat_arms.put(batch.cells.take(chosen, axis=1), flipped_arms)


def _batches(
    zone: Mask, cost: VisitingCost, straight_cost: Floats | None, link_cost: Floats | None
) -> list[_Batch]:
    """Deal the zone's squares into batches, by where their top left cells lie.

    With a spacing of 2, the batches are numbered across the grid like this:

        0 1 0 1
        2 3 2 3
        0 1 0 1
    """
    squares = flips.squares_touching(zone)
    spacing = WIDE_BATCH_SPACING if callable(cost) else BATCH_SPACING
    row, column = np.divmod(squares[flips.TOP_LEFT], zone.shape[1])
    batch_numbers = (row % spacing) * spacing + column % spacing
    batches = []
    for number in range(spacing**2):
        cells = np.ascontiguousarray(squares[:, batch_numbers == number])
        batch = _Batch(
            cells,
            visiting_cost=cost if callable(cost) else cost.ravel()[cells],
            straight_cost=None if straight_cost is None else straight_cost.ravel()[cells],
            link_changes=None if link_cost is None else _link_changes(link_cost, cells),
        )
        batches.append(batch)
    return batches


def _link_changes(link_cost: Floats, squares: Ints) -> Floats:
    """Return (squares, 16): what a flip adds to the cost of the links, by the links before it."""
    # Flattened, the link to a cell's east is at 2 * cell, and that to its south is the next.
    top = 2 * squares[flips.TOP_LEFT]
    left = 2 * squares[flips.TOP_LEFT] + 1
    bottom = 2 * squares[flips.BOTTOM_LEFT]
    right = 2 * squares[flips.TOP_RIGHT] + 1
    costs = link_cost.ravel()[[top, left, bottom, right]]  # in the order of the links' bits
    # `is_present` is (16, 4): whether each set of links has the top, left, bottom and right one.
    link_sets = np.arange(_LINK_SETS)[:, np.newaxis]
    is_present = (link_sets >> np.arange(4)) & 1
    signs = np.where(is_present, -1, 1)  # a flip removes the links that are there, and adds others
    changes: Floats = (costs.T @ signs.T).astype(np.float32)
    return changes


def _cost_of_flipping(batch: _Batch, corner_arms: Bytes, crossing_changes: Floats) -> Floats:
    """Return what flipping each square would add to the cost, given its cells' present arms."""
    entries = (corner_arms + _CORNER_OFFSETS).astype(np.intp)
    visiting_cost = batch.visiting_cost
    if callable(visiting_cost):
        visiting_cost = visiting_cost().take(batch.cells)
    by_cell = _CHANGE_IN_VISITS.take(entries) * visiting_cost + crossing_changes.take(entries)
    if batch.straight_cost is not None:
        by_cell += _CHANGE_IN_STRAIGHTS.take(entries) * batch.straight_cost
    by_square: Floats = np.add.reduce(by_cell)  # as `sum` does, with less delay
    if batch.link_changes is not None:
        row_starts = _LINK_SETS * np.arange(len(by_square))
        by_square += batch.link_changes.take(row_starts + flips.links_of(corner_arms))
    return by_square


def _affordable(ends: list[int], temperature: float, rng: np.random.Generator) -> list[Floats]:
    """Return the most that each flip of a sweep may cost, by the Metropolis rule.

    There is an array for each batch, which has the flips between two of the `ends`.

    The rule accepts a move with a chance of exp(-cost / temperature), which is the chance that an
    exponential random number exceeds cost / temperature.
    """
    luck = rng.standard_exponential(ends[-1], np.float32)
    affordable = temperature * (luck - RELUCTANCE)
    return [affordable[first:last] for first, last in pairwise(ends)]
