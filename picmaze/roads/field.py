"""The *field*: where roads are to be laid, and the squares on which they are planned.

Points and sizes are x + yj, and a length of 1 is the distance between neighbouring roads.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from picmaze.errors import no_room
from picmaze.model.arrays import Floats
from picmaze.model.curves import Points
from picmaze.model.doors import EndCells
from picmaze.model.grids.square import Squares
from picmaze.model.mesh import Mesh
from picmaze.model.recipe import Recipe
from picmaze.model.search import largest_part
from picmaze.roads.ground import SAMPLES, Ground

#: A square is used if its centre is this far inside the ground.
LEAST_DEPTH = 0.27
#: Neat roads are not pushed back from the edge afterwards, so they need more.
LEAST_DEPTH_IF_NEAT = 0.36
FEWEST_SQUARES = 6
#: To fit between two mouths, rows may be as near together as this.
CLOSEST_ROWS = 0.94
#: The chance that a small child's roads wind. Narrower ones would look like worms.
WINDING = 0.5
#: In a shape, roads wind to follow its edge, unless it has room for this many squares.
LEAST_NEAT_SHAPE = 130


class Mouths(NamedTuple):
    """The squares at which the roads begin and end, and the points to which they run on."""

    ends: EndCells
    start: complex
    goal: complex


class Field(NamedTuple):
    ground: Ground
    #: Its width + height * j.
    size: complex
    #: The squares to plan on, and the place on the ground of each one's centre.
    squares: Mesh
    centres: Points
    #: The outlines of the ground as it is drawn, in widths of a road; or none, for a whole scene.
    edges: tuple[Points, ...]
    #: Whether the roads keep to the rows and columns. If not, they wind, and follow the edges.
    is_neat: bool = False

    @classmethod
    def on(
        cls,
        ground: Ground,
        size: complex,
        corner: complex,
        area: complex,
        edges: tuple[Points, ...] = (),
        levels: Sequence[float] = (),
        is_neat: bool = False,
    ) -> "Field":
        """With squares stretched over the part of the ground that has this corner and size.

        A row runs along each of the `levels`, so that a road can leave a mouth straight.
        """
        across = _spread(corner.real, area.real)
        down = _rows_through(levels, corner.imag, area.imag)
        centres = (across + 1j * down[:, None]).ravel()
        least_depth = LEAST_DEPTH_IF_NEAT if is_neat else LEAST_DEPTH
        usable = (ground.depth_at(centres) > least_depth).reshape(len(down), len(across))
        if usable.sum() < FEWEST_SQUARES:
            raise no_room()
        squares = Squares(largest_part(Squares(usable), usable))
        return cls(ground, size, squares, centres, edges, is_neat)


def are_neat(recipe: Recipe, rng: np.random.Generator) -> bool:
    """Choose whether a scene's roads keep to rows and columns. Bridges and most tasks need it."""
    task = recipe.story.task
    needs_rows = recipe.weave or (task and task.name != "collect")
    may_wind = recipe.level.is_gentle and not needs_rows
    return not (may_wind and rng.random() < WINDING)


def has_room_to_be_neat(shaped: Ground) -> bool:
    """Whether a shape holds so many roads that its outline shows in their rows and columns."""
    return bool(shaped.mask.sum() >= LEAST_NEAT_SHAPE * SAMPLES**2)


def _spread(start: float, length: float) -> Floats:
    """Return the middles of as many equal parts of a length as are at least 1 long."""
    count = max(1, int(length))
    return start + (np.arange(count) + 0.5) * length / count


def _rows_through(levels: Sequence[float], top: float, height: float) -> Floats:
    """Return the rows' levels: those given, others evenly between them, and more 1 apart beyond."""
    if not levels:
        return _spread(top, height)
    rows = [min(levels)]
    for upper, lower in pairwise(sorted(levels)):
        count = int((lower - upper) / CLOSEST_ROWS)
        rows += np.linspace(upper, lower, count + 1)[1:].tolist()
    above = np.arange(rows[0] - 1, top, -1)[::-1]
    below = np.arange(rows[-1] + 1, top + height)
    return np.concatenate([above, rows, below])
