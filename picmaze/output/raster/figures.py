"""Paint scenes of any mesh as palette indices.

A layer's *figures* are lines, such as walls, or areas, such as cells. They stay where they are from
frame to frame, and only their colours change. So each layer is rasterised once, into maps that say
which figure each pixel belongs to. A frame is then a look-up of each figure's colour, and only in
the rectangle where one has changed.
"""

from functools import cached_property
from math import ceil

import numpy as np

from picmaze.model.arrays import Bytes, Ints
from picmaze.model.curves import Points
from picmaze.output.raster.areas import area_numbers
from picmaze.output.raster.lines import line_numbers, line_weights
from picmaze.output.raster.palette import NO_COLOR, Palette
from picmaze.scene.figures import FigureLayer
from picmaze.scene.shapes import Scene

#: Pixels that are repainted round a line, beyond its own width, for its smoothed edge.
FRINGE = 2
#: Cells that are wider than this, in pixels, have their curved edges cut into more pieces.
FINE_PITCH = 8
FEW_PIECES = 2
MORE_PIECES = 5

Rectangle = tuple[slice, slice]


class FigureCanvas:
    """The pixels of the last scene that was painted, and the maps of all its layers."""

    def __init__(self, scene: Scene, palette: Palette) -> None:
        self._palette = palette
        self._background = palette.index(scene.background)
        width, height = map(int, scene.size)
        self._picture = np.full((height, width), self._background, np.uint8)
        #: Every layer that any scene has had, by what makes it the same layer.
        self._layers: dict[tuple[object, ...], _RasterLayer] = {}

    def paint(self, scene: Scene) -> Bytes:
        """Return the scene's layers as (rows, columns) of palette indices."""
        paints = {self._rasterised(layer): self._paints_of(layer) for layer in _layers_of(scene)}
        # Every known layer is told its new colours. One that this scene lacks gets None.
        corners = np.concatenate(
            [layer.change_to(paints.get(layer)) for layer in self._layers.values()]
        )
        if len(corners):
            box = _pixels_round(corners.imag), _pixels_round(corners.real)
            part = np.full_like(self._picture[box], self._background)
            for layer in paints:
                layer.paint(part, box, self._palette)
            self._picture[box] = part
        return self._picture.copy()

    def _rasterised(self, layer: FigureLayer) -> "_RasterLayer":
        key = layer.figures, layer.origin, layer.width
        if key not in self._layers:
            self._layers[key] = _RasterLayer(layer, self._picture.shape)
        return self._layers[key]

    def _paints_of(self, layer: FigureLayer) -> Bytes:
        """The palette's index for each figure."""
        indices = np.array([self._palette.index(color) for color in layer.colors], np.uint8)
        return np.where(layer.shown, indices[layer.tones], NO_COLOR)


def _layers_of(scene: Scene) -> list[FigureLayer]:
    layers = [layer for layer in scene.layers if isinstance(layer, FigureLayer)]
    assert len(layers) == len(scene.layers), "a scene cannot mix figures and lattices"
    return layers


def _pixels_round(places: np.ndarray) -> slice:
    return slice(max(0, int(places.min())), max(0, ceil(places.max())))


class _RasterLayer:
    """One layer's figures in pixels, and the colour that each has now."""

    def __init__(self, layer: FigureLayer, shape: tuple[int, ...]) -> None:
        self._layer = layer
        self._shape = shape
        self._curves = layer.origin + layer.pitch * layer.figures.curves
        #: The area on each side of each curve, or -1. With None, the curves are the figures.
        self._sides = layer.figures.sides
        self._paints = np.full(len(layer.shown), NO_COLOR, np.uint8)

    def change_to(self, paints: Bytes | None) -> Points:
        """Take these as the figures' colours, or with None, hide them all.

        Returns the top left and bottom right of what must be repainted, or no points at all.
        """
        if paints is None:
            paints = np.full_like(self._paints, NO_COLOR)
        is_changed = paints != self._paints
        self._paints = paints
        if not is_changed.any():
            return np.empty(0)
        if self._sides is not None:
            # Go from the changed areas to the curves round them. A side of -1 reads the False.
            is_changed = np.append(is_changed, False)[self._sides].any(axis=0)
        points = self._curves[is_changed]
        reach = self._layer.width + FRINGE
        top_left = complex(points.real.min(), points.imag.min()) - complex(reach, reach)
        bottom_right = complex(points.real.max(), points.imag.max()) + complex(reach, reach)
        return np.array([top_left, bottom_right])

    def paint(self, part: Bytes, box: Rectangle, palette: Palette) -> None:
        """Paint its figures on `part`, which is this box of the picture."""
        if (self._paints == NO_COLOR).all():
            return
        if self._sides is None:
            self._paint_lines(part, box, palette)
        else:
            self._paint_areas(part, box)

    def _paint_areas(self, part: Bytes, box: Rectangle) -> None:
        """Paint the areas that are shown. Their edges are not smoothed, since walls cover them."""
        # The map numbers the areas from 1, and has 0 outside them all.
        by_number = np.append(np.uint8(NO_COLOR), self._paints)
        paints = by_number.take(self._area_numbers[box], mode="clip")
        np.copyto(part, paints, where=paints != NO_COLOR)

    def _paint_lines(self, part: Bytes, box: Rectangle, palette: Palette) -> None:
        weights = self._line_weights[box].ravel()
        pixels = np.flatnonzero(weights)
        if (self._paints == self._paints[0]).all():  # then which line is where does not matter
            paints = self._paints[:1]
        else:
            paints = self._paints.take(self._line_numbers[box].ravel()[pixels])
            is_shown = paints != NO_COLOR
            pixels = pixels[is_shown]
            paints = paints[is_shown]
        part.ravel()[pixels] = palette.blend(part.ravel()[pixels], paints, weights[pixels])

    @cached_property
    def _area_numbers(self) -> Ints:
        assert self._sides is not None
        pieces = MORE_PIECES if self._layer.pitch > FINE_PITCH else FEW_PIECES
        is_straight = self._curves.shape[1] == 2
        return area_numbers(self._curves, self._sides, 1 if is_straight else pieces, self._shape)

    @cached_property
    def _line_weights(self) -> Bytes:
        return line_weights(self._curves, self._layer.width, self._layer.opacity, self._shape)

    @cached_property
    def _line_numbers(self) -> Ints:
        return line_numbers(self._curves, self._layer.width, self._layer.opacity, self._shape)
