"""Divide the paper round a drawing into cells, in bands that follow its lines.

Seeds are sown along the contours of the distance from the ink, and grown by a compact watershed
that the ink masks. So no cell can straddle a line.
"""

from dataclasses import dataclass
from math import dist

import numpy as np
from scipy import ndimage, spatial
from skimage.segmentation import watershed

from picmaze.imaging import masks
from picmaze.imaging.tracing import contours, evenly
from picmaze.model.arrays import Floats, Ints, Mask
from picmaze.model.curves import Points
from picmaze.walls.layout import Layout

PIXELS = 12  # to a cell; the lengths below are cells
ALONG, APART = 1.2, 0.84  # between seeds: on one contour, and at least
ROOMY = 0.34  # from the ink's edge: the least that a cell's centre needs
ON_A_CONTOUR = 0.42  # and the least for a seed that is sown on one
SMALLEST_PART = 1.3  # square cells of roomy floor: a smaller part, such as an eye, stays closed
LLOYD_STEPS = 2
ROOM_WALL = 0.3  # how much further a room reaches than the floor that was marked out for it
OUTSIDE = 1  # its label


@dataclass(frozen=True, eq=False)
class Cells:
    #: For each pixel. After `OUTSIDE` come the rooms, the other cells, and the closed parts.
    labels: Ints
    #: By label: whether it can be entered, and whether it is a room.
    is_open: Mask
    is_room: Mask
    #: The distances whose contours the seeds were sown on.
    field: Floats


def pixels_of(points: Points) -> tuple[Ints, Ints]:
    """Rows and columns. The pixels begin one cell outside the maze."""
    return (PIXELS * (points.imag + 1)).astype(int), (PIXELS * (points.real + 1)).astype(int)


def points_of(rows: Ints | Floats, columns: Ints | Floats) -> Points:
    return np.asarray((columns + 1j * rows + (0.5 + 0.5j)) / PIXELS - (1 + 1j))


def ruled(shape: tuple[int, ...], lines: Points) -> Mask:
    """The pixels that rows of two points pass through."""
    counts = 2 + (PIXELS * np.abs(lines[:, 1] - lines[:, 0])).astype(int)
    line = np.repeat(np.arange(len(lines)), counts)
    share = (np.arange(len(line)) - (counts.cumsum() - counts)[line]) / (counts - 1)[line]
    rows, columns = pixels_of(lines[line, 0] + share * (lines[line, 1] - lines[line, 0]))
    mask = np.zeros(shape, bool)
    mask[rows.clip(0, shape[0] - 1), columns.clip(0, shape[1] - 1)] = True
    return mask


def distance_from(mask: Mask) -> Floats:
    return np.asarray(ndimage.distance_transform_edt(~mask) / PIXELS, np.float32)


def short_distance_from(mask: Mask) -> Floats:
    """Only up to a cell, which is much quicker."""
    return masks.distance(mask, PIXELS) / PIXELS


def grow_cells(
    barrier: Mask,
    outside: Mask,
    rooms: Mask,
    from_ink: Floats,
    space: Floats,
    layout: Layout,
) -> Cells:
    """`space` is the distance from any edge of ink or frame. A room is one cell, however large."""
    roomy = masks.parts_of_at_least((space > ROOMY) & ~outside, SMALLEST_PART * PIXELS**2)
    floors = ndimage.label(rooms & ~barrier & ~outside)[0]
    markers = np.unique(floors * (roomy & (floors > 0)), return_inverse=True)[1]
    if count := markers.max():
        from_rooms = distance_from(markers > 0) - ROOM_WALL
        from_ink, space = np.minimum(from_ink, from_rooms), np.minimum(space, from_rooms)
    if (lattice := layout.lattice) is None and layout.in_rings:
        from_ink = np.abs(points_of(*np.indices(space.shape)) - complex(*layout.shape[::-1]) / 2)
    seeds = _sown(roomy & (space > ROOMY), from_ink, space, lattice)
    for _ in range(LLOYD_STEPS * bool(len(seeds) and lattice is None)):
        seeds = _centred(seeds, space, outside)
    markers = np.where(markers, markers + OUTSIDE, outside & ~barrier)
    markers[pixels_of(seeds)] = OUTSIDE + count + 1 + np.arange(len(seeds))
    # Narrow places flood last, so that a cell's floor is all of one piece.
    labels = watershed(np.float32(PIXELS**2) * ~roomy, markers, mask=~barrier, compactness=1)
    labels = np.where(barrier & (labels == 0), masks.dilated(labels, 1), labels)
    closed = masks.numbered(labels == 0)
    labels = np.where(closed, closed + OUTSIDE + count + len(seeds), labels)
    cells = np.arange(labels.max() + 1) - OUTSIDE - 1
    is_open = (cells >= 0) & (cells < count + len(seeds))
    return Cells(labels, is_open, is_open & (cells < count), from_ink)


def _sown(floor: Mask, from_ink: Floats, space: Floats, lattice: Points | None) -> Points:
    """Dart throwing: first along each contour in turn, and then wherever there is still room."""
    reach, taken, seeds = round(APART * PIXELS), ~floor, list[tuple[int, int]]()
    disc = np.hypot(*np.ogrid[-reach : reach + 1, -reach : reach + 1]) < reach
    # One wave has a crest on every contour, so they are all traced at once.
    wave = np.cos(np.pi * from_ink[::2, ::2])
    lines = [evenly(2 * line - (1 + 1j), ALONG * PIXELS) for line in contours(wave, 0)]
    spots = np.concatenate([np.empty(0), *lines]).round()
    rows, columns = spots.imag.astype(int), spots.real.astype(int)
    order = np.argsort(np.floor(from_ink[rows, columns]), kind="stable")
    darts = np.c_[rows, columns][order[space[rows, columns][order] > ON_A_CONTOUR]]
    darts = darts if lattice is None else np.transpose(pixels_of(lattice))
    spare = 2 * np.argwhere((floor & ((space < APART) | (lattice is None)))[::2, ::2])
    spare = spare[np.argsort(-space[*spare.T].clip(max=0.5), kind="stable")]

    def take(row: int, column: int) -> None:
        taken[row - reach : row + reach + 1, column - reach : column + reach + 1] |= disc

    for throws in (darts, spare):
        for row, column in throws[~taken[*throws.T]].tolist():
            if not taken[row, column]:
                take(row, column)
                # A lane is kept clear between its seeds too, or a second would zigzag beside it.
                if (
                    lattice is None
                    and seeds
                    and dist(seeds[-1], (row, column)) < 1.2 * ALONG * PIXELS
                ):
                    take((row + seeds[-1][0]) // 2, (column + seeds[-1][1]) // 2)
                seeds.append((row, column))
    return points_of(*np.reshape(seeds, (-1, 2)).T)


def _centred(seeds: Points, space: Floats, outside: Mask) -> Points:
    """A step of Lloyd's relaxation, in which a seed counts only what it can surely see."""
    rows, columns = 2 * np.argwhere((space[::2, ::2] > 0) & ~outside[::2, ::2]).T
    spots = points_of(rows, columns)
    far, owner = spatial.KDTree(np.c_[seeds.real, seeds.imag]).query(np.c_[spots.real, spots.imag])
    seen = far < space[rows, columns] + space[pixels_of(seeds)][owner] + ROOMY
    sums = np.zeros(len(seeds), complex)
    np.add.at(sums, owner[seen], spots[seen])
    moved = (sums + seeds) / (np.bincount(owner[seen], minlength=len(seeds)) + 1)
    return np.where(space[pixels_of(moved)] > ROOMY, moved, seeds)
