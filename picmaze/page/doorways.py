"""Stand the two characters outside a maze's doors, as close as they can be without touching it.

The hero stands behind the start's arrow, and what it seeks takes the place of the goal's star. An
end with no door keeps its mark, and gets a legend (legend.py), unless it is a hub that is large
enough to stand in.

One piece of code serves all four sides, because points are *seen* from within the maze: a point
divided by the unit vector out of a side has an x that runs outwards, and a y along the wall.

      maze  |
            |       +-------+
                    | mouse |       --> x
            |       +-------+      |
            | <gap>                v y
"""

from dataclasses import dataclass, replace

import numpy as np

from picmaze.model.clearance import Obstacle, clearance
from picmaze.model.curves import Points, points_on
from picmaze.model.doors import Doors
from picmaze.model.rim import OUTWARD
from picmaze.model.story import Character, Story
from picmaze.options.maze import OPPOSITE
from picmaze.options.paper import MM
from picmaze.page.legend import legend, legend_size
from picmaze.scene.characters import aspect_of, drawn_in, radius_of
from picmaze.scene.marks import DISC
from picmaze.scene.shapes import Polygon
from picmaze.scene.view import View

#: Points. On paper a character is at least 20 mm tall, with a little to spare.
LEAST_ON_PAPER = 20.2 * MM
#: On a screen, one in a hub is at least this share of the usual height.
LEAST_IN_HUB_ON_SCREEN = 0.5
#: A character in a hub reaches this share of the way to its wall.
FILLS_HUB = 0.92
#: The lines of one that is larger than usual are this many times as wide as a wall.
HUB_LINE = 1.3
#: The other places that are tried for the goal's character: so many half widths along the wall.
SHIFTS = (-0.4, 0.4, -0.8, 0.8)
#: Standing some way aside from the door is this share as bad as standing that far out from it.
COST_OF_A_SHIFT = 0.7


@dataclass(frozen=True)
class _Stander:
    """A character, or its legend, on one side of the maze. Its measures are as seen from within."""

    character: Character
    is_goal: bool
    has_door: bool
    #: The unit vector out of that side.
    outward: complex
    #: Half its size: outwards, and along the wall.
    half_depth: float
    half_width: float
    #: The y at which that side of the maze begins, and at which it ends.
    wall: tuple[float, float]
    #: The x of its door, and the y at which its middle would best be.
    door_x: float
    best_y: float

    def kept_beside_wall(self, y: float) -> float:
        return _kept_within(y, self.half_width, self.wall)


def sides_of(doors: Doors) -> tuple[str, str]:
    """Return the sides on which the start's character and the goal's stand."""
    start_door, goal_door = doors
    start_side = start_door or OPPOSITE[goal_door or "bottom"]
    return start_side, goal_door or OPPOSITE[start_side]


def size_of(character: Character, door: str | None) -> complex:
    """Return the size, as x + yj, of all that stands for an end when the character is 1 tall."""
    return complex(aspect_of(character), 1) if door else legend_size(character)


def characters_and_marks(view: View, story: Story, height: float, gap: float) -> list[Polygon]:
    """Return the view's marks that the characters do not replace, and then the characters.

    They have this `height`, and keep this `gap` from the maze, its marks and one another.
    """
    if not story.has_characters:
        return list(view.marks)
    _, goal_door = view.maze.route.doors
    in_hub = _in_hub(view, story.goal, height) if story.goal else []
    replaces_star = in_hub or (story.goal and goal_door)
    # The last of the marks is the goal's star.
    marks = view.marks[:-1] if replaces_star else view.marks

    standers = []
    if story.start:
        standers.append(_stander(view, story.start, height, is_goal=False))
    if story.goal and not in_hub:
        standers.append(_stander(view, story.goal, height, is_goal=True))
    start_side, goal_side = sides_of(view.maze.route.doors)
    if len(standers) == 2 and start_side == goal_side:
        standers = _side_by_side(standers, gap)

    polygons = [*marks, *in_hub]
    obstacles = _outline_of(view, marks)
    for stander in standers:
        may_shift = stander.is_goal and start_side != goal_side
        centre = _nearest_free_place(stander, obstacles, gap, may_shift)
        obstacles = np.append(obstacles, centre + _points_round(stander))
        if stander.has_door:
            polygons += drawn_in(view.look, stander.character, centre, height)
        else:
            polygons += legend(view, stander.character, centre, height, stander.is_goal)
    return polygons


def _stander(view: View, character: Character, height: float, is_goal: bool) -> _Stander:
    """Measure a character against its side of the maze.

    With no door, the start's stands by the top left corner, and the goal's by the bottom right.
    """
    route = view.maze.route
    # An index into the route's cells, and into each pair of doors, sides or corners.
    end = -1 if is_goal else 0
    door = route.doors[end]
    outward = OUTWARD[sides_of(route.doors)[end]]

    left, top, right, bottom = view.box
    corners = complex(left, top), complex(right, bottom)
    wall_start, wall_end = sorted((corner / outward).imag for corner in corners)
    mouth = view.place(view.pen.mouth(int(route.cells[end]), door)) if door else corners[end]
    seen_mouth = complex(mouth / outward)

    seen_half_size = height * size_of(character, door) / 2 / outward
    half_width = abs(seen_half_size.imag)
    return _Stander(
        character,
        is_goal=is_goal,
        has_door=bool(door),
        outward=outward,
        half_depth=abs(seen_half_size.real),
        half_width=half_width,
        wall=(wall_start, wall_end),
        door_x=seen_mouth.real,
        best_y=_kept_within(seen_mouth.imag, half_width, (wall_start, wall_end)),
    )


def _side_by_side(standers: list[_Stander], gap: float) -> list[_Stander]:
    """Move two that are on one side apart, if they would crowd one another."""
    first, last = sorted(standers, key=lambda stander: stander.best_y)
    half_of_both = first.half_width + last.half_width + gap
    if last.best_y - first.best_y >= half_of_both + gap:
        return standers
    middle = _kept_within((first.best_y + last.best_y) / 2, half_of_both, first.wall)
    moved = [
        replace(first, best_y=middle - half_of_both + first.half_width),
        replace(last, best_y=middle + half_of_both - last.half_width),
    ]
    return sorted(moved, key=lambda stander: stander.is_goal)


def _kept_within(middle: float, half_width: float, limits: tuple[float, float]) -> float:
    """Move a thing's middle until it is within the limits. One that is too wide is centred."""
    least, most = limits
    half_width = min(half_width, (most - least) / 2)
    return float(np.clip(middle, least + half_width, most - half_width))


def _outline_of(view: View, marks: tuple[Polygon, ...]) -> Points:
    """Return points of all that may stick out: the rim, a picture in the walls, and marks."""
    maze = view.maze
    all_curves = [maze.mesh.rim.curves, *(coat.curves for coat in maze.coats)]
    on_curves = np.concatenate([points_on(curves, 4).ravel() for curves in all_curves])
    on_marks = [each.points[:, 0] + 1j * each.points[:, 1] for each in marks]
    return np.concatenate([view.place(on_curves), *on_marks])


def _nearest_free_place(
    stander: _Stander, obstacles: Points, gap: float, may_shift: bool
) -> complex:
    """Return its centre in the scene, when it has been slid in until an obstacle stops it.

    If the door is in a hollow of the maze's outline, it may get nearer by shifting to one side.
    """
    reach = stander.half_width + gap
    ys = [stander.best_y]
    if may_shift:
        ys += [stander.kept_beside_wall(stander.best_y + reach * shift) for shift in SHIFTS]

    seen = obstacles / stander.outward

    def stop_at(y: float) -> float:
        """Return the x of the outermost obstacle that it meets, if it slides in at this y."""
        in_the_way = np.abs(seen.imag - y) < reach
        return float(seen.real[in_the_way].max(initial=-np.inf))

    def cost(y: float) -> float:
        stop = stop_at(y)
        if stop == -np.inf:
            return np.inf  # it would be beside no part of the maze
        return max(stop, stander.door_x) + COST_OF_A_SHIFT * abs(y - stander.best_y)

    y = min(ys, key=cost)
    return stander.outward * complex(stop_at(y) + gap + stander.half_depth, y)


def _points_round(stander: _Stander) -> Points:
    """Return points on the box that it takes up, in the scene, from its centre."""
    # Points on a circle, pushed out to the square round it.
    square = DISC / np.maximum(np.abs(DISC.real), np.abs(DISC.imag))
    seen = square.real * stander.half_depth + 1j * square.imag * stander.half_width
    return np.asarray(stander.outward * seen)


def _in_hub(view: View, character: Character, height: float) -> list[Polygon]:
    """Return the goal's character standing in the hub; or nothing, if it has no room there."""
    mesh = view.maze.mesh
    route = view.maze.route
    hub = int(route.cells[-1])
    start_door, _ = route.doors
    if hub != mesh.hub or not start_door:
        return []
    # Its way in counts as a wall too, so that the character does not stand in it.
    # `sides` has the two cells of each edge, so these are all the edges round the hub.
    edges = mesh.curves[(mesh.sides == hub).any(axis=0)]
    round_the_hub = Obstacle(points_on(edges, 2), width=view.wall_width / view.pitch)
    room = view.pitch * clearance(mesh.centres[[hub]], [round_the_hub]).item()

    tallest = FILLS_HUB * room / radius_of(character)
    least = LEAST_IN_HUB_ON_SCREEN * height if view.is_on_screen else LEAST_ON_PAPER
    if tallest < least:
        return []
    # A large picture keeps lines that are about as fine as the walls round it.
    line = view.wall_width * HUB_LINE / tallest if tallest > height else None
    return drawn_in(view.look, character, view.centre(hub), tallest, line)
