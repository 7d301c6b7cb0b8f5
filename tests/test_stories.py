"""Ready pictures as sources, and the characters and titles round a maze."""

import ctypes
import io
import json
import re
import subprocess
import tomllib
from pathlib import Path

import numpy as np
import pypdfium2 as pdfium
import pytest
import resvg_py
from helpers import WHALE, files_here, house, painted, pixels_near
from pdfs import (
    DPI,
    check_kdp_cover,
    check_kdp_inside,
    drawings_on,
    greys,
    margins_in_inches,
    pages,
    texts,
)
from PIL import Image
from scipy import ndimage
from skimage import data
from test_layout import HOME_MARGINS, check_nothing_overlaps

import picmaze
from picmaze import PicmazeError

MM = 72 / 25.4
PAIR = {"start_picture": "rabbit", "goal_picture": "carrot"}
TITLE = "Help the rabbit find the carrot"


def planned(**choices):
    Path("p.toml").unlink(missing_ok=True)
    picmaze.sheets(plan="p.toml", **choices)
    return tomllib.loads(Path("p.toml").read_text("utf-8"))["puzzle"]


def characters_on(page):
    """The box of each, which is taken off the page.

    Each begins with its white silhouette, which has more corners than any other white fill.
    """
    boxes = []
    for path in list(page.get_objects([pdfium.raw.FPDF_PAGEOBJ_PATH])):
        fill, stroke = (ctypes.c_int() for _ in range(2))
        pdfium.raw.FPDFPath_GetDrawMode(path, fill, stroke)
        is_scaled = path.get_matrix().a > 1  # as the parts of a maze are
        if not fill.value or is_scaled:
            continue
        left, bottom, right, top = path.get_bounds()
        box = np.array([left, page.get_height() - top, right, page.get_height() - bottom])
        if boxes and (box[:2] < boxes[-1][2:]).all() and (box[2:] > boxes[-1][:2]).all():
            boxes[-1] = np.r_[np.minimum(box, boxes[-1])[:2], np.maximum(box, boxes[-1])[2:]]
        elif is_white(path) and pdfium.raw.FPDFPath_CountSegments(path) > 20:
            boxes.append(box)
        else:
            continue
        pdfium.raw.FPDFPageObj_SetFillColor(path, 255, 255, 255, 0)
    return boxes


def is_white(path):
    channels = [ctypes.c_uint() for _ in range(4)]
    pdfium.raw.FPDFPageObj_GetFillColor(path, *channels)
    return all(channel.value == 255 for channel in channels)


def check_characters(page, count):
    boxes, rest = characters_on(page), greys(page)
    assert len(boxes) == count
    for box in boxes:
        assert box[3] - box[1] >= 20 * MM
        left, top, right, bottom = np.round((box + np.array([-1, -1, 1, 1])) * DPI / 72).astype(int)
        assert rest[top:bottom, left:right].min() == 255
    return boxes


def test_a_subject_is_its_picture():
    by_name = picmaze.make(subject="Katze", size=30, seed=1, bare=True)
    assert by_name.kept > 0.7
    assert by_name.solution == picmaze.make(subject="cat", size=30, seed=1, bare=True).solution
    assert [each.id for each in picmaze.list_subjects("space")][:2] == ["rocket", "moon"]
    assert max(picmaze.subject_picture("cat", 200).size) == 200


@pytest.mark.parametrize(
    ("command", "made"),
    [
        ("make --subject sea --puzzles 2", "turtle-maze.png whale-maze.png"),
        ("animate --subject cat --seconds 0.5 --fps 2", "cat-maze.gif"),
        ("wallpaper --subject space --screen 300x400", "rocket-wallpaper.png"),
    ],
)
def test_each_command_takes_a_subject(run, command, made):
    assert set(made.split()) <= set(run(*command.split(), "--size", 24).out.split())


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("make --subject turlte", "turtle"),
        ("make --plain --start-picture rabit", "rabbit"),
        ("make --plain --goal-picture gone.png", "gone.png"),
        ("make --subject cat --plain", "one source"),
        ("animate --subject cat --subject dog", "once"),
        ("sheets --subject cat --puzzles 0", "1 to 5000"),
        ("sheets --subject cat --puzzles 2 --count 2", "--count"),
        ("sheets --plain --story " + "x" * 401, "400"),
        ("make --subject cat --size 12 --pixels 32x32", "pixels"),
    ],
)
def test_bad_input_gets_one_line(run, arguments, said):
    assert run(*arguments.split()).refused(said)
    assert files_here() == []


def test_puzzles_repeats_none_until_it_must_and_each_topic_gives_its_share():
    def subjects(*topics, puzzles):
        return [entry["subject"] for entry in planned(subject=topics, puzzles=puzzles)]

    assert subjects("farm", "vehicles", puzzles=4) == ["pig", "horse", "car", "rocket"]
    everything = {each.id for topic in ("bugs", "birds") for each in picmaze.list_subjects(topic)}
    taken = subjects("bugs", "birds", "bee", puzzles=len(everything) + 2)
    assert sorted(taken[:-2]) == sorted(everything)
    assert taken[-2:] == ["snail", "duck"]
    hides = {each.id: each.hides_well for each in picmaze.list_subjects("food")}
    order = [hides[name] for name in subjects("food", puzzles=len(hides))]
    assert order == sorted(order, reverse=True)


def test_a_repeated_source_gets_another_maze(run):
    picmaze.make(plain=True, size=9, seed=1).save("m.json")
    picmaze.sheets("m.json", puzzles=2, out_dir="a", format="json")
    run("make", "--plain", "--puzzles", 2, "--out-dir", "b", "--format", "json")
    for folder in "ab":
        one, other = (picmaze.load(path).walls for path in Path(folder).iterdir())
        assert one != other


def test_a_hidden_subject_is_named_only_on_its_key_and_no_character_hints_at_it():
    subjects = ["rabbit", "carrot", "dog", "cat"]
    picmaze.sheets(subject=subjects, language="de", size=26, seed=0)
    *puzzles, keys = texts()
    for page, hints in zip(puzzles, ["Hase|Karotte", "Hase|Karotte", "Hund", "Katze"], strict=True):
        assert re.search(r"Hilf de[mr] \w+, d\w+ \w+ zu finden", page)
        assert not re.search(hints, page)
    assert keys.endswith("Labyrinth 3 Hund Labyrinth 4 Katze")


@pytest.mark.parametrize(
    "choices",
    [
        {},
        {"start": "left", "goal": "right", "difficulty": "beginner"},
        {"start": "top", "goal": "top", "size": (3, 9)},
        {"start": "left", "goal": "bottom", "shape": "star"},
        {"start": "right", "goal": "right", "grid": "curved", "size": 12},
        {"shape": "moon", "grid": "hex"},
        {"grid": "round"},
        {"grid": "triangle", "ends": "inside", "orientation": "landscape"},
        {"paper": "a5", "story": "Once upon a time. " * 5, "trail": "abc"},
        {"large_print": True, "story": "Go!"},
        {"per_page": 2, "language": "de", "name_line": True, "title": "Klasse 3"},
        {"per_page": 4, "language": "fr", "kdp": True},
        {"per_page": 6, "language": "es"},
    ],
    ids=str,
)
def test_characters_are_large_and_touch_nothing(choices):
    count = choices.get("per_page", 1)
    picmaze.sheets(plain=True, count=count, seed=1, answers="none", **PAIR, **choices)
    assert (margins_in_inches(pages()[0]) >= (0.25 if "kdp" in choices else HOME_MARGINS)).all()
    check_nothing_overlaps(pages()[0])
    check_characters(pages()[0], 2 * count)


@pytest.mark.parametrize("start", ["top", "left", "bottom", "right"])
def test_they_stand_at_the_doors_and_the_cells_keep_their_width(start):
    puzzle = picmaze.make(plain=True, start=start, paper="a4", cell="9mm", seed=1, **PAIR)
    (page,) = pages(puzzle.save("m.pdf")[0])
    ((left, top, right, _),) = drawings_on(page)[0]
    pitch = (right - left) / puzzle.size[0]
    assert pitch >= 9 * MM
    for box, cell in zip(check_characters(page, 2), (puzzle.start, puzzle.goal), strict=True):
        door = np.multiply(puzzle.center(cell), pitch) + np.array([left, top])
        assert np.hypot(*(door - door.clip(box[:2], box[2:]))) < pitch / 2 + 12 * MM


def test_a_goal_stands_in_a_hub_that_is_large_enough():
    puzzle = picmaze.make(plain=True, grid="round", size=7, paper="a4", seed=1, **PAIR)
    (page,) = pages(puzzle.save("m.pdf")[0])
    ((left, _, right, bottom),) = drawings_on(page)[0]  # the door takes a little off its top
    middle = np.array([(left + right) / 2, bottom - (right - left) / 2])
    assert (
        min(np.abs((box[:2] + box[2:]) / 2 - middle).max() for box in characters_on(page)) < 3 * MM
    )


def test_a_subject_brings_characters_only_where_they_leave_it_room():
    for choices, count in ({}, 2), ({"paper": "6x9"}, 2), ({"per_page": 6}, 0), ({"bare": True}, 0):
        picmaze.sheets(subject="heart", output="book.pdf", **choices)
        check_characters(pages()[0], count)
        assert ("Help the" in texts()[0]) == bool(count)


def test_the_png_and_the_svg_show_the_same_story_and_bare_leaves_it_out(run):
    puzzle = picmaze.make(plain=True, size=8, seed=1, title="<b>&Zoë", trail="ab", **PAIR)
    puzzle.save("m.png", "m.svg", "m.json")
    png = np.asarray(Image.open("m.png").convert("RGB"), int)
    svg = Image.open(io.BytesIO(bytes(resvg_py.svg_to_bytes(svg_path="m.svg")))).convert("RGB")
    assert np.mean(np.abs(png - svg).max(2) > 120) < 0.001
    assert pixels_near(png, (255, 155, 56), 10).sum() > 500, "the carrot"
    assert (png[: len(png) // 12] < 99).any(), "the title"
    picmaze.make(plain=True, size=8, seed=1, **PAIR).save("pair.json")
    run("make", "pair.json", "--bare", "-o", "bare.png")
    plain = picmaze.make(plain=True, size=8, seed=1).save("plain.png")[0]
    assert Path("bare.png").read_bytes() == plain.read_bytes()


def test_a_title_in_a_png_can_be_read(program):
    picmaze.make(plain=True, size=8, **PAIR).save("m.png")
    said = subprocess.run([program("tesseract"), "m.png", "-"], capture_output=True, text=True)
    assert TITLE in said.stdout


def test_a_file_keeps_its_colours_and_a_saved_maze_draws_the_same_without_it():
    painted(house(width=14), (200, 20, 20), (255, 255, 255)).save("red.png")
    Image.fromarray(data.chelsea()).save("pet.jpg")
    choices = {"start_picture": "pet.jpg", "goal_picture": Path("red.png"), "story": "Go home!"}
    puzzle = picmaze.make(plain=True, paper="a5", trail="Mia", title="Mia", **choices)
    first = [path.read_bytes() for path in puzzle.save("a.png", "a.pdf", "a.json")]
    with pytest.raises(PicmazeError, match=r"red\.png"):
        puzzle.save("red.png")
    for name in ("red.png", "pet.jpg"):
        Path(name).unlink()
    again = picmaze.make("a.json", paper="a5").save("b.png", "b.pdf", "b.json")
    assert [path.read_bytes() for path in again] == first
    (rows, _), *_ = ndimage.find_objects(pixels_near(puzzle.image(), (200, 20, 20), 12).astype(int))
    assert rows.stop - rows.start > puzzle.image().height / 14


@pytest.mark.parametrize(
    "story",
    [
        [],
        {"title": 3},
        {"title": None},
        {"start": "nobody"},
        {"goal": [["#000", [[0, 0, 9e9, 1, 2, 2]]]]},
        {"goal": [["#000", [[0, 0]]]]},
        {"goal": [['"/><script>', [[0, 0, 5, 1, 2, 2]]]]},
        {"trail": "a", "letters": [[99, "a"]]},
        {"trail": "a" * 99, "letters": [[1, "a"]]},
        {"letters": [[1, ""]]},
    ],
    ids=str,
)
def test_a_damaged_story_is_refused(run, story):
    fields = json.loads(picmaze.make(plain=True, size=3).save("m.json")[0].read_text())
    Path("m.json").write_text(json.dumps(fields | {"story": story}))
    assert run("make", "m.json").refused()


def test_each_puzzle_of_a_plan_has_its_own_title_story_and_pair():
    Path("art").mkdir()
    Path("art/whale.png").write_bytes(WHALE.read_bytes())
    Path("art/p.toml").write_text("""
        start_picture = "rabbit"
        goal_picture = "carrot"
        size = 20
        puzzle = [
            {plain = true},
            {subject = "star", title = "Splash", story = "At sea.", start_picture = "whale.png"},
            {plain = true, start_picture = "dog", goal_picture = "\\U0001F9B4"},
            {plain = true, bare = true},
        ]""")
    picmaze.sheets("art/p.toml")
    said = texts()
    assert TITLE in said[0]
    assert "Splash At sea." in said[1]
    assert "Help the dog find the bone" in said[2]
    assert "Help" not in said[3] + said[4]
    assert "Star" in said[4]


def test_a_written_plan_builds_the_same_book():
    choices = {"subject": "sea", "puzzles": 2, "trail": ["ab", "cd"], "goal_picture": "shell"}
    second = {"subject": "whale", "topic": "sea", "seed": 4, "trail": "cd"}
    assert planned(**choices, seed=3)[1] == second
    picmaze.sheets(**choices, seed=3, output="direct.pdf")
    assert picmaze.sheets("p.toml").files[0].read_bytes() == Path("direct.pdf").read_bytes()


def test_a_childrens_book_meets_the_rules_of_print_on_demand():
    parts = {"title": "Animal mazes", "author": "Ann", "how_to": True, "cover": "cover.pdf"}
    plan = {"kdp": True, "paper": "6x9", "blank_backs": True, "difficulty": "easy"} | parts
    cast = [each.id for each in picmaze.list_subjects("farm")[:10]]
    book = picmaze.sheets(plan | {"puzzle": [{"trail": "abc", "start_picture": it} for it in cast]})
    assert book.warnings == []
    check_kdp_inside("book.pdf", (6, 9))
    check_kdp_cover("cover.pdf", (6, 9), book.pages)
    assert "This book belongs to" in texts()[0]
    assert "secret" not in texts("cover.pdf")[0]
    cover = pages("cover.pdf")[0].render().to_pil()
    assert pixels_near(cover, (185, 122, 75), 3).sum() > 200, "the horse"


def test_a_picture_in_the_walls_has_its_own_pair_and_nothing_to_shade():
    parts = {"title": "Pets", "how_to": True, "cover": "cover.pdf", "kdp": True}
    picmaze.sheets(subject=["cat", "turtle"], age="5-6", seed=1, picture_in="walls", **parts)
    assert "shade" not in " ".join(texts() + texts("cover.pdf"))
    assert "lines of a picture are walls" in texts()[2]
    assert "Ages 5\N{EN DASH}6" in texts("cover.pdf")[0]
    (cat,) = (at for at, text in enumerate(texts()) if "Help the mouse find the cheese" in text)
    check_characters(pages()[cat], 2)


def test_a_wide_cover_in_french_prints_every_letter(run):
    parts = "--title T --paper 8.25x6 --language fr --kdp --cover cover.pdf --puzzles 2"
    assert "glyph" not in run("sheets", "--trail", "ab", *parts.split()).err
    assert "le chemin !" in texts("cover.pdf")[0]


@pytest.mark.parametrize(
    ("entries", "said", "unsaid"),
    [
        ([{"plain": True} | PAIR], ["Start at the arrow"], ["star.", "shade", "boxes", "bridge"]),
        ([{"trail": "1 2 3", "weave": True}], ["numbers", "bridge"], ["shade", "Some mazes have"]),
        ([{"trail": "ab"}, {"text": "Al"}], ["Some mazes have", "Some mazes hide", "letters"], []),
    ],
)
def test_the_how_to_page_speaks_of_what_the_book_holds(entries, said, unsaid):
    picmaze.sheets({"how_to": True, "size": 16, "puzzle": entries})
    assert [words for words in said + unsaid if words in texts()[0]] == said
