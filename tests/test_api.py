import io
from itertools import pairwise

import numpy as np
import pypdfium2 as pdfium
import pytest
from helpers import CAT, WHALE, files_here, house, saved
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import picmaze
from picmaze import PicmazeError
from picmaze.options.book import Pages
from picmaze.options.look import Look
from picmaze.options.maze import Options
from picmaze.options.paper import Paper
from picmaze.options.table import options_in


@pytest.fixture(scope="module")
def puzzle():
    return picmaze.make(WHALE, size=16, seed=1)


class Pipe(io.RawIOBase):
    """A stream that cannot seek."""

    data = b""

    def write(self, data):
        self.data += data


def test_a_program_can_search_the_maze_by_its_neighbours(puzzle):
    ways = [[puzzle.start]]
    for way in ways:
        ways += [[*way, cell] for cell in puzzle.neighbors(way[-1]) if cell not in way]
    assert len(ways) == np.prod(puzzle.size)
    assert [way for way in ways if way[-1] == puzzle.goal] == [saved(puzzle).solution]


@pytest.mark.parametrize("cell", [(-1, 0), (0, 16), 5, (1, 2, 3), ("a", 1)])
def test_a_cell_outside_the_maze_is_refused(puzzle, cell):
    with pytest.raises(PicmazeError):
        puzzle.neighbors(cell)


@given(st.tuples(*[st.integers(2, 9)] * 2), st.sampled_from(["border", "inside"]))
def test_the_walls_are_every_side_of_a_cell_but_the_passages_and_doors(size, ends):
    puzzle = picmaze.make(plain=True, size=size, ends=ends, seed=0)
    middles = [
        one + (other - one) * (step + 0.5) / abs(other - one)
        for line in puzzle.walls
        for one, other in pairwise(complex(*spot) for spot in line)
        for step in range(round(abs(other - one)))
    ]
    columns, rows = size
    sides, passages = 2 * rows * columns + rows + columns, rows * columns - 1
    assert len(set(middles)) == len(middles) == sides - passages - 2 * (ends == "border")
    for cell in np.ndindex(rows, columns):
        for beyond in puzzle.neighbors(cell):
            y, x = np.add(cell, beyond) / 2 + 0.5
            assert complex(x, y) not in middles


@pytest.mark.parametrize("kind", ["png", "svg", "pdf", "json", "txt", "html"])
def test_a_stream_gets_the_bytes_of_the_file(puzzle, kind):
    paths = puzzle.save(f"m.{kind}")
    for solved, path in zip((None, True), paths, strict=False):
        assert puzzle.save(pipe := Pipe(), format=kind, solved=solved) == []
        assert pipe.data == path.read_bytes()
    assert len(files_here()) == len(paths)


@pytest.mark.parametrize("kind", ["gif", "webp", "mp4"])
def test_a_stream_gets_an_animation(puzzle, kind):
    puzzle.animate(pipe := Pipe(), format=kind, seconds=1)
    assert pipe.data == puzzle.animate(f"m.{kind}", seconds=1)[0].read_bytes()


@pytest.mark.parametrize(("stream", "kind"), [(io.BytesIO(), None), (io.StringIO(), "svg")])
def test_a_stream_must_be_binary_and_needs_a_format(puzzle, stream, kind):
    with pytest.raises(PicmazeError, match=r"format|binary"):
        puzzle.save(stream, format=kind)


def test_make_and_load_read_streams(puzzle):
    with WHALE.open("rb") as file:
        assert str(picmaze.make(file, size=16, seed=1)) == str(puzzle)
    puzzle.save(file := io.BytesIO(), format="json")
    file.seek(0)
    assert str(picmaze.load(file)) == str(puzzle)


def test_a_book_takes_any_mix_of_sources_or_just_one(puzzle):
    several = [puzzle, house(), CAT.read_bytes(), np.asarray(house()), io.BytesIO(CAT.read_bytes())]
    assert picmaze.sheets(several, file := io.BytesIO(), difficulty="easy").puzzles == 5
    assert len(pdfium.PdfDocument(file.getvalue())) == 7
    for one in (puzzle, house(), CAT.read_bytes(), np.asarray(house())):
        assert picmaze.sheets(one, difficulty="easy").puzzles == 1
    assert picmaze.sheets(words="Mia").puzzles == 1


def test_a_lone_number_of_pixels_is_a_square_and_a_pair_is_a_paper(puzzle):
    assert puzzle.image(pixels=500).size == (500, 500)
    (path,) = picmaze.sheets(plain=True, paper=(6, 9)).files
    assert pdfium.PdfDocument(path.read_bytes())[0].get_size() == (432, 648)


JUNK = [
    -1,
    2.5,
    float("nan"),
    10**400,
    "?",
    b"x",
    [],
    (1, 2, 3),
    ("a", "b"),
    {},
    object(),
    np.ones(2),
]
KEYWORDS = [
    *options_in(Options, Look, Paper, Pages),
    "count",
    "workers",
    "words",
    "output",
    "colour",
]


@pytest.mark.slow
@pytest.mark.parametrize("keyword", [*KEYWORDS, "pictures"])
def test_any_keyword_with_any_value_gives_a_book_or_one_line(keyword):
    for value in JUNK:
        try:
            outcome = picmaze.sheets(
                **{"plain": True, "size": 3, "answers": "none", keyword: value}
            ).puzzles
        except PicmazeError as error:
            outcome = str(error).startswith(error.cause) and error.remedy
        assert outcome


def test_each_interface_spells_a_remedy_its_own_way(run):
    Image.new("L", (99, 99), 255).save("blank.png")
    assert run("make", "blank.png").refused("blank", "try --threshold or --invert.")
    with pytest.raises(PicmazeError, match="try `threshold` or `invert`"):
        picmaze.make("blank.png")
