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
from math import ceil, sqrt

import numpy as np

from picmaze.imaging import masks
from picmaze.imaging.outlines import outline_mask
from picmaze.imaging.tracing import evenly, outlines_of
from picmaze.model.arrays import Box, Mask, Shape
from picmaze.model.curves import Points
from picmaze.model.fitting import as_counts, scale_to_fit, sizes_to_try
from picmaze.model.grids.table import GRIDS
from picmaze.model.recipe import Recipe
from picmaze.options.maze import Size
from picmaze.options.paper import Room
from picmaze.route.shaped import largest_place
from picmaze.walls.artwork import Artwork

#: The next measures grow with a picture. They are given for these numbers of cells, and are
#: interpolated between them.
SPANS = (6, 14, 24, 50)
#: By the drawing's longer side: the width of its lines,
PENS = (0.14, 0.23, 0.31, 0.38)
#: and of a gap that is cut in one.
GAPS = (0.84, 0.78, 0.72, 0.72)
#: By the maze's shorter side: the margin, which has room for a corridor or two.
MARGINS = (1.05, 1.15, 1.2, 2.25)
#: The same round a picture that the maze cannot go through.
ISLAND_MARGINS = (1.05, 1.15, 2.15, 4.2)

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
#: A shaped frame is smoothed by a blur of this many cells, which hides the pixels of its picture.
FRAME_BLUR = 0.12
#: Pixels. It is traced from a copy with this longer side.
FORM_SIDE = 1000

#: A picture is made smaller if its islands, which hold no maze, would take more of the floor.
MOST_ISLAND = 0.3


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


def laid_out(artwork: Artwork, form: Mask | None, recipe: Recipe, room: Room | None) -> Placement:
    """Place the artwork in a maze that has the silhouette `form`.

    With no form, the maze is a rectangle; or else, if the recipe says so, the drawing's own shape.
    """
    if recipe.shape == "picture" and artwork.is_mostly_island:  # its own outline would hold no maze
        form = outline_mask("circle")
    height, width = artwork.ink.shape if form is None else form.shape
    margin_table = ISLAND_MARGINS if artwork.is_mostly_island else MARGINS
    shape, scale = _shape_and_scale(height, width, margin_table, recipe, room)
    rows, columns = shape
    if form is not None:
        box = largest_place(artwork.ink | artwork.bubble, form, shape)
        box = _with_room_round_islands(box, artwork, floor=form.mean() * rows * columns)
        lines = _outlines(form, shape)
    else:
        left = (columns - scale * width) / 2
        top = (rows - scale * height) / 2
        box = left, top, columns - left, rows - top
        lines = []
        # The other case is the shape "picture", where the drawing's own outline is the frame.
        if recipe.shape is None:
            box = _with_room_round_islands(box, artwork, floor=rows * columns)
            lines = [_rounded_rectangle(columns, rows)]
    frame = [evenly(line, FRAME_STEP) for line in lines]
    return Placement(shape, box, frame, _lattice(shape, recipe), in_rings=recipe.grid == "round")


def _with_room_round_islands(box: Box, artwork: Artwork, floor: float) -> Box:
    """Shrink the box about its middle, if its islands would take too many of the `floor` cells."""
    left, top, right, bottom = box
    islands = artwork.islands.mean() * (right - left) * (bottom - top)
    if islands <= MOST_ISLAND * floor:
        return box
    # An area goes as the square of a length. Half of what is lost comes off each side.
    share = (1 - sqrt(MOST_ISLAND * floor / islands)) / 2
    across = share * (right - left)
    down = share * (bottom - top)
    return left + across, top + down, right - across, bottom - down


def _outlines(form: Mask, shape: Shape) -> list[Points]:
    """Return the smooth outlines of a silhouette, stretched over so many rows and columns."""
    pixels_per_cell = FORM_SIDE / max(shape)
    fine = masks.resized(form, masks.shape_at(shape, FORM_SIDE)) > 0.5
    blur = max(FRAME_BLUR * pixels_per_cell, FORM_SIDE / max(form.shape))
    return [line / pixels_per_cell for line in outlines_of(fine, blur)]


def _shape_and_scale(
    height: int, width: int, margin_table: tuple[float, ...], recipe: Recipe, room: Room | None
) -> tuple[Shape, float]:
    """Return the maze's rows and columns, and the cells to a pixel of a picture that fits in it."""
    size = _size(height, width, recipe, room)
    columns, rows = (max(LEAST_SIDE, count) for count in as_counts(size))
    is_shaped = recipe.shape is not None
    margins = 0 if is_shaped else 2 * float(np.interp(min(columns, rows), SPANS, margin_table))
    scale = min((columns - margins) / width, (rows - margins) / height)
    # One number gives only the longer side. Then, as in a shape, the picture's proportions hold.
    if isinstance(size, int) or is_shaped:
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
    # Their cells lie along the drawing's contours, or in rings.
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
