"""From pixels to lines of points, as x + yj. The middle of the first pixel is 0.5 + 0.5j."""

import numpy as np
from scipy import ndimage
from skimage.measure import find_contours
from skimage.morphology import skeletonize

from picmaze.model.arrays import Floats, Mask
from picmaze.model.curves import Points

SPUR = 1.6  # half-widths of its stroke: a shorter side branch is only a bump in the stroke's edge
SPARSE = 3  # pixels, about, from one point to the next


def contours(values: Floats, level: float) -> list[Points]:
    """Clockwise round what is higher. Those that reach the array's edge are open."""
    return [
        line @ [1j, 1] + (0.5 + 0.5j)
        for line in find_contours(values, level, positive_orientation="low")
    ]


def outlines_of(mask: Mask, blur: float) -> list[Points]:
    """Closed and smooth."""
    room = int(3 * blur) + 1
    soft = ndimage.gaussian_filter(np.pad(mask, room).astype(np.float32), blur, truncate=2.5)
    return [line - room * (1 + 1j) for line in contours(soft, 0.5)]


def light_outlines_of(mask: Mask) -> list[Points]:
    """With few enough points to draw and save as they are, and no specks."""
    return [line[::SPARSE] for line in outlines_of(mask, 0.9) if len(line) > 3 * SPARSE]


def centre_lines(mask: Mask, half_widths: Floats) -> list[Points]:
    """The skeleton, from tip or junction to the next. A round dot is a line of no length."""
    skeleton = np.pad(skeletonize(mask), 1)
    radii, width = np.pad(half_widths, 1).ravel(), skeleton.shape[1]
    linked = _links(skeleton)
    for chain in _chains(linked):
        tip, root = sorted((chain[0], chain[-1]), key=lambda end: len(linked[end]))
        if len(linked[tip]) == 1 and len(linked[root]) > 2 and len(chain) < SPUR * radii[root] + 1:
            linked[root] = [pixel for pixel in linked[root] if pixel not in chain]
            for pixel in set(chain) - {root}:
                del linked[pixel]
    return [[1j, 1] @ np.array(np.divmod(it, width)) - (0.5 + 0.5j) for it in _chains(linked)]


def _links(skeleton: Mask) -> dict[int, list[int]]:
    """Each pixel's neighbours. A diagonal counts only where there is no way round its corner."""
    flat, width, pixels = skeleton.ravel(), skeleton.shape[1], np.flatnonzero(skeleton)
    linked: dict[int, list[int]] = {pixel: [] for pixel in pixels.tolist()}
    for across, down in ((1, 0), (0, width), (1, width), (-1, width)):
        round_it = (flat[pixels + across] | flat[pixels + down]) & bool(across and down)
        for pixel in pixels[flat[pixels + across + down] & ~round_it].tolist():
            linked[pixel].append(pixel + across + down)
            linked[pixel + across + down].append(pixel)
    return linked


def _chains(linked: dict[int, list[int]]) -> list[list[int]]:
    chains, walked = [[pixel, pixel] for pixel in linked if not linked[pixel]], set()
    for first in sorted(linked, key=lambda pixel: len(linked[pixel]) == 2):  # bare loops last
        for second in linked[first]:
            if (first, second) in walked or (len(linked[first]) == 2 and first in walked):
                continue
            chain = [first, second]
            while len(linked[chain[-1]]) == 2 and chain[-1] != first:
                chain.append(sum(linked[chain[-1]]) - chain[-2])
            walked |= {*chain, (chain[-1], chain[-2])}
            chains.append(chain)
    return chains


def evenly(line: Points, step: float, blur: float = 0) -> Points:
    """The same line, with its points about a step apart. Its two ends stay where they are."""
    if blur and len(line) > 2:
        room = int(3 * blur) + 1
        mirrored = np.pad(line, room, "reflect", reflect_type="odd")
        soft = ndimage.gaussian_filter1d(mirrored, blur, truncate=3)
        line = np.r_[line[0], soft[room + 1 : -room - 1], line[-1]]
    way = np.append(0, np.abs(np.diff(line)).cumsum())
    return np.asarray(
        np.interp(np.linspace(0, way[-1], max(1, round(way[-1] / step)) + 1), way, line)
    )
