"""A maze in plain characters."""

import numpy as np

from picmaze.errors import PicmazeError
from picmaze.model.arrays import mask_of
from picmaze.model.grids.square import Squares
from picmaze.model.lattice import EAST, SOUTH
from picmaze.model.maze import Maze
from picmaze.scene.lattice import post_arms, with_doors


def has_text_form(maze: Maze) -> bool:
    return isinstance(maze.mesh, Squares) and not maze.coats


def maze_text(maze: Maze) -> str:
    if not has_text_form(maze):
        raise PicmazeError(
            "Characters can only show plain walls on squares", "save it as a PNG or SVG"
        )
    (rows, columns), route = maze.mesh.shape, maze.route
    text = np.full((2 * rows + 1, 4 * columns + 2), " ", "S1")
    posts = post_arms(with_doors(maze.arms, route), maze.mesh.inside)
    text[::2, ::4][(posts > 0) | maze.mesh.inside.all()], text[:, -1] = "+", "\n"
    text[1::2, ::4][posts[:-1] & SOUTH > 0] = "|"
    for offset in (1, 2, 3):
        text[::2, offset:-1:4][posts[:, :-1] & EAST > 0] = "-"
    text[1::2, 2::4][mask_of(maze.stones, maze.mesh.shape)] = "o"
    for letter, cell in zip("SG", route.cells[[0, -1]].tolist(), strict=True):
        text[2 * (cell // columns) + 1, 4 * (cell % columns) + 2] = letter
    return text.tobytes().decode()
