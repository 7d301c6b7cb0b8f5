"""Paint whole scenes, as arrays of palette indices."""

from PIL import Image

from picmaze.model.arrays import Bytes
from picmaze.output.raster.figures import FigureCanvas
from picmaze.output.raster.palette import Palette
from picmaze.output.raster.stamps import polygon_stamp
from picmaze.output.raster.tiles import TiledCanvas
from picmaze.scene.lattice import Lattice
from picmaze.scene.shapes import Polygon, Scene


class Painter:
    """Paints scenes that have the size, background and cells of the one it was made for.

    It remembers its work from one scene to the next, so a film's frames come quickly.
    """

    def __init__(self, scene: Scene) -> None:
        self.palette = Palette()
        for polygon in scene.polygons:  # they are painted last, when the palette may be full
            self.palette.index(polygon.color)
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
        left, top, weights = polygon_stamp(polygon)
        # Cut off what lies above or left of the picture, and then what lies below or right of it.
        weights = weights[max(0, -top) :, max(0, -left) :]
        under = picture[max(0, top) :, max(0, left) :][: weights.shape[0], : weights.shape[1]]
        weights = weights[: under.shape[0], : under.shape[1]]
        under[:] = self.palette.blend(under, self.palette.index(polygon.color), weights)


def still(scene: Scene) -> Image.Image:
    painter = Painter(scene)
    return painter.image(painter.paint(scene))
