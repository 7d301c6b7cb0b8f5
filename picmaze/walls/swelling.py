"""Make walls swell where a photo is dark, as an engraver's lines do. Lengths are cells."""

import numpy as np
from scipy import ndimage, spatial

from picmaze.imaging import masks
from picmaze.imaging.tracing import contours, evenly
from picmaze.model.arrays import Box, Bytes, Floats, Ints, Mask
from picmaze.model.curves import Points, middles, pairs, points_on
from picmaze.model.maze import Coat, Ink, Maze, Photo
from picmaze.model.mesh import Mesh
from picmaze.route.shading import equalised
from picmaze.walls.framing import Interest
from picmaze.walls.line_network import LineNetwork

SAMPLES, PIECES = 4, 5  # to a cell; to a wall
THINNEST, WIDEST, GRADE = 0.06, 0.51, 0.03  # widths; and from one that is used to the next
FRAME = 0.24  # the outer wall
CLEAR = 0.3  # of the narrowest passage: what is kept free on each side of its middle
EYE, ROUNDS, GAIN = 0.55, 6, 0.9  # the blur of a view from afar; and feedback
SHARPENED = (1.2, 0.45), (4, 0.3)  # unsharp masks: the blur and the gain of each
SHADES, DEEPEST_SHADE = 6, 0.3  # in the wash; and the last, as a share of the walls' colour
BACKGROUND = 0.85  # of its contrast


class Tones:
    """How much of the paper the walls should cover, from 0 to 1, all over a maze."""

    def __init__(
        self, ink: Ink, photo: Photo, seen: Interest, box: Box, extent: tuple[float, float]
    ) -> None:
        self.shape = tuple(int(SAMPLES * side) + 2 for side in extent)
        depth = self._laid(photo.depth, box)
        within = self._laid(ink.mask, box, "constant" if photo.focus is None else "nearest")
        self._photo_box, self.covered = box, within > 0.5
        self.box: Box = 0, 0, self.shape[1] / SAMPLES, self.shape[0] / SAMPLES
        focus = within if photo.focus is None else self._laid(photo.focus, box)
        self.busy, wanted = self._laid(seen.busy, box), self._laid(seen.wanted, box)
        even = equalised(depth, within * (wanted + wanted.mean()) + 1e-9)
        even += sum(
            gain * (even - ndimage.gaussian_filter(even, SAMPLES * blur))
            for blur, gain in SHARPENED
        )
        self.wanted: Floats = (even * within * (BACKGROUND + (1 - BACKGROUND) * focus)).clip(0, 1)

    def laid_colors(self, colors: Bytes) -> Bytes:
        """The photo's colours, at each sample."""
        planes = [self._laid(plane, self._photo_box) for plane in colors.transpose(2, 0, 1)]
        return np.stack(planes, axis=-1).astype(np.uint8)

    def _laid(self, values: np.ndarray, box: Box, beyond: str = "nearest") -> Floats:
        left, top, right, bottom = (round(SAMPLES * edge) for edge in box)
        small = masks.resized(values, (max(1, bottom - top), max(1, right - left)))
        return np.asarray(
            ndimage.affine_transform(small, [1, 1], (-top, -left), self.shape, order=0, mode=beyond)
        )

    def pixels(self, points: Points) -> tuple[Ints, Ints]:
        rows, columns = (
            (SAMPLES * at).astype(int).clip(0, side - 1)
            for at, side in zip((points.imag, points.real), self.shape, strict=True)
        )
        return rows, columns


def floor_of(mesh: Mesh, tones: Tones) -> Mask:
    """The samples that lie within the maze."""
    edges = mesh.curves[np.append(mesh.inside, False)[mesh.sides].any(0)]
    drawn = np.pad(_spread(tones, points_on(edges, 3 * SAMPLES).ravel(), 1) > 0, SAMPLES)
    floor = masks.eroded(masks.dilated(drawn, SAMPLES - 1), SAMPLES)
    return floor[SAMPLES:-SAMPLES, SAMPLES:-SAMPLES]


def _widest(maze: Maze, pieces: Points) -> Floats:
    """How wide each piece of wall may be, and leave the way through every passage clear."""
    mesh, opened = maze.mesh, np.append(maze.passages, maze.route.door_edges).astype(int)
    mouths, sides = middles(mesh.curves[opened]), mesh.sides[:, opened]
    centres = np.where(np.append(mesh.inside, False)[sides], mesh.centres[sides], mouths)
    ways = spatial.KDTree(pairs(np.r_[mouths, centres.ravel(), (centres + mouths).ravel() / 2]))
    room = ways.query(pairs(points_on(pieces, 2)))[0].min(1) - CLEAR * mesh.passage
    return np.asarray((2 * room).clip(THINNEST, WIDEST))


def swollen(maze: Maze, tones: Tones, floor: Mask) -> list[Coat]:
    """The widths are corrected by feedback, for the walls that are missing and those that crowd."""
    mesh = maze.mesh
    points = points_on(mesh.curves[maze.standing], PIECES)
    pieces = np.stack([points[:, :-1], points[:, 1:]], axis=-1).reshape(-1, 2)
    spots, lengths, most = pieces.mean(1), np.abs(np.diff(pieces)[:, 0]), _widest(maze, pieces)
    at = tones.pixels(spots)
    widths = (THINNEST + tones.wanted[at] * (WIDEST - THINNEST)).clip(max=most)
    per_cell = lengths.sum() * SAMPLES**2 / floor.sum()
    wanted = per_cell * (THINNEST + tones.wanted * (np.quantile(most, 0.75) - THINNEST))
    wanted *= floor
    for _ in range(ROUNDS):
        error = ndimage.gaussian_filter(
            wanted - _spread(tones, spots, widths * lengths), EYE * SAMPLES
        )
        widths = (widths + GAIN * error[at]).clip(THINNEST, most)
    widths[np.repeat(np.isin(np.flatnonzero(maze.standing), mesh.rim[0]), PIECES)] = FRAME
    grades = ((widths + 1e-6) / GRADE).astype(int)
    return [
        Coat(pieces[grades == grade], round(grade * GRADE, 2))
        for grade in np.unique(grades).tolist()
    ]


def shading(tones: Tones, within: Mask) -> list[Coat]:
    """A faint wash, in layers. It gives the detail that is finer than the walls."""
    coats, values = [], np.pad(tones.wanted * within, 1)
    for step in range(1, SHADES + 1):
        lines = [
            evenly(line - (1 + 1j), 1.3) / SAMPLES for line in contours(values, step / (SHADES + 1))
        ]
        net = LineNetwork.of([line for line in lines if len(line) > 4])
        coats.append(
            Coat(net.points[net.ends.T], 0, round(1 - DEEPEST_SHADE * step / SHADES, 2), None, True)
        )
    return coats


def _spread(tones: Tones, spots: Points, areas: Floats | float) -> Floats:
    cover = np.zeros(tones.shape)
    np.add.at(cover, tones.pixels(spots), areas * SAMPLES**2)
    return cover
