"""Stand small things in a scene: at some dead ends, and in the widest gaps between the roads.

Lengths here are widths of a road.
"""

from itertools import cycle

import numpy as np

from picmaze.model.clearance import Obstacle, clearance, ways_through
from picmaze.model.grids.roads import ROAD
from picmaze.model.scenery import Cast, Prop
from picmaze.roads.ground import Ground
from picmaze.roads.laying import Laid
from picmaze.scene.characters import needs_mirroring, radius_of
from picmaze.scene.settings import setting_named

#: The radius of the smallest gap that gets anything, as a share of the scene's shorter side.
SMALLEST = 0.025
#: Nothing is larger than this, likewise, so that it cannot be taken for the goal.
LARGEST = 0.06
#: A thing at a dead end may move this far, to where it has more room.
LEEWAY = 0.5
MOST_IN_GAPS = 12
#: Nothing stands nearer than this to a road.
VERGE = 0.08
#: A thing's corners may reach this share of the way to the nearest rim.
FILLS = 1.0


def props_for(laid: Laid, ground: Ground, cast: Cast, rng: np.random.Generator) -> tuple[Prop, ...]:
    setting = setting_named(cast.setting)
    side = min(laid.maze.mesh.extent)
    spots = ground.spots / ROAD
    middles = ways_through(laid.maze).points
    to_roads = clearance(spots, [Obstacle(middles, 1 + 2 * VERGE)])
    room = np.minimum(to_roads, ground.depth_at(ground.spots) / ROAD).clip(max=LARGEST * side)

    def in_turn(names: tuple[str, ...]) -> "cycle[str]":
        return cycle(rng.permutation([each for each in names if each not in cast[:2]]).tolist())

    def stand(picture: str, at: int) -> Prop:
        height = FILLS * room[at] / radius_of(picture)
        prop = Prop.at(
            picture, spots[at], height, needs_mirroring(picture, rng.choice(["left", "right"]))
        )
        np.minimum(room, np.abs(spots - spots[at]) - 1.5 * room[at], out=room)
        return prop

    props = []
    for picture, clearing in zip(in_turn(setting.at_dead_ends), laid.clearings, strict=False):
        best = int(np.where(np.abs(spots - clearing) < LEEWAY, room, 0).argmax())
        if room[best] > 0:
            props.append(stand(picture, best))
    for picture, _ in zip(in_turn(setting.in_gaps), range(MOST_IN_GAPS), strict=False):
        if room.max() >= SMALLEST * side:
            props.append(stand(picture, int(room.argmax())))
    return tuple(props)
