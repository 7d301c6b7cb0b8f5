"""A maze with no picture: from corner to corner, to the hub, or through a shape."""

import numpy as np

from picmaze.carve.algorithms import ALGORITHMS
from picmaze.carve.bands import Bands
from picmaze.carve.fill import fill
from picmaze.carve.forest import Forest
from picmaze.carve.graded import graded, level_ground
from picmaze.carve.tour import far_doors, shape_tour
from picmaze.model.arrays import Ints, Mask, mask_of
from picmaze.model.maze import Maze, Route
from picmaze.model.mesh import Mesh
from picmaze.model.search import PathFinder
from picmaze.model.solve import Tree, checked, solve
from picmaze.options.maze import LEVELS, Options

MOST_DRAFTS = 5
LEAST_INSET = 3  # cells a side: a narrower maze has no inside to keep its route to
EFFORT = 40_000  # cells filled, over all drafts
ACROSS_BANDS = 4  # times the usual toll: a cut straight across a curved maze's rings would show


def plain_maze(
    mesh: Mesh, options: Options, seed: int, rng: np.random.Generator, bands: Ints | None = None
) -> tuple[Maze, Tree]:
    """Medium is the algorithm's own maze. The others take a draft's solution and fill round it.

    With `bands`, which number each cell's corridor, the passages follow those.
    """
    if options.rung:
        terrain = level_ground(mesh, bands)
        ends, sides = doors_for(terrain.ways, options)
        made = graded(terrain, ends, options.rung.aim, options.algorithm, rng)
        route = Route.through(mesh, made.tree.path, sides if options.ends == "border" else None)
        return Maze(route, made.passages, seed, options.difficulty), made.tree
    gentle = LEVELS[options.difficulty].gentle

    def draft(stages: list[Mask]) -> Ints:
        """A spanning tree of each stage's cells in turn."""
        (forest := Forest(mesh)).open(mesh.favoured)
        for cells in stages:
            if bands is None or gentle:
                ALGORITHMS[options.algorithm](forest, mesh.arms_within(cells), rng)
            else:
                Bands(mesh, bands, cells, rng).open(forest, options)
        return forest.passages

    if mesh.inside.all():
        ends, sides = corner_doors(mesh, options)
        stages = [mesh.inside]
        if gentle and min(mesh.shape) > LEAST_INSET:  # leave a way round the route, from the goal
            on_rim = mask_of(np.setdiff1d(mesh.rim[1], ends), mesh.inside.shape)
            stages.insert(0, ~on_rim)
        count = (
            1
            if options.difficulty == "medium"
            else np.clip(EFFORT // mesh.inside.size, 1, MOST_DRAFTS)
        )
        drafts = (
            (each := draft(stages), solve(mesh, mesh.arms(each), *ends)) for _ in range(count)
        )
        choose = max if options.difficulty == "hard" else min
        passages, tree = choose(drafts, key=lambda made: len(made[1].path))
        path = tree.path
    else:
        tree, passages, ways = None, draft([mesh.inside]), PathFinder(mesh)
        ends, sides = far_doors(ways, options)
        path = shape_tour(
            ways, passages, ends, options.difficulty, 1 if bands is None else ACROSS_BANDS
        )
    route = Route.through(mesh, path, sides if options.ends == "border" else None)
    if gentle or (bands is None and options.difficulty != "medium"):
        passages = fill(route, options, None, rng, bands)[0].passages
    elif tree:
        return Maze(route, passages, seed, options.difficulty), tree
    else:
        (forest := Forest(mesh)).open(np.concatenate([mesh.edges_along(path), passages]))
        passages = forest.passages
    return (maze := Maze(route, passages, seed, options.difficulty)), checked(maze)


def doors_for(ways: PathFinder, options: Options) -> tuple[list[int], list[str]]:
    is_whole = ways.mesh.inside.all() or ways.mesh.hub is not None
    return corner_doors(ways.mesh, options) if is_whole else far_doors(ways, options)


def corner_doors(mesh: Mesh, options: Options) -> tuple[list[int], list[str]]:
    """The top left end of the start's side, and the far end of the goal's; or else the hub."""
    sides = list(options.facing_sides())
    starts, goals = (mesh.door_cells(side) for side in sides)
    if mesh.hub is not None:
        return [int(starts[len(starts) // 2]), mesh.hub], sides
    inset = int(LEVELS[options.difficulty].gentle and min(len(starts), len(goals)) > LEAST_INSET)

    def spot(cell: int) -> complex:
        return complex(*divmod(cell, mesh.shape[1]))

    start = int(min(starts[[inset, -1 - inset]]))
    return [
        start,
        max(goals[[inset, -1 - inset]].tolist(), key=lambda at: abs(spot(at) - spot(start))),
    ], sides
