"""Draw an SVG file as pixels, as a browser would, but without letting it read any other file.

The resvg library does the drawing. Before that, the file's tree of elements is rewritten:

    limits      refuse a file that is too large or deep, or that repeats itself without end
    css         replace CSS variables and new kinds of colour, which resvg does not know
    hairlines   widen the lines that would be too thin to see
    labels      replace HTML labels, as in diagrams, by SVG text

Last, every link is removed but those to the file's own parts and to pictures embedded in it.
"""

import base64
import io
import re
import zlib
from typing import IO
from urllib.parse import unquote_to_bytes
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import resvg_py
from PIL import Image

from picmaze.errors import Kind, PicmazeError
from picmaze.imaging.fonts import BUNDLED_FAMILY, bundled_font
from picmaze.picture.decode.svg.css import simplify_css
from picmaze.picture.decode.svg.elements import CSS_DPI, link_keys, local_name, shown_width
from picmaze.picture.decode.svg.hairlines import widen_hairlines
from picmaze.picture.decode.svg.labels import replace_html_labels
from picmaze.picture.decode.svg.limits import (
    GZIP_SIGNATURE,
    check_embedded_picture,
    check_size_when_expanded,
    parse_within_limits,
)
from picmaze.system.data_urls import data_url

#: Pixels on the longer side at which it is drawn.
SIDE = 1000
NAMESPACE = "http://www.w3.org/2000/svg"
#: What may come before the first "<": byte order marks, the zeros of UTF-16, and white space.
XML_PREAMBLE = b"\xef\xbb\xbf\xfe\xff\0 \t\r\n"
#: Bytes of an embedded picture that are looked at, to tell whether it is an SVG.
HEAD_LENGTH = 512
DATA_URL = re.compile(r"\s*data:(?P<type>[^,]*),(?P<data>.*)", re.DOTALL)
TEXT_ELEMENT = re.compile(r"<(\w+:)?text\b")
#: resvg has a setting for its default font and for each of CSS's generic families.
FONT_SETTINGS = (
    "font_family",
    "serif_family",
    "sans_serif_family",
    "cursive_family",
    "fantasy_family",
    "monospace_family",
)


def looks_like_svg(head: bytes) -> bool:
    """Whether a file's first bytes are XML in any encoding, or gzip, as in an .svgz."""
    return head.startswith(GZIP_SIGNATURE) or head.lstrip(XML_PREAMBLE).startswith(b"<")


def render_svg(file: IO[bytes], name: str) -> Image.Image:
    """Return the drawing as an image. `name` is what messages call it.

    The image's `info["shown_size"]` is the size that a browser would give it, if the file says.
    """
    try:
        svg = _rewritten(file, name, may_embed_svg=True)
        png = _as_png(svg)
    except (SyntaxError, ValueError, LookupError, OSError, EOFError, zlib.error) as error:
        raise PicmazeError(
            f"{name} is not a valid SVG ({error})", "export it again, or as a PNG", Kind.DAMAGED
        ) from error
    image = Image.open(io.BytesIO(png))
    width = shown_width(ElementTree.fromstring(svg))
    if width:
        image.info["shown_size"] = (width, width * image.height / image.width)
    return image


def _rewritten(file: IO[bytes], name: str, may_embed_svg: bool) -> str:
    """Return the text of an SVG that resvg can draw, and that is safe to give to it."""
    root = parse_within_limits(file, name)
    if local_name(root.tag) != "svg":
        raise PicmazeError(f"{name} is a web page or other markup", "save the picture itself")
    if root.tag == "svg":  # it has no namespace, as when it is copied out of a web page
        root.set("xmlns", NAMESPACE)
    simplify_css(root)
    widen_hairlines(root)
    replace_html_labels(root)
    _remove_outside_links(root, name, may_embed_svg)
    check_size_when_expanded(root, name)
    return ElementTree.tostring(root, "unicode")


def _remove_outside_links(root: Element, name: str, may_embed_svg: bool) -> None:
    """Take out every link, and put back only those to the file's own parts or embedded pictures."""
    own_parts = {f"#{element.get('id')}" for element in root.iter()}
    for element in root.iter():
        # An image would take even "#part" for the name of a file, and a hyperlink draws nothing.
        may_use_parts = local_name(element.tag) not in ("image", "a")
        for key in link_keys(element):
            link = element.attrib.pop(key)
            if link in own_parts and may_use_parts:
                element.set(key, link)
            elif embedded := _embedded_picture(link, name, may_embed_svg):
                element.set(key, embedded)


def _embedded_picture(link: str, name: str, may_be_svg: bool) -> str | None:
    """Return a checked data URL for the picture that a link holds, or None if it holds none.

    An embedded SVG could have links of its own, so it is rewritten too, and drawn as a PNG.
    """
    url = DATA_URL.match(link)
    if not url:
        return None
    data = unquote_to_bytes(url["data"])
    if url["type"].endswith(";base64"):
        data = base64.b64decode(data + b"==")  # its padding is often left off
    if looks_like_svg(data[:HEAD_LENGTH]):
        if not may_be_svg:
            return None
        data = _as_png(_rewritten(io.BytesIO(data), name, may_embed_svg=False))
    with Image.open(io.BytesIO(data), formats=["PNG", "JPEG", "GIF", "WEBP"]) as image:
        check_embedded_picture(image, name)
        # Photoshop gives a false type, so Pillow's is used. An MPO is a JPEG with more frames.
        true_type = "jpeg" if image.format == "MPO" else str(image.format).lower()
    return data_url(f"image/{true_type}", data)


def _as_png(svg: str) -> bytes:
    return resvg_py.svg_to_bytes(
        svg_string=svg,
        width=SIDE,
        height=SIDE,
        dpi=CSS_DPI,
        skip_system_fonts=not TEXT_ELEMENT.search(svg),  # they are slow to load
        font_files=[str(bundled_font(weight)) for weight in ("Regular", "Bold")],
        **dict.fromkeys(FONT_SETTINGS, BUNDLED_FAMILY),  # type: ignore[arg-type]
    )
