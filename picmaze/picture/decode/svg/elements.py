"""Read names, numbers and sizes from the elements of an SVG, as ElementTree has parsed them."""

import re
from xml.etree.ElementTree import Element

#: CSS defines this many of its pixels to an inch.
CSS_DPI = 96
PIXELS_PER_UNIT = {
    "px": 1,
    "pt": CSS_DPI / 72,
    "mm": CSS_DPI / 25.4,
    "cm": CSS_DPI / 2.54,
    "in": CSS_DPI,
}
ABSOLUTE_LENGTH = re.compile(r"(?P<number>[\d.]+)(?P<unit>px|pt|mm|cm|in)?")
#: Such as 12, -0.5, .5 or 1e-3.
NUMBER = re.compile(r"-?(?:\d*\.)?\d+(?:e-?\d\d?)?")


def local_name(name: str) -> str:
    """Return a tag or an attribute's name without the "{namespace}" that ElementTree puts first."""
    return name.rpartition("}")[2]


def link_keys(element: Element) -> list[str]:
    """Return the names of the element's attributes that are links: `href`, in any namespace."""
    return [key for key in element.attrib if local_name(key) == "href"]


def style_sheets(root: Element) -> list[Element]:
    return [element for element in root.iter() if local_name(element.tag) == "style"]


def style_sheet_text(root: Element) -> str:
    """Return the CSS of all the drawing's style sheets together."""
    return "".join(sheet.text or "" for sheet in style_sheets(root))


def numbers_in(text: str) -> list[float]:
    return [float(number) for number in NUMBER.findall(text)]


def view_size(root: Element) -> list[float]:
    """Return the width and height of the drawing in its own units, or [] if it does not say."""
    return numbers_in(root.get("viewBox", ""))[2:]  # after its left and top


def shown_width(root: Element) -> float:
    """Return the drawing's width in a browser, in CSS pixels, or 0 if it does not say."""
    length = ABSOLUTE_LENGTH.fullmatch(root.get("width", "").strip())
    if length:
        number = max(numbers_in(length["number"]), default=0)  # it may be malformed, as "." is
        if number:
            return number * PIXELS_PER_UNIT[length["unit"] or "px"]
    size = view_size(root)
    return size[0] if size else 0
