"""Set the pages that have mazes on them, as scenes: puzzles, or their answers, the *keys*.

`Layout` has already said where each part of the page goes. This fills those boxes. Lengths are
points.

`room.cell` is the width of a cell that the user chose, or None. A story is true if it has anything
in it, such as a title or characters.
"""

from collections.abc import Sequence
from dataclasses import replace

from picmaze.model.arrays import Box
from picmaze.model.maze import Maze
from picmaze.model.story import Story
from picmaze.options.look import Look
from picmaze.options.paper import MM, Paper
from picmaze.page import kdp
from picmaze.page.canvas import widened
from picmaze.page.card import add_fold_marks, inside_of_card
from picmaze.page.card_front import dress_the_front
from picmaze.page.gift import add_gift_title, finely_printed, look_of_a_gift
from picmaze.page.headings import add_badges, add_heading, add_name_line
from picmaze.page.instructions import add_errand, add_instructions
from picmaze.page.layout import Layout
from picmaze.page.occupant import Occupant
from picmaze.page.ornaments import Inks, for_a_pale_card, inks_for
from picmaze.page.sheet import Item, Sheet
from picmaze.page.stage import Stage
from picmaze.page.tiles import tiles_of
from picmaze.scene.keys import key_of
from picmaze.scene.shapes import Scene
from picmaze.scene.view import View

#: Over puzzles with titles of their own: the size of the book's, and the depth of its baseline.
SMALL_TITLE_SIZE = 13
SMALL_TITLE_DROP = 14
#: Cells. Outside a print shop, lines may be this thin, so that a very fine maze is not solid black.
FINE_LINE = 1 / 6
#: A maze whose paper has another colour than the page stands on a panel. These are shares of the
#: maze's margin: how far the panel reaches beyond its cells, and the radius of the panel's corners.
PANEL_REACH = 0.9
PANEL_CORNER = 0.5


def lone_sheet(maze: Maze, paper: Paper, look: Look, solved: bool) -> list[Scene]:
    """Return the pages for one maze that is in no book."""
    item = Item(number=1, maze=maze, look=look)
    return maze_pages([item], Layout.lone(paper), look, number=1, keys=solved)


def maze_pages(
    items: Sequence[Item], layout: Layout, look: Look, number: int, keys: bool
) -> list[Scene]:
    """Return the page with this number that shows these puzzles, or their keys.

    That is one scene; or two for a card with a message; or, for a poster, a map and its tiles.
    """
    if keys:
        layout = layout.for_keys()
    first = items[0].maze
    shares_the_page = layout.pages.per_page > 1 or (keys and layout.keys_per_page > 1)
    if not shares_the_page:
        layout = layout.holding(Occupant.of(first))

    # In a book, a wide maze turns on its page. A lone sheet or a card turns as a whole.
    if not layout.page_turns:
        items = [replace(item, turned=_needs_turning(item, layout)) for item in items]
    elif layout.paper.is_to_give or layout.puzzles == 1:
        layout = _turned_to_suit(layout, first)

    page = _MazePage(layout, look, number, keys).filled(items)
    if layout.paper.tile:
        return tiles_of(page, layout)
    if layout.paper.message:
        return [page, inside_of_card(layout, look)]
    return [page]


def _turned_to_suit(layout: Layout, maze: Maze) -> Layout:
    """Turn the whole page, if that makes the maze's cells wider."""
    room = layout.holding(Occupant.of(maze)).room()
    return layout.turned() if room.turns(maze.mesh.extent) else layout


def _needs_turning(item: Item, layout: Layout) -> bool:
    """Whether the maze is too cramped upright, and is better on its side.

    It is judged as a puzzle, so that its key lies the same way.
    """
    maze = item.maze
    room = layout.with_cell(item.cell).holding(Occupant.of(maze)).room()
    upright_passage = room.upright().cell_of(maze.mesh.extent) * maze.mesh.passage
    least_passage = room.cell or maze.recipe.level.grids.least_cell_mm * MM
    return upright_passage < least_passage and room.turns(maze.mesh.extent)


def _first_inks(items: Sequence[Item]) -> Inks | None:
    """Return the colours of the first maze that has a setting, if any has."""
    return next(filter(None, (inks_for(item.maze, item.look) for item in items)), None)


class _MazePage(Sheet):
    def __init__(self, layout: Layout, look: Look, number: int, keys: bool) -> None:
        super().__init__(layout, look, number)
        self._keys = keys
        #: Keys that share a page have no room for their stories, but for the secret.
        self._has_small_keys = keys and layout.keys_per_page > 1

    def filled(self, items: Sequence[Item]) -> Scene:
        boxes = self.layout.boxes(self.number, self._keys)
        mazes = [item.maze for item in items]
        inks = _first_inks(items) if self.layout.takes_a_landscape else None
        self.add_number(inks.deep if inks else None)
        if inks and self._has_small_keys:
            from picmaze.page.key_cards import add_key_cards  # scipy is slow to import

            add_key_cards(self, items, inks)
            return self.scene()
        if self.layout.paper.card:
            dress_the_front(self, mazes[0].story.title, boxes.title)
            add_fold_marks(self)
        self._add_page_title(mazes)
        if self.layout.style.has_instructions and not self._keys:
            if self.layout.pages.name_line:
                add_name_line(self, boxes.name_line)
            if not self.layout.first_stage.has_a_landscape:
                add_instructions(self, mazes, boxes.instructions)
                add_errand(self, mazes[0])
        for item, slot in zip(items, boxes.slots, strict=False):
            self._add_maze(item, slot)
        return self.scene()

    def _add_page_title(self, mazes: Sequence[Maze]) -> None:
        """If every maze shows a title of its own, the page's is smaller, or is not repeated."""
        title = self.layout.title(self._keys)
        own_titles = [maze.story.title for maze in mazes]
        if self._has_small_keys or not all(own_titles):
            self.add_title(title)
        elif title not in own_titles:
            _, top, _, _ = self.frame
            baseline = top + SMALL_TITLE_DROP * self.layout.zoom
            self.centred(title or "", baseline, SMALL_TITLE_SIZE, self.soft, bold=True)

    def _add_maze(self, item: Item, slot: Box) -> None:
        """Add one puzzle or key to its slot, with its story and its heading."""
        maze = item.maze
        story = Story(font=maze.story.font) if self._has_small_keys else maze.story
        layout = self.layout.holding(replace(Occupant.of(maze), story=story))
        spacing = layout.spacing(self._keys)
        stage = layout.stage(slot, self._keys)
        if self._keys:
            with_secret = replace(stage.story, secret=maze.story.secret)
            stage = replace(stage, story=with_secret).for_an_answer()
        view = self._view_of(item, stage, spacing.marks)

        inks = inks_for(maze, item.look)
        if inks and stage.has_a_landscape:
            from picmaze.page.board import add_board  # scipy and fontTools are slow to import

            add_board(self, stage, view, inks)
        else:
            self._add_on_stage(item, layout, stage, view)

        if spacing.heading and inks and layout.takes_a_landscape and not self._keys:
            add_badges(self, item, stage.box, spacing.heading, inks)
        elif spacing.heading:
            # The heading goes over all of the story, or else just over the maze.
            left, top, right, bottom = widened(stage.box, -spacing.margin) if story else view.box
            with_top_margin = left, top - spacing.margin, right, bottom
            slot_left, _, slot_right, _ = slot
            add_heading(
                self,
                item,
                over=with_top_margin,
                size=spacing.heading,
                most_width=slot_right - slot_left,
                is_key=self._keys,
            )

    def _add_on_stage(self, item: Item, layout: Layout, stage: Stage, view: View) -> None:
        """Add a maze and its story, on a panel if its paper is not the page's."""
        if view.theme.paper != self.paper:
            panel = widened(view.box, PANEL_REACH * stage.margin)
            # The story's words have the theme's colours, and may not show on the page itself. So
            # the panel goes under them too. A book's own `tint` has dark ones, and needs none.
            if stage.story and not item.tint.chosen():
                panel = stage.box
            self.panel(panel, view.theme.paper, PANEL_CORNER * stage.margin)
        scene = key_of(view) if self._keys else view.puzzle()
        dressed = stage.dressed(view, scene, solved=self._keys)
        if layout.style.is_a_fine_print and not self._keys:
            dressed = finely_printed(dressed, view)
        if layout.style.title_beneath:
            add_gift_title(self, layout.occupant.story.title, view, dressed)
        self.draw(dressed)

    def _view_of(self, item: Item, stage: Stage, marks: float) -> View:
        """Place a maze on its stage, in its own look over those that the page would give it."""
        # Rounded walls suit children, but would blur a picture that is hidden among fine cells.
        # A story has a `secret`, to show on its key, only where that picture is a child's.
        is_finely_hidden = item.maze.route.hides and not item.maze.story.secret
        is_playful = (
            self.layout.for_children and self.layout.style.is_playful and not is_finely_hidden
        )
        look = item.look.over(Look(style="rounded")) if is_playful else item.look
        if not self._keys:
            look = look.over(item.tint)
        if self.layout.style.is_a_fine_print:
            look = look.over(look_of_a_gift(item.maze))
        look = look.over(self.layout.usual_look)
        if stage.has_a_landscape:
            look = for_a_pale_card(look)
        view = self.view(item.maze, look, stage.room, marks, item.turned)
        if not self.layout.pages.kdp:
            view = replace(view, hairline=min(kdp.HAIRLINE, FINE_LINE * view.pitch))
        if self._has_small_keys:  # at the top of its room, so that a row's headings stand level
            left, _ = view.corner
            _, top, _, _ = stage.room
            view = replace(view, corner=(left, top))
        return view
