"""Draw the manual's pictures again, each from the commands that stand above it.

    python docs/make_pictures.py [NAME...]

Needs the `dev` extra and Chromium.
"""

import shutil
import subprocess
import sys
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

DOCS = Path(__file__).resolve().parent
sys.path += [str(DOCS.parent / "tests"), str(DOCS.parent / "benchmarks")]
from helpers import COMMAND  # noqa: E402
from illustrate.panels import opened, row_of  # noqa: E402
from illustrate.screenshots import photograph_the_page  # noqa: E402
from manual import PAGES, arguments_of, blocks, lay_out_the_readers_files  # noqa: E402

#: The README's first picture has no commands above it.
KINDS = """\
picmaze make samples/cat.png --grid curved --size 44 --style rounded --theme sunset --seed 4
picmaze make --subject turtle --age 6 --color -o page.pdf
picmaze make --text Mia --shape picture -o mia.png
picmaze make face.jpg --picture-in walls
"""


def solved(*names: str) -> list[str]:
    return [f"{name}-solution.png: {name}" for name in names]


#: The files that each picture shows, with any caption after a colon.
PANELS = {
    "kinds": [
        "samples/cat.png: a drawing",
        "cat-solution.png: hidden in the solution",
        "page.pdf: for children",
        "mia.png: a name",
        "face-maze.png: a photo",
    ],
    "animals": ["cover.pdf#front", "book.pdf#10", "book.pdf#22"],
    "hidden": ["samples/cat.png", "cat-maze.png", "cat-solution.png"],
    "curved": ["snail-maze.png", "snail-solution.png"],
    "words": ["question-solution.png", "zoe-solution.png"],
    "walls": ["cat-maze.png", "balloon-maze.png", "owl-maze.png"],
    "engraved": ["face.pdf", "pet-maze.png"],
    "portrait": ["light.png", "light-solution.png", "dark-solution.png"],
    "cut-out": ["face-solution.png"],
    "preview": ["preview.png"],
    "levels": solved("easy", "medium", "hard"),
    "algorithms": solved("walk", "kruskal", "dfs"),
    "grids": solved("hex", "triangle", "round", "weave"),
    "shapes": ["heart-solution.png", "rabbit.png", "star.png"],
    "styles": solved("lines", "blocks", "rounded", "relief"),
    "ages": ["4.pdf: age 4", "6.pdf: age 6", "10.pdf: age 10"],
    "scenes": ["rabbit.pdf: age 4", "rocket.pdf: age 8, with bridges", "crab.pdf: in black ink"],
    "roads": ["roads.png", "heart-solution.png"],
    "name": ["mia.pdf", "leonard.pdf"],
    "subjects": ["space.png"],
    "characters": ["rabbit.pdf", "tom.pdf"],
    "names": ["names.pdf#1", "names.pdf#5"],
    "worksheets": ["whale.pdf", "twos.pdf", "spelling.pdf"],
    "quiz": ["sums.pdf", "sevens.pdf", "capitals.pdf"],
    "activities": ["collect.pdf: collect", "avoid.pdf: avoid", "which.pdf: which"],
    "sheet": ["boat.pdf", "boat-solution.pdf"],
    "card": ["card.pdf#1: outside", "card.pdf#2: inside", "card-solution.pdf: answer"],
    "gifts": ["eileen.pdf", "emma.pdf", "heart.pdf"],
    "poster": ["poster.pdf#1", "poster.pdf#4"],
    "vehicles": ["cover.pdf#front", "book.pdf#3", "book.pdf#21"],
    "book": ["cover.pdf#front", "book.pdf#3", "book.pdf#15", "book.pdf#27"],
    "whale": ["whale-maze.gif"],
    "wallpapers": [
        "rabbit-wallpaper.png",
        "balloon-wallpaper.png",
        "lion-wallpaper.png",
        "flower.png",
    ],
    "plot": ["plot.svg", "plot-solution.svg"],
    "laser": ["heart.svg"],
    "marble": ["fish.stl: fish.stl", "fish-solution.3mf: fish-solution.3mf"],
    "tiled": ["level-solution.tmj"],
    "page": ["home.png", "sheet.png", "game.png"],
}


def commands_above(name: str) -> str:
    texts = (page.read_text("utf-8").partition(f"pictures/{name}.") for page in PAGES)
    return blocks(next(before for before, found, _ in texts if found), "sh")[-1]


def draw(name: str) -> None:
    if name == "page":
        photograph_the_page()
    else:
        for line in (KINDS if name == "kinds" else commands_above(name)).splitlines():
            subprocess.run([*COMMAND, *arguments_of(line)], check=True)
    files, _, captions = zip(*(panel.partition(": ") for panel in PANELS[name]), strict=True)
    if files[0].endswith(".gif"):
        shutil.copy(files[0], DOCS / "pictures" / f"{name}.gif")
    else:
        row = row_of([*map(opened, files)], [*captions])
        row.save(DOCS / "pictures" / f"{name}.png", optimize=True)


if __name__ == "__main__":
    for name in sys.argv[1:] or PANELS:
        with TemporaryDirectory() as folder, chdir(folder):
            lay_out_the_readers_files()
            draw(name)
