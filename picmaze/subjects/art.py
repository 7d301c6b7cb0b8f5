"""Draw a ready picture (a *subject*): as patches to stand on a page, or as an image for a maze.

Most subjects are a glyph of the emoji font, which `coloring` colours. The others have a drawing,
which `painting` paints. A subject may also have a drawing of its whole body, for when its glyph is
only a head, or is not one that a child would take to.

Points are complex numbers, x + yj, with y downwards.
"""

from functools import lru_cache
from itertools import islice
from math import log

import numpy as np
from PIL import Image

from picmaze.colors import BLACK, WHITE
from picmaze.imaging.contours import coverage
from picmaze.imaging.simplifying import simplified
from picmaze.model.curves import Points
from picmaze.model.story import Patch
from picmaze.subjects.catalogue import Subject, catalogue
from picmaze.subjects.coloring import colored_glyph
from picmaze.subjects.glyphs import glyph_outlines
from picmaze.subjects.painting import drawing, is_drawn
from picmaze.subjects.palette import INK
from picmaze.subjects.shapes import TOLERANCE

#: The white round an image, as a share of its longer side, so that no ink touches its edge.
MARGIN = 0.03
#: An outline may be this share of a line's width out of place, and nobody will see it.
UNSEEN = 0.05
#: Each width of line that is drawn is this many times the last.
LINE_STEP = 1.2


def patches_of(
    subject: Subject, colored: bool, whole_body: bool = False, line: float | None = None
) -> list[Patch]:
    """Return a subject's patches, to be painted in order. It is 1 tall, with its top left at 0.

    The first patch is its silhouette. If it is not `colored`, it is a page to colour in: black
    lines on an opaque white body. Without `whole_body`, it has the shape that `picture_of` gives.
    If it has a drawing, `line` sets the width of that one's lines, as a share of its height.
    """
    whole = f"{subject.id}-whole"
    name = whole if whole_body and is_drawn(whole) else subject.id
    patches = _colored(name, subject.emoji, _in_steps(line))
    return list(patches) if colored else _in_lines(patches)


def is_piece(name: str) -> bool:
    """Return whether this names a *piece*: a drawing for scenes, which is no subject."""
    return name not in catalogue() and is_drawn(name)


def piece_patches(name: str, colored: bool, line: float | None = None) -> list[Patch]:
    """Return a piece's patches, just as `patches_of` does a subject's."""
    patches = _colored(name, "", _in_steps(line))
    return list(patches) if colored else _in_lines(patches)


def picture_of(subject: Subject, side: int = 900) -> Image.Image:
    """Return the subject in black on white, with `side` pixels on its longer side."""
    if is_drawn(subject.id):
        patches = patches_of(subject, colored=False)
    else:
        glyph = [Patch(BLACK, glyph_outlines(subject.emoji))]
        patches = _one_tall(glyph, like=glyph)
    aspect = max(outline.real.max() for _, outlines in patches for outline in outlines)
    margin = MARGIN * side
    scale = (side - 2 * margin) / max(aspect, 1)
    width = round(aspect * scale + 2 * margin)
    height = round(scale + 2 * margin)
    image = Image.new("L", (width, height), WHITE)
    for color, outlines in patches:
        placed = [outline * scale + margin * (1 + 1j) for outline in outlines]
        image.paste(color, mask=Image.fromarray(coverage(placed, width, height)))
    return image


def _in_steps(line: float | None) -> float | None:
    """Round a line's width to a power of `LINE_STEP`, so that sizes can share one cached drawing.

    None, which is the usual width, stays None.
    """
    return line and float(LINE_STEP ** round(log(line, LINE_STEP)))


@lru_cache(maxsize=1024)
def _colored(name: str, emoji: str, line: float | None) -> list[Patch]:
    """Return a picture's patches in colour, 1 tall, with lines of this share of its height.

    A glyph's lines cannot be changed. Whatever its lines' width, a drawing has the place and scale
    that the usual lines would give it.
    """
    usual = _usual(name, emoji)
    if line is None or not is_drawn(name):
        return _one_tall(usual, like=usual)
    width = line * np.ptp(_points_in(usual).imag)
    return _one_tall(_light(drawing(name, width), UNSEEN * width), like=usual)


@lru_cache(maxsize=512)
def _usual(name: str, emoji: str) -> list[Patch]:
    """Return a drawing, or else a glyph, in its own units and with lines of the usual width."""
    return _light(drawing(name) if is_drawn(name) else colored_glyph(emoji), TOLERANCE)


def _light(patches: list[Patch], tolerance: float) -> list[Patch]:
    """Return patches with no more points than they need. An outline with no area is dropped."""
    # All are simplified in one call, and then dealt back out to their patches in order.
    lightened = iter(simplified([line for _, outlines in patches for line in outlines], tolerance))
    return [
        Patch(color, [line for line in islice(lightened, len(outlines)) if len(line) > 3])
        for color, outlines in patches
    ]


def _in_lines(patches: list[Patch]) -> list[Patch]:
    """Return the patches with their ink black, and all else white.

    Until the first ink, white patches would only paint the white silhouette again.
    """
    first_ink = next(at for at, patch in enumerate(patches) if patch.color == INK)
    shown = [patches[0], *patches[max(first_ink, 1) :]]
    return [Patch(BLACK if color == INK else WHITE, outlines) for color, outlines in shown]


def _points_in(patches: list[Patch]) -> Points:
    return np.concatenate([outline for _, outlines in patches for outline in outlines])


def _one_tall(patches: list[Patch], like: list[Patch]) -> list[Patch]:
    """Return the patches, moved and scaled by just what would make those others 1 tall."""
    points = _points_in(like)
    top_left = complex(points.real.min(), points.imag.min())
    height = np.ptp(points.imag)
    return [
        Patch(color, [(outline - top_left) / height for outline in outlines])
        for color, outlines in patches
        if outlines
    ]
