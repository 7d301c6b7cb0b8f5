"""Grow a finished maze outwards, keeping its solution."""

from dataclasses import replace

import numpy as np

from picmaze.carve.bands import Bands
from picmaze.carve.camouflage.decoys import lay_decoys
from picmaze.carve.camouflage.stones import run_lengths, scatter_stones
from picmaze.carve.fillers import Filler
from picmaze.carve.forest import Forest
from picmaze.carve.snakes import SnakeStyle
from picmaze.carve.winding import join_loose_ends, wind
from picmaze.model.arrays import Mask, mask_of
from picmaze.model.drawing import Outline
from picmaze.model.grids.curved import CurvedSquares
from picmaze.model.grids.square import square_posts
from picmaze.model.grids.table import GRIDS
from picmaze.model.lattice import ARM_COUNT
from picmaze.model.maze import Maze
from picmaze.model.solve import checked

Padding = tuple[tuple[int, int], tuple[int, int]]
DEEPEST_SCALLOP = 4  # cells that new whirlpools reach into a curved maze


def enlarged(maze: Maze, padding: Padding, is_secret: bool) -> Maze:
    """The maze with more cells round it, as for a wallpaper."""
    maze = surround(maze, padding)
    checked(maze)
    if is_secret:  # built in its true order, it would show its route first
        return replace(maze, passages=np.random.default_rng(maze.seed).permutation(maze.passages))
    return maze


def surround(maze: Maze, padding: Padding) -> Maze:
    """Add rows above and below, and columns to the left and right."""
    if not np.any(padding):
        return maze
    old, rng = np.pad(maze.mesh.inside, padding), np.random.default_rng(maze.seed)
    if isinstance(maze.mesh, CurvedSquares):
        moved = np.pad(maze.mesh.posts - square_posts(maze.mesh.shape), padding)
        grown = _curved(_padded(maze, padding), old, moved, rng)
    else:
        grown = _straight(_padded(maze, padding), old, rng)
    if not len(maze.stones):
        return grown
    count = round(len(maze.stones) * (~old).sum() / old.sum())
    laid = mask_of(grown.stones, old.shape)
    stones = scatter_stones(laid, ~old, grown.arms, run_lengths(grown.route), count, rng)
    return replace(grown, stones=stones)


def _padded(maze: Maze, padding: Padding) -> Maze:
    """On the larger mesh, whose new cells are not yet joined to anything."""
    (above, below), (before, after) = padding
    old = np.pad(maze.mesh.inside, padding)
    mesh, moved = GRIDS[maze.mesh.grid].build((len(old), old.shape[1])), np.flatnonzero(old)
    room = {"top": above, "bottom": below, "left": before, "right": after, None: 0}
    start_door, goal_door = (None if room[door] else door for door in maze.route.doors)
    cells, doors = moved[maze.route.cells], (start_door, goal_door)
    if box := maze.route.picture_box:
        box = box[0] + before, box[1] + above, box[2] + before, box[3] + above
    route = replace(maze.route, mesh=mesh, cells=cells, doors=doors, picture_box=box)
    passages = mesh.edges_between(*(moved[at] for at in maze.mesh.cells_beside(maze.passages)))
    return replace(maze, route=route, passages=passages, stones=moved[maze.stones])


def _forest_within(maze: Maze, kept: Mask) -> Forest:
    forest, (one, other) = Forest(maze.mesh), maze.mesh.cells_beside(maze.passages)
    forest.open(maze.passages[kept.flat[one] & kept.flat[other]])
    return forest


def _straight(maze: Maze, old: Mask, rng: np.random.Generator) -> Maze:
    route = maze.route
    # The cells along the old outer wall are carved again, or it would show as a frame.
    forest = _forest_within(maze, ~maze.mesh.widened(~old) | route.mask)
    if route.picture_box:
        forest.open(lay_decoys(route, ~old, 1, rng))
    # The fewer dead ends the maze has, the more of its surroundings must wind like it.
    calm = float(np.clip(1.4 - 12 * np.mean(ARM_COUNT[maze.arms[old]] == 1), 0, 1))
    wind(forest, route.free(), 1.1 * calm, SnakeStyle(-0.3, 2 * calm), rng)
    join_loose_ends(forest, route.free(), rng)
    return _finished(maze, forest, rng)


def _finished(maze: Maze, forest: Forest, rng: np.random.Generator) -> Maze:
    filler = Filler(maze.recipe.algorithm, rng)
    filler.fill(forest, maze.route.free())
    return replace(maze, passages=filler.finish(forest))


def _curved(maze: Maze, old: Mask, moved: np.ndarray, rng: np.random.Generator) -> Maze:
    # These need scipy, which is slow to import.
    from picmaze.curves.bend import bent
    from picmaze.curves.whirlpools import whirlpools
    from picmaze.imaging import masks

    grain, route, mesh = whirlpools(np.zeros_like(old), rng), maze.route, maze.mesh
    centres = grain.centres[:-1, :-1]
    from_outside = ~old[centres.imag.astype(int), centres.real.astype(int)]
    new = mesh.widened(~old) | from_outside & masks.dilated(~old, DEEPEST_SCALLOP)
    kept = ~new | route.mask
    forest, bands = _forest_within(maze, kept), np.where(kept, 0, grain.rings)
    Bands(mesh, bands, ~kept, rng).open(forest, maze.recipe.algorithm)
    maze = _finished(maze, forest, rng)
    maze = maze.on(CurvedSquares(mesh.inside, square_posts(mesh.shape) + moved, maze.standing))
    pinned = masks.round_posts(kept).all(0) | masks.round_posts(route.mask).any(0)
    frame = Outline(mesh.inside, mesh.inside.repeat(2, 0).repeat(2, 1))
    return maze.on(bent(maze, bands, grain, [frame], pinned))
