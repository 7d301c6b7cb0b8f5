"""The grids that fill a page. `sizing` chooses among them for a picture."""

from picmaze.errors import PicmazeError
from picmaze.grid import Shape
from picmaze.options import LEVELS, MAX_SIDE, MIN_SIDE, Options
from picmaze.paper import MM, Room

PEN_CELL = 2.2 * MM
#: For a drawing that needs more cells, they may shrink to these shares of their usual width.
SHRUNK = (0.9, 0.8)


def cell_widths(room: Room, difficulty: str) -> list[float]:
    """The usual one, then narrower ones in reserve."""
    usual, least = LEVELS[difficulty].cell_mm * MM, LEVELS[difficulty].least_cell_mm * MM
    shrunk = (max(least, share * usual) for share in SHRUNK)
    return [room.cell] if room.cell else list(dict.fromkeys([usual, *shrunk]))


def page_grids(options: Options, room: Room) -> list[list[tuple[int, int]]]:
    """For each width of cell, the columns and rows each way round that the maze may lie."""
    size = options.size
    if size is not None and not isinstance(size, int):
        return [[size]]
    grids = [
        [_filling(sides, max(sides) / size if size else cell) for sides in room.sides]
        for cell in cell_widths(room, options.difficulty)[: 1 if size else None]
    ]
    if min(min(grid) for grid in grids[0]) < MIN_SIDE:
        raise PicmazeError("No maze fits", "give a smaller `cell` or `per_page`, or larger paper")
    return grids


def _filling(sides: tuple[float, float], cell: float) -> tuple[int, int]:
    columns, rows = (min(MAX_SIDE, int(side / cell + 1e-6)) for side in sides)
    return columns, rows


def plain_shape(options: Options, room: Room | None) -> Shape:
    size = page_grids(options, room)[0][0] if room else options.size
    size = size or LEVELS[options.difficulty].plain_size
    return (size, size) if isinstance(size, int) else (size[1], size[0])
