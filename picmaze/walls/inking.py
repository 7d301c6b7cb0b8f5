"""Draw a maze that was carved round a drawing, and check that it can be solved as drawn.

The carver has only chosen which edges of the floor plan (see `floor_plan`) are open. Here:

1. The thin walls that still stand are smoothed into flowing curves.
2. Gaps are cut in the drawing's lines, and in the frame, where the maze passes through them.
3. The result is drawn on a map of pixels and measured. Any passage that a broad pen cannot get
   through is reported, so that the caller can shut it and find another way.

What is drawn is a list of `Coat`s, each of which is some curves and the pen to draw them with.
Points are complex numbers, x + yj, and lengths are in cells.
"""

from dataclasses import replace

import numpy as np
from scipy import ndimage, spatial

from picmaze.model.arrays import Bytes, Floats, Ints, Mask, mask_of, rows_and_columns
from picmaze.model.curves import Points, pairs, points_on, unit
from picmaze.model.line_network import LineNetwork
from picmaze.model.maze import Coat, Maze
from picmaze.walls.cells import OUTSIDE
from picmaze.walls.colors import drawing_washes, pens, round_black_areas
from picmaze.walls.floor_plan import FloorPlan
from picmaze.walls.pixel_maps import (
    best_points,
    drawn_segments,
    pixels_of,
    points_of,
    short_distance_from,
)
from picmaze.walls.placement import Placement

#: Rounds of smoothing. This many take the zigzags out of a wall.
ROUNDS = 10
#: The share of its shrinking that each round undoes. It is well below 1, to smooth hard.
RESTORE = 0.6
#: Cells. Smoothing moves no vertex further than this, so that the cells keep their room.
FURTHEST_MOVE = 0.27
#: Cells. Smoothing brings no wall nearer to the ink than this, or it would pinch the lane between.
OFF_THE_INK = 0.72
#: Cells. An opening that is narrower than this is pushed wider while the walls are smoothed.
OPENING = 0.82
#: Where three walls meet, two that run along a lane count as straighter by this much of a cosine.
#: So the lane's side flows on, and the wall across it just ends there.
ALONG_A_LANE = 0.5

#: Cells. The usual width of a thin wall.
THIN = 0.1
#: Cells. The least distance from the middle of a passage to the middle of a thin wall.
CLEAR = 0.31
#: In choosing a cell's centre, the weight of being far from its border. It only settles near ties.
CENTRALITY = 0.25
#: Cells. The centre of a cell of the solution may be this far off the direct way through it.
FREE_DETOUR = 0.45
#: Each further cell of detour counts as this much less space.
DETOUR_COST = 0.6

#: The thin walls and the frame fade this share of the way to the paper, so the picture stands out.
FADE = 0.36
#: The width of the frame, as a share of that of the picture's lines.
FRAME = 0.6
#: The width of a `Coat` whose curves are filled, and not stroked.
FILLED = 0


def inked(plan: FloorPlan, maze: Maze, colors: Bytes | None) -> tuple[Maze, Ints]:
    """Return the maze as it is drawn, and those of its passages that came out too narrow.

    `colors` is an RGB image of the drawing, if it is to be shown in colour.
    """
    opened = np.append(maze.passages, maze.route.door_edges).astype(int)
    gaps = opened[plan.on_line[opened]]
    openings = opened[~plan.on_line[opened]]

    walls, joints = _smoothed(plan, maze.standing & ~plan.on_line, openings)
    thin_walls = walls.curves(joints)
    strokes = _with_gaps(plan.art.strokes, plan, gaps).spline()
    frame = _with_gaps(plan.frame, plan, gaps).spline()
    rims = plan.rims.spline()

    space = _space(plan, thin=np.vstack([thin_walls, frame]), bold=np.vstack([strokes, rims]))
    centres = _centres(plan, maze, space)
    too_narrow = _too_narrow(plan, maze.passages, space, centres)

    coats = [
        Coat(thin_walls, width=None, fade=FADE),
        Coat(frame, width=round(FRAME * plan.placement.pen, 2), fade=FADE),
        *_picture_coats(strokes, rims, plan.placement, colors),
    ]
    mesh = plan.mesh(mask_of(opened, plan.on_line.shape), walls, centres)
    return maze.on(mesh.within(maze.mesh.inside)).painted(coats), too_narrow


def _smoothed(plan: FloorPlan, standing: Mask, openings: Ints) -> tuple[LineNetwork, Ints]:
    """Smooth the thin walls that are `standing`, while pushing any narrow `openings` wider.

    Returns the walls, and the joints at which they flow into one another.
    """
    walls = plan.network.only(standing)
    if plan.placement.lattice is not None:  # a regular grid's walls stay straight
        return walls, np.empty((2, 0), int)
    original = plan.network.points
    opening_ends = plan.network.ends[:, openings]
    for done in range(ROUNDS):
        # The joints are chosen again halfway, when the walls' true course is clearer.
        if done in (0, ROUNDS // 2):
            joints = walls.joints(ALONG_A_LANE * plan.across_grain[standing])
        wanted = walls.smoothed(joints, 1, RESTORE).points

        across = wanted[opening_ends[1]] - wanted[opening_ends[0]]
        missing_width = (OPENING - np.abs(across)).clip(0)
        push = missing_width * unit(across) / 2
        np.add.at(wanted, opening_ends, [-push, push])

        moves = np.where(plan.pinned, 0, wanted - original)
        moves *= FURTHEST_MOVE / np.abs(moves).clip(min=FURTHEST_MOVE)
        moved = original + moves
        least_space = plan.space[pixels_of(walls.points)].clip(max=OFF_THE_INK)
        nears_the_ink = plan.space[pixels_of(moved)] < least_space
        walls = replace(walls, points=np.where(nears_the_ink, walls.points, moved))
    return walls, joints


def _with_gaps(lines: LineNetwork, plan: FloorPlan, gaps: Ints) -> LineNetwork:
    """Return the lines without their pieces that lie in a disc round the middle of each gap."""
    middles = plan.middles[gaps]
    # No gap reaches past the ends of its own edge, where other walls may stand on the line.
    edge_ends = plan.network.points[plan.network.ends[:, gaps]]
    to_nearer_end = np.abs(edge_ends - middles).min(axis=0)
    radii = np.minimum(to_nearer_end, (plan.placement.gap + plan.placement.pen) / 2)

    piece_middles = lines.points[lines.ends].mean(axis=0)
    is_kept = np.ones(len(piece_middles), bool)
    for pieces in spatial.KDTree(pairs(piece_middles)).query_ball_point(pairs(middles), radii):
        is_kept[pieces] = False
    return lines.only(is_kept)


def _space(plan: FloorPlan, thin: Points, bold: Points) -> Floats:
    """Return a map of the distance to the middle of the nearest of these curves.

    A `bold` curve counts as nearer by its extra width, and in a filled area the distance is 0.
    """
    to_thin = _distance_from_curves(plan.space.shape, thin)
    to_bold = _distance_from_curves(plan.space.shape, bold) - (plan.placement.pen - THIN) / 2
    return np.where(plan.solid, 0, np.minimum(to_thin, to_bold))


def _distance_from_curves(shape: tuple[int, ...], curves: Points) -> Floats:
    """The curves are short, so two straight halves stand for each."""
    points = points_on(curves, 2)
    halves = np.vstack([points[:, :2], points[:, 1:]])
    return short_distance_from(drawn_segments(shape, halves))


def _centres(plan: FloorPlan, maze: Maze, space: Floats) -> Points:
    """Return the roomiest point of each cell, through which a solution would be drawn."""
    merit = np.minimum(space, plan.from_borders + THIN) + CENTRALITY * plan.from_borders
    merit[space >= CLEAR] += 1  # any point that a broad pen can be at beats any that it cannot
    return best_points(plan.cells.labels, merit - _detour_costs(plan, maze))


def _detour_costs(plan: FloorPlan, maze: Maze) -> Floats:
    """Return a map of costs that keep the solution's line out of the far corners of large cells."""
    path = maze.route.cells
    mouths = plan.middles[maze.mesh.edges_along(path)]
    # For each cell that the solution goes through, the point halfway between its way in and out.
    halfway = np.full(len(plan.cells.is_open), np.nan, np.complex64)
    halfway[path[1:-1]] = (mouths[:-1] + mouths[1:]) / 2

    labels = plan.cells.labels
    rows, columns = rows_and_columns(np.isfinite(halfway).take(labels))
    detours = np.abs(points_of(rows, columns) - halfway[labels[rows, columns]])
    costs: Floats = np.zeros_like(plan.space)
    # The cap keeps a detour from outweighing the merit of a point that is clear.
    costs[rows, columns] = (DETOUR_COST * (detours - FREE_DETOUR)).clip(0, 1 - CLEAR)
    return costs


def _too_narrow(plan: FloorPlan, passages: Ints, space: Floats, centres: Points) -> Ints:
    """Return the passages by which a broad pen cannot get from one cell's centre to the other's."""
    # The outside is left out, or the two sides of a pinch would be joined by way of the doors.
    floor = (space >= CLEAR) & (plan.cells.labels != OUTSIDE)
    parts, _ = ndimage.label(floor)
    part_of_cell = parts[pixels_of(centres)]
    one, other = part_of_cell[plan.sides[:, passages]]
    is_off_the_floor = one == 0
    return np.asarray(passages[(one != other) | is_off_the_floor])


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
