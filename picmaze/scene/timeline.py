"""Animations: replay how a maze was built and how it is solved.

A film is a few acts, each a run of scenes. It ends on the still picture, but for a hero who
has walked to the goal:

    [ rewind ]  [ build ]  [ solve ]  hold

Only a wallpaper rewinds. It begins on the still too, so that it does not jump when it loops.
"""

from collections.abc import Iterator
from itertools import repeat

import numpy as np

from picmaze.colors import mix
from picmaze.model.arrays import Ints
from picmaze.model.clusters import find, find_all
from picmaze.model.searcher import depth_first_moves
from picmaze.model.solve import checked
from picmaze.options.look import Motion
from picmaze.scene.colors import Paint
from picmaze.scene.marks import DISC, mark
from picmaze.scene.shapes import Film, Scene
from picmaze.scene.view import View

#: The still is held for this many seconds, or for this share of a short film.
HOLD_SECONDS = 2
HOLD_SHARE = 0.2
#: The share of a wallpaper's film that is spent rewinding.
REWIND_SHARE = 0.18
#: The share of the time that building gets, when the maze is solved too.
BUILD_SHARE = 0.38
#: The share of the building that is spent on the route, which is what people want to see.
ROUTE_SHARE = 0.28

BALL = "#e8212b"
#: The ball's radius in cells, and its least as a share of the picture's longer side.
BALL_RADIUS = 0.48
LEAST_BALL_RADIUS = 1 / 150
#: The radius of the ring of paper round the ball, in radii of the ball.
HALO = 1.25
#: A step off the solution takes this many times as long, so that the backing out can be seen.
WRONG_STEP = 1.5

#: Clusters are told apart by these colours, faded this share of the way to the paper's.
TINTS = ("#ff5d5d", "#ffb020", "#b5d916", "#1fc98b", "#27c2e8", "#a478ff", "#ff70c8")
TINT_FADE = 0.5
#: A cell with no passage yet is shaded this share of the way from the paper to the walls.
UNCARVED_SHADE = 0.14


def film(view: View, motion: Motion, rewinds: bool = False) -> Film:
    """Share the motion's frames out among the acts that it asks for. None is drawn yet."""
    # "build" only builds, "solve" and "reveal" only solve, and "all" does both.
    builds = motion.show in ("build", "all")
    solves = motion.show != "build"
    still = view.answer() if solves else view.puzzle()
    route = view.maze.route.cells.tolist()
    if solves and view.maze.scenery:  # the hero stays where it has got to
        _at_the_start, still = _rolling(view, route, frames=2, color=BALL)

    holding = max(1, round(min(HOLD_SECONDS * motion.fps, HOLD_SHARE * motion.frames)))
    rewinding = max(1, round(REWIND_SHARE * motion.frames)) if rewinds else 0
    building, solving = _shared_out(motion.frames - holding - rewinding, builds, solves)
    unbuilding, unsolving = _shared_out(rewinding - 1, builds, solves)  # 1 is for the still

    def play() -> Iterator[Scene]:
        if rewinds:
            yield still
            yield from _trail_taken_up(view, unsolving)
            yield from map(_Builder(view).untinted, _counts(len(view.maze.passages), 0, unbuilding))
        yield from _building(view, building)
        # "reveal" goes straight along the solution. The others search, and turn back from dead
        # ends.
        yield from _solving(view, solving, makes_mistakes=motion.show != "reveal")
        yield from repeat(still, holding)

    return Film(play, still, motion.frames, motion.rate, motion.loops)


def _shared_out(frames: int, builds: bool, solves: bool) -> tuple[int, int]:
    """How many of these frames are for building, and how many for solving."""
    if builds and solves:
        building = round(BUILD_SHARE * frames)
        return building, frames - building
    return (frames, 0) if builds else (0, frames)


def _counts(first: int, last: int, frames: int) -> list[int]:
    """A whole number for each frame, going evenly from first to last."""
    return [round(count) for count in np.linspace(first, last, frames).tolist()]


def _trail_taken_up(view: View, frames: int) -> Iterator[Scene]:
    """Yield the solution as it shrinks back to the start. A hero's walk is reversed."""
    route = view.maze.route.cells
    if view.maze.scenery:
        yield from reversed(list(_rolling(view, route.tolist(), frames, BALL)))
        return
    for length in _counts(len(route), 1, frames):
        yield view.scene(view.finished_walls, trails=view.trail(route[:length]))


def _building(view: View, frames: int) -> Iterator[Scene]:
    """Passages open in their true order. A picture in the walls just grows from the start."""
    builder = _Builder(view)
    passages = len(view.maze.passages)
    if view.maze.coats:  # a picture in the walls
        return map(builder.untinted, _counts(0, passages, frames))
    if not builder.route_is_first:
        return map(builder.tinted, _counts(0, passages, frames))
    # The route's passages were opened first. They are shown more slowly than all the rest.
    pace = [0, len(view.maze.route.cells) - 1, passages]
    counts = np.interp(np.linspace(0, 1, frames), [0, ROUTE_SHARE, 1], pace)
    return map(builder.tinted, counts.round().astype(int).tolist())


class _Builder:
    """Draws a maze with just the first so many of its passages open.

    A *cluster* is some cells that those passages have joined up. Each can be given its own tint.
    """

    def __init__(self, view: View) -> None:
        self._view = view
        self._maze = maze = view.maze
        steps = maze.mesh.edges_along(maze.route.cells)
        self.route_is_first = np.array_equal(maze.passages[: len(steps)], steps)

        paper = view.theme.paper
        uncarved = mix(paper, view.theme.wall, UNCARVED_SHADE)
        self._colors = (uncarved, *(mix(tint, paper, TINT_FADE) for tint in TINTS))
        cells = maze.mesh.inside.size
        rng = np.random.default_rng(maze.seed)
        self._tints = rng.integers(1, len(self._colors), cells, np.uint8)

        # A union-find of the clusters that the passages opened so far have made.
        self._parent = np.arange(cells, dtype=np.int32)
        self._sizes = [1] * cells
        self._opened = 0

    def untinted(self, count: int) -> Scene:
        """Return the maze with `count` passages open, and a shade on the cells that have none."""
        view, maze = self._view, self._maze
        if maze.coats:
            return view.scene(view.walls(count))
        uncarved = maze.mesh.inside & (maze.mesh.arms(maze.passages[:count]) == 0)
        floor = view.pen.floor(uncarved, Paint(np.zeros_like(uncarved, np.uint8), self._colors))
        return view.scene(view.walls(count), floor)

    def tinted(self, count: int) -> Scene:
        """Return the maze with `count` passages open, and its clusters tinted.

        A cluster keeps its tint until it joins a larger one. `count` must never go down.
        """
        view, maze = self._view, self._maze
        route = maze.route.cells
        is_carved = maze.mesh.arms(maze.passages[:count]) > 0
        clusters = self._clusters_at(count).reshape(is_carved.shape)
        # The start's cluster is the maze to be, so it has the paper's colour.
        is_finished = is_carved & (clusters == clusters.flat[route[0]])
        tones = np.where(is_carved, self._tints[clusters], np.uint8(0))
        floor = view.pen.floor(maze.mesh.inside & ~is_finished, Paint(tones, self._colors))
        # The route is shown as it is laid, and hidden again once the maze is finished.
        is_lit = self.route_is_first and 0 < count < len(maze.passages)
        trails = view.trail(route[: count + 1]) if is_lit else ()
        return view.scene(view.walls(count), floor, trails=trails)

    def _clusters_at(self, count: int) -> Ints:
        """For each cell, the cell that stands for its cluster."""
        parent, sizes = self._parent.data, self._sizes
        joined = self._maze.mesh.cells_beside(self._maze.passages[self._opened : count])
        for one, other in np.transpose(joined).tolist():
            roots = find(parent, one), find(parent, other)
            small, large = sorted(roots, key=sizes.__getitem__)
            parent[small] = large
            sizes[large] += sizes[small]
        self._opened = count
        self._parent[:] = find_all(self._parent)
        return self._parent


def _solving(view: View, frames: int, makes_mistakes: bool) -> Iterator[Scene]:
    maze = view.maze
    if not frames:
        return iter(())
    if not makes_mistakes:
        return _rolling(view, maze.route.cells.tolist(), frames, view.theme.wall)
    moves = depth_first_moves(maze, checked(maze), np.random.default_rng(maze.seed))
    return _rolling(view, moves, frames, BALL)


def _rolling(view: View, moves: list[int], frames: int, color: str) -> Iterator[Scene]:
    """A ball or a hero visits these cells. It leaves a trail, and takes it up on turning back."""
    radius = max(BALL_RADIUS * view.pitch, LEAST_BALL_RADIUS * max(view.size))
    is_right = view.maze.route.mask.ravel()[moves]
    # The time at which each move is made. Frames are spread evenly over that time.
    clock = np.cumsum(np.where(is_right, 1, WRONG_STEP))
    times = np.linspace(clock[0], clock[-1], frames)
    # A stack of `length` cells, which is the way from the start to the ball.
    trail: Ints = np.empty(len(moves), np.int32)
    walker = None
    if view.maze.scenery:
        from picmaze.scene.walker import Walker  # scenes need scipy, which is slow to import

        walker = Walker(view.pen)
    length = 0
    visited = 0
    for progress in np.interp(times, clock, range(len(moves))).tolist():
        move = int(progress)
        part_of_the_next = progress % 1
        for cell in moves[visited : move + 1]:
            is_turning_back = length > 1 and trail[length - 2] == cell
            if is_turning_back:
                length -= 1
            else:
                trail[length] = cell
                length += 1
        visited = move + 1
        here = view.centre(moves[move])
        there = view.centre(moves[min(move + 1, len(moves) - 1)])
        shift = (there - here) * part_of_the_next
        # Whole pixels, so that the ball has the same pixels in every frame.
        centre = here + complex(round(shift.real), round(shift.imag))
        trails = view.trail(trail[:length])
        if walker:
            marks = walker.pictures(centre, there - here, steps_out=length - 1 + part_of_the_next)
            yield view.scene(view.finished_walls, trails=trails, marks=marks)
        else:
            halo = mark(DISC, centre, HALO * radius, view.theme.paper)
            ball = mark(DISC, centre, radius, color)
            yield view.scene(view.finished_walls, trails=trails, extra=(halo, ball))
