"""Draw a carved maze: smooth its walls, cut the gaps in the picture, and measure what is left."""

from dataclasses import replace

import numpy as np
from scipy import ndimage, spatial

from picmaze.model.arrays import Bytes, Floats, Ints, Mask, mask_of, rows_and_columns
from picmaze.model.curves import Points, pairs, points_on, unit
from picmaze.model.maze import Coat, Maze
from picmaze.walls.cells import OUTSIDE, pixels_of, points_of, ruled, short_distance_from
from picmaze.walls.colors import drawing_washes, pens, round_black_areas
from picmaze.walls.floor_plan import FloorPlan, roomiest
from picmaze.walls.layout import Layout
from picmaze.walls.line_network import LineNetwork

# Lengths are cells.
ROUNDS, FURTHEST = 10, 0.27  # of smoothing; and how far that may move a corner
OPENING = 0.82  # what a narrower one is widened to
CLEAR = 0.31  # from the middle of a passage to the middle of a wall, at least
THIN, OFF_THE_INK = 0.1, 0.72  # a wall's usual width; and how near the ink smoothing may bring it
NEAR_THE_WAY, PULL = 0.45, 0.6  # past the first, a spot counts as less roomy at the second rate
FLOWING = 0.5  # how much a wall between two bands is favoured, when three walls meet
FADE = 0.36  # of the other walls, beside the picture's
FRAME = 0.6  # of the picture's pen


def inked(site: FloorPlan, maze: Maze, colors: Bytes | None) -> tuple[Maze, Ints]:
    """The maze with its coats; and those of its passages that are too narrow."""
    opened = np.append(maze.passages, maze.route.door_edges).astype(int)
    walls, runs = _relaxed(site, maze.standing & ~site.on_line, opened[~site.on_line[opened]])
    gaps, layout = opened[site.on_line[opened]], site.layout
    strokes, frame = (_cut(net, site, gaps).spline() for net in (site.art.strokes, site.frame))
    thin, rims = walls.curves(runs), site.rims.spline()
    centres, parts = _floor(site, maze, np.vstack([thin, frame]), np.vstack([strokes, rims]))
    one, other = parts[site.sides[:, maze.passages]]
    mesh = site.mesh(mask_of(opened, site.on_line.shape), walls, centres)
    coats = [Coat(thin, None, FADE), Coat(frame, round(FRAME * layout.pen, 2), FADE)]
    coats += _picture(strokes, rims, layout, colors)
    drawn = maze.on(mesh.within(maze.mesh.inside)).painted(coats)
    return drawn, maze.passages[(one != other) | (one == 0)]


def _floor(site: FloorPlan, maze: Maze, thin: Points, bold: Points) -> tuple[Points, Ints]:
    """Each cell's roomiest spot, and the part of the floor that a broad pen finds it in; or 0."""
    to_thin, to_bold = (
        short_distance_from(ruled(site.space.shape, _pieces(it))) for it in (thin, bold)
    )
    space = np.minimum(to_thin, to_bold - (site.layout.pen - THIN) / 2) * ~site.solid
    merit = np.minimum(space, site.inland + THIN) + site.inland / 4
    centres = roomiest(site.cells.labels, merit + (space >= CLEAR) - _out_of_the_way(site, maze))
    # Or the two sides of a pinch would be joined by way of the doors.
    floor = (space >= CLEAR) & (site.cells.labels != OUTSIDE)
    return centres, ndimage.label(floor)[0][pixels_of(centres)]


def _out_of_the_way(site: FloorPlan, maze: Maze) -> Floats:
    """A cost for each pixel, which keeps the solution from the far corners of large cells."""
    mouths = site.middles[maze.mesh.edges_along(maze.route.cells)]
    passed = np.full(len(site.cells.is_open), np.nan, np.complex64)
    passed[maze.route.cells[1:-1]] = (mouths[:-1] + mouths[1:]) / 2
    cost: Floats = np.zeros_like(site.space)
    at = rows_and_columns(np.isfinite(passed).take(site.cells.labels))
    away = np.abs(points_of(*at) - passed[site.cells.labels[at]])
    cost[at] = (PULL * (away - NEAR_THE_WAY)).clip(0, 1 - CLEAR)
    return cost


def _picture(strokes: Points, rims: Points, layout: Layout, colors: Bytes | None) -> list[Coat]:
    """In colour, only black areas are solid. The washes fill the others."""
    lines, pen, box = np.vstack([rims, strokes]), layout.pen, layout.box
    if colors is None:
        return [Coat(rims, 0), Coat(lines, pen)]
    coats = [*drawing_washes(colors, box), Coat(rims[round_black_areas(rims, colors, box)], 0)]
    return coats + [Coat(lines[own], pen, color=color) for own, color in pens(lines, colors, box)]


def _pieces(curves: Points) -> Points:
    points = points_on(curves, 2)
    return np.vstack([points[:, :2], points[:, 1:]])


def _relaxed(site: FloorPlan, standing: Mask, openings: Ints) -> tuple[LineNetwork, Ints]:
    """Smooth each run of wall, while narrow openings are pushed wider."""
    first = site.net.points
    walls, jambs = site.net.only(standing), site.net.ends[:, openings]
    if site.layout.lattice is not None:  # its walls are straight
        return walls, np.empty((2, 0), int)
    for done in range(ROUNDS):
        if done in (0, ROUNDS // 2):
            runs = walls.runs(FLOWING * site.across_grain[standing])
        points = walls.smoothed(runs, 1, out=0.6).points
        across = points[jambs[1]] - points[jambs[0]]
        push = (OPENING - np.abs(across)).clip(0) * unit(across) / 2
        np.add.at(points, jambs, [-push, push])
        moved = (points - first) * ~site.pinned
        moved *= FURTHEST / np.abs(moved).clip(FURTHEST)
        now, before = (site.space[pixels_of(at)] for at in (first + moved, walls.points))
        is_cramped = now < before.clip(max=OFF_THE_INK)
        walls = replace(walls, points=np.where(is_cramped, walls.points, first + moved))
    return walls, runs


def _cut(net: LineNetwork, site: FloorPlan, gaps: Ints) -> LineNetwork:
    """No gap reaches past its own edge, where other walls may stand on the line."""
    spans = np.abs(site.net.points[site.net.ends[:, gaps]] - site.middles[gaps]).min(0)
    radii = np.minimum(spans, (site.layout.gap + site.layout.pen) / 2)
    pieces, kept = (
        spatial.KDTree(pairs(net.points[net.ends].mean(0))),
        np.ones(net.ends.shape[1], bool),
    )
    for cut_out in pieces.query_ball_point(pairs(site.middles[gaps]), radii):
        kept[cut_out] = False
    return net.only(kept)
