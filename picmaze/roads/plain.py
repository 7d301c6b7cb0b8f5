"""Roads with no scene round them. They fill a rectangle or a shape."""

import numpy as np

from picmaze.model.arrays import Mask, Shape
from picmaze.model.doors import far_ends
from picmaze.model.grids.roads import RoadSquares
from picmaze.model.recipe import Recipe
from picmaze.model.rim import OUTWARD
from picmaze.roads.ground import SAMPLES, Ground
from picmaze.roads.laying import Field, Laid, Mouths, lay_roads

#: A road runs on this far from its first square, and from its last, towards the door.
RUN_OUT = 0.6


def plain_roads(shape: Shape, form: Mask | None, recipe: Recipe, rng: np.random.Generator) -> Laid:
    """On so many rows and columns of squares, over which any `form` is stretched."""
    area = complex(*shape[::-1])
    border = round(SAMPLES * RoadSquares.overhang[0] / 2)
    ground = Ground.whole(area) if form is None else Ground.whole(area).within(form)
    corner = border / SAMPLES * (1 + 1j)
    field = Field.on(Ground(np.pad(ground.mask, border)), area + 2 * corner, corner, area)
    ends = far_ends(field.squares, recipe.doors)
    start, goal = (
        field.centres[cell] + RUN_OUT * OUTWARD.get(side or "", 0)
        for cell, side in zip((ends.start, ends.goal), ends.doors, strict=True)
    )
    return lay_roads(field, Mouths(ends, start, goal), recipe, rng)
