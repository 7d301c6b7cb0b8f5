"""The smooth band that shows a solver's path through cells of any shape. Lengths are cells.

A maze is a tree, so the way from the start enters each cell at one place, its *entry*, and comes
from one cell, its *parent*. Each cell owns the piece of ribbon that leads to it, across its parent:

    +-----------+-----------+
    |  parent   |   cell    |
    a ~ ~ ~ ~ ~ b           |       The cell's piece runs from its parent's entry, a, to its own, b.
    |           |           |
    +-----------+-----------+

So any path from the start is drawn by showing the pieces of its cells, and they join up smoothly.
"""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from picmaze.model.arrays import Ints
from picmaze.model.curves import Points, middles, unit
from picmaze.model.maze import Maze
from picmaze.model.solve import checked
from picmaze.scene.figures import Figures


class Ribbon(NamedTuple):
    pieces: Figures
    #: For each piece, the cell that owns it.
    owners: Ints


class _Crossings(NamedTuple):
    """Some points on a ribbon, and the unit vector along which it is heading at each."""

    points: Points
    headings: Points

    def of(self, cells: Ints) -> "_Crossings":
        return _Crossings(self.points[cells], self.headings[cells])


class Ribbons:
    """Works out the ribbons of one maze, each just once."""

    def __init__(self, maze: Maze) -> None:
        self._maze = maze
        self._mesh = maze.mesh
        #: For each cell. It is negative for a cell that has none.
        self._parents = checked(maze).parent
        self._entries = self._find_entries()

    @cached_property
    def solution(self) -> Ribbon:
        """The solution's ribbon, from the goal back, so that the earlier pieces lie on top."""
        cells = self._maze.route.cells[::-1]
        goal = cells[:1]
        # No later cell owns the piece across the goal, so the goal owns that one too.
        last_piece = _cubics(self._entries.of(goal), self._mesh.centres[goal], self._end(goal))
        pieces = np.vstack([last_piece, self._pieces(cells)])
        return Ribbon(Figures(pieces), np.concatenate([goal, cells]))

    @cached_property
    def false_branches(self) -> Ribbon:
        """The ribbon through all the cells that are off the solution."""
        return self._ribbon_of(np.flatnonzero(self._maze.route.free()))

    def _ribbon_of(self, cells: Ints) -> Ribbon:
        return Ribbon(Figures(self._pieces(cells)), cells)

    def _pieces(self, cells: Ints) -> Points:
        """Return each cell's cubic. It is just a point if its parent is missing or is a tunnel."""
        parents = self._parents[cells]
        # A `hidden` cell is a tunnel, under a bridge, so the piece across it must not be seen.
        parents = np.where((parents < 0) | self._mesh.hidden[parents], cells, parents)
        entries = self._entries.of(cells)
        centres = np.where(parents == cells, entries.points, self._mesh.centres[parents])
        return _cubics(self._entries.of(parents), centres, entries)

    def _find_entries(self) -> _Crossings:
        """Return each cell's entry. A start that has no door is entered at its centre."""
        mesh = self._mesh
        points = self._entry_points()
        headings = unit(mesh.centres - mesh.centres[self._parents])

        start = int(self._maze.route.cells[0])
        # A door is the name of the side that is open, or None.
        start_door, _ = self._maze.route.doors
        if start_door:
            points[start] = self._mouth(start, start_door)
            headings[start] = unit(mesh.centres[start] - points[start])
        return _Crossings(points, headings)

    def _entry_points(self) -> Points:
        """Return the middle of the passage that leads into each cell."""
        mesh = self._mesh
        passages = self._maze.passages
        left, right = mesh.sides[:, passages]
        # Of the two cells beside a passage, it leads into the one whose parent is the other.
        entered = np.where(self._parents[right] == left, right, left)
        points = mesh.centres.astype(complex)
        points[entered] = middles(mesh.curves[passages])
        return points

    def _end(self, goal: Ints) -> _Crossings:
        """Return where the solution ends: in the goal's door or, with none, at its centre."""
        centre = self._mesh.centres[goal].astype(complex)
        _, goal_door = self._maze.route.doors
        if not goal_door:
            return _Crossings(centre, self._entries.headings[goal])
        mouth = np.array([self._mouth(int(goal[0]), goal_door)])
        return _Crossings(mouth, unit(mouth - centre))

    def _mouth(self, cell: int, side: str) -> complex:
        return complex(middles(self._mesh.curves[self._mesh.door(cell, side)]))


def _cubics(starts: _Crossings, centres: Points, ends: _Crossings) -> Points:
    """Return a cubic across each cell. Its handles reach the centre, so the ribbon covers that."""
    first_handles = starts.points + np.abs(centres - starts.points) * starts.headings
    second_handles = ends.points - np.abs(ends.points - centres) * ends.headings
    return np.stack([starts.points, first_handles, second_handles, ends.points], axis=1)
