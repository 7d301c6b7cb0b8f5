"""Draw a maze that was carved round a drawing.

The carver has only chosen which edges of the floor plan (see `floor_plan`) are open. Here:

1. The thin walls that still stand lose their stubs, and are relaxed into flowing curves.
2. Gaps are cut in the drawing's lines, and in the frame, where the maze passes through them.

What is drawn is a list of `Coat`s, each of which is some curves and the pen to draw them with.
Points are complex numbers, x + yj, and lengths are in cells.

An edge that is `on_line` is part of a line of the drawing or the frame. Any other is a thin wall. A
vertex that is `pinned` lies on such a line, and so cannot move.
"""

import numpy as np
from scipy import spatial

from picmaze.model.arrays import Bytes, Ints, Mask, mask_of
from picmaze.model.curves import Points, pairs
from picmaze.model.line_network import LineNetwork
from picmaze.model.maze import Coat, Maze
from picmaze.walls.centres import centres_between
from picmaze.walls.colors import drawing_washes, pens, round_black_areas
from picmaze.walls.costs import across_lanes
from picmaze.walls.floor_plan import FloorPlan
from picmaze.walls.placement import Placement
from picmaze.walls.relaxing import relaxed

#: Cells. The last edge of a wall that ends in the open is a stub if it is shorter than this.
STUB = 0.85
#: Where three walls meet, two that run along a lane count as straighter by this much of a cosine.
#: So the lane's side flows on, and the wall across it just ends there.
ALONG_A_LANE = 0.5

#: The thin walls and the frame fade this share of the way to the paper, so the picture stands out.
FADE = 0.36
#: The width of the frame, as a share of that of the picture's lines.
FRAME = 0.6
#: The width of a `Coat` whose curves are filled, and not stroked.
FILLED = 0


def inked(plan: FloorPlan, maze: Maze, colors: Bytes | None) -> Maze:
    """Return the maze as it is drawn. `colors` is an RGB image of the drawing, if it has any."""
    opened = np.append(maze.passages, maze.route.door_edges).astype(int)
    gaps = opened[plan.on_line[opened]]
    walls, joints = _thin_walls(plan, maze.standing & ~plan.on_line)
    strokes = _with_gaps(plan.art.strokes, plan, gaps).spline()
    frame = _with_gaps(plan.frame, plan, gaps).spline()
    thin_walls = walls.curves(joints)
    centres = centres_between(plan, maze, walls, thin_walls)
    # A coat with a width of None has that of an ordinary wall.
    coats = [
        Coat(thin_walls, width=None, fade=FADE),
        Coat(frame, width=round(FRAME * plan.placement.pen, 2), fade=FADE),
        *_picture_coats(strokes, plan.rims.spline(), plan.placement, colors),
        Coat(LineNetwork.of(plan.art.letters).segments(), FILLED),
    ]
    mesh = plan.mesh(mask_of(opened, plan.on_line.shape), walls, centres)
    return maze.on(mesh.within(maze.mesh.inside)).painted(coats)


def _thin_walls(plan: FloorPlan, standing: Mask) -> tuple[LineNetwork, Ints]:
    """Return the thin walls that are `standing`, and the joints at which they flow together."""
    if plan.placement.lattice is not None:  # a regular grid's walls stay straight
        return plan.network.only(standing), np.empty((2, 0), int)
    standing = standing & ~_stubs(plan, standing)
    # A wall along an island is pushed from one side only, so it is held where it is.
    is_shore = ~plan.cells.is_open[plan.sides].all(axis=0)
    is_pinned = plan.pinned | mask_of(plan.network.ends[:, is_shore], plan.pinned.shape)
    favour = ALONG_A_LANE * across_lanes(plan)[standing]
    return relaxed(plan.network.only(standing), is_pinned, plan.space, favour)


def _stubs(plan: FloorPlan, standing: Mask) -> Mask:
    """Return which edges are short, and end in the open. Leaving one out just widens a passage."""
    ends = plan.network.ends
    walls_at_vertex = np.bincount(ends[:, standing].ravel(), minlength=len(plan.pinned))
    is_tip = (walls_at_vertex == 1) & ~plan.pinned
    starts, finishes = plan.network.points[ends]
    return np.asarray(is_tip[ends].any(axis=0) & (np.abs(finishes - starts) < STUB))


def _with_gaps(lines: LineNetwork, plan: FloorPlan, gaps: Ints) -> LineNetwork:
    """Return the lines without their pieces that lie in a disc round the middle of each gap."""
    middles = plan.middles[gaps]
    # No gap reaches past the ends of its own edge, where other walls may stand on the line.
    edge_ends = plan.network.points[plan.network.ends[:, gaps]]
    to_nearer_end = np.abs(edge_ends - middles).min(axis=0)
    # The pen's round ends reach into the gap, by half its width on each side.
    radii = np.minimum(to_nearer_end, (plan.placement.gap + plan.placement.pen) / 2)

    piece_middles = lines.points[lines.ends].mean(axis=0)
    is_kept = np.ones(len(piece_middles), bool)
    for pieces in spatial.KDTree(pairs(piece_middles)).query_ball_point(pairs(middles), radii):
        is_kept[pieces] = False
    return lines.only(is_kept)


def _picture_coats(
    strokes: Points, rims: Points, placement: Placement, colors: Bytes | None
) -> list[Coat]:
    """Return the coats for the drawing's strokes, and for the `rims` of its filled areas."""
    lines = np.vstack([rims, strokes])
    if colors is None:
        return [Coat(rims, FILLED), Coat(lines, placement.pen)]
    # In colour, only black areas are solid. Pale washes fill the others.
    coats = list(drawing_washes(colors, placement.box))
    coats.append(Coat(rims[round_black_areas(rims, colors, placement.box)], FILLED))
    for is_own, color in pens(lines, colors, placement.box):
        coats.append(Coat(lines[is_own], placement.pen, color=color))
    return coats
