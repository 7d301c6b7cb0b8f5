"""Where the user leaves the kind of maze to picmaze: the kinds to try, in order.

Each kind is a *variety*, which is some options to add to those that were given.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

from picmaze.imaging.text_forms import needs_shaping, plain_text
from picmaze.options.maze import SQUARED, Options
from picmaze.page.layout import Occupant
from picmaze.pipeline.request import Request
from picmaze.subjects.lookup import find_one

#: In years. Before this, a lone picture is better as the hero of a scene than hidden.
HIDDEN_FROM = 7
#: In years. Before this, only a ready picture that `hides_well` is hidden unasked.
ANY_HIDES_FROM = 9
#: In characters. The letters of a longer text would be too thin for roads.
LONGEST_NAME = 40


class Variety(NamedTuple):
    options: Mapping[str, Any]
    #: The ages that a book gives it to.
    ages: range = range(3, 13)


#: With no option added, a picture is hidden; or a photo is engraved, if that would be too fine.
AS_ASKED = Variety({}, range(5, 13))
SCENE = Variety({"picture_in": "scene"})
BRIDGES = Variety({"picture_in": "scene", "weave": True}, range(6, 13))
# Older children's roads are too narrow for a picture to stand on.
COLLECT = Variety({"picture_in": "scene", "activity": "collect"}, range(3, 11))
AVOID = Variety({"picture_in": "scene", "activity": "avoid"}, range(4, 11))
WHICH = Variety({"picture_in": "scene", "activity": "which"}, range(3, 11))
NAME = Variety({"shape": "picture"})
WALLS = Variety({"picture_in": "walls"}, range(8, 13))
WALLS_IN_A_CIRCLE = Variety({"picture_in": "walls", "shape": "circle"}, range(8, 13))

#: What the pages of a book try, each in turn. Any that suits none of its own gets a scene.
TURNS = (
    [SCENE],
    [AS_ASKED, COLLECT],
    [AVOID, WALLS_IN_A_CIRCLE],
    [BRIDGES, WHICH],
    [COLLECT, WALLS],
    [AS_ASKED, WHICH],
    [WALLS_IN_A_CIRCLE, BRIDGES],
    [WHICH, BRIDGES],
)


def is_a_name(request: Request) -> bool:
    """Words that are their maze's shape become fat letters, if roads can run through them."""
    options, source = request.options, request.source
    if source.category != "words" or options.shape != "picture" or request.is_for_a_machine:
        return False
    text = plain_text(source.text or "")
    may_be_roads = options.grid in (None, "roads") and options.picture_in is None
    return may_be_roads and len(text) <= LONGEST_NAME and not needs_shaping(text)


def is_a_scene(request: Request) -> bool:
    """Roads make a scene whenever there is someone to walk them."""
    options, story = request.options, request.story
    has_characters = story.start_picture or story.goal_picture
    has_a_hero = has_characters or not request.source.is_plain or request.source.is_left_open
    return bool(has_a_hero) and (options.picture_in == "scene" or options.grid == "roads")


def is_a_turn_to_hide(options: Options) -> bool:
    """Whether the page of a book that has these options first tries to hide its picture."""
    return options.level.age in AS_ASKED.ages and _turn_of(options)[0] is AS_ASKED


def kinds_to_try(request: Request) -> list[Request]:
    """Return a version of the request for each kind of maze to try, the best first."""
    return [request.changed(variety.options) for variety in _varieties(request)]


def may_engrave_unasked(request: Request) -> bool:
    """Whether a photo is to be hidden only if a pen can follow that, and else engraved."""
    options = request.options
    if request.source.category != "picture" or is_a_scene(request):
        return False
    if options.picture_in or options.size or options.age or request.story.task_name:
        return False
    room = request.page.holding(Occupant()).room() if request.page else request.room
    return room is not None and not room.cell


def kinds_for_a_cut_out(request: Request) -> list[Request]:
    """A subject alone needs far fewer cells than a whole photo, so hiding it is worth a try."""
    return [request, request.changed(WALLS.options)]


def _varieties(request: Request) -> list[Variety]:
    options, source = request.options, request.source
    age = options.level.age
    task = request.story.task_name
    if source.category == "words" and options.shape == "picture" and not options.picture_in:
        return [AS_ASKED if is_a_name(request) else WALLS]
    is_settled = options.picture_in or options.grid == "roads" or source.finished is not None
    if request.paper.is_to_give and not (is_settled or source.is_plain or task):
        return [_to_give(request)]
    if is_settled or not (age or task):
        return [AS_ASKED]

    may_be_scene = _may_be_a_scene(request)
    if source.is_plain:
        return [SCENE if task and source.is_left_open and may_be_scene else AS_ASKED]
    if task:  # most would spoil a picture in the walls
        hidden = [AS_ASKED] if task == "quiz" or not may_be_scene else []
        return [*hidden, SCENE] if may_be_scene else hidden

    assert age
    has_squares = options.grid in (None, *SQUARED) and options.shape != "picture"
    can_hide = has_squares and _may_hide_well(request, age)
    is_for_a_scene = age < HIDDEN_FROM or _is_all_face(request)
    shown = SCENE if may_be_scene and is_for_a_scene else WALLS
    if request.in_a_book and may_be_scene:
        return [*_in_turn(request, age), SCENE]
    # A class's names must all be alike. Hidden, "Jo" has few steps, and "Alexandra" no room.
    is_of_a_class = request.in_a_book and source.picture is None
    return [AS_ASKED, shown] if can_hide and age >= HIDDEN_FROM and not is_of_a_class else [shown]


def _to_give(request: Request) -> Variety:
    """A card or a gift is seen before it is solved, so its picture or its words must show."""
    options, source = request.options, request.source
    if not options.shape and is_a_name(request.changed(NAME.options)):
        return NAME
    age = options.level.age
    is_for_a_child = request.paper.card or (age and age < HIDDEN_FROM)
    may_be_scene = not (options.grid or options.shape == "picture" or source.category == "words")
    return SCENE if (is_for_a_child or _is_all_face(request)) and may_be_scene else WALLS


def _may_be_a_scene(request: Request) -> bool:
    options = request.options
    is_ruled_out = options.grid or options.shape == "picture" or request.is_for_a_machine
    return not is_ruled_out and request.source.text is None


def _is_all_face(request: Request) -> bool:
    """Walls may not cross a face, so such a picture would have none in it."""
    subject = request.source.subject
    return bool(subject and find_one(subject).is_all_face)


def _may_hide_well(request: Request, age: int) -> bool:
    """Of the user's own picture, only the finished maze can tell."""
    subject = request.source.subject
    return not subject or age >= ANY_HIDES_FROM or find_one(subject).hides_well


def _in_turn(request: Request, age: int) -> list[Variety]:
    """Return those varieties of this page's turn that suit its picture, its options and the age."""

    def suits(variety: Variety) -> bool:
        added = variety.options
        clashes = added.keys() & request.given().keys() or (
            "activity" in added and request.story.trail
        )
        is_all_face = added.get("picture_in") == "walls" and _is_all_face(request)
        would_be_lost = variety is AS_ASKED and not _may_hide_well(request, age)
        return age in variety.ages and not (clashes or is_all_face or would_be_lost)

    return list(filter(suits, _turn_of(request.options)))


def _turn_of(options: Options) -> list[Variety]:
    """A book's seeds count up page by page. Unlike its number, a page's seed stays if it moves."""
    return TURNS[(options.seed or 0) % len(TURNS)]
