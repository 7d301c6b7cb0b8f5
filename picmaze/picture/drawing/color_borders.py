"""Find where one colour of flat art gives way to another, or to the paper.

The *step* at a pixel is how much the colour changes among it and its neighbours, on a scale where
black to white is 100. Large steps make bands a few pixels wide, which are the *borders*. Within
those bands the exact edges are then found, and weighted by how much they matter to the eye.

Lengths are in pixels of the flat art, which is about 420 across.

The art's `body` is its parts that are wider than a line. It is `by_hand` if it was drawn on paper.
"""

from dataclasses import dataclass

import numpy as np

from picmaze.imaging import masks
from picmaze.model.arrays import Floats, Mask
from picmaze.model.drawing import Edges
from picmaze.picture.drawing.edges import edges_in
from picmaze.picture.drawing.flat_art import FlatArt

#: A step greater than this can be seen.
FAINT_STEP = 10
#: A step of this size is bold, and its edge counts in full.
BOLD_STEP = 30
#: A border of fewer pixels than this is noise.
SHORTEST_BORDER = 7
#: A step that is less than this share of one close by is only an echo of it, as in a JPEG.
ECHO_SHARE = 0.3
#: An echo lies within this distance of the stronger step.
ECHO_REACH = 2
#: The width of the border round the outside of the art.
OUTLINE_WIDTH = 2

#: A faint step between two perfectly flat colours was meant, so it is multiplied by this.
CRISP_GAIN = 2
#: Such a step is complete within this distance,
CRISP_REACH = 2
#: and the colours then stay flat out to this one,
FLAT_REACH = 5
#: where the change is still less than this many times the step.
FLAT_RATIO = 1.05

#: The weight of the faintest edge, where a bold one has 1.
LEAST_WEIGHT = 0.3
#: The weight of the outline, which does most to make a picture known.
OUTLINE_WEIGHT = 1.3


@dataclass(frozen=True, eq=False)
class ColorBorders:
    #: The pixels where the colour does not change.
    uniform: Mask
    #: The borders at which the colour is seen to change.
    visible: Mask
    #: Those, and the outline of every wide part, even where its paint is nearly the paper's colour.
    with_outline: Mask
    #: Points along the borders, in the flat art's pixels.
    edges: Edges


def find_color_borders(art: FlatArt) -> ColorBorders:
    steps = _steps(art)
    uniform = steps <= FAINT_STEP
    is_echo = steps < ECHO_SHARE * masks.dilated(steps, ECHO_REACH)
    visible = masks.parts_of_at_least(~uniform & ~is_echo, SHORTEST_BORDER)
    with_outline = visible | masks.rim(art.body, OUTLINE_WIDTH)

    weights = (masks.dilated(steps, 1) / BOLD_STEP).clip(LEAST_WEIGHT, 1)
    weights[masks.dilated(masks.rim(art.body), OUTLINE_WIDTH)] = OUTLINE_WEIGHT
    weights[~masks.dilated(with_outline, 1)] = 0
    return ColorBorders(uniform, visible, with_outline, edges_in(art.colors, weights))


def _steps(art: FlatArt) -> Floats:
    """Return the step at each pixel. In computer-made art, faint but crisp ones are enlarged."""
    on_paper = np.pad(art.colors, ((0, 0), (1, 1), (1, 1)))  # the paper goes on all round
    steps = _color_change(on_paper, 1)[1:-1, 1:-1]
    if art.by_hand:
        return steps
    could_be_seen = (steps > FAINT_STEP / CRISP_GAIN) & masks.eroded(art.body, FLAT_REACH)
    if could_be_seen.any():  # if none could, the slower measuring is skipped
        near_change = _color_change(art.colors, CRISP_REACH)
        far_change = _color_change(art.colors, FLAT_REACH)
        is_crisp = far_change < FLAT_RATIO * near_change
        is_faint = near_change < BOLD_STEP / CRISP_GAIN
        steps[is_crisp & is_faint] *= CRISP_GAIN
    return steps


def _color_change(colors: Floats, reach: int) -> Floats:
    """Return how much the colour varies within `reach` of each pixel, over all its planes."""
    return np.asarray(np.linalg.norm(masks.local_range(colors, reach), axis=0))
