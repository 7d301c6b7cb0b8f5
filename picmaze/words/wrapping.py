"""List the ways to break a text into lines, so that the one that fits a maze best can be chosen.

A line may break after a space or a hyphen, or between the characters of Chinese or Japanese. No
word is hyphenated, since any of them may be a name.
"""

from itertools import pairwise

from picmaze.words.scripts import is_wide

Lines = tuple[str, ...]

#: What Japanese and Chinese never put at the start of a line: small kana, closing marks and so on.
NEVER_FIRST = "ぁぃぅぇぉっゃゅょゎァィゥェォッャュョヮーんン々、。」』\uff01\uff1f\uff09\uff0c!?"


def line_breaks(text: str) -> list[Lines]:
    """Return each different way to wrap the text, from the narrowest to a single line.

    If the text was typed on several lines, that is the only way.
    """
    typed = tuple(" ".join(line.split()) for line in text.splitlines() if line.strip())
    if len(typed) > 1:
        return [typed]
    line = typed[0]
    pieces = _unbreakable_pieces(line)
    at_each_width = (_wrapped(pieces, width) for width in range(1, len(line) + 2))
    different = dict.fromkeys(at_each_width)
    tidy = [lines for lines in different if not any(map(_is_stranded, lines))]
    return tidy or [typed]


def _is_stranded(line: str) -> bool:
    """Return whether a line is one Chinese or Japanese character alone, which reads badly."""
    return len(line) == 1 and is_wide(line)


def _unbreakable_pieces(line: str) -> list[str]:
    """Cut the line at every place where it may break. Each piece keeps the space that ends it."""
    cuts = [at for at in range(1, len(line)) if _may_break(line[at - 1], line[at])]
    return [line[start:end] for start, end in pairwise([0, *cuts, len(line)])]


def _may_break(before: str, after: str) -> bool:
    if before in " -":
        return True
    return is_wide(before) and after != " " and after not in NEVER_FIRST


def _wrapped(pieces: list[str], width: int) -> Lines:
    """Fill each line with as many pieces as fit in `width` characters, and at least one."""
    lines = []
    line = ""
    for piece in pieces:
        if line and len((line + piece).strip()) > width:
            lines.append(line.strip())
            line = ""
        line += piece
    return *lines, line.strip()
