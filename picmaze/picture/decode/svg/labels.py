"""Replace the HTML labels in an SVG by plain SVG text, since resvg cannot draw HTML.

Diagram tools such as draw.io and Mermaid write each label as HTML, in a `foreignObject` element.
Some put that in a `switch` element, of which a viewer draws the first child that it can, and follow
it with a fallback in plain SVG. Where there is such a fallback, it is used.
"""

import re
from xml.etree.ElementTree import Element, SubElement

from picmaze.picture.decode.svg.elements import local_name

#: A browser's own size of text, in pixels.
DEFAULT_FONT_SIZE = 16
#: A browser's own distance between lines, in font sizes.
LINE_HEIGHT = 1.2
#: From the middle of a line down to its baseline, in font sizes.
BASELINE_DROP = 0.35

#: The size in a `font-size` or `font` property. Points are taken for pixels.
FONT_SIZE = re.compile(r"font(?:-size)?\s*:[^;]*?(\d+(?:\.\d+)?)p[xt]")
#: A number that is not a percentage.
COORDINATE = re.compile(r"-?[\d.]+(?![\d.%])")
#: The HTML elements that start a new line.
LINE_BREAKING_TAGS = ("br", "div", "p", "li")


def replace_html_labels(element: Element) -> None:
    """Rewrite the labels in this element and in all that is in it, in place."""
    if local_name(element.tag) == "switch":
        _prefer_fallback(element)
    if _is_label(element):
        _turn_into_text(element)
    for child in element:
        replace_html_labels(child)


def _is_label(element: Element) -> bool:
    return local_name(element.tag) == "foreignObject"


def _prefer_fallback(switch: Element) -> None:
    """Remove the labels from a `switch` element, if it has anything else to draw."""
    choices = list(switch)
    if not choices:
        return
    # draw.io ends with an empty first choice, which a browser takes, and then an apology for
    # viewers that cannot show its labels. resvg would draw the apology.
    is_empty_test = choices[0].get("requiredFeatures") and len(choices[0]) == 0
    if is_empty_test:
        del switch[:]
        return
    labels = [choice for choice in choices if _is_label(choice)]
    if len(labels) < len(choices):
        for label in labels:
            switch.remove(label)


def _turn_into_text(label: Element) -> None:
    """Make the label a group of `text` elements, one for each line, centred in the same box."""
    lines = _lines_of(label)
    styles = " ".join(part.get("style", "") for part in label.iter())
    sizes = FONT_SIZE.findall(styles)
    size = float(sizes[-1]) if sizes else DEFAULT_FONT_SIZE  # the innermost is the last
    weight = "bold" if "bold" in styles else "normal"
    style = f"font-size:{size}px;font-weight:{weight};text-anchor:middle;fill:black;stroke:none"
    centre_x = _coordinate(label, "x") + _coordinate(label, "width") / 2
    centre_y = _coordinate(label, "y") + _coordinate(label, "height") / 2

    namespace = label.tag.removesuffix("foreignObject")
    label.tag = f"{namespace}g"
    label.text = None
    del label[:]
    for number, line in enumerate(lines):
        lines_below_centre = number - (len(lines) - 1) / 2
        baseline = centre_y + (LINE_HEIGHT * lines_below_centre + BASELINE_DROP) * size
        text = SubElement(label, f"{namespace}text", x=str(centre_x), y=str(baseline), style=style)
        text.text = line


def _coordinate(element: Element, key: str) -> float:
    """Return the number in an attribute, or 0 if it is missing or a percentage."""
    number = COORDINATE.match(element.get(key, ""))
    return float(number[0]) if number else 0


def _lines_of(label: Element) -> list[str]:
    """Return the label's lines of text. As in HTML, only tags break a line.

    The label's own text is altered on the way, which does no harm, as it is about to be replaced.
    """
    for part in label.iter():
        part.text = re.sub(r"\s+", " ", part.text or "")
        part.tail = re.sub(r"\s+", " ", part.tail or "")
        if local_name(part.tag) in LINE_BREAKING_TAGS:
            part.text = f"\n{part.text}"
    lines = [line.strip() for line in "".join(label.itertext()).splitlines()]
    return [line for line in lines if line]
