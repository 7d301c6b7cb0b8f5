"""`make_maze`: the whole line of steps, for every kind of maze."""

import secrets
from dataclasses import replace
from functools import cache, partial

from picmaze.errors import Kind, PicmazeError
from picmaze.model.drawing import Drawing, Report, on_paper
from picmaze.model.recipe import MazeKind, Recipe
from picmaze.model.solve import checked
from picmaze.options.maze import Options
from picmaze.options.paper import Room
from picmaze.pipeline.kinds import is_a_scene, kinds_to_try
from picmaze.pipeline.plain import plain_maze
from picmaze.pipeline.request import Made, Request
from picmaze.pipeline.resolve import planned, resolve, room_for
from picmaze.pipeline.saved import saved_maze
from picmaze.system.allocation import reuse_large_blocks
from picmaze.words.laying import lay_trail

#: A child can make out a hidden picture of which this share is kept.
CLEAR_TO_A_CHILD = 0.72
#: A seed that picmaze picks is below this, so that it is easy to type again.
RANDOM_SEEDS = 1_000_000


def make_maze(request: Request) -> Made:
    reuse_large_blocks()
    if request.source.finished is not None:
        return _with_letters(saved_maze(request))
    request = replace(request, options=with_a_seed(request.options))
    recipes = planned(request)
    if recipes[0].kind == MazeKind.PLAIN:
        return _with_letters(plain_maze(recipes[0], room_for(request, recipes[0])))
    return _with_letters(_first_that_suits(request))


def with_a_seed(options: Options) -> Options:
    if options.seed is not None:
        return options
    return replace(options, seed=secrets.randbelow(RANDOM_SEEDS))


def keeps_its_promise(made: Made) -> bool:
    """Whether it has the steps and the choices of its age. A maze with no age always does."""
    return made.tree.keeps(made.maze.recipe.level.effort)


def _first_that_suits(request: Request) -> Made:
    """Make each kind of maze that is worth trying, until one suits the age; or else the last."""
    # Only pictures need scipy, which is slow to import.
    from picmaze.picture.reading import Purpose, read, with_form
    from picmaze.pipeline.scenes import scene_maze

    read_for = cache(partial(read, request.source, request.options.reading))

    def made_with(options: Options) -> Made:
        if is_a_scene(request, options):
            recipe = resolve(request, options)
            return scene_maze(request, recipe, room_for(request, recipe))
        drawing = read_for(Purpose.of(options, request.full_look))
        recipe = resolve(request, options, drawing.photo_shape)
        return with_picture(with_form(drawing, recipe), recipe, room_for(request, recipe))

    kinds = kinds_to_try(request)
    for options in kinds:
        try:
            made = made_with(options)
        except PicmazeError as error:
            if error.problem.kind != Kind.NO_ROOM or options is kinds[-1]:
                raise
            continue
        if options is kinds[-1] or (keeps_its_promise(made) and _is_clear_to_a_child(made)):
            break
    return made


def with_picture(drawing: Drawing, recipe: Recipe, room: Room | None) -> Made:
    """Make a maze that hides the drawing, or shows it in its walls, as the recipe says."""
    # Each of these is slow to import, and few mazes need both.
    if recipe.kind.hides:
        from picmaze.pipeline.hidden import hidden_maze

        return hidden_maze(drawing, recipe, room)
    from picmaze.walls.build import as_one_ink, in_walls

    drawing = as_one_ink(drawing)
    maze = in_walls(drawing, recipe, room)
    ink = drawing.readings[0].mask
    report = Report(drawing.picture or on_paper(ink), ink, kept=None)
    return Made(maze, checked(maze), report, drawing=drawing)


def _is_clear_to_a_child(made: Made) -> bool:
    kept = made.report.kept if made.report else None
    return kept is None or kept >= CLEAR_TO_A_CHILD


def _with_letters(made: Made) -> Made:
    """Lay the letters of the story's trail in the maze, unless it has them already."""
    story = made.maze.story
    if not story.trail or story.letters:
        return made
    letters = lay_trail(made.maze, made.tree, story.trail)
    return replace(made, maze=made.maze.telling(replace(story, letters=letters)))
