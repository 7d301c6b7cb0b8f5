"""Sketch a first route: choose its start and goal, and walk as much line as can be walked once.

Lines can be walked in one go only if an even number of them meet at every cell but the two ends.
So the *odd* cells are paired up, and the links on a cheap path between each pair are toggled (see
`pairing.py`). Each choice of start and goal changes which cells are odd, and so has its own cost.
All choices are ranked by a quick estimate. The best few are then worked out in full, and are also
judged by how evenly they divide the maze (`balance.py`).

Lines and routes are held as *arms*: an array of (rows, columns), with a bit for each neighbour that
a cell is linked to. A *toll* is what it costs a path to pass through a cell.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

from picmaze.imaging import masks
from picmaze.model.arrays import Bytes, Floats, Ints, Mask, Shape, mask_of
from picmaze.model.doors import DoorRule, pair_costs
from picmaze.model.grids.square import Squares
from picmaze.model.lattice import ARM_COUNT, arms_through, arms_within, walls_along
from picmaze.route.balance import imbalance
from picmaze.route.bridges import bridged, small_parts
from picmaze.route.ends import End, door_ends, ends_together, shaped_door_ends, tip_ends
from picmaze.route.pairing import StopNetwork, pair_up, swap_partners, toggled
from picmaze.route.target import ON_THE_INK, Target, in_blocks

# Tolls.
#: Along a line of the drawing, which must then be walked twice. This is the unit.
ALONG_LINE = 1.0
#: Through a filled area, which the route will cover anyway.
THROUGH_AREA = 0.03
#: Beside a line, which thickens it.
BESIDE_LINE = 1.6
#: Over bare paper, which adds a line that the drawing does not have.
OVER_PAPER = 5.0
#: Anywhere off the drawing, if stones will keep those cells from being coloured.
OVER_STONES = 1.1
#: Each toll is multiplied by a random factor in this range, so that each seed has its own route.
NOISE = (0.98, 1.02)

#: The reward for each cell of distance between the doors.
REWARD_FOR_FAR_DOORS = 0.1
#: The same with stones, where a longer route does the picture no harm.
REWARD_WITH_STONES = 0.4
#: The cost of an imbalance of 1, for each cell of the drawing,
BALANCE_WEIGHT = 0.8
#: of which no more are counted than this many times the grid's size. The rest are filled areas.
MOST_LINE_PER_SIDE = 12

# Limits that keep a large or busy drawing quick.
#: On a grid of more cells than this,
LARGE_GRID = 40_000
#: paths keep within this many cells of the drawing's lines and edges.
PATH_REACH = 3
#: No more odd cells than this are paired with care, and no more crossings are used.
MOST_ODD_CELLS = 160
#: Each choice of ends that is worked out in full takes a pass over the grid. So many cells in all,
MOST_CELLS_JUDGED = 3_000_000
#: but the number of choices stays in this range.
FINALISTS = (4, 40)


@dataclass(frozen=True, eq=False)
class Sketch:
    #: A walk from start to goal, which may still have crossings, and closed loops beside it.
    arms: Bytes
    start: End
    goal: End


@dataclass(frozen=True, eq=False)
class _EndChoices:
    starts: list[End]
    goals: list[End]
    #: (starts, goals): the cost of each pair's lead-ins, and of their being close together.
    costs: Floats


def sketch_route(
    target: Target, inside: Mask, rule: DoorRule, has_stones: bool, rng: np.random.Generator
) -> Sketch:
    """Return the cheapest sketch that is found, within the maze's cells `inside`."""
    drawing = bridged(target.cells) & inside
    areas = in_blocks(target.cells)
    # Links within a filled area are no lines to be walked. Annealing covers those cells later.
    lines = arms_within(drawing) & ~arms_within(areas)
    if rule.are_together:  # the doors are side by side, for a route once round an outline
        start, goal = ends_together(drawing, rule.start or rule.goal, has_doors=not rule.are_inside)
        starts = [start]
        goals = [goal]
    else:
        starts = _possible_ends(lines, drawing, inside, rule, rule.start)
        goals = _possible_ends(lines, drawing, inside, rule, rule.goal)

    toll = _tolls(target, areas, has_stones)
    toll *= rng.uniform(*NOISE, toll.shape)
    toll[~_open_to_paths(lines, drawing, inside, starts + goals)] = 0  # which shuts a cell
    lines = _with_few_odd_cells(lines, toll)

    reward = REWARD_WITH_STONES if has_stones else REWARD_FOR_FAR_DOORS
    least_apart = rule.least_apart * max(inside.shape)
    choices = _EndChoices(starts, goals, _cost_of_ends(starts, goals, toll, reward, least_apart))
    best = _best_sketch(lines, drawing, inside, toll, choices)
    return best or _single_step(starts[0], goals[0].side, toll.shape)


def _possible_ends(
    lines: Bytes, drawing: Mask, inside: Mask, rule: DoorRule, side: str | None
) -> list[End]:
    """List the places for one end: within the maze, in a rectangle's wall, or in a shape's."""
    if rule.are_inside:
        return tip_ends(lines, drawing, side)
    if inside.all():
        return door_ends(drawing, _is_odd(lines), side)
    return shaped_door_ends(drawing, inside, side)


def _is_odd(lines: Bytes) -> Mask:
    is_odd: Mask = ARM_COUNT[lines] % 2 == 1
    return is_odd


def _tolls(target: Target, areas: Mask, has_stones: bool) -> Floats:
    """Return each cell's toll. `target.distance` is how many cells it is from the ink."""
    if has_stones:
        toll = np.full(target.cells.shape, OVER_STONES)
    else:
        toll = np.where(target.distance > ON_THE_INK, OVER_PAPER, BESIDE_LINE)
    toll[target.cells] = ALONG_LINE
    toll[areas] = THROUGH_AREA
    if not has_stones:  # a path through an eye or a dot would turn it into part of a line
        toll[small_parts(target.cells)] = OVER_PAPER
    return toll


def _open_to_paths(lines: Bytes, drawing: Mask, inside: Mask, ends: list[End]) -> Mask:
    """Return the cells that paths may use: on a large grid, just those near the drawing."""
    if inside.size <= LARGE_GRID:
        return inside
    lead_ins = mask_of(np.concatenate([end.lead_in for end in ends]), inside.shape)
    return inside & masks.dilated(masks.rim(drawing) | lead_ins | (lines > 0), PATH_REACH)


def _with_few_odd_cells(lines: Bytes, toll: Floats) -> Bytes:
    """Join the odd cells that are nearest to each other, until few enough are left."""
    while True:
        odd_cells = np.flatnonzero(_is_odd(lines))
        excess = len(odd_cells) - MOST_ODD_CELLS
        if excess <= 0:
            return lines
        network = StopNetwork(toll, odd_cells)
        paths = [network.walls(one, other) for one, other in network.nearest_pairs(excess // 2)]
        lines = toggled(lines, paths)


def _cost_of_ends(
    starts: list[End], goals: list[End], toll: Floats, reward: float, least_apart: float
) -> Floats:
    """Return (starts, goals). `reward` is for each cell of distance between the two."""
    mesh = Squares(np.ones(toll.shape, bool))

    def own_costs(ends: list[End]) -> Floats:
        return np.array([end.cost + toll.ravel()[end.lead_in[:-1]].sum() for end in ends])

    def places(ends: list[End]) -> np.ndarray:
        return mesh.centres_of(np.array([end.cell for end in ends]))

    nearness = pair_costs(places(starts), places(goals), reward, least_apart)
    costs: Floats = own_costs(starts)[:, np.newaxis] + own_costs(goals) + nearness
    return costs


def _best_sketch(
    lines: Bytes, drawing: Mask, inside: Mask, toll: Floats, choices: _EndChoices
) -> Sketch | None:
    """Return the sketch that costs least; or None, if no start can be joined to any goal."""
    pairing = _Pairing(lines, toll, choices)
    free = inside & ~drawing
    balance_weight = BALANCE_WEIGHT * min(drawing.sum(), MOST_LINE_PER_SIDE * max(drawing.shape))
    finalists = np.clip(MOST_CELLS_JUDGED // toll.size, *FINALISTS)
    ranked = _cheapest_first(choices, choices.costs + pairing.estimates())

    best = None
    least_cost = np.inf
    for start_index, goal_index in islice(ranked, finalists):
        pairs, pairing_cost = pairing.with_ends(start_index, goal_index)
        cost = choices.costs[start_index, goal_index] + pairing_cost
        if cost >= least_cost:  # an imbalance could only add to it
            continue
        start = choices.starts[start_index]
        goal = choices.goals[goal_index]
        lead_ins = [walls_along(start.lead_in), walls_along(goal.lead_in)]
        arms = toggled(lines, lead_ins + pairing.paths_between(pairs))
        cost += balance_weight * imbalance(arms, free, start, goal)
        if cost < least_cost:
            best = Sketch(arms, start, goal)
            least_cost = cost
    return best


def _cheapest_first(choices: _EndChoices, costs: Floats) -> Iterator[tuple[int, int]]:
    """Yield the indices of a start and a goal. Two cells come once, whichever is the start."""
    seen = set()
    for index in np.argsort(costs, axis=None, kind="stable").tolist():
        start, goal = divmod(index, len(choices.goals))
        if np.isinf(costs[start, goal]):
            return
        cells = frozenset((choices.starts[start].cell, choices.goals[goal].cell))
        if cells not in seen:
            seen.add(cells)
            yield start, goal


class _Pairing:
    """A cheap pairing of the drawing's odd cells, which is then adapted to each choice of ends.

    The two cells at which the lead-ins meet the drawing, its *entries*, must be paired too. Pairs
    are rows of two *stops*, which are indices into a table of the costs between such cells.
    """

    def __init__(self, lines: Bytes, toll: Floats, choices: _EndChoices) -> None:
        odd_cells = np.flatnonzero(_is_odd(lines))
        # Crossings are never paired. But paths go from stop to stop, so with a stop at each they
        # can turn there, and follow the drawing's lines. One left out may cost a detour.
        crossings = np.flatnonzero(ARM_COUNT[lines] == 4)[:MOST_ODD_CELLS]
        start_entries = [end.entry for end in choices.starts]
        goal_entries = [end.entry for end in choices.goals]
        stops = np.unique([*odd_cells, *crossings, *start_entries, *goal_entries])
        self._network = StopNetwork(toll, stops)
        self._cost, self._stop_before = self._network.table()
        self._pairs = pair_up(np.searchsorted(stops, odd_cells), self._cost)
        self._starts = np.searchsorted(stops, start_entries)
        self._goals = np.searchsorted(stops, goal_entries)

    def estimates(self) -> Floats:
        """Return (starts, goals): about what each two entries would add to the pairing's cost.

        Either they pair with each other, or they split a pair (a, b) and take one of it each.
        """
        cost = self._cost
        with_each_other = cost[np.ix_(self._starts, self._goals)]
        a, b = np.concatenate([self._pairs, self._pairs[:, ::-1]]).T  # each pair, both ways round
        start_to_a = cost[np.ix_(self._starts, a)]
        goal_to_b = cost[np.ix_(self._goals, b)]
        splits = start_to_a[:, np.newaxis] + goal_to_b - cost[a, b]  # (starts, goals, pairs)
        estimates: Floats = np.minimum(with_each_other, splits.min(axis=2, initial=np.inf))
        return estimates

    def with_ends(self, start: int, goal: int) -> tuple[Ints, float]:
        """Return the pairs once this start's and this goal's entries are in, and their cost."""
        entries = [self._starts[start], self._goals[goal]]
        pairs = swap_partners(np.vstack([self._pairs, entries]), self._cost)
        return pairs, self._cost[pairs[:, 0], pairs[:, 1]].sum()

    def paths_between(self, pairs: Ints) -> list[Ints]:
        """Return the walls that are crossed between the two stops of each pair, leg by leg."""
        legs = []
        for first, stop in pairs.tolist():
            while stop != first:
                previous = self._stop_before[first, stop]
                legs.append(self._network.walls(stop, previous))
                stop = previous
        return legs


def _single_step(start: End, goal_side: str | None, shape: Shape) -> Sketch:
    """For a drawing so small that both ends fall on one cell: the goal moves along its side."""
    rows, columns = shape
    row, column = divmod(start.cell, columns)
    if goal_side in ("left", "right"):
        row += 1 if row + 1 < rows else -1
    else:
        column += 1 if column + 1 < columns else -1
    goal = row * columns + column
    arms = arms_through(walls_along(np.array([start.cell, goal])), shape)
    return Sketch(arms, start, End(goal_side, np.array([goal])))
