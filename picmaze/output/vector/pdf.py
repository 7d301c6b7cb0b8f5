"""Write the pages of a PDF, with its fonts embedded and nothing transparent.

fpdf2 makes the document and sets the text. The shapes come from `pdf_drawing`, and all but
stickers are vector. Lengths are points.
"""

import io
import logging
import zlib
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, NamedTuple

import numpy as np
from PIL import Image

from picmaze.colors import rgb
from picmaze.errors import PicmazeError
from picmaze.imaging.fonts import pieces_of
from picmaze.imaging.text_forms import as_drawn, needs_harfbuzz, one_line
from picmaze.model.sticker import Sticker, jpeg_of
from picmaze.options.checks import StrPath
from picmaze.output.vector.pdf_drawing import PdfPage, is_grey
from picmaze.scene.shapes import SMALLEST_TEXT, Label
from picmaze.system.signature import SIGNATURE

if TYPE_CHECKING:
    from fpdf import FPDF

#: fpdf2 puts the baseline this share of the text's size below the top of its cell.
BASELINE_IN_CELL = 0.8
#: The file's id is worked out from its date, and the same seed must give the same bytes.
FIXED_DATE = datetime(2000, 1, 1, tzinfo=UTC)
#: In black ink, a colour is this share of the way from its lightness to its darkest channel. By
#: its lightness alone, a yellow crayon would hardly show.
COLOR_AS_SHADE = 0.4
#: Of zlib's 0 to 9. Its usual 6 takes four times as long, to save a twentieth of the file.
COMPRESSION_LEVEL = 4


class About(NamedTuple):
    """A document's metadata."""

    title: str | None
    author: str | None
    language: str


def write_pdf(
    pages: Iterable[PdfPage],
    file: IO[bytes],
    font: StrPath | None = None,
    about: About | None = None,
    in_black_ink: bool = False,
) -> int:
    """Write the pages, and return their number. With no `about`, the file has no metadata at all.

    `font` is for the labels that have none of their own. With `in_black_ink`, stickers are grey.
    """
    pdf = _blank_document()
    if about:
        _describe(pdf, about)
    typesetter = _Typesetter(pdf, font)

    def paint(page: PdfPage) -> None:
        # fpdf2 has no public way to add thousands of lines quickly, so its version is bounded.
        if page.window:  # a part of another page, which shows under this one's own shapes
            with pdf.local_context():
                pdf._out(page.window.operators)
                paint(page.window.page)
        for part in page.drawing:
            if isinstance(part, str):
                pdf._out(part)
            else:  # fpdf2 embeds the same bytes just once, however many pages have them
                jpeg = _in_grey(part) if in_black_ink else part.jpeg
                # It goes in the unit square, which the operators before it have laid on its place.
                pdf.image(io.BytesIO(jpeg), x=0, y=pdf.h - 1, w=1, h=1)
        for label in page.labels:
            typesetter.set(label)

    for page in pages:
        pdf.add_page(format=page.size)
        paint(page)
    file.write(_signed(_finished(pdf)))
    return pdf.pages_count


@lru_cache(maxsize=8)
def _in_grey(sticker: Sticker) -> bytes:
    """Return its JPEG with one channel, which a press prints in black ink alone."""
    picture = sticker.picture()
    darkest_channel = Image.fromarray(np.asarray(picture).min(axis=2))
    return jpeg_of(Image.blend(picture.convert("L"), darkest_channel, COLOR_AS_SHADE))


def _blank_document() -> "FPDF":
    """Return a document with none of fpdf2's own layout: no margins and no page breaks."""
    from fpdf import FPDF  # slow to import

    logging.getLogger("fontTools").setLevel(logging.ERROR)  # it remarks on each table it drops
    pdf = FPDF(unit="pt")
    pdf.set_compression(False)  # `_finished` does that
    pdf.set_creation_date(FIXED_DATE)
    pdf.allow_images_transparency = False  # or every page would be a transparency group
    pdf.set_auto_page_break(False)
    pdf.set_margin(0)
    pdf.c_margin = 0
    pdf.alias_nb_pages(None)  # type: ignore[arg-type]  # or "{nb}" in a title would be replaced
    return pdf


def _describe(pdf: "FPDF", about: About) -> None:
    if about.title:
        pdf.set_title(one_line(about.title))
    if about.author:
        pdf.set_author(one_line(about.author))
    pdf.set_lang(about.language)


def _finished(pdf: "FPDF") -> bytes:
    """Return the file, with no date, and with its pages compressed on every core.

    fpdf2 has no option for either.
    """
    from fpdf.output import OutputProducer, PDFInfo, PDFPage

    class Producer(OutputProducer):
        def _add_info(self) -> PDFInfo:
            info = super()._add_info()
            del info.creation_date
            return info

        def _add_pages(self, _slice: slice = slice(None)) -> list[PDFPage]:
            pages = super()._add_pages(_slice)
            with ThreadPoolExecutor() as threads:  # zlib lets other threads run
                list(threads.map(_compress, [page.contents for page in pages]))
            return pages

    return bytes(pdf.output(output_producer_class=Producer))


def _compress(stream: Any) -> None:
    """Compress one of fpdf2's content streams, in place."""
    from fpdf.syntax import Name

    stream._contents = zlib.compress(stream._contents, COMPRESSION_LEVEL)
    stream.filter = Name("FlateDecode")
    stream.length = len(stream._contents)


def _signed(pdf: bytes) -> bytes:
    """Return the file with picmaze's signature as a comment, which is no metadata.

    It goes near the end, where it moves none of the objects whose offsets the file lists.
    """
    body, last_keyword, ending = pdf.rpartition(b"startxref")
    return body + f"%{SIGNATURE}\n".encode() + last_keyword + ending


class _Typesetter:
    """Sets labels on the present page, and embeds each font when it is first needed."""

    def __init__(self, pdf: "FPDF", usual_font: StrPath | None) -> None:
        self._pdf = pdf
        self._usual_font = usual_font
        self._families: dict[Path, str] = {}

    def set(self, label: Label) -> None:
        """Set a label in the fonts that it needs, smaller if it would be wider than its room."""
        pdf = self._pdf
        text = as_drawn(label.text)
        pieces = pieces_of(text, label.font or self._usual_font, label.bold)

        def take_up(piece: str, font: Path, size: float) -> float:
            """Make ready to set a piece, and return its width."""
            pdf.set_font(self._family_of(font), size=size)
            pdf.set_text_shaping(needs_harfbuzz(piece))
            return pdf.get_string_width(piece)

        def width_at(size: float) -> float:
            return sum(take_up(piece, font, size) for piece, font in pieces)

        squeeze = min(1, label.room / max(1, width_at(label.size)))
        size = label.size * squeeze
        if size < SMALLEST_TEXT:
            raise PicmazeError(
                f"{text[:30]!r}... is too long for one line of the page", "shorten it"
            )

        red, green, blue = rgb(label.color)
        if is_grey(label.color):
            pdf.set_text_color(red)
        else:
            pdf.set_text_color(red, green, blue)
        left = label.x - label.anchor * width_at(size)
        with pdf.rotation(-90, label.x, label.baseline) if label.down else nullcontext():
            pdf.set_xy(left, label.baseline - BASELINE_IN_CELL * size)
            for piece, font in pieces:
                pdf.cell(take_up(piece, font, size), size, piece)

    def _family_of(self, font: Path) -> str:
        """Embed a font if it is new, and return the name by which fpdf2 is to know it.

        That is not its own name, since for one such as "times", fpdf2 would embed nothing.
        """
        if font not in self._families:
            family = f"font{len(self._families)}"
            try:
                self._pdf.add_font(family, fname=font)
            except Exception as error:  # a missing table or suffix: there is no one error for these
                raise PicmazeError(
                    f"The font {font} cannot be embedded in a PDF ({error!s:.60})",
                    "give `font` a complete .ttf, .otf or .ttc file",
                ) from error
            self._families[font] = family
        return self._families[font]
