import io
import shutil
import tomllib
from dataclasses import fields
from pathlib import Path

import numpy as np
import pytest
from helpers import CAT, SAMPLES, WHALE, files_here, shows_walls
from hypothesis import given
from hypothesis import strategies as st
from pdfs import greys, pages, texts, walls_on
from score import Saved

import picmaze
from picmaze import PicmazeError
from picmaze.book.plan_reader import BOOK_TABLES, ENTRY_KEYS, plan_from
from picmaze.imaging.fonts import bundled_font
from picmaze.options.look import Look
from picmaze.options.maze import Options
from picmaze.options.table import options_in

PLAIN = "[[puzzle]]\nplain = true\n"


@pytest.mark.slow
def test_a_plan_builds_the_same_book_as_its_command_from_any_folder(run, monkeypatch):
    for folder in ("art", "plans", "elsewhere"):
        Path(folder).mkdir()
    shutil.copy(WHALE, "art/02_blue-whale.png")
    picmaze.make(plain=True, size=9).save("art/saved.json")
    shutil.copy(bundled_font("Bold"), "own.ttf")
    command = ["sheets", "art", "--text", 'Say "hi"', "--count", 2, "--seed", 5, "--captions"]
    command += ["--difficulty", "rising", "--dividers", "--size", "30x24", "--font", "own.ttf"]
    command += ["--title", "T", "--copyright", r"One\nTwo", "--theme", "candy", "--workers", 1]
    assert run(*command, "--plan", "plans/book.toml").out == f"{Path('plans/book.toml')}\n"
    assert not Path("book.pdf").exists()
    run(*command, "-o", "direct.pdf")
    monkeypatch.chdir("elsewhere")
    assert run("sheets", "../plans/book.toml", "--workers", 1).status == 0
    assert Path("book.pdf").read_bytes() == Path("../direct.pdf").read_bytes()
    assert "Blue whale" in " ".join(texts())


@pytest.mark.slow
@pytest.mark.parametrize(
    "change", [{"seed": 99}, {"grid": "curved"}, {"theme": "candy"}, {"cell": "9mm"}]
)
def test_changing_an_entry_changes_only_its_puzzle_and_its_key(change):
    entries = [{"plain": True, "seed": seed} for seed in range(5)]
    plan = {"paper": "a5", "title": "T", "how_to": True, "puzzle": entries}
    picmaze.sheets(plan, "before.pdf")
    entries[1] |= change
    picmaze.sheets(plan, "after.pdf")
    pairs = zip(pages("before.pdf"), pages("after.pdf"), strict=True)
    changed = {n: greys(one) != greys(other) for n, (one, other) in enumerate(pairs, 1)}
    assert [number for number, pixels in changed.items() if pixels.any()] == [4, 9]
    rows, columns = np.nonzero(changed[9])
    assert rows.max() < changed[9].shape[0] * 0.55
    assert columns.min() > changed[9].shape[1] / 2


def test_an_entry_takes_every_option_of_maze_and_look():
    usual = {field.name: field.default for kind in (Options, Look) for field in fields(kind)}
    entry = usual | {"plain": True, "seed": 3, "style": "rounded"}
    (read,) = plan_from({"style": "blocks", "puzzle": [entry]}, "plan", Path(), {}).entries
    assert (read.options, read.look) == (Options(seed=3), Look("rounded"))


@pytest.mark.parametrize(
    ("plan", "said"),
    [
        (f"titel = 'T'\n{PLAIN}", ["'titel'", "'title'"]),
        (f"count = 3\n{PLAIN}", ["repeat the [[puzzle]]"]),
        (f"paper = 6\n{PLAIN}", ["paper:"]),
        (f"font = 'Arial'\n{PLAIN}", ["font:", "no file"]),
        (f"author = 'A'\n{PLAIN}", ["needs a title"]),
        (f"[wording]\nmaze = '{{n}}'\n{PLAIN}", ["{n}", "{number}"]),
        (f"{PLAIN}{PLAIN}sede = 1", ["puzzle 2", "'seed'"]),
        (f"{PLAIN}{PLAIN}seed = true", ["puzzle 2", "seed:"]),
        (f"{PLAIN}{PLAIN}wall_color = 'blurple'", ["puzzle 2", "blurple"]),
        (f"{PLAIN}{PLAIN}author = 'A'", ["puzzle 2", "whole book"]),
        (f"{PLAIN}{PLAIN}grid = 'curved'\nstyle = 'blocks'", ["puzzle 2", 'style = "lines"']),
        (f'{PLAIN}{PLAIN}caption = "\\U0010FFFD"', ["puzzle 2", "font"]),
        (f"{PLAIN}[[puzzle]]\ntext = ''", ["puzzle 2", "0 characters"]),
        (f"{PLAIN}[[puzzle]]\npicture = 'gone.png'", ["puzzle 2", "gone.png"]),
        (f"{PLAIN}[[puzzle]]\ncaption = 'Nothing'", ["puzzle 2", "one source"]),
        ("title = \u201cT\u201d", ["line 1", "straight quotation marks"]),
        ("", ["no puzzles"]),
    ],
)
def test_a_fault_is_named_with_its_entry_before_any_work(plan, said):
    Path("p.toml").write_text(plan, "utf-8")
    with pytest.raises(PicmazeError) as refusal:
        picmaze.sheets("p.toml", progress=pytest.fail)
    assert all(words in str(refusal.value) for words in ["p.toml", *said]), refusal.value
    assert files_here() == ["p.toml"]


def test_a_picture_that_fails_renumbers_nothing_and_keeps_the_old_book(run):
    Path("p.toml").write_text(f"{PLAIN}[[puzzle]]\npicture = 'bad.png'\n{PLAIN}")
    for name in ("bad.png", "book.pdf"):
        Path(name).write_text("old")
    assert run("sheets", "p.toml", "-o", "book.pdf", "--workers", 1).refused("puzzle 2", "bad.png")
    assert Path("book.pdf").read_text() == "old"


KEYS = st.sampled_from([*options_in(*BOOK_TABLES), *ENTRY_KEYS, "puzzle"])
ATOMS = st.sampled_from([True, 0, -1, 7, 2**70, 0.5, float("nan"), "", "x", "a\0/", "curved"])
VALUES = ATOMS | st.lists(ATOMS, max_size=4) | st.dictionaries(KEYS, ATOMS, max_size=1)


@given(st.dictionaries(KEYS, VALUES, max_size=1), st.dictionaries(KEYS, VALUES, max_size=1))
def test_any_value_is_taken_or_refused_in_one_line(top, entry):
    try:
        said = plan_from({"puzzle": [{"plain": True} | entry]} | top, "plan", Path(), {}).name
    except PicmazeError as error:
        said = str(error)
    assert said.startswith("plan")
    assert "\n" not in said


@given(st.text("a\"'\\#=[]{} é\t", min_size=1, max_size=12))
def test_any_words_survive_being_written_in_a_plan(text):
    Path("p.toml").unlink(missing_ok=True)
    picmaze.sheets(words=[text], subtitle=text, title_page=False, plan="p.toml")
    table = tomllib.loads(Path("p.toml").read_text("utf-8"))
    assert table["subtitle"] == table["puzzle"][0]["text"] == text


def test_a_plan_saved_on_windows_reads_the_same():
    books = set()
    for encoding, end in (("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")):
        Path("p.TOML").write_text(f'title = "Zoë"\nname-line = true\n{PLAIN}', encoding, None, end)
        picmaze.sheets("p.TOML", book := io.BytesIO())
        books.add(book.getvalue())
    assert len(books) == 1


def test_a_plan_is_never_written_over(run):
    Path("p.toml").write_text("# my edits")
    assert run("sheets", CAT, "--plan", "p.toml").refused("there already")
    assert Path("p.toml").read_text() == "# my edits"


def test_a_typed_option_replaces_the_top_of_the_plan_and_a_default_does_not(run):
    Path("p.toml").write_text(f"paper = 'a5'\nlanguage = 'fr'\n{PLAIN}")
    run("sheets", "p.toml", "--paper", "letter")
    assert pages()[0].get_size() == (612, 792)
    assert "Labyrinthe" in texts()[0]


def test_each_maze_is_saved_too_under_its_number():
    plan = {
        "orientation": "portrait",
        "puzzle": [{"picture": WHALE, "stones": False}, {"text": "Mia"}],
    }
    book = picmaze.sheets(plan, out_dir="mazes", format=["json", "svg"])
    names = [f"{n}-{end}" for n in "12" for end in ("maze.json", "maze.svg", "solution.svg")]
    assert sorted(path.name for path in Path("mazes").iterdir()) == names
    assert len(book.files) == 7
    assert shows_walls(walls_on(pages()[0]), Saved("mazes/1-maze.json"))


def test_the_sample_plan_builds_with_no_warning():
    book = picmaze.sheets(SAMPLES / "book.toml", cover="cover.pdf")
    assert (book.puzzles, book.warnings) == (8, [])
