"""Work out how large a maze with a drawing in its walls is, and where the drawing lies in it.

    .-----------------.   the frame, which is the outer wall
    |     margin      |
    |   +---------+   |
    |   | drawing |   |   the box
    |   +---------+   |
    '-----------------'

Lengths are cells, and points are x + yj.
"""

from dataclasses import dataclass
from math import ceil

import numpy as np

from picmaze.imaging import masks
from picmaze.imaging.tracing import evenly, outlines_of
from picmaze.model.arrays import Box, Mask, Shape
from picmaze.model.curves import Points
from picmaze.model.fitting import as_counts, scale_to_fit, sizes_to_try
from picmaze.model.grids.table import GRIDS
from picmaze.model.recipe import Recipe
from picmaze.options.maze import Size
from picmaze.options.paper import Room
from picmaze.route.shaped import largest_place

#: The next three measures grow with a picture. They are given for these numbers of cells, and are
#: interpolated between them.
SPANS = (6, 14, 24, 50)
#: By the drawing's longer side: the width of its lines,
PENS = (0.14, 0.23, 0.31, 0.38)
#: and of a gap that is cut in one.
GAPS = (0.84, 0.78, 0.72, 0.72)
#: By the maze's shorter side: the margin, which has room for a corridor or two.
MARGINS = (1.05, 1.15, 1.2, 2.25)

#: A regular grid whose passages are narrower than this, as those of triangles are, is enlarged.
WIDE_ENOUGH = 0.78
#: The fewest cells along a side of the maze.
LEAST_SIDE = 7
#: A rectangle that takes its drawing's proportions is at least this share as wide as it is long.
LEAST_ASPECT = 0.4
#: A side that is over a whole number of cells by only this much is not rounded up.
ROUNDING = 0.01

#: The radius of a rectangular frame's corners.
CORNER_RADIUS = 0.7
#: The points on each of those.
CORNER_POINTS = 12
#: The distance between the points of a frame.
FRAME_STEP = 0.12
#: A shaped frame is traced with this many pixels to a cell,
FRAME_SAMPLES = 8
#: and smoothed by a blur of this many pixels.
FRAME_BLUR = 1.5


@dataclass(frozen=True, eq=False)
class Placement:
    #: The maze's height and width.
    shape: Shape
    #: The drawing's bounds.
    box: Box
    #: The outer wall, as closed lines. With none, the drawing's own outline is the outer wall.
    frame: list[Points]
    #: The centres of a regular grid's cells, if the cells are not to follow the drawing.
    lattice: Points | None
    #: Whether the cells are to lie in rings round the middle.
    in_rings: bool

    @property
    def pen(self) -> float:
        """The width of the drawing's lines."""
        return round(float(np.interp(self.span, SPANS, PENS)), 2)

    @property
    def gap(self) -> float:
        """The width of a gap in those lines."""
        return float(np.interp(self.span, SPANS, GAPS))

    @property
    def span(self) -> float:
        """The drawing's longer side."""
        left, top, right, bottom = self.box
        return max(right - left, bottom - top)


def laid_out(ink: Mask, form: Mask | None, recipe: Recipe, room: Room | None) -> Placement:
    """Place a drawing in a maze that has the silhouette `form`.

    With no form, the maze is a rectangle; or else, if the recipe says so, the drawing's own shape.
    """
    height, width = ink.shape if form is None else form.shape
    shape, scale = _shape_and_scale(height, width, recipe, room)
    rows, columns = shape
    if form is not None:
        form = masks.resized(form, (FRAME_SAMPLES * rows, FRAME_SAMPLES * columns)) > 0.5
        box = largest_place(ink, form, shape)
        lines = [line / FRAME_SAMPLES for line in outlines_of(form, FRAME_BLUR)]
    else:
        left = (columns - scale * width) / 2
        top = (rows - scale * height) / 2
        box = left, top, columns - left, rows - top
        lines = [_rounded_rectangle(columns, rows)] if recipe.shape is None else []
    frame = [evenly(line, FRAME_STEP) for line in lines]
    return Placement(shape, box, frame, _lattice(shape, recipe), in_rings=recipe.grid == "round")


def _shape_and_scale(
    height: int, width: int, recipe: Recipe, room: Room | None
) -> tuple[Shape, float]:
    """Return the maze's rows and columns, and the cells to a pixel of a picture that fits in it."""
    size = _size(height, width, recipe, room)
    columns, rows = (max(LEAST_SIDE, count) for count in as_counts(size))
    is_shaped = recipe.shape is not None
    margins = 0 if is_shaped else 2 * float(np.interp(min(columns, rows), SPANS, MARGINS))
    scale = min((columns - margins) / width, (rows - margins) / height)
    if isinstance(size, int) or is_shaped:  # then the maze takes the picture's proportions
        least = LEAST_SIDE if is_shaped else max(LEAST_SIDE, round(LEAST_ASPECT * rows))
        columns = max(least, ceil(scale * width + margins - ROUNDING))
        rows = max(least, ceil(scale * height + margins - ROUNDING))
    return (rows, columns), scale


def _size(height: int, width: int, recipe: Recipe, room: Room | None) -> Size:
    """Return the size of grid that the recipe gives a picture of these proportions in this room."""
    if not (room and room.is_screen):
        scale = scale_to_fit(height, width)
        return sizes_to_try(recipe.sizing, room, scale, has_shape=recipe.shape is not None)[0]
    # The drawing is as large as usual across the screen, and the maze goes on past it.
    usual = sizes_to_try(recipe.sizing, room=None)[0]
    screen = room.sides[0]
    cells_per_pixel = min(as_counts(usual)) / min(screen)
    columns, rows = (min(recipe.sizing.largest, round(cells_per_pixel * side)) for side in screen)
    return columns, rows


def _lattice(shape: Shape, recipe: Recipe) -> Points | None:
    """Return the centres of the recipe's regular grid, centred on the maze, if it has one."""
    if recipe.grid in ("curved", "round"):
        return None
    grid = GRIDS[recipe.grid]
    scale = max(1, WIDE_ENOUGH / grid.kind.passage)
    height, width = shape
    row_step, column_step = grid.kind.spacing
    mesh = grid.build((ceil(height / row_step / scale), ceil(width / column_step / scale)))
    mesh_height, mesh_width = mesh.extent
    from_middle = mesh.centres - complex(mesh_width, mesh_height) / 2
    centres = scale * from_middle + complex(width, height) / 2
    fits_across = (centres.real > 0) & (centres.real < width)
    fits_down = (centres.imag > 0) & (centres.imag < height)
    return np.asarray(centres[fits_across & fits_down])


def _rounded_rectangle(width: int, height: int) -> Points:
    """Return a closed line that runs clockwise from the bottom right corner."""
    corners = np.array([width + 1j * height, 1j * height, 0, width])
    quarter_turns = np.arange(4)  # 1j ** n is a turn through n right angles
    centres = corners - CORNER_RADIUS * (1 + 1j) * 1j**quarter_turns
    angles = np.add.outer(quarter_turns, np.linspace(0, 1, CORNER_POINTS))  # a row for each corner
    arcs = centres[:, np.newaxis] + CORNER_RADIUS * 1j**angles
    return np.append(arcs, arcs[0, 0])
