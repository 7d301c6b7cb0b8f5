"""A first route: the best start and goal, and as much line as can be walked just once."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

import numpy as np

from picmaze.imaging import masks
from picmaze.model.arrays import Bytes, Floats, Ints, Mask, Shape, mask_of
from picmaze.model.doors import DoorRule, pair_costs
from picmaze.model.grids.square import Squares
from picmaze.model.lattice import ARM_COUNT, EAST, arms_through, arms_within, walls_along
from picmaze.route.bridges import bridged, line, small_parts
from picmaze.route.ends import End, door_ends, shaped_door_ends, tip_ends
from picmaze.route.pairing import StopNetwork, pair_up, swap_partners
from picmaze.route.target import Target, in_blocks

# Tolls: what it costs to add a cell to the route. Walking a cell of ink twice costs 1.
THROUGH_AREA, ALONG_INK, BESIDE_INK, OVER_PAPER = 0.03, 1.0, 1.6, 5.0
OVER_STONES = 1.1
#: On a grid of more cells than this, roads keep within this reach of the drawing's edge.
LARGE_GRID, ROADSIDE = 40_000, 3
MOST_ODD_CELLS = 160
#: The reward for each cell of distance between the doors, without stones and with.
APART = (0.1, 0.4)
FINALISTS, JUDGED_CELLS = (4, 40), 3_000_000  # each finalist takes a pass over the grid
#: With less than this share of the free cells on one side of the route, following a wall solves it.
FAIR_SHARE = 0.35
BALANCE_WEIGHT = 0.8  # the toll for falling short of that, for each cell of the drawing


@dataclass(frozen=True, eq=False)
class Sketch:
    #: May still hold crossings and closed loops.
    arms: Bytes
    start: End
    goal: End


def sketch_route(
    target: Target, inside: Mask, rule: DoorRule, stones: bool, rng: np.random.Generator
) -> Sketch:
    shape, drawing = target.cells.shape, bridged(target.cells) & inside
    areas = in_blocks(target.cells)
    lines = arms_within(drawing) & ~arms_within(areas)
    toll = np.where(target.distance > 1, OVER_PAPER, BESIDE_INK)
    toll[:] = OVER_STONES if stones else toll
    toll[target.cells], toll[areas] = ALONG_INK, THROUGH_AREA
    toll[small_parts(target.cells) & (not stones)] = OVER_PAPER
    sides = rule.start, rule.goal
    if rule.are_inside:
        starts, goals = (tip_ends(lines, drawing, side) for side in sides)
    elif not inside.all():
        starts, goals = (shaped_door_ends(drawing, inside, side) for side in sides)
    else:
        odd = ARM_COUNT[lines] % 2 == 1
        starts, goals = (door_ends(drawing, odd, side) for side in sides)
    open_to_roads = inside
    if inside.size > LARGE_GRID:
        leads = mask_of(np.concatenate([end.lead for end in starts + goals]), inside.shape)
        open_to_roads = inside & masks.dilated(masks.rim(drawing) | leads | (lines > 0), ROADSIDE)
    # Noise settles ties, so that each seed has its own route.
    toll *= rng.uniform(0.98, 1.02, shape) * open_to_roads
    while len(odd_cells := np.flatnonzero(ARM_COUNT[lines] % 2)) > MOST_ODD_CELLS:
        roads = StopNetwork(toll, odd_cells)
        pairs = roads.nearest_pairs((len(odd_cells) - MOST_ODD_CELLS) // 2)
        lines ^= _toggled([roads.walls(*pair) for pair in pairs], shape)
    doors = _cost_of_ends(starts, goals, toll, APART[stones], rule.least_apart * max(shape))
    best = _best_sketch(lines, drawing, inside, toll, starts, goals, doors)
    return best or _lone_sketch(starts[0], goals, shape)


def _toggled(paths: list[Ints], shape: Shape) -> Bytes:
    walls, times = np.unique(np.concatenate([np.empty(0, int), *paths]), return_counts=True)
    return arms_through(walls[times % 2 == 1], shape)


def _best_sketch(
    lines: Bytes,
    drawing: Mask,
    inside: Mask,
    toll: Floats,
    starts: list[End],
    goals: list[End],
    doors: Floats,
) -> Sketch | None:
    odd = np.flatnonzero(ARM_COUNT[lines] % 2)
    crossings = np.flatnonzero(ARM_COUNT[lines] == 4)[:MOST_ODD_CELLS]
    stops = np.unique([*odd, *crossings, *(end.lead[-1] for end in starts + goals)])
    roads = StopNetwork(toll, stops)
    cost, before = roads.table()
    pairs = pair_up(np.searchsorted(stops, odd), cost)
    first, last = (np.searchsorted(stops, [e.lead[-1] for e in ends]) for ends in (starts, goals))
    # A quick guess at each choice: the ends pair with each other, or split one of the pairs.
    a, b = np.concatenate([pairs, pairs[:, ::-1]]).T
    split = cost[np.ix_(first, a)][:, None] + cost[np.ix_(last, b)] - cost[a, b]
    guess = doors + np.minimum(cost[np.ix_(first, last)], split.min(2, initial=np.inf))
    weight = BALANCE_WEIGHT * min(drawing.sum(), 12 * max(drawing.shape))
    best: tuple[float, Sketch | None] = np.inf, None
    finalists = np.clip(JUDGED_CELLS // toll.size, *FINALISTS)
    seen: set[frozenset[int]] = set()
    for i, j in zip(*np.unravel_index(np.argsort(guess, None, "stable"), guess.shape), strict=True):
        ends = starts[i].lead, goals[j].lead
        if np.isinf(guess[i, j]) or len(seen) == finalists:
            break
        if (key := frozenset((ends[0][0], ends[1][0]))) in seen:
            continue
        seen.add(key)
        paired = swap_partners(np.vstack([pairs, [first[i], last[j]]]), cost)
        score = doors[i, j] + cost[tuple(paired.T)].sum()
        if score >= best[0]:
            continue
        paths = [walls_along(lead) for lead in ends]
        for one, other in paired.tolist():
            while other != one:
                paths.append(roads.walls(other, other := before[one, other]))
        arms = lines ^ _toggled(paths, lines.shape)
        score += weight * _imbalance(arms, inside & ~drawing, starts[i], goals[j])
        if score < best[0]:
            best = score, Sketch(arms, starts[i], goals[j])
    return best[1]


def _cost_of_ends(
    starts: list[End], goals: list[End], toll: Floats, worth: float, least: float
) -> Floats:
    """For each start and goal: their lead-ins, and a charge for being close together."""
    own = [
        np.array([end.cost + toll.ravel()[end.lead[:-1]].sum() for end in ends])
        for ends in (starts, goals)
    ]
    start_cells, goal_cells = (np.array([end.lead[0] for end in ends]) for ends in (starts, goals))
    centres_of = Squares(np.ones(toll.shape, bool)).centres_of
    nearness = pair_costs(centres_of(start_cells), centres_of(goal_cells), worth, least)
    return np.asarray(own[0][:, None] + own[1] + nearness)


def _imbalance(arms: Bytes, free: Mask, start: End, goal: End) -> float:
    """How far the side of the route with fewer free cells falls short of `FAIR_SHARE`."""
    if start.side is None:
        return 0
    # Close the route along the outer cells; then a ray from the top finds what it encloses.
    back = [_way_home(int(end.lead[0]), end.side, *arms.shape) for end in (start, goal)]
    closed = arms ^ _toggled(back, arms.shape)
    enclosed = np.bitwise_xor.accumulate(closed & EAST)[free]
    share = float(enclosed.mean()) if len(enclosed) else 0.5
    return max(0, FAIR_SHARE - min(share, 1 - share))


@lru_cache(maxsize=128)  # the same few ends are tried in many pairs
def _way_home(door: int, side: str, rows: int, columns: int) -> Ints:
    """The walls from a door to the grid's edge, and along that to the top left corner."""
    row, column = divmod(door, columns)
    row = {"top": 0, "bottom": rows - 1}.get(side, row)
    column = {"left": 0, "right": columns - 1}.get(side, column)
    turns = door, row * columns + column, column if side in ("top", "right") else row * columns, 0
    return np.concatenate([walls_along(line(*leg, columns)) for leg in pairwise(turns)])


def _lone_sketch(start: End, goals: list[End], shape: Shape) -> Sketch:
    """For a drawing so small that both ends fall on one cell: the goal moves over by one."""
    cell, side = int(start.lead[0]), goals[0].side
    step, at, count = (1, cell % shape[1], shape[1])
    if side in ("left", "right"):
        step, at, count = (shape[1], cell // shape[1], shape[0])
    beside = cell + (step if at + 1 < count else -step)
    arms = arms_through(walls_along(np.array([cell, beside])), shape)
    return Sketch(arms, start, End(side, np.array([beside])))
