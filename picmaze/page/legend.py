"""A *legend* says, as a map's does, which character a mark in the maze stands for.

An end that has no door, such as the hub of a round maze, keeps its dot or star. Its character then
stands outside the maze, like this:

    .-----------------.
    |  *  =  (mouse)  |
    '-----------------'

The lengths named here are shares of the character's height.
"""

from picmaze.colors import mix
from picmaze.model.story import Character
from picmaze.scene.characters import aspect_of, drawn_in
from picmaze.scene.marks import DISC, STAR, box_round, mark, plate, rule
from picmaze.scene.shapes import Polygon
from picmaze.scene.view import View

#: From the frame to what is in it.
PADDING = 0.12
#: The width that the mark takes, and that which the equals sign takes with the space round it.
MARK_WIDTH = 0.36
EQUALS_WIDTH = 0.34
#: The length and the thickness of the sign's two bars, and their distance from its middle.
BAR_LENGTH = EQUALS_WIDTH / 2
BAR_THICKNESS = 0.03
BAR_RISE = EQUALS_WIDTH / 8
#: The thickness of the frame, and the radius of its corners.
FRAME_THICKNESS = 0.02
FRAME_CORNER = 0.24
#: The frame's colour is this share of the way from the walls' to the paper's.
FRAME_FADE = 0.5
#: The start's dot is this share of the star's size, at which the two look equally heavy.
DOT_SIZE = 0.7


def legend_size(character: Character) -> complex:
    """Return its width and height, as x + yj, when the character is 1 tall."""
    width = aspect_of(character) + MARK_WIDTH + EQUALS_WIDTH + 2 * PADDING
    return complex(width, 1 + 2 * PADDING)


def legend(
    view: View, character: Character, centre: complex, height: float, is_goal: bool
) -> list[Polygon]:
    """Return the polygons of a legend whose character has this height."""
    theme = view.theme
    half_size = height * legend_size(character) / 2
    frame = plate(
        box_round(centre, half_size),
        radius=FRAME_CORNER * height,
        color=mix(theme.wall, theme.paper, FRAME_FADE),
        rim=FRAME_THICKNESS * height,
    )

    left = centre - half_size.real + PADDING * height
    radius = MARK_WIDTH * height / 2
    if is_goal:
        sign = mark(STAR, left + radius, radius, theme.goal)
    else:
        sign = mark(DISC, left + radius, DOT_SIZE * radius, theme.start)

    bars_left = left + (MARK_WIDTH + (EQUALS_WIDTH - BAR_LENGTH) / 2) * height
    equals = [
        rule(bars_left + 1j * y * height, BAR_LENGTH * height, BAR_THICKNESS * height, theme.wall)
        for y in (-BAR_RISE, BAR_RISE)
    ]

    place = centre + (MARK_WIDTH + EQUALS_WIDTH) * height / 2
    return [frame, sign, *equals, *drawn_in(view.look, character, place, height)]
