"""Reading PDFs back, without picmaze's own code."""

import ctypes
import re
from pathlib import Path

import numpy as np
import pypdfium2 as pdfium
from scipy import ndimage

DPI = 150


def pages(path="book.pdf"):
    return list(pdfium.PdfDocument(Path(path).read_bytes()))


def words_on(page):
    return page.get_textpage().get_text_range()


def greys(page):
    return page.render(DPI / 72, grayscale=True).to_numpy().copy()


def two_largest(dark):
    """A maze's walls are two trees."""
    labels, count = ndimage.label(dark, np.ones((3, 3)))
    second, first = np.argsort(np.bincount(labels[dark], minlength=count + 1))[-2:]
    return dark & ((labels == first) | (labels == second))


def walls_on(page):
    return two_largest(greys(page) < 128)


def stroke_width(path):
    width = ctypes.c_float()
    pdfium.raw.FPDFPageObj_GetStrokeWidth(path, width)
    return width.value * abs(path.get_matrix().a)


def margins_in_inches(page):
    marked = greys(page) < 250
    (top, bottom), (left, right) = (np.flatnonzero(marked.any(axis))[[0, -1]] for axis in (1, 0))
    return np.array([left, top, marked.shape[1] - right, marked.shape[0] - bottom]) / DPI


def texts(path="book.pdf"):
    """Each page's words, on one line."""
    return [" ".join(words_on(page).split()) for page in pages(path)]


def letters_on(page):
    """The size in points of each letter, and its left, bottom, right and top in inches."""
    text = page.get_textpage()
    found = [at for at in range(text.count_chars()) if text.get_text_range(at, 1).strip()]
    sizes = np.array([pdfium.raw.FPDFText_GetFontSize(text, at) for at in found])
    return sizes, np.array([text.get_charbox(at) for at in found]).reshape(-1, 4) / 72


def _is_stroked(path):
    fill, stroke = ctypes.c_int(), ctypes.c_int()
    pdfium.raw.FPDFPath_GetDrawMode(path, fill, stroke)
    return stroke.value


def line_widths(page):
    return map(stroke_width, filter(_is_stroked, page.get_objects([pdfium.raw.FPDF_PAGEOBJ_PATH])))


def check_printable(path):
    """KDP's rules for any file: lines, text, fonts, and what must not be there."""
    data = Path(path).read_bytes()
    assert data.count(b"/FontFile") == data.count(b"/Type /FontDescriptor") > 0
    banned = rb"/Subtype /Image|/ExtGState|/SMask|/Group|/Annots|/Outlines|/Encrypt|/Type1"
    assert not re.search(banned, data)
    for page in pages(path):
        assert min(line_widths(page), default=1) >= 0.75
        assert letters_on(page)[0].min(initial=7) >= 7


def check_kdp_inside(path, trim):
    """For a book of up to 150 pages with no bleed."""
    check_printable(path)
    assert 24 <= len(pages(path)) <= 150
    assert len(pages(path)) % 2 == 0
    for number, page in enumerate(pages(path), 1):
        assert np.allclose(page.get_size(), np.multiply(trim, 72), atol=0.01)
        if any(True for _ in page.get_objects()):
            least = [0.375, 0.25, 0.25, 0.25] if number % 2 else [0.25, 0.25, 0.375, 0.25]
            assert (margins_in_inches(page) >= least).all(), number


def check_kdp_cover(path, trim, page_count, inches_a_page=0.002252):
    check_printable(path)
    (page,), spine, bleed = pages(path), page_count * inches_a_page, 0.125
    width, height = 2 * (bleed + trim[0]) + spine, 2 * bleed + trim[1]
    assert np.allclose(page.get_size(), (72 * width, 72 * height), atol=0.01)
    shades, fold = greys(page)[:-1, :-1], bleed + trim[0]  # the last pixels lie partly outside
    assert max(shades[[0, -1]].max(), shades[:, [0, -1]].max()) < 200, "it must bleed"
    right, bottom = (round(DPI * (edge - 0.25)) for edge in (fold, height - bleed))
    barcode = shades[bottom - round(1.2 * DPI) + 1 : bottom - 1, right - 2 * DPI + 1 : right - 1]
    assert barcode.min() == 255
    lefts, bottoms, rights, tops = letters_on(page)[1].T
    assert min(lefts.min(), bottoms.min(), width - rights.max(), height - tops.max()) > bleed + 0.25
    on_spine = (rights > fold - 0.25) & (lefts < fold + spine + 0.25)
    assert on_spine.any() <= (page_count > 79)
    assert (lefts[on_spine] >= fold + 0.0625).all()
    assert (rights[on_spine] <= fold + spine - 0.0625).all()
    return on_spine.any()


def _box_of(thing, page):
    """Left, top, right and bottom, in points from the page's top left corner."""
    left, bottom, right, top = thing.get_bounds()
    return np.array([left, page.get_height() - top, right, page.get_height() - bottom])


def lines_of_text_on(page):
    """The words and the box of each."""
    text = page.get_textpage()
    lines = page.get_objects([pdfium.raw.FPDF_PAGEOBJ_TEXT], textpage=text)
    return [(line.extract(), _box_of(line, page)) for line in lines]


def strokes_on(page):
    """The box of each path that is drawn with a pen, less the padding that pdfium adds."""
    paths = filter(_is_stroked, page.get_objects([pdfium.raw.FPDF_PAGEOBJ_PATH]))
    return [
        _box_of(path, page) + np.array([1, 1, -1, -1]) * stroke_width(path) / 2 for path in paths
    ]


def drawings_on(page):
    """The boxes of the mazes' strokes, and of the long level lines that are no part of a maze."""
    paths = page.get_objects([pdfium.raw.FPDF_PAGEOBJ_PATH])
    mazes, fills = (
        strokes_on(page),
        (_box_of(path, page) for path in paths if not _is_stroked(path)),
    )
    rules = [box for box in fills if box[2] - box[0] > 20 * (box[3] - box[1])]
    # A maze's stones and trail lie within its walls, which are drawn last.
    outermost = [
        box
        for at, box in enumerate(mazes)
        if not any(_mostly_in(box, later) for later in mazes[at + 1 :])
    ]
    return outermost, rules


def _mostly_in(inner, outer):
    shared = (np.minimum(inner[2:], outer[2:]) - np.maximum(inner[:2], outer[:2])).clip(0)
    return shared.prod() > 0.5 * np.prod(inner[2:] - inner[:2])


def without_text(page):
    for line in page.get_objects([pdfium.raw.FPDF_PAGEOBJ_TEXT]):
        pdfium.raw.FPDFTextObj_SetTextRenderMode(line, pdfium.raw.FPDF_TEXTRENDERMODE_INVISIBLE)
    return page
