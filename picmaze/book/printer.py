"""Turn a book's list of pages into scenes, by handing each page to the code that sets its kind."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from picmaze.book.contents import Page
from picmaze.book.examples import characters_of, first_scene, pair_in
from picmaze.book.how_to import HowTo
from picmaze.book.matter import set_copyright, set_divider, set_index, set_title_page
from picmaze.model.maze import Maze
from picmaze.options.look import Look
from picmaze.page.layout import Layout
from picmaze.page.pages import maze_pages
from picmaze.page.sheet import Item, Sheet
from picmaze.scene.shapes import Scene


@dataclass(frozen=True)
class Printer:
    layout: Layout
    look: Look
    #: The book's puzzles, by their index.
    items: Mapping[int, Item]
    #: The page on which their answers, the keys, begin, if those are in the same PDF.
    keys_at: int | None

    def just_for(self, page: Page) -> "Printer":
        """Return one that has only this page's puzzles, and so is quick to send to a worker."""
        return replace(self, items={index: self.items[index] for index in page.puzzles})

    def scenes(self, pages: Iterable[Page]) -> Iterator[Scene]:
        """Yield them one at a time, so that a long book is never all in memory."""
        for page in pages:
            items = [self.items[index] for index in page.puzzles]
            if page.holds in ("puzzles", "keys"):
                keys = page.holds == "keys"
                yield from maze_pages(items, self.layout, self.look, page.number, keys)
            else:
                yield self._other_page(page, items)

    def _other_page(self, page: Page, items: Sequence[Item]) -> Scene:
        layout = self.layout.for_keys()  # like a key, it is not folded, nor spread over tiles
        mazes = [item.maze for item in items]
        if layout.takes_a_landscape and page.holds in ("title", "how_to", "certificate"):
            illustrated = self._illustrated(Sheet(layout, self.look, page.number), page, mazes)
            if illustrated:
                return illustrated
        if page.holds == "how_to":
            return HowTo(layout, self.look, page.number).explaining(mazes, self.keys_at)
        sheet = Sheet(layout, self.look, page.number)
        characters = pair_in(map(characters_of, mazes))
        match page.holds:
            case "title":
                # It takes after the book's last scene, as the cover takes after the first.
                set_title_page(sheet, characters, first_scene(reversed(mazes)))
            case "copyright":
                set_copyright(sheet)
            case "divider":
                set_divider(sheet, page, characters)
            case "index":
                set_index(sheet, items)
            case "certificate":
                _set_certificate(sheet, mazes)
        return sheet.scene()

    def _illustrated(self, sheet: Sheet, page: Page, mazes: Sequence[Maze]) -> Scene | None:
        """Return a page that is set in a landscape of the book's topic, if it has one."""
        from picmaze.book.decor import Decor  # these need scipy, which is slow to import
        from picmaze.book.illustrated import set_illustrated_certificate, set_illustrated_title
        from picmaze.book.illustrated_how_to import set_illustrated_how_to

        decor = Decor.of(mazes, self.look)
        if not decor:
            return None
        if page.holds == "title":
            set_illustrated_title(sheet, decor)
        elif page.holds == "how_to":
            set_illustrated_how_to(sheet, decor, mazes, self.keys_at)
        else:
            set_illustrated_certificate(sheet, decor)
        return sheet.scene()


def _set_certificate(sheet: Sheet, mazes: Sequence[Maze]) -> None:
    from picmaze.book.certificate import set_certificate  # fontTools is slow to import

    starts = [characters_of(maze).start for maze in mazes]
    heroes = dict.fromkeys(start for start in starts if isinstance(start, str))
    is_colored = any(maze.scenery.is_colored for maze in mazes if maze.scenery)
    set_certificate(sheet, list(heroes), is_colored)
