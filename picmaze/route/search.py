"""Ink to one path on the grid."""

from dataclasses import replace

import numpy as np
from scipy import ndimage

from picmaze.grid import EAST, SOUTH, Bytes, Floats, Mask, straight_runs
from picmaze.maze import Route
from picmaze.options import LEVELS, Options
from picmaze.route.anneal import END, anneal
from picmaze.route.bridges import bridged, without_remote_specks
from picmaze.route.loops import follow, merge_loops
from picmaze.route.sizing import Fitted
from picmaze.route.sketch import sketch_route
from picmaze.route.target import ON_THE_INK, Target
from picmaze.route.tones import ink_passed_by, tones_along

PINHOLES = 0.006  # of the cells deep inside a filled area
LONGEST_STRAIGHT = 13
SMALL_MARK = 6  # cells


def find_route(fitted: Fitted, options: Options, rng: np.random.Generator) -> Route:
    target, box = fitted.target, fitted.box
    reach = LEVELS[options.difficulty].speck_reach
    target = replace(target, cells=without_remote_specks(target.cells, reach))
    sketch = sketch_route(target, options, rng)
    arms, ends = sketch.arms, (int(sketch.start.lead[0]), int(sketch.goal.lead[0]))
    arms.flat[list(ends)] |= END

    needed = bridged(target.cells | (arms > 0))
    pinholes = _pinholes(target.cells, rng)
    zone = ndimage.maximum_filter(needed, 3)
    # Large filled areas settle in few sweeps, and are the ones that would take long.
    sweeps = int(np.clip(3e6 / zone.sum(), 24, 60))

    # While loops form and join, bridges pay like ink, so that the route grows along them.
    cost = _visiting_cost(target, target.cells | needed & (arms == 0), pinholes, paper=0.9)
    cooling = np.linspace(0.3, 0.08, sweeps)
    anneal(arms, cost, zone, cooling, rng, crossing_costs=np.geomspace(1.3, 40, sweeps))
    merge_loops(arms, cost, ends, rng)

    zone |= arms > 0
    cost = _visiting_cost(target, target.cells, pinholes, paper=0.95)
    anneal(arms, cost, zone, np.linspace(0.22, 0.03, 2 * sweeps), rng)
    cost -= np.where(arms > 0, 0, 9 * ink_passed_by(target, arms > 0)).clip(max=3) * ~pinholes
    anneal(arms, cost, zone, np.full(6, 0.03), rng)
    _add_kinks(arms, cost, rng)

    cells = follow(arms, *ends)
    tones, colors = tones_along(cells, target, fitted.ink, box)
    doors = sketch.start.side, sketch.goal.side
    return Route(fitted.shape, cells, tones, doors, box, colors, fitted.subject)


def _pinholes(wanted: Mask, rng: np.random.Generator) -> Mask:
    """Lone cells to leave out: a filled area with no dead end would show in the empty maze."""
    deep = ndimage.minimum_filter(wanted, 5, mode="constant")
    luck = rng.random(wanted.shape, np.float32)
    holes: Mask = deep & (luck < PINHOLES) & (luck == ndimage.minimum_filter(luck, 5))
    return holes


def _visiting_cost(target: Target, wanted: Mask, pinholes: Mask, paper: float) -> Floats:
    """A wanted cell pays 1, which is enough to bring any other cell along with it."""
    cost = np.where(target.distance > ON_THE_INK, paper, 0.2 + 0.2 * target.distance)
    cost[wanted], cost[pinholes] = -1, 1
    # If a small mark were let go for a moment, its bridge would draw back and never return.
    parts, _ = ndimage.label(target.cells)
    cost[target.cells & (np.bincount(parts.ravel()) <= SMALL_MARK)[parts]] = -3
    return cost.astype(np.float32)


def _add_kinks(arms: Bytes, cost: Floats, rng: np.random.Generator) -> None:
    """Put a kink in each long straight corridor, which would otherwise catch the eye."""
    kinks = np.zeros(arms.shape, np.float32)
    longest = max(LONGEST_STRAIGHT, max(arms.shape) // 12)
    for links, marks in ((arms & EAST > 0, kinks), ((arms & SOUTH > 0).T, kinks.T)):
        runs = np.transpose(straight_runs(links))
        for row, first, length in runs[runs[:, 2] > longest].tolist():
            pieces = -(-length // longest)
            marks[row, first + np.arange(1, pieces) * length // pieces] = 1.5
    zone = ndimage.maximum_filter(kinks, 3) > 0
    anneal(arms, cost, zone, np.linspace(0.15, 0.03, 12), rng, straight_cost=kinks)
