"""Turn a maze on its side."""

from dataclasses import replace

import numpy as np

from picmaze.model.lattice import cells_beside, walls_between
from picmaze.model.maze import Maze

TURNED_SIDE = {"top": "left", "left": "bottom", "bottom": "right", "right": "top", None: None}


def turned(maze: Maze) -> Maze:
    """A quarter turn anticlockwise, as wide plates are printed in books."""
    (rows, columns), route = maze.shape, maze.route
    moved = np.argsort(np.rot90(np.arange(rows * columns).reshape(rows, columns)).ravel())
    box = route.picture_box and (
        route.picture_box[1],
        columns - route.picture_box[2],
        route.picture_box[3],
        columns - route.picture_box[0],
    )
    doors = TURNED_SIDE[route.doors[0]], TURNED_SIDE[route.doors[1]]
    route = replace(
        route, inside=np.rot90(route.inside), cells=moved[route.cells], doors=doors, picture_box=box
    )
    passages = walls_between(*(moved[cells] for cells in cells_beside(maze.passages, columns)))
    posts = None if maze.posts is None else (np.rot90(maze.posts) - columns) * -1j
    return replace(maze, route=route, passages=passages, stones=moved[maze.stones], posts=posts)
