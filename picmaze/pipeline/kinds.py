"""Where the user leaves the kind of maze to picmaze: the kinds to try, in order.

Each is the user's request with a *variety* added (see `varieties.py`). `make_maze` takes the first
that comes out well, or else the last.

`AS_ASKED` adds no option, which for a picture or words means that they are hidden. A source's
`category` is "plain", "words", "picture", "both" (words under a picture) or "saved". A paper that
`is_to_give` is a card or a gift.
"""

from picmaze.page.occupant import Occupant
from picmaze.pipeline.request import Request
from picmaze.pipeline.turns import varieties_in_turn
from picmaze.pipeline.varieties import (
    AS_ASKED,
    NAME,
    SCENE,
    WALLS,
    Variety,
    is_a_name,
    is_a_scene,
    is_all_face,
    may_be_a_scene,
    may_be_hidden,
)

#: In years. Before this, a lone picture is better as the hero of a scene than hidden.
HIDDEN_FROM = 7
#: In years. Before this, a photo in the walls would be just a few black arcs.
ENGRAVED_FROM = 9


def kinds_to_try(request: Request) -> list[Request]:
    """Return a version of the request for each kind of maze to try, the best first."""
    return [variety.applied_to(request) for variety in _varieties(request)]


def may_engrave_unasked(request: Request) -> bool:
    """Whether a photo is to be hidden only if a pen can follow that, and else engraved."""
    options = request.options
    if request.source.category != "picture" or is_a_scene(request):
        return False
    if options.picture_in or options.size or options.age or request.story.task_name:
        return False
    room = request.page.holding(Occupant()).room() if request.page else request.room
    if room is None:
        return False  # it is for a screen, where no pen is used
    has_chosen_how_fine = room.cell is not None  # by giving the width of a cell on paper
    return not (has_chosen_how_fine or request.paper.is_to_give)


def kinds_for_a_cut_out(request: Request) -> list[Request]:
    """A subject alone needs far fewer cells than a whole photo, so hiding it is worth a try."""
    return [request, request.changed(WALLS.options)]


def wants_a_photo_in_a_scene(request: Request) -> bool:
    """Whether it is for a child whose passages are too wide to show a photo, should it be one."""
    options, source = request.options, request.source
    is_own_picture = source.category == "picture" and not source.subject
    is_left_open = not (options.picture_in or request.story.task_name)
    is_young = HIDDEN_FROM <= (options.level.age or 0) < ENGRAVED_FROM
    return is_own_picture and is_left_open and is_young and may_be_a_scene(request)


def _varieties(request: Request) -> list[Variety]:
    """Return the varieties to try. Where the options settle the kind, there is just `AS_ASKED`."""
    options, source = request.options, request.source
    if options.picture_in or source.finished is not None:
        return [AS_ASKED]
    # The words are to be the maze's shape: as fat letters if they can be, or else in the walls.
    if source.category == "words" and options.shape == "picture":
        return [AS_ASKED if is_a_name(request) else WALLS]
    if options.grid == "roads":
        return [AS_ASKED]
    if request.story.task_name:
        return _for_a_task(request)
    if source.is_plain:
        return [AS_ASKED]
    if request.paper.is_to_give:
        return _to_give(request)
    age = options.level.age
    return _for_a_child(request, age) if age else [AS_ASKED]


def _for_a_task(request: Request) -> list[Variety]:
    """An activity or a quiz would spoil a picture in the walls, so it gets a scene if it may."""
    source = request.source
    # A source `is_left_open` if the user named none at all, not even `plain`.
    was_asked_to_be_plain = source.is_plain and not source.is_left_open
    if was_asked_to_be_plain or source.text or not may_be_a_scene(request):
        return [AS_ASKED]
    is_young = (request.options.level.age or HIDDEN_FROM) < HIDDEN_FROM
    if request.story.task_name == "quiz" and not (source.is_plain or is_young):
        # Only the right answers draw a hidden picture, so the sheet then checks itself.
        return [AS_ASKED, SCENE]
    return [SCENE]


def _to_give(request: Request) -> list[Variety]:
    """A card or a gift is seen before it is solved, so its picture or its words must show."""
    if not request.options.shape and is_a_name(request.changed(NAME.options)):
        # A small child's passages may be too wide for the letters. A card then has a scene.
        return [NAME, SCENE] if request.paper.card else [NAME]
    is_a_card_scene = request.paper.card and may_be_a_scene(request)
    return [SCENE if is_a_card_scene else _in_plain_view(request)]


def _for_a_child(request: Request, age: int) -> list[Variety]:
    """Return the varieties for an age: hidden if the child is old enough, or else in plain view."""
    source = request.source
    if request.in_a_book and source.category == "words":
        # A class's names must all be alike. Hidden, "Jo" has few steps, and "Alexandra" no room.
        return [WALLS]
    if request.in_a_book and source.category == "picture" and may_be_a_scene(request):
        return varieties_in_turn(request, age)
    if age >= HIDDEN_FROM and may_be_hidden(request, age):
        return [AS_ASKED, _in_plain_view(request)]
    return [_in_plain_view(request)]


def _in_plain_view(request: Request) -> Variety:
    """Return the best way to show a picture that is not hidden."""
    age = request.options.level.age
    is_for_the_young = age is not None and age < HIDDEN_FROM
    wants_a_scene = is_for_the_young or is_all_face(request)
    return SCENE if wants_a_scene and may_be_a_scene(request) else WALLS
