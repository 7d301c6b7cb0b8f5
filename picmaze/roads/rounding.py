r"""Make neat roads: keep them straight along their squares, and round each corner with an arc.

    o---o---o           o---o-.
            |                  \
            o    ->             o
            |                   |

An arc meets the straight at its *reach* from the corner. Points are x + yj, and a length of 1 is
the distance between neighbouring roads.
"""

from dataclasses import replace

import numpy as np

from picmaze.model.arrays import Floats
from picmaze.model.curves import Points, unit
from picmaze.roads.tree import RoadTree

#: Each link is cut into this many, whose points are then moved on to the arcs.
PIECES = 6
#: A corner turns by more than this many radians.
LEAST_TURN = 0.05


def rounded(tree: RoadTree) -> RoadTree:
    """Return the same tree with more points, and with round corners."""
    centres, radii, reaches = _arcs(tree)
    fine = tree.divided(PIECES)
    # Each point may belong to the arc at either end of its link. An old point is both its own ends.
    old = np.arange(len(tree.points))
    points = fine.points.copy()
    for ends in tree.links:
        corner = np.concatenate([old, np.tile(ends, PIECES - 1)])
        is_on_arc = np.abs(fine.points - tree.points[corner]) < reaches[corner]
        on_arc = centres[corner] + radii[corner] * unit(fine.points - centres[corner])
        points[is_on_arc] = on_arc[is_on_arc]
    return replace(fine, points=points)


def _arcs(tree: RoadTree) -> tuple[Points, Floats, Floats]:
    """Return the centre, radius and reach of each point's arc. With no corner, its reach is 0."""
    children, parents = tree.links
    child = np.zeros(len(tree.points), int)
    child[parents] = children
    back = tree.points[tree.parent] - tree.points
    onward = tree.points[child] - tree.points
    turns = np.abs(np.angle(-onward * back.conj()))
    is_corner = (tree.degrees == 2) & (turns > LEAST_TURN)
    is_corner[0] = False

    # An arc may take the whole link to a plain straight, and half of any other.
    is_straight = (tree.degrees == 2) & ~is_corner & ~tree.at_crossing
    share = np.where(is_straight, 1, 0.5)
    reaches = np.minimum(share[tree.parent] * np.abs(back), share[child] * np.abs(onward))
    reaches = np.where(is_corner, reaches.clip(max=1), 0)
    radii = reaches / np.tan(turns.clip(LEAST_TURN) / 2)
    centres = tree.points + np.hypot(reaches, radii) * unit(unit(back) + unit(onward))
    return centres, radii, reaches
