import json
from pathlib import Path

import pytest
from helpers import WHALE
from hypothesis import given, settings
from hypothesis import strategies as st

import picmaze
from picmaze import PicmazeError

# Version 1, with every key. Every later release must open this unchanged.
VERSION_1 = {
    "format": "picmaze",
    "version": 1,
    "rows": 2,
    "columns": 3,
    "start": [0, 0],
    "goal": [1, 2],
    "doors": ["left", None],
    "picture_box": [0.5, 0.25, 2.5, 1.75],
    "seed": 7,
    "difficulty": "easy",
    "look": {"style": "blocks", "theme": "dark"},
    "colors": ["#ff0000"],
    "tones": "0110",
    "cells": ["132", "100"],
    "order": [0, 2, 5, 6, 3],
}
REQUIRED = ("format", "version", "rows", "columns", "cells", "start", "goal")


def load(fields, encoding="utf-8"):
    Path("m.json").write_text(json.dumps(fields), encoding)
    return picmaze.load("m.json")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_version_1_opens_whole(encoding):
    load(VERSION_1, encoding).save("again.json")
    assert json.loads(Path("again.json").read_text()) == VERSION_1


def test_the_required_keys_are_enough():
    puzzle = load({key: VERSION_1[key] for key in REQUIRED})
    assert puzzle.solution == [(0, 0), (0, 1), (0, 2), (1, 2)]
    assert puzzle.animate("m.gif", seconds=1)[0].stat().st_size > 0


def test_a_saved_maze_redraws_and_animates_byte_for_byte():
    made = picmaze.make(WHALE, size=20, theme="candy", style="rounded", color=True)
    made.save("m.json")
    first, again = (
        puzzle.save(f"{n}.png", f"{n}.json") + puzzle.animate(f"{n}.gif", seconds=1)
        for n, puzzle in enumerate([made, picmaze.load("m.json")])
    )
    assert [path.read_bytes() for path in first] == [path.read_bytes() for path in again]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 99}, "newer"),
        ({"format": "other"}, "not a saved maze"),
        ({"cells": ["332", "100"]}, "loop"),
        ({"cells": ["133", "100"]}, "leaves the grid"),
        ({"cells": ["13", "100"]}, "fill its grid"),
        ({"rows": 10**9}, "rows"),
        ({"goal": [0, 0]}, "start is its goal"),
        ({"stones": [6]}, "stone"),
        ({"order": [0, 2]}, "order"),
        ({"colors": ['"/><script>']}, "not a colour"),
    ],
)
def test_a_damaged_maze_is_refused_with_the_cause(change, cause):
    with pytest.raises(PicmazeError, match=cause):
        load(VERSION_1 | change)


scalars = st.none() | st.booleans() | st.integers(-3, 9) | st.floats() | st.text(max_size=4)
values = st.recursive(
    scalars,
    lambda inner: (
        st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from(["theme", "x"]), inner)
    ),
    max_leaves=5,
)


@pytest.mark.slow
@pytest.mark.parametrize("key", [*VERSION_1, "stones", "subject"])
@settings(max_examples=25)
@given(value=values)
def test_any_value_gives_a_maze_that_can_be_drawn_or_a_message(key, value):
    try:
        puzzle = load(VERSION_1 | {key: value})
    except PicmazeError as error:
        outcome = str(error).startswith("m.json ") and "\n" not in str(error)
    else:
        outcome = puzzle.wallpaper("w.png", screen=(90, 200))
    assert outcome
