"""The part of a recipe that casts a scene: its hero, its goal, its setting and its title.

A character is either the id of a ready picture, which is a `str`, or a `Sticker` of the user's own
picture or words.
"""

from collections.abc import Sequence
from dataclasses import replace

from picmaze.imaging.text_forms import one_line
from picmaze.model.recipe import MazeKind, Recipe
from picmaze.model.scenery import Cast
from picmaze.model.sticker import Sticker
from picmaze.model.story import Character
from picmaze.page.occasions import Occasion, occasion_of
from picmaze.pipeline.request import Request
from picmaze.pipeline.stickers import hero_of, words_of
from picmaze.pipeline.story import character_from, retold
from picmaze.scene.settings import OWN, is_named, settings, settings_for
from picmaze.subjects import catalogue
from picmaze.subjects.catalogue import Subject
from picmaze.subjects.lookup import find_one
from picmaze.subjects.titles import titles_for

#: What is found, where nothing says who the hero is or what it wants.
USUAL_GOAL = "star"
#: The user's own picture makes for one of these, so that the pages of a whole class differ.
TREATS = "castle", "rainbow", "cake", "present", "trophy", "ice-cream"
#: Each lives in another kind of place, so that the names of a whole class do not all look alike.
HEROES_OF_NAMES = (
    "dog", "penguin", "rabbit", "dinosaur", "monkey", "turtle", "pirate", "fairy", "rocket", "lion",
    "princess", "bee",
)  # fmt: skip


def with_cast(recipe: Recipe, request: Request) -> Recipe:
    """Return the recipe of a scene, with its cast and its story."""
    goal: Character | None
    is_a_name = recipe.kind == MazeKind.NAME
    hero, goal = hero_and_goal(request, recipe.seed, seeks_words=not is_a_name)
    if recipe.story.has_many_goals:  # they are tokens, and take the place of this one
        goal = None
    ready_hero = find_one(hero) if isinstance(hero, str) else None
    ready_goal = find_one(goal) if isinstance(goal, str) else None
    # Each page of a book has the seed after the one before, so its settings and titles take turns.
    turn = recipe.seed
    setting = setting_for(ready_hero, ready_goal, request.source.topic, turn)
    # A card's hero goes to the party, unless it must swim or fly.
    if not settings()[setting].floats:
        setting = _occasion(request).setting or setting
    if is_a_name and settings()[setting].is_tiled:  # giant letters belong out of doors
        outdoors = [name for name in settings_for(OWN) if not settings()[name].is_tiled]
        setting = _in_turn(outdoors, turn)
    paper = request.paper
    cast = Cast(hero, goal, setting, request.options.color, paper.language)

    age = recipe.level.age
    title, *spares = titles_for(
        ready_hero, ready_goal, paper.language, age, turn, _is_a_drawing(hero)
    )
    story = replace(recipe.story, title=title, spare_titles=tuple(spares))
    if is_a_name:
        story = replace(story, title=_title_of_a_name(request, title), spare_titles=())
    # `retold` adds any title or trail that was asked for. The characters are in the cast already,
    # and must not also stand at the doors.
    without_characters = request.changed({"start_picture": None, "goal_picture": None})
    return replace(recipe, cast=cast, story=retold(story, without_characters))


def _title_of_a_name(request: Request, usual: str) -> str:
    """Return "A maze for Mia". Several words may be no name, and a card has its own greeting."""
    name = one_line(request.source.text or "")
    if not request.page or request.paper.card:
        return ""
    return usual if " " in name else request.page.say("name_title", child=name)


def _occasion(request: Request) -> Occasion:
    """Return what a card is for. Any other page has the occasion that casts nothing."""
    return occasion_of(request.story.title if request.paper.card else None)


def _is_a_drawing(hero: Character) -> bool:
    return isinstance(hero, Sticker) and hero.is_a_drawing


def setting_for(hero: Subject | None, goal: Subject | None, topic: str | None, turn: int) -> str:
    """Return a setting that suits a scene, by its hero first, then its topic and its goal.

    A hero that no setting names, such as the user's own picture, gets the general ones of `OWN`.
    """
    is_known = hero is not None and is_named(hero.id)
    wishes = hero.id if hero and is_known else OWN, topic, goal.id if goal else None
    return _in_turn(settings_for(*wishes), turn)


def _in_turn(names: Sequence[str], turn: int) -> str:
    return names[turn % len(names)]


def hero_and_goal(
    request: Request, seed: int, seeks_words: bool = True
) -> tuple[Character, Character]:
    """Return the characters that were asked for, and choose whichever of the two is missing.

    The maze's own picture is the hero. Its words are the goal, if the hero `seeks_words`.
    """
    source = request.source
    hero = character_from(request.story.start_picture, source.subject, request)
    goal = character_from(request.story.goal_picture, None, request)
    if source.text and seeks_words:
        goal = words_of(request)
    occasion = _occasion(request)
    if hero is None and source.picture is None:
        hero = occasion.hero or _hero_for(goal, seed, is_for_a_name=not seeks_words)
    hero = hero or hero_of(request)
    # Another hero was asked for, so the maze's ready picture is what that one seeks.
    if source.subject and hero != source.subject:
        return hero, goal or source.subject
    if goal:
        return hero, goal
    if not isinstance(hero, str):
        return hero, occasion.goal or _in_turn(TREATS, seed)
    subject = find_one(hero)
    # A thing or a place, such as a carrot, cannot walk. It becomes the goal of one who wants it,
    # unless the user named it as the hero.
    if subject.wanted_by and not request.story.start_picture:
        return occasion.hero or subject.wanted_by.id, hero
    if occasion.goal and occasion.goal != hero:
        return hero, occasion.goal
    return hero, subject.goal.id


def _hero_for(goal: Character | None, seed: int, is_for_a_name: bool) -> str:
    """Return someone who would make for this goal."""
    if isinstance(goal, str) and (wanted_by := find_one(goal).wanted_by):
        return wanted_by.id
    usual = [start.id for start, _ in catalogue.neutral_pairs()]
    heroes = [hero for hero in (HEROES_OF_NAMES if is_for_a_name else usual) if hero != goal]
    return _in_turn(heroes, seed)
