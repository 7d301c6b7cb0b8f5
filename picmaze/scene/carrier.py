r"""The *carrier*: a bear that carries the user's own drawing in a frame, where a setting has one.

    (oo)
 .--------.
o|  \o/   |o    The drawing is as large as fits on the canvas, and in its middle. Only the
 |  / \   |     drawing's place is saved, so each place can be worked out from the other.
 '--------'
   _/  \_
"""

from picmaze.model.scenery import Prop
from picmaze.model.story import Character
from picmaze.scene.characters import aspect_of

#: Its name in subjects/drawings/.
CARRIER = "carrier"
# As shares of the carrier's height:
#: the width and the height that a drawing may take,
CANVAS_WIDTH = 0.63
CANVAS_HEIGHT = 0.48
#: and how far the middle of the canvas is below that of the carrier.
CANVAS_DROP = 0.084


def carried_by(drawing: Character, carrier: Prop) -> Prop:
    """Return the drawing at its place on this carrier's canvas."""
    centre = carrier.centre + 1j * CANVAS_DROP * carrier.height
    return Prop(drawing, centre, _share_of_height(drawing) * carrier.height)


def carrier_of(drawing: Prop) -> Prop:
    """Return the carrier that has this drawing."""
    height = drawing.height / _share_of_height(drawing.picture)
    return Prop(CARRIER, drawing.centre - 1j * CANVAS_DROP * height, height)


def _share_of_height(drawing: Character) -> float:
    return min(CANVAS_HEIGHT, CANVAS_WIDTH / aspect_of(drawing))
