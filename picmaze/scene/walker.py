"""In an animation of a scene, the hero leaves its place and walks the road, in place of a ball.

Lengths are widths of a road, unless they are said to be the scene's.
"""

from dataclasses import replace
from functools import cache

from picmaze.scene.characters import needs_mirroring
from picmaze.scene.pen import Pen
from picmaze.scene.scene_pen import ScenePen
from picmaze.scene.shapes import Polygon

#: On the road it is this tall, or this share of its own height if that is more.
HEIGHT = 2.3
LEAST_SHARE = 0.4
#: Its middle is this share of its height above the road's.
LIFT = 0.3
#: It shrinks and comes down onto the road in this many steps, by this many stages.
SETTING_OUT = 3
STAGES = 8
#: It turns round only when it goes across by more than this in a step, so that it does not flicker.
TURNING = 0.35


class Walker:
    """Draws a scene's pictures for each frame in turn. It remembers which way the hero faces."""

    def __init__(self, pen: Pen) -> None:
        assert isinstance(pen, ScenePen)
        self._pen = pen
        self._home = home = pen.scenery.hero
        self._height = min(home.height, max(HEIGHT, LEAST_SHARE * home.height))
        self._is_mirrored = home.is_mirrored
        # Drawing it is slow, and moving what was drawn is quick.
        self._at_home = cache(self._drawn_at_home)
        self._all_else = pen.pictures_but_the_hero()

    def pictures(self, place: complex, step: complex, steps_out: float) -> tuple[Polygon, ...]:
        """Return all of the scene's pictures, with the hero at this place in the scene.

        It is making this `step`, and is so many steps from the start.
        """
        projection = self._pen.projection
        if abs(step.real) > TURNING * projection.pitch:
            self._is_mirrored = needs_mirroring(
                self._home.picture, "right" if step.real > 0 else "left"
            )
        # How far it has got with shrinking and coming down. Few stages mean few sizes to draw.
        share = round(STAGES * min(1, steps_out / SETTING_OUT)) / STAGES
        height = self._home.height + share * (self._height - self._home.height)

        on_the_road = place - 1j * LIFT * height * projection.pitch
        shift = share * (on_the_road - projection.place(self._home.centre))
        whole_pixels = round(shift.real), round(shift.imag)  # so that its edges do not shimmer
        hero = self._at_home(height, self._is_mirrored)
        return *self._all_else, *(_moved(polygon, whole_pixels) for polygon in hero)

    def _drawn_at_home(self, height: float, is_mirrored: bool) -> list[Polygon]:
        return self._pen.drawn(self._home._replace(height=height, is_mirrored=is_mirrored))


def _moved(polygon: Polygon, shift: tuple[int, int]) -> Polygon:
    more = tuple(points + shift for points in polygon.more)
    return replace(polygon, points=polygon.points + shift, more=more)
