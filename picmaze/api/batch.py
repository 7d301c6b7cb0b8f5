"""One maze, and its files, for each of several sources."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from picmaze.api.making import puzzle_from
from picmaze.api.puzzle import Puzzle, rendered
from picmaze.book.choosing import repeats_in
from picmaze.errors import PicmazeError, Problem
from picmaze.options.look import Look, Pixels
from picmaze.options.making import NO_MACHINE, Making
from picmaze.options.maze import MAX_SEED, Options
from picmaze.options.paper import Paper
from picmaze.options.story import USUAL_STORY, PuzzleStory
from picmaze.output.files import FileSet
from picmaze.output.names import Target
from picmaze.pipeline import seed_of
from picmaze.system.sources import Source, identities
from picmaze.system.workers import run_all


@dataclass(frozen=True)
class Task:
    source: Source
    options: Options
    look: Look
    paper: Paper
    targets: list[Target]
    pixels: Pixels | None = None
    preview: Path | None = None
    making: Making = NO_MACHINE
    #: The formats of all that is written, to standard output too.
    kinds: Sequence[str] = ()
    story: PuzzleStory = USUAL_STORY


def make_batch(
    tasks: Sequence[Task], folder: Path | None, workers: int | None
) -> Iterator[tuple[Puzzle, list[Path]] | Problem]:
    """Make and write each maze. They share one seed, which thus repeats the whole batch."""
    seed = seed_of(tasks[0].options)
    repeats = repeats_in([task.source for task in tasks])  # each gets the next seed
    seeded = [
        replace(task, options=replace(task.options, seed=(seed + repeat) % (MAX_SEED + 1)))
        for task, repeat in zip(tasks, repeats, strict=True)
    ]
    inputs = identities(*tasks[0].options.files(), *tasks[0].story.files()).union(
        *(task.source.inputs for task in tasks)
    )
    taken: set[str] = set()  # so that the files stay apart when copied to Windows or macOS
    for result in run_all(_render, seeded, workers):
        if isinstance(result, Problem):
            yield result
            continue
        try:
            with FileSet(inputs, taken) as files:
                if folder:
                    files.make_folder(folder)
                for target, data in result[1]:
                    files.write(target, data)
        except PicmazeError as error:
            yield error.problem
        else:
            taken |= {path.name.lower() for path in files.paths}
            yield result[0], files.paths


def _render(task: Task) -> tuple[Puzzle, list[tuple[Target, bytes]]]:
    puzzle = puzzle_from(
        task.source,
        task.options,
        task.look,
        task.paper,
        making=task.making,
        kinds=task.kinds,
        story=task.story,
    )
    return puzzle, rendered(puzzle, task.targets, pixels=task.pixels, preview=task.preview)
