"""Vector PDF, with its fonts embedded and nothing transparent."""

import logging
from collections.abc import Iterable
from contextlib import nullcontext
from datetime import UTC, datetime
from pathlib import Path
from typing import IO, TYPE_CHECKING, NamedTuple

from picmaze.colors import WHITE, mix, rgb
from picmaze.errors import PicmazeError
from picmaze.imaging.fonts import as_drawn, font_for_label, needs_harfbuzz, one_line
from picmaze.options.checks import StrPath
from picmaze.output.vector.numbers import fill_in, runs_filled_in
from picmaze.scene.shapes import Label, Layer, Paths, Scene, Window
from picmaze.system.sources import SIGNATURE

if TYPE_CHECKING:
    from fpdf import FPDF

SMALLEST_TEXT = 7  # points, as print on demand asks
CAPS = {"butt": 0, "round": 1, "square": 2}


class About(NamedTuple):
    """A document's metadata."""

    title: str | None
    author: str | None
    language: str


def write_pdf(
    pages: Iterable[Scene], file: IO[bytes], font: StrPath | None = None, about: About | None = None
) -> int:
    """Returns the number of pages. With no `about`, the file has no metadata at all."""
    from fpdf import FPDF  # slow to import

    logging.getLogger("fontTools").setLevel(logging.ERROR)  # it remarks on each table it drops
    pdf = FPDF(unit="pt")
    pdf.set_creation_date(datetime(2000, 1, 1, tzinfo=UTC))  # the same seed gives the same bytes
    for setter, value in zip(
        (pdf.set_title, pdf.set_author, pdf.set_lang), about or (), strict=False
    ):
        if value:
            setter(one_line(value))
    pdf.allow_images_transparency = False  # or every page would be a transparency group
    pdf.set_auto_page_break(False)
    pdf.set_margin(0)
    pdf.c_margin = 0
    pdf.alias_nb_pages(None)  # type: ignore[arg-type]  # or "{nb}" in a title would be replaced
    families: dict[Path, str] = {}

    def paint(scene: Scene) -> None:
        # fpdf2 has no public way to add thousands of lines quickly, so its version is bounded.
        if window := scene.window:
            with pdf.local_context():
                pdf._out(_looking_through(window, pdf.h))
                paint(window.scene)
        pdf._out(_drawing(scene, pdf.h))
        for label in scene.labels:
            text = as_drawn(label.text)
            if (path := font_for_label(text, label.font or font, label.bold)) not in families:
                # Under a name such as "times", fpdf2 would use the reader's font and embed none.
                families[path] = f"font{len(families)}"
                _embed(pdf, path, families[path])
            pdf.set_font(families[path], size=label.size)
            _set(pdf, text, label)

    for scene in pages:
        pdf.add_page(format=scene.size)
        paint(scene)
    file.write(_signed(_undated(pdf)))
    return pdf.pages_count


def _undated(pdf: "FPDF") -> bytes:
    """The finished file. fpdf2 has no option to leave the date out."""
    from fpdf.output import OutputProducer, PDFInfo

    class Undated(OutputProducer):
        def _add_info(self) -> PDFInfo:
            info = super()._add_info()
            del info.creation_date
            return info

    return bytes(pdf.output(output_producer_class=Undated))


def _signed(pdf: bytes) -> bytes:
    """With picmaze's signature as a comment, which is no metadata. At the end, it moves nothing."""
    body, last_keyword, ending = pdf.rpartition(b"startxref")
    return body + f"%{SIGNATURE}\n".encode() + last_keyword + ending


def _embed(pdf: "FPDF", font: Path, family: str) -> None:
    try:
        pdf.add_font(family, fname=font)
    except Exception as error:  # a missing table or suffix: there is no one error for these
        raise PicmazeError(
            f"The font {font} cannot be embedded in a PDF ({error!s:.60})",
            "give `font` a complete .ttf, .otf or .ttc file",
        ) from error


def _set(pdf: "FPDF", text: str, label: Label) -> None:
    pdf.set_text_shaping(needs_harfbuzz(text))
    size = label.size * min(1, label.room / max(1, pdf.get_string_width(text)))
    if size < SMALLEST_TEXT:
        raise PicmazeError(f"{text[:30]!r}... is too long for one line of the page", "shorten it")
    pdf.set_font_size(size)
    channels = list(rgb(label.color))
    pdf.set_text_color(*channels[: 1 if len(set(channels)) == 1 else 3])  # one is black ink alone
    width = pdf.get_string_width(text)
    with pdf.rotation(-90, label.x, label.baseline) if label.down else nullcontext():
        pdf.set_xy(label.x - label.anchor * width, label.baseline - 0.8 * size)
        pdf.cell(width, size, text)


def _ink(color: str, operator: str) -> str:
    """Greys use black ink alone. A lower-case operator is for fills."""
    red, green, blue = (channel / 255 for channel in rgb(color))
    if red == green == blue:
        return f"{red:.3f} {operator[1]}"
    return f"{red:.3f} {green:.3f} {blue:.3f} {operator}"


def _looking_through(window: Window, page_height: float) -> str:
    """A clip and a transform. In a PDF, y runs up."""
    (left, top, right, bottom), scale, shift = window.box, window.scale, window.shift
    clip = f"{left:.2f} {page_height - bottom:.2f} {right - left:.2f} {bottom - top:.2f} re W n"
    rise = (1 - scale) * page_height - shift.imag
    return f"{clip} {scale:.5f} 0 0 {scale:.5f} {shift.real:.3f} {rise:.3f} cm"


def _drawing(scene: Scene, page_height: float) -> str:
    width, height = scene.size
    parts = [f"q 1 0 0 -1 0 {page_height:.2f} cm"]
    if scene.ground:
        parts.insert(0, _drawing(scene.ground, page_height))
    elif scene.background != WHITE:
        parts.append(f"{_ink(scene.background, 'rg')} 0 0 {width:.2f} {height:.2f} re f")
    for layer in scene.layers:
        parts += [
            _paths(layer, each, scene.background) for each in layer.paths() if each.curves.size
        ]
    for polygon in scene.polygons:
        parts.append(_ink(polygon.color, "rg"))
        for outline in (polygon.points, *polygon.more):
            first, *rest = (f"{x:.2f} {y:.2f}" for x, y in outline.tolist())
            parts.append(f"{first} m {' l '.join(rest)} l")
        parts.append("f")
    return "\n".join([*parts, "Q"])


def _paths(layer: Layer, paths: Paths, background: str) -> str:
    rows, color = paths.rows(), mix(background, paths.color, layer.opacity)
    unit, at = complex(layer.pitch * layer.spin / paths.steps), layer.origin
    matrix = " ".join(f"{n:.7f}" for n in (unit.real, unit.imag, -unit.imag, unit.real))
    onward = "{} {} l " if rows.shape[1] == 4 else "{} {} {} {} {} {} c "
    if paths.firsts is None:
        pen = f"{_ink(color, 'RG')} {layer.width / abs(unit):.4f} w {CAPS[paths.cap]} J"
        drawing = pen, fill_in("{} {} m " + onward + "\n", rows), "S"
    else:
        drawing = _ink(color, "rg"), runs_filled_in("\n{} {} m ", onward, rows, paths.firsts), "f"
    return "\n".join([f"q {matrix} {at.real:.3f} {at.imag:.3f} cm", *drawing, "Q"])
