"""Reading PDFs back, without picmaze's own code."""

import ctypes
import re
from pathlib import Path

import numpy as np
import pypdfium2 as pdfium
from scipy import ndimage

DPI = 200


def pages(path="book.pdf"):
    return list(pdfium.PdfDocument(Path(path).read_bytes()))


def words_on(page):
    return page.get_textpage().get_text_range()


def greys(page):
    return np.asarray(page.render(DPI / 72).to_pil().convert("L"))


def two_largest(dark):
    """A maze's walls are two trees."""
    labels, _ = ndimage.label(dark)
    sizes = np.bincount(labels.ravel())
    sizes[0] = 0
    return np.isin(labels, np.argsort(sizes)[-2:])


def walls_on(page):
    return two_largest(greys(page) < 128)


def stroke_width(path):
    width = ctypes.c_float()
    pdfium.raw.FPDFPageObj_GetStrokeWidth(path, width)
    return width.value * abs(path.get_matrix().a)


def margins_in_inches(page):
    marked = greys(page) < 250
    (top, left), (bottom, right) = np.argwhere(marked).min(0), np.argwhere(marked).max(0)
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


def line_widths(page):
    for path in page.get_objects([pdfium.raw.FPDF_PAGEOBJ_PATH]):
        fill, stroke = ctypes.c_int(), ctypes.c_int()
        pdfium.raw.FPDFPath_GetDrawMode(path, fill, stroke)
        if stroke.value:
            yield stroke_width(path)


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
