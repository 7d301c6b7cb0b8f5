"""The "relief" style, in which walls seem to stand up from the paper, lit from the top left.

The walls are drawn three times, each a little above and to the left of the last: as their shadow,
as their dark side, and as their lit top.
"""

from dataclasses import replace

from picmaze.colors import BLACK, WHITE, mix
from picmaze.scene.pen import Pen
from picmaze.scene.shapes import Layer

#: A cell is this many times as wide as the shift from one copy of the walls to the next.
SHIFTS_TO_A_CELL = 14
SHADOW_OPACITY = 0.2
#: The side is this share of the way from the walls' colour to black, and the top to white.
SIDE_DARKENING = 0.35
TOP_LIGHTENING = 0.3


def in_relief(walls: tuple[Layer, ...], pen: Pen) -> tuple[Layer, ...]:
    """Return the layers that show these walls raised. Filled areas stay flat."""
    areas = [layer for layer in walls if not layer.width]
    lines = [layer for layer in walls if layer.width]

    distance = pen.projection.pitch / SHIFTS_TO_A_CELL
    if pen.hairline is None:  # on a screen
        distance = max(1, round(distance))  # whole pixels
    shift = distance * (1 + 1j)

    shadows = [
        replace(layer, colors=(BLACK,), origin=layer.origin + 2 * shift, opacity=SHADOW_OPACITY)
        for layer in lines
    ]
    dark = mix(pen.theme.wall, BLACK, SIDE_DARKENING)
    sides = [replace(layer, colors=(dark,), origin=layer.origin + shift) for layer in lines]
    if pen.maze.coats:
        tops = lines  # `coats` are a picture in the walls, which keeps its own colours
    else:
        light = mix(pen.theme.wall, WHITE, TOP_LIGHTENING)
        tops = [replace(layer, colors=(light,)) for layer in lines]
    return (*areas, *shadows, *sides, *tops)
