"""Time one Python expression in a warm process, and print the seconds."""

import sys
import timeit
from collections.abc import Callable
from functools import cache
from pathlib import Path

from PIL import Image

import picmaze
from picmaze.options.look import Look, Motion
from picmaze.output.video.frames import Reel
from picmaze.output.video.gif import write_gif
from picmaze.scene import timeline
from picmaze.scene.screen import framed

PIXELS, SECONDS = (650, 450), 12  # 300 frames


def labmaze() -> None:
    from labmaze import RandomMaze

    RandomMaze(
        height=2001, width=2001, max_rooms=1, room_min_size=1, room_max_size=1, simplify=False
    )


@cache
def _puzzle() -> picmaze.Puzzle:
    return picmaze.make("doodle.png", size=(60, 40), seed=1)


def film(path: str) -> list[Path]:
    return _puzzle().animate(path, pixels=PIXELS, seconds=SECONDS, show="all")


@cache
def _frames(mode: str) -> list[Image.Image]:
    return [Image.open(path).convert(mode) for path in film("frames/%04d.png")]


@cache
def _painted_reel() -> Reel:
    view = framed(_puzzle()._made.maze, Look(), PIXELS)
    reel = Reel(timeline.film(view, Motion(seconds=SECONDS, show="all")), None)
    pictures = [picture.copy() for picture in reel.pictures()]
    reel.pictures = lambda: iter(pictures)
    return reel


def our_gif() -> None:
    """Encoding alone, as for Pillow."""
    with Path("encoded.gif").open("wb") as file:
        write_gif(_painted_reel(), file)


def pillow_gif(mode: str) -> None:
    first, *rest = _frames(mode)
    first.save(f"pillow-{mode}.gif", save_all=True, append_images=rest, duration=40, loop=0)


def best(job: Callable[[], object], runs: int) -> float:
    return min(timeit.repeat(job, number=1, repeat=runs))


if __name__ == "__main__":
    job = eval(
        f"lambda: {sys.argv[1]}", globals() | {n: getattr(picmaze, n) for n in ("make", "sheets")}
    )
    best(job, 1)
    print(best(job, int(sys.argv[2])))
