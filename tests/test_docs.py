import re
import shlex
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest
from helpers import ROOT, SAMPLES
from PIL import Image
from skimage import data

import picmaze
from picmaze.apps.cli import picmaze as group

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(
        rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL
    )


def pages_with(language):
    return pytest.mark.parametrize(
        "page", [p for p in PAGES if blocks(p, language)], ids=lambda p: p.name
    )


@pytest.fixture(autouse=True)
def _as_in_the_clone(_in_an_empty_folder):
    shutil.copytree(SAMPLES, "samples")
    Image.fromarray(data.chelsea()).save("pet.jpg")
    Path("class.txt").write_text("Mia\nAlexander\n")


@pages_with("sh")
def test_the_commands_run(page, run, need):
    need(page.name != "making.md" or find_spec("manifold3d"), "the maker extra")
    for line in "".join(blocks(page, "sh")).splitlines():
        program, name, *arguments = shlex.split(line, comments=True)
        if program != "picmaze":
            continue
        if name == "sheets" or "--out-dir" in arguments:
            arguments += ["--workers", "1"]  # more would each take time to start
        if name in ("send", "draw") or {"--send", "--cut-out"} & set(arguments):
            # These need a phone, a network or a model, and have tests of their own.
            assert group.commands[name].make_context(name, arguments).params
        else:
            ran = run(name, *arguments)
            assert (ran.status, "Warning" in ran.err) == (0, False), line + ran.err
            assert all(Path(path).stat().st_size for path in ran.out.splitlines())


@pages_with("python")
def test_the_programs_run(page, need):
    need(page.name != "making.md" or find_spec("manifold3d"), "the maker extra")
    for program in blocks(page, "python"):
        before = set(Path().iterdir())
        Path("example.py").write_text(program)
        subprocess.run([sys.executable, "example.py"], check=True)
        assert set(Path().iterdir()) - before - {Path("example.py")}


@pages_with("toml")
def test_the_plans_build(page):
    for plan in blocks(page, "toml"):
        Path("plan.toml").write_text(plan, "utf-8")
        assert picmaze.sheets("plan.toml").puzzles == plan.count("[[puzzle]]")


@pages_with("json")
def test_the_saved_maze_opens(page):
    assert picmaze.make(blocks(page, "json")[0].encode()).size == (3, 2)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, heading in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists()
        if heading:
            assert f"# {heading.replace('-', ' ')}\n" in target.read_text("utf-8").lower()


def test_the_changelog_says_what_became_of_loads_keyword():
    assert "`load(file=" in (ROOT / "CHANGELOG.md").read_text("utf-8")
    assert picmaze.load(file=picmaze.make(plain=True, size=3).save("m.json")[0]).size == (3, 3)


def test_the_references_name_every_option_and_public_name():
    commands, python = (
        (ROOT / "docs" / name).read_text("utf-8") for name in ("commands.md", "python.md")
    )
    options = {opt for command in group.commands.values() for p in command.params for opt in p.opts}
    assert [opt for opt in options if opt.startswith("-") and f"`{opt}" not in commands] == []
    names = [*picmaze.__all__, *(name for name in dir(picmaze.Puzzle) if name[0] != "_")]
    assert [name for name in names if f"`{name}" not in python] == []
