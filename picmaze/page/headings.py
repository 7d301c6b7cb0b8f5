"""The lines that stand over a page's mazes. Lengths are points.

    Name ______________________   Date __________       the name line, once on a page

    Maze 3                           Medium * * o       a puzzle's heading, with its level
    Maze 3                              Sea horse       a key's heading, with its caption

An *em* is the size of the text.
"""

from picmaze.colors import WHITE, mix
from picmaze.imaging.text_fitting import ems_of
from picmaze.model.arrays import Box
from picmaze.options.levels import RISING, Level
from picmaze.page import kdp
from picmaze.page.canvas import SLACK
from picmaze.page.layout import HEADING_AND_MARGIN
from picmaze.page.ornaments import Inks, add_pill, pill_width
from picmaze.page.sheet import Item, Sheet
from picmaze.scene.marks import DISC, STAR, mark, rule
from picmaze.scene.shapes import FLUSH_LEFT, FLUSH_RIGHT

#: Ems. The width that a heading gets, even over a narrower maze.
LEAST_WIDTH = 11
#: Ems. Its baseline is this far above the maze's margin.
RISE = 0.2
#: The size of the level's name and of a caption, as shares of the heading's; and the least of both.
LEVEL_SIZE = 0.62
CAPTION_SIZE = 0.9
LEAST_SIZE = 8

# The level's dots, in ems of its name.
DOT_RADIUS = 0.3
#: From one dot to the next, and from the baseline up to their centres.
DOT_SPACING = 0.9
DOT_RISE = 0.32
#: The width that is kept for each, which includes its share of the gap after the name.
DOT_ROOM = 0.97
#: The dots for harder levels are this share of the way from the ink's colour to the paper's.
UNLIT_FADE = 0.8

# A heading's badges, in ems of their words.
#: From the foot of the heading's room up to their middles.
BADGE_RISE = 0.75
STAR_RADIUS = 0.58
STAR_SPACING = 1.35

#: The size of the words on the name line, and the depth of their baseline in its box.
NAME_SIZE = 10
NAME_DROP = 15
#: Where the name's line ends and the date begins, in frame widths to the right of the middle.
NAME_END = 1 / 7
DATE_START = 1 / 6
#: Each word may take this share of its line.
WORD_SHARE = 0.7


def add_heading(
    sheet: Sheet, item: Item, over: Box, size: float, most_width: float, is_key: bool
) -> None:
    """Add a maze's heading above this box. It is as wide as the box, or wider if it must be."""
    layout = sheet.layout
    level = item.maze.recipe.level
    level_size = layout.sized(max(LEAST_SIZE, LEVEL_SIZE * size / layout.zoom))
    caption_size = max(level_size, CAPTION_SIZE * size)

    name = _name_of(sheet, item, is_key)
    name_width = (sheet.ems(name, bold=True) + 1) * size  # with an em of space after it
    if is_key:
        other_width = ems_of(item.caption, item.font or sheet.font) * caption_size
    else:
        other_width = (sheet.ems(layout.say(level.name)) + len(RISING)) * level_size

    left, top, right, _ = over
    wanted = max(LEAST_WIDTH * size, name_width + other_width, right - left)
    width = min(wanted, most_width)
    start = complex((left + right - width) / 2, top - RISE * size)
    end = start + width

    sheet.write(name, start, size, room=width, anchor=FLUSH_LEFT, bold=True)
    if is_key:
        sheet.add_caption(item, end, caption_size, room=width - name_width, anchor=FLUSH_RIGHT)
    else:
        _add_level(sheet, level, end, level_size, room=width - name_width)


def add_badges(sheet: Sheet, item: Item, over: Box, size: float, inks: Inks) -> None:
    """Add a heading over a scene: the maze's number on one pill, and its level on another."""
    left, top, right, _ = over
    y = top - BADGE_RISE * size
    name = _name_of(sheet, item, is_key=False)
    if name:
        middle = complex(left + pill_width(sheet, name, size) / 2, y)
        add_pill(sheet, name, middle, size, inks.deep)
    level = item.maze.recipe.level
    words = sheet.layout.say(level.name)
    if not words:
        return  # the plan has blanked it
    lit = 0 if level.is_gentle else 1 + RISING.index(level.name)
    if item.third:  # the level within this book, so that every book runs from one star to three
        words = sheet.layout.say("level", number=item.third)
        lit = item.third
    stars = len(RISING) if lit else 0
    for star in range(stars):
        centre = complex(right - (stars - star - 0.5) * STAR_SPACING * size, y)
        color = inks.deep if star < lit else mix(inks.deep, WHITE, UNLIT_FADE)
        sheet.polygons.append(mark(STAR, centre, STAR_RADIUS * size, color))
    end = right - stars * STAR_SPACING * size
    middle = complex(end - pill_width(sheet, words, size) / 2, y)
    add_pill(sheet, words, middle, size, inks.pale, inks.deep)


def _name_of(sheet: Sheet, item: Item, is_key: bool) -> str:
    if sheet.layout.puzzles > 1:
        return sheet.layout.say("maze", number=item.number)
    return sheet.layout.say("answer" if is_key else "maze")


def _add_level(sheet: Sheet, level: Level, end: complex, size: float, room: float) -> None:
    """Add the level's name, if there is room, and its dots. A small child's level has no dots."""
    name = sheet.layout.say(level.name)
    if not name:
        return  # the plan has blanked it
    dots = 0 if level.is_gentle else len(RISING)
    dots_width = DOT_ROOM * dots * size
    if sheet.ems(name) * size + dots_width <= room + SLACK:
        sheet.write(name, end - dots_width, size, room=room, color=sheet.soft, anchor=FLUSH_RIGHT)

    unlit = mix(sheet.ink, sheet.paper, UNLIT_FADE)
    for dot in range(dots):
        dots_after = dots - 1 - dot
        centre = end - complex(DOT_RADIUS + DOT_SPACING * dots_after, DOT_RISE) * size
        # Easy lights the first dot, medium two, and hard all three.
        is_lit = level.name in RISING[dot:]
        sheet.polygons.append(mark(DISC, centre, DOT_RADIUS * size, sheet.ink if is_lit else unlit))


def add_name_line(sheet: Sheet, box: Box) -> None:
    """Add the lines on which a pupil writes a name and the date."""
    left, top, right, _ = box
    y = top + sheet.layout.zoom * NAME_DROP
    _, margin = HEADING_AND_MARGIN[sheet.layout.pages.per_page]  # to line up with the mazes
    _add_blank(sheet, "name", left + margin, sheet.middle + NAME_END * sheet.width, y)
    _add_blank(sheet, "date", sheet.middle + DATE_START * sheet.width, right - margin, y)


def _add_blank(sheet: Sheet, wording: str, left: float, right: float, y: float) -> None:
    """Add one of the page's fixed words, and a line after it to write on."""
    word = sheet.layout.say(wording)
    if not word:
        return
    size = sheet.layout.sized(NAME_SIZE)
    width = min(size * sheet.ems(word), WORD_SHARE * (right - left))
    at = complex(left, y)
    sheet.write(word, at, size, room=width + SLACK, color=sheet.soft, anchor=FLUSH_LEFT)
    start = at + width + size / 2
    sheet.polygons.append(rule(start, right - start.real, kdp.HAIRLINE, sheet.soft))
