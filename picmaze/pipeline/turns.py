"""The pages of a children's book take turns, so that no two in a row are of one variety.

A *variety* is some options to add to the user's (see `varieties.py`). `AS_ASKED` adds none, and so
hides the picture.
"""

from picmaze.options.maze import Options
from picmaze.pipeline.request import Request
from picmaze.pipeline.varieties import (
    AS_ASKED,
    AVOID,
    BRIDGES,
    COLLECT,
    SCENE,
    SCENE_IN_A_CIRCLE,
    WALLS,
    WHICH,
    Variety,
    is_all_face,
    may_be_hidden,
)

#: A row for each of eight pages in a row, with the varieties that it tries in order.
TURNS = (
    [SCENE],
    [AS_ASKED, COLLECT, BRIDGES],
    [AVOID, SCENE_IN_A_CIRCLE],
    [BRIDGES, WHICH],
    [COLLECT, WALLS],
    [AS_ASKED],
    [SCENE_IN_A_CIRCLE, WHICH, AVOID],
    [BRIDGES, AVOID, COLLECT],
)


def is_a_turn_to_hide(options: Options) -> bool:
    """Whether the page of a book that has these options first tries to hide its picture."""
    return options.level.age in AS_ASKED.ages and _turn_of(options)[0] is AS_ASKED


def varieties_in_turn(request: Request, age: int) -> list[Variety]:
    """Return those of this page's turn that suit it, and then a plain scene, which always does."""
    suitable = [each for each in _turn_of(request.options) if _suits(each, request, age)]
    return suitable if SCENE in suitable else [*suitable, SCENE]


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
    if "activity" in added:
        return not request.story.trail  # a maze has one thing to do
    # Walls may not cross a face, so a picture that is only a head would have none in it.
    return added["picture_in"] != "walls" or not is_all_face(request)
