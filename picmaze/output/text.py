"""A maze in plain characters."""

import numpy as np

from picmaze.model.lattice import EAST, SOUTH, mask_of
from picmaze.model.maze import Maze
from picmaze.model.walls import post_arms


def maze_text(maze: Maze) -> str:
    (rows, columns), route = maze.shape, maze.route
    text = np.full((2 * rows + 1, 4 * columns + 2), " ", "S1")
    posts = post_arms(maze, maze.arms)
    text[::2, ::4][(posts > 0) | maze.inside.all()], text[:, -1] = "+", "\n"
    text[1::2, ::4][posts[:-1] & SOUTH > 0] = "|"
    for offset in (1, 2, 3):
        text[::2, offset:-1:4][posts[:, :-1] & EAST > 0] = "-"
    text[1::2, 2::4][mask_of(maze.stones, maze.shape)] = "o"
    for letter, cell in zip("SG", route.cells[[0, -1]].tolist(), strict=True):
        text[2 * (cell // columns) + 1, 4 * (cell % columns) + 2] = letter
    return text.tobytes().decode()
