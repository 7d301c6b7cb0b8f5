"""Trace pixels into lines: the outlines of areas, and the centre lines of strokes.

A point is a complex number, x + yj, with y downwards, and a line is an array of them. The middle of
the top left pixel is 0.5 + 0.5j.
"""

import numpy as np
from scipy import ndimage
from skimage.measure import find_contours
from skimage.morphology import skeletonize

from picmaze.model.arrays import Floats, Mask
from picmaze.model.curves import Points

#: A skeleton as a graph: for each pixel, its neighbours. A pixel is row * width + column.
Neighbours = dict[int, list[int]]

#: From a pixel's top left corner to its middle.
PIXEL_MIDDLE = 0.5 + 0.5j
#: A Gaussian blur has no effect to speak of beyond this many sigmas.
BLUR_REACH = 3
#: A skeleton's side branch is only a bump in the stroke's edge, if it is shorter than this many
#: half-widths of the stroke.
LONGEST_SPUR = 1.6


def contours(values: Floats, level: float) -> list[Points]:
    """Return the lines along which `values` equals `level`, by marching squares.

    They run clockwise round what is higher. Those that reach the array's border are left open.
    """
    lines = find_contours(values, level, positive_orientation="low")
    return [_as_points(line[:, 0], line[:, 1]) + PIXEL_MIDDLE for line in lines]


def outlines_of(mask: Mask, blur: float) -> list[Points]:
    """Return the mask's closed outlines, smoothed by a Gaussian of `blur` pixels."""
    padding = int(BLUR_REACH * blur) + 1
    padded = np.pad(mask, padding).astype(np.float32)
    soft = ndimage.gaussian_filter(padded, blur, truncate=2.5)
    return [line - complex(padding, padding) for line in contours(soft, level=0.5)]


def evenly(line: Points, step: float, blur: float = 0) -> Points:
    """Resample a line so that its points are about `step` apart. Its two ends stay where they are.

    It is first smoothed by a Gaussian whose sigma is `blur` points.
    """
    if blur and len(line) > 2:
        line = _smoothed(line, blur)
    distance_along = np.append(0, np.abs(np.diff(line)).cumsum())
    length = distance_along[-1]
    steps = max(1, round(length / step))
    return np.asarray(np.interp(np.linspace(0, length, steps + 1), distance_along, line))


def _smoothed(line: Points, blur: float) -> Points:
    # Each end is continued by its point reflection, so that smoothing does not pull it inwards.
    padding = int(BLUR_REACH * blur) + 1
    continued = np.pad(line, padding, "reflect", reflect_type="odd")
    soft = ndimage.gaussian_filter1d(continued, blur, truncate=BLUR_REACH)
    between_ends = soft[padding + 1 : -padding - 1]
    return np.concatenate([line[:1], between_ends, line[-1:]])


def centre_lines(mask: Mask, half_widths: Floats) -> list[Points]:
    """Return the mask's skeleton as lines, each from one tip or junction to the next.

    `half_widths` has half the stroke's width at each pixel. A round dot gives a line of no length.
    """
    skeleton = np.pad(skeletonize(mask), 1)
    neighbours = _neighbours(skeleton)
    _prune_spurs(neighbours, np.pad(half_widths, 1).ravel())
    lines = []
    for chain in chains(neighbours):
        rows, columns = np.divmod(chain, skeleton.shape[1])
        lines.append(_as_points(rows - 1, columns - 1) + PIXEL_MIDDLE)  # less the padding
    return lines


def _as_points(rows: np.ndarray, columns: np.ndarray) -> Points:
    return np.asarray(columns + 1j * rows)


def _neighbours(skeleton: Mask) -> Neighbours:
    """Link the pixels of a skeleton that has an empty border.

    A diagonal counts only if there is no way round its corner, or each bend would be a triangle:

        a .   a and b are linked        a c   a and b are linked only to c
        . b                             . b
    """
    is_set = skeleton.ravel()
    width = skeleton.shape[1]
    pixels = np.flatnonzero(skeleton)
    neighbours: Neighbours = {pixel: [] for pixel in pixels.tolist()}
    for across, down in ((1, 0), (0, width), (1, width), (-1, width)):
        step = across + down
        is_linked = is_set[pixels + step]
        if across and down:
            is_linked &= ~(is_set[pixels + across] | is_set[pixels + down])
        for pixel in pixels[is_linked].tolist():
            neighbours[pixel].append(pixel + step)
            neighbours[pixel + step].append(pixel)
    return neighbours


def _prune_spurs(neighbours: Neighbours, half_widths: Floats) -> None:
    """Remove the short branches that lead from a junction to a tip."""
    for chain in chains(neighbours):
        tip, root = sorted((chain[0], chain[-1]), key=lambda end: len(neighbours[end]))
        is_branch = len(neighbours[tip]) == 1 and len(neighbours[root]) > 2
        if is_branch and len(chain) < LONGEST_SPUR * half_widths[root] + 1:
            neighbours[root] = [pixel for pixel in neighbours[root] if pixel not in chain]
            for pixel in set(chain) - {root}:
                del neighbours[pixel]


def chains(neighbours: Neighbours) -> list[list[int]]:
    """Split the graph into runs of pixels between its tips and junctions, and closed rings."""

    def is_midway(pixel: int) -> bool:
        return len(neighbours[pixel]) == 2

    chains = [[pixel, pixel] for pixel in neighbours if not neighbours[pixel]]
    visited: set[int] = set()
    # A chain's last two pixels, backwards, so that it is not walked again from its other end.
    steps_back: set[tuple[int, int]] = set()
    # Tips and junctions come first. A midway pixel that is still unvisited after them is on a ring.
    for first in sorted(neighbours, key=is_midway):
        for second in neighbours[first]:
            if (first, second) in steps_back or (is_midway(first) and first in visited):
                continue
            chain = [first, second]
            while is_midway(chain[-1]) and chain[-1] != first:
                one, other = neighbours[chain[-1]]
                chain.append(other if one == chain[-2] else one)
            visited.update(chain)
            steps_back.add((chain[-1], chain[-2]))
            chains.append(chain)
    return chains
