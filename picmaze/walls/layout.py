"""Where a drawing lies in a maze that shows it, and how large that maze is. Lengths are cells."""

from dataclasses import dataclass

import numpy as np

from picmaze.imaging import masks
from picmaze.imaging.tracing import evenly, outlines_of
from picmaze.model.arrays import Box, Mask, Shape
from picmaze.model.curves import Points, pairs
from picmaze.model.grids.table import GRIDS
from picmaze.options.maze import LEVELS, Options
from picmaze.options.paper import Room
from picmaze.route.page_grids import page_grids, scale_to_fit, upright_or_turned
from picmaze.route.shaped import largest_place

#: By the cells on a drawing's longer side: the width of its lines, and the room round it.
SPANS, PENS, MARGINS = (6, 14, 24, 50), (0.14, 0.23, 0.31, 0.38), (1.05, 1.15, 1.2, 2.25)
GAPS = 0.84, 0.78, 0.72, 0.72  # and of a gap in them
WIDE_ENOUGH = 0.78  # a grid with narrower passages is enlarged
LEAST_SIDE, LEAST_ASPECT = 7, 0.4
CORNER_RADIUS, FRAME_STEP, FRAME_SAMPLES = 0.7, 0.12, 8


@dataclass(frozen=True, eq=False)
class Layout:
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


def laid_out(ink: Mask, form: Mask | None, options: Options, room: Room | None) -> Layout:
    shape, box, frame = _fitted(ink, form, options, room)
    return Layout(shape, box, frame, _lattice(shape, options), options.grid == "round")


def _lattice(shape: Shape, options: Options) -> Points | None:
    if options.grid in (None, "curved", "round"):
        return None
    grid = GRIDS[options.tiling]
    scale = max(1, WIDE_ENOUGH / grid.kind.passage)
    mesh = grid.build(
        tuple(np.ceil(np.divide(shape, grid.kind.spacing) / scale).astype(int).tolist())
    )
    spots = scale * (mesh.centres - complex(*mesh.extent[::-1]) / 2) + complex(*shape[::-1]) / 2
    return np.asarray(spots[(pairs(spots) > 0).all(1) & (pairs(spots) < shape[::-1]).all(1)])


def _fitted(
    ink: Mask, form: Mask | None, options: Options, room: Room | None
) -> tuple[Shape, Box, list[Points]]:
    is_own_shape = options.shape == "picture"
    size, (height, width) = options.size, (ink if form is None else form).shape
    if room and room.is_screen:  # the drawing is as large as usual, and the maze goes on past it
        across = (
            size
            if isinstance(size, int)
            else min(size)
            if size
            else LEVELS[options.difficulty].drawn_size
        )
        columns, rows = (
            min(options.largest, round(across * side / min(room.sides[0])))
            for side in room.sides[0]
        )
        size = columns, rows
    elif room:
        size = upright_or_turned(page_grids(options, room)[0], scale_to_fit(height, width))
    size = size or LEVELS[options.difficulty].drawn_size
    columns, rows = (
        max(LEAST_SIDE, side) for side in ((size, size) if isinstance(size, int) else size)
    )
    margin = (
        0
        if is_own_shape or form is not None
        else float(np.interp(min(columns, rows), SPANS, MARGINS))
    )
    scale = min((columns - 2 * margin) / width, (rows - 2 * margin) / height)
    if isinstance(size, int) or not margin:
        least = max(LEAST_SIDE, round(LEAST_ASPECT * max(columns, rows) * bool(margin)))
        columns, rows = (
            max(least, int(np.ceil(scale * side + 2 * margin - 0.01))) for side in (width, height)
        )
    left, top = (columns - scale * width) / 2, (rows - scale * height) / 2
    box, fine = (
        (left, top, columns - left, rows - top),
        (FRAME_SAMPLES * rows, FRAME_SAMPLES * columns),
    )
    if is_own_shape:
        return (rows, columns), box, []
    if form is None:
        return (rows, columns), box, [evenly(_rounded_rectangle(columns, rows), FRAME_STEP)]
    form = masks.resized(form, fine) > 0.5
    frame = [evenly(line / FRAME_SAMPLES, FRAME_STEP) for line in outlines_of(form, 1.5)]
    return (rows, columns), largest_place(ink, form, (rows, columns)), frame


def _rounded_rectangle(width: int, height: int) -> Points:
    pivots = np.array([width + 1j * height, 1j * height, 0, width]) - CORNER_RADIUS * np.array(
        [1 + 1j, -1 + 1j, -1 - 1j, 1 - 1j]
    )
    arcs = pivots[:, None] + CORNER_RADIUS * 1j ** np.add.outer(np.arange(4), np.linspace(0, 1, 12))
    return np.append(arcs, arcs[0, 0])
