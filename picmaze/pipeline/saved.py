"""A saved maze as a source: as it is, or as a copy with other false branches."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from picmaze.model.grids.curved import CurvedSquares
from picmaze.model.maze import Maze
from picmaze.model.saved.reading import MAX_BYTES, damaged, from_json
from picmaze.model.solve import checked
from picmaze.model.story import Character
from picmaze.options.effort import Span
from picmaze.pipeline.request import Made, Request
from picmaze.pipeline.resolve import ignored_by_a_saved_maze
from picmaze.pipeline.story import retold
from picmaze.scene.characters import can_be_drawn
from picmaze.scene.settings import settings
from picmaze.system.contents import read_bytes
from picmaze.system.sources import Source


def saved_maze(request: Request) -> Made:
    """Open the request's saved maze, and give it any title or characters that were asked for."""
    made = reopened(request.source)
    if request.is_copy and can_be_copied(made.maze):
        made = replace(_copy_of(made, request.options.seed or 0), look=made.look)
    recipe = made.maze.recipe
    ignored = ignored_by_a_saved_maze(request, recipe.kind)
    recipe = replace(recipe, story=retold(recipe.story, request), ignored=ignored)
    return replace(made, maze=replace(made.maze, recipe=recipe))


def reopened(source: Source) -> Made:
    """Return a saved maze, solved, from its file, that file's bytes or the maze itself."""
    finished = source.finished
    assert finished is not None
    if isinstance(finished, Maze):
        return Made(finished, checked(finished))
    data = read_bytes(finished, MAX_BYTES + 1) if isinstance(finished, Path) else finished
    maze, tree, look = from_json(data, source.name)
    if maze.scenery:
        _check_names(maze.scenery.setting, maze.scenery.pictures, source.name)
    if dressing := maze.story.dressing:
        _check_names(dressing.setting, [dressing.guide, *dressing.suspects], source.name)
    return Made(maze, tree, look=look)


def _check_names(setting: str, pictures: Sequence[Character], file_name: str) -> None:
    """The reader of the format knows nothing of settings and pictures, so they are checked here."""
    if setting not in settings():
        raise damaged(file_name, f"there is no setting {setting!r:.40}")
    for picture in pictures:
        if isinstance(picture, str) and not can_be_drawn(picture):
            raise damaged(file_name, f"there is no picture {picture!r:.40}")


def can_be_copied(maze: Maze) -> bool:
    """Walls that are a picture cannot be moved, and nor can roads, bridges or a task's ways."""
    recipe = maze.recipe
    return not (recipe.kind.in_walls or recipe.weave or recipe.grid == "roads" or recipe.story.task)


def _copy_of(made: Made, seed: int) -> Made:
    """Return a maze with the same solution, and about as many choices, but other branches.

    The choices are counted, since a file from 0.3.0 does not say what age it was for.
    """
    from picmaze.curves.curved import bent_round_its_route  # scipy is slow to import
    from picmaze.curves.whirlpools import whirlpools
    from picmaze.pipeline.hidden import filled_round

    route = made.maze.route
    recipe = made.maze.recipe
    effort = recipe.level.effort
    choices = len(made.tree.choices(effort))
    effort = replace(effort, choices=Span(choices, choices))
    recipe = replace(recipe, seed=seed, level=replace(recipe.level, effort=effort))

    rng = np.random.default_rng(seed)
    grain = whirlpools(route.mask, rng) if isinstance(route.mesh, CurvedSquares) else None
    maze = filled_round(route, recipe, grain, rng)
    maze = replace(maze, eyes=made.maze.eyes, spots=made.maze.spots)
    if grain:
        maze = bent_round_its_route(maze, grain)
    # Any letters of a trail lay on the old branches. With no tokens, they will be laid afresh.
    return Made(maze.telling(replace(maze.story, tokens={})), checked(maze))
