"""Where a drawing lies in a maze that shows it, and how large that maze is. Lengths are cells."""

from dataclasses import dataclass
from math import ceil

import numpy as np

from picmaze.imaging import masks
from picmaze.imaging.tracing import evenly, outlines_of
from picmaze.model.arrays import Box, Mask, Shape
from picmaze.model.curves import Points, pairs
from picmaze.model.fitting import scale_to_fit, sizes_to_try
from picmaze.model.grids.table import GRIDS
from picmaze.model.recipe import Recipe
from picmaze.options.maze import Size
from picmaze.options.paper import Room
from picmaze.route.shaped import largest_place

#: By the cells on a drawing's longer side: the width of its lines, and the room round it.
SPANS, PENS, MARGINS = (6, 14, 24, 50), (0.14, 0.23, 0.31, 0.38), (1.05, 1.15, 1.2, 2.25)
GAPS = 0.84, 0.78, 0.72, 0.72  # and of a gap in them
WIDE_ENOUGH = 0.78  # a grid with narrower passages is enlarged
LEAST_SIDE, LEAST_ASPECT = 7, 0.4
CORNER_RADIUS, FRAME_STEP, FRAME_SAMPLES = 0.7, 0.12, 8


@dataclass(frozen=True, eq=False)
class Placement:
    shape: Shape
    box: Box
    #: Closed lines. With none, the drawing's own outline is the outer wall.
    frame: list[Points]
    #: The centres of a regular grid, if the cells are not to follow the drawing.
    lattice: Points | None
    #: Whether they are to lie in rings round the middle.
    in_rings: bool

    @property
    def pen(self) -> float:
        return round(float(np.interp(self.span, SPANS, PENS)), 2)

    @property
    def gap(self) -> float:
        return float(np.interp(self.span, SPANS, GAPS))

    @property
    def span(self) -> float:
        return max(self.box[2] - self.box[0], self.box[3] - self.box[1])


def laid_out(ink: Mask, form: Mask | None, recipe: Recipe, room: Room | None) -> Placement:
    shape, box, frame = _fitted(ink, form, recipe, room)
    return Placement(shape, box, frame, _lattice(shape, recipe), recipe.grid == "round")


def _lattice(shape: Shape, recipe: Recipe) -> Points | None:
    if recipe.grid in ("curved", "round"):
        return None
    grid = GRIDS[recipe.grid]
    scale = max(1, WIDE_ENOUGH / grid.kind.passage)
    mesh = grid.build(
        tuple(np.ceil(np.divide(shape, grid.kind.spacing) / scale).astype(int).tolist())
    )
    spots = scale * (mesh.centres - complex(*mesh.extent[::-1]) / 2) + complex(*shape[::-1]) / 2
    return np.asarray(spots[(pairs(spots) > 0).all(1) & (pairs(spots) < shape[::-1]).all(1)])


def _fitted(
    ink: Mask, form: Mask | None, recipe: Recipe, room: Room | None
) -> tuple[Shape, Box, list[Points]]:
    height, width = (ink if form is None else form).shape
    size, is_shaped = _size(height, width, recipe, room), recipe.shape is not None
    columns, rows = np.broadcast_to(size, 2).clip(LEAST_SIDE).tolist()
    margin = 0 if is_shaped else float(np.interp(min(columns, rows), SPANS, MARGINS))
    scale = min((columns - 2 * margin) / width, (rows - 2 * margin) / height)
    if isinstance(size, int) or is_shaped:  # then it takes the drawing's proportions
        least = max(LEAST_SIDE, 0 if is_shaped else round(LEAST_ASPECT * rows))
        columns, rows = (max(least, ceil(scale * it + 2 * margin - 0.01)) for it in (width, height))
    if form is not None:
        form = masks.resized(form, (FRAME_SAMPLES * rows, FRAME_SAMPLES * columns)) > 0.5
        frame = [evenly(line / FRAME_SAMPLES, FRAME_STEP) for line in outlines_of(form, 1.5)]
        return (rows, columns), largest_place(ink, form, (rows, columns)), frame
    left, top = (columns - scale * width) / 2, (rows - scale * height) / 2
    frame = [] if is_shaped else [evenly(_rounded_rectangle(columns, rows), FRAME_STEP)]
    return (rows, columns), (left, top, columns - left, rows - top), frame


def _size(height: int, width: int, recipe: Recipe, room: Room | None) -> Size:
    scale = scale_to_fit(height, width)
    if not (room and room.is_screen):
        return sizes_to_try(recipe.sizing, room, scale, has_shape=recipe.shape is not None)[0]
    # The drawing is as large as usual across the screen, and the maze goes on past it.
    across = np.min(sizes_to_try(recipe.sizing, None)[0])
    cells_per_pixel = across / min(room.sides[0])
    columns, rows = (
        min(recipe.sizing.largest, round(cells_per_pixel * side)) for side in room.sides[0]
    )
    return columns, rows


def _rounded_rectangle(width: int, height: int) -> Points:
    corners = np.array([width + 1j * height, 1j * height, 0, width])
    pivots = corners - CORNER_RADIUS * (1 + 1j) * 1j ** np.arange(4)
    arcs = pivots[:, None] + CORNER_RADIUS * 1j ** np.add.outer(np.arange(4), np.linspace(0, 1, 12))
    return np.append(arcs, arcs[0, 0])
