import io
import re
from pathlib import Path
from typing import get_args
from xml.etree import ElementTree

import numpy as np
import pypdfium2 as pdfium
import pytest
import resvg_py
from helpers import CAT, SAMPLES, WHALE, files_here, pixels_near
from hypothesis import given
from hypothesis import strategies as st
from pdfs import (
    check_kdp_cover,
    check_kdp_inside,
    greys,
    letters_on,
    pages,
    texts,
)
from PIL import Image, ImageColor

import picmaze
from picmaze import PicmazeError
from picmaze.book.contents import Section, paginated
from picmaze.book.plan import tidied_name
from picmaze.imaging.fonts import font_for
from picmaze.options.book import Pages
from picmaze.options.look import THEMES
from picmaze.options.paper import Language, Paper
from picmaze.options.wording import SLOT, built_in
from picmaze.page.layout import Layout

EVERY_PART = {
    "title": "T",
    "copyright": "C",
    "how_to": True,
    "dividers": True,
    "index": True,
    "name_line": True,
}


@pytest.mark.slow
def test_a_book_of_forty_with_its_cover_meets_every_rule_of_kdp():
    sections = {0: "Warm up", 13: "Go on", 27: "Experts"}
    pictures = sorted(SAMPLES.glob("*.png"))
    entries = [{"plain": True, "size": 12} for _ in range(40)]
    for at in range(0, 40, 18):
        entries[at] = {"picture": pictures[at // 6], "grid": "curved" if at % 36 else "square"}
    for at, name in sections.items():
        entries[at] |= {"section": name}
    plan = EVERY_PART | {"author": "A", "paper": "8.5x11", "kdp": True, "blank_backs": True}
    book = picmaze.sheets(plan | {"difficulty": "rising", "puzzle": entries}, cover="cover.pdf")
    assert book.warnings == []
    check_kdp_inside("book.pdf", (8.5, 11))
    assert check_kdp_cover("cover.pdf", (8.5, 11), len(pages())), "the spine has its text"
    said = texts()
    assert [text.replace(" ", "") for text in said[:2]] == ["TA", "C"]
    assert [text for text in said if text.startswith("Part")] == [
        "Part 1 Warm up Mazes 1 to 13",
        "Part 2 Go on Mazes 14 to 27",
        "Part 3 Experts Mazes 28 to 40",
    ]
    keys_at = int(re.search(r"begin on page (\d+)", said[2])[1])
    assert said[keys_at - 1].startswith(f"{keys_at} Answers Maze 1 ")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("trim", "stock", "inches"), [((6, 9), "cream", 0.0025), ((8.25, 6), "white", 0.002252)]
)
def test_a_thin_books_cover_has_a_bare_spine_to_suit_its_paper(trim, stock, inches):
    title = "A rather long title for such a small book"
    choices = {"paper": trim, "stock": stock, "title": title, "author": "A", "kdp": True}
    book = picmaze.sheets(plain=True, count=20, size=8, cover="cover.pdf", **choices)
    check_kdp_inside("book.pdf", trim)
    assert not check_kdp_cover("cover.pdf", trim, book.pages, inches)
    assert "secret" not in texts("cover.pdf")[0]


@pytest.mark.slow
@pytest.mark.parametrize("age", [None, 6])
@pytest.mark.parametrize("title", ["\u00c9mile, jolly \u00c5", "TALL", "gypsy"])
def test_the_ink_of_a_spines_text_is_centred_and_clear_of_the_folds(title, age):
    choices = {"age": age, "paper": "6x9", "kdp": True, "answers": "none", "first_page": 121}
    picmaze.sheets(plain=True, title=title, title_page=False, cover="cover.pdf", **choices)
    assert check_kdp_cover("cover.pdf", (6, 9), 122)
    (page,) = pages("cover.pdf")
    boxes = letters_on(page)[1] - page.get_width() / 72 / 2
    on_spine = boxes[abs(boxes[:, 0]) < 0.3]
    assert on_spine[:, 0].min() == pytest.approx(-on_spine[:, 2].max(), abs=0.004)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("choices", "last_page", "inches"),
    [
        ({"theme": "light"}, 70, 0.002347),
        ({"path_color": "red"}, 602, 0.002347),
        ({"theme": "light"}, 72, 0.002252),
        ({"path_color": "grey"}, 70, 0.002252),
        ({"stock": "premium-color"}, 200, 0.002347),
    ],
)
def test_a_book_in_colour_gets_the_spine_of_a_paper_that_can_print_it(choices, last_page, inches):
    pages_of_it = {"paper": "6x9", "kdp": True, "answers": "none", "first_page": last_page}
    book = picmaze.sheets(plain=True, size=3, title="T", cover="c.pdf", **pages_of_it, **choices)
    assert book.warnings == []
    check_kdp_cover("c.pdf", (6, 9), last_page, inches)


def test_standard_colour_is_not_sold_for_a_thin_book():
    book = picmaze.sheets(plain=True, size=3, kdp=True, stock="standard-color", first_page=60)
    assert "72 to 600 standard-color pages" in book.warnings[0]


def test_a_book_for_kdp_has_no_metadata_and_still_replaces_its_own_answers():
    parts = {"title": "T", "author": "A", "answers": "separate", "cover": "cover.pdf"}
    for _ in range(2):
        book = picmaze.sheets(output="b.pdf", plain=True, size=3, kdp=True, **parts)
    assert len(book.files) == 3
    for path in book.files:
        assert pdfium.PdfDocument(path.read_bytes()).get_metadata_dict(skip_empty=True) == {}
        assert b"/Metadata" not in path.read_bytes()


@pytest.mark.slow
def test_the_cover_shows_none_of_the_books_pictures_unless_it_is_given_one():
    def cover(picture, **choices):
        picmaze.sheets(picture, size=30, title="T", cover="cover.pdf", seed=1, **choices)
        return Path("cover.pdf").read_bytes()

    assert cover(WHALE) == cover(CAT, crop="0%,0%,50%,100%") != cover(WHALE, cover_picture=WHALE)


def test_the_covers_maze_is_half_shaded():
    book = picmaze.sheets(WHALE, title="T", cover="cover.pdf", cover_theme="light", seed=1)
    assert "binding" in book.warnings[-1]
    image = pages("cover.pdf")[0].render(1).to_pil()
    front = image.crop((image.width // 2, 0, *image.size))
    full = np.array(ImageColor.getrgb(THEMES["light"].path[0]))
    shaded, pale = (
        pixels_near(front, color, 25).mean() for color in (full, 0.32 * full + 0.68 * 255)
    )
    assert min(shaded, pale) > 0.005


@given(
    st.fixed_dictionaries(
        dict.fromkeys(["title_page", "how_to", "blank_backs", "index"], st.booleans())
        | {
            "copyright": st.sampled_from([None, "C"]),
            "first_page": st.integers(1, 4),
            "per_page": st.sampled_from([1, 2, 6]),
        }
    ),
    st.lists(st.integers(1, 7), min_size=1, max_size=3),
)
def test_every_part_is_on_its_side_of_the_spread(choices, lengths):
    sections = [Section(n, "") for n, length in enumerate(lengths, 1) for _ in range(length)]
    _, (book,) = paginated(Layout(Paper(), Pages(kdp=True, **choices), 1), sections)
    assert [page.number - choices["first_page"] for page in book] == list(range(len(book)))
    assert book[-1].number % 2 == 0
    for holds in ("puzzles", "keys"):
        shown = [at for page in book if page.holds == holds for at in page.puzzles]
        assert shown == list(range(len(sections)))
    for page in book:
        on_the_right = ["title", "how_to", "divider", *["puzzles"] * choices["blank_backs"]]
        if page.holds in [*on_the_right, "copyright"]:
            assert page.number % 2 == (page.holds != "copyright")
        if page.holds == "puzzles" and choices["blank_backs"]:
            assert book[book.index(page) + 1].holds == "blank"


def test_a_caption_is_on_its_key_and_nowhere_else():
    picmaze.sheets(WHALE, words="Zebra", captions=True, title="T", author="A", cover="cover.pdf")
    showing = [text for text in texts() + texts("cover.pdf") if re.search("Whale|Zebra", text)]
    assert len(showing) == 1
    assert "Answers Maze 1 Whale Maze 2 Zebra" in showing[0]
    about = pdfium.PdfDocument(Path("book.pdf").read_bytes()).get_metadata_dict(skip_empty=True)
    assert (about["Title"], about["Author"]) == ("T", "A")
    assert not re.search("(?i)whale|zebra", str(about))


@pytest.mark.parametrize(
    ("stem", "caption"),
    [("03_sea-horse (2)", "Sea horse"), ("redPanda copy", "Red Panda"), ("1984", "1984")],
)
def test_a_files_name_is_tidied(stem, caption):
    assert tidied_name(stem) == caption


@pytest.mark.slow
@pytest.mark.parametrize("language", get_args(Language)[1:])
def test_a_language_leaves_no_english(language, need):
    english, own = built_in("en"), built_in(language)
    assert own.keys() == english.keys()
    for name, text in english.items():  # a language may do without the name of what is counted
        assert set(SLOT.findall(own[name])) ^ set(SLOT.findall(text)) <= {"things"}, name
    try:
        font_for(own["maze"], None, "Bold")
    except PicmazeError:
        need(None, "a CJK font")
    choices = EVERY_PART | {"language": language, "rising": True, "cover": "cover.pdf"}
    picmaze.sheets(words="Al", size=14, count=3, paper="a5", **choices)
    said = " ".join(texts() + texts("cover.pdf"))
    assert own["how_to"] in said
    assert not re.search(r"\b(the|Mazes?|mazes?|Answers|Easy|Medium|Hard|Part)\b", said)


def test_any_fixed_word_can_be_reworded_or_blanked():
    wording = dict.fromkeys(built_in("en"), "") | {"maze": "No. {number}"}
    picmaze.sheets(words="Mia", count=2, wording=wording, **EVERY_PART)
    assert set(re.findall("[A-Za-z]+", " ".join(texts()))) == {"T", "C", "No", "Mia"}


def test_large_print_is_sixteen_points_or_more():
    picmaze.sheets(words="Mia", count=2, large_print=True, language="de", **EVERY_PART)
    assert min(letters_on(page)[0].min(initial=99) for page in pages()) >= 16


@pytest.mark.parametrize("source", [["--text", "Happy birthday"], [CAT]])
def test_a_card_is_blank_behind_its_fold_and_has_no_heading(source, run):
    card, _ = run("make", *source, "--card").out.split()
    (page,) = pages(card)
    dark = greys(page) < 128
    back, front = np.array_split(dark, 2, axis=int(np.argmax(dark.shape)))
    assert not back.any()
    assert front.mean() > 0.03
    assert not re.search(r"Maze|Medium|\d", texts(card)[0])


@pytest.mark.parametrize("command", [["make", "-o", "c.png"], ["sheets", "--per-page", 2]])
def test_what_cannot_be_a_card_is_refused(command, run):
    assert run(*command, "--plain", "--card").refused("card")
    assert files_here() == []


def test_an_svg_for_paper_has_real_units(run):
    run("make", "--plain", "--paper", "a5", "--cell", "5mm", "-o", "m.svg", "-o", "m.json")
    svg = ElementTree.parse("m.svg").getroot()
    assert (svg.get("width"), svg.get("height")) == ("148mm", "210mm")
    assert svg.find("{*}rect") is None, "a plotter would draw it"
    image = Image.open(io.BytesIO(bytes(resvg_py.svg_to_bytes(svg_path="m.svg", dpi=254))))
    across = np.flatnonzero(np.asarray(image)[image.height // 2, :, 3] > 128)
    assert np.ptp(across) / 10 == pytest.approx(5 * picmaze.load("m.json").size[0] + 0.6, abs=0.3)
