"""Arrange what is behind a scene's roads: the sky's things, the far rows, and the horizon's things.

The *setting* (a `Locale`) names what belongs there. Its *rows* repeat one drawing, such as a hill,
right across the scene. Points are x + yj, and lengths here are widths of a road.
"""

from math import sqrt

import numpy as np

from picmaze.imaging.tracing import evenly
from picmaze.model.curves import Points
from picmaze.model.scenery import BackdropRow, Prop, millimetre_of
from picmaze.roads.gaps import hull_at
from picmaze.scene.characters import aspect_of
from picmaze.scene.settings import Locale, RowStyle, size_of

# As shares of the sky's height:
#: the side of a square that is as large as a thing in the sky, and as one on the horizon;
OVERHEAD_SIZE = 0.36
ON_HORIZON_SIZE = 0.6
#: the height of the tallest of them;
TALLEST = 0.9
#: the most that a thing in the sky is lower than the highest that it could be;
MOST_DROP = 0.1
#: the same where there are no rows beneath it, as in space;
MOST_DROP_IN_THE_OPEN = 0.55
#: and what they all keep clear of the scene's edge, of each other, and of the hero or the goal.
MARGIN = 0.07
#: Each has its usual size times a factor between these, and so has each step along a far row.
VARIETY = 0.82, 1.12
#: Those sizes are for a thing that would be this many millimetres on the ground. Others differ by
#: this power of their own sizes, so that a far flower is small but can still be seen.
USUAL_SIZE = 26
PERSPECTIVE = 0.6
#: The horizon's things stand this far below it, in millimetres if the scene filled an A4 page.
IN_FRONT = 1.2
#: The number of places, at random across the scene, that are tried for each thing.
TRIES = 40
#: Of the first so many clear places, a thing takes the furthest from the others on its level.
CHOICES = 4
#: A scene is wide if it is this many times as wide as its sky is high.
WIDE = 6
#: An outline is tested at points that are this share of the sky's height apart.
STEP = 0.06


def backdrop_for(
    setting: Locale, size: complex, horizon: float, taken: list[Points], rng: np.random.Generator
) -> tuple[tuple[BackdropRow, ...], list[Prop]]:
    """Return the rows, and the things on the horizon. Those keep clear of the `taken` outlines."""
    rows = [_row(style, size.real, horizon, rng) for style in setting.rows]
    strip = _Strip(size.real, horizon, rng)
    strip.avoid(taken)

    on_horizon: list[Prop] = []
    feet = horizon + IN_FRONT * millimetre_of(size)
    for name in strip.enough_of(setting.on_horizon):
        height = strip.height_of(name, ON_HORIZON_SIZE)
        on_horizon += strip.fitted(name, height, feet - height / 2, on_horizon)

    strip.avoid([hull_at(prop) for row in rows for prop in row.props])
    most_drop = MOST_DROP if rows else MOST_DROP_IN_THE_OPEN
    overhead: list[Prop] = []
    for name in strip.enough_of(setting.overhead):
        height = strip.height_of(name, OVERHEAD_SIZE)
        y = height / 2 + (MARGIN + rng.uniform(0, most_drop)) * horizon
        overhead += strip.fitted(name, height, y, overhead)
    return (*rows, BackdropRow("", tuple(overhead))), on_horizon


class _Strip:
    """The top of a scene, down to its horizon. It remembers what is in the way there."""

    def __init__(self, width: float, height: float, rng: np.random.Generator) -> None:
        self._width = width
        self._height = height
        self._rng = rng
        #: For each thing that is in the way, points all round it.
        self._obstacles: list[Points] = []

    def avoid(self, outlines: list[Points]) -> None:
        step = STEP * self._height
        self._obstacles += [evenly(np.append(outline, outline[0]), step) for outline in outlines]

    def enough_of(self, names: tuple[str, ...]) -> tuple[str, ...]:
        """In a wide scene they all come twice, but for the first, which may be the sun."""
        return names + names[1:] if self._width > WIDE * self._height else names

    def height_of(self, name: str, side: float) -> float:
        """Return the height of a thing as large as a square whose `side` is a share of the sky."""
        side *= (size_of(name) / USUAL_SIZE) ** PERSPECTIVE * self._rng.uniform(*VARIETY)
        # The aspect is width over height, so dividing by its root keeps the area.
        return min(TALLEST, side / sqrt(aspect_of(name))) * self._height

    def fitted(self, name: str, height: float, y: float, fellows: list[Prop]) -> list[Prop]:
        """Return a list of the thing at a clear place, or an empty one if there is none.

        Its middle is at the level `y`. `fellows` are the things of its kind that are placed
        already.
        """
        margin = MARGIN * self._height
        reach = aspect_of(name) * height / 2 + margin
        if 2 * reach > self._width:
            return []
        places = self._rng.uniform(reach, self._width - reach, TRIES)
        for points in self._obstacles:
            level = points.real[np.abs(points.imag - y) < height / 2]
            if len(level):
                places = places[(places < level.min() - reach) | (places > level.max() + reach)]
        if not len(places):
            return []
        places = places[:CHOICES]
        others = [fellow.centre.real for fellow in fellows]
        x = places[np.abs(places[:, None] - others).min(axis=1, initial=self._width).argmax()]
        prop = Prop.at(name, complex(x, y), height, self._rng.random() < 0.5)
        self.avoid([hull_at(prop)])
        return [prop]


def _row(style: RowStyle, width: float, horizon: float, rng: np.random.Generator) -> BackdropRow:
    """Repeat a drawing from past the left of the scene to past its right."""
    usual = style.height * horizon
    step = style.step * aspect_of(style.piece) * usual
    props = []
    x = -rng.uniform(0, step / 2)
    while x < width + step / 2:
        height = usual * rng.uniform(*VARIETY) if style.is_uneven else usual
        y = height / 2 if style.hangs else horizon - height / 2
        is_mirrored = style.is_uneven and rng.random() < 0.5
        props.append(Prop.at(style.piece, complex(x, y), height, is_mirrored))
        x += step * rng.uniform(*VARIETY) if style.is_uneven else step
    props.sort(key=lambda prop: -prop.height)  # the lower ones are in front
    return BackdropRow(style.color, tuple(props))
