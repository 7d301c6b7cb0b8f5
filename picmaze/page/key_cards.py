"""The answers of a book that has scenes: even cards under a heading. Lengths are points.

    .----------------------------.
    | (7)  3 shells      (shell) |     The *strip* has the maze's number, its title or its secret's
    |----------------------------|     name, and what a child should have found on the way.
    |         the key            |
    |    (hero)  ->  (goal)      |     A grid maze has its characters below it, or its secret.
    '----------------------------'

A *key* is a maze with its solution drawn in. Lengths are for a page of the usual width.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy import ndimage

from picmaze.colors import BLACK
from picmaze.imaging.text_fitting import shortened
from picmaze.imaging.text_forms import one_line
from picmaze.model.arrays import Box
from picmaze.model.maze import Maze
from picmaze.model.story import Character
from picmaze.options.look import Look
from picmaze.page.canvas import widened
from picmaze.page.landscape import Figurine
from picmaze.page.ornaments import (
    Inks,
    add_number_disc,
    add_pill,
    add_words_within,
    card,
    for_a_pale_card,
    pill_width,
)
from picmaze.page.sheet import Item, Sheet
from picmaze.page.tokens import add_tokens
from picmaze.scene.characters import as_it_hides
from picmaze.scene.colors import Paint
from picmaze.scene.keys import WAY_IN_COLOR, key_of
from picmaze.scene.marks import ARROW, STAR, mark, plate
from picmaze.scene.shapes import Layer
from picmaze.scene.view import View

HEADING_SIZE = 21
#: The radii of the stars on each side of the heading, and the step from each to the next.
STAR_RADII = 11, 8, 5.5
STAR_STEP = 25

ROUND_A_CARD = 2
CORNER = 13
PADDING = 5
STRIP = 32
CAPTION_SIZE = 12.5
#: Ems. A longer one is cut short.
LONGEST_CAPTION = 45
#: The size of a secret's name, and of what was found.
ANSWER_SIZE = 16
#: A grid maze has this much round it, for its arrow and its star.
GRID_MARGIN = 12
#: What stands below it has this share of the card's height.
BELOW_A_GRID = 0.24
ARROW_RADIUS = 11
#: The colour within a hidden picture's outline.
TINT_IN_COLOR = "#ffd978"
TINT_IN_BLACK = "#bdbdbd"


def add_key_cards(sheet: Sheet, items: Sequence[Item], inks: Inks) -> None:
    """Fill a page of keys, in these colours."""
    boxes = sheet.layout.boxes(sheet.number, keys=True)
    _add_heading(sheet, boxes.title, inks)
    for item, slot in zip(items, boxes.slots, strict=False):
        slot = widened(slot, -ROUND_A_CARD)
        # The mazes' layers lie under any polygon, but over a panel.
        sheet.panels += card(slot, CORNER * sheet.scale, inks.deep)
        left, top, right, bottom = widened(slot, -PADDING * sheet.scale)
        below_strip = top + STRIP * sheet.scale
        _add_strip(sheet, item, (left, top, right, below_strip), inks)
        _add_key(sheet, item, (left, below_strip + PADDING * sheet.scale, right, bottom), inks)


def _add_heading(sheet: Sheet, box: Box, inks: Inks) -> None:
    text = sheet.layout.say("answers")
    if not text:
        return
    _, top, _, bottom = box
    size = min(HEADING_SIZE * sheet.scale, (bottom - top) / 2)
    middle = complex(sheet.middle, (top + bottom) / 2 - PADDING / 2)
    add_pill(sheet, text, middle, size, inks.deep)
    for step, radius in enumerate(STAR_RADII, 1):
        out = pill_width(sheet, text, size) / 2 + step * STAR_STEP * sheet.scale
        for centre in (middle - out, middle + out):
            sheet.polygons.append(mark(STAR, centre, radius * sheet.scale, inks.deep))


def _add_strip(sheet: Sheet, item: Item, box: Box, inks: Inks) -> None:
    scale = sheet.scale
    left, top, right, bottom = box
    height = bottom - top
    padding = PADDING * scale
    sheet.panels.append(plate(box, (CORNER - PADDING) * scale, inks.pale))
    centre = complex(left + height / 2, top + height / 2)
    add_number_disc(sheet, item.number, centre, (height - padding) / 2, inks.deep)

    maze = item.maze
    picture = _picture_found_in(maze)
    words = maze.story.trail
    if words:
        width = min(pill_width(sheet, words, ANSWER_SIZE * scale), (right - left) / 2)
        add_words_within(sheet, words, (right - width, top, right, bottom), ANSWER_SIZE, inks.deep)
        right -= width - padding
    if picture:
        place = widened((right - height - padding, top, right, bottom), -padding / 2)
        sheet.polygons += Figurine.within(picture, place).drawn(inks.is_colored)
        right -= height + padding
    task = maze.story.task
    count = maze.answer_in_words if task and task.name == "collect" else ""
    size = ANSWER_SIZE if count or maze.route.hides else CAPTION_SIZE
    place = left + height + padding, top, right - padding, bottom
    title = shortened(one_line(item.key_title), sheet.bold_font, LONGEST_CAPTION)
    add_words_within(sheet, count or title, place, size * scale, BLACK)


def _picture_found_in(maze: Maze) -> Character | None:
    """Return what a child should have counted, or the one of several goals that the way reaches."""
    task = maze.story.task
    if task and task.name == "collect":
        return task.pictures[0]
    reached = maze.story.tokens.get(int(maze.route.cells[-1]))
    return reached.text if task and task.name == "which" and reached else None


def plainer(maze: Maze) -> Maze:
    """Return a scene to colour in without its finest lines, which would clog it when small."""
    scenery = maze.scenery
    if scenery is None or scenery.is_colored:
        return maze
    return replace(maze, scenery=replace(scenery, undergrowth=(), specks=scenery.specks[:0]))


def _add_key(sheet: Sheet, item: Item, box: Box, inks: Inks) -> None:
    maze = item.maze
    look = for_a_pale_card(item.look).over(Look(style="rounded"))
    margin = 0.0
    if not maze.scenery:
        margin = GRID_MARGIN * sheet.scale
        box = _add_pictures_below(sheet, maze, box, inks)
        if inks.is_colored and not item.look.chosen():
            look = replace(look, theme="light", path_color=WAY_IN_COLOR)
    look = look.over(sheet.layout.usual_look)
    view = sheet.view(plainer(maze), look, widened(box, -margin), margin, item.turned)
    key = key_of(view)
    if maze.story.secret and maze.route.doors == ("top", "top") and not len(maze.stones):
        key = replace(key, layers=(_within_the_outline(view, inks), *key.layers))
    sheet.draw(key)
    add_tokens(sheet, view, solved=True)


def _within_the_outline(view: View, inks: Inks) -> Layer:
    """Tint the cells that the way goes round, as a solid shape is easier to name."""
    maze = view.maze
    enclosed = ndimage.binary_fill_holes(maze.route.mask)
    color = TINT_IN_COLOR if inks.is_colored else TINT_IN_BLACK
    # Every cell gets the first colour, which is the only one.
    return view.pen.floor(enclosed, Paint(np.zeros_like(maze.arms), (color,)))


def _add_pictures_below(sheet: Sheet, maze: Maze, box: Box, inks: Inks) -> Box:
    """Add a grid maze's secret, or its hero and its goal, and return the box that they leave."""
    story = maze.story
    pictures = [each for each in (story.start, story.goal) if each]
    if story.secret:
        pictures = [as_it_hides(story.secret, inks.is_colored)]
    if not pictures:
        return box
    left, top, right, bottom = box
    above = bottom - BELOW_A_GRID * (bottom - top)
    width = (right - left) / len(pictures)
    arrow = ARROW_RADIUS * sheet.scale
    for place, picture in enumerate(pictures):
        first = left + place * width
        room = first + 2 * arrow, above, first + width - 2 * arrow, bottom - PADDING * sheet.scale
        figurine = Figurine.within(picture, room, faces=None if story.secret else "right")
        sheet.polygons += figurine.drawn(inks.is_colored, has_halo=False)
    if len(pictures) > 1:
        middle = complex(left + right, above + bottom) / 2
        sheet.polygons.append(mark(ARROW, middle, arrow, inks.deep))
    return left, top, right, above
