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
from picmaze.options.paper import Room
from picmaze.pipeline.request import Made
from picmaze.route.candidates import candidates, rank
from picmaze.route.grid_choice import GridChooser
from picmaze.route.on_grid import PlacedDrawing
from picmaze.route.printed_dots import with_dots
from picmaze.route.report import report_on
from picmaze.route.round_letters import with_round_letters
from picmaze.route.search import find_route
from picmaze.system.memory import recalled

#: No more of a child's candidates than this are made into mazes.
MOST_ATTEMPTS = 5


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


def hidden_maze(drawing: Drawing, recipe: Recipe, room: Room | None) -> Made:
    """Return the best of the mazes that the drawing's candidates give, with a report on it."""
    chooser = GridChooser(drawing, recipe.sizing, recipe.level.grids, room, _minds_details(recipe))
    starts_at_top = recipe.doors.start == "top"
    first, *others = recalled(candidates, chooser, recipe.level.effort.promise.steps, starts_at_top)
    best = _attempt(first.placed, recipe)
    for other in others[: MOST_ATTEMPTS - 1]:
        # Try the next if the best so far has a miss, or if the next one's estimate beats it.
        # A real route strays from the lines, so it is seldom better than its estimate.
        miss, _ = best.rank()
        if miss or rank(other.miss, other.likeness) < best.rank():
            best = min(best, _attempt(other.placed, recipe), key=_Attempt.rank)
    report = report_on(best.maze.route, best.placed, chooser, recipe.level)
    return Made(best.maze, best.tree, report)


def _minds_details(recipe: Recipe) -> bool:
    """Whether the choice of grid is to care for the picture's small details.

    Easier levels leave details out on purpose, and curved cells are later bent to show them.
    """
    return not (recipe.level.is_gentle or recipe.level.may_outline or recipe.grid == "curved")


def _attempt(placed: PlacedDrawing, recipe: Recipe) -> _Attempt:
    """Find a route for a drawing that lies on its grid, and make the maze round it."""
    rng = np.random.default_rng(recipe.seed)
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
