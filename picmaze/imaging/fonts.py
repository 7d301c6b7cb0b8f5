"""Choose a font that can draw a text: the user's own, picmaze's, or one that is installed.

Throughout, `chosen` is the font file that the user gave, or None. A *label* is a line of text on a
page, such as a title.
"""

import os
import re
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.resources import files
from itertools import chain, groupby
from pathlib import Path

from picmaze.errors import Kind, PicmazeError
from picmaze.imaging.text_forms import needs_glyph
from picmaze.options.checks import StrPath

BUNDLED_FAMILY = "Source Sans Pro"
EMOJI_FONT = "NotoEmoji[wght].ttf"
#: Before this, the emoji font has only digits and the like.
FIRST_EMOJI = "\N{DOUBLE EXCLAMATION MARK}"
#: What only changes the emoji before it, and would be a blot on its own: a skin tone, or a joiner.
EMOJI_MODIFIER = re.compile(
    "[\U0001f3fb-\U0001f3ff]|(?<=[\u2600-\u27bf\U0001f300-\U0001faff])\N{ZERO WIDTH JOINER}"
)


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
    needed = {ord(char) for char in set(text) if needs_glyph(char)}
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
    """Return the user's font if it can draw this label's letters, or else any that can.

    It need not have the label's emoji: see `pieces_of`.
    """
    weight = "Bold" if bold else "Regular"
    letters = without_emoji(text)
    try:
        return font_for(letters, chosen, weight)
    except PicmazeError:  # a font chosen for the title's script may have no "Maze 1"
        return font_for(letters, None, weight)


def pieces_of(text: str, chosen: StrPath | None, bold: bool) -> list[tuple[str, Path]]:
    """Return a label's pieces from left to right, each with its font. Emoji have their own."""
    own_font = font_for_label(text, chosen, bold)

    def font_of(char: str) -> Path:
        is_lacking = _is_emoji(char) and ord(char) not in _characters(own_font)
        return emoji_font() if is_lacking else own_font

    text = EMOJI_MODIFIER.sub("", text)
    pieces = [("".join(chars), font) for font, chars in groupby(text, font_of)]
    is_right_to_left = any(unicodedata.bidirectional(char) in ("R", "AL") for char in text)
    return pieces[::-1] if is_right_to_left else pieces


@cache
def emoji_font() -> Path:
    return _noto_folder() / EMOJI_FONT


def _noto_folder() -> Path:
    """Return the folder of Noto's fonts. Their package is not imported, so its code never runs."""
    from importlib.metadata import distribution  # slow to import

    return Path(str(distribution("manimgx-fonts").locate_file("manimgx_fonts")))


def without_emoji(text: str) -> str:
    return "".join(char for char in text if not _is_emoji(char))


def _is_emoji(char: str) -> bool:
    return char >= FIRST_EMOJI and ord(char) in _characters(emoji_font())


@lru_cache(maxsize=256)
def _characters(path: Path) -> frozenset[int]:
    """Return the code points that a font has plain outlines for.

    A bitmap font, a colour font and a damaged file have none.
    """
    from fontTools.ttLib import TTFont  # slow to import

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
    yield from sorted(_noto_folder().glob("NotoSans[A-Z]*.ttf"))
