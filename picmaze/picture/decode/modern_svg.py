"""Rewrite what browsers draw and resvg does not: CSS variables, colours, labels and hairlines."""

import re
from collections.abc import Mapping
from contextlib import suppress
from xml.etree.ElementTree import Element, SubElement

_INSIDE = r"(?:[^()]|\((?:[^()]|\([^()]*\))*\))"  # anything, with brackets up to two deep
VARIABLE = re.compile(rf"var\(\s*(--[\w-]+)\s*(?:,({_INSIDE}*))?\)")
LIGHT_DARK = re.compile(rf"light-dark\(({_INSIDE}*?),{_INSIDE}*\)")
NEWER_COLOR = re.compile(
    r"\b(?:color|oklch|oklab|lch|lab|hwb)\([^()]*\)|\b(?:rgb|hsl)a?\([^(),]*\)"
)
DECLARATION = re.compile(r"(--[\w-]+)\s*:\s*([^;{}]+)")
DARK_RULES = re.compile(r"@media[^{]*dark[^{]*\{(?:[^{}]|\{[^{}]*\})*\}")
RULE = re.compile(r"(?:^|(?<=[{}]))([^{}]+)\{([^{}]*(?:stroke-width|vector-effect)[^{}]*)\}")
PROPERTY = re.compile(r"(stroke-width|vector-effect)\s*:\s*([^;\s]+)")
Rules = list[tuple[str, str]]
PIXELS = {"px": 1, "pt": 96 / 72, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96}
HAIRLINE = 0.001  # of the drawing's longer side
MOST_ROUNDS, LONGEST_VALUE = 8, 300  # variables that repeat each other could grow without end
LABEL_SIZE, LINE_HEIGHT = 16, 1.2  # a browser's own


def local_name(name: str) -> str:
    return name.rpartition("}")[2]


def modernise(root: Element) -> None:
    """Variables in a style sheet count everywhere; those in an element's style, within it."""
    sheets = [element for element in root.iter() if local_name(element.tag) == "style"]
    variables = dict(DECLARATION.findall(DARK_RULES.sub("", "".join(s.text or "" for s in sheets))))
    for sheet in sheets:
        sheet.text = _plain_css(sheet.text or "", variables)
    _rewrite(root, variables)
    if (view := _numbers(root.get("viewBox", ""))[2:] or [shown_width(root)])[0]:
        rules = RULE.findall("".join(sheet.text or "" for sheet in sheets))
        _mend_strokes(root, "1", rules, HAIRLINE * max(view), view[0] / shown_width(root))


def shown_width(root: Element) -> float:
    """In CSS pixels, or 0 if it does not say."""
    given = re.fullmatch(r"([\d.]+)(px|pt|mm|cm|in)?", root.get("width", "").strip())
    stated = max(_numbers(given[1]), default=0) * PIXELS[given[2] or "px"] if given else 0
    return stated or [*_numbers(root.get("viewBox", ""))[2:], 0][0]


def _numbers(text: str) -> list[float]:
    return [float(number) for number in re.findall(r"-?(?:\d*\.)?\d+(?:e-?\d\d?)?", text)]


def _mend_strokes(element: Element, width: str, rules: Rules, least: float, pixel: float) -> None:
    """Widen hairlines to the `least` width, and turn a width in screen `pixel`s into user units."""
    for kind, terms in re.findall(r"(matrix|scale)\(([^)]*)\)", element.get("transform", "")):
        a, b, c, d = (_numbers(terms) * 4 or [0.0] * 4)[:4]
        scale = abs(a * d - b * c if kind == "matrix" else a * b) ** 0.5 or 1
        least, pixel = least / scale, pixel / scale
    names = {"*", local_name(element.tag), f"#{element.get('id')}"}
    names |= {f".{name}" for name in element.get("class", "").split()}
    css = [body for selector, body in rules if names & set(re.split(r"[\s,>]+", selector))]
    own = element.get("style", "").strip("; ")
    style = element.attrib | dict(PROPERTY.findall(";".join([*css, own])))
    width = style.get("stroke-width", width)
    if re.fullmatch(r"[\d.e-]+(px)?", width) and (units := max(_numbers(width), default=0)):
        units *= pixel if "non-scaling" in style.get("vector-effect", "") else 1
        element.set("style", f"{own};stroke-width:{max(units, least)}".lstrip(";"))
    for child in element:
        _mend_strokes(child, width, rules, least, pixel)


def _rewrite(element: Element, variables: Mapping[str, str]) -> None:
    if own := dict(DECLARATION.findall(element.get("style", ""))):
        variables = {**variables, **own}
    for key, value in element.items():
        if "(" in value and local_name(key) != "href":
            element.set(key, _plain_css(value, variables))
    if local_name(element.tag) == "switch":
        # A browser takes the first choice. resvg would go on to draw.io's apology for its labels.
        if len(element) and element[0].get("requiredFeatures") and not len(element[0]):
            del element[:]
        labels = [child for child in element if local_name(child.tag) == "foreignObject"]
        for label in labels if len(labels) < len(element) else ():
            element.remove(label)  # it has a fallback
    if local_name(element.tag) == "foreignObject":
        _label_to_text(element)
    for child in element:
        _rewrite(child, variables)


def _plain_css(css: str, variables: Mapping[str, str]) -> str:
    def value_of(use: re.Match[str]) -> str:
        return variables.get(use[1], use[2] or "inherit").strip()[:LONGEST_VALUE]

    longest = 20 * len(css) + LONGEST_VALUE
    for _ in range(MOST_ROUNDS):
        css = LIGHT_DARK.sub(r"\1", VARIABLE.sub(value_of, css))
        if len(css) > longest:
            raise ValueError("its variables repeat each other")
    return NEWER_COLOR.sub(_as_hex, css)


def _as_hex(color: re.Match[str]) -> str:
    from coloraide import Color

    with suppress(ValueError):
        return str(Color(color[0]).convert("srgb").to_string(hex=True))
    return color[0]


def _label_to_text(label: Element) -> None:
    """Replace an HTML label by SVG text, centred in the same box."""
    namespace, lines = label.tag.removesuffix("foreignObject"), _lines_of(label)
    styles = " ".join(part.get("style", "") for part in label.iter())
    sizes = re.findall(r"font(?:-size)?\s*:[^;]*?(\d+(?:\.\d+)?)p[xt]", styles)
    size = float(sizes[-1]) if sizes else LABEL_SIZE
    x, y, width, height = (
        float(found[0]) if (found := re.match(r"-?[\d.]+(?![\d.%])", label.get(key, ""))) else 0
        for key in ("x", "y", "width", "height")
    )
    label.tag, label.text, label[:] = f"{namespace}g", None, []
    weight = "bold" if "bold" in styles else "normal"
    for number, line in enumerate(lines):
        baseline = y + height / 2 + (LINE_HEIGHT * (number - (len(lines) - 1) / 2) + 0.35) * size
        style = f"font-size:{size}px;font-weight:{weight};text-anchor:middle;fill:black;stroke:none"
        where = {"x": str(x + width / 2), "y": str(baseline)}
        SubElement(label, f"{namespace}text", where, style=style).text = line


def _lines_of(label: Element) -> list[str]:
    for part in label.iter():
        part.text, part.tail = (re.sub(r"\s+", " ", text or "") for text in (part.text, part.tail))
        if local_name(part.tag) in ("br", "div", "p", "li"):
            part.text = f"\n{part.text}"
    return [line.strip() for line in "".join(label.itertext()).splitlines() if line.strip()]
