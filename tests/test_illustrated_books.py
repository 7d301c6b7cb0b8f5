"""A book of ready pictures for an age: its grid mazes in landscapes, and its illustrated pages."""

import json
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
from pdfs import check_printable, margins_in_inches, pages, texts
from scipy.spatial import ConvexHull

import picmaze
from picmaze.book.entries import entries_for
from picmaze.options.look import Look
from picmaze.options.maze import Options
from picmaze.options.story import USUAL_STORY
from picmaze.options.wording import built_in
from picmaze.pipeline.dressing import expected_cast
from picmaze.pipeline.turns import is_a_turn_to_hide
from picmaze.subjects.catalogue import LANGUAGES, plainest_secrets, silhouettes
from picmaze.subjects.sources import subject_sources

#: With this seed, the pages are a scene, a hidden picture, one to avoid, and a grid maze.
BOOK = {"subject": "dinosaurs", "puzzles": 4, "age": 7, "seed": 8, "title": "Roar", "workers": 1}
WHOLE = {"kdp": True, "how_to": True, "certificate": True, "paper": "letter"}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("illustrated")
    files = {"cover": folder / "cover.pdf", "out_dir": folder / "mazes", "format": ["json"]}
    picmaze.sheets(output=folder / "book.pdf", **files, **WHOLE, **BOOK)
    return folder


def stories_in(folder):
    return [json.loads(path.read_text())["story"] for path in sorted(folder.glob("mazes/*.json"))]


def page_that_says(words, folder):
    (number,) = [at for at, text in enumerate(texts(folder / "book.pdf")) if words in text]
    return texts(folder / "book.pdf")[number]


def test_a_hidden_picture_has_a_guide_who_is_not_the_secret_and_three_to_choose_from(folder):
    story = stories_in(folder)[1]
    _, guide, suspects, _ = story["dressing"]
    assert len({guide, *suspects}) == 4
    assert story["secret"] in suspects
    text = page_that_says("Which one is it?", folder)
    assert all(words in text for words in ("START", "FINISH", story["title"]))
    assert story["secret"] not in text.lower()


def test_a_grid_maze_has_its_hero_for_a_guide(folder):
    story = stories_in(folder)[3]
    assert story["dressing"][1] == story["start"]


def test_the_how_to_page_explains_just_the_kinds_that_the_book_has(folder):
    text = page_that_says("How to play", folder)
    said = {name for name, words in built_in("en").items() if words in text}
    assert {"how_find", "how_hidden", "how_avoid"} <= said
    assert not {"how_collect", "how_quiz", "how_which"} & said


def test_an_answer_has_its_title_and_a_secret_its_name(folder):
    text = page_that_says("Answers", folder)
    scene, hidden, *_ = stories_in(folder)
    assert scene["title"] in text
    assert picmaze.list_subjects(hidden["secret"])[0].name().lower() in text.lower()


def test_the_back_cover_lists_only_what_is_true(folder):
    (text,) = texts(folder / "cover.pdf")
    assert "Hidden pictures" in text
    assert "Things to count" not in text
    assert "Harder as you go" not in text


def test_a_book_in_black_has_no_colour_and_keeps_the_printers_rules(folder):
    check_printable(folder / "book.pdf")
    check_printable(folder / "cover.pdf")
    for page in pages(folder / "book.pdf"):
        pixels = page.render(0.4).to_numpy()[..., :3]
        assert np.ptp(pixels, axis=2).max() == 0
        assert pixels.min() == 255 or margins_in_inches(page).min() >= 0.375


def test_a_saved_maze_keeps_its_landscape_in_a_book_and_a_damaged_one_is_refused(folder):
    saved = sorted(folder.glob("mazes/*.json"))[1]
    picmaze.sheets([saved, saved], answers="none")
    assert "Which one is it?" in texts()[0]
    picmaze.load(saved).save("alone.pdf")
    assert "Then shade the path" in texts("alone.pdf")[0]

    fields = json.loads(saved.read_text())
    fields["story"]["dressing"][0] = "nowhere"
    Path("bad.json").write_text(json.dumps(fields))
    with pytest.raises(picmaze.PicmazeError, match="no setting"):
        picmaze.load("bad.json")


def test_a_book_of_three_ages_runs_from_one_star_to_three():
    picmaze.sheets(subject="farm", puzzles=3, age="3-5", seed=2, answers="none", workers=1)
    assert [f"Level {number}" in text for number, text in enumerate(texts(), 1)] == [True] * 3


@pytest.mark.parametrize("topic", ["animals", "dinosaurs", "space"])
def test_neighbours_have_other_heroes(topic):
    options = Options(age=(5, 8), seed=3)
    entries = entries_for(subject_sources([topic])[:16], 1, options, Look(), False, [USUAL_STORY])
    casts = [expected_cast(each.request(None), is_a_turn_to_hide(each.options)) for each in entries]
    assert all(one.hero != other.hero for one, other in pairwise(casts))


@pytest.mark.slow
@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_it_is_whole_in_every_language(language):
    picmaze.sheets(cover="cover.pdf", language=language, **WHOLE, **BOOK | {"seed": 12})
    text = " ".join(texts() + texts("cover.pdf"))
    assert not [words for words in built_in("en").values() if len(words) > 12 and words in text]


@pytest.mark.slow
@pytest.mark.parametrize("paper", ["5x8", "8.5x8.5", "a3", "8.25x6"])
def test_it_fits_on_other_paper(paper):
    choices = WHOLE | BOOK | {"paper": paper, "author": "Ann Lee", "subtitle": "For rainy days"}
    assert picmaze.sheets(cover="cover.pdf", color=True, **choices).puzzles == BOOK["puzzles"]
    check_printable("book.pdf")
    check_printable("cover.pdf")


def test_a_books_hexagon_has_straight_sides(folder):
    *_, last = sorted(folder.glob("mazes/*.json"))
    corners = ConvexHull(np.vstack(picmaze.load(last).walls))
    radius = np.ptp(corners.points[:, 0]) / 2
    assert corners.volume == pytest.approx(1.5 * np.sqrt(3) * radius**2, rel=0.04)


def test_a_book_hides_its_plainest_outlines_first():
    options = Options(age=5, seed=0)
    entries = entries_for(
        subject_sources(["animals"])[:20], 1, options, Look(), False, [USUAL_STORY]
    )
    secrets = {each.source.subject for each in entries if is_a_turn_to_hide(each.options)}
    assert len(secrets) == 5
    assert secrets <= set(plainest_secrets()) <= set(silhouettes())


def test_its_plan_builds_the_very_same_book():
    book = BOOK | {"subject": "pirates"}
    picmaze.sheets(output="first.pdf", **book)
    picmaze.sheets(plan="book.toml", **book)
    picmaze.sheets("book.toml", "again.pdf", workers=1)
    assert Path("again.pdf").read_bytes() == Path("first.pdf").read_bytes()


def test_a_plan_with_an_unknown_topic_is_refused():
    with pytest.raises(picmaze.PicmazeError, match=r"puzzle 1.*topic"):
        picmaze.sheets({"puzzle": [{"subject": "cat", "topic": "kittens"}]}, "book.pdf")


def test_a_shape_with_characters_that_the_user_asked_for_keeps_its_squares_and_its_level():
    files = {"output": "book.pdf", "out_dir": "mazes", "format": ["json"]}
    picmaze.sheets(plain=True, shape="heart", start_picture="mouse", seed=1, **files)
    puzzle = picmaze.load(next(Path("mazes").glob("*.json")))
    assert puzzle.difficulty == "medium"
    assert all(len(cell) == 2 for cell in puzzle.cells)
