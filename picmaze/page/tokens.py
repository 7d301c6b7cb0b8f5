"""Draw the tokens that are text: a trail's letters, and a quiz's questions and answers.

Those that are pictures are part of the maze's own view (`scene/tokens.py`).
"""

from typing import NamedTuple

import numpy as np

from picmaze.errors import PicmazeError
from picmaze.model.token_places import places_of
from picmaze.model.tokens import Role, Token
from picmaze.page.canvas import Canvas
from picmaze.scene.marks import DISC, box_round, mark, plate
from picmaze.scene.view import View

# Each token has a circle of free floor. These lengths are in radii of that.
#: Its text's greatest size, and its greatest width.
TEXT_SIZE = 1.85
TEXT_WIDTH = 1.6
#: A letter on an answer stands on a disc of paper, which has a rim of ink.
DISC_RADIUS = 1.1
RIM_RADIUS = 1.2
#: A disc may cover the walls, so on an answer the circle grows by a factor between these.
LEAST_GROWTH = 1.05
MOST_GROWTH = 1.5
#: It grows this many times as much as the letters need, so that no rounding leaves them too small.
GROWTH_SLACK = 1.01
#: Ems. A letter counts as at least this wide, since an accent alone may have no width.
LEAST_EMS = 0.1

#: Points. On a puzzle's page, a quiz is set no smaller than this.
LEAST_QUIZ_TEXT = 12
#: In radii: the greatest size and width of a quiz's text, whose signs are wider than they are high.
SIGN_SIZE = 1.45
SIGN_WIDTH = 1.8
#: Ems. A question's sign is this high, and this much wider than its text, with round corners.
SIGN_HEIGHT = 1.45
SIGN_PADDING = 0.45
SIGN_CORNER = 0.4
#: Ems. On an answer, the way passes behind a patch of paper of this height.
PATCH_HEIGHT = 1.15

#: Ems. From a letter's middle down to its baseline: for A or b, for a or c, and for g or p.
TALL_DROP = 0.35
SMALL_DROP = 0.26
DESCENDING_DROP = 0.13
ASCENDING = "bdfhiklt"
DESCENDING = "gpqy"


def add_tokens(canvas: Canvas, view: View, solved: bool) -> None:
    """Add the maze's tokens that are text, to its puzzle or, if `solved`, to its answer.

    An answer goes without them if they would be too small. A puzzle is then refused.
    """
    tokens = view.maze.story.tokens
    if not tokens:
        return
    centres, radii = places_of(view.maze)
    placed = [
        _Placed(cell, token, complex(view.place(centre)), radius * view.pitch - view.wall_width / 2)
        for (cell, token), centre, radius in zip(
            tokens.items(), centres, radii.tolist(), strict=True
        )
        if not token.is_picture
    ]
    if view.maze.story.trail:
        _add_letters(canvas, view, placed, solved)
    elif placed:
        _add_signs(canvas, view, placed, solved)


class _Placed(NamedTuple):
    """A token, and its circle in the scene."""

    cell: int
    token: Token
    centre: complex
    radius: float


def _add_letters(canvas: Canvas, view: View, letters: list[_Placed], solved: bool) -> None:
    """Add a trail's letters. An answer has just the true ones, each on a disc."""
    # The sizes are in radii, and all letters have the same radius.
    sizes = [min(TEXT_SIZE, TEXT_WIDTH / _ems(canvas, each.token)) for each in letters]
    radius = letters[0].radius
    least_radius = canvas.smallest / min(sizes)
    if solved:
        radius = np.clip(GROWTH_SLACK * least_radius, LEAST_GROWTH * radius, MOST_GROWTH * radius)
    if radius < least_radius:
        if solved:
            return
        raise _too_narrow_for("the letters of a trail")

    ink, paper = _colors(canvas, view)
    for (cell, token, centre, _), size in zip(letters, sizes, strict=True):
        if solved and not view.maze.route.mask.flat[cell]:
            continue
        if solved:
            canvas.polygons.append(mark(DISC, centre, RIM_RADIUS * radius, ink))
            canvas.polygons.append(mark(DISC, centre, DISC_RADIUS * radius, paper))
        write_centred(canvas, token.text, centre, float(radius * size), _drop_of(token.text), ink)


def _add_signs(canvas: Canvas, view: View, signs: list[_Placed], solved: bool) -> None:
    """All have one size of type. A question is light on a dark sign, to stand out from answers."""
    size = min(
        each.radius * min(SIGN_SIZE, SIGN_WIDTH / _ems(canvas, each.token)) for each in signs
    )
    is_to_be_read = not (solved or view.is_on_screen)
    if size < (max(LEAST_QUIZ_TEXT, canvas.smallest) if is_to_be_read else canvas.smallest):
        if solved:
            return
        raise _too_narrow_for(f"a quiz in type of {LEAST_QUIZ_TEXT} points")

    ink, paper = _colors(canvas, view)
    for cell, token, centre, radius in signs:
        half_width = min(radius, size * (_ems(canvas, token) + SIGN_PADDING) / 2)
        is_question = token.role == Role.QUESTION
        if is_question or (solved and view.maze.route.mask.flat[cell]):
            half_height = min(radius, size * (SIGN_HEIGHT if is_question else PATCH_HEIGHT) / 2)
            box = box_round(centre, complex(max(half_width, half_height), half_height))
            color = ink if is_question else paper
            canvas.polygons.append(plate(box, SIGN_CORNER * size, color))
        color = paper if is_question else ink
        write_centred(canvas, token.shown, centre, size, TALL_DROP, color)


def _colors(canvas: Canvas, view: View) -> tuple[str, str]:
    """Return the ink and the paper. A scene's roads have colours of their own."""
    floor = view.pen.floor_theme
    return (floor.wall, floor.paper) if view.maze.scenery else (canvas.ink, canvas.paper)


def _too_narrow_for(what: str) -> PicmazeError:
    remedy = "give a smaller `size`, a wider `cell`, or larger `paper`"
    return PicmazeError(f"The cells are too narrow for {what}", remedy)


def _ems(canvas: Canvas, token: Token) -> float:
    return max(LEAST_EMS, canvas.ems(token.shown, bold=True))


def _drop_of(letter: str) -> float:
    """Return the ems from a letter's middle down to its baseline."""
    if letter in DESCENDING:
        return DESCENDING_DROP
    is_small = letter.islower() and letter.isascii() and letter not in ASCENDING
    return SMALL_DROP if is_small else TALL_DROP


def write_centred(
    canvas: Canvas,
    text: str,
    middle: complex,
    size: float,
    drop: float = TALL_DROP,
    color: str | None = None,
) -> None:
    """`drop` is the ems from the middle of the text down to its baseline."""
    canvas.write(text, middle + 1j * drop * size, size, color=color, bold=True)
