"""A drawing with cells round it, before it is carved: where gaps can be cut, and at what cost."""

from functools import cached_property
from math import ceil

import numpy as np
from PIL import Image, ImageDraw
from scipy import ndimage, spatial

from picmaze.imaging import masks
from picmaze.model.arrays import Floats, Ints, Mask, mask_of
from picmaze.model.curves import Points, pairs, unit
from picmaze.model.grids.freeform import MOST_WAYS, FreeformMesh
from picmaze.picture.drawing.simplify import enclosed
from picmaze.walls.borders import borders_of
from picmaze.walls.cells import (
    OUTSIDE,
    PIXELS,
    distance_from,
    grow_cells,
    pixels_of,
    points_of,
    ruled,
    short_distance_from,
)
from picmaze.walls.layout import Layout
from picmaze.walls.line_network import LineNetwork
from picmaze.walls.pen_drawing import PenDrawing

# Lengths are cells.
LEAST_OPENING = 0.56  # between two walls; it is widened when they are smoothed
GRAIN = 0.45  # the blur of the direction in which the corridors run
LEAST_GAP, BESIDE_A_GAP = 0.63, 0.36  # in a line; and the room half a cell to each side of it
HALOS = (9, 22), (0.9, 0.5)  # by the size of the drawing, the bare floor round a face's features
FEATURES_APART = 0.075  # of the drawing: half the widest space between two features of one face
MOST_FEATURES = 8  # more marks are a pattern, and not a face
#: Costs, where a step across the corridors is 1.
INTO_ROOM, THROUGH_INK, CROWDED, NEAR_A_FACE = 60, 5, 8, 2
NEAR = 0.05  # of the drawing
CLOSED = 0.6  # a drawing that shuts in this share of what it nearly does needs no gaps sealed
OFF_SUBJECT = -0.25


class FloorPlan:
    def __init__(self, layout: Layout, art: PenDrawing) -> None:
        self.layout, self.art = layout, art
        self._shape = PIXELS * (layout.shape[0] + 2), PIXELS * (layout.shape[1] + 2)
        self.frame, self.rims = LineNetwork.of(layout.frame), LineNetwork.of(art.solids)
        strokes, frame = (
            ruled(self._shape, net.points[net.ends.T]) for net in (art.strokes, self.frame)
        )
        self.solid = self._filled(art.solids)
        self._ink = strokes | self.solid
        from_ink = distance_from(self._ink) - layout.pen / 2
        within, nearly = masks.with_holes_filled(self._ink), enclosed(self._ink) | self._ink
        self._subject = within if within.sum() > CLOSED * nearly.sum() else nearly
        outside = ~self._filled(layout.frame) if layout.frame else ~masks.dilated(self._subject, 3)
        self.space = np.minimum(from_ink, short_distance_from(outside | frame))
        barrier = self._ink | frame
        self.cells = grow_cells(barrier, outside, self._rooms(), from_ink, self.space, layout)
        net, sides, self.on_line, middles = borders_of(self.cells.labels, barrier)
        self.sides = np.where(sides == OUTSIDE, -1, sides)
        self.pinned = np.isin(np.arange(len(net.points)), net.ends[:, self.on_line])
        self.net = LineNetwork(
            np.where(self.pinned, self._on_a_line(net.points), net.points), net.ends
        )
        self.middles = np.where(
            self.on_line, self._on_a_line(middles), self.net.points[net.ends].mean(0)
        )

    def _filled(self, outlines: list[Points]) -> Mask:
        draw = ImageDraw.Draw(image := Image.new("1", self._shape[::-1]))
        areas = [(line[:-1].conj() * line[1:]).imag.sum() for line in outlines]
        for at in np.argsort(-np.abs(areas)):
            draw.polygon(
                np.transpose(pixels_of(outlines[at])[::-1]).ravel().tolist(), int(areas[at] > 0)
            )
        return np.array(image)

    def _rooms(self) -> Mask:
        """A face is kept clear of walls."""
        marks: Mask = np.zeros(self._shape, bool)
        marks[pixels_of(self.art.details)] = True
        others: Mask = self._ink & ~masks.dilated(marks, 2)
        marks &= masks.with_holes_filled(masks.dilated(others, PIXELS // 2))
        if not marks.any():
            return marks
        halo = np.interp(self.layout.span, *HALOS)
        reach = max(halo, FEATURES_APART * self.layout.span)
        near, within = masks.bounds(marks, ceil(reach * PIXELS) + 2), np.zeros_like(marks)
        within[near] = distance_from(distance_from(marks[near]) > reach) > reach - halo
        floors = ndimage.label(within & ~self._ink)[0]
        is_face = masks.numbered(masks.dilated(marks, 1)).max() <= MOST_FEATURES
        return np.asarray((masks.count_in(floors, masks.dilated(marks, 2)) > 0)[floors] & is_face)

    @cached_property
    def _lines(self) -> spatial.KDTree:
        nets = self.art.strokes, self.frame, self.rims
        return spatial.KDTree(pairs(np.concatenate([net.points[net.ends].ravel() for net in nets])))

    def _on_a_line(self, points: Points) -> Points:
        return np.asarray(self._lines.data[self._lines.query(pairs(points))[1]] @ [1, 1j])

    @cached_property
    def passable(self) -> Mask:
        """A gap needs a plain stretch of line, with room on both sides."""
        (one, other), pen = self.net.points[self.net.ends], self.layout.pen
        width = np.abs(other - one) - pen / 2 * self.pinned[self.net.ends].sum(0) * ~self.on_line
        across = np.outer([0.5j, -0.5j], unit(other - one))
        beside = self.space[pixels_of(self.middles + across)]
        is_clear = np.where(self.sides[::-1] < 0, 1, beside).min(0) > BESIDE_A_GAP - pen / 2
        is_clear &= ~masks.dilated(self.solid, PIXELS // 2)[pixels_of(self.middles)]
        is_open = np.minimum(width, 2 * self.space[pixels_of(self.middles)]) > LEAST_OPENING
        passable = np.where(self.on_line, is_clear & (width > LEAST_GAP + pen), is_open)
        widest = np.flatnonzero(passable)[np.lexsort([-width[passable], self.on_line[passable]])]
        first = np.unique(self.sides[:, widest], return_index=True, axis=1)[1]
        passable = mask_of(widest[first], passable.shape)  # two cells have one way between them
        for cell in np.flatnonzero(
            np.bincount(self.sides[:, passable].ravel() + 1)[1:] > MOST_WAYS
        ):
            own = np.flatnonzero(passable & (self.sides == cell).any(0))
            passable[own[np.argsort(-width[own])[MOST_WAYS:]]] = False
        return passable

    @cached_property
    def costs(self) -> Floats:
        """A gap costs least in a long straight line that has no other ink near it."""
        cells, (one, other) = self.cells, self.net.points[self.net.ends]
        reach, at = max(1, NEAR * self.layout.span) * PIXELS, pixels_of(self.middles)
        crowding = reach * masks.blurred(self._ink, reach)[at]
        crowding += NEAR_A_FACE * masks.blurred(cells.is_room[cells.labels], reach)[at]
        harm = THROUGH_INK + CROWDED * (crowding + np.abs(self.middles - (one + other) / 2))
        costs = np.where(self.on_line, harm, self.across_grain)
        return np.asarray(costs + INTO_ROOM * cells.is_room[self.sides].any(0))

    @cached_property
    def across_grain(self) -> Floats:
        """For each edge, from 0 to 1: how far a step through it would cross the contours."""
        if self.layout.lattice is not None:
            return np.zeros(len(self.on_line))
        slope = np.tensordot([1j, 1], np.gradient(self.cells.field[::2, ::2]), 1)
        rows, columns = pixels_of(self.middles)
        grain = ndimage.gaussian_filter(slope**2, GRAIN * PIXELS / 2)[rows // 2, columns // 2]
        step = unit(np.subtract(*self._centres[self.sides]))
        return np.asarray((1 + (unit(grain) * step.conj() ** 2).real) / 2)

    @cached_property
    def appeal(self) -> Floats:
        on_subject = self._subject[pixels_of(self._centres)]
        return np.where(self.cells.is_room, -1, np.where(on_subject, 1, OFF_SUBJECT))

    @cached_property
    def inland(self) -> Floats:
        """For each pixel, the distance to the border of its cell."""
        labels = self.cells.labels
        return short_distance_from(masks.dilated(labels, 1) != masks.eroded(labels, 1))

    @cached_property
    def _centres(self) -> Points:
        return roomiest(self.cells.labels, self.inland.clip(max=self.space))

    def mesh(
        self, passable: Mask, net: LineNetwork | None = None, centres: Points | None = None
    ) -> FreeformMesh:
        one, other = (net or self.net).points[self.net.ends]
        bulge = np.where(self.on_line, 4 / 3 * (self.middles - (one + other) / 2), 0)
        curves = (
            one[:, None] + np.outer(other - one, np.arange(4) / 3) + np.outer(bulge, [0, 1, 1, 0])
        )
        centres = self._centres if centres is None else centres
        return FreeformMesh(
            self.layout.shape, self.cells.is_open, centres, curves, self.sides, passable
        )


def roomiest(labels: Ints, space: Floats) -> Points:
    """For each label, its place with the most space."""
    best = np.full(labels.max() + 1, -np.inf, space.dtype)
    np.maximum.at(best, labels.ravel(), space.ravel())
    rows, columns = np.nonzero(space == best[labels])
    centres = np.zeros(len(best), complex)
    centres[labels[rows, columns]] = points_of(rows, columns)
    return centres
