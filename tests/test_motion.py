import tracemalloc
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import av
import numpy as np
import pytest
from helpers import CAT, WHALE, files_here, pixels_near
from PIL import Image, ImageSequence
from score import Saved

import picmaze
from picmaze import PicmazeError
from picmaze.curves.surround import surround
from picmaze.model.solve import NotPerfectError

PIXELS = 320, 240
BALL, PATH, WALL = (232, 33, 43), (47, 143, 255), (31, 36, 48)


@pytest.fixture(scope="module")
def puzzle():
    return picmaze.make(WHALE, size=22, seed=1)


def decoded(path):
    """The frames, and how long they last in all."""
    if path.endswith(".mp4"):
        with av.open(path) as video:
            return [frame.to_image() for frame in video.decode()], video.duration / 1e6
    with Image.open(path) as image:
        assert image.info["loop"] == 0
        frames = [frame.convert("RGB") for frame in ImageSequence.Iterator(image)]
    return frames, sum(frame.info["duration"] for frame in frames) / 1000


def frames_of(puzzle, **choices):
    paths = puzzle.animate("frames/%04d.png", pixels=PIXELS, **choices)
    return [Image.open(path).convert("RGB") for path in paths]


@pytest.mark.parametrize("look", [{}, {"style": "rounded", "theme": "dark"}, {"style": "relief"}])
@pytest.mark.parametrize("name", ["m.gif", "m.webp"])
def test_lossless_formats_hold_every_frame_and_end_on_the_still(puzzle, name, look):
    expected = frames_of(puzzle, seconds=2, fps=30, **look)
    puzzle.animate(name, pixels=PIXELS, seconds=2, fps=30, **look)
    frames, seconds = decoded(name)
    distinct = expected[:1] + [b for a, b in pairwise(expected) if a != b]
    assert len(expected) == 60
    assert [frame.tobytes() for frame in frames] == [frame.tobytes() for frame in distinct]
    assert frames[-1].tobytes() == puzzle.image(True, pixels=PIXELS, **look).tobytes()
    assert frames[-1].info["duration"] >= 300
    assert seconds == pytest.approx(2, abs=0.011)


def test_a_sequence_is_never_mixed_with_the_end_of_a_longer_one(puzzle):
    for seconds in (1, 2, 2):
        frames_of(puzzle, seconds=seconds, fps=5)
    before = {path: path.read_bytes() for path in Path("frames").iterdir()}
    with pytest.raises(PicmazeError, match=r"0006\.png is from a longer"):
        frames_of(puzzle, seconds=1, fps=5)
    assert len(before) == 10
    assert {path: path.read_bytes() for path in Path("frames").iterdir()} == before


def test_mp4_is_what_android_plays(puzzle):
    puzzle.animate("m.mp4", pixels=(321, 240), seconds=2, fps=20)
    frames, seconds = decoded("m.mp4")
    still = puzzle.image(True, pixels=(321, 240))
    assert (len(frames), seconds, frames[0].size) == (40, 2, (322, 240))
    assert np.abs(np.asarray(frames[-1])[:, :321] - np.asarray(still, int)).mean() < 6
    with av.open("m.mp4") as video:
        codec = video.streams.video[0].codec_context
        assert (codec.name, codec.profile, codec.pix_fmt) == ("h264", "Main", "yuv420p")
    data = Path("m.mp4").read_bytes()
    assert data.index(b"moov") < data.index(b"mdat")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("screen", "choices", "shrinks"),
    [
        ((1080, 2400), {}, True),
        ((1080, 1920), {"fps": 50}, True),
        ((720, 1600), {}, False),
        ((1080, 2400), {"full_size": True}, False),
        ((2560, 1440), {}, False),
    ],
)
def test_a_phones_live_wallpaper_has_its_screens_shape_within_level_4(screen, choices, shrinks):
    motion = {"seconds": 0.5, "fps": 4} | choices
    picmaze.make(plain=True, size=6).wallpaper("w.mp4", screen=screen, **motion)
    with av.open("w.mp4") as video:
        codec = video.streams.video[0].codec_context
        size, level = (codec.width, codec.height), codec.level
    if shrinks:
        assert level == 40
        assert size[0] / size[1] == pytest.approx(screen[0] / screen[1], rel=0.005)
    else:
        assert size == screen


def test_a_wallpaper_is_checked_once_it_has_grown(puzzle, monkeypatch):
    def with_a_closed_room(maze, padding):
        grown = surround(maze, padding)
        return replace(grown, passages=grown.passages[:-1])

    monkeypatch.setattr("picmaze.curves.surround.surround", with_a_closed_room)
    with pytest.raises(NotPerfectError):
        puzzle.wallpaper("w.png")
    assert files_here() == []


def test_without_the_video_extra_mp4_says_what_to_install(puzzle, monkeypatch):
    monkeypatch.setattr("picmaze.output.video.mp4.find_spec", lambda name: None)
    with pytest.raises(PicmazeError, match=r"pip install .picmaze\[video"):
        puzzle.animate("m.mp4")


@pytest.mark.slow
@pytest.mark.parametrize("name", ["m.gif", "m.webp", "m.mp4"])
@pytest.mark.parametrize(("size", "seconds", "fps"), [(2, 3, 50), (60, 0.5, 25), (9, 2.5, 1)])
def test_the_length_is_as_asked_whatever_the_maze(name, size, seconds, fps):
    picmaze.make(plain=True, size=size).animate(name, pixels=PIXELS, seconds=seconds, fps=fps)
    assert decoded(name)[1] == pytest.approx(seconds, rel=0.03)


def test_building_starts_with_the_route_and_only_takes_walls_away(puzzle):
    frames = frames_of(puzzle, show="build", seconds=2)
    walls = [pixels_near(frame, WALL, 1) for frame in frames]
    assert not any((after & ~before).any() for before, after in pairwise(walls))
    lit = [pixels_near(frame, PATH, 1).sum() for frame in frames]
    assert lit[0] == 0
    assert lit[14] > 0.9 * max(lit)
    assert len(frames[22].getcolors()) > len(frames[10].getcolors())  # the clusters' tints
    assert frames[-1].tobytes() == puzzle.image(pixels=PIXELS).tobytes()


@pytest.mark.parametrize(("show", "backs_out"), [("solve", True), ("reveal", False)])
def test_the_ball_backs_out_of_dead_ends_and_the_pen_does_not(puzzle, show, backs_out):
    frames = frames_of(puzzle, show=show, seconds=4)
    answer = pixels_near(frames[-1], PATH, 1)
    assert any((pixels_near(frame, PATH, 1) & ~answer).any() for frame in frames) == backs_out
    assert pixels_near(frames[30], BALL, 1).any() == backs_out


def test_memory_does_not_grow_with_the_frames(puzzle):
    peaks = []
    for seconds in (2, 20):
        tracemalloc.start()
        puzzle.animate("m.gif", seconds=seconds)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < 1.3 * peaks[0]


@pytest.mark.parametrize("name", ["m.gif", "m.mp4", "frames/%03d.png"])
def test_ctrl_c_leaves_nothing(puzzle, name):
    def interrupt(done, total):
        if done == 5:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        puzzle.animate(name, progress=interrupt)
    assert files_here() == []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("screen", "size"), [((1179, 2556), 30), ((540, 1200), (20, 60)), ((960, 540), 30)]
)
def test_wallpaper_fills_the_screen_and_keeps_the_picture_clear(screen, size):
    look = {"style": "lines", "theme": "oled", "wall_color": "#808080", "path_color": "#ff00ff"}
    picmaze.make(CAT, size=size, seed=1, stones=False).wallpaper("w.png", screen=screen, **look)
    image = Image.open("w.png").convert("RGB")
    pixels, walls = np.asarray(image), pixels_near(image, (128,) * 3, 1)
    assert image.size == screen
    assert set(np.unique(pixels[np.ptp(pixels, axis=2) == 0])) == {0, 128}
    assert all(edge.any() for edge in (walls[0], walls[-1], walls[:, 0], walls[:, -1]))
    lit = np.flatnonzero(pixels_near(image, (255, 0, 255), 1).any(1)) / screen[1]
    assert lit[0] > (0.26 if screen[1] > screen[0] else 0.08)
    assert lit[-1] < (0.88 if screen[1] > screen[0] else 0.92)


def test_a_grid_of_the_screens_shape_is_the_very_maze_that_make_gives(run):
    choices = WHALE, "--size", "27x60", "--seed", 4, "--style", "lines", "--wall-color", "#808080"
    run("make", *choices, "-o", "m.json")
    run("wallpaper", *choices)
    walls, saved = pixels_near(Image.open("whale-wallpaper.png"), (128,) * 3, 1), Saved("m.json")
    assert (walls[20::40, 40::40] != saved.east[:, :-1]).all()
    assert (walls[40::40, 20::40] != saved.south[:-1]).all()


@pytest.mark.parametrize("hidden", [False, True])
def test_a_live_wallpaper_ends_on_the_still_and_a_hidden_one_is_never_lit(puzzle, hidden):
    puzzle.wallpaper(
        "w.png", "w.gif", screen=(180, 400), hidden=hidden, seconds=1, path_color="#0000ff"
    )
    frames, _ = decoded("w.gif")
    assert frames[-1].tobytes() == Image.open("w.png").convert("RGB").tobytes()
    assert any(pixels_near(frame, (0, 0, 255), 1).any() for frame in frames) != hidden


@pytest.mark.parametrize(("loops", "gif_repeats"), [(0, 0), (1, None), (3, 2)])
def test_a_film_plays_as_many_times_as_asked(run, loops, gif_repeats):
    run(
        "animate",
        "--plain",
        "--size",
        4,
        "--seconds",
        1,
        "--loops",
        loops,
        "-o",
        "m.gif",
        "-o",
        "m.webp",
    )
    assert Image.open("m.gif").info.get("loop") == gif_repeats
    assert Image.open("m.webp").info["loop"] == loops


@pytest.mark.parametrize("show", ["build", "solve", "reveal", "all"])
@pytest.mark.parametrize("grid", ["square", "hex"])
def test_a_live_wallpaper_ends_as_it_began(show, grid):
    puzzle = picmaze.make(plain=True, size=6, grid=grid, seed=1)
    paths = puzzle.wallpaper("%03d.png", screen=(90, 160), show=show, seconds=2, fps=20)
    frames = [np.asarray(Image.open(path).convert("RGB")) for path in paths]
    assert len(frames) == 40
    assert np.array_equal(frames[0], frames[-1])
    assert len({frame.tobytes() for frame in frames}) > 15
