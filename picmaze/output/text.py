"""A maze in plain characters."""

import numpy as np

from picmaze.grid import EAST, SOUTH, mask_of
from picmaze.maze import Maze


def maze_text(maze: Maze) -> str:
    (rows, columns), route = maze.shape, maze.route
    text = np.full((2 * rows + 1, 4 * columns + 2), " ", "S1")
    text[::2], text[::2, ::4], text[1::2, ::4], text[:, -1] = "-", "+", "|", "\n"
    text[1::2, 4::4][maze.arms & EAST > 0] = " "
    for offset in (1, 2, 3):
        text[2::2, offset:-1:4][maze.arms & SOUTH > 0] = " "
    text[1::2, 2::4][mask_of(maze.stones, maze.shape)] = "o"
    for letter, cell, door in zip("SG", route.cells[[0, -1]].tolist(), route.doors, strict=True):
        y, x = 2 * (cell // columns) + 1, 4 * (cell % columns) + 2
        text[y, x] = letter
        if door in ("top", "bottom"):
            text[y + (1 if door == "bottom" else -1), x - 1 : x + 2] = " "
        elif door:
            text[y, x + (2 if door == "right" else -2)] = " "
    return text.tobytes().decode()
