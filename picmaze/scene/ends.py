"""Mark the two ends of a maze. Lengths are the scene's.

An end that has a door is marked outside it: an arrow leads in to the start, and a star stands
beyond the goal. An end with no door is marked in its cell, by a dot or a star.

       |
       v
    +-   -+---+
    |     |   |
    +---+-   -+
           *
"""

from typing import NamedTuple

import numpy as np

from picmaze.model.curves import Points
from picmaze.model.rim import OUTWARD
from picmaze.scene.marks import ARROW, DISC, RING, STAR, mark
from picmaze.scene.pen import Pen
from picmaze.scene.shapes import Polygon

#: The radius of a mark outside a door, as a share of the margin round the maze.
OUTSIDE_RADIUS = 0.36
#: If both doors face one way, it is at most this share of the distance between them.
RADIUS_BETWEEN_DOORS = 0.45
#: The least distance from such a mark's centre to a wall, in radii of the mark.
CLEARANCE = 1.3

#: Cells. The radius of the start's dot, of the goal's star, and of a star in a round maze's hub.
DOT_RADIUS = 0.34
STAR_RADIUS = 0.46
HUB_STAR_RADIUS = 0.55
#: Cells. The radius of the ring that draws the eye to a mark in a cell.
RING_RADIUS = 0.9
#: So that they can be found in a fine maze, their least radii are these shares of the margin.
LEAST_INSIDE_RADIUS = 1 / 7
LEAST_RING_RADIUS = 1 / 2


class _End(NamedTuple):
    #: The middle of its door or, if it has none, of its cell.
    spot: complex
    #: The unit vector that leads out of its door, or 0.
    outward: complex


def end_marks(pen: Pen, margin: float) -> tuple[Polygon, ...]:
    """Return the marks of the start, and then those of the goal.

    `margin` is the room round the maze. With none, as on a wallpaper, the marks go in the cells.
    """
    route = pen.maze.route
    # A door is the name of the side that is open, such as "top", or None.
    start_door, goal_door = route.doors if margin else (None, None)
    start = _end_at(pen, int(route.cells[0]), start_door)
    goal = _end_at(pen, int(route.cells[-1]), goal_door)

    radius = OUTSIDE_RADIUS * margin
    if start.outward == goal.outward:
        radius = min(radius, RADIUS_BETWEEN_DOORS * abs(start.spot - goal.spot))
    rim = pen.projection.place(pen.rim())
    theme = pen.theme

    if start_door:
        arrow = ARROW * -start.outward
        at_start = [mark(arrow, _outside(start, radius, rim), radius, theme.start)]
    else:
        at_start = _in_its_cell(pen, DISC, start.spot, DOT_RADIUS, theme.start, margin)

    if goal_door:
        at_goal = [mark(STAR, _outside(goal, radius, rim), radius, theme.goal)]
    elif int(route.cells[-1]) in pen.maze.story.tokens:
        # It is one of several goals, each with a picture. A star would give the true one away.
        at_goal = []
    elif route.cells[-1] == route.mesh.hub:
        # The middle of a round maze is easy to find, so it needs no ring.
        at_goal = [mark(STAR, goal.spot, HUB_STAR_RADIUS * pen.projection.pitch, theme.goal)]
    else:
        at_goal = _in_its_cell(pen, STAR, goal.spot, STAR_RADIUS, theme.goal, margin)
    return (*at_start, *at_goal)


def _end_at(pen: Pen, cell: int, door: str | None) -> _End:
    projection = pen.projection
    if not door:
        return _End(projection.place(pen.centre(cell)), 0)
    return _End(projection.place(pen.mouth(cell, door)), OUTWARD[door] * projection.spin)


def _outside(end: _End, radius: float, rim: Points) -> complex:
    """Return the nearest place before a door at which a mark is clear of the outer wall."""
    centre = end.spot + end.outward * CLEARANCE * radius
    reach = CLEARANCE * radius
    # The wall's points as seen from there: x runs outwards, and y sideways.
    seen = (rim - centre) / end.outward
    in_the_way = seen[np.abs(seen.imag) < reach]
    # How far out a circle of that reach must move to pass each of them.
    moves = in_the_way.real + np.sqrt(reach**2 - in_the_way.imag**2)
    return complex(centre + end.outward * moves.max(initial=0))


def _in_its_cell(
    pen: Pen, outline: Points, centre: complex, cells: float, color: str, margin: float
) -> list[Polygon]:
    """Return a mark whose radius is so many cells, and a thin ring round it that hides no wall."""
    pitch = pen.projection.pitch
    marks = [mark(outline, centre, max(cells * pitch, LEAST_INSIDE_RADIUS * margin), color)]
    would_cross_letters = bool(pen.maze.story.tokens)
    if margin and not would_cross_letters:
        radius = max(RING_RADIUS * pitch, LEAST_RING_RADIUS * margin)
        marks.append(mark(RING, centre, radius, color))
    return marks
