"""From a source to a puzzle."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Unpack

import numpy as np

from picmaze import saved
from picmaze.api.puzzle import Puzzle
from picmaze.api.sources import Picture, Source, one_source, read_bytes
from picmaze.carve.plain import plain_maze
from picmaze.errors import PicmazeError
from picmaze.look import Look, LookArguments
from picmaze.options import LEVELS, OptionArguments, Options, Size, StrPath, take
from picmaze.solve import checked

RANDOM_SEEDS = 1_000_000  # short enough to type again


class MakeArguments(OptionArguments, LookArguments, total=False):
    pass


def seed_of(options: Options) -> int:
    return secrets.randbelow(RANDOM_SEEDS) if options.seed is None else options.seed


def make(
    picture: Picture | None = None,
    *,
    text: str | None = None,
    plain: bool = False,
    **choices: Unpack[MakeArguments],
) -> Puzzle:
    """Make a maze whose solution draws a picture or a text, or a plain one.

    The picture is a path, a file's bytes, a Pillow image or an array. The keywords are the
    options of `picmaze make`. Bad input raises `PicmazeError`.
    """
    rest: dict[str, Any] = dict(choices)
    look = take(Look, rest)
    return make_alone(one_source(picture, text, plain), Options(**rest), look)


def load(path: StrPath) -> Puzzle:
    """Open a maze that was saved as `.json`."""
    return make_from(Source("saved", str(path), "", Path(path)), Options(), Look())


def make_alone(source: Source, options: Options, look: Look) -> Puzzle:
    """Like `make_from`, but options that a saved maze would ignore are refused."""
    if source.kind == "saved":
        for name, value in vars(options).items():
            if value != getattr(Options, name) and name != "font":
                raise PicmazeError(
                    f"{source.name} is a finished maze, so --{name} cannot apply; "
                    "leave it out, or start from the picture."
                )
    return make_from(source, options, look)


def make_from(
    source: Source, options: Options, look: Look, page_grids: Sequence[Size] = ()
) -> Puzzle:
    """For a page, `page_grids` are the grids that fill it, the usual one first."""
    if source.kind == "saved":
        data = read_bytes(source.path, saved.MAX_BYTES + 1) if source.path else source.content
        assert isinstance(data, bytes)
        maze, saved_look = saved.from_json(data, source.name)
        return Puzzle(maze, look.over(saved_look), checked(maze), source.path)
    seed = seed_of(options)
    options = replace(options, seed=seed, size=page_grids[0] if page_grids else options.size)
    if source.kind == "plain":
        size = options.size or LEVELS[options.difficulty].plain_size
        shape = (size, size) if isinstance(size, int) else (size[1], size[0])
        maze, tree = plain_maze(shape, options, seed, np.random.default_rng(seed))
        return Puzzle(maze, look, tree)

    from picmaze.api.tracing import picture_puzzle  # only pictures need scipy

    return picture_puzzle(source, options, look, page_grids)
