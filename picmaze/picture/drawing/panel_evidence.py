"""Judge whether a four-sided region is a *panel*: a page, board or tile that has a drawing on it.

A drawn house has four sides too, and must not be cut out as if it were the page. The difference is
that the paper goes on beyond the house, while beyond a panel there is another colour all the way to
the picture's border. When in doubt the answer is no, so that no ink is lost.

A candidate's `region` is the smooth patch of bare surface that it was fitted to, and its `inside`
is all within its four sides, drawing included.

Lengths are in pixels of the *survey*, a small copy. Colours and their differences are from 0 to 1.
"""

from typing import NamedTuple

import numpy as np

from picmaze.imaging import masks
from picmaze.model.arrays import Floats, Ints, Mask
from picmaze.picture.drawing.quadrilateral import LEAST_STRAIGHTNESS, Quadrilateral
from picmaze.picture.drawing.surfaces import BLACK_LEVEL, may_be_paper

#: A panel covers at least this share of the picture.
LEAST_AREA = 0.12
#: A picture with a side shorter than this is too narrow to hold one.
LEAST_SIDE = 20
#: Degrees. A side that leans by no more than this counts as upright.
LEAST_SLANT = 5
#: The width of the band that counts as the picture's border.
BORDER_WIDTH = 3
#: Colours are sampled this far to either side of the panel's edge, which is blurred.
BLURRED_EDGE = 2
#: What lies within this distance of the panel's edge is part of that edge.
EDGE_REACH = 3

#: The range of a panel's colour is taken between these percentiles.
RANGE_PERCENTILES = (10, 90)
#: If that range is greater than this, the panel was photographed. Computer-made colour is flat.
FLAT_RANGE = 0.01

#: Two colours are alike if they differ by less than this.
VISIBLE_STEP = 0.025
#: The colour must change along at least this share of a panel's edge.
LEAST_VISIBLE_EDGE = 0.8
#: At most this share of what lies beyond a panel may have its colour, or be as pale as it.
MOST_ALIKE = 0.3
#: A shadow falls only to one side, so it leaves more than this share of the lit part's rim on the
#: picture's border.
RIM_LEFT_BY_SHADOW = 0.4
#: A pattern changes from pixel to pixel by more than this many times as much as the page does.
PATTERN_OVER_GRAIN = 2

#: The colour changes by more than this at the edge of a mark.
MARK_CONTRAST = 0.1
#: Such an edge is found as a band of this width.
MARK_EDGE_WIDTH = 3
#: The edges of a panel's marks are longer than this share of its own rim. Less is a blank panel.
FEWEST_MARKS = 0.02
#: In computer-made art they must be longer than this share. With less, it is a die or a domino.
FEWEST_TILE_MARKS = 0.45

#: The middle of the picture is what is left without 1/4 of its shorter side all round.
MIDDLE_DIVISOR = 4
#: A panel on a darker ground covers more than this share of that middle.
LEAST_OF_MIDDLE = 0.7
#: A board's own frame may be this wide.
WIDEST_FRAME = 20
#: Half the width of the narrowest thing beside a panel that is noticed.
NARROWEST_THING = 2
#: A panel is alone if the things beside it have at most this share of its area.
MOST_BESIDE = 0.01
#: A line that takes away more than this share of the light along the edge was drawn with a pen.
PEN_DARKENING = 1.5 * MARK_CONTRAST


class Survey(NamedTuple):
    """A small copy of the picture, in which panels are looked for."""

    #: (3, rows, columns).
    pixels: Floats
    #: The same, with thin lines removed.
    unlined: Floats
    #: For each pixel, the number of its smooth region, or 0 on an edge between regions.
    regions: Ints
    #: Whether the picture's border is one flat colour, as in computer-made art.
    has_flat_ground: bool


def is_panel(candidate: Quadrilateral, survey: Survey) -> bool:
    """Whether the candidate holds the drawing, rather than being a part of it."""
    inside = candidate.inside
    beyond = ~masks.dilated(inside, BLURRED_EDGE)
    rim = masks.rim(inside)
    border = masks.frame(inside.shape, BORDER_WIDTH)
    edge = rim & ~border  # the part of its rim that is in view
    is_large = min(inside.shape) >= LEAST_SIDE and inside.mean() >= LEAST_AREA
    if not (is_large and beyond.any() and edge.any()):
        return False

    # Two arrays of (3, pixels beyond it): each pixel's colour, and the panel's own nearest to it.
    colors_beyond = survey.unlined[:, beyond]
    nearest_bare = masks.nearest(masks.core(candidate.region, BLURRED_EDGE))
    own_colors = survey.unlined[:, *nearest_bare][:, beyond]
    if not _has_visible_edge(edge, survey) or _share_alike(colors_beyond, own_colors) > MOST_ALIKE:
        return False
    is_photo = _is_photographed(candidate, survey)
    is_like_shadow = is_photo and _may_be_shadow(colors_beyond, own_colors, border[rim].mean())
    if is_like_shadow and not _is_patterned(beyond, candidate, survey):
        return False

    marks = _length_of_marks(inside, survey) / rim.sum()
    as_pale = colors_beyond.min(axis=0) > own_colors.min(axis=0) - VISIBLE_STEP
    is_on_darker_ground = as_pale.mean() <= MOST_ALIKE
    if is_on_darker_ground and (is_photo or not survey.has_flat_ground):
        # That is a table or a toolbar, which may be as busy as it likes.
        return bool(_fills_middle(inside) and marks > FEWEST_MARKS)

    # What is round it may be the paper itself, so more evidence is needed.
    if not _is_alone(inside, border & beyond, survey):
        return False
    if is_photo:
        return bool(not _is_drawn(edge, survey) and marks > FEWEST_MARKS)
    return bool(_is_rectangle(candidate) and marks > FEWEST_TILE_MARKS)


def _has_visible_edge(edge: Mask, survey: Survey) -> bool:
    steps = masks.local_range(survey.unlined, EDGE_REACH).max(axis=0)
    return bool(np.mean(steps[edge] > VISIBLE_STEP) >= LEAST_VISIBLE_EDGE)


def _share_alike(colors: Floats, others: Floats) -> float:
    differences = np.abs(colors - others).max(axis=0)
    return float(np.mean(differences < VISIBLE_STEP))


def _is_photographed(candidate: Quadrilateral, survey: Survey) -> bool:
    low, high = np.percentile(survey.unlined[:, candidate.region], RANGE_PERCENTILES, axis=1)
    return bool((high - low).max() > FLAT_RANGE)


def _may_be_shadow(colors_beyond: Floats, own_colors: Floats, rim_on_border: float) -> bool:
    """Whether what lies beyond is the same page in shadow: of its hue, and not all round it."""
    mostly_same_hue = may_be_paper(colors_beyond, own_colors).mean() > 0.5
    return bool(mostly_same_hue and rim_on_border > RIM_LEFT_BY_SHADOW)


def _is_patterned(beyond: Mask, candidate: Quadrilateral, survey: Survey) -> bool:
    """Whether what lies beyond is far rougher than the page, as cloth is and a shadow is not."""
    steps = masks.local_range(masks.lightness(survey.pixels), 1)
    own_grain = max(float(np.median(steps[candidate.region])), FLAT_RANGE)
    return bool(np.median(steps[beyond]) > PATTERN_OVER_GRAIN * own_grain)


def _length_of_marks(inside: Mask, survey: Survey) -> float:
    """Return the length of the edges of all the marks on the panel."""
    mark_edges = masks.local_range(survey.pixels, 1).max(axis=0) > MARK_CONTRAST
    on_panel = mark_edges & masks.core(inside, EDGE_REACH)
    return float(on_panel.sum() / MARK_EDGE_WIDTH)


def _fills_middle(inside: Mask) -> bool:
    middle = ~masks.frame(inside.shape, min(inside.shape) // MIDDLE_DIVISOR)
    return bool(inside[middle].mean() > LEAST_OF_MIDDLE)


def _is_alone(inside: Mask, free_border: Mask, survey: Survey) -> bool:
    """Whether there is nothing else on the ground, which is the regions that reach the border."""
    reaches_border = masks.count_in(survey.regions, free_border) > 0
    ground = reaches_border.take(survey.regions)
    things = masks.opened(~masks.dilated(ground, 1), NARROWEST_THING)
    beside = things & ~masks.dilated(inside, WIDEST_FRAME)
    return bool(beside.sum() <= MOST_BESIDE * inside.sum())


def _is_drawn(edge: Mask, survey: Survey) -> bool:
    """Whether a pen's line runs along half of the edge or more."""
    darkening = (survey.unlined - survey.pixels) / (survey.unlined + BLACK_LEVEL)
    near_a_line = masks.dilated(darkening.max(axis=0), EDGE_REACH) > PEN_DARKENING
    return bool(near_a_line[edge].mean() >= 0.5)


def _is_rectangle(candidate: Quadrilateral) -> bool:
    """Whether every side is straight, and every corner is square."""
    # The quotient of two complex numbers is the turn between them, and 1j is a right angle.
    turns = candidate.sides / np.roll(candidate.sides, 1)
    off_square = np.abs(np.angle(turns / 1j, deg=True))
    return bool(candidate.straightness > LEAST_STRAIGHTNESS and off_square.max() <= LEAST_SLANT)
