"""One path that is as dense as a photo is dark.

This is direct binary search, by the annealer's flips: a cell costs what it would add to the squared
error between the blurred route and the blurred photo, worked out afresh as the route changes.
"""

import numpy as np
from scipy import ndimage

from picmaze.imaging import masks
from picmaze.imaging.anneal import END, NEVER, anneal, grow_loops
from picmaze.model.arrays import Bytes, Floats, Ints, Mask
from picmaze.model.doors import Doors, pair_costs
from picmaze.model.grids.square import Squares
from picmaze.model.lattice import arms_through, walls_along
from picmaze.model.recipe import Recipe
from picmaze.model.search import PathFinder
from picmaze.route.loops import follow, merge_loops

#: The eye's blur of one cell, applied twice, with the cell's own weight as 1.
EYE = np.exp(-(np.arange(-3, 4, dtype=np.float32) ** 2) / 4)
TONE, SHARPNESS = 0.25, 3.0  # the weights of the blurred error, and of a cell's own contrast
#: A solid area would have no dead ends, and show in the empty maze.
DENSEST = 0.95
STONE, BRIDGE = 0.2, 0.9  # for a cell that should be bare: with stones, and without
LET_GO = 0.35  # a cell that costs more than this gets a stone
APART = 0.1  # cells of lead-in that each cell between the doors is worth
SWEEPS = 30, 20
FLIPS = 4e6  # tried in each stage, at most
FEWEST_SWEEPS = 12


class Error:
    def __init__(self, density: Floats) -> None:
        self.bare = density == 0
        self._wanted = density.clip(max=np.where(density > 1, density, DENSEST))
        self._contrast = SHARPNESS * (density - ndimage.gaussian_filter(density, 1.5))

    def of_coloring(self, colored: Mask) -> Floats:
        """For each cell, what its being coloured adds."""
        mine = colored.astype(np.float32)
        seen = ndimage.correlate1d(ndimage.correlate1d(mine - self._wanted, EYE, 0), EYE, 1)
        added: Floats = TONE * (seen - mine + 0.5) - self._contrast
        return added


def halftone(
    density: Floats, inside: Mask, recipe: Recipe, rng: np.random.Generator
) -> tuple[Ints, Mask, Doors]:
    """The path, which of its cells are coloured, and its doors."""
    error, stones = Error(density), recipe.stones is not False
    sides = recipe.doors.facing()
    ends = _ends(error.bare, inside, sides, recipe.doors.are_inside)
    arms = _first_path(density, inside, ends)
    fixed = np.where(inside, STONE if stones else BRIDGE, NEVER).astype(np.float32)

    def cost() -> Floats:
        return np.where(error.bare, fixed, error.of_coloring((arms > 0) & ~error.bare))

    zone = masks.dilated(~error.bare | (arms > 0), 2)
    loose, whole = np.clip(int(FLIPS / zone.sum()), FEWEST_SWEEPS, SWEEPS)
    grow_loops(arms, cost, zone, loose, rng)
    merge_loops(arms, np.where(error.bare, fixed, -1), ends, rng)
    anneal(arms, cost, zone | (arms > 0), np.linspace(0.2, 0.02, whole), rng)
    cells = follow(arms, *ends)
    colored = _worth_coloring(arms > 0, error).ravel()[cells] | (not stones)
    return (
        cells,
        colored if colored.any() else ~colored,
        recipe.doors.doors(sides),
    )


def _ends(bare: Mask, inside: Mask, sides: tuple[str, str], within: bool) -> tuple[int, int]:
    """Doors near the shading and far from each other or, `within`, the shading next to them."""
    away, nearest = ndimage.distance_transform_edt(bare, return_indices=True)
    starts, goals = (Squares(inside).door_cells(side) for side in sides)
    if within and (~bare).sum() > 1:
        shading = np.ravel_multi_index(tuple(nearest), bare.shape).ravel()
        starts, goals = shading[starts], np.append(shading[goals], np.flatnonzero(~bare)[:2])
    centres_of = Squares(inside).centres_of
    lead_ins = np.add.outer(away.flat[starts], away.flat[goals])
    costs = lead_ins + pair_costs(centres_of(starts), centres_of(goals), APART)
    start, goal = np.unravel_index(costs.argmin(), costs.shape)
    return int(starts[start]), int(goals[goal])


def _first_path(density: Floats, inside: Mask, ends: tuple[int, int]) -> Bytes:
    """Through the darkest parts."""
    ways, pale = PathFinder(Squares(inside)), 1.1 - density.clip(max=1).ravel()
    path = np.array(ways.cheapest_path(*ends, pale[ways.one] + pale[ways.other]))
    arms = arms_through(walls_along(path), inside.shape)
    arms.flat[path[[0, -1]]] |= END
    return arms


def _worth_coloring(walked: Mask, error: Error) -> Mask:
    walked = walked & ~error.bare
    colored: Mask = walked.copy()
    for row, column in 2 * list(np.ndindex(3, 3)):
        some = np.s_[row::3, column::3]
        colored[some] = walked[some] & (error.of_coloring(colored)[some] < LET_GO)
    return colored
