"""Stand things in a scene: creatures at some dead ends, and trees and flowers in the gaps.

The ground that is still free is kept as a mask of pixels. A thing fits at a place if every point
round its convex hull is free there. Lengths are widths of a road, unless they say otherwise.
"""

from dataclasses import replace
from functools import cache
from math import ceil, sqrt

import numpy as np
from PIL import Image, ImageDraw
from scipy import ndimage

from picmaze.imaging.tracing import evenly
from picmaze.model.arrays import Floats, Ints, Mask
from picmaze.model.curves import Points, pairs, points_on, to_hundredths, unit
from picmaze.model.grids.roads import Roads
from picmaze.model.maze import Maze
from picmaze.model.scenery import Cast, Prop, millimetre_of
from picmaze.model.story import Character
from picmaze.roads.corners import hull_of
from picmaze.scene.characters import aspect_of, points_about_middle
from picmaze.scene.settings import Locale, is_commonplace, size_of

# These are in millimetres, if the scene filled an A4 page.
#: For each kind of thing, the sizes to try: the side of a square that is as large as it is.
CREATURE_SIZES = 20, 17.5, 15
LARGE_SIZES = 30, 26.5, 23.5, 21, 18.5
SMALL_SIZES = 14, 12, 10
#: Nothing is smaller than this, or its lines would clog it.
LEAST_SIZE = 10
#: The side of a pixel.
PIXEL = 0.7
#: What a thing keeps clear of a road, of the scene's edge, of the horizon, and of another thing.
FROM_ROAD = 2
FROM_EDGE = 3
FROM_HORIZON = 4
APART = 3.5
#: Two of one kind keep this far apart.
TWINS_APART = 90
#: A speck needs a clear circle of this radius, and is about this far from the next.
SPECK_ROOM = 0.9
SPECKS_APART = 7

#: Widths of a road. A creature's middle is this near its *clearing*, the gap past a dead end.
LEEWAY = 1.0
#: No thing fits where the clear circle's radius is less than this share of its size.
LEAST_ROOM = 0.3
#: A picture's hull is tested at points that are this share of its height apart.
HULL_STEP = 0.07
#: Most spots are ruled out quickly, by one in this many of the points round a thing.
QUICK_LOOK = 8


def without_lookalikes(setting: Locale, cast: Cast, tokens: tuple[str, ...]) -> Locale:
    """Leave out what could be taken for the hero, the goal or a token: "gold-star", for "star"."""
    # A "pirate" may have a "pirate-flag" near him, so of the hero's name only the last word counts.
    shunned = set(_words_of(cast.hero)[-1:] + _words_of(cast.goal))
    shunned.update(word for token in tokens for word in _words_of(token))

    def is_unlike(thing: str) -> bool:
        # The end of a word counts, so that "chair" rules out "armchair".
        return not any(word.endswith(tuple(shunned)) for word in _words_of(thing))

    def others(things: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(filter(is_unlike, things))

    return replace(
        setting,
        rows=tuple(row for row in setting.rows if is_unlike(row.piece)),
        overhead=others(setting.overhead),
        on_horizon=others(setting.on_horizon),
        large=others(setting.large),
        small=others(setting.small),
        at_dead_ends=others(setting.at_dead_ends),
    )


def _words_of(picture: Character | None) -> list[str]:
    """Return the words of its name, without plurals. The user's own picture has none."""
    if not isinstance(picture, str):
        return []
    return [word.removesuffix("s") for word in picture.split("-")]


class Gaps:
    """The ground that the roads leave free. It shrinks as things are stood on it."""

    def __init__(self, maze: Maze, horizon: float, taken: list[Points]) -> None:
        """Start with all that is below the horizon, less the roads and the `taken` outlines."""
        roads = maze.mesh
        assert isinstance(roads, Roads)
        self.mm = millimetre_of(roads.size)
        self._pixel = PIXEL * self.mm
        pixels = roads.size / self._pixel
        self._image = Image.new("1", (ceil(pixels.real), ceil(pixels.imag)))
        self._draw = ImageDraw.Draw(self._image)

        edge = FROM_EDGE * self.mm
        top_left = complex(edge, horizon + FROM_HORIZON * self.mm)
        bottom_right = roads.size - complex(edge, edge)
        self._draw.rectangle(self._in_pixels(np.array([top_left, bottom_right])), fill=1)
        for middle in points_on(roads.middle_lines, 3).ravel():
            self._draw.circle(self._in_pixels(middle), 0.5 / self._pixel + FROM_ROAD / PIXEL, 0)
        for line in roads.ground:  # the edge of a shape that the roads lie on, if there is one
            self._draw.line(self._in_pixels(line), 0, round(2 * FROM_ROAD / PIXEL))
        for outline in taken:
            self._take(outline, 2 * FROM_ROAD)

        room = self._room()
        # Every second row and column is enough to try.
        rows, columns = np.nonzero(room[::2, ::2] > LEAST_ROOM * LEAST_SIZE * self.mm)
        #: The places that are worth trying, and the radius of the clear circle round each.
        self.spots = self._middles(2 * rows, 2 * columns)
        self._rooms = room[2 * rows, 2 * columns]
        self.props: list[Prop] = []

    def stand(
        self, picture: str, sizes: tuple[float, ...], is_mirrored: bool, allowed: Mask | bool = True
    ) -> bool:
        """Stand it at the largest size that fits, on the roomiest of the `allowed` spots.

        Returns whether it did fit.
        """
        for twin in self.props:
            if twin.picture == picture:
                allowed = allowed & (np.abs(self.spots - twin.centre) > TWINS_APART * self.mm)
        hull = hull_round(picture, is_mirrored)
        is_free = np.asarray(self._image)
        for usual in sizes:
            size = max(usual * size_of(picture), LEAST_SIZE)
            # The aspect is width over height, so this gives it the area of a square of that size.
            height = size * self.mm / sqrt(aspect_of(picture))
            tried = np.flatnonzero(allowed & (self._rooms > LEAST_ROOM * size * self.mm))
            likely = self._those_clear(tried, height * hull[::QUICK_LOOK], is_free)
            fitting = self._those_clear(likely, height * hull, is_free)
            if len(fitting):
                centre = self.spots[fitting[self._rooms[fitting].argmax()]]
                self.props.append(Prop.at(picture, centre, height, is_mirrored))
                with_room_round_it = centre + height * hull + APART * self.mm * unit(hull)
                self._draw.polygon(self._in_pixels(with_room_round_it), 0)
                # For the quick test of room, the thing counts as a disc.
                beyond_it = np.abs(self.spots - centre) - (size / 2 + APART) * self.mm
                self._rooms = np.minimum(self._rooms, beyond_it)
                return True
        return False

    def _those_clear(self, spots: Ints, outline: Points, is_free: Mask) -> Ints:
        """Return those of these spots round which all the outline's points are on free ground."""
        tested = (self.spots[spots, None] + outline) / self._pixel
        rows = tested.imag.astype(int).clip(0, is_free.shape[0] - 1)
        columns = tested.real.astype(int).clip(0, is_free.shape[1] - 1)
        return np.asarray(spots[is_free[rows, columns].all(axis=1)])

    def specks(self, rng: np.random.Generator) -> Points:
        """Return places all over what is still free, at random but never close together."""
        room = self._room()
        # Each free pixel draws a number, and gets a speck if that is the highest round about.
        scores = np.where(room >= SPECK_ROOM * self.mm, rng.random(room.shape), -1)
        best_around = ndimage.maximum_filter(scores, round(2 * SPECKS_APART / PIXEL))
        return to_hundredths(self._middles(*np.nonzero((scores == best_around) & (scores >= 0))))

    def _take(self, outline: Points, millimetres_round_it: float) -> None:
        corners = self._in_pixels(np.append(outline, outline[:2]))
        self._draw.polygon(corners, 0)
        self._draw.line(corners, 0, round(2 * millimetres_round_it / PIXEL), joint="curve")

    def _room(self) -> Floats:
        """Return each pixel's distance from the nearest that is not free."""
        return np.asarray(ndimage.distance_transform_edt(np.asarray(self._image)) * self._pixel)

    def _in_pixels(self, points: Points) -> list[float]:
        return list((pairs(points) / self._pixel - 0.5).ravel().tolist())

    def _middles(self, rows: np.ndarray, columns: np.ndarray) -> Points:
        return np.asarray((columns + 0.5 + 1j * (rows + 0.5)) * self._pixel)


def furnish(gaps: Gaps, setting: Locale, clearings: Points, rng: np.random.Generator) -> list[Prop]:
    """Fill the gaps, with the largest things first. Only what is commonplace comes twice."""

    def shuffled(names: tuple[str, ...]) -> list[str]:
        return list(rng.permutation(names).tolist())

    def either_way() -> bool:
        return rng.random() < 0.5

    creatures = shuffled(setting.at_dead_ends)
    for clearing in clearings:
        is_near = np.abs(gaps.spots - clearing) < LEEWAY
        if creatures and gaps.stand(creatures[-1], CREATURE_SIZES, either_way(), is_near):
            creatures.pop()
    for picture in sorted(shuffled(setting.large), key=size_of, reverse=True):
        gaps.stand(picture, LARGE_SIZES, either_way())
    for picture in creatures[:2]:  # two of those that got no dead end may stand anywhere
        gaps.stand(picture, CREATURE_SIZES, either_way())
    small = shuffled(setting.small)
    for picture in [*small, *filter(is_commonplace, small)]:
        gaps.stand(picture, SMALL_SIZES, either_way())
    return gaps.props


@cache
def hull_round(picture: str, is_mirrored: bool) -> Points:
    """Return points all round its convex hull, when it is 1 tall and its middle is at 0."""
    corners = hull_of(points_about_middle(picture))
    hull = evenly(np.append(corners, corners[0]), HULL_STEP)[:-1]
    return -hull.conj() if is_mirrored else hull
