"""Paint scenes of a curved maze as palette indices.

Cells and walls are rasterised once, into maps of their numbers. A frame is then a look-up, and
only in the rectangle where something has changed.
"""

from functools import cached_property
from math import ceil

import numpy as np

from picmaze.model.lattice import Bytes, Ints
from picmaze.model.mesh import Mesh, Points
from picmaze.output.raster.palette import OPAQUE, Palette
from picmaze.output.raster.stamps import SAMPLES
from picmaze.scene.shapes import Lattice, Scene

SPOTS_AT_ONCE = 200_000  # bounds the memory
LONGEST_SIDE = 1.35  # cells, for nearly every side


class CurvedCanvas:
    def __init__(self, scene: Scene, mesh: Mesh, palette: Palette) -> None:
        self._mesh, self._palette, walls = mesh, palette, scene.lattices[-1]
        self._shape = int(scene.size[1]), int(scene.size[0])
        self._origin, self._pitch, self._width = complex(*walls.origin), walls.pitch, walls.width
        self._background, self._wall = (
            palette.index(scene.background),
            palette.index(walls.colors[0]),
        )
        self._picture = np.full(self._shape, self._background, np.uint8)
        # The walls that stay, and the stones, are the same in every frame.
        self._lasting = [self._dots(each) for each in scene.lattices[:-1] if each.form == "round"]
        self._lasting.append((self._wall, self._stroked(np.flatnonzero(mesh.walls))[0]))
        self._floors: Bytes | None = None
        self._falling = np.zeros_like(mesh.walls)

    def paint(self, scene: Scene) -> Bytes:
        floors = np.full(self._mesh.centres.shape, self._background, np.uint8)
        for lattice in (each for each in scene.lattices if each.form == "tile"):
            inks = np.array([self._palette.index(color) for color in lattice.colors], np.uint8)
            floors = np.where(lattice.arms > 0, inks[lattice.tones], floors)
        falling = self._mesh.sides.walls(scene.lattices[-1].arms) & ~self._mesh.walls
        box = (
            np.s_[:, :]
            if self._floors is None or (falling != self._falling).any()
            else self._round(floors != self._floors)
        )
        self._floors, self._falling = floors, falling
        if (floors != self._background).any():
            part = np.append(np.uint8(self._background), floors).take(self._cell_map[box])
        else:
            part = np.full_like(self._picture[box], self._background)
        if falling.any():
            spots, weights, sides = self._falling_walls
            self._blend(part, spots[stands := falling[sides]], self._wall, weights[stands])
        for paint, weights in self._lasting:
            self._blend(
                part, spots := np.flatnonzero(weights[box]), paint, weights[box].ravel()[spots]
            )
        self._picture[box] = part
        return self._picture.copy()

    def _blend(self, part: Bytes, spots: Ints, paint: int, weights: Bytes) -> None:
        flat = part.ravel()
        flat[spots] = self._palette.blend(flat[spots], paint, weights)

    def _round(self, cells: np.ndarray) -> tuple[slice, slice]:
        """The pixels that these cells may cover."""
        spots, reach = self._pixels(self._mesh.centres[cells]), 2 * self._pitch
        if not len(spots):
            return np.s_[:0, :0]
        down, across = (
            slice(max(0, int(at.min() - reach)), max(0, int(at.max() + reach)))
            for at in (spots.imag, spots.real)
        )
        return down, across

    def _pixels(self, points: Points) -> Points:
        return np.asarray(self._origin + self._pitch * points)

    @cached_property
    def _cell_map(self) -> Ints:
        """One more than the number of the cell at each pixel, or 0.

        Where a side crosses a row of pixels, the number steps by the difference between its two
        cells, so a running sum along the row gives them all.
        """
        (height, width), shape = self._shape, self._mesh.centres.shape
        left, right = self._mesh.sides.beside(np.arange(1, shape[0] * shape[1] + 1).reshape(shape))
        lines = self._pixels(self._mesh.along(np.arange(len(left)), 2 + int(self._pitch > 8) * 3))
        one, other = lines[:, :-1].ravel(), lines[:, 1:].ravel()
        first, last = (
            np.ceil(end.imag - 0.5).clip(0, height).astype(np.int32) for end in (one, other)
        )
        counts = np.abs(last - first)
        piece = np.repeat(np.arange(len(one)), counts)
        row = (
            np.minimum(first, last)[piece]
            + np.arange(len(piece))
            - (counts.cumsum() - counts)[piece]
        )
        run = (other - one)[piece]
        x = one.real[piece] + (row + 0.5 - one.imag[piece]) * run.real / run.imag
        step = np.repeat(left - right, lines.shape[1] - 1)[piece] * np.sign(last - first)[piece]
        changes = np.zeros((height, width + 1), np.int32)
        np.add.at(
            changes.ravel(),
            row * (width + 1) + np.ceil(x - 0.5).clip(0, width).astype(int),
            step.astype(np.int32),
        )
        return np.ascontiguousarray(changes.cumsum(1, out=changes)[:, :-1])

    @cached_property
    def _falling_walls(self) -> tuple[Ints, Bytes, Ints]:
        """The pixels of the sides that are open in the end, their weights and their sides."""
        weights, sides = self._stroked(np.flatnonzero(~self._mesh.walls), numbered=True)
        spots = np.flatnonzero(weights)
        return spots, weights.ravel()[spots], sides.ravel()[spots]

    def _dots(self, lattice: Lattice) -> tuple[int, Bytes]:
        spots = self._pixels(self._mesh.centres[lattice.arms > 0])[:, None]
        return self._palette.index(lattice.colors[0]), self._swept(spots, lattice.width / 2, None)[
            0
        ]

    def _stroked(self, sides: Ints, numbered: bool = False) -> tuple[Bytes, Ints]:
        # Discs this far apart leave scallops that are too shallow to see.
        spacing = 0.9 * np.sqrt(self._width / 2)
        lines = self._mesh.along(sides, ceil(LONGEST_SIDE * self._pitch / spacing))
        return self._swept(self._pixels(lines), self._width / 2, sides if numbered else None)

    def _swept(self, lines: Points, radius: float, numbers: Ints | None) -> tuple[Bytes, Ints]:
        """The paint that a disc leaves at each point of each line, and the lines' numbers."""
        (height, width), reach = self._shape, ceil(radius + 0.5)
        canvas = np.zeros((height + 4 * reach, width + 4 * reach), np.uint8)
        owners = np.zeros(canvas.shape if numbers is not None else (4 * reach,) * 2, np.int32)
        # Each disc is one of a few stamps, by where it lies within its pixel.
        within = (np.arange(SAMPLES) + 0.5) / SAMPLES
        down, across = np.mgrid[-reach : reach + 1, -reach : reach + 1].reshape(2, -1)
        distances = np.hypot(down + 0.5 - within[:, None, None], across + 0.5 - within[:, None])
        stamps = np.round((radius + 0.5 - distances).clip(0, 1) * SAMPLES) * OPAQUE // SAMPLES
        touched = stamps.any((0, 1))
        stamps, offsets = (
            stamps[..., touched].astype(np.uint8),
            (down * canvas.shape[1] + across)[touched],
        )
        each = max(1, SPOTS_AT_ONCE // lines.shape[1] * 8 // len(offsets))
        for first in range(0, len(lines), each):
            spots = lines[first : first + each]
            y, x = (np.floor(SAMPLES * at).astype(np.int32) for at in (spots.imag, spots.real))
            rows, columns = (
                (y // SAMPLES).clip(-reach, height + reach - 1),
                (x // SAMPLES).clip(-reach, width + reach - 1),
            )
            places = ((rows + 2 * reach) * canvas.shape[1] + columns + 2 * reach)[
                ..., None
            ] + offsets
            paint = stamps[y % SAMPLES, x % SAMPLES]
            np.maximum.at(canvas.ravel(), places.ravel(), paint.ravel())
            if numbers is not None:
                mine = (paint == canvas.ravel()[places]) & (paint > 0)
                owners.ravel()[places[mine]] = numbers[first + np.nonzero(mine)[0]]
        inner = np.s_[2 * reach : -2 * reach, 2 * reach : -2 * reach]
        return np.ascontiguousarray(canvas[inner]), owners[inner]
