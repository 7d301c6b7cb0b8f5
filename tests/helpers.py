"""Drawing pictures, and reading mazes back without picmaze's own code."""

import io
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw
from scipy import ndimage
from score import Saved

from picmaze.apps.web.server import guarded_app
from picmaze.model.recipe import Sizing
from picmaze.options.look import Look
from picmaze.options.maze import Options
from picmaze.picture.reading import Purpose, read
from picmaze.route.grid_choice import GridChooser, choose_grid
from picmaze.system.sources import source_of

ROOT = Path(__file__).parent.parent
SAMPLES = ROOT / "samples"
CAT, WHALE, RABBIT = (SAMPLES / f"{name}.png" for name in ("cat", "whale", "rabbit"))
COMMAND = [sys.executable, "-m", "picmaze"]
DRAW = "draw", "--no-browser", "--port", "0"


def house(side=400, width=5):
    """Black on white, with a dot in it, and different every way up."""
    image = Image.new("L", (side, side), 255)
    pen, unit = ImageDraw.Draw(image), side / 20
    corners = [(4, 17), (4, 8), (8, 3), (16, 8), (16, 17), (9, 17), (9, 12), (6, 12)]
    pen.line([(x * unit, y * unit) for x, y in corners], 0, width, "curve")
    pen.circle((12 * unit, 10 * unit), 0.4 * unit, 0)
    return image


def painted(drawing, pen, paper):
    ink = 1 - np.asarray(drawing)[..., None] / 255
    return Image.fromarray((ink * np.array(pen) + (1 - ink) * np.array(paper)).astype("u1"))


def ink_of(picture, **options):
    """The reading that is chosen on a grid of the usual size."""
    chooser = GridChooser(
        drawing_in(picture, **options), Sizing(60, (60,)), Options().level.grids, None
    )
    return choose_grid(chooser).ink.mask


def drawing_in(picture, **options):
    chosen = Options(**options)
    return read(source_of(picture), chosen.reading, Purpose.of(chosen, Look()))


def cropped(mask):
    return mask[ndimage.find_objects(mask.astype(int))[0]]


def difference(ink, drawing):
    """The larger of the shares of each that lie far from the other, once both are cropped."""
    truth = cropped(np.asarray(drawing) < 128)
    if abs(np.log(ink.shape[0] / ink.shape[1] * truth.shape[1] / truth.shape[0])) > 0.06:
        return 1
    one, other = (
        np.asarray(Image.fromarray(mask).convert("L").resize((120, 120), Image.Resampling.BOX)) > 20
        for mask in (ink, truth)
    )
    pairs = (one, other), (other, one)
    return max(np.mean(ndimage.distance_transform_edt(~a)[b] > 2.5) for a, b in pairs)


def saved(puzzle):
    """The puzzle as the scorer reads it."""
    return Saved(puzzle.save("scored.json")[0])


def shows_walls(dark, maze):
    """Whether a mask of the walls' pixels shows exactly this saved maze's inner walls."""
    rows, columns = maze.shape
    box = cropped(dark)
    thick = 2 + np.argmin(box.diagonal()[2:])  # the very corner may be faint
    ys, xs = (
        np.linspace(thick / 2, side - thick / 2, 2 * count + 1).astype(int)
        for side, count in zip(box.shape, maze.shape, strict=True)
    )
    spots = box[np.ix_(ys, xs)]
    east_right = spots[1::2, 2:-1:2] != maze.east[:, : columns - 1]
    south_right = spots[2:-1:2, 1::2] != maze.south[: rows - 1]
    return east_right.all() and south_right.all() and not spots[1::2, 1::2].any()


def at_cell_centres(pixels, walls, maze):
    """The pixel in the middle of each cell, given a mask of the walls."""
    (top, left), (bottom, right) = np.argwhere(walls).min(0), np.argwhere(walls).max(0)
    ys, xs = (
        np.linspace(first, last, 2 * count + 1)[1::2].astype(int)
        for first, last, count in zip((top, left), (bottom, right), maze.shape, strict=True)
    )
    return pixels[np.ix_(ys, xs)]


def pixels_near(image, color, tolerance=60):
    pixels = image if isinstance(image, np.ndarray) else np.asarray(image.convert("RGB"))
    near = np.abs(np.arange(256) - np.reshape(color, (3, 1))) < tolerance
    return near[0][pixels[..., 0]] & near[1][pixels[..., 1]] & near[2][pixels[..., 2]]


def files_here():
    return sorted(path.as_posix() for path in Path().rglob("*"))


def client_of(pages):
    return guarded_app(pages, "secret", ["localhost"]).test_client()


def order(client, path, *files, **fields):
    """As the page sends one. Each file is a path, or a picture's bytes."""
    uploads = [
        (io.BytesIO(each), "x.png") if isinstance(each, bytes) else (each.open("rb"), each.name)
        for each in files
    ]
    return client.post(f"/secret/{path}", data=fields | {"file": uploads})


def finished(client, *files, **fields):
    """The address of a job, and its last answer."""
    address = "/secret/job/" + order(client, "job", *files, **fields).json["id"]
    while "steps" in ((answer := client.get(address)).json or {}):
        pass
    return address, answer


@contextmanager
def serving(*arguments, within=()):
    """A command that serves a page. Yields its address and its process. `within` goes before it."""
    pipe = subprocess.PIPE
    with subprocess.Popen(
        [*within, *COMMAND, *arguments], stdout=pipe, stderr=pipe, text=True, errors="replace"
    ) as process:
        try:
            yield process.stdout.readline().strip(), process
        finally:
            process.terminate()
