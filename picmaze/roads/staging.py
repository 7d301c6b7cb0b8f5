r"""Set a scene: stand the hero and the goal first, and lay roads on the ground that is left.

+---------------------------+
|  ___       sky            |
|~( o )~~~~~~~~~~~~~~~~~~~~~|   the horizon
| /|_|\ => ...              |   the hero stands in a corner, and faces the road's mouth
|                           |
|          ground           |
|                   ... => *|   the goal is in the opposite corner
+---------------------------+
"""

from dataclasses import replace
from math import sqrt
from typing import NamedTuple

import numpy as np
from scipy.spatial import ConvexHull

from picmaze.errors import no_room
from picmaze.model.arrays import Mask
from picmaze.model.curves import Points, pairs
from picmaze.model.doors import EndCells
from picmaze.model.grids.roads import MOUTH, ROAD
from picmaze.model.grids.square import Squares
from picmaze.model.recipe import Recipe
from picmaze.model.scenery import DECIMALS, Prop, Scenery
from picmaze.model.search import largest_part
from picmaze.model.story import Character
from picmaze.roads.ground import SAMPLES, Ground
from picmaze.roads.laying import Field, Laid, Mouths, lay_roads
from picmaze.roads.props import props_for
from picmaze.scene.characters import aspect_of, needs_mirroring, points_about_middle

# As shares of the side of a square that is as large as the scene:
#: the side of a square that is as large as the hero, and as the goal;
HERO_SIZE = 0.26
GOAL_SIZE = 0.17
#: the height of the sky; and the margin that pictures and roads keep from the scene's edge.
SKY = 0.1
MARGIN = 0.018
#: However long or tall a picture is, it takes at most this share of the scene's width or height.
LONGEST = 0.42
#: The road's mouth is this far down its picture, near its feet.
MOUTH_LEVEL = 0.68
#: The gap between a picture and the roads beside it, and the least run of road out of a mouth.
GAP = 0.12
LEAST_RUN = 0.55
#: No false road ends this near to the hero or the goal, or it would seem to reach them.
NO_DEAD_ENDS = 1.25
#: One dead end for each of this many squares gets something to stand at it, up to the most.
SQUARES_PER_CLEARING = 22
MOST_CLEARINGS = 8


class Standing(NamedTuple):
    """A picture in a corner of the scene."""

    prop: Prop
    #: The convex outline of it and its corner.
    outline: Points
    #: From it towards the middle of the scene: 1 is right, and -1 left.
    inwards: int


def scene_of(size: complex, form: Mask | None, recipe: Recipe, rng: np.random.Generator) -> Laid:
    """A scene of this width + height * j. Its roads keep within any `form`."""
    cast = recipe.cast
    assert cast
    assert cast.hero
    side = sqrt(size.real * size.imag)
    margin, horizon = MARGIN * side, SKY * side
    is_left, is_top = _heros_corner(recipe, rng)
    hero = _stood(cast.hero, HERO_SIZE * side, is_left, is_top, size, margin)
    goal = _stood(cast.goal, GOAL_SIZE * side, not is_left, not is_top, size, margin)

    corner = complex(margin, horizon + margin)
    area = size - corner - margin * (1 + 1j)
    pictures = Ground.whole(size).without(hero.outline).without(goal.outline)
    field = Field.on(_land(pictures, corner, area, form), size, corner, area)
    field, mouths = _with_mouths(field, pictures, hero, goal)

    def may_end_at(places: Points) -> Mask:
        nearest = np.abs(places[:, None] - np.concatenate([_along(hero), _along(goal)])).min(1)
        return np.asarray(nearest > NO_DEAD_ENDS)

    clearings = min(MOST_CLEARINGS, 1 + int(field.squares.inside.sum()) // SQUARES_PER_CLEARING)
    laid = lay_roads(field, mouths, recipe, rng, may_end_at, clearings)
    scenery = Scenery(
        cast.setting,
        round(horizon / ROAD, DECIMALS),
        _in_road_widths(hero.prop),
        _in_road_widths(goal.prop),
        props_for(laid, field.ground, cast, rng),
        cast.is_colored,
    )
    return laid._replace(maze=replace(laid.maze, scenery=scenery))


def _heros_corner(recipe: Recipe, rng: np.random.Generator) -> tuple[bool, bool]:
    """Whether it is on the left, and at the top. Any side that was asked for is kept to."""
    start, goal = recipe.doors.start, recipe.doors.goal
    is_left, is_top = (rng.random(2) < (0.65, 0.7)).tolist()  # mostly as one reads
    if start in ("left", "right") or goal in ("left", "right"):
        is_left = start == "left" or goal == "right"
    if start in ("top", "bottom") or goal in ("top", "bottom"):
        is_top = start == "top" or goal == "bottom"
    return is_left, is_top


def _stood(
    picture: Character, side: float, is_left: bool, is_top: bool, size: complex, margin: float
) -> Standing:
    aspect = aspect_of(picture)
    height = min(side / sqrt(aspect), LONGEST * size.imag, LONGEST * size.real / aspect)
    corner = complex(0 if is_left else size.real, 0 if is_top else size.imag)
    inwards = 1 if is_left else -1
    downwards = 1 if is_top else -1
    centre = corner + complex(
        inwards * (margin + aspect * height / 2), downwards * (margin + height / 2)
    )
    # Near the top it comes down from the sky, until it is level with the first road.
    first_road = SKY * sqrt(size.real * size.imag) + margin + 0.5
    centre = complex(centre.real, max(centre.imag, first_road - (MOUTH_LEVEL - 0.5) * height))
    is_mirrored = needs_mirroring(picture, to_face="right" if is_left else "left")
    spots = height * points_about_middle(picture)
    spots = centre + (-spots.conj() if is_mirrored else spots)
    spots = spots + GAP * np.exp(1j * np.angle(spots - centre))
    # With their shadows on the two edges, so that no road goes round behind the picture.
    spots = np.concatenate(
        [spots, corner.real + 1j * spots.imag, spots.real + 1j * corner.imag, [corner]]
    )
    outline = spots[ConvexHull(pairs(spots)).vertices]
    return Standing(Prop(picture, centre, height, is_mirrored), outline, inwards)


def _along(standing: Standing) -> Points:
    """Points all along its outline."""
    corners = standing.outline
    return np.linspace(corners, np.roll(corners, -1), SAMPLES).ravel()


def _land(free: Ground, corner: complex, area: complex, form: Mask | None) -> Ground:
    """The part of the free ground that lies in this area, and within any form."""
    own = Ground.whole(area) if form is None else Ground.whole(area).within(form)
    top, left = round(SAMPLES * corner.imag), round(SAMPLES * corner.real)
    mask = np.zeros_like(free.mask)
    window = mask[top : top + own.mask.shape[0], left : left + own.mask.shape[1]]
    window[:] = own.mask[: window.shape[0], : window.shape[1]]
    return Ground(mask & free.mask)


def _with_mouths(
    field: Field, free: Ground, hero: Standing, goal: Standing
) -> tuple[Field, Mouths]:
    """Each mouth opens level with its picture. The squares that it runs over are given up."""
    centres = field.centres.reshape(field.squares.shape)
    inside = field.squares.inside.copy()
    cells, points = [], []
    for standing in (hero, goal):
        prop, inwards = standing.prop, standing.inwards
        level = prop.centre.imag + (MOUTH_LEVEL - 0.5) * prop.height
        row = int(np.where(inside.any(1), np.abs(centres[:, 0].imag - level), np.inf).argmin())
        y = centres[row, 0].imag
        across = prop.centre.real + inwards * np.arange(0, field.size.real / 2, 1 / SAMPLES)
        edge = across[(free.depth_at(across + 1j * y) > 0).argmax()]
        mouth = edge + inwards * MOUTH * ROAD
        inside[row] &= inwards * (centres[row].real - mouth) >= LEAST_RUN
        columns = np.flatnonzero(inside[row])[::inwards]
        if not len(columns):
            raise no_room()
        cells.append(row * inside.shape[1] + int(columns[0]))
        points.append(complex(mouth, y))
    inside = largest_part(Squares(inside), inside)
    if cells[0] == cells[1] or not inside.flat[cells].all():
        raise no_room()
    doors = ("left", "right") if hero.inwards > 0 else ("right", "left")
    return field._replace(squares=Squares(inside)), Mouths(
        EndCells(cells[0], cells[1], doors), *points
    )


def _in_road_widths(prop: Prop) -> Prop:
    return Prop.at(prop.picture, prop.centre / ROAD, prop.height / ROAD, prop.is_mirrored)
