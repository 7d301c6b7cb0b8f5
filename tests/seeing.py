"""Read a maze back from any picture of it, as a solver would."""

import io
from pathlib import Path

import numpy as np
import resvg_py
from helpers import pixels_near
from pdfs import DPI, pages, two_largest
from PIL import Image
from scipy import ndimage, spatial
from score import Saved

#: A look in which each part has a colour of its own, and those colours.
LOOK = {"theme": "light", "wall_color": "black", "path_color": "#ff0000"}
WALL, PATH, STONE, START, GOAL = (0, 0, 0), (255, 0, 0), (140,) * 3, (18, 161, 80), (245, 147, 0)


def opened(file):
    """A PNG, an SVG, or a PDF's first page."""
    if Path(file).suffix == ".pdf":
        return pages(file)[0].render(DPI / 72).to_pil()
    if Path(file).suffix == ".svg":
        file = io.BytesIO(resvg_py.svg_to_bytes(svg_path=str(file), dpi=DPI, background="white"))
    return Image.open(file).convert("RGB")


def blobs(mask):
    """The middle, as x + yj, and the width of each patch that is more than a line's soft edge."""
    parts = ndimage.label(ndimage.binary_opening(mask, np.ones((3, 3))))[0]
    boxes = [
        (complex(x.start, y.start), complex(x.stop, y.stop)) for y, x in ndimage.find_objects(parts)
    ]
    first, last = np.reshape(boxes, (-1, 2)).T
    return (first + last) / 2, np.maximum((last - first).real, (last - first).imag)


class Seen:
    """A picture that should show this puzzle upright, in `LOOK`. Places are x + yj, in cells."""

    def __init__(self, image, puzzle):
        puzzle.save(file := io.BytesIO(), format="json")
        self.maze, self.pixels = Saved(file.getvalue()), np.asarray(image.convert("RGB"))
        self.centres, self.lines = self.maze.quads.mean(2), np.array(puzzle.walls) @ [1, 1j]
        self.walls = two_largest(pixels_near(image, WALL, 110))
        down, across = self._box = ndimage.find_objects(self.walls.view("u1"))[0]
        spots = self.lines.ravel()
        width, length = across.stop - across.start, np.abs(np.diff(self.lines)).sum()
        thickness = self.walls.sum() / length / (width / np.ptp(spots.real)) ** 2
        self.pitch = width / (np.ptp(spots.real) + thickness)
        middle = complex(spots.real.min() + spots.real.max(), spots.imag.min() + spots.imag.max())
        drawn_middle = complex(across.start + across.stop, down.start + down.stop)
        self._origin = (drawn_middle - self.pitch * middle) / 2

    def at(self, places):
        spots = self._origin + self.pitch * places
        return spots.imag.astype(int), spots.real.astype(int)

    def has(self, color, places, tolerance=40):
        return np.abs(self.pixels[self.at(places)] - np.array(color)).max(-1) < tolerance

    def patches(self, color):
        """Those on the maze or beside it: their places, and their widths in cells."""
        middles, widths = blobs(pixels_near(self.pixels, color, 30))
        return (middles - self._origin) / self.pitch, widths / self.pitch

    def check(self, solved):
        """Its walls, its stones and its marks; and its route if it is `solved`, or else none."""
        maze, posts = self.maze, self.maze.posts
        middles = (posts[:-1, 1:] + posts[1:, 1:]) / 2, (posts[1:, :-1] + posts[1:, 1:]) / 2
        assert not self.walls[self.at(np.r_[middles[0][maze.east], middles[1][maze.south]])].any()
        on_walls = self.at(self.lines[:, :-1] + np.diff(self.lines) / 2)
        assert ndimage.maximum_filter(self.walls, 3)[on_walls].all()
        # A ribbon may pass a little beside the centre of a bent cell.
        reach = 0 if maze.fields["picture_box"] else 0.2
        near = np.add.outer([0, *(reach * np.exp(2j * np.pi * np.arange(8) / 8))], self.centres)
        colored = self.has(PATH, near).any(0)
        assert (colored == maze.coloured * solved)[maze.inside].all()
        assert solved or not pixels_near(self.pixels[self._box], PATH).any()
        self._check_stones()
        for color, cell in ((START, maze.solution[0]), (GOAL, maze.solution[-1])):
            (place,), (width,) = self.patches(color)
            assert 0.5 + width / 2 < abs(place - self.centres[cell]) < 1.2 + 1.5 * width

    def _check_stones(self):
        places, widths = self.patches(STONE)
        rows, columns = self.maze.shape
        on_it = (
            (places.imag > 0) & (places.imag < rows) & (places.real > 0) & (places.real < columns)
        )
        wanted = self.centres[self.maze.stones]
        assert on_it.sum() == len(wanted)
        if len(wanted):
            found = spatial.KDTree(places[on_it].view(float).reshape(-1, 2))
            assert (
                found.query(wanted.view(float).reshape(-1, 2))[0].max() < 0.6
            )  # some cells are bent
            assert 0.12 < np.median(widths[on_it]) < 0.4
