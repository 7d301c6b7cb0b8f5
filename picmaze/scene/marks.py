"""The start, the goal and the ball."""

import numpy as np

from picmaze.model.lattice import Floats
from picmaze.scene.shapes import Polygon

CLEAR = 1.3  # radii of a mark, from its centre to the nearest wall
OUTWARD = {"top": -1j, "right": 1, "bottom": 1j, "left": -1}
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
    centres: list[complex],
    doors: tuple[str | None, str | None],
    colors: tuple[str, str],
    pitch: float,
    margin: float,
    walls: np.ndarray,
) -> tuple[Polygon, ...]:
    """An arrow into the start's door and a star outside the goal's; with no door, in the cell.

    A mark moves further out until it is clear of these points on the `walls`.
    """
    radius = 0.36 * margin
    if doors[0] == doors[1]:
        radius = min(radius, 0.45 * abs(centres[0] - centres[1]))
    marks = []
    for is_goal, (centre, door, color) in enumerate(zip(centres, doors, colors, strict=True)):
        if door and margin:
            outline = STAR if is_goal else ARROW * -OUTWARD[door]
            outside = centre + OUTWARD[door] * (pitch / 2 + CLEAR * radius)
            seen = (walls - outside) / OUTWARD[door]  # x is outwards
            overlap = seen.real + np.sqrt(((CLEAR * radius) ** 2 - seen.imag**2).clip(0))
            outside += OUTWARD[door] * overlap[np.abs(seen.imag) < CLEAR * radius].max(initial=0)
            marks.append(mark(outline, outside, radius, color))
        else:
            size = max(pitch * (0.46 if is_goal else 0.34), margin / 7)
            marks.append(mark(STAR if is_goal else DISC, centre, size, color))
            if margin:  # one cell is hard to find, and a thin ring hides no wall
                marks.append(mark(RING, centre, max(0.9 * pitch, margin / 2), color))
    return tuple(marks)
