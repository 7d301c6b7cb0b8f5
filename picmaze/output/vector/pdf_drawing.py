"""A scene's shapes, in the operators of a PDF's page.

An operator comes after its numbers, as in `10 20 m`. These are the ones that are used:

    q  Q        save the state, and restore it       m  l  c     move, line, cubic curve
    cm          transform by a matrix                re          rectangle
    rg  g       fill in a colour, or in a grey       f  S        fill, or stroke, the path
    RG  G       stroke in a colour, or in a grey     W n         clip to the path
    w  J  j     a line's width, its cap, and its join

In a PDF, y runs up from the foot of the page; in a scene it runs down.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from picmaze.colors import WHITE, mix, rgb
from picmaze.imaging.simplifying import simplified_bundle
from picmaze.model.arrays import Ints
from picmaze.model.bundles import Bundle
from picmaze.model.curves import pairs
from picmaze.model.sticker import Sticker
from picmaze.output.vector.numbers import letters_of, runs_filled_in, text_of
from picmaze.scene.shapes import Label, Layer, Paths, PlacedSticker, Polygon, Scene, Window

#: A polygon's corners are rounded to this many steps to a point. A step is 0.02 mm.
STEPS = 20
#: Points. A corner is left out if its outline then moves by less than this, which is 0.03 mm.
UNSEEN = 0.08

CAPS = {"butt": 0, "round": 1, "square": 2}
MOVE = "{} {} m "
LINE = "{} {} l "
CUBIC = "{} {} {} {} {} {} c "


class PdfWindow(NamedTuple):
    """Another page, and the operators that show a part of it."""

    operators: str
    page: "PdfPage"


class PdfPage(NamedTuple):
    """A scene whose shapes are spelt out. That is most of the work, and any process can do it."""

    #: Its width and height.
    size: tuple[float, float]
    #: Operators. A sticker stands for its picture, which is to fill the unit square at that point.
    drawing: list[str | Sticker]
    labels: tuple[Label, ...]
    window: PdfWindow | None


def pdf_page(scene: Scene) -> PdfPage:
    _, page_height = scene.size
    return _on_a_page(scene, page_height)


def _on_a_page(scene: Scene, page_height: float) -> PdfPage:
    window = None
    if scene.window:
        operators = _looking_through(scene.window, page_height)
        window = PdfWindow(operators, _on_a_page(scene.window.scene, page_height))
    return PdfPage(scene.size, list(_drawing(scene, page_height)), scene.labels, window)


def _drawing(scene: Scene, page_height: float) -> Iterator[str | Sticker]:
    """Yield the operators for all but its labels and its window.

    A scene's `ground`, if it has one, is another scene that takes the place of its background.
    """
    if scene.ground:
        yield from _drawing(scene.ground, page_height)
    yield f"q 1 0 0 -1 0 {page_height:.2f} cm"  # from here, y runs down
    if not scene.ground and scene.background != WHITE:
        width, height = scene.size
        yield f"{_fill_with(scene.background)} 0 0 {width:.2f} {height:.2f} re f"
    for layer in scene.layers:
        not_empty = (paths for paths in layer.paths() if paths.curves.size)
        yield from (_paths(layer, paths, scene.background) for paths in not_empty)
    if scene.polygons:
        yield from _polygons(scene.polygons)
    yield "Q"


def _polygons(polygons: Sequence[Polygon]) -> Iterator[str | Sticker]:
    yield f"{1 / STEPS} 0 0 {1 / STEPS} 0 0 cm"  # from here, lengths are steps
    for polygon, outlines in zip(polygons, _outlines_of(polygons), strict=True):
        if isinstance(polygon, PlacedSticker):
            yield f"q {outlines} W n {_unit_square_to(polygon)} cm"
            yield polygon.sticker
            yield "Q"
        else:
            yield f"{_fill_with(polygon.color)} {outlines} f"


def _looking_through(window: Window, page_height: float) -> str:
    """Return the operators that show another page, scaled and shifted, within the window's box."""
    left, top, right, bottom = window.box
    clip = f"{left:.2f} {page_height - bottom:.2f} {right - left:.2f} {bottom - top:.2f} re W n"
    scale = window.scale
    # A PDF scales about the foot of the page, and a scene about its top. This makes up for that.
    rise = (1 - scale) * page_height - window.shift.imag
    return f"{clip} {scale:.5f} 0 0 {scale:.5f} {window.shift.real:.3f} {rise:.3f} cm"


def is_grey(color: str) -> bool:
    """Whether it is a grey. A press prints one in black ink alone, if it is given as one number."""
    red, green, blue = rgb(color)
    return red == green == blue


@lru_cache(maxsize=1024)
def _fill_with(color: str) -> str:
    red, green, blue = (channel / 255 for channel in rgb(color))
    return f"{red:.3f} g" if is_grey(color) else f"{red:.3f} {green:.3f} {blue:.3f} rg"


def _stroke_with(color: str) -> str:
    return _fill_with(color).upper()


def _outlines_of(polygons: Sequence[Polygon]) -> list[str]:
    """Return each one's path. They are spelt out together, as a scene has so many points."""
    outlines = [outline for polygon in polygons for outline in (polygon.points, *polygon.more)]
    whole = Bundle.of(outlines)
    light = simplified_bundle(whole._replace(points=whole.points @ [1, 1j]), UNSEEN)
    letters = letters_of(LINE, np.rint(STEPS * pairs(light.points)).astype(int))
    last_outlines = np.cumsum([1 + len(polygon.more) for polygon in polygons]) - 1
    # A point's row ends with its operator and a space. An outline's first point is a move instead,
    # and a polygon's last ends the line.
    letters[light.starts, -2] = ord("m")
    letters[light.ends[last_outlines] - 1, -1] = ord("\n")
    return text_of(letters).splitlines()


def _unit_square_to(placed: PlacedSticker) -> str:
    """Return the matrix that lays a picture, whose y runs up, on the sticker's box."""
    left, top, right, bottom = (STEPS * side for side in placed.box)
    return f"{right - left:.2f} 0 0 {top - bottom:.2f} {left:.2f} {bottom:.2f}"


def _paths(layer: Layer, paths: Paths, background: str) -> str:
    """Return the operators for one colour of a layer: lines or, with `firsts`, loops to fill.

    Their points are whole numbers, which a matrix scales, turns and shifts.
    """
    color = mix(background, paths.color, layer.opacity)  # print on demand allows no transparency
    unit = complex(layer.pitch * layer.spin / paths.steps)
    turn = " ".join(f"{each:.7f}" for each in (unit.real, unit.imag, -unit.imag, unit.real))
    parts = [f"q {turn} {layer.origin.real:.3f} {layer.origin.imag:.3f} cm"]
    rows = paths.rows()
    onward = LINE if paths.curves.shape[1] == 2 else CUBIC
    if paths.firsts is None:
        pen = f"{_stroke_with(color)} {layer.width / abs(unit):.4f} w {CAPS[paths.cap]} J 1 j"
        parts += [pen, runs_filled_in("\n" + MOVE, onward, rows, _strokes_in(paths, rows)), "S"]
    else:
        parts += [_fill_with(color), runs_filled_in("\n" + MOVE, onward, rows, paths.firsts), "f"]
    parts.append("Q")
    return "\n".join(parts)


def _strokes_in(paths: Paths, rows: Ints) -> Ints:
    """Return the curves that begin a stroke. With a round pen, one may run on from the last.

    Drawn apart, their ends would overlap, which some readers show as beads along the line.
    """
    runs_on = (rows[1:, :2] == rows[:-1, -2:]).all(axis=1) & (paths.cap == "round")
    return np.flatnonzero(~np.append(False, runs_on))
