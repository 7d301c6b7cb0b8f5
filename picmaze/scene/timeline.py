"""Replay how a maze was built and how it is solved."""

from collections.abc import Iterator
from itertools import chain, repeat

import numpy as np

from picmaze.colors import mix
from picmaze.model.arrays import Floats, Ints
from picmaze.model.clusters import find, find_all
from picmaze.model.solve import checked, depth_first_moves
from picmaze.options.look import Motion
from picmaze.scene.marks import DISC, mark
from picmaze.scene.shapes import Film, Scene
from picmaze.scene.view import View

HOLD_SECONDS, HOLD_SHARE = 2, 0.2  # the last frame stays for the lesser of these
BUILD_SHARE = 0.38  # of a film that builds and then solves
ROUTE_SHARE = 0.28  # of the building
UNDO_SHARE = 0.22  # of a film that must end as it began
BALL = "#e8212b"
TINTS = ("#ff5d5d", "#ffb020", "#b5d916", "#1fc98b", "#27c2e8", "#a478ff", "#ff70c8")


def film(view: View, motion: Motion) -> Film:
    frames = motion.frames
    hold = max(1, round(min(HOLD_SECONDS * motion.fps, HOLD_SHARE * frames)))
    if view.maze.coats:
        return _picture_film(view, motion, hold)
    moving = frames - hold
    building = {"build": moving, "all": round(BUILD_SHARE * moving)}.get(motion.show, 0)
    last = view.puzzle() if motion.show == "build" else view.answer()

    def play() -> Iterator[Scene]:
        walk = _reveal if motion.show == "reveal" else _solve
        return chain(_build(view, building), walk(view, moving - building), repeat(last, hold))

    return Film(play, last, frames, motion.rate, motion.loops)


def _picture_film(view: View, motion: Motion, hold: int) -> Film:
    """A picture in the walls grows, and is solved. As wallpaper, that is then undone."""
    builds, solves = motion.show in ("build", "all"), motion.show != "build"
    undoing = round(UNDO_SHARE * motion.frames) * (not view.margin)
    moving, last = motion.frames - hold - undoing, view.answer() if solves else view.puzzle()
    building = round(BUILD_SHARE * moving) if builds and solves else moving * builds
    cells, passages = view.maze.route.cells, len(view.maze.passages)

    def grown(shares: Floats) -> Iterator[Scene]:
        return (view.scene(view.walls(round(share * passages))) for share in shares.tolist())

    def play() -> Iterator[Scene]:
        yield from grown(np.linspace(0, 1, building))
        yield from (_reveal if motion.show == "reveal" else _solve)(view, moving - building)
        yield from repeat(last, hold)
        rolling = undoing // (1 + builds) * solves
        for length in np.linspace(len(cells), 1, rolling).round().astype(int).tolist():
            yield view.scene(view.finished_walls, trails=view.trail(cells[:length]))
        yield from grown(np.linspace(1, 0, undoing - rolling))

    return Film(play, last, motion.frames, motion.rate, motion.loops)


def _build(view: View, frames: int) -> Iterator[Scene]:
    """Walls fall in their order. A cluster keeps its tint until it joins a larger one."""
    maze, theme = view.maze, view.theme
    route, passages = maze.route.cells, maze.passages
    route_first = np.array_equal(passages[: len(route) - 1], maze.mesh.edges_along(route))
    pace = ([0, ROUTE_SHARE, 1], [0, len(route) - 1, len(passages)])
    pace = pace if route_first else ([0, 1], [0, len(passages)])
    colors = (mix(theme.paper, theme.wall, 0.14), *(mix(c, theme.paper, 0.5) for c in TINTS))
    parent = np.arange(maze.mesh.inside.size, dtype=np.int32)
    tints = np.random.default_rng(maze.seed).integers(1, len(colors), len(parent), np.uint8)
    clusters, sizes, done = parent.data, [1] * len(parent), 0
    for count in np.interp(np.linspace(0, 1, frames), *pace).round().astype(int).tolist():
        for one, other in np.transpose(maze.mesh.cells_beside(passages[done:count])).tolist():
            small, large = sorted(
                (find(clusters, one), find(clusters, other)), key=sizes.__getitem__
            )
            clusters[small] = large
            sizes[large] += sizes[small]
        done = count
        parent[:] = find_all(parent)
        arms = maze.mesh.arms(passages[:count])
        roots = parent.reshape(arms.shape)
        # The start's cluster is the maze to be, so it has the paper's colour.
        apart = ((roots != parent[route[0]]) | (arms == 0)) & maze.mesh.inside
        floor = view.pen.floor(apart, tints[roots] * (arms > 0), colors)
        is_lit = route_first and 0 < count < len(passages)
        trails = view.trail(route[: count + 1]) if is_lit else ()
        yield view.scene(view.walls(count), floor, trails=trails)


def _solve(view: View, frames: int) -> Iterator[Scene]:
    if frames:
        rng = np.random.default_rng(view.maze.seed)
        yield from _roll(view, depth_first_moves(view.maze, checked(view.maze), rng), frames, BALL)


def _reveal(view: View, frames: int) -> Iterator[Scene]:
    return _roll(view, view.maze.route.cells.tolist(), frames, view.theme.wall)


def _roll(view: View, moves: list[int], frames: int, color: str) -> Iterator[Scene]:
    """A ball makes these moves, leaving a trail that it takes up again when it turns back."""
    live: Ints = np.empty(len(moves), np.int32)
    length, done = 0, 0
    radius = max(0.48 * view.pitch, max(view.size) / 150)
    # Wrong turns take longer, so that the backing out can be seen.
    wrong = ~view.maze.route.mask.ravel()[moves]
    clock = np.cumsum(1 + 0.5 * wrong)
    for at in np.interp(
        np.linspace(clock[0], clock[-1], frames), clock, range(len(moves))
    ).tolist():
        for cell in moves[done : int(at) + 1]:
            if length > 1 and live[length - 2] == cell:
                length -= 1
            else:
                live[length] = cell
                length += 1
        done = int(at) + 1
        here, there = (view.centre(moves[min(i, len(moves) - 1)]) for i in (done - 1, done))
        # Whole pixels, so that the ball has the same pixels in every frame.
        shift = (there - here) * (at % 1)
        centre = here + complex(round(shift.real), round(shift.imag))
        ball = (
            mark(DISC, centre, 1.25 * radius, view.theme.paper),
            mark(DISC, centre, radius, color),
        )
        yield view.scene(view.finished_walls, trails=view.trail(live[:length]), extra=ball)
