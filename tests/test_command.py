import io
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import CAT, COMMAND, SAMPLES, WHALE, files_here, house
from PIL import Image
from score import Saved

import picmaze
from picmaze.apps.cli import picmaze as command
from picmaze.apps.cli import picmaze as group


def test_with_no_options_it_writes_two_pictures_and_never_replaces_them(run):
    first, second = run("make", WHALE), run("make", WHALE)
    assert first.out.split() == ["whale-maze.png", "whale-solution.png"]
    assert second.out.split() == ["whale-maze-2.png", "whale-solution-2.png"]
    assert len(files_here()) == 4
    assert all(
        word in first.err for word in ("60x", "seed", "% of the drawing kept", "real choices")
    )
    assert "Warning" not in first.err


@pytest.mark.parametrize("sample", sorted(SAMPLES.glob("*.[ps][nv]g")), ids=lambda path: path.name)
def test_every_sample_keeps_its_drawing(sample):
    puzzle = picmaze.make(sample, seed=0)
    assert puzzle.kept > 0.8
    assert puzzle.warnings == ()


def test_the_same_seed_gives_the_same_bytes_from_the_command_and_the_api():
    suffixes = ["png", "svg", "json", "txt", "html", "pdf"]
    outputs = [word for suffix in suffixes for word in ("-o", f"a.{suffix}")]
    subprocess.run([*COMMAND, "make", CAT, "--size", "24", "--seed", "9", *outputs], check=True)
    for path in picmaze.make(Image.open(CAT), size=24, seed=9).save(*(f"b.{s}" for s in suffixes)):
        assert path.read_bytes() == Path("a" + path.name[1:]).read_bytes()


def test_a_coarse_grid_is_warned_of_with_a_size_that_does(run):
    size = run("make", CAT, "--size", 12).err.split("--size ")[1].split()[0]
    assert "Warning" not in run("make", CAT, "--size", size).err


def test_standard_input_and_output(run, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(CAT.read_bytes())))
    ran = run("make", "-", "--size", 20, "--seed", 1, "-o", "-")
    assert ran.out == str(picmaze.make(CAT, size=20, seed=1))
    assert files_here() == []


def test_a_saved_maze_is_redrawn_but_not_remade(run):
    run("make", "--plain", "--size", "7x5", "-o", "x-maze.json")
    assert Saved("x-maze.json").shape == (5, 7)
    assert run("make", "x-maze.json", "--theme", "dark").out.split()[0] == "x-maze.png"
    assert run("make", "x-maze.json", "--size", 9).refused("--size", "finished maze")


def test_the_preview_has_three_panels(run):
    house().save("h.png")
    run("make", "h.png", "--preview", "p.png", "-o", "m.json")
    width, height = Image.open("p.png").size
    assert 2.5 < width / height < 3


def test_many_pictures_with_one_name_do_not_collide(run):
    for name in ("a/cat.png", "b/cat.png", "b/CAT.jpg"):
        Path(name).parent.mkdir(exist_ok=True)
        house().save(name)
    ran = run(
        "make", "a", "b", "missing.png", "--out-dir", "out/new", "--format", "json", "--size", 9
    )
    assert ran.status == 1
    assert "missing.png" in ran.err
    assert len({path.name.lower() for path in Path("out/new").iterdir()}) == 3


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("make missing.png", "missing.png check"),
        ("make notes.txt", "not a picture"),
        ("make empty.png", "empty"),
        ("make cut.png", "cut short"),
        ("make blank.png", "blank"),
        ("make cut.json", "damaged"),
        ("make", "picture --text --plain"),
        ("make cat.png --plain", "just one"),
        ("make cat.png --size 1001", "2 to 1000"),
        ("make cat.png --size 0x9", "2 to 1000"),
        ("make cat.png --size big", "35x50"),
        ("make cat.png --seed -1", "seed"),
        ("make cat.png --theme plaid", "light"),
        ("make cat.png --wall-color plaid", "colour"),
        ("make cat.png --wall-width nan", "wall width"),
        ("make cat.png --pixels 20x20", "pixels"),
        ("make cat.png -o m.png -o m.doc", ".svg"),
        ("make cat.png -o m.png -o nowhere/m.png", "no folder"),
        ("make cat.png -o m.png -o notes.txt/m.png", "m.png"),
        ("make cat.png -o m.svg -o cat.png", "input"),
        ("make cat.png -o m.png --preview cat.png", "input"),
        ("make x-solution.png -o x.png", "input"),
        ("make cat.png --out-dir notes.txt", "notes.txt"),
        ("make missing.png --out-dir new", "missing.png"),
        ("make cat.png blank.png -o m.png", "--out-dir"),
        ("make --plain --preview p.png", "preview"),
        ("make cat.png -o m.svg --send", "galleries"),
        ("animate cat.png -o m.png", "%04d"),
        ("animate cat.png --fps 0", "1 to 50"),
        ("animate cat.png --seconds 1e9", "seconds"),
        ("wallpaper cat.png --screen huge", "phone"),
        ("wallpaper cat.png -o cat.png", "input"),
        ("sheets", "nothing"),
        ("sheets --plain --paper napkin", "a4"),
        ("sheets --plain --cell 0", "1mm"),
        ("sheets --plain --count 0", "count"),
        ("sheets --plain -o m.png", ".pdf"),
        ("sheets --plain --title " + "W" * 200, "too long"),
        ("frobnicate", "--help"),
    ],
)
def test_bad_input_gets_one_line_and_changes_nothing(run, arguments, words):
    for name in ("cat.png", "x-solution.png"):
        shutil.copy(CAT, name)
    Path("cut.png").write_bytes(CAT.read_bytes()[:2000])
    Path("cut.json").write_text('{"format": "picmaze", "ver')
    Path("notes.txt").write_text("hello")
    Path("empty.png").touch()
    Image.new("L", (99, 99), 255).save("blank.png")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    assert run(*arguments.split()).refused(*words.split())
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


@pytest.mark.parametrize("name", group.commands)
def test_every_command_explains_each_option_and_gives_an_example(run, name):
    assert f"picmaze {name}" in run(name, "--help").out.partition("Example")[2]
    assert all(
        getattr(option, "help", True)
        for option in group.commands[name].params
        if option.opts[0][0] == "-"
    )


def test_completion_prints_a_script(run):
    assert "_PICMAZE_COMPLETE" in run("completion", "zsh").out


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [(["--help"], "numpy"), (["make", "--plain"], "skimage"), (["make", str(CAT)], "numba")],
)
def test_small_jobs_do_not_pay_for_big_imports(arguments, unwanted):
    command = [sys.executable, "-X", "importtime", *COMMAND[1:], *arguments]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert " click" in imports
    assert f" {unwanted}" not in imports


@pytest.mark.parametrize("name", ["make", "animate", "wallpaper", "sheets"])
def test_help_lists_every_option_once_with_the_main_ones_first(run, name):
    text = run(name, "--help").out
    listed = re.findall(r"^  (?:-\w, )?(--[\w-]+)", text, re.MULTILINE)
    options = [each.opts[-1] for each in command.commands[name].params if each.opts[0][0] == "-"]
    assert sorted(listed) == sorted([*options, "--help"])
    assert listed.index("--difficulty") < 8 < listed.index("--algorithm")
