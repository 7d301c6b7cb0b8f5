"""SVG: one path for each colour of each lattice."""

from typing import IO

import numpy as np

from picmaze.output.numbers import fill_in
from picmaze.scene.shapes import Lattice, Scene, Strokes
from picmaze.sources import SIGNATURE


def write_svg(scene: Scene, file: IO[bytes]) -> None:
    width, height = scene.size
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}">',
        f"<!-- {SIGNATURE} -->",
        f'<rect width="{width}" height="{height}" fill="{scene.background}"/>',
    ]
    for lattice in scene.lattices:
        lines += _group(lattice)
    for polygon in scene.polygons:
        points = " ".join(f"{x:.2f},{y:.2f}" for x, y in polygon.points.tolist())
        lines.append(f'<polygon points="{points}" fill="{polygon.color}"/>')
    file.write("\n".join([*lines, "</svg>\n"]).encode())


def _group(lattice: Lattice) -> list[str]:
    (x, y), unit = lattice.origin, lattice.pitch / 2
    opacity = f' opacity="{lattice.opacity:g}"' if lattice.opacity < 1 else ""
    paths = [
        f'<path stroke="{strokes.color}" stroke-linecap="{strokes.cap}" d="{data}"/>'
        for strokes in lattice.strokes()
        for data in _path_data(strokes)
    ]
    place = f'transform="translate({x:g} {y:g}) scale({unit:g})"'
    return [
        f'<g {place} fill="none" stroke-width="{lattice.width / unit:.5g}"{opacity}>',
        *paths,
        "</g>",
    ]


def _path_data(strokes: Strokes) -> list[str]:
    """In pieces, because XML readers and editors refuse an attribute of many megabytes."""
    x, y, east, south = strokes.bends.T
    arcs = np.stack([x + east, y, east != south, -east, south], axis=1)
    parts = (
        ("M{} {}h{}", strokes.across),
        ("M{} {}v{}", strokes.down),
        ("M{} {}a1 1 0 0 {} {} {}", arcs),
    )
    each = 50_000
    return [
        fill_in(template, rows[at : at + each])
        for template, rows in parts
        for at in range(0, len(rows), each)
    ]
