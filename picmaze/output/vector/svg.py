"""SVG: one path for each colour of each lattice."""

from typing import IO

import numpy as np

from picmaze.options.paper import MM
from picmaze.output.vector.numbers import CURVE_UNITS, fill_in, in_units
from picmaze.scene.shapes import Curves, Lattice, Scene, Strokes
from picmaze.system.sources import SIGNATURE

MOST_IN_A_PATH = 50_000  # XML readers and editors refuse an attribute of many megabytes


def write_svg(scene: Scene, file: IO[bytes], on_paper: bool = False) -> None:
    """`on_paper`, the scene's lengths are points, and the file gives its size in millimetres."""
    width, height = (round(side, 3) for side in scene.size)
    wide, high = (f"{round(side / MM, 2):g}mm" if on_paper else side for side in scene.size)
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{wide}" height="{high}" '
        f'viewBox="0 0 {width} {height}">',
        f"<!-- {SIGNATURE} -->",
    ]
    if not on_paper or scene.background != "#ffffff":  # a plotter would draw round white paper
        lines.append(f'<rect width="{width}" height="{height}" fill="{scene.background}"/>')
    for lattice in scene.lattices:
        lines += _group(lattice)
    for polygon in scene.polygons:
        points = " ".join(f"{x:.2f},{y:.2f}" for x, y in polygon.points.tolist())
        lines.append(f'<polygon points="{points}" fill="{polygon.color}"/>')
    file.write("\n".join([*lines, "</svg>\n"]).encode())


def _group(lattice: Lattice) -> list[str]:
    (x, y), unit = lattice.origin, lattice.pitch / (CURVE_UNITS if lattice.mesh else 2)
    opacity = f' opacity="{lattice.opacity:g}"' if lattice.opacity < 1 else ""
    paths = [
        f'<path stroke="{strokes.color}" stroke-linecap="{strokes.cap}" d="{data}"/>'
        for strokes in lattice.strokes()
        for data in _path_data(strokes)
    ]
    paths += [path for curves in lattice.curves() for path in _curved_paths(curves)]
    place = f'transform="translate({x:g} {y:g}) scale({unit:g})"'
    return [
        f'<g {place} fill="none" stroke-width="{lattice.width / unit:.5g}"{opacity}>',
        *paths,
        "</g>",
    ]


def _path_data(strokes: Strokes) -> list[str]:
    x, y, east, south = strokes.bends.T
    arcs = np.stack([x + east, y, east != south, -east, south], axis=1)
    parts = (
        ("M{} {}h{}", strokes.across),
        ("M{} {}v{}", strokes.down),
        ("M{} {}a1 1 0 0 {} {} {}", arcs),
    )
    return [
        fill_in(template, rows[at : at + MOST_IN_A_PATH])
        for template, rows in parts
        for at in range(0, len(rows), MOST_IN_A_PATH)
    ]


def _curved_paths(curves: Curves) -> list[str]:
    rows = in_units(curves.beziers)
    rows[:, 2:] -= np.tile(rows[:, :2], 3)
    if curves.firsts is not None:
        pieces = fill_in("c{} {} {} {} {} {}\n", rows[:, 2:]).split("\n")
        for first in curves.firsts.tolist():
            pieces[first] = "M{} {}".format(*rows[first]) + pieces[first]
        return [f'<path fill="{curves.color}" d="{"".join(pieces)}"/>']
    return [
        f'<path stroke="{curves.color}" stroke-linecap="round" '
        f'd="{fill_in("M{} {}c{} {} {} {} {} {}", rows[at : at + MOST_IN_A_PATH])}"/>'
        for at in range(0, len(rows), MOST_IN_A_PATH)
    ]
