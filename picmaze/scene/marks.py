"""The start, the goal and the ball."""

from collections.abc import Sequence

import numpy as np

from picmaze.model.arrays import Box
from picmaze.scene.shapes import Polygon

IN_HUB = 0.55  # cells: the radius of a star in the middle of a round maze
CLEAR = 1.3  # radii of a mark, from its centre to the nearest wall
# Outlines as complex numbers, each about 2 across and centred on 0.
DISC = np.exp(2j * np.pi * np.arange(48) / 48)
STAR = -1j * np.exp(2j * np.pi * np.arange(10) / 10) * np.tile([1.08, 0.5], 5) + 0.09j
SQUARE = np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j])
RING = np.concatenate([DISC, DISC[:1], 0.84 * DISC[:1], 0.84 * DISC[::-1]])
_TURN = np.angle(DISC)
HEART = np.sin(_TURN) ** 3 - 1j * np.cos(np.outer(_TURN, range(5))) @ [2, 13, -5, -2, -1] / 16
ARROW = np.array([1, 0.85j, 0.33j, -0.95 + 0.33j, -0.95 - 0.33j, -0.33j, -0.85j])


def mark(outline: np.ndarray, centre: complex, radius: float, color: str) -> Polygon:
    return figure([outline], centre, radius, color)


def figure(outlines: Sequence[np.ndarray], origin: complex, scale: float, color: str) -> Polygon:
    """A polygon of several outlines, such as a letter."""
    placed = (origin + scale * outline for outline in outlines)
    first, *more = (np.stack([spots.real, spots.imag], axis=1) for spots in placed)
    return Polygon(first, color, tuple(more))


def plate(box: Box, radius: float, color: str, rim: float = 0) -> Polygon:
    """A box with round corners; or just a `rim` of that width, within its edge."""
    left, top, right, bottom = np.add(box, [radius, radius, -radius, -radius])
    centres = [right + 1j * bottom, left + 1j * bottom, left + 1j * top, right + 1j * top]
    quarter = np.exp(0.5j * np.pi * np.linspace(0, 1, len(DISC) // 4))
    outer, inner = (
        np.concatenate([centre + reach * quarter * 1j**turn for turn, centre in enumerate(centres)])
        for reach in (radius, radius - rim)
    )
    return figure([outer, inner[::-1]] if rim else [outer], 0, 1, color)


def rule(left: complex, length: float, width: float, color: str) -> Polygon:
    """A level line."""
    return mark(
        SQUARE.real * length / 2 + 1j * SQUARE.imag * width / 2, left + length / 2, 1, color
    )


def end_marks(
    spots: list[complex],
    ways: list[complex],
    colors: tuple[str, str],
    pitch: float,
    margin: float,
    walls: np.ndarray,
    has_hub: bool,
    has_letters: bool,
) -> tuple[Polygon, ...]:
    """An arrow into the start's door and a star outside the goal's; with no door, in the cell.

    `ways` lead out of the doors, or are 0. A mark moves out until it is clear of the `walls`.
    """
    radius = 0.36 * margin
    if ways[0] == ways[1]:
        radius = min(radius, 0.45 * abs(spots[0] - spots[1]))
    marks = []
    for is_goal, (spot, way, color) in enumerate(zip(spots, ways, colors, strict=True)):
        if way:
            outside = spot + way * CLEAR * radius
            seen = (walls - outside) / way  # x is outwards
            overlap = seen.real + np.sqrt(((CLEAR * radius) ** 2 - seen.imag**2).clip(0))
            outside += way * overlap[np.abs(seen.imag) < CLEAR * radius].max(initial=0)
            marks.append(mark(STAR if is_goal else ARROW * -way, outside, radius, color))
        elif is_goal and has_hub:
            marks.append(mark(STAR, spot, IN_HUB * pitch, color))
        else:
            size = max(pitch * (0.46 if is_goal else 0.34), margin / 7)
            marks.append(mark(STAR if is_goal else DISC, spot, size, color))
            if margin and not has_letters:  # one cell is hard to find; a thin ring hides no wall
                marks.append(mark(RING, spot, max(0.9 * pitch, margin / 2), color))
    return tuple(marks)
