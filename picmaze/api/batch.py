"""Make a maze for each of several sources, and write its files.

Workers make the mazes and the contents of their files. This process alone writes those, in order,
so the names that they get never depend on which worker was first.
"""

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
from picmaze.system.identities import Identity, identities
from picmaze.system.workers import run_all


@dataclass(frozen=True)
class BatchJob:
    """One maze to make and to write."""

    request: Request
    #: What it is made to fit.
    outputs: Outputs
    #: Where its files go.
    targets: list[Target]
    pixels: Pixels | None = None
    preview: Path | None = None


def make_batch(
    jobs: Sequence[BatchJob], folder: Path | None, workers: int | None
) -> Iterator[tuple[Puzzle, list[Path]] | Problem]:
    """Yield, for each job in turn, its maze and its files' paths; or the problem that stopped it.

    The mazes share one seed, which thus repeats the whole batch. Any `folder` is created.
    """
    first = jobs[0].request
    sources = [job.request.source for job in jobs]
    seed = with_a_seed(first.options).seed or 0
    # A source that comes again gets the next seed.
    seeded = [
        _seeded(job, seed + repeat) for job, repeat in zip(jobs, repeats_in(sources), strict=True)
    ]
    inputs = identities(*first.options.files(), *first.story.files())
    inputs = inputs.union(*(source.inputs for source in sources))
    taken: set[str] = set()  # so that the files stay apart when copied to Windows or macOS
    for result in run_all(_render, seeded, workers):
        if isinstance(result, Problem):
            yield result
            continue
        puzzle, contents = result
        try:
            paths = _write(contents, folder, inputs, taken)
        except PicmazeError as error:
            yield error.problem
        else:
            taken |= {path.name.lower() for path in paths}
            yield puzzle, paths


def _write(
    contents: list[tuple[Target, bytes]],
    folder: Path | None,
    inputs: frozenset[Identity],
    taken: set[str],
) -> list[Path]:
    """Write all of one maze's files or none, over no input and under no name that is `taken`."""
    with FileSet(inputs, taken) as files:
        if folder:
            files.make_folder(folder)
        for target, data in contents:
            files.write(target, data)
    return files.paths


def _seeded(job: BatchJob, seed: int) -> BatchJob:
    """Return the job with this seed, unless its source is a saved maze, which has its own."""
    if job.request.source.finished is not None:
        return job
    return replace(job, request=job.request.changed({"seed": seed % (MAX_SEED + 1)}))


def _render(job: BatchJob) -> tuple[Puzzle, list[tuple[Target, bytes]]]:
    """Return the maze and the contents of its files. A worker runs this."""
    puzzle = puzzle_from(job.request, job.outputs)
    return puzzle, rendered(puzzle, job.targets, pixels=job.pixels, preview=job.preview)
