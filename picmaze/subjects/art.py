"""Draw a ready picture (a *subject*): as patches to stand on a page, or as an image for a maze.

Most subjects are a glyph of the emoji font, which `coloring` colours. The others have a drawing,
which `painting` reads. `finishing` shades and outlines either.

A subject may also have a drawing of its whole body, for when its glyph is
only a head, or is not one that a child would take to.

Points are complex numbers, x + yj, with y downwards.
"""

from functools import lru_cache
from math import log

import numpy as np
from PIL import Image

from picmaze.colors import BLACK, WHITE
from picmaze.errors import PicmazeError
from picmaze.imaging.contours import coverage
from picmaze.model.bundles import outlines_in, transformed, with_outlines
from picmaze.model.curves import Points
from picmaze.model.story import Patch
from picmaze.subjects.areas import thinned_out
from picmaze.subjects.catalogue import Subject, catalogue
from picmaze.subjects.coloring import colored_glyph
from picmaze.subjects.finishing import ArtPen, Finish, LayeredArt
from picmaze.subjects.glyphs import glyph_outlines
from picmaze.subjects.layers import Glyph
from picmaze.subjects.painting import is_drawn, layers_of
from picmaze.subjects.shapes import LINE_WIDTH

#: The white round an image, as a share of its longer side, so that no ink touches its edge.
MARGIN = 0.03
#: An outline may be this share of a line's width out of place, and nobody will see it. Scenery is
#: small, and is not looked at closely.
UNSEEN = {"plain": 0.03, "soft": 0.07, "bold": 0.04}
#: Each width of line that is drawn is this many times the last.
LINE_STEP = 1.2
#: What this pen draws gives a picture its size.
USUAL_PEN = ArtPen("plain", is_colored=False)


def patches_of(
    subject: Subject,
    colored: bool,
    whole_body: bool = False,
    line: float | None = None,
    finish: Finish = "plain",
) -> list[Patch]:
    """Return a subject's patches, to be painted in order. It is 1 tall, with its top left at 0.

    The first patch is its silhouette. If it is not `colored`, it is a page to colour in: black
    lines on an opaque white body. Without `whole_body`, it has the shape that `picture_of` gives.
    `line` sets the width of its lines, as a share of its height; but a plain glyph keeps its own.
    """
    whole = f"{subject.id}-whole"
    name = whole if whole_body and is_drawn(whole) else subject.id
    return list(_patches(name, subject.emoji, colored, _in_steps(line), finish))


def is_piece(name: str) -> bool:
    """Return whether this names a *piece*: a drawing for scenes, which is no subject."""
    return name not in catalogue() and is_drawn(name)


def piece_patches(
    name: str, colored: bool, line: float | None = None, finish: Finish = "plain"
) -> list[Patch]:
    """Return a piece's patches, just as `patches_of` does a subject's."""
    return list(_patches(name, "", colored, _in_steps(line), finish))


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
def _patches(
    name: str, emoji: str, colored: bool, line: float | None, finish: Finish
) -> list[Patch]:
    """Return a picture's patches, 1 tall, with lines of this share of its height.

    Whatever its finish and its lines' width, it has the place and scale that it has when plain.
    """
    usual = _usual(name, emoji)
    pen = ArtPen(finish, colored, line * np.ptp(_points_in(usual).imag) if line else LINE_WIDTH)
    if pen == USUAL_PEN:
        return _one_tall(usual, like=usual)
    patches = _artwork(name, emoji).patches(pen)
    return _one_tall(_light(patches, UNSEEN[finish] * pen.width), like=usual)


@lru_cache(maxsize=512)
def _usual(name: str, emoji: str) -> list[Patch]:
    """Return a picture in its own units, in plain lines of the usual width."""
    patches = _artwork(name, emoji).patches(USUAL_PEN)
    if not patches:  # such as cheeks, which need a face
        raise PicmazeError(f"{name!r} is only a part of other pictures", "choose a subject")
    return _light(patches, UNSEEN["plain"] * LINE_WIDTH)


@lru_cache(maxsize=512)
def _artwork(name: str, emoji: str) -> LayeredArt:
    """Return the drawing of this name or, if there is none, the emoji's glyph."""
    return LayeredArt(layers_of(name) if is_drawn(name) else [Glyph(colored_glyph(emoji))])


def _light(patches: list[Patch], tolerance: float) -> list[Patch]:
    """Return patches with no more points than they need. An outline with no area is dropped."""
    light = with_outlines(patches, thinned_out(outlines_in(patches), tolerance))
    return [Patch(color, [line for line in lines if len(line) > 3]) for color, lines in light]


def _points_in(patches: list[Patch]) -> Points:
    return np.concatenate(outlines_in(patches))


def _one_tall(patches: list[Patch], like: list[Patch]) -> list[Patch]:
    """Return the patches, moved and scaled by just what would make those others 1 tall."""
    points = _points_in(like)
    top_left = complex(points.real.min(), points.imag.min())
    height = np.ptp(points.imag)
    drawn = [patch for patch in patches if patch.outlines]
    return transformed(drawn, lambda points: (points - top_left) / height)
