r"""Find where a crayon has been rubbed to and fro, however lightly.

Light colouring covers too little paper to be told from lines by its density. But it leaves many
*slivers*: thin flecks of colour where the hand was light, and thin gaps where it was heavy. They
lie side by side, and unlike printed stripes, they are of all widths.

    .  --   .  ---      -----  -------      -------------
     ---  .  --   .     --------  ----      -------------
    --   ----   --      ---  ---------      -------------
        flecks              gaps            stripes: not colouring

Black and grey are left alone, since an artist hatches with them. Lengths are in pixels, of a
drawing some 400 across. Directions are complex numbers, x + yj.
"""

from typing import NamedTuple

import numpy as np
from scipy.spatial import KDTree

from picmaze.imaging import masks
from picmaze.model.arrays import Floats, Ints, Mask
from picmaze.model.curves import Points
from picmaze.picture.drawing.surfaces import inpainted

#: Crayon has touched a pixel whose channels differ by more than this (from 0 to 1),
FAINTEST_COLOR = 0.06
#: and by more than this share of its distance from the paper. Less is grey.
LEAST_COLORFULNESS = 0.25
#: Colour that is fainter than this share of the strongest near it is only the blur of that.
BLUR_SHARE = 0.3
#: It blurs over this distance.
BLUR_REACH = 10
#: Further off, a JPEG still echoes a bold mark, with less than this share of its strength.
ECHO_SHARE = 0.15

#: A sliver has at least this many pixels.
SMALLEST_SLIVER = 8
#: It is no wider than this,
WIDEST_SLIVER = 24
#: and at least this many times as long.
LEAST_ELONGATION = 2.5

#: A sliver is compared with this many of the nearest, itself included.
NEIGHBOURS = 9
#: Their middles are all within this distance of its own.
NEIGHBOUR_REACH = 130
#: They agree at least this well on a direction, where 1 is all parallel and 0 is any way at all.
LEAST_AGREEMENT = 0.85
#: Their middles agree less well than this in lying along that direction, as a dashed line's do.
MOST_END_TO_END = 0.8
#: The standard deviation of their widths is at least this share of the mean.
LEAST_UNEVENNESS = 0.2

#: Half the width of the widest gap between its streaks.
GAP_REACH = 8
#: Half the width of its narrowest part. What is narrower is a stroke that leaves it.
STROKE_REACH = 4
#: Half the width of the narrowest patch in which slivers are looked for.
PATCH_REACH = 14
#: Half the width of the widest break in an outline that still holds its colouring in.
BREAK_REACH = 2
#: Paper inside an outline was coloured if less than this share of it is clear of streaks.
MOST_CLEAR = 0.65


class _Shapes(NamedTuple):
    """Each array has an entry for each numbered region."""

    middles: Points
    #: The square of its direction, which is the same for both its ends. Its size is 1.
    axes: Points
    widths: Floats
    is_sliver: Mask


def find_streaked(from_paper: Floats, marks: Mask) -> Mask:
    """Return the patches that are streaked with colour, gaps and all.

    `from_paper` is (3, rows, columns) of red, green and blue, with the paper's subtracted.
    """
    colored = _is_colored(from_paper)
    if not colored.any():
        return colored
    touched = colored & (marks | _stands_alone(from_paper, marks))
    if _count_of_pieces(touched | marks) < NEIGHBOURS:  # a quick way out, for most art
        return np.zeros_like(marks)
    # Slivers count only in broad patches, so that the gaps in a line drawing are not taken for
    # them.
    patches = _with_gaps_closed(touched)
    colorable = patches | _pockets_cut_up(marks, touched)
    broad = masks.opened(masks.closed(colorable, BREAK_REACH), PATCH_REACH)
    streaks = _streaks(touched | marks, broad)
    if not streaks.any():
        return streaks
    # From the slivers, take in the paper that they lie in, and then the colour beside that.
    between_streaks = masks.parts_touching(colorable & ~marks, masks.dilated(streaks, 1))
    streaked = between_streaks | (touched & masks.dilated(between_streaks, GAP_REACH))
    # Narrow strokes that lead away are trimmed off, but not the paper out to an outline.
    return masks.opened(streaked, STROKE_REACH) | (between_streaks & ~patches)


def evened(from_paper: Floats, marks: Mask, streaked: Mask) -> Floats:
    """Return the colours, with the paper between the streaks as deep as the streaks round it."""
    crayon = marks & streaked & _is_colored(from_paper)
    return np.where(streaked & ~marks, inpainted(from_paper, crayon), from_paper)


def _is_colored(from_paper: Floats) -> Mask:
    colorfulness = np.ptp(from_paper, axis=0)
    contrast = np.abs(from_paper).max(axis=0)
    return np.asarray(colorfulness > np.maximum(FAINTEST_COLOR, LEAST_COLORFULNESS * contrast))


def _stands_alone(from_paper: Floats, marks: Mask) -> Mask:
    """Return the pixels that are not just the blur, or a JPEG's echo, of a bolder mark."""
    contrast = np.abs(from_paper).max(axis=0)
    is_blur = contrast <= BLUR_SHARE * masks.dilated(contrast, BLUR_REACH)
    is_echo = contrast <= ECHO_SHARE * contrast[marks].mean()
    return np.asarray(~(is_blur | is_echo))


def _count_of_pieces(inked: Mask) -> int:
    """Count the separate pieces of ink and of paper that are large enough to be slivers."""
    count = 0
    for pieces in (inked, ~inked):
        areas = masks.count_in(masks.numbered(pieces), pieces)
        count += int(np.sum(areas >= SMALLEST_SLIVER))
    return count


def _with_gaps_closed(touched: Mask) -> Mask:
    """Return all that a disc cannot sweep. It may come from beyond the picture too."""
    padding = 2 * GAP_REACH + 1
    swept = masks.rounded(~np.pad(touched, padding), GAP_REACH)
    return ~swept[padding:-padding, padding:-padding]


def _pockets_cut_up(marks: Mask, touched: Mask) -> Mask:
    """Return the pieces of paper that marks enclose, and that have colour strewn all over them.

    So colouring that fades away still reaches its outline, while a face under its hair stays bare.
    """
    enclosed = masks.sealed(marks, BREAK_REACH) & ~marks
    pockets = masks.numbered(enclosed)
    clear = masks.opened(~touched, PATCH_REACH)
    is_cut_up = masks.mean_in(pockets, enclosed, clear) < MOST_CLEAR
    return np.asarray(is_cut_up.take(pockets) & enclosed)


def _streaks(touched: Mask, patches: Mask) -> Mask:
    """Return the flecks and the gaps within the patches that a crayon has left."""
    if not patches.any():
        return patches
    flecks = masks.numbered(touched & patches)
    gaps = masks.numbered(~touched & patches)
    labels = np.where(gaps > 0, gaps + flecks.max(), flecks)
    return _are_streaks(_shapes(labels)).take(labels)


def _shapes(labels: Ints) -> _Shapes:
    """Measure each region by its second moments, as if it were a rectangle."""
    rows, columns = np.nonzero(labels)
    numbers = labels[rows, columns]
    areas = np.bincount(numbers).clip(min=1)

    def means(values: Points) -> Points:
        sums = np.bincount(numbers, values.real) + 1j * np.bincount(numbers, values.imag)
        return np.asarray(sums / areas)

    points = columns + 1j * rows
    middles = means(points)
    offsets = points - middles[numbers]
    stretch = means(offsets**2)  # the variance along it, less the variance across it
    spread = means(offsets * offsets.conj()).real  # the sum of those two
    lengths = np.sqrt(6 * (spread + np.abs(stretch)) + 1)  # n pixels have a variance of (n²-1)/12
    widths = areas / lengths
    is_thin = (widths <= WIDEST_SLIVER) & (lengths >= LEAST_ELONGATION * widths)
    axes = np.exp(1j * np.angle(stretch))
    return _Shapes(middles, axes, widths, is_thin & (areas >= SMALLEST_SLIVER))


def _are_streaks(shapes: _Shapes) -> Mask:
    """Whether each region is one of a group of slivers that lie parallel and differ in width."""
    is_streak = np.zeros_like(shapes.is_sliver)
    slivers = np.flatnonzero(shapes.is_sliver)
    if len(slivers) < NEIGHBOURS:
        return is_streak
    middles = shapes.middles[slivers]
    places = np.column_stack([middles.real, middles.imag])
    distances, nearest = KDTree(places).query(places, NEIGHBOURS)
    groups = slivers[nearest]  # (slivers, neighbours)

    are_close = distances.max(axis=1) <= NEIGHBOUR_REACH
    mean_axes = shapes.axes[groups].mean(axis=1)
    are_parallel = np.abs(mean_axes) >= LEAST_AGREEMENT
    offsets = shapes.middles[groups] - middles[:, np.newaxis]
    # A squared offset is compared with a squared direction: this is the squared distance along the
    # slivers, less that across them. It is the whole squared distance if they lie end to end.
    spread_along = ((offsets**2).sum(axis=1) * mean_axes.conj()).real
    are_side_by_side = spread_along < MOST_END_TO_END * (np.abs(offsets) ** 2).sum(axis=1)
    widths = shapes.widths[groups]
    are_uneven = widths.std(axis=1) >= LEAST_UNEVENNESS * widths.mean(axis=1)
    is_streak[groups[are_close & are_parallel & are_side_by_side & are_uneven]] = True

    # With that evidence, a parallel group that overlaps such a one is the same colouring.
    is_streak[groups[are_parallel & is_streak[groups].any(axis=1)]] = True
    return is_streak
