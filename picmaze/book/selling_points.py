"""What the back of a children's book may truly say that it has."""

from collections.abc import Sequence

from picmaze.model.maze import Maze
from picmaze.page.layout import Layout


def selling_points(layout: Layout, mazes: Sequence[Maze]) -> list[str]:
    """Return a few words for each, in the book's language, with the best first."""
    tasks = {maze.story.task.name for maze in mazes if maze.story.task}
    first_age, last_age = (maze.recipe.level.age or 0 for maze in (mazes[0], mazes[-1]))
    # By their names in `options/wording.toml`.
    is_true = {
        "has_rising": first_age < last_age,
        "has_secrets": any(maze.route.hides for maze in mazes),
        "has_counting": "collect" in tasks,
        "has_bridges": any(maze.mesh.hidden.any() for maze in mazes),
        "has_answers": layout.answers == "end",
        "has_certificate": layout.pages.certificate,
        "has_dodging": "avoid" in tasks,
    }
    lines = [layout.say(name) for name, it_is in is_true.items() if it_is]
    return [line for line in lines if line]  # a plan can blank any of them
