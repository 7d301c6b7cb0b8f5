"""Make a maze that flows round a drawing, whose own lines are among its walls.

1. The drawing is placed, and redrawn with one pen.
2. The floor round it and inside it is parted into cells: the `FloorPlan`.
3. A maze is carved on those cells, with as few gaps in the drawing as will do.
4. Its walls are smoothed and inked. Only then can a passage be seen to be *pinched*: too narrow as
   it is drawn. Such edges are shut for good, and the maze is mended (`mending.py`) or carved again.
"""

from dataclasses import replace

import numpy as np

from picmaze.carve.carver import carve
from picmaze.carve.fillers import TerrainFiller
from picmaze.carve.terrain import Terrain
from picmaze.errors import no_room
from picmaze.model.arrays import Mask, mask_of
from picmaze.model.doors import far_ends
from picmaze.model.drawing import Drawing
from picmaze.model.maze import Maze
from picmaze.model.mesh import Mesh
from picmaze.model.recipe import Recipe
from picmaze.model.search import PathFinder, parts_of
from picmaze.model.solve import checked
from picmaze.options.effort import Effort
from picmaze.options.paper import Room
from picmaze.walls.floor_plan import FloorPlan
from picmaze.walls.inking import inked
from picmaze.walls.mending import is_spoiled, mended
from picmaze.walls.pen_drawing import redrawn_with_pen
from picmaze.walls.placement import laid_out

#: The most times that a maze is inked and measured.
TRIES = 12
#: In the last so many, mending only joins the solution up. Any other new passage could pinch too.
LAST_TRIES = 4
#: With fewer cells than this, there is no maze to make.
FEWEST_CELLS = 6


def drawn_maze(
    drawing: Drawing, recipe: Recipe, room: Room | None, rng: np.random.Generator
) -> Maze:
    """Return the maze, with the drawing and its walls as coats."""
    ink = drawing.readings[0]
    placement = laid_out(ink.mask, drawing.form, recipe, room)
    art = redrawn_with_pen(ink.mask, placement.box, placement.pen, is_words=drawing.picture is None)
    plan = FloorPlan(placement, art)
    passable = plan.passable
    maze = _carved(plan, passable, recipe, rng)
    for attempt in range(TRIES):
        maze = _without_surplus_choices(maze, recipe.level.effort)
        drawn, pinched = inked(plan, maze, ink.colors)
        if not len(pinched):
            break
        passable = passable & ~mask_of(pinched, passable.shape)
        is_early = attempt < TRIES - LAST_TRIES
        repair = mended(plan, maze, passable, rejoins_branches=is_early)
        if repair is None or (is_early and is_spoiled(plan, repair, before=maze)):
            maze = _carved(plan, passable, recipe, rng)
        else:
            maze = repair
    return drawn


def _carved(plan: FloorPlan, passable: Mask, recipe: Recipe, rng: np.random.Generator) -> Maze:
    """Carve a new maze, in which only the `passable` edges may be opened."""
    mesh = _largest_part_with_a_door(plan, passable)
    if mesh.inside.sum() < FEWEST_CELLS:
        raise no_room()
    finder = PathFinder(mesh)
    terrain = Terrain(finder, plan.costs[finder.edges], plan.appeal)
    filler = TerrainFiller(recipe.algorithm, rng, terrain)
    draft = carve(terrain, far_ends(mesh, recipe.doors), recipe.level.effort, filler)
    route = replace(draft.route, picture_box=plan.placement.box, in_walls=True)
    return Maze(route, draft.passages, recipe)


def _largest_part_with_a_door(plan: FloorPlan, passable: Mask) -> Mesh:
    """Return the largest connected group of cells that can be entered from outside."""
    mesh = plan.mesh(passable)
    parts = parts_of(mesh, mesh.inside)  # numbered from 1
    on_left, on_right = plan.sides
    door_cells = on_right[passable & (on_left < 0)]
    sizes = np.bincount(parts)
    has_door = mask_of(parts[door_cells], sizes.shape)
    has_door[0] = False
    largest = np.where(has_door, sizes, 0).argmax()
    return mesh.within(mesh.inside & (parts == largest))


def _without_surplus_choices(maze: Maze, effort: Effort) -> Maze:
    """If there are more false branches than an age allows, take the shallowest out of the maze."""
    tree = checked(maze)
    branches = tree.choices(effort)
    most = effort.promise.choices.most
    if len(branches) <= most:
        return maze
    deepest_first = branches[np.argsort(-tree.depth[branches], kind="stable")]
    inside = maze.mesh.inside & ~mask_of(deepest_first[int(most) :], tree.parent.shape)
    for cell in tree.order.tolist():  # a cell goes if the one before it has gone
        inside[cell] &= inside[tree.parent[cell]]
    one, other = maze.mesh.cells_beside(maze.passages)
    passages = maze.passages[inside[one] & inside[other]]
    return replace(maze.on(maze.mesh.within(inside)), passages=passages)
