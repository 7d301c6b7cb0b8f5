"""Draw the *characters*: the small pictures that stand at a maze's start and goal.

A ready picture is drawn from *patches* of flat colour. The user's own is a *sticker*, which is
drawn over one patch that gives it a thin edge. Outlines are 1 tall, and start at the top left.

A `Character` is a sticker, or the name of a ready picture or of a *piece* (a drawing that is only
for scenes).
"""

from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING, Literal

import numpy as np

from picmaze.colors import WHITE, is_dark
from picmaze.errors import PicmazeError
from picmaze.model.bundles import Bundle, outlines_in, with_outlines
from picmaze.model.curves import Points, pairs, unit
from picmaze.model.sticker import Sticker
from picmaze.model.story import Character, Patch
from picmaze.options.look import Look
from picmaze.scene.marks import box_round, plate
from picmaze.scene.shapes import PlacedSticker, Polygon
from picmaze.subjects.lookup import find_one

if TYPE_CHECKING:
    from picmaze.subjects.finishing import Finish

#: On dark paper a character stands on a white plate, with a border of this share of its height.
PLATE_BORDER = 0.06
#: The radius of the plate's corners, as a share of that height or, if less, of half its width.
PLATE_CORNER = 0.2
#: The edge that shows a sticker's white rim on white paper: its colour, and its width as a share of
#: the sticker's height. It is never thinner than a print shop allows, in points, or nearly a pixel.
EDGE_COLOR = "#8c8c8c"
EDGE_WIDTH = 0.004
THINNEST_EDGE = 0.8
#: These are hidden in another shape than they have in a scene: the moon as a crescent, and a hammer
#: without its toolbox.
HIDE_IN_ANOTHER_SHAPE = {
    "airplane",
    "chair",
    "cherries",
    "cup",
    "gloves",
    "hammer",
    "juice",
    "lightning",
    "moon",
    "socks",
    "teapot",
}


def patches_of(
    character: Character,
    colored: bool = False,
    line: float | None = None,
    finish: "Finish" = "bold",
) -> list[Patch]:
    """Return its patches. A ready picture has just lines on white, unless it is `colored`.

    `line` sets the width of its lines, as a share of its height.
    """
    if isinstance(character, Sticker):
        return [Patch(WHITE, [character.outline])]
    if not isinstance(character, str):
        # A maze that 0.3.0 saved has the patches themselves.
        return character
    from picmaze.subjects import art  # fontTools and scipy are slow to import

    if art.is_piece(character):
        return art.piece_patches(character, colored, line, finish)
    return art.patches_of(find_one(character), colored, whole_body=True, line=line, finish=finish)


def as_it_hides(secret: Character, is_colored: bool) -> Character:
    """Return the picture to show of a secret, so that a child can match it with the path.

    The path faces as the picture was drawn, so this must not be mirrored.
    """
    from picmaze.subjects import art  # fontTools and scipy are slow to import

    if isinstance(secret, str) and secret in HIDE_IN_ANOTHER_SHAPE:
        return art.patches_of(find_one(secret), is_colored, finish="bold")
    return secret


def can_be_drawn(name: str) -> bool:
    """Return whether this names a ready picture, or a drawing for scenes."""
    try:
        return bool(patches_of(name, finish="plain"))
    except PicmazeError:
        return False


def _points_of(character: Character) -> Points:
    patches = patches_of(character, finish="plain")
    return np.concatenate([outline for patch in patches for outline in patch.outlines])


def aspect_of(character: Character) -> float:
    """Return its width, when it is 1 tall."""
    if isinstance(character, str):
        return _aspect_of_the_named(character)
    return float(_points_of(character).real.max())


@cache  # a scene asks for it hundreds of times
def _aspect_of_the_named(name: str) -> float:
    return float(_points_of(name).real.max())


def points_about_middle(character: Character) -> Points:
    """Return the points of its outlines, when it is 1 tall and its middle is at 0."""
    middle = complex(aspect_of(character), 1) / 2
    return np.asarray(_points_of(character) - middle)


def radius_of(character: Character) -> float:
    """Return how far it reaches from its middle, when it is 1 tall."""
    return float(np.abs(points_about_middle(character)).max())


def needs_mirroring(character: Character, to_face: Literal["left", "right"] | None) -> bool:
    """Return whether it looks the other way. The user's own picture is never mirrored."""
    from picmaze.subjects.art import is_piece  # fontTools and scipy are slow to import

    if not to_face or not isinstance(character, str) or is_piece(character):
        return False
    return find_one(character).faces not in (to_face, "front")


def stuck_on(sticker: Sticker, centre: complex, height: float) -> list[Polygon]:
    """Return a sticker's edge, and then the sticker."""
    outline = centre + height * points_about_middle(sticker)
    along = unit(np.roll(outline, -1) - np.roll(outline, 1))
    outwards = -1j * along  # as the outline is clockwise
    edge = outline + outwards * max(THINNEST_EDGE, EDGE_WIDTH * height)
    return [
        Polygon(pairs(edge), EDGE_COLOR),
        PlacedSticker(pairs(outline), WHITE, sticker=sticker),
    ]


def polygon_of(patch: Patch, origin: complex, scale: float) -> Polygon:
    """Return one patch, scaled and then moved to `origin`. For many, `polygons_of` is quicker."""
    (polygon,) = polygons_of([patch], origin, scale)
    return polygon


def polygons_of(patches: Iterable[Patch], origin: complex, scale: float) -> list[Polygon]:
    """Return those of the patches that have outlines, scaled and then moved to `origin`."""
    drawn = [patch for patch in patches if patch.outlines]
    bundle = Bundle.of(outlines_in(drawn))
    placed = with_outlines(drawn, bundle.parted(pairs(origin + scale * bundle.points)))
    return [
        Polygon(first, color, tuple(more), overlaps_itself=True) for color, (first, *more) in placed
    ]


def drawn_in(
    look: Look, character: Character, centre: complex, height: float, line: float | None = None
) -> list[Polygon]:
    """Return its polygons. In the print theme, a ready picture is left for a child to colour.

    `line` is the width of its lines, as a share of its height.
    """
    if isinstance(character, Sticker):
        return stuck_on(character, centre, height)
    size = complex(aspect_of(character), 1)
    corner = centre - size * height / 2
    patches = patches_of(character, colored=look.theme != "print", line=line)
    polygons = polygons_of(patches, corner, height)
    if not is_dark(look.colors().paper):
        return polygons
    half_size = (size / 2 + complex(PLATE_BORDER, PLATE_BORDER)) * height
    corner_radius = PLATE_CORNER * min(height, half_size.real)
    return [plate(box_round(centre, half_size), corner_radius, WHITE), *polygons]
