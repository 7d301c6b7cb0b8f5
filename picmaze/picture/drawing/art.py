"""Offer the *readings* of a drawing: the different ways in which one ink could show it.

A line drawing has just one reading, its marks. Coloured art has more, since a solid silhouette
loses the face, and outlines may be too fine for a small maze:

     #######        #######        #######
    #########      #       #      ####    #
    #########      # #   # #      ####  # #
    #########      #       #      ####    #
     #######        #######        #######

    silhouette     outlines and   outlines, with
                   features       dark areas filled

Nothing is chosen here. Each reading is later laid on the maze's grid, and scored against the
drawing's edges. Lengths are in pixels of the flat art (`flat_art.py`), which is about 420 across.
"""

from functools import cached_property

from skimage.morphology import skeletonize

from picmaze.imaging import masks
from picmaze.model.arrays import Mask
from picmaze.model.drawing import Edges
from picmaze.picture.drawing.color_borders import SHORTEST_BORDER, find_color_borders
from picmaze.picture.drawing.features import DARK, MARKER_REACH, find_features
from picmaze.picture.drawing.flat_art import as_flat_art
from picmaze.picture.drawing.marks import Marks

#: The ink; and, if it has any, the lines of it that only show where two colours meet.
Reading = tuple[Mask, Mask | None]

#: The marks alone show an edge that lies within this distance of their rim.
SHOWN_REACH = 3
#: The art is coloured if they fail to show more than this share of its edges.
MOST_UNSHOWN = 0.03
#: A drawing is just fat strokes if less than 1/20 of it lies too deep inside for a marker's.
FAT_STROKES_DIVISOR = 20
#: Dark areas are worth a reading of their own if they add more than this share to the features.
LEAST_DARK = 0.1
#: A dark area has a border along more than this share of its rim.
LEAST_EDGED = 0.65
#: No dividing line is drawn within this distance of a feature, which is border enough.
FEATURE_CLEARANCE = 2
#: A dividing line has at least this many pixels.
SHORTEST_DIVIDER = 3 * SHORTEST_BORDER
#: A border lies between two patches of colour if it is this far inside the art.
INSIDE_OUTLINE = 2
#: The art is just a few patches if such borders are less than this share of all its borders.
MOST_INNER_BORDERS = 0.3


class Art:
    """A drawing's readings and its edges, all in the pixels of the marks that it was made from."""

    def __init__(self, marks: Marks) -> None:
        self._flat = as_flat_art(marks)
        self._borders = find_color_borders(self._flat)

    @cached_property
    def edges(self) -> Edges:
        """Points along all the borders between its colours, which a reading should show."""
        small = self._borders.edges
        reduction = self._flat.reduction
        spots = reduction.restored_points(small.spots)
        return Edges(spots, small.normals, small.lengths / reduction.scale)

    def silhouette(self) -> Mask:
        """Return the marks, and the pale paint that goes with them."""
        if not self._is_colored:
            return self._flat.full_size_marks
        return self._flat.reduction.restored(self._flat.silhouette)

    def readings(self) -> list[Reading]:
        """Return the silhouette, then any outlines with dark areas filled, then any without."""
        if not self._is_colored:
            return [(self.silhouette(), None)]
        readings: list[Reading] = [(self._parted_silhouette(), None)]
        if self._is_fat_strokes():  # an outline would only double them
            return readings
        dark_areas = self._dark_areas()
        readings.append(self._outlines_with(self._features | dark_areas))
        if (dark_areas & ~self._features).sum() > LEAST_DARK * self._features.sum():
            readings.append(self._outlines_with(self._features))
        return readings

    @cached_property
    def _is_colored(self) -> bool:
        """Whether there are edges that the marks alone would not show, as between two paints."""
        edges = self._borders.edges
        near_rim = masks.dilated(masks.rim(self._flat.inked), SHOWN_REACH)
        is_shown = near_rim[edges.spots.imag.astype(int), edges.spots.real.astype(int)]
        return bool(edges.lengths[~is_shown].sum() > MOST_UNSHOWN * edges.lengths.sum())

    @cached_property
    def _features(self) -> Mask:
        """The thin lines, stripes and eyes, which are inked solid."""
        return find_features(self._flat, self._borders.uniform)

    @cached_property
    def _deep_inside(self) -> Mask:
        """What lies too far inside the art to be part of a marker's stroke."""
        return masks.eroded(self._flat.body, MARKER_REACH)

    @cached_property
    def _border_lines(self) -> Mask:
        """The centre lines of all the borders, one pixel wide."""
        lines: Mask = skeletonize(masks.closed(self._borders.with_outline, 1))
        return lines

    def _dark_areas(self) -> Mask:
        """Return the dark patches, but not the dark end of a gradient, which has no edge."""
        dark = masks.opened(self._flat.lightness < DARK, 1) & self._flat.silhouette
        patches = masks.numbered(dark)
        on_a_border = masks.dilated(self._borders.with_outline, 1)
        has_an_edge = masks.mean_in(patches, masks.rim(dark), on_a_border) > LEAST_EDGED
        return has_an_edge.take(patches)

    def _is_fat_strokes(self) -> bool:
        """Whether it was drawn by hand with a broad marker, and has hardly any coloured-in area."""
        if not self._flat.by_hand:
            return False
        return bool(self._deep_inside.sum() < self._flat.body.sum() / FAT_STROKES_DIVISOR)

    def _parted_silhouette(self) -> Mask:
        """Return the silhouette, with slits between its colours if it is just a few patches.

        So a child's tree keeps its trunk apart from its crown. A face is left whole.
        """
        silhouette = self.silhouette()
        inner_borders = self._borders.visible & masks.eroded(self._flat.body, INSIDE_OUTLINE)
        has_few_patches = (
            inner_borders.sum() < MOST_INNER_BORDERS * self._borders.with_outline.sum()
        )
        if not (self._flat.by_hand and has_few_patches):
            return silhouette
        has_face = (self._features & self._deep_inside).any()
        if has_face:
            return silhouette
        slits = self._flat.reduction.restored(masks.dilated(inner_borders, 1))
        return silhouette & ~slits

    def _outlines_with(self, solid: Mask) -> Reading:
        """Return the reading that inks these pixels, and draws a line along every other border."""
        clear_lines = self._border_lines & ~masks.dilated(solid, FEATURE_CLEARANCE)
        dividers = masks.parts_of_at_least(masks.dilated(clear_lines, 1), SHORTEST_DIVIDER)
        reduction = self._flat.reduction
        return reduction.restored(solid | dividers), reduction.restored(dividers)
