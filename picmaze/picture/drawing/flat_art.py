"""Bring any drawing to one form: flat colours with crisp edges, at one small size.

Hand colouring has its streaks made into areas (`crayon.py`). Computer-made art is flat already, and
is only strengthened if it is faint, and sharpened if it is blurred. Later steps can then use the
same thresholds for every picture.

Lengths are in pixels at the small size. Colours are on the *opponent* axes of lightness (black is
0, white 100), red against green, and yellow against blue.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from picmaze.imaging import masks
from picmaze.model.arrays import Floats, Mask
from picmaze.model.curves import Points
from picmaze.picture.drawing.crayon import flattened
from picmaze.picture.drawing.marks import Marks
from picmaze.picture.drawing.pens import opponent
from picmaze.picture.drawing.streaks import find_streaked

#: The drawing is scaled to this many pixels across.
SIDE = 420
#: A margin of 1/30 of the picture is kept round it.
MARGIN_DIVISOR = 30
#: With its margin it is never more than this across, which limits how far a tiny one is enlarged.
LARGEST_SIDE = 1.5 * SIDE
#: A small pixel is inked if marks cover more than this share of it, which keeps thin lines whole.
INKED_SHARE = 0.25
#: Back at full size, a pixel is in a mask if that covers more than this share of it.
RESTORED_SHARE = 0.4
#: Half the width of the widest part that is only a line.
LINE_REACH = 3

#: Half the width of the widest gap between the streaks of a crayon.
STREAK_GAP = 3
#: The grain of colouring is measured this far inside it, clear of its edges.
WELL_INSIDE = 8
#: If the hue there usually changes by more than this from pixel to pixel, it is scanned crayon.
CRAYON_GRAIN = 8
#: It is scanned colouring, too, if more than this share of its marks lie among streaks.
LEAST_STREAKED = 0.2
#: Within this distance of a coloured area, gaps too fine to show at the small size are filled.
AREA_FRINGE = 20

#: Paint that differs from the paper by more than this (from 0 to 1) goes with marks it touches.
FAINTEST_PAINT = 0.07
#: Half the width of the narrowest such paint. What is narrower is the blur beside a line.
NARROWEST_PAINT = 2
#: Paint fades out, and has no edge, where it changes by less than this from pixel to pixel.
FADING_STEP = 0.06
#: Half the width of the widest band in which a gradient comes near to the paper's colour.
FADE_REACH = 50
#: Such a band still differs from the paper by more than this,
FAINTEST_TINT = 0.01
#: but for a core of up to twice this width.
WHITE_REACH = 12
#: More than this share of it lies between deeper paint.
LEAST_WITHIN = 0.6
#: Faint art is strengthened until its boldest ink has this contrast (from 0 to 1).
BOLD_CONTRAST = 0.6
#: Art with less than this share of that contrast is strengthened no further, as noise would show.
FAINTEST_ART = 0.2
#: An enlarged picture is sharpened over one pixel for each time that it was enlarged by this much,
ENLARGEMENT_PER_PIXEL = 1.4
#: but over no more pixels than this.
MOST_SHARPENING = 3
#: If no hue is as strong as this, the art is grey, and only its lightness is kept.
FAINTEST_HUE = 1


@dataclass(frozen=True, eq=False)
class Reduction:
    """How the marks' own pixels were cropped and scaled to make the small copy."""

    full_shape: tuple[int, ...]
    #: The rows and columns that were kept.
    crop: tuple[slice, slice]
    #: Small pixels to each full-size one.
    scale: float

    def reduced(self, values: Floats | Mask) -> Floats:
        """Crop and scale one full-size plane, or a stack of them."""
        cropped = values[..., *self.crop]
        shape = tuple(max(1, round(self.scale * side)) for side in cropped.shape[-2:])
        return masks.resized(cropped, shape)

    def restored(self, mask: Mask) -> Mask:
        """Return a small mask at full size, and in its place."""
        full = np.zeros(self.full_shape, bool)
        full[self.crop] = masks.resized(mask, full[self.crop].shape) > RESTORED_SHARE
        return full

    def restored_points(self, points: Points) -> Points:
        """Return where points of the small copy, as x + yj, lie at full size."""
        rows, columns = self.crop
        return np.asarray(points / self.scale + complex(columns.start, rows.start))


@dataclass(frozen=True, eq=False)
class FlatArt:
    """A drawing in flat colours. Every array but `full_size_marks` is at the small size."""

    #: (3, rows, columns), with the paper's colour subtracted. Grey art has only the first plane.
    colors: Floats
    paper_lightness: Floats
    #: The marks, with any areas that were coloured in by hand made solid.
    inked: Mask
    #: The same, in the marks' own pixels.
    full_size_marks: Mask
    #: `inked`, and the paint beside it that was too pale to be a mark.
    silhouette: Mask
    #: Whether it was drawn on paper, and photographed or scanned, and not made on a computer.
    by_hand: bool
    reduction: Reduction

    @cached_property
    def lightness(self) -> Floats:
        return np.asarray(self.colors[0] + self.paper_lightness)

    @cached_property
    def body(self) -> Mask:
        """The parts of the silhouette that are wider than a line."""
        return masks.opened(self.silhouette, LINE_REACH)


def as_flat_art(marks: Marks) -> FlatArt:
    """Return the marks, of which there must be some, as flat art."""
    reduction = _reduction_for(marks.mask)
    coverage = reduction.reduced(marks.mask)
    inked = coverage > min(INKED_SHARE, coverage.max() / 2)  # a hairline may cover less
    from_paper = reduction.reduced(marks.pixels) - marks.paper.reshape(3, 1, 1)
    colors = opponent(from_paper)
    full_size_marks = marks.mask

    streaked = find_streaked(from_paper, inked)
    is_streaky = bool(streaked[inked].mean() > LEAST_STREAKED)
    by_hand = marks.is_photo or is_streaky or _has_crayon_grain(colors, inked)
    if by_hand:
        colors, areas = flattened(from_paper, inked, streaked)
        inked = inked | areas
        # The small copy's areas are added to the full-size marks too, with the marks just round
        # them.
        full_size_marks = full_size_marks | reduction.restored(
            inked & masks.dilated(areas, AREA_FRINGE)
        )
        silhouette = inked
    else:
        contrast = np.abs(from_paper).max(axis=0)
        paint = masks.opened(contrast > FAINTEST_PAINT, NARROWEST_PAINT)
        silhouette = masks.parts_touching(inked | paint, inked)
        silhouette |= _faded_paint(silhouette, contrast)
        # Dividing by less than 1 strengthens faint art. Bold art is left as it is.
        colors /= np.clip(marks.boldest / BOLD_CONTRAST, FAINTEST_ART, 1)
        colors = _sharpened(colors, marks.enlargement * reduction.scale)

    hues = colors[1:]
    if np.abs(hues).max(initial=0) < FAINTEST_HUE:
        colors = colors[:1]
    paper_lightness = opponent(marks.paper)[0]
    return FlatArt(colors, paper_lightness, inked, full_size_marks, silhouette, by_hand, reduction)


def _reduction_for(mask: Mask) -> Reduction:
    """Return the crop and the scale that bring these marks to the small size."""
    crop = masks.bounds(mask, pad=max(mask.shape) // MARGIN_DIVISOR)
    scale = min(SIDE / masks.span(mask), LARGEST_SIDE / max(mask[crop].shape))
    return Reduction(mask.shape, crop, scale)


def _has_crayon_grain(colors: Floats, inked: Mask) -> bool:
    """Whether the areas are speckled, as in a scan, whose ground is as flat as clean art's."""
    within_areas = masks.eroded(masks.closed(inked, STREAK_GAP), WELL_INSIDE)
    if not within_areas.any():
        return False
    hue_steps = masks.local_range(colors[1:], 1).max(axis=0)
    return bool(np.median(hue_steps[within_areas]) > CRAYON_GRAIN)


def _faded_paint(silhouette: Mask, contrast: Floats) -> Mask:
    """Return the holes and bands in the silhouette that are just the palest part of a gradient."""
    shore = masks.dilated(silhouette, 1) & ~silhouette
    fades = masks.local_range(contrast, 1) < FADING_STEP
    if not (shore & fades).any():
        return np.zeros_like(silhouette)
    tinted = masks.sealed(contrast > FAINTEST_TINT, WHITE_REACH)
    pale = masks.opened(tinted & ~silhouette, 1)
    bands = masks.numbered(pale)
    has_no_edge = masks.mean_in(bands, shore, fades) > 0.5
    # A glow or a shadow has no edge either, but it lies round the art and not within it.
    is_within = masks.mean_in(bands, pale, masks.sealed(silhouette, FADE_REACH)) > LEAST_WITHIN
    return masks.dilated((has_no_edge & is_within).take(bands) & pale, 1)


def _sharpened(colors: Floats, enlargement: float) -> Floats:
    """Undo the blur of enlarging, by toggle contrast: each value snaps to the nearer extreme."""
    reach = min(MOST_SHARPENING, int(enlargement / ENLARGEMENT_PER_PIXEL))
    if reach == 0:
        return colors
    lowest = masks.eroded(colors, reach)
    highest = masks.dilated(colors, reach)
    return np.where(2 * colors > lowest + highest, highest, lowest)
