"""Find one path that draws a target."""

from dataclasses import replace

import numpy as np
from scipy import ndimage

from picmaze.imaging import masks
from picmaze.imaging.anneal import END, NEVER, anneal, grow_loops
from picmaze.imaging.covering import WORTH_TILING, tiled_loops
from picmaze.model.arrays import Bytes, Floats, Ints, Mask, mask_of
from picmaze.model.doors import Doors
from picmaze.model.grids.square import Squares
from picmaze.model.lattice import EAST, SOUTH, straight_runs, widened
from picmaze.model.maze import Grain, Route
from picmaze.model.recipe import Recipe
from picmaze.route.bridges import bridged, without_remote_specks
from picmaze.route.halftone import halftone
from picmaze.route.loops import follow, merge_loops
from picmaze.route.on_grid import PlacedDrawing
from picmaze.route.sketch import sketch_route
from picmaze.route.target import ON_THE_INK, Target
from picmaze.route.tones import tones_along

#: A drawing is spoiled if this share of its route is off it, or its bridges have this length.
MOST_DOUBLED, LONGEST_BRIDGES = 0.115, 2
MOST_LOST = 0.09  # of its likeness; but a shape that is this solid never needs stones:
SOLID = 0.93
DOORWAY = 2  # cells at each end, which cross the margin
PINHOLES = 0.006  # of the cells deep inside a filled area
LONGEST_STRAIGHT = 13
SMALL_MARK = 6  # cells
# What it costs to visit a cell. A wanted cell pays enough to bring any other along with it.
WANTED, PINHOLE, STONE, BESIDE_INK, PAPER = -1.0, 1.0, 0.45, 0.2, 0.95
PRECIOUS = -3.0  # for a cell that must not be let go even for a moment
KINK = 1.5
FLIPS = 3e6  # tried in each stage, at most: large areas settle in few sweeps, and would take long
FEWEST_SWEEPS, MOST_SWEEPS = 24, 38


def find_route(
    placed: PlacedDrawing, recipe: Recipe, rng: np.random.Generator, grain: Grain | None = None
) -> Route:
    inside = placed.outline.cells
    if placed.target.density is None:
        cells, colored, doors = _traced(placed, recipe, rng, grain)
    else:
        cells, colored, doors = halftone(placed.target.density, inside, recipe, rng)
    tones, colors = tones_along(cells, colored, placed)
    return Route(
        Squares(inside), cells, tones, doors, placed.box, colors, placed.subject, not colored.all()
    )


def _traced(
    placed: PlacedDrawing, recipe: Recipe, rng: np.random.Generator, grain: Grain | None
) -> tuple[Ints, Mask, Doors]:
    """The path, which of its cells are coloured, and its doors."""
    inside = placed.outline.cells
    stones = recipe.stones
    if stones is None:
        stones = bool(placed.setting) or _is_in_parts(placed.target.cells)
    target = placed.target if stones else _without_stones(placed, recipe)
    sketch = sketch_route(target, inside, recipe.doors, stones, rng)
    arms, ends = sketch.arms, (int(sketch.start.lead[0]), int(sketch.goal.lead[0]))
    arms.flat[list(ends)] |= END
    pinholes = _pinholes(target.cells, rng) & (placed.setting is None)
    cost = _visiting_cost(target, pinholes, stones)
    if recipe.level.is_gentle:  # along the outer wall, it would cut spare cells off from the goal
        cost[masks.rim(inside)] = -PRECIOUS
    cost[~inside] = NEVER
    links = grain.crossings(masks.opened(target.cells, 1)) if grain else None
    _draw(arms, ends, target, cost, links, rng)
    if not grain and (stones or not placed.setting):  # a kink that shows would cross a letter out
        _add_kinks(arms, cost, rng)

    cells = follow(arms, *ends)
    if recipe.stones is None and not stones:  # only now is it known how much had to be doubled
        stones = _is_spoiled(cells, target, placed, recipe.doors.least_apart * max(placed.shape))
    colored = _to_color(cells, target) if stones else np.ones(len(cells), bool)
    return cells, colored, (sketch.start.side, sketch.goal.side)


def _without_stones(placed: PlacedDrawing, recipe: Recipe) -> Target:
    """Every bridge will show, so letters are joined at the foot, and remote specks are given up."""
    cells = placed.target.cells
    if placed.setting:
        return replace(placed.target, cells=cells | placed.setting.joins)
    reach = recipe.level.speck_reach
    return replace(placed.target, cells=without_remote_specks(cells, reach))


def _is_spoiled(cells: Ints, target: Target, placed: PlacedDrawing, apart: float) -> bool:
    """A line that is doubled just to part the doors is no reason for stones."""
    if (~target.cells.ravel()[cells[DOORWAY:-DOORWAY]]).sum() > MOST_DOUBLED * len(cells) + apart:
        return True
    if target.cells.sum() > SOLID * masks.with_holes_filled(target.cells).sum():
        return False
    return placed.likeness(target.cells) - placed.likeness(mask_of(cells, placed.shape)) > MOST_LOST


def _is_in_parts(cells: Mask) -> bool:
    return bool((bridged(cells) & ~cells).sum() >= LONGEST_BRIDGES)


def _draw(
    arms: Bytes,
    ends: tuple[int, int],
    target: Target,
    cost: Floats,
    links: Floats | None,
    rng: np.random.Generator,
) -> None:
    """Anneal with loops allowed, merge those into the path, and anneal again as one path."""
    needed = bridged(target.cells | (arms > 0))
    zone, settled = masks.dilated(needed, 1), masks.eroded(target.cells & (arms == 0), 3)
    if links is None and settled.sum() > WORTH_TILING:
        arms ^= tiled_loops(masks.dilated(settled, 2), rng)
        zone &= ~settled | masks.dilated(cost == PINHOLE, 1)
    sweeps = int(np.clip(FLIPS / zone.sum(), FEWEST_SWEEPS, MOST_SWEEPS))
    # While loops form and join, bridges pay like ink, so that the route grows along them.
    growing = np.where(needed & (arms == 0) & ~target.cells & (cost < NEVER), WANTED, cost)
    grow_loops(arms, growing, zone, sweeps, rng, links)
    merge_loops(arms, growing, ends, rng)

    zone |= (arms > 0) & ~settled
    anneal(arms, cost, zone, np.linspace(0.22, 0.03, 2 * sweeps), rng, link_cost=links)
    for _ in range(3):  # draw the route towards whatever it has missed, and shake it there
        if not (missed := (cost < 0) & (arms == 0)).any():
            break
        eager = np.where(masks.dilated(missed, 3) & (cost < 0), PRECIOUS, cost)
        eager[widened(missed) & (cost > 0)] /= 2
        anneal(arms, eager, masks.dilated(missed, 2), np.geomspace(0.5, 0.03, 10), rng)


def _pinholes(wanted: Mask, rng: np.random.Generator) -> Mask:
    """Lone cells to leave out: a filled area with no dead end would show in the empty maze."""
    deep = masks.core(wanted, 2)
    luck = rng.random(wanted.shape, np.float32)
    holes: Mask = deep & (luck < PINHOLES) & (luck == masks.eroded(luck, 2))
    return holes


def _visiting_cost(target: Target, pinholes: Mask, stones: bool) -> Floats:
    if stones:
        cost = np.where(target.cells, 1.6 * WANTED, STONE)
    else:
        cost = np.where(target.distance > ON_THE_INK, PAPER, BESIDE_INK * (1 + target.distance))
        cost[target.cells] = WANTED
    cost[pinholes] = PINHOLE
    # If a small mark were let go, its bridge would draw back and never return.
    parts, _ = ndimage.label(target.cells)
    cost[target.cells & (np.bincount(parts.ravel()) <= SMALL_MARK)[parts]] = PRECIOUS
    return cost.astype(np.float32)


def _add_kinks(arms: Bytes, cost: Floats, rng: np.random.Generator) -> None:
    """Put a kink in each long straight corridor, which would otherwise catch the eye."""
    kinks = np.zeros(arms.shape, np.float32)
    longest = max(LONGEST_STRAIGHT, max(arms.shape) // 12)
    for links, marks in ((arms & EAST > 0, kinks), ((arms & SOUTH > 0).T, kinks.T)):
        runs = np.transpose(straight_runs(links))
        for row, first, length in runs[runs[:, 2] > longest].tolist():
            pieces = -(-length // longest)
            marks[row, first + np.arange(1, pieces) * length // pieces] = KINK
    if kinks.any():
        zone = masks.dilated(kinks > 0, 1)
        anneal(arms, cost, zone, np.linspace(0.15, 0.03, 12), rng, straight_cost=kinks)


def _to_color(cells: Ints, target: Target) -> Mask:
    """The target's cells and, where the route passed one by, those on the ink beside it."""
    missed = target.cells & ~mask_of(cells, target.cells.shape)
    stand_ins = masks.dilated(missed, 1) & (target.distance < ON_THE_INK / 2)
    colored: Mask = (target.cells | stand_ins).ravel()[cells]
    return colored if colored.any() else ~colored
