"""A finished maze's cells and walls, for programs that draw or search it themselves."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from picmaze.errors import PicmazeError
from picmaze.model.curves import polylines
from picmaze.model.mesh import Mesh
from picmaze.model.tokens import Role, with_role
from picmaze.pipeline.request import Made

#: A row and a column; a ring and a place in it; or a crossing's row, column and "under".
Cell = tuple[Any, ...]
#: Coordinates are rounded to this many places, which is far finer than any wall.
DECIMALS = 3


class Question(NamedTuple):
    """A question of a quiz."""

    #: The fork at which it stands.
    cell: Cell
    text: str
    #: The answer on each way on from there, by the neighbouring cell that it begins with.
    answers: dict[Cell, str]


@dataclass(frozen=True, eq=False, repr=False)
class Geometry:
    """The part of a `Puzzle` that gives its shape. Within picmaze, cells have numbers instead."""

    _made: Made

    @property
    def size(self) -> tuple[int, int]:
        """Columns and rows."""
        rows, columns = self._mesh.shape
        return columns, rows

    @property
    def start(self) -> Cell:
        return self._cell(self._made.tree.path[0])

    @property
    def goal(self) -> Cell:
        return self._cell(self._made.tree.path[-1])

    @property
    def cells(self) -> list[Cell]:
        """Every cell of the maze that can be reached."""
        maze, tree = self._made.maze, self._made.tree
        is_reached = self._mesh.inside.ravel().copy()
        # A barrier walls a false goal's way off. Of the two cells beside it, the one further from
        # the start is cut off, and so is every cell beyond that.
        if len(maze.barriers):
            one, other = self._mesh.cells_beside(maze.barriers)
            is_reached[np.where(tree.parent[one] == other, one, other)] = False
            for cell in tree.order.tolist():
                is_reached[cell] &= is_reached[tree.parent[cell]]
        return [self._cell(number) for number in np.flatnonzero(is_reached).tolist()]

    @property
    def questions(self) -> list[Question]:
        """Those of a quiz, on the solution and off it."""
        tokens = self._made.maze.story.tokens
        parent = self._made.tree.parent
        asked = with_role(tokens, Role.QUESTION)
        questions = {cell: Question(self._cell(cell), asked[cell], {}) for cell in asked}
        # Walk back from each answer to the cell that follows its question. The start is its own
        # parent, which ends the walk if there is no question.
        for way, answer in with_role(tokens, Role.ANSWER).items():
            while parent[way] not in asked and parent[way] != way:  # it may stand a few steps on
                way = parent[way]
            if parent[way] in asked:
                questions[parent[way]].answers[self._cell(way)] = answer
        return list(questions.values())

    def center(self, cell: Cell) -> tuple[float, float]:
        """A point inside the cell, in the units of `walls`."""
        spot = self._mesh.centres[self._number(cell)]
        return round(float(spot.real), DECIMALS), round(float(spot.imag), DECIMALS)

    def neighbors(self, cell: Cell) -> list[Cell]:
        """The cells that one can step to from this one."""
        number = self._number(cell)
        arms = self._made.maze.arms.flat[number]  # a bit for each direction that is open
        (around,) = self._mesh.neighbors_of(np.array([number]))
        return [self._cell(each) for way, each in enumerate(around) if (arms >> way) & 1]

    @property
    def walls(self) -> list[list[tuple[float, float]]]:
        """Polylines of x and y, in cells from the top left corner. The doors are gaps in them."""
        walls = []
        for curves in self._made.maze.lines():
            lines = polylines(curves).astype(complex).round(DECIMALS)
            for line in lines.tolist():
                walls.append([(point.real, point.imag) for point in line])
        return walls

    @property
    def solution(self) -> list[Cell]:
        """Each cell from start to goal."""
        return [self._cell(number) for number in self._made.tree.path.tolist()]

    @property
    def stones(self) -> list[Cell]:
        """The cells that are not to be coloured, on the solution or off it."""
        return [self._cell(number) for number in self._made.maze.stones.tolist()]

    def _cell(self, number: Any) -> Cell:
        """Return the public name of the cell that has this number."""
        return self._mesh.name(int(number))

    def _number(self, cell: Cell) -> int:
        """Return the number of a cell that a caller has named, or refuse a name that is wrong."""
        with suppress(TypeError, ValueError, LookupError):
            number = self._mesh.number(cell)
            if 0 <= number < self._mesh.inside.size and self._cell(number) == tuple(cell):
                return number
        raise PicmazeError(
            f"There is no cell {cell!r}", f"give one of `cells`, such as {self.start}"
        )

    @property
    def _mesh(self) -> Mesh:
        return self._made.maze.mesh
