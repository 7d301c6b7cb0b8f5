"""Rewrite the newer CSS in an SVG, which browsers draw and resvg does not, as plain values.

    var(--ink, black)           ->  the variable's value, or else black
    light-dark(black, white)    ->  black, since the picture is read as if on a light page
    oklch(0.63 0.26 29)         ->  the nearest colour of the form #rrggbb

This is done with regular expressions, not a full parser. So a variable from a style sheet counts
everywhere, whatever its selector. One from an element's own style counts within that element.
"""

import re
from collections.abc import Mapping
from xml.etree.ElementTree import Element

from picmaze.picture.decode.svg.elements import local_name, style_sheet_text, style_sheets

# Variables that repeat each other could grow without end, so there are limits.
#: Variables may refer to others through this many steps.
MOST_ROUNDS = 8
#: A variable's value is cut off at this many characters.
LONGEST_VALUE = 300
#: A piece of CSS may grow to this many times its length, and one value more.
MOST_GROWTH = 20

#: One character of an argument, or a whole bracketed group that has at most one level inside it.
_ARGUMENT_PIECE = r"(?:[^()]|\((?:[^()]|\([^()]*\))*\))"
VARIABLE_USE = re.compile(rf"var\(\s*(?P<name>--[\w-]+)\s*(?:,(?P<fallback>{_ARGUMENT_PIECE}*))?\)")
VARIABLE_DECLARATION = re.compile(r"(?P<name>--[\w-]+)\s*:\s*(?P<value>[^;{}]+)")
LIGHT_DARK = re.compile(rf"light-dark\((?P<light>{_ARGUMENT_PIECE}*?),{_ARGUMENT_PIECE}*\)")
NEWER_COLOR = re.compile(
    r"\b(?:color|oklch|oklab|lch|lab|hwb)\([^()]*\)"  # a newer colour space
    r"|\b(?:rgb|hsl)a?\([^(),]*\)"  # or an old one, written with spaces in place of commas
)
#: A block such as `@media (prefers-color-scheme: dark) { ... }`, with the rules inside it.
DARK_MODE_RULES = re.compile(r"@media[^{]*dark[^{]*\{(?:[^{}]|\{[^{}]*\})*\}")


def simplify_css(root: Element) -> None:
    """Rewrite the drawing's style sheets and attributes, in place."""
    light_mode_css = DARK_MODE_RULES.sub("", style_sheet_text(root))
    variables = dict(VARIABLE_DECLARATION.findall(light_mode_css))
    for sheet in style_sheets(root):
        sheet.text = _plain_css(sheet.text or "", variables)
    _simplify_attributes(root, variables)


def _simplify_attributes(element: Element, variables: Mapping[str, str]) -> None:
    """Rewrite the attributes of this element and of all that is in it."""
    own_variables = dict(VARIABLE_DECLARATION.findall(element.get("style", "")))
    if own_variables:
        variables = {**variables, **own_variables}
    for key, value in element.items():
        if "(" in value and local_name(key) != "href":
            element.set(key, _plain_css(value, variables))
    if local_name(element.tag) == "foreignObject":  # it holds HTML, which is left to `labels.py`
        return
    for child in element:
        _simplify_attributes(child, variables)


def _plain_css(css: str, variables: Mapping[str, str]) -> str:
    def value_of(use: re.Match[str]) -> str:
        value = variables.get(use["name"], use["fallback"] or "inherit")
        return value.strip()[:LONGEST_VALUE]

    longest = MOST_GROWTH * len(css) + LONGEST_VALUE
    for _ in range(MOST_ROUNDS):
        css = VARIABLE_USE.sub(value_of, css)
        css = LIGHT_DARK.sub(r"\g<light>", css)
        if len(css) > longest:
            raise ValueError("its variables repeat each other")
    return NEWER_COLOR.sub(_as_hex, css)


def _as_hex(match: re.Match[str]) -> str:
    """Return the matched colour as #rrggbb, or as it was if it cannot be read."""
    from coloraide import Color  # slow to import

    color = match[0]
    try:
        return str(Color(color).convert("srgb").to_string(hex=True))
    except ValueError:
        return color
