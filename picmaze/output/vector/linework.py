"""Layers of bare lines for a machine to follow, as SVG or DXF."""

from collections.abc import Iterator, Sequence
from typing import IO, NamedTuple

from picmaze.model.curves import Points
from picmaze.system.sources import SIGNATURE

INKSCAPE = "http://www.inkscape.org/namespaces/inkscape"
#: DXF numbers its colours. These are the first six.
DXF_COLORS = "#ff0000", "#ffff00", "#00ff00", "#00ffff", "#0000ff", "#ff00ff"
DXF_MILLIMETRES = 4
SAME_POINT = 1e-4  # mm


class Lines(NamedTuple):
    name: str
    color: str
    #: In the order to draw them. One that ends where it starts is closed.
    strokes: Sequence[Points]


class Linework(NamedTuple):
    """Lengths are millimetres, and y runs down."""

    size: tuple[float, float]
    pen: float
    layers: Sequence[Lines]


def write_layered_svg(work: Linework, file: IO[bytes]) -> None:
    """With Inkscape's layers. Plotting programs choose one by the number that starts its label."""
    width, height = (f"{round(side, 2):g}" for side in work.size)
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" xmlns:inkscape="{INKSCAPE}" '
        f'width="{width}mm" height="{height}mm" viewBox="0 0 {width} {height}">',
        f"<!-- {SIGNATURE} -->",
    ]
    for number, layer in enumerate(work.layers, 1):
        lines.append(
            f'<g id="{layer.name}" inkscape:groupmode="layer" '
            f'inkscape:label="{number} {layer.name}" fill="none" stroke="{layer.color}" '
            f'stroke-width="{work.pen:g}" stroke-linecap="round" stroke-linejoin="round">'
        )
        for points, is_closed in _outlines(layer):
            spots = " ".join(f"{spot.real:.3f},{spot.imag:.3f}" for spot in points)
            lines.append(f'<{"polygon" if is_closed else "polyline"} points="{spots}"/>')
        lines.append("</g>")
    file.write("\n".join([*lines, "</svg>\n"]).encode())


def write_dxf(work: Linework, file: IO[bytes]) -> None:
    """Release 12, which every program reads: pairs of lines, a group code and then its value."""
    text = [
        _groups(999, SIGNATURE, 0, "SECTION", 2, "HEADER", 9, "$ACADVER", 1, "AC1009"),
        _groups(9, "$INSUNITS", 70, DXF_MILLIMETRES, 0, "ENDSEC", 0, "SECTION", 2, "TABLES"),
        _groups(0, "TABLE", 2, "LTYPE", 70, 1, 0, "LTYPE", 2, "CONTINUOUS", 70, 0, 3, "Solid"),
        _groups(72, 65, 73, 0, 40, 0, 0, "ENDTAB", 0, "TABLE", 2, "LAYER", 70, len(work.layers)),
    ]
    for layer in work.layers:
        color = 1 + DXF_COLORS.index(layer.color)
        text.append(_groups(0, "LAYER", 2, layer.name, 70, 0, 62, color, 6, "CONTINUOUS"))
    text.append(_groups(0, "ENDTAB", 0, "ENDSEC", 0, "SECTION", 2, "ENTITIES"))
    for layer in work.layers:
        vertex = _groups(0, "VERTEX", 8, layer.name, 10, "{:.3f}", 20, "{:.3f}")
        for points, is_closed in _outlines(layer):
            text.append(_groups(0, "POLYLINE", 8, layer.name, 66, 1, 10, 0, 20, 0, 70, +is_closed))
            text += (vertex.format(spot.real, work.size[1] - spot.imag) for spot in points)
            text.append(_groups(0, "SEQEND", 8, layer.name))
    file.write("".join([*text, _groups(0, "ENDSEC", 0, "EOF")]).encode())


def _groups(*codes_and_values: object) -> str:
    return "".join(f"{each}\n" for each in codes_and_values)


def _outlines(layer: Lines) -> Iterator[tuple[list[complex], bool]]:
    """Each stroke's points, and whether it is closed. Then its first point is not repeated."""
    for stroke in layer.strokes:
        points = stroke.tolist()
        is_closed = len(points) > 3 and abs(points[0] - points[-1]) < SAME_POINT
        yield points[: len(points) - is_closed], is_closed
