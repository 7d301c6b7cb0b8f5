"""A scene's shapes, in the operators of a PDF's page.

An operator comes after its numbers, as in `10 20 m`. These are the ones that are used:

    q  Q        save the state, and restore it       m  l  c     move, line, cubic curve
    cm          transform by a matrix                re          rectangle
    rg  g       fill in a colour, or in a grey       f  S        fill, or stroke, the path
    RG  G       stroke in a colour, or in a grey     W n         clip to the path
    w  J        a line's width, and its cap

In a PDF, y runs up from the foot of the page; in a scene it runs down.
"""

from picmaze.colors import WHITE, mix, rgb
from picmaze.output.vector.numbers import fill_in, runs_filled_in
from picmaze.scene.shapes import Layer, Paths, Polygon, Scene, Window

CAPS = {"butt": 0, "round": 1, "square": 2}
MOVE = "{} {} m "
LINE = "{} {} l "
CUBIC = "{} {} {} {} {} {} c "


def drawing(scene: Scene, page_height: float) -> str:
    """All but its labels and its window."""
    parts = [drawing(scene.ground, page_height)] if scene.ground else []
    parts.append(f"q 1 0 0 -1 0 {page_height:.2f} cm")  # from here, y runs down
    if not scene.ground and scene.background != WHITE:
        width, height = scene.size
        parts.append(f"{_fill_with(scene.background)} 0 0 {width:.2f} {height:.2f} re f")
    for layer in scene.layers:
        not_empty = (paths for paths in layer.paths() if paths.curves.size)
        parts += (_paths(layer, paths, scene.background) for paths in not_empty)
    parts += map(_polygon, scene.polygons)
    parts.append("Q")
    return "\n".join(parts)


def looking_through(window: Window, page_height: float) -> str:
    """What is drawn after this is clipped to the window, and scaled and shifted behind it."""
    left, top, right, bottom = window.box
    clip = f"{left:.2f} {page_height - bottom:.2f} {right - left:.2f} {bottom - top:.2f} re W n"
    scale = window.scale
    rise = (1 - scale) * page_height - window.shift.imag
    return f"{clip} {scale:.5f} 0 0 {scale:.5f} {window.shift.real:.3f} {rise:.3f} cm"


def is_grey(color: str) -> bool:
    """A press prints a grey in black ink alone, but only if it is given as one number."""
    red, green, blue = rgb(color)
    return red == green == blue


def _fill_with(color: str) -> str:
    red, green, blue = (channel / 255 for channel in rgb(color))
    return f"{red:.3f} g" if is_grey(color) else f"{red:.3f} {green:.3f} {blue:.3f} rg"


def _stroke_with(color: str) -> str:
    return _fill_with(color).upper()


def _polygon(polygon: Polygon) -> str:
    parts = [_fill_with(polygon.color)]
    for outline in (polygon.points, *polygon.more):
        first, *rest = (f"{x:.2f} {y:.2f}" for x, y in outline.tolist())
        parts.append(f"{first} m {' l '.join(rest)} l")
    parts.append("f")
    return "\n".join(parts)


def _paths(layer: Layer, paths: Paths, background: str) -> str:
    """Their points are whole numbers, which a matrix scales, turns and shifts."""
    color = mix(background, paths.color, layer.opacity)  # print on demand allows no transparency
    unit = complex(layer.pitch * layer.spin / paths.steps)
    turn = " ".join(f"{each:.7f}" for each in (unit.real, unit.imag, -unit.imag, unit.real))
    parts = [f"q {turn} {layer.origin.real:.3f} {layer.origin.imag:.3f} cm"]
    rows = paths.rows()
    onward = LINE if paths.curves.shape[1] == 2 else CUBIC
    if paths.firsts is None:
        pen = f"{_stroke_with(color)} {layer.width / abs(unit):.4f} w {CAPS[paths.cap]} J"
        parts += [pen, fill_in(MOVE + onward + "\n", rows), "S"]
    else:
        parts += [_fill_with(color), runs_filled_in("\n" + MOVE, onward, rows, paths.firsts), "f"]
    parts.append("Q")
    return "\n".join(parts)
