"""What a scene is made of. Lengths are pixels on a screen and points on a page; y runs down."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np

from picmaze.model.lattice import EAST, NORTH, SOUTH, WEST, Bytes, Floats, Ints, straight_runs
from picmaze.model.mesh import Mesh, Points
from picmaze.options.checks import StrPath

DOT = 16  # an arm of no length, for a node that is drawn though it joins nothing
SPECK = 0.02  # cells; some PDF readers draw no curve of no length
BENDS = (EAST | SOUTH, WEST | SOUTH, EAST | NORTH, WEST | NORTH)


@dataclass(frozen=True, eq=False)
class Strokes:
    """Lines of one colour, in half pitches from their lattice's origin."""

    color: str
    cap: Literal["butt", "square", "round"]
    #: Rows of x, y and length.
    across: Ints
    down: Ints
    #: Quarter circles, as rows of x, y (the corner that is cut) and the signs of its two arms.
    bends: Ints


@dataclass(frozen=True, eq=False)
class Curves:
    """Cubic Bézier curves of one colour, as rows of four points, in cells from the first post."""

    color: str
    beziers: Points
    #: If they are to be filled: where each closed run of them starts. Strokes have round ends.
    firsts: Ints | None = None


@dataclass(frozen=True, eq=False)
class Lattice:
    """Nodes on a square grid, each with bars reaching halfway to some of its neighbours.

    Walls are a lattice on the posts, and a trail is one on the cells.
    """

    arms: Bytes
    #: Which of the colours each node has.
    tones: Bytes
    colors: tuple[str, ...]
    origin: tuple[float, float]
    pitch: float
    width: float
    #: A "tile" fills its node's whole square, whichever arms it has.
    form: Literal["square", "round", "tile"]
    opacity: float = 1
    #: For a curved maze: where its nodes and bars really lie.
    mesh: Mesh | None = None

    def curves(self) -> Iterator[Curves]:
        """Its shapes for vector output, if it has a mesh."""
        for tone, color in enumerate(self.colors):
            arms = self.arms * (self.tones == tone)
            if not self.mesh or not arms.any():
                continue
            if self.form == "tile":
                yield Curves(color, *self.mesh.outlines(arms > 0))
            elif arms.shape == self.mesh.posts.shape:
                yield Curves(color, self.mesh.curves[:, self.mesh.sides.walls(arms)].T)
            else:
                # A dot, or a straight line from one cell's centre to the next one's.
                centres = self.mesh.centres.ravel()
                steps = {DOT: 0, EAST: 1, SOUTH: arms.shape[1]}
                ends = [
                    np.flatnonzero(arms & arm)[:, None] + [0, 0, by, by]
                    for arm, by in steps.items()
                ]
                yield Curves(color, centres[np.concatenate(ends)] + [0, 0, SPECK, SPECK])

    def strokes(self) -> Iterator[Strokes]:
        """The same shapes for vector output, with collinear bars merged."""
        for tone, color in enumerate(self.colors):
            arms = self.arms * (self.tones == tone)
            if self.mesh or not arms.any():
                continue
            none = np.empty((0, 4), int)
            if self.form == "tile":
                y, x, length = straight_runs(arms > 0)
                across = np.stack([2 * x - 1, 2 * y, 2 * length], axis=1)
                yield Strokes(color, "butt", across, none[:, :3], none)
                continue
            bent = np.isin(arms, BENDS if self.form == "round" else ())
            y, x = np.nonzero(bent)
            signs = [np.where(arms[bent] & arm, 1, -1) for arm in (EAST, SOUTH)]
            arms[bent] = 0
            across, down = _bars(arms, WEST, EAST), _bars(arms.T, NORTH, SOUTH)[:, [1, 0, 2]]
            lone_y, lone_x = np.nonzero(arms == DOT)
            across = np.vstack([across, np.stack([2 * lone_x, 2 * lone_y, 0 * lone_x], axis=1)])
            yield Strokes(color, self.form, across, down, np.stack([2 * x, 2 * y, *signs], axis=1))


def _bars(arms: Bytes, back: int, forth: int) -> Ints:
    halves = np.stack([arms & back > 0, arms & forth > 0], axis=-1).reshape(len(arms), -1)
    row, first, length = straight_runs(halves)
    return np.stack([first - 1, 2 * row, length], axis=1)


@dataclass(frozen=True, eq=False)
class Polygon:
    points: Floats
    color: str


@dataclass(frozen=True)
class Label:
    text: str
    x: float
    baseline: float
    size: float
    #: It is set smaller if it would be wider than this.
    room: float
    color: str
    #: How much of the text lies left of x: 0, a half, or 1.
    anchor: float = 0
    bold: bool = False
    #: In place of the page's.
    font: StrPath | None = None
    #: Whether it runs down the page, as on a spine.
    down: bool = False


@dataclass(frozen=True, eq=False)
class Scene:
    """Painted in this order: background, lattices, polygons, labels. Only pages have labels."""

    size: tuple[float, float]
    background: str
    lattices: tuple[Lattice, ...]
    polygons: tuple[Polygon, ...]
    labels: tuple[Label, ...] = ()
    #: Painted in place of the background. Only pages have one.
    ground: "Scene | None" = None


@dataclass(frozen=True)
class Film:
    """Scenes that are made one at a time, each time the film is played."""

    play: Callable[[], Iterator[Scene]]
    last: Scene
    frames: int
    #: Frames per second.
    rate: float
    loops: int


def rgb(color: str) -> Floats:
    return np.frombuffer(bytes.fromhex(color[1:]), np.uint8).astype(float)


def hex_of(channels: Floats) -> str:
    return "#" + channels.round().astype(np.uint8).tobytes().hex()


def mix(one: str, other: str, share: float) -> str:
    """A colour this share of the way from one to the other."""
    return hex_of(rgb(one) + share * (rgb(other) - rgb(one)))
