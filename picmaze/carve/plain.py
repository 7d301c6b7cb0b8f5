"""A maze with no picture: from corner to corner, or through a shape."""

from collections.abc import Callable

import numpy as np

from picmaze.carve.fill import ALGORITHMS, fill
from picmaze.carve.forest import Forest
from picmaze.carve.gentle import inset
from picmaze.model.doors import facing_sides
from picmaze.model.lattice import Ints, Mask, Shape, arms_through, walls_along, ways_within
from picmaze.model.maze import Maze, Route
from picmaze.model.solve import Tree, checked, solve
from picmaze.options.maze import LEVELS, Options

MOST_DRAFTS = 5
LEAST_INSET = 3  # cells a side: a narrower maze has no inside to keep its route to
EFFORT = 40_000  # cells filled, over all drafts


def _corners(side: str, shape: Shape) -> list[tuple[int, int]]:
    bottom, right = shape[0] - 1, shape[1] - 1
    if side in ("top", "bottom"):
        return [(bottom * (side == "bottom"), column) for column in (0, right)]
    return [(row, right * (side == "right")) for row in (0, bottom)]


def _spanning_tree(stages: list[Mask], options: Options, rng: np.random.Generator) -> Ints:
    """Spans each stage's cells in turn. The last is the whole maze."""
    forest = Forest(stages[-1])
    for cells in stages:
        ALGORITHMS[options.algorithm](forest, ways_within(cells), rng)
    return forest.passages


def plain_maze(
    inside: Mask,
    options: Options,
    seed: int,
    rng: np.random.Generator,
    flow: Callable[[], Ints] | None = None,
) -> tuple[Maze, Tree]:
    """Medium is the algorithm's own maze. The others take a draft's solution and fill round it.

    With a `flow`, that makes the drafts, and the chosen one stays as it is.
    """
    if not inside.all():
        return _shaped(inside, options, seed, rng, flow)
    shape, (start_side, goal_side) = (inside.shape[0], inside.shape[1]), facing_sides(options)
    first = _corners(start_side, shape)[0]
    last = max(_corners(goal_side, shape), key=lambda at: np.hypot(*np.subtract(at, first)))
    stages = [inside]
    if LEVELS[options.difficulty].gentle and min(shape) > LEAST_INSET:
        (first, last), inner = inset(shape, [first, last], [start_side, goal_side])
        stages.insert(0, inner & inside)
    start, goal = (row * shape[1] + column for row, column in (first, last))

    def draft() -> tuple[Ints, Tree]:
        passages = flow() if flow else _spanning_tree(stages, options, rng)
        return passages, solve(arms_through(passages, shape), inside, start, goal)

    natural = options.difficulty == "medium"
    count = 1 if natural else int(np.clip(EFFORT // (shape[0] * shape[1]), 1, MOST_DRAFTS))
    choose = max if options.difficulty == "hard" else min
    passages, tree = choose((draft() for _ in range(count)), key=lambda made: len(made[1].path))
    doors = (start_side, goal_side) if options.ends == "border" else (None, None)
    route = Route(inside, tree.path, np.ones(len(tree.path), np.uint8), doors)
    if natural or flow:
        return Maze(route, passages, seed, options.difficulty), tree
    maze = Maze(route, fill(route, options, None, rng)[0].passages, seed, options.difficulty)
    return maze, checked(maze)


def _shaped(
    inside: Mask,
    options: Options,
    seed: int,
    rng: np.random.Generator,
    flow: Callable[[], Ints] | None,
) -> tuple[Maze, Tree]:
    from picmaze.carve.tour import Ways, far_doors, tour  # scipy is slow to import

    ways, draft = Ways(inside), flow() if flow else _spanning_tree([inside], options, rng)
    ends, (start_side, goal_side) = far_doors(inside, ways, options)
    path = tour(inside, ways, draft, ends, options)
    doors = (start_side, goal_side) if options.ends == "border" else (None, None)
    route = Route(inside, path, np.ones(len(path), np.uint8), doors)
    if flow or options.difficulty == "medium":
        forest = Forest(inside)
        forest.open(np.concatenate([walls_along(path), draft]))
    else:
        forest = fill(route, options, None, rng)[0]
    maze = Maze(route, forest.passages, seed, options.difficulty)
    return maze, checked(maze)
