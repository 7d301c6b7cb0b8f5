"""One maze, and its files, for each of several sources."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from picmaze.api.making import Outputs, puzzle_from
from picmaze.api.puzzle import Puzzle, rendered
from picmaze.book.choosing import repeats_in
from picmaze.errors import PicmazeError, Problem
from picmaze.options.look import Pixels
from picmaze.options.maze import MAX_SEED
from picmaze.output.files import FileSet
from picmaze.output.names import Target
from picmaze.pipeline.make import with_a_seed
from picmaze.pipeline.request import Request
from picmaze.system.identities import identities
from picmaze.system.workers import run_all


@dataclass(frozen=True)
class Task:
    request: Request
    outputs: Outputs
    targets: list[Target]
    pixels: Pixels | None = None
    preview: Path | None = None


def make_batch(
    tasks: Sequence[Task], folder: Path | None, workers: int | None
) -> Iterator[tuple[Puzzle, list[Path]] | Problem]:
    """Make and write each maze. They share one seed, which thus repeats the whole batch."""
    first = tasks[0].request
    sources = [task.request.source for task in tasks]
    seed = with_a_seed(first.options).seed or 0
    # A source that comes again gets the next seed.
    seeded = [
        _seeded(task, seed + repeat)
        for task, repeat in zip(tasks, repeats_in(sources), strict=True)
    ]
    inputs = identities(*first.options.files(), *first.story.files())
    inputs = inputs.union(*(source.inputs for source in sources))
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


def _seeded(task: Task, seed: int) -> Task:
    if task.request.source.finished is not None:  # it has its own
        return task
    return replace(task, request=task.request.changed({"seed": seed % (MAX_SEED + 1)}))


def _render(task: Task) -> tuple[Puzzle, list[tuple[Target, bytes]]]:
    puzzle = puzzle_from(task.request, task.outputs)
    return puzzle, rendered(puzzle, task.targets, pixels=task.pixels, preview=task.preview)
