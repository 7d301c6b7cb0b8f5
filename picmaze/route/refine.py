"""Refine the sketch of a route into one path that covers its target, by simulated annealing.

The path is `arms`: an array of (rows, columns), with a bit for each neighbour that a cell is linked
to. Each cell has a cost for being visited, which is negative where the drawing is, and
`imaging.anneal` changes the path to lower their sum. There are four stages:

1. Closed loops grow over all that the sketch left out, and are merged into the path.
2. The path is polished, with only those changes that keep it one path.
3. Wherever a wanted cell is still missed, the path is lured towards it. Any holes that are left
   in a filled area are then linked in (`holes.py`).
4. Long straight stretches are kinked, since they would catch the eye in the unsolved maze.

Temperatures are in units of cost, and each pair is those of the first sweep and the last.
"""

from math import ceil

import numpy as np
from scipy import ndimage

from picmaze.imaging import masks
from picmaze.imaging.anneal import END, NEVER, anneal, grow_loops
from picmaze.imaging.covering import WORTH_TILING, tiled_loops
from picmaze.model.arrays import Bytes, Floats, Mask
from picmaze.model.grain import Grain
from picmaze.model.lattice import EAST, SOUTH, straight_runs, widened
from picmaze.route.bridges import bridged
from picmaze.route.holes import fill_holes
from picmaze.route.loops import merge_loops
from picmaze.route.sketch import Sketch
from picmaze.route.target import NEARLY_INK, ON_THE_INK, Target

# What it costs to visit a cell. A path grows by two cells at a time, so a wanted cell pays enough
# to bring an unwanted one along with it.
#: A cell of the drawing.
WANTED = -1.0
#: An unwanted cell that is on the ink. It costs up to twice this at the ink's edge.
BESIDE_INK = 0.2
#: An unwanted cell on bare paper, where it will show.
PAPER = 0.95
#: With stones, an unwanted cell does not show, wherever it is,
STONE = 0.45
#: so a wanted cell may bring three of them along.
WANTED_WITH_STONES = -1.6
#: A cell that must not be let go even for a moment.
PRECIOUS = -3.0
#: A mark of at most this many cells is precious: its bridge would draw back, and never return.
SMALL_MARK = 6
#: A cell beside the outer wall, where the route would cut spare cells off from the goal.
ON_THE_RIM = 3.0

#: A stage tries about this many flips at most. Large areas settle in few sweeps, and would be slow.
MOST_FLIPS = 3e6
#: Loops grow for at least this many sweeps,
FEWEST_SWEEPS = 24
#: and at most this many. Polishing takes twice as many.
MOST_SWEEPS = 38
#: The part of a filled area that is more than this many cells from its edge needs no polishing.
DEEP = 3
#: Ready-made loops reach this many cells beyond that part, to meet those that are grown.
TILE_OVERLAP = 2
POLISHING_TEMPERATURES = (0.22, 0.03)

#: The times that the path is lured towards the cells that it has missed.
LURING_ROUNDS = 3
#: It is annealed within this many cells of them. Wanted cells are precious one cell further out.
LURING_REACH = 2
#: They start hot, to shake the path out of the place where it has stuck.
LURING_TEMPERATURES = (0.5, 0.03)
LURING_SWEEPS = 10

#: A straight stretch is kinked if it has more steps than this,
LONGEST_STRAIGHT = 13
#: and more than 1/12 of the grid's longer side.
STRAIGHT_DIVISOR = 12
#: The cost of running straight through a cell where a kink is wanted.
KINK = 1.5
#: These are cool, so that little else changes.
KINKING_TEMPERATURES = (0.15, 0.03)
KINKING_SWEEPS = 12


def visiting_cost(target: Target, inside: Mask, *, has_stones: bool, avoids_rim: bool) -> Floats:
    """Return (rows, columns): what it costs the route to visit each cell."""
    if has_stones:
        cost = np.where(target.cells, WANTED_WITH_STONES, STONE)
    else:
        cost = np.where(target.distance > ON_THE_INK, PAPER, BESIDE_INK * (1 + target.distance))
        cost[target.cells] = WANTED
    marks, _ = ndimage.label(target.cells)
    is_small = np.bincount(marks.ravel()) <= SMALL_MARK
    cost[target.cells & is_small[marks]] = PRECIOUS
    if avoids_rim:
        cost[masks.rim(inside)] = ON_THE_RIM
    cost[~inside] = NEVER
    return cost.astype(np.float32)


def anneal_route(
    sketch: Sketch, target: Target, cost: Floats, grain: Grain | None, rng: np.random.Generator
) -> Bytes:
    """Return the arms of one path between the sketch's ends, which covers the target.

    In filled areas, the path keeps to the rings of any `grain`.
    """
    ends = sketch.start.cell, sketch.goal.cell
    arms = sketch.arms.copy()
    arms.flat[list(ends)] |= END  # a fifth arm, so that the ends have two like the other cells
    # A curved maze has a `grain`. In filled areas, a link from one of its rings to another costs
    # more.
    link_cost = grain.crossings(masks.opened(target.cells, 1)) if grain else None
    needed = bridged(target.cells | (arms > 0))
    zone = masks.dilated(needed, 1)

    deep = masks.eroded(target.cells & (arms == 0), DEEP)
    if not grain and deep.sum() > WORTH_TILING:  # ready-made loops are far quicker there
        arms ^= tiled_loops(masks.dilated(deep, TILE_OVERLAP), rng)
        zone &= ~deep

    # While loops form and join, bridges pay like ink, so that the route grows along them.
    unwalked_bridges = needed & (arms == 0) & ~target.cells & (cost < NEVER)
    growing_cost = np.where(unwalked_bridges, WANTED, cost)
    sweeps = int(np.clip(MOST_FLIPS / zone.sum(), FEWEST_SWEEPS, MOST_SWEEPS))
    grow_loops(arms, growing_cost, zone, sweeps, rng, link_cost)
    merge_loops(arms, growing_cost, ends, rng)

    zone = (zone | (arms > 0)) & ~masks.eroded(target.cells, DEEP)
    temperatures = np.linspace(*POLISHING_TEMPERATURES, 2 * sweeps)
    anneal(arms, cost, zone, temperatures, rng, link_cost=link_cost)
    _lure_to_missed_cells(arms, cost, rng)
    is_harmless = (target.distance < NEARLY_INK) & (cost < ON_THE_RIM)
    if fill_holes(arms, cost < 0, is_harmless):
        merge_loops(arms, cost, ends, rng)
    return arms


def _lure_to_missed_cells(arms: Bytes, cost: Floats, rng: np.random.Generator) -> None:
    """Anneal round the wanted cells that the path has missed, with a larger reward for them."""
    is_wanted = cost < 0
    temperatures = np.geomspace(*LURING_TEMPERATURES, LURING_SWEEPS)
    for _ in range(LURING_ROUNDS):
        missed = is_wanted & (arms == 0)
        if not missed.any():
            return
        luring_cost = np.where(masks.dilated(missed, LURING_REACH + 1) & is_wanted, PRECIOUS, cost)
        luring_cost[widened(missed) & (cost > 0)] /= 2  # the way there is half price
        anneal(arms, luring_cost, masks.dilated(missed, LURING_REACH), temperatures, rng)


def add_kinks(arms: Bytes, cost: Floats, rng: np.random.Generator) -> None:
    """Break up the path's long straight stretches, in place."""
    longest = max(LONGEST_STRAIGHT, max(arms.shape) // STRAIGHT_DIVISOR)
    along_rows = _places_for_kinks((arms & EAST) > 0, longest)
    along_columns = _places_for_kinks(((arms & SOUTH) > 0).T, longest).T
    places = along_rows | along_columns
    if places.any():
        straight_cost = np.where(places, KINK, 0).astype(np.float32)
        temperatures = np.linspace(*KINKING_TEMPERATURES, KINKING_SWEEPS)
        anneal(arms, cost, masks.dilated(places, 1), temperatures, rng, straight_cost=straight_cost)


def _places_for_kinks(links: Mask, longest: int) -> Mask:
    """Return the cells that cut each row's runs of links into equal pieces, none too long."""
    places = np.zeros(links.shape, bool)
    rows, firsts, lengths = straight_runs(links)
    for run in np.flatnonzero(lengths > longest):
        pieces = ceil(lengths[run] / longest)
        cuts = np.arange(1, pieces) * lengths[run] // pieces
        places[rows[run], firsts[run] + cuts] = True
    return places
