import os
import subprocess
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pytest
from helpers import COMMAND, WHALE, house
from hypothesis import given
from hypothesis import strategies as st
from score import Saved

import picmaze
from picmaze.curves.surround import surround
from picmaze.model import compiled
from picmaze.model.grids.square import Squares
from picmaze.model.lattice import ARM_COUNT, SOUTH, arms_through, walls_along
from picmaze.model.searcher import depth_first_moves
from picmaze.model.solve import NotPerfectError, checked, solve

ALGORITHMS, LEVELS = ["walk", "kruskal", "dfs"], ["easy", "medium", "hard"]
choices = st.fixed_dictionaries(
    {
        "size": st.tuples(*[st.integers(2, 24)] * 2),
        "algorithm": st.sampled_from(ALGORITHMS),
        "difficulty": st.sampled_from(LEVELS),
        "ends": st.sampled_from(["border", "inside"]),
        "start": st.sampled_from([None, "top", "right", "bottom", "left"]),
        "goal": st.sampled_from([None, "top", "right", "bottom", "left"]),
        "seed": st.integers(0, 99),
    }
)


@given(choices, st.booleans())
def test_every_maze_is_perfect_and_its_solution_is_the_route(choices, plain):
    puzzle = picmaze.make(None if plain else house(), plain=plain, **choices)
    puzzle.save("m.json")
    assert Saved("m.json").solution == puzzle.solution == picmaze.load("m.json").solution


def test_the_route_opens_first():
    maze = picmaze.make(WHALE, size=30, seed=1)._made.maze
    assert (maze.passages[: len(maze.route.cells) - 1] == walls_along(maze.route.cells)).all()


def test_a_plain_maze_runs_from_corner_to_corner():
    solution = picmaze.make(plain=True, size=(35, 50)).solution
    assert (solution[0], solution[-1]) == ((0, 0), (49, 34))


@pytest.mark.parametrize(("algorithm", "share"), [("walk", 0.15), ("kruskal", 0.3), ("dfs", 0.1)])
def test_each_algorithm_has_its_own_texture_with_no_seams(algorithm, share):
    arms = picmaze.make(plain=True, size=250, algorithm=algorithm, seed=1)._made.maze.arms
    assert np.mean(ARM_COUNT[arms] == 1) == pytest.approx(share, abs=0.025)
    assert np.abs(np.mean(arms[:-1] & SOUTH > 0, axis=1) - 0.5).max() < 0.15


@pytest.mark.parametrize("source", [{"picture": WHALE}, {"plain": True}])
def test_harder_mazes_have_more_real_choices(source):
    easy, medium, hard = (
        np.mean(
            [picmaze.make(**source, size=50, difficulty=level, seed=s).choices for s in range(3)]
        )
        for level in LEVELS
    )
    assert 1.5 * easy < medium < hard / 1.3


@pytest.mark.parametrize("walls", [[0, 1, 3, 4], [0, 1]], ids=["a loop", "a closed room"])
def test_the_solver_refuses_an_imperfect_maze(walls):
    with pytest.raises(NotPerfectError):
        solve(Squares(np.ones((2, 2), bool)), arms_through(np.array(walls), (2, 2)), 0, 1)


def test_the_searcher_makes_mistakes_but_never_crosses_a_wall():
    maze = picmaze.make(WHALE, size=40, seed=2)._made.maze
    moves = np.array(depth_first_moves(maze, checked(maze), np.random.default_rng(0)))
    crossed, times = np.unique(walls_along(moves), return_counts=True)
    assert np.isin(crossed, maze.passages).all()
    assert (times == 2 - np.isin(crossed, walls_along(maze.route.cells))).all()
    assert len(moves) > 1.3 * len(maze.route.cells)


@given(st.tuples(*[st.tuples(*[st.integers(0, 6)] * 2)] * 2))
def test_surroundings_keep_the_solution(padding):
    puzzle = picmaze.make(plain=True, size=8, seed=3)
    grown = surround(puzzle._made.maze, padding)
    path = np.transpose(np.divmod(checked(grown).path, grown.mesh.shape[1]))
    assert (path - [padding[0][0], padding[1][0]] == puzzle.solution).all()


@pytest.mark.slow
@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_compiled_and_interpreted_give_the_same_maze(algorithm, monkeypatch, need):
    need(find_spec("numba"), "numba")
    sources = {"picture": WHALE}, {"plain": True}

    def passages():
        made = (picmaze.make(**s, size=40, seed=5, algorithm=algorithm) for s in sources)
        return [puzzle._made.maze.passages.tolist() for puzzle in made]

    interpreted = passages()
    monkeypatch.setattr(compiled, "WORTH_COMPILING", 0)
    assert passages() == interpreted
    assert compiled._compiler().cache_info().currsize >= 3


@pytest.mark.slow
def test_large_mazes_are_compiled_even_with_nowhere_to_keep_the_code(need):
    need(find_spec("numba"), "numba")
    Path("file").touch()
    nowhere = {
        "NUMBA_CACHE_LOCATOR_CLASSES": "UserProvidedCacheLocator",
        "NUMBA_CACHE_DIR": "file/x",
    }
    command = [*COMMAND, "make", "--plain", "--size", "500", "-o", "m.txt"]
    subprocess.run(command, env=os.environ | nowhere, check=True)
    assert len(Path("m.txt").read_text().splitlines()) == 1001
