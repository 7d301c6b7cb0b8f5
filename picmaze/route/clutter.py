"""Drop the least important strokes of a drawing, where they lie too close together for its grid.

A route draws with a pen that is one cell wide. Strokes with no free cell between them, as in fur or
hatching, would run together into a *blot*. Only there are strokes dropped. The picture's outline is
kept first, and then the longest strokes, each for as far as it stays clear of those before it:

    | | | | |          |   |   |
    | | | | |    ->    |   |   |
    |   |   |          |   |   |

The masks here have `samples` samples along each side of a cell, and the constants are in cells. A
stroke is an array of (2, length): the rows and the columns of its samples, in order.
"""

import numpy as np

from picmaze.imaging import masks
from picmaze.model.arrays import Ints, Mask
from picmaze.model.lattice import straight_runs
from picmaze.route.detail import filled_areas, silhouette_of
from picmaze.route.strokes import strokes_of

#: Half the widest gap between two strokes that the grid cannot keep open.
CLOGGED_GAP = 0.3
#: Strokes that run together make a blot if it has this half-width.
BLOT_REACH = 1.75
#: The distance between the middles of two strokes that leaves a free cell between them.
SPACING = 1.75
#: A stroke that stays near another for less than this is crossing it, and not running beside it.
LONGEST_CROSSING = 2.3 * SPACING
#: At its end a stroke only has to meet the other, so that length is divided by this.
MEETING_DIVISOR = 1.5
#: A crowded stroke is dropped whole if less than this length of it is clear.
SHORTEST_STROKE = 1.5
#: Samples from the end of a stroke that reach the whole of the junction beside it.
JUNCTION_REACH = 2
#: The kept strokes are drawn again with a half-width of 1/4 of a cell.
REDRAWN_DIVISOR = 4


def uncluttered(ink: Mask, skeleton: Mask, borders: Mask | None, samples: int) -> tuple[Mask, Mask]:
    """Return the ink and its skeleton (its centre lines), without the strokes that would clog.

    `borders` is the ink that only shows where two colours meet. It gives way wherever it would
    crowd another line, even if the two would make no blot.
    """
    areas = filled_areas(ink, samples)
    near_areas = masks.dilated(areas, 1)
    zone = _near_blots(ink, skeleton, areas, samples)  # where strokes may be dropped
    if borders is not None:
        zone |= masks.dilated(borders, 1)
    zone &= ~near_areas
    if not zone.any():
        return ink, skeleton

    lines = skeleton & ~near_areas
    outline = masks.rim(silhouette_of(ink), samples // 2 + 1)
    kept = _spaced_out(strokes_of(lines), zone & ~outline, outline, areas, samples)
    # The samples of junctions belong to no stroke, and are put back where a kept one meets them.
    with_junctions = masks.parts_touching(lines & masks.dilated(kept, JUNCTION_REACH), kept)
    skeleton = with_junctions | (skeleton & ~zone)
    redrawn = masks.dilated(skeleton & zone, samples // REDRAWN_DIVISOR)
    return (ink & ~zone) | redrawn, skeleton


def _near_blots(ink: Mask, skeleton: Mask, areas: Mask, samples: int) -> Mask:
    """Return what is within a cell of the places where strokes would merge into a false area."""
    half_cell = samples // 2
    as_drawn = ink | masks.dilated(skeleton, half_cell)
    merged = masks.closed(as_drawn, max(1, round(CLOGGED_GAP * samples)))
    blots = masks.opened(merged & ~masks.dilated(areas, half_cell), round(BLOT_REACH * samples))
    return masks.dilated(blots, samples) if blots.any() else blots


class _KeptStrokes:
    """The strokes that have been kept so far, and the space round them that they have claimed."""

    def __init__(self, areas: Mask, samples: int) -> None:
        self.mask = np.zeros_like(areas)
        self._reach = round(SPACING * samples)
        # It is padded by the reach, so that a disc always fits. Filled areas claim space too.
        self._claimed = np.pad(masks.dilated(areas, samples), self._reach)
        offsets = np.arange(-self._reach, self._reach + 1)
        disc = np.hypot(offsets[:, np.newaxis], offsets) < SPACING * samples
        #: The disc's samples, as steps through the flattened array from its top left corner.
        self._disc_steps = np.ravel_multi_index(np.nonzero(disc), self._claimed.shape)

    def add(self, stroke: Ints) -> None:
        self.mask[*stroke] = True
        rows, columns = stroke[:, ::2]  # the discs overlap, so every other one is enough
        # Thanks to the padding, a sample's own row and column are its disc's top left corner.
        corners = rows * self._claimed.shape[1] + columns
        self._claimed.ravel()[corners[:, np.newaxis] + self._disc_steps] = True

    def too_near(self, stroke: Ints) -> Mask:
        """Return, for each sample of a stroke, whether it is too near to what has been kept."""
        return np.asarray(self._claimed[*(stroke + self._reach)])


def _spaced_out(strokes: list[Ints], zone: Mask, outline: Mask, areas: Mask, samples: int) -> Mask:
    """Return the samples of the strokes that are kept. Only those in the `zone` can be dropped."""
    kept = _KeptStrokes(areas, samples)
    inner_strokes = []
    for stroke in strokes:
        on_outline = outline[*stroke]
        kept.add(stroke[:, on_outline])
        inner_strokes += [stroke[:, run] for run in _runs(~on_outline)]

    def turn(stroke: Ints) -> tuple[bool, int]:
        """Strokes that lie mostly outside the zone go first, and then the longest."""
        is_mostly_in_zone = zone[*stroke].mean() > 0.5
        return is_mostly_in_zone, -stroke.shape[1]

    for stroke in sorted(inner_strokes, key=turn):
        in_zone = zone[*stroke]
        crowded = kept.too_near(stroke) & in_zone
        kept.add(stroke[:, _samples_that_stay(crowded, in_zone, samples)])
    return kept.mask


def _samples_that_stay(crowded: Mask, in_zone: Mask, samples: int) -> Mask:
    """Decide which samples of one stroke to keep. Each array has an entry for each of them."""
    stays = np.ones_like(crowded)
    clear_length = (~crowded).sum()
    # A stroke that is mostly outside the zone needs less clear length, since less of it can go.
    if crowded.any() and clear_length < SHORTEST_STROKE * samples * in_zone.mean():
        stays = ~in_zone
    for run in _runs(crowded):
        longest = LONGEST_CROSSING * samples
        is_at_an_end = run.start == 0 or run.stop == len(crowded)
        if is_at_an_end:
            longest /= MEETING_DIVISOR
        if run.stop - run.start >= longest:
            stays[run] = False
    return stays


def _runs(flags: Mask) -> list[slice]:
    """Return a slice for each unbroken run of True in a one-dimensional array."""
    _, starts, lengths = straight_runs(flags[np.newaxis])
    return [slice(start, start + length) for start, length in zip(starts, lengths, strict=True)]
