"""Give the strokes of an SVG widths at which resvg draws them as a viewer sees them.

Two kinds of stroke need it. A *hairline*, as in a file for a laser cutter, is so thin that it would
leave the picture blank, so it is widened. A *non-scaling* stroke has its width in screen pixels,
but resvg takes that for the drawing's own units, and may draw a blot. So it is converted.

The units change wherever an element is scaled, and widths are inherited. So the tree is walked from
its root, and each element is given its width outright, in its own `style` attribute.
"""

import re
from typing import NamedTuple
from xml.etree.ElementTree import Element

from picmaze.picture.decode.svg.elements import (
    local_name,
    numbers_in,
    shown_width,
    style_sheet_text,
    view_size,
)

#: The thinnest stroke, as a share of the drawing's longer side: one pixel, as it is drawn.
THINNEST = 0.001
#: SVG's stroke width where none is given.
DEFAULT_WIDTH = "1"

#: A rule of a style sheet that says something about the width of strokes.
STROKE_RULE = re.compile(
    r"(?:^|(?<=[{}]))"  # it starts the sheet, or follows a brace
    r"(?P<selector>[^{}]+)"
    r"\{(?P<body>[^{}]*(?:stroke-width|vector-effect)[^{}]*)\}"
)
STROKE_PROPERTY = re.compile(r"(?P<name>stroke-width|vector-effect)\s*:\s*(?P<value>[^;\s]+)")
SELECTOR_SEPARATORS = re.compile(r"[\s,>]+")
SCALING_TRANSFORM = re.compile(r"(?P<kind>matrix|scale)\((?P<terms>[^)]*)\)")
#: A width in the drawing's own units. Those in others, such as mm or %, are left alone.
PLAIN_WIDTH = re.compile(r"[\d.e-]+(px)?")

#: The selector and the body of each rule.
Rules = list[tuple[str, str]]


class _Lengths(NamedTuple):
    """Two lengths, in the units of the element at hand."""

    thinnest: float
    screen_pixel: float


def widen_hairlines(root: Element) -> None:
    """Set the width of every stroke, in place. Nothing is done if the drawing gives no size."""
    # With no viewBox, its own units are those of the screen.
    size = view_size(root) or [shown_width(root)]
    width = size[0]
    if not width:
        return
    lengths = _Lengths(thinnest=THINNEST * max(size), screen_pixel=width / shown_width(root))
    _set_widths(root, DEFAULT_WIDTH, STROKE_RULE.findall(style_sheet_text(root)), lengths)


def _set_widths(element: Element, inherited_width: str, rules: Rules, lengths: _Lengths) -> None:
    """Set the stroke width of this element, and of all that is in it."""
    for kind, terms in SCALING_TRANSFORM.findall(element.get("transform", "")):
        scale = _scale_of(kind, numbers_in(terms))
        lengths = _Lengths(lengths.thinnest / scale, lengths.screen_pixel / scale)

    own_style = element.get("style", "").strip("; ")
    # Later sources override earlier ones: attributes, then style sheets, then its own style.
    css = ";".join([*_matching_rules(element, rules), own_style])
    properties = element.attrib | dict(STROKE_PROPERTY.findall(css))
    stated_width = properties.get("stroke-width", inherited_width)

    # A plain width has at most one number. Any other counts as 0, and so is left alone.
    width = max(numbers_in(stated_width), default=0) if PLAIN_WIDTH.fullmatch(stated_width) else 0
    if width:  # a width of 0 means no stroke
        if "non-scaling" in properties.get("vector-effect", ""):
            width *= lengths.screen_pixel
        width = max(width, lengths.thinnest)
        element.set("style", f"{own_style};stroke-width:{width}".lstrip(";"))
    for child in element:
        _set_widths(child, stated_width, rules, lengths)


def _scale_of(kind: str, terms: list[float]) -> float:
    """Return the factor by which a transform changes lengths: the root of its change of area."""
    if not terms:
        return 1
    # Terms that are left out repeat those that are given, so that scale(2) is scale(2, 2).
    a, b, c, d = (terms * 4)[:4]
    area_factor = a * d - b * c if kind == "matrix" else a * b
    return float(abs(area_factor) ** 0.5) or 1


def _matching_rules(element: Element, rules: Rules) -> list[str]:
    """Return the bodies of the rules whose selectors mention the element's tag, id or a class."""
    names = {"*", local_name(element.tag), f"#{element.get('id')}"}
    names |= {f".{name}" for name in element.get("class", "").split()}
    return [body for selector, body in rules if names & set(SELECTOR_SEPARATORS.split(selector))]
