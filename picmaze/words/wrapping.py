"""The ways to break a text into lines."""

import re
from itertools import pairwise

from picmaze.words.scripts import is_wide

Lines = tuple[str, ...]

#: A place between two letters where a name can be split: before a consonant and its vowel.
SYLLABLE = re.compile(
    r"(?<=\w\w)(?<![pstc](?=h))(?=(?:[pstc]h|[^\Waeiouy])[aeiouy]\w)", re.IGNORECASE
)
LONG_WORD = re.compile(r"[^\W\d]{6,}")  # no shorter one is hyphenated
#: What Japanese and Chinese never put at the start of a line.
CLINGING = "ぁぃぅぇぉっゃゅょゎァィゥェォッャュョヮーんン々、。」』\uff01\uff1f\uff09\uff0c!?"


def line_breaks(text: str, hyphenate: bool) -> list[Lines]:
    """Breaks that were typed are kept. Otherwise: for each width, the lines that fill it."""
    typed = tuple(" ".join(line.split()) for line in text.splitlines() if line.strip())
    if len(typed) > 1 and not hyphenate:
        return [typed]
    pieces = [_pieces(line, hyphenate) for line in typed]
    widths = range(1, max(map(len, typed)) + 2)
    ways = (tuple(part for line in pieces for part in _filled(line, width)) for width in widths)
    whole = [lines for lines in dict.fromkeys(ways) if not any(map(_is_stranded, lines))]
    return whole or [typed]


def _is_stranded(line: str) -> bool:
    return len(line) == 1 and is_wide(line)


def _pieces(line: str, hyphenate: bool) -> list[tuple[str, str]]:
    """The unbreakable pieces, each with the hyphen, if any, for a break after it."""
    cuts = {
        at: ""
        for at, (before, char) in enumerate(pairwise(line), 1)
        if before in " -" or (is_wide(before) and char not in CLINGING + " ")
    }
    for word in LONG_WORD.finditer(line) if hyphenate else ():
        if not is_wide(word[0][0]):
            places = [found.start() for found in SYLLABLE.finditer(word[0])]
            cuts |= {word.start() + at: "-" for at in places or [len(word[0]) // 2]}
    edges = [0, *sorted(cuts), len(line)]
    return [(line[first:last], cuts.get(last, "")) for first, last in pairwise(edges)]


def _filled(pieces: list[tuple[str, str]], width: int) -> list[str]:
    lines, line, ending = [], "", ""
    for piece, own_ending in pieces:
        if line and len((line + piece).strip() + own_ending) > width:
            lines.append(line.strip() + ending)
            line = ""
        line, ending = line + piece, own_ending
    return [*lines, line.strip()]
