r"""Set a name in a scene: its letters are the maze, and a road leads to them from the hero.

    +-------------------------------+
    |~~~~~~~~~~~ sky ~~~~~~~~~~~~~~~|
    |  |\ /|===|   /\\              |    The hero and the goal stand in front. Under a long name
    |  | V |   |==/--\\==.          |    they face outwards, to the two ends of the name. Beside a
    |  |                 |          |    short one they stand in the corners, and face inwards.
    |  `== (hero)  (goal)'          |
    +-------------------------------+

Points are x + yj, and sizes are width + height * j. Lengths are widths of a lane, which is that of
a road, unless they say otherwise.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from math import ceil
from typing import NamedTuple

import numpy as np
from skimage.measure import points_in_poly

from picmaze.carve.carver import Draft
from picmaze.carve.plain import carved_plain
from picmaze.errors import no_room
from picmaze.lanes.letters import NameFloor, corner_of, floor_of_name, road_through
from picmaze.model.arrays import Mask
from picmaze.model.curves import SAME_POINT, Points, middles, pairs, points_on
from picmaze.model.doors import EndCells
from picmaze.model.grids.letter_roads import LetterRoads
from picmaze.model.grids.road_rims import HALF_WIDTH
from picmaze.model.grids.roads import MOUTH, ROAD, Roads
from picmaze.model.maze import Maze, Route
from picmaze.model.recipe import Recipe
from picmaze.model.scenery import DECIMALS, Cast, Pad, Prop, Scenery, millimetre_of
from picmaze.model.solve import Tree, solve
from picmaze.roads.corners import Stand, Standing, hull_of, stood
from picmaze.roads.landscaping import landscaped
from picmaze.roads.props import without_lookalikes
from picmaze.roads.stepping import in_steps
from picmaze.roads.tree import RoadTree
from picmaze.scene.settings import settings
from picmaze.words.fat_letters import FatLetter

# These are in millimetres, if the scene filled an A4 page.
#: The side of a square that is as large as the hero, and as the goal.
HERO_SIZE = 37
GOAL_SIZE = 33
#: The least height of the sky, and the most. It takes what the letters do not need.
LEAST_SKY = 21
MOST_SKY = 42
#: What the letters keep clear of the scene's sides, of the horizon, and of the hero and the goal.
FROM_SIDE = 5
FROM_HORIZON = 3
FROM_PICTURES = 2

#: A road runs at least this far out of its mouth before it turns towards its letter.
LEAST_RUN = 0.7
#: From the middle of that road to the side of the scene, at least.
FROM_SIDE_TO_ROAD = 0.65
#: A road that slants goes down this far for each length across.
SLANT = 1.3
#: Beside a picture, its road needs this much to leave its mouth and turn.
ROOM_FOR_A_ROAD = 1.0
#: From the middle of a level road up to the letters that stand between the hero and the goal.
ABOVE_THE_ROAD = 1.1
#: Strokes. From the middle of the leftmost stroke to a road that runs past it.
PAST_THE_ROWS = 0.72
#: The letters are carved again until the way has its age's steps and choices, or until this many
#: cells have been carved in all.
MOST_CELLS_CARVED = 4000
#: A wall that runs into a mouth is cut into this many pieces, of which some are dropped.
PIECES = 12


class NameRoom(NamedTuple):
    """A box that the letters may fill."""

    corner: complex
    size: complex


class _Ends(NamedTuple):
    """The two pictures. They are measured as `corners.py` does, in which a road is `ROAD` wide."""

    hero: Standing
    goal: Standing


def rooms_for_a_name(size: complex, cast: Cast) -> list[NameRoom]:
    """Return the rooms in a scene of this size: over its two pictures, and between them."""
    mm = millimetre_of(size)
    ends = _in_the_corners(size, cast)
    outlines = [end.outline / ROAD for end in ends]
    top = (LEAST_SKY + FROM_HORIZON) * mm

    def room_within(side: float, foot: float) -> NameRoom:
        return NameRoom(complex(side, top), complex(size.real - 2 * side, foot - top))

    over_them = min(outline.imag.min() for outline in outlines) - FROM_PICTURES * mm
    wide = room_within(FROM_SIDE * mm, over_them)
    widest_picture = max(np.ptp(outline.real) for outline in outlines)
    past_them = widest_picture + (FROM_SIDE + FROM_PICTURES) * mm + ROOM_FOR_A_ROAD
    over_the_road = min(end.mouth.imag for end in ends) / ROAD - ABOVE_THE_ROAD
    tall = room_within(past_them, over_the_road)
    return [room for room in (wide, tall) if min(room.size.real, room.size.imag) > 0]


def name_in_a_scene(
    letters: list[FatLetter], lanes: int, size: complex, recipe: Recipe
) -> tuple[Maze, Tree]:
    """Return the maze of these letters, whose strokes are so many lanes wide, and its solution."""
    cast = recipe.cast
    assert cast
    *past_the_rows, way_in = _down_from_the_first(letters, lanes)
    way_out = corner_of(letters[-1], 1 + 1j)
    hero, goal = _in_the_corners(size, cast)
    ends = _kept_apart(_facing(hero, way_in, size, cast), _facing(goal, way_out, size, cast), size)
    approaches = [_approach(way_in, ends.hero, past_the_rows), _approach(way_out, ends.goal)]
    for road, other in zip(approaches, reversed(ends), strict=True):
        if points_in_poly(pairs(road), pairs(other.outline / ROAD)).any():
            raise no_room()
    floor = floor_of_name(letters, lanes, approaches, size)
    edges = pairs(np.concatenate(floor.outlines))
    if any(points_in_poly(edges, pairs(end.outline / ROAD)).any() for end in ends):
        raise no_room()

    effort = recipe.level.effort

    def missed(carved: tuple[Maze, Tree]) -> float:
        _, tree = carved
        return effort.promise.missed_by(len(tree.path), len(tree.choices(effort)))

    rng = np.random.default_rng(recipe.seed)
    tried = []
    for _ in range(ceil(MOST_CELLS_CARVED / len(floor.mesh.centres))):
        tried.append(_carved(floor, ends, size, recipe, rng))
        if not missed(tried[-1]):
            break
    maze, tree = min(tried, key=missed)
    return replace(maze, scenery=_scenery(maze, ends, rng), letters=floor.letters), tree


def _down_from_the_first(letters: list[FatLetter], lanes: int) -> list[complex]:
    """Return where the way enters the first letter; and the corners of any road down from there.

    That road runs past the other rows. A lone letter, which may have just one foot, is entered at
    its top, and the road runs past that letter.
    """
    is_lone = len(letters) == 1
    entry = corner_of(letters[0], -1 - 1j if is_lone else -1 + 1j)
    if letters[-1].row == 0 and not is_lone:
        return [entry]
    points = np.concatenate([line for letter in letters for line in letter.lines])
    side = points.real.min() - PAST_THE_ROWS * lanes - HALF_WIDTH
    if side < HALF_WIDTH:
        raise no_room()
    return [entry, complex(side, entry.imag), complex(side, points.imag.max())]


def _in_the_corners(size: complex, cast: Cast) -> _Ends:
    hero = _stood(cast, size, is_hero=True, is_left=True)
    return _Ends(hero, _stood(cast, size, is_hero=False, is_left=False))


def _stood(cast: Cast, size: complex, is_hero: bool, is_left: bool) -> Standing:
    picture, side = (cast.hero, HERO_SIZE) if is_hero else (cast.goal, GOAL_SIZE)
    assert picture
    stand = Stand(ROAD * size, horizon=0)
    return stood(picture, side * millimetre_of(stand.size), is_left, False, stand)


def _facing(end: Standing, door: complex, size: complex, cast: Cast) -> Standing:
    """Leave a picture in its corner if its door is ahead of it. Else stand it past that, turned."""
    if end.inwards * (door - end.mouth / ROAD).real >= LEAST_RUN:
        return end
    is_hero = end.inwards > 0
    turned = _stood(cast, size, is_hero, is_left=not is_hero)
    return _shifted(turned, ROAD * (door.real + end.inwards * LEAST_RUN) - turned.mouth.real)


def _kept_apart(hero: Standing, goal: Standing, size: complex) -> _Ends:
    """Move two pictures that stand back to back apart, if they would overlap."""
    gap = FROM_PICTURES * millimetre_of(ROAD * size)
    overlap = hero.outline.real.max() + gap - goal.outline.real.min()
    if overlap <= 0:
        return _Ends(hero, goal)
    hero = _shifted(hero, -overlap / 2)
    goal = _shifted(goal, overlap / 2)
    spare = min(hero.mouth.real / ROAD, size.real - goal.mouth.real / ROAD)
    if hero.inwards > 0 or goal.inwards < 0 or spare < LEAST_RUN + FROM_SIDE_TO_ROAD:
        raise no_room()
    return _Ends(hero, goal)


def _shifted(end: Standing, shift: float) -> Standing:
    return end._replace(
        prop=end.prop._replace(centre=end.prop.centre + shift),
        pad=end.pad._replace(centre=end.pad.centre + shift),
        outline=end.outline + shift,
    )


def _approach(door: complex, end: Standing, before: Sequence[complex] = ()) -> Points:
    """Return the road from a letter's foot: down, and then along to the open end of its mouth.

    If the mouth is too near for that, or past it, the road first slants outwards. It may also go
    round some corners `before` it comes to the `door`.
    """
    cell = end.mouth / ROAD
    lacking = LEAST_RUN - end.inwards * (door - cell).real
    corners = [*before, door]
    if lacking > SAME_POINT:
        corners.append(door + lacking * complex(end.inwards, SLANT))
    if corners[-1].imag > cell.imag - LEAST_RUN:
        raise no_room()
    road = road_through(*corners, complex(corners[-1].real, cell.imag), cell)
    return np.append(road, _open_end(end))


def _open_end(end: Standing) -> complex:
    """Return the middle of the line at which a road opens into its pad."""
    return end.mouth / ROAD - end.inwards * MOUTH


def _carved(
    floor: NameFloor, ends: _Ends, size: complex, recipe: Recipe, rng: np.random.Generator
) -> tuple[Maze, Tree]:
    """Carve the floor's mesh from the end of one road to the other's, and return it as roads."""
    mesh = floor.mesh
    open_ends = [_open_end(end) for end in ends]
    start, goal = (int(np.abs(mesh.centres - place).argmin()) for place in open_ends)
    draft = carved_plain(mesh, EndCells(start, goal, (None, None)), recipe, rng)

    lines = _middle_lines(draft)
    if (
        lines.degrees[[0, lines.goal]].max() > 1
    ):  # the two roads have run together, or into a letter
        raise no_room()
    lines.points[[0, lines.goal]] = [end.mouth / ROAD for end in ends]
    tree, headings = in_steps(lines, 1)
    sides = ["left" if end.inwards > 0 else "right" for end in ends]
    mouths = dict(zip((0, tree.goal), sides, strict=True))
    cells = tree.points, tree.parent, headings, tree.above
    roads = Roads(mesh.shape, size, *cells, mouths, floor.outlines)

    def is_in_a_mouth(points: Points) -> Mask:
        offsets = points[..., None] - open_ends
        is_past = offsets.real * [end.inwards for end in ends] < 0
        return np.asarray((is_past & (np.abs(offsets) < MOUTH)).any(axis=-1))

    standing = mesh.walls(draft.passages, []).finished
    roads = LetterRoads(roads, _without_parts(standing, is_in_a_mouth))
    solved = solve(roads, roads.arms(roads.passages), 0, tree.goal)
    # Edge n leads to cell n + 1, so this opens the passages outwards from the start.
    return Maze(Route.plain(roads, solved.path, roads.doors), solved.order[1:] - 1, recipe), solved


def _without_parts(curves: Points, is_unwanted: Callable[[Points], Mask]) -> Points:
    """Return the cubics without their parts that lie at unwanted points."""
    points = points_on(curves, PIECES)
    pieces = points_on(np.stack([points[:, :-1], points[:, 1:]], axis=-1), 3)
    goes = is_unwanted(pieces.mean(axis=-1))
    is_cut = np.asarray(goes.any(axis=1))
    return np.vstack([curves[~is_cut], pieces[is_cut[:, None] & ~goes]])


def _middle_lines(draft: Draft) -> RoadTree:
    """Return a tree with a point at each cell's centre, and one in each door between two cells."""
    mesh, order = draft.route.mesh, draft.tree.order
    number = np.zeros(mesh.inside.size, int)
    number[order] = np.arange(len(order))
    parents = draft.tree.parent[order[1:]]
    doors = middles(mesh.curves[mesh.edges_between(order[1:], parents)])
    door_numbers = len(order) + np.arange(len(doors))
    points = np.append(mesh.centres[order], doors)
    parent = np.concatenate([[0], door_numbers, number[parents]])
    return RoadTree(points, parent, int(number[draft.tree.path[-1]]), np.arange(len(points)))


def _scenery(maze: Maze, ends: _Ends, rng: np.random.Generator) -> Scenery:
    """Dress what the letters and the two pictures leave of the scene."""
    roads = maze.mesh
    cast = maze.recipe.cast
    assert isinstance(roads, Roads)
    assert cast
    setting = without_lookalikes(settings()[cast.setting], cast, tokens=())
    mm = millimetre_of(roads.size)
    name = hull_of(np.concatenate(roads.ground))
    horizon = round(min(name.imag.min() - FROM_HORIZON * mm, MOST_SKY * mm), DECIMALS)
    taken = [name, *(end.outline / ROAD for end in ends)]
    hero, goal = (
        Prop.at(picture, centre / ROAD, height / ROAD, is_mirrored)
        for picture, centre, height, is_mirrored in (end.prop for end in ends)
    )
    return Scenery(
        **vars(landscaped(setting, roads.size, horizon, taken, rng, roads)),
        hero=hero,
        goal=goal,
        pads=tuple(Pad.at(end.pad.centre / ROAD, end.pad.radii / ROAD) for end in ends),
        is_colored=cast.is_colored,
        language=cast.language,
    )
