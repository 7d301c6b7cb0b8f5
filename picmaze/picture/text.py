"""Set words as ink."""

import textwrap
import unicodedata

import numpy as np
from PIL import Image, ImageDraw, ImageFont, ImageOps

from picmaze.errors import PicmazeError
from picmaze.fonts import font_for, needs_shaping, plain_text
from picmaze.options import StrPath

EM = 80  # pixels
MAX_CHARACTERS = 200
TRACKING = 0.08  # of an em: letters need a corridor between them
BEST_ASPECT = 1.5


def set_text(
    text: str, font_file: StrPath | None, aspect: float | None = None
) -> tuple[Image.Image, float]:
    """Black words on white, and their longer side in ems, counting intricate scripts as longer."""
    text = plain_text(text).replace("\\n", "\n").strip()
    if not 0 < len(text) <= MAX_CHARACTERS:
        raise PicmazeError(f"The text has {len(text)} characters; give 1 to {MAX_CHARACTERS}.")
    font = ImageFont.truetype(font_for(text, font_file, "Bold"), EM)
    if needs_shaping(text) and font.layout_engine != ImageFont.Layout.RAQM:
        raise PicmazeError("Pillow cannot join this script's letters here; install FriBiDi.")
    typed = [" ".join(line.split()) for line in text.splitlines() if line.strip()]
    rendered = [
        _set_line(line, font)
        for line in (typed if len(typed) > 1 else _wrap(text, font, aspect or BEST_ASPECT))
    ]
    lines = [line.crop(box) for line in rendered if (box := line.getbbox())]
    if not lines:
        raise PicmazeError("The text has nothing to draw; give some letters.")
    gap = EM // 4
    sheet = Image.new("L", (max(i.width for i in lines), sum(i.height + gap for i in lines) - gap))
    top = 0
    for line in lines:
        sheet.paste(line, ((sheet.width - line.width) // 2, top))
        top += line.height + gap
    intricacy = 1.4 if any(map(_is_wide, text)) else 1
    return ImageOps.invert(sheet), intricacy * max(sheet.size) / EM


def _is_wide(char: str) -> bool:
    return unicodedata.east_asian_width(char) == "W"


def _wrap(text: str, font: ImageFont.FreeTypeFont, aspect: float) -> list[str]:
    """The line breaks that give the best-shaped block. Only CJK text breaks inside a word."""
    text, wide = " ".join(text.split()), any(map(_is_wide, text))
    widths = range(min(len(text), 4), len(text) + 1)
    choices = {tuple(textwrap.wrap(text, n, break_long_words=wide)): None for n in widths}

    def misfit(lines: tuple[str, ...]) -> float:
        width = max(font.getlength(line) + TRACKING * EM * len(line) for line in lines)
        return max(width, aspect * 1.25 * EM * len(lines)) + len(lines)

    return list(min(choices, key=misfit))


def _set_line(line: str, font: ImageFont.FreeTypeFont) -> Image.Image:
    pieces = [line] if needs_shaping(line) else list(line)
    advances = np.cumsum([EM] + [font.getlength(piece) + TRACKING * EM for piece in pieces])
    image = Image.new("L", (int(advances[-1]) + EM, 3 * EM))
    for piece, left in zip(pieces, advances.tolist(), strict=False):
        ImageDraw.Draw(image).text((left, 2 * EM), piece, 255, font, anchor="ls")
    return image
