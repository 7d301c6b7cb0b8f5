"""The middle lines of a capital's strokes, from which a round pen draws a fat letter.

A font's own letters cannot be made tall or narrow without some strokes growing fatter than others.
Middle lines can. Those of A to Z are in capitals.toml, and any other letter's are traced from a
font. Points are x + yj, and a length of 1 is the width of a stroke.
"""

import tomllib
import unicodedata
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFont
from scipy.ndimage import distance_transform_edt

from picmaze.imaging import masks
from picmaze.imaging.tracing import centre_lines, evenly
from picmaze.model.arrays import Mask
from picmaze.model.curves import Points, arcs_between, points_on, unit

#: The least height of a letter's lines; and that of those which are three strokes high.
LEAST_HEIGHT = 2.6
LEAST_IF_THREE_HIGH = 3.0
THREE_HIGH = "BEGSZ"
#: A rounded corner begins at most this far from its point, and is drawn in this many steps.
MOST_ROUNDING = 1.25
CORNER_STEPS = 8

#: Pixels. The size at which a font's letter is traced, and the blur and the step of its lines.
EM = 160
TRACED_BLUR = 3
TRACED_STEP = 4
#: A traced letter that is as wide as it is tall gets this width.
SQUARE_WIDTH = 2.6
#: It gets more if it needs that, for its strokes to be this far apart across it and down it.
STROKES_APART = 1.1 + 1.4j


class Line(NamedTuple):
    points: Points
    #: For each point, whether the corner there is rounded.
    is_round: Mask

    def drawn(self, scale: complex) -> Points:
        """Return it with its x and y multiplied by those of `scale`, and its corners rounded."""
        points = self.points.real * scale.real + 1j * self.points.imag * scale.imag
        headings = unit(np.diff(points))
        # The length of each side that a corner may take. Two rounded corners share theirs.
        shared = self.is_round[:-1] & self.is_round[1:]
        rooms = np.abs(np.diff(points)) / np.where(shared, 2, 1)
        parts = [points[at : at + 1] for at in range(len(points))]
        for at in np.flatnonzero(self.is_round):
            reach = min(MOST_ROUNDING, rooms[at - 1], rooms[at])
            arriving, leaving = headings[at - 1 : at], headings[at : at + 1]
            start = points[at] - reach * arriving
            arc = arcs_between(start, arriving, points[at] + reach * leaving, leaving)
            parts[at] = points_on(arc, CORNER_STEPS).ravel()
        return np.concatenate(parts)


class Capital(NamedTuple):
    """A letter of no height yet: its lines' y runs from 0 at its top to 1 at its foot."""

    #: The strokes that are all joined, and hold the maze.
    body: list[Line]
    #: Any other strokes, such as the dot of an exclamation mark.
    loose: list[Line]
    #: These are measured as capitals.toml says.
    accents: list[Line]
    least_height: float

    @property
    def width(self) -> float:
        """That of its middle lines, which begin at x = 0."""
        return float(max(line.points.real.max() for line in (*self.body, *self.loose)))


def listed_capital(char: str) -> Capital | None:
    """Return the capital from capitals.toml; or None if that lacks it, or one of its accents."""
    table = _table()
    letter, *marks = list(unicodedata.normalize("NFD", char))
    accents = [table["accents"].get(unicodedata.name(mark, ""), "") for mark in marks]
    # Two accents on one letter would be drawn one over the other.
    if letter not in table["letters"] or len(accents) > 1 or not all(accents):
        return None
    accent_lines = [line for accent in accents for line in _parsed(accent)]
    least_height = LEAST_IF_THREE_HIGH if letter in THREE_HIGH else LEAST_HEIGHT
    return Capital(_parsed(table["letters"][letter]), [], accent_lines, least_height)


@cache
def _table() -> dict[str, dict[str, str]]:
    return tomllib.loads((files("picmaze.words") / "capitals.toml").read_text("utf-8"))


def _parsed(text: str) -> list[Line]:
    lines = []
    for line in text.split("|"):
        words = line.split()
        points = [complex(*map(float, word.removesuffix("~").split(","))) for word in words]
        lines.append(Line(np.array(points), np.array([word.endswith("~") for word in words])))
    return lines


def traced_capital(char: str, path: Path) -> Capital | None:
    """Return the skeleton of a font's letter; or None if that has no ink."""
    font = ImageFont.truetype(path, EM)
    left, top, right, bottom = map(int, font.getbbox(char, anchor="ls"))
    image = Image.new("1", (right - left + 2, bottom - top + 2))
    ImageDraw.Draw(image).text((1 - left, 1 - top), char, 1, font, anchor="ls")
    ink = np.array(image)
    if not ink.any():
        return None
    parts = masks.numbered(ink)
    is_body = parts == 1 + np.bincount(parts.ravel())[1:].argmax()
    half_widths = distance_transform_edt(ink)
    body = centre_lines(is_body, half_widths)
    loose = centre_lines(ink & ~is_body, half_widths)

    points = np.concatenate([*body, *loose])
    # Its lines are measured against those of an H, which lie half a stroke inside that letter.
    _, cap_top, _, _ = font.getbbox("H", anchor="ls")
    inset = np.median(half_widths[points.imag.astype(int), points.real.astype(int)])
    height = max(-cap_top - 2 * inset, 1)
    origin = complex(points.real.min(), 1 - top + cap_top + inset)
    width = max(np.ptp(points.real), 1)
    least_width = STROKES_APART.real * (_most_strokes_in_a_row(ink) - 1)
    across = max(SQUARE_WIDTH / height, least_width / width)
    least_height = STROKES_APART.imag * (_most_strokes_in_a_row(ink.T) - 1)

    def measured(line: Points) -> Line:
        line = evenly(line, TRACED_STEP, TRACED_BLUR) - origin
        return Line(across * line.real + 1j * line.imag / height, np.zeros(len(line), bool))

    return Capital(
        [*map(measured, body)], [*map(measured, loose)], [], max(LEAST_HEIGHT, least_height)
    )


def _most_strokes_in_a_row(ink: Mask) -> int:
    begins_a_stroke = ink[:, 1:] & ~ink[:, :-1]
    return int(begins_a_stroke.sum(axis=1).max())
