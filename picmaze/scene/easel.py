r"""The easel on which the user's own drawing is shown, in a setting that has one.

       (oo)
    .--------.
    |  \o/   |     The drawing is as large as fits on the canvas, and in its middle. Only the
    |  / \   |     drawing's place is saved, so each place can be worked out from the other.
    '========'
      /    \
"""

from picmaze.model.scenery import Prop
from picmaze.model.story import Character
from picmaze.scene.characters import aspect_of

#: Its name in subjects/drawings/.
EASEL = "easel"
# As shares of the easel's height:
#: the width and the height that a drawing may take,
CANVAS_WIDTH = 0.71
CANVAS_HEIGHT = 0.54
#: and how far the middle of the canvas is below that of the easel.
CANVAS_DROP = 0.057


def on_easel(drawing: Character, easel: Prop) -> Prop:
    """Return the drawing at its place on this easel."""
    centre = easel.centre + 1j * CANVAS_DROP * easel.height
    return Prop(drawing, centre, _share_of_height(drawing) * easel.height)


def easel_under(drawing: Prop) -> Prop:
    """Return the easel that this drawing is on."""
    height = drawing.height / _share_of_height(drawing.picture)
    return Prop(EASEL, drawing.centre - 1j * CANVAS_DROP * height, height)


def _share_of_height(drawing: Character) -> float:
    return min(CANVAS_HEIGHT, CANVAS_WIDTH / aspect_of(drawing))
