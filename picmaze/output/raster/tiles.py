"""Paint scenes of a square maze as palette indices.

A maze has few different neighbourhoods, so the canvas is cut into cell-sized *tiles*, and each
kind of tile is painted once, as a *sprite*. From one scene to the next, only the tiles that
changed are copied.

A lattice's nodes need not line up with the tiles. The walls' nodes are the posts, so each tile
overlaps the squares of four of them:

    +-------+-------+
    |       |       |
    |   o===|===o   |       o    a node, in the middle of its square
    +---#---+---#---+       =#   the edge of one tile
    |   o===|===o   |
    |       |       |
    +-------+-------+

What a tile looks like follows from the arms and colours of those nodes, in every lattice. A hash of
them is the tile's *key*, and tiles with the same key share a sprite.

A *stamp* is the weight of paint that a node puts on each pixel of its square (`stamps.py`).
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from math import floor
from typing import NamedTuple

import numpy as np

from picmaze.model.arrays import Bytes, Ints
from picmaze.output.raster.palette import Palette
from picmaze.output.raster.stamps import ARM_SETS, NodePen, stamps_of
from picmaze.scene.lattice import Lattice
from picmaze.scene.shapes import Scene

#: When the sprites take more memory than this, they are all forgotten.
MOST_CACHED_BYTES = 20_000_000
#: What a sprite takes apart from its pixels, in bytes.
SPRITE_OVERHEAD = 200
#: For multiplicative (Fibonacci) hashing: 2 ** 64 over the golden ratio.
HASH_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
#: Multiplying mixes only the high bits well, so they are shifted down this far and mixed in.
HASH_SHIFT = np.uint64(29)


class _Span(NamedTuple):
    """Along one axis, the pixels of every tile that one of two nodes' squares covers."""

    #: 0 for the first of those nodes, and 1 for the next.
    node: int
    #: From and to, in the node's square.
    start: int
    stop: int
    in_tile: slice


@dataclass(frozen=True, eq=False)
class _Overlap:
    """The part of every tile that one of its four nodes of a lattice covers."""

    where: tuple[slice, slice]
    #: For each set of arms: the paint on that part.
    stamps: Bytes
    #: For each set of arms: a number that is shared by those that look alike there. 0 is no paint.
    looks: Ints
    #: For each tile: that node's arms.
    arms: Bytes
    #: For each tile: the index of that node's colour.
    paints: Bytes


class TiledCanvas:
    """The pixels of the last scene that was painted, and the sprites that have been made so far."""

    def __init__(self, scene: Scene, palette: Palette) -> None:
        self._palette = palette
        self._background = palette.index(scene.background)
        self._width, self._height = map(int, scene.size)
        walls = scene.layers[-1]
        self._pitch = pitch = int(walls.pitch)
        # Tiles line up with the cells, so the canvas starts this many pixels outside the picture.
        self._spare_left = -floor(walls.origin.real) % pitch
        self._spare_top = -floor(walls.origin.imag) % pitch
        # Two more than fit wholly, for a part of a tile at each end.
        rows = self._height // pitch + 2
        columns = self._width // pitch + 2
        self._shape = rows, columns
        #: By a tile's row, a pixel's row in it, a tile's column, and a pixel's column in it.
        self._canvas = np.zeros((rows, pitch, columns, pitch), np.uint8)
        #: Of the scene that the canvas shows.
        self._keys: np.ndarray | None = None
        self._sprites: dict[int, Bytes] = {}

    def paint(self, scene: Scene) -> Bytes:
        """Return the scene's layers as (rows, columns) of palette indices."""
        lattices = [layer for layer in scene.layers if isinstance(layer, Lattice)]
        overlaps = [overlap for lattice in lattices for overlap in self._overlaps(lattice)]
        keys = self._keys_of(overlaps, scene)
        is_changed = np.ones(self._shape, bool) if self._keys is None else keys != self._keys
        self._keys = keys
        rows, columns = np.nonzero(is_changed)
        if len(rows):
            # The different keys, one changed tile that has each, and each changed tile's key among
            # them.
            wanted, examples, which = np.unique(
                keys[rows, columns], return_index=True, return_inverse=True
            )
            sprites = self._sprites_for(
                wanted.tolist(), rows[examples], columns[examples], overlaps
            )
            self._canvas[rows, :, columns] = sprites[which]
        pixels = self._canvas.reshape(self._shape[0] * self._pitch, -1)
        return pixels[self._spare_top :, self._spare_left :][: self._height, : self._width].copy()

    def _keys_of(self, overlaps: list[_Overlap], scene: Scene) -> np.ndarray:
        """Return each tile's key: a hash of the look and the colour of every overlap on it."""
        keys = np.zeros(self._shape, np.uint64)
        for overlap in overlaps:
            # Look + ARM_SETS * colour is one number for the two. Where a node puts no paint, its
            # colour is left out, so that tiles which look alike still share a key.
            color_steps = np.where(overlap.looks > 0, ARM_SETS, 0).astype(np.uint16)
            keys += overlap.looks.take(overlap.arms)
            keys += overlap.paints * color_steps.take(overlap.arms)
            keys *= HASH_MULTIPLIER
            keys ^= keys >> HASH_SHIFT
        # The same arms look different in a lattice of another width.
        widths = tuple(lattice.width for lattice in scene.layers)
        return keys + np.uint64(hash(widths) % 2**32)

    def _overlaps(self, lattice: Lattice) -> Iterator[_Overlap]:
        """Yield the parts of a tile that a lattice's nodes cover: one, two or four."""
        pitch = self._pitch
        # The corner of the first node's square, in the picture.
        left = floor(lattice.origin.real - pitch / 2)
        top = floor(lattice.origin.imag - pitch / 2)
        centre = lattice.origin - complex(left, top)
        pen = NodePen(lattice.form, pitch, lattice.width, centre, lattice.opacity)
        # The node in whose square the canvas begins, and how far into that square it does.
        first_column, cut_x = divmod(-left - self._spare_left, pitch)
        first_row, cut_y = divmod(-top - self._spare_top, pitch)
        arms, paints = self._nodes_from(lattice, first_row, first_column)
        rows, columns = self._shape
        for down, across in product(_spans(cut_y, pitch), _spans(cut_x, pitch)):
            stamps, looks = _cut_stamps(pen, down.start, down.stop, across.start, across.stop)
            nodes = np.s_[down.node : down.node + rows, across.node : across.node + columns]
            where = down.in_tile, across.in_tile
            yield _Overlap(where, stamps, looks, arms[nodes], paints[nodes])

    def _nodes_from(self, lattice: Lattice, row: int, column: int) -> tuple[Bytes, Bytes]:
        """The arms and paints of all the nodes that the canvas shows, given the first.

        The canvas may reach past the lattice on any side, and there the nodes have no arms.
        """
        rows, columns = (count + 1 for count in self._shape)
        arms = np.zeros((rows, columns), np.uint8)
        paints = np.zeros((rows, columns), np.uint8)
        in_lattice = np.s_[max(0, row) : row + rows, max(0, column) : column + columns]
        seen_rows, seen_columns = lattice.arms[in_lattice].shape
        top = max(0, -row)
        left = max(0, -column)
        in_canvas = np.s_[top : top + seen_rows, left : left + seen_columns]
        indices = np.array([self._palette.index(color) for color in lattice.colors], np.uint8)
        arms[in_canvas] = lattice.arms[in_lattice]
        paints[in_canvas] = indices.take(lattice.tones[in_lattice])
        return arms, paints

    def _sprites_for(
        self, keys: list[int], rows: Ints, columns: Ints, overlaps: list[_Overlap]
    ) -> Bytes:
        """The sprite for each key, given the row and the column of a tile that has that key."""
        if len(self._sprites) * (self._pitch**2 + SPRITE_OVERHEAD) > MOST_CACHED_BYTES:
            self._sprites.clear()
        new = [at for at, key in enumerate(keys) if key not in self._sprites]
        if new:
            tiles = rows[new], columns[new]
            sprites = np.full((len(new), self._pitch, self._pitch), self._background, np.uint8)
            for overlap in overlaps:
                part = sprites[:, *overlap.where]
                paints = overlap.paints[tiles][:, None, None]
                weights = overlap.stamps[overlap.arms[tiles]]
                part[:] = self._palette.blend(part, paints, weights)
            self._sprites.update(zip((keys[at] for at in new), sprites, strict=True))
        return np.array([self._sprites[key] for key in keys])


def _spans(cut: int, pitch: int) -> list[_Span]:
    """A tile shows the end of one node's square, from `cut`, and then the start of the next's."""
    spans = [_Span(0, cut, pitch, slice(0, pitch - cut))]
    if cut > 0:
        spans.append(_Span(1, 0, cut, slice(pitch - cut, pitch)))
    return spans


@lru_cache(maxsize=128)
def _cut_stamps(pen: NodePen, top: int, bottom: int, left: int, right: int) -> tuple[Bytes, Ints]:
    """Return this part of each of the pen's stamps, and a number that identical parts share.

    The first stamp has no arms and is blank, so 0 stands for no paint.
    """
    stamps = stamps_of(pen)[:, top:bottom, left:right]
    numbers: dict[bytes, int] = {}
    looks = [numbers.setdefault(stamp.tobytes(), len(numbers)) for stamp in stamps]
    return stamps, np.array(looks, np.uint64)
