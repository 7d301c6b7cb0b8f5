"""Simplify a drawing, for a child's grid that has too few cells for all its lines.

      /\\___/\\          /\\___/\\          /\\___/\\
    =(  o o  )=      =(       )=       (#######)
      \\  w  /          \\  w  /          \\#####/

     the drawing     without its eyes   its silhouette

Eyes go first, since the route would need a bridge to each. They are printed ready-made instead. The
*silhouette* is all that the outline encloses, even if the child left a gap in it. Whiskers and
small outlying parts go. A maze may draw its outline, or all of it.

Lengths are shares of the drawing's longer side.
"""

from dataclasses import replace

import numpy as np
from skimage.morphology import convex_hull_image

from picmaze.imaging import masks
from picmaze.model.arrays import Mask
from picmaze.model.curves import Points
from picmaze.model.drawing import Dots, Edges, Ink
from picmaze.picture.drawing.edges import edges_in
from picmaze.picture.drawing.eyes import find_eyes, middles_of

#: Half the widest gap in an outline that still counts as closed.
WIDE_GAP = 0.06
#: Narrow gaps, of 1/3 of that, are shut first, as shutting wide ones would swallow a small hollow.
NARROW_GAP_DIVISOR = 3
#: The outline is closed once more than this share of the ink lies on a thick part of the shape.
CLOSED_SHARE = 0.87
#: A separate part is kept if it has at least this share of the area of the largest.
LEAST_PART = 0.15

#: Pixels on a silhouette's longer side: several to each cell of any grid that needs one.
SILHOUETTE_SIDE = 200
#: A part that sticks out is a mere line if it is less than twice this wide.
LINE_REACH = 0.02
#: Such a line is a whisker if its length is between these. Less is a sharp corner, and more a limb.
WHISKER_LENGTHS = (0.06, 0.16)
#: Half the width of the hole that stands for an eye in a solid shape.
EYE_HOLE = 0.06

#: A silhouette shows the edges of the drawing that are within this distance of its rim.
SHOWN_REACH = 0.035
#: Any other edge counts this many times, since a smile says more than its length of outline.
INNER_WEIGHT = 2
#: A silhouette with a telling shape makes up for some of the edges that it does not show. Each key
#: is a share of its convex hull that it leaves empty, and the value is the share of those edges
#: that it then makes up for: little for a ball, and most for a horse.
CREDIT_BY_CONCAVITY = {0.02: 0.15, 0.25: 0.6}


def enclosed(ink: Mask) -> Mask:
    """Return the ink and all that it encloses, or nearly encloses."""
    wide_gap = max(1, round(WIDE_GAP * masks.span(ink)))
    narrow_gap = wide_gap // NARROW_GAP_DIVISOR
    padding = wide_gap + 1
    padded_ink = np.pad(ink, padding)
    shape = masks.with_holes_filled(padded_ink)
    for gap in (narrow_gap, wide_gap):
        thick_parts = masks.opened(shape, narrow_gap)
        if thick_parts[padded_ink].mean() > CLOSED_SHARE:
            break  # or a bay, as between a whale's back and its tail, would be filled too
        shape = _with_hollows_filled(shape, gap)
    return shape[padding:-padding, padding:-padding]


def _with_hollows_filled(shape: Mask, gap: int) -> Mask:
    """Fill the hollows that would be shut in if the shape were `gap` pixels thicker all round."""
    thickened = masks.dilated(shape, gap)
    hollows = masks.with_holes_filled(thickened) & ~thickened
    return masks.with_holes_filled(shape | masks.dilated(hollows, gap + 1))


def without_eyes(ink: Ink) -> Ink:
    """Return the same reading with its eyes as dots to print, and no longer as ink or edges."""
    eyes = find_eyes(ink.mask, enclosed(ink.mask))
    at_an_eye = _lie_near(ink.edges.spots, eyes)
    return replace(
        ink,
        mask=ink.mask & ~eyes,
        # Each of the edges' arrays has an entry for each point along them.
        edges=Edges(*(each[~at_an_eye] for each in vars(ink.edges).values())),
        dots=Dots(eyes=_as_shares(middles_of(eyes), eyes.shape)),
    )


def silhouette_of(ink: Ink) -> Ink:
    """Return the silhouette of a reading, with the reading's dots and colours."""
    size = masks.shape_at(ink.mask.shape, SILHOUETTE_SIDE)
    shape = _with_bold_limbs(masks.resized(enclosed(ink.mask), size) > 0)
    shape = masks.parts_of_at_least(shape, LEAST_PART * masks.largest_area(shape))
    colors = None
    if ink.colors is not None:
        planes = [masks.resized(plane, size) for plane in np.moveaxis(ink.colors, -1, 0)]
        colors = np.dstack(planes).round().astype(np.uint8)[masks.bounds(shape)]
    silhouette = as_silhouette(shape, ink.dots, _worth_of(shape, ink.edges))
    return replace(silhouette, colors=colors)


def as_silhouette(shape: Mask, dots: Dots, worth: float) -> Ink:
    """Return a shape as a reading that is cropped to its bounds, and is scored by its own edges.

    `worth` is how much of the picture it tells, from 0 to 1. Dots and the points along edges (their
    `spots`) run from 0 to 1 across a mask, so the dots are moved to suit the cropped one.
    """
    rows, columns = masks.bounds(shape)
    cropped = shape[rows, columns]
    height, width = shape.shape

    def moved(points: Points) -> Points:
        in_pixels = points.real * width + 1j * points.imag * height
        return _as_shares(in_pixels - complex(columns.start, rows.start), cropped.shape)

    found = edges_in(cropped[np.newaxis].astype(np.float32), masks.dilated(masks.rim(cropped), 1))
    spots = _as_shares(found.spots, cropped.shape)
    edges = Edges(spots, found.normals, found.lengths / max(cropped.shape))
    return Ink(cropped, edges, dots=Dots(moved(dots.eyes), moved(dots.spots)), worth=worth)


def with_holes_for_eyes(silhouette: Ink) -> Ink:
    """Return a silhouette with a hole for each eye that is well inside it, and with no dots.

    It is for one that is to be coloured solid, where a printed eye would be lost.
    """
    shape = silhouette.mask
    reach = round(EYE_HOLE * max(shape.shape))
    middles = np.zeros_like(shape)
    middles[_pixels_at(silhouette.dots.eyes, shape.shape)] = True
    holes = masks.dilated(middles & masks.core(shape, 2 * reach), reach)
    return replace(silhouette, mask=shape & ~holes, dots=Dots())


def _with_bold_limbs(shape: Mask) -> Mask:
    """Thicken the lines that stick out of a shape, such as a stick figure's arms. Whiskers go."""
    size = max(shape.shape)
    reach = round(LINE_REACH * size)
    body = masks.rounded(np.pad(shape, 1), reach)[1:-1, 1:-1]
    lines = masks.numbered(shape & ~body)
    lengths = masks.box_sizes(masks.boxes(lines)).max(axis=1) / size
    shortest, longest = WHISKER_LENGTHS
    is_whisker = (lengths > shortest) & (lengths < longest)
    is_limb = lengths >= longest
    trimmed = shape & ~is_whisker[lines]
    # If taking the whiskers off has changed the number of parts, none is taken off.
    if masks.numbered(trimmed).max() != masks.numbered(shape).max():
        return shape | masks.dilated(lines > 0, reach)  # some are necks or stalks
    return np.asarray(trimmed | masks.dilated(is_limb[lines], reach))


def _worth_of(shape: Mask, edges: Edges) -> float:
    """Return how much of a drawing with these edges its silhouette tells, from 0 to 1."""
    if len(edges.spots) == 0:
        return 1
    is_shown = _lie_near(edges.spots, masks.rim(shape))
    shown = np.average(is_shown, weights=edges.lengths * np.where(is_shown, 1, INNER_WEIGHT))
    concavity = 1 - shape.sum() / max(shape.sum(), convex_hull_image(shape).sum())
    credit = np.interp(concavity, list(CREDIT_BY_CONCAVITY), list(CREDIT_BY_CONCAVITY.values()))
    return float(shown + (1 - shown) * credit)


def _lie_near(points: Points, mask: Mask) -> Mask:
    """Return, for each point from 0 to 1 across the mask, whether it is within `SHOWN_REACH`."""
    near = masks.dilated(mask, round(SHOWN_REACH * max(mask.shape)))
    return np.asarray(near[_pixels_at(points, mask.shape)])


def _pixels_at(points: Points, shape: tuple[int, ...]) -> tuple[np.ndarray, np.ndarray]:
    """Return the rows and columns of points that run from 0 to 1 across an array of this shape."""
    height, width = shape
    rows = (points.imag * height).astype(int).clip(0, height - 1)
    columns = (points.real * width).astype(int).clip(0, width - 1)
    return rows, columns


def _as_shares(points: Points, shape: tuple[int, ...]) -> Points:
    """Return points in pixels as points that run from 0 to 1 across an array of this shape."""
    height, width = shape
    return np.asarray(points.real / width + 1j * points.imag / height)
