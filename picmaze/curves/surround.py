"""Grow a finished maze outwards, keeping its solution."""

from dataclasses import replace

import numpy as np

from picmaze.carve.camouflage.decoys import lay_decoys
from picmaze.carve.camouflage.stones import run_lengths, scatter_stones
from picmaze.carve.fill import Disguise, finish, wind
from picmaze.carve.forest import Forest
from picmaze.carve.snakes import SnakeStyle
from picmaze.model.lattice import ARM_COUNT, Mask, cells_beside, mask_of, walls_between, widened
from picmaze.model.maze import Maze, Outline
from picmaze.model.mesh import square_posts
from picmaze.options.maze import Options

Padding = tuple[tuple[int, int], tuple[int, int]]
DEEPEST_SCALLOP = 4  # cells that new whirlpools reach into a curved maze


def surround(maze: Maze, padding: Padding) -> Maze:
    """Add cells above and below, and to the left and right."""
    if not np.any(padding):
        return maze
    old = np.pad(maze.inside, padding)
    rng = np.random.default_rng(maze.seed)
    grown = (_square if maze.posts is None else _curved)(_padded(maze, padding), old, rng)
    if not len(maze.stones):
        return grown
    count = round(len(maze.stones) * (~old).sum() / old.sum())
    laid = mask_of(grown.stones, old.shape)
    stones = scatter_stones(laid, ~old, grown.arms, run_lengths(grown.route), count, rng)
    return replace(grown, stones=stones)


def _padded(maze: Maze, padding: Padding) -> Maze:
    """On the larger grid, whose new cells are not yet joined to anything."""
    (above, below), (before, after) = padding
    old = np.pad(maze.inside, padding)
    shape, moved = (old.shape[0], old.shape[1]), np.flatnonzero(old)
    room = {"top": above, "bottom": below, "left": before, "right": after, None: 0}
    start_door, goal_door = (None if room[door] else door for door in maze.route.doors)
    cells, doors = moved[maze.route.cells], (start_door, goal_door)
    if box := maze.route.picture_box:
        box = box[0] + before, box[1] + above, box[2] + before, box[3] + above
    route = replace(maze.route, inside=np.ones_like(old), cells=cells, doors=doors, picture_box=box)
    passages = walls_between(*(moved[at] for at in cells_beside(maze.passages, maze.shape[1])))
    posts = maze.posts
    if posts is not None:
        posts = square_posts(shape) + np.pad(posts - square_posts(maze.shape), padding)
    return replace(maze, route=route, passages=passages, stones=moved[maze.stones], posts=posts)


def _forest_within(maze: Maze, kept: Mask) -> Forest:
    forest = Forest(maze.inside)
    one, other = cells_beside(maze.passages, maze.shape[1])
    forest.open(maze.passages[kept.flat[one] & kept.flat[other]])
    return forest


def _square(maze: Maze, old: Mask, rng: np.random.Generator) -> Maze:
    route = maze.route
    # The cells along the old outer wall are carved again, or it would show as a frame.
    forest = _forest_within(maze, ~widened(~old) | route.mask)
    if route.picture_box:
        forest.open(lay_decoys(route, ~old, 1, rng))
    # The fewer dead ends the maze has, the more of its surroundings must wind like it.
    calm = float(np.clip(1.4 - 12 * np.mean(ARM_COUNT[maze.arms[old]] == 1), 0, 1))
    wind(forest, route.free(), Disguise(1.1 * calm, SnakeStyle(-0.3, 2 * calm), 0), rng)
    finish(forest, route.free(), Options(), rng)
    return replace(maze, passages=forest.passages)


def _curved(maze: Maze, old: Mask, rng: np.random.Generator) -> Maze:
    # These need scipy, which is slow to import.
    from picmaze.curves.bend import bent_posts
    from picmaze.curves.flow import Bands
    from picmaze.curves.whirlpools import whirlpools
    from picmaze.imaging import masks

    grain, route = whirlpools(np.zeros_like(old), rng), maze.route
    centres = grain.centres[:-1, :-1]
    from_outside = ~old[centres.imag.astype(int), centres.real.astype(int)]
    new = widened(~old) | from_outside & masks.dilated(~old, DEEPEST_SCALLOP)
    kept = ~new | route.mask
    forest, bands = _forest_within(maze, kept), np.where(kept, 0, grain.rings)
    Bands(bands, ~kept, rng).open(forest, Options(), outer=route.free())
    maze = replace(maze, passages=forest.passages)
    pinned = masks.round_posts(kept).all(0) | masks.round_posts(route.mask).any(0)
    frame = Outline(maze.inside, maze.inside.repeat(2, 0).repeat(2, 1))
    return replace(maze, posts=bent_posts(maze, bands, grain, [frame], pinned))
