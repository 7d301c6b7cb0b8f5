"""Find the *features* of flat art: the thin dark lines, stripes and eyes that are drawn solid.

When coloured art is redrawn as outlines, a patch of colour gets a line round it. A feature is too
narrow for that: its two sides would run together. So it is inked as it is.

Lengths are in pixels of the flat art, which is about 420 across. Lightness is from 0 to 100.
"""

import numpy as np
from scipy import ndimage

from picmaze.imaging import masks
from picmaze.model.arrays import Mask
from picmaze.picture.drawing.color_borders import BOLD_STEP, FAINT_STEP, SHORTEST_BORDER
from picmaze.picture.drawing.flat_art import FlatArt

#: Half the width of the widest thin line.
THIN_LINE_REACH = 4
#: A line extends as far as it has more than this share of the depth at its middle.
LINE_EDGE_SHARE = 0.4
#: Its middle is looked for within this distance.
LINE_MIDDLE_REACH = 2
#: A line has at least this many pixels.
SHORTEST_LINE = 2 * SHORTEST_BORDER

#: Half the width of the widest stroke or stripe, in computer-made art.
STROKE_REACH = 10
#: The same in a drawing by hand, since a child's marker is fatter than an artist's line.
MARKER_REACH = 2 * STROKE_REACH
#: Less than this share of a stroke lies deeper inside it than that. It swells at its junctions.
MOST_SWOLLEN = 0.04
#: Half the width of the widest eye.
EYE_REACH = 32
#: What has less lightness than this is dark, as an eye is.
DARK = 33
#: A region stands out where there is something lighter than it by more than this,
LEAST_CONTRAST = 6
#: within this distance, which is enough to reach across a border.
NEIGHBOUR_REACH = 5
#: A feature stands out along more than this share of its rim.
LEAST_STANDING_OUT = 0.7


def find_features(art: FlatArt, uniform: Mask) -> Mask:
    """Return the pixels of the features. `uniform` is the pixels that are on no colour border."""
    return _thin_dark_lines(art) | _strokes_and_eyes(art, uniform)


def _thin_dark_lines(art: FlatArt) -> Mask:
    """Return the lines that are boldly darker than both their sides, at least in one place."""
    depth = masks.closed(art.lightness, THIN_LINE_REACH) - art.lightness  # a black top-hat
    depth_at_middle = masks.dilated(depth, LINE_MIDDLE_REACH)
    likely = depth > np.maximum(FAINT_STEP, LINE_EDGE_SHARE * depth_at_middle)
    lines = masks.parts_touching(likely, depth > BOLD_STEP) & masks.dilated(art.silhouette, 1)
    return masks.parts_of_at_least(lines, SHORTEST_LINE)


def _strokes_and_eyes(art: FlatArt, uniform: Mask) -> Mask:
    """Return the narrow or small patches of one colour that are darker than their neighbours."""
    patches = uniform & art.body
    labels = masks.numbered(patches)
    lightest_nearby = masks.dilated(art.lightness, NEIGHBOUR_REACH)
    beside_lighter = lightest_nearby > art.lightness + LEAST_CONTRAST
    stands_out = masks.mean_in(labels, masks.rim(patches), beside_lighter) > LEAST_STANDING_OUT

    distance_inside = ndimage.distance_transform_edt(patches)
    stroke_reach = MARKER_REACH if art.by_hand else STROKE_REACH
    is_stroke = masks.mean_in(labels, patches, distance_inside > stroke_reach) < MOST_SWOLLEN
    is_small = masks.count_in(labels, distance_inside > EYE_REACH) == 0
    is_dark = masks.mean_in(labels, patches, art.lightness) < DARK
    is_feature = stands_out & (is_stroke | (is_small & is_dark))
    # A patch stops a pixel short of its true edge, where the border begins.
    features: Mask = is_feature.take(labels) & patches
    return masks.dilated(features, 1)
