"""Grow a finished maze outwards, keeping its solution."""

from dataclasses import replace

import numpy as np

from picmaze.carve.decoys import lay_decoys
from picmaze.carve.fill import Disguise, finish, wind
from picmaze.carve.forest import Forest
from picmaze.carve.snakes import SnakeStyle
from picmaze.carve.stones import run_lengths, scatter_stones
from picmaze.grid import ARM_COUNT, Ints, cells_beside, mask_of, walls_between, widened
from picmaze.maze import Maze
from picmaze.options import Options


def surround(maze: Maze, padding: tuple[tuple[int, int], tuple[int, int]]) -> Maze:
    """Add cells above and below, and to the left and right."""
    (above, below), (before, after) = padding
    old = np.pad(np.ones(maze.shape, bool), padding)
    if old.all():
        return maze
    shape, moved = old.shape, np.flatnonzero(old)
    room = {"top": above, "bottom": below, "left": before, "right": after, None: 0}
    start_door, goal_door = (None if room[door] else door for door in maze.route.doors)
    route = replace(
        maze.route, shape=shape, cells=moved[maze.route.cells], doors=(start_door, goal_door)
    )
    # The cells along the old outer wall are carved again, or it would show as a frame.
    off_route = ~mask_of(route.cells, shape)
    seam = (widened(~old) & off_route).ravel()
    one, other = (moved[cells] for cells in cells_beside(maze.passages, maze.shape[1]))
    forest = Forest(shape)
    forest.open(walls_between(one, other)[~seam[one] & ~seam[other]])
    rng = np.random.default_rng(maze.seed)
    if route.picture_box:
        forest.open(lay_decoys(route, ~old, 1, rng))
    # The fewer dead ends the maze has, the more of its surroundings must wind like it.
    calm = float(np.clip(1.4 - 12 * np.mean(ARM_COUNT[maze.arms] == 1), 0, 1))
    wind(forest, off_route, Disguise(1.1 * calm, SnakeStyle(-0.3, 2 * calm), 0), rng)
    finish(forest, off_route, Options(), rng)
    stones: Ints = moved[maze.stones]
    if len(stones):
        count = round(len(stones) * (~old).sum() / old.sum())
        stones = scatter_stones(
            mask_of(stones, shape), ~old, forest.arms(), run_lengths(route), count, rng
        )
    return replace(maze, route=route, passages=forest.passages, stones=stones)
