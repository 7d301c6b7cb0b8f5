"""Choose and make what a book's cover shows: the maze on its front, and the characters.

The maze is one of its own, so that it solves none of the book's. Its picture is none of the hidden
ones, which it would give away, unless the user asks for that. A book that has scenes shows a scene.
"""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from importlib.resources import files
from math import sqrt
from typing import NamedTuple

import numpy as np

from picmaze.book.choosing import repeats_in
from picmaze.book.cover import Cover
from picmaze.book.examples import cast_in, characters_of, pair_in
from picmaze.book.plan import Plan
from picmaze.model.arrays import Box
from picmaze.model.maze import Maze
from picmaze.model.scenery import Cast
from picmaze.model.story import Story
from picmaze.options.levels import AGES, LEVELS, Difficulty
from picmaze.options.maze import Options, PictureIn, Side
from picmaze.options.paper import Room
from picmaze.options.story import NO_STORY
from picmaze.pipeline.make import make_maze
from picmaze.pipeline.request import Request
from picmaze.pipeline.resolve import planned
from picmaze.subjects.sources import source_named
from picmaze.system.sources import PLAIN, Source, source_of

#: A place that is more than this many times as wide as it is high is wide. Its maze has doors at
#: the sides, and more cells along it.
WIDE = 1.3
#: A scene is for the book's age, kept within these. It has as many roads as a square that has this
#: many across for each year.
SCENE_AGES = 5, 9
ROADS_PER_YEAR = 2


class CoverMaze(NamedTuple):
    maze: Maze
    #: The name of its ready picture, if it has one.
    subject: str | None


class _Choice(NamedTuple):
    """What the cover's maze is to be made from."""

    source: Source
    options: Options
    #: Its two characters, if it has any. A story with none is false.
    pair: Story


def cover_maze(plan: Plan, mazes: Mapping[int, Maze], cover: Cover) -> CoverMaze:
    """Make the maze for this cover. `mazes` are the book's, by the index of their entries."""
    scenes = [maze.scenery for maze in mazes.values() if maze.scenery]
    if scenes and not plan.pages.cover_picture:
        return CoverMaze(scene_to_fill(cover.window, cast_in(scenes[0]), plan.options), None)
    source, options, pair = _choose(plan, mazes)
    left, top, right, bottom = cover.window
    is_wide = right - left > WIDE * (bottom - top)
    doors: tuple[Side, Side] = ("left", "right") if is_wide else ("top", "bottom")

    left, top, right, bottom = cover.front_stage(pair, doors).room
    sides = right - left, bottom - top
    # The cells are counted along the longer side, or along just a part of a very long one.
    cell = min(max(sides), WIDE * min(sides)) / _cells_along(cover, source, options)

    difficulty: Difficulty = "beginner" if options.level.is_gentle else "easy"
    options = replace(options, size=None, age=None, difficulty=difficulty)
    if pair:
        options = replace(options, start=doors[0], goal=doors[1], ends="border")
    made = make_maze(Request(source, options, NO_STORY, room=Room((sides,), cell)))
    return CoverMaze(made.maze.telling(pair), source.subject)


def scene_to_fill(window: Box, cast: Cast, options: Options) -> Maze:
    """Return a new scene that fills the window, for a book that has these options."""
    from picmaze.pipeline.scenes import restaged  # scipy is slow to import

    left, top, right, bottom = window
    sides = complex(right - left, bottom - top)
    age = min(max(int(np.max(options.age or 0)), SCENE_AGES[0]), SCENE_AGES[-1])
    # Dividing by the square root gives the window's proportions, with an area of 1.
    size = sides * ROADS_PER_YEAR * age / sqrt(sides.real * sides.imag)
    return restaged(cast, size, AGES[age], options.seed or 0)


def _cells_along(cover: Cover, source: Source, options: Options) -> int:
    """Return how many cells the cover's maze has along its longer side."""
    first_recipe, *_ = planned(Request(source, options, NO_STORY))
    cells = cover.cells_for_a_secret if first_recipe.kind.hides else cover.cells
    if options.level.is_gentle:
        # The sizes for a hidden drawing are its least, its usual most, and its most.
        most_for_a_beginner = LEVELS["beginner"].grids.hidden[1]
        return min(cells, most_for_a_beginner)
    return cells


def _choose(plan: Plan, mazes: Mapping[int, Maze]) -> _Choice:
    """Take the user's picture; or else the first that is in plain view; or else a rocket."""
    options = plan.options
    pair = Story()
    if plan.layout().for_children and not plan.is_for_adults:
        pair = pair_in(recipe.story for recipe in plan.recipes)

    if plan.pages.cover_picture:
        # With an age, the picture is shown and not hidden. A scene has its own characters.
        if options.age:
            in_view: PictureIn = "walls" if options.grid or options.shape else "scene"
            options = replace(options, picture_in=options.picture_in or in_view)
            pair = Story() if options.picture_in == "scene" else pair
        return _Choice(source_named(plan.pages.cover_picture), options, pair)

    for index, maze in mazes.items():
        entry = plan.entries[index]
        if maze.route.in_walls and entry.source.picture is not None:
            in_walls = replace(entry.options, picture_in="walls")
            return _Choice(entry.source, in_walls, pair_in([maze.story]))

    if all(entry.source.picture is None for entry in plan.entries):
        if options.shape == "picture":  # which a plain maze has not
            options = replace(options, shape=None)
        return _Choice(PLAIN, options, pair)  # a book with no pictures must not promise any
    rocket = source_of((files("picmaze.book") / "rocket.svg").read_bytes())
    like_the_book = Options(seed=options.seed, difficulty=options.level.name, grid=options.grid)
    return _Choice(rocket, like_the_book, pair)


def cast_of(plan: Plan, mazes: Mapping[int, Maze]) -> list[str]:
    """Return the ready pictures that are no secret: those in mazes, then heroes, then goals."""
    in_view = [index for index, maze in mazes.items() if not maze.route.hides]
    subjects = [plan.entries[index].source.subject for index in in_view]
    heroes = [characters_of(maze).start for maze in mazes.values()]
    goals = [characters_of(maze).goal for maze in mazes.values()]
    names = [each for each in (*subjects, *heroes, *goals) if isinstance(each, str)]
    return list(dict.fromkeys(names))


def _has_writing(maze: Maze) -> bool:
    """Whether letters or sums lie on its cells. A sample would go without them."""
    return not all(token.is_picture for token in maze.story.tokens.values())


def samples_of(mazes: Iterable[Maze], count: int) -> list[Maze]:
    """Return so many of the book's scenes, in unlike settings if it can; or none."""
    scenes = [maze for maze in mazes if maze.scenery and not _has_writing(maze)]
    repeats = repeats_in(maze.scenery and maze.scenery.setting for maze in scenes)
    # One that has a task is lower than the others, as its page has the task's words too.
    unfitness = [
        (bool(maze.story.task), times) for maze, times in zip(scenes, repeats, strict=True)
    ]
    fresh_first = sorted(range(len(scenes)), key=unfitness.__getitem__)
    return [scenes[index] for index in fresh_first[:count]] if len(scenes) >= count else []
