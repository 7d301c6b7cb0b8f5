"""The lattice: the kind of layer in which a maze of straight squares is drawn.

A lattice is a grid of *nodes*. Each has some *arms*: bars that reach halfway to its neighbours.

    o--+--o--+--o         Walls are a lattice whose nodes are the posts at the cells' corners.
          |               The solution is one whose nodes are the cells' centres.
          +
          |               A node's arms are the bits of a byte: see `model/lattice.py`.
    o     o--+--o

Few kinds of node are possible, so the raster writer paints each kind once, as a tile. For the
vector writers, arms that are in line are merged into long strokes. Lengths here are cells.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np

from picmaze.model.arrays import Bytes, Mask, rows_and_columns
from picmaze.model.curves import Points
from picmaze.model.lattice import ARM_OF_SIDE, EAST, NORTH, SOUTH, WEST, join_arms, straight_runs
from picmaze.model.maze import Route
from picmaze.scene.shapes import Layer, Paths

#: A fifth arm, of no length, for a node that is drawn though it joins nothing.
DOT = 16
#: The arms of the nodes at which a line turns a corner.
BENDS = (EAST | SOUTH, WEST | SOUTH, EAST | NORTH, WEST | NORTH)
#: A bend is rounded by a cubic curve, whose control points are this share of an arm from the node.
HANDLE = 4 / 9
#: Vector files hold whole numbers. A cell is cut into this many steps for bars, whose ends are at
#: half cells; and this many for rounded bends, whose handles are at ninths of those.
BAR_STEPS = 2
BEND_STEPS = 18

#: The ends and bends of the bars. A "tile" has no bars: any node with an arm fills its square.
Form = Literal["square", "round", "tile"]


@dataclass(frozen=True, eq=False, kw_only=True)
class Lattice(Layer):
    #: For each node, by row and column. The layer's origin is the first node.
    arms: Bytes
    form: Form

    def paths(self) -> Iterator[Paths]:
        for tone, color in enumerate(self.colors):
            arms = self.arms * (self.tones == tone)  # a new array, with no arms of other tones
            if self.form == "tile":
                yield _tiles(arms, color)
            else:
                yield from _strokes(arms, color, self.form)


def _tiles(arms: Bytes, color: str) -> Paths:
    """A level bar that is a cell wide, and is cut off square at its ends, fills a row of cells."""
    right_across = np.where(arms > 0, np.uint8(EAST | WEST), np.uint8(0))
    return Paths(color, _merged_bars(right_across, WEST, EAST), BAR_STEPS, cap="butt")


def _strokes(arms: Bytes, color: str, form: Literal["square", "round"]) -> Iterator[Paths]:
    """Yield the level bars and the dots, the upright bars, and the rounded bends."""
    is_bend = np.isin(arms, BENDS) if form == "round" else np.zeros_like(arms, bool)
    bends = _rounded_bends(arms, is_bend)
    arms[is_bend] = 0  # they are curves, so need no bars

    dots = _nodes_at(arms == DOT)
    level = _merged_bars(arms, WEST, EAST)
    yield Paths(color, np.vstack([level, np.column_stack([dots, dots])]), BAR_STEPS, cap=form)

    # Upright bars are level in the transposed grid. Then their x and y are swapped back.
    transposed = _merged_bars(arms.T, NORTH, SOUTH)
    yield Paths(color, 1j * transposed.conj(), BAR_STEPS, cap=form)
    yield Paths(color, bends, BEND_STEPS)


def _rounded_bends(arms: Bytes, is_bend: Mask) -> Points:
    """Return a cubic for each bend, from the tip of its level arm to the tip of its upright one."""
    tip_x = np.where(arms[is_bend] & EAST, 0.5, -0.5)
    tip_y = np.where(arms[is_bend] & SOUTH, 0.5, -0.5)
    x = np.outer(tip_x, [1, HANDLE, 0, 0])
    y = np.outer(tip_y, [0, 0, HANDLE, 1])
    return np.asarray(_nodes_at(is_bend)[:, None] + (x + 1j * y))


def _nodes_at(chosen: Mask) -> Points:
    rows, columns = rows_and_columns(chosen)
    return np.asarray(columns + 1j * rows, np.complex64)


def _merged_bars(arms: Bytes, leftward: int, rightward: int) -> Points:
    """Return the two ends of each unbroken run of these two arms along a row."""
    # Each node becomes two columns, half a cell wide: its left arm, and its right.
    halves = np.stack([(arms & leftward) > 0, (arms & rightward) > 0], axis=-1)
    rows, first_halves, lengths = straight_runs(halves.reshape(len(arms), -1))
    starts = first_halves - 1  # the first half begins to the left of the first node
    bars = np.empty((len(rows), 2), np.complex64)
    bars.real = np.column_stack([starts, starts + lengths]) / 2
    bars.imag = rows[:, None]
    return bars


def with_doors(arms: Bytes, route: Route, at_goal: bool = True) -> Bytes:
    """Return the cells' arms, with one more through the start's door and one through the goal's."""
    arms = arms.copy()
    start_door, goal_door = route.doors
    if start_door:
        arms.flat[route.cells[0]] |= ARM_OF_SIDE[start_door]
    if goal_door and at_goal:
        arms.flat[route.cells[-1]] |= ARM_OF_SIDE[goal_door]
    return arms


def post_arms(arms: Bytes, inside: Mask) -> Bytes:
    """Return the walls that leave each post, when the cells `inside` the maze have these arms.

    There is one more row and column of posts than of cells. A post has the row and column of the
    cell to its lower right.
    """
    shut = ~arms * inside  # cells that are no part of the maze have no walls
    rows, columns = arms.shape
    runs_east = np.zeros((rows + 1, columns + 1), bool)
    runs_east[:-1, :-1] = (shut & NORTH) > 0
    runs_east[1:, :-1] |= (shut & SOUTH) > 0
    runs_south = np.zeros_like(runs_east)
    runs_south[:-1, :-1] = (shut & WEST) > 0
    runs_south[:-1, 1:] |= (shut & EAST) > 0
    return join_arms(runs_east, runs_south)
