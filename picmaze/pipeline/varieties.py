"""The *varieties* of maze that picmaze chooses among, and what each needs of a request.

A variety is just some options to add to those that the user gave.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from picmaze.imaging.text_forms import needs_shaping, plain_text
from picmaze.options.maze import SHAPES, SQUARED
from picmaze.pipeline.cast import USUAL_GOAL, hero_and_goal
from picmaze.pipeline.request import Request
from picmaze.subjects.catalogue import topics
from picmaze.subjects.lookup import find_one

#: In years. Before this, a ready picture is hidden unasked only if it is marked `hides_well`.
ANY_HIDES_FROM = 9
#: In years. Before this, passages are so wide that a ring round a picture would have too few.
MEDALLION_FROM = 9
#: In characters. The letters of a longer text would be too thin for roads.
LONGEST_NAME = 40
#: In letters. A young child would lose the way in a longer one.
LONGEST_CODE_WORD = 6


class Variety(NamedTuple):
    options: Mapping[str, Any]
    #: The ages that a book gives it to.
    ages: range = range(3, 13)
    #: Whether the maze is a plain grid, at whose doors the picture and its goal stand.
    is_on_a_board: bool = False
    #: Whether the letters on its way spell the name of that goal.
    has_a_code_word: bool = False

    def applied_to(self, request: Request) -> Request:
        if not self.is_on_a_board:
            return request.changed(self.options)
        hero, goal = hero_and_goal(request, request.options.seed or 0)
        added = {**self.options, "start_picture": hero, "goal_picture": goal}
        if self.has_a_code_word:
            added |= _code_word_for(str(goal), request)
        return replace(request.changed(added), source=replace(request.source, picture=None))


def _code_word_for(goal: str, request: Request) -> dict[str, str]:
    """Return the options for a trail that spells a goal.

    That is this goal if its name is short enough, or else a random one that is sought in its topic.
    """
    language = request.paper.language
    others = [each.goal for each in topics().get(request.source.topic or "", [])]
    shuffled = np.random.default_rng(request.options.seed).permutation(len(others))
    goals = [find_one(goal), *(others[at] for at in shuffled)]
    short = (each for each in goals if len(each.name(language)) <= LONGEST_CODE_WORD)
    sought = next(short, find_one(USUAL_GOAL))
    return {"goal_picture": sought.id, "trail": sought.name(language).upper()}


#: With no option added, a picture is hidden; or a photo is engraved, if that would be too fine.
AS_ASKED = Variety({}, range(5, 13))
SCENE = Variety({"picture_in": "scene"})
BRIDGES = Variety({"picture_in": "scene", "weave": True}, range(4, 13))
# Older children's roads are too narrow for a picture to stand on.
COLLECT = Variety({"picture_in": "scene", "activity": "collect"}, range(3, 11))
AVOID = Variety({"picture_in": "scene", "activity": "avoid"}, range(4, 11))
WHICH = Variety({"picture_in": "scene", "activity": "which"}, range(6, 9))
NAME = Variety({"shape": "picture"})
WALLS = Variety({"picture_in": "walls"})
SCENE_IN_A_CIRCLE = Variety({"picture_in": "scene", "shape": "circle"}, range(8, 13))
HEXAGON = Variety({"shape": "hexagon"}, range(6, 13), is_on_a_board=True)
DISC = Variety({"shape": "circle"}, range(9, 13), is_on_a_board=True)
# Older children need more choices than these have room for, and their cells are too narrow for a
# letter or a goal to stand in.
HONEYCOMB = Variety({"grid": "hex"}, range(6, 9), is_on_a_board=True)
RINGS = Variety({"grid": "round"}, range(6, 9), is_on_a_board=True)
CODE_WORD = Variety({}, range(6, 9), is_on_a_board=True, has_a_code_word=True)


def is_a_name(request: Request) -> bool:
    """Words that are their maze's shape become fat letters, if roads can run through them."""
    options, source = request.options, request.source
    # On a card, any picture that comes with the words is the hero of the name's scene.
    has_just_a_name = source.category == "words" or (
        source.category == "both" and request.paper.card
    )
    if not has_just_a_name or options.shape != "picture" or request.is_for_a_machine:
        return False
    text = plain_text(source.text or "")
    may_be_roads = options.grid in (None, "roads") and options.picture_in is None
    return may_be_roads and len(text) <= LONGEST_NAME and not needs_shaping(text)


def is_a_scene(request: Request) -> bool:
    """Whether the request is for a scene: roads, with a hero.

    Roads have none only if the user asked for `plain`, and gave no characters. If no source was
    named at all, it `is_left_open`, and picmaze picks a hero.
    """
    options, story, source = request.options, request.story, request.source
    has_characters = story.start_picture or story.goal_picture
    has_a_hero = has_characters or not source.is_plain or source.is_left_open
    return bool(has_a_hero) and (options.picture_in == "scene" or options.grid == "roads")


def may_be_a_scene(request: Request) -> bool:
    """Whether a scene would go with all that was asked. Words alone get none unasked."""
    options = request.options
    is_ruled_out = options.grid or options.shape == "picture" or request.is_for_a_machine
    return not is_ruled_out and request.source.category != "words"


def may_be_hidden(request: Request, age: int) -> bool:
    """Whether hiding the picture for this age is worth a try.

    The catalogue says which ready pictures hide well. The user's own must be tried to find out.
    """
    options, subject = request.options, request.source.subject
    if options.grid not in (None, *SQUARED) or options.shape == "picture":
        return False
    return not subject or age >= ANY_HIDES_FROM or find_one(subject).hides_well


def is_all_face(request: Request) -> bool:
    """Whether it is a ready picture of just a head, and so would be poor in the walls.

    Walls may not cross a face, so it would have none in it.
    """
    subject = request.source.subject
    return bool(subject and find_one(subject).is_all_face)


def may_be_a_medallion(request: Request) -> bool:
    """Whether it is a gift of a picture, with no option against a ring of lanes round that."""
    options, story = request.options, request.story
    is_ruled_out = options.picture_in or options.shape or story.goal_picture or story.has_tokens
    is_ruled_out = is_ruled_out or (options.level.age or MEDALLION_FROM) < MEDALLION_FROM
    is_a_gift = request.paper.gift and request.source.category == "picture"
    return is_a_gift and _may_have_lanes(request) and not is_ruled_out


def has_lanes(request: Request) -> bool:
    """Whether it is to be just walls that follow its edge, with no scene round it.

    A gift's name, shape or medallion is, and a shape on a book's board. So is a name with a
    task, whose tokens go between walls.
    """
    if is_a_name(request):
        return request.paper.gift or bool(request.story.task_name)
    is_a_shape = request.source.is_plain and str(request.options.shape).lower() in SHAPES
    if is_a_shape and not is_a_scene(request):
        # Only a variety that `is_on_a_board` leaves a plain maze with a subject.
        is_on_a_board = request.source.subject is not None
        return (request.paper.gift or is_on_a_board) and _may_have_lanes(request)
    return may_be_a_medallion(request)


def _may_have_lanes(request: Request) -> bool:
    return not (request.options.grid or request.options.weave or request.story.task_name)
