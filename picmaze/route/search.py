"""Find the route: one path that draws a picture, and never visits a cell twice.

A drawing's route is sketched (`sketch.py`), annealed (`refine.py`) and reordered to pass more
places for choices (`slogs.py`). A photo's is a halftone (`halftone.py`).

A route cannot keep to the ink: it needs *bridges* between separate parts, and a second strand
beside any line that it must walk out and back. *Stones* are dots that tell the solver to walk such
cells without colouring them. They are one more rule to learn, so unless the user has chosen, this
module gives them only to a drawing that would be spoiled without them.
"""

from dataclasses import replace

import numpy as np

from picmaze.imaging import masks
from picmaze.model.arrays import Ints, Mask, mask_of
from picmaze.model.doors import Doors
from picmaze.model.grain import Grain
from picmaze.model.grids.square import Squares
from picmaze.model.maze import Route
from picmaze.model.recipe import Recipe
from picmaze.route.bridges import bridged, without_remote_specks
from picmaze.route.halftone import halftone
from picmaze.route.loops import follow
from picmaze.route.on_grid import PlacedDrawing
from picmaze.route.refine import add_kinks, anneal_route, visiting_cost
from picmaze.route.sketch import sketch_route
from picmaze.route.slogs import with_short_slogs
from picmaze.route.target import NEARLY_INK, Target
from picmaze.route.tones import tones_along

#: A drawing gets stones if its bridges have this many cells in all,
SPOILING_BRIDGES = 2
#: or if more than this share of its route is off the wanted cells,
MOST_ASTRAY = 0.115
#: or if colouring the whole route would lose more than this much likeness (from 0 to 1).
MOST_LIKENESS_LOST = 0.09
#: That last test is not for a silhouette, which fills more than this share of its own outline.
SILHOUETTE_FILL = 0.93
#: The cells at each end of a route that cross the margin, and so do not count as astray.
DOORWAY = 2


def find_route(
    placed: PlacedDrawing, recipe: Recipe, rng: np.random.Generator, grain: Grain | None = None
) -> Route:
    """Return a route that draws the picture. For a curved maze, it keeps to the `grain`'s rings."""
    inside = placed.outline.cells
    if placed.target.density is None:  # only a photo has one
        cells, colored, doors = _trace(placed, recipe, rng, grain)
    else:
        cells, colored, doors = halftone(placed.target.density, inside, recipe, rng)
    tones, colors = tones_along(cells, colored, placed)
    return Route(
        Squares(inside),
        cells,
        tones,
        doors,
        picture_box=placed.box,
        colors=colors,
        subject=placed.subject,
        has_stones=not colored.all(),
    )


def _trace(
    placed: PlacedDrawing, recipe: Recipe, rng: np.random.Generator, grain: Grain | None
) -> tuple[Ints, Mask, Doors]:
    """Return the cells of a drawing's route in order, whether each is coloured, and its doors."""
    inside = placed.outline.cells
    has_words = placed.setting is not None
    has_stones = recipe.stones
    if has_stones is None:  # the user has not chosen
        has_stones = has_words or _is_in_parts(placed.target.cells)
    target = placed.target if has_stones else _target_without_stones(placed, recipe)

    sketch = sketch_route(target, inside, recipe.doors, has_stones, rng)
    cost = visiting_cost(target, inside, has_stones=has_stones, avoids_rim=recipe.level.is_gentle)
    arms = anneal_route(sketch, target, cost, grain, rng)
    kinks_would_spoil_words = has_words and not has_stones
    is_bare_outline = placed.enclosed is not None  # on which a kink would look like a misprint
    if not grain and not kinks_would_spoil_words and not is_bare_outline:
        add_kinks(arms, cost, rng)
    cells = follow(arms, sketch.start.cell, sketch.goal.cell)
    if not grain:  # reordering would break up a curved maze's rings
        cells = with_short_slogs(cells, inside, rng)

    if recipe.stones is None and not has_stones:  # only now is it known how far the route strays
        has_stones = _is_spoiled(cells, target, placed, recipe)
    colored = _worth_coloring(cells, target) if has_stones else np.ones(len(cells), bool)
    return cells, colored, (sketch.start.side, sketch.goal.side)


def _is_in_parts(cells: Mask) -> bool:
    bridges = bridged(cells) & ~cells
    return bool(bridges.sum() >= SPOILING_BRIDGES)


def _target_without_stones(placed: PlacedDrawing, recipe: Recipe) -> Target:
    """Return the target for a route whose every bridge will show.

    Words get their `joins`, the baseline between the letters. A picture gives up remote specks.
    """
    cells = placed.target.cells
    if placed.setting:
        return replace(placed.target, cells=cells | placed.setting.joins)
    return replace(placed.target, cells=without_remote_specks(cells, recipe.level.speck_reach))


def _is_spoiled(cells: Ints, target: Target, placed: PlacedDrawing, recipe: Recipe) -> bool:
    """Return whether colouring every cell of this route would spoil the drawing."""
    is_astray = ~target.cells.ravel()[cells[DOORWAY:-DOORWAY]]
    # A line that is walked twice just to keep the doors apart is no reason for stones.
    between_doors = recipe.doors.least_apart * max(placed.shape)
    if is_astray.sum() > MOST_ASTRAY * len(cells) + between_doors:
        return True
    if target.cells.sum() > SILHOUETTE_FILL * masks.with_holes_filled(target.cells).sum():
        return False
    lost = placed.likeness(target.cells) - placed.likeness(mask_of(cells, placed.shape))
    return lost > MOST_LIKENESS_LOST


def _worth_coloring(cells: Ints, target: Target) -> Mask:
    """Return, for each cell of the route, whether it is coloured. The others get stones."""
    missed = target.cells & ~mask_of(cells, target.cells.shape)
    # Where the route missed a wanted cell, one beside it that is nearly on the ink will do instead.
    stand_ins = masks.dilated(missed, 1) & (target.distance < NEARLY_INK)
    colored: Mask = (target.cells | stand_ins).ravel()[cells]
    return colored if colored.any() else np.ones_like(colored)
