"""A maze whose solution draws a picture: place it on a grid, find its route, and fill round it.

A child's picture has several candidates, from all its lines down to its outline. The most promising
are made, and the one that suits the age and is most like the picture is kept.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from picmaze.carve.camouflage.disguise import Camouflage
from picmaze.carve.camouflage.flow import FlowingCamouflage
from picmaze.carve.camouflage.stones import lay_stones
from picmaze.carve.carver import carve_round
from picmaze.carve.fillers import BandFiller, Filler
from picmaze.curves.curved import bent_round_its_route
from picmaze.curves.whirlpools import whirlpools
from picmaze.model.drawing import Drawing, Outline
from picmaze.model.grain import Grain
from picmaze.model.maze import Maze, Route
from picmaze.model.recipe import Recipe
from picmaze.model.solve import Tree, checked
from picmaze.options.effort import LONGEST_SLOG
from picmaze.options.paper import Room
from picmaze.pipeline.request import Made
from picmaze.route.candidates import Candidate, candidates, rank
from picmaze.route.grid_choice import GridChooser
from picmaze.route.on_grid import PlacedDrawing
from picmaze.route.printed_dots import with_dots
from picmaze.route.report import report_on
from picmaze.route.round_letters import with_round_letters
from picmaze.route.search import find_route
from picmaze.system.memory import recalled

#: No more of a child's candidates than this are made into mazes.
MOST_ATTEMPTS = 5
#: Steps. A *slog*, or stretch with no choice, of up to this length may be due to one lost fork. A
#: longer one is due to a broad filled area, and another route would have it too.
UNLUCKY_SLOG = 2 * LONGEST_SLOG
#: The most routes that are tried, to be rid of such a slog,
MOST_ROUTES = 5
#: and the most cells in all their mazes together, so that a large maze is not made slow.
MOST_CELLS_ROUTED = 40_000


class _Attempt(NamedTuple):
    """The maze that one candidate gave."""

    placed: PlacedDrawing
    maze: Maze
    tree: Tree

    def rank(self) -> tuple[float, float]:
        """Return its `miss` and its likeness, as a key that sorts the best first.

        The miss is how far its steps and choices are from those that its age promises, or 0. Its
        candidate had the same key, but from estimates.
        """
        effort = self.maze.recipe.level.effort
        miss = effort.promise.missed_by(len(self.tree.path), len(self.tree.choices(effort)))
        colored = self.maze.route.colored()
        # To a child, a bridge or a doubled line is a part of the picture, and spoils it.
        on_target = self.placed.target.cells[colored].mean()
        return rank(miss, on_target * self.placed.likeness(colored))

    def longest_slog(self) -> int:
        """Return the most steps in a row at which a solver has no choice."""
        tree = self.tree
        forks = tree.parent[tree.choices(self.maze.recipe.level.effort)]
        steps_at_forks = np.flatnonzero(np.isin(tree.path, forks))
        return int(np.diff(steps_at_forks, prepend=0, append=len(tree.path)).max())


def hidden_maze(drawing: Drawing, recipe: Recipe, room: Room | None) -> Made:
    """Return the best of the mazes that the drawing's candidates give, with a report on it."""
    chooser = _chooser(drawing, recipe, room)
    first, *others = _candidates(chooser, recipe)
    best = _attempt(first.placed, recipe)
    for other in others[: MOST_ATTEMPTS - 1]:
        # Try the next if the best so far has a miss, or if the next one's estimate beats it.
        # A real route strays from the lines, so it is seldom better than its estimate.
        miss, _ = best.rank()
        if miss or rank(other.miss, other.likeness) < best.rank():
            best = min(best, _attempt(other.placed, recipe), key=_Attempt.rank)
    report = report_on(best.maze.route, best.placed, chooser, recipe.level)
    return Made(best.maze, best.tree, report)


def best_likeness(drawing: Drawing, recipe: Recipe, room: Room | None) -> float:
    """Estimate the most that a maze could keep of the drawing. In a batch, this costs nothing."""
    found = _candidates(_chooser(drawing, recipe, room), recipe)
    return max(candidate.likeness for candidate in found)


def _chooser(drawing: Drawing, recipe: Recipe, room: Room | None) -> GridChooser:
    return GridChooser(drawing, recipe.sizing, recipe.level.grids, room, _minds_details(recipe))


def _candidates(chooser: GridChooser, recipe: Recipe) -> list[Candidate]:
    starts_at_top = recipe.doors.start == "top"
    return recalled(candidates, chooser, recipe.level.effort.promise.steps, starts_at_top)


def _minds_details(recipe: Recipe) -> bool:
    """Whether the choice of grid is to care for the picture's small details.

    Easier levels leave details out on purpose, and curved cells are later bent to show them.
    """
    return not (recipe.level.is_gentle or recipe.level.may_outline or recipe.grid == "curved")


def _attempt(placed: PlacedDrawing, recipe: Recipe) -> _Attempt:
    """Make a maze of a drawing that lies on its grid; and again, if bad luck left it a slog."""
    rng = np.random.default_rng(recipe.seed)
    tried = [_routed_and_filled(placed, recipe, rng)]
    most_routes = min(MOST_ROUTES, MOST_CELLS_ROUTED // placed.target.cells.size)
    # A curved route and a photo's are not ordered for their slogs, so no other would do better.
    if most_routes <= 1 or recipe.grid == "curved" or placed.target.density is not None:
        return tried[0]
    while len(tried) < most_routes and LONGEST_SLOG < tried[-1].longest_slog() <= UNLUCKY_SLOG:
        tried.append(_routed_and_filled(placed, recipe, rng))
    return min(tried, key=_Attempt.longest_slog)


def _routed_and_filled(placed: PlacedDrawing, recipe: Recipe, rng: np.random.Generator) -> _Attempt:
    """Find a route for the drawing, and make the maze round it."""
    is_just_an_outline = placed.enclosed is not None
    if is_just_an_outline:
        # The route goes once round it, between two doors that are side by side. It has no bridges
        # to mark with stones, so `stones` of None, which is "where needed", becomes False.
        asked_for_stones = bool(recipe.stones)
        recipe = replace(recipe, doors=recipe.doors.together(), stones=asked_for_stones)
    if recipe.grid == "curved":
        placed = with_round_letters(placed)
        grain = whirlpools(placed.target.cells, rng)
        route = find_route(placed, recipe, rng, grain)
        # The coloured cells, and the smooth ink towards whose edge their walls will be bent.
        picture = Outline(route.colored(), placed.target.pen())
        maze = filled_round(route, recipe, grain, rng)
        maze = bent_round_its_route(maze, grain, (placed.outline, picture))
    else:
        # The picture's eyes and other dots are printed, in cells that are left out of the maze.
        route, eyes, spots = with_dots(find_route(placed, recipe, rng), placed)
        maze = replace(filled_round(route, recipe, None, rng), eyes=eyes, spots=spots)
    return _Attempt(placed, maze, checked(maze))


def filled_round(
    route: Route, recipe: Recipe, grain: Grain | None, rng: np.random.Generator
) -> Maze:
    """The maze round a route that is fixed. A curved one has a `grain`, and is yet to be bent."""
    draft = carve_round(route, recipe.level.effort, _filler(route, recipe, grain, rng))
    maze = Maze(route, draft.passages, recipe)
    return replace(maze, stones=lay_stones(route, maze.arms, rng))


def _filler(route: Route, recipe: Recipe, grain: Grain | None, rng: np.random.Generator) -> Filler:
    """Return what carves the cells round the route. `grain` is None unless the maze is curved."""
    effort = recipe.level.effort
    algorithm = recipe.algorithm
    # A beginner's false branches stop short, and such a maze gets no camouflage.
    is_disguised = route.hides and not effort.has_short_branches
    if grain is None:
        return Camouflage(algorithm, rng, route, effort) if is_disguised else Filler(algorithm, rng)
    # This camouflage opens many gaps in the route's two walls. Each may lead to a false branch, and
    # a child's age allows only so many of those. So a maze for an age goes without it.
    if is_disguised and not recipe.level.age:
        return FlowingCamouflage(algorithm, rng, grain, effort)
    return BandFiller(algorithm, rng, grain.rings)
