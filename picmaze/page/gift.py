"""A gift is a page to frame: a maze, a mount of white round it, and its title beneath.

Lengths are points.
"""

from dataclasses import replace

from picmaze.imaging.fonts import bundled_font, font_for_label
from picmaze.imaging.text_forms import one_line
from picmaze.page.sheet import Sheet
from picmaze.page.stage import Stage
from picmaze.scene.shapes import Scene
from picmaze.scene.view import View

#: On a page of the usual width: the title's size, and the depth of its baseline below the maze.
TITLE_SIZE = 36
TITLE_DROP = 62


def without_marks(scene: Scene, view: View) -> Scene:
    """Take the arrow and the star away, if the maze's doors show where to go."""
    # A scene's marks are its pictures. An end with no door, which is None, needs its mark.
    if view.maze.scenery or not all(view.maze.route.doors):
        return scene
    return replace(scene, polygons=tuple(each for each in scene.polygons if each not in view.marks))


def add_gift_title(sheet: Sheet, title: str, view: View, stage: Stage) -> None:
    """Add the title in a light type: just under the maze, or under all that its story has."""
    title = one_line(title)
    font = font_for_label(title, sheet.font or bundled_font("Light"), bold=False)
    _, _, _, bottom = stage.box if stage.story else view.box
    at = complex(sheet.middle, bottom + TITLE_DROP * sheet.scale)
    sheet.write(title, at, TITLE_SIZE * sheet.scale, room=sheet.width, font=font)
