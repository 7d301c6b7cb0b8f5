"""Stand the characters outside a maze's doors.

An end with no door, such as the hub of a round maze, keeps its mark. Its character then stands
outside in a *legend*, like a map's: the mark, an equals sign, and the character.
"""

import numpy as np

from picmaze.colors import mix
from picmaze.model.curves import Points, points_on
from picmaze.model.doors import Doors
from picmaze.model.rim import OUTWARD
from picmaze.model.story import Character, Story
from picmaze.options.maze import OPPOSITE
from picmaze.options.paper import MM
from picmaze.scene.characters import aspect_of, drawn_in, radius_of
from picmaze.scene.marks import DISC, STAR, mark, plate, rule
from picmaze.scene.shapes import Polygon
from picmaze.scene.view import View

#: Of a character's height: the parts of a legend.
PADDING, MARK, EQUALS, RIM = 0.12, 0.36, 0.34, 0.02
LEAST_ON_PAPER = 20.2 * MM
SHIFTS, ASIDE = np.array([0, -0.4, 0.4, -0.8, 0.8]), 0.7  # of half its width; what a shift costs
FILLS_HUB = 0.88  # of its radius


def sides_of(doors: Doors) -> tuple[str, str]:
    """Those on which the two characters stand."""
    start = doors[0] or OPPOSITE[doors[1] or "bottom"]
    return start, doors[1] or OPPOSITE[start]


def half_size(character: Character, door: str | None) -> complex:
    """Of all that stands for one end, when the character is 1 tall."""
    legend = 0 if door else MARK + EQUALS + 2 * PADDING * (1 + 1j)
    return (complex(aspect_of(character), 1) + legend) / 2


def standing(
    view: View, story: Story, height: float, gap: float
) -> tuple[list[Polygon], tuple[Polygon, ...]]:
    """The characters, and those of the view's marks that they leave."""
    route, marks, polygons = view.maze.route, view.marks, []
    cast = {end: each for end, each in enumerate((story.start, story.goal)) if each}
    if not cast:
        return [], marks
    if story.goal and route.doors[1]:
        marks = marks[:-1]  # the star
    elif story.goal and (in_hub := _in_hub(view, story.goal, height)):
        marks, polygons = marks[:-1], in_hub
        del cast[1]
    ways = [OUTWARD[side] for side in sides_of(route.doors)]
    # Each is seen from within its door: x runs outwards, and y along the wall.
    halves = {
        end: _upright(height * half_size(cast[end], route.doors[end]), ways[end]) for end in cast
    }
    outermost = route.mesh.rim[2], *(coat.curves for coat in view.maze.coats)
    rim = view.place(np.concatenate([points_on(curves, 4).ravel() for curves in outermost]))
    taken = np.concatenate([rim, *(each.points @ [1, 1j] for each in marks)])
    for end, along in _along_the_wall(view, ways, halves, gap).items():
        seen, half = taken / ways[end], halves[end]
        # Beside a goal's door in a hollow of the outline, there may be more room than before it.
        shifts = (half.imag + gap) * (SHIFTS if end and ways[0] != ways[1] else SHIFTS[:1])
        tries = [
            _kept_within(along + by, half.imag, *_limits(view, ways[end])) for by in shifts[1:]
        ]
        places = np.array([along, *tries])
        in_line = np.abs(seen.imag - places[:, None]) < half.imag + gap
        reaches = np.where(in_line, seen.real, -np.inf).max(1)
        costs = np.maximum(reaches, _door(view, end, ways[end]).real) + ASIDE * np.abs(
            places - along
        )
        best = np.where(np.isfinite(reaches), costs, np.inf).argmin()
        centre = ways[end] * complex(reaches[best] + gap + half.real, places[best])
        taken = np.append(taken, centre + ways[end] * _edge(half))
        if route.doors[end]:
            polygons += drawn_in(view.look, cast[end], centre, height)
        else:
            polygons += _legend(view, cast[end], centre, height, is_goal=bool(end))
    return polygons, marks


def _upright(half: complex, way: complex) -> complex:
    return half if way.real else complex(half.imag, half.real)


def _edge(half: complex) -> Points:
    """Points round a box."""
    square = DISC / np.maximum(np.abs(DISC.real), np.abs(DISC.imag))
    return np.asarray(square.real * half.real + 1j * square.imag * half.imag)


def _along_the_wall(
    view: View, ways: list[complex], halves: dict[int, complex], gap: float
) -> dict[int, float]:
    """Each as near its door as it can be, without passing a corner or the other."""
    places = {
        end: _kept_within(_door(view, end, ways[end]).imag, half.imag, *_limits(view, ways[end]))
        for end, half in halves.items()
    }
    if len(halves) == 2 and ways[0] == ways[1]:
        first, last = sorted(places, key=lambda end: (places[end], end))
        whole = halves[first].imag + halves[last].imag + gap
        if places[last] - places[first] < whole + gap:
            middle = _kept_within(
                (places[first] + places[last]) / 2, whole, *_limits(view, ways[0])
            )
            places[first] = middle - whole + halves[first].imag
            places[last] = middle + whole - halves[last].imag
    return places


def _door(view: View, end: int, way: complex) -> complex:
    """As seen from within. With no door, it is the maze's first or last corner."""
    route = view.maze.route
    if door := route.doors[end]:
        return complex(view.place(view.pen.mouth(int(route.cells[-end]), door)) / way)
    return complex(*view.box[2 * end :][:2]) / way


def _limits(view: View, way: complex) -> list[float]:
    """Where the wall on that side begins and ends."""
    return sorted((complex(*corner) / way).imag for corner in (view.box[:2], view.box[2:]))


def _kept_within(middle: float, half: float, least: float, most: float) -> float:
    """Or in the middle, if it is too wide for that."""
    half = min(half, (most - least) / 2)
    return float(np.clip(middle, least + half, most - half))


def _in_hub(view: View, character: Character, height: float) -> list[Polygon]:
    """Nothing, unless the hub is large enough."""
    mesh, route = view.maze.mesh, view.maze.route
    if route.cells[-1] != mesh.hub or not route.doors[0]:
        return []
    edges = points_on(mesh.curves[(mesh.sides == mesh.hub).any(0)], 2)
    radius = np.abs(edges - mesh.centres[mesh.hub]).min() * view.pitch - view.wall_width / 2
    fitting = FILLS_HUB * radius / radius_of(character)
    if fitting < (LEAST_ON_PAPER if view.hairline else height / 2):
        return []
    return drawn_in(view.look, character, view.centre(int(route.cells[-1])), min(height, fitting))


def _legend(
    view: View, character: Character, centre: complex, height: float, is_goal: bool
) -> list[Polygon]:
    theme, half = view.theme, height * half_size(character, None)
    one, other = centre - half, centre + half
    box, left = (one.real, one.imag, other.real, other.imag), centre - half.real + PADDING * height
    sign = left + (MARK + EQUALS / 4) * height
    outline, color = (STAR, theme.goal) if is_goal else (0.7 * DISC, theme.start)
    place = centre + (MARK + EQUALS) * height / 2
    return [
        plate(box, 2 * PADDING * height, mix(theme.wall, theme.paper, 0.5), RIM * height),
        mark(outline, left + MARK * height / 2, MARK * height / 2, color),
        *(
            rule(
                sign + rise * EQUALS * height / 8,
                EQUALS * height / 2,
                1.5 * RIM * height,
                theme.wall,
            )
            for rise in (-1j, 1j)
        ),
        *drawn_in(view.look, character, place, height),
    ]
