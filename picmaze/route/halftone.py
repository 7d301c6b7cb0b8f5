"""Find one path that is as dense as a photo is dark, so that from afar it shows the photo.

The method is *direct binary search*, from halftone printing. The coloured cells and the photo are
both blurred, as the eye blurs them, and the path is changed so as to lower the squared error
between the two. The changes are made by simulated annealing (`imaging.anneal`). A cell costs what
colouring it would add to that error, which is worked out afresh as the path changes.

A *density* is an array of (rows, columns): near each cell, the share of the cells that should be
coloured. At 0 the cell is *bare*, and above 1 it is part of a solid outline or letter.
"""

from itertools import product

import numpy as np
from scipy import ndimage

from picmaze.imaging import masks
from picmaze.imaging.anneal import END, NEVER, anneal, grow_loops
from picmaze.model.arrays import Bytes, Floats, Ints, Mask
from picmaze.model.doors import DoorRule, Doors, pair_costs
from picmaze.model.grids.square import Squares
from picmaze.model.lattice import arms_through, walls_along
from picmaze.model.recipe import Recipe
from picmaze.model.search import PathFinder
from picmaze.route.loops import follow, merge_loops

#: The eye's Gaussian blur of one cell, applied twice, as the slope of a squared error needs.
#: It reaches 3 cells each way, and the middle weight is 1.
EYE_BLUR = np.exp(-(np.arange(-3, 4, dtype=np.float32) ** 2) / 4)
#: The weight of the blurred error in a cell's cost.
TONE_WEIGHT = 0.25
#: The weight of the reward for a cell that is darker than those round it, which keeps edges sharp.
SHARPNESS = 3.0
#: Cells. "Those round it" are a Gaussian blur of this width.
SHARPNESS_BLUR = 1.5
#: No shade is denser than this. A solid area has no dead ends, and would show in the empty maze.
DENSEST = 0.95

# Costs are those of the annealer, in which visiting a wanted cell costs about -1.
#: The cost of crossing a bare cell, if a stone can tell the solver not to colour it.
BARE_WITH_STONES = 0.2
#: The same without stones, where it will show.
BARE_WITHOUT_STONES = 0.9
#: While loops are merged, every shaded cell is simply wanted.
WANTED = -1
#: A cell of the finished path gets a stone if colouring it would cost this much.
STONE_FROM = 0.35
#: The first path pays this for a cell, less its density. It is over 1 so that no cell is free.
FIRST_PATH_TOLL = 1.1
#: Each cell of distance between the doors is worth this many cells of lead-in.
REWARD_FOR_FAR_DOORS = 0.1

#: Cells round the shading and the first path in which the path may change.
ZONE_REACH = 2
#: Each stage of annealing tries about this many flips at most, so a large grid has fewer sweeps,
MOST_FLIPS = 4e6
#: though never fewer than this.
FEWEST_SWEEPS = 12
#: The most sweeps while loops grow.
GROWING_SWEEPS = 30
#: The most sweeps once they are merged into one path.
POLISHING_SWEEPS = 20
#: The temperatures of the first and last of those.
POLISHING_TEMPERATURES = (0.2, 0.02)
#: Cells that are this far apart hardly change each other's costs, so they get stones together.
STONE_SPACING = 3
#: Every cell is considered for a stone this many times.
STONE_ROUNDS = 2


class _ToneError:
    """The difference between the photo and some coloured cells, as seen from afar."""

    def __init__(self, density: Floats) -> None:
        self.bare = density == 0
        is_solid = density > 1
        self._wanted = np.where(is_solid, density, density.clip(max=DENSEST))
        self._contrast = SHARPNESS * (density - ndimage.gaussian_filter(density, SHARPNESS_BLUR))

    def cost_of_coloring(self, colored: Mask) -> Floats:
        """Return what colouring each cell adds to the error, if all the others stay as they are."""
        ink = colored.astype(np.float32)
        excess = ndimage.correlate1d(ink - self._wanted, EYE_BLUR, axis=0)
        excess = ndimage.correlate1d(excess, EYE_BLUR, axis=1)
        excess_without_own_ink = excess - ink
        # One more unit of ink takes half the squared error from e**2 / 2 to e**2 / 2 + e + 1/2.
        added: Floats = TONE_WEIGHT * (excess_without_own_ink + 0.5) - self._contrast
        return added


def halftone(
    density: Floats, inside: Mask, recipe: Recipe, rng: np.random.Generator
) -> tuple[Ints, Mask, Doors]:
    """Return the path's cells in order, whether each of them is coloured, and its doors."""
    error = _ToneError(density)
    has_stones = recipe.stones is not False  # a photo gets them unless the user has said no
    ends = _choose_ends(error.bare, inside, recipe.doors)
    arms = _first_path(density, inside, ends)
    bare_cost = BARE_WITH_STONES if has_stones else BARE_WITHOUT_STONES
    _anneal_to_photo(arms, ends, error, np.where(inside, bare_cost, NEVER).astype(np.float32), rng)

    cells = follow(arms, *ends)
    colored = np.ones(len(cells), bool)
    if has_stones:
        worth_coloring = _worth_coloring(arms > 0, error).ravel()[cells]
        if worth_coloring.any():
            colored = worth_coloring
    sides = recipe.doors.facing()
    return cells, colored, recipe.doors.doors(sides)  # there are no doors if the ends are inside


def _choose_ends(bare: Mask, inside: Mask, rule: DoorRule) -> tuple[int, int]:
    """Return the start and the goal: cells that are near the shading, and far from each other."""
    mesh = Squares(inside)
    start_side, goal_side = rule.facing()
    starts = mesh.door_cells(start_side)
    goals = mesh.door_cells(goal_side)
    from_shading, nearest_places = ndimage.distance_transform_edt(bare, return_indices=True)
    shaded_cells = np.flatnonzero(~bare)
    if rule.are_inside and len(shaded_cells) > 1:  # each end moves in, to the nearest shading
        nearest_shaded = np.ravel_multi_index(tuple(nearest_places), bare.shape).ravel()
        starts = nearest_shaded[starts]
        # With two more goals, at least one differs from the start.
        goals = np.append(nearest_shaded[goals], shaded_cells[:2])
    lead_ins = np.add.outer(from_shading.flat[starts], from_shading.flat[goals])
    nearness = pair_costs(mesh.centres_of(starts), mesh.centres_of(goals), REWARD_FOR_FAR_DOORS)
    costs = lead_ins + nearness
    start, goal = np.unravel_index(costs.argmin(), costs.shape)
    return int(starts[start]), int(goals[goal])


def _first_path(density: Floats, inside: Mask, ends: tuple[int, int]) -> Bytes:
    """Return the arms of a short path between the ends, which keeps to the darkest parts."""
    finder = PathFinder(Squares(inside))
    cell_tolls = FIRST_PATH_TOLL - density.clip(max=1).ravel()
    edge_tolls = cell_tolls[finder.one] + cell_tolls[finder.other]
    path = np.array(finder.cheapest_path(*ends, edge_tolls))
    arms = arms_through(walls_along(path), inside.shape)
    arms.flat[path[[0, -1]]] |= END  # a fifth arm, so that the ends have two like the other cells
    return arms


def _anneal_to_photo(
    arms: Bytes,
    ends: tuple[int, int],
    error: _ToneError,
    bare_cost: Floats,
    rng: np.random.Generator,
) -> None:
    """Grow loops over the shading, merge them into the path, and polish that, all in place."""

    def cost() -> Floats:
        colored = (arms > 0) & ~error.bare
        return np.where(error.bare, bare_cost, error.cost_of_coloring(colored))

    zone = masks.dilated(~error.bare | (arms > 0), ZONE_REACH)
    affordable_sweeps = max(FEWEST_SWEEPS, int(MOST_FLIPS / zone.sum()))
    grow_loops(arms, cost, zone, min(affordable_sweeps, GROWING_SWEEPS), rng)
    merge_loops(arms, np.where(error.bare, bare_cost, WANTED), ends, rng)
    temperatures = np.linspace(*POLISHING_TEMPERATURES, min(affordable_sweeps, POLISHING_SWEEPS))
    anneal(arms, cost, zone | (arms > 0), temperatures, rng)


def _worth_coloring(walked: Mask, error: _ToneError) -> Mask:
    """Return those of the path's cells that improve the picture. The others are to get stones."""
    candidates = walked & ~error.bare
    colored: Mask = candidates.copy()
    for _ in range(STONE_ROUNDS):
        for row, column in product(range(STONE_SPACING), repeat=2):
            batch = np.s_[row::STONE_SPACING, column::STONE_SPACING]
            is_cheap = error.cost_of_coloring(colored)[batch] < STONE_FROM
            colored[batch] = candidates[batch] & is_cheap
    return colored
