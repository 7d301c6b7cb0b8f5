"""Where an age leaves the kind of maze to picmaze: the kinds to try, in order."""

from dataclasses import replace
from typing import Any

from picmaze.options.maze import SQUARED, Options
from picmaze.pipeline.request import Request

#: In years. A younger child would not see a picture in a coloured path.
HIDDEN_FROM = 7
#: In years. Before this, a picture's own outline holds too few cells.
OWN_SHAPE_FROM = 9

# The varieties of maze in the walls. With none of them, the corridors flow round the picture.
CIRCLE = {"shape": "circle"}
OWN_SHAPE = {"shape": "picture"}
SQUARES = {"grid": "square"}
HEXAGONS = {"grid": "hex"}
#: The varieties that a book's pages try, a list for each page in turn. No page's first choice is
#: that of the page before or after it.
TURNS: tuple[list[dict[str, Any]], ...] = (
    [],
    [CIRCLE, OWN_SHAPE, HEXAGONS],
    [SQUARES, HEXAGONS],
    [],
    [HEXAGONS, SQUARES],
    [OWN_SHAPE, CIRCLE, SQUARES],
)


def is_a_scene(request: Request, options: Options) -> bool:
    """Roads make a scene whenever there is someone to walk them."""
    has_characters = request.story.start_picture or request.story.goal_picture
    wants_roads = options.picture_in == "scene" or options.grid == "roads"
    return wants_roads and bool(has_characters or not request.source.is_plain)


def kinds_to_try(request: Request) -> list[Options]:
    """Return a version of the request's options for each kind of maze to try, the best first."""
    options = request.options
    source = request.source
    age = options.level.age
    if age is None or options.picture_in or source.is_plain or source.finished is not None:
        return [options]
    if options.grid == "roads":
        return [options]
    in_walls = replace(options, picture_in="walls")
    is_squared = options.grid is None or options.grid in SQUARED
    can_hide = age >= HIDDEN_FROM and is_squared and options.shape != "picture"
    if not request.in_a_book:
        return [options, in_walls] if can_hide else [in_walls]
    if source.picture is None:
        # A class's names must all be alike. Hidden, "Jo" has few steps, and "Alexandra" no room.
        return [in_walls]

    # A book's seeds count up page by page. Unlike a page's number, a seed stays when pages move.
    turn = options.seed or 0
    kinds = [options] if can_hide and turn % 2 else []
    for variety in TURNS[turn % len(TURNS)]:
        is_too_young = variety == OWN_SHAPE and age < OWN_SHAPE_FROM
        if not is_too_young and variety.keys().isdisjoint(options.given()):
            kinds.append(replace(in_walls, **variety))
    return [*kinds, in_walls]
