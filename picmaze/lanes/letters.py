"""Fill the fat letters of a name with lanes, and join each to the next by one bridge.

     _   _     ___
    | | | |===| __|       So the way must go through all the letters, in order. Each bridge is far
    | |_| |   | _|        above or below the last, which makes the way cross its letter.
    |  _  |   | |_
    |_| |_|   |___|===

A letter's strokes are a whole number of lanes wide.
"""

from itertools import groupby, pairwise
from math import ceil
from typing import NamedTuple

import numpy as np

from picmaze.imaging.tracing import evenly
from picmaze.lanes.cutting import cells_along, without_wedges
from picmaze.lanes.floors import Floor
from picmaze.lanes.mesh import mesh_of_lanes
from picmaze.model.curves import Points, to_hundredths
from picmaze.model.grids.freeform import FreeformMesh
from picmaze.words.capitals import Line
from picmaze.words.fat_letters import ACCENT, FatLetter

#: Lanes. A road may leave a letter from points that are this far apart along its middle lines.
STEP = 0.25
#: Lanes. From one point of a letter's drawn outline to the next.
OUTLINE_STEP = 0.14
#: In choosing a bridge, a step up or down counts as this many steps across;
CLIMBING = 6
#: and this is the weight of its distance from the way in, where that of its shortness is 1.
FAR_FROM_ENTRY = 0.3
#: Strokes. A bridge keeps this far from the top and the foot of a stem, which are round.
OFF_THE_TIP = 0.2
#: In choosing a letter's corner, this is the weight of the side, where that of the level is 1.
SIDEWAYS = 0.7


class NameFloor(NamedTuple):
    mesh: FreeformMesh
    #: The letters' closed outlines; and for each, the number of its letter.
    outlines: tuple[Points, ...]
    letters: tuple[int, ...]


def corner_of(letter: FatLetter, towards: complex) -> complex:
    """Return the point of a letter's middle lines in one corner, such as -1 + 1j for lower left."""
    points = _points_of(letter)
    lead = SIDEWAYS * towards.real * points.real + towards.imag * points.imag
    return complex(points[lead.argmax()])


def road_through(*corners: complex) -> Points:
    """Return a line through these points, which rounds each corner on its way."""
    points = np.array([corner for corner, _ in groupby(corners)])  # without any repeated
    is_round = np.ones(len(points), bool)
    is_round[[0, -1]] = False
    return Line(points, is_round).drawn(1 + 1j)


def floor_of_name(
    letters: list[FatLetter], lanes: int, approaches: list[Points], size: complex
) -> NameFloor:
    """Return the mesh of letters whose strokes are so many lanes wide, on an area of this size.

    `approaches` are any roads that lead out of the first letter and the last. Each begins on a
    middle line of its letter.
    """
    bodies = [Floor.along(letter.body, lanes, size) for letter in letters]
    lines = []
    guides = []
    for letter, body in zip(letters, bodies, strict=True):
        lines += body.lanes(lanes // 2)
        for contour in body.between_lanes(ceil(lanes / 2)):
            guides += without_wedges(contour)
        # Along the middle of a stroke there is a lane, or else a wall.
        if lanes % 2:
            lines += letter.body
        else:
            guides += letter.body

    in_letters = Floor.union(bodies)
    bridges = _bridges(letters, lanes)
    roads = [_outside(road, in_letters) for road in (*bridges, *approaches)]
    junctions = [end for road in roads for end in (road[0], road[-1])]
    floor = Floor.union([in_letters, *(Floor.along([road], 1, size) for road in roads)])
    mesh = mesh_of_lanes(floor, cells_along([*lines, *roads], junctions), guides)

    outlines = []
    numbers = []
    for number, (letter, body) in enumerate(zip(letters, bodies, strict=True)):
        others = [(letter.loose, lanes), (letter.accents, ACCENT * lanes)]
        parts = [Floor.along(lines, width, size) for lines, width in others if lines]
        for outline in Floor.union([body, *parts]).lines_at(0):
            outlines.append(to_hundredths(evenly(outline, OUTLINE_STEP)))
            numbers.append(number)
    return NameFloor(mesh, tuple(outlines), tuple(numbers))


def _points_of(letter: FatLetter) -> Points:
    return np.concatenate([evenly(line, STEP) for line in letter.body])


def _outside(road: Points, letters: Floor) -> Points:
    """Return a road without the ends that lie further into a letter than its outermost lane."""
    points = evenly(road, STEP / 4)
    shallow = np.flatnonzero(letters.depth_at(points) < 0.5)
    return points[shallow[0] : shallow[-1] + 1]


def _bridges(letters: list[FatLetter], lanes: int) -> list[Points]:
    """Return a road from each letter to the next. The way comes in at the first one's foot."""
    entry = corner_of(letters[0], -1 + 1j)
    bridges = []
    for letter, following in pairwise(letters):
        if following.row == letter.row:
            bridges.append(_across_the_gap(letter, following, entry, lanes))
        else:
            bridges.append(_back_to_the_next_row(letter, following, letters))
        entry = bridges[-1][-1]
    return bridges


def _across_the_gap(letter: FatLetter, following: FatLetter, entry: complex, lanes: int) -> Points:
    """Return a short and level road, which leaves the letter far above or below its entry."""
    here = _points_of(letter)
    there = _points_of(following)
    gaps = there - here[:, None]
    inset = OFF_THE_TIP * lanes
    levels = here.imag.clip(here.imag.min() + inset, here.imag.max() - inset)
    costs = np.hypot(gaps.real, CLIMBING * gaps.imag)
    costs += FAR_FROM_ENTRY * (np.abs(here.imag - levels) - np.abs(levels - entry.imag))[:, None]
    leaves, enters = np.unravel_index(costs.argmin(), costs.shape)
    start, end = here[leaves], there[enters]
    is_nearly_level = abs((end - start).imag) <= STEP
    return np.array([start, complex(end.real, start.imag) if is_nearly_level else end])


def _back_to_the_next_row(last: FatLetter, first: FatLetter, letters: list[FatLetter]) -> Points:
    """Return a road down from the last letter of a row, back, and down into the next row."""
    foot = max(_points_of(each).imag.max() for each in letters if each.row == last.row)
    below = [line for each in letters if each.row == first.row for line in each.lines]
    level = (foot + np.concatenate(below).imag.min()) / 2
    start = corner_of(last, 1 + 1j)
    end = corner_of(first, -1 - 1j)
    return road_through(start, complex(start.real, level), complex(end.real, level), end)
