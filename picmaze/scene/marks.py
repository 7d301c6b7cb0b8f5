"""The start, the goal and the ball."""

import numpy as np

from picmaze.model.arrays import Floats
from picmaze.scene.shapes import Polygon

IN_HUB = 0.55  # cells: the radius of a star in the middle of a round maze
CLEAR = 1.3  # radii of a mark, from its centre to the nearest wall
# Outlines as complex numbers, each about 2 across and centred on 0.
DISC = np.exp(2j * np.pi * np.arange(48) / 48)
STAR = -1j * np.exp(2j * np.pi * np.arange(10) / 10) * np.tile([1.08, 0.5], 5) + 0.09j
SQUARE = np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j])
RING = np.concatenate([DISC, DISC[:1], 0.84 * DISC[:1], 0.84 * DISC[::-1]])
ARROW = np.array([1, 0.85j, 0.33j, -0.95 + 0.33j, -0.95 - 0.33j, -0.33j, -0.85j])


def mark(outline: np.ndarray, centre: complex, radius: float, color: str) -> Polygon:
    spots = centre + radius * outline
    points: Floats = np.stack([spots.real, spots.imag], axis=1)
    return Polygon(points, color)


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
            if margin:  # one cell is hard to find, and a thin ring hides no wall
                marks.append(mark(RING, spot, max(0.9 * pitch, margin / 2), color))
    return tuple(marks)
