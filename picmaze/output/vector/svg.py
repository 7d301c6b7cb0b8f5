"""A scene as SVG: a group for each layer, and then its polygons.

To keep a large maze's file small, a path's points are whole numbers, which its transform scales.
"""

from typing import IO
from zlib import crc32

import numpy as np

from picmaze.colors import WHITE
from picmaze.model.arrays import Ints
from picmaze.options.paper import MM
from picmaze.output.vector.numbers import fill_in, runs_filled_in
from picmaze.scene.shapes import Layer, Paths, PlacedSticker, Polygon, Scene
from picmaze.system.data_urls import data_url
from picmaze.system.signature import SIGNATURE

#: The most curves in one path. XML readers and editors refuse an attribute of many megabytes.
MOST_IN_A_PATH = 50_000

# SVG's commands. Those in lower case count from where the pen is.
MOVE = "M{} {}"
LINE = "l{} {}"
LEVEL_LINE = "h{}"
UPRIGHT_LINE = "v{}"
CUBIC = "c{} {} {} {} {} {}"


def write_svg(scene: Scene, file: IO[bytes], on_paper: bool = False) -> None:
    """Write a scene. If it is `on_paper`, its lengths are points, and its size is given in mm."""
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
        lines.append(f'<g fill="none"{opacity}>')
        for paths in layer.paths():
            lines += _elements(layer, paths)
        lines.append("</g>")
    for polygon in scene.polygons:
        lines.append(_sticker(polygon) if isinstance(polygon, PlacedSticker) else _polygon(polygon))
    lines.append("</svg>\n")
    file.write("\n".join(lines).encode())


def _polygon(polygon: Polygon) -> str:
    outlines = [
        " ".join(f"{x:.2f},{y:.2f}" for x, y in outline.tolist())
        for outline in (polygon.points, *polygon.more)
    ]
    if len(outlines) == 1:
        return f'<polygon points="{outlines[0]}" fill="{polygon.color}"/>'
    data = "".join(f"M{outline}Z" for outline in outlines)
    return f'<path d="{data}" fill="{polygon.color}"/>'


def _sticker(placed: PlacedSticker) -> str:
    """Return an image that is embedded in the file, and is clipped to the sticker's outline."""
    outline = _polygon(placed)
    name = f"sticker-{crc32(outline.encode()):x}"  # so that two SVGs can share a web page
    left, top, right, bottom = placed.box
    box = f'x="{left:.2f}" y="{top:.2f}" width="{right - left:.2f}" height="{bottom - top:.2f}"'
    # Illustrator and older Inkscapes know only the `href` of XLink.
    address = data_url("image/jpeg", placed.sticker.jpeg)
    link = f'xmlns:xlink="http://www.w3.org/1999/xlink" xlink:href="{address}"'
    return (
        f'<clipPath id="{name}">{outline}</clipPath>'
        f'<image {box} preserveAspectRatio="none" clip-path="url(#{name})" {link}/>'
    )


def _elements(layer: Layer, paths: Paths) -> list[str]:
    """Return the path elements for one colour of a layer.

    `paths.rows()` has the x and y of each curve's points, of which a cell has `paths.steps` to its
    side. With `firsts`, the curves are loops to fill, and those begin them. Otherwise they are
    lines.
    """
    rows = paths.rows()
    later_points = rows.shape[1] // 2 - 1
    rows[:, 2:] -= np.tile(rows[:, :2], later_points)  # now they count from their curve's start
    onward = LINE if later_points == 1 else CUBIC
    unit = layer.pitch / paths.steps
    place = f'transform="translate({layer.origin.real:g} {layer.origin.imag:g}) scale({unit:g})"'
    if paths.firsts is not None:
        data = runs_filled_in(MOVE, onward, rows, paths.firsts)
        return [f'<path {place} fill="{paths.color}" d="{data}"/>']

    if onward == LINE:
        onward, rows = _shortest_form(rows)
    pen = (
        f'stroke="{paths.color}" stroke-width="{layer.width / unit:.5g}" '
        f'stroke-linecap="{paths.cap}"'
    )
    batches = (rows[at : at + MOST_IN_A_PATH] for at in range(0, len(rows), MOST_IN_A_PATH))
    return [f'<path {place} {pen} d="{fill_in(MOVE + onward, batch)}"/>' for batch in batches]


def _shortest_form(lines: Ints) -> tuple[str, Ints]:
    """The command and its numbers. Lines that are all level, or all upright, need one fewer."""
    x, y, across, down = range(4)
    if not lines[:, down].any():
        return LEVEL_LINE, lines[:, [x, y, across]]
    if not lines[:, across].any():
        return UPRIGHT_LINE, lines[:, [x, y, down]]
    return LINE, lines
