"""Roads with no scene round them. They fill a rectangle or a shape.

Lengths are distances between neighbouring roads, and a size is width + height * j.
"""

import numpy as np

from picmaze.model.arrays import Mask, Shape
from picmaze.model.doors import ending_anywhere, far_ends
from picmaze.model.grids.roads import MOUTH, ROAD, RoadSquares
from picmaze.model.recipe import Recipe
from picmaze.model.rim import OUTWARD
from picmaze.roads.field import Field, Mouths, has_room_to_be_neat
from picmaze.roads.forms import edges_of
from picmaze.roads.ground import Ground
from picmaze.roads.laying import Laid, lay_roads

#: The ground reaches this far past its squares. The rest of their overhang is for the mouths.
SPARE = 0.25
#: A road runs on at least this far from its first square, and from its last, towards the door;
LEAST_RUN = 0.45
#: and as much further as brings its mouth to the edge of the ground, up to this.
MOST_RUN = 1.5


def plain_roads(shape: Shape, form: Mask | None, recipe: Recipe, rng: np.random.Generator) -> Laid:
    """Lay roads on so many rows and columns of squares, within any silhouette, `form`."""
    area = complex(*shape[::-1])
    # The overhang is a margin round the squares, with half on each side.
    corner = complex(*RoadSquares.overhang) / 2
    size = area + 2 * corner
    is_a_shape = form is not None
    if form is None:
        form = np.ones((1, 1), bool)  # stretched, one pixel is the whole rectangle
    spare = SPARE * (1 + 1j)
    covered = corner - spare, area + 2 * spare
    ground = Ground.whole(size).within(form, *covered)
    is_neat = not is_a_shape or has_room_to_be_neat(ground)
    field = Field.on(ground, size, corner, area, edges_of(form, *covered), is_neat=is_neat)
    ends = far_ends(field.squares, recipe.doors)
    if recipe.story.has_many_goals:
        ends = ending_anywhere(ends, field.squares, rng)
    # An end with no door has no side, and so runs on nowhere.
    start, goal = (
        run_out(field.centres[cell], OUTWARD.get(side or "", 0), ground)
        for cell, side in zip((ends.start, ends.goal), ends.doors, strict=True)
    )
    return lay_roads(field, Mouths(ends, start, goal), recipe, rng)


def run_out(square: complex, outwards: complex, ground: Ground) -> complex:
    """Return the middle of the last cell of a road that leaves the ground from this square."""
    cells = square + outwards * np.linspace(LEAST_RUN, MOST_RUN)
    # The mouth is `MOUTH` widths of a road past its cell, and a road is `ROAD` wide here.
    is_on_ground = ground.depth_at(cells + outwards * MOUTH * ROAD) > 0
    # Take the first cell whose mouth is off the ground, or else the furthest.
    return complex(cells[-1] if is_on_ground.all() else cells[is_on_ground.argmin()])
