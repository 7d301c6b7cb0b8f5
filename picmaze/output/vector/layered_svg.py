"""Toolpaths as an SVG in millimetres, with a layer of Inkscape's for each of theirs."""

from typing import IO

from picmaze.output.vector.toolpaths import Toolpaths
from picmaze.system.signature import SIGNATURE

INKSCAPE = "http://www.inkscape.org/namespaces/inkscape"


def write_layered_svg(job: Toolpaths, file: IO[bytes]) -> None:
    """Write the job, with a number and a colour for each layer.

    Plotting programs choose a layer by the number that starts its label, and lasers by colour. Each
    shape repeats its layer's colour. LaserGRBL does not inherit one, and takes a shape that has
    none to be of every colour, so it would cut the engraving through.
    """
    width, height = (f"{round(side, 2):g}" for side in job.size)
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" xmlns:inkscape="{INKSCAPE}" '
        f'width="{width}mm" height="{height}mm" viewBox="0 0 {width} {height}">',
        f"<!-- {SIGNATURE} -->",
    ]
    for number, layer in enumerate(job.layers, 1):
        paint = f'fill="none" stroke="{layer.color}" stroke-width="{job.line_width:g}"'
        lines.append(
            f'<g id="{layer.name}" inkscape:groupmode="layer" '
            f'inkscape:label="{number} {layer.name}" {paint} '
            'stroke-linecap="round" stroke-linejoin="round">'
        )
        for points, is_closed in layer.polylines():
            tag = "polygon" if is_closed else "polyline"
            spots = " ".join(f"{spot.real:.3f},{spot.imag:.3f}" for spot in points)
            lines.append(f'<{tag} {paint} points="{spots}"/>')
        lines.append("</g>")
    lines.append("</svg>\n")
    file.write("\n".join(lines).encode())
