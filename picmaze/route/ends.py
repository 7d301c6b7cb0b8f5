"""The places where a route could start or finish."""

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

MOST_PER_SIDE = 10


@dataclass(frozen=True, eq=False)
class End:
    side: str | None
    #: From the start or goal cell to the first cell of the drawing, both included.
    lead: Ints
    #: A surcharge, in doubled cells, for a place that is second best.
    cost: float = 0


def seen_from(side: str, grid: np.ndarray) -> np.ndarray:
    """The grid turned so that this side is at the top."""
    return np.rot90(grid, SIDES.index(side))


def door_ends(drawing: Mask, odd: Mask, side: str | None) -> list[End]:
    """Doors straight across from where the drawing comes nearest, or where a line ends."""
    numbers = np.arange(drawing.size).reshape(drawing.shape)
    ends = []
    for name in [side] if side else SIDES:
        seen, cells = seen_from(name, drawing), seen_from(name, numbers)
        depth = np.where(seen.any(0), seen.argmax(0), drawing.size)
        across = np.arange(len(depth))
        nearest = np.flatnonzero(depth == depth.min())
        middle = nearest[len(nearest) // 2]
        beside = np.clip([middle - DOOR_GAP, middle + DOOR_GAP], 0, len(depth) - 1)
        loose = seen_from(name, odd)[depth % len(seen), across]
        reach = 2 * max(2, len(depth) // 12) + 1
        peaks = depth + across / len(depth) / 2  # the slope picks one cell of a flat stretch
        others = across[loose | (peaks == ndimage.minimum_filter(peaks, reach))]
        others = others[np.argsort(depth[others], kind="stable")][:MOST_PER_SIDE]
        for at in np.unique([middle, nearest[-1], *beside, *others]):
            if depth[at] < len(seen):
                ends.append(End(name, cells[: depth[at] + 1, at]))
    return ends


def shaped_door_ends(drawing: Mask, inside: Mask, side: str | None) -> list[End]:
    """Doors in a shape's wall, where the drawing is nearest. Their lead-ins go round corners."""
    mesh, ends = Squares(inside), []
    away, before = PathFinder(mesh).search(np.flatnonzero(masks.rim(drawing)))
    for name in [side] if side else SIDES:
        doors, reach = mesh.door_cells(name), 2 * max(2, max(inside.shape) // 16) + 1
        sloped = away[doors] + np.linspace(0, 0.5, len(doors))
        nearest = np.flatnonzero(sloped == ndimage.minimum_filter1d(sloped, reach))
        picks = [*nearest[np.argsort(sloped[nearest])][:MOST_PER_SIDE], 0, len(doors) - 1]
        ends += [End(name, np.array(path_back(before, door))) for door in np.unique(doors[picks])]
    return ends


def tip_ends(lines: Bytes, drawing: Mask, side: str | None) -> list[End]:
    """The tips of the drawing's lines and, in case it has none, its outermost cells."""
    tips = np.flatnonzero(drawing & (ARM_COUNT[lines] == 1))
    tips = tips[:: len(tips) // (4 * MOST_PER_SIDE) + 1]
    outermost = [end.lead[-1] for end in door_ends(drawing, np.zeros_like(drawing), None)]
    rows, columns = drawing.shape
    ends = []
    for cell in np.unique([*tips, *outermost]).tolist():
        row, column = divmod(cell, columns)
        from_sides = row, columns - 1 - column, rows - 1 - row, column
        away = from_sides[SIDES.index(side)] if side else 0
        ends.append(End(None, np.array([cell]), 4 * away + (cell not in tips) * (rows + columns)))
    return ends
