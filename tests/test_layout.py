"""Every kind of page: it keeps to its margins, nothing overlaps, and it says what it should."""

import re
from itertools import combinations

import numpy as np
import pytest
from helpers import CAT, SAMPLES, house, pixels_near
from pdfs import (
    DPI,
    drawings_on,
    greys,
    letters_on,
    lines_of_text_on,
    margins_in_inches,
    pages,
    texts,
    without_text,
    words_on,
)
from scipy import ndimage
from seeing import LOOK, PATH, Seen

import picmaze

#: Left, top, right and bottom, in inches, that a home printer may leave blank.
HOME_MARGINS = [0.38, 0.45, 0.38, 0.67]
EVERY_PART = {
    "title": "Secret Mazes",
    "subtitle": "Find the way, and a picture appears",
    "author": "A. Author",
    "copyright": r"Copyright A. Author\nAll rights reserved.",
    "how_to": True,
    "dividers": True,
    "index": True,
    "name_line": True,
    "cover": "cover.pdf",
}
TITLED = {"title": "Whose name is it, Gregory?", "name_line": True}
BOOKS = {
    "every part": EVERY_PART,
    "small, bound": EVERY_PART | {"paper": "5x8", "kdp": True, "language": "de"},
    "large print": EVERY_PART | {"large_print": True, "language": "fr", "per_page": 2},
    "titled": TITLED | {"paper": "letter"},
    "untitled": {"name_line": True, "paper": "a5"},
    "two": TITLED | {"per_page": 2, "paper": "a5", "instructions": "Take your time. " * 12},
    "four, sideways": TITLED | {"per_page": 4, "paper": "250x170mm"},
    "six": TITLED | {"per_page": 6, "large_print": True},
    "cards": {"card": True, "title": "For you", "paper": "a5"},
}


@pytest.fixture(scope="module")
def awkward():
    """Wide, tall, curved and shaped, with doors on every side."""
    return [
        picmaze.make(**choices, seed=1)
        for choices in (
            {"plain": True, "size": (7, 9), "difficulty": "beginner", "start": "top"},
            {"plain": True, "size": (40, 8), "grid": "curved", "start": "left", "goal": "right"},
            {"plain": True, "size": (6, 30), "start": "top", "goal": "bottom"},
            {"plain": True, "size": 16, "shape": "star", "grid": "curved"},
            {"text": "Mia", "size": (24, 16), "start": "top", "goal": "bottom"},
            {"picture": CAT, "size": 20, "ends": "inside"},
        )
    ]


def overlap(one, other):
    return (np.minimum(one[2:], other[2:]) > np.maximum(one[:2], other[:2])).all()


def holds(outer, inner):
    return (outer[:2] <= inner[:2] + 1).all() and (outer[2:] >= inner[2:] - 1).all()


def check_nothing_overlaps(page):
    lines, (mazes, rules) = lines_of_text_on(page), drawings_on(page)
    for (text, one), (other_text, other) in combinations(lines, 2):
        assert not overlap(one, other), (text, other_text)
    for one, other in combinations(mazes + rules, 2):
        assert not overlap(one, other) or holds(one, other) or holds(other, one)
    ground = greys(without_text(page))
    for text, box in lines:
        left, top, right, bottom = np.round(box * DPI / 72).astype(int)
        assert np.ptp(ground[top:bottom, left:right]) < 30, f"something lies under {text!r}"


@pytest.mark.slow
@pytest.mark.parametrize("name", BOOKS)
def test_every_page_keeps_within_its_margins_and_nothing_overlaps(awkward, name):
    book = picmaze.sheets(awkward, **BOOKS[name])
    for file in book.files:
        for page in pages(file):
            if file.name != "cover.pdf" and any(page.get_objects()):
                least = 0.25 if BOOKS[name].keys() & {"kdp", "card"} else HOME_MARGINS
                assert (margins_in_inches(page) >= least).all()
            check_nothing_overlaps(page)


@pytest.mark.slow
@pytest.mark.parametrize("paper", ["a4", "4x6", "landscape"])
def test_so_does_a_single_sheet_and_its_answer(awkward, paper):
    choices = {"orientation": paper} if paper == "landscape" else {"paper": paper}
    for puzzle in awkward:
        for page in pages(picmaze.sheets(puzzle, **TITLED, **choices).files[0]):
            assert (margins_in_inches(page) >= HOME_MARGINS).all()
            check_nothing_overlaps(page)


@pytest.mark.parametrize("per_page", [1, 2, 4, 6])
def test_mazes_that_are_made_for_a_page_fill_it(per_page):
    picmaze.sheets(plain=True, count=per_page, per_page=per_page, paper="letter", answers="none")
    (page,) = pages()
    assert page.get_size() == (612, 792)
    areas = [np.prod(box[2:] - box[:2]) for box in drawings_on(page)[0]]
    assert len(areas) == per_page
    assert sum(areas) > 0.5 * 612 * 792


FIND = "Find the way from the arrow to the star."


def test_each_page_of_a_book_says_just_what_it_should():
    house().save("a_house.png")
    entries = [
        {"section": "Start", "plain": True, "difficulty": "easy"},
        {"picture": "a_house.png", "difficulty": "hard", "stones": False},
        {"section": "End", "text": "Al", "size": 20},
    ]
    parts = EVERY_PART | {"subtitle": "S", "copyright": "C", "dividers": False, "cover": None}
    picmaze.sheets(parts | {"captions": True, "size": 12, "puzzle": entries})
    said = texts()
    assert said.pop(2).startswith("3 How to play Stuck? The answers begin on page 15. 1 Find")
    assert said == [
        "Secret Mazes S A. Author",
        "C",
        "",
        "Part 1 Start Mazes 1 to 2",
        "",
        f"7 Name Date {FIND} Maze 1 Easy",
        f"8 Name Date {FIND} Then shade the path to find the picture. Maze 2 Hard",
        "Part 2 End Maze 3",
        "",
        f"11 Name Date Shade the path, but not the stones: {FIND}"
        " Then shade the path to see what it spells. Maze 3 Medium",
        "",
        "Answers",
        "",
        "15 Answers Maze 1 Maze 2 A house Maze 3 Al",
        "",
        "17 What each maze hides 1 2 A house 3 Al",
    ]


def test_a_title_with_no_page_of_its_own_stands_over_each_puzzle_and_no_key():
    picmaze.sheets(plain=True, size=5, count=3, per_page=2, title="A {nb} (b) \\", first_page=17)
    assert texts() == [
        f"17 A {{nb}} (b) \\ {FIND} Maze 1 Medium Maze 2 Medium",
        f"18 A {{nb}} (b) \\ {FIND} Maze 3 Medium",
        "19 Answers Maze 1 Maze 2 Maze 3",
    ]


def test_the_instructions_name_the_mark_that_the_maze_starts_at():
    picmaze.sheets({"size": 5, "puzzle": [{"plain": True, "ends": "inside"}, {"plain": True}]})
    assert [re.search(r"from the (\w+)", text)[1] for text in texts()[:2]] == ["dot", "arrow"]


def test_the_dots_count_the_level():
    picmaze.sheets(plain=True, size=5, count=3, rising=True, answers="none")
    for number, page in enumerate(pages(), 1):
        (box,) = (
            box
            for text, box in lines_of_text_on(page)
            if text.strip() in ("Easy", "Medium", "Hard")
        )
        _, top, right, bottom = np.round(box * DPI / 72).astype(int)
        assert ndimage.label(greys(page)[top:bottom, right + 2 :] < 128)[1] == number


def test_a_long_index_goes_on_over_the_page_and_cuts_long_captions_short():
    picmaze.make(plain=True, size=6).save("m.json")
    entries = [
        {"picture": "m.json", "caption": f"No{n} " + "long " * (n % 30)} for n in range(1, 81)
    ]
    picmaze.sheets({"paper": "a5", "per_page": 6, "index": True, "puzzle": entries})
    index = [page for page in pages() if "each maze hides" in words_on(page)]
    listed = re.findall(r"(\d+) No\1\b", " ".join(map(words_on, index)))
    assert listed == [str(number) for number in range(1, 81)]
    for page in [pages()[-len(index) - 2], *index]:  # and some of the keys
        assert (margins_in_inches(page) >= HOME_MARGINS).all()
        check_nothing_overlaps(page)


def test_the_worked_example_is_untouched_then_traced_then_shaded():
    picmaze.sheets(words="Al", size=14, how_to=True, **LOOK)
    untouched, traced, shaded = (pixels_near(each, PATH).mean() for each in mazes_on(pages()[0]))
    assert 0 == untouched < 0.005 < traced < shaded / 2


def test_a_cover_says_just_what_it_should_and_its_spine_reads_downwards():
    parts = {
        "title": "Mazes",
        "subtitle": "Sub",
        "author": "Ann",
        "blurb": "Buy it",
        "first_page": 200,
    }
    picmaze.sheets(plain=True, size=3, count=2, cover="cover.pdf", **parts)
    (page,) = pages("cover.pdf")
    lines = {" ".join(text.split()): box for text, box in lines_of_text_on(page)}
    back, spine, front = ([*lines][part] for part in np.s_[:2, 2:3, 3:])
    assert (back, spine, front) == (
        ["2 mazes", "Buy it"],
        ["Mazes \u00b7 Ann"],
        ["Mazes", "Sub", "Ann"],
    )
    middle = page.get_width() / 2
    assert max(lines[text][2] for text in back) < middle < min(lines[text][0] for text in front)
    boxes = letters_on(page)[1]
    on_spine = boxes[abs(boxes[:, 0] * 72 - middle) < 15]
    assert len(on_spine) == len("Mazes.Ann")
    assert (np.diff(on_spine[:, 1]) < 0).all()
    check_nothing_overlaps(page)


def mazes_on(page):
    """A picture of each, in reading order."""
    image = page.render(DPI / 72).to_pil()
    return [
        image.crop(tuple(np.add(box, [-16, -16, 16, 16]) * DPI / 72))
        for box in drawings_on(page)[0]
    ]


def test_each_key_is_the_puzzle_with_its_number_and_lies_the_same_way():
    puzzles = [
        picmaze.make(plain=True, size=size, seed=seed)
        for seed, size in enumerate([(12, 14), (12, 14), (20, 10), (52, 20)])
    ]
    picmaze.sheets(puzzles, **LOOK)
    *sheets, keys = pages()
    turns = [0, 0, 0, -90]  # only the last needs the page's long side
    for puzzle, sheet, key, turn in zip(puzzles, sheets, mazes_on(keys), turns, strict=True):
        Seen(mazes_on(sheet)[0].rotate(turn, expand=True), puzzle).check(solved=False)
        Seen(key.rotate(turn, expand=True), puzzle).check(solved=True)


@pytest.mark.parametrize(
    ("source", "is_upright"),
    [
        ({"pictures": SAMPLES / "fish.png"}, True),
        ({"words": "Mia"}, True),
        ({"words": "Alexander"}, False),
    ],
)
def test_in_a_book_a_wide_picture_is_upright_unless_it_needs_the_cells(source, is_upright):
    book = picmaze.sheets(**source, count=2, seed=1, out_dir=".", format="json", **LOOK)
    sheet, _, keys = pages()
    assert sheet.get_width() < sheet.get_height()
    assert book.warnings == []
    for page, solved in ((sheet, False), (keys, True)):
        image = mazes_on(page)[0].rotate(0 if is_upright else -90, expand=True)
        seen = Seen(image, picmaze.load("1-maze.json"))
        assert (seen.has(PATH, seen.centres) == seen.maze.coloured * solved).all()
        assert np.divide(*image.size) == pytest.approx(np.divide(*seen.maze.shape[::-1]), rel=0.1)


def test_a_puzzles_own_cell_is_kept_by_turning_it():
    picmaze.make(plain=True, size=(28, 14), seed=1).save("m.json")
    picmaze.sheets({"puzzle": [{"picture": "m.json"}, {"picture": "m.json", "cell": "8mm"}]})
    upright, turned = (mazes_on(page)[0] for page in pages()[:2])
    assert (upright.width > upright.height, turned.width > turned.height) == (True, False)
