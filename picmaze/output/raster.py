"""Paint scenes as palette indices.

A maze has few different neighbourhoods, so the canvas is cut into cell-sized tiles and each kind
of tile is painted once. From one scene to the next, only the tiles that changed are copied.
"""

from collections.abc import Iterator
from functools import lru_cache
from math import floor

import numpy as np
from PIL import Image, ImageDraw

from picmaze.grid import EAST, NORTH, SOUTH, WEST, Bytes, Ints
from picmaze.output.palette import OPAQUE, Palette
from picmaze.scene.shapes import BENDS, Lattice, Polygon, Scene

SAMPLES = 4  # to a pixel's side; a curved edge gets as many steps of shade
MOST_CACHED_BYTES = 20_000_000
_SCRAMBLE = np.uint64(0x9E3779B97F4A7C15)


@lru_cache(maxsize=32)
def _stamps(form: str, pitch: int, width: float, centre: complex, opacity: float) -> Bytes:
    """For each set of arms, the weight of paint on each pixel of a node's square."""
    if form == "tile":
        return np.repeat(np.uint8([0, *[OPAQUE] * 31]), pitch**2).reshape(32, pitch, pitch)  # type: ignore[arg-type]
    samples = SAMPLES if form == "round" else 1
    spots = (np.arange(pitch * samples, dtype=np.float32) + 0.5) / samples
    x, y = np.broadcast_arrays(spots - centre.real, spots[:, None] - centre.imag)
    hub = np.hypot(x, y) if form == "round" else np.maximum(abs(x), abs(y))
    bars = {EAST: (x, y), SOUTH: (y, x), WEST: (-x, y), NORTH: (-y, x)}
    stamps = np.zeros((32, pitch, pitch), np.uint8)
    for arms in range(1, 32):
        if form == "round" and arms in BENDS:
            across, down = x if arms & EAST else -x, y if arms & SOUTH else -y
            from_pivot = np.hypot((pitch / 2 - across).clip(0), (pitch / 2 - down).clip(0))
            covered = abs(from_pivot - pitch / 2) < width / 2
        else:
            covered = hub < width / 2
            for arm, (along, aside) in bars.items():
                if arms & arm:
                    covered |= (along >= 0) & (abs(aside) < width / 2)
        share = covered.reshape(pitch, samples, pitch, samples).mean((1, 3))
        stamps[arms] = (np.round(share * SAMPLES) / SAMPLES * opacity * OPAQUE).round()
    return stamps


@lru_cache(maxsize=128)
def _quarter(stamp: tuple[object, ...], *cut: int) -> tuple[Bytes, Ints]:
    """A part of the stamps, and a number for each set of arms that is shared by those alike."""
    part = _stamps(*stamp)[:, cut[0] : cut[1], cut[2] : cut[3]]
    kinds: dict[bytes, int] = {}
    return part, np.array([kinds.setdefault(one.tobytes(), len(kinds)) for one in part], np.uint64)


@lru_cache(maxsize=64)
def _polygon_weights(points: tuple[float, ...]) -> Bytes:
    size = int(max(points[::2])) + 1, int(max(points[1::2])) + 1
    mask = Image.new("L", (size[0] * SAMPLES, size[1] * SAMPLES))
    ImageDraw.Draw(mask).polygon([value * SAMPLES - 0.5 for value in points], 255)
    steps = np.round(np.asarray(mask.reduce(SAMPLES)) / 255 * SAMPLES)
    return np.asarray(steps * OPAQUE // SAMPLES, np.uint8)


class Painter:
    """Paints scenes that have the size, background and cells of the one it was made for."""

    def __init__(self, scene: Scene) -> None:
        self.palette = Palette()
        self._background = self.palette.index(scene.background)
        walls = scene.lattices[-1]
        self._pitch = pitch = int(walls.pitch)
        self._size = width, height = int(scene.size[0]), int(scene.size[1])
        # Tiles line up with the cells, so the canvas starts a little outside the picture.
        self._overhang = [-floor(place) % pitch for place in walls.origin]
        self._tiles = (height // pitch + 2, width // pitch + 2)
        self._canvas = np.zeros((self._tiles[0], pitch, self._tiles[1], pitch), np.uint8)
        self._keys: np.ndarray | None = None
        self._sprites: dict[int, Bytes] = {}

    def paint(self, scene: Scene) -> Bytes:
        quarters = [part for lattice in scene.lattices for part in self._quarters(lattice)]
        keys = np.zeros(self._tiles, np.uint64)
        for _, _, kinds, arms, paints in quarters:
            kind = kinds.take(arms)
            keys = (
                keys + kind + (paints * (kind > 0)).astype(np.uint64) * np.uint64(32)
            ) * _SCRAMBLE
            keys ^= keys >> np.uint64(29)
        keys += np.uint64(hash(tuple(lattice.width for lattice in scene.lattices)) % 2**32)
        rows, columns = np.nonzero(
            keys != (keys + np.uint64(1) if self._keys is None else self._keys)
        )
        self._keys = keys
        if len(rows):
            wanted, first, which = np.unique(keys[rows, columns], True, True)
            sprites = self._sprites_for(wanted.tolist(), rows[first], columns[first], quarters)
            self._canvas[rows, :, columns] = sprites[which]
        (left, top), (width, height) = self._overhang, self._size
        whole = self._canvas.reshape(self._tiles[0] * self._pitch, -1)
        picture = whole[top : top + height, left : left + width].copy()
        for polygon in scene.polygons:
            self._paint_polygon(picture, polygon)
        return picture

    def image(self, picture: Bytes) -> Image.Image:
        image = Image.fromarray(picture)
        image.putpalette(self.palette.colors[: self.palette.count].tobytes())
        return image

    def _quarters(
        self, lattice: Lattice
    ) -> Iterator[tuple[tuple[slice, slice], Bytes, Ints, Bytes, Bytes]]:
        """A tile overlaps up to four nodes' squares.

        For each: where in the tile, its stamps and their kinds, and every tile's arms and paint.
        """
        pitch, (x, y) = self._pitch, lattice.origin
        left, top = floor(x - pitch / 2), floor(y - pitch / 2)
        stamp = lattice.form, pitch, lattice.width, complex(x - left, y - top), lattice.opacity
        column, cut_x = divmod(-left - self._overhang[0], pitch)
        row, cut_y = divmod(-top - self._overhang[1], pitch)
        inks = np.array([self.palette.index(color) for color in lattice.colors], np.uint8)
        nodes = np.zeros((2, self._tiles[0] + 1, self._tiles[1] + 1), np.uint8)
        seen = np.s_[max(0, row) : row + nodes.shape[1], max(0, column) : column + nodes.shape[2]]
        arms = lattice.arms[seen]
        place = nodes[:, max(0, -row) :, max(0, -column) :][:, : arms.shape[0], : arms.shape[1]]
        place[0], place[1] = arms, inks.take(lattice.tones[seen])
        for down, (y0, y1, at_y) in enumerate(((cut_y, pitch, 0), (0, cut_y, pitch - cut_y))):
            for over, (x0, x1, at_x) in enumerate(((cut_x, pitch, 0), (0, cut_x, pitch - cut_x))):
                if y1 > y0 and x1 > x0:
                    arms, paints = nodes[
                        :, down : down + self._tiles[0], over : over + self._tiles[1]
                    ]
                    where = np.s_[at_y : at_y + y1 - y0, at_x : at_x + x1 - x0]
                    yield where, *_quarter(stamp, y0, y1, x0, x1), arms, paints

    def _sprites_for(
        self,
        keys: list[int],
        rows: Ints,
        columns: Ints,
        quarters: list[tuple[tuple[slice, slice], Bytes, Ints, Bytes, Bytes]],
    ) -> Bytes:
        if len(self._sprites) * (self._pitch**2 + 200) > MOST_CACHED_BYTES:
            self._sprites.clear()
        if new := [at for at, key in enumerate(keys) if key not in self._sprites]:
            tiles = rows[new], columns[new]
            sprites = np.full((len(new), self._pitch, self._pitch), self._background, np.uint8)
            for where, stamps, _, arms, paints in quarters:
                part = sprites[:, *where]
                part[:] = self.palette.blend(
                    part, paints[tiles][:, None, None], stamps[arms[tiles]]
                )
            self._sprites.update(zip((keys[at] for at in new), sprites, strict=True))
        return np.array([self._sprites[key] for key in keys])

    def _paint_polygon(self, picture: Bytes, polygon: Polygon) -> None:
        corner = np.floor(polygon.points.min(0))
        weights = _polygon_weights(tuple((polygon.points - corner).round(2).ravel().tolist()))
        left, top = int(corner[0]), int(corner[1])
        weights = weights[max(0, -top) :, max(0, -left) :]
        under = picture[max(0, top) :, max(0, left) :][: weights.shape[0], : weights.shape[1]]
        weights = weights[: under.shape[0], : under.shape[1]]
        under[:] = self.palette.blend(under, self.palette.index(polygon.color), weights)


def still(scene: Scene) -> Image.Image:
    painter = Painter(scene)
    return painter.image(painter.paint(scene))
