"""Split a poster over a home printer's pages, at its full size. Lengths are points.

Neighbours share a strip of the poster. Each page is cut along its left and top edges, and glued
over the strips of the pages before it, up to their marks.
"""

from dataclasses import dataclass, replace
from math import ceil
from string import ascii_uppercase

import numpy as np

from picmaze.colors import WHITE
from picmaze.errors import PicmazeError
from picmaze.model.arrays import Box
from picmaze.options.look import PAPER_LOOK
from picmaze.options.paper import MM
from picmaze.page import kdp
from picmaze.page.canvas import Canvas
from picmaze.page.layout import HOME_MARGINS, Layout
from picmaze.scene.marks import plate
from picmaze.scene.shapes import Label, Scene, Window

OVERLAP = 10 * MM
TICK, CAPTION = 3 * MM, 4 * MM  # beyond the printed part; below that
DASH = 2 * MM
MOST_TILES = 200
LINE_COLOR, MAP_COLOR = "#808080", "#e8212b"


@dataclass(frozen=True)
class Tiling:
    page: tuple[float, float]
    #: The part of the poster that is shown: all but its own margins, if they are blank.
    shown: Box

    @property
    def window(self) -> Box:
        """The part of a page that shows the poster."""
        (width, height), (side, top, bottom) = self.page, HOME_MARGINS
        return side, top, width - side, height - bottom - TICK - CAPTION

    @property
    def step(self) -> np.ndarray:
        return np.asarray(np.subtract(self.window[2:], self.window[:2]) - OVERLAP)

    @property
    def shape(self) -> tuple[int, int]:
        """Columns and rows."""
        columns, rows = (np.subtract(self.shown[2:], self.shown[:2]) - OVERLAP) / self.step
        return ceil(columns), ceil(rows)

    def corner(self, column: int, row: int) -> np.ndarray:
        """Where on the poster a tile begins. The poster lies in the middle of them all."""
        whole = self.step * self.shape + OVERLAP
        first = (np.add(self.shown[:2], self.shown[2:]) - whole) / 2
        return np.asarray(first + self.step * (column, row))


def tiles_of(poster: Scene, layout: Layout) -> list[Scene]:
    """A map, and then the tiles in reading order. They lie whichever way takes fewer."""
    short, long = sorted(layout.paper.of_tiles().size())
    shown = layout.frame(1) if poster.background == WHITE else (0, 0, *poster.size)
    ways = (Tiling(page, shown) for page in ((short, long), (long, short)))
    tiling = min(ways, key=lambda each: each.shape[0] * each.shape[1])
    columns, rows = tiling.shape
    if columns * rows > MOST_TILES or rows > len(ascii_uppercase):
        raise PicmazeError(f"The poster would take {columns * rows} pages", "give a larger `tile`")
    places = [(column, row) for row in range(rows) for column in range(columns)]
    return [_map(poster, tiling, places, layout), *(_tile(poster, tiling, *at) for at in places)]


def _name(column: int, row: int) -> str:
    return f"{ascii_uppercase[row]}{column + 1}"


def _line(canvas: Canvas, one: np.ndarray, other: np.ndarray, color: str = LINE_COLOR) -> None:
    """Level or upright."""
    (left, top), (right, bottom) = one - kdp.HAIRLINE / 2, other + kdp.HAIRLINE / 2
    canvas.polygons.append(plate((left, top, right, bottom), 0, color))


def _tile(poster: Scene, tiling: Tiling, column: int, row: int) -> Scene:
    canvas, window = Canvas(tiling.page, PAPER_LOOK, None), tiling.window
    first, last = np.reshape(window, (2, 2))
    for axis, place in enumerate((column, row)):
        across, along = np.eye(2)[axis], np.eye(2)[1 - axis]
        length = (last - first) @ along
        if place:  # just outside the window, so that the dashes are cut off
            for at in np.arange(-TICK, length + TICK - DASH, 2 * DASH):
                start = first - kdp.HAIRLINE * across + at * along
                _line(canvas, start, start + DASH * along)
        if place + 1 < tiling.shape[axis]:
            for at in (-TICK, length):
                start = first + tiling.step * across + at * along
                _line(canvas, start, start + TICK * along, canvas.ink)
    baseline = window[3] + TICK + CAPTION - 1
    canvas.labels.append(
        Label(_name(column, row), window[2], baseline, 11, np.inf, canvas.ink, 1, True)
    )
    shift = complex(*(first - tiling.corner(column, row)))
    return replace(canvas.scene(), window=Window(poster, window, 1, shift), ground=None)


def _map(poster: Scene, tiling: Tiling, places: list[tuple[int, int]], layout: Layout) -> Scene:
    canvas, (left, top, right, bottom) = Canvas(tiling.page, PAPER_LOOK, layout.font), tiling.window
    words = canvas.block(layout.say("tiles"), 12, right - left, (bottom - top) / 3)
    top = canvas.stack([words, 14], (left + right) / 2, top, 0.5)
    whole = tiling.step * tiling.shape + OVERLAP
    scale = min((right - left - 2) / whole[0], (bottom - top) / whole[1])
    origin = np.array([(left + right - scale * whole[0]) / 2, top]) - scale * tiling.corner(0, 0)
    size = max(canvas.smallest, min(16, scale * min(tiling.step) / 4))
    for column, row in places:
        x, y = origin + scale * (tiling.corner(column, row) + OVERLAP / 2)
        box = x, y, x + scale * tiling.step[0], y + scale * tiling.step[1]
        canvas.polygons.append(plate(box, 1.5, MAP_COLOR, 1))
        canvas.polygons.append(plate((x, y, x + 2 * size, y + 1.4 * size), 1.5, MAP_COLOR))
        place = x + size, y + 1.05 * size
        canvas.labels.append(
            Label(_name(column, row), *place, size, np.inf, canvas.paper, 0.5, True)
        )
    window = Window(poster, (left, top, right, top + scale * whole[1]), scale, complex(*origin))
    return replace(canvas.scene(), window=window, ground=None)
