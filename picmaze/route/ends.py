"""List the places where a hidden picture's route could start or finish. `sketch.py` picks a pair.

An end is usually a door in the outer wall, with a *lead-in* from there to the drawing. A lead-in is
not part of the picture, so the places that are listed are those where it is short, or where it
meets the loose end of a line, which the route must come to anyway.

    +---D---------D-----+
    |   :         :     |       D  a door
    |   :       #####   |       :  its lead-in
    |   #########   #   |       #  the drawing
    |           #####   |

Cells are numbered row by row, as in `model.lattice`.
"""

from dataclasses import dataclass

import numpy as np
from scipy import ndimage

from picmaze.imaging import masks
from picmaze.model.arrays import Bytes, Ints, Mask
from picmaze.model.doors import DOOR_GAP
from picmaze.model.grids.square import Squares
from picmaze.model.lattice import ARM_COUNT
from picmaze.model.search import PathFinder, path_back
from picmaze.options.maze import SIDES

#: About this many places are listed for each side, as every start is compared with every goal.
MOST_PER_SIDE = 10
#: A door is listed if no lead-in is shorter within 1/12 of the side's length,
NEARBY_DIVISOR = 12
#: or in a shape, within 1/16 of the shape's size,
NEARBY_DIVISOR_IN_A_SHAPE = 16
#: and in any case within this many cells.
LEAST_NEARBY = 2
#: Cells. Lead-ins are lengthened by up to this along a side, so that just one of a tie is shortest.
TIE_BREAK = 0.5
#: What an end inside the maze costs, for each cell between it and the side that was asked for.
COST_PER_CELL_FROM_SIDE = 4


@dataclass(frozen=True, eq=False)
class End:
    #: The side of the outer wall that has its door. An end inside the maze has none.
    side: str | None
    #: The cells from the start or the goal to the first cell of the drawing, both included.
    lead_in: Ints
    #: An extra cost for a place that is second best. Walking one cell of ink twice costs 1.
    cost: float = 0

    @property
    def cell(self) -> int:
        """The start or the goal itself."""
        return int(self.lead_in[0])

    @property
    def entry(self) -> int:
        """The cell at which the lead-in meets the drawing."""
        return int(self.lead_in[-1])


def door_ends(drawing: Mask, loose_ends: Mask, side: str | None) -> list[End]:
    """Return doors in a rectangle's wall, on this side or on any, with straight lead-ins.

    `loose_ends` is the drawing's cells where an odd number of its lines meet.
    """
    numbers = np.arange(drawing.size).reshape(drawing.shape)
    ends = []
    for each_side in [side] if side else SIDES:
        turned = _with_side_on_top(drawing, each_side)
        turned_numbers = _with_side_on_top(numbers, each_side)
        has_ink = np.asarray(turned.any(axis=0))
        first_ink = turned.argmax(axis=0)  # for each column, the row of its topmost ink
        columns = np.arange(len(first_ink))
        is_loose = _with_side_on_top(loose_ends, each_side)[first_ink, columns]
        depths = np.where(has_ink, first_ink, drawing.size)
        for column in _promising_columns(depths, is_loose):
            if has_ink[column]:
                ends.append(End(each_side, turned_numbers[: first_ink[column] + 1, column]))
    return ends


def ends_together(drawing: Mask, side: str | None, has_doors: bool) -> tuple[End, End]:
    """Return a start and a goal that are side by side, where an outline comes nearest to a wall.

    Of several such places, it is the middle of the longest stretch, where a break shows least.
    """
    numbers = np.arange(drawing.size).reshape(drawing.shape)
    places = []
    for each_side in [side] if side else SIDES:
        turned = _with_side_on_top(drawing, each_side)
        side_by_side = turned[:, :-1] & turned[:, 1:]
        depth = int(side_by_side.any(axis=1).argmax())
        stretches = masks.numbered(side_by_side[[depth]])[0]
        longest = np.flatnonzero(stretches == masks.count_in(stretches, stretches > 0).argmax())
        # The least of these tuples is the nearest to its wall, and then the longest.
        places.append((depth, -len(longest), each_side, int(longest[len(longest) // 2])))
    depth, _, best_side, column = min(places)

    # With no doors there is no lead-in, and each end is on the outline itself.
    first_row = 0 if has_doors else depth
    lead_ins = _with_side_on_top(numbers, best_side)[first_row : depth + 1, column : column + 2]
    start, goal = sorted(lead_ins.T, key=min)  # in reading order
    door = best_side if has_doors else None
    return End(door, start), End(door, goal)


def _with_side_on_top(grid: np.ndarray, side: str) -> np.ndarray:
    """Turn the grid. `SIDES` runs clockwise from the top, and `rot90` turns anticlockwise."""
    return np.rot90(grid, SIDES.index(side))


def _promising_columns(depths: Ints, is_loose: Mask) -> Ints:
    """Return the columns that are worth a door in the top wall.

    For each column, `depths` is how far down its first ink is, and `is_loose` is whether that ink
    is a loose end.
    """
    width = len(depths)
    columns = np.arange(width)
    nearest = np.flatnonzero(depths == depths.min())
    middle = nearest[len(nearest) // 2]
    # A closed outline is best entered and left at much the same place.
    beside_middle = np.clip([middle - DOOR_GAP, middle + DOOR_GAP], 0, width - 1)

    untied = depths + TIE_BREAK * (columns / width)
    is_nearest_locally = _is_local_minimum(untied, width // NEARBY_DIVISOR)
    others = columns[is_loose | is_nearest_locally]
    others = others[np.argsort(depths[others], kind="stable")]
    return np.unique([middle, nearest[-1], *beside_middle, *others[:MOST_PER_SIDE]])


def _is_local_minimum(values: np.ndarray, reach: int) -> Mask:
    window = 2 * max(LEAST_NEARBY, reach) + 1
    is_lowest: Mask = values == ndimage.minimum_filter1d(values, window)
    return is_lowest


def shaped_door_ends(drawing: Mask, inside: Mask, side: str | None) -> list[End]:
    """Return doors in a shape's wall, on this side or on any. Their lead-ins go round corners."""
    mesh = Squares(inside)
    from_drawing, towards_drawing = PathFinder(mesh).search(np.flatnonzero(masks.rim(drawing)))
    reach = max(inside.shape) // NEARBY_DIVISOR_IN_A_SHAPE
    ends = []
    for each_side in [side] if side else SIDES:
        doors = mesh.door_cells(each_side)
        lengths = from_drawing[doors] + np.linspace(0, TIE_BREAK, len(doors))
        nearest = np.flatnonzero(_is_local_minimum(lengths, reach))
        nearest = nearest[np.argsort(lengths[nearest])]
        # The side's first and last doors are there for a maze whose doors must be far apart.
        picks = [*nearest[:MOST_PER_SIDE], 0, len(doors) - 1]
        for door in np.unique(doors[picks]):
            ends.append(End(each_side, np.array(path_back(towards_drawing, door))))
    return ends


def tip_ends(lines: Bytes, drawing: Mask, side: str | None) -> list[End]:
    """Return ends inside the maze: the tips of the drawing's lines, and its outermost cells.

    `lines` is each cell's links along the drawing's lines, as arms. The outermost cells are a last
    resort, for a drawing with no tips. If a side is given, ends that are nearer to it cost less.
    """
    tips = np.flatnonzero(drawing & (ARM_COUNT[lines] == 1))
    most_tips = len(SIDES) * MOST_PER_SIDE
    tips = tips[:: len(tips) // most_tips + 1]
    outermost = [end.entry for end in door_ends(drawing, np.zeros_like(drawing), side=None)]
    rows, columns = drawing.shape
    ends = []
    for cell in np.unique([*tips, *outermost]).tolist():
        # No two cells are this far apart, so it is enough to put the tips first.
        cost = 0 if cell in tips else rows + columns
        if side:
            row, column = divmod(cell, columns)
            from_sides = {
                "top": row,
                "right": columns - 1 - column,
                "bottom": rows - 1 - row,
                "left": column,
            }
            cost += COST_PER_CELL_FROM_SIDE * from_sides[side]
        ends.append(End(side=None, lead_in=np.array([cell]), cost=cost))
    return ends
