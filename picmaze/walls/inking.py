"""Draw a carved maze: smooth its walls, cut the gaps in the picture, and measure what is left."""

from dataclasses import replace

import numpy as np
from scipy import ndimage, spatial

from picmaze.model.arrays import Bytes, Ints, Mask
from picmaze.model.curves import Points, pairs, points_on, unit
from picmaze.model.maze import Coat, Maze
from picmaze.walls.cells import distance_from, pixels_of, ruled
from picmaze.walls.colors import darkness, pens, washes
from picmaze.walls.layout import Layout
from picmaze.walls.net import Net
from picmaze.walls.site import Site, borders_in, roomiest

# Lengths are cells.
ROUNDS, FURTHEST = 10, 0.27  # of smoothing; and how far that may move a corner
OPENING = 0.82  # what a narrower one is widened to
CLEAR = 0.31  # from the middle of a passage to the middle of a wall, at least
FLOWING = 0.5  # how much a wall between two bands is favoured, when three walls meet
FADE = 0.36  # of the other walls, beside the picture's
FRAME = 0.6  # of the picture's pen


def inked(site: Site, maze: Maze, colors: Bytes | None) -> tuple[Maze, Ints]:
    """The maze with its coats; and those of its passages that are too narrow."""
    opened = np.append(maze.passages, maze.route.door_edges).astype(int)
    walls, runs = _relaxed(site, maze.standing & ~site.on_line, opened[~site.on_line[opened]])
    gaps, pen = opened[site.on_line[opened]], site.layout.pen
    strokes, outer = (_cut(net, site, gaps) for net in (site.art.strokes, site.frame))
    bold, thin, frame = (
        strokes.curves(strokes.runs()),
        walls.curves(runs),
        outer.curves(outer.runs()),
    )
    rims = site.rims.curves(site.rims.runs())
    coats = [
        Coat(thin, None, FADE),
        Coat(frame, round(FRAME * pen, 2), FADE),
        *_picture(bold, rims, site.layout, colors),
    ]

    thin_space, bold_space = (
        distance_from(ruled(site.space.shape, _pieces(it)))
        for it in (np.vstack([thin, frame]), np.vstack([bold, rims]))
    )
    space = np.minimum(thin_space, bold_space - pen / 2 + 0.05) * ~site.solid
    border_space = distance_from(borders_in(site.cells.labels))
    centres = roomiest(site.cells.labels, np.minimum(space, 0.2 + border_space) + border_space / 4)
    parts = ndimage.label(space >= CLEAR)[0][pixels_of(centres)][site.sides[:, maze.passages]]
    pinched = maze.passages[(parts[0] != parts[1]) | (parts[0] == 0)]
    mesh = site.mesh(np.isin(np.arange(len(site.on_line)), opened), walls, centres).within(
        maze.mesh.inside
    )
    return replace(maze.on(mesh), coats=tuple(coat for coat in coats if len(coat.curves))), pinched


def _picture(strokes: Points, rims: Points, layout: Layout, colors: Bytes | None) -> list[Coat]:
    """In colour, the washes fill the solid areas."""
    lines = np.vstack([rims, strokes])
    if colors is None:
        return [Coat(rims, 0), Coat(lines, layout.pen)]
    in_color = [
        Coat(lines[own], layout.pen, color=it) for own, it in pens(lines, colors, layout.box)
    ]
    return [
        *washes(colors, layout.box),
        Coat(rims[darkness(rims, colors, layout.box)], 0),
        *in_color,
    ]


def _pieces(curves: Points) -> Points:
    points = points_on(curves, 2)
    return np.vstack([points[:, :2], points[:, 1:]])


def _relaxed(site: Site, standing: Mask, openings: Ints) -> tuple[Net, Ints]:
    """Smooth each run of wall, while narrow openings are pushed wider."""
    first = site.net.points
    walls, jambs = site.net.only(standing), site.net.ends[:, openings]
    if site.layout.lattice is not None:  # its walls are straight
        return walls, np.empty((2, 0), int)
    for done in range(ROUNDS):
        if done in (0, ROUNDS // 2):
            runs = walls.runs(FLOWING * site.across_grain[standing])
        points = walls.smoothed(runs, 1, shrinking=True).points
        across = points[jambs[1]] - points[jambs[0]]
        push = (OPENING - np.abs(across)).clip(0) * unit(across) / 2
        np.add.at(points, jambs, [-push, push])
        moved = (points - first) * ~site.pinned
        moved *= FURTHEST / np.abs(moved).clip(FURTHEST)
        is_cramped = site.space[pixels_of(first + moved)] < site.space[
            pixels_of(walls.points)
        ].clip(max=2 * CLEAR + 0.1)
        walls = replace(walls, points=np.where(is_cramped, walls.points, first + moved))
    return walls, runs


def _cut(net: Net, site: Site, gaps: Ints) -> Net:
    """No gap reaches past its own edge, where other walls may stand on the line."""
    spans = np.abs(site.net.points[site.net.ends[:, gaps]] - site.middles[gaps]).min(0)
    radii = np.minimum(spans, (site.layout.gap + site.layout.pen) / 2)
    within = spatial.KDTree(pairs(net.points[net.ends].mean(0))).query_ball_point(
        pairs(site.middles[gaps]), radii
    )
    return net.only(
        ~np.isin(np.arange(net.ends.shape[1]), [edge for edges in within for edge in edges])
    )
