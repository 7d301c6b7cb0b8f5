"""The story of a child's hidden picture: the page asks who is hiding, and the answer shows it.

Such a page has no characters at its doors. They would take cells that the picture needs, and an
outline's two doors are side by side.
"""

from contextlib import suppress
from dataclasses import replace

from picmaze.errors import PicmazeError
from picmaze.model.drawing import Drawing
from picmaze.model.recipe import MazeKind, Recipe
from picmaze.model.story import Story
from picmaze.pipeline.request import Request
from picmaze.pipeline.stickers import hero_of
from picmaze.subjects.lookup import find_one
from picmaze.subjects.titles import riddles_for


def is_a_riddle(recipe: Recipe, request: Request) -> bool:
    """Whether the maze has this story. With no age, it does only on paper."""
    source = request.source
    hides_a_picture = recipe.kind == MazeKind.HIDDEN and source.category == "picture"
    # The levels that `may_outline` a picture are `easy`, and the ages from 5. With `bare`, the user
    # asked for no story.
    if not hides_a_picture or not recipe.level.may_outline or request.story.bare:
        return False
    if recipe.level.age:
        return True
    # A book of the user's own drawings may be for adults, and its other levels have no stories.
    return bool(request.page and (source.subject or not request.in_a_book))


def asking(story: Story, request: Request, has_eyes: bool = False) -> Story:
    """Return the story with a question for its title: "Who...?" of a creature, or else "What...?".

    The user's own picture counts as a creature if it has eyes.
    """
    subject = request.source.subject
    is_a_creature = find_one(subject).kind == "creature" if subject else has_eyes
    title, *spares = riddles_for(is_a_creature, request.paper.language)
    return replace(story, title=title, spare_titles=tuple(spares))


def with_its_secret(recipe: Recipe, request: Request, drawing: Drawing) -> Recipe:
    """Return the recipe with the true picture for its answer, now that the picture is read."""
    if not is_a_riddle(recipe, request):
        return recipe
    story = replace(recipe.story, secret=request.source.subject)
    if not story.secret:
        with suppress(PicmazeError):  # one that is too faint to cut out goes unshown
            story = replace(story, secret=hero_of(request))
    # Unless the question was left out or replaced, it may now become "Who...?", if there are eyes.
    asks_the_question = story.title == asking(story, request).title
    if asks_the_question and drawing.silhouette:
        story = asking(story, request, has_eyes=len(drawing.silhouette.dots.eyes) > 0)
    return replace(recipe, story=story)
