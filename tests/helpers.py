"""Drawing pictures, and reading mazes back without picmaze's own code."""

import json
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw
from scipy import ndimage, sparse

from picmaze.options import Options
from picmaze.picture.decode import decode
from picmaze.picture.ink import find_ink

ROOT = Path(__file__).parent.parent
SAMPLES = ROOT / "samples"
CAT, WHALE, RABBIT = (SAMPLES / f"{name}.png" for name in ("cat", "whale", "rabbit"))
COMMAND = [sys.executable, "-m", "picmaze"]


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
    return find_ink(decode(picture, "it"), Options(**options), "it").mask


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


class Saved:
    """A saved maze, checked to be perfect and solved by scipy."""

    def __init__(self, path):
        self.fields = fields = json.loads(Path(path).read_text())
        cells = np.array([list(map(int, row)) for row in fields["cells"]])
        self.shape = _, columns = cells.shape
        self.east, self.south = cells & 1 > 0, cells & 2 > 0
        east, south = np.flatnonzero(self.east), np.flatnonzero(self.south)
        links = np.r_[east, south], np.r_[east + 1, south + columns]
        graph = sparse.csr_array((np.ones(len(links[0])), links), (cells.size,) * 2)
        start, goal = (fields[end][0] * columns + fields[end][1] for end in ("start", "goal"))
        reached, before = sparse.csgraph.breadth_first_order(graph, goal, directed=False)
        assert len(reached) == cells.size == graph.nnz + 1
        assert not self.east[:, -1].any()
        path = [start]
        while path[-1] != goal:
            path.append(int(before[path[-1]]))
        self.solution = [divmod(cell, columns) for cell in path]
        self.on_path = np.isin(np.arange(cells.size), path).reshape(cells.shape)

    def matches(self, dark):
        """Whether a mask of the walls' pixels shows exactly this maze's inner walls."""
        rows, columns = self.shape
        box = cropped(dark)
        thick = np.argmin(box.diagonal())
        ys, xs = (
            np.linspace(thick / 2, side - thick / 2, 2 * count + 1).astype(int)
            for side, count in zip(box.shape, self.shape, strict=True)
        )
        spots = box[np.ix_(ys, xs)]
        east_right = spots[1::2, 2:-1:2] != self.east[:, : columns - 1]
        south_right = spots[2:-1:2, 1::2] != self.south[: rows - 1]
        return east_right.all() and south_right.all() and not spots[1::2, 1::2].any()


def pixels_near(image, color, tolerance=60):
    return np.abs(np.asarray(image.convert("RGB")).astype(int) - color).max(2) < tolerance


def files_here():
    return sorted(path.as_posix() for path in Path().rglob("*"))


@contextmanager
def serving(*arguments):
    """A command that serves a page on loopback. Yields its address and its process."""
    pipe = subprocess.PIPE
    with subprocess.Popen(
        [*COMMAND, *arguments], stdout=pipe, stderr=pipe, text=True, errors="replace"
    ) as process:
        try:
            yield process.stdout.readline().strip(), process
        finally:
            process.terminate()
