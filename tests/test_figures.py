"""Likeness, secrecy and challenge, measured from saved mazes by the project's scorer."""

import numpy as np
import pytest
import score
from helpers import CAT, RABBIT, SAMPLES, WHALE, house, saved
from PIL import Image, ImageDraw

import picmaze

DOODLES = [SAMPLES / f"{name}.png" for name in ("fish", "flower", "sailboat", "snail", "whale")]


def mazes(picture, seeds=3, **choices):
    return [saved(picmaze.make(picture, seed=seed, **choices)) for seed in range(seeds)]


def mean(figures, name):
    return np.mean([each[name] for each in figures])


@pytest.mark.parametrize("picture", [*DOODLES, CAT, RABBIT], ids=lambda path: path.stem)
def test_the_solution_is_the_drawing_and_the_maze_does_not_show_it(picture):
    (maze,) = mazes(picture, 1, size=60)
    figures = score.likeness(maze, score.ink_in(picture)) | score.secrecy(maze)
    assert figures["missed"] < 0.01
    assert figures["stray"] < 0.1
    assert figures["length"] < 1.4
    assert figures["leak"] < (0.78 if picture == RABBIT else 0.6)


def test_the_scorer_sees_a_wrong_picture_and_a_route_that_shows():
    (maze,) = mazes(WHALE, 1, size=40)
    upside_down = score.likeness(maze, score.ink_in(WHALE)[::-1])
    assert min(upside_down["missed"], upside_down["stray"]) > 0.3
    maze.east, maze.south = maze.on_path.copy(), np.zeros(maze.shape, bool)
    assert score.secrecy(maze)["leak"] > 0.8


def test_the_report_of_what_was_kept_falls_with_what_the_solution_misses():
    dots = Image.new("L", (600, 600), 255)
    ImageDraw.Draw(dots).circle((300, 300), 290, outline=0, width=3)
    for spot in 300 + 300j + 215 * np.exp(2j * np.pi * np.arange(14) / 14):
        ImageDraw.Draw(dots).circle((spot.real, spot.imag), 3, 0)
    puzzle = picmaze.make(
        dots, size=120, difficulty="easy", seed=1, stones=False
    )  # too far to be worth bridges
    missed = score.likeness(saved(puzzle), score.ink_in(dots))["missed"]
    assert missed > 0.03
    with_stones = picmaze.make(dots, size=120, seed=1)
    assert puzzle.kept < with_stones.kept - missed


def test_decoys_are_as_long_and_straight_as_the_route():
    figures = [score.secrecy(maze) for maze in mazes(house(), size=60)]
    assert mean(figures, "spoilers") < 0.15


def test_a_long_straight_line_gets_kinks():
    box = Image.new("L", (400, 300), 255)
    ImageDraw.Draw(box).rectangle((10, 10, 390, 290), outline=0, width=3)
    for maze in mazes(box, size=60):
        lengths, on_solution = score.corridors(maze)
        assert lengths[on_solution > 0.9].max() < 25


@pytest.mark.slow
def test_false_branches_set_off_for_the_goal_when_hard_and_not_when_easy():
    def nearer_the_goal(level):
        gains = []
        for maze in mazes(WHALE, 6, size=60, difficulty=level):
            centres = maze.quads.mean(2).ravel()
            to_goal = np.abs(centres - centres[maze.path[-1]])
            deep = [cells for cells, depth, _ in score.false_branches(maze) if depth >= 5]
            gains += [to_goal[cells[0]] - to_goal[cells[4]] for cells in deep]
        return np.mean(gains)

    assert nearer_the_goal("hard") > 0.35 > nearer_the_goal("easy")


def test_a_hand_on_either_wall_goes_wrong():
    assert mean([score.challenge(maze) for maze in mazes(RABBIT, size=40)], "balance") > 0.3
