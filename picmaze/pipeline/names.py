"""A name that is itself the maze: fat letters, filled with lanes.

A size is width + height * j. The room is in points, and the maze is laid out in *lanes*: the width
of one of its passages, from the middle of one wall to that of the next.
"""

from math import ceil
from typing import NamedTuple

import numpy as np

from picmaze.errors import Kind, PicmazeError
from picmaze.lanes.letters import floor_of_name
from picmaze.model.fitting import pitches_in
from picmaze.model.grids.freeform import FreeformMesh
from picmaze.model.grids.roads import ROAD
from picmaze.model.recipe import Recipe
from picmaze.options.maze import checked_size
from picmaze.options.paper import A4_ROOM, PEN_PASSAGE, Room
from picmaze.pipeline.in_lanes import carved_along_lanes
from picmaze.pipeline.request import Made, Request
from picmaze.roads.names import NameRoom, name_in_a_scene, rooms_for_a_name
from picmaze.words.fat_letters import NameRows, ways_to_set

#: A stroke with this many lanes has walls within it, and so looks far more like a maze than one.
ENOUGH_LANES = 2
#: A stroke's lanes may be this share of the width that is wanted, if it then holds one more.
SLACK = 0.93
#: A lane is at most this share of a scene's shorter side, or its pads would leave the name no room.
WIDEST_LANE = 0.11
#: Lanes. The least bare paper round a name that has no scene.
VERGE = 0.25
#: A way to set a name counts as fatter by this power of its area, measured in strokes.
AREA_POWER = 0.2
#: A word is split over two rows if its letters are then this many times as fat.
WORTH_SPLITTING = 1.08
#: With no page to fill, a name is made as if for A4, whichever way up suits it.
USUAL_ROOM = Room((A4_ROOM.sides[0][::-1], A4_ROOM.sides[0]))


class _Fit(NamedTuple):
    """A way to set the name on a page. Lengths are points."""

    rows: NameRows
    sides: complex
    room: NameRoom

    def stroke(self, may_narrow: bool = False) -> float:
        return self.rows.fattest_stroke(self.room.size, may_narrow)


def name_maze(request: Request, recipe: Recipe, room: Room | None) -> Made:
    """Set the name as fat as it fits, in one row or several, and carve a maze in its letters."""
    options = request.options
    if options.size:
        checked_size(options.size, recipe.sizing.largest)
    # `A4_ROOM` is no real page: it stands in for one when just an age was given.
    if room is None or room is A4_ROOM:
        room = USUAL_ROOM
    wanted, least = _lane_widths(recipe, room)
    ways = ways_to_set(request.source.text or "", options.font)
    fits = [
        _Fit(rows, sides, each)
        for sides in (complex(*sides) for sides in room.sides)
        for each in _rooms_in(sides, wanted, recipe)
        for rows in ways
    ]

    def merits(fit: _Fit) -> tuple[int, float]:
        """Having enough lanes matters most, and then having fat letters that fill the page."""
        most_lanes = int(fit.stroke(may_narrow=True) / least)
        handicap = WORTH_SPLITTING if fit.rows.splits_a_word else 1
        stroke = fit.stroke()
        size = fit.rows.filling(fit.room.size / stroke).size
        fullness = (size.real * size.imag) ** AREA_POWER
        return min(most_lanes, ENOUGH_LANES), stroke * fullness / handicap

    is_exact = recipe.is_in_a_scene or bool(recipe.level.passage_mm or room.cell)
    for fit in sorted(fits, key=merits, reverse=True):
        lanes, lane = _lanes_in(fit, wanted, least, is_exact)
        if recipe.story.task and lanes < ENOUGH_LANES:
            continue  # it would have hardly a fork
        try:
            return _made(fit, lanes, lane, recipe)
        except PicmazeError as error:  # the hero and the goal may have no room under a short name
            if error.problem.kind != Kind.NO_ROOM:
                raise
    remedy = "give a shorter `text`, larger `paper`, or no `shape`"
    raise PicmazeError("The letters have no room for this maze", remedy, Kind.NO_ROOM)


def _made(fit: _Fit, lanes: int, lane: float, recipe: Recipe) -> Made:
    """Return the maze of a name whose strokes have so many lanes, each so many points wide."""
    corner, size = (length / lane for length in fit.room)
    name = fit.rows.filling(size / lanes)
    if not recipe.is_in_a_scene:  # it is as large as its letters, in whole lanes
        corner = 0j
        size = lanes * name.size + 2 * VERGE * (1 + 1j)
        size = complex(ceil(size.real), ceil(size.imag))
    shift = corner + (size - lanes * name.size) / 2
    letters = [letter.placed(lanes, shift) for letter in name.letters]
    if recipe.is_in_a_scene:
        return Made(*name_in_a_scene(letters, lanes, fit.sides / lane, recipe))
    return carved_along_lanes(floor_of_name(letters, lanes, [], size).mesh, recipe)


def _lane_widths(recipe: Recipe, room: Room) -> tuple[float, float]:
    """Return the width of lane that is wanted, and the least that will do, in points."""
    sizing = recipe.sizing
    # A scene's recipe counts roads with ground between them, of which a road takes `ROAD`.
    share = ROAD if recipe.is_in_a_scene else 1
    longer = max(room.sides[0])
    finest = share * longer / sizing.largest
    if sizing.asked:
        wanted = share * longer / np.max(sizing.asked)
    else:
        wanted = max(finest, share * pitches_in(room, sizing)[0])
    if sizing.asked or room.cell:
        return wanted, wanted
    level = recipe.level
    if level.passage_mm and level.effort.promise.passage_mm:  # an age promises less than is usual
        return wanted, max(finest, wanted * level.effort.promise.passage_mm / level.passage_mm)
    # A crayon, a task's pictures and a trail's letters each need their width.
    if level.passage_mm or level.is_gentle or recipe.story.trail:
        return wanted, SLACK * wanted
    return wanted, min(wanted, max(PEN_PASSAGE / FreeformMesh.passage, finest))


def _rooms_in(sides: complex, lane: float, recipe: Recipe) -> list[NameRoom]:
    """Return the rooms that a page's room of these sides has for the letters, in points."""
    if not recipe.cast:
        # Its verges, and the rounding up to whole lanes, take this much.
        return [NameRoom(0, sides - (1 + 2 * VERGE) * lane * (1 + 1j))]
    lane = min(lane, WIDEST_LANE * min(sides.real, sides.imag))
    rooms = rooms_for_a_name(sides / lane, recipe.cast)
    return [NameRoom(lane * corner, lane * size) for corner, size in rooms]


def _lanes_in(fit: _Fit, wanted: float, least: float, is_exact: bool) -> tuple[int, float]:
    """Return the number of lanes in a stroke, and their width in points.

    An even number is neater where strokes meet, and is chosen unless the `wanted` width `is_exact`.
    """
    stroke = fit.stroke()
    # The letters are narrowed if that lets their strokes hold as many lanes as are wanted.
    most_lanes = int(fit.stroke(may_narrow=True) / least)
    step = 1 if is_exact else 2
    lanes = max(ENOUGH_LANES, step * round(stroke / wanted / step))
    lanes = min(lanes, most_lanes - most_lanes % step)
    if lanes >= ENOUGH_LANES:
        return lanes, max(least, stroke / lanes)
    widest = WIDEST_LANE * min(fit.sides.real, fit.sides.imag)
    return 1, min(max(stroke, least), fit.stroke(may_narrow=True), widest)
