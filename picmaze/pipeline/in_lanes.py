"""The mazes whose corridors are even lanes that follow their edge, for gifts and children's books.

One is a shape, such as a heart. The other is a *medallion*: a ring round a picture that is whole.
"""

import numpy as np

from picmaze.carve.plain import carved_plain
from picmaze.lanes.shapes import lanes_in_form, lanes_round_a_hub
from picmaze.model.doors import far_ends
from picmaze.model.fitting import pitches_in
from picmaze.model.grids.freeform import FreeformMesh
from picmaze.model.maze import Maze
from picmaze.model.recipe import Recipe
from picmaze.options.maze import checked_size
from picmaze.options.paper import Room
from picmaze.picture.forms import read_form
from picmaze.pipeline.request import Made

#: Cells. The mean length of a corridor along a lane. Whole rings would hardly look like a maze.
CORRIDOR = 9


def maze_of_lanes(recipe: Recipe, room: Room | None) -> Made:
    """Return a maze of the recipe's shape; or, if it has none, a medallion's ring."""
    assert room  # both are always on a page
    lane = lane_width(recipe, room)
    sizes = [complex(int(width / lane), int(height / lane)) for width, height in room.sides]
    if recipe.shape is None:
        return carved_along_lanes(lanes_round_a_hub(_widest_square(sizes)), recipe)
    form = read_form(recipe.shape, recipe.cuts_out_shape)
    rows, columns = form.shape
    size = max(sizes, key=lambda size: min(size.real / columns, size.imag / rows))
    return carved_along_lanes(lanes_in_form(form, size), recipe)


def _widest_square(sizes: list[complex]) -> int:
    return int(max(min(size.real, size.imag) for size in sizes))


def lane_width(recipe: Recipe, room: Room) -> float:
    """Return the width of a lane in points, from the middle of one wall to that of the next."""
    sizing = recipe.sizing
    width = min(room.sides[0])
    if sizing.asked:
        checked_size(sizing.asked, sizing.largest)
        return float(width / np.max(sizing.asked))
    return max(pitches_in(room, sizing)[0], width / sizing.largest)


def carved_along_lanes(mesh: FreeformMesh, recipe: Recipe) -> Made:
    rng = np.random.default_rng(recipe.seed)
    # The cells are numbered along their lanes, so each run of numbers is a stretch of one lane.
    stretches = rng.binomial(1, 1 / CORRIDOR, len(mesh.centres)).cumsum()
    draft = carved_plain(mesh, far_ends(mesh, recipe.doors), recipe, rng, stretches)
    return Made(Maze(draft.route, draft.passages, recipe), draft.tree)
