"""Cover a scene's bare ground, so that its things stand in a place and not on a blank.

    %%% (tree)
    %%%%  |  %%      the *undergrowth*: bushes, rocks or drifts that overlap, in the ground's tones
  ..%%%%%%%%%%%..   a *bed*: ground of a paler colour, wherever the roads are far away
     "      "       *specks*, such as tufts of grass, on what is left

Lengths are widths of a road, unless they say otherwise.
"""

import numpy as np
from scipy import ndimage

from picmaze.imaging.simplifying import simplified
from picmaze.imaging.tracing import outlines_of
from picmaze.model.arrays import Floats
from picmaze.model.curves import Points, to_hundredths
from picmaze.model.scenery import Prop
from picmaze.roads.gaps import PIXEL, Gaps
from picmaze.scene.characters import radius_of

# These are in millimetres, if the scene filled an A4 page.
#: The radius of the smallest clump of undergrowth; of the largest; and of the largest that is at
#: the foot of the scene, which is nearest to the eye.
LEAST_RADIUS = 4.6
MOST_RADIUS = 7
MOST_RADIUS_IN_FRONT = 10
#: Clumps grow this near to the scene's foot, and to the horizon.
ALONG_THE_FOOT = 4
ALONG_THE_HORIZON = 3
#: They also grow where a clear circle of this radius is left.
BARE = 9
#: A bed begins this far from the roads, and its outline is blurred by this much.
BED_DEPTH = 4.5
BED_BLUR = 3
#: A bed's outline may be this far out of place.
BED_TOLERANCE = 0.06
#: A speck needs a clear circle of this radius, and is about this far from the next.
SPECK_ROOM = 2.5
SPECKS_APART = 6

#: This share of a clump's radius may be behind a thing.
TUCKED = 0.15
#: The next clump's middle is at least this share of a clump's radius from its own.
SPACING = 1.6
#: A clump's radius is what its gap allows, times a factor between these.
VARIETY = 0.85, 1.1
MOST_CLUMPS = 90


def undergrowth(
    gaps: Gaps,
    clearances: Floats,
    pieces: tuple[str, ...],
    rng: np.random.Generator,
) -> list[Prop]:
    """Return clumps of these pieces along the foot and the horizon, and in bare gaps.

    They are in order from the back to the front. This is a greedy packing of circles, largest
    first, except that they may overlap. `clearances` are those of `gaps`, with the things in them.
    """
    if not pieces:
        return []
    mm = gaps.mm
    spots = gaps.spots
    nearness = (spots.imag - gaps.horizon) / (gaps.size.imag - gaps.horizon)
    most = MOST_RADIUS + (MOST_RADIUS_IN_FRONT - MOST_RADIUS) * nearness
    radii = np.minimum(gaps.spot_depths, most * mm * rng.uniform(*VARIETY, len(spots)))

    is_wild = spots.imag > gaps.size.imag - ALONG_THE_FOOT * mm
    is_wild |= spots.imag < gaps.horizon + ALONG_THE_HORIZON * mm
    is_wild |= clearances[gaps.spot_pixels] > BARE * mm
    # A clump may go a little way behind a thing or the frame's side. More would look like a scrap.
    to_side = np.minimum(spots.real, gaps.size.real - spots.real)
    radii = np.minimum(radii, np.minimum(clearances[gaps.spot_pixels], to_side) / (1 - TUCKED))
    may_grow = is_wild & (spots.imag > gaps.horizon) & (radii > LEAST_RADIUS * mm)
    spots, radii = spots[may_grow], radii[may_grow]

    clumps: list[Prop] = []
    while len(spots) and len(clumps) < MOST_CLUMPS:
        largest = radii.argmax()
        piece = pieces[rng.integers(len(pieces))]
        height = radii[largest] / radius_of(piece)
        clumps.append(Prop.at(piece, spots[largest], height, rng.random() < 0.5))
        is_clear = np.abs(spots - spots[largest]) > SPACING * radii[largest]
        spots, radii = spots[is_clear], radii[is_clear]
    return sorted(clumps, key=lambda clump: clump.centre.imag + clump.height / 2)


def beds(gaps: Gaps) -> list[Points]:
    """Return the outlines of the ground that is far from the roads. Holes run anticlockwise."""
    # The mask goes on past the frame, so that blurring does not draw a bed back from it.
    beyond = round(3 * BED_BLUR / PIXEL)
    is_deep = np.pad(gaps.depths > BED_DEPTH * gaps.mm, beyond, "edge")
    outlines = outlines_of(is_deep, BED_BLUR / PIXEL)
    in_the_scene = [(outline - beyond * (1 + 1j)) * gaps.pixel for outline in outlines]
    return [to_hundredths(line) for line in simplified(in_the_scene, BED_TOLERANCE * gaps.mm)]


def specks(gaps: Gaps, clearances: Floats, rng: np.random.Generator) -> Points:
    """Return places all over what is still free, at random but never close together."""
    is_clear = clearances >= SPECK_ROOM * gaps.mm
    margin = round(2 * SPECK_ROOM / PIXEL)
    top = round(gaps.horizon / gaps.pixel) + margin
    is_on_the_ground = np.zeros_like(is_clear)
    is_on_the_ground[top : -2 * margin, margin:-margin] = True
    # Each free pixel draws a number, and gets a speck if that is the highest round about.
    scores = np.where(is_clear & is_on_the_ground, rng.random(is_clear.shape), -1)
    best_around = ndimage.maximum_filter(scores, round(2 * SPECKS_APART / PIXEL))
    return to_hundredths(gaps.middles(*np.nonzero((scores == best_around) & (scores >= 0))))
