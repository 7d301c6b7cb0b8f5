"""The manual's examples, for the tests that run them and the script that draws their results."""

import re
import shlex
import shutil
from pathlib import Path

from helpers import ROOT, SAMPLES
from openpyxl import Workbook
from PIL import Image
from skimage import data

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FENCED = re.compile(r"^```(\w*)\n(.*?)^```", re.MULTILINE | re.DOTALL)
NAMES = "Mia", "Leo", "Zoë", "Omar"
CAPITALS = """Question,Answer,Wrong,Wrong
Capital of Peru?,Lima,Quito,Bogotá
Capital of France?,Paris,Lyon,Nice
Capital of Kenya?,Nairobi,Mombasa,Kampala
Capital of Japan?,Tokyo,Kyoto,Osaka
Capital of Canada?,Ottawa,Toronto,Quebec
Capital of Spain?,Madrid,Seville,Lisbon
"""


def blocks(text, language):
    return [body for kind, body in FENCED.findall(text) if kind == language]


def lay_out_the_readers_files():
    """The samples, and the files that the manual asks readers to bring, in the current folder."""
    shutil.copytree(SAMPLES, "samples")
    Image.fromarray(data.chelsea()).save("pet.jpg", quality=95)
    Image.fromarray(data.astronaut()).save("face.jpg", quality=95)
    Path("class.txt").write_text("\n".join(NAMES), "utf-8")
    Path("capitals.csv").write_text(CAPITALS, "utf-8")
    register = Workbook()
    for row in [("No", "First name"), *enumerate(NAMES, 1)]:
        register.active.append(row)
    register.save("register.xlsx")


def arguments_of(line):
    """Those of a `picmaze` command, with a seed, so that it gives the same mazes each time."""
    _, name, *rest = shlex.split(line, comments=True)
    is_new = name in ("make", "animate", "wallpaper", "sheets") and not rest[0].endswith(
        (".json", ".toml")
    )
    seed = ["--seed", "1"] * (is_new and "--seed" not in rest)
    workers = ["--workers", "1"] * (name == "sheets")  # more would each take time to start
    return [name, *rest, *seed, *workers]
