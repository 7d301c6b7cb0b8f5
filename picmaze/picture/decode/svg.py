"""Rasterise an SVG, after taking out whatever could make it read another file."""

import base64
import gzip
import io
import re
import zlib
from collections import Counter
from typing import IO
from urllib.parse import unquote_to_bytes
from xml.etree import ElementTree

import resvg_py
from PIL import Image

from picmaze.errors import Kind, PicmazeError
from picmaze.imaging.fonts import BUNDLED_FAMILY, bundled_font
from picmaze.picture.decode.modern_svg import local_name, modernise, shown_width
from picmaze.system.data_urls import data_url

MAX_BYTES = 10_000_000
MAX_DEPTH = 100
MAX_ELEMENTS = 100_000
MAX_EMBEDDED_PIXELS = 50_000_000
SIDE = 1000
NAMESPACE = "http://www.w3.org/2000/svg"
EMBEDDED = re.compile(r"\s*data:([^,]*),(.*)", re.DOTALL)
FAMILIES = "font", "serif", "sans_serif", "cursive", "fantasy", "monospace"


def looks_like_svg(head: bytes) -> bool:
    """XML in any encoding, or gzip, as in an .svgz."""
    return head.startswith(b"\x1f\x8b") or head.lstrip(b"\xef\xbb\xbf\xfe\xff\0 \t\r\n")[:1] == b"<"


def render_svg(file: IO[bytes], name: str) -> Image.Image:
    try:
        png = _drawn(svg := _sanitised(file, name))
    except (SyntaxError, ValueError, LookupError, OSError, EOFError, zlib.error) as error:
        raise PicmazeError(
            f"{name} is not a valid SVG ({error})", "export it again, or as a PNG", Kind.DAMAGED
        ) from error
    image = Image.open(io.BytesIO(png))
    if width := shown_width(ElementTree.fromstring(svg)):  # a crop is in a browser's pixels
        image.info["shown_size"] = width, width * image.height / image.width
    return image


def _too_complex(what: str, name: str) -> PicmazeError:
    return PicmazeError(f"{name} {what}", "simplify the SVG, or export it as a PNG")


def _parse(file: IO[bytes], name: str) -> ElementTree.Element:
    data = file.read(MAX_BYTES + 1)
    if data.startswith(b"\x1f\x8b"):
        data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise _too_complex(f"is over {MAX_BYTES // 10**6} MB", name)
    depth = 0
    events = ElementTree.iterparse(io.BytesIO(data.lstrip()), ("start", "end"))
    for count, (event, _) in enumerate(events):
        depth += 1 if event == "start" else -1
        if depth > MAX_DEPTH:
            raise _too_complex(f"is nested more than {MAX_DEPTH} deep", name)
        if count > 2 * MAX_ELEMENTS:
            raise _too_complex(f"has more than {MAX_ELEMENTS:,} elements", name)
    root: ElementTree.Element = events.root  # type: ignore[attr-defined]
    if local_name(root.tag) != "svg":
        raise PicmazeError(f"{name} is a web page or other markup", "save the picture itself")
    if root.tag == "svg":  # as copied out of a web page
        root.set("xmlns", NAMESPACE)
    return root


def _sanitised(file: IO[bytes], name: str, may_embed: bool = True) -> str:
    """The SVG with links only to its own parts and to embedded pictures, as resvg can draw it."""
    root = _parse(file, name)
    modernise(root)
    ids = {f"#{element.get('id')}" for element in root.iter()}
    for element in root.iter():
        for key in [key for key in element.attrib if local_name(key) == "href"]:
            link = element.attrib.pop(key)
            if link in ids and local_name(element.tag) not in ("image", "a"):
                element.set(key, link)
            elif embedded := _embedded(link, name, may_embed):
                element.set(key, embedded)
    _check_size_when_expanded(root, name)
    return ElementTree.tostring(root, "unicode")


def _embedded(link: str, name: str, may_be_svg: bool) -> str | None:
    """A data URL with its true type, which Photoshop does not give. An SVG is drawn first."""
    if not (match := EMBEDDED.match(link)):
        return None
    data = unquote_to_bytes(match[2])
    data = base64.b64decode(data + b"==") if match[1].endswith(";base64") else data
    if looks_like_svg(data[:512]):
        if not may_be_svg:
            return None
        data = _drawn(_sanitised(io.BytesIO(data), name, may_embed=False))
    with Image.open(io.BytesIO(data), formats=["PNG", "JPEG", "GIF", "WEBP"]) as image:
        if image.width * image.height > MAX_EMBEDDED_PIXELS:
            raise _too_complex(
                f"embeds a picture of over {MAX_EMBEDDED_PIXELS // 10**6} megapixels", name
            )
        kind = {"MPO": "jpeg"}.get(str(image.format), str(image.format).lower())
    return data_url(f"image/{kind}", data)


def _drawn(svg: str) -> bytes:
    return resvg_py.svg_to_bytes(
        svg_string=svg,
        width=SIDE,
        height=SIDE,
        dpi=96,
        skip_system_fonts=not re.search(r"<(\w+:)?text\b", svg),
        font_files=[str(bundled_font(weight)) for weight in ("Regular", "Bold")],
        **{f"{family}_family": BUNDLED_FAMILY for family in FAMILIES},  # type: ignore[arg-type]
    )


def _check_size_when_expanded(root: ElementTree.Element, name: str) -> None:
    """`use` elements that repeat each other can make a small file stand for a huge drawing."""
    by_link = {f"#{element.get('id')}": element for element in root.iter()}
    level, total = Counter([root]), 0
    for _ in range(2 * MAX_DEPTH):
        total += level.total()
        if total > MAX_ELEMENTS:
            raise _too_complex(f"repeats its parts to more than {MAX_ELEMENTS:,} elements", name)
        below: Counter[ElementTree.Element] = Counter()
        for element, copies in level.items():
            links = [link for key, link in element.items() if local_name(key) == "href"]
            for child in [*element, *(by_link[link] for link in links if link in by_link)]:
                below[child] += copies
        level = below
    if level:
        raise _too_complex("has parts that refer to each other without end", name)
