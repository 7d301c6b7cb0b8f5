"""Draw the tokens that are pictures: treasures, hazards and goals."""

from dataclasses import replace

import numpy as np

from picmaze.colors import WHITE
from picmaze.model.grids.road_rims import HALF_WIDTH
from picmaze.model.token_places import places_of
from picmaze.model.tokens import Role, with_role
from picmaze.options.look import Look
from picmaze.scene.characters import drawn_in, radius_of
from picmaze.scene.marks import CIRCLE_CORNERS, DISC, RING, mark
from picmaze.scene.pen import Pen
from picmaze.scene.road_pen import RoadPen
from picmaze.scene.shapes import Polygon

#: A picture's furthest point reaches this share of its circle's radius.
FILLS = 1.06
#: It is small, so its lines are bold: this share of its height.
LINE = 0.05
#: In the round end of a road, it has this share of that size.
IN_A_ROUND_END = 0.86
#: On an answer, the ring round the true goal has this many times that radius.
RING_RADIUS = 1.35


def look_for_tokens(pen: Pen) -> Look:
    """In a scene that is in colour they are too, even in the `print` theme."""
    scenery = pen.maze.scenery
    return replace(pen.look, theme=None) if scenery and scenery.is_colored else pen.look


def token_pictures(pen: Pen) -> list[Polygon]:
    maze = pen.maze
    if not maze.story.task:
        return []
    look = look_for_tokens(pen)
    polygons = []
    for (cell, token), centre, radius in zip(
        maze.story.tokens.items(), *places_of(maze), strict=True
    ):
        if token.is_picture:
            room = radius * pen.projection.pitch - pen.wall_width / 2
            place = pen.projection.place(centre)
            if isinstance(pen, RoadPen) and token.role == Role.GOAL:
                way_in = pen.projection.place(pen.roads.centres[pen.roads.parent[cell]])
                polygons += _round_end(place, room, way_in, pen)
                room *= IN_A_ROUND_END
            elif pen.maze.scenery and look.theme == "print":  # or it would be lost among the lines
                polygons.append(mark(DISC, place, room + pen.wall_width, pen.theme.wall))
                polygons.append(mark(DISC, place, room, WHITE))
                room *= IN_A_ROUND_END
            polygons += drawn_in(
                look, token.text, place, FILLS * room / radius_of(token.text), LINE
            )
    return polygons


def _round_end(centre: complex, radius: float, way_in: complex, pen: RoadPen) -> list[Polygon]:
    """A white disc whose rim is open to its road. It tells a goal from mere scenery."""
    opening = np.arcsin(min(1, HALF_WIDTH * pen.projection.pitch / (radius + pen.wall_width)))
    angles = np.linspace(opening, 2 * np.pi - opening, CIRCLE_CORNERS)
    arc = np.exp(1j * (np.angle(way_in - centre) + angles))
    rim = np.concatenate([(radius + pen.wall_width) * arc, radius * arc[::-1]])
    return [mark(DISC, centre, radius, WHITE), mark(rim, centre, 1, pen.colors.rim)]


def ring_round_the_goal(pen: Pen) -> tuple[Polygon, ...]:
    """For an answer, if the maze has several goals."""
    maze = pen.maze
    goal = int(maze.route.cells[-1])
    if goal not in with_role(maze.story.tokens, Role.GOAL):
        return ()
    at = list(maze.story.tokens).index(goal)
    centres, radii = places_of(maze)
    radius = RING_RADIUS * radii[at] * pen.projection.pitch
    return (mark(RING, pen.projection.place(centres[at]), radius, pen.theme.goal),)
