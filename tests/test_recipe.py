"""Every option has an effect or is remarked on, and every maze suits its age or warns."""

import io
import json
import typing
from dataclasses import fields
from pathlib import Path

import numpy as np
import pytest
from helpers import CAT, house
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from PIL import Image
from skimage import data
from test_ages import LADDER, choices_in

import picmaze
from picmaze.errors import Kind
from picmaze.options import keywords
from picmaze.options.book import Extras, Pages
from picmaze.options.look import Look, Motion
from picmaze.options.making import Making
from picmaze.options.maze import Options
from picmaze.options.paper import Paper
from picmaze.options.story import BookStory, PuzzleStory

FACE = Image.fromarray(data.astronaut()[:330:2, 80:400:2])
SOURCES = {
    "plain": {"plain": True},
    "words": {"text": "Mia"},
    "subject": {"subject": "turtle"},
    "drawing": {"picture": house()},
    "photo": {"picture": FACE, "picture_in": "walls"},
}
#: For each option, values that picmaze would not come to by itself.
UNUSUAL = {
    "size": [21],
    "difficulty": ["beginner", "hard"],
    "age": [4, 9],
    "picture_in": ["walls"],
    "grid": ["hex", "triangle"],
    "weave": [True],
    "shape": ["heart", "picture"],
    "stones": [True],
    "algorithm": ["kruskal", "dfs"],
    "ends": ["inside"],
    "start": ["right"],
    "goal": ["top"],
    "crop": ["0%,0%,70%,100%"],
    "trace": ["fill", "tones"],
    "color": [True],
    "capitals": [True],
    "trail": ["go"],
    "title": ["Hello"],
    "story": ["Once upon a time"],
    "goal_picture": ["bone"],
    "bare": [True],
    "style": ["blocks"],
    "wall_width": [0.3],
    "cell": ["11mm"],
    "paper": ["a5"],
}


def some_of(values, most):
    names = st.lists(st.sampled_from(list(values)), min_size=1, max_size=most, unique=True)
    pick = {name: st.sampled_from(each) for name, each in values.items()}
    return names.flatmap(lambda chosen: st.fixed_dictionaries({n: pick[n] for n in chosen}))


def made_or_refused(**choices):
    try:
        return picmaze.make(**choices)
    except picmaze.PicmazeError:
        return None


def fields_of(puzzle):
    puzzle.save(file := io.BytesIO(), format="json")
    return json.loads(file.getvalue())


def remarked_on(puzzle):
    ignored = (each for each in puzzle.warnings if each.kind == Kind.IGNORED)
    return {name for each in ignored for name in each.named_options}


@pytest.mark.slow
@settings(max_examples=70)
@given(st.sampled_from(list(SOURCES)), some_of(UNUSUAL, 3))
def test_every_option_changes_the_picture_or_is_remarked_on(source, choices):
    base = SOURCES[source] | {"seed": 1}
    base |= {} if choices.keys() & {"age", "paper", "cell"} else {"size": 24}
    puzzle = made_or_refused(**base | choices)
    assume(puzzle)
    for name in choices.keys() - remarked_on(puzzle):
        others = {key: value for key, value in choices.items() if key != name}
        without = made_or_refused(**base | others)
        if without and not asks_for_what_it_gets(name, choices[name], without):
            assert not np.array_equal(puzzle.image(True), without.image(True)), name


def asks_for_what_it_gets(name, value, without):
    saved = fields_of(without)
    gets = {
        "picture_in": "walls" if "coats" in saved else "solution",
        "start": saved["doors"][0],
        "goal": saved["doors"][1],
        "stones": bool(without.stones),
        "bare": not saved.get("story", {}).keys() - {"trail", "letters"},
    }
    return gets.get(name) == value


CRAMPED = {
    "paper": ["4x6", "6x9", "a5", "letter"],
    "card": [True],
    "shape": ["picture", "star", "moon"],
    "picture_in": ["walls", "solution"],
    "grid": ["curved", "hex", "round"],
    "size": [8, 40],
    "cell": ["20mm"],
}


def suits(puzzle, age):
    _, steps, choices = LADDER[age]
    found = choices_in(puzzle, 2 if age < 5 else 5)
    return steps[0] <= puzzle.solution_length <= steps[1] and choices[0] <= found <= choices[1]


def check_suits_or_has_a_remedy(choices):
    puzzle = picmaze.make(**choices)
    missed = [each for each in puzzle.warnings if each.kind == Kind.MISSED_AGE]
    assert suits(puzzle, choices["age"]) != bool(missed)
    for warning in missed:
        changed = choices | warning.would_do
        mended = picmaze.make(**{name: it for name, it in changed.items() if it is not None})
        assert suits(mended, choices["age"])


@pytest.mark.slow
@settings(max_examples=25)
@given(
    st.sampled_from([{"plain": True}, {"text": "Leo"}, {"subject": "mouse"}, {"subject": "cake"}]),
    st.sampled_from(list(LADDER)),
    some_of(CRAMPED, 2),
    st.integers(0, 99),
)
def test_a_maze_suits_its_age_or_warns_with_a_remedy_that_works(source, age, choices, seed):
    choices = source | choices | {"age": age, "seed": seed}
    assume(made_or_refused(**choices))
    check_suits_or_has_a_remedy(choices)


@pytest.mark.slow
@pytest.mark.parametrize(
    "choices",
    [
        {"subject": "mouse", "age": 8, "shape": "picture", "picture_in": "walls", "paper": "6x9"},
        {"subject": "cat", "age": 6, "paper": "4x6"},
    ],
)
def test_a_cramped_page_says_what_would_suit_the_age(choices):
    check_suits_or_has_a_remedy(choices | {"seed": 2})


@pytest.mark.parametrize(
    ("arguments", "flag"),
    [
        (["--plain", "--age", 4, "--difficulty", "hard"], "--difficulty"),
        ([CAT, "--picture-in", "walls", "--size", 12, "--stones"], "--stones"),
        (["--plain", "--grid", "round", "--goal", "left"], "--goal"),
    ],
)
@pytest.mark.parametrize("command", ["make", "sheets"])
def test_an_option_that_gives_way_to_another_is_named(run, command, arguments, flag):
    ran = run(command, *arguments)
    assert ran.status == 0
    assert f"{flag} had no effect" in ran.err


@pytest.mark.parametrize("seed", range(4))
def test_a_hard_plain_maze_is_long_and_tours_its_grid(seed):
    puzzle = picmaze.make(plain=True, size=60, difficulty="hard", seed=seed)
    assert puzzle.solution_length >= 700
    assert len({(row // 15, column // 15) for row, column in puzzle.solution}) == 16


def book_of(*sources, **choices):
    book = picmaze.sheets(*sources, out_dir="mazes", format="json", seed=1, **choices)
    return book, [picmaze.load(path) for path in book.files if path.suffix == ".json"]


@pytest.mark.parametrize("source", [{"plain": True, "grid": "hex"}, {"subject": "fish"}])
def test_the_copies_of_a_saved_maze_differ_and_suit_its_age(source):
    hidden = {} if "plain" in source else {"picture_in": "solution"}
    picmaze.make(**source, **hidden, age=8, seed=1).save("m.json")
    _, copies = book_of("m.json", count=4)
    assert len({tuple(sorted(fields_of(each)["order"])) for each in copies}) == 4
    assert all(7 <= choices_in(each, 5) <= 15 for each in copies)
    assert all(fields_of(each)["recipe"]["age"] == 8 for each in copies)


def test_copies_that_cannot_differ_say_why():
    picmaze.make(CAT, picture_in="walls", size=14).save("m.json")
    (warning,) = picmaze.sheets("m.json", count=3).warnings
    assert (warning.puzzles, warning.option) == ((2, 3), "count")


@pytest.mark.slow
@pytest.mark.parametrize("age", [6, 7, 9])
def test_a_class_set_is_all_alike_and_suits_its_age(age):
    book, puzzles = book_of(words=["Mia", "Jo", "Alexandra", "Omar", "Charlotte"], age=age)
    assert len({"coats" in fields_of(each) for each in puzzles}) == 1
    assert book.warnings == []


def test_a_problem_says_which_puzzle_and_which_option():
    with pytest.raises(picmaze.PicmazeError) as refusal:
        picmaze.sheets({"puzzle": [{"plain": True}, {"plain": True, "size": 1}]})
    assert (refusal.value.problem.puzzles, refusal.value.problem.option) == ((2,), "size")


@pytest.mark.parametrize(
    "arguments",
    [
        "--plain --age 4 --size 30 --paper a3 --tile a4",
        "--subject cat --paper 4x6 --picture-in walls",
    ],
)
def test_what_can_be_made_is_not_refused(run, arguments):
    assert run("make", *arguments.split(), "--seed", 1, "-o", "m.pdf").status == 0
    assert Path("m.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize(
    ("typed", "tables"),
    [
        (keywords.MakeKeywords, (Options, Look, Paper, Making, PuzzleStory)),
        (keywords.SheetsKeywords, (Options, Look, Paper, Pages, Extras, BookStory)),
        (keywords.SaveKeywords, (Look, Making)),
        (keywords.FilmKeywords, (Look, Motion)),
    ],
)
def test_the_typed_keywords_are_the_options(typed, tables):
    declared = {each.name: each.type for table in tables for each in fields(table)}
    if "age" in declared:  # it may be given as text, and is kept as numbers
        declared["age"] |= str
    assert typing.get_type_hints(typed) == declared
    assert not typed.__required_keys__
