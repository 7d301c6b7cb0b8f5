"""A name that is itself the maze: fat letters, with roads inside them.

A size is a complex number, width + height * j. The letters are drawn in pixels, the room is in
points, and the maze is laid out in *roads*: the distance from one road's middle to the next's.
"""

from dataclasses import replace

import numpy as np
from scipy.ndimage import distance_transform_edt

from picmaze.model.fitting import pitches_in
from picmaze.model.maze import NameColors
from picmaze.model.recipe import Recipe
from picmaze.options.maze import checked_size
from picmaze.options.paper import A4_ROOM, PEN_PASSAGE, Room
from picmaze.pipeline.request import Made, Request
from picmaze.roads.names import Letter, roads_in_letters
from picmaze.words.fat_letters import FatName, ways_to_set

#: A letter's stroke is at least this many roads wide, or its road would hide it;
FEWEST_ROADS_IN_A_STROKE = 1.4
#: and this many, which looks far more like a maze, unless an age or a pen needs them wider.
ENOUGH_ROADS_IN_A_STROKE = 2.5
#: Roads. The bare ground round the name, which its two mouths reach into.
VERGE = 0.3
#: The letters leave the carver little choice, so they are joined afresh up to this many times,
#: until the way has the steps and the choices of its age.
MOST_TRIES = 4
#: With no page to fill, a name is made as if for A4 on its side.
USUAL_ROOM = Room((A4_ROOM.sides[0][::-1],))


def name_maze(request: Request, recipe: Recipe, room: Room | None) -> Made:
    """Set the name as large as it fits, in one line or several, and carve roads in its letters."""
    options = request.options
    # `A4_ROOM` is no real page: it stands in for one when just an age was given.
    if options.size:
        checked_size(options.size, recipe.sizing.largest)
    if room is None or room is A4_ROOM:
        room = USUAL_ROOM
    ways = ways_to_set(request.source.text or "", options.font)
    fittings = [(name, complex(*sides)) for sides in room.sides for name in ways]
    name, sides = max(fittings, key=lambda each: each[0].scale_in(each[1]))

    pitch = _pitch(name, sides, recipe, room)
    verge = VERGE * (1 + 1j)
    area = name.size_in(sides / pitch - 2 * verge)

    def stretched(pixels: complex) -> complex:
        """Turn a point or a size from the name's pixels into roads."""
        across = pixels.real * area.real / name.size.real
        return complex(across, pixels.imag * area.imag / name.size.imag)

    letters = [
        Letter(mask, verge + stretched(corner), stretched(complex(*mask.shape[::-1])), line)
        for mask, corner, line in name.letters
    ]
    rng = np.random.default_rng(recipe.seed)
    for _ in range(MOST_TRIES):
        laid, letter_of_outline = roads_in_letters(letters, area + 2 * verge, recipe, rng)
        if laid.tree.keeps(recipe.level.effort):
            break
    colors = NameColors(tuple(letter_of_outline), options.color)
    return Made(replace(laid.maze, name=colors), laid.tree)


def _pitch(name: FatName, sides: complex, recipe: Recipe, room: Room) -> float:
    """Return the distance between roads, in the room's units."""
    size = name.size_in(sides)
    asked = recipe.sizing.asked
    longer = max(size.real, size.imag)
    wanted = longer / np.max(asked) if asked else pitches_in(room, recipe.sizing)[0]
    # Across a stroke, the depth rises evenly to half its width and falls again. So the mean depth
    # is a quarter of that width.
    depths = [distance_transform_edt(np.pad(each.mask, 1)) for each in name.letters]
    stroke = 4 * np.mean([depth[depth > 0].mean() for depth in depths])
    stroke *= name.scale_in(sides)
    # If no size, width of cell or age was given, the roads may be narrowed to suit the letters.
    if not (asked or room.cell or recipe.level.age):
        for_a_pen = PEN_PASSAGE / recipe.sizing.passage
        wanted = min(wanted, max(for_a_pen, stroke / ENOUGH_ROADS_IN_A_STROKE))
    widest = stroke / FEWEST_ROADS_IN_A_STROKE
    finest = longer / recipe.sizing.largest
    return float(min(max(wanted, finest), widest))
