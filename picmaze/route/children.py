"""Place a picture that is to be hidden for a child, whose maze must have a short solution.

Two things keep it short. The picture is tried on ever coarser grids. And its eyes are taken out of
the ink, since each would need a bridge from the outline. Each eye becomes a cell that is left out
of the maze, and is printed ready-made.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from picmaze.imaging import masks
from picmaze.model.arrays import Ints
from picmaze.model.curves import Points
from picmaze.model.drawing import Ink, Outline
from picmaze.model.recipe import Recipe, Sizing
from picmaze.options.paper import Room
from picmaze.route.grid_choice import GridChooser, choose_grid
from picmaze.route.on_grid import PlacedDrawing

#: A route has about this many steps for each cell of its drawing, as some lines are walked twice.
STEPS_PER_CELL = 1.3

# An eye is a small, solid, roundish mark inside the rest of the drawing.
#: Its shorter side is more than this share of the drawing's size. Anything smaller is a speck.
SMALLEST_EYE = 0.02
#: Its longer side is less than this share.
LARGEST_EYE = 0.16
#: It is less than this many times as long as it is wide. Anything longer is a stroke.
MOST_ELONGATED = 2.5
#: Its ink fills more than this share of its bounding box.
LEAST_FILL = 0.65
#: The outline round it counts as closed if thickening it by 1/40 of the drawing's size closes it.
GAP_DIVISOR = 40
#: More such marks than two eyes and a nose are a pattern, and they all stay in the ink.
MOST_EYES = 3


def placings_for_a_child(
    chooser: GridChooser, recipe: Recipe
) -> Iterator[tuple[PlacedDrawing, Ints]]:
    """Yield the drawing on ever coarser grids, each with the numbers of the cells that are eyes.

    A grid whose solution would clearly be too long is passed over, unless it is the last.
    """
    drawing = chooser.drawing
    eyes = np.empty(0, complex)
    if drawing.readings and not drawing.is_photo and recipe.grid != "curved":
        inks, eyes_of_each = zip(*map(_without_eyes, drawing.readings), strict=True)
        drawing = replace(drawing, readings=inks)
        eyes = eyes_of_each[-1]  # the last reading has the most detail
    rooms = _with_each_cell_width(chooser.room, recipe.sizing)
    for room in rooms:
        placed = choose_grid(replace(chooser, drawing=drawing, room=room))
        likely_steps = STEPS_PER_CELL * placed.target.cells.sum()
        if room is rooms[-1] or likely_steps <= recipe.level.effort.promise.steps.most:
            yield _with_eyes(placed, eyes)


def _with_each_cell_width(room: Room | None, sizing: Sizing) -> list[Room | None]:
    """Return the room once for each width of cell to try. One that the user gave is kept."""
    if not room or room.cell:
        return [room]
    return [replace(room, cell=pitch * sizing.passage) for pitch in sizing.pitches]


def _without_eyes(ink: Ink) -> tuple[Ink, Points]:
    """Return the ink less its eyes, and their middles as x + yj, from 0 to 1 across the ink."""
    marks = masks.numbered(ink.mask)
    size = max(marks.shape)
    boxes = masks.boxes(marks)
    middles = (boxes[:, :2] + boxes[:, 2:]) // 2  # a row and a column for each mark
    sides = masks.box_sizes(boxes) / size
    shorter = sides.min(axis=1)
    longer = sides.max(axis=1)

    is_small = (shorter > SMALLEST_EYE) & (longer < LARGEST_EYE)
    is_roundish = longer < MOST_ELONGATED * shorter
    is_solid = masks.count_in(marks, ink.mask) > LEAST_FILL * sides.prod(axis=1) * size**2
    enclosed = masks.sealed(ink.mask & ~is_small[marks], size // GAP_DIVISOR)
    is_enclosed = enclosed[middles[:, 0], middles[:, 1]]
    is_eye = is_small & is_roundish & is_solid & is_enclosed
    if is_eye.sum() > MOST_EYES:
        is_eye[:] = False

    y, x = (middles[is_eye] / marks.shape).T
    return replace(ink, mask=ink.mask & ~is_eye[marks]), x + 1j * y


def _with_eyes(placed: PlacedDrawing, eyes: Points) -> tuple[PlacedDrawing, Ints]:
    """Leave each eye's cell out of the maze, and return the numbers of those cells too.

    An eye is given up if it falls on the drawing, beside the outer wall or beside another eye.
    """
    left, top, right, bottom = placed.ink_box
    inside = placed.outline.cells.copy()
    eye_cells = []
    for eye in eyes.tolist():
        row = int(top + eye.imag * (bottom - top))
        column = int(left + eye.real * (right - left))
        is_surrounded = masks.core(inside, 1)[row, column]
        if is_surrounded and not placed.target.cells[row, column]:
            inside[row, column] = False
            eye_cells.append(np.ravel_multi_index((row, column), inside.shape))
    if eye_cells:
        placed = replace(placed, form=Outline(inside, placed.outline.fine))
    return placed, np.array(eye_cells, int)
