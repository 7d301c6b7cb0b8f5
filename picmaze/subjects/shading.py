"""Light a ready picture from its top left, in flat colours. Cartoonists call this cel shading.

Each part has a crescent of shade: what a copy of it, moved towards the light, leaves uncovered. It
also has the shadows of the parts that lie over it. A large, plump part has a highlight too.

          .-----.
        /  /      \\
       |  '       #|      /  the highlight
       |         ##|
        \\     ####/       #  the shade
          `#####'
"""

from itertools import compress

import numpy as np
import shapely

from picmaze.imaging.tracing import evenly
from picmaze.model.curves import Points
from picmaze.model.story import Patch
from picmaze.subjects.areas import Area, grown, moved, outlines_of
from picmaze.subjects.layers import Part
from picmaze.subjects.palette import INK, highlight_of, shade_of
from picmaze.subjects.shapes import area_of, closed

#: The direction in which the light travels: down, and a little to the right.
LIGHT = 0.6 + 0.8j
#: Square units. Shade on a smaller part would hardly show beside its outline.
LEAST_SHADED = 40
#: A crescent's depth, as a share of the part's plumpness; and its most, in units.
CRESCENT = 0.4
DEEPEST_CRESCENT = 6.0
#: Units. How far a part's shadow falls on those beneath it.
SHADOW = 0.8 + 3.2j
#: Units. A part has a highlight if its plumpness is at least this.
LEAST_SHINY = 9.0
#: A highlight's distance from the edge, its width and its length, as shares of the plumpness.
HIGHLIGHT_INSET = 0.2
HIGHLIGHT_WIDTH = 0.19
HIGHLIGHT_LENGTH = 1.0
#: A highlight whose ends are nearer than this share of its length is on a corner, and is left out.
STRAIGHTEST_CORNER = 0.85
#: The straight pieces along a highlight.
HIGHLIGHT_STEPS = 10


#: The patches that colour a part, and then those that colour each of its markings.
Coats = list[list[Patch]]


def flat(part: Part) -> Coats:
    """Return a part's colours with no shade."""
    areas = [(part.color, part.area), *((each.color, each.area) for each in part.markings)]
    return [[Patch(color, outlines_of(area))] for color, area in areas]


def lit(parts: list[Part]) -> list[Coats]:
    """Return each part's colours, with their shade and highlights. Later parts lie on top."""
    shadows = [_shadow_of(part) for part in parts]
    return [_lit_part(part, shadows[at + 1 :]) for at, part in enumerate(parts)]


def _shadow_of(part: Part) -> Area:
    if part.area.area < LEAST_SHADED:
        return shapely.Polygon()
    return moved(part.area if part.root is None else part.area.difference(part.root), SHADOW)


def _lit_part(part: Part, shadows: list[Area]) -> Coats:
    is_shaded = part.area.area >= LEAST_SHADED
    shade = _shade_on(part.area, shadows) if is_shaded else shapely.Polygon()
    if part.root is not None:
        shade = shade.difference(part.root)
    coats = flat(part)
    own, *of_markings = coats
    own.append(Patch(highlight_of(part.color), _highlight_on(part.area)))
    own.append(Patch(shade_of(part.color), outlines_of(shade)))
    for coat, (color, area, _) in zip(of_markings, part.markings, strict=True):
        if color != INK:
            coat.append(Patch(shade_of(color), outlines_of(area.intersection(shade))))
    return coats


def _plumpness(area: Area) -> float:
    """Return a disc's radius, a long band's width, and the like for any other shape."""
    return float(2 * area.area / area.length) if area.length else 0


def _shade_on(area: Area, shadows: list[Area]) -> Area:
    depth = min(CRESCENT * _plumpness(area), DEEPEST_CRESCENT)
    in_light = moved(area, -depth * LIGHT)
    for shadow in compress(shadows, shapely.intersects(area, shadows)):
        in_light = in_light.difference(shadow)
    return area.difference(in_light)


def _highlight_on(area: Area) -> list[Points]:
    """Return the outline of a curved gleam within the edge that faces the light, if it has one."""
    plumpness = _plumpness(area)
    if plumpness < LEAST_SHINY:
        return []
    outlines = outlines_of(grown(area, -HIGHLIGHT_INSET * plumpness))
    if not outlines:
        return []
    ring = evenly(max(outlines, key=area_of), HIGHLIGHT_LENGTH * plumpness / HIGHLIGHT_STEPS)[:-1]
    nearest_the_light = int(np.argmin((ring / LIGHT).real))
    steps = np.arange(HIGHLIGHT_STEPS + 1)
    arc = ring.take(nearest_the_light - HIGHLIGHT_STEPS // 2 + steps, mode="wrap")
    if abs(arc[-1] - arc[0]) < STRAIGHTEST_CORNER * HIGHLIGHT_LENGTH * plumpness:
        return []
    # It is widest in the middle, and comes to a point at each end.
    widths = HIGHLIGHT_WIDTH * plumpness * np.sin(np.pi * steps / HIGHLIGHT_STEPS)
    return [closed(np.concatenate([arc, (arc + widths * LIGHT)[-2:0:-1]]))]
