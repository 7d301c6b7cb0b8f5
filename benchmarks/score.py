"""Score a saved maze for likeness, secrecy and challenge, with none of picmaze's own code.

The tests assert on these figures, and `quality.py` makes the docs' table from them. Lengths are
in cells. docs/performance.md says what each figure means.
"""

import json
from bisect import bisect_left
from functools import cached_property
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw
from scipy import ndimage, sparse, spatial, stats
from skimage.morphology import skeletonize

SAMPLES = 8  # to a cell's side
NEAR = 1.0
REAL_CHOICE = 5
GLANCE = 2  # the blur of a texture that is seen at a glance
LONG_CORRIDORS = 20


class Saved:
    """A saved maze, checked to be perfect and solved by scipy."""

    def __init__(self, file):
        self.fields = fields = json.loads(
            file if isinstance(file, bytes) else Path(file).read_text()
        )
        letters = np.array([list(row) for row in fields["cells"]])
        self.shape = rows, columns = letters.shape
        self.inside = letters != "."
        self.east, self.south = np.isin(letters, ["1", "3"]), np.isin(letters, ["2", "3"])
        east, south = np.flatnonzero(self.east), np.flatnonzero(self.south)
        links = np.r_[east, south], np.r_[east + 1, south + columns]
        self.graph = sparse.csr_array((np.ones(len(links[0])), links), (letters.size,) * 2)
        start, goal = (fields[end][0] * columns + fields[end][1] for end in ("start", "goal"))
        reached, onward = sparse.csgraph.breadth_first_order(self.graph, goal, directed=False)
        assert np.array_equal(np.sort(reached), np.flatnonzero(self.inside)), "a closed room"
        assert len(reached) == self.graph.nnz + 1, "a loop"
        assert not self.east[:, -1].any()
        path = [start]
        while path[-1] != goal:
            path.append(int(onward[path[-1]]))
        self.path = np.array(path)
        self.solution = [divmod(cell, columns) for cell in path]
        self.on_path, self.stones = self._mask(path), self._mask(fields.get("stones", []))
        self.coloured = self.on_path & ~self.stones
        #: Each corner of a cell, as x + yj.
        self.posts = np.add.outer(1j * np.arange(rows + 1), np.arange(columns + 1))
        if "posts" in fields:
            self.posts += (np.array(fields["posts"]) / 100).view(complex).reshape(rows + 1, -1)

    def _mask(self, cells):
        return np.isin(np.arange(self.inside.size), cells).reshape(self.shape)

    @cached_property
    def quads(self):
        posts = self.posts
        return np.dstack([posts[:-1, :-1], posts[:-1, 1:], posts[1:, 1:], posts[1:, :-1]])

    @cached_property
    def exits(self):
        west, north = np.roll(self.east, 1, 1), np.roll(self.south, 1, 0)
        return np.sum([self.east, west, self.south, north], axis=0)

    @cached_property
    def doors(self):
        """The two posts of each."""
        sides = ["top", "right", "bottom", "left"]
        ends = zip(self.fields["doors"], (self.solution[0], self.solution[-1]), strict=True)
        return [np.roll(self.quads[cell], -sides.index(door))[:2] for door, cell in ends if door]

    def crayon(self):
        """What a solver colours, in one tone, at `SAMPLES` pixels to a cell."""
        finer = 3
        canvas = Image.new("L", tuple(side * SAMPLES * finer for side in self.shape[::-1]))
        for quad in self.quads[self.coloured] * SAMPLES * finer - (0.5 + 0.5j):
            ImageDraw.Draw(canvas).polygon(quad.view(float).tolist(), 255)
        return np.asarray(canvas.reduce(finer)) > 127

    def laid(self, values):
        """An array that fills the picture's box, at `SAMPLES` pixels to a cell."""
        left, top, right, bottom = (round(SAMPLES * edge) for edge in self.fields["picture_box"])
        scaled = Image.fromarray(np.float32(values)).resize(
            (right - left, bottom - top), Image.Resampling.BOX
        )
        canvas = np.zeros(np.multiply(self.shape, SAMPLES))
        canvas[top:bottom, left:right] = scaled
        return canvas


def ink_in(picture):
    """The dark pixels of a clean black-on-white picture, cropped."""
    image = picture if isinstance(picture, Image.Image) else Image.open(picture)
    flat = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    dark = np.asarray(flat.convert("L")) < 160
    return dark[ndimage.find_objects(dark.astype(int))[0]]


def likeness(maze, ink):
    ink = maze.laid(ink) > 0.25
    ink_spots = (np.argwhere(ink)[:, ::-1] + 0.5) / SAMPLES
    centres = maze.quads[maze.coloured].mean(1).view(float).reshape(-1, 2)
    skeleton = skeletonize(ink)
    rows, columns = maze.shape
    share, crossed = (m.reshape(rows, SAMPLES, columns, -1).mean((1, 3)) for m in (ink, skeleton))
    ideal = ink | (ndimage.distance_transform_edt(~skeleton) <= SAMPLES / 2)
    crayon = maze.crayon()
    return {
        "missed": np.mean(spatial.KDTree(centres).query(ink_spots)[0] > NEAR),
        "stray": np.mean(spatial.KDTree(ink_spots).query(centres)[0] > NEAR),
        "length": len(centres) / np.sum((share > 0.5) | (crossed > 0)),
        "overlap": np.sum(ideal & crayon) / np.sum(ideal | crayon),
    }


def corridors(maze):
    """The length of each straight corridor, longest first, and its share on the solution."""
    found = []
    for links, on_path in ((maze.east, maze.on_path), (maze.south.T, maze.on_path.T)):
        runs = ndimage.label(links.ravel())[0]  # no passage leaves a row's last cell
        lengths = np.bincount(runs)[1:]
        found.append([lengths, np.bincount(runs, on_path.ravel())[1:] / lengths])
    lengths, shares = np.hstack(found)
    order = np.argsort(-lengths, kind="stable")
    return lengths[order], shares[order]


def secrecy(maze):
    exits = maze.exits
    straight = (exits == 2) & (maze.east == np.roll(maze.east, 1, 1))
    on, off = maze.on_path, maze.inside & ~maze.on_path
    chance, weight = (
        on.sum() / maze.inside.sum(),
        ndimage.gaussian_filter(1.0 * maze.inside, GLANCE),
    )

    def auc(feature):
        density = ndimage.gaussian_filter(1.0 * feature, GLANCE) / weight.clip(1e-9)
        return stats.mannwhitneyu(density[on], density[off]).statistic / on.sum() / off.sum()

    return {
        "leak": 0.5 + max(abs(auc(feature) - 0.5) for feature in (exits == 1, exits > 2, straight)),
        "spoilers": corridors(maze)[1][:LONG_CORRIDORS].mean() - chance,
        "stones": maze.stones.sum() / maze.inside.sum(),
        "hint": on[maze.stones].mean() - chance if maze.stones.any() else 0,
    }


def false_branches(maze):
    """For each: its cells, nearest the solution first; its depth; whether it leaves to the left."""
    depth, before, roots = sparse.csgraph.dijkstra(
        maze.graph, directed=False, indices=maze.path, min_only=True, return_predecessors=True
    )
    order = np.argsort(depth, kind="stable")[len(maze.path) : maze.inside.sum()]
    first_of, members = {}, {}
    for cell in order.tolist():
        first_of[cell] = first_of.get(before[cell], cell)
        members.setdefault(first_of[cell], []).append(cell)
    place = {cell: at for at, cell in enumerate(maze.path.tolist())}
    for first, cells in members.items():
        if 0 < (at := place[roots[first]]) < len(maze.path) - 1:
            back, here, ahead, away = (
                complex(*divmod(cell, maze.shape[1]))
                for cell in (*maze.path[at - 1 : at + 2], first)
            )
            turns = np.angle(np.divide([away - here, ahead - here], back - here)) % (2 * np.pi)
            yield cells, depth[cells[-1]], turns[0] < turns[1]


def challenge(maze):
    branches = list(false_branches(maze))
    sides = [sum(len(cells) for cells, _, left in branches if left == side) for side in (0, 1)]
    return {
        "forks": sum(depth >= REAL_CHOICE for _, depth, _ in branches),
        "balance": min(sides) / max(1, sum(sides)),
    }


def portrait(maze, photo):
    """Correlations with the photo's darkness, seen from afar: whole, and less its broad shading."""
    left, top, right, bottom = (round(SAMPLES * edge) for edge in maze.fields["picture_box"])
    darkness = maze.laid(255.0 - np.asarray(photo.convert("L")))
    pair = [each[top:bottom:2, left:right:2] * 1.0 for each in (darkness, maze.crayon())]
    near, far = (
        np.array([ndimage.gaussian_filter(each, max(each.shape) / n).ravel() for each in pair])
        for n in (130, 25)
    )
    return {"tone": np.corrcoef(near)[0, 1], "features": np.corrcoef(near - far)[0, 1]}


def narrowest(maze, walls):
    """The widest round pen that gets to every passage, between these polylines of x + yj.

    In the Delaunay triangulation of points along the walls, a pen passes from one triangle to the
    next if it fits through the side that they share.
    """
    porches = ([one, (one + other - 1j * (other - one)) / 2, other] for one, other in maze.doors)
    lines = [*walls, *porches]  # no way leads round the outside
    spots = np.unique(np.concatenate([_dotted(np.asarray(line)) for line in lines]).round(5))
    mesh = spatial.Delaunay(spots.view(float).reshape(-1, 2))
    corners = spots[mesh.simplices]
    sides = np.abs(np.roll(corners, 1, 1) - np.roll(corners, 2, 1))  # each faces its corner
    posts = maze.posts
    onward = maze.exits > 1  # a dead end may taper
    east, south = (
        maze.east & onward & np.roll(onward, -1, 1),
        maze.south & onward & np.roll(onward, -1, 0),
    )
    if not (east | south).any():
        return 1
    one = np.r_[posts[:-1, 1:][east], posts[1:, :-1][south]]
    other = np.r_[posts[1:, 1:][east], posts[1:, 1:][south]]
    across = np.linspace(one, other, 21)
    room = spatial.KDTree(mesh.points).query(np.dstack([across.real, across.imag]))[0]
    roomiest = across[room.argmax(0), np.arange(len(one))]
    passages = mesh.find_simplex(np.c_[roomiest.real, roomiest.imag])

    def is_stuck(width):
        triangle, side = np.nonzero((sides >= width) & (mesh.neighbors >= 0))
        links = triangle, mesh.neighbors[triangle, side]
        graph = sparse.csr_array((np.ones(len(side)), links), (len(sides),) * 2)
        return np.ptp(sparse.csgraph.connected_components(graph)[1][passages]) > 0

    return (bisect_left(np.arange(201) / 200, True, key=is_stuck) - 1) / 200


def _dotted(line):
    lengths = np.r_[0, np.abs(np.diff(line)).cumsum()]
    return np.interp(np.linspace(0, lengths[-1], 2 + int(lengths[-1] * SAMPLES)), lengths, line)
