import os
import re
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest
from helpers import DRAW, ROOT, serving
from manual import FENCED, PAGES, arguments_of, blocks, lay_out_the_readers_files

import picmaze
from picmaze.apps.cli import picmaze as group
from picmaze.model.grids.table import GRIDS, GridSpec

TEXTS = {page.name: page.read_text("utf-8") for page in PAGES}
#: The commands in performance.md are the benchmarks, which take minutes.
MANUAL = {name: text for name, text in TEXTS.items() if name != "performance.md"}
ON_LOOPBACK = "--port", "0", "--address", "127.0.0.1"


def examples(language, leaving_out=None):
    found = {
        f"{name}-{at}": block
        for name, text in MANUAL.items()
        for at, block in enumerate(blocks(text, language), 1)
        if name != leaving_out
    }
    return [pytest.param(block, id=name) for name, block in found.items()]


SHELL = examples("sh")
OWN = [each for each in SHELL if each.values[0].startswith("picmaze ")]


@pytest.fixture(autouse=True)
def _as_in_the_clone(_in_an_empty_folder):
    lay_out_the_readers_files()


@pytest.mark.slow
@pytest.mark.parametrize("block", OWN)
def test_the_commands_run(block, run, need, request):
    if re.search(r"--for |\.stl", block):
        need(find_spec("manifold3d"), "the maker extra")
    if re.search(r"(make|picture) (face|pet)\.jpg(?!.*--no-cut-out)", block):
        need(os.environ.get("PICMAZE_FULL_TESTS"), "a download of 44 MB, which only CI makes")
        request.getfixturevalue("extra")
    for line in block.splitlines():
        assert line.startswith("picmaze ")
        name, *arguments = arguments_of(line)
        if name == "draw" or "--qr" in arguments:
            command = DRAW if name == "draw" else [name]
            with serving(*command, *arguments, *ON_LOOPBACK) as (address, _):
                assert b"<title>" in build_opener(ProxyHandler({})).open(address).read()
        elif name == "send" or "--send" in arguments:  # test_android.py has a stand-in phone
            assert group.commands[name].make_context(name, arguments).params
        else:
            ran = run(name, *arguments)
            assert (ran.status, "Warning" in ran.err) == (0, False), line + ran.err
            assert min(Path(path).stat().st_size for path in ran.out.splitlines())


@pytest.mark.parametrize("block", examples("console"))
def test_the_commands_print_what_is_shown(block, run):
    line, shown = block.removeprefix("$ ").split("\n", 1)
    ran = run(*arguments_of(line))
    assert ran.status == 0
    assert shown in ran.out + ran.err


@pytest.mark.slow
def test_the_installs_and_the_tools_run_in_a_fresh_clone(need):
    """All the other commands, in order, but for those that `.ci/run` runs itself."""
    need(os.environ.get("PICMAZE_FULL_TESTS"), "downloads, which only CI makes")
    in_ci = (ROOT / ".ci" / "run").read_text().splitlines()
    in_ci += re.findall(r"^python3 .*pytest.*", TEXTS["README.md"], re.MULTILINE)[:1]
    shutil.copytree(ROOT, "clone", ignore=shutil.ignore_patterns(".*", "build", "dist"))
    shutil.rmtree("clone/docs/pictures")
    Path("clone/docs/pictures").mkdir()
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    for block in (each.values[0] for each in SHELL if each not in OWN):
        for line in (line for line in block.splitlines() if line not in in_ci):
            subprocess.run(
                ["bash", "-c", line], cwd="clone", env=os.environ | {"PATH": path}, check=True
            )
    for made in ("cat-maze.png", "cat-solution.png", "turtle.pdf", "docs/pictures/page.png"):
        assert Path("clone", made).stat().st_size


@pytest.mark.parametrize("name", MANUAL)
def test_no_example_stands_where_it_would_not_be_run(name):
    kinds = {kind for kind, _ in FENCED.findall(MANUAL[name])}
    assert kinds <= {"sh", "console", "python", "toml", "json", "text"}
    rest = FENCED.sub(lambda block: block[2] * (block[1] == "text"), MANUAL[name])
    commands = "|".join(set(group.commands) - {"completion"})
    assert (
        re.findall(rf"^ {{4}}.*|(?:^|`)(?:picmaze (?:{commands})|pip install) .*", rest, re.M) == []
    )


@pytest.mark.slow
@pytest.mark.parametrize("program", examples("python", leaving_out="how-it-works.md"))
def test_the_programs_run(program):
    before = set(Path().iterdir())
    Path("example.py").write_text(program)
    subprocess.run([sys.executable, "example.py"], check=True)
    assert set(Path().iterdir()) - before - {Path("example.py")}


def test_the_example_of_a_new_grid_makes_a_maze(monkeypatch):
    exec(blocks(TEXTS["how-it-works.md"], "python")[0], names := {})
    bricks, ones = names["Bricks"], names["np"].ones
    monkeypatch.setitem(GRIDS, "hex", GridSpec(lambda shape: bricks(ones(shape, bool)), bricks))
    puzzle = picmaze.make(plain=True, grid="hex", size=(6, 6), seed=1)
    assert [puzzle.center(cell) for cell in [(0, 0), (1, 0)]] == [(0.5, 0.5), (1, 1.5)]
    assert sum(len(puzzle.neighbors(cell)) for cell in puzzle.cells) == 2 * (6 * 6 - 1)


@pytest.mark.slow
@pytest.mark.parametrize("plan", examples("toml"))
def test_the_plans_build(plan):
    Path("plan.toml").write_text(plan, "utf-8")
    assert picmaze.sheets("plan.toml").puzzles == plan.count("[[puzzle]]")


@pytest.mark.parametrize("maze", examples("json"))
def test_the_saved_maze_opens(maze):
    assert picmaze.make(maze.encode()).size == (3, 2)


def test_links_lead_somewhere_and_reach_every_page_and_picture():
    reached = set()
    for page in [*PAGES, ROOT / "CHANGELOG.md"]:
        links = re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8"))
        for path, heading in links:
            reached.add(target := (page.parent / path if path else page).resolve())
            assert target.exists(), page
            if heading:
                words = target.read_text("utf-8").lower().replace("?", "")
                assert f"# {heading.replace('-', ' ')}\n" in words, page
    assert {each.resolve() for each in (ROOT / "docs" / "pictures").iterdir()} <= reached
    assert [page for page in PAGES[1:] if f"(docs/{page.name})" not in TEXTS["README.md"]] == []


def test_the_map_names_every_layer():
    layers = [each for each in (ROOT / "picmaze").iterdir() if each.name[0] not in "_."]
    names = [each.name + "/" * each.is_dir() for each in layers if each.name != "py.typed"]
    assert [name for name in names if f"`{name}`" not in TEXTS["how-it-works.md"]] == []


def test_the_changelog_says_what_became_of_loads_keyword():
    assert "`load(file=" in (ROOT / "CHANGELOG.md").read_text("utf-8")
    assert picmaze.load(file=picmaze.make(plain=True, size=3).save("m.json")[0]).size == (3, 3)


def test_the_references_name_every_option_and_public_name():
    commands, python = TEXTS["commands.md"], TEXTS["python.md"]
    options = {opt for command in group.commands.values() for p in command.params for opt in p.opts}
    assert [opt for opt in options if opt.startswith("-") and f"`{opt}" not in commands] == []
    names = [*picmaze.__all__, *(name for name in dir(picmaze.Puzzle) if name[0] != "_")]
    assert [name for name in names if f"`{name}" not in python] == []
