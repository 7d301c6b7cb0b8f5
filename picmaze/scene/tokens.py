"""Draw the tokens that are pictures: treasures, hazards and goals.

A *token* lies on a cell, for an activity or a quiz (the story's `task`). `places_of` gives each a
circle to fill. Tokens that are text are not drawn here.
"""

from dataclasses import replace
from math import sqrt

import numpy as np

from picmaze.colors import WHITE
from picmaze.model.grids.road_rims import HALF_WIDTH
from picmaze.model.token_places import places_of
from picmaze.model.tokens import Role, with_role
from picmaze.options.look import Look
from picmaze.scene.characters import aspect_of, drawn_in, radius_of
from picmaze.scene.marks import CIRCLE_CORNERS, DISC, RING, mark
from picmaze.scene.pen import Pen
from picmaze.scene.road_pen import RoadPen
from picmaze.scene.shapes import Polygon

#: A picture's furthest point reaches this share of its circle's radius.
FILLS = 1.06
#: In the round end of a road, it has this share of that size.
IN_A_ROUND_END = 0.9
#: Elsewhere on a road, a thin picture may be larger by this factor. But a round one would look
#: too big, so none has a larger box than a square whose side is this many radii.
STICKS_OUT = 1.15
BULK = 1.75
#: Its lines are this many times as wide as a wall, but at most this share of its height.
LINE = 1.15
BOLDEST = 0.028
BOLDEST_IN_BLACK = 0.042
#: That share is rounded to so many decimals, so that pictures of nearly one size are drawn once.
LINE_DECIMALS = 3
#: On an answer, the ring round the true goal has this many times that radius.
RING_RADIUS = 1.35


def look_for_tokens(pen: Pen) -> Look:
    """Return the look to draw tokens in. The `print` theme would leave them uncoloured.

    So it is taken away for a scene that stays in colour in that theme.
    """
    scenery = pen.maze.scenery
    return replace(pen.look, theme=None) if scenery and scenery.is_colored else pen.look


def token_pictures(pen: Pen) -> list[Polygon]:
    """Return the polygons of all the picture tokens. A token's `text` is its picture's id."""
    maze = pen.maze
    if not maze.story.task:
        return []
    look = look_for_tokens(pen)
    boldest = BOLDEST_IN_BLACK if look.theme == "print" else BOLDEST
    polygons = []
    for (cell, token), centre, radius in zip(
        maze.story.tokens.items(), *places_of(maze), strict=True
    ):
        if not token.is_picture:
            continue
        # Between walls, the circle reaches to a wall's middle, so half a wall is taken off.
        room = radius * pen.projection.pitch - pen.wall_width / 2
        place = pen.projection.place(centre)
        height = FILLS * room / radius_of(token.text)
        if isinstance(pen, RoadPen):
            beneath, height = _set_off(pen, cell, place, room, height)
            polygons += beneath
        line = round(min(boldest, LINE * pen.wall_width / height), LINE_DECIMALS) or None
        polygons += drawn_in(look, token.text, place, height, line)
    return polygons


def _set_off(
    pen: RoadPen, cell: int, place: complex, room: float, height: float
) -> tuple[list[Polygon], float]:
    """Return what lies beneath a cell's picture on a road, and the height that it has on that."""
    token = pen.maze.story.tokens[cell]
    if token.role == Role.GOAL:
        # A goal lies past a dead end, and the `parent` is the cell before that.
        way_in = pen.projection.place(pen.roads.centres[pen.roads.parent[cell]])
        return _round_end(place, room, way_in, pen), IN_A_ROUND_END * height
    return [], min(STICKS_OUT * height, BULK * room / sqrt(aspect_of(token.text)))


def _round_end(centre: complex, radius: float, way_in: complex, pen: RoadPen) -> list[Polygon]:
    """Return a white disc whose rim is open towards `way_in`. It tells a goal from mere scenery."""
    outer = radius + pen.whole_rim_width
    # Half the angle that the road's width takes up, as seen from the centre.
    opening = np.arcsin(min(1, HALF_WIDTH * pen.projection.pitch / outer))
    angles = np.linspace(opening, 2 * np.pi - opening, CIRCLE_CORNERS)
    arc = np.exp(1j * (np.angle(way_in - centre) + angles))
    rim = np.concatenate([outer * arc, radius * arc[::-1]])
    return [mark(DISC, centre, radius, WHITE), mark(rim, centre, 1, pen.colors.rim)]


def ring_round_the_goal(pen: Pen) -> tuple[Polygon, ...]:
    """Return a ring that shows the true goal on an answer, or nothing if there is just one goal."""
    maze = pen.maze
    goal = int(maze.route.cells[-1])
    if goal not in with_role(maze.story.tokens, Role.GOAL):
        return ()
    at = list(maze.story.tokens).index(goal)
    centres, radii = places_of(maze)
    radius = RING_RADIUS * radii[at] * pen.projection.pitch
    return (mark(RING, pen.projection.place(centres[at]), radius, pen.floor_theme.path[0]),)
