"""Keep the small details of a drawing from being lost on a coarse grid.

Two kinds are at risk. A thin white line in solid ink (a *slit*) is narrower than a cell, and would
be coloured over. A mark inside an outline, such as an eye or a window (a *feature*), may fall on
cells that touch the outline's, and merge with it.

The ink has `samples` samples along each side of a cell. The constants are in cells.
"""

import numpy as np
from skimage.morphology import skeletonize

from picmaze.imaging import masks
from picmaze.model.arrays import Ints, Mask

#: Ink with at least this half-width is a filled area, and not a stroke.
AREA_REACH = 0.95
#: Half the widest gap that the picture's silhouette is taken across, as a share of its longer side.
SILHOUETTE_GAP = 0.03
#: A slit lies in a mass of ink that has at least this half-width, once the slit is shut.
SOLID_REACH = 2.2
#: A shorter slit is a flaw in the ink, and is left to close.
SHORTEST_SLIT = 3
#: Half the widest gap that is only a break in a stroke, and does not part two marks.
BREAK_REACH = 0.15
#: Features are counted as at least this many, so that one crowded mark does not spoil a picture.
FEWEST_FEATURES = 6


def filled_areas(ink: Mask, samples: int) -> Mask:
    """Return the ink that is too wide to be a stroke."""
    return masks.opened(ink, round(AREA_REACH * samples))


def silhouette_of(ink: Mask) -> Mask:
    """Return the ink and all that it encloses, across any small gaps in its outline."""
    return masks.sealed(ink, round(SILHOUETTE_GAP * max(ink.shape)))


def with_open_slits(ink: Mask, samples: int) -> Mask:
    """Return the ink with its slits widened to a whole cell, so that they show."""
    half_cell = samples // 2
    if half_cell == 0:  # a sample is a whole cell already
        return ink
    shut = masks.closed(ink, half_cell)
    thin_gaps = shut & ~ink
    in_solid_mass = masks.opened(shut, round(SOLID_REACH * samples))
    beside_an_area = masks.dilated(filled_areas(ink, samples), samples)  # unlike those in hatching
    slits = thin_gaps & in_solid_mass & beside_an_area
    if not slits.any():
        return ink
    centre_lines = masks.parts_of_at_least(skeletonize(slits), SHORTEST_SLIT * samples)
    return ink & ~masks.dilated(centre_lines, half_cell)


def with_features_apart(cells: Mask, ink: Mask, samples: int) -> tuple[Mask, float]:
    """Trim each feature where its cells would touch those of another mark.

    `cells` are the grid's cells that are to draw the ink. Returns what is left of them, and the
    share of the features that had no room: they would have lost over half, and so were left whole.
    """
    marks = masks.numbered(masks.closed(ink, round(BREAK_REACH * samples)))
    sizes = masks.count_in(marks, ink)
    interior = masks.core(silhouette_of(ink), samples // 2)
    is_wholly_inside = masks.count_in(marks, ~interior) == 0
    features = np.flatnonzero(is_wholly_inside & (sizes > 0))
    if len(features) == 0:
        return cells, 0

    mark_of_cell = np.where(cells, _nearest_marks(marks, samples), 0)
    crowded = 0
    for feature in sorted(features, key=lambda mark: sizes[mark], reverse=True):
        own = mark_of_cell == feature
        others = (mark_of_cell > 0) & ~own
        touching = own & masks.dilated(others, 1)
        if touching.sum() <= own.sum() / 2:
            mark_of_cell[touching] = 0
        else:
            crowded += 1
    return mark_of_cell > 0, crowded / max(len(features), FEWEST_FEATURES)


def _nearest_marks(marks: Ints, samples: int) -> Ints:
    """Return, for each cell of the grid, the number of the mark that is nearest to its centre."""
    centres = slice(samples // 2, None, samples)
    rows, columns = masks.nearest(marks > 0)
    return np.asarray(marks[rows[centres, centres], columns[centres, centres]])
