"""What a book holds and in what order; and, when it cannot be made, which part is at fault."""

import io
import tomllib
from pathlib import Path

import pytest
from helpers import files_here, house
from pdfs import texts

import picmaze


def planned(*sources, **choices):
    picmaze.sheets(*sources, plan="plan.toml", **choices)
    return tomllib.loads(Path("plan.toml").read_text("utf-8"))["puzzle"]


def dividers():
    return [text for text in texts() if text.startswith("Part")]


def test_a_rising_book_gives_each_level_a_third_and_a_divider():
    picmaze.sheets(plain=True, size=4, count=9, rising=True, dividers=True, per_page=4, seed=1)
    assert dividers() == [
        "Part 1 Easy Mazes 1 to 3",
        "Part 2 Medium Mazes 4 to 6",
        "Part 3 Hard Mazes 7 to 9",
    ]


def test_a_book_of_one_level_has_a_divider_for_each_folder():
    for path in map(Path, ["01_on-land/a.png", "01_on-land/b.png", "at_sea/c.png"]):
        path.parent.mkdir(exist_ok=True)
        house(100).save(path)
    picmaze.sheets(["01_on-land", "at_sea"], size=10, dividers=True, seed=1)
    assert dividers() == ["Part 1 On land Mazes 1 to 2", "Part 2 At sea Maze 3"]


def test_a_range_of_ages_is_shared_out_evenly_from_the_youngest_to_the_oldest():
    ages = [entry["age"] for entry in planned(plain=True, count=8, age="4-7", seed=1)]
    assert ages == [4, 4, 5, 5, 6, 6, 7, 7]


def test_each_puzzles_seed_is_the_next_even_past_the_last_that_there_is():
    entries = planned(plain=True, count=3, seed=2**32 - 2)
    assert [entry["seed"] for entry in entries] == [2**32 - 2, 2**32 - 1, 0]


def test_copies_stay_together_and_the_sources_take_the_trails_in_turn():
    entries = planned(words=["A", "B", "C"], count=2, trail=["one", "two"], seed=1)
    assert [entry["text"] for entry in entries] == list("AABBCC")
    assert [entry["trail"] for entry in entries] == ["one", "one", "two", "two", "one", "one"]


def test_progress_counts_each_puzzle_and_the_book_says_which_page_it_is_on():
    steps = []
    choices = {"count": 3, "per_page": 2, "title": "T", "author": "A", "blank_backs": True}
    book = picmaze.sheets(
        plain=True, size=3, seed=1, progress=lambda *at: steps.append(at), **choices
    )
    assert steps[-3:] == [(1, 3), (2, 3), (3, 3)]
    assert book.puzzle_pages == [2, 2, 4]
    for number, page in enumerate(book.puzzle_pages, 1):
        assert f"Maze {number} " in texts()[page]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("choices", "said"),
    [
        (
            {"puzzle": [{"plain": True}, {"plain": True, "caption": "\U0010fffd"}]},
            "(maze|puzzle) 2",
        ),
        ({"title": "T", "cover": "c.pdf", "cover_picture": "gone.png"}, "gone.png"),
        ({"cover": "c.pdf"}, "needs a title"),
        ({"author": "A"}, "needs a title"),
        ({"title": "Long " * 90, "author": "A", "paper": "4x4", "large_print": True}, "(?i)short"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_the_part_that_is_at_fault_is_named_and_nothing_is_written(choices, said):
    with pytest.raises(picmaze.PicmazeError, match=said):
        picmaze.sheets({"size": 3, "puzzle": [{"plain": True}]} | choices)
    assert files_here() == []


def test_what_needs_a_file_is_refused_without_one():
    with pytest.raises(picmaze.PicmazeError, match="two files"):
        picmaze.sheets(plain=True, size=3, output=io.BytesIO(), answers="separate")
    with pytest.raises(picmaze.PicmazeError, match="pictures that are files"):
        picmaze.sheets([house(100)], plan="plan.toml")
    assert files_here() == []
