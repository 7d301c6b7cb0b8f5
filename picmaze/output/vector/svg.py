"""SVG: a group for each layer."""

from typing import IO

import numpy as np

from picmaze.colors import WHITE
from picmaze.options.paper import MM
from picmaze.output.vector.numbers import fill_in, runs_filled_in
from picmaze.scene.shapes import Layer, Paths, Polygon, Scene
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
    if not on_paper or scene.background != WHITE:  # a plotter would draw round white paper
        lines.append(f'<rect width="{width}" height="{height}" fill="{scene.background}"/>')
    for layer in scene.layers:
        opacity = f' opacity="{layer.opacity:g}"' if layer.opacity < 1 else ""
        paths = (line for paths in layer.paths() for line in _elements(layer, paths))
        lines += [f'<g fill="none"{opacity}>', *paths, "</g>"]
    lines += map(_polygon, scene.polygons)
    file.write("\n".join([*lines, "</svg>\n"]).encode())


def _polygon(polygon: Polygon) -> str:
    outlines = [
        " ".join(f"{x:.2f},{y:.2f}" for x, y in outline.tolist())
        for outline in (polygon.points, *polygon.more)
    ]
    shape = (
        f'path d="M{"ZM".join(outlines)}Z"' if polygon.more else f'polygon points="{outlines[0]}"'
    )
    return f'<{shape} fill="{polygon.color}"/>'


def _elements(layer: Layer, paths: Paths) -> list[str]:
    rows, unit = paths.rows(), layer.pitch / paths.steps
    rows[:, 2:] -= np.tile(rows[:, :2], rows.shape[1] // 2 - 1)  # a curve is given from its start
    onward = "l{} {}" if rows.shape[1] == 4 else "c{} {} {} {} {} {}"
    place = f'transform="translate({layer.origin.real:g} {layer.origin.imag:g}) scale({unit:g})"'
    if paths.firsts is not None:
        data = runs_filled_in("M{} {}", onward, rows, paths.firsts)
        return [f'<path {place} fill="{paths.color}" d="{data}"/>']
    for column, shorter in ((2, "h{}"), (3, "v{}")):
        if rows.shape[1] == 4 and not rows[:, 5 - column].any():
            rows, onward = rows[:, [0, 1, column]], shorter
    pen = f'stroke="{paths.color}" stroke-width="{layer.width / unit:.5g}"'
    pen += f' stroke-linecap="{paths.cap}"'
    return [
        f'<path {place} {pen} d="{fill_in("M{} {}" + onward, rows[at : at + MOST_IN_A_PATH])}"/>'
        for at in range(0, len(rows), MOST_IN_A_PATH)
    ]
