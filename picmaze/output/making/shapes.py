"""Flat geometry: between picmaze's points, x + yj, and shapely's lines and areas."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import shapely
from manifold3d import CrossSection
from shapely.geometry.base import BaseGeometry

from picmaze.model.curves import Points, pairs
from picmaze.scene.shapes import Polygon

#: Any number of polygons, which may have holes.
Area = BaseGeometry

#: How far a polygon may stray from the curve that it stands for, in mm. No machine is finer.
TOLERANCE = 0.02
#: The straight pieces in a quarter of a small circle, such as a wall's round end.
ARC_STEPS = 4
#: When an area grows, a sharp corner is cut off at this many times the growth.
MITRE_LIMIT = 2


def points_of(shape: Any) -> Points:
    return _as_points(shapely.get_coordinates(shape))


def _as_points(xs_and_ys: np.ndarray) -> Points:
    return np.asarray(xs_and_ys @ np.array([1, 1j]))


def lines_of(lines: Sequence[Points]) -> BaseGeometry:
    return shapely.MultiLineString([pairs(line) for line in lines])


def rings_of(area: Area) -> list[Points]:
    """Each outer edge, and each hole's, which runs the other way. A ring ends where it starts."""
    pieces = shapely.get_parts(shapely.orient_polygons(area))
    return [points_of(ring) for ring in shapely.get_rings(pieces)]


def section_of(rings: Iterable[Points]) -> CrossSection:
    """What these rings enclose, by the nonzero winding rule. They may cross one another."""
    return CrossSection.non_zero([pairs(ring) for ring in rings])


def enclosed(rings: Iterable[Points]) -> Area:
    """The same for shapely, which has no such rule of its own."""
    edges = [shapely.LinearRing(ring) for ring in section_of(rings).to_polygons()]
    area = shapely.build_area(shapely.union_all(edges))
    return shapely.Polygon() if area.is_empty else area


def area_of(polygons: Iterable[Polygon], scale: float = 1) -> Area:
    """What a scene's polygons cover together, with every length times `scale`."""
    areas = [
        enclosed(scale * _as_points(outline) for outline in (polygon.points, *polygon.more))
        for polygon in polygons
    ]
    return shapely.union_all(areas)


def grown(area: Area, by: float) -> Area:
    """Offset outwards, with its corners kept sharp. A negative length shrinks it."""
    return shapely.buffer(area, by, join_style="mitre", mitre_limit=MITRE_LIMIT)


def silhouette(area: Area) -> Area:
    """One piece, with no holes, that covers the area."""
    filled_pieces = shapely.polygons(shapely.get_exterior_ring(shapely.get_parts(area)))
    whole = shapely.union_all(filled_pieces)
    return whole if isinstance(whole, shapely.Polygon) else whole.convex_hull


def without_specks(area: Area, width: float) -> Area:
    """Without the pieces and holes that are smaller than a square so wide."""

    def is_large(ring: shapely.LinearRing) -> bool:
        return shapely.Polygon(ring).area >= width**2

    return shapely.MultiPolygon(
        [
            shapely.Polygon(piece.exterior, [hole for hole in piece.interiors if is_large(hole)])
            for piece in shapely.get_parts(area)
            if is_large(piece.exterior)
        ]
    )


def stroke_width(letters: Area) -> float:
    """The usual width of a long, thin shape. Such a ribbon's edge is twice its length."""
    return 2 * letters.area / letters.length
