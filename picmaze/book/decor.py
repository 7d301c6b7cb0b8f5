"""A book's *decor*: what its cover, title page, how-to page and certificate are drawn with.

It all comes from the book's own scenes, so that those pages belong to its topic.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from picmaze.book.examples import characters_of
from picmaze.colors import rgb
from picmaze.model.arrays import Box
from picmaze.model.maze import Maze
from picmaze.model.scenery import Cast
from picmaze.options.look import Look
from picmaze.page.landscape import Figurine, Vista
from picmaze.page.ornaments import Inks, inks_for
from picmaze.scene.characters import aspect_of
from picmaze.scene.settings import settings, settings_for
from picmaze.subjects.lookup import find_one

#: In a row of characters, each takes this share of its place's width.
FILLS_ITS_PLACE = 0.94
HEROES_TO_A_PAGE = 3
#: A ground whose red, green and blue differ by less than this, of 255, is too grey for a cover.
LEAST_CHROMA = 40


@dataclass(frozen=True)
class Decor:
    #: The names of the book's settings, with the best for a large landscape first.
    settings: tuple[str, ...]
    #: Each of its heroes, with a goal that it seeks. Those that look best in a landscape are first.
    pairs: tuple[tuple[str, str], ...]
    is_colored: bool

    @classmethod
    def of(cls, mazes: Iterable[Maze], look: Look) -> "Decor | None":
        """Return None if no scene has two ready pictures, as when they are the user's own."""
        pairs: dict[str, str] = {}
        times_used = Counter[str]()
        is_colored = False
        for maze in mazes:
            place = maze.scenery or maze.story.dressing
            inks = inks_for(maze, look)
            pair = characters_of(maze)
            if place and inks and isinstance(pair.start, str) and isinstance(pair.goal, str):
                pairs.setdefault(pair.start, pair.goal)
                times_used[place.setting] += 1
                is_colored |= inks.is_colored
        if not pairs:
            return None

        def heroes_unfitness(hero: str) -> tuple[bool, bool]:
            only_floats = all(settings()[name].floats for name in settings_for(hero))
            return only_floats, find_one(hero).kind != "creature"

        def settings_unfitness(name: str) -> tuple[bool, bool, bool, int]:
            setting = settings()[name]
            is_drab = bool(np.ptp(rgb(setting.ground)) < LEAST_CHROMA)
            is_water_or_air = setting.floats and bool(
                setting.horizon
            )  # space suits any of its heroes
            return setting.is_tiled, is_drab, is_water_or_air, -times_used[name]

        heroes = sorted(pairs, key=heroes_unfitness)
        best_settings = sorted(times_used, key=settings_unfitness)
        return cls(tuple(best_settings), tuple((hero, pairs[hero]) for hero in heroes), is_colored)

    def setting(self, turn: int) -> str:
        """Return the setting for a page. Those with other turns get others, if there are any."""
        return self.settings[turn % len(self.settings)]

    def pair(self, turn: int) -> tuple[str, str]:
        return self.pairs[turn % len(self.pairs)]

    def heroes(self, turn: int) -> list[str]:
        """Return them all for a page: first those that belong in its setting.

        Each turn begins with others, so that two pages do not show the same.
        """
        names = [hero for hero, _ in self.pairs]
        first = turn * HEROES_TO_A_PAGE % len(names)
        suits = settings()[self.setting(turn)].suits
        return sorted(names[first:] + names[:first], key=lambda hero: hero not in suits)

    def inks(self, turn: int) -> Inks:
        return Inks.of_setting(self.setting(turn), self.is_colored)

    def sky_things(self, turn: int, places: Sequence[Box]) -> list[Figurine]:
        """Return things of a setting's sky at these places. A tall sky has none of its own."""
        names = dict.fromkeys(settings()[self.setting(turn)].overhead)
        heroes = dict(self.pairs)
        others = [name for name in names if name not in heroes]
        return [Figurine.within(name, place) for name, place in zip(others, places, strict=False)]

    def vista(self, turn: int, box: Box, horizon: float, shown: Sequence[str]) -> Vista:
        """Return a landscape in which no small thing is like one of the `shown` characters."""
        cast = Cast(shown[0], None, self.setting(turn), self.is_colored)
        return Vista(cast, box, horizon, seed=turn, shunned=tuple(shown))


def in_a_row(characters: Sequence[str], box: Box) -> list[Figurine]:
    """Stand them side by side on the foot of a box, facing its middle, with about equal areas."""
    left, top, right, bottom = box
    if not characters:
        return []
    widths = np.sqrt([aspect_of(character) for character in characters])
    edges = left + (right - left) * np.cumsum([0, *widths]) / widths.sum()
    figurines = []
    for character, first, last in zip(characters, edges[:-1], edges[1:], strict=True):
        spare = (1 - FILLS_ITS_PLACE) * (last - first) / 2
        is_on_the_right = first + last > left + right + spare
        place = first + spare, top, last - spare, bottom
        figurines.append(Figurine.within(character, place, "left" if is_on_the_right else "right"))
    return figurines
