"""Refuse an SVG that would take too much time or memory to draw.

A small file can stand for a huge drawing: it may be compressed, embed a huge picture, or have parts
that repeat each other. So each limit is checked before the work that it guards is done.
"""

import gzip
import io
from collections import Counter
from typing import IO
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from PIL import Image

from picmaze.errors import PicmazeError
from picmaze.picture.decode.svg.elements import link_keys

#: The size of the file, once it is uncompressed.
MAX_BYTES = 10_000_000
#: Elements inside one another. They are walked by recursion, which has its own limit.
MAX_DEPTH = 100
#: The same, counting the parts that are reached by links. Only a ring of links goes deeper.
MAX_LINKED_DEPTH = 2 * MAX_DEPTH
#: Elements, counting each time that one is repeated.
MAX_ELEMENTS = 100_000
#: Pixels in one embedded picture, which resvg decodes at full size.
MAX_EMBEDDED_PIXELS = 50_000_000

GZIP_SIGNATURE = b"\x1f\x8b"


def parse_within_limits(file: IO[bytes], name: str) -> Element:
    """Parse XML, which may be gzipped, and return its root. Stops as soon as a limit is passed."""
    data = file.read(MAX_BYTES + 1)
    if data.startswith(GZIP_SIGNATURE):
        data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise _too_complex(f"{name} is over {MAX_BYTES // 10**6} MB")
    depth = 0
    events = ElementTree.iterparse(io.BytesIO(data.lstrip()), ("start", "end"))
    for events_so_far, (event, _) in enumerate(events):
        depth += 1 if event == "start" else -1
        if depth > MAX_DEPTH:
            raise _too_complex(f"{name} is nested more than {MAX_DEPTH} deep")
        if events_so_far > 2 * MAX_ELEMENTS:  # each has a start and an end
            raise _too_complex(f"{name} has more than {MAX_ELEMENTS:,} elements")
    root: Element = events.root  # type: ignore[attr-defined]
    return root


def check_embedded_picture(image: Image.Image, name: str) -> None:
    if image.width * image.height > MAX_EMBEDDED_PIXELS:
        megapixels = MAX_EMBEDDED_PIXELS // 10**6
        raise _too_complex(f"{name} embeds a picture of over {megapixels} megapixels")


def check_size_when_expanded(root: Element, name: str) -> None:
    """Refuse a drawing that has too many elements once each link stands for a copy of its target.

    The copies are only counted, one level of the expanded tree at a time, and never made.
    """
    element_by_link = {f"#{element.get('id')}": element for element in root.iter()}
    copies_on_level = Counter([root])
    total = 0
    for _ in range(MAX_LINKED_DEPTH):
        total += copies_on_level.total()
        if total > MAX_ELEMENTS:
            raise _too_complex(f"{name} repeats its parts to more than {MAX_ELEMENTS:,} elements")
        copies_below: Counter[Element] = Counter()
        for element, copies in copies_on_level.items():
            links = [element.attrib[key] for key in link_keys(element)]
            targets = [element_by_link[link] for link in links if link in element_by_link]
            for child in [*element, *targets]:
                copies_below[child] += copies
        copies_on_level = copies_below
    if copies_on_level:
        raise _too_complex(f"{name} has parts that refer to each other without end")


def _too_complex(cause: str) -> PicmazeError:
    return PicmazeError(cause, "simplify the SVG, or export it as a PNG")
