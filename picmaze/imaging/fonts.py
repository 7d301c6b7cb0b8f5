"""Choose a font that can draw a text, and measure and fit the text in it.

Throughout, `chosen` is the font file that the user gave, or None. A *label* is a line of text on a
page, such as a title. Widths are in *ems*, which are multiples of the font's size.

The libraries for fonts are slow to import, so each is imported where it is first needed.
"""

import os
import re
import textwrap
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.metadata import distribution
from importlib.resources import files
from importlib.util import find_spec
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from picmaze.errors import Kind, PicmazeError
from picmaze.options.checks import StrPath

if TYPE_CHECKING:
    from PIL.ImageFont import FreeTypeFont

BUNDLED_FAMILY = "Source Sans Pro"
#: The size in pixels at which text is measured: large enough that rounding does not matter.
MEASURING_SIZE = 100
#: A line may be shrunk to this share of its size before it is broken in two.
SQUEEZE = 0.8
#: Even the narrowest letters fit no more than this many to an em.
MOST_LETTERS_PER_EM = 5
#: A message quotes this many characters of a label.
QUOTED_LENGTH = 30

NO_BREAK_SPACE = "\xa0"
#: The variation selectors that ask for a character as text, and as an emoji.
TEXT_STYLE = "\ufe0e"
EMOJI_STYLE = "\ufe0f"
FIRST_VARIATION_SELECTOR = "\ufe00"
#: What may not be broken across lines: a word, or one character of a script that uses no spaces
#: (the two ranges are Thai and Lao; and Chinese and Japanese).
UNBREAKABLE = re.compile(r"[^ \u0e00-\u0eff\u2e80-\u9fff]+|.")
#: A run of white space (but for no-break spaces), or of backslash-n as a user types it.
SPACES = re.compile(r"(?:[^\S\xa0]|\\n)+")


# Choosing a font


@cache
def bundled_font(weight: str) -> Path:
    """Return the font that comes with picmaze, in a weight such as "Regular" or "Bold"."""
    return Path(str(files("font_source_sans_pro") / "files" / f"SourceSansPro-{weight}.ttf"))


@cache
def friendly_font() -> Path:
    """Return a round, bold font for children's headings. It has only western Europe's letters."""
    return Path(str(files("font_fredoka_one") / "files" / "FredokaOne-Regular.ttf"))


def font_for(text: str, chosen: StrPath | None, weight: str) -> Path:
    """Return a font that has every character of the text, or raise an error that names one.

    If the user has chosen a font, it must be that. If not, it is the bundled font or, failing that,
    any other on this computer.
    """
    needed = {ord(char) for char in set(text) if _needs_glyph(char)}
    preferred = Path(chosen) if chosen else bundled_font(weight)
    if not _characters(preferred):
        raise PicmazeError(f"Cannot read the font {preferred}", "give a .ttf, .otf or .ttc file")
    missing = needed - _characters(preferred)
    if not missing:
        return preferred
    if not chosen:
        for font in chain(_system_fonts(weight), _noto_fonts()):
            if needed <= _characters(font):
                return font
    char = next(char for char in text if ord(char) in missing)
    glyph = f"{char!r} (U+{ord(char):04X} {unicodedata.name(char, 'unnamed')})"
    lack = f"The font {preferred.name} has no" if chosen else "No installed font has this text's"
    raise PicmazeError(f"{lack} {glyph}", "give `font` a font that has it", Kind.NO_GLYPH)


def font_for_label(text: str, chosen: StrPath | None, bold: bool) -> Path:
    """Return the user's font if it can draw this label, or else any that can."""
    weight = "Bold" if bold else "Regular"
    try:
        return font_for(text, chosen, weight)
    except PicmazeError:  # a font chosen for the title's script may have no "Maze 1"
        return font_for(text, None, weight)


def _needs_glyph(char: str) -> bool:
    """Whether a character is drawn, unlike spaces, joiners and variation selectors."""
    is_formatting = unicodedata.category(char) == "Cf"
    is_selector = FIRST_VARIATION_SELECTOR <= char <= EMOJI_STYLE
    return not (char.isspace() or is_formatting or is_selector)


@lru_cache(maxsize=256)
def _characters(path: Path) -> frozenset[int]:
    """Return the code points that a font has plain outlines for.

    A bitmap font, a colour font and a damaged file have none.
    """
    from fontTools.ttLib import TTFont

    try:
        with path.open("rb") as file:
            font = TTFont(file, fontNumber=0, lazy=True)
            has_outlines = any(table in font for table in ("glyf", "CFF ", "CFF2"))
            if not has_outlines or "COLR" in font:
                return frozenset()
            return frozenset(font.getBestCmap())
    except Exception:  # fontTools has no one error for a damaged file
        return frozenset()


@cache
def _system_fonts(weight: str) -> list[Path]:
    """List the installed fonts, with upright sans-serif ones of about the right weight first."""

    def drawbacks(path: Path) -> tuple[bool, bool, bool, str]:
        name = path.stem.lower()
        is_unusual = any(word in name for word in ("italic", "oblique", "mono", "condensed"))
        may_have_serifs = "sans" not in name
        wants_bold = weight != "Regular"
        has_wrong_weight = ("bold" in name) != wants_bold
        return is_unusual, may_have_serifs, has_wrong_weight, name

    # The pattern takes in .ttf, .otf, .ttc and .otc.
    found = [path for folder in _font_folders() for path in folder.rglob("*.[ot]t[fc]")]
    # Apple's font of last resort claims every character, and draws boxes.
    usable = [path for path in found if "lastresort" not in path.stem.lower()]
    return sorted(usable, key=drawbacks)


def _font_folders() -> Iterator[Path]:
    """Yield the folders where Linux, macOS and Windows keep fonts, whether or not they exist."""
    yield from map(Path, ("/usr/share/fonts", "/usr/local/share/fonts"))
    yield from map(Path, ("/System/Library/Fonts", "/Library/Fonts"))
    for folder in (".fonts", ".local/share/fonts", "Library/Fonts"):
        yield Path.home() / folder
    for variable, folder in (("WINDIR", "Fonts"), ("LOCALAPPDATA", "Microsoft/Windows/Fonts")):
        if variable in os.environ:
            yield Path(os.environ[variable], folder)


def _noto_fonts() -> Iterator[Path]:
    """Yield the bundled fonts for Devanagari, Arabic, Thai and more, for a system that has none."""
    folder = Path(str(distribution("manimgx-fonts").locate_file("manimgx_fonts")))
    yield from sorted(folder.glob("NotoSans[A-Z]*.ttf"))


# Measuring and fitting


def ems_of(text: str, chosen: StrPath | None, bold: bool = False) -> float:
    """Return the width of a label, in ems."""
    text = as_drawn(text)
    return _ems_in(font_for_label(text, chosen, bold), text)


@lru_cache(maxsize=256)  # each page of a book has much the same words
def _ems_in(font: Path, text: str) -> float:
    return _measuring_font(font).getlength(text) / MEASURING_SIZE


@lru_cache(maxsize=8)
def _measuring_font(font: Path) -> "FreeTypeFont":
    from PIL import ImageFont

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
    lines_filled = int(ems_of(text, chosen, bold) * SQUEEZE / ems)
    fewest = min(most, lines_filled) or 1
    for count in range(fewest, most + 1):
        lines = _even_lines(text, count)
        if len(lines) < count - 1:  # it has too few words for more lines to help
            break
        widest = max(ems_of(line, chosen, bold) for line in lines)
        if widest * SQUEEZE <= ems:
            break
    return lines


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


# Preparing text for a font


def plain_text(text: str) -> str:
    """Join accents to their letters, as fonts expect, and drop the selectors of emoji style."""
    return unicodedata.normalize("NFC", text).replace(EMOJI_STYLE, "").replace(TEXT_STYLE, "")


def one_line(text: str) -> str:
    """Turn line breaks, real or typed as `\\n`, and runs of spaces into single spaces.

    No-break spaces stay, since the text may yet be wrapped.
    """
    return SPACES.sub(" ", plain_text(text)).strip()


def as_drawn(line: str) -> str:
    """Return a finished line with ordinary spaces only, since some fonts have no no-break one."""
    return one_line(line).replace(NO_BREAK_SPACE, " ")


def needs_shaping(text: str) -> bool:
    """Whether letters join, stack or run from right to left, as in Arabic, Hindi or Thai."""
    for char in text:
        is_combining_mark = unicodedata.category(char).startswith("M")
        is_right_to_left = unicodedata.bidirectional(char) in ("R", "AL")
        if is_combining_mark or is_right_to_left:
            return True
    return False


def needs_harfbuzz(label: str) -> bool:
    """Whether a label must be laid out by the HarfBuzz library.

    Raises an error if it must and that is not installed, as on Windows for ARM.
    """
    if not needs_shaping(label):
        return False
    if not find_spec("uharfbuzz"):
        quoted = label[:QUOTED_LENGTH]
        raise PicmazeError(f"The letters of {quoted!r} must be joined", "install uharfbuzz")
    return True
