"""Draw a ready picture (a *subject*): as patches to stand on a page, or as an image for a maze.

Most subjects are a glyph of the emoji font, which `coloring` colours. The others have a drawing,
which `painting` paints. A subject may also have a drawing of its whole body, for when its glyph is
only a head, or is not one that a child would take to.

Points are complex numbers, x + yj, with y downwards.
"""

from functools import lru_cache

import numpy as np
from PIL import Image

from picmaze.colors import BLACK, WHITE
from picmaze.imaging.contours import coverage
from picmaze.model.curves import Points
from picmaze.model.story import Patch
from picmaze.subjects.catalogue import Subject
from picmaze.subjects.coloring import colored_glyph
from picmaze.subjects.glyphs import glyph_outlines
from picmaze.subjects.painting import drawing, is_drawn
from picmaze.subjects.palette import INK
from picmaze.subjects.shapes import simplified

#: The white round an image, as a share of its longer side, so that no ink touches its edge.
MARGIN = 0.03


def patches_of(subject: Subject, colored: bool, whole_body: bool = False) -> list[Patch]:
    """Return a subject's patches, to be painted in order. It is 1 tall, with its top left at 0.

    The first patch is its silhouette. If it is not `colored`, it is a page to colour in: black
    lines on an opaque white body. Without `whole_body`, it has the shape that `picture_of` gives.
    """
    whole = f"{subject.id}-whole"
    name = whole if whole_body and is_drawn(whole) else subject.id
    patches = _colored(name, subject.emoji)
    return list(patches) if colored else _in_lines(patches)


def picture_of(subject: Subject, side: int = 900) -> Image.Image:
    """Return the subject in black on white, with `side` pixels on its longer side."""
    if is_drawn(subject.id):
        patches = patches_of(subject, colored=False)
    else:
        patches = _one_tall([Patch(BLACK, glyph_outlines(subject.emoji))])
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


@lru_cache(maxsize=512)
def _colored(name: str, emoji: str) -> list[Patch]:
    patches = drawing(name) if is_drawn(name) else colored_glyph(emoji)
    return _one_tall([Patch(color, _light(outlines)) for color, outlines in patches])


def _light(outlines: list[Points]) -> list[Points]:
    """Return outlines with no more points than they need. Any that has no area left is dropped."""
    return [outline for outline in simplified(outlines) if len(outline) > 3]


def _in_lines(patches: list[Patch]) -> list[Patch]:
    """Return the patches with their ink black, and all else white.

    Until the first ink, white patches would only paint the white silhouette again.
    """
    first_ink = next(at for at, patch in enumerate(patches) if patch.color == INK)
    shown = [patches[0], *patches[max(first_ink, 1) :]]
    return [Patch(BLACK if color == INK else WHITE, outlines) for color, outlines in shown]


def _one_tall(patches: list[Patch]) -> list[Patch]:
    points = np.concatenate([outline for _, outlines in patches for outline in outlines])
    top_left = complex(points.real.min(), points.imag.min())
    height = np.ptp(points.imag)
    return [
        Patch(color, [(outline - top_left) / height for outline in outlines])
        for color, outlines in patches
        if outlines
    ]
