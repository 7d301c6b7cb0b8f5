"""Make a place round a maze: its sky, the things that stand in it, and what covers its ground."""

from dataclasses import replace

import numpy as np

from picmaze.model.curves import Points
from picmaze.model.grids.roads import Roads
from picmaze.model.scenery import Landscape
from picmaze.roads import undergrowth
from picmaze.roads.backdrop import backdrop_for
from picmaze.roads.gaps import Gaps, hull_at
from picmaze.roads.props import furnished
from picmaze.scene.settings import Locale, copies_of

NO_CLEARINGS = np.empty(0, complex)


def landscaped(
    setting: Locale,
    size: complex,
    horizon: float,
    taken: list[Points],
    rng: np.random.Generator,
    roads: Roads | None = None,
    clearings: Points = NO_CLEARINGS,
) -> Landscape:
    """Return a place of this width + height * j, clear of the `taken` outlines and of any roads.

    `clearings` are the gaps past some dead ends, at which creatures stand.
    """
    gaps = Gaps(size, horizon if setting.horizon else 0, taken, roads)
    things = furnished(gaps, setting, clearings, rng)
    in_the_way = [*taken, *map(hull_at, things)]
    once_only = {thing.picture for thing in things if copies_of(str(thing.picture)) == 1}
    not_yet_seen = tuple(name for name in setting.on_horizon if name not in once_only)
    backdrop, on_horizon = backdrop_for(
        replace(setting, on_horizon=not_yet_seen), size, horizon, in_the_way, rng
    )
    for thing in on_horizon:
        gaps.take(hull_at(thing), 0)
    clearances = gaps.clearances()
    clumps = undergrowth.undergrowth(gaps, clearances, setting.undergrowth, rng)
    return Landscape(
        setting=setting.name,
        horizon=horizon,
        backdrop=backdrop,
        props=(*on_horizon, *things),
        undergrowth=tuple(clumps),
        beds=tuple(undergrowth.beds(gaps)),
        specks=undergrowth.specks(gaps, clearances, rng),
    )
