"""The edges between a picture's colours, and the readings of coloured art that follow from them."""

from functools import cached_property

import numpy as np
from scipy import ndimage
from skimage.morphology import skeletonize

from picmaze import masks
from picmaze.grid import Floats, Mask
from picmaze.maze import Edges
from picmaze.picture.edges import edges_in
from picmaze.picture.surface import Surface

SIDE = 420  # pixels across the drawing
#: From red, green and blue to lightness and two opponent colours, on about the scale of CIELAB.
OPPONENTS = np.array([100 * masks.LUMA, [75, -75, 0], [45, 45, -90]], np.float32)
#: Colour differences: an edge is seen from the first, and counts in full from the second.
FAINT_EDGE, FULL_EDGE = 10, 30
SHORTEST_EDGE = SIDE // 60
PALE = 0.07  # the faintest paint that counts, beside a flat ground
#: Reaches, in pixels, of the widest region that is drawn solid: as a stroke, and as an eye.
STROKE, FEATURE = SIDE // 40, SIDE // 13
OUTLINE_WEIGHT = 1.3
BOLD = 0.6  # contrast
LINE = 4  # the reach of the widest line
DARK, DARKER = 33, 6  # in lightness


def _sharpened(colors: Floats, reach: int) -> Floats:
    """Toggle contrast: each pixel takes the nearer of the extremes round it."""
    low, high = masks.eroded(colors, reach), masks.dilated(colors, reach)
    return np.where(2 * colors > low + high, high, low)


class Art:
    """A surface at a fixed, small scale."""

    def __init__(self, surface: Surface, marks: Mask) -> None:
        self._full_shape, self._box = marks.shape, masks.bounds(marks, max(marks.shape) // 8)
        pixels = surface.pixels[:, *self._box]
        self._scale = SIDE / masks.span(marks)
        self._scale = min(self._scale, 1.5 * SIDE / max(pixels.shape))
        shape = tuple(max(1, round(self._scale * side)) for side in pixels.shape[1:])
        self._marks = masks.resized(marks[self._box], shape) > 0.2
        self._is_photo = surface.is_photo
        apart = masks.resized(pixels, shape) - surface.paper[:, None, None]
        self._painted = np.abs(apart).max(0) > PALE * (1 + surface.is_photo)
        # Faint pencil counts as if it were bold.
        apart /= np.clip(np.percentile(np.abs(apart).max(0)[self._marks], 95) / BOLD, 0.2, 1)
        self._colors = np.einsum("ij,jyx->iyx", OPPONENTS, apart)
        if (blur := int(surface.enlarged * self._scale / 1.4)) and not surface.is_photo:
            self._colors = _sharpened(self._colors, min(blur, 3))
        if np.abs(self._colors[1:]).max() < 1:  # it is grey
            self._colors = self._colors[:1]
        self._light = self._colors[0] + OPPONENTS[0] @ surface.paper

    @cached_property
    def _lines(self) -> Mask:
        """Thin dark lines: a black top-hat, with hysteresis."""
        depth = masks.closed(self._light, LINE) - self._light
        likely = depth > np.maximum(FAINT_EDGE, 0.4 * masks.dilated(depth, 2))
        lines = masks.parts_touching(likely, depth > FULL_EDGE - 8 * self._is_photo)
        return masks.parts_of_at_least(lines & masks.dilated(self._shape, 1), 2 * SHORTEST_EDGE)

    @cached_property
    def _step(self) -> Floats:
        """The colour difference across each pixel."""
        colors = np.pad(self._colors, ((0, 0), (2, 2), (2, 2)))  # paper goes on all round
        if self._is_photo:  # crayon is streaked with paper, and paper has its grain
            colors = ndimage.gaussian_filter(
                masks.closed(masks.opened(colors, 3), 3), (0, 3, 3), truncate=2
            )
        step: Floats = np.linalg.norm(masks.local_range(colors, 1), axis=0)[2:-2, 2:-2]
        if self._is_photo:
            step *= masks.eroded(self._body, 7) & ~masks.dilated(self._lines, 6)
            step[self._lines] = FULL_EDGE
        return step

    @cached_property
    def _fences(self) -> Mask:
        beside_stronger = self._step < 0.3 * masks.dilated(self._step, 2)
        return masks.parts_of_at_least((self._step > FAINT_EDGE) & ~beside_stronger, SHORTEST_EDGE)

    @cached_property
    def _borders(self) -> Mask:
        return self._fences | masks.rim(self._body, 2)

    @cached_property
    def _edges(self) -> Edges:
        """Bold ones count for more than faint ones, and the outline most."""
        strength = (masks.dilated(self._step, 1) / FULL_EDGE).clip(0.3, 1)
        strength[masks.dilated(masks.rim(self._body), 2)] = OUTLINE_WEIGHT
        return edges_in(self._colors, strength * masks.dilated(self._borders, 1))

    @cached_property
    def _shape(self) -> Mask:
        """The marks, and the pale paint that goes with them."""
        return masks.parts_touching(self._marks | masks.opened(self._painted, 2), self._marks)

    @cached_property
    def _body(self) -> Mask:
        """The parts that are wider than a line."""
        shape = self._shape
        if self._is_photo:
            shape = ~masks.parts_of_at_least(~masks.closed(shape, 2), (SIDE / 25) ** 2)
        body: Mask = masks.opened(shape, 3)
        return body

    def edges(self) -> Edges:
        """In the surface's pixels."""
        found = self._edges
        spots = found.spots / self._scale + complex(self._box[1].start, self._box[0].start)
        return Edges(spots, found.normals, found.lengths / self._scale)

    def silhouette(self) -> Mask:
        return self._full_size(self._shape)

    def _full_size(self, mask: Mask) -> Mask:
        full = np.zeros(self._full_shape, bool)
        full[self._box] = masks.resized(mask, full[self._box].shape) > 0.4
        return full

    def has_paint(self) -> bool:
        """Whether there are edges inside the marks, which the marks alone would not show."""
        spots, lengths = self._edges.spots, self._edges.lengths
        shown = masks.dilated(masks.rim(self._marks), 3)[
            spots.imag.astype(int), spots.real.astype(int)
        ]
        return bool(lengths[~shown].sum() > 0.03 * lengths.sum())

    def outlined(self) -> list[tuple[Mask, Mask]]:
        """Readings, each as its solid parts and its borders between colours.

        Narrow regions that are darker than their neighbours are solid, as strokes, stripes and
        eyes are. In the first reading, so is every region that is nearly black.
        """
        labels = masks.numbered((self._step <= FAINT_EDGE) & self._body)
        inner = labels > 0
        black = DARK + 12 * self._is_photo
        light = masks.mean_in(labels, inner, self._light)
        beside_lighter = masks.dilated(self._light, 5) > self._light + DARKER
        stands_out = masks.mean_in(labels, masks.rim(inner), beside_lighter) > 0.7
        depth = ndimage.distance_transform_edt(inner)
        narrow = (
            masks.mean_in(labels, inner, depth > STROKE) < 0.04
        )  # strokes swell where they meet
        small = masks.count_in(labels, depth > FEATURE) == 0
        details = stands_out & (narrow | small & (light < black))
        readings, middles = [], skeletonize(masks.closed(self._borders, 1))
        lines = self._lines | masks.dilated(details[labels] & inner, 1)
        dark = masks.opened(self._light < black, 1) & self._shape
        for drawn in [lines | dark, lines][: 1 + int((dark & ~lines).sum() > 0.1 * lines.sum())]:
            borders = masks.dilated(middles & ~masks.dilated(drawn, 2), 1)
            borders = masks.parts_of_at_least(borders, 3 * SHORTEST_EDGE)
            readings.append((self._full_size(drawn | borders), self._full_size(borders)))
        return readings
