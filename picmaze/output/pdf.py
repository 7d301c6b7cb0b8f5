"""Vector PDF, with its fonts embedded and nothing transparent."""

import logging
from collections.abc import Iterable
from datetime import UTC, datetime
from functools import cache
from typing import IO

import numpy as np
from fpdf import FPDF

from picmaze.errors import PicmazeError
from picmaze.fonts import font_for, needs_shaping, plain_text
from picmaze.options import StrPath
from picmaze.output.numbers import fill_in
from picmaze.scene.shapes import Label, Lattice, Scene, mix, rgb

SMALLEST_TEXT = 7  # points, as print on demand asks
CAPS = {"butt": 0, "round": 1, "square": 2}
# Curves are set out in ninths of a half pitch: 5/9 of the way makes a quarter circle.
FINE, HANDLE = 9, 4


def write_pdf(pages: Iterable[Scene], file: IO[bytes], font: StrPath | None = None) -> None:
    logging.getLogger("fontTools").setLevel(logging.ERROR)  # it remarks on each table it drops
    pdf = FPDF(unit="pt")
    pdf.set_creation_date(datetime(2000, 1, 1, tzinfo=UTC))  # the same seed gives the same bytes
    pdf.set_creator("picmaze")
    pdf.set_auto_page_break(False)
    pdf.set_margin(0)
    pdf.c_margin = 0
    pdf.alias_nb_pages(None)  # type: ignore[arg-type]  # or "{nb}" in a title would be replaced

    @cache
    def family(text: str, bold: bool) -> str:
        weight = "Bold" if bold else "Regular"
        try:
            path = font_for(text, font, weight)
        except PicmazeError:  # a font chosen for the title's script may have no "Maze 1"
            path = font_for(text, None, weight)
        if (name := path.stem.lower()) not in pdf.fonts:
            pdf.add_font(name, fname=path)
        return name

    for scene in pages:
        pdf.add_page(format=scene.size)
        # fpdf2 has no public way to add thousands of lines quickly.
        pdf._out(_drawing(scene))
        for label in scene.labels:
            text = " ".join(plain_text(label.text).split())
            pdf.set_font(family(text, label.bold), size=label.size)
            _set(pdf, text, label)
    file.write(pdf.output())


def _set(pdf: FPDF, text: str, label: Label) -> None:
    pdf.set_text_shaping(needs_shaping(text))
    size = label.size * min(1, label.room / max(1, pdf.get_string_width(text)))
    if size < SMALLEST_TEXT:
        raise PicmazeError(f"{text[:30]!r}... is too long for one line of the page; shorten it.")
    pdf.set_font_size(size)
    pdf.set_text_color(*rgb(label.color).astype(int).tolist())
    width = pdf.get_string_width(text)
    pdf.set_xy(label.x - label.anchor * width, label.baseline - 0.8 * size)
    pdf.cell(width, size, text)


def _ink(color: str, operator: str) -> str:
    """Greys use black ink alone. A lower-case operator is for fills."""
    red, green, blue = rgb(color) / 255
    if red == green == blue:
        return f"{red:.3f} {operator[1]}"
    return f"{red:.3f} {green:.3f} {blue:.3f} {operator}"


def _drawing(scene: Scene) -> str:
    width, height = scene.size
    parts = [f"q 1 0 0 -1 0 {height:.2f} cm"]
    if scene.background != "#ffffff":
        parts.append(f"{_ink(scene.background, 'rg')} 0 0 {width:.2f} {height:.2f} re f")
    parts += [_lattice(lattice, scene.background) for lattice in scene.lattices]
    for polygon in scene.polygons:
        first, *rest = (f"{x:.2f} {y:.2f}" for x, y in polygon.points.tolist())
        parts.append(f"{_ink(polygon.color, 'rg')} {first} m {' l '.join(rest)} l f")
    return "\n".join([*parts, "Q"])


def _lattice(lattice: Lattice, background: str) -> str:
    fine = FINE if lattice.form == "round" else 1
    (left, top), unit = lattice.origin, lattice.pitch / 2 / fine
    parts = [f"q {unit:.5f} 0 0 {unit:.5f} {left:.3f} {top:.3f} cm {lattice.width / unit:.4f} w"]
    for strokes in lattice.strokes():
        color = mix(background, strokes.color, lattice.opacity)
        parts.append(f"{_ink(color, 'RG')} {CAPS[strokes.cap]} J")
        for runs, direction in ((strokes.across, [1, 0]), (strokes.down, [0, 1])):
            ends = np.hstack([runs[:, :2], runs[:, :2] + runs[:, 2:] * direction])
            parts.append(fill_in("{} {} m {} {} l\n", fine * ends))
        (x, y), (east, south) = fine * strokes.bends.T[:2], strokes.bends.T[2:]
        curves = [
            x + FINE * east,
            y,
            x + HANDLE * east,
            y,
            x,
            y + HANDLE * south,
            x,
            y + FINE * south,
        ]
        parts += [fill_in("{} {} m {} {} {} {} {} {} c\n", np.stack(curves, axis=1)), "S"]
    return "\n".join([*parts, "Q"])
