"""Paint scenes of a square maze as palette indices.

A maze has few different neighbourhoods, so the canvas is cut into cell-sized *tiles*, and each
kind of tile is painted once, as a *sprite*. From one scene to the next, only the tiles that
changed are copied.

A lattice's nodes need not line up with the tiles: posts are at the corners of cells. So a tile
overlaps the squares of up to four nodes of each lattice. What the tile looks like follows from the
arms and colours of those nodes, and a hash of them is the tile's *key*.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from math import floor

import numpy as np

from picmaze.model.arrays import Bytes, Ints
from picmaze.output.raster.palette import Palette
from picmaze.output.raster.stamps import ARM_SETS, Pen, stamps_of
from picmaze.scene.lattice import Lattice
from picmaze.scene.shapes import Scene

MOST_CACHED_BYTES = 20_000_000
SPRITE_OVERHEAD = 200  # bytes
# Multiplicative (Fibonacci) hashing, with a shift that brings the high bits down.
_MULTIPLIER, _SHIFT = np.uint64(0x9E3779B97F4A7C15), np.uint64(29)


@dataclass(frozen=True, eq=False)
class _Overlap:
    """The part of every tile that one of its four nodes of a lattice covers."""

    where: tuple[slice, slice]
    #: For each set of arms: the paint on that part, and a number shared by those that look alike.
    stamps: Bytes
    kinds: Ints
    #: For each tile: that node's arms, and the index of its colour.
    arms: Bytes
    paints: Bytes


@lru_cache(maxsize=128)
def _cut(pen: Pen, top: int, bottom: int, left: int, right: int) -> tuple[Bytes, Ints]:
    part = stamps_of(pen)[:, top:bottom, left:right]
    kinds: dict[bytes, int] = {}
    return part, np.array([kinds.setdefault(one.tobytes(), len(kinds)) for one in part], np.uint64)


class TiledCanvas:
    def __init__(self, scene: Scene, palette: Palette) -> None:
        self._palette = palette
        self._background = self._palette.index(scene.background)
        walls = scene.layers[-1]
        self._pitch = pitch = int(walls.pitch)
        self._size = width, height = int(scene.size[0]), int(scene.size[1])
        # Tiles line up with the cells, so the canvas starts a little outside the picture.
        self._overhang = [-floor(place) % pitch for place in (walls.origin.real, walls.origin.imag)]
        self._tiles = (height // pitch + 2, width // pitch + 2)
        self._canvas = np.zeros((self._tiles[0], pitch, self._tiles[1], pitch), np.uint8)
        self._keys: np.ndarray | None = None
        self._sprites: dict[int, Bytes] = {}

    def paint(self, scene: Scene) -> Bytes:
        lattices = [layer for layer in scene.layers if isinstance(layer, Lattice)]
        overlaps = [part for lattice in lattices for part in self._overlaps(lattice)]
        keys = self._keys_of(overlaps, scene)
        changed = np.ones(self._tiles, bool) if self._keys is None else keys != self._keys
        rows, columns = np.nonzero(changed)
        self._keys = keys
        if len(rows):
            wanted, first, which = np.unique(keys[rows, columns], True, True)
            sprites = self._sprites_for(wanted.tolist(), rows[first], columns[first], overlaps)
            self._canvas[rows, :, columns] = sprites[which]
        (left, top), (width, height) = self._overhang, self._size
        whole = self._canvas.reshape(self._tiles[0] * self._pitch, -1)
        return whole[top : top + height, left : left + width].copy()

    def _keys_of(self, overlaps: list[_Overlap], scene: Scene) -> np.ndarray:
        keys = np.zeros(self._tiles, np.uint64)
        for overlap in overlaps:
            kind = overlap.kinds.take(overlap.arms)
            paint = (overlap.paints * (kind > 0)).astype(np.uint64)  # kind 0 paints nothing
            keys = (keys + kind + paint * np.uint64(ARM_SETS)) * _MULTIPLIER
            keys ^= keys >> _SHIFT
        # The same arms look different in a lattice of another width.
        return keys + np.uint64(hash(tuple(lattice.width for lattice in scene.layers)) % 2**32)

    def _overlaps(self, lattice: Lattice) -> Iterator[_Overlap]:
        pitch, (x, y), (rows, columns) = (
            self._pitch,
            (lattice.origin.real, lattice.origin.imag),
            self._tiles,
        )
        left, top = floor(x - pitch / 2), floor(y - pitch / 2)  # of the first node's square
        pen = Pen(lattice.form, pitch, lattice.width, complex(x - left, y - top), lattice.opacity)
        # The node in whose square the canvas begins, and how far into that square it does.
        column, cut_x = divmod(-left - self._overhang[0], pitch)
        row, cut_y = divmod(-top - self._overhang[1], pitch)
        arms, paints = self._nodes_from(lattice, row, column)
        # Along each axis a tile shows the end of one node's square, then the start of the next's.
        spans_down = (0, cut_y, pitch, 0), (1, 0, cut_y, pitch - cut_y)
        spans_across = (0, cut_x, pitch, 0), (1, 0, cut_x, pitch - cut_x)
        for (down, y0, y1, at_y), (over, x0, x1, at_x) in product(spans_down, spans_across):
            if y1 > y0 and x1 > x0:
                nodes = np.s_[down : down + rows, over : over + columns]
                where = np.s_[at_y : at_y + y1 - y0, at_x : at_x + x1 - x0]
                yield _Overlap(where, *_cut(pen, y0, y1, x0, x1), arms[nodes], paints[nodes])

    def _nodes_from(self, lattice: Lattice, row: int, column: int) -> tuple[Bytes, Bytes]:
        """The arms and paints that the canvas shows, from a node that may lie off the lattice."""
        inks = np.array([self._palette.index(color) for color in lattice.colors], np.uint8)
        nodes = np.zeros((2, self._tiles[0] + 1, self._tiles[1] + 1), np.uint8)
        seen = np.s_[max(0, row) : row + nodes.shape[1], max(0, column) : column + nodes.shape[2]]
        arms = lattice.arms[seen]
        place = nodes[:, max(0, -row) :, max(0, -column) :][:, : arms.shape[0], : arms.shape[1]]
        place[0], place[1] = arms, inks.take(lattice.tones[seen])
        return nodes[0], nodes[1]

    def _sprites_for(
        self, keys: list[int], rows: Ints, columns: Ints, overlaps: list[_Overlap]
    ) -> Bytes:
        """The sprite for each key, given a tile that has that key."""
        if len(self._sprites) * (self._pitch**2 + SPRITE_OVERHEAD) > MOST_CACHED_BYTES:
            self._sprites.clear()
        if new := [at for at, key in enumerate(keys) if key not in self._sprites]:
            tiles = rows[new], columns[new]
            sprites = np.full((len(new), self._pitch, self._pitch), self._background, np.uint8)
            for overlap in overlaps:
                part, paints = sprites[:, *overlap.where], overlap.paints[tiles][:, None, None]
                part[:] = self._palette.blend(part, paints, overlap.stamps[overlap.arms[tiles]])
            self._sprites.update(zip((keys[at] for at in new), sprites, strict=True))
        return np.array([self._sprites[key] for key in keys])
