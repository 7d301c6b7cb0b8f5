"""Set words as ink, a pixel to a cell, so that the font's hinting keeps the letters clear."""

import re
import textwrap
import unicodedata
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont, features

from picmaze.checks import StrPath
from picmaze.errors import PicmazeError
from picmaze.fonts import font_for, needs_shaping, plain_text
from picmaze.grid import Mask

MAX_CHARACTERS = 200
BEST_ASPECT = 1.5
#: In ems. Letters need a corridor between them.
LETTER_GAP, WORD_GAP, LINE_GAP = 0.16, 0.45, 0.3
LINE_HEIGHT = 1.2
LEAST_EM = 4
#: A place between two letters where a name can be split: before a consonant and its vowel.
SYLLABLE = re.compile(
    r"(?<=\w\w)(?<![pstc](?=h))(?=(?:[pstc]h|[^\Waeiouy])[aeiouy]\w)", re.IGNORECASE
)

Lines = tuple[str, ...]


class Words:
    def __init__(self, text: str, font_file: StrPath | None) -> None:
        text = plain_text(text).replace("\\n", "\n").strip()
        if not 0 < len(text) <= MAX_CHARACTERS:
            raise PicmazeError(
                f"The text has {len(text)} characters", f"give 1 to {MAX_CHARACTERS}"
            )
        if needs_shaping(text) and not features.check("raqm"):
            raise PicmazeError("Pillow cannot join this script's letters here", "install FriBiDi")
        self._path: Path = font_for(text, font_file, "Bold")
        self._typed = tuple(" ".join(line.split()) for line in text.splitlines() if line.strip())
        self._wide = any(unicodedata.east_asian_width(char) == "W" for char in text)
        #: How many times more cells to the em this script needs than Latin does.
        self.intricacy = 1.4 if self._wide else 1.0
        self._gauge = ImageFont.truetype(self._path, 100)

    def at(self, em: int) -> Mask:
        """In a block of pleasing shape, with this many pixels to the em."""
        return self._set(self._wrapped(BEST_ASPECT), em)

    def within(
        self, width: int, height: int, aspect: float | None, split: bool = False
    ) -> tuple[Mask, int]:
        """As large as fits, and its pixels to the em. `split` may break a long word in two."""
        lines = self._wrapped(aspect or BEST_ASPECT, split)
        em = max(LEAST_EM, int(min(1.3 * width / self._ems(lines), 2 * height / len(lines))))
        while True:
            ink = self._set(lines, em)
            excess = max(ink.shape[0] / height, ink.shape[1] / width)
            if excess <= 1 or em == LEAST_EM:
                return ink, em
            em = max(LEAST_EM, min(em - 1, int(em / excess) + 1))

    def _ems(self, lines: Lines) -> float:
        return max(self._gauge.getlength(line) / 100 + 0.07 * len(line) for line in lines)

    def _wrapped(self, aspect: float, split: bool = False) -> Lines:
        """The line breaks that best fill a block of this shape, unless some were typed."""
        if len(self._typed) > 1:
            return self._typed
        (text,) = self._typed
        widths = range(min(len(text), 4), len(text) + 1)
        choices = [tuple(textwrap.wrap(text, n, break_long_words=self._wide)) for n in widths]
        if split and not needs_shaping(text):
            choices.append(tuple(part for word in text.split() for part in _halves(word)))
        return min(
            dict.fromkeys(choices),
            key=lambda lines: (
                max(self._ems(lines), aspect * LINE_HEIGHT * len(lines)),
                len(lines),
                self._ems(lines),
            ),
        )

    def _set(self, lines: Lines, em: int) -> Mask:
        font = ImageFont.truetype(self._path, em)
        rows = [_trimmed(_set_line(line, font, em), 0) for line in lines]
        if not (rows := [row for row in rows if row.size]):
            raise PicmazeError("The text has nothing to draw", "give some letters")
        width, gap = max(row.shape[1] for row in rows), max(1, round(LINE_GAP * em))
        spare = [width - row.shape[1] for row in rows]
        padded = [
            np.pad(row, ((0, gap), (n // 2, n - n // 2)))
            for row, n in zip(rows, spare, strict=True)
        ]
        return _trimmed(np.vstack(padded)[:-gap], 1)


def _halves(word: str) -> list[str]:
    if len(word) < 6:
        return [word]
    middle = len(word) / 2
    places = [match.start() for match in SYLLABLE.finditer(word)]
    at = min(
        [*(at for at in places if abs(at - middle) <= 1), int(middle)],
        key=lambda at: (at not in places, abs(at - middle)),
    )
    return [word[:at], word[at:]]


def _trimmed(ink: Mask, axis: int) -> Mask:
    """Without its empty rows (axis 0) or columns (axis 1) at both ends."""
    used = np.flatnonzero(ink.any(1 - axis))
    return ink.take(range(used[0], used[-1] + 1) if len(used) else [], axis)


def _set_line(line: str, font: ImageFont.FreeTypeFont, em: int) -> Mask:
    pieces = []
    for piece in [line] if needs_shaping(line) else line:
        image = Image.new("1", (int(font.getlength(piece)) + 2 * em, 3 * em))
        ImageDraw.Draw(image).text((em, 2 * em), piece, 1, font, anchor="ls")
        gap = WORD_GAP - LETTER_GAP if piece == " " else LETTER_GAP
        pieces.append(
            np.pad(_trimmed(np.asarray(image), 1), ((0, 0), (0, max(1, round(gap * em)))))
        )
    return _trimmed(np.hstack(pieces), 1)
