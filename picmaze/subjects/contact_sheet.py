"""Draw many ready pictures on one sheet, each with its id and name, for a user to choose from."""

from collections.abc import Sequence
from math import ceil, sqrt

from PIL import Image, ImageDraw, ImageFont

from picmaze.errors import PicmazeError
from picmaze.imaging.fonts import font_for
from picmaze.options.paper import Language
from picmaze.subjects.art import picture_of
from picmaze.subjects.catalogue import Subject

#: Pixels. The side of the square that each subject gets, with room for two lines of label.
TILE = 240
#: Pixels. The longer side of its picture.
PICTURE = 160
#: Pixels. The size of the label's font, at which the longest name fits the tile.
EM = 17
#: Pixels. The space between the picture and its label. There is twice as much above the picture.
GAP = 10


def contact_sheet(subjects: Sequence[Subject], language: Language = "en") -> Image.Image:
    """Return a grey image with the subjects in rows, about as many across as down."""
    labels = [_label(subject, language) for subject in subjects]
    try:
        font = ImageFont.truetype(font_for("".join(labels), None, "Regular"), EM)
    except PicmazeError as error:  # its remedy is to give `font`, which a contact sheet lacks
        remedy = "install a font such as Noto Sans CJK, or choose another `language`"
        raise PicmazeError(error.cause, remedy, error.problem.kind) from error
    columns = ceil(sqrt(len(subjects)))
    rows = ceil(len(subjects) / columns)
    sheet = Image.new("L", (columns * TILE, rows * TILE), "white")
    pen = ImageDraw.Draw(sheet)
    for number, (subject, label) in enumerate(zip(subjects, labels, strict=True)):
        row, column = divmod(number, columns)
        middle = column * TILE + TILE // 2
        top = row * TILE + 2 * GAP
        picture = picture_of(subject, PICTURE)
        picture_left = middle - picture.width // 2
        picture_top = top + (PICTURE - picture.height) // 2
        sheet.paste(picture, (picture_left, picture_top))
        # The anchor "ma" puts the middle of the text's top at this point.
        pen.text((middle, top + PICTURE + GAP), label, "black", font, anchor="ma", align="center")
    return sheet


def _label(subject: Subject, language: Language) -> str:
    """Return the id, with the name beneath it. In English the id is enough."""
    if not subject.nouns:  # its id is an emoji, which the labels' font lacks
        return ""
    return subject.id if language == "en" else f"{subject.id}\n{subject.name(language)}"
