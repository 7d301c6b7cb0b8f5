import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import ndimage
from score import Saved

import picmaze
from picmaze import PicmazeError
from picmaze.fonts import bundled_font, font_for
from picmaze.picture.text import Words


def set_text(text, font=None):
    return Words(text, font).at(40)


def line_count(text):
    return ndimage.label(set_text(text).any(1))[1]


def test_the_solution_has_the_shape_of_the_words():
    puzzle = picmaze.make(text="Happy birthday", seed=1)
    puzzle.save("m.json")
    saved, inked = Saved("m.json"), puzzle._made.report.ink
    left, top, right, bottom = saved.fields["picture_box"]
    walked = saved.on_path[top:bottom, left:right]
    assert walked[inked].mean() > 0.97
    assert (inked & walked).sum() / (inked | walked).sum() > 0.75


@given(
    st.text("AZaegij ,!ë", min_size=1, max_size=12).filter(str.strip),
    st.integers(2, 70) | st.tuples(*[st.integers(2, 70)] * 2),
)
def test_any_words_fit_any_grid_or_name_a_size_that_does(text, size):
    puzzle = picmaze.make(text=text, size=size, seed=0)
    assert size in (puzzle.size, max(puzzle.size))
    if puzzle.size_needed:
        assert picmaze.make(text=text, size=puzzle.size_needed, seed=0).size_needed is None


def test_a_long_name_is_split_only_where_a_page_leaves_no_room():
    ink, em = Words("Alexander", None).within(50, 70, 5 / 7, split=True)
    assert em >= 15
    assert ndimage.label(ink.any(1))[1] == 2
    assert line_count("Alexander") == 1


def test_long_text_wraps_and_typed_breaks_are_kept():
    assert [line_count(text) for text in ("HELLO", "HAPPY BIRTHDAY", "A\\nB\nC")] == [1, 2, 3]


def test_accents_typed_apart_are_the_same_letters():
    assert np.array_equal(set_text("Zoe\u0308"), set_text("Zo\u00eb"))


def test_a_missing_glyph_is_named():
    with pytest.raises(PicmazeError, match=r"'猫' \(U\+732B"):
        picmaze.make(text="a 猫", font=bundled_font("Bold"))


def test_cjk_is_set_in_a_system_font(need):
    try:
        font = font_for("猫", None, "Bold")
    except PicmazeError:
        font = need(None, "a CJK font")
    assert np.array_equal(set_text("猫"), set_text("猫", font))
    assert not np.array_equal(set_text("猫"), set_text("犬"))


@pytest.mark.parametrize(
    ("choices", "cause"),
    [
        ({"text": " "}, "0 characters"),
        ({"text": "a" * 201}, "201"),
        ({"text": "a", "font": __file__}, "font"),
    ],
)
def test_bad_text_is_refused(choices, cause):
    with pytest.raises(PicmazeError, match=cause):
        picmaze.make(**choices)
