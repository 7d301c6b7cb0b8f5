"""The edges between a picture's colours, and the readings of it that follow from them."""

from functools import cached_property

import numpy as np
from scipy import ndimage
from skimage.morphology import skeletonize

from picmaze.imaging import masks
from picmaze.model.arrays import Mask
from picmaze.model.maze import Edges
from picmaze.picture.drawing.crayon import flattened, opponent
from picmaze.picture.drawing.edges import edges_in
from picmaze.picture.drawing.marks import Marks

SIDE = 420  # pixels across the drawing
#: Colour differences: an edge is seen from the first, and counts in full from the second.
FAINT_EDGE, FULL_EDGE = 10, 30
CRISP = 2  # a faint edge between two perfectly flat colours counts for this much more
SHORTEST_EDGE = SIDE // 60
PALE, BOLD = 0.07, 0.6  # contrasts: the faintest paint that counts, and what faint art is raised to
GRAINY = 8  # the usual difference from pixel to pixel within crayon, on a scan
#: Half-widths in pixels of the widest region that is drawn solid: as a line, a stroke, and an eye.
LINE, STROKE, FEATURE = 4, SIDE // 40, SIDE // 13
OUTLINE_WEIGHT = 1.3
MOST_SLITS = 0.3  # of all the borders
DARK, DARKER = 33, 6  # in lightness


class Art:
    """The marks as flat art, at a fixed, small scale."""

    def __init__(self, marks: Marks) -> None:
        self._mask, self._box = marks.mask, masks.bounds(marks.mask, max(marks.mask.shape) // 30)
        pixels = marks.pixels[:, *self._box]
        self._scale = min(SIDE / masks.span(marks.mask), 1.5 * SIDE / max(pixels.shape))
        size = tuple(max(1, round(self._scale * side)) for side in pixels.shape[1:])
        amount = masks.resized(marks.mask[self._box], size)
        inked = amount > min(0.25, amount.max() / 2)
        apart = masks.resized(pixels, size) - marks.paper[:, None, None]
        colors, within = opponent(apart), masks.eroded(masks.closed(inked, 3), FEATURE // 4)
        self._by_hand = marks.is_photo or (
            within.any() and np.median(masks.local_range(colors[1:], 1).max(0)[within]) > GRAINY
        )
        if self._by_hand:
            colors, areas = flattened(apart, inked)
            self._shape = inked = inked | areas
            self._mask = self._mask | self._full_size(areas)
        else:
            painted = masks.opened(np.abs(apart).max(0) > PALE, 2)
            self._shape = masks.parts_touching(inked | painted, inked)
            colors /= np.clip(marks.bold / BOLD, 0.2, 1)
            if blur := min(3, int(marks.enlarged * self._scale / 1.4)):  # toggle contrast
                low, high = masks.eroded(colors, blur), masks.dilated(colors, blur)
                colors = np.where(2 * colors > low + high, high, low)
        is_grey = np.abs(colors[1:]).max(initial=0) < 1
        colors = colors[:1] if is_grey else colors
        self._light = colors[0] + opponent(marks.paper)[0]
        self._body = masks.opened(self._shape, 3)  # the parts that are wider than a line
        padded = np.pad(colors, ((0, 0), (1, 1), (1, 1)))  # paper goes on all round
        step = np.linalg.norm(masks.local_range(padded, 1)[:, 1:-1, 1:-1], axis=0)
        if not self._by_hand and np.any((step > FAINT_EDGE / CRISP) & masks.eroded(self._body, 5)):
            near, far = (np.linalg.norm(masks.local_range(colors, n), axis=0) for n in (2, 5))
            step *= np.where((far < 1.05 * near) & (near < FULL_EDGE / CRISP), CRISP, 1)
        self._uniform = step <= FAINT_EDGE
        beside_stronger = step < 0.3 * masks.dilated(step, 2)
        self._inner_edges = masks.parts_of_at_least(
            ~self._uniform & ~beside_stronger, SHORTEST_EDGE
        )
        self._borders = self._inner_edges | masks.rim(self._body, 2)
        # Bold edges count for more than faint ones, and the outline most.
        strength = (masks.dilated(step, 1) / FULL_EDGE).clip(0.3, 1)
        strength[masks.dilated(masks.rim(self._body), 2)] = OUTLINE_WEIGHT
        found = edges_in(colors, strength * masks.dilated(self._borders, 1))
        rows, columns = found.spots.imag.astype(int), found.spots.real.astype(int)
        shown = masks.dilated(masks.rim(inked), 3)[rows, columns]
        #: Whether there are edges inside the marks, which the marks alone would not show.
        self._has_paint = found.lengths[~shown].sum() > 0.03 * found.lengths.sum()
        spots = found.spots / self._scale + complex(self._box[1].start, self._box[0].start)
        #: In the marks' pixels.
        self.edges = Edges(spots, found.normals, found.lengths / self._scale)

    def silhouette(self) -> Mask:
        """The marks, and the pale paint that goes with them."""
        return self._full_size(self._shape) if self._has_paint else self._mask

    def readings(self) -> list[tuple[Mask, Mask | None]]:
        """Ways to ink the art, simplest first: the ink, and its lines that just divide colours.

        The silhouette is first. Then come outlines with solid features, with and without black.
        """
        if not self._has_paint:
            return [(self._mask, None)]
        readings: list[tuple[Mask, Mask | None]] = [(self.silhouette() & ~self._slits(), None)]
        if self._by_hand and masks.eroded(self._body, 2 * STROKE).sum() < self._body.sum() / 20:
            return readings  # fat strokes, which an outline would double
        middles, lines = skeletonize(masks.closed(self._borders, 1)), self._features
        dark = masks.opened(self._light < DARK, 1) & self._shape
        for drawn in [lines | dark, lines][: 1 + int((dark & ~lines).sum() > 0.1 * lines.sum())]:
            borders = masks.dilated(middles & ~masks.dilated(drawn, 2), 1)
            borders = masks.parts_of_at_least(borders, 3 * SHORTEST_EDGE)
            readings.append((self._full_size(drawn | borders), self._full_size(borders)))
        return readings

    def _slits(self) -> Mask:
        """Gaps between touching patches of colour, if the drawing is just a few such patches."""
        slits = self._inner_edges & masks.eroded(self._body, 2)
        few = self._by_hand and slits.sum() < MOST_SLITS * self._borders.sum()
        faceless = not (self._features & masks.eroded(self._body, 2 * STROKE)).any()
        return self._full_size(masks.dilated(slits, 1) & (few and faceless))

    @cached_property
    def _features(self) -> Mask:
        """Thin dark lines (a black top-hat), and narrow dark regions such as stripes and eyes."""
        depth = masks.closed(self._light, LINE) - self._light
        likely = depth > np.maximum(FAINT_EDGE, 0.4 * masks.dilated(depth, 2))
        lines = masks.parts_touching(likely, depth > FULL_EDGE) & masks.dilated(self._shape, 1)
        labels = masks.numbered(inner := self._uniform & self._body)
        beside_lighter = masks.dilated(self._light, 5) > self._light + DARKER
        stands_out = masks.mean_in(labels, masks.rim(inner), beside_lighter) > 0.7
        inland = ndimage.distance_transform_edt(inner)
        widest = STROKE * (1 + self._by_hand)  # a child's marker is fatter than an artist's line
        narrow = masks.mean_in(labels, inner, inland > widest) < 0.04  # strokes swell at junctions
        small = masks.count_in(labels, inland > FEATURE) == 0
        details = stands_out & (narrow | small & (masks.mean_in(labels, inner, self._light) < DARK))
        lines = masks.parts_of_at_least(lines, 2 * SHORTEST_EDGE)
        return np.asarray(lines | masks.dilated(details.take(labels) & inner, 1))

    def _full_size(self, mask: Mask) -> Mask:
        full = np.zeros_like(self._mask)
        full[self._box] = masks.resized(mask, full[self._box].shape) > 0.4
        return full
