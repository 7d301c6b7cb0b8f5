"""Tell the carver what would look well round a drawing: a cost for each edge, and where to go.

The carver opens the cheapest edges first. So corridors flow along the lanes of cells, few walls are
left standing on the drawing, and its lines are cut only where that hardly shows. Costs are such
that a step straight across the lanes costs 1, and one along a lane costs nothing.
"""

import numpy as np

from picmaze.imaging import masks
from picmaze.model.arrays import Floats
from picmaze.model.curves import cross, unit
from picmaze.walls.floor_plan import FloorPlan
from picmaze.walls.pixel_maps import PIXELS, pixels_of

#: Any gap in a line. It is worth a detour of several steps to avoid one.
THROUGH_INK = 5
#: More, for each unit of other ink near the gap, or of bend in its line: such detail is lost.
PER_DETAIL = 8
#: The share of the drawing's size within which ink counts as near a gap.
NEARBY = 0.05
#: A thin wall costs this much more to open if it is clear of the drawing. So those that would stand
#: on the drawing, like bristles, are the first to go.
OFF_THE_DRAWING = 0.2
#: And this much more away from the subject, so that the solution saves its steps for that.
IN_THE_MARGIN = 0.5

# How much the solution would like to pass through a cell.
APPEAL_ON_SUBJECT = 1
#: Slightly negative, so that the solution tours the picture, and does not idle in the margin.
APPEAL_OFF_SUBJECT = -0.25
#: Cells. The floor this near to an island counts as the subject, which cannot be toured within.
SHORE = 2


def costs_of_edges(plan: FloorPlan) -> Floats:
    """Return the cost of opening each edge."""
    is_on_drawing = masks.dilated(plan.ink | plan.islands, 2)[pixels_of(plan.network.points)]
    stands_on_drawing = is_on_drawing[plan.network.ends].any(axis=0)
    # An edge is either a thin wall over bare paper, or `on_line`: part of a line of the drawing.
    wall_costs = across_lanes(plan) + np.where(stands_on_drawing, 0, OFF_THE_DRAWING)
    is_in_margin = (appeal_of_cells(plan)[plan.sides] < 0).all(axis=0)
    wall_costs[is_in_margin] += IN_THE_MARGIN
    return np.where(plan.on_line, _gap_costs(plan), wall_costs)


def across_lanes(plan: FloorPlan) -> Floats:
    """Return, for each edge: 0 if a step through it goes along a lane, and 1 if it goes across.

    A *lane* is a row of cells along a contour round the drawing, and a cell's heading is along it.
    """
    left_centres, right_centres = plan.cells.centres[plan.sides]
    sines = cross(unit(left_centres - right_centres), plan.cells.headings[plan.sides])
    return np.asarray((sines**2).mean(axis=0))


def _gap_costs(plan: FloorPlan) -> Floats:
    """A gap is cheapest in a straight line that stands alone."""
    reach = max(1, NEARBY * plan.placement.span) * PIXELS
    # A wider blur makes a line fainter, so multiplying by the reach keeps one line's worth.
    detail = reach * masks.blurred(plan.ink, reach)[pixels_of(plan.middles)]
    # How far each edge's middle is from the straight line between its ends.
    bend = np.abs(plan.middles - plan.network.points[plan.network.ends].mean(axis=0))
    return np.asarray(THROUGH_INK + PER_DETAIL * (detail + bend))


def appeal_of_cells(plan: FloorPlan) -> Floats:
    """Return, for each cell, how much the solution would like to pass through it."""
    subject = plan.subject | masks.dilated(plan.islands, SHORE * PIXELS)
    is_on_subject = subject[pixels_of(plan.cells.centres)]
    return np.where(is_on_subject, APPEAL_ON_SUBJECT, APPEAL_OFF_SUBJECT)
