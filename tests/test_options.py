"""An option does what it says, or gets a line; and text stays text."""

import os
import platform
import shutil
import subprocess
import sys
from dataclasses import dataclass
from itertools import permutations
from pathlib import Path
from types import SimpleNamespace
from typing import Literal

import click
import pytest
from click.testing import CliRunner
from helpers import CAT, COMMAND, files_here
from hypothesis import given
from hypothesis import strategies as st
from pdfs import texts

import picmaze
from picmaze.api.writing import WRITERS
from picmaze.apps.cli import flags
from picmaze.apps.web import controls
from picmaze.options.formats import FORMATS
from picmaze.options.table import Heading, Table, option, options_in, take
from picmaze.options.values import GridSize, Number

FILM = "--plain --size 4 --seconds 0.5 --fps 4"


@dataclass(frozen=True)
class Garden(Table):
    hedge: Literal["yew", "box"] = option("yew", Heading.LOOK, "What grows.")
    gates: int | None = option(None, Heading.MAZE, "Ways in.", Number(1, 4), usual="one")
    pond: bool = option(False, Heading.MAZE, "Add water.")


def test_one_line_gives_an_option_its_flag_its_help_and_its_check():
    @click.command(cls=flags.Command)
    @flags.table(Garden)
    def plant(**choices):
        click.echo(take(Garden, choices))

    said = " ".join(CliRunner().invoke(plant, "--help").output.split())
    assert "The maze: --gates N Ways in. [default: (one)] --pond Add water." in said
    assert "Look: --hedge [yew|box] What grows. [default: yew]" in said
    planted = CliRunner().invoke(plant, "--hedge BOX --gates 2 --pond").output
    assert planted == "Garden(hedge='box', gates=2, pond=True)\n"
    for bad, remedy in ({"gates": 5}, "1 to 4"), ({"hedge": 0}, "yew"), ({"pond": "y"}, "true"):
        with pytest.raises(picmaze.PicmazeError, match=remedy):
            Garden(**bad)


def test_that_line_also_gives_a_control_whose_values_are_read_back(monkeypatch):
    monkeypatch.setattr(controls, "OPTIONS", options_in(Garden))
    assert controls.control_for("hedge") == (["yew", "box"], "yew")
    fields = {"hedge": "box", "pond": "True", "gates": "2"}
    assert controls.choices_in(fields, ("hedge", "pond")) == {"hedge": "box", "pond": True}


@given(st.integers(2, 1000) | st.tuples(st.integers(2, 1000), st.integers(2, 1000)))
def test_a_size_is_read_as_it_was_written(size):
    assert GridSize().parse(str(GridSize().spell(size))) == size


def test_every_format_of_one_file_has_a_writer():
    assert WRITERS.keys() == FORMATS.keys() - {"frames"}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "option", "use"),
    [
        (f"animate {FILM} -o m.mp4", "--loops 2", "-o m.gif"),
        ("wallpaper --plain --screen 99x99 -o m.png", "--fps 1", "-o m.gif"),
        (f"wallpaper {FILM} --screen 99x99 -o m.gif", "--full-size", "-o m.mp4"),
        ("make --plain -o m.pdf", "--pixels 300x300", "-o m.svg"),
        ("make --plain -o m.txt", "--format svg", "-o -"),
        ("make --text A -o m.txt", "--trace tones", "cat.png"),
        ("make cat.png --size 40 -o m.txt", "--capitals", "--text A"),
        ("sheets --plain --title T", "--stock cream", "--kdp"),
        ("sheets plan.toml", "--blurb B", "--cover c.pdf"),
        ("sheets --plain", "--format svg", "--out-dir out"),
        ("sheets --plain --answers none", "--captions", "--index"),
    ],
)
def test_an_option_that_has_no_effect_gets_one_line(run, command, option, use):
    shutil.copy(CAT, "cat.png")
    Path("plan.toml").write_text("title = 'T'\n[[puzzle]]\nplain = true")
    alone, used = (run(*f"{command} {option} {more}".split()) for more in ("", use))
    assert alone.status == used.status == 0
    assert alone.err.count(f"{option.split()[0]} had no effect") == 1
    assert "no effect" not in used.err


@pytest.mark.parametrize("show", ["reveal", "solve", "all"])
def test_a_hidden_wallpaper_is_never_solved(run, show):
    assert run("wallpaper", "--text", "Mia", "--hidden", "--show", show, "-o", "w.gif").refused(
        "--show"
    )
    with pytest.raises(picmaze.PicmazeError, match="hidden"):
        picmaze.make(plain=True, size=3).wallpaper("w.gif", hidden=True, show=show)
    assert files_here() == []


@pytest.mark.parametrize("kind", ["json", "svg", "html", "txt"])
def test_standard_output_gets_the_format_that_is_asked_for(run, kind):
    printed = run("make", "--plain", "--seed", 1, "--format", kind, "-o", "-").out
    assert files_here() == []
    assert printed == picmaze.make(plain=True, seed=1).save(f"m.{kind}")[0].read_text("utf-8")


def test_a_png_can_be_piped_but_is_not_poured_into_a_terminal(run, monkeypatch):
    arguments = "make", "--plain", "--seed", "1", "--format", "png", "-o", "-"
    piped = subprocess.run([*COMMAND, *arguments], capture_output=True, check=True).stdout
    assert piped == picmaze.make(plain=True, seed=1).save("m.png")[0].read_bytes()
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert run(*arguments).refused("terminal")


def test_the_order_of_the_outputs_changes_no_file(run):
    def written(names):
        ran = run(
            "make", "--plain", "--seed", 1, *(word for name in names for word in ("-o", name))
        )
        return frozenset((name, Path(name).read_bytes()) for name in ran.out.split())

    (files,) = set(map(written, permutations(["m.svg", "m.pdf", "m.json"])))
    for_paper = picmaze.make(plain=True, seed=1, paper="a4").save("p.json", "p.pdf")
    assert [dict(files)[name] for name in ("m.json", "m.pdf")] == [
        path.read_bytes() for path in for_paper[:2]
    ]


@pytest.mark.slow
@pytest.mark.parametrize("source", [{"picture": CAT}, {"plain": True}, {"text": "Al"}])
@pytest.mark.parametrize("shape", ["heart", "cloud", None])
def test_on_paper_the_size_is_the_one_that_was_asked_for(source, shape):
    assert max(picmaze.make(**source, size=36, shape=shape, paper="a4", seed=1).size) == 36


@pytest.mark.parametrize(
    "command", ["make --pixels 900x900", "animate --pixels 900x900", "wallpaper --screen 900x900"]
)
@pytest.mark.parametrize("size", ["500", "100x500"])
def test_too_few_pixels_are_refused_before_the_picture_is_even_read(run, command, size):
    assert run(*command.split(), "missing.png", "--grid", "curved", "--size", size).refused(
        "do not fit"
    )


@pytest.fixture
def _on_windows(monkeypatch):
    """Where the shell expands nothing, and click would expand everything."""
    monkeypatch.setattr(click.core, "os", SimpleNamespace(**vars(os) | {"name": "nt"}))
    monkeypatch.setattr(platform, "system", lambda: "Windows")
    for name in ("HOME", "USERPROFILE", "PRIZE"):
        monkeypatch.setenv(name, str(Path("home").resolve()))
    Path("home").mkdir()
    for name in ("a.json", "b[1].json"):
        picmaze.make(plain=True, size=3).save(f"home/{name}")


@pytest.mark.usefixtures("_on_windows")
@pytest.mark.parametrize("title", ["~", "~/ Puzzles ~", "Win $PRIZE", "***"])
def test_on_windows_text_stays_text_and_only_files_expand(run, title):
    assert "Puzzles: 2" in run("sheets", "~/*.json", "--title", title, "-o", "$PRIZE/book.pdf").err
    assert texts("home/book.pdf")[0].startswith(f"1 {title} Find")


@pytest.mark.usefixtures("_on_windows")
def test_on_windows_a_pattern_may_stand_for_one_source(run):
    assert run("wallpaper", "~/b[1]*", "--screen", "99x99").out == "b[1]-wallpaper.png\n"
    assert run("wallpaper", "~/*").refused("several")
