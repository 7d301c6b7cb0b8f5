"""The ways to break a text into lines. No word is hyphenated, since any may be a name."""

from itertools import pairwise

from picmaze.words.scripts import is_wide

Lines = tuple[str, ...]

#: What Japanese and Chinese never put at the start of a line.
CLINGING = "ぁぃぅぇぉっゃゅょゎァィゥェォッャュョヮーんン々、。」』\uff01\uff1f\uff09\uff0c!?"


def line_breaks(text: str) -> list[Lines]:
    """Breaks that were typed are kept. Otherwise: for each width, the lines that fill it."""
    typed = tuple(" ".join(line.split()) for line in text.splitlines() if line.strip())
    if len(typed) > 1:
        return [typed]
    pieces = _pieces(typed[0])
    ways = (_filled(pieces, width) for width in range(1, len(typed[0]) + 2))
    whole = [lines for lines in dict.fromkeys(ways) if not any(map(_is_stranded, lines))]
    return whole or [typed]


def _is_stranded(line: str) -> bool:
    return len(line) == 1 and is_wide(line)


def _pieces(line: str) -> list[str]:
    """The unbreakable pieces."""
    cuts = [
        at
        for at, (before, char) in enumerate(pairwise(line), 1)
        if before in " -" or (is_wide(before) and char not in CLINGING + " ")
    ]
    return [line[first:last] for first, last in pairwise([0, *cuts, len(line)])]


def _filled(pieces: list[str], width: int) -> Lines:
    lines, line = [], ""
    for piece in pieces:
        if line and len((line + piece).strip()) > width:
            lines.append(line.strip())
            line = ""
        line += piece
    return *lines, line.strip()
