"""Many ready pictures on one sheet, each with its id and name."""

from collections.abc import Sequence
from math import ceil, sqrt

from PIL import Image, ImageDraw, ImageFont

from picmaze.errors import PicmazeError
from picmaze.imaging.fonts import font_for
from picmaze.options.paper import Language
from picmaze.subjects.catalogue import Subject
from picmaze.subjects.glyphs import picture_of

# In pixels.
TILE = 240
PICTURE = 160
EM = 17
GAP = 10


def contact_sheet(subjects: Sequence[Subject], language: Language = "en") -> Image.Image:
    labels = [_label(subject, language) for subject in subjects]
    try:
        font = ImageFont.truetype(font_for("".join(labels), None, "Regular"), EM)
    except PicmazeError as error:  # its remedy is an option that a contact sheet lacks
        remedy = "install a font such as Noto Sans CJK, or choose another `language`"
        raise PicmazeError(error.cause, remedy, error.problem.kind) from error
    columns = ceil(sqrt(len(subjects)))
    sheet = Image.new("L", (columns * TILE, ceil(len(subjects) / columns) * TILE), "white")
    pen = ImageDraw.Draw(sheet)
    for number, (subject, label) in enumerate(zip(subjects, labels, strict=True)):
        row, column = divmod(number, columns)
        middle, top = column * TILE + TILE // 2, row * TILE + 2 * GAP
        picture = picture_of(subject, PICTURE)
        sheet.paste(picture, (middle - picture.width // 2, top + (PICTURE - picture.height) // 2))
        pen.text((middle, top + PICTURE + GAP), label, "black", font, anchor="ma", align="center")
    return sheet


def _label(subject: Subject, language: Language) -> str:
    """In English, the id is the name."""
    return subject.id if language == "en" else f"{subject.id}\n{subject.name(language)}"
