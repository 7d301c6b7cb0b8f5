"""Find the fingers that hold a page.

They come in over the photo's border as one thick mass, whatever their number, and they are the
colour of skin. A mark that goes on into strokes, or far into the middle, is the drawing's: it may
be a brown tree trunk that runs off the photo.
"""

from colorsys import rgb_to_hsv

import numpy as np

from picmaze.imaging import masks
from picmaze.model.arrays import Mask
from picmaze.picture.drawing.cleanup.intruders import border_and_middle
from picmaze.picture.drawing.marks import Marks

#: Less than this share of the fingers lies in the middle of the photo.
MOST_IN_MIDDLE = 0.1
#: Half the width of the thinnest finger is 1/80 of the photo.
FINGER_DIVISOR = 80
#: More than this share of their mark is as thick as that.
LEAST_THICK = 0.8
#: Skin of any shade has a hue between red, at 0 degrees, and this.
YELLOWEST_SKIN = 38
#: Its saturation (from 0 to 1) is more than this, which grey pencil's is not,
LEAST_VIVID_SKIN = 0.08
#: and less than this, which an orange sun's is not.
MOST_VIVID_SKIN = 0.7


def find_fingers(marks: Marks) -> Mask:
    """Return the pixels of the marks that are fingers."""
    labels = marks.connected.labels
    border, middle = border_and_middle(labels.shape)
    reaches_border = masks.count_in(labels, border) > 0
    avoids_middle = masks.mean_in(labels, marks.mask, middle) < MOST_IN_MIDDLE
    comes_in = reaches_border & avoids_middle
    if not comes_in.any():
        return np.zeros_like(marks.mask)
    fingers = (comes_in & _are_thick(marks) & _are_skin_colored(marks)).take(labels)
    # If nothing would be left, they are the drawing after all.
    is_all_there_is = np.array_equal(fingers, marks.mask)
    return np.zeros_like(fingers) if is_all_there_is else fingers


def _are_thick(marks: Marks) -> Mask:
    """Whether each mark is a solid mass, with hardly any strokes standing out of it."""
    reach = max(marks.mask.shape) // FINGER_DIVISOR
    thick = masks.opened(masks.closed(marks.mask, reach // 2), reach)
    return masks.mean_in(marks.connected.labels, marks.mask, thick) > LEAST_THICK


def _are_skin_colored(marks: Marks) -> Mask:
    """Whether each mark's mean colour is a dull red or orange."""
    labels = marks.connected.labels
    means = [masks.mean_in(labels, marks.mask, channel) for channel in marks.pixels]
    hue, saturation, _ = np.vectorize(rgb_to_hsv, otypes=[float] * 3)(*means)
    is_dull = (saturation > LEAST_VIVID_SKIN) & (saturation < MOST_VIVID_SKIN)
    return np.asarray((360 * hue < YELLOWEST_SKIN) & is_dull)
