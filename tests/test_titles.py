"""Titles that are about the hero."""

import re

import pytest
from pdfs import texts

import picmaze
from picmaze.subjects.catalogue import LANGUAGES, catalogue
from picmaze.subjects.lookup import find_one
from picmaze.subjects.titles import title_for

#: A preposition and an article that the language always joins.
UNCONTRACTED = {
    "es": r"\b(a|de) el\b",
    "fr": r"\b(à|de) les?\b",
    "de": r"\b(zu de[mr]|von dem)\b|\*",
    "pt": r"\bde [oa]s?\b|\ba [oa]s?\b",
}


@pytest.mark.parametrize(
    ("pair", "language", "age", "turn", "title"),
    [
        ("rabbit carrot", "en", 4, 3, "The rabbit is looking for the carrot"),
        ("rabbit carrot", "en", (5, 9), 5, "Lead the rabbit to the carrot!"),
        ("rabbit carrot", "en", 9, 3, "Guide the rabbit to the carrot"),
        ("rocket moon", "en", None, 0, "Steer the rocket to the moon"),
        ("santa sleigh", "en", 4, 0, "Help Santa find the sleigh"),
        ("santa sleigh", "es", 9, 3, "Guía a Papá Noel hasta el trineo"),
        ("house castle", "es", 4, 1, "De la casa al castillo"),
        ("dog cherries", "fr", 9, 3, "Guide le chien jusqu\u2019aux cerises"),
        ("bear egg", "fr", 9, 4, "L\u2019ours part à la recherche de l\u2019œuf"),
        ("lion castle", "de", 9, 3, "Führe den Löwen zur Burg"),
        ("gloves rabbit", "de", 4, 1, "Finde den Weg von den Handschuhen zum Hasen"),
        ("bee cherries", "pt", 4, 1, "Mostre à abelha o caminho até as cerejas"),
        ("rocket moon", "ja", 4, 0, "ロケットで つきまで いこう"),
    ],
)
def test_titles_are_grammatical(pair, language, age, turn, title):
    hero, goal = map(find_one, pair.split())
    assert title_for(hero, goal, language, age, turn) == title


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_hero_gets_whole_sentences_that_name_its_goal(language):
    for hero in catalogue().values():
        for age in 4, 10:
            for turn in range(6):
                title = title_for(hero, hero.goal, language, age, turn)
                assert hero.goal.name(language) in title
                assert not re.search(UNCONTRACTED.get(language, "[{}]"), title), title


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("hero", [find_one("cat"), None, find_one("🦥")], ids=str)
def test_six_forms_take_turns_and_change_with_age(hero, language):
    star = find_one("star")
    young = {title_for(hero, star, language, 4, turn) for turn in range(6)}
    older = {title_for(hero, star, language, 10, turn) for turn in range(6)}
    assert len(young) == len(older) == 6
    assert young != older


def test_what_has_no_name_is_left_out():
    assert title_for(None, find_one("star"), "en", 4, 3) == "Help me find the star!"
    assert title_for(find_one("cat"), None) == "Where is the cat going?"
    assert title_for(None, None) == "Find the way!"


def test_an_emoji_in_a_title_is_drawn_between_its_words():
    def made_with(title):
        return picmaze.make(plain=True, size=5, seed=1, paper="a4", title=title)

    puzzle = made_with("Mia \N{BIRTHDAY CAKE} is 8")
    assert "Mia \N{BIRTHDAY CAKE} is 8" in texts(puzzle.save("m.pdf")[0])[0]
    assert puzzle.image() != made_with("Mia is 8").image()
