"""Split a poster over a home printer's pages, its *tiles*, at its full size. Lengths are points.

Neighbours share a strip of the poster. Each tile is cut along the dashes at its left and top, and
glued over the strips of the tiles before it, up to their ticks:

                  |  tick               : cut here
      +-----------+----+                :+----+-----------+
      |    A1     |glue|                :|    |    A2     |
      +-----------+----+                :+----+-----------+
                  |                     :
      <-- step --> <--> overlap

Points are complex numbers, x + yj, and so are sizes: a width, and a height.
"""

from dataclasses import dataclass, replace
from math import ceil
from string import ascii_uppercase
from typing import NamedTuple

import numpy as np

from picmaze.colors import WHITE
from picmaze.errors import PicmazeError
from picmaze.model.arrays import Box
from picmaze.options.look import PAPER_LOOK
from picmaze.options.paper import MM
from picmaze.page import kdp
from picmaze.page.canvas import Canvas, widened
from picmaze.page.layout import Layout
from picmaze.page.margins import HOME_MARGINS
from picmaze.scene.marks import plate
from picmaze.scene.shapes import FLUSH_RIGHT, Scene, Window

MOST_TILES = 200
#: The width of the strip that neighbours share. It is the same across and down.
OVERLAP = 10 * MM
OVERLAPS = complex(OVERLAP, OVERLAP)
#: How far ticks and dashes reach beyond the printed part, and the length of a dash.
TICK = 3 * MM
DASH = 2 * MM
DASH_COLOR = "#808080"
#: The height that is kept below the ticks for a tile's name, and the size of that.
NAME_HEIGHT = 4 * MM
NAME_SIZE = 11

#: On the map: the size of the instructions, the share of the page that they may take, and the gap.
INSTRUCTIONS_SIZE = 12
INSTRUCTIONS_SHARE = 1 / 3
BELOW_INSTRUCTIONS = 14
#: The colour and the width of the line round each tile, and the radius of its corners.
MAP_COLOR = "#e8212b"
MAP_LINE = 1
MAP_CORNER = 1.5
#: A tile's name has this size or, if less, this share of the tile's shorter side.
MAP_NAME_SIZE = 16
MAP_NAME_SHARE = 0.25
#: Ems. The size of the tag that it is written on, and where the middle of its baseline is on that.
TAG_SIZE = 2 + 1.4j
TAG_BASELINE = 1 + 1.05j


class _Tile(NamedTuple):
    column: int
    row: int

    @property
    def name(self) -> str:
        return f"{ascii_uppercase[self.row]}{self.column + 1}"


@dataclass(frozen=True)
class _Tiling:
    #: The width and height of a tile's paper.
    page: tuple[float, float]
    #: The part of the poster that is shown: all but its own margins, if they are blank.
    shown: Box

    @property
    def window(self) -> Box:
        """The part of a page that shows the poster."""
        width, height = self.page
        side, top, bottom = HOME_MARGINS
        return side, top, width - side, height - bottom - TICK - NAME_HEIGHT

    @property
    def step(self) -> complex:
        """From one column of tiles to the next, and from one row to the next."""
        return _size_of(self.window) - OVERLAPS

    @property
    def columns(self) -> int:
        return ceil((_size_of(self.shown).real - OVERLAP) / self.step.real)

    @property
    def rows(self) -> int:
        return ceil((_size_of(self.shown).imag - OVERLAP) / self.step.imag)

    @property
    def whole(self) -> complex:
        """The size of all the tiles when they are glued together."""
        return self._steps(self.columns, self.rows) + OVERLAPS

    def tiles(self) -> list[_Tile]:
        """Return them in reading order."""
        return [_Tile(column, row) for row in range(self.rows) for column in range(self.columns)]

    def corner(self, tile: _Tile) -> complex:
        """Return where on the poster a tile begins. The poster lies in the middle of them all."""
        left, top, right, bottom = self.shown
        first = (complex(left + right, top + bottom) - self.whole) / 2
        return first + self._steps(tile.column, tile.row)

    def _steps(self, across: int, down: int) -> complex:
        return complex(across * self.step.real, down * self.step.imag)


def tiles_of(poster: Scene, layout: Layout) -> list[Scene]:
    """Return a map of the tiles, and then each of them. They lie whichever way takes fewer."""
    short, long = sorted(layout.paper.of_tiles().size())
    # White margins need no paper, but a coloured background is shown to its edge.
    shown = layout.frame(1) if poster.background == WHITE else (0, 0, *poster.size)
    upright = _Tiling((short, long), shown)
    sideways = _Tiling((long, short), shown)
    tiling = min(upright, sideways, key=lambda way: way.columns * way.rows)
    count = tiling.columns * tiling.rows
    if count > MOST_TILES or tiling.rows > len(ascii_uppercase):
        raise PicmazeError(f"The poster would take {count} pages", "give a larger `tile`")
    pages = [_page_of(tile, poster, tiling) for tile in tiling.tiles()]
    return [_map(poster, tiling, layout), *pages]


def _page_of(tile: _Tile, poster: Scene, tiling: _Tiling) -> Scene:
    canvas = Canvas(tiling.page, PAPER_LOOK, font=None)
    left, top, right, bottom = tiling.window
    corner = complex(left, top)
    size = _size_of(tiling.window)
    # The dashes lie just outside the window, so that they are cut off.
    if tile.column > 0:
        _add_dashes(canvas, corner - kdp.HAIRLINE, along=1j, length=size.imag)
    if tile.column < tiling.columns - 1:
        _add_ticks(canvas, corner + tiling.step.real, along=1j, length=size.imag)
    if tile.row > 0:
        _add_dashes(canvas, corner - 1j * kdp.HAIRLINE, along=1, length=size.real)
    if tile.row < tiling.rows - 1:
        _add_ticks(canvas, corner + 1j * tiling.step.imag, along=1, length=size.real)

    baseline = bottom + TICK + NAME_HEIGHT - 1
    canvas.write(tile.name, complex(right, baseline), NAME_SIZE, anchor=FLUSH_RIGHT, bold=True)
    window = Window(poster, tiling.window, scale=1, shift=corner - tiling.corner(tile))
    return replace(canvas.scene(), window=window, ground=None)


def _add_dashes(canvas: Canvas, start: complex, along: complex, length: float) -> None:
    """Add a dashed line to cut along. `along` is 1 for a level one, and 1j for an upright one."""
    for distance in np.arange(-TICK, length + TICK - DASH, 2 * DASH):
        _add_line(canvas, start + distance * along, DASH * along, DASH_COLOR)


def _add_ticks(canvas: Canvas, start: complex, along: complex, length: float) -> None:
    """Add a tick beyond each end of the line up to which the next tile is glued."""
    for distance in (-TICK, length):
        _add_line(canvas, start + distance * along, TICK * along, canvas.ink)


def _add_line(canvas: Canvas, start: complex, span: complex, color: str) -> None:
    box = widened(_box_at(start, span), kdp.HAIRLINE / 2)
    canvas.polygons.append(plate(box, radius=0, color=color))


def _map(poster: Scene, tiling: _Tiling, layout: Layout) -> Scene:
    """Return a page that says how to glue the tiles, and shows where each goes."""
    canvas = Canvas(tiling.page, PAPER_LOOK, layout.font)
    left, top, right, bottom = tiling.window
    room = INSTRUCTIONS_SHARE * (bottom - top)
    instructions = canvas.block(layout.say("tiles"), INSTRUCTIONS_SIZE, right - left, room)
    top = canvas.stack([instructions, BELOW_INSTRUCTIONS], (left + right) / 2, top)

    whole = tiling.whole
    scale = min((right - left - 2 * MAP_LINE) / whole.real, (bottom - top) / whole.imag)
    map_corner = complex((left + right - scale * whole.real) / 2, top)
    shift = map_corner - scale * tiling.corner(_Tile(0, 0))
    for tile in tiling.tiles():
        corner = shift + scale * (tiling.corner(tile) + OVERLAPS / 2)
        _add_outline(canvas, tile, corner, scale * tiling.step)
    window = Window(poster, (left, top, right, top + scale * whole.imag), scale, shift)
    return replace(canvas.scene(), window=window, ground=None)


def _add_outline(canvas: Canvas, tile: _Tile, corner: complex, size: complex) -> None:
    """Show one tile on the map, with its name on a tag in its corner."""
    em = min(MAP_NAME_SIZE, MAP_NAME_SHARE * min(size.real, size.imag))
    em = max(canvas.smallest, em)
    canvas.polygons.append(plate(_box_at(corner, size), MAP_CORNER, MAP_COLOR, rim=MAP_LINE))
    canvas.polygons.append(plate(_box_at(corner, em * TAG_SIZE), MAP_CORNER, MAP_COLOR))
    canvas.write(tile.name, corner + em * TAG_BASELINE, em, color=canvas.paper, bold=True)


def _size_of(box: Box) -> complex:
    left, top, right, bottom = box
    return complex(right - left, bottom - top)


def _box_at(corner: complex, size: complex) -> Box:
    opposite = corner + size
    return corner.real, corner.imag, opposite.real, opposite.imag
