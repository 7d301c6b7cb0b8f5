"""Activities and quizzes. Each sheet is solved as a child would, from what is printed on it."""

import re
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pdfs import letters_on, pages, texts
from scipy import ndimage
from scipy.spatial import KDTree
from skimage.graph import MCP_Geometric
from test_walls import fields_of

import picmaze
from picmaze.activities.pictures import name_of_many, pictures_for
from picmaze.page.pages import lone_sheet
from picmaze.subjects.art import is_piece
from picmaze.subjects.catalogue import catalogue

DPI = 100
#: With blue walls, whatever has less blue than the paper is a picture or a sign.
LOOK = {"theme": "light", "wall_color": "#0000ff", "paper_color": "white", "style": "lines"}
GRIDS = ["square", "hex", "roads"]
TABLE = """Question;Answer;Wrong;Wrong
Capital of Peru?;Lima;Quito;Bogotá
Capital of France?;Paris;Lyon;
Largest planet?;Jupiter;Saturn;Mars
A baby frog?;tadpole;kitten;
Frozen water?;ice;steam;
Colour of grass?;green;blue;
"""


class Sheet:
    """A printed page. picmaze is asked only where the maze lies on it, and where its ends are."""

    def __init__(self, **choices):
        self.puzzle = picmaze.make(**{"plain": True, "seed": 1, "paper": "a4"} | choices | LOOK)
        self.puzzle.save("sheet.pdf")
        (self.page,) = pages("sheet.pdf")
        red, _, blue = np.moveaxis(self.page.render(DPI / 72, rev_byteorder=True).to_numpy(), -1, 0)
        self.walls = (red < 160) & (blue > 250)

        made = self.puzzle
        walls = lone_sheet(made._made.maze, made._paper, made._look, solved=False)[0].layers[-1]
        self.cell = DPI / 72 * walls.pitch
        self._origin = DPI / 72 * np.array([walls.origin.imag, walls.origin.real])
        drawn = (self._origin + self.cell * np.vstack(made.walls)[:, ::-1]).astype(int)

        # A thumb on each door keeps the pencil inside.
        solution = self.puzzle.solution
        has_one_goal = choices.get("activity") in ("collect", "avoid")
        ends = [solution[0], solution[-1]] if has_one_goal else [solution[0]]
        self.floor = ~self.walls & ~np.any([self.disc(self.at(end), 0.75) for end in ends], axis=0)
        self.start = self.at(solution[1])
        self.goal = self.at(solution[-2] if has_one_goal else solution[-1])

        in_the_maze = np.zeros_like(self.walls)
        (top, left), (bottom, right) = drawn.min(0), drawn.max(0)
        in_the_maze[top - 40 : bottom + 40, max(0, left - 50) : right + 50] = True
        solid = ndimage.binary_fill_holes(ndimage.binary_closing(blue < 245, iterations=2))
        parts, count = ndimage.label(solid & in_the_maze)
        areas = np.bincount(parts.ravel())[1:]
        middles = ndimage.center_of_mass(solid, parts, range(1, count + 1))
        self.pictures = [
            tuple(map(int, middle))
            for middle, area in zip(middles, areas, strict=True)
            if area > self.cell**2 / 14
            and all(np.hypot(*np.subtract(middle, self.at(end))) > 1.5 * self.cell for end in ends)
        ]
        self.road = np.ones_like(self.walls)
        if choices["grid"] == "roads" and choices.get("activity") != "which":
            # Pictures and signs hide the rims here and there, but a child keeps to the road.
            reach = {"avoid": 1.9, "collect": 0}.get(choices.get("activity"), 0.6)
            self.road = self.near(map(self.at, made.cells), 0.6) | self.near(self.pictures, reach)
        self.floor &= self.road

    def near(self, places, radius):
        marked = np.ones_like(self.walls)
        marked[tuple(np.transpose([*places]))] = False
        return ndimage.distance_transform_edt(marked) < radius * self.cell

    def at(self, cell):
        return tuple(
            (self._origin + self.cell * np.array(self.puzzle.center(cell)[::-1])).astype(int)
        )

    def pencil(self):
        """How far each pixel is from the start, and the search that found it."""
        search = MCP_Geometric(np.where(self.floor, 1.0, -1), fully_connected=False)
        return search.find_costs([self.start])[0], search

    def reached(self, *blocked):
        parts, _ = ndimage.label(self.floor & ~np.any([~self.floor, *blocked], axis=0))
        # A pencil goes straight on under a bridge.
        mesh = self.puzzle._made.maze.mesh
        for tunnel in np.flatnonzero(mesh.hidden).tolist():
            one, other = (parts[self.at(cell)] for cell in self.puzzle.neighbors(mesh.name(tunnel)))
            if one and other:
                parts[parts == other] = one
        return parts == parts[self.start]

    def words(self):
        """Each run of text on the page, with its row and column."""
        text = self.page.get_textpage()
        for at in range(text.count_rects()):
            left, bottom, right, top = box = text.get_rect(at)
            middle = self.page.get_height() - (top + bottom) / 2, (left + right) / 2
            yield (
                text.get_text_bounded(*box).strip(),
                tuple((DPI / 72 * np.array(middle)).astype(int)),
            )

    def disc(self, centre, radius):
        rows, columns = np.ogrid[: len(self.walls), : self.walls.shape[1]]
        return np.hypot(rows - centre[0], columns - centre[1]) < radius * self.cell


@pytest.mark.parametrize("grid", GRIDS)
def test_the_things_on_the_way_are_as_many_as_the_key_says(grid):
    sheet = Sheet(activity="collect", grid=grid, age=6)
    passed = sum(
        not sheet.reached(sheet.disc(each, 0.75 if grid == "roads" else 0.64))[sheet.goal]
        for each in sheet.pictures
    )
    assert 3 <= passed < len(sheet.pictures)
    assert re.findall(r"\d+", texts("sheet-solution.pdf")[0]) == [str(passed)]


@pytest.mark.parametrize("grid", GRIDS)
def test_each_hazard_shuts_a_way_that_would_lead_through(grid):
    sheet = Sheet(activity="avoid", grid=grid, age=6)
    hazards = [sheet.disc(middle, 1.35 if grid == "roads" else 0.64) for middle in sheet.pictures]
    assert len(hazards) >= 2
    assert sheet.reached(*hazards)[sheet.goal]

    # With the hazards shut there is no way round any step of the solution. Without them, some have.
    steps = [sheet.disc(sheet.at(cell), 0.8) for cell in sheet.puzzle.solution[4:-4:8]]
    assert not any(sheet.reached(step, *hazards)[sheet.goal] for step in steps)
    assert any(sheet.reached(step)[sheet.goal] for step in steps)


def goals_reached(sheet, *blocked):
    """The pictures that a pencil can touch."""
    to_pencil = ndimage.distance_transform_edt(~sheet.reached(*blocked)) / sheet.cell
    return [middle for middle in sheet.pictures if to_pencil[middle] < 0.4]


def is_the_keys_goal(sheet, middle):
    return np.hypot(*np.subtract(middle, sheet.at(sheet.puzzle.goal))) < 1.2 * sheet.cell


@pytest.mark.parametrize("grid", GRIDS)
def test_of_several_goals_the_way_reaches_just_one(grid):
    sheet = Sheet(activity="which", grid=grid, age=6)
    assert len(sheet.pictures) == 3
    (reached,) = goals_reached(sheet)
    assert is_the_keys_goal(sheet, reached)


def is_right(question, answer):
    one, sign, other = question.split()
    if other == "?":
        return int(answer) % int(one) == 0
    one, other = int(one), int(other)
    results = {
        "+": one + other,
        "\N{MINUS SIGN}": one - other,
        "\N{MULTIPLICATION SIGN}": one * other,
    }
    return results[sign] == int(answer)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("quiz", "grid"),
    [
        ("add-to-20", "roads"),
        ("subtract-to-100", "square"),
        ("times-7", "roads"),
        ("multiples-of-3", "hex"),
    ],
)
def test_right_answers_lead_to_the_keys_goal_and_no_other(quiz, grid):
    sheet = Sheet(quiz=quiz, grid=grid)
    places = [place for _, place in sheet.words()]  # a pencil goes over them, though they are blue
    sheet.floor |= sheet.road & sheet.near(places, 1 if grid == "roads" else 0.44)
    distances, search = sheet.pencil()
    signs = [
        (text, place) for text, place in sheet.words() if re.fullmatch(r"\d+( . [\d?]+)?", text)
    ]
    questions = {place: text for text, place in signs if " " in text}
    assert len(goals_reached(sheet)) >= 7, "the eye alone cannot choose"

    wrong = np.zeros_like(sheet.floor)
    for answer, place in signs:
        if place not in questions:
            back = KDTree(search.traceback(place))
            passed = [each for each in questions if back.query(each)[0] < 0.75 * sheet.cell]
            if not is_right(questions[max(passed, key=distances.__getitem__)], answer):
                wrong |= sheet.disc(place, 0.68)
    (reached,) = goals_reached(sheet, wrong)
    assert is_the_keys_goal(sheet, reached)
    on_the_way = sheet.reached(wrong)
    assert sum(on_the_way[place] for place in questions) >= 6
    assert min(size for size, text in sizes_of_signs(sheet.page)) >= 12


def sizes_of_signs(page):
    sizes, _ = letters_on(page)
    characters = "".join(page.get_textpage().get_text_range().split())
    return [(size, each) for size, each in zip(sizes, characters, strict=True) if each.isdigit()]


@pytest.mark.slow
@settings(max_examples=4)
@given(st.integers(0, 9999), st.sampled_from(["add-to-10", "subtract-to-20", "times-12"]))
def test_the_api_lists_questions_whose_right_answers_are_the_solution(seed, quiz):
    puzzle = picmaze.make(quiz=quiz, seed=seed)
    following = dict(zip(puzzle.solution, puzzle.solution[1:], strict=False))
    assert sum(question.cell in following for question in puzzle.questions) >= 6
    for cell, text, answers in puzzle.questions:
        assert set(answers) < set(puzzle.neighbors(cell))
        (right,) = (way for way, answer in answers.items() if is_right(text, answer))
        assert following.get(cell, right) == right


def test_a_teachers_own_questions_are_listed_under_the_maze():
    Path("quiz.csv").write_text(TABLE, "utf-8-sig")
    sheet = Sheet(quiz="quiz.csv", grid="square")
    rights = dict(row.split(";")[:2] for row in TABLE.splitlines()[1:])
    lines = [text for text, _ in sheet.words() if re.match(r"[A-Z]: ", text)]
    assert len(lines) == 6
    tags = {text: place for text, place in sheet.words() if re.fullmatch("[A-Z]", text)}
    numbers = [(text, place) for text, place in sheet.words() if text.isdigit()]
    for question in sheet.puzzle.questions:
        (line,) = (each for each in lines if question.text in each)
        assert np.hypot(*np.subtract(tags[line[0]], sheet.at(question.cell))) < sheet.cell / 2
        way = sheet.puzzle.solution[sheet.puzzle.solution.index(question.cell) + 1 :][:3]
        met = (
            text
            for cell in way
            for text, place in numbers
            if sheet.disc(sheet.at(cell), 0.4)[place]
        )
        assert f"({next(met)}) {rights[question.text]}" in line


def test_a_quiz_over_a_hidden_picture_keeps_the_picture():
    puzzle = picmaze.make(subject="heart", quiz="add-to-10", picture_in="solution", seed=1)
    assert puzzle.kept > 0.65
    assert len([each for each in puzzle.questions if each.cell in puzzle.solution]) >= 6


@pytest.mark.parametrize(
    ("row", "fault"),
    [
        ("2 + 2;4;;", "has no wrong answer"),
        ("2 + 2;;5;", "has no answer"),
        (";4;5;", "has no question"),
        ("2 + 2;4;5;4", "has '4' as both"),
        ("2 + 2;#REF!;5;", "holds '#REF!'"),
    ],
)
def test_a_bad_row_is_refused_by_its_number(row, fault):
    Path("quiz.csv").write_text(TABLE + "\n" + row, "utf-8")
    with pytest.raises(picmaze.PicmazeError, match=f"Row 9 of quiz.csv {fault}"):
        picmaze.make(quiz="quiz.csv")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("choices", "cause"),
    [
        ({"quiz": "add-to-1"}, "add-to-5 to"),
        ({"quiz": "sums"}, "times-N"),
        ({"quiz": "times-3", "activity": "avoid"}, "one thing to do"),
        ({"activity": "collect", "trail": "cat"}, "one thing to do"),
        ({"activity": "avoid", "subject": "cat", "picture_in": "walls"}, "change the walls"),
        ({"quiz": "times-3", "plain": True, "size": 4}, "too small for"),
    ],
)
def test_what_cannot_be_done_is_refused(choices, cause):
    with pytest.raises(picmaze.PicmazeError, match=cause):
        picmaze.make(seed=1, **choices)


@pytest.mark.slow
@pytest.mark.parametrize("grid", ["square", "curved", "roads"])
@pytest.mark.parametrize(
    "task", [{"activity": "avoid"}, {"activity": "which"}, {"quiz": "times-4"}]
)
def test_a_saved_sheet_opens_just_as_it_was(task, grid):
    made = picmaze.make(plain=True, grid=grid, seed=3, **task)
    made.save("maze.json")
    opened = picmaze.load("maze.json")
    assert opened.questions == made.questions
    assert opened.image(solved=True).tobytes() == made.image(solved=True).tobytes()


def test_a_trail_may_be_the_whole_alphabet():
    alphabet = "abcdefghijklmnopqrstuvwxyz"
    picmaze.make(trail=alphabet, paper="a4", seed=1).save("sheet.pdf")
    assert alphabet in texts("sheet-solution.pdf")[0].replace(" ", "")


@pytest.mark.parametrize(
    ("subject", "activity", "language", "words"),
    [
        ("rabbit", "avoid", "en", "Watch out for the foxes!"),
        ("mouse", "avoid", "es", "Cuidado con el gato"),
        ("cheese", "avoid", "en", "Watch out for the cats!"),
    ],
)
def test_the_instruction_names_things_that_suit_the_hero(subject, activity, language, words):
    picmaze.make(subject=subject, activity=activity, age=5, language=language, seed=1).save("a.pdf")
    assert words in texts("a.pdf")[0]


def test_every_heros_things_can_be_drawn_and_named():
    for subject in catalogue().values():
        assert len(pictures_for("which", subject, None)) >= 3
        for activity in ("collect", "avoid", "which"):
            for picture in pictures_for(activity, subject, None):
                assert picture in catalogue() or (activity == "collect" and is_piece(picture))
                assert name_of_many(picture, "en")


def test_a_key_says_what_was_counted():
    choices = {"subject": "rabbit", "activity": "collect", "age": 5, "seed": 1}
    picmaze.sheets(output="book.pdf", puzzles=1, **choices)
    assert re.search(r"\d+ (carrots|strawberries)", texts("book.pdf")[-1])


def test_what_is_counted_is_not_in_the_goal_too():
    horse = catalogue()["horse"]
    assert horse.goal.id == "apple-basket"
    assert "apple" not in pictures_for("collect", horse, None)


@pytest.mark.parametrize("task", [{"quiz": "add-to-20"}, {"activity": "which"}])
@pytest.mark.parametrize("grid", ["square", "round"])
def test_the_true_goal_is_somewhere_else_on_each_sheet(task, grid):
    goals = {picmaze.make(plain=True, grid=grid, seed=seed, **task).goal for seed in range(5)}
    assert len(goals) >= 4


def test_a_small_childs_quiz_is_a_scene():
    assert fields_of(picmaze.make(subject="rabbit", quiz="add-to-20", age=6, seed=1))["scenery"]


def test_a_thing_that_was_asked_for_is_among_several_goals():
    story = fields_of(picmaze.make(subject="candy", activity="which", age=6, seed=1))["story"]
    assert "candy" in story["task"]["pictures"]
