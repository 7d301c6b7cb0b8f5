"""The places at which the ball can rest, and the smooth ways between them (see `track.py`).

In a corridor, a cell's stop is halfway from its centre to the line between its two doors. So the
ball goes through the doors, and cuts each corner a little, as a pencil does:

    +---------+
    D     c   |       c  the cell's centre
    |   o     |       D  the middles of its doors
    +-----D---+       o  its stop

At a fork or a dead end, the stop is the centre itself. Lengths are cells.
"""

from typing import NamedTuple

import numpy as np

from picmaze.model.arrays import Ints
from picmaze.model.curves import Points, middles
from picmaze.model.line_network import LineNetwork
from picmaze.model.maze import Maze
from picmaze.model.solve import checked

#: Cells. No stop is further than this from its centre, however large its cell.
FURTHEST_FROM_CENTRE = 0.25


class Stops(NamedTuple):
    """A tree of stops. Each array has a value for every stop."""

    points: Points
    #: The stop before it. The start is its own, and a cell that is no part of the maze has -1.
    parents: Ints
    #: The cell of the maze that it belongs to.
    cells: Ints

    def after_the_start(self) -> Ints:
        """Return the stops that a way leads to."""
        numbers = np.arange(len(self.parents))
        return np.flatnonzero((self.parents >= 0) & (self.parents != numbers))

    def ways(self) -> Points:
        """Return the cubic that leads to each stop from its parent. With none, it is a point."""
        later = self.after_the_start()
        ways = np.repeat(self.points[:, np.newaxis], 4, axis=1)
        ways[later] = LineNetwork(self.points, np.array([self.parents[later], later])).spline()
        return ways


def stops_in_cells(maze: Maze) -> Stops:
    """Return one stop for each cell."""
    mesh = maze.mesh
    # Here a cell's doors are all its open edges: passages, and any gap in the outer wall.
    opened = np.append(maze.passages, maze.route.door_edges).astype(int)
    # The extra place at the end of each array is for -1, which stands for the outside.
    door_counts = np.zeros(mesh.inside.size + 1, int)
    door_sums = np.zeros(mesh.inside.size + 1, complex)
    for cells in mesh.sides[:, opened]:
        np.add.at(door_counts, cells, 1)
        np.add.at(door_sums, cells, middles(mesh.curves[opened]))

    between_doors = door_sums[:-1] / 2
    moves = np.where(door_counts[:-1] == 2, (between_doors - mesh.centres) / 2, 0)
    # Shorten the moves that are too long. The others are multiplied by 1.
    moves *= FURTHEST_FROM_CENTRE / np.abs(moves).clip(min=FURTHEST_FROM_CENTRE)
    return Stops(mesh.centres + moves, checked(maze).parent, np.arange(mesh.inside.size))
