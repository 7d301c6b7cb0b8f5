"""Choose a title that is about a page's hero, in words that suit what it is and the child's age."""

from picmaze.options.ages import Age
from picmaze.options.checks import check_choice
from picmaze.options.paper import Language
from picmaze.subjects.catalogue import LANGUAGES, Subject
from picmaze.subjects.grammar import forms_for, sentence

#: From this age a child reads the title alone, and wants it less babyish.
OLDER_FROM = 7


def title_for(
    hero: Subject | None,
    goal: Subject | None,
    language: Language = "en",
    age: Age | None = None,
    turn: int = 0,
    is_on_show: bool = False,
) -> str:
    """Return a title such as "The rabbit is looking for the carrot".

    A hero or a goal is None if it has no name, as with a photo. A child's own drawing that
    `is_on_show` is "my drawing". The forms of sentence take turns, so pages with neighbouring
    values of `turn` have different ones. A range of ages counts as its youngest, and no age as an
    older child.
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
        group = "drawing" if is_on_show else "nameless"
    youngest = min(age) if isinstance(age, tuple) else age
    age_band = "young" if youngest and youngest < OLDER_FROM else "older"
    forms = forms_for(group, age_band, language)
    return sentence(forms[turn % len(forms)], hero_noun, goal_noun, language)


def riddles_for(is_a_creature: bool, language: Language = "en") -> list[str]:
    """Return every title for a page that hides its picture, from "Who is hiding here?" on."""
    group = "hidden_creature" if is_a_creature else "hidden_thing"
    return [*forms_for(group, "young", language), *forms_for("hidden", "young", language)]
