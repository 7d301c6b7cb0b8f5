"""Draw one picture of a scene at its place, as patches. Lengths are widths of a road.

A `Prop` is a picture with its centre and height. A *patch* is some outlines of one colour, and a
picture's first patch is its whole body.
"""

from functools import lru_cache
from itertools import compress

import numpy as np

from picmaze.colors import BLACK, WHITE, mix, rgb
from picmaze.imaging.simplifying import simplified
from picmaze.model.bundles import transformed
from picmaze.model.curves import Points
from picmaze.model.scenery import Prop
from picmaze.model.story import Patch
from picmaze.scene.characters import aspect_of, patches_of
from picmaze.scene.marks import DISC
from picmaze.subjects.finishing import Finish
from picmaze.subjects.palette import INK
from picmaze.subjects.shapes import LINE_WIDTH, TOLERANCE, are_within, stroked

#: A picture's lines are at most this share of its height, or they would clog it.
BOLDEST = 0.07
#: That share is rounded to this many decimals, so that pictures of nearly one size are drawn once.
LINE_DECIMALS = 3
#: In tones of one colour, lighter parts tend towards the first of these, and darker ones towards
#: the second. The factors are for the difference in lightness, which is from 0 to 1.
SUNLIGHT = "#fffff0"
SHADE = "#1c2a48"
LIGHTENING = 2.2
DARKENING = 1.1
#: Lines go no further than this share of the way, so that they stay soft.
MOST_DARKENING = 0.3
#: Millimetres. The height of the part of a thing that casts its shadow; and how far that spreads.
FOOT = 2.5
SHADOW_RADIUS = 1.1
#: A halo may be out of place by this share of its width.
HALO_TOLERANCE = 0.08


def placed(prop: Prop, colored: bool, line: float, finish: Finish = "soft") -> list[Patch]:
    """Return a prop's patches, at its place and size.

    Its heaviest lines are `line` wide, however large it is.
    """
    # A share that is rounded to 0 becomes None, which asks for the usual lines.
    share = round(min(line / prop.height, BOLDEST), LINE_DECIMALS) or None
    middle = complex(aspect_of(prop.picture), 1) / 2

    def moved(points: Points) -> Points:
        about_the_middle = points - middle
        if prop.is_mirrored:
            about_the_middle = -about_the_middle.conj()
        return np.asarray(prop.centre + prop.height * about_the_middle)

    return transformed(patches_of(prop.picture, colored, share, finish), moved)


def toned(patches: list[Patch], color: str) -> list[Patch]:
    """Return a thing in tones of one colour, which takes the place of its main one."""
    main = patches[0].color
    return [Patch(_tone(own, main, color), outlines) for own, outlines in patches]


@lru_cache(maxsize=4096)
def _tone(own: str, main: str, color: str) -> str:
    """Return the tone of `color` that is lighter or darker, as `own` is than `main`."""
    lighter = (sum(rgb(own)) - sum(rgb(main))) / sum(rgb(WHITE))
    if lighter > 0:
        return mix(color, SUNLIGHT, min(1, LIGHTENING * lighter))
    return mix(color, SHADE, min(MOST_DARKENING, DARKENING * -lighter))


def body_and_lines(patches: list[Patch]) -> list[Points]:
    """Return the outlines of a picture's body, and of any lines that stick out, as whiskers do."""
    body = patches[0].outlines
    lines = [line for color, outlines in patches if color in (INK, BLACK) for line in outlines]
    middles = np.array([line[:-1].mean() for line in lines])
    is_within = np.any([are_within(middles, outline) for outline in body], axis=0)
    return body + list(compress(lines, ~is_within))


def halo_round(outlines: list[Points], width: float) -> Patch:
    """Return a white edge for a picture, to go beneath it. That hides the stroke's inner half."""
    rough = simplified(outlines, HALO_TOLERANCE * width)
    return Patch(WHITE, [_stroke(outline, 2 * width) for outline in rough])


def shadow_under(patches: list[Patch], color: str, mm: float) -> Patch:
    """Return an oval that is a little wider than the picture's foot."""
    points = np.concatenate([outline for _, outlines in patches for outline in outlines])
    bottom = points.imag.max()
    foot = points.real[points.imag > bottom - FOOT * mm]
    across = np.ptp(foot) / 2 + SHADOW_RADIUS * mm
    down = SHADOW_RADIUS * mm
    middle = complex((foot.min() + foot.max()) / 2, bottom - down / 3)
    # Every other corner of the disc is enough for so small an oval.
    return Patch(color, [middle + across * DISC.real[::2] + 1j * down * DISC.imag[::2]])


def inked(line: Points, color: str, width: float) -> Patch:
    """Return the mark that a round pen makes along a line."""
    (light,) = simplified([line], TOLERANCE * width / LINE_WIDTH)
    return Patch(color, [_stroke(light, width)])


def _stroke(line: Points, width: float) -> Points:
    scale = LINE_WIDTH / width  # to the units of a ready picture, which `stroked` is tuned for
    return np.asarray(stroked(scale * line) / scale)
