"""Nothing is lost, half-written or given away."""

import os
import shlex
import shutil
import signal
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path

import pytest
from helpers import CAT, COMMAND, WHALE, files_here, house
from PIL import Image

import picmaze
from picmaze import PicmazeError
from picmaze.imaging.fonts import bundled_font

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files")


def contents():
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


def test_a_default_name_never_replaces_a_file_that_appears_during_the_run():
    def meanwhile(*_):
        Path("book-answers.pdf").write_text("theirs")

    book = picmaze.sheets(plain=True, answers="separate", progress=meanwhile)
    assert [path.name for path in book.files] == ["book-2.pdf", "book-answers-2.pdf"]
    assert Path("book-answers.pdf").read_text() == "theirs"
    assert len(files_here()) == 3


def test_runs_at_once_each_keep_their_book():
    with ThreadPoolExecutor(6) as pool:
        books = list(pool.map(lambda seed: picmaze.sheets(plain=True, size=7, seed=seed), range(6)))
    assert sorted(book.files[0].name for book in books) == files_here()
    assert len(set(contents().values())) == 6


@pytest.mark.parametrize(
    ("command", "unnamed"),
    [
        ("make --plain -o hw.pdf", "hw-solution.pdf"),
        ("make --plain -o hw.json -o hw.png", "hw-solution.png"),
        ("make --plain -o hw.svg", "hw-solution.svg"),
        ("sheets --plain --answers separate -o hw.pdf", "hw-answers.pdf"),
        ("animate --plain --seconds 1 --fps 4 -o IMG_%d.png", "IMG_3.png"),
    ],
)
def test_a_file_that_was_not_named_is_replaced_only_if_picmaze_wrote_it(run, command, unnamed):
    Path(unnamed).write_text("my own")
    assert run(*command.split(), "--size", 5).refused(unnamed, "did not write")
    assert contents() == {Path(unnamed): b"my own"}
    Path(unnamed).unlink()
    run(*command.split(), "--size", 5)
    before = Path(unnamed).read_bytes()
    assert run(*command.split(), "--size", 6).status == 0
    assert Path(unnamed).read_bytes() != before


def test_picmaze_knows_its_own_book_however_thick():
    picmaze.sheets(picmaze.make(plain=True, size=2), count=220, answers="none")
    with pytest.raises(PicmazeError, match="but picmaze's own"):
        picmaze.sheets(".")


def test_a_stop_at_any_step_of_putting_files_in_place_leaves_all_of_them_or_none():
    puzzle = picmaze.make(plain=True, size=3, seed=1)
    changes_to_disk = {os.open, os.mkdir, os.rename, os.replace, os.unlink, open}

    def is_stopped_after(steps):
        def step(frame, event, function):
            if event == "c_return" and function in changes_to_disk and next(done) == steps:
                signal.raise_signal(signal.SIGINT)

        done = count()
        sys.setprofile(step)
        try:
            picmaze.sheets(puzzle, "old.pdf", out_dir="out", format="svg", seed=1)
        except KeyboardInterrupt:
            return True
        finally:
            sys.setprofile(None)
        return False

    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    is_stopped_after(-1)
    finished, outcomes = contents(), []
    for steps in count():
        shutil.rmtree("out", ignore_errors=True)
        Path("old.pdf").write_text("old")
        if not is_stopped_after(steps):
            break
        outcomes.append(contents())
    signal.signal(signal.SIGINT, usual)
    assert len(outcomes) > 8
    assert all(each in ({Path("old.pdf"): b"old"}, finished) for each in outcomes)


@pytest.mark.parametrize("step", range(4))
def test_a_puzzle_and_its_answer_are_both_replaced_or_neither(monkeypatch, step):
    picmaze.make(plain=True, size=4, seed=1).save("m.svg")
    before, moves = contents(), iter(range(99))

    def failing_once(move):
        def moved(*paths):
            if next(moves) == step:
                raise PermissionError(13, "in use")
            return move(*paths)

        return moved

    for name in ("rename", "replace"):
        monkeypatch.setattr(Path, name, failing_once(getattr(Path, name)))
    with pytest.raises(PicmazeError, match="in use"):
        picmaze.make(plain=True, size=4, seed=2).save("m.svg")
    assert contents() == before


@pytest.mark.parametrize("other", ["{}/e.png", "./E.PNG", "e-solution.png"])
def test_one_file_under_two_names_is_refused(run, other):
    assert run("make", CAT, "-o", "e.png", "--preview", other.format(Path.cwd())).refused("both")
    assert files_here() == []


def test_no_kind_of_input_is_overwritten(run, monkeypatch):
    shutil.copy(CAT, "in.png")
    shutil.copy(bundled_font("Bold"), "font.svg")
    before = contents()
    with Path("in.png").open() as piped:
        monkeypatch.setattr(sys, "stdin", piped)
        assert run("make", "-", "-o", "in.png").refused("input")
    assert run("make", "--text", "A", "--font", "font.svg", "-o", "font.svg").refused("input")
    with Image.open("in.png") as image, pytest.raises(PicmazeError, match="input"):
        picmaze.make(image, size=9).animate("in.png", format="gif")
    assert contents() == before


@posix_only
def test_a_private_file_stays_private_and_a_read_only_one_stays(run):
    Path("m.png").touch(0o600)
    run("make", "--plain", "-o", "m.png")
    assert stat.S_IMODE(Path("m.png").stat().st_mode) == 0o600
    Path("m-solution.png").chmod(0o444)
    before = contents()
    assert run("make", "--plain", "-o", "m.png").refused("m-solution.png", "read-only")
    assert contents() == before


@posix_only
def test_a_link_is_written_through_and_a_loop_or_a_pipe_is_named(run):
    Path("link.json").symlink_to("real.json")
    Path("loop.json").symlink_to("loop.json")
    os.mkfifo("pipe.json")
    run("make", "--plain", "-o", "link.json")
    assert Path("link.json").is_symlink()
    assert picmaze.load("real.json").size == (30, 30)
    assert run("make", "--plain", "-o", "loop.json").refused("symbolic links")
    assert run("make", "--plain", "-o", "pipe.json").refused("not an ordinary file")


def test_a_full_standard_output_gets_one_line(need):
    with Path(need(Path("/dev/full").exists() and "/dev/full", "/dev/full")).open("w") as full:
        command = [*COMMAND, "make", "--plain", "-o", "-"]
        ran = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (ran.returncode, len(ran.stderr.splitlines())) == (1, 1)
    assert "No space left" in ran.stderr


@posix_only
@pytest.mark.parametrize("name", ["m.mp4", "m.gif"])
def test_a_disk_that_fills_up_gets_one_line(name):
    command = shlex.join(
        [*COMMAND, "animate", "--plain", "--seconds", "4", "--size", "90", "-o", name]
    )
    ran = subprocess.run(["sh", "-c", f"ulimit -f 10; {command}"], capture_output=True, text=True)
    assert (ran.returncode, len(ran.stderr.splitlines())) == (1, 1), ran.stderr
    assert "too large" in ran.stderr
    assert files_here() == []


@pytest.mark.parametrize(
    ("library", "command"),
    [
        ("pypdfium2", "make in.pdf"),
        ("pillow_heif", "make in.heic"),
        ("fpdf", "make --plain -o m.pdf"),
    ],
)
def test_a_missing_library_is_named_and_no_file_is_called_damaged(
    run, monkeypatch, library, command
):
    Path("in.pdf").write_bytes(b"%PDF-1.4")
    Path("in.heic").write_bytes(b"\0\0\0\x18ftypheic")
    monkeypatch.setitem(sys.modules, library, None)
    ran = run(*command.split())
    assert ran.refused(library, "install")
    assert "damaged" not in ran.err


def test_running_out_of_memory_is_not_called_damage(run, monkeypatch):
    def exhausted(*_):
        raise MemoryError

    monkeypatch.setattr(Image.Image, "reduce", exhausted)
    assert run("make", CAT).refused("out of memory")


@pytest.mark.parametrize(
    "arguments",
    [
        "make --format png --format html --format pdf --format json --format svg",
        "wallpaper --hidden",
        "animate --seconds 1",
    ],
)
def test_hidden_words_are_in_no_name_and_no_file(run, arguments):
    assert run(*arguments.split(), "--text", "Marry me").status == 0
    for path, data in contents().items():
        assert b"marry" not in (path.name.encode() + data).lower()


def test_words_are_animated_by_revealing_them_even_once_saved():
    puzzle = picmaze.make(text="Hi", size=20)
    puzzle.animate("reveal.gif", seconds=1, show="reveal")
    picmaze.load(puzzle.save("m.json")[0]).animate("default.gif", seconds=1)
    assert Path("default.gif").read_bytes() == Path("reveal.gif").read_bytes()


def test_a_folder_run_passes_over_its_own_mazes_and_says_so_once(run):
    house().save("corn-maze.png")
    puzzle = picmaze.make(WHALE, size=9)
    own = puzzle.save("a.png", "a.svg", preview="b.png") + puzzle.wallpaper("c.png")
    own += puzzle.animate("d.gif", "e.webp", seconds=1)
    for ran in (run("sheets", ".", "-o", "book.pdf"), run("make", ".")):
        assert ran.status == 0
        assert ran.err.count("Skipped") == 1
    assert ran.out.split() == ["corn-maze-maze.png", "corn-maze-solution.png"]
    assert run("make", own[1]).status == 0


def test_no_repeated_source_or_output_is_dropped(run):
    Path("a.txt").write_text("Al")
    Path("b.txt").write_text("Bo")
    texts = "--text", "Mia", "--text", "Leo"
    assert "Puzzles: 4" in run("sheets", *texts, "--words", "a.txt", "--words", "b.txt").err
    assert len(run("make", *texts).out.split()) == 4
    assert run("animate", *texts).refused("--text once")
    assert run("sheets", "--plain", "-o", "a.pdf", "-o", "b.pdf").refused("once")
