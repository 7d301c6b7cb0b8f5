"""Between picmaze's points, x + yj, and shapely's geometry."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import shapely
from manifold3d import CrossSection
from shapely.geometry.base import BaseGeometry

from picmaze.model.curves import Points, pairs

Area = BaseGeometry
TOLERANCE = 0.02  # mm by which a polygon may stray from its curve
ARC_STEPS = 4  # to a quarter of a small circle


def points_of(shape: Any) -> Points:
    return np.asarray(shapely.get_coordinates(shape) @ np.array([1, 1j]))


def lines_of(lines: Sequence[Points]) -> BaseGeometry:
    return shapely.MultiLineString([pairs(line) for line in lines])


def rings_of(area: Area) -> list[Points]:
    """Each outer edge, and each hole's, which runs the other way. A ring ends where it starts."""
    rings = shapely.get_rings(shapely.get_parts(shapely.orient_polygons(area)))
    return [points_of(ring) for ring in rings]


def section_of(rings: Iterable[Points]) -> CrossSection:
    """What these rings enclose, by the nonzero rule. They may cross one another."""
    return CrossSection.non_zero([pairs(ring) for ring in rings])


def enclosed(rings: Iterable[Points]) -> Area:
    """The same, for shapely, which has no such rule."""
    edges = [shapely.LinearRing(ring) for ring in section_of(rings).to_polygons()]
    area = shapely.build_area(shapely.union_all(edges))
    return shapely.Polygon() if area.is_empty else area


def grown(area: Area, by: float) -> Area:
    """With its corners kept sharp."""
    return shapely.buffer(area, by, join_style="mitre", mitre_limit=2)


def silhouette(area: Area) -> Area:
    """One piece, with no holes, that covers the area."""
    whole = shapely.union_all(shapely.polygons(shapely.get_exterior_ring(shapely.get_parts(area))))
    return whole if isinstance(whole, shapely.Polygon) else whole.convex_hull


def without_specks(area: Area, width: float) -> Area:
    """Without the pieces and holes that are smaller than a square so wide."""

    def large(ring: shapely.LinearRing) -> bool:
        return shapely.Polygon(ring).area >= width**2

    return shapely.MultiPolygon(
        [
            shapely.Polygon(part.exterior, [hole for hole in part.interiors if large(hole)])
            for part in shapely.get_parts(area)
            if large(part.exterior)
        ]
    )
