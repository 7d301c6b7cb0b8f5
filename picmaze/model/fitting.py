"""Fit a grid to a room. Every kind of maze gets its number of cells here.

room, upright     room, turned       A room may be offered both ways round. The maze takes the
+--------+        +------------+     one in which its picture is larger, but is turned only
|        |        |            |     for a clear gain.
|        |        +------------+
+--------+
"""

from collections.abc import Callable

from picmaze.errors import Kind, PicmazeError
from picmaze.model.mesh import Mesh
from picmaze.model.recipe import Sizing
from picmaze.options.maze import MIN_SIDE, Size
from picmaze.options.paper import Room

#: Columns and rows.
Counts = tuple[int, int]
#: How large the picture would be on a grid, in any unit.
Scale = Callable[[Counts], float]

#: A maze is turned only if its picture is then this many times as large.
WORTH_TURNING = 1.18
#: Added to a number of cells before it is rounded down, so that 29.9999999 is 30.
ROUNDING = 1e-6


def sizes_to_try(
    sizing: Sizing,
    room: Room | None,
    scale: Scale | None = None,
    tiling: type[Mesh] = Mesh,
    has_shape: bool = False,
) -> list[Size]:
    """The usual size, and then finer ones for a picture that needs them.

    A pair is the columns and rows that the maze may fill. One number is its longer side, and leaves
    the other to the picture. With no `scale`, the maze stays upright.

    A size that the user gave (`sizing.asked`) comes first, then a width of cell that they gave
    (`room.cell`), and then the level's pitches. `room.sides` has the room's width and height, once
    for each way round. `tiling` is the class of mesh, whose measures say how its cells pack.
    """
    asked = sizing.asked
    if asked and (room is None or has_shape or not isinstance(asked, int)):
        return [asked]  # a shape does not fill the room, so its own longer side counts
    if room is None or not (asked or room.cell or sizing.pitches):  # there is nothing to fit
        return list(sizing.usual)
    if isinstance(asked, int):
        grids = [_filling(sides, _pitch_for(asked, sides, tiling), tiling) for sides in room.sides]
        return [_best([_within_limits(grid, sizing) for grid in grids], scale)]
    sizes: list[Size] = []
    for pitch in pitches_in(room, sizing):
        grids = [_filling(sides, pitch, tiling) for sides in room.sides]
        roomy = [_within_limits(grid, sizing) for grid in grids if min(grid) >= MIN_SIDE]
        if roomy:
            sizes.append(_best(roomy, scale))
    if not sizes:
        remedy = "give a smaller `cell` or `per_page`, or larger `paper`"
        raise PicmazeError("No maze fits", remedy, Kind.NO_ROOM)
    return sizes


def pitches_in(room: Room, sizing: Sizing) -> tuple[float, ...]:
    """Return the distances between cells to try. A width of cell that the user chose wins."""
    # The user's width is that of the narrowest passage, which is this share of the pitch.
    return (room.cell / sizing.passage,) if room.cell else sizing.pitches


def scale_to_fit(height: float, width: float) -> Scale:
    """Return the `Scale` of a picture that has these proportions."""
    return lambda grid: min(grid[0] / width, grid[1] / height)


def as_counts(size: Size) -> Counts:
    return (size, size) if isinstance(size, int) else size


def _pitch_for(size: int, sides: tuple[float, float], tiling: type[Mesh]) -> float:
    """The pitch at which the room's longer side holds so many cells."""
    return max(side / (size * step + more) for side, step, more in _axes(sides, tiling))


def _filling(sides: tuple[float, float], pitch: float, tiling: type[Mesh]) -> Counts:
    """Return the columns and rows that fill a room's width and height at this pitch."""
    columns, rows = (
        int((side / pitch - more) / step + ROUNDING) for side, step, more in _axes(sides, tiling)
    )
    return columns, rows


def _axes(sides: tuple[float, float], tiling: type[Mesh]) -> list[tuple[float, float, float]]:
    """Across and then down: the room's length, the step between cells, and the grid's overhang."""
    if tiling.hub is not None:  # rings make a disc
        sides = min(sides), min(sides)
    return list(zip(sides, tiling.spacing[::-1], tiling.overhang[::-1], strict=True))


def _within_limits(grid: Counts, sizing: Sizing) -> Counts:
    columns, rows = (min(max(count, MIN_SIDE), sizing.largest) for count in grid)
    return columns, rows


def _best(grids: list[Counts], scale: Scale | None) -> Counts:
    """Choose between the grids for a room upright and turned, if it has both."""
    upright, turned = grids[0], grids[-1]
    if scale and scale(turned) > WORTH_TURNING * scale(upright):
        return turned
    return upright
