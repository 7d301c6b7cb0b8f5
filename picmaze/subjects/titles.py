"""Choose a title that is about a page's hero, in words that suit what it is and the child's age."""

import tomllib
from functools import cache
from importlib.resources import files

from picmaze.options.ages import Age
from picmaze.options.checks import check_choice
from picmaze.options.paper import Language
from picmaze.subjects.catalogue import LANGUAGES, Subject
from picmaze.subjects.grammar import forms_for, sentence

#: From this age a child reads the title alone, and wants it less babyish.
OLDER_FROM = 7
#: Characters. A longer title has to shrink to fit across a page.
LONGEST = 32


def titles_for(
    hero: Subject | None,
    goal: Subject | None,
    language: Language = "en",
    age: Age | None = None,
    turn: int = 0,
    is_a_drawing: bool = False,
) -> list[str]:
    """Return the titles that suit a page, best first. A book takes the first that it has not had.

    The best is one that was written for the pair, such as "Hop to the carrot!". Then come the forms
    of sentence, which take turns, so that pages with neighbouring values of `turn` differ. Those
    that are too long to be set large come last.

    A hero or a goal is None if it has no name, as with a photo. A hero that `is_a_drawing` is
    "my drawing". A range of ages counts as its youngest, and no age as an older child.
    """
    check_choice("language", language, LANGUAGES)
    hero_noun = hero.nouns.get(language) if hero else None
    goal_noun = goal.nouns.get(language) if goal else None
    # The group names a table of forms in titles.toml.
    group: str
    if not goal_noun:
        # Only a thing or a place is `wanted_by` someone, and those cannot wander.
        goes_by_itself = hero and hero_noun and not hero.wanted_by
        group = "wandering" if goes_by_itself else "aimless"
    elif hero and hero_noun:
        group = hero.kind
    else:
        group = "drawing" if is_a_drawing else "nameless"
    youngest = min(age) if isinstance(age, tuple) else age
    age_band = "young" if youngest and youngest < OLDER_FROM else "older"
    forms = forms_for(group, age_band, language)
    first = turn % len(forms)
    in_turn = forms[first:] + forms[:first]
    titles = [sentence(form, hero_noun, goal_noun, language) for form in in_turn]
    titles.sort(key=lambda title: len(title) > LONGEST)
    if hero and goal and (own := _pair_titles(language).get(f"{hero.id} {goal.id}")):
        for_young, for_older = own
        titles.insert(0, for_young if age_band == "young" else for_older)
    return titles


@cache
def _pair_titles(language: Language) -> dict[str, list[str]]:
    text = (files("picmaze.subjects") / "pair_titles.toml").read_text("utf-8")
    return dict(tomllib.loads(text).get(language, {}))


def errand_of(hero: Subject, goal: Subject, language: Language) -> str:
    """Return what a child is to do, such as "Help the rabbit find the carrot"."""
    plainest, *_ = forms_for(hero.kind, "young", language)
    return sentence(plainest, hero.nouns[language], goal.nouns[language], language)


def riddles_for(is_a_creature: bool, language: Language = "en") -> list[str]:
    """Return every title for a page that hides its picture, from "Who is hiding here?" on."""
    group = "hidden_creature" if is_a_creature else "hidden_thing"
    return [*forms_for(group, "young", language), *forms_for("hidden", "young", language)]


def code_titles(language: Language) -> list[str]:
    """Return every title for a maze whose letters spell its goal. None gives that away."""
    return forms_for("code", "young", language)
