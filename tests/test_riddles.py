"""A picture hidden for a child: its outline, its printed eyes, its question and its answer."""

import json
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageDraw
from scipy import ndimage
from test_ages import LADDER
from test_grids import check_perfect, reloaded
from test_walls import fields_of

import picmaze
from picmaze.book.entries import entries_for
from picmaze.options.effort import Span
from picmaze.options.look import Look
from picmaze.options.maze import Options
from picmaze.options.story import USUAL_STORY
from picmaze.picture.drawing.eyes import find_eyes, middles_of
from picmaze.picture.drawing.simplify import as_silhouette, enclosed
from picmaze.pipeline.turns import is_a_turn_to_hide
from picmaze.route.outlining import place_outline
from picmaze.subjects.catalogue import LANGUAGES, catalogue, silhouettes
from picmaze.subjects.silhouettes import drawn_silhouette
from picmaze.subjects.sources import subject_sources
from picmaze.subjects.titles import riddles_for

EYES = [(150, 220), (250, 220)]


def cats_face(eyes=EYES):
    """It has stripes and whiskers, which are far too much for twenty cells."""
    image = Image.new("L", (400, 400), 255)
    pen = ImageDraw.Draw(image)
    outline = [(50, 20), (140, 120), (260, 120), (350, 20), (360, 280), (270, 380), (130, 380)]
    pen.polygon([*outline, (40, 280)], outline=0, width=6)
    for x in range(160, 250, 20):
        pen.line([(x, 120), (x, 180)], 0, 4)
    for y in 270, 295, 320:
        pen.line([(110, y), (290, y)], 0, 4)
    for middle in eyes:
        pen.circle(middle, 12, 0)
    return image


def hidden(picture=None, **choices):
    return picmaze.make(picture, picture_in="solution", paper="a4", seed=1, **choices)


def story_of(puzzle):
    return fields_of(puzzle).get("story", {})


def test_the_pictures_that_hide_well_have_whole_silhouettes_that_hold_their_dots():
    assert silhouettes().keys() <= catalogue().keys()
    assert sum(subject.hides_well for subject in picmaze.list_subjects()) >= 80
    for name in silhouettes():
        shape, dots = drawn_silhouette(name)
        assert 0 < shape.sum() == shape[1:-1, 1:-1].sum(), name
        pixels = np.concatenate([dots.eyes, dots.spots]) * len(shape)
        assert shape[pixels.imag.astype(int), pixels.real.astype(int)].all(), name


@pytest.mark.parametrize(("subject", "age"), [("cat", 5), ("rabbit", 6), ("anchor", 6), ("dog", 8)])
def test_a_ready_picture_is_one_ring_that_suits_the_age(subject, age):
    puzzle = hidden(subject=subject, age=age)
    _, (fewest, most), (fewest_choices, most_choices) = LADDER[age + age % 2]
    check_perfect(puzzle)
    assert not puzzle.warnings
    assert fewest <= puzzle.solution_length <= most
    assert fewest_choices <= puzzle.choices <= most_choices
    assert np.abs(np.subtract(puzzle.start, puzzle.goal)).sum() == 1


def test_a_busy_drawing_becomes_its_outline_with_the_eyes_printed():
    puzzle = reloaded(hidden(cats_face(), age=6))
    columns, rows = puzzle.size
    path = np.zeros((rows, columns), bool)
    path[tuple(np.transpose(puzzle.solution))] = True
    within = ndimage.binary_fill_holes(path) & ~path
    eyes = fields_of(puzzle)["eyes"]
    assert puzzle.solution_length <= 110
    assert ndimage.label(within)[1] == 1
    assert within.sum() > path.sum()
    assert len(eyes) == 2
    assert within.flat[eyes].all()


@pytest.mark.parametrize(
    ("marks", "eyes"),
    [
        (EYES, EYES),
        ([*EYES, (200, 250), (200, 345)], EYES),
        ([(200, 210), (200, 245)], []),
        ([(200, 345)], []),
        ([(20, 380)], []),
    ],
    ids=["a pair", "with buttons", "only buttons", "too low", "outside"],
)
def test_eyes_are_told_from_other_dots(marks, eyes):
    ink = np.array(cats_face(marks)) < 128
    found = middles_of(find_eyes(ink, enclosed(ink)))
    assert found == pytest.approx([complex(*each) for each in eyes], abs=1)


@pytest.mark.parametrize(
    ("choices", "title"),
    [
        ({"subject": "cat", "age": 6}, "Who is hiding here?"),
        ({"subject": "key", "difficulty": "easy"}, "What is hiding here?"),
        ({"picture": cats_face(), "age": 6, "language": "de"}, "Wer versteckt sich hier?"),
        ({"subject": "cat", "age": 6, "title": "For Mia"}, "For Mia"),
    ],
    ids=["creature", "thing", "own drawing", "own title"],
)
def test_the_page_asks_a_question_and_has_no_characters(choices, title):
    story = story_of(reloaded(hidden(**choices)))
    assert story.keys() == {"title", "secret"}
    assert story["title"] == title


def test_only_the_answer_shows_the_true_picture():
    hidden(subject="cat", age=6).save("cat.json")
    fields = json.loads(Path("cat.json").read_text("utf-8"))
    fields["story"]["secret"] = "frog"
    Path("frog.json").write_text(json.dumps(fields), "utf-8")
    cat, frog = map(picmaze.load, ["cat.json", "frog.json"])
    assert cat.image() == frog.image()
    assert cat.image(solved=True) != frog.image(solved=True)


def test_a_bare_maze_keeps_nothing_of_the_picture():
    assert story_of(hidden(cats_face(), age=6, bare=True)) == {}


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("is_a_creature", [True, False])
def test_there_are_questions_enough_for_a_book(is_a_creature, language):
    assert len(set(riddles_for(is_a_creature, language))) >= 30


@pytest.mark.parametrize("place", ["solution", "walls"])
def test_no_title_comes_twice_in_a_book(place):
    choices = {"age": 6, "picture_in": place, "seed": 1, "out_dir": "m", "format": "json"}
    picmaze.sheets(subject="cat", count=2, **choices)
    titles = {story_of(picmaze.load(path))["title"] for path in Path("m").iterdir()}
    assert len(titles) == 2


@given(st.sampled_from(["dinosaurs", "space", "pirates"]), st.integers(0, 7))
@settings(max_examples=8, deadline=None)
def test_a_books_hidden_quarter_goes_to_pictures_that_hide_well(topic, seed):
    sources = (subject_sources([topic]) * 2)[:16]
    entries = entries_for(sources, 1, Options(age=(5, 8), seed=seed), Look(), False, [USUAL_STORY])
    secrets = [entry.source.subject for entry in entries if is_a_turn_to_hide(entry.options)]
    assert sorted(each.source.stem for each in entries) == sorted(each.stem for each in sources)
    assert len(set(secrets)) == len(secrets) == 4
    assert all(catalogue()[name].hides_well for name in secrets)


@pytest.mark.parametrize("choices", [{}, {"paper": "a4"}], ids=["screen", "paper"])
def test_an_easy_maze_keeps_a_solid_that_is_clear(choices):
    image = Image.new("L", (300, 300), 255)
    ImageDraw.Draw(image).regular_polygon((150, 150, 140), 3, fill=0)
    puzzle = picmaze.make(image, difficulty="easy", seed=1, **choices)
    path = np.zeros(puzzle.size[::-1], bool)
    path[tuple(np.transpose(puzzle.solution))] = True
    assert np.array_equal(path, ndimage.binary_fill_holes(path))
    assert ndimage.binary_erosion(path).sum() > path.sum() / 2


@pytest.mark.parametrize("subject", ["t-rex", "stegosaurus", "dolphin", "car"])
def test_an_outline_hangs_from_the_top_row_of_a_books_grid_in_one_ring(subject):
    silhouette = as_silhouette(*drawn_silhouette(subject), worth=1)
    ring = place_outline(silhouette, (19, 15), Span(40, 110), is_at_top=True).target.cells
    assert ring[0].any()
    assert ndimage.label(ring)[1] == 1
    assert ring.sum() <= 110


def test_the_t_rex_keeps_both_feet_on_a_books_grid():
    silhouette = as_silhouette(*drawn_silhouette("t-rex"), worth=1)
    ring = place_outline(silhouette, (19, 15), Span(40, 110), is_at_top=True).target.cells
    assert ndimage.label(ring[-1])[1] == 2


@pytest.mark.parametrize("subject", ["telescope", "octopus", "cherries", "scissors"])
def test_a_slanting_limb_leaves_the_route_a_way_out_and_a_way_back(subject):
    silhouette = as_silhouette(*drawn_silhouette(subject), worth=1)
    placed = place_outline(silhouette, (19, 15), Span(40, 110), is_at_top=True)
    squares_of_four = ndimage.binary_erosion(placed.target.cells | placed.enclosed, np.ones((2, 2)))
    assert ndimage.label(squares_of_four)[1] == 1
