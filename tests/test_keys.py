"""On a printed key, the way can be traced at a glance: it is the one dark thing, and unbroken."""

import numpy as np
import pytest
from helpers import CAT, house
from pdfs import pages, without_text
from PIL import Image
from scipy import ndimage

import picmaze

PIXELS_TO_A_POINT = 3
#: Of the way from the paper's grey to black or white. Walls must be fainter, and the way stronger.
STRONG = 0.55


def ball():
    """A photo of a lit ball."""
    y, x = np.mgrid[-1:1:200j, -1:1:200j]
    tones = np.where(np.hypot(x, y) < 0.8, np.hypot(x + 0.3, y + 0.3).clip(0, 1), 0.05)
    return Image.fromarray(np.uint8(255 * (1 - tones))).convert("RGB")


KINDS = {
    **{
        grid: {"plain": True, "size": 14, "grid": grid}
        for grid in ("square", "hex", "triangle", "round", "curved")
    },
    "weave": {"plain": True, "size": 14, "weave": True},
    "for a child": {"plain": True, "age": 5, "title": "Go"},
    "hidden": {"picture": house(), "size": 20, "stones": False},
    "hidden in curves": {"picture": CAT, "size": 24, "grid": "curved"},
    "words with stones": {"text": "Hi", "stones": True},
    "in the walls": {"picture": house(), "size": 20, "picture_in": "walls"},
    "engraving": {"picture": ball(), "size": 30, "picture_in": "walls", "trace": "tones"},
}


@pytest.fixture(scope="module")
def puzzles():
    return {name: picmaze.make(**choices, seed=1) for name, choices in KINDS.items()}


def ink_on_key(puzzle, keys_to_a_page, **choices):
    """How strong each pixel of the first key is, from 0 to 1, as a black-ink printer sees it."""
    plain = picmaze.make(plain=True, size=4, seed=1)
    choices.setdefault("paper", "a5" if keys_to_a_page == 1 else "a4")  # for speed
    mazes = [puzzle] if keys_to_a_page == 1 else [puzzle, plain]
    per_page = 2 if keys_to_a_page == 6 else 1
    picmaze.sheets(mazes, "book.pdf", per_page=per_page, answers="separate", **choices)
    page = without_text(pages("book-answers.pdf")[0])
    greys = np.asarray(page.render(PIXELS_TO_A_POINT).to_pil().convert("L"), np.float32)
    paper = greys[5, 5]
    ink = np.abs(greys - paper) / max(paper, 255 - paper)
    return ink if keys_to_a_page == 1 else ink[:, : ink.shape[1] // 2]


def check_traceable(ink, puzzle):
    maze = ndimage.find_objects((ink > 0.1).view("u1"))[0]
    strong = ink[maze] > STRONG
    # A pale stone or a bridge's wall may lie across the way, but they are less than a cell wide.
    cell = max(strong.shape) / np.ptp(np.array(puzzle.walls).reshape(-1, 2), axis=0).max()
    parts, _ = ndimage.label(ndimage.maximum_filter(strong, int(0.45 * cell)))
    sizes = np.sort(np.bincount(parts[strong]))
    assert sizes[:-3].sum() == 0, "there is just the way, and perhaps the arrow and the star apart"
    assert sizes[-1] > PIXELS_TO_A_POINT * cell * len(puzzle.solution) / 2, "it is all there"
    assert strong.sum() < 1.1 * cell**2 * len(puzzle.solution), "and no walls have joined it"

    assert (ink[maze][~strong] > 0.1).mean() > 0.03, "the walls can still be seen"
    off_the_way = ink[maze][(parts == 0) & (ink[maze] > 0.1)]
    assert np.quantile(off_the_way, 0.97) < 0.42, "and they are pale"


@pytest.mark.slow
@pytest.mark.parametrize("keys_to_a_page", [1, 4, 6])
@pytest.mark.parametrize("name", KINDS)
def test_in_black_ink_the_way_is_black_and_all_else_is_pale(puzzles, name, keys_to_a_page):
    ink = ink_on_key(puzzles[name], keys_to_a_page)
    check_traceable(ink, puzzles[name])
    assert np.median(ink[ink > STRONG]) > 0.95


@pytest.mark.slow
@pytest.mark.parametrize(
    "look",
    [{"theme": "light"}, {"theme": "candy"}, {"theme": "dark"}, {"paper_color": "black"}],
    ids=str,
)
@pytest.mark.parametrize("name", ["weave", "in the walls", "engraving"])
def test_a_key_in_colour_can_be_traced_from_a_black_ink_print(puzzles, name, look):
    check_traceable(ink_on_key(puzzles[name], 4, **look), puzzles[name])


@pytest.mark.parametrize("kdp", [False, True])
def test_a_small_key_shows_a_portrait_however_thick_the_thinnest_line_is(kdp):
    portrait = picmaze.make(ball(), size=120, picture_in="solution", trace="tones", seed=1)
    ink = ink_on_key(portrait, 6, paper="6x9", kdp=kdp)
    from_afar = ndimage.gaussian_filter(ink, 3 * PIXELS_TO_A_POINT)
    assert from_afar.max() > 0.65
