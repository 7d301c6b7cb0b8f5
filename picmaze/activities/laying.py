"""Lay the tokens that a maze's story calls for."""

from dataclasses import replace

import numpy as np

from picmaze.activities.avoid import with_hazards
from picmaze.activities.cells import Board, too_small_for
from picmaze.activities.collect import with_treasures
from picmaze.activities.quiz import with_questions
from picmaze.activities.trail import with_letters
from picmaze.activities.which import with_false_goals
from picmaze.model.grids.curved import CurvedSquares
from picmaze.model.grids.square_based import squares_of, with_squares
from picmaze.model.maze import Maze, Route
from picmaze.model.scenery import Prop
from picmaze.model.solve import Tree
from picmaze.model.token_places import places_of

#: A prop whose edge is this near to the last cell of a road seems to stand at its end.
AT_A_DEAD_END = 1.1

LAYERS = {
    "collect": with_treasures,
    "avoid": with_hazards,
    "which": with_false_goals,
    "quiz": with_questions,
}


def with_tokens(maze: Maze, tree: Tree) -> tuple[Maze, Tree]:
    """Return the maze with its tokens, and its solved tree.

    Where the task has several goals, the solution may have become longer.
    """
    story = maze.story
    if story.tokens:  # a saved maze has them already
        return maze, tree
    if story.trail:
        return with_letters(Board(maze, tree), story.trail), tree
    if not story.task:
        return maze, tree
    if story.has_many_goals:
        maze, tree = _ending_inside(maze, tree)
    rng = np.random.default_rng(maze.seed)
    maze = LAYERS[story.task.name](Board(maze, tree), story.task, rng)
    return _uncluttered(maze, tree), tree


def _ending_inside(maze: Maze, tree: Tree) -> tuple[Maze, Tree]:
    """Shut the goal's door, and run the solution on to a dead end, like a false goal's."""
    start_door, _ = maze.route.doors
    route = replace(maze.route, doors=(start_door, None))
    if not route.hides:  # a hidden picture must not change
        children = Board(maze, tree).children
        path = tree.path.tolist()
        # At each fork, take the way that goes on furthest.
        while onward := children[path[-1]]:
            path.append(max(onward, key=tree.depth.__getitem__))
        route = Route.plain(maze.mesh, np.array(path), route.doors)
        tree = replace(tree, path=route.cells)
    maze = replace(maze, route=route)

    squares = squares_of(maze.mesh)
    # A curved wall's shape depends on the walls that it joins. The shut door is a new one, so the
    # curves are worked out again.
    if isinstance(squares, CurvedSquares):
        bent = CurvedSquares(squares.inside, squares.posts, maze.standing)
        maze = maze.on(with_squares(maze.mesh, bent))
    if not Board(maze, tree).has_room_for_a_goal(route.cells[-1:]).all():
        raise too_small_for("several goals")
    return maze, tree


def _uncluttered(maze: Maze, tree: Tree) -> Maze:
    """Take from a scene the small things that a token covers, or that could be taken for a goal."""
    if not maze.scenery or not maze.story.task:
        return maze
    centres, radii = places_of(maze)
    # A cell with a depth of 1 has no way onward.
    road_ends = maze.mesh.centres[tree.depth == 1]

    def is_covered(prop: Prop) -> bool:
        return bool((np.abs(centres - prop.centre) < radii + prop.height / 2).any())

    def seems_a_goal(prop: Prop) -> bool:
        is_at_an_end = (np.abs(road_ends - prop.centre) < AT_A_DEAD_END + prop.height / 2).any()
        return bool(is_at_an_end and maze.story.has_many_goals)

    scenery = maze.scenery
    props = tuple(each for each in scenery.props if not (is_covered(each) or seems_a_goal(each)))
    undergrowth = tuple(each for each in scenery.undergrowth if not is_covered(each))
    return replace(maze, scenery=replace(scenery, props=props, undergrowth=undergrowth))
