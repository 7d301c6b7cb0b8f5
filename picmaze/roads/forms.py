r"""Give roads a shape, such as a heart. A *form* is its mask, of any fineness.

In a scene the shape lies between the hero and the goal, and a *lane* leads to it from each:

    hero ======.
            .--|--.  .-----.
           (       \/       )
            `.            .'
              `.        .'======= goal
                `.____.'

Points and sizes are x + yj, and a length of 1 is the distance between neighbouring roads.
"""

import numpy as np

from picmaze.errors import no_room
from picmaze.imaging import masks
from picmaze.imaging.correlation import SlidingSums
from picmaze.imaging.tracing import evenly, outlines_of
from picmaze.model.arrays import Mask
from picmaze.model.curves import Points, to_hundredths
from picmaze.model.grids.roads import ROAD
from picmaze.model.grids.square import Squares
from picmaze.roads.field import Field
from picmaze.roads.ground import SAMPLES, Ground

#: A form's edge is traced with this many pixels on its longer side, after a blur of so many.
TRACED_SIDE = 500
BLUR = 2.5
#: Pixels. From one point of that edge to the next.
EDGE_STEP = 3
#: The sizes that are tried for a form in a scene, as shares of the largest that its area holds.
SCALES = np.arange(1, 0.3, -0.03)
#: A lane turns towards the shape no sooner than this far from its mouth.
BEFORE_TURNING = 0.6
#: The width of the ground that a lane has, which lets it round its corner.
LANE = 1.5
SQUARE = np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j]) / 2


def edges_of(form: Mask, corner: complex, area: complex) -> tuple[Points, ...]:
    """Return its smooth closed outlines, in widths of a road, when it is stretched over an area."""
    scale = TRACED_SIDE / max(area.real, area.imag)
    pixels = masks.resized(form, (round(scale * area.imag), round(scale * area.real))) > 0.5
    lines = [evenly(line, EDGE_STEP) for line in outlines_of(pixels, BLUR)]
    return tuple(to_hundredths((corner + line / scale) / ROAD) for line in lines)


def fitted_between(
    form: Mask, free: Ground, corner: complex, area: complex
) -> tuple[Ground, tuple[Points, ...]]:
    """Lay the form as large as it fits on the free ground. Returns its ground, and its edges."""
    height, width = form.shape
    largest = complex(width, height) * min(area.real / width, area.imag / height)
    # A barred border keeps the form off the very edge. Its one sample is taken off `places` below.
    barred = SlidingSums(np.pad(~free.mask, 1, constant_values=True).astype(np.float32))
    for scale in SCALES:
        size = scale * largest
        samples = max(1, round(SAMPLES * size.imag)), max(1, round(SAMPLES * size.real))
        pixels = masks.resized(form, samples) > 0.5
        # For each place of the form's top left corner: how much of it would lie on barred ground.
        overlaps = barred.under(pixels)
        rows, columns = np.nonzero(overlaps < 0.5)
        if len(rows):
            places = (columns - 1 + 1j * (rows - 1)) / SAMPLES
            # Of the places where it fits, take the one that is most nearly in the middle.
            place = places[np.abs(places + size / 2 - (corner + area / 2)).argmin()]
            return free.within(form, place, size), edges_of(form, place, size)
    raise no_room()


def with_lanes(field: Field, free: Ground, mouths: list[tuple[complex, int]]) -> Field:
    """Add a lane of squares from each mouth: straight ahead, and then up or down to the shape.

    Each mouth is given with the way that it leads: 1 to the right, or -1 to the left.
    """
    centres = field.centres.reshape(field.squares.shape)
    lanes = np.zeros_like(field.squares.inside)
    for mouth, inwards in mouths:
        ahead = inwards * (centres - mouth).real
        aside = np.abs((centres - mouth).imag)
        # The lane goes to the nearest square of the shape that lies ahead, by taxicab distance.
        distances = np.where(field.squares.inside & (ahead > BEFORE_TURNING), ahead + aside, np.inf)
        if np.isinf(distances.min()):
            raise no_room()
        last_row, column = np.unravel_index(distances.argmin(), distances.shape)
        row = aside[:, 0].argmin()
        lanes[row] |= (ahead[row] > -BEFORE_TURNING) & (ahead[row] <= ahead[row, column])
        lanes[min(row, last_row) : max(row, last_row) + 1, column] = True

    # A ground can only have parts cut out, so the lanes are what this cutting takes from `free`.
    off_the_lanes = free
    for centre in centres[lanes]:
        off_the_lanes = off_the_lanes.without(centre + LANE * SQUARE)
    ground = Ground(field.ground.mask | (free.mask & ~off_the_lanes.mask))
    return field._replace(ground=ground, squares=Squares(field.squares.inside | lanes))
