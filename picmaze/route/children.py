"""Hide a picture for a child: on few cells, with no stones, and with its eyes ready-made."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from picmaze.imaging import masks
from picmaze.model.arrays import Ints
from picmaze.model.maze import Ink, Outline
from picmaze.model.recipe import Recipe
from picmaze.route.grid_choice import GridChooser, choose_grid
from picmaze.route.on_grid import PlacedDrawing

WALKED = 1.3  # cells of route for each cell of drawing, about
SOLID = 0.65  # of the box round an eye
EYE_SIZES, MOST_EYES = (0.02, 0.16), 3  # shares of the drawing's size


def placings_for_a_child(
    chooser: GridChooser, recipe: Recipe
) -> Iterator[tuple[PlacedDrawing, Ints]]:
    """Ever coarser placings that might be short enough, each with the cells that are its eyes."""
    drawing, room = chooser.drawing, chooser.room
    spots = np.empty(0, complex)
    if drawing.readings and not drawing.is_photo and recipe.grid != "curved":
        inks, found = zip(*map(_without_eyes, drawing.readings), strict=True)
        drawing = replace(drawing, readings=inks)
        spots = found[-1]
    rooms = [room]
    if room and not room.cell:
        sizing = recipe.sizing
        rooms = [replace(room, cell=pitch * sizing.passage) for pitch in sizing.pitches]
    for each in rooms:
        placed = choose_grid(replace(chooser, drawing=drawing, room=each))
        likely_steps = WALKED * placed.target.cells.sum()
        if each is rooms[-1] or likely_steps <= recipe.level.effort.promise.steps.most:
            yield _with_eyes(placed, spots)


def _without_eyes(ink: Ink) -> tuple[Ink, np.ndarray]:
    """Each would need a bridge. Their places are x + yj, from 0 to 1 across the ink."""
    labels = masks.numbered(ink.mask)
    boxes = masks.boxes(labels)
    spans, middles = (
        (boxes[:, 2:] - boxes[:, :2]) / max(labels.shape),
        (boxes[:, :2] + boxes[:, 2:]) // 2,
    )
    is_eye = (spans.min(1) > EYE_SIZES[0]) & (spans.max(1) < EYE_SIZES[1])
    others = ink.mask & ~is_eye[labels]
    is_eye &= (spans.max(1) < 2.5 * spans.min(1)) & masks.sealed(others, max(labels.shape) // 40)[
        *middles.T
    ]
    is_eye &= masks.count_in(labels, ink.mask) > SOLID * spans.prod(1) * max(labels.shape) ** 2
    is_eye &= is_eye.sum() <= MOST_EYES
    return replace(ink, mask=ink.mask & ~is_eye[labels]), middles[is_eye] / labels.shape @ [1j, 1]


def _with_eyes(placed: PlacedDrawing, spots: np.ndarray) -> tuple[PlacedDrawing, Ints]:
    """An eye's cell is left out of the maze, unless it is on the drawing or beside another."""
    (left, top, right, bottom), inside, eyes = placed.ink_box, placed.outline.cells.copy(), []
    for spot in spots.tolist():
        cell = int(top + spot.imag * (bottom - top)), int(left + spot.real * (right - left))
        if masks.core(inside, 1)[cell] and not placed.target.cells[cell]:
            inside[cell] = False
            eyes.append(np.ravel_multi_index(cell, inside.shape))
    return replace(placed, form=Outline(inside, placed.outline.fine)) if eyes else placed, np.array(
        eyes, int
    )
