"""Find the eyes of a drawing, so that they can be printed ready-made in a child's maze.

An eye is a small, roundish mark that stands alone inside the rest of the drawing: a dot, or a ring
with whatever is in it. Of several such marks, two must be level and alike. A nose may then pass
for a third eye, which does no harm.

Lengths are shares of the drawing's longer side.
"""

from itertools import combinations

import numpy as np

from picmaze.imaging import masks
from picmaze.model.arrays import Floats, Ints, Mask
from picmaze.model.curves import Points

#: An eye is more than this across. Anything smaller is a speck.
SMALLEST_EYE = 0.015
#: It is less than this across.
LARGEST_EYE = 0.17
#: It is less than this many times as long as it is wide. Anything longer is a stroke.
MOST_ELONGATED = 2.5
#: With any hollow filled, it covers more than this share of its bounding box. A disc covers 0.79.
LEAST_FILL = 0.55
#: A hollow mark that covers more than this share is square: a window, say.
MOST_FILL_IF_HOLLOW = 0.86
#: A mark is hollow if less than this share of it is ink.
HOLLOW = 0.8
#: It is at most this share of the way down the drawing. Anything lower is a doorknob or a hub.
LOWEST_EYE = 0.7

#: So many such marks are two eyes and a nose.
MOST_IN_A_FACE = 3
#: Among this many, such as with buttons too, a pair is looked for. More are a pattern.
MOST_WITH_A_PAIR = 8
#: Of a pair, neither is more than this many times as long as the other,
MOST_UNEQUAL = 1.6
#: and the line between them has no more than this slope.
STEEPEST_PAIR = 0.4


def find_eyes(ink: Mask, body: Mask) -> Mask:
    """Return the eyes, with any hollows filled. `body` is all that the drawing encloses."""
    marks = masks.numbered(_small_marks_filled(ink))
    boxes = masks.boxes(marks)
    sizes = masks.box_sizes(boxes)
    widths = sizes.min(axis=1)
    lengths = sizes.max(axis=1)
    areas = masks.count_in(marks, marks > 0)
    fills = areas / (widths * lengths).clip(min=1)

    is_roundish = (lengths < MOST_ELONGATED * widths) & (fills > LEAST_FILL)
    is_hollow = masks.count_in(marks, ink) < HOLLOW * areas
    is_window = is_hollow & (fills > MOST_FILL_IF_HOLLOW)
    is_speck = widths <= SMALLEST_EYE * masks.span(ink)
    is_inside = masks.count_in(marks, ~masks.core(body, 1)) == 0
    likely = np.flatnonzero(is_roundish & is_inside & ~is_window & ~is_speck)

    pair = likely[_topmost_pair(_middles(boxes[likely]), lengths[likely])]
    # One such mark is an eye seen from the side. A pair and at most one more are a face, and all
    # stay. Of any others, only a pair is trusted.
    is_a_profile = len(likely) == 1
    is_a_whole_face = len(pair) > 0 and len(likely) <= MOST_IN_A_FACE
    if not (is_a_profile or is_a_whole_face):
        likely = pair
    are_all_low = (_middles(boxes[likely]).imag > LOWEST_EYE * len(ink)).all()
    return np.isin(marks, [] if are_all_low else likely)


def middles_of(eyes: Mask) -> Points:
    """Return the middle of each eye as x + yj, in pixels."""
    boxes = masks.boxes(masks.numbered(eyes))[1:]  # without the background's
    return _middles(boxes)


def _middles(boxes: Ints) -> Points:
    tops, lefts, bottoms, rights = boxes.T
    return np.asarray((lefts + rights) / 2 + 1j * (tops + bottoms) / 2)


def _small_marks_filled(ink: Mask) -> Mask:
    """Return just the marks that are small enough to be eyes, and all that each encloses."""
    marks = masks.numbered(ink)
    lengths = masks.box_sizes(masks.boxes(marks)).max(axis=1)
    is_small = lengths < LARGEST_EYE * masks.span(ink)
    return masks.with_holes_filled(ink & is_small[marks])


def _topmost_pair(middles: Points, lengths: Floats | Ints) -> list[int]:
    """Return the indices of the first two marks from the top that are level and alike, if any."""
    if len(middles) > MOST_WITH_A_PAIR:
        return []
    for one, other in combinations(np.argsort(middles.imag).tolist(), 2):
        between = middles[other] - middles[one]
        is_level = abs(between.imag) <= STEEPEST_PAIR * abs(between.real)
        shorter, longer = sorted(lengths[[one, other]])
        if is_level and longer <= MOST_UNEQUAL * shorter:
            return [one, other]
    return []
