"""Put text as users type it into the form that fonts expect, and say what drawing it will take.

A *label* is a line of text on a page, such as a title.
"""

import re
import unicodedata
from importlib.util import find_spec

from picmaze.errors import PicmazeError

#: A message quotes this many characters of a label.
QUOTED_LENGTH = 30

NO_BREAK_SPACE = "\xa0"
#: The variation selectors that ask for a character as text, and as an emoji.
TEXT_STYLE = "\ufe0e"
EMOJI_STYLE = "\ufe0f"
FIRST_VARIATION_SELECTOR = "\ufe00"
#: A run of white space (but for no-break spaces), or of backslash-n as a user types it.
SPACES = re.compile(r"(?:[^\S\xa0]|\\n)+")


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


def needs_glyph(char: str) -> bool:
    """Whether a character is drawn, unlike spaces, joiners and variation selectors."""
    is_formatting = unicodedata.category(char) == "Cf"
    is_selector = FIRST_VARIATION_SELECTOR <= char <= EMOJI_STYLE
    return not (char.isspace() or is_formatting or is_selector)
