"""The part of a recipe that sets a grid maze of a children's book in a landscape of its topic.

`page/board.py` draws that. A guide stands at the start: the maze's hero or, if its picture is a
secret, another creature of the same topic.
"""

from dataclasses import replace

import numpy as np

from picmaze.model.recipe import MazeKind, Recipe
from picmaze.model.scenery import Cast
from picmaze.model.story import Dressing, Story
from picmaze.pipeline.cast import hero_and_goal, setting_for
from picmaze.pipeline.request import Request
from picmaze.pipeline.riddle import is_a_riddle
from picmaze.subjects.catalogue import Subject, neutral_pair, topics
from picmaze.subjects.lookup import find_one
from picmaze.subjects.titles import code_titles, titles_for

#: In years. From this age a child writes what was hidden. A younger one ticks one of some pictures.
WRITES_FROM = 9
SUSPECTS = 3
#: Two silhouettes that overlap by more than this could be taken for each other.
TOO_ALIKE = 0.68
#: In a topic that has fewer creatures than this, vehicles are guides too.
ENOUGH_GUIDES = 5
#: Pages. A secret comes this often, and each has the next guide and the next setting.
BETWEEN_SECRETS = 4
#: Guides and suspects come from among a topic's first pictures, which are its best.
BEST_OF_A_TOPIC = 14


def may_be_dressed(request: Request) -> bool:
    """Whether it is a ready picture on a page of a children's book, with nothing in the way."""
    options, story, page = request.options, request.story, request.page
    is_a_childs_page = request.in_a_book and options.age and page and page.takes_a_landscape
    has_own_doors = options.start or options.goal or options.ends == "inside"
    has_own_story = story.bare or story.task_name or (page and page.pages.instructions is not None)
    return bool(
        is_a_childs_page and request.source.subject and not (has_own_doors or has_own_story)
    )


def with_dressing(recipe: Recipe, request: Request) -> Recipe:
    """Return the recipe with its landscape, if it may have one, and its doors where that needs."""
    story = recipe.story
    if not may_be_dressed(request):
        return recipe
    suspects: tuple[str, ...] = ()
    turn = recipe.seed
    goal_side = None if recipe.grid == "round" else "bottom"  # rings lead to their middle
    if recipe.kind == MazeKind.PLAIN and isinstance(story.start, str):
        guide = story.start
        story = _with_titles(story, request)
    elif is_a_riddle(recipe, request) and not (story.has_characters or story.trail):
        secret = find_one(str(request.source.subject))
        guide = _guide_for(secret, request)
        turn //= BETWEEN_SECRETS
        # Stones are one more rule to learn, so there are none unless they were asked for.
        recipe = replace(recipe, stones=bool(request.options.stones))
        if (recipe.level.age or 0) < WRITES_FROM:
            best = _best_of_its_topic(secret, request)
            known = dict.fromkeys([*(each.id for each in best), *(each.goal_id for each in best)])
            others = [find_one(each) for each in known if each not in (guide, secret.id)]
            suspects = _suspects_among(others, secret, recipe.seed)
            goal_side = "top"  # the pictures to choose from leave no room for a sign below
    else:
        return recipe
    goal = find_one(story.goal) if isinstance(story.goal, str) else None
    setting = setting_for(find_one(guide), goal, request.source.topic, turn)
    dressing = Dressing(setting, guide, suspects, request.options.color)
    doors = replace(recipe.doors, start="top", goal=goal_side, may_move_goal=True)
    return replace(recipe, story=replace(story, dressing=dressing), doors=doors)


def _with_titles(story: Story, request: Request) -> Story:
    """Return the story with titles that suit its pair or its trail, unless one was asked for."""
    if request.story.title is not None or not isinstance(story.goal, str):
        return story
    pair = find_one(str(story.start)), find_one(story.goal)
    options = request.options
    language = request.paper.language
    if story.trail:
        title, *spares = code_titles(language)
    else:
        title, *spares = titles_for(*pair, language, options.age, options.seed or 0)
    return replace(story, title=title, spare_titles=tuple(spares))


def expected_cast(request: Request, is_hidden: bool) -> Cast:
    """Return who and where a book's page of this ready picture is likely to show."""
    source = request.source
    seed = request.options.seed or 0
    if is_hidden:
        secret = find_one(str(source.subject))
        guide = _guide_for(secret, request)
        setting = setting_for(find_one(guide), None, source.topic, seed // BETWEEN_SECRETS)
        return Cast(guide, None, setting)
    hero, goal = (find_one(str(each)) for each in hero_and_goal(request, seed))
    return Cast(hero.id, goal.id, setting_for(hero, goal, source.topic, seed))


def _best_of_its_topic(secret: Subject, request: Request) -> list[Subject]:
    """Return the best pictures of the topic that it was chosen from, or else of its first."""
    name = request.source.topic or next(iter(secret.topics), "")
    return topics().get(name, [])[:BEST_OF_A_TOPIC]


def _guide_for(secret: Subject, request: Request) -> str:
    """Return the topic's creature whose turn it is or, if that is the secret, the last one."""
    seed = request.options.seed or 0
    best = _best_of_its_topic(secret, request)
    guides = [each for each in best if each.kind == "creature"]
    if len(guides) < ENOUGH_GUIDES:
        guides += [each for each in best if each.kind == "vehicle"]
    turn = seed // BETWEEN_SECRETS % max(1, len(guides))
    choices = [*guides[turn : turn + 1], *reversed(guides), neutral_pair(secret, seed)[0]]
    return next(each.id for each in choices if each.id != secret.id)


def _suspects_among(others: list[Subject], secret: Subject, seed: int) -> tuple[str, ...]:
    """Return the secret and some others, in any order; or none, if there are too few others.

    Those of its own kind come first, or "Who is hiding?" would give away the only creature. But
    those that have much the same outline come last, or a child could not tell them apart.
    """
    if len(others) < SUSPECTS - 1:
        return ()
    rng = np.random.default_rng(seed)
    shuffled = [others[index] for index in rng.permutation(len(others))]

    def unfitness(other: Subject) -> tuple[bool, bool]:
        is_of_another_kind = (other.kind == "creature") != (secret.kind == "creature")
        return _overlap(secret, other) > TOO_ALIKE, is_of_another_kind

    names = [each.id for each in (secret, *sorted(shuffled, key=unfitness)[: SUSPECTS - 1])]
    return tuple(rng.permutation(names).tolist())


def _overlap(one: Subject, other: Subject) -> float:
    """Return the intersection over union of their silhouettes, facing whichever way gives more.

    If either has none, it is 1 for two creatures, which may be alike, and else 0.
    """
    from picmaze.subjects.silhouettes import drawn_silhouette  # scipy is slow to import

    if not (one.hides_well and other.hides_well):
        return 1 if one.kind == other.kind == "creature" else 0
    first, _ = drawn_silhouette(one.id)
    second, _ = drawn_silhouette(other.id)
    return float(
        max((first & each).sum() / (first | each).sum() for each in (second, second[:, ::-1]))
    )
