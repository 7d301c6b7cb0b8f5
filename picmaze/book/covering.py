"""Choose the design of a book's cover, and put on it what it shows.

It needs all that draws a scene, which is slow to import. So only a book with a cover imports it.
"""

from dataclasses import replace

from picmaze.book.childrens_cover import ChildrensCover
from picmaze.book.cover import Cover
from picmaze.book.cover_maze import CoverMaze, cast_of, cover_maze, samples_of, scene_to_fill
from picmaze.book.decor import Decor
from picmaze.book.plan import Plan
from picmaze.book.scenic_cover import SAMPLES_SHOWN, ScenicCover
from picmaze.errors import PicmazeError
from picmaze.model.maze import Maze
from picmaze.page.layout import Layout
from picmaze.scene.shapes import Scene


def blank_cover(plan: Plan, layout: Layout, secrets: bool) -> Cover:
    """Return the cover with all but its mazes. With `secrets`, it promises hidden pictures."""
    if plan.is_for_adults or not layout.for_children:
        return Cover(replace(layout, for_children=False), secrets, plan.stock(layout))
    return ChildrensCover(layout, secrets, plan.stock(layout), plan.options.age)


def front_maze(plan: Plan, layout: Layout, mazes: dict[int, Maze]) -> CoverMaze:
    """Make the maze for the front of the cover. Any error says that it is about the cover."""
    try:
        return cover_maze(plan, mazes, blank_cover(plan, layout, plan.has_secrets))
    except PicmazeError as error:
        raise PicmazeError.of(error.problem.about("The cover")) from None


def finished_cover(
    plan: Plan, layout: Layout, mazes: dict[int, Maze], front: CoverMaze | None
) -> Scene:
    """Return the whole cover. `front` is its maze, if that has been made already."""
    decor = Decor.of(mazes.values(), plan.look)
    has_own_design = plan.pages.cover_picture or "cover_theme" in plan.pages.given()
    if decor and layout.for_children and not (plan.is_for_adults or has_own_design):
        return _scenic_cover(plan, layout, list(mazes.values()), decor)
    # The usual blurb for secrets says that every maze hides one.
    cover = blank_cover(plan, layout, secrets=all(maze.route.hides for maze in mazes.values()))
    maze, subject = front or front_maze(plan, layout, mazes)
    return cover.showing(maze, subject, cast_of(plan, mazes), samples_of(mazes.values(), count=2))


def _scenic_cover(plan: Plan, layout: Layout, mazes: list[Maze], decor: Decor) -> Scene:
    cover = ScenicCover(layout, plan.stock(layout), plan.options.age, decor, mazes)
    scene = scene_to_fill(cover.window, cover.cast, plan.options)
    return cover.with_roads(scene, samples_of(mazes, SAMPLES_SHOWN))
