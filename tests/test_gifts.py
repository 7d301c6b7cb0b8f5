"""Cards with a message, gifts to frame, and posters in tiles."""

import json

import numpy as np
import pytest
from helpers import files_here, house
from pdfs import DPI, greys, margins_in_inches, pages, texts, without_text
from scipy import ndimage, signal
from test_layout import HOME_MARGINS
from test_walls import fields_of

import picmaze
from picmaze.page.occasions import occasions
from picmaze.scene.characters import can_be_drawn
from picmaze.scene.settings import settings
from picmaze.subjects.lookup import find_one


@pytest.mark.parametrize("orientation", ["portrait", "landscape"])
def test_a_message_is_inside_the_card_and_its_front_has_a_title_and_colour(orientation):
    choices = {"card": True, "orientation": orientation, "message": r"Dear Mia,\nhooray!"}
    card, answer = picmaze.make(text="Mia", **choices).save("card.pdf")
    outside, inside = pages(card)
    assert texts(card)[1] == "Dear Mia, hooray!"
    assert "Just for you" in texts(card)[0]
    assert len(pages(answer)) == 1
    assert outside.get_size() == inside.get_size()
    dark = greys(inside) < 250
    behind_front, behind_back = np.array_split(dark, 2, axis=int(np.argmax(dark.shape)))
    assert (behind_front.any(), behind_back.any()) == (False, True)
    assert np.mean(np.ptp(outside.render().to_numpy()[..., :3], axis=2) > 100) > 0.005


def test_each_card_of_a_set_has_both_its_sides():
    book = picmaze.sheets(words=["Al", "Bo"], card=True, title="Surprise", message="Love, Ann")
    assert book.pages == 4
    assert ["Surprise" in text for text in texts()] == [True, False] * 2
    assert texts()[1::2] == ["Love, Ann"] * 2


def test_a_cards_front_is_a_scene_or_a_name_unless_it_is_to_be_a_secret():
    def fields(**choices):
        (path,) = picmaze.make(card=True, seed=1, **choices).save("card.json")
        return json.loads(path.read_text())

    assert fields(subject="cat")["scenery"]["hero"][0] == "cat"
    assert set(fields(text="Mia")["letters"]) == {0, 1, 2}
    assert fields(text="Mia", picture_in="solution")["subject"] == "words"


@pytest.mark.parametrize("source", [{"subject": "cat"}, {"text": "Al"}, {"plain": True}], ids=str)
def test_a_gift_has_a_mount_and_its_title_beneath_and_no_other_words(source):
    gift, answer = picmaze.make(gift=True, title="For Gran", seed=1, **source).save("gift.pdf")
    assert texts(gift) == texts(answer) == ["For Gran"]
    (page,) = pages(gift)
    assert margins_in_inches(page).min() > 0.5
    _, _, _, title_top = page.get_textpage().get_charbox(0)
    lowest_of_the_maze = np.flatnonzero((greys(without_text(page)) < 90).any(axis=1))[-1]
    assert lowest_of_the_maze / DPI * 72 < page.get_height() - title_top


def test_a_gift_with_no_title_has_no_words_and_a_smooth_shape_in_black_ink_if_asked():
    heart = picmaze.make(plain=True, shape="heart", gift=True, theme="print", seed=1)
    gift, _ = heart.save("gift.pdf")
    assert texts(gift) == [""]
    assert np.ptp(pages(gift)[0].render().to_numpy()[..., :3], axis=2).max() < 40
    assert np.mean(np.vstack(heart.walls) % 1 == 0) < 0.2


def test_a_gift_of_a_drawing_has_it_whole_in_the_middle_of_a_ring():
    puzzle = picmaze.make(subject="sailboat", gift=True, seed=1)
    fields = json.loads(puzzle.save("gift.json")[0].read_text())
    assert fields["story"]["goal"] == "sailboat"
    assert puzzle.center(puzzle.goal) == pytest.approx(np.divide(puzzle.size, 2))
    assert picmaze.load("gift.json").solution == puzzle.solution


@pytest.mark.parametrize(
    ("greeting", "goal"),
    [("Frohe Weihnachten", "christmas-tree"), ("HAPPY BIRTHDAY", "cake"), ("A glove", None)],
)
def test_a_cards_greeting_chooses_what_its_hero_finds(greeting, goal):
    card = picmaze.make(subject="dog", card=True, title=greeting, age=5, seed=1)
    found = json.loads(card.save("card.json")[0].read_text())["scenery"]["goal"][0]
    assert found == (goal or find_one("dog").goal.id)
    assert not card.warnings


def test_every_occasion_has_its_pictures():
    for occasion in occasions():
        assert occasion.setting in (None, *settings())
        assert all(
            map(can_be_drawn, filter(None, [*occasion.ornaments, occasion.hero, occasion.goal]))
        )


def test_each_gift_of_a_set_has_a_page_of_its_own():
    book = picmaze.sheets(words=["Al", "Bo"], gift=True, title="Well done")
    assert [texts(path) for path in book.files] == [["Well done"] * 2] * 2


def test_the_tiles_overlap_and_make_up_the_whole_poster_at_its_size():
    choices = {"plain": True, "paper": "240x300mm", "seed": 1, "title": "A poster", "cell": "6mm"}
    whole = greys(pages(picmaze.make(**choices).save("whole.pdf")[0])[0]) < 128
    poster, answer = picmaze.make(**choices, tile="a5").save("tiles.pdf")
    chart, *tiles = pages(poster)
    names = [text.split()[-1] for text in texts(poster)[1:]]
    assert names == ["A1", "A2", "B1", "B2"]
    assert all(name in texts(poster)[0] for name in names)
    assert sorted(pages(answer)[0].get_size()) == sorted(chart.get_size())
    shown, corners = np.zeros(whole.shape, int), []
    for tile in tiles:
        assert (margins_in_inches(tile) >= np.minimum(HOME_MARGINS, [0.25, 0.25, 0.25, 9])).all()
        left, top, right, bottom = (np.array([10, 12, 10, 24.5]) / 25.4 * DPI + 3).astype(int)
        dark = greys(tile)[top:-bottom, left:-right] < 128
        likeness = signal.correlate(1.0 * whole, 1.0 * dark)
        y, x = np.subtract(np.unravel_index(likeness.argmax(), likeness.shape), dark.shape) + 1
        seen = ndimage.shift(
            np.pad(dark, [(0, more) for more in np.subtract(whole.shape, dark.shape)]),
            (y, x),
            order=0,
        )
        assert not (seen & ~ndimage.binary_dilation(whole, iterations=2)).any()
        shown += ndimage.binary_dilation(seen, iterations=2)
        corners.append((np.array([y, x]), dark.shape))
    assert shown[whole].min() == 1
    (first, shape), (last, _) = corners[0], corners[-1]
    assert (first + shape - last) / DPI * 25.4 == pytest.approx(
        9.2, abs=0.5
    )  # less what was cropped


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("make --message Hi", "--card"),
        ("make --gift -o m.png", "A gift is a PDF"),
        ("make --gift --card", "not folded"),
        ("sheets --gift --per-page 2", "one sheet"),
        ("make --tile a4", "--paper a2"),
        ("make --paper a2 --tile a4 -o m.png", "PDF"),
        ("make --paper a2 --tile a4 --card", "one folded sheet"),
        ("sheets --paper a2 --tile a4 --kdp", "bound"),
        ("make --paper 60x60in --tile 4x4in --size 5", "larger --tile"),
    ],
)
def test_what_cannot_be_made_is_refused(run, command, said):
    assert run(*command.split(), "--plain").refused(said)
    assert files_here() == []


def test_a_card_whose_name_is_too_thin_for_a_small_child_gets_a_scene():
    puzzle = picmaze.make(text="Lily", card=True, age=5, seed=1)
    assert puzzle.choices >= 2
    assert not puzzle.warnings


def test_a_greeting_chooses_the_goal_of_ones_own_picture():
    puzzle = picmaze.make(house(), card=True, title="Merry Christmas!", seed=1)
    assert fields_of(puzzle)["scenery"]["goal"][0] == "christmas-tree"
