"""What the page's server says and sends: advice that fits, limits as stated, and whole files."""

import io
import json
from base64 import b64decode
from importlib.util import find_spec
from zipfile import ZipFile

import numpy as np
import pypdfium2 as pdfium
import pytest
from helpers import CAT, finished, house, order
from PIL import Image, ImageDraw

import picmaze
from picmaze.api.ink import opened

LONG = "Alexander Hamilton"


def picture_at(address):
    return Image.open(io.BytesIO(b64decode(address.split(",")[1])))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fields", "advice"),
    [
        ({"text": "Hi", "difficulty": "easy"}, None),
        ({"text": "Hi", "size": 30}, None),
        ({"text": "Hi", "shape": "egg", "difficulty": "easy"}, None),
        ({"age": 4}, None),
        ({"difficulty": "beginner"}, None),
        ({"text": "Alexander", "size": 10}, "make it larger"),
        ({"text": "Alexander", "difficulty": "beginner", "paper": "4x6"}, "Try a harder one"),
        (
            {"text": "Alexander", "difficulty": "easy", "paper": "4x6", "shape": "moon"},
            "in this shape",
        ),
        ({"text": LONG, "difficulty": "easy", "paper": "4x6"}, "fewer words"),
        ({"size": 70, "paper": "4x6"}, "narrow for a pen"),
    ],
    ids=str,
)
def test_advice_comes_only_with_a_poor_maze_and_names_the_choice_at_fault(client, fields, advice):
    given = order(client, "maze", seed=1, **fields).json["advice"]
    assert advice in given if advice else given is None


@pytest.mark.parametrize(
    ("stroke", "is_taken"),
    [
        ([20, 0, 0, 1000, 1000], True),
        ([100, 500, 500], True),
        ([20, 0, 0, 1001, 1000], False),
        ([20, -1, 0, 1000, 1000], False),
        ([20, 0, 0, 900], False),
        ([101, 500, 500], False),
        ([20], False),
    ],
    ids=str,
)
def test_a_stroke_may_reach_the_edge_of_the_pad_and_no_further(client, stroke, is_taken):
    answer = order(client, "maze", strokes=json.dumps([stroke]), size=8, seed=1)
    assert answer.status_code == (200 if is_taken else 400)


@pytest.mark.parametrize(
    ("path", "at_the_limit", "past_it"),
    [
        ("maze", {"text": "a" * 40, "size": 8}, {"text": "a" * 41, "size": 8}),
        ("maze", {"size": 2}, {"size": 1}),
        ("save/json", {"size": 240}, {"size": 241}),
    ],
    ids=["characters", "the least size", "the most"],
)
def test_what_is_at_a_stated_limit_is_made_and_one_more_is_refused(
    client, path, at_the_limit, past_it
):
    assert order(client, path, **at_the_limit).status_code == 200
    assert order(client, path, **past_it).status_code == 422


def test_a_drawing_of_too_many_points_is_refused(client):
    strokes = json.dumps([[9, *[5] * 2 * 50_001]])
    assert "too large" in order(client, "maze", strokes=strokes).text


def test_a_photo_comes_back_whole_and_as_a_thumbnail(client):
    house().resize((600, 400)).save(file := io.BytesIO(), "png")
    answer = order(client, "photo", file.getvalue()).json
    whole, small = picture_at(answer["whole"]), picture_at(answer["small"])
    assert whole.size == (600, 400)
    assert [answer["aspect"], small.width / small.height] == pytest.approx([1.5, 1.5], abs=0.02)
    assert 100 <= small.width <= 300


def test_a_sheets_preview_is_the_saved_page_and_is_sharp_enough_to_print(client):
    fields = {"size": 8, "seed": 1, "paper": "a4", "card": "True", "message": "Hello"}
    saved = pdfium.PdfDocument(order(client, "save/pdf", **fields).data)
    widths = []
    for size in ("small", "large", "sharp"):
        previews = order(client, f"sheet/pdf/{size}", **fields).json["pages"]
        assert [each["points"] for each in previews] == [list(it.get_size()) for it in saved]
        widths.append(picture_at(previews[0]["address"]).width)
    for preview, page in zip(previews, saved, strict=True):
        pair = picture_at(preview["address"]), page.render().to_pil()
        one, other = (np.ravel(image.convert("L").resize((100, 70))) for image in pair)
        assert np.corrcoef(one, other)[0, 1] > 0.95
    assert 400 < widths[0] < widths[1] < widths[2]
    assert 72 * widths[2] / saved[0].get_width() == pytest.approx(280, abs=20)


@pytest.mark.parametrize(
    ("fields", "usual"),
    [
        ({"text": "Hi", "size": 14}, ("solution", "square")),
        ({"subject": "cat", "age": 4}, ("scene", "roads")),
    ],
    ids=str,
)
def test_the_page_is_told_what_was_chosen_for_it(client, fields, usual):
    chosen = order(client, "maze", seed=1, **fields).json["usual"]
    assert (chosen["picture_in"], chosen["grid"]) == usual


def test_each_thumbnail_shows_its_own_choice(client):
    seen = []
    for name, values in (("grid", "square hex round"), ("shape", "heart star")):
        for value in values.split():
            image = Image.open(
                io.BytesIO(client.get(f"/secret/thumbnail/{name}?value={value}").data)
            )
            assert image.width == image.height >= 100
            assert 0.02 < np.mean(np.asarray(image.convert("L")) < 128) < 0.4
            seen.append(image.tobytes())
    assert len(set(seen)) == len(seen)
    assert client.get("/secret/thumbnail/grid?value=other").status_code == 404


def test_a_maze_for_paper_is_saved_for_machines_too_or_is_too_fine_for_them(client, need):
    need(find_spec("manifold3d"), "the maker extra")
    fields = {"size": 6, "seed": 1, "paper": "a3"}
    puzzle = picmaze.load(order(client, "save/json", **fields).data)
    assert order(client, "save/stl", **fields).data == puzzle.save("m.stl")[0].read_bytes()
    names = ZipFile(io.BytesIO(order(client, "save/tiled", **fields).data)).namelist()
    assert {name.rpartition(".")[2] for name in names} == {"tmj", "png"}
    assert "too fine for that machine" in order(client, "save/stl", size=200).text


def test_each_column_of_a_register_is_offered(client):
    rows = "First name,Last name,Town\nMia,Ng,Ely\nLeo,Ito,Rye\nAl,Roy,Hay\n"
    upload = io.BytesIO(rows.encode()), "Register.CSV"
    columns = client.post("/secret/list", data={"file": upload}).json
    assert [each["heading"] for each in columns] == ["First name", "Last name", "Town"]
    assert columns[1]["names"] == ["Ng", "Ito", "Roy"]


def test_a_class_set_names_its_poor_mazes_and_shows_just_the_pages_that_it_has(client):
    names = json.dumps(["I", LONG, "O"])
    address, answer = finished(client, names=names, difficulty="easy", paper="4x6", seed=1)
    assert answer.json["remarks"] == ["These mazes may be hard to make out: 2."]
    assert answer.json["puzzlePages"] == [0, 1, 2]
    names = [page["name"] for page in answer.json["pages"]]
    assert names == ["class.pdf"] * 3 + ["class-answers.pdf"]
    for name in set(names):
        assert len(pdfium.PdfDocument(client.get(f"{address}/{name}").data)) == names.count(name)
    assert client.get("/secret/job/page/other/small").status_code == 410
    assert client.get(f"{address}/other.pdf").status_code == 404


def test_a_book_for_print_on_demand_is_told_which_rule_it_breaks(client):
    fields = {"entries": json.dumps([{"file": 0, "seed": 1}]), "title": "T", "kdp": "True"}
    address, answer = finished(client, CAT, age=4, **fields)
    (remark,) = answer.json["remarks"]
    assert "24" in remark
    with ZipFile(io.BytesIO(client.get(f"{address}/plan.zip").data)) as archive:
        assert CAT.read_bytes() in map(archive.read, archive.namelist())


def test_a_book_is_told_what_it_lacks_in_the_pages_language(client):
    client.set_cookie("picmaze-language", "fr")
    assert "au moins une image" in order(client, "job", entries="[]", title="T").text
    entries = json.dumps([{"subject": "cat", "seed": 1}])
    _, answer = finished(client, entries=entries, title="T", kdp="True", difficulty="easy")
    assert answer.json["remarks"][-1].startswith("Un livre relié demande 24 pages")


def test_a_marble_maze_is_for_the_ball_that_is_chosen_and_says_which(client, need):
    need(find_spec("manifold3d"), "the maker extra")
    for given, ball in (("", "6"), ("10mm", "10")):
        answer = order(client, f"save/stl?ball={given}", size=4, seed=1)
        assert answer.headers["Ball"] == ball
        assert f"ball of {ball} mm".encode() in answer.data[:80]
    assert "too fine" in order(client, "save/stl?ball=16mm", size=30).text


def test_a_wallpaper_has_the_maze_and_the_colours_that_are_on_screen(client):
    fields = {"subject": "fish", "picture_in": "walls", "size": 12, "seed": 1}
    wallpaper = order(client, "save/wallpaper?screen=300x600", **fields).data
    on_screen = picmaze.load(order(client, "save/json", **fields).data)
    (own,) = on_screen.wallpaper("own.png", screen=(300, 600), theme="light")
    assert np.array_equal(Image.open(io.BytesIO(wallpaper)), Image.open(own))
    assert np.median(Image.open(own).convert("L")) > 200


@pytest.mark.parametrize(("paper", "pen"), [((235, 228, 210), 40), ((30, 45, 35), 240)])
def test_what_is_rubbed_beside_colouring_is_bare_paper(paper, pen):
    picture = Image.new("RGB", (400, 400), paper)
    drawing = ImageDraw.Draw(picture)
    drawing.rectangle((100, 100, 260, 300), (220, 90, 60))
    drawing.line((270, 120, 270, 280), (pen,) * 3, 4)
    picture.save(file := io.BytesIO(), "png")
    pixels = np.asarray(opened(file.getvalue(), [[100, 660, 250, 660, 750]]), int)
    assert np.abs(pixels[110:290, 248:280] - paper).max() < 12
