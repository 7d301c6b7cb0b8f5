"""Paint whole scenes, as arrays of palette indices; or a rich still, in full colour."""

from dataclasses import replace
from functools import cache, partial
from typing import NamedTuple

import numpy as np
from PIL import Image

from picmaze.model.arrays import Bytes
from picmaze.output.raster import stickers
from picmaze.output.raster.figures import FigureCanvas
from picmaze.output.raster.palette import NO_COLOR, OPAQUE, Palette
from picmaze.output.raster.stamps import SPARE_PIXELS, polygon_stamp
from picmaze.output.raster.tiles import TiledCanvas
from picmaze.scene.lattice import Lattice
from picmaze.scene.shapes import PlacedSticker, Polygon, Scene

#: The colours of the palette that a film's stickers share. The rest are for the maze and its scene.
STICKER_COLORS = 96
#: With more polygons than this, finding those that need repainting is quicker than painting all.
MANY_POLYGONS = 40
#: Pillow's opacity, up to 255, for each weight of paint.
ALPHAS = np.linspace(0, 255, OPAQUE + 1).round().astype(np.uint8)

#: Left, top, right and bottom.
PixelBox = tuple[int, int, int, int]


class _Painting(NamedTuple):
    """A frame that was painted: its layers alone, where each polygon was, and the whole."""

    layers: Bytes
    boxes: dict[Polygon, PixelBox]
    picture: Bytes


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
        # Stickers, too, take their colours now, while the palette has room.
        for placed in placed_stickers:
            self._indices_of(placed.sticker, stickers.size_of(placed))
        is_on_squares = isinstance(scene.layers[-1], Lattice)
        canvas_kind = TiledCanvas if is_on_squares else FigureCanvas
        self._canvas = canvas_kind(scene, self.palette)
        nothing = np.full((1, 1), NO_COLOR, np.uint8)  # which differs from every pixel
        self._before = _Painting(nothing, {}, nothing)

    def paint(self, scene: Scene) -> Bytes:
        """Return the scene as (rows, columns) of indices into `palette`."""
        picture = self._canvas.paint(scene)
        if len(scene.polygons) > MANY_POLYGONS:
            return self._patched(picture, scene.polygons)
        for polygon in scene.polygons:
            self._paint_polygon(picture, polygon)
        return picture

    def _patched(self, layers: Bytes, polygons: tuple[Polygon, ...]) -> Bytes:
        """Paint the polygons over the layers, but only where anything differs from last time."""
        before = self._before
        boxes = {each: before.boxes.get(each) or _box_of(each) for each in polygons}
        is_changed = layers != before.layers
        # A polygon that is in just one of the two frames has come or gone.
        for polygon in boxes.keys() ^ before.boxes.keys():
            left, top, right, bottom = boxes.get(polygon) or before.boxes[polygon]
            is_changed[top:bottom, left:right] = True

        picture = layers.copy()
        left, top, right, bottom = Image.fromarray(is_changed).getbbox() or (0, 0, 0, 0)
        for polygon, box in boxes.items():
            if box[0] < right and box[1] < bottom and box[2] > left and box[3] > top:
                self._paint_polygon(picture[top:bottom, left:right], polygon, left, top)
        # Only the box round the changes was painted, so the rest is taken from the last frame.
        picture = np.where(is_changed, picture, before.picture)
        self._before = _Painting(layers, boxes, picture)
        return picture

    def image(self, picture: Bytes) -> Image.Image:
        """A picture that it painted, with its colours."""
        image = Image.fromarray(picture)
        image.putpalette(self.palette.colors[: self.palette.count].tobytes())
        return image

    def _paint_polygon(self, part: Bytes, polygon: Polygon, left: int = 0, top: int = 0) -> None:
        """On a part of the picture that begins at this column and row."""
        under, weights, in_view = _overlap(part, polygon, left, top)
        touched = weights > 0  # an outline touches few of the pixels in its box
        paint: Bytes | int = self.palette.index(polygon.color)
        if isinstance(polygon, PlacedSticker):
            paint = self._indices_of(polygon.sticker, stickers.size_of(polygon))[in_view][touched]
        under[touched] = self.palette.blend(under[touched], paint, weights[touched])


def still(scene: Scene) -> Image.Image:
    """The image has a palette, unless a sticker or a landscape needs more colours than that."""
    if len(scene.polygons) <= MANY_POLYGONS and not _stickers_in(scene):
        painter = Painter(scene)
        return painter.image(painter.paint(scene))
    image = still(replace(scene, polygons=())).convert("RGB")
    for polygon in scene.polygons:
        _paint_in_full_color(image, polygon)
    return image


def _stickers_in(scene: Scene) -> list[PlacedSticker]:
    return [polygon for polygon in scene.polygons if isinstance(polygon, PlacedSticker)]


def _paint_in_full_color(image: Image.Image, polygon: Polygon) -> None:
    left, top, weights = polygon_stamp(polygon)
    mask = Image.fromarray(ALPHAS[weights])
    paint: Image.Image | str = polygon.color
    if isinstance(polygon, PlacedSticker):
        colors = stickers.colors_of(polygon.sticker, stickers.size_of(polygon))
        paint = Image.fromarray(colors).crop((0, 0, *mask.size))
    image.paste(paint, (left, top), mask)


class _Overlap(NamedTuple):
    """Where a polygon's stamp lies on a picture."""

    #: That part of the picture itself, and no copy.
    under: Bytes
    #: The weight of paint on each of its pixels.
    weights: Bytes
    #: Which rows and columns of the stamp those are.
    in_view: tuple[slice, slice]


def _box_of(polygon: Polygon) -> PixelBox:
    """Return a box that holds all of its stamp."""
    points = np.concatenate([polygon.points, *polygon.more])
    left, top = points.min(axis=0).clip(min=0).astype(int)
    right, bottom = (points.max(axis=0) + SPARE_PIXELS).clip(min=0).astype(int)
    return left, top, right, bottom


def _overlap(picture: Bytes, polygon: Polygon, its_left: int, its_top: int) -> _Overlap:
    """Lay a polygon's stamp on a picture, whose corner is at `its_left`, `its_top` in the scene."""
    left, top, weights = polygon_stamp(polygon)
    left -= its_left
    top -= its_top
    # Cut off what lies above or left of the picture, and then what lies below or right of it.
    first_row = max(0, -top)
    first_column = max(0, -left)
    rows, columns = weights[first_row:, first_column:].shape
    under = picture[max(0, top) :, max(0, left) :][:rows, :columns]
    rows, columns = under.shape[:2]
    in_view = np.s_[first_row : first_row + rows, first_column : first_column + columns]
    return _Overlap(under, weights[in_view], in_view)
