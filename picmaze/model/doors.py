"""Choose where a maze starts and ends.

Every kind of maze chooses in the same way: list the places that each end could have, and take the
pair that costs least. Doors that are far apart cost less. A hidden picture adds a cost of its own
to each place, for the way from there to the picture.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from picmaze.errors import no_room
from picmaze.model.arrays import Floats
from picmaze.model.curves import Points
from picmaze.model.mesh import Mesh
from picmaze.options.maze import OPPOSITE, SIDES

#: The side of the outer wall that is open at the start and at the goal. None is no door.
Doors = tuple[str | None, str | None]

#: Doors are at least this many cells apart, so that their marks can be told apart.
DOOR_GAP = 3
#: Costs are in cells. This is the cost of doors that are too near, and of each cell that they lack.
TOO_NEAR = 40
#: To settle ties, a start that is further from the top left than its goal costs this.
AGAINST_READING_ORDER = 0.01
#: Doors on opposite sides cost this much less.
OPPOSITE_SIDES = 1
#: Along each side of a maze, no more than this many places are compared.
MOST_PER_SIDE = 50
#: Of several goals, the true one is at least this share of the maze's length from the start.
NEAREST_GOAL = 0.35


@dataclass(frozen=True)
class DoorRule:
    """What a recipe says of the two ends."""

    #: The side for each. With None, any side will do.
    start: str | None = None
    goal: str | None = None
    #: If so, the outer wall stays shut, and the ends are marked in their cells.
    are_inside: bool = False
    #: How far apart a hidden picture's doors must be, as a share of the maze's longer side.
    least_apart: float = 0
    #: Whether they are side by side instead, so that the route can go once round an outline.
    are_together: bool = False
    #: Whether the goal's side is only a wish, which gives way if the doors are to be together.
    may_move_goal: bool = False
    #: Whether to keep out of the corners, so that a door has cells on both sides of it.
    avoids_corners: bool = False

    def facing(self) -> tuple[str, str]:
        """Return the two sides that were asked for; or else opposite ones, from the top down."""
        start = self.start or OPPOSITE[self.goal or "bottom"]
        return start, self.goal or OPPOSITE[start]

    def together(self) -> "DoorRule":
        """Return the rule for a route round an outline, whose doors are side by side.

        If the user named two different sides, those still hold.
        """
        if self.may_move_goal:
            return replace(self, goal=self.start, least_apart=0, are_together=True)
        sides = {self.start, self.goal} - {None}
        return replace(self, least_apart=0, are_together=len(sides) < 2)

    def doors(self, sides: Doors) -> Doors:
        """The doors that are cut, for ends on these sides."""
        return (None, None) if self.are_inside else sides


class EndCells(NamedTuple):
    start: int
    goal: int
    doors: Doors


def pair_costs(starts: Points, goals: Points, reward: float, least_apart: float = 0) -> Floats:
    """Return a cost for each start (a row) with each goal (a column), given their places.

    `reward` is taken off for each cell of distance between the two.
    """
    apart = np.abs(starts[:, None] - goals)
    costs = -reward * apart
    costs += np.where(apart < DOOR_GAP, TOO_NEAR, 0)
    costs += np.where(apart < least_apart, TOO_NEAR * (1 + least_apart - apart), 0)
    is_backwards = (starts.real + starts.imag)[:, None] > goals.real + goals.imag
    costs += np.where(is_backwards, AGAINST_READING_ORDER, 0)
    # One cell cannot be both ends.
    return np.where(apart == 0, np.inf, costs)


def far_ends(mesh: Mesh, rule: DoorRule) -> EndCells:
    """The ends of a maze that hides nothing: the doors furthest apart, or a door and the hub."""
    if mesh.hub is not None:  # a round maze leads from the middle of one side to its centre
        side, _ = rule.facing()
        places = _places(mesh, side, rule)
        cell, side = places[len(places) // 2]
        return EndCells(cell, mesh.hub, rule.doors((side, None)))
    starts, start_sides = zip(*_places(mesh, rule.start, rule), strict=True)
    goals, goal_sides = zip(*_places(mesh, rule.goal, rule), strict=True)
    costs = pair_costs(mesh.centres_of(np.array(starts)), mesh.centres_of(np.array(goals)), 1)
    are_opposite = np.array([OPPOSITE[side] for side in start_sides])[:, None] == goal_sides
    costs -= OPPOSITE_SIDES * are_opposite
    if np.isinf(costs.min()):
        raise no_room()
    first, last = np.unravel_index(costs.argmin(), costs.shape)
    return EndCells(starts[first], goals[last], rule.doors((start_sides[first], goal_sides[last])))


def ending_anywhere(ends: EndCells, mesh: Mesh, rng: np.random.Generator) -> EndCells:
    """Move the goal to a random cell, with no door, for a maze that has several goals.

    If the true one were always the furthest, a child would soon learn where to look.
    """
    cells = np.flatnonzero(mesh.inside.ravel() & ~mesh.hidden)
    distances = np.abs(mesh.centres_of(cells) - mesh.centres_of(np.array([ends.start])))
    goal = rng.choice(cells[distances >= NEAREST_GOAL * distances.max()])
    return EndCells(ends.start, int(goal), (ends.doors[0], None))


def _places(mesh: Mesh, side: str | None, rule: DoorRule) -> list[tuple[int, str]]:
    """Cells that could have a door, each with its side: on this side if possible, or on any."""
    places = []
    for each in [side] if side else SIDES:
        cells = mesh.door_cells(each)
        if rule.avoids_corners and len(cells) > DOOR_GAP:
            cells = cells[1:-1]
        some = np.linspace(0, len(cells) - 1, min(len(cells), MOST_PER_SIDE)).round().astype(int)
        places += [(cell, each) for cell in cells[some].tolist()]
    if not places and not side:
        raise no_room()
    return places or _places(mesh, None, rule)
