"""Turn hand colouring into flat art: streaks become solid areas, and each pen gets one colour.

A child who colours a shape means an area, but leaves streaks with paper between them. Traced as
they are, those would be a tangle of lines. So:

1. The pens are told apart by hue (`pens.py`).
2. A broad patch is an *area* if they cover enough of it, or have streaked it (`streaks.py`).
3. Small gaps in and beside the areas are filled.
4. Dark lines that were drawn over the areas are found, so that they are not lost in them.
5. Everything is painted again, in flat colours that are easy to tell apart.

Colours are on the opponent axes (lightness and two hues), with the paper's subtracted. So paper has
a lightness of 0, and black on white has -100. Lengths are in pixels, of a drawing some 400 across.
"""

from typing import NamedTuple

import numpy as np

from picmaze.imaging import masks
from picmaze.model.arrays import Floats, Ints, Mask
from picmaze.picture.drawing.pens import opponent, pens_of
from picmaze.picture.drawing.streaks import evened

#: Half the width of a streak.
STREAK_REACH = 3
#: Half the width of the narrowest coloured area. Anything narrower is a stroke.
AREA_REACH = 17
#: Half the width of the widest spot that was missed by accident. A wider one was left bare.
POCKET_REACH = 9
#: This far inside an area, its pens are no longer mixed with those of its outline.
WELL_INSIDE = 2 * STREAK_REACH

#: A pen's colour is a mean weighted by its coverage to this power, as thin lines blur and pale.
COVERAGE_POWER = 4
#: A pen is grey if its hue is less than this share of its darkness.
GREY_HUE = 0.25
#: The share of a patch that a dark or grey pen must cover. It is high, as such pens draw details.
DARK_COVERAGE = 0.62
#: The share that any other pen must cover.
COLOR_COVERAGE = 0.42

#: A pen is streaky if it leaves more than this share of its areas bare.
STREAKY = 0.02
#: A pocket of paper is filled if more than this share of its rim is beside a streaky pen.
LEAST_STREAKY_RIM = 0.4

#: This percentile of a pen's lightness is its colouring at its darkest.
DARKEST_PERCENTILE = 13
#: A line over the colouring is darker than that by more than this.
LINE_CONTRAST = 16
#: It has at least this many pixels. Fewer are a place where the pen was pressed harder.
SHORTEST_LINE = 2 * AREA_REACH

#: The lightness of black.
BLACK = -100
#: A pen that is darker than this is always painted black.
DARK = -52
#: A pen that is paler than this never is.
PALE = -30
#: In between, it is black if it is more than this many times as dark as the most used pen,
TIMES_DARKER = 2
#: and has more than this share of the darkness of the darkest.
SHARE_OF_DARKEST = 0.7
#: The lightness at which the other pens are painted: just a little darker than `PALE`.
COLOR_LIGHTNESS = 1.1 * PALE
#: The strength of the hues that they are given, which are evenly spaced round the colour wheel.
HUE_STRENGTH = 40


class _PenColors(NamedTuple):
    """Each array has an entry for each pen."""

    lightness: Floats
    #: How far from grey it is.
    chroma: Floats
    #: How much it was used, in proportion to the others.
    use: Floats


def flattened(from_paper: Floats, marks: Mask, streaked: Mask) -> tuple[Floats, Mask]:
    """Return the drawing in flat colours, and a mask of its coloured-in areas.

    `from_paper` is (3, rows, columns) of red, green and blue, with the paper's subtracted, and
    `streaked` is from `streaks.py`. The flat colours are on the opponent axes, and have only the
    first if the drawing is nothing but lines.
    """
    drawn = marks
    if streaked.any():
        from_paper = evened(from_paper, drawn, streaked)
        marks = drawn | streaked
    if not _may_have_areas(marks):
        lines_in_black = np.where(marks, np.float32(BLACK), np.float32(0))
        return lines_in_black[np.newaxis], np.zeros_like(marks)
    colors = opponent(from_paper)
    pen_of_mark = pens_of(masks.softened(colors), marks)
    marks_by_pen = [pen_of_mark == pen for pen in range(pen_of_mark.max() + 1)]
    # (pens, rows, columns): the share of each pixel's surroundings that each pen covers.
    coverage = np.stack([masks.blurred(own, STREAK_REACH) for own in marks_by_pen])
    pen_colors = _pen_colors(colors, marks, coverage)
    areas = _colored_areas(marks, coverage, pen_colors) | streaked

    pen_at = coverage.argmax(axis=0)  # for each pixel, the pen that it is to be painted with
    lines = np.zeros_like(marks)
    if areas.any():
        # An area goes to the pen that prevails over a wider neighbourhood.
        broad_coverage = [masks.blurred(own, 2 * STREAK_REACH)[areas] for own in marks_by_pen]
        pen_at[areas] = np.argmax(broad_coverage, axis=0)
        gaps = _gaps(marks, areas, pen_at)
        pen_of_nearest_area = pen_at[masks.nearest(masks.eroded(areas, WELL_INSIDE))]
        pen_at[gaps] = pen_of_nearest_area[gaps]
        areas |= gaps
        # A pen's darkness is judged by what it really drew, and not by the gaps that were filled
        # in.
        drawn_by_pen = [own & drawn if (own & drawn).any() else own for own in marks_by_pen]
        lines = marks & _darker_than_coloring(colors, from_paper, drawn_by_pen, pen_at)
        lines = masks.parts_of_at_least(lines, SHORTEST_LINE) & masks.dilated(areas, AREA_REACH)

    flat = np.where(marks | areas, _palette(pen_colors)[:, pen_at], 0)
    flat[0, lines] = BLACK
    flat[1:, lines] = 0
    return flat, areas


def _may_have_areas(marks: Mask) -> bool:
    """A quick test: whether anything is even half as broad as an area, once its gaps are closed."""
    closed_up = masks.closed(marks, POCKET_REACH // 2)
    return bool(masks.eroded(closed_up, AREA_REACH // 2).any())


def _pen_colors(colors: Floats, marks: Mask, coverage: Floats) -> _PenColors:
    """Measure each pen's colour, where it lies thickest."""
    weights = coverage[:, marks] ** COVERAGE_POWER + 1e-9  # (pens, marked pixels)
    use = weights.sum(axis=1)
    lightness, red_green, yellow_blue = colors[:, marks] @ weights.T / use
    return _PenColors(lightness, np.hypot(red_green, yellow_blue), use)


def _colored_areas(marks: Mask, coverage: Floats, pens: _PenColors) -> Mask:
    """Return the broad patches that the pens, between them, cover well enough."""
    darkness = -pens.lightness
    is_grey = pens.chroma < GREY_HUE * darkness
    needed = np.where((pens.lightness < DARK) | is_grey, DARK_COVERAGE, COLOR_COVERAGE)
    # Each pen supplies a share of what it would need alone, and the shares must add up to 1.
    sparse = np.tensordot(1 / needed, coverage, axes=1) < 1
    # A sparse spot as narrow as a streak is still part of its area, unless it is at the border.
    border = masks.frame(marks.shape)
    uncolored = masks.parts_touching(sparse, masks.eroded(sparse, STREAK_REACH) | border)
    # Paper that is open to the outside, as between two leaves, is never part of one.
    outside = masks.parts_touching(masks.opened(~marks, 1), border)
    return masks.rounded(~uncolored, AREA_REACH) & ~outside


def _gaps(marks: Mask, areas: Mask, pen_at: Ints) -> Mask:
    """Return the paper that was meant to be coloured too.

    That is the thin gap between colouring and its outline, and small pockets among streaks.
    """
    bare = ~(marks | areas)
    thin = bare & masks.closed(~bare, STREAK_REACH + 1)
    beside_areas = thin & masks.dilated(areas, 2 * STREAK_REACH)

    pen_labels = pen_at + 1  # since a label of 0 would be the background
    bare_share = masks.mean_in(pen_labels, masks.eroded(areas, WELL_INSIDE), ~marks)
    by_streaky_pen = (bare_share > STREAKY).take(pen_labels)
    streaks = ~bare & by_streaky_pen & masks.dilated(areas, 2 * AREA_REACH)
    pockets = masks.numbered(bare)
    streaky_rim = masks.mean_in(pockets, masks.rim(bare), masks.dilated(streaks, STREAK_REACH))
    is_small = masks.count_in(pockets, masks.eroded(bare, POCKET_REACH)) == 0
    was_missed = is_small & (streaky_rim > LEAST_STREAKY_RIM)
    return np.asarray(beside_areas | was_missed.take(pockets))


def _darker_than_coloring(
    colors: Floats, from_paper: Floats, marks_by_pen: list[Mask], pen_at: Ints
) -> Mask:
    """Return the pixels that are much darker than the pen which colours them ever gets."""
    lightness = colors[0]
    # A black line also dims the channel that a colour lets through, which streaks hardly do.
    brightest_channel = 100 * from_paper.max(axis=0)  # on the same scale as lightness
    darker = np.zeros(pen_at.shape, bool)
    for measure in (lightness, brightest_channel):
        percentiles = (DARKEST_PERCENTILE, 50)
        darkest, usual = np.transpose(
            [np.percentile(measure[own], percentiles) for own in marks_by_pen]
        )
        # The more uneven the colouring is, the darker its heaviest streaks may be.
        limit = darkest - np.maximum(LINE_CONTRAST, usual - darkest)
        darker |= measure < limit[pen_at]
    return darker


def _palette(pens: _PenColors) -> Floats:
    """Return (3, pens): a flat colour for each pen. Each has its own hue, and is dark or pale."""
    most_used = pens.lightness[pens.use.argmax()]
    darkest = pens.lightness.min()
    # All these are negative, so the least is the darkest.
    black_below = np.clip(min(TIMES_DARKER * most_used, SHARE_OF_DARKEST * darkest), DARK, PALE)
    lightness = np.where(pens.lightness < black_below, BLACK, COLOR_LIGHTNESS)
    count = len(lightness)
    hues = HUE_STRENGTH * np.exp(2j * np.pi * np.arange(count) / count)
    return np.array([lightness, hues.real, hues.imag], np.float32)
