"""Measure a line of text, and wrap or shorten it to fit a width.

Throughout, `chosen` is the font file that the user gave, or None. A *label* is a line of text on a
page, such as a title. Widths are in *ems*, which are multiples of the font's size.
"""

import os
import re
import textwrap
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from picmaze.imaging.fonts import pieces_of
from picmaze.imaging.text_forms import as_drawn, one_line
from picmaze.options.checks import StrPath

if TYPE_CHECKING:
    from PIL.ImageFont import FreeTypeFont

#: The size in pixels at which text is measured: large enough that rounding does not matter.
MEASURING_SIZE = 100
#: A line may be shrunk to this share of its size before it is broken in two.
SQUEEZE = 0.8
#: Even the narrowest letters fit no more than this many to an em.
MOST_LETTERS_PER_EM = 5
#: What may not be broken across lines: a word, or one character of a script that uses no spaces
#: (the two ranges are Thai and Lao; and Chinese and Japanese).
UNBREAKABLE = re.compile(r"[^ \u0e00-\u0eff\u2e80-\u9fff]+|.")


def ems_of(text: str, chosen: StrPath | None, bold: bool = False) -> float:
    """Return the width of a label, in ems."""
    return _ems_of(text, os.fspath(chosen) if chosen else None, bold)


@lru_cache(maxsize=1024)  # each page of a book has much the same words
def _ems_of(text: str, chosen: str | None, bold: bool) -> float:
    return sum(_ems_in(font, piece) for piece, font in pieces_of(as_drawn(text), chosen, bold))


def _ems_in(font: Path, text: str) -> float:
    return _measuring_font(font).getlength(text) / MEASURING_SIZE


@lru_cache(maxsize=8)
def _measuring_font(font: Path) -> "FreeTypeFont":
    from PIL import ImageFont  # slow to import

    return ImageFont.truetype(font, MEASURING_SIZE)


def wrapped(
    text: str, chosen: StrPath | None, ems: float, most: int, bold: bool = False
) -> list[str]:
    """Break the text into as few lines of even length as will fit a width of `ems`.

    There are never more than `most`, so the lines may still be too wide.
    """
    text = one_line(text)
    if not text:
        return []
    # No fewer lines than the squeezed text would fill can do, so the search starts there.
    lines_filled = int(ems_of(text, chosen, bold) * SQUEEZE / ems)
    fewest = min(most, lines_filled) or 1
    for count in range(fewest, most + 1):
        lines = list(_even_lines(text, count))
        if len(lines) < count - 1:  # it has too few words for more lines to help
            break
        widest = max(ems_of(line, chosen, bold) for line in lines)
        if widest * SQUEEZE <= ems:
            break
    return lines


@lru_cache(maxsize=64)  # each page of a book has the same instructions
def _even_lines(text: str, count: int) -> list[str]:
    """Wrap the text at the fewest characters to a line that give no more than `count` lines."""
    longest_word = max(len(word) for word in UNBREAKABLE.findall(text))
    narrowest = max(len(text) // count, longest_word)
    wrappings = (textwrap.wrap(text, width) for width in range(narrowest, len(text) + 1))
    return next(lines for lines in wrappings if len(lines) <= count)


def shortened(text: str, chosen: StrPath | None, ems: float) -> str:
    """Return the text if it fits a width of `ems`, or else as much as fits with an ellipsis."""
    text = one_line(text)
    if ems_of(text, chosen) <= ems:
        return text
    longest = min(len(text), int(MOST_LETTERS_PER_EM * ems))
    for length in range(longest, 0, -1):
        cut = f"{text[:length].rstrip()}..."
        if ems_of(cut, chosen) <= ems:
            return cut
    return ""
