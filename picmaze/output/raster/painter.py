"""Paint whole scenes, as arrays of palette indices; or a still with a sticker, in full colour."""

from dataclasses import replace
from functools import cache, partial
from typing import NamedTuple

import numpy as np
from PIL import Image

from picmaze.colors import rgb
from picmaze.model.arrays import Bytes
from picmaze.output.raster import stickers
from picmaze.output.raster.figures import FigureCanvas
from picmaze.output.raster.palette import OPAQUE, Palette
from picmaze.output.raster.stamps import polygon_stamp
from picmaze.output.raster.tiles import TiledCanvas
from picmaze.scene.lattice import Lattice
from picmaze.scene.shapes import PlacedSticker, Polygon, Scene

#: The colours of the palette that a film's stickers share. The rest are for the maze and its scene.
STICKER_COLORS = 96


class Painter:
    """Paints scenes that have the size, background and cells of the one it was made for.

    It remembers its work from one scene to the next, so a film's frames come quickly.
    """

    def __init__(self, scene: Scene) -> None:
        self.palette = Palette()
        for polygon in scene.polygons:  # they are painted last, when the palette may be full
            self.palette.index(polygon.color)
        placed_stickers = _stickers_in(scene)
        colors_each = STICKER_COLORS // max(1, len(placed_stickers))
        self._indices_of = cache(
            partial(stickers.indices_of, palette=self.palette, most_colors=colors_each)
        )
        for placed in placed_stickers:
            self._indices_of(placed.sticker, stickers.size_of(placed))
        is_on_squares = isinstance(scene.layers[-1], Lattice)
        canvas_kind = TiledCanvas if is_on_squares else FigureCanvas
        self._canvas = canvas_kind(scene, self.palette)

    def paint(self, scene: Scene) -> Bytes:
        picture = self._canvas.paint(scene)
        for polygon in scene.polygons:
            self._paint_polygon(picture, polygon)
        return picture

    def image(self, picture: Bytes) -> Image.Image:
        """A picture that it painted, with its colours."""
        image = Image.fromarray(picture)
        image.putpalette(self.palette.colors[: self.palette.count].tobytes())
        return image

    def _paint_polygon(self, picture: Bytes, polygon: Polygon) -> None:
        under, weights, in_view = _overlap(picture, polygon)
        paint: Bytes | int = self.palette.index(polygon.color)
        if isinstance(polygon, PlacedSticker):
            paint = self._indices_of(polygon.sticker, stickers.size_of(polygon))[in_view]
        under[:] = self.palette.blend(under, paint, weights)


def still(scene: Scene) -> Image.Image:
    """The image has a palette, unless the scene has a sticker, which needs more colours."""
    if not _stickers_in(scene):
        painter = Painter(scene)
        return painter.image(painter.paint(scene))
    picture = np.array(still(replace(scene, polygons=())).convert("RGB"))
    for polygon in scene.polygons:
        _paint_in_full_color(picture, polygon)
    return Image.fromarray(picture)


def _stickers_in(scene: Scene) -> list[PlacedSticker]:
    return [polygon for polygon in scene.polygons if isinstance(polygon, PlacedSticker)]


def _paint_in_full_color(picture: Bytes, polygon: Polygon) -> None:
    under, weights, in_view = _overlap(picture, polygon)
    paint = np.array(rgb(polygon.color), np.uint8)
    if isinstance(polygon, PlacedSticker):
        paint = stickers.colors_of(polygon.sticker, stickers.size_of(polygon))[in_view]
    share = weights[..., np.newaxis] / np.float32(OPAQUE)
    under[:] = np.round(share * paint + (1 - share) * under)


class _Overlap(NamedTuple):
    """Where a polygon's stamp lies on a picture."""

    #: That part of the picture itself, and no copy.
    under: Bytes
    #: The weight of paint on each of its pixels.
    weights: Bytes
    #: Which rows and columns of the stamp those are.
    in_view: tuple[slice, slice]


def _overlap(picture: Bytes, polygon: Polygon) -> _Overlap:
    left, top, weights = polygon_stamp(polygon)
    # Cut off what lies above or left of the picture, and then what lies below or right of it.
    first_row = max(0, -top)
    first_column = max(0, -left)
    rows, columns = weights[first_row:, first_column:].shape
    under = picture[max(0, top) :, max(0, left) :][:rows, :columns]
    rows, columns = under.shape[:2]
    in_view = np.s_[first_row : first_row + rows, first_column : first_column + columns]
    return _Overlap(under, weights[in_view], in_view)
