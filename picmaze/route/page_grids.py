"""The grids that fill a page. `route.sizing` chooses among them for a picture."""

from picmaze.errors import PicmazeError
from picmaze.grid import Shape
from picmaze.options import LEVELS, MAX_SIDE, MIN_SIDE, Options
from picmaze.paper import MM, Room

PENCIL_CELL = 3.4 * MM  # leaves 3 mm between the walls
PEN_CELL = 2.2 * MM
#: For a drawing that needs more cells, they may shrink to these shares of their usual width.
SHRUNK = (0.9, 0.8)


def usual_cell(room: Room, difficulty: str) -> float:
    return room.cell or LEVELS[difficulty].cell_mm * MM


def page_grids(options: Options, room: Room) -> list[tuple[int, int]]:
    """Columns and rows: the usual grid, then finer ones in reserve."""
    size, sides = options.size, (room.width, room.height)
    if size is not None and not isinstance(size, int):
        return [size]
    cells = [max(sides) / size if size else usual_cell(room, options.difficulty)]
    if not size and not room.cell:
        cells += [max(PENCIL_CELL, share * cells[0]) for share in SHRUNK]
    grids = [[min(MAX_SIDE, int(side / cell + 1e-6)) for side in sides] for cell in cells]
    if min(grids[0]) < MIN_SIDE:
        raise PicmazeError("No maze fits", "give a smaller `cell` or `per_page`, or larger paper")
    return [(columns, rows) for columns, rows in grids]


def plain_shape(options: Options, room: Room | None) -> Shape:
    size = page_grids(options, room)[0] if room else options.size
    size = size or LEVELS[options.difficulty].plain_size
    return (size, size) if isinstance(size, int) else (size[1], size[0])
