"""A maze is as hard as its age or its level promises, and hides its secret, whatever the seed."""

import numpy as np
import pytest
import score
from helpers import RABBIT, WHALE, house, saved
from scipy import ndimage
from test_ages import LADDER, choices_in

import picmaze
from picmaze.carve.camouflage.decoys import lay_decoys
from picmaze.model.grids.square import Squares
from picmaze.model.lattice import EAST, NORTH, SOUTH, WEST
from picmaze.model.maze import Route


def several(count, **choices):
    return [picmaze.make(seed=seed, **choices) for seed in range(count)]


def forks_along(puzzle, deep=5):
    """How far along the solution, from 0 to 1, each real choice comes."""
    way = set(puzzle.solution)

    def reaches(cell, before, more):
        onward = set(puzzle.neighbors(cell)) - {before}
        return not more or any(reaches(each, cell, more - 1) for each in onward)

    return [
        at / len(way)
        for at, cell in enumerate(puzzle.solution)
        for first in set(puzzle.neighbors(cell)) - way
        if reaches(first, cell, deep - 1)
    ]


@pytest.mark.slow
def test_each_year_is_within_its_range_and_harder_than_the_year_before():
    efforts = []
    for age in range(3, 13):
        _, steps, choices = LADDER[age + age % 2]
        puzzles = several(4, plain=True, age=age)
        own = [(each.solution_length, choices_in(each, 2 if age < 5 else 5)) for each in puzzles]
        for length, count in own:
            assert steps[0] <= length <= steps[1], age
            assert choices[0] <= count <= choices[1], age
        efforts.append(np.mean(own, axis=0))
    growth = np.divide(efforts[1:], efforts[:-1])
    assert 1.1 < growth[:, 0].min() <= growth[:, 0].max() < 2
    assert growth[:, 1].min() >= 1


def test_where_cells_are_scarce_the_older_child_of_a_pair_still_gets_the_more_choices():
    """Hexagons and rings need wider cells, so a page has fewer of them."""
    puzzles = several(6, plain=True, age=10, grid="hex") + several(
        6, plain=True, age=10, grid="round"
    )
    least, most = LADDER[10][2]
    assert np.mean([choices_in(each, 5) for each in puzzles]) > 0.95 * (least + most) / 2


@pytest.mark.parametrize(
    "choices",
    [
        {"plain": True, "age": 9},
        {"plain": True, "difficulty": "hard", "size": 30},
        {"picture": WHALE, "size": 40},
    ],
    ids=["an age", "a level", "a picture"],
)
def test_choices_come_all_along_the_solution(choices):
    places = [place for puzzle in several(4, **choices) for place in forks_along(puzzle)]
    assert np.histogram(places, 4, (0, 1))[0].min() > 0.12 * len(places)


def test_a_childs_solution_wanders_near_most_of_the_page():
    for puzzle in several(4, plain=True, age=8):
        away = np.ones(puzzle.size[::-1], bool)
        away[*np.transpose(puzzle.solution)] = False
        assert np.mean(ndimage.distance_transform_edt(away) <= 3) > 0.55


@pytest.mark.slow
@pytest.mark.parametrize("source", [{"plain": True}, {"picture": house()}], ids=["plain", "house"])
def test_easy_has_few_choices_and_the_others_several_times_as_many(source):
    easy, medium, hard = (
        np.mean([each.choices for each in several(4, size=50, difficulty=level, **source)])
        for level in ("easy", "medium", "hard")
    )
    assert 4 < easy < 30
    assert 2 < medium / easy < 5.5
    assert 3.7 < hard / easy < 11


@pytest.mark.parametrize(
    ("source", "least", "most"),
    [({"plain": True}, 4, 9), ({"text": "Al"}, 8, 14), ({"picture": RABBIT}, 8, 14)],
    ids=["plain", "words", "a solid shape"],
)
def test_an_easy_maze_of_the_usual_size_has_some_choices_but_few(source, least, most):
    puzzles = several(6, difficulty="easy", **source)
    assert least < np.mean([each.choices for each in puzzles]) < most


def test_a_plain_mazes_solution_lengthens_with_its_level():
    easy, medium, hard = (
        np.mean([it.solution_length for it in several(10, plain=True, size=20, difficulty=level)])
        for level in ("easy", "medium", "hard")
    )
    assert 1.08 * easy < medium < hard / 1.08


@pytest.mark.parametrize("level", ["beginner", "medium"])
@pytest.mark.parametrize("side", ["top", "right", "bottom", "left"])
@pytest.mark.parametrize("shape", [None, "circle"])
def test_the_goal_is_across_the_maze_from_the_start(side, level, shape):
    puzzle = picmaze.make(plain=True, size=12, seed=1, start=side, difficulty=level, shape=shape)
    outward = {"top": (-1, 0), "right": (0, 1), "bottom": (1, 0), "left": (0, -1)}[side]
    start, goal = np.subtract([puzzle.start, puzzle.goal], 5.5)
    assert start @ outward > 2
    assert goal @ outward < -2
    assert np.hypot(*(start - goal)) > (10 if shape else 14)


@pytest.mark.parametrize("algorithm", ["walk", "kruskal", "dfs"])
def test_no_algorithms_texture_gives_a_drawing_away(algorithm):
    mazes = map(saved, several(3, picture=house(), size=50, algorithm=algorithm))
    figures = list(map(score.secrecy, mazes))
    assert np.mean([each["leak"] for each in figures]) < 0.58
    assert np.mean([each["spoilers"] for each in figures]) < 0.15


def test_false_stones_outnumber_the_true_ones_and_lie_all_over_the_maze():
    in_ninths = []
    for maze in map(saved, several(3, text="Hi Al", size=50)):
        assert np.sum(maze.stones & ~maze.on_path) > np.sum(maze.stones & maze.on_path)
        assert maze.stones.mean() < 0.2
        bands = np.array_split(maze.stones, 3)
        in_ninths.append([it.mean() for band in bands for it in np.array_split(band, 3, axis=1)])
    assert np.mean(in_ninths, axis=0).min() > 0.3 * np.mean(in_ninths)


def oval():
    rows, columns = np.ogrid[-200:201, -200:201]
    return np.hypot(1.25 * rows, columns) < 200


@pytest.mark.slow
@pytest.mark.parametrize("choices", [{}, {"difficulty": "hard", "paper": "a4"}], ids=str)
def test_a_solid_shape_has_choices_all_along_and_no_holes(choices):
    slogs = []
    for puzzle in several(3, picture=oval(), **choices):
        shares = np.diff([0, *forks_along(puzzle), 1])
        slogs.append(round(shares.max() * puzzle.solution_length))
        colored = saved(puzzle).on_path
        assert np.array_equal(colored, ndimage.binary_fill_holes(colored))
    assert np.median(slogs) <= 120
    assert max(slogs) < 180


def test_decoys_do_not_run_alongside_the_route():
    """The route is a roof, whose two slopes would be doubled by staircases laid at random."""
    inside = np.ones((60, 60), bool)
    steps = np.arange(110)
    rows = 50 - (np.minimum(steps, 110 - steps) + 1) // 2
    columns = 2 + np.cumsum(np.diff(rows, prepend=rows[0]) == 0)
    cells = np.ravel_multi_index((rows, columns), inside.shape)
    route = Route(Squares(inside), cells, np.ones(len(cells), np.uint8), (None, None))
    near = ndimage.binary_dilation(route.mask, iterations=4)
    rising = falling = 0
    for seed in range(5):
        walls = lay_decoys(route, ~route.mask, 1, np.random.default_rng(seed))
        arms = route.mesh.arms(walls)[:, :25][near[:, :25]]  # beside the slope that rises
        rising += np.isin(arms, [NORTH | WEST, SOUTH | EAST]).sum()
        falling += np.isin(arms, [NORTH | EAST, SOUTH | WEST]).sum()
    assert falling > 2 * rising


def test_a_route_that_is_left_with_a_slog_is_found_again(monkeypatch):
    calls = []

    def unlucky_at_first(attempt):
        calls.append(attempt)
        return 150 if attempt is calls[0] else 90

    monkeypatch.setattr("picmaze.pipeline.hidden._Attempt.longest_slog", unlucky_at_first)
    puzzle = picmaze.make(house(), size=40, seed=1)
    assert puzzle._made.tree is calls[-1].tree is not calls[0].tree
