"""The pages of a children's book take turns, so that no two in a row are of one variety.

A *variety* is some options to add to the user's (see `varieties.py`). `AS_ASKED` adds none, and so
hides the picture.
"""

from picmaze.options.maze import Options
from picmaze.pipeline.dressing import may_be_dressed
from picmaze.pipeline.request import Request
from picmaze.pipeline.varieties import (
    AS_ASKED,
    AVOID,
    BRIDGES,
    CODE_WORD,
    COLLECT,
    DISC,
    HEXAGON,
    HONEYCOMB,
    RINGS,
    SCENE,
    SCENE_IN_A_CIRCLE,
    WHICH,
    Variety,
    may_be_hidden,
)

#: In `TURNS`, this stands for whichever of the `BOARDS` has its turn.
A_BOARD = Variety({}, is_on_a_board=True)
#: A row for each of eight pages in a row, with the varieties that it tries in order. For older
#: children, roads and grids come on alternate pages.
TURNS = (
    [SCENE],
    [AS_ASKED, COLLECT, BRIDGES],
    [AVOID, SCENE_IN_A_CIRCLE],
    [A_BOARD, BRIDGES, WHICH],
    [COLLECT, BRIDGES],
    [AS_ASKED],
    [WHICH, BRIDGES, AVOID],
    [A_BOARD, AVOID, COLLECT, BRIDGES],
)
#: The grid mazes that stand in a landscape, in the order in which they come.
BOARDS = (CODE_WORD, RINGS, HEXAGON, HONEYCOMB, DISC)
#: Pages. A board comes this often.
BETWEEN_BOARDS = 4
#: A board sets these options itself, or has no place for them.
CHANGES_A_BOARD = {"shape", "weave", "size", "trail", "start_picture", "goal_picture"}


def is_a_turn_to_hide(options: Options) -> bool:
    """Whether the page of a book that has these options first tries to hide its picture."""
    return options.level.age in AS_ASKED.ages and _turn_of(options)[0] is AS_ASKED


def varieties_in_turn(request: Request, age: int) -> list[Variety]:
    """Return those of this page's turn that suit it, and then a plain scene, which always does."""
    turn = _turn_of(request.options)
    suitable = [each for each in turn if each is not A_BOARD and _suits(each, request, age)]
    if A_BOARD in turn:
        suitable = _board_in_turn(request, age) + suitable
    return suitable if SCENE in suitable else [*suitable, SCENE]


def _board_in_turn(request: Request, age: int) -> list[Variety]:
    """Return a list of the board whose turn it is, or an empty one if none suits."""
    boards = [each for each in BOARDS if _suits(each, request, age)]
    turn = (request.options.seed or 0) // BETWEEN_BOARDS
    return [boards[turn % len(boards)]] if boards else []


def _turn_of(options: Options) -> list[Variety]:
    """Return the row of `TURNS` for the page that has these options.

    Each page's seed is one more than that of the page before, so the rows come in order. The page's
    number would do that too, but then a maze would change if it were moved.
    """
    return TURNS[(options.seed or 0) % len(TURNS)]


def _suits(variety: Variety, request: Request, age: int) -> bool:
    """Whether a variety goes with this age, this picture and the options that the user gave."""
    added = variety.options
    would_overrule_the_user = added.keys() & request.given().keys()
    if age not in variety.ages or would_overrule_the_user:
        return False
    if variety is AS_ASKED:
        return may_be_hidden(request, age)
    if variety.is_on_a_board:
        return may_be_dressed(request) and not CHANGES_A_BOARD & request.given().keys()
    return not ("activity" in added and request.story.trail)  # a maze has one thing to do
