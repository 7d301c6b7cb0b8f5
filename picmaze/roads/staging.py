r"""Set a scene: stand the hero and the goal first, and lay roads on the ground that is left.

+---------------------------+
|  ___       sky            |
|~( o )~~~~~~~~~~~~~~~~~~~~~|   the horizon
| /|_|\ => ...              |   the hero stands in a corner, and faces the road's mouth
|                 ( )       |   a few places are kept clear, for trees and the like
|          ground           |
|                   ... => *|   the goal is in the opposite corner
+---------------------------+

The recipe's *cast* names the hero, the goal and the setting. A *form* is the mask of a shape for
the roads. Lengths are distances between neighbouring roads, in which a road is `ROAD` wide.
"""

from dataclasses import replace

import numpy as np

from picmaze.errors import Kind, PicmazeError, no_room
from picmaze.imaging.tracing import evenly
from picmaze.model.arrays import Mask
from picmaze.model.curves import Points
from picmaze.model.doors import Doors, EndCells, ending_anywhere
from picmaze.model.grids.roads import ROAD, Roads
from picmaze.model.grids.square import Squares
from picmaze.model.recipe import Recipe
from picmaze.model.scenery import DECIMALS, Pad, Prop, Scenery, millimetre_of
from picmaze.model.search import largest_part
from picmaze.model.story import Character
from picmaze.roads.corners import Stand, Standing, stood
from picmaze.roads.field import Field, Mouths, are_neat, has_room_to_be_neat
from picmaze.roads.forms import fitted_between, with_lanes
from picmaze.roads.ground import Ground
from picmaze.roads.landscaping import landscaped
from picmaze.roads.laying import CIRCLE, Laid, lay_roads
from picmaze.roads.props import without_lookalikes
from picmaze.scene.settings import settings
from picmaze.subjects.lookup import find_one

# These are in millimetres, if the scene filled an A4 page.
#: The side of a square that is as large as the hero, and as the goal.
HERO_SIZE = 55
GOAL_SIZE = 43
#: The same for a goal that is a place, such as a castle, which its hero should not dwarf.
PLACE_SIZE = 54
#: The same for the user's own picture, which has a white rim and often thin lines.
STICKER_SIZE = 62
#: The height of the sky; and the same over a quiz.
SKY = 41
CROWDED_SKY = 27
#: In space there is no sky, and the roads keep only this much further from the top.
NO_SKY = 3
#: The ground that the roads may use keeps this far from the scene's edge, and from the horizon.
MARGIN = 3.5
#: At the foot of the scene they keep this much further, for the undergrowth that is nearest.
FOREGROUND = 3.5
#: The places that are kept for large things, in order. Each has a radius, and is either a bay in
#: the side of the ground, or an island that a road can go round.
LANDMARKS = (22, "bay"), (20, "island"), (21, "bay"), (14, "island"), (16, "island")
#: The middle of a bay is at most this far from the side of the scene.
BAY_INSET = 13

#: In a long, low scene the sky takes at most this share of the height.
MOST_SKY = 0.2
#: With a shape or a quiz, the hero and the goal are smaller by this factor, to leave it room.
BESIDE_A_SHAPE = 0.8
#: The least run of road out of a mouth, and the distance that other roads keep from a mouth.
LEAST_RUN = 0.5
CLEAR_OF_MOUTH = 0.8
#: In choosing a road's first square, a step up or down counts as this many steps across.
CLIMBING = 1.6
#: No false road ends this near to the hero or the goal, or it would seem to reach them.
NO_DEAD_ENDS = 1.25
#: One dead end for each of this many squares gets something to stand at it, up to the most.
SQUARES_PER_CLEARING = 30
MOST_CLEARINGS = 4
#: One place is kept for a large thing for each of this many squares.
SQUARES_PER_LANDMARK = 40
#: An island is this far from the edge of the ground at least, so that a road can go round it.
ROAD_ROUND = 1.0
#: A place is further from the others than this share of all the places that it could have.
FAR_ENOUGH = 0.5
#: The chances that the hero is on the left, and at the top: mostly as one reads.
ON_THE_LEFT = 0.65
AT_THE_TOP = 0.85


def scene_of(size: complex, form: Mask | None, recipe: Recipe, rng: np.random.Generator) -> Laid:
    """A scene of this width + height * j. Its roads keep within any `form`."""
    try:
        return _scene_of(size, form, recipe, rng)
    except PicmazeError as error:
        if error.problem.kind != Kind.NO_ROOM:
            raise
        remedy = "give a larger `size`, a higher `age` or larger `paper`"
        raise PicmazeError("The scene has no room for its roads", remedy, Kind.NO_ROOM) from error


def _scene_of(size: complex, form: Mask | None, recipe: Recipe, rng: np.random.Generator) -> Laid:
    """Stand the hero and the goal, lay the roads between them, and dress what is left."""
    cast = recipe.cast
    assert cast
    task = recipe.story.task
    setting = without_lookalikes(settings()[cast.setting], cast, task.pictures if task else ())
    mm = millimetre_of(size)
    is_crowded = bool(task and task.name == "quiz")  # its signs need all the ground there is
    sky = CROWDED_SKY if is_crowded else SKY
    if not setting.horizon:
        sky = NO_SKY
    stand = Stand(size, min(sky * mm, MOST_SKY * size.imag))
    scale = BESIDE_A_SHAPE * mm if is_crowded or form is not None else mm
    is_left, is_top = _heros_corner(recipe, rng)
    side = HERO_SIZE if isinstance(cast.hero, str) else STICKER_SIZE
    hero = stood(cast.hero, side * scale, is_left, is_top, stand)
    goal = None
    if cast.goal:  # there is none if the task has several goals, which are placed later
        side = PLACE_SIZE if _is_a_place(cast.goal) else GOAL_SIZE
        goal = stood(cast.goal, side * scale, not is_left, not is_top, stand)
    ends = (hero, goal) if goal else (hero,)

    # Several goals need the room that landmarks would take, and so do a small child's hazards.
    has_large_hazards = task and task.name == "avoid" and recipe.level.is_gentle
    landmarks = 0 if recipe.story.has_many_goals or has_large_hazards else len(LANDMARKS)
    field = _field_between(ends, stand, form, landmarks, are_neat(recipe, rng), rng)
    field, mouths = _with_mouths(field, ends, rng)
    # No dead end may be near these points, which go round the hero and the goal.
    outlines = [evenly(np.append(end.outline, end.outline[0]), NO_DEAD_ENDS / 4) for end in ends]
    shunned = np.concatenate([*outlines, [end.mouth for end in ends]])

    def may_end_at(places: Points) -> Mask:
        return np.asarray(np.abs(places[:, None] - shunned).min(axis=1) > NO_DEAD_ENDS)

    clearings = min(MOST_CLEARINGS, 1 + int(field.squares.inside.sum()) // SQUARES_PER_CLEARING)
    laid = lay_roads(field, mouths, recipe, rng, may_end_at, 0 if task else clearings)

    # From here on, lengths are widths of a road.
    horizon = round(stand.horizon / ROAD, DECIMALS)
    taken = [end.outline / ROAD for end in ends]
    roads = laid.maze.mesh
    assert isinstance(roads, Roads)
    landscape = landscaped(setting, roads.size, horizon, taken, rng, roads, laid.clearings)
    scenery = Scenery(
        **vars(landscape),
        hero=_in_road_widths(hero.prop),
        goal=_in_road_widths(goal.prop) if goal else None,
        pads=tuple(Pad.at(end.pad.centre / ROAD, end.pad.radii / ROAD) for end in ends),
        is_colored=cast.is_colored,
        language=cast.language,
    )
    return laid._replace(maze=replace(laid.maze, scenery=scenery))


def _is_a_place(goal: Character | None) -> bool:
    return isinstance(goal, str) and find_one(goal).kind == "place"


def _heros_corner(recipe: Recipe, rng: np.random.Generator) -> tuple[bool, bool]:
    """Whether it is on the left, and at the top. Any side that was asked for is kept to."""
    start, goal = recipe.doors.start, recipe.doors.goal
    is_left, is_top = (rng.random(2) < (ON_THE_LEFT, AT_THE_TOP)).tolist()
    assert recipe.cast
    if _is_a_place(recipe.cast.goal):  # a castle or a mountain looks right on the horizon
        is_top = False
    if start in ("left", "right") or goal in ("left", "right"):
        is_left = start == "left" or goal == "right"
    if start in ("top", "bottom") or goal in ("top", "bottom"):
        is_top = start == "top" or goal == "bottom"
    return is_left, is_top


def _field_between(
    ends: tuple[Standing, ...],
    stand: Stand,
    form: Mask | None,
    most_landmarks: int,
    is_neat: bool,
    rng: np.random.Generator,
) -> Field:
    """Return the ground that the sky and the pictures leave, or the form that fits on that.

    With no form, up to `most_landmarks` holes are left in it, for large things such as trees.
    """
    mm = millimetre_of(stand.size)
    margin = MARGIN * mm * (1 + 1j)
    corner = 1j * stand.horizon + margin
    area = stand.size - corner - margin - 1j * FOREGROUND * mm
    # One pixel, stretched over the area, is a plain rectangle.
    ground = Ground.whole(stand.size).within(np.ones((1, 1), bool), corner, area)
    for end in ends:
        ground = ground.without(end.barred)  # the picture, and the corner behind it
    levels = [end.mouth.imag for end in ends]
    if form is not None:
        shaped, shape = fitted_between(form, ground, corner, area)
        field = Field.on(
            shaped, stand.size, corner, area, shape, levels, has_room_to_be_neat(shaped)
        )
        return with_lanes(field, ground, [(end.mouth, end.inwards) for end in ends])
    count = min(most_landmarks, int(area.real * area.imag / SQUARES_PER_LANDMARK))
    ground = _with_holes(ground, stand.size, count, [end.mouth for end in ends], rng)
    return Field.on(
        ground,
        stand.size,
        corner,
        area,
        levels=levels,
        is_neat=is_neat,
    )


def _with_holes(
    ground: Ground, size: complex, count: int, mouths: list[complex], rng: np.random.Generator
) -> Ground:
    """Cut holes for the first `count` landmarks, at random but far from mouths and each other."""
    mm = millimetre_of(size)
    spots = ground.spots
    depths = ground.depth_at(spots)
    is_at_a_side = np.minimum(spots.real, size.real - spots.real) < BAY_INSET * mm
    # A bay's middle is no nearer to the horizon or a picture than it is to the side.
    is_a_bay = is_at_a_side & (depths > (BAY_INSET - 2 * MARGIN) * mm)
    away = np.abs(spots[:, None] - mouths).min(axis=1)
    for millimetres, kind in LANDMARKS[:count]:
        radius = millimetres * mm
        may_be = is_a_bay if kind == "bay" else depths > radius + ROAD_ROUND
        may_be = may_be & (away > radius + 2 * ROAD_ROUND)
        if may_be.any():
            hole = rng.choice(spots[may_be & (away >= np.quantile(away[may_be], FAR_ENOUGH))])
            ground = ground.without(hole + radius * CIRCLE)
            away = np.minimum(away, np.abs(spots - hole) - radius)
    return ground


def _with_mouths(
    field: Field, ends: tuple[Standing, ...], rng: np.random.Generator
) -> tuple[Field, Mouths]:
    """Choose the square at which the road leaves the hero, and the one where it meets the goal.

    The squares beside each mouth are given up, and the chosen one is moved level with it, so that
    the road runs straight out. An end's `inwards` is 1 if its road leads right, or -1 if left.
    """
    centres = field.centres.copy()
    inside = field.squares.inside.copy()
    for end in ends:
        ahead = end.inwards * (centres - end.mouth).real
        is_beside = (ahead < LEAST_RUN) & (np.abs(centres - end.mouth) < CLEAR_OF_MOUTH)
        inside.flat[is_beside] = False
    inside = largest_part(Squares(inside), inside)

    cells = []
    for end in ends:
        offsets = centres - end.mouth
        may_be_first = inside.ravel() & (end.inwards * offsets.real >= LEAST_RUN)
        distances = np.where(may_be_first, np.hypot(offsets.real, CLIMBING * offsets.imag), np.inf)
        cell = int(distances.argmin())
        if not may_be_first[cell] or cell in cells:
            raise no_room()
        centres[cell] = complex(centres[cell].real, end.mouth.imag)
        cells.append(cell)
    hero, last = ends[0], ends[-1]
    doors: Doors = ("left", "right") if hero.inwards > 0 else ("right", "left")
    squares = Squares(inside)
    end_cells = EndCells(cells[0], cells[-1], doors)
    if last is hero:  # there is no one goal
        end_cells = ending_anywhere(end_cells, squares, rng)
    mouths = Mouths(end_cells, hero.mouth, last.mouth)
    return field._replace(squares=squares, centres=centres), mouths


def _in_road_widths(prop: Prop) -> Prop:
    return Prop.at(prop.picture, prop.centre / ROAD, prop.height / ROAD, prop.is_mirrored)
