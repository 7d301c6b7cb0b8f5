"""Colour a glyph part by part, as a child does with a colouring page.

The font draws some parts, such as a lion's mane, in solid black. Those are first hollowed: the ink
that lies deeper than a line's width is taken out, which leaves an outline round a *hollow*.

        ########            ########
      ############        ##        ##
      ############   ->   ## hollow ##
        ########            ########

A *part* is then a hollow, or an *area* that the ink encloses. colors.toml gives each its colour.
The areas are painted first, spread until they meet beneath the lines. Then come the ink, the
hollows and the eyes.
"""

import tomllib
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files

import numpy as np
from scipy import ndimage
from scipy.spatial import KDTree

from picmaze.imaging import masks
from picmaze.imaging.simplifying import simplified
from picmaze.model.arrays import Floats, Ints, Mask
from picmaze.model.curves import Points
from picmaze.model.story import Patch
from picmaze.subjects.glyphs import glyph_outlines
from picmaze.subjects.palette import INK, PALETTE
from picmaze.subjects.pixel_grid import PIXELS_PER_UNIT, PixelGrid
from picmaze.subjects.shapes import (
    are_within,
    area_of,
    areas_of,
    eyes_at,
    lines_of,
    pairs_of,
    points_of,
    stroked,
)

#: Units. The width of the line that is left round a hollow: a little less than the font's lines,
#: which leaves room for colour in a leg or a stalk.
HOLLOW_RIM = 1.65
#: Square units. A hollow that is smaller is a pupil, or where lines meet. It stays dark unless a
#: spot gives it a colour.
LEAST_HOLLOW = 12
#: Pixels on each side of a hollow's edge, within which the depth is measured exactly.
MEASURED_BAND = 2
#: Pixels. This blur takes out the nick that a hollow would have wherever a line runs into it.
DEPTH_BLUR = 0.8
#: Units. The colours' edges are hidden beneath the lines, so may be this rough.
HIDDEN_TOLERANCE = 0.3
#: The colour of a part that can be seen through, such as the hole in a handle.
CLEAR = "clear"


@dataclass
class Coloring:
    """An entry of colors.toml, whose heading explains each field. Colours are palette names."""

    main: str
    heavy: str
    spots: list[tuple[str, complex]] = field(default_factory=list)
    tints: list[tuple[str, list[Points]]] = field(default_factory=list)
    added_lines: list[Points] = field(default_factory=list)
    erased: list[complex] = field(default_factory=list)
    eyes: list[complex] = field(default_factory=list)


def coloring_of(emoji: str) -> Coloring:
    """Return an emoji's entry. One that has none is all in one colour."""
    entries = _colors_file()
    main, *items = entries.get(emoji, entries["other"]).strip().split(";")
    coloring = Coloring(main, heavy=main)
    for item in items:
        word, rest = item.split(maxsplit=1)
        if word == "heavy":
            coloring.heavy = rest
        elif word == "line":
            coloring.added_lines += lines_of(rest)
        elif word == "erase":
            coloring.erased += points_of(rest)
        elif word == "eyes":
            coloring.eyes += points_of(rest)
        elif rest[0].isdigit():
            coloring.spots += [(word, point) for point in points_of(rest)]
        else:
            coloring.tints.append((word, areas_of(rest)))
    return coloring


def colored_glyph(emoji: str) -> list[Patch]:
    """Return an emoji's patches, in its units. The first is its whole body, in its main colour."""
    coloring = coloring_of(emoji)
    ink = _retouched(glyph_outlines(emoji), coloring)
    grid = PixelGrid(ink + [outline for _, outlines in coloring.tints for outline in outlines])
    inked = grid.filled(ink)
    depths = _depths(inked, grid)
    areas = masks.numbered(inked <= 0.5)
    hollows = masks.numbered(depths > HOLLOW_RIM)
    patches = [
        *_painted_areas(areas, hollows > 0, coloring, grid),
        Patch(INK, ink),
        *_painted_hollows(hollows, depths, coloring, grid),
        *eyes_at(coloring.eyes),
    ]
    return [patch for patch in patches if patch.outlines]


def _retouched(outlines: list[Points], coloring: Coloring) -> list[Points]:
    """Return a glyph's outlines, less the details that are erased, and with any lines added."""
    kept = sorted(outlines, key=lambda outline: abs(area_of(outline)))
    for point in coloring.erased:
        innermost = next(at for at, outline in enumerate(kept) if _encloses(outline, point))
        del kept[innermost]
    return kept + [stroked(line) for line in coloring.added_lines]


def _depths(inked: Floats, grid: PixelGrid) -> Floats:
    """Return how far within the ink each pixel is, in units. `inked` is how much of it is covered.

    Counting pixels gives that roughly. Near the edge of a hollow, which has to be smooth, it is
    measured again from the ink's traced edge.
    """
    pixel = 1 / PIXELS_PER_UNIT
    reach = int(HOLLOW_RIM / pixel) + 2 * MEASURED_BAND
    # The ink's edge is half a pixel nearer than the middle of the first bare pixel.
    depths = (masks.distance(inked <= 0.5, reach) - 0.5) * pixel
    rows, columns = np.nonzero(np.abs(depths - HOLLOW_RIM) < MEASURED_BAND * pixel)
    edge = KDTree(pairs_of(grid.edge_points(inked)), balanced_tree=False)
    depths[rows, columns], _ = edge.query(pairs_of(grid.points_at(rows, columns)))
    return np.asarray(ndimage.gaussian_filter(depths, DEPTH_BLUR))


def _painted_areas(
    areas: Ints, is_hollow: Mask, coloring: Coloring, grid: PixelGrid
) -> list[Patch]:
    """Return the patches that go beneath the lines. `areas` numbers the pixels, with 0 on ink."""
    colors = np.full(areas.max() + 1, coloring.main, dtype=object)
    # A spot that lies in a hollow is on ink, so sets entry 0. That is undone just below.
    for color, point in coloring.spots:
        colors[areas[grid.pixel_at(point)]] = color
    outside = areas[0, 0]
    colors[[0, outside]] = CLEAR
    # Each pixel of ink goes to the nearest area, so that colours meet beneath the lines.
    spread = areas[masks.nearest(areas > 0)]

    def softly(pixels: Mask) -> Floats:
        """Return the pixels, blurred so that their outline has no steps."""
        return masks.softened(pixels.astype(np.float32))

    def hidden_edges(values: Floats) -> list[Points]:
        return simplified(grid.traced(values), HIDDEN_TOLERANCE)

    body = softly((colors != CLEAR)[spread] | is_hollow)
    patches = [Patch(PALETTE[coloring.main], hidden_edges(body))]
    for color, outlines in coloring.tints:
        tinted = np.minimum(grid.filled(outlines), body)
        patches.append(Patch(PALETTE[color], grid.traced(tinted)))
    for color in dict.fromkeys(colors):
        if color not in (CLEAR, coloring.main):
            painted = softly((colors == color)[spread])
            patches.append(Patch(PALETTE[color], hidden_edges(painted)))
    return patches


def _painted_hollows(
    hollows: Ints, depths: Floats, coloring: Coloring, grid: PixelGrid
) -> list[Patch]:
    """Return the patches that go over the ink. `hollows` numbers the pixels, with 0 for none."""
    sizes = masks.count_in(hollows, hollows > 0) / PIXELS_PER_UNIT**2
    colors = np.where(sizes > LEAST_HOLLOW, coloring.heavy, "ink").astype(object)
    pupils = [("ink", eye) for eye in coloring.eyes]
    for color, point in pupils + coloring.spots:
        colors[hollows[grid.pixel_at(point)]] = color
    # Entry 0 is all that is no hollow, which a spot in an area will have set.
    colors[0] = "ink"
    patches = []
    for color in dict.fromkeys(colors):
        if color != "ink":
            # Hollows of other colours are given no depth, so that just these are traced.
            is_another = (colors != color)[hollows] & (hollows > 0)
            outlines = grid.traced(np.where(is_another, 0, depths), HOLLOW_RIM)
            patches.append(Patch(PALETTE[color], outlines))
    return patches


def _encloses(outline: Points, point: complex) -> bool:
    return bool(are_within(np.array([point]), outline)[0])


@cache
def _colors_file() -> dict[str, str]:
    return tomllib.loads((files("picmaze.subjects") / "colors.toml").read_text("utf-8"))
