"""Where in its cell a token goes, and how large it may be. Lengths are cells.

Between walls, a token keeps clear of them. On roads, most may spread over the ground at the sides:

      |  a  |        ----.-----.----        --------.  .---.
      |     |            ( 7+5 )                    ) ( goal )
                     ----`-----'----        --------'  `---'
"""

from math import ceil, sqrt
from typing import NamedTuple

import numpy as np

from picmaze.model.arrays import Floats, Ints
from picmaze.model.clearance import clearance, walls_of
from picmaze.model.curves import Points, unit
from picmaze.model.grids.road_rims import HALF_WIDTH
from picmaze.model.grids.roads import Roads
from picmaze.model.maze import Maze
from picmaze.model.tokens import Role

#: A passage that bends may not run through its cell's centre, so a token may move by one of these
#: (as x + yj): not at all, or a little or a little more in one of eight directions.
NUDGES = np.append(0, np.outer([0.1, 0.2], np.exp(0.25j * np.pi * np.arange(8))))
#: It moves only if it gains this much clearance for each cell that it moves.
WORTH_MOVING = 0.5
#: The width of a wall in the usual look, and the most room that a token has between walls.
USUAL_WALL = 0.12
MOST_ROOM = 0.5

#: On roads, the radius of a quiz's signs, which spread over the rims.
RADIUS_ON_ROADS = {Role.QUESTION: 0.85, Role.ANSWER: 0.5}
#: A picture's radius is this share of the maze's side, so that it is plain on narrow roads too;
PICTURE_SHARES = {Role.TREASURE: 0.033, Role.HAZARD: 0.048}
#: but it is within these, so that it hides little of the rims, and nothing of other roads.
PICTURE_RADII = {Role.TREASURE: (0.5, 0.66), Role.HAZARD: (0.72, 0.95)}
#: A goal's centre is one of these distances past its road's last cell's, whichever has most room.
GOAL_AHEAD = np.array([0.5, 0.25, 0])
#: It keeps this gap from other roads.
GOAL_GAP = 0.2
#: Its greatest radius in a quiz, which has many.
LARGEST_IN_A_QUIZ = 0.8
#: Where there are few, a goal and the verge round it take this share of the maze's side,
GOAL_SHARE = 0.125
GOAL_VERGE = 0.7
#: which leaves it a radius of at least this.
LEAST_LARGEST = 0.9
#: It keeps this gap from the maze's edge.
EDGE_GAP = 0.1


class Places(NamedTuple):
    """A circle for each of some tokens."""

    centres: Points
    radii: Floats


def places_for(maze: Maze, cells: Ints, role: Role) -> Places:
    """Return the room that a token of this role would have on each of these cells."""
    mesh = maze.mesh
    if not isinstance(mesh, Roads) or role == Role.LETTER:  # a letter stays within its road
        return _between_walls(maze, cells)
    if role == Role.GOAL:
        assert maze.story.task
        return _past_dead_ends(mesh, cells, largest_goal(maze.story.task.name, mesh.size))
    if role in PICTURE_SHARES:
        radius = np.clip(PICTURE_SHARES[role] * _side_of(mesh.size), *PICTURE_RADII[role])
    else:
        radius = RADIUS_ON_ROADS[role]
    return Places(mesh.centres[cells], np.full(len(cells), radius))


def largest_goal(task: str, size: complex) -> float:
    """Return the greatest radius of a task's goals, on roads of this width + height * j."""
    if task == "quiz":
        return LARGEST_IN_A_QUIZ
    return max(LEAST_LARGEST, GOAL_SHARE * _side_of(size) - GOAL_VERGE)


def _side_of(size: complex) -> float:
    """Return the side of a square that is as large as this width + height * j."""
    return sqrt(size.real * size.imag)


def places_of(maze: Maze) -> Places:
    """Return a circle for each of its tokens, in order. Those of one role are all of one size."""
    cells = np.array([*maze.story.tokens], int)
    roles = np.array([token.role for token in maze.story.tokens.values()])
    places = Places(np.zeros(len(cells), complex), np.zeros(len(cells)))
    for role in map(Role, set(roles.tolist())):
        has_it = roles == role
        centres, radii = places_for(maze, cells[has_it], role)
        places.centres[has_it] = centres
        places.radii[has_it] = radii.min()
    return places


def _between_walls(maze: Maze, cells: Ints) -> Places:
    """Return the largest circle near each cell's centre that is clear of the walls.

    A radius reaches to the middle of a usual wall, since how wide walls are drawn is not yet known.
    """
    spots = maze.mesh.centres[cells, None] + NUDGES
    to_edge = clearance(spots, walls_of(maze, USUAL_WALL))
    radii = (to_edge + USUAL_WALL / 2).clip(max=MOST_ROOM)
    best = (radii - WORTH_MOVING * np.abs(NUDGES)).argmax(1)
    rows = np.arange(len(cells))
    return Places(spots[rows, best], radii[rows, best])


def _past_dead_ends(roads: Roads, tips: Ints, largest: float) -> Places:
    """Return the largest circle past each tip that touches no other road, nor the maze's edge."""
    height, width = roads.extent
    before = roads.parent[tips]
    ahead = unit(roads.centres[tips] - roads.centres[before])
    spots = roads.centres[tips, None] + np.outer(ahead, GOAL_AHEAD)
    rows = np.arange(len(tips))
    distances = np.abs(spots[:, :, None] - roads.centres)
    own_cells = tips
    for _ in range(1 + ceil(largest)):  # a goal may lie over the end of its own road
        distances[rows, :, own_cells] = np.inf
        own_cells = roads.parent[own_cells]
    to_roads = distances.min(axis=2) - HALF_WIDTH - GOAL_GAP
    to_frame = np.min([spots.real, spots.imag, width - spots.real, height - spots.imag], axis=0)
    to_frame -= EDGE_GAP
    radii = np.minimum(to_roads, to_frame).clip(max=largest)
    best = radii.argmax(axis=1)
    return Places(spots[rows, best], radii[rows, best])
