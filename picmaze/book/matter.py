"""A book's front and back matter: its title page, copyright page, dividers and index.

The title page and the dividers are decorated with a *border*: a long, low maze, solved, with two of
the book's characters at its ends. Lengths are points, on a page of the usual width.
"""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil

from picmaze.book.contents import INDEX_LEADING, INDEX_TOP, Page, index_shape
from picmaze.book.examples import border, scene_example
from picmaze.colors import mix
from picmaze.model.maze import Maze
from picmaze.model.story import Story
from picmaze.options.look import Look
from picmaze.page import kdp
from picmaze.page.canvas import Column, height_of
from picmaze.page.layout import Layout
from picmaze.page.sheet import LEAST_DISPLAY_SIZE, TEXT_WIDTH, USUAL_WIDTH, Display, Item, Sheet
from picmaze.page.stage import Stage
from picmaze.scene.marks import rule
from picmaze.scene.shapes import FLUSH_LEFT, FLUSH_RIGHT

TITLE = Display(size=58, most_height=0.3, bold=True)
SUBTITLE = Display(size=22, most_height=0.14)
AUTHOR = Display(size=24, most_height=0.12)
#: On a divider: "Part 2", the section's name, and "Mazes 11 to 20".
PART = Display(size=20, most_height=0.08)
SECTION_NAME = Display(size=48, most_height=0.3, bold=True)
SPAN = Display(size=17, most_height=0.08)
OWNER_SIZE = 14
COPYRIGHT_SIZE = 9.5
#: The unit of the gaps between those.
GAP = 14

#: The border, and the line for the owner's name, take this share of the frame's width.
BORDER_WIDTH = 0.66
BORDER_MARGIN = 22
#: Its characters have this share of their usual size.
BORDER_CHARACTERS = 0.7
#: In black ink, its solution is this share of the way from the usual grey to the paper.
BORDER_PATH_FADE = 0.45
#: The roads across and down a title page's scene, and the most of its blank height that it takes.
TITLE_SCENE = 10 + 7j
MOST_OF_THE_BLANK = 0.7
#: This share of a page's blank height goes above the words, where the eye expects the middle.
BLANK_ABOVE = 0.4

INDEX_SIZE = 11
# These are in ems of that. Each of the index's columns has one em free on either side.
#: From where a line begins to the end of its number, and the most that the number may take.
NUMBER_END = 2.2
NUMBER_ROOM = 3
#: From where a line begins to its caption.
CAPTION_START = 3
#: From its baseline down to the faint rule under it.
RULE_DROP = 0.5
#: That rule is this share of the way from the ink's colour to the paper's.
RULE_FADE = 0.85


def set_title_page(sheet: Sheet, characters: Story, scene: Maze | None) -> None:
    """A book that has a `scene` shows another like it, in place of the border."""
    pages = sheet.layout.pages
    gap = GAP * sheet.scale
    title = sheet.display(pages.title, TITLE)
    subtitle = sheet.display(pages.subtitle, SUBTITLE)
    author = replace(sheet.display(pages.author, AUTHOR), color=sheet.ink)
    above: Column = [title, gap, subtitle, 2 * gap]
    if scene:
        _set_round_a_scene(sheet, above, below=[2 * gap, author], like=scene)
    else:
        _set_round_a_border(sheet, above, below=[4 * gap, author], characters=characters, seed=0)
    if sheet.layout.for_children:
        _add_owners_line(sheet)


def _add_owners_line(sheet: Sheet) -> None:
    """Add "This book belongs to", over a line to write on."""
    words = sheet.layout.say("belongs")
    if not words:
        return
    gap = GAP * sheet.scale
    _, _, _, bottom = sheet.frame
    y = bottom - gap
    size = max(LEAST_DISPLAY_SIZE, OWNER_SIZE * sheet.scale)
    sheet.centred(words, y - 3 * gap, size, sheet.soft)
    length = BORDER_WIDTH * sheet.width
    start = complex(sheet.middle - length / 2, y)
    sheet.polygons.append(rule(start, length, kdp.HAIRLINE, sheet.soft))


def set_copyright(sheet: Sheet) -> None:
    """It stands in small type at the foot of its page."""
    left, top, _, bottom = sheet.frame
    inset = (1 - TEXT_WIDTH) / 2 * sheet.width
    size = sheet.layout.sized(COPYRIGHT_SIZE)
    text = sheet.block(sheet.layout.pages.copyright, size, sheet.width - 2 * inset, sheet.height)
    text_top = max(top, bottom - text.height - inset)
    sheet.stack([text], left + inset, text_top, anchor=FLUSH_LEFT)


def set_divider(sheet: Sheet, page: Page, characters: Story) -> None:
    """A section that has no name is headed by its number alone."""
    section = page.section
    assert section
    gap = GAP * sheet.scale
    numbered = sheet.layout.say("part", number=section.number) if section.number else ""
    part = sheet.display(numbered if section.name else "", PART)
    name = sheet.display(section.name or numbered, SECTION_NAME)
    span = sheet.display(_span_of(page.puzzles, sheet.layout), SPAN)
    above: Column = [part, gap / 3, name, gap]
    seed = section.number or 0
    _set_round_a_border(sheet, above, below=[gap, span], characters=characters, seed=seed)


def _span_of(puzzles: range, layout: Layout) -> str:
    """Return words like "Mazes 11 to 20" for these puzzles, which are counted from 0."""
    if not puzzles:
        return ""
    first = puzzles[0] + 1
    last = puzzles[-1] + 1
    if first == last:
        return layout.say("maze", number=last)
    return layout.say("mazes", first=first, last=last)


def _set_round_a_border(
    sheet: Sheet, above: Column, below: Column, characters: Story, seed: int
) -> None:
    maze = border(seed)
    rows, columns = maze.mesh.extent
    maze_width = BORDER_WIDTH * USUAL_WIDTH * sheet.scale
    margin = BORDER_MARGIN * sheet.scale
    height = maze_width * rows / columns + 2 * margin
    # A story with no characters is false. With some, they need the room at the maze's two ends.
    width = sheet.width if characters else maze_width + 2 * margin

    _, frame_top, _, _ = sheet.frame
    blank = sheet.height - height_of([*above, height, *below])
    top = sheet.stack(above, sheet.middle, frame_top + BLANK_ABOVE * blank)

    box = sheet.middle - width / 2, top, sheet.middle + width / 2, top + height
    scale = BORDER_CHARACTERS * sheet.scale
    stage = Stage(characters, maze.route.doors, box, margin, scale, least_text=None)
    view = sheet.view(maze, _border_look(sheet), stage.room, stage.margin)
    sheet.draw(stage.dressed(view, view.answer(), solved=True))
    sheet.stack(below, sheet.middle, top + height)


def _set_round_a_scene(sheet: Sheet, above: Column, below: Column, like: Maze) -> None:
    width = TEXT_WIDTH * USUAL_WIDTH * sheet.scale
    blank = sheet.height - height_of([*above, *below])
    height = min(width * TITLE_SCENE.imag / TITLE_SCENE.real, MOST_OF_THE_BLANK * blank)
    _, frame_top, _, _ = sheet.frame
    top = sheet.stack(above, sheet.middle, frame_top + BLANK_ABOVE * (blank - height))
    box = sheet.middle - width / 2, top, sheet.middle + width / 2, top + height
    sheet.draw(sheet.view(scene_example(like, TITLE_SCENE), sheet.look, box, marks=0).puzzle())
    sheet.stack(below, sheet.middle, top + height)


def _border_look(sheet: Sheet) -> Look:
    path_color, _ = sheet.look.colors().path
    if sheet.look.theme == "print":
        path_color = mix(path_color, sheet.paper, BORDER_PATH_FADE)
    return replace(sheet.look, style="rounded", wall_width=None, path_color=path_color)


def set_index(sheet: Sheet, items: Sequence[Item]) -> None:
    """List these puzzles' numbers and captions, in columns of equal length."""
    layout = sheet.layout
    sheet.add_number()
    sheet.add_title(layout.say("index"))
    columns, _ = index_shape(layout)
    rows = ceil(len(items) / columns)
    column_width = sheet.width / columns
    size = layout.sized(INDEX_SIZE)
    left, top, _, _ = sheet.frame
    for place, item in enumerate(items):
        column, row = divmod(place, rows)
        x = left + column * column_width + size
        baseline = top + layout.zoom * (INDEX_TOP + row * INDEX_LEADING)
        _add_index_line(sheet, item, complex(x, baseline), size, width=column_width - 2 * size)


def _add_index_line(sheet: Sheet, item: Item, start: complex, size: float, width: float) -> None:
    number_end = start + NUMBER_END * size
    sheet.write(
        str(item.number), number_end, size, room=NUMBER_ROOM * size, anchor=FLUSH_RIGHT, bold=True
    )
    indent = CAPTION_START * size
    sheet.add_caption(item, start + indent, size, room=width - indent, anchor=FLUSH_LEFT)
    faint = mix(sheet.ink, sheet.paper, RULE_FADE)
    sheet.polygons.append(rule(start + 1j * RULE_DROP * size, width, kdp.HAIRLINE, faint))
