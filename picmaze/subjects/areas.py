"""Turn a ready picture's outlines into shapely's areas, which can be joined and cut, and back.

Outlines are arrays of complex points, in a picture's units, as in `shapes`.
"""

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from picmaze.model.bundles import Bundle
from picmaze.model.curves import Points
from picmaze.subjects.shapes import TOLERANCE, pairs_of

#: Any number of polygons, which may have holes.
Area = BaseGeometry

#: The straight pieces that stand for a quarter circle, where an area is grown round a corner.
CORNER_STEPS = 4
#: Square units. A piece that is smaller is only a sliver that a cut has left.
SLIVER = 0.05
#: Units. The same for a line.
SHORTEST_LINE = 0.5


def joined(outlines: list[Points]) -> Area:
    """Return all that lies within any of the outlines. Each may cross itself."""
    polygons = [shapely.Polygon(pairs_of(outline)) for outline in outlines if len(outline) > 3]
    light = shapely.simplify(polygons, TOLERANCE, preserve_topology=False)
    valid = shapely.make_valid(light, method="structure", keep_collapsed=False)
    return shapely.union_all(valid)


def filled(outlines: list[Points]) -> Area:
    """Return what the outlines fill by the non-zero winding rule, as a patch's or a glyph's do.

    The outlines cut the plane into pieces, and those that they wind round are kept.
    """
    lines = shapely.union_all([shapely.LineString(pairs_of(outline)) for outline in outlines])
    pieces = shapely.get_parts(shapely.polygonize([lines]))
    probes = _points_of(shapely.point_on_surface(pieces))[:, None]
    starts = np.concatenate([outline[:-1] for outline in outlines])
    ends = np.concatenate([outline[1:] for outline in outlines])
    # Seen from a probe, the sides turn through a full circle each time that they wind round it.
    turning = np.angle((ends - probes) / (starts - probes)).sum(axis=1)
    return shapely.union_all(pieces[np.abs(turning) > np.pi])


def moved(area: Area, by: complex) -> Area:
    return shapely.transform(area, lambda pairs: pairs + np.array([by.real, by.imag]))


def grown(area: Area, by: float) -> Area:
    """Return the area with a rim of this width added or, if that is negative, taken away."""
    return area.buffer(by, quad_segs=CORNER_STEPS)


def outlines_of(area: Area) -> list[Points]:
    """Return an area's outlines, which run clockwise round it and anticlockwise round its holes."""
    pieces = shapely.get_parts(area)
    # With y downwards, what shapely calls anticlockwise is clockwise.
    oriented = shapely.orient_polygons(pieces[shapely.area(pieces) > SLIVER])
    return [_points_of(ring) for ring in shapely.get_rings(oriented)]


def thinned_out(lines: list[Points], tolerance: float) -> list[Points]:
    """Return the lines with no more points than they need, by Douglas and Peucker's method."""
    owners = np.repeat(np.arange(len(lines)), [len(line) for line in lines])
    whole = np.asarray(shapely.linestrings(pairs_of(np.concatenate(lines)), indices=owners))
    light = shapely.simplify(whole, tolerance, preserve_topology=False)
    return Bundle(_points_of(light), shapely.get_num_coordinates(light).cumsum()).lines()


def edges_outside(area: Area, hidden: Area) -> list[Points]:
    """Return the stretches of an area's edge that do not lie within another area."""
    return _lines_of(area.boundary.difference(hidden))


def edges_within(area: Area, shown: Area) -> list[Points]:
    """Return the stretches of an area's edge that lie within another area."""
    return _lines_of(area.boundary.intersection(shown))


def _lines_of(geometry: BaseGeometry) -> list[Points]:
    lines = shapely.get_parts(shapely.line_merge(geometry))
    return [_points_of(line) for line in lines if line.length > SHORTEST_LINE]


def _points_of(geometry: Area | np.ndarray) -> Points:
    """Return the points, as complex numbers that share the memory of shapely's x and y."""
    return shapely.get_coordinates(geometry).view(complex).ravel()
