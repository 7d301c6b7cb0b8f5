"""Build a book from its plan: check it, make its mazes, and write its PDFs.

Making the mazes is slow, so all that could go wrong is tried before they are waited for: the files'
names, the titles and fonts, and the cover's picture. The same workers then draw the pages.
"""

import io
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import IO, TYPE_CHECKING

from picmaze.book.cache import MazeCache
from picmaze.book.contents import Page, paginated
from picmaze.book.examples import hidden_example
from picmaze.book.mazes import MadeMazes, gather_mazes, start_mazes
from picmaze.book.plan import Plan
from picmaze.book.printer import Printer
from picmaze.book.tints import tint_of
from picmaze.errors import PicmazeError, Problem
from picmaze.imaging.fonts import font_for, font_for_label, without_emoji
from picmaze.imaging.text_forms import plain_text
from picmaze.model.maze import Maze
from picmaze.options.levels import RISING
from picmaze.output.files import FileSet
from picmaze.output.names import FileName, Target, companion, format_of, target_of
from picmaze.output.vector.pdf import About, write_pdf
from picmaze.output.vector.pdf_drawing import PdfPage, pdf_page
from picmaze.page import kdp
from picmaze.page.layout import Layout
from picmaze.page.occupant import Occupant
from picmaze.page.sheet import Item
from picmaze.system.identities import Identity, identities
from picmaze.system.workers import Progress, Workers, all_or_raise

if TYPE_CHECKING:
    from picmaze.book.cover_maze import CoverMaze


@dataclass(frozen=True)
class Book:
    """What `sheets` wrote, and what it could not."""

    files: list[Path]
    puzzles: int
    pages: int
    seed: int
    warnings: list[Problem] = field(default_factory=list)
    #: A line for each source that was left out.
    failures: list[Problem] = field(default_factory=list)
    #: The pictures in a folder that were skipped, because picmaze wrote them.
    passed_over: list[Path] = field(default_factory=list)
    #: The page of the PDF that each puzzle is on, from 0.
    puzzle_pages: list[int] = field(default_factory=list)


@dataclass(frozen=True)
class BookDraft:
    """A book whose mazes are made and whose pages are counted, though none is drawn yet."""

    plan: Plan
    layout: Layout
    #: The pages of each PDF but the cover.
    volumes: list[list[Page]]
    made: MadeMazes
    #: The maze for the cover, if the user chose its picture.
    front: "CoverMaze | None"

    @cached_property
    def items(self) -> list[Item]:
        return _items(self.plan, self.made.mazes)

    def report(self) -> Book:
        """Return all that there is to say of it, before any file is written."""
        return Book(
            files=[],
            puzzles=len(self.items),
            pages=len(self.volumes[0]),
            seed=self.plan.options.seed or 0,
            warnings=self.made.warnings + _binding_warnings(self.plan, self.layout),
            failures=self.made.failures,
            puzzle_pages=_puzzle_pages(self.volumes[0]),
        )

    def drawn(self, pages: Iterable[Page], workers: Workers) -> Iterator[PdfPage]:
        """Set the workers to draw a volume, or some of its pages. Returns its sheets, in order."""
        printer = _printer(self.plan, self.layout, self.items, self.volumes)
        jobs = [(printer.just_for(page), page) for page in pages]
        return chain.from_iterable(all_or_raise(workers.run(_draw, jobs)))

    def write_drawn(self, sheets: Iterable[PdfPage], file: IO[bytes]) -> int:
        """Write them as a PDF, and return how many there were."""
        in_black_ink = self.plan.pages.kdp and self.plan.stock(self.layout) in kdp.BLACK_INK
        return self._write(sheets, file, in_black_ink)

    def write_pages(self, pages: Iterable[Page], file: IO[bytes]) -> int:
        """Draw and write some pages, all in this process."""
        with Workers(1) as alone:
            return self.write_drawn(self.drawn(pages, alone), file)

    def cover_size(self) -> tuple[float, float]:
        from picmaze.book.covering import blank_cover

        return blank_cover(self.plan, self.layout, self.plan.has_secrets).size

    def drawn_cover(self) -> PdfPage:
        from picmaze.book.covering import finished_cover

        return pdf_page(finished_cover(self.plan, self.layout, self.made.mazes, self.front))

    def write_cover(self, file: IO[bytes], drawn: PdfPage | None = None) -> None:
        """Write the cover's PDF. It is drawn here, unless a worker has done that."""
        self._write([drawn or self.drawn_cover()], file, in_black_ink=False)

    def _write(self, sheets: Iterable[PdfPage], file: IO[bytes], in_black_ink: bool) -> int:
        pages = self.plan.pages
        about = About(pages.title, pages.author, self.plan.paper.language)
        metadata = None if pages.kdp else about  # KDP asks for none
        return write_pdf(sheets, file, self.layout.font, metadata, in_black_ink)


def _draw(job: tuple[Printer, Page]) -> list[PdfPage]:
    """Return a page's sheets: one, but for a card or a poster. This may run in another process."""
    printer, page = job
    return [pdf_page(scene) for scene in printer.scenes([page])]


def build(
    plan: Plan, output: Target, files: FileSet, workers: Workers, progress: Progress | None
) -> tuple[Book, list[Item]]:
    """Write the PDFs into `files`, which the caller commits. Returns a report, and the puzzles."""
    workers.get_ready(_draw, len(plan.entries))  # they start while the pages are laid out
    targets = _reserve_targets(plan, plan.layout(), output, files)
    draft = drafted(plan, workers, progress)
    covers = workers.run(BookDraft.drawn_cover, [draft] if plan.extras.cover else [])
    volumes = [draft.drawn(pages, workers) for pages in draft.volumes]
    for cover in all_or_raise(covers):
        with files.open(targets[-1], reserved=True) as file:
            draft.write_cover(file, cover)
    page_counts = []
    # There is one target more than the volumes if there is a cover, which comes last.
    for sheets, target in zip(volumes, targets, strict=False):
        with files.open(target, reserved=True) as file:
            page_counts.append(draft.write_drawn(sheets, file))
    return replace(draft.report(), pages=page_counts[0]), draft.items


def drafted(
    plan: Plan, workers: Workers, progress: Progress | None, cache: MazeCache | None = None
) -> BookDraft:
    """Check a plan, and make those of its mazes that are not in the cache."""
    sections = plan.sections()
    layout, volumes = paginated(plan.layout(), sections)
    results = start_mazes(plan, layout, workers, cache)
    check_printable(plan, layout, volumes)
    front = None
    # The user's own picture may be bad, so it is tried now. Any other cover waits for the mazes.
    if plan.extras.cover and plan.pages.cover_picture:
        from picmaze.book.covering import front_maze

        front = front_maze(plan, layout, mazes={})

    made = gather_mazes(plan, results, progress)
    # Only now is it known what saved mazes need of a page, and which entries are left out.
    layout = layout.suiting([Occupant.of(maze) for maze in made.mazes.values()])
    layout, volumes = paginated(layout, [sections[index] for index in made.mazes])
    return BookDraft(plan, layout, volumes, made, front)


def inputs_of(plan: Plan) -> frozenset[Identity]:
    """Return every file that the plan reads, so that no output replaces one."""
    named = {*plan.pages.files(), *plan.options.files()}
    sources: set[Identity] = set()
    for entry in plan.entries:
        named.update(entry.options.files(), entry.story.files())
        sources.update(entry.source.inputs)
    return identities(*named) | sources


def check_printable(plan: Plan, layout: Layout, volumes: list[list[Page]]) -> None:
    """Set a page of each kind, so that a bad title or font fails before the work, not after."""
    for text in (plan.pages.title, plan.pages.instructions):
        font_for(without_emoji(plain_text(text or "")), layout.font, "Regular")
    _check_captions(plan)

    # No maze is made yet, so a small fixed one takes the place of each.
    stand_in = hidden_example(stones=True)
    items = [Item(number, stand_in, plan.look) for number in range(1, len(plan.entries) + 1)]
    one_of_each = {(page.holds, page.section): page for volume in volumes for page in volume}
    scenes = list(_printer(plan, layout, items, volumes).scenes(one_of_each.values()))
    if plan.extras.cover:
        from picmaze.book.covering import blank_cover

        scenes.append(blank_cover(plan, layout, plan.has_secrets).scene())
    write_pdf(map(pdf_page, scenes), io.BytesIO(), layout.font)


def _check_captions(plan: Plan) -> None:
    """Refuse a caption that no font can draw. Hidden words are checked when they are hidden."""
    for number, (entry, caption) in enumerate(zip(plan.entries, plan.captions(), strict=True), 1):
        if not caption or caption == entry.source.text:
            continue
        try:
            font_for_label(plain_text(caption), entry.options.font, bold=False)
        except PicmazeError as error:
            raise PicmazeError.of(error.problem.about(f"The caption of maze {number}")) from None


# The files


def _reserve_targets(plan: Plan, layout: Layout, output: Target, files: FileSet) -> list[Target]:
    """Return where each PDF goes: the book, any separate answers, and any cover."""
    targets = [output]
    if layout.answers == "separate":
        if not isinstance(output, FileName):
            raise PicmazeError("A stream cannot hold two files", "give a path, or `answers=end`")
        targets.append(companion(output, "answers"))
    if plan.extras.cover:
        targets.append(target_of(plan.extras.cover))
    for target in targets:
        # A file's name must end in .pdf. A stream has no name, and is taken to be one.
        format_of(target, ["pdf"], None if isinstance(target, FileName) else "pdf")
        files.reserve(target)
    return targets


# The pages


def _items(plan: Plan, mazes: dict[int, Maze]) -> list[Item]:
    """Number the mazes that were made, and give each its look and its caption."""
    captions = plan.captions()
    ages = sorted({maze.recipe.level.age for maze in mazes.values() if maze.recipe.level.age})
    items = []
    for number, (index, maze) in enumerate(mazes.items(), 1):
        entry = plan.entries[index]
        # The word to collect comes first, as a long caption is cut short.
        caption = " \N{MIDDLE DOT} ".join(filter(None, [maze.answer_in_words, captions[index]]))
        font = entry.options.font
        says_its_title = entry.caption is None and not maze.route.hides
        key_title = (maze.story.title if says_its_title else "") or captions[index]
        tint = tint_of(entry, maze)
        third = _third_of(maze.recipe.level.age, ages)
        items.append(
            Item(number, maze, entry.look, caption, font, entry.cell, tint, key_title, third)
        )
    return items


def _third_of(age: int | None, ages: list[int]) -> int | None:
    """Return which third of a book's ages this is in, from 1; or None, if they are too few."""
    if age is None or len(ages) < len(RISING):
        return None
    return 1 + int(len(RISING) * (ages.index(age) + 0.5) / len(ages))


def _printer(
    plan: Plan, layout: Layout, items: Sequence[Item], volumes: list[list[Page]]
) -> Printer:
    keys_at = next((page.number for page in volumes[0] if page.holds == "keys"), None)
    return Printer(layout, plan.look, dict(enumerate(items)), keys_at)


def _puzzle_pages(volume: list[Page]) -> list[int]:
    """Return, for each puzzle, the index of its page."""
    indices = []
    for index, page in enumerate(volume):
        if page.holds == "puzzles":
            indices += [index] * len(page.puzzles)
    return indices


# The binding


def _binding_warnings(plan: Plan, layout: Layout) -> list[Problem]:
    if not (plan.pages.kdp or plan.extras.cover):
        return []
    warnings = kdp.broken_rules(layout.size, layout.last_page, plan.stock(layout), plan.look)
    if not plan.pages.kdp:
        cause = "These pages have no margins for binding in a cover"
        warnings.append(Problem(cause, "add `kdp=True`"))
    return warnings
