"""Clearance: how far a place is from the nearest wall, as the walls are drawn. Lengths are cells.

    ======================    a wall, which has some width
              |
              | clearance
              x

It says where a letter or a character fits, and how far a wall may swell.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from picmaze.model.arrays import Floats
from picmaze.model.curves import Points, middles, pairs, points_on
from picmaze.model.maze import Maze

#: A curve is measured at this many steps along it.
STEPS = 6


class Obstacle(NamedTuple):
    """Lines of one width, as points along their middles."""

    points: Points
    width: float = 0


def clearance(places: Points, obstacles: Iterable[Obstacle]) -> Floats:
    """For each place, the distance to the edge of the nearest obstacle."""
    from scipy.spatial import KDTree  # slow to import

    nearest = np.full(places.shape, np.inf)
    for points, width in obstacles:
        to_middle, _ = KDTree(pairs(points.ravel())).query(pairs(places))
        nearest = np.minimum(nearest, to_middle - width / 2)
    return nearest


def walls_of(maze: Maze, usual_width: float) -> list[Obstacle]:
    """Every wall. A picture's lines have widths of their own, and the others have the usual one."""
    if not maze.coats:
        return [Obstacle(points_on(curves, STEPS), usual_width) for curves in maze.lines()]
    return [
        Obstacle(points_on(coat.curves, STEPS), usual_width if coat.width is None else coat.width)
        for coat in maze.coats
        if not coat.is_wash
    ]


def ways_through(maze: Maze) -> Obstacle:
    """The middle line of every passage and door: from each opening to the cells on its sides."""
    mesh = maze.mesh
    opened = np.append(maze.passages, maze.route.door_edges).astype(int)
    openings = middles(mesh.curves[opened])
    cells = mesh.sides[:, opened]
    # A door's outer side is -1, which picks the False at the end. Its line stops at the door.
    is_inside = np.append(mesh.inside, False)[cells]
    centres = np.where(is_inside, mesh.centres[cells], openings)
    halfway = (centres + openings) / 2
    return Obstacle(np.concatenate([openings, centres.ravel(), halfway.ravel()]))
