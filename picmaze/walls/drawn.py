"""Make a maze that flows round a drawing, whose own lines are among its walls.

1. The artwork is placed, and its picture is redrawn with one pen.
2. The floor round it and inside it is parted into cells: the `FloorPlan`.
3. A few places are chosen at which its lines may be cut.
4. A maze is carved on the cells, and inked.
"""

from dataclasses import replace

import numpy as np

from picmaze.carve.carver import carve
from picmaze.carve.fillers import TerrainFiller
from picmaze.carve.terrain import Terrain
from picmaze.errors import no_room
from picmaze.model.arrays import Mask, mask_of
from picmaze.model.doors import far_ends
from picmaze.model.maze import Maze
from picmaze.model.mesh import Mesh
from picmaze.model.recipe import Recipe
from picmaze.model.search import PathFinder, parts_of
from picmaze.model.solve import Tree
from picmaze.options.effort import Effort
from picmaze.options.paper import Room
from picmaze.walls.artwork import Artwork
from picmaze.walls.costs import appeal_of_cells, costs_of_edges
from picmaze.walls.floor_plan import FloorPlan
from picmaze.walls.inking import inked
from picmaze.walls.openings import passable_edges
from picmaze.walls.pen_drawing import redrawn_with_pen
from picmaze.walls.placement import laid_out

#: With fewer cells than this, there is no maze to make.
FEWEST_CELLS = 6
#: The far places that the solution is to visit: enough for one in each limb of an animal.
STOPS = 9
#: Steps. A shorter detour would go round a mere twig of wall.
SHORTEST_DETOUR = 4


def drawn_maze(
    artwork: Artwork, form: Mask | None, recipe: Recipe, room: Room | None, rng: np.random.Generator
) -> Maze:
    """Return the maze, with the artwork and the walls as coats. `form` is its silhouette."""
    placement = laid_out(artwork, form, recipe, room)
    plan = FloorPlan(placement, redrawn_with_pen(artwork, placement.box, placement.pen))
    costs = costs_of_edges(plan)
    mesh = _largest_part_with_a_door(plan, passable_edges(plan, costs, rng))
    if mesh.inside.sum() < FEWEST_CELLS:
        raise no_room()

    finder = PathFinder(mesh)
    terrain = Terrain(finder, costs[finder.edges], appeal_of_cells(plan), STOPS, SHORTEST_DETOUR)
    filler = TerrainFiller(recipe.algorithm, rng, terrain)
    ends = far_ends(mesh, replace(recipe.doors, avoids_corners=True))
    draft = carve(terrain, ends, recipe.level.effort, filler)
    route = replace(draft.route, picture_box=placement.box, in_walls=True)
    maze = Maze(route, draft.passages, recipe)
    maze = _without_surplus_choices(maze, draft.tree, recipe.level.effort)
    return inked(plan, maze, artwork.colors)


def _largest_part_with_a_door(plan: FloorPlan, passable: Mask) -> Mesh:
    """Return the largest connected group of cells that can be entered from outside."""
    mesh = plan.mesh(passable)
    parts = parts_of(mesh, mesh.inside)  # numbered from 1
    on_left, on_right = plan.sides
    # Each edge has the lower of its two numbers on its left, so the outside (-1) is always there.
    door_cells = on_right[passable & (on_left < 0)]
    sizes = np.bincount(parts)
    has_door = mask_of(parts[door_cells], sizes.shape)
    has_door[0] = False
    largest = np.where(has_door, sizes, 0).argmax()
    return mesh.within(mesh.inside & (parts == largest))


def _without_surplus_choices(maze: Maze, tree: Tree, effort: Effort) -> Maze:
    """If there are more false branches than an age allows, take the shallowest out of the maze."""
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
