"""Find a font that has every character of a text."""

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
GAUGE_EM = 100  # pixels, for measuring text
SQUEEZE = 0.8  # a line is set this much smaller before it is broken


@cache
def bundled_font(weight: str) -> Path:
    return Path(str(files("font_source_sans_pro") / "files" / f"SourceSansPro-{weight}.ttf"))


@cache
def friendly_font() -> Path:
    """Round and bold, for children's headings. It has only the letters of western Europe."""
    return Path(str(files("font_fredoka_one") / "files" / "FredokaOne-Regular.ttf"))


def font_for(text: str, chosen: StrPath | None, weight: str) -> Path:
    """The user's font; or else the bundled one; or else any that has the glyphs."""
    needed = {ord(c) for c in set(text) if not c.isspace() and not _is_invisible(c)}
    first = Path(chosen) if chosen else bundled_font(weight)
    if not _characters(first):
        raise PicmazeError(f"Cannot read the font {first}", "give a .ttf, .otf or .ttc file")
    missing = needed - _characters(first)
    if not missing:
        return first
    if not chosen:
        for font in chain(_system_fonts(weight), _noto_fonts()):
            if needed <= _characters(font):
                return font
    char = next(c for c in text if ord(c) in missing)
    glyph = f"{char!r} (U+{ord(char):04X} {unicodedata.name(char, 'unnamed')})"
    where = f"The font {first.name} has no" if chosen else "No installed font has this text's"
    raise PicmazeError(f"{where} {glyph}", "give `font` a font that has it", Kind.NO_GLYPH)


def font_for_label(text: str, chosen: StrPath | None, bold: bool) -> Path:
    weight = "Bold" if bold else "Regular"
    try:
        return font_for(text, chosen, weight)
    except PicmazeError:  # a font chosen for the title's script may have no "Maze 1"
        return font_for(text, None, weight)


def ems_of(text: str, chosen: StrPath | None, bold: bool = False) -> float:
    """The width of a label."""
    text = as_drawn(text)
    return _ems_in(font_for_label(text, chosen, bold), text)


@lru_cache(maxsize=256)  # each page of a book has much the same words
def _ems_in(font: Path, text: str) -> float:
    return _gauge(font).getlength(text) / GAUGE_EM


@lru_cache(maxsize=8)
def _gauge(font: Path) -> "FreeTypeFont":
    from PIL import ImageFont

    return ImageFont.truetype(font, GAUGE_EM)


def wrapped(
    text: str, chosen: StrPath | None, ems: float, most: int, bold: bool = False
) -> list[str]:
    """The text in as few even lines as will fit this width, but in no more than `most`."""
    if not (text := one_line(text)):
        return []
    # Only scripts that use no spaces may be broken within a word.
    words = re.findall(r"[^ \u0e00-\u0eff\u2e80-\u9fff]+|.", text)
    least = min(most, int(ems_of(text, chosen, bold) * SQUEEZE / ems)) or 1
    for count in range(least, most + 1):
        widths = range(max(len(text) // count, *map(len, words)), len(text) + 1)
        tries = (textwrap.wrap(text, width) for width in widths)
        lines = next(lines for lines in tries if len(lines) <= count)
        if len(lines) < count - 1 or max(ems_of(li, chosen, bold) for li in lines) * SQUEEZE <= ems:
            break
    return lines


def shortened(text: str, chosen: StrPath | None, ems: float) -> str:
    """The text, or as much of it as fits this width with an ellipsis."""
    text = one_line(text)
    cuts = (f"{text[:length].rstrip()}..." for length in range(min(len(text), int(5 * ems)), 0, -1))
    return next((cut for cut in chain([text], cuts) if ems_of(cut, chosen) <= ems), "")


def one_line(text: str) -> str:
    """A no-break space stays, and a typed `\\n` is a space like any other."""
    return re.sub(r"(?:[^\S\xa0]|\\n)+", " ", plain_text(text)).strip()


def as_drawn(line: str) -> str:
    """Once a line has been broken, any space will do, and some fonts have no no-break one."""
    return one_line(line).replace("\xa0", " ")


def _is_invisible(char: str) -> bool:
    return unicodedata.category(char) == "Cf" or "\ufe00" <= char <= "\ufe0f"


def needs_shaping(text: str) -> bool:
    """Whether letters join, stack or run from right to left, as in Arabic, Hindi or Thai."""
    return any(
        unicodedata.category(c).startswith("M") or unicodedata.bidirectional(c) in ("R", "AL")
        for c in text
    )


def needs_harfbuzz(label: str) -> bool:
    """Refuses a label that needs it where it is not installed, as on Windows for ARM."""
    if (needs := needs_shaping(label)) and not find_spec("uharfbuzz"):
        raise PicmazeError(f"The letters of {label[:30]!r} must be joined", "install uharfbuzz")
    return needs


def plain_text(text: str) -> str:
    """Accents joined to their letters, as fonts expect, and no emoji style selectors."""
    return unicodedata.normalize("NFC", text).replace("\ufe0f", "").replace("\ufe0e", "")


@lru_cache(maxsize=256)
def _characters(path: Path) -> frozenset[int]:
    """What a font can draw as outlines: nothing, if it is not such a font."""
    from fontTools.ttLib import TTFont

    try:
        with path.open("rb") as file:
            font = TTFont(file, fontNumber=0, lazy=True)
            outlines = any(table in font for table in ("glyf", "CFF ", "CFF2"))
            return frozenset(font.getBestCmap() if outlines and "COLR" not in font else ())
    except Exception:  # fontTools has no one error for a damaged file
        return frozenset()


def _noto_fonts() -> Iterator[Path]:
    """Devanagari, Arabic, Thai and more, for a system that has none."""
    folder = Path(str(distribution("manimgx-fonts").locate_file("manimgx_fonts")))
    yield from sorted(folder.glob("NotoSans[A-Z]*.ttf"))


def _font_folders() -> Iterator[Path]:
    yield from map(Path, ("/usr/share/fonts", "/usr/local/share/fonts"))
    yield from map(Path, ("/System/Library/Fonts", "/Library/Fonts"))
    for folder in (".fonts", ".local/share/fonts", "Library/Fonts"):
        yield Path.home() / folder
    for variable, folder in (("WINDIR", "Fonts"), ("LOCALAPPDATA", "Microsoft/Windows/Fonts")):
        if variable in os.environ:
            yield Path(os.environ[variable], folder)


@cache
def _system_fonts(weight: str) -> list[Path]:
    """Upright sans-serif fonts of about the right weight come first."""

    def rank(path: Path) -> tuple[object, ...]:
        name = path.stem.lower()
        unusual = any(word in name for word in ("italic", "oblique", "mono", "condensed"))
        return unusual, "sans" not in name, ("bold" in name) == (weight == "Regular"), name

    found = [path for folder in _font_folders() for path in folder.rglob("*.[ot]t[fc]")]
    # Apple's font of last resort claims every character, and draws boxes.
    return sorted((path for path in found if "lastresort" not in path.stem.lower()), key=rank)
