"""The kinds of maze that suit an age."""

from dataclasses import replace
from typing import Any

from picmaze.options.ages import age_at
from picmaze.options.maze import SQUARED, Options

HIDDEN_FROM = 7  # years: a younger child would not see a picture in a coloured path
#: The mazes in the walls that take turns in a book. The last leaves too few cells for the young.
VARIETIES: tuple[dict[str, Any], ...] = (
    {},
    {"shape": "circle"},
    {"grid": "square"},
    {},
    {"grid": "hex"},
    {"shape": "picture"},
)
OWN_SHAPE_FROM = 9  # years


def kinds_for(options: Options, turn: int | None) -> list[Options]:
    """The kinds of maze to try until one suits the age. In a book, they take turns to go first."""
    if not options.age or options.picture_in:
        return [options]
    walls = replace(options, picture_in="walls")
    years = age_at(options.age, 0)
    can_hide = years >= HIDDEN_FROM and options.tiling in SQUARED and options.shape != "picture"
    if turn is None or (can_hide and turn % 2):
        return [options, walls] if can_hide else [walls]
    varieties = VARIETIES[: None if years >= OWN_SHAPE_FROM else -1]
    variety = varieties[turn // (1 + can_hide) % len(varieties)]
    is_free = variety and not any(getattr(options, name) for name in variety)
    return [replace(walls, **variety), walls] if is_free else [walls]
