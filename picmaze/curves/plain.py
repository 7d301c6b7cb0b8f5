"""A plain maze on any grid. Its mesh may be woven before it is carved, and bent afterwards."""

from dataclasses import replace

import numpy as np

from picmaze.carve.plain import plain_maze
from picmaze.model.arrays import Ints
from picmaze.model.grids.square_based import squares_of, with_squares
from picmaze.model.grids.weave import Weave, tunnels_in, without_blind_crossings
from picmaze.model.maze import Maze, Outline, Route
from picmaze.model.mesh import Mesh
from picmaze.model.solve import Tree, solve
from picmaze.options.maze import Options

#: The share of the cells that are offered a crossing.
CROSSINGS = {"beginner": 0.15, "easy": 0.1, "medium": 0.15, "hard": 0.3}


def carve_plain(
    mesh: Mesh, outline: Outline | None, options: Options, seed: int, rng: np.random.Generator
) -> tuple[Maze, Tree]:
    """A curved maze's outer wall follows the `outline`, if it has one."""
    if options.grid != "curved":
        return _carved(mesh, options, seed, rng)
    # These need scipy, which is slow to import.
    from picmaze.curves.bend import bent
    from picmaze.curves.curved import rounded
    from picmaze.curves.whirlpools import whirlpools

    grain = whirlpools(np.zeros_like(mesh.inside), rng)
    maze, tree = _carved(mesh, options, seed, rng, grain.rings)
    curved = bent(maze, grain.rings, grain, [rounded(outline or Outline.rectangle(mesh.shape))])
    return maze.on(with_squares(maze.mesh, curved)), tree


def _carved(
    mesh: Mesh, options: Options, seed: int, rng: np.random.Generator, bands: Ints | None = None
) -> tuple[Maze, Tree]:
    if not (options.weave and (base := squares_of(mesh))):
        return plain_maze(mesh, options, seed, rng, bands)
    offered = Weave(base, tunnels_in(base, CROSSINGS[options.difficulty], rng))
    bands = None if bands is None else np.append(bands, bands.ravel()[offered.tunnels // 2])
    maze = plain_maze(offered, options, seed, rng, bands)[0]
    tunnels, passages = without_blind_crossings(offered, maze.passages)
    mesh = Weave(base, tunnels)
    tree = solve(mesh, mesh.arms(passages), *maze.route.cells[[0, -1]].tolist())
    return replace(
        maze, route=Route.plain(mesh, tree.path, maze.route.doors), passages=passages
    ), tree
