"""A cover is composed as a shop's would be, and a book for print on demand says what is amiss."""

from itertools import combinations, pairwise

import numpy as np
import pytest
from boxes import Box, around, colors_of, line_on, lines_on, patches_in, shapes_on, whole, within
from pdfs import check_kdp_cover, letters_on, pages, texts, without_text
from scipy import ndimage

import picmaze

BLEED = 9  # points
TRIM = 6 * 72, 9 * 72
WORDS = {"title": "Mazes", "subtitle": "For rainy days", "author": "Ann Lee", "blurb": "Buy this"}
CAST = ["rabbit", "dog", "cat", "pig", "horse", "duck", "bee", "fish"]
PLANS = {
    "for adults": {"puzzle": [{"text": "Al", "size": 14}] * 2},
    "for children": {"age": 4, "puzzle": [{"plain": True, "start_picture": it} for it in CAST]},
    # Its only characters are in the front's maze, and are among those that fill spare places.
    "with few characters": {
        "age": 4,
        "puzzle": [{"plain": True, "start_picture": "star", "goal_picture": "sun"}] * 2,
    },
}


@pytest.fixture(scope="module")
def covers(tmp_path_factory):
    folder = tmp_path_factory.mktemp("covers")
    for name, plan in PLANS.items():
        choices = WORDS | {"paper": "6x9", "cover": folder / f"{name}.pdf", "seed": 1}
        if name == "with few characters":
            del choices["author"]  # stickers take its place
        picmaze.sheets(plan, folder / "book.pdf", **choices)
    return lambda name: pages(folder / f"{name}.pdf")[0]


def back_and_front(page):
    width, height = TRIM
    right = page.get_width() - BLEED
    bottom = BLEED + height
    return Box(BLEED, BLEED, BLEED + width, bottom), Box(right - width, BLEED, right, bottom)


def panels_on(page, side):
    """The large pale patches that mazes stand on, from left to right."""
    pixels = colors_of(page)
    is_pale = (pixels.min(2) > 225) & (pixels.min(2) < 253)
    solid = ndimage.binary_opening(ndimage.binary_fill_holes(is_pale), np.ones((3, 3)))
    return sorted(box for box in patches_in(solid) if side.holds(box) and box.height > 95)


@pytest.mark.parametrize("name", ["for adults", "for children"])
def test_the_front_is_a_centred_column_whose_title_and_maze_are_large(covers, name):
    page = covers(name)
    _, front = back_and_front(page)
    title, subtitle, author = (line_on(page, WORDS[key]) for key in ("title", "subtitle", "author"))
    (panel,) = panels_on(page, front)
    column = [title, subtitle, panel, author]
    assert [box.x for box in column] == pytest.approx([front.x] * 4, abs=4)
    for upper, lower in pairwise(column):
        assert 2 < lower.top - upper.bottom < 0.1 * front.height
    assert 0.04 < title.height / front.height < 0.12
    for line in (subtitle, author):
        assert 0.015 * front.height < line.height < 0.6 * title.height
    assert panel.width > 0.5 * front.width
    assert panel.height > 0.5 * front.height
    assert 18 < title.top - front.top < 0.13 * front.height
    assert 18 < front.bottom - author.bottom < 0.13 * front.height


@pytest.mark.parametrize("name", PLANS)
def test_the_back_shows_one_example_before_and_after_under_the_blurb(covers, name):
    page = covers(name)
    back, _ = back_and_front(page)
    count = next(box for text, box in lines_on(page) if text.endswith(" mazes"))
    before, after = panels_on(page, back)
    column = [count, line_on(page, "Buy this"), around([before, after])]
    assert [box.x for box in column] == pytest.approx([back.x] * 3, abs=2)
    for upper, lower in pairwise(column):
        assert 5 < lower.top - upper.bottom < 0.1 * back.height
    assert 0.35 < around(column).y / back.height < 0.55
    assert 1.2 < count.height / column[1].height < 3
    assert (before.top, before.width) == pytest.approx((after.top, after.width), abs=1.5)
    assert 5 < after.left - before.right < 0.3 * before.width
    assert before.width > 0.3 * back.width
    pixels = colors_of(page)
    unsolved, solved = (np.mean(within(pixels, box).min(2) < 200) for box in (before, after))
    assert 0.03 < unsolved < solved - 0.04


@pytest.mark.parametrize("name", PLANS)
def test_a_faint_maze_runs_over_the_ground_to_every_edge(covers, name):
    light = colors_of(covers(name)).mean(2)[1:-1, 1:-1]
    for edge in (light[:15], light[-15:], light[:, :15].T, light[:, -15:].T):
        for stretch in np.array_split(edge, 4, axis=1):
            assert 5 < np.ptp(stretch) < 45


def test_a_pencil_lies_on_the_front_maze(covers):
    page = covers("for adults")
    (panel,) = panels_on(page, back_and_front(page)[1])
    parts = shapes_on(page)[-5:]
    pencil = around(parts)
    assert panel.holds(pencil)
    assert 0.12 < pencil.width / panel.width < 0.35
    assert pencil.width == pytest.approx(pencil.height, rel=0.1), "it leans"
    barrel = max(parts, key=lambda box: box.width)
    assert 0.55 < barrel.width / pencil.width < 0.9


@pytest.mark.parametrize("name", ["for children", "with few characters"])
def test_a_childrens_cover_has_whole_round_stickers_in_balance(covers, name):
    page = covers(name)
    back, front = back_and_front(page)
    pixels = colors_of(without_text(page), 2)
    is_white = pixels.min(2) == 255
    patches = patches_in(ndimage.binary_fill_holes(is_white), 2)
    stickers = [box for box in patches if 40 < box.width < 110 and box.height > 40]
    on_back = sorted(filter(back.holds, stickers))
    on_front = sorted(filter(front.holds, stickers), key=lambda box: (round(box.y), box.x))
    assert (len(on_back), len(on_front)) == (5, 0 if name == "for children" else 2)
    for side, own in ((back, on_back), (front, on_front or [front])):
        assert around(own).x == pytest.approx(side.x, abs=1.5)
        assert np.ptp([box.y for box in own]) < 1
    assert around(on_back).width > 0.8 * back.width
    assert np.ptp(np.diff([box.x for box in on_back])) < 1.5
    for one, other in combinations(stickers, 2):
        assert np.hypot(one.x - other.x, one.y - other.y) > one.width
    for sticker in stickers:
        white = within(is_white, sticker, 2)
        down, across = (np.linspace(-1, 1, side) for side in white.shape)
        from_middle = np.hypot.outer(down, across)
        assert sticker.width == pytest.approx(sticker.height, abs=1)
        assert white[(from_middle > 0.92) & (from_middle < 0.95)].all(), "a rim all round"
        assert from_middle[~white & (from_middle < 0.92)].max() > 0.7


def test_a_childrens_cover_has_its_count_and_its_age_on_badges_in_the_corners(covers):
    page = covers("for children")
    _, front = back_and_front(page)
    lines = {text: box for text, box in lines_on(page) if front.holds(box)}
    badges = []
    for words in (around([lines["8"], lines["mazes"]]), around([lines["Age"], lines["4"]])):
        badge = min((box for box in shapes_on(page) if box.holds(words)), key=lambda b: b.width)
        assert (words.x, words.y) == pytest.approx((badge.x, badge.y), abs=0.07 * badge.width)
        assert 0.4 < words.height / badge.height < 0.75
        assert 0.13 < badge.width / front.width < 0.3
        assert 18 < front.bottom - badge.bottom < 50
        badges.append(badge)
    assert badges[0].y == pytest.approx(badges[1].y, abs=1)
    assert around(badges).x == pytest.approx(front.x, abs=1)
    assert around(badges).width > 0.75 * front.width


def test_a_childrens_title_has_a_dark_edge_all_round_its_letters(covers):
    page = covers("for children")
    title = line_on(page, "Mazes")
    near = Box(title.left - 12, title.top - 12, title.right + 12, title.bottom + 8)
    pixels = within(colors_of(page, 2), near, 2)
    letters = pixels[..., 0] > 200
    away = ndimage.distance_transform_edt(~letters) / 2
    is_dark = pixels.max(2) < 100
    assert is_dark[(away > 0.7) & (away < 1.6)].mean() > 0.95
    assert not is_dark[away > 8].any()


@pytest.mark.slow
@pytest.mark.parametrize(("repeats", "is_set"), [(1, True), (4, True), (12, False)])
def test_a_title_shrinks_to_stay_on_the_spine_or_else_is_left_off(repeats, is_set):
    words = {"title": "Mazes for rainy days " * repeats, "author": "Ann Lee", "paper": "5x8"}
    picmaze.sheets(plain=True, size=3, count=2, seed=1, first_page=295, cover="cover.pdf", **words)
    assert check_kdp_cover("cover.pdf", (5, 8), 300) == is_set
    (page,) = pages("cover.pdf")
    on_spine = [box for _, box in lines_on(page) if box.height > 2 * box.width]
    for box in on_spine:
        assert (box.x, box.y) == pytest.approx((whole(page).x, whole(page).y), abs=2)
        assert 7 < box.width < 22


@pytest.mark.parametrize(
    ("choices", "said"),
    [
        ({"paper": "4x6"}, None),
        ({"paper": "8.5x11.69"}, None),
        ({"paper": "8.6x11"}, "8.5x11.69"),
        ({"paper": "8x11.8"}, "8.5x11.69"),
        ({"paper": "5x5.9"}, "4x6"),
        ({"theme": "dark"}, "bleed"),
        ({"first_page": 19}, "add puzzles"),
    ],
    ids=str,
)
def test_a_book_is_warned_of_just_the_rule_of_kdp_that_it_breaks(choices, said):
    book = picmaze.sheets(
        plain=True, size=3, count=2, seed=1, kdp=True, **{"first_page": 21} | choices
    )
    assert [said in warning for warning in book.warnings] == [True] * bool(said)


def test_a_long_blurb_is_wrapped_and_shrunk_and_one_too_long_is_refused():
    choices = {
        "plain": True,
        "size": 3,
        "seed": 1,
        "title": "T",
        "paper": "5x8",
        "cover": "cover.pdf",
    }
    book = picmaze.sheets(blurb="Mazes are good for you. " * 30, **choices)
    assert texts("cover.pdf")[0].count("good for you") == 30
    assert letters_on(pages("cover.pdf")[0])[0].min() >= 8
    check_kdp_cover("cover.pdf", (5, 8), book.pages)
    with pytest.raises(picmaze.PicmazeError, match="shorten"):
        picmaze.sheets(blurb="Mazes are good for you. " * 200, **choices)


def test_the_pencil_on_the_front_comes_to_a_point(covers):
    pixels = colors_of(covers("for adults"), 4).astype(int)
    wood, eraser = (
        np.argwhere(np.abs(pixels - color).max(axis=2) < 3)
        for color in ((0xE8, 0xC0, 0x8A), (0xF4, 0x8C, 0xA0))
    )
    axis = wood.mean(axis=0) - eraser.mean(axis=0)
    along = wood @ axis
    nearer_the_tip = along > (along.min() + along.max()) / 2
    assert nearer_the_tip.mean() < 0.45
