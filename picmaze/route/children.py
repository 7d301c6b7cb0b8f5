"""Hide a picture for a child: on few cells, with no stones, and with its eyes ready-made."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from picmaze.imaging import masks
from picmaze.model.arrays import Ints
from picmaze.model.maze import Drawing, Ink, Outline
from picmaze.options.maze import Options
from picmaze.options.paper import MM, Room
from picmaze.route.grid_choice import choose_grid
from picmaze.route.on_grid import PlacedDrawing

#: Cells may be this many times as wide as an age needs, to make the solution short enough.
COARSER = (1, 1.12, 1.25, 1.4)
WALKED = 1.3  # cells of route for each cell of drawing, about
SOLID = 0.65  # of the box round an eye
EYE_SIZES, MOST_EYES = (0.02, 0.16), 3  # shares of the drawing's size


def for_a_child(
    drawing: Drawing, options: Options, room: Room | None
) -> Iterator[tuple[PlacedDrawing, Ints]]:
    """Ever coarser placings that might be short enough, each with the cells that are its eyes."""
    assert options.rung
    spots = np.empty(0, complex)
    if drawing.readings and not drawing.is_photo and options.grid != "curved":
        inks, found = zip(*map(_without_eyes, drawing.readings), strict=True)
        drawing, spots = replace(drawing, readings=inks), found[-1]
    widths = [options.rung.passage_mm * MM * times for times in COARSER]
    rooms = [replace(room, cell=cell) for cell in widths] if room and not room.cell else [room]
    for each in rooms:
        placed = choose_grid(drawing, options, each)
        if each is rooms[-1] or WALKED * placed.target.cells.sum() <= options.rung.limits.steps[1]:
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
