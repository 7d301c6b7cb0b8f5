"""A maze whose solution draws a picture: place it on a grid, find its route, and fill round it."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from picmaze.carve.camouflage.disguise import Camouflage
from picmaze.carve.camouflage.flow import FlowingCamouflage
from picmaze.carve.camouflage.stones import lay_stones
from picmaze.carve.carver import carve_round
from picmaze.carve.fillers import BandFiller, Filler
from picmaze.curves.curved import bent_round_its_route
from picmaze.curves.whirlpools import whirlpools
from picmaze.model.arrays import Ints
from picmaze.model.drawing import Drawing, Outline
from picmaze.model.grain import Grain
from picmaze.model.maze import Maze, Route
from picmaze.model.recipe import Recipe
from picmaze.model.solve import checked
from picmaze.options.paper import Room
from picmaze.pipeline.request import Made
from picmaze.route.children import placings_for_a_child
from picmaze.route.grid_choice import GridChooser, choose_grid
from picmaze.route.on_grid import PlacedDrawing
from picmaze.route.report import report_on
from picmaze.route.round_letters import with_round_letters
from picmaze.route.search import find_route
from picmaze.system.memory import recalled


def hidden_maze(drawing: Drawing, recipe: Recipe, room: Room | None) -> Made:
    rng = np.random.default_rng(recipe.seed)
    chooser = GridChooser(drawing, recipe.sizing, recipe.level.grids, room)
    # Take the first grid whose route is short enough for the age, or else the last.
    for placed, eyes in _placings(chooser, recipe):  # noqa: B007
        grain = None
        if recipe.grid == "curved":
            placed = with_round_letters(placed)
            grain = whirlpools(placed.target.cells, rng)
        route = find_route(placed, recipe, rng, grain)
        if len(route.cells) <= recipe.level.effort.promise.steps.most:
            break
    maze = replace(filled_round(route, recipe, grain, rng), eyes=eyes)
    if grain:
        picture = Outline(route.colored(), placed.target.pen())
        maze = bent_round_its_route(maze, grain, (placed.outline, picture))
    return Made(maze, checked(maze), report_on(maze.route, placed, chooser, recipe.level))


def _placings(chooser: GridChooser, recipe: Recipe) -> Iterator[tuple[PlacedDrawing, Ints]]:
    """The drawing on each grid to try, with the cells that are left out to show its eyes."""
    if recipe.level.age:
        yield from placings_for_a_child(chooser, recipe)
    else:
        yield recalled(choose_grid, chooser), np.empty(0, int)


def filled_round(
    route: Route, recipe: Recipe, grain: Grain | None, rng: np.random.Generator
) -> Maze:
    """The maze round a route that is fixed. A curved one has a `grain`, and is yet to be bent."""
    draft = carve_round(route, recipe.level.effort, _filler(route, recipe, grain, rng))
    maze = Maze(route, draft.passages, recipe)
    return replace(maze, stones=lay_stones(route, maze.arms, rng))


def _filler(route: Route, recipe: Recipe, grain: Grain | None, rng: np.random.Generator) -> Filler:
    effort = recipe.level.effort
    algorithm = recipe.algorithm
    is_disguised = route.hides and not effort.has_short_branches
    if grain is None:
        return Camouflage(algorithm, rng, route, effort) if is_disguised else Filler(algorithm, rng)
    if is_disguised and not recipe.level.age:  # its gaps would be more choices than a child's
        return FlowingCamouflage(algorithm, rng, grain, effort)
    return BandFiller(algorithm, rng, grain.rings)
