"""Titles that are about the hero."""

import re
from importlib.resources import files
from tomllib import loads

import pytest
from pdfs import texts

import picmaze
from picmaze.subjects.catalogue import LANGUAGES, catalogue
from picmaze.subjects.lookup import find_one
from picmaze.subjects.titles import LONGEST, titles_for

#: A preposition and an article that the language always joins.
UNCONTRACTED = {
    "es": r"\b(a|de) el\b",
    "fr": r"\b(à|de) les?\b",
    "de": r"\b(zu de[mr]|von dem)\b|\*",
    "pt": r"\bde [oa]s?\b|\ba [oa]s?\b",
}


@pytest.mark.parametrize(
    ("pair", "language", "age", "title"),
    [
        ("santa sleigh", "en", 4, "Help Santa find the sleigh"),
        ("rabbit cake", "en", (5, 9), "Come on, rabbit!"),
        ("rocket jupiter", "en", None, "Mission to Jupiter"),
        ("santa sleigh", "es", 9, "Guía a Papá Noel hasta el trineo"),
        ("house castle", "es", 4, "De la casa al castillo"),
        ("dog cherries", "fr", 9, "Guide le chien jusqu\u2019aux cerises"),
        ("bear egg", "fr", 9, "La grande aventure de l\u2019ours"),
        ("lion castle", "de", 9, "Führe den Löwen zur Burg"),
        ("gloves rabbit", "de", 4, "Finde den Weg von den Handschuhen zum Hasen"),
        ("bee cherries", "pt", 4, "Como chegar às cerejas?"),
        ("rocket moon", "ja", 4, "ロケットで つきまで いこう"),
    ],
)
def test_titles_are_grammatical(pair, language, age, title):
    hero, goal = map(find_one, pair.split())
    assert title in titles_for(hero, goal, language, age)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_hero_gets_whole_sentences(language):
    for hero in catalogue().values():
        for age in 4, 10:
            for title in titles_for(hero, hero.goal, language, age):
                assert not re.search(UNCONTRACTED.get(language, "[{}]"), title), title


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("hero", [find_one("cat"), None, find_one("🦥")], ids=str)
def test_forms_take_turns_and_change_with_age(hero, language):
    star = find_one("star")
    young = {titles_for(hero, star, language, 4, turn)[0] for turn in range(9)}
    older = {titles_for(hero, star, language, 10, turn)[0] for turn in range(9)}
    assert min(len(young), len(older)) >= 4
    assert young != older


def test_a_pairs_own_title_comes_first_and_suits_the_age():
    pair = find_one("rabbit"), find_one("carrot")
    assert titles_for(*pair, "en", 4, turn=3)[0] == "Hop to the carrots!"
    assert titles_for(*pair, "en", 9, turn=3)[0] == "The great carrot hunt"


def test_the_pairs_titles_are_short_different_and_of_real_pictures():
    own = loads((files("picmaze.subjects") / "pair_titles.toml").read_text("utf-8"))["en"]
    assert {id_ for pair in own for id_ in pair.split()} <= set(catalogue())
    titles = [title for both in own.values() for title in both]
    assert len(set(titles)) == len(titles)
    assert max(map(len, titles)) <= LONGEST


def test_a_long_title_gives_way_to_a_short_one():
    pair = find_one("parasaurolophus"), find_one("treasure-chest")
    assert all(len(titles_for(*pair, "en", 8, turn)[0]) <= LONGEST for turn in range(9))


def test_what_has_no_name_is_left_out():
    assert titles_for(None, find_one("star"), "en", 4, 3)[0] == "Help me find the star!"
    assert titles_for(find_one("cat"), None)[0] == "Where is the cat going?"
    assert titles_for(None, None)[0] == "Find the way!"


def test_an_emoji_in_a_title_is_drawn_between_its_words():
    def made_with(title):
        return picmaze.make(plain=True, size=5, seed=1, paper="a4", title=title)

    puzzle = made_with("Mia \N{BIRTHDAY CAKE} is 8")
    assert "Mia \N{BIRTHDAY CAKE} is 8" in texts(puzzle.save("m.pdf")[0])[0]
    assert puzzle.image() != made_with("Mia is 8").image()


def test_a_lone_scene_says_who_is_going_where():
    def text_of(**choices):
        puzzle = picmaze.make(subject="rabbit", age=4, seed=1, paper="a4", **choices)
        return texts(puzzle.save("m.pdf")[0])[0]

    assert "Help the rabbit find the carrot" in text_of()
    assert "Help the" not in text_of(story="Rabbit is hungry.")
