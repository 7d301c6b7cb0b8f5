"""The walls that stand in a maze."""

from functools import lru_cache

import numpy as np

from picmaze.model.bulges import kept_clear
from picmaze.model.lattice import (
    ARM_OF_SIDE,
    EAST,
    NORTH,
    SOUTH,
    WEST,
    Bytes,
    join_arms,
    straight_runs,
)
from picmaze.model.maze import Maze, Route
from picmaze.model.mesh import Mesh, Points, Sides

STEPS_PER_CURVE = 4


def with_doors(arms: Bytes, route: Route, count: int = 2) -> Bytes:
    """With an arm through the start's door and, if `count` is 2, through the goal's."""
    arms = arms.copy()
    for cell, door in list(zip(route.cells[[0, -1]], route.doors, strict=True))[:count]:
        arms.flat[cell] |= ARM_OF_SIDE[door] if door else 0
    return arms


def post_arms(maze: Maze, arms: Bytes) -> Bytes:
    """The walls that leave each post when the cells have these arms."""
    shut = ~with_doors(arms, maze.route) * maze.inside
    east, south = np.zeros((2, arms.shape[0] + 1, arms.shape[1] + 1), bool)
    east[:-1, :-1], south[:-1, :-1] = shut & NORTH > 0, shut & WEST > 0
    east[1:, :-1] |= shut & SOUTH > 0
    south[:-1, 1:] |= shut & EAST > 0
    return join_arms(east, south)


def mesh_of(maze: Maze, posts: Points) -> Mesh:
    sides = Sides(maze.shape)
    return Mesh(sides, posts, sides.walls(post_arms(maze, maze.arms)))


@lru_cache(maxsize=1)  # a puzzle, its answer and its game all ask for it
def drawn_mesh(maze: Maze) -> Mesh | None:
    """The curves that every output draws; None for a square maze."""
    return None if maze.posts is None else kept_clear(mesh_of(maze, maze.posts))


def wall_lines(maze: Maze) -> list[list[complex]]:
    """Each wall as a polyline of x + yj, in cells."""
    if mesh := drawn_mesh(maze):
        lines = mesh.along(mesh.walls, STEPS_PER_CURVE).astype(complex).round(3)
    else:
        posts = post_arms(maze, maze.arms)
        y, x, width = straight_runs(posts & EAST > 0)
        across = np.stack([x + 1j * y, x + width + 1j * y], axis=1)
        x, y, height = straight_runs((posts & SOUTH > 0).T)
        lines = np.concatenate([across, np.stack([x + 1j * y, x + 1j * (y + height)], axis=1)])
    return lines.tolist()  # type: ignore[no-any-return]
