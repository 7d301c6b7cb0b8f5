"""The signs at the doors of a maze on a board. Lengths are points, on a stage of the usual size.

    ( START )( FINISH )      Each sign is before its door, at the top or the bottom of the maze.
           v  ^              Two that would overlap stand side by side.
+----------+  +---------+
"""

from dataclasses import dataclass

import numpy as np

from picmaze.colors import BLACK, WHITE
from picmaze.model.arrays import Box
from picmaze.model.rim import OUTWARD
from picmaze.page.ornaments import card, write_on_middle
from picmaze.page.sheet import Sheet
from picmaze.scene import scene_colors
from picmaze.scene.marks import ARROW, box_round, mark
from picmaze.scene.road_ends import SIGNS
from picmaze.scene.view import View

#: Half a sign's width + height * j, and the size of its letters.
HALF_SIGN = 38 + 11j
SIGN_TEXT = 15.5
BETWEEN_SIGNS = 4
#: From a door to the middle of its sign, and to the middle of its arrow.
SIGN_OUT = 38
ARROW_OUT = 15
ARROW_RADIUS = 9
#: Radians. Two arrows that would touch lean apart by this much each.
ARROW_LEAN = 0.55
#: An arrow has a white edge, which is this many times as large.
ARROW_HALO = 1.3


@dataclass(frozen=True)
class DoorSign:
    door: complex
    #: The unit vectors out of the door, and from the door to its arrow.
    outward: complex
    to_arrow: complex
    middle: complex
    #: How much larger than usual it is.
    scale: float

    @property
    def box(self) -> Box:
        return box_round(self.middle, HALF_SIGN * self.scale)


def signs_for(view: View, within: Box, scale: float) -> list[DoorSign]:
    """Return the start's sign, and the finish's unless the way ends in the middle of rings."""
    route = view.maze.route
    ends = [
        (int(cell), side)
        for cell, side in zip(route.cells[[0, -1]], route.doors, strict=True)
        if side
    ]
    doors = np.array([view.place(view.pen.mouth(cell, side)) for cell, side in ends])
    outwards = np.array([OUTWARD[side] for _, side in ends])

    left, _, right, _ = within
    half = (HALF_SIGN.real + BETWEEN_SIGNS / 2) * scale
    xs = np.clip(doors.real, left + half, right - half)
    to_arrows = outwards
    if route.doors == ("top", "top") and np.ptp(xs) < 2 * half:
        sideways = np.sign(doors.real - doors.real.mean())  # -1 for the left one, 1 for the right
        between = np.clip(xs.mean(), left + 2 * half, right - 2 * half)
        xs = between + half * sideways
        if np.ptp(doors.real) < 2 * ARROW_RADIUS * scale:
            to_arrows = outwards * np.exp(1j * sideways * ARROW_LEAN)
    middles = xs + 1j * doors.imag + outwards * SIGN_OUT * scale
    fields = zip(
        doors.tolist(), outwards.tolist(), to_arrows.tolist(), middles.tolist(), strict=True
    )
    return [
        DoorSign(door, outward, to_arrow, middle, scale)
        for door, outward, to_arrow, middle in fields
    ]


def add_signs(sheet: Sheet, signs: list[DoorSign], is_colored: bool) -> None:
    """Add each sign and its arrow, which points in at the start and out at the finish."""
    words = SIGNS[sheet.layout.paper.language]
    colors = (scene_colors.START, scene_colors.FINISH) if is_colored else (BLACK, BLACK)
    for sign, word, color, way in zip(signs, words, colors, (-1, 1), strict=False):
        arrow = way * sign.to_arrow * ARROW
        at = sign.door + sign.to_arrow * ARROW_OUT * sign.scale
        radius = ARROW_RADIUS * sign.scale
        sheet.polygons.append(mark(arrow, at, ARROW_HALO * radius, WHITE))
        sheet.polygons.append(mark(arrow, at, radius, color))
        half = HALF_SIGN * sign.scale
        sheet.polygons += card(sign.box, half.imag, WHITE, color)
        room = 2 * half.real - half.imag
        write_on_middle(sheet, word, sign.middle, SIGN_TEXT * sign.scale, room, WHITE)
