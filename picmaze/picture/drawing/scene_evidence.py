"""Measure what tells a photo of a scene from a drawing. `scenes.py` weighs the evidence.

Everything is measured on a small copy of the picture, and only when it is first asked for. Lengths
are in that copy's pixels, and lightness and contrast are from 0 to 1. The *foreground* is whatever
differs from the ground, and the *body* is the inside of its parts that are wider than lines.
"""

from functools import cached_property

import numpy as np
from scipy.ndimage import gaussian_filter

from picmaze.imaging import masks
from picmaze.model.arrays import Floats, Ints, Mask
from picmaze.picture.drawing.marks import Marks
from picmaze.picture.drawing.pens import opponent, pens_of
from picmaze.picture.drawing.surfaces import BLACK_LEVEL

#: Pixels on the longer side of the small copy.
SIDE = 256
#: The foreground has more contrast with the ground than this.
FOREGROUND_CONTRAST = 0.08
#: Half the width of the widest line.
LINE_REACH = 4
#: Half the width of the widest thin line, such as an outline.
THIN_LINE_REACH = 2

# A rough ground.
#: Bumps are the detail between a blur of this many pixels, which takes out the grain,
GRAIN_BLUR = 1.5
#: and one of this many, which leaves only the lighting.
LIGHTING_BLUR = 6
#: A bump is a change in log lightness of more than this share of the boldest ink's contrast.
BUMP_SHARE = 0.02
#: That contrast is kept within these limits.
BOLDEST_LIMITS = (0.3, 0.8)

# Paper.
#: Paper that is lit well enough has at least this much light in its brightest channel.
WELL_LIT = 0.7
#: A colour lets the paper shine through if its brightest channel is within this share of the usual.
SHINE_TOLERANCE = 0.1
#: More than this share of a drawing is bare, or lets the paper shine through.
LEAST_SHINING = 0.65
#: Failing that, the ground is judged by its colour, if more than this share of the picture is bare.
LEAST_BARE = 0.2
#: Every channel of paper is lighter than this.
DARKEST_PAPER = 0.4
#: Its channels differ by less than this.
MOST_PAPER_TINT = 0.16

# A solid subject, and a streaked one.
#: A solid subject fills more than this share of what the wide parts enclose. Strokes fill far less.
SOLID_SHARE = 0.65
#: Half the widest gap across which they count as enclosing.
ENCLOSING_GAP = 20
#: In a streak, the palest spots have less than this share of the contrast of the boldest.
STREAK_RATIO = 0.6
#: The body is crayon if more than this share of it is streaked.
STREAKED_SHARE = 0.55

# Gradual change, in log lightness.
#: The whole change is measured within this distance,
FAR_REACH = 6
#: and must be more than this.
FAR_CHANGE = 0.12
#: So that the pixel is on the slope itself, the change is also measured within this distance,
NEAR_REACH = 2
#: and must be more than this.
NEAR_CHANGE = 0.03
#: Less than this share of the whole change comes within one pixel, as it would at an edge.
MOST_SUDDEN = 0.6

# Shading within a hue.
#: A hue's range of lightness is taken between these percentiles.
RANGE_PERCENTILES = (15, 85)
#: The distance of a strong colour from the paper, where black is 100. Paler ones have less range.
STRONG_COLOR = 90


class SceneEvidence:
    """Measurements of one picture. Those of the body may be asked for only if it has one."""

    def __init__(self, marks: Marks) -> None:
        self._marks = marks
        self._shape = masks.shape_at(marks.mask.shape, SIDE)
        self._foreground = masks.resized(marks.contrast, self._shape) > FOREGROUND_CONTRAST
        self._wide_parts = masks.opened(masks.closed(self._foreground, 1), LINE_REACH)
        self._body = masks.eroded(self._wide_parts, LINE_REACH + 1)
        #: The shares of the picture that are foreground, and body.
        self.foreground_share = float(self._foreground.mean())
        self.body_share = float(self._body.mean())

    @cached_property
    def _pixels(self) -> Floats:
        return masks.resized(self._marks.pixels, self._shape)

    @cached_property
    def _lightness(self) -> Floats:
        return masks.lightness(self._pixels)

    @cached_property
    def _lit_ground(self) -> Floats:
        """The ground's colour at each pixel, as it was lit. Only a photo has this."""
        assert self._marks.lit_paper is not None
        return masks.resized(self._marks.lit_paper, self._shape)

    @cached_property
    def _unlined(self) -> tuple[Floats, Floats]:
        """The lightness without thin lines: once with light ones removed first, and once dark."""
        reach = THIN_LINE_REACH
        light_first = masks.closed(masks.opened(self._lightness, reach), reach)
        dark_first = masks.opened(masks.closed(self._lightness, reach), reach)
        return light_first, dark_first

    def ground_roughness(self) -> float:
        """Return the share of a photo's ground that is bumpy, as grass is and paper is not."""
        marked = masks.resized(self._marks.mask, self._shape) > 0
        clear_of_marks = ~masks.dilated(marked, LINE_REACH + 1)
        if not clear_of_marks.any():
            return 0
        log_lightness = np.log(masks.lightness(self._lit_ground) + BLACK_LEVEL)
        without_grain = gaussian_filter(log_lightness, GRAIN_BLUR)
        bumps = np.abs(without_grain - gaussian_filter(log_lightness, LIGHTING_BLUR))
        least_bump = BUMP_SHARE * np.clip(self._marks.boldest, *BOLDEST_LIMITS)
        return float(np.mean(bumps[clear_of_marks] > least_bump))

    def is_on_paper(self) -> bool:
        """Whether a photo's ground is paper: it shows nearly everywhere, or is pale and neutral."""
        bare = ~self._foreground
        # Ink is a filter. It darkens some channels, but most inks let one through.
        brightest_channel = (self._pixels * self._lit_ground).max(axis=0)
        usual = max(np.median(brightest_channel), WELL_LIT)
        shines_through = np.abs(brightest_channel / usual - 1) < SHINE_TOLERANCE
        if max(bare.mean(), shines_through.mean()) > LEAST_SHINING:
            return True
        if bare.mean() <= LEAST_BARE:
            return False
        color = np.median(self._lit_ground[:, bare], axis=1)
        return bool(color.min() > DARKEST_PAPER and np.ptp(color) < MOST_PAPER_TINT)

    def is_solid(self) -> bool:
        """Whether the subject is one solid mass, and not fat strokes with space between them."""
        enclosed_area = masks.sealed(self._wide_parts, ENCLOSING_GAP).sum()
        return bool(masks.largest_area(self._wide_parts) > SOLID_SHARE * enclosed_area)

    def is_streaked(self) -> bool:
        """Whether paper shows through most of the body, as it does through crayon.

        Shrinking would smooth the grain away, so just this is measured at the picture's full size.
        """
        palest = masks.opened(self._marks.contrast, LINE_REACH)
        boldest = masks.closed(self._marks.contrast, LINE_REACH)
        streaks = masks.resized(palest < STREAK_RATIO * boldest, self._shape)
        return bool(streaks[self._body].mean() > STREAKED_SHARE)

    def gradual_share(self) -> float:
        """Return the share of the body whose lightness changes gradually, as on a lit surface."""
        shares = [_changes_gradually(unlined)[self._body].mean() for unlined in self._unlined]
        return float(min(shares))

    def shading(self) -> float:
        """Return how far the lightness ranges within each hue of the body. A pen's ranges little.

        Pale colours have less room to range, so theirs is scaled up. The square root makes that
        gentle, or faint pencil would pass for fur. Vivid colours are those of pens and paint, and
        rare in fur or skin, so the range of a wholly vivid subject counts for nothing.
        """
        inked = self._body & (np.minimum(*self._unlined) < 1 - FOREGROUND_CONTRAST)
        if not inked.any():
            return 0
        from_white = opponent(self._pixels - 1)  # lightness and two hues
        pens = pens_of(from_white, inked)[inked]
        without_light_streaks = masks.opened(self._lightness, LINE_REACH)
        lightness_range = min(
            _mean_range(lightness[inked], pens)
            for lightness in (*self._unlined, without_light_streaks)
        )
        colors = from_white[:, inked]
        strength = np.linalg.norm(colors, axis=0) + 1  # never 0
        vividness = np.median(np.hypot(colors[1], colors[2]) / strength)
        relative_strength = np.sqrt(np.median(strength) / STRONG_COLOR)
        return float(lightness_range / relative_strength * (1 - vividness))


def _changes_gradually(lightness: Floats) -> Mask:
    """Return the pixels that are on a slope of lightness, and neither flat nor at an edge."""
    log_lightness = np.log(lightness + BLACK_LEVEL)
    sudden_change = masks.local_range(log_lightness, 1)
    near_change = masks.local_range(log_lightness, NEAR_REACH)
    far_change = masks.local_range(log_lightness, FAR_REACH)
    is_sloping = (far_change > FAR_CHANGE) & (near_change > NEAR_CHANGE)
    return is_sloping & (sudden_change < MOST_SUDDEN * far_change)


def _mean_range(lightness: Floats, pens: Ints) -> float:
    """Return the range of lightness among each pen's pixels, averaged by how many each has."""
    total = 0.0
    for pen in range(pens.max() + 1):
        own = pens == pen
        darkest, lightest = np.percentile(lightness[own], RANGE_PERCENTILES)
        total += (lightest - darkest) * own.mean()
    return total
