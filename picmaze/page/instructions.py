"""The instructions at the foot of a page of puzzles. Lengths are points.

They have a sentence for each thing that the page's mazes ask of a solver: to find the way, to
collect letters, and to shade the path. Sentences are known by their names in
`options/wording.toml`. If any maze has stepping stones, the last line shows what to do with them.
"""

from collections.abc import Sequence

from picmaze.model.arrays import Box
from picmaze.model.maze import Maze
from picmaze.page import kdp
from picmaze.page.canvas import SLACK
from picmaze.page.layout import (
    COLLECT_LETTERS,
    COLLECT_NUMBERS,
    FROM_ARROW,
    FROM_DOT,
    NOTE_LEADING,
    NOTE_SIZE,
    SHADE_PICTURE,
    SHADE_WORDS,
    STONES_NOTE,
    TO_GOAL,
)
from picmaze.page.sheet import Sheet
from picmaze.scene.colors import stone_color
from picmaze.scene.marks import DISC, SQUARE, mark, rule
from picmaze.scene.shapes import FLUSH_LEFT
from picmaze.subjects.catalogue import catalogue
from picmaze.subjects.titles import errand_of
from picmaze.words.trail import is_of_numbers

#: From the foot of the instructions' box up to their last baseline.
LAST_BASELINE = 5
#: The size of the sentence under a scene, and its height above the bottom margin.
ERRAND_SIZE = 11
ERRAND_RISE = 2.5

#: The stretch of path that shows the rule of the stones: whether each of its cells has one.
EXAMPLE = (False, False, True, True, False)
#: Its cells are this share of the text's size or, if less, this share of the frame's width.
CELL_SIZE = 0.95
MOST_CELL_WIDTH = 1 / 24
#: Cells. The gap before it, its height above the baseline, and the radius of its stones.
EXAMPLE_GAP = 0.6
EXAMPLE_RISE = 0.85
STONE_RADIUS = 0.18


def finding_sentence(mazes: Sequence[Maze]) -> str:
    """Return the name of the first instruction. A character may have taken the star's place."""
    # A start with no door is inside the maze, and is marked by a dot and not by an arrow.
    if not any(maze.route.doors[0] for maze in mazes):
        return FROM_DOT
    return TO_GOAL if any(maze.story.goal for maze in mazes) else FROM_ARROW


def collecting_sentence(mazes: Sequence[Maze]) -> str | None:
    """Return the name of the instruction to collect letters or numbers, if any maze has some."""
    trails = [maze.story.trail for maze in mazes if maze.story.trail]
    if not trails:
        return None
    return COLLECT_NUMBERS if all(map(is_of_numbers, trails)) else COLLECT_LETTERS


def _shading_sentence(mazes: Sequence[Maze]) -> str | None:
    hidden = {maze.route.subject for maze in mazes if maze.route.hides}
    if not hidden:
        return None
    return SHADE_WORDS if hidden == {"words"} else SHADE_PICTURE


def add_instructions(sheet: Sheet, mazes: Sequence[Maze], box: Box) -> None:
    """Add the instructions for these mazes. They stand at the foot of their box."""
    layout = sheet.layout
    finding = None if layout.story_says_the_way else finding_sentence(mazes)
    lines = layout.note(finding, collecting_sentence(mazes), _shading_sentence(mazes))

    _, _, _, bottom = box
    last_baseline = bottom - LAST_BASELINE * layout.zoom
    if any(len(maze.stones) for maze in mazes) and layout.say("stones"):
        _add_rule_of_stones(sheet, last_baseline)
        last_baseline -= STONES_NOTE * layout.zoom
    for number, line in enumerate(lines, 1):
        lines_below = len(lines) - number
        baseline = last_baseline - lines_below * NOTE_LEADING * layout.zoom
        sheet.centred(line, baseline, NOTE_SIZE, sheet.ink)


def add_errand(sheet: Sheet, maze: Maze) -> None:
    """Say who is going where, at the foot of a scene whose title may be just "Land ahoy!".

    It takes the place of the page's number, so only a lone page has it.
    """
    layout = sheet.layout
    scenery = maze.scenery
    if not (scenery and scenery.goal) or layout.last_page > 1 or layout.pages.per_page > 1:
        return
    if layout.paper.is_to_give:  # it has no place for a number
        return
    # A task, a story or the user's own instructions will have said what to do.
    if maze.story.task or maze.story.line or layout.pages.instructions is not None:
        return
    hero = scenery.hero.picture
    goal = scenery.goal.picture
    if not (isinstance(hero, str) and isinstance(goal, str) and {hero, goal} <= set(catalogue())):
        return
    errand = errand_of(catalogue()[hero], catalogue()[goal], layout.paper.language)
    if errand != maze.story.title:
        _, _, _, bottom = sheet.frame
        sheet.centred(errand, bottom - ERRAND_RISE, ERRAND_SIZE, sheet.soft, bold=True)


def _add_rule_of_stones(sheet: Sheet, baseline: float) -> None:
    """Add the sentence that says not to shade them, and after it an example."""
    text = sheet.layout.say("stones")
    size = sheet.layout.sized(NOTE_SIZE)
    cell = min(CELL_SIZE * size, MOST_CELL_WIDTH * sheet.width)
    text_width = min(size * sheet.ems(text), sheet.width - (len(EXAMPLE) + 1) * cell)
    whole_width = text_width + (EXAMPLE_GAP + len(EXAMPLE)) * cell
    start = complex(sheet.middle - whole_width / 2, baseline)
    sheet.write(text, start, size, room=text_width + SLACK, anchor=FLUSH_LEFT)
    _add_example(sheet, start + text_width + complex(EXAMPLE_GAP, -EXAMPLE_RISE) * cell, cell)


def _add_example(sheet: Sheet, corner: complex, cell: float) -> None:
    theme = sheet.look.colors()
    for column, has_stone in enumerate(EXAMPLE):
        centre = corner + complex(column + 0.5, 0.5) * cell
        if has_stone:
            sheet.polygons.append(mark(DISC, centre, STONE_RADIUS * cell, stone_color(theme)))
        else:
            sheet.polygons.append(mark(SQUARE, centre, cell / 2, theme.path[0]))
    for wall_start in (corner, corner + 1j * cell):
        sheet.polygons.append(rule(wall_start, len(EXAMPLE) * cell, kdp.HAIRLINE, sheet.ink))
