"""Find what intrudes on a photo of a drawing from outside: a pencil, a cloth, or the table.

A *sliver*, which lies almost wholly along the photo's border, is always dropped. Any other intruder
comes in over the border, stays out of the middle and has a plain outline. A part of the drawing may
do all that too, so it must also have a colour or a width that none of the drawing's pens has.
"""

import numpy as np

from picmaze.imaging import masks
from picmaze.model.arrays import Mask
from picmaze.picture.drawing.marks import Marks

#: Slivers lie in a band round the border that is 1/25 of the photo wide.
SLIVER_BAND_DIVISOR = 25
#: Less than this share of a sliver's outline is outside that band.
MOST_OUT_OF_BAND = 0.15
#: A mark comes in over the border if it is within 1/40 of the photo from it.
BORDER_DIVISOR = 40
#: The middle begins this share of the photo's shorter side in from the border.
MIDDLE_INSET = 0.3
#: A plain outline is shorter than this many times its box's height plus width. A rectangle's is 2.
PLAIN_OUTLINE = 2.2
#: About this many pixels of the drawing are taken as a sample of its pens.
PEN_SAMPLES = 500
#: Two hues are one pen's if no channel differs by this much, with the strongest scaled to 1.
SAME_HUE = 0.25
#: A hue is foreign if less than this share of the sample has it.
RAREST_PEN = 0.05
#: Stands in for a contrast of 0, so as not to divide by it.
LEAST_CONTRAST = 0.01
#: A mark that is more than this many times as wide as the drawing's widest was made by no pen.
MOST_WIDTH_RATIO = 3


def find_intruders(marks: Marks) -> Mask:
    """Return the pixels of the marks that intrude."""
    labels = marks.connected.labels
    outlines = masks.rim(masks.with_holes_filled(marks.mask))
    is_sliver = _are_slivers(marks, outlines)
    is_suspect = is_sliver | _come_in_plainly(marks, outlines)
    drawing = marks.mask & ~is_suspect.take(labels)
    if not is_suspect.any() or not drawing.any():
        return np.zeros_like(marks.mask)
    is_foreign = _have_foreign_hues(marks, drawing) | _are_too_wide(marks, is_suspect)
    return (is_sliver | (is_suspect & is_foreign)).take(labels)


def border_and_middle(shape: tuple[int, ...]) -> tuple[Mask, Mask]:
    """Return the band of a photo through which things come in, and the part that they avoid."""
    border = masks.frame(shape, max(shape) // BORDER_DIVISOR)
    middle = ~masks.frame(shape, round(MIDDLE_INSET * min(shape)))
    return border, middle


# Each function below returns an array with an answer for each connected mark.


def _are_slivers(marks: Marks, outlines: Mask) -> Mask:
    labels = marks.connected.labels
    band = masks.frame(labels.shape, max(labels.shape) // SLIVER_BAND_DIVISOR)
    length_out_of_band = masks.count_in(labels, outlines & ~band)
    return length_out_of_band < MOST_OUT_OF_BAND * masks.count_in(labels, outlines)


def _come_in_plainly(marks: Marks, outlines: Mask) -> Mask:
    """Whether each mark reaches the border, stays out of the middle and has a plain outline."""
    labels, _, boxes = marks.connected
    border, middle = border_and_middle(labels.shape)
    reaches_border = masks.count_in(labels, border) > 0
    avoids_middle = masks.count_in(labels, middle) == 0
    height_plus_width = masks.box_sizes(boxes).sum(axis=1)
    is_plain = masks.count_in(labels, outlines) < PLAIN_OUTLINE * height_plus_width
    return np.asarray(reaches_border & avoids_middle & is_plain)


def _have_foreign_hues(marks: Marks, drawing: Mask) -> Mask:
    """Whether each mark's mean hue is all but absent from the pixels of the `drawing`."""
    # The light that each channel loses, scaled so that how hard the pen pressed does not matter.
    hues = (1 - marks.pixels) / marks.contrast.clip(min=LEAST_CONTRAST)
    means = [masks.mean_in(marks.connected.labels, marks.mask, channel) for channel in hues]
    mark_hues = np.stack(means, axis=1)  # (marks, 3)
    spacing = drawing.sum() // PEN_SAMPLES + 1
    pen_hues = hues[:, drawing][:, ::spacing]  # (3, samples)
    differences = np.abs(mark_hues[..., np.newaxis] - pen_hues).max(axis=1)  # (marks, samples)
    share_alike = (differences < SAME_HUE).mean(axis=1)
    return np.asarray(share_alike < RAREST_PEN)


def _are_too_wide(marks: Marks, is_suspect: Mask) -> Mask:
    """Whether each mark is far wider than any that is above suspicion."""
    labels, areas, _ = marks.connected
    rim_lengths = masks.count_in(labels, masks.rim(marks.mask))
    # A stroke's area is its length times its width, and its rim is twice its length.
    half_widths = areas / rim_lengths.clip(min=1)
    return np.asarray(half_widths > MOST_WIDTH_RATIO * half_widths[~is_suspect].max())
