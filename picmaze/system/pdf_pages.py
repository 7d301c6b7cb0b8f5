"""Draw the pages of a PDF, for the page's previews and for a PDF that is given as a picture."""

import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import IO, Any

from PIL import Image

_one_at_a_time = threading.Lock()  # PDFium crashes if two threads call it


@contextmanager
def _opened(file: IO[bytes] | bytes) -> Iterator[Any]:
    import pypdfium2  # slow to import

    with _one_at_a_time, closing(pypdfium2.PdfDocument(file)) as document:
        yield document


def page_sizes(file: IO[bytes] | bytes) -> list[tuple[float, float]]:
    """In points."""
    with _opened(file) as document:
        return [document.get_page_size(number) for number in range(len(document))]


def page_image(file: IO[bytes] | bytes, number: int, side: int) -> Image.Image:
    """`number` counts from 0, and `side` is the longer one, in pixels."""
    with _opened(file) as document, closing(document[number]) as page:
        pixels_a_point = side / max(page.get_size())
        with closing(page.render(pixels_a_point)) as bitmap:
            image: Image.Image = bitmap.to_pil().copy()
        image.info["shown_size"] = page.get_size()
        return image
