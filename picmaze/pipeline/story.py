"""The part of a recipe that is its story: a title, two characters, and a trail to collect."""

from dataclasses import replace
from pathlib import Path

from picmaze.errors import PicmazeError
from picmaze.imaging.fonts import font_for_label
from picmaze.imaging.text_forms import one_line
from picmaze.model.recipe import Recipe
from picmaze.model.story import Character, Story
from picmaze.options.checks import StrPath
from picmaze.options.paper import MM
from picmaze.page.layout import Layout
from picmaze.page.occupant import Occupant
from picmaze.pipeline.request import Request
from picmaze.pipeline.riddle import asking, is_a_riddle
from picmaze.pipeline.stickers import character_in, hero_of
from picmaze.subjects import catalogue
from picmaze.subjects.lookup import find_one
from picmaze.subjects.sources import subject_or_path
from picmaze.subjects.titles import titles_for
from picmaze.words.trail import letters_in

#: A ready picture brings its own characters only if the maze's shorter side then stays this long,
ENOUGH_TO_SHOW = 50 * MM
#: or this long, where the picture is hidden or the cells are a child's wide ones.
ENOUGH_TO_HIDE = 110 * MM
#: Without an age, it is also enough if they leave this share of that side.
NEARLY_ALL = 0.88


def with_story(recipe: Recipe, request: Request, has_hub: bool) -> Recipe:
    """The recipe with its story, and with its doors where the characters can stand."""
    if is_a_riddle(recipe, request):
        return _with_riddle(recipe, request)

    def telling(pair: tuple[str, str] | None) -> Recipe:
        story = retold(recipe.story, request, pair)
        return _with_doors_for(replace(recipe, story=story), request.page, has_hub)

    if recipe.has_lanes and has_hub:  # a medallion's picture is its goal, in the middle
        picture = request.source.subject or hero_of(request)
        recipe = replace(recipe, story=replace(recipe.story, goal=picture))
    # Only a ready picture brings a usual pair of characters, and a gift is to be framed without.
    if not request.source.subject or request.paper.gift:
        return telling(None)
    with_pair = telling(_usual_pair(request.source.subject, recipe))
    were_asked_for = request.story.start_picture or request.story.goal_picture
    if were_asked_for or not request.page or _leaves_enough(with_pair, request.page):
        return with_pair
    return telling(None)


def retold(story: Story, request: Request, usual_pair: tuple[str, str] | None = None) -> Story:
    """Return the story, with whatever the request asks for in place of its own parts.

    The `usual_pair` of characters is used unless others were asked for. A text that no font can
    draw is refused here, before any maze is made.
    """
    asked = request.story
    options = request.options
    story = replace(story, font=options.font)
    if asked.trail is not None:
        if story.task:
            raise PicmazeError("A maze has one thing to do", "leave `trail` out")
        trail = one_line(asked.trail.upper() if options.capitals else asked.trail)
        for letter in letters_in(trail):
            font_for_label(letter, options.font, bold=True)
        # A saved maze may have the letters of another trail, which are dropped.
        story = replace(story, trail=trail, tokens={})
    if asked.bare:
        return replace(story, title="", line="", start=None, goal=None, secret=None, dressing=None)
    if asked.start_picture or asked.goal_picture or asked.trail:
        story = replace(story, dressing=None)  # a saved maze's landscape has no place for them

    # This checks the name of a ready picture, which may have come from a saved maze.
    story = replace(story, secret=character_from(None, story.secret, request))
    usual_start, usual_goal = usual_pair or (story.start, story.goal)
    start = character_from(asked.start_picture, usual_start, request)
    goal = character_from(asked.goal_picture, usual_goal, request)
    title = story.title
    if story.has_many_goals:  # the task's goals, on cells, take the place of the one at the door
        goal = None
    elif usual_pair or asked.start_picture or asked.goal_picture:
        title, *spares = _titles_for(start, goal, request)
        story = replace(story, title=title, spare_titles=tuple(spares))
    if request.page and request.paper.card:
        # With no other title, a card gets the usual greeting.
        title = title or request.page.say("card")
    if request.paper.gift and request.source.finished is None:  # it has just the user's words
        title = ""
    title = title if asked.title is None else asked.title
    line = story.line if asked.story is None else asked.story
    for text in filter(None, (title, line)):
        font_for_label(one_line(text), options.font, bold=False)
    # A book may swap a title for a spare one, but never a title that was put in its place here.
    spare_titles = story.spare_titles if title == story.title else ()
    return replace(story, title=title, spare_titles=spare_titles, line=line, start=start, goal=goal)


def _with_riddle(recipe: Recipe, request: Request) -> Recipe:
    """Return the recipe with a title such as "Who is hiding?".

    That is left out where it would cramp the maze, or take the place of a card's greeting.
    """
    page = request.page
    asked = replace(recipe, story=retold(asking(recipe.story, request), request))
    if page and (page.paper.is_to_give or not _leaves_enough(asked, page)):
        asked = replace(recipe, story=retold(recipe.story, request))
    return _with_doors_for(asked, page, has_hub=False)


def _usual_pair(subject_id: str, recipe: Recipe) -> tuple[str, str]:
    """Return the ids of the start's character and the goal's, for a maze of this ready picture.

    A hidden subject's own pair would hint at it, so it gets an unrelated one.
    """
    subject = find_one(subject_id)
    start, goal = (
        catalogue.neutral_pair(subject, recipe.seed) if recipe.kind.hides else subject.pair
    )
    return start.id, goal.id


def _with_doors_for(recipe: Recipe, page: Layout | None, has_hub: bool) -> Recipe:
    """Return the recipe with its doors on the sides where its characters are to stand.

    Unless a side was named, those are left and right in a wide room, and else top and bottom. With
    `has_hub`, the goal is in the middle of rings, and has no door.
    """
    rule = recipe.doors
    if not recipe.story.has_characters or rule.are_inside:
        return recipe
    if page and not (rule.start or rule.goal):
        width, height = page.room().sides[0]
        rule = replace(rule, start="left" if width > height else None)
    start, goal = rule.facing()
    return replace(recipe, doors=replace(rule, start=start, goal=None if has_hub else goal))


def _leaves_enough(recipe: Recipe, page: Layout) -> bool:
    """Whether the recipe's story leaves the maze enough of the page."""
    left = min(page.holding(Occupant.planned(recipe)).room().sides[0])
    if recipe.level.age:
        return left >= ENOUGH_TO_HIDE
    whole = min(page.room().sides[0])
    return left >= min(ENOUGH_TO_HIDE if recipe.kind.hides else ENOUGH_TO_SHOW, NEARLY_ALL * whole)


def _titles_for(start: Character | None, goal: Character | None, request: Request) -> list[str]:
    """Return "Help the ... find the ...", and then some spare titles for the same pair.

    There is just the empty title if a character is a file, and so has no name.
    """
    # With no character at the goal, the usual mark stands there, which is a star.
    goal = goal or "star"
    if not (isinstance(start, str) and isinstance(goal, str)):
        return [""]
    pair = find_one(start), find_one(goal)
    language = request.paper.language
    title = catalogue.story(*pair, language)
    if not title:
        return [""]
    age = request.options.level.age
    return [title, *titles_for(*pair, language, age)]


def character_from(
    given: StrPath | None, usual: Character | None, request: Request
) -> Character | None:
    """Return the character that was given, by name or as a file; or else the usual one."""
    if not given:  # a saved maze may name a ready picture that there is not
        return find_one(usual).id if isinstance(usual, str) else usual
    found = subject_or_path(given)
    if isinstance(found, catalogue.Subject):
        return found.id
    return character_in(Path(found), request)
