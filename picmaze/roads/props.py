"""Stand things in a scene: creatures at some dead ends, trees in the widest gaps, and flowers.

Each thing has its own size, so that a flower is never as tall as a tree.
Lengths are widths of a road.
"""

from dataclasses import replace

import numpy as np

from picmaze.model.arrays import Floats
from picmaze.model.curves import Points
from picmaze.model.scenery import Cast, Prop
from picmaze.model.story import Character
from picmaze.roads.gaps import Gaps
from picmaze.scene.settings import Locale, copies_of, lookalikes_of, size_of
from picmaze.subjects.catalogue import words_in

#: A thing is tried at these shares of its own size, in turn.
SHRINKINGS = 1, 0.9, 0.81, 0.73
#: The scene's side may cut off this share of a huge thing, as if the place went on beyond it.
CUT_OFF = 0.15
#: Millimetres. A thing of this size is huge, as a tree is; and one of this size is a landmark,
#: which has the first choice of the gaps.
HUGE = 40
LANDMARK = 30
#: A creature's middle is this near its *clearing*, the gap past a dead end.
LEEWAY = 1.3
#: Millimetres, if the scene filled an A4 page. Two large things of one kind keep this far apart,
#: and two small ones this far.
LARGE_TWINS_APART = 95
SMALL_TWINS_APART = 60
#: So many of the creatures that got no dead end may stand anywhere.
STRAYS = 1


def without_lookalikes(setting: Locale, cast: Cast, tokens: tuple[str, ...]) -> Locale:
    """Leave out what could be taken for the hero, the goal or a token: "gold-star", for "star"."""
    # A "pirate" may have a "pirate-flag" near him, so of the hero's name only the last word counts.
    shunned = set(_words_of(cast.hero)[-1:] + _words_of(cast.goal))
    shunned.update(word for token in tokens for word in _words_of(token))
    sought = [picture for picture in (cast.goal, *tokens) if isinstance(picture, str)]
    lookalikes = {thing for picture in sought for thing in lookalikes_of(picture)}

    def is_unlike(thing: str) -> bool:
        if thing in lookalikes:
            return False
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
    return words_in(picture) if isinstance(picture, str) else []


def furnished(
    gaps: Gaps, setting: Locale, clearings: Points, rng: np.random.Generator
) -> list[Prop]:
    """Fill the gaps, with the large things first. Returns them from the back to the front."""
    yard = _Yard(gaps, rng)
    creatures = yard.shuffled(setting.at_dead_ends)
    for clearing in clearings:
        distances = np.abs(gaps.spots - clearing)
        liking = np.where(distances < LEEWAY, -distances, -np.inf)
        for creature in creatures:
            if yard.stand(creature, liking):
                creatures.remove(creature)
                break

    large = sorted(yard.shuffled(setting.large), key=lambda name: size_of(name) < LANDMARK)
    for picture in yard.with_copies(large):
        # The sky would be the roomiest place of all, but it has its own things.
        liking = np.minimum(gaps.rooms, (gaps.spots.imag - gaps.horizon) / 2)
        yard.stand(picture, yard.away_from_twins(picture, liking, LARGE_TWINS_APART))
    for picture in creatures[:STRAYS]:
        yard.stand(picture, yard.apart_from_all())

    for picture in yard.with_copies(yard.shuffled(setting.small)):
        yard.stand(picture, yard.away_from_twins(picture, yard.apart_from_all(), SMALL_TWINS_APART))
    return sorted(yard.props, key=lambda prop: prop.centre.imag + prop.height / 2)


class _Yard:
    """The gaps, with the things that stand in them so far."""

    def __init__(self, gaps: Gaps, rng: np.random.Generator) -> None:
        self._gaps = gaps
        self._rng = rng
        self.props: list[Prop] = []
        #: Each spot's distance from the nearest of them.
        self._to_things: Floats = np.full(len(gaps.spots), np.inf)

    def shuffled(self, names: tuple[str, ...]) -> list[str]:
        return list(self._rng.permutation(names).tolist())

    def with_copies(self, names: list[str]) -> list[str]:
        """Return the names, and then once or twice more those that may come again."""
        most = max(map(copies_of, names), default=0)
        return [name for copy in range(most) for name in names if copy < copies_of(name)]

    def apart_from_all(self) -> Floats:
        """Return a liking for the spots that are furthest from any thing, and from the sky."""
        below_the_sky = self._gaps.spots.imag - self._gaps.horizon
        return np.asarray(np.minimum(self._to_things, below_the_sky))

    def away_from_twins(self, picture: str, liking: Floats, millimetres: float) -> Floats:
        """Return the liking for each spot, with those ruled out that are near the same picture."""
        for twin in self.props:
            if twin.picture == picture:
                is_near = np.abs(self._gaps.spots - twin.centre) < millimetres * self._gaps.mm
                liking = np.where(is_near, -np.inf, liking)
        return liking

    def stand(self, picture: str, liking: Floats) -> bool:
        """Stand it, facing either way, and return whether it did fit."""
        sizes = [share * size_of(picture) for share in SHRINKINGS]
        cut_off = CUT_OFF if size_of(picture) >= HUGE else 0
        prop = self._gaps.stand(picture, sizes, self._rng.random() < 0.5, liking, cut_off)
        if prop:
            self.props.append(prop)
            self._to_things = np.minimum(self._to_things, np.abs(self._gaps.spots - prop.centre))
        return prop is not None
