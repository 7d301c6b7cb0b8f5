"""A gift is a page to frame: a maze, a mount of white round it, and its title beneath.

The maze is printed in one ink, with a bold outer wall and a floor that pales towards its middle.
Its marks are gold. Lengths are points, unless they say otherwise.
"""

from dataclasses import replace

import numpy as np

from picmaze.colors import mix
from picmaze.imaging.fonts import bundled_font, font_for_label
from picmaze.imaging.text_forms import one_line
from picmaze.model.grids.freeform import FreeformMesh
from picmaze.model.maze import Maze
from picmaze.model.recipe import MazeKind
from picmaze.options.look import Look
from picmaze.page.sheet import Sheet
from picmaze.scene.colors import Paint
from picmaze.scene.figures import Figures, figure_layer
from picmaze.scene.marks import SQUARE, mark, rule
from picmaze.scene.shapes import Layer, Scene
from picmaze.scene.view import View

#: The theme of a shape that has one of its own, if the user chose none.
THEMES_OF_SHAPES = {"heart": "rose"}

#: The shorter side of an A4 page.
USUAL_SIDE = 595
#: On such a page: the title's size, and the depth of its baseline below the maze.
TITLE_SIZE = 46
TITLE_DROP = 66
#: The same for the ornament under it: its depth below that, the length and width of its two rules,
#: and the radius of the diamond between them.
ORNAMENT_DROP = 30
RULE_LENGTH = 62
RULE_WIDTH = 1.1
DIAMOND = 3.4

#: The outer wall, and that of a hub, are this many times as wide as the others.
BOLDER = 2
#: The floor's share of its colour, at the outer wall and furthest from it.
TINTS = 0.66, 0.14


def look_of_a_gift(maze: Maze) -> Look:
    """Return what suits this maze better than the usual look of a gift."""
    return Look(theme=THEMES_OF_SHAPES.get(str(maze.recipe.shape).lower()))


def finely_printed(scene: Scene, view: View) -> Scene:
    """Return the scene of a maze of lanes, with its floor tinted and its outer wall bold."""
    maze = view.maze
    if not isinstance(maze.mesh, FreeformMesh) or maze.coats:
        return scene
    sides = maze.mesh.sides
    is_bold = ((sides < 0) | (sides == maze.mesh.hub)).any(axis=0)
    outer = Figures(maze.mesh.curves[is_bold & maze.standing])
    wall = figure_layer(outer, view.projection, (view.theme.wall,), width=BOLDER * view.wall_width)
    return replace(scene, layers=(_tinted_floor(view), *scene.layers, wall))


def _tinted_floor(view: View) -> Layer:
    """Colour each lane a little more palely than the one outside it. A hub is left bare."""
    from picmaze.lanes.mesh import lane_numbers  # scipy is slow to import

    mesh = view.maze.mesh
    is_tinted = mesh.inside.copy()
    if mesh.hub is not None:
        is_tinted[mesh.hub] = False
    lanes = lane_numbers(mesh) * is_tinted
    tint, _ = view.theme.path
    if view.maze.recipe.kind == MazeKind.NAME:  # shades would be patchy where its strokes meet
        lanes = np.zeros_like(lanes)
    shares = np.linspace(*TINTS, lanes.max() + 1)
    colors = tuple(mix(view.theme.paper, tint, share) for share in shares)
    return view.pen.floor(is_tinted, Paint(lanes.astype(np.uint8), colors))


def add_gift_title(sheet: Sheet, title: str, view: View, scene: Scene) -> None:
    """Add the title in italics and an ornament, under the maze and all that stands round it."""
    title = one_line(title)
    if not title:
        return
    font = font_for_label(title, sheet.font or bundled_font("SemiboldIt"), bold=False)
    _, _, _, bottom = view.box
    bottom = max([bottom, *(polygon.points[:, 1].max() for polygon in scene.polygons)])
    scale = min(sheet.size) / USUAL_SIDE
    at = complex(sheet.middle, bottom + TITLE_DROP * scale)
    # A shape that has colours of its own lends them to its title.
    color = view.theme.wall if look_of_a_gift(view.maze).theme == view.look.theme else None
    sheet.write(title, at, TITLE_SIZE * scale, room=sheet.width, font=font, color=color)

    middle = at + 1j * ORNAMENT_DROP * scale
    gold = view.theme.goal
    sheet.polygons.append(mark(SQUARE * np.exp(0.25j * np.pi), middle, DIAMOND * scale, gold))
    for left in (-4 * DIAMOND - RULE_LENGTH, 4 * DIAMOND):
        start = middle + left * scale
        sheet.polygons.append(rule(start, RULE_LENGTH * scale, RULE_WIDTH * scale, gold))
