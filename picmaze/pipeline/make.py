"""`make_maze`: the whole line of steps, for every kind of maze."""

import secrets
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from typing import TYPE_CHECKING

from picmaze.errors import Kind, PicmazeError
from picmaze.model.drawing import Drawing, Report, on_paper
from picmaze.model.recipe import Recipe
from picmaze.model.solve import checked
from picmaze.options.maze import MAX_SEED, Options
from picmaze.options.paper import Room
from picmaze.pipeline.kinds import (
    kinds_for_a_cut_out,
    kinds_to_try,
    may_engrave_unasked,
    wants_a_photo_in_a_scene,
)
from picmaze.pipeline.plain import plain_maze
from picmaze.pipeline.request import Made, Request
from picmaze.pipeline.resolve import refuse_what_cannot_work, resolve, room_for
from picmaze.pipeline.riddle import with_its_secret
from picmaze.pipeline.varieties import (
    SCENE,
    WALLS,
    has_lanes,
    is_a_name,
    is_a_scene,
    may_be_a_medallion,
)
from picmaze.subjects.catalogue import silhouettes
from picmaze.system.allocation import reuse_large_blocks

if TYPE_CHECKING:
    from picmaze.picture.reading import Purpose

Reader = Callable[["Purpose"], Drawing]
Maker = Callable[[Recipe, Room | None], Made]

#: Even a child can make out a hidden picture of which this share is kept.
CLEAR_TO_A_CHILD = 0.72
#: A seed that picmaze picks is below this, so that it is easy to type again.
RANDOM_SEEDS = 1_000_000
#: A maze is made at most this many times, until it has room for the tokens of its task.
#: On A4, only about one in five mazes of roads has room for a quiz of long sums.
MOST_TRIES = 144
#: The same for a maze that hides a picture, which is slower to make and has more forks.
MOST_TRIES_IF_HIDDEN = 6


def make_maze(request: Request) -> Made:
    """Make each kind of maze that is worth trying, until one suits; or else the last."""
    reuse_large_blocks()
    if request.source.finished is not None:
        from picmaze.pipeline.saved import saved_maze  # which a new maze need not wait for

        refuse_what_cannot_work(request)
        return _with_tokens(saved_maze(request))
    request = replace(request, options=with_a_seed(request.options))
    refuse_what_cannot_work(request)
    read_for = cache(partial(_read, request))  # two kinds may want it for one purpose
    # A hopeful is kept only if it comes out well. The last is the fallback, and is kept anyway.
    *hopefuls, last = _kinds(request, read_for)
    for hopeful in hopefuls:
        try:
            made = _of_one_kind(hopeful, read_for)
        except PicmazeError as error:
            if error.problem.kind != Kind.NO_ROOM:
                raise
            continue
        if keeps_its_promise(made) and _is_clear(made, request):
            return made
    return _of_one_kind(last, read_for)


def is_sure_to_keep_less(request: Request, share: float) -> bool:
    """Whether the request hides a picture, on too few cells to keep this share of it.

    In a batch that is known once for each picture, and is far quicker than making the maze.
    """
    options = request.options
    if request.source.category != "picture" or options.age or options.shape or is_a_scene(request):
        return False  # each of these has more to decide than its grid
    request = replace(request, options=with_a_seed(options))
    refuse_what_cannot_work(request)
    read_for = cache(partial(_read, request))
    if _kinds(request, read_for) != [request]:
        return False
    drawing = read_for(_purpose_of(request))
    recipe = resolve(request, drawing)
    if not recipe.kind.hides:
        return False
    from picmaze.pipeline.hidden import best_likeness  # slow to import

    return best_likeness(drawing, recipe, room_for(request, recipe)) < share


def with_a_seed(options: Options) -> Options:
    if options.seed is not None:
        return options
    return replace(options, seed=secrets.randbelow(RANDOM_SEEDS))


def keeps_its_promise(made: Made) -> bool:
    """Whether it has the steps and the choices of its age. A maze with no age always does."""
    return made.tree.keeps(made.maze.recipe.level.effort)


def _purpose_of(request: Request) -> "Purpose":
    """Return what the picture's reader must know of the maze that it is for."""
    from picmaze.picture.reading import Purpose

    return Purpose.of(request.options, request.full_look, is_printed=request.page is not None)


def _read(request: Request, purpose: "Purpose") -> Drawing:
    from picmaze.picture.reading import read

    return read(request.source, request.options.reading, purpose)


def _kinds(request: Request, read_for: Reader) -> list[Request]:
    """Return the kinds to try. They may depend on whether the picture is a cut-out or a photo."""
    if may_engrave_unasked(request) and read_for(_purpose_of(request)).is_cut_out:
        return kinds_for_a_cut_out(request)
    if wants_a_photo_in_a_scene(request) and read_for(_purpose_of(request)).is_photo:
        return [request.changed(SCENE.options)]
    if may_be_a_medallion(request):
        # A photo is engraved instead. It is read as that needs, so as to be read just once.
        as_engraved = _purpose_of(request.changed(WALLS.options))
        is_a_photo = not request.source.subject and read_for(as_engraved).is_photo
        return kinds_to_try(request) if is_a_photo else [request]
    return kinds_to_try(request)


def _of_one_kind(request: Request, read_for: Reader) -> Made:
    """Make the one kind of maze that the request now names, and lay its tokens.

    If it has no room for them, it is carved again from another seed.
    """
    recipe, make = _recipe_and_maker(request, read_for)
    room = room_for(request, recipe)
    tries = 1
    if recipe.story.task:
        tries = MOST_TRIES_IF_HIDDEN if recipe.kind.hides else MOST_TRIES
    # The further seeds lie beyond those that a user can give, so that none repeats the maze of
    # another seed, such as the next page of a book.
    seeds = range(recipe.seed, recipe.seed + tries * MAX_SEED, MAX_SEED)
    for seed in seeds:
        made = make(replace(recipe, seed=seed), room)
        # It reports the first seed, since giving that again leads to this same maze.
        maze = replace(made.maze, recipe=replace(made.maze.recipe, seed=recipe.seed))
        try:
            return _with_tokens(replace(made, maze=maze))
        except PicmazeError as error:
            if error.problem.kind != Kind.NO_ROOM:
                raise
            too_small = error
    raise too_small


def _recipe_and_maker(request: Request, read_for: Reader) -> tuple[Recipe, Maker]:
    """Return the recipe, and the function that makes its kind of maze.

    A picture must be read first, since a photo has another recipe than a drawing.
    """
    # Only pictures and roads need scipy, which is slow to import.
    if is_a_name(request):
        from picmaze.pipeline.names import name_maze

        return resolve(request), partial(name_maze, request)
    if has_lanes(request):
        from picmaze.pipeline.in_lanes import maze_of_lanes

        return resolve(request), maze_of_lanes
    if is_a_scene(request):
        from picmaze.pipeline.scenes import scene_maze

        return resolve(request), scene_maze
    if request.source.is_plain:
        return resolve(request), plain_maze
    from picmaze.picture.reading import with_form

    drawing = read_for(_purpose_of(request))
    recipe = with_its_secret(resolve(request, drawing), request, drawing)
    return recipe, partial(with_picture, with_form(drawing, recipe))


def with_picture(drawing: Drawing, recipe: Recipe, room: Room | None) -> Made:
    """Make a maze that hides the drawing, or shows it in its walls, as the recipe says."""
    # Each of these is slow to import, and few mazes need both.
    if recipe.kind.hides:
        from picmaze.pipeline.hidden import hidden_maze

        return replace(hidden_maze(drawing, recipe, room), warning=drawing.warning)
    from picmaze.walls.build import in_walls

    maze, ink = in_walls(drawing, recipe, room)
    # Words alone have no picture, so their ink stands in for it.
    report = Report(drawing.picture or on_paper(ink), ink, kept=None)
    return Made(maze, checked(maze), report, drawing=drawing, warning=drawing.warning)


def _is_clear(made: Made, request: Request) -> bool:
    """Whether a child could make out the picture. One that is not hidden always is clear."""
    report = made.report
    if not report or report.kept is None:
        return True
    # Such a ready picture was drawn to be hidden, and can be named even where it comes out rough.
    if request.source.subject in silhouettes():
        return not report.poor
    return report.kept >= CLEAR_TO_A_CHILD


def _with_tokens(made: Made) -> Made:
    if not (made.maze.story.trail or made.maze.story.task):
        return made
    from picmaze.activities.laying import with_tokens  # which most mazes need not wait for

    maze, tree = with_tokens(made.maze, made.tree)
    return replace(made, maze=maze, tree=tree)
