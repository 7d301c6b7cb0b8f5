"""The grids that fill a page. `grid_choice` chooses among them for a picture."""

from collections.abc import Callable, Sequence

from picmaze.errors import PicmazeError
from picmaze.model.arrays import Shape
from picmaze.model.grids.freeform import FreeformMesh
from picmaze.model.grids.table import GRIDS
from picmaze.model.grids.weave import PASSAGE
from picmaze.model.mesh import Mesh
from picmaze.options.maze import LEVELS, MIN_SIDE, Options
from picmaze.options.paper import MM, Room

PEN_CELL = 2.2 * MM
#: For a drawing that needs more cells, they may shrink to these shares of their usual width.
SHRUNK = (0.9, 0.8)
UPRIGHT_WINS = 1.18  # a maze is turned only if its drawing is then this much larger


def narrowest(options: Options) -> float:
    """A maze's narrowest passage, in cells. On paper, any least width applies to that."""
    if options.picture_in == "walls":
        return FreeformMesh.passage
    return GRIDS[options.tiling].kind.passage * (PASSAGE if options.weave else 1)


def cell_widths(room: Room, options: Options) -> list[float]:
    """The usual width of a cell, then narrower ones to try if a drawing needs them."""
    level, share = LEVELS[options.difficulty], narrowest(options)
    least = max(level.least_cell_mm * MM / share, room.least)
    widths = (max(least, shrunk * level.cell_mm * MM) for shrunk in (1, *SHRUNK))
    chosen = room.cell or (options.rung and options.rung.passage_mm * MM)
    return [chosen / share] if chosen else list(dict.fromkeys(widths))


def page_grids(
    options: Options, room: Room, kind: type[Mesh] = Mesh
) -> list[list[tuple[int, int]]]:
    """For each width of cell, the columns and rows of the upright and the turned maze."""
    size = options.size
    if size is not None and not isinstance(size, int):
        return [[size]]
    if size and options.shape:  # a shape does not fill the page, so its own longer side counts
        return [[(size, size)]]
    grids = [
        [_filling(sides, cell, size, kind, options.largest) for sides in room.sides]
        for cell in cell_widths(room, options)[: 1 if size else None]
    ]
    if not size and min(min(grid) for grid in grids[0]) < MIN_SIDE:
        raise PicmazeError("No maze fits", "give a smaller `cell` or `per_page`, or larger paper")
    return [[(max(MIN_SIDE, a), max(MIN_SIDE, b)) for a, b in each] for each in grids]


def _filling(
    sides: tuple[float, float], cell: float, size: int | None, kind: type[Mesh], most: int
) -> tuple[int, int]:
    """The columns and rows that fit. With a `size`, the cells are as wide as gives that many."""
    sides = sides if kind.hub is None else (min(sides), min(sides))
    axes = list(zip(sides, kind.spacing[::-1], kind.overhang[::-1], strict=True))
    cell = max(side / (size * step + more) for side, step, more in axes) if size else cell
    columns, rows = (
        min(most, int((side / cell - more) / step + 1e-6)) for side, step, more in axes
    )
    return columns, rows


def plain_shape(options: Options, room: Room | None) -> Shape:
    """It fills the page; or else is as high as it is wide."""
    kind = GRIDS[options.tiling].kind
    size = page_grids(options, room, kind)[0][0] if room else options.size
    size = size or LEVELS[options.difficulty].plain_size
    if not isinstance(size, int):
        return size[1], size[0]
    return max(MIN_SIDE, round(size * kind.spacing[1] / kind.spacing[0])), size


def upright_or_turned(
    grids: Sequence[tuple[int, int]], scale: Callable[[tuple[int, int]], float]
) -> tuple[int, int]:
    """Choose the grid on which the drawing is larger, with a preference for upright."""
    return max(grids, key=lambda grid: scale(grid) * (UPRIGHT_WINS if grid is grids[0] else 1))


def scale_to_fit(height: float, width: float) -> Callable[[tuple[int, int]], float]:
    return lambda grid: min(grid[0] / width, grid[1] / height)
