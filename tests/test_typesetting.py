"""A book's pages look composed: things line up, are evenly spaced, and have a sensible size."""

import io
from itertools import pairwise

import numpy as np
import pypdfium2 as pdfium
import pytest
from boxes import (
    MM,
    Box,
    around,
    colors_of,
    line_on,
    lines_on,
    mazes_on,
    patches_in,
    rules_on,
    shapes_on,
    whole,
    within,
)
from pdfs import letters_on

import picmaze

PARTS = {
    "title": "Great Mazes",
    "subtitle": "For rainy days",
    "author": "Ann Lee",
    "copyright": r"Copyright Ann Lee\nAll rights reserved",
    "how_to": True,
    "name_line": True,
}
PAIR = {"start_picture": "rabbit", "goal_picture": "carrot"}
PLANS = {
    "for adults": {
        "size": (20, 26),
        "puzzle": [{"text": "Al", "section": "Warm up"}, {"text": "Bo"}],
    },
    "for children": {
        "paper": "6x9",
        "puzzle": [{"trail": "abc", "section": "Warm up"} | PAIR, {"plain": True} | PAIR],
    },
}


def printed(*sources, **choices):
    file = io.BytesIO()
    picmaze.sheets(*sources, output=file, seed=1, **choices)
    return list(pdfium.PdfDocument(file.getvalue()))


def page_saying(book, words):
    return next(page for page in book if words in dict(lines_on(page)))


def plain(columns, rows):
    return picmaze.make(plain=True, size=(columns, rows), start="top", goal="bottom", seed=1)


@pytest.fixture(scope="module", params=PLANS)
def book(request):
    return printed(PARTS | PLANS[request.param])


@pytest.fixture(scope="module")
def for_adults():
    return printed(PARTS | PLANS["for adults"])


@pytest.mark.parametrize(
    ("above", "below"),
    [(["Great Mazes", "For rainy days"], "Ann Lee"), (["Part 1", "Warm up"], "Mazes 1 to 2")],
    ids=["title page", "divider"],
)
def test_a_display_page_is_one_centred_column_round_a_long_low_maze(book, above, below):
    page = page_saying(book, below)
    sheet = whole(page)
    (border,) = mazes_on(page)
    column = [*(line_on(page, words) for words in above), border, line_on(page, below)]
    assert [box.x for box in column] == pytest.approx([sheet.x] * 4, abs=0.025 * sheet.width)
    for upper, lower in pairwise(column):
        assert 0.005 < (lower.top - upper.bottom) / sheet.height < 0.15
    assert 0.38 < around(column).y / sheet.height < 0.5, "a little above the middle"
    assert 0.45 < border.width / sheet.width < 0.8
    assert 3 < border.width / border.height < 8
    small, large = sorted(box.height for box in column[:2])
    assert 1.6 * small < large
    assert 0.04 < large / sheet.width < 0.13
    assert 0.018 < column[-1].height / sheet.width < 0.05


def test_a_childs_book_has_a_line_for_its_owners_name():
    page = printed(plain=True, size=5, title="T", title_page=True, **PAIR)[0]
    words = line_on(page, "This book belongs to")
    (line,) = rules_on(page)
    assert [words.x, line.x] == pytest.approx([whole(page).x] * 2, abs=2)
    assert 8 * MM < line.top - words.bottom < 25 * MM, "room to write"
    assert 80 * MM < line.width < 160 * MM
    assert line.top > 0.8 * page.get_height()


def test_the_copyright_is_small_print_at_the_foot_of_its_page(book):
    page = page_saying(book, "All rights reserved")
    first, second = (box for _, box in lines_on(page))
    assert first.left == pytest.approx(second.left, abs=1)
    assert 10 * MM < first.left < 0.25 * page.get_width()
    assert 0.75 < first.top / page.get_height() < 0.92
    assert 8 <= letters_on(page)[0].max() <= 13
    assert 1 < (second.top - first.top) / letters_on(page)[0].max() < 1.7


def test_each_step_of_how_to_play_is_numbered_and_stands_beside_its_example(book):
    page = page_saying(book, "How to play")
    sheet = whole(page)
    heading, footnote = line_on(page, "How to play"), line_on(page, "Stuck?")
    examples = mazes_on(page)
    numbers = [box for text, box in lines_on(page) if text in ("1", "2", "3")][-3:]
    steps = [box for text, box in lines_on(page) if len(text) > 1]
    steps = [box for box in steps if box not in (heading, footnote)]
    assert [heading.x, footnote.x] == pytest.approx([sheet.x] * 2, abs=2)
    assert heading.height > 1.4 * max(box.height for box in steps)
    assert np.ptp([box.left for box in steps]) < 2
    assert np.ptp([box.x for box in examples]) < 0.03 * sheet.width
    assert around(examples).height > 0.55 * sheet.height
    assert heading.bottom < around(examples).top < around(examples).bottom < footnote.top
    assert len(examples) == 3
    for example, number in zip(examples, numbers, strict=True):
        words = around(box for box in steps if abs(box.y - example.y) < sheet.height / 8)
        (disc,) = (shape for shape in shapes_on(page) if shape.holds(number))
        assert example.width > 0.18 * sheet.width
        assert example.right < disc.left < disc.right < words.left < disc.right + disc.width
        assert words.y == pytest.approx(example.y, abs=0.04 * sheet.height)
        assert disc.top < words.top + 3 < disc.y, "beside the first line"
        assert (number.x, number.y) == pytest.approx((disc.x, disc.y), abs=0.07 * disc.width)
        assert 0.3 < number.height / disc.height < 0.7


def test_the_name_and_the_date_each_have_a_line_to_write_on(book):
    page = page_saying(book, "Maze 1")
    name, date = line_on(page, "Name"), line_on(page, "Date")
    for_name, for_date = sorted(rules_on(page), key=lambda box: (box.top, box.left))[:2]
    row = [name, for_name, date, for_date]
    assert np.ptp([box.bottom for box in row]) < 1.5
    for one, other in pairwise(row):
        assert 2 < other.left - one.right < 20
    assert for_name.width > for_date.width > 20 * MM
    assert around(row).x == pytest.approx(whole(page).x, abs=2)
    assert around(row).width > 0.75 * page.get_width()
    assert 6 < name.height < 12
    assert name.bottom < line_on(page, "Maze 1").top - 3


def test_the_instructions_and_the_page_number_are_centred_under_the_maze(for_adults):
    page = page_saying(for_adults, "Maze 1")
    (maze,) = mazes_on(page)
    find, shade = line_on(page, "Find the way"), line_on(page, "Shade the path")
    number = line_on(page, "7")
    column = [maze, find, shade, number]
    assert [maze.x, find.x, number.x] == pytest.approx([whole(page).x] * 3, abs=2)
    for upper, lower in pairwise(column):
        assert 2 < lower.top - upper.bottom < 45
    assert 8 < find.height < 14
    assert number.height < find.height
    assert number.bottom > page.get_height() - 25 * MM


def test_the_rule_of_the_stones_is_shown_by_a_stretch_of_path(for_adults):
    page = page_saying(for_adults, "Maze 1")
    words = line_on(page, "Shade the path")
    upper, lower = sorted(rules_on(page), key=lambda box: box.top)[-2:]
    stretch = around([upper, lower])
    cells = sorted(shape for shape in shapes_on(page) if stretch.holds(shape) and shape.height > 1)
    assert 2 < stretch.left - words.right < 15
    assert stretch.y == pytest.approx(words.y, abs=3)
    assert around([words, stretch]).x == pytest.approx(whole(page).x, abs=2)
    assert stretch.height == pytest.approx(words.height, rel=0.3)
    assert around(cells) == pytest.approx(stretch, abs=1)
    assert [cell.y for cell in cells] == pytest.approx([stretch.y] * len(cells), abs=0.3)
    assert np.diff([cell.x for cell in cells]) == pytest.approx(lower.y - upper.y, abs=0.3)
    assert {cell.width > 0.8 * stretch.height for cell in cells} == {True, False}, "some are stones"


@pytest.mark.parametrize("per_page", [1, 2, 4, 6])
@pytest.mark.parametrize("size", [(20, 20), (3, 30)], ids=["square", "narrow"])
def test_mazes_stand_in_even_rows_and_each_has_its_heading_centred_over_it(per_page, size):
    puzzles = [plain(*size)] * per_page
    (page,) = printed(puzzles, per_page=per_page, answers="none", orientation="portrait")
    mazes = mazes_on(page)
    names = [box for text, box in lines_on(page) if text.startswith("Maze")]
    levels = [box for text, box in lines_on(page) if text == "Medium"]
    assert around(mazes).x == pytest.approx(whole(page).x, abs=1)
    assert np.ptp([(maze.width, maze.height) for maze in mazes], axis=0).max() < 0.5
    rows = sorted({round(maze.top) for maze in mazes})
    assert len(rows) == {1: 1, 2: 2, 4: 2, 6: 3}[per_page]
    assert len(rows) < 3 or np.ptp(np.diff(rows)) < 2
    assert mazes == sorted(mazes, key=lambda maze: (round(maze.top), maze.left)), "reading order"
    for maze, name, level in zip(mazes, names, levels, strict=True):
        beside = Box(level.right, level.top - 3, level.right + 5 * level.height, level.bottom + 3)
        dots = sorted(filter(beside.holds, shapes_on(page)))
        heading = around([name, *dots])
        assert heading.x == pytest.approx(maze.x, abs=3)
        assert maze.width - 8 < heading.width < max(maze.width + 3, 80 * MM)
        assert 2 * MM < maze.top - name.bottom < 10 * MM
        assert level.bottom == pytest.approx(name.bottom, abs=0.5)
        assert 5 < level.height <= name.height < 16
        assert len(dots) == 3
        assert [dot.y for dot in dots] == pytest.approx([level.y] * 3, abs=1)
        gaps = [other.left - one.right for one, other in pairwise([level, *dots])]
        assert 1 < min(gaps) <= max(gaps) < level.height
        assert 0.5 < dots[0].height / level.height < 1.1


@pytest.mark.parametrize("count", [4, 6])
def test_keys_stand_under_their_title_with_a_caption_over_each_corner(count):
    entries = [{"plain": True, "size": (9, 9), "caption": "Cat"}] * count
    page = printed({"puzzle": entries}, per_page=1 if count == 4 else 2)[-1]
    title, keys = line_on(page, "Answers"), mazes_on(page)
    names = [box for text, box in lines_on(page) if text.startswith("Maze")]
    captions = [box for text, box in lines_on(page) if text == "Cat"]
    assert [title.x, around(keys).x] == pytest.approx([whole(page).x] * 2, abs=3)
    assert title.height > 1.4 * names[0].height
    assert 3 < names[0].top - title.bottom < 12 * MM
    assert len(keys) == count
    for key, name, caption in zip(keys, names, captions, strict=True):
        assert key.width > 0.33 * page.get_width()
        assert caption.bottom == pytest.approx(name.bottom, abs=0.5)
        assert 0.7 < caption.height / name.height < 1.15
        assert around([name, caption]).x == pytest.approx(key.x, abs=3)
        assert around([name, caption]).width == pytest.approx(key.width, rel=0.13)


def test_the_index_runs_down_even_columns_with_a_line_under_each_entry():
    entries = [{"plain": True, "size": 3, "caption": f"Entry {at}"} for at in range(1, 12)]
    page = printed({"puzzle": entries}, per_page=6, index=True)[-1]
    lines = dict(lines_on(page))
    numbers = [lines[str(at)] for at in range(1, 12)]
    captions = [lines[f"Entry {at}"] for at in range(1, 12)]
    rules = rules_on(page)
    assert around(rules).x == pytest.approx(whole(page).x, abs=2)
    assert around(rules).width > 0.8 * page.get_width()
    assert 3 * MM < numbers[0].top - line_on(page, "What each maze").bottom < 25 * MM
    assert rules[0].right < rules[6].left
    assert rules[0].top == pytest.approx(rules[6].top)
    for column in (slice(0, 6), slice(6, 11)):
        assert np.ptp([box.right for box in numbers[column]]) < 1
        assert np.ptp([box.left for box in captions[column]]) < 1
        steps = np.diff([box.top for box in rules[column]])
        assert 15 < steps.min() <= steps.max() < min(28, steps.min() + 0.5)
    for number, caption, rule in zip(numbers, captions, rules, strict=True):
        assert rule.left < number.left < rule.left + 10 * MM
        assert 3 < caption.left - number.right < 20
        assert caption.top == pytest.approx(number.top, abs=1.5)
        assert 2 < rule.top - number.bottom < 9


@pytest.mark.parametrize("paper", ["a5", "a3"])
def test_a_title_and_its_story_are_centred_over_the_maze_and_grow_with_the_page(paper):
    words = {"title": "Go home", "story": r"Once upon a time\nthere was a rabbit"}
    puzzle = picmaze.make(plain=True, paper=paper, cell="12mm", seed=1, **words)
    page = printed(puzzle, paper=paper, answers="none")[0]
    column = [line_on(page, each) for each in ("Go home", "Once upon", "there was")]
    column += mazes_on(page)
    assert [box.x for box in column] == pytest.approx([whole(page).x] * 4, abs=2)
    for upper, lower in pairwise(column):
        assert 0 < lower.top - upper.bottom < 0.07 * page.get_height()
    assert 0.025 < column[0].height / page.get_width() < 0.06
    assert 0.4 < column[1].height / column[0].height < 0.9
    assert column[-1].height > 0.55 * page.get_height()


def test_an_end_with_no_door_gets_a_legend_of_its_mark_an_equals_sign_and_its_character():
    (page,) = printed(plain=True, size=9, ends="inside", answers="none", **PAIR)
    (maze,) = mazes_on(page)
    patches = patches_in(colors_of(page, 3).max(2) < 215, 3)
    outside = [box for box in patches if box.bottom < maze.top or box.top > maze.bottom]
    plates = [box for box in outside if box.width > 20 * MM and box.height > 20 * MM]
    plates = [box for box in plates if not any(o.holds(box) for o in plates if o != box)]
    assert len(plates) == 2
    for plate in plates:
        mark, upper, lower, *character = sorted(b for b in outside if plate.holds(b) and b != plate)
        equals, character = around([upper, lower]), around(character)
        assert (upper.left, upper.right) == pytest.approx((lower.left, lower.right), abs=0.5)
        assert 0.3 < equals.height / equals.width < 1
        assert [mark.y, equals.y, character.y] == pytest.approx(
            [plate.y] * 3, abs=0.04 * plate.height
        )
        assert mark.right < equals.left < equals.right < character.left
        assert 0.15 < mark.height / plate.height < 0.4
        assert character.height > 0.7 * plate.height
        assert around([mark, character]).x == pytest.approx(plate.x, abs=0.04 * plate.width)


@pytest.mark.parametrize("side", ["top", "left"])
def test_characters_at_doors_that_are_side_by_side_stand_apart(side):
    size = (2, 14) if side == "top" else (9, 2)
    puzzle = picmaze.make(plain=True, size=size, start=side, goal=side, title="", seed=1, **PAIR)
    (page,) = printed(puzzle, answers="none", paper="a5", orientation="portrait", instructions="")
    maze = around(mazes_on(page))
    cast = [box for box in shapes_on(page) if box.height > 19 * MM and not maze.holds(box)]
    cast = [box for box in cast if box.bottom < maze.top or box.right < maze.left]
    first, *_, last = sorted(cast, key=lambda box: box.x if side == "top" else box.y)
    assert first.right < last.left or first.bottom < last.top
    middle = around([first, last])
    assert min(abs(middle.x - maze.x), abs(middle.y - maze.y)) < 3 * MM


def test_a_puzzle_in_colours_of_its_own_stands_on_a_panel_of_them():
    entries = [{"plain": True, "size": 8, "theme": "dark"}, {"plain": True, "size": 8}]
    page = printed({"puzzle": entries}, per_page=2)[0]
    dark, light = mazes_on(page)
    pixels = colors_of(page).max(2)
    panel = max(patches_in(pixels < 60), key=lambda box: box.width * box.height)
    assert panel.holds(dark)
    assert (panel.x, panel.y) == pytest.approx((dark.x, dark.y), abs=1.5)
    assert 2 * MM < dark.left - panel.left < 10 * MM
    assert np.median(within(pixels, light)) == 255
