"""Draw the two ends of a scene's roads: the pads, the signs and the arrows.

           .--------.
         .'          `-._______
        (      pad         ->     the road flares from its mouth into the pad
         `.   ______  .-'------
           `-( SIGN )'

The *pad* is the oval on which the hero or the goal stands, and a *mouth* is a road's open end. All
are drawn as patches: outlines of one colour. Lengths are widths of a road.
"""

from typing import NamedTuple

import numpy as np

from picmaze.imaging.fonts import friendly_font
from picmaze.model.curves import Points, arcs_between, points_on, unit
from picmaze.model.grids.road_rims import HALF_WIDTH
from picmaze.model.scenery import Pad
from picmaze.model.story import Patch
from picmaze.scene.lettering import lettered
from picmaze.scene.marks import ARROW, box_round, plate
from picmaze.scene.shapes import CENTRED, Label, Polygon

#: From a mouth to the tip of its pad.
FLARE = 0.3
#: The flare meets the pad at most this far from the road's middle line, and this share of the way
#: to the pad's top.
MOST_FLARE_WIDTH = 0.95
MOST_FLARE_SHARE = 0.86
#: The steps round a pad's edge, and along a flare.
EDGE_STEPS = 72
FLARE_STEPS = 10

# Millimetres, as they would be if the scene filled an A4 page. `mm` is the length of one.
#: A sign's width + height * j, and how far its middle is below the edge of its pad.
SIGN_SIZE = 26 + 7.6j
SIGN_DROP = -0.6
#: The size of its letters, and what they leave clear at its ends.
LETTERS = 5.6
SIGN_SPARE = 4
#: Ems. From the middle of a capital down to its baseline.
BASELINE_DROP = 0.35

#: The radius of an arrow, in widths of a road; and its least, in millimetres.
ARROW_RADIUS = 0.38
LEAST_ARROW_RADIUS = 2.7
#: One that is larger than usual moves this many times the difference into the flare.
ARROW_SHIFT = 2.5
#: The words on the two signs. Japanese maze books have them in Latin letters.
SIGNS = {
    "en": ("START", "FINISH"),
    "es": ("SALIDA", "META"),
    "fr": ("DÉPART", "ARRIVÉE"),
    "de": ("START", "ZIEL"),
    "pt": ("INÍCIO", "CHEGADA"),
    "ja": ("START", "GOAL"),
}


class Mouth(NamedTuple):
    #: The middle of the line across the road where its rims end.
    middle: complex
    #: The unit vector towards its pad.
    outwards: complex


def pad_edge(pad: Pad, mouth: Mouth, half_width: float = HALF_WIDTH) -> Points:
    """Return a line from the end of one rim, round the pad, to the end of the other."""
    # The oval is left open towards the mouth, by the angle `gap` to each side.
    share = min(MOST_FLARE_WIDTH / pad.radii.imag, MOST_FLARE_SHARE)
    gap = np.arcsin(share)
    towards_mouth = np.angle(-mouth.outwards)
    oval = pad.edge_at(towards_mouth + np.linspace(gap, 2 * np.pi - gap, EDGE_STEPS))
    rim_ends = mouth.middle + half_width * mouth.outwards * np.array([-1j, 1j])
    # Each flare leaves along the road, and arrives along the oval, so that it has no corner.
    arriving = unit(oval[[1, -2]] - oval[[0, -1]])
    leaving = np.full(2, mouth.outwards)
    first, last = points_on(arcs_between(rim_ends, leaving, oval[[0, -1]], arriving), FLARE_STEPS)
    return np.concatenate([first, oval[1:-1], last[::-1]])


def sign(text: str, pad: Pad, mm: float, line: float, colors: tuple[str, str, str]) -> list[Patch]:
    """Return a sign with round ends, at the foot of a pad.

    `colors` are those of its edge, its face and its letters, and `line` is its edge's width.
    """
    edge, face, letters = colors
    middle = pad.centre + 1j * (pad.radii.imag + SIGN_DROP * mm)
    half = SIGN_SIZE * mm / 2
    inner = half - complex(line, line)
    label = Label(
        text,
        x=middle.real,
        baseline=middle.imag + BASELINE_DROP * LETTERS * mm,
        size=LETTERS * mm,
        room=(SIGN_SIZE.real - SIGN_SPARE) * mm,
        color=letters,
        anchor=CENTRED,
        font=friendly_font(),
    )
    polygons = [
        plate(box_round(middle, half), half.imag, edge),
        plate(box_round(middle, inner), inner.imag, face),
        *lettered(label),
    ]
    return [_as_patch(polygon) for polygon in polygons]


def _as_patch(polygon: Polygon) -> Patch:
    """Return a polygon as a patch, whose points are x + yj in place of rows of x and y."""
    return Patch(polygon.color, [points @ [1, 1j] for points in (polygon.points, *polygon.more)])


def arrow(mouth: Mouth, heading: complex, mm: float, color: str) -> Patch:
    """Return an arrow that stands in the mouth, clear of anything in the road's last cell."""
    radius = max(ARROW_RADIUS, LEAST_ARROW_RADIUS * mm)
    shift = ARROW_SHIFT * (radius - ARROW_RADIUS)
    return Patch(color, [mouth.middle + shift * mouth.outwards + heading * radius * ARROW])
