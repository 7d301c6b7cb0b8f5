"""One maze for each of several sources, under names that collide with nothing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from picmaze.api.making import make_alone, make_from, seed_of
from picmaze.api.puzzle import Puzzle
from picmaze.api.sources import Source
from picmaze.api.workers import run_all
from picmaze.api.writing import WITH_ANSWERS
from picmaze.errors import PicmazeError
from picmaze.look import Look, Pages, Pixels
from picmaze.options import Options
from picmaze.output.files import unused_names
from picmaze.scene.page import Layout

#: Each puzzle file, and the file for its answer if the format has one.
Outputs = list[tuple[Path, Path | None]]


@dataclass(frozen=True)
class Task:
    source: Source
    options: Options
    look: Look
    outputs: Outputs
    pixels: Pixels | None = None
    preview: Path | None = None
    alone: bool = False


@dataclass(frozen=True)
class Made:
    source: Source
    puzzle: Puzzle
    files: list[Path]


def default_outputs(
    sources: Sequence[Source], folder: Path, suffixes: Sequence[str]
) -> Iterator[Outputs]:
    taken: set[str] = set()
    suffixes = list(dict.fromkeys(suffixes))
    endings = [f"-{word}{suffix}" for suffix in suffixes for word in ("maze", "solution")]
    for source in sources:
        names = unused_names(folder, source.stem, endings, taken)
        taken |= {name.name.lower() for name in names}
        pairs = zip(names[::2], names[1::2], strict=True)
        yield [(path, answer if path.suffix in WITH_ANSWERS else None) for path, answer in pairs]


def carry_out(task: Task) -> Made:
    options = task.options
    on_paper = any(path.suffix.lower() == ".pdf" for path, _ in task.outputs)
    if on_paper and options.size is None and task.source.kind != "saved":
        grids = Layout(Pages(), 1).grids(options.difficulty, None)
        puzzle = make_from(task.source, options, task.look, grids)
    else:
        puzzle = (make_alone if task.alone else make_from)(task.source, options, task.look)
    return Made(task.source, puzzle, puzzle._save(task.outputs, task.pixels, task.preview, Look()))


def carry_out_all(tasks: Sequence[Task], workers: int | None) -> Iterator[Made | PicmazeError]:
    """With one seed for all, so that the seed repeats the whole batch."""
    seed = seed_of(tasks[0].options)
    seeded = [replace(task, options=replace(task.options, seed=seed)) for task in tasks]
    return run_all(carry_out, seeded, workers, None)
