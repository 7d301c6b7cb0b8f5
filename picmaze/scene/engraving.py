"""Make walls swell with a photo's tone, as an engraver's lines do. Lengths are cells.

Each wall is cut into short pieces, which have widths of their own:

    ----====####====----        pale, dark, pale

On light paper a piece is wide where the photo is dark. The same widths on dark paper would give a
negative, so a finished engraving is swollen afresh when it is shown on the other kind of paper.
"""

import numpy as np
from scipy import ndimage

from picmaze.imaging import masks
from picmaze.model.arrays import Floats, Ints, Mask, Shape
from picmaze.model.clearance import clearance, ways_through
from picmaze.model.curves import Points, points_on
from picmaze.model.maze import Coat, Maze
from picmaze.model.mesh import Mesh

#: Tones are kept on a grid of samples, with this many along each side of a cell.
SAMPLES = 4
#: Each wall is cut into this many pieces.
PIECES = 5
#: The least and the greatest width of a piece.
THINNEST = 0.06
WIDEST = 0.51
#: Widths are rounded down to a multiple of this, so that the pieces share a few coats.
WIDTH_STEP = 0.03
#: The width of the outer wall, which shows nothing of the photo.
FRAME = 0.24
#: This share of the narrowest passage is kept free on each side of every passage's middle.
CLEAR = 0.3
#: The darkest tone has the width that this share of the pieces have no room to exceed.
DARKEST_QUANTILE = 0.75
#: The blur with which the page is seen from across a room.
EYE = 0.55
#: The least blur that carries a tone from the walls across the passages between them.
BETWEEN_WALLS = 0.35
#: Rounds of correcting the widths, and the share of the error that each takes away.
ROUNDS = 6
GAIN = 0.9
#: The darkest wash is this share of the way from the paper's colour to the walls'.
DEEPEST_SHADE = 0.42


def sample_shape(mesh: Mesh) -> Shape:
    """The rows and columns of the samples that cover a mesh."""
    height, width = mesh.extent
    return int(SAMPLES * height) + 2, int(SAMPLES * width) + 2


def sample_points(shape: Shape) -> Points:
    """The middle of each sample."""
    rows, columns = np.indices(shape) + 0.5
    return np.asarray((columns + 1j * rows) / SAMPLES)


def samples_at(points: Points, shape: Shape) -> tuple[Ints, Ints]:
    """The row and column of the sample at each point."""
    rows = (SAMPLES * points.imag).astype(int).clip(0, shape[0] - 1)
    columns = (SAMPLES * points.real).astype(int).clip(0, shape[1] - 1)
    return rows, columns


class Engraver:
    """Finds the widths of a maze's walls. A tone runs from 0, for the least ink, to 1."""

    def __init__(self, maze: Maze) -> None:
        self._maze = maze
        self._shape = sample_shape(maze.mesh)
        #: The samples that lie within the maze.
        self.floor = self._floor()

        points = points_on(maze.mesh.curves[maze.standing], PIECES)
        self._pieces = np.stack([points[:, :-1], points[:, 1:]], axis=-1).reshape(-1, 2)
        self._widest = self._widest_allowed(self._pieces)
        self._darkest = np.quantile(self._widest, DARKEST_QUANTILE)

    def walls(self, tones: Floats) -> list[Coat]:
        """The walls that show these tones, as a *coat* (curves that share a pen) for each width.

        Walls are missing at every passage, and crowd in other places. So the widths are corrected
        by feedback: the page is blurred, and the walls are widened where it is too pale.
        """
        # The mean length of wall in one square cell. Times a width, it is a share of ink.
        wall_per_cell = _lengths(self._pieces).sum() * SAMPLES**2 / self.floor.sum()
        ideal_widths = THINNEST + tones * (self._darkest - THINNEST)
        wanted_ink = wall_per_cell * ideal_widths * self.floor

        samples = samples_at(self._pieces.mean(1), self._shape)
        widths = (THINNEST + tones[samples] * (WIDEST - THINNEST)).clip(max=self._widest)
        for _ in range(ROUNDS):
            too_pale = _blurred(wanted_ink - self._ink_of(self._pieces, widths), EYE)
            widths = (widths + GAIN * too_pale[samples]).clip(THINNEST, self._widest)

        outer_edges, _, _ = self._maze.mesh.rim
        is_outer = np.isin(np.flatnonzero(self._maze.standing), outer_edges)
        widths[np.repeat(is_outer, PIECES)] = FRAME
        # The tiny addition keeps an exact multiple from being rounded down a whole step.
        steps = ((widths + 1e-6) / WIDTH_STEP).astype(int)
        return [
            Coat(self._pieces[steps == step], round(step * WIDTH_STEP, 2))
            for step in np.unique(steps).tolist()
        ]

    def tones_shown(self) -> Floats:
        """Read the tones back from a finished engraving: how much of their room its walls fill."""
        walls = [coat for coat in self._maze.coats if not coat.is_wash]
        pieces = np.vstack([coat.curves for coat in walls])
        widths = np.concatenate([np.full(len(coat.curves), coat.width) for coat in walls])
        fullest = self._widest_allowed(pieces).clip(max=self._darkest)
        swelling = _blurred(self._ink_of(pieces, widths - THINNEST), BETWEEN_WALLS)
        room = _blurred(self._ink_of(pieces, fullest - THINNEST), BETWEEN_WALLS)
        return np.asarray((swelling / (room + 1e-9)).clip(0, 1))

    def _widest_allowed(self, pieces: Points) -> Floats:
        """How wide each piece may be, and leave the way through every passage clear."""
        room = clearance(points_on(pieces, 2), [ways_through(self._maze)]).min(1)
        # A piece swells to both sides of its middle line, so may be twice as wide as its room.
        return np.asarray((2 * (room - CLEAR * self._maze.mesh.passage)).clip(THINNEST, WIDEST))

    def _ink_of(self, pieces: Points, widths: Floats) -> Floats:
        """The share of each sample that these pieces cover."""
        ink = np.zeros(self._shape)
        areas = widths * _lengths(pieces) * SAMPLES**2
        np.add.at(ink, samples_at(pieces.mean(1), self._shape), areas)
        return ink

    def _floor(self) -> Mask:
        """Draw every edge of the maze, and close up the cells between them."""
        mesh = self._maze.mesh
        # A side of -1 is the outside, which reads the False at the end.
        beside_a_cell = np.append(mesh.inside, False)[mesh.sides].any(0)
        along_edges = points_on(mesh.curves[beside_a_cell], 3 * SAMPLES).ravel()
        drawn: Mask = np.zeros(self._shape, bool)
        drawn[samples_at(along_edges, self._shape)] = True
        # It is eroded by one more than it was dilated, so that it stops within the outer wall.
        closed = masks.eroded(masks.dilated(np.pad(drawn, SAMPLES), SAMPLES - 1), SAMPLES)
        return closed[SAMPLES:-SAMPLES, SAMPLES:-SAMPLES]


def for_the_other_paper(maze: Maze) -> list[Coat]:
    """The coats that show an engraving on dark paper, if it was made for light, or the reverse."""
    engraver = Engraver(maze)
    return [*_reversed_washes(maze), *engraver.walls(1 - engraver.tones_shown())]


def _reversed_washes(maze: Maze) -> list[Coat]:
    """Return an engraving's *washes*, the pale fills under its walls, for the other paper.

    Grey ones lie one on another, each deeper than the paper. They are now laid on a deep ground,
    and each is as much paler than that. A coat's `fade` is 0 in full ink, and 1 in the paper's
    colour.
    """
    washes = [coat for coat in maze.coats if coat.is_wash]
    if any(coat.color for coat in washes):
        return washes  # a photo's own colours suit either paper
    ground = Coat(maze.mesh.rim.curves, width=0, fade=1 - DEEPEST_SHADE, is_wash=True)
    paling = [coat._replace(fade=min(1, ground.fade + 1 - coat.fade)) for coat in washes]
    return [ground, *paling]


def _lengths(pieces: Points) -> Floats:
    return np.asarray(np.abs(pieces[:, -1] - pieces[:, 0]))


def _blurred(ink: Floats, cells: float) -> Floats:
    return np.asarray(ndimage.gaussian_filter(ink, cells * SAMPLES))
