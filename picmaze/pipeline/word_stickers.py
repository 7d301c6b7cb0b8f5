"""Set words in real type on a sign, so that they can stand in a scene as a sticker."""

from math import sqrt

from PIL import Image, ImageDraw, ImageFont

from picmaze.errors import PicmazeError
from picmaze.imaging.text_forms import plain_text
from picmaze.model.sticker import Sticker
from picmaze.options.checks import StrPath
from picmaze.scene.marks import plate
from picmaze.words.fat_letters import fat_font_for
from picmaze.words.text import MAX_CHARACTERS
from picmaze.words.wrapping import line_breaks

#: Pixels. The size at which the ways to break the words into lines are compared.
TRIAL_EM = 100
#: The way is chosen whose block is nearest to this many times as wide as it is high.
BEST_ASPECT = 2.2
#: Ems. The room round the words, and the radius of the sign's corners.
MARGIN = 0.36
CORNER = 0.4
#: Ems. The width of the sign's edge.
EDGE = 0.13
FACE_COLOR = "#fff8e1"
EDGE_COLOR = "#ffbe2e"
WORDS_COLOR = "#c81e6a"


def sticker_of_words(text: str, chosen_font: StrPath | None, size: int) -> Sticker:
    """Return a sticker of about as many pixels as a square of this size."""
    text = plain_text(text).replace("\\n", "\n").strip()
    if not 0 < len(text) <= MAX_CHARACTERS:
        raise PicmazeError(f"The text has {len(text)} characters", f"give 1 to {MAX_CHARACTERS}")
    path = fat_font_for(text, chosen_font)
    trial_font = ImageFont.truetype(path, TRIAL_EM)

    def sides_of(words: str) -> tuple[float, float]:
        left, top, right, bottom = _box_of(words, trial_font)
        return right - left + 2 * MARGIN * TRIAL_EM, bottom - top + 2 * MARGIN * TRIAL_EM

    def how_far_from_best(words: str) -> float:
        width, height = sides_of(words)
        return abs(width / height - BEST_ASPECT)

    words = min(map("\n".join, line_breaks(text)), key=how_far_from_best)
    width, height = sides_of(words)
    # The size of type at which the sign's area is `size` squared.
    em = TRIAL_EM * size / sqrt(width * height)
    font = ImageFont.truetype(path, em)
    left, top, right, bottom = _box_of(words, font)
    margin = MARGIN * em
    sides = int(right - left + 2 * margin), int(bottom - top + 2 * margin)
    sign = Image.new("RGB", sides, EDGE_COLOR)
    draw = ImageDraw.Draw(sign)
    edge = EDGE * em
    face = edge, edge, sign.width - edge, sign.height - edge
    draw.rounded_rectangle(face, (CORNER - EDGE) * em, FACE_COLOR)
    draw.text((margin - left, margin - top), words, WORDS_COLOR, font, align="center")
    # The product turns rows of x and y into points, x + yj.
    outline = plate((0, 0, *sign.size), CORNER * em, EDGE_COLOR).points @ [1, 1j]
    return Sticker.of(sign, outline)


def _box_of(words: str, font: ImageFont.FreeTypeFont) -> tuple[float, float, float, float]:
    return ImageDraw.Draw(Image.new("1", (1, 1))).textbbox((0, 0), words, font, align="center")
