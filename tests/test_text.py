import numpy as np
import pytest
from helpers import Saved
from PIL import Image
from scipy import ndimage

import picmaze
from picmaze import PicmazeError
from picmaze.fonts import bundled_font, font_for
from picmaze.picture.text import set_text


def line_count(text):
    return ndimage.label((np.asarray(set_text(text, None)[0]) < 128).any(1))[1]


def test_the_solution_has_the_shape_of_the_words():
    picmaze.make(text="Happy birthday", seed=1).save("m.json")
    saved = Saved("m.json")
    left, top, right, bottom = (round(edge) for edge in saved.fields["picture_box"])
    words = set_text("Happy birthday", None)[0].resize(
        (right - left, bottom - top), Image.Resampling.BOX
    )
    inked, walked = np.asarray(words) < 128, saved.on_path[top:bottom, left:right]
    assert (inked & walked).sum() / (inked | walked).sum() > 0.65


def test_long_text_wraps_and_typed_breaks_are_kept():
    assert [line_count(text) for text in ("HELLO", "HAPPY BIRTHDAY", "A\\nB\nC")] == [1, 2, 3]


def test_accents_typed_apart_are_the_same_letters():
    assert set_text("Zoe\u0308", None)[0] == set_text("Zo\u00eb", None)[0]


def test_a_missing_glyph_is_named():
    with pytest.raises(PicmazeError, match=r"'猫' \(U\+732B"):
        picmaze.make(text="a 猫", font=bundled_font("Bold"))


def test_cjk_is_set_in_a_system_font(need):
    try:
        font = font_for("猫", None, "Bold")
    except PicmazeError:
        font = need(None, "a CJK font")
    assert set_text("猫", None)[0] == set_text("猫", font)[0] != set_text("犬", font)[0]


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
