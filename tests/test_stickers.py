"""The user's own picture as a sticker, read back from every kind of file."""

import base64
import io
import json
import re
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pypdfium2 as pdfium
import pytest
import resvg_py
from browsing import open_game
from helpers import house, painted, pixels_near
from hypothesis import given, settings
from hypothesis import strategies as st
from pdfs import pages
from PIL import ExifTags, Image, ImageCms, ImageDraw, ImageFilter, ImageOps
from scipy import ndimage
from skimage import data

import picmaze
from picmaze.options.maze import Reading
from picmaze.output.raster.painter import Painter
from picmaze.picture.sticker import making
from picmaze.scene.screen import framed
from picmaze.scene.shapes import PlacedSticker

#: Colours that no scene has.
MAGENTA = 200, 0, 200
BLUE = 0, 0, 230
SECRET = "Elm-Street"


def scene(picture, **choices):
    usual = {"picture_in": "scene", "age": 5, "seed": 1}
    return picmaze.make(picture, **usual | choices)


def flag():
    """Clip art that shows which way up it is: magenta, with blue at the top left."""
    picture = Image.new("RGB", (500, 400), "white")
    pen = ImageDraw.Draw(picture)
    pen.ellipse((50, 50, 450, 350), MAGENTA)
    pen.ellipse((130, 110, 230, 190), BLUE)
    return picture


def photographed(page):
    """On grey paper, in light that fades from one side to the other."""
    light = np.linspace(0.6, 0.8, page.width)[:, None]
    noise = np.random.default_rng(1).normal(0, 2, (page.height, page.width, 1))
    pixels = np.asarray(page.filter(ImageFilter.GaussianBlur(1))) * light + noise
    return Image.fromarray(pixels.clip(0, 255).astype(np.uint8))


def sticker_of(picture, size=400):
    return making.sticker_of(picture, "it", Reading(), size)


def pixels_of(sticker):
    return np.asarray(sticker.picture(), int)


def images_on(page):
    return list(page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE]))


def way_to_the_blue(image):
    """The signs of x and y, from the middle of the flag's magenta to that of its blue."""
    image = image.convert("RGB")
    magenta, blue = (np.argwhere(pixels_near(image, color, 30)) for color in (MAGENTA, BLUE))
    assert len(blue) > 50
    assert 8 < len(magenta) / len(blue) < 22
    return np.sign(blue.mean(0) - magenta.mean(0))[::-1].tolist()


# What is on the sticker


@pytest.mark.parametrize(
    ("crayon", "darkest"), [((205, 205, 205), 150), ((255, 235, 90), 90), ((255, 190, 210), 130)]
)
def test_paper_turns_white_and_a_pale_thin_crayon_bold_in_its_own_hue(crayon, darkest):
    pixels = pixels_of(sticker_of(photographed(painted(house(600, 4), crayon, (255, 255, 255)))))
    is_ink = pixels.min(2) < darkest
    assert np.mean(pixels.min(2) >= 250) > 0.7
    assert ndimage.binary_erosion(is_ink, np.ones((4, 4))).mean() > 0.01
    color = np.median(pixels[is_ink], axis=0)
    if len(set(crayon)) == 1:
        assert np.ptp(color) < 15
    else:
        assert color.argsort().tolist() == np.argsort(crayon).tolist()


def test_a_crayon_keeps_its_grain():
    grain = ndimage.gaussian_filter(np.random.default_rng(2).normal(size=(300, 300)), (8, 1.5))
    strength = (0.7 + 0.15 * grain / grain.std()).clip(0, 1)[..., None]
    coloring = Image.fromarray((255 - strength * [40, 220, 200]).astype(np.uint8))
    page = Image.new("RGB", (600, 600), "white")
    page.paste(
        coloring,
        (150, 150),
        ImageOps.invert(Image.radial_gradient("L").resize((300, 300))).point(
            lambda level: 255 * (level > 90)
        ),
    )
    middle = pixels_of(sticker_of(photographed(page)))[140:280, 140:280, 1]
    assert middle.std() > 15


def test_a_coloured_ground_goes_but_chalk_keeps_its_board():
    on_green = pixels_of(sticker_of(painted(house(600, 12), (200, 0, 0), (120, 220, 120))))
    assert np.mean(on_green[..., 1] - on_green[..., 0] > 25) < 0.005
    chalk = pixels_of(sticker_of(painted(house(600, 12), (255, 255, 255), (20, 50, 30))))
    assert pixels_near(chalk, (20, 50, 30), 20).mean() > 0.4


@settings(max_examples=12)
@given(st.lists(st.tuples(st.integers(0, 450), st.integers(0, 450)), min_size=1, max_size=5))
def test_one_outline_holds_all_the_parts_with_a_white_rim_round_them(corners):
    picture = Image.new("RGBA", (520, 520))
    for x, y in corners:
        ImageDraw.Draw(picture).ellipse((x + 5, y + 5, x + 60, y + 60), MAGENTA)
    sticker = sticker_of(picture, 200)
    is_colored = pixels_of(sticker).min(2) < 128
    outline = sticker.outline - complex(sticker.outline.real.min(), sticker.outline.imag.min())
    outline *= sticker.picture().width / outline.real.max()
    inside = Image.new("1", sticker.picture().size)
    ImageDraw.Draw(inside).polygon(outline.view(float).tolist(), 1)
    depth = ndimage.distance_transform_edt(np.pad(inside, 1))[1:-1, 1:-1]
    assert depth[is_colored].min() > 4
    drawn = np.asarray(picture)[..., 3] > 0
    shares = [mask[ndimage.find_objects(mask * 1)[0]].mean() for mask in (is_colored, drawn)]
    assert shares[0] == pytest.approx(shares[1], rel=0.25)


def test_what_a_transparent_picture_hides_is_gone():
    picture = Image.new("RGBA", (300, 300), (0, 255, 0, 0))
    ImageDraw.Draw(picture).regular_polygon((150, 150, 140), 3, fill=MAGENTA)
    pixels = pixels_of(sticker_of(picture))
    assert (pixels[..., 1] - pixels[..., 0]).max() < 30
    assert pixels[0, 0].min() >= 250


@pytest.mark.slow
def test_a_photo_is_a_snapshot_that_a_png_does_not_posterise():
    cat = Image.fromarray(data.chelsea())
    scene(cat, cut_out=False).save("m.png")
    assert len(Image.open("m.png").getcolors(10**6)) > 5000
    pixels = pixels_of(sticker_of(cat))
    rows, columns = ndimage.find_objects((pixels.min(2) < 200) * 1)[0]
    shown = Image.fromarray(pixels[rows, columns].astype(np.uint8)).resize(cat.size)
    assert np.median(np.abs(np.asarray(shown, int) - cat)) < 5


def test_a_crop_chooses_the_hero():
    both = Image.new("RGB", (1000, 400), "white")
    both.paste(flag(), (500, 0))
    ImageDraw.Draw(both).ellipse((50, 50, 450, 350), (0, 200, 200))
    image = scene(both, crop=["50%", 0, "100%", "100%"]).image()
    assert way_to_the_blue(image) == [-1, -1]
    assert not pixels_near(image, (0, 200, 200), 20).any()


def test_a_small_drawing_in_a_large_photo_has_all_the_detail_that_it_needs():
    """Its stripes are 6 pixels apart, and would be grey in the copy where it is first found."""
    page = Image.new("RGB", (4000, 3000), "white")
    pen = ImageDraw.Draw(page)
    pen.ellipse((1600, 1100, 2400, 1900), outline="navy", width=90)
    for x in range(1850, 2150, 6):
        pen.rectangle((x, 1350, x + 2, 1650), "black")
    pixels = pixels_of(sticker_of(page, 800))
    middle = len(pixels) // 2
    assert np.ptp(pixels[middle, middle - 30 : middle + 30, 0]) > 220


@pytest.mark.slow
@pytest.mark.parametrize(("paper", "most_kilobytes"), [("a4", 400), ("a2", 900)])
def test_it_has_300_dpi_in_print_and_is_no_larger_than_that_needs(paper, most_kilobytes):
    (path,) = scene(flag().resize((5000, 4000)), paper=paper).save("m.pdf", solved=False)
    (image,) = images_on(page := pages(path)[0])
    left, _, right, _ = image.get_bounds()
    assert 300 <= image.get_px_size()[0] * 72 / (right - left) < 500
    assert right - left > page.get_width() / 5
    assert path.stat().st_size < 1000 * most_kilobytes


@pytest.mark.parametrize("option", [["--picture-in", "scene"], ["--plain", "--start-picture"]])
def test_a_blank_or_unreadable_picture_gets_one_line(run, option):
    Image.new("RGB", (300, 300), "white").save("blank.png")
    Image.new("RGBA", (300, 300)).save("clear.png")
    flag().save("cut.jpg")
    Path("cut.jpg").write_bytes(Path("cut.jpg").read_bytes()[:2000])
    for name, word in ("blank.png", "blank"), ("clear.png", "blank"), ("cut.jpg", "damaged"):
        assert run("make", *option, name).refused(name, word)
    assert run("make", *option, "missing.jpg").refused("missing.jpg")


# The files


@pytest.fixture(scope="module")
def flag_scene():
    return scene(flag())


def test_every_still_shows_it_upright(flag_scene):
    flag_scene.save("m.png", "m.svg", "m.pdf")
    svg = Image.open(io.BytesIO(bytes(resvg_py.svg_to_bytes(svg_path="m.svg")))).convert("RGB")
    pdfs = [pages(name)[0].render().to_pil() for name in ("m.pdf", "m-solution.pdf")]
    for image in (Image.open("m.png"), Image.open("m-solution.png"), svg, *pdfs):
        assert way_to_the_blue(image) == [-1, -1]
    assert np.mean(np.abs(np.asarray(svg, int) - Image.open("m.png")).max(2) > 120) < 0.002
    assert not re.search(rb"/SMask|/ExtGState|/Group", Path("m.pdf").read_bytes())


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["gif", "webp", "mp4"])
def test_every_film_shows_it(flag_scene, kind):
    flag_scene.animate(f"m.{kind}", seconds=1, fps=5, pixels=(400, 560))
    if kind == "mp4":
        with pytest.importorskip("av").open("m.mp4") as video:
            frame = next(video.decode(video=0)).to_image()
    else:
        frame = Image.open(f"m.{kind}")
    assert way_to_the_blue(frame) == [-1, -1]


def test_it_goes_with_its_outline_when_that_is_moved(flag_scene):
    still = framed(flag_scene._made.maze, flag_scene._look, (400, 560)).puzzle()
    (placed,) = (each for each in still.polygons if isinstance(each, PlacedSticker))
    painter = Painter(still)
    left, top, _, _ = placed.box
    for corner in (100, 100), (150.4, 130.7), (-12, -9):
        moved = replace(placed, points=placed.points - (left, top) + corner)
        image = painter.image(painter.paint(replace(still, polygons=(moved,)))).convert("RGB")
        middle = np.argwhere(pixels_near(image, MAGENTA, 30)).mean(0)[::-1]
        assert np.abs(middle - moved.points.mean(0)).max() < 6


def test_the_game_shows_it(flag_scene, desktop):
    open_game(desktop, flag_scene)

    def has_it():
        shown = Image.open(io.BytesIO(desktop.screenshot())).convert("RGB")
        return pixels_near(shown, BLUE, 30).sum() > 50

    assert any(has_it() for _ in range(10))


def test_cards_and_posters_show_it_and_embed_it_once():
    (card,) = scene(flag(), card=True, age=None).save("card.pdf", solved=False)
    assert way_to_the_blue(pages(card)[0].render(2).to_pil()) == [-1, -1]
    (poster,) = scene(flag(), paper="a3", tile="a4").save("poster.pdf", solved=False)
    plan, *tiles = (page.render().to_pil() for page in pages(poster))
    assert way_to_the_blue(plan) == [-1, -1]
    assert any(pixels_near(tile, BLUE, 30).sum() > 500 for tile in tiles)
    assert poster.read_bytes().count(b"/Subtype /Image") == 1


def test_it_stays_upright_when_a_wide_scene_turns_its_page():
    scene(flag(), paper="a4", orientation="landscape").save("wide.json")
    (path,) = picmaze.make("wide.json").save("m.pdf", solved=False)
    image = pages(path)[0].render().to_pil()
    assert image.width > image.height
    assert way_to_the_blue(image) == [-1, -1]


@pytest.mark.parametrize(
    ("choices", "color_space"),
    [({"kdp": True}, b"Gray"), ({"kdp": True, "stock": "premium-color"}, b"RGB"), ({}, b"RGB")],
)
def test_a_book_reads_and_embeds_a_file_once_and_in_black_ink_for_kdp(
    choices, color_space, monkeypatch
):
    flag().save("flag.png")
    made = []
    make = making.sticker_of
    monkeypatch.setattr(making, "sticker_of", lambda *given: made.append(1) or make(*given))
    as_hero = {"picture": "flag.png", "picture_in": "scene", "age": 5}
    at_a_door = {"plain": True, "start_picture": "flag.png", "size": 8}
    picmaze.sheets({"puzzle": [as_hero, as_hero, at_a_door]} | choices, workers=1)
    assert len(made) == 1
    book = Path("book.pdf").read_bytes()
    assert re.findall(rb"/ColorSpace /Device(\w+)", book) == [color_space]
    assert not re.search(rb"/SMask|/ExtGState|/Group", book)
    assert sum(bool(images_on(page)) for page in pages()) >= 3


def test_a_file_that_has_changed_is_read_again():
    flag().save("hero.png")
    scene("hero.png")
    ImageOps.mirror(flag()).save("hero.png")
    assert way_to_the_blue(scene("hero.png").image()) == [1, -1]


def test_nothing_else_of_the_photo_is_in_any_file():
    exif = Image.Exif()
    exif[ExifTags.Base.Make] = SECRET
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSAreaInformation] = SECRET.encode()
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    name = f"{SECRET}.jpg"
    notes = {"exif": exif, "icc_profile": profile, "xmp": SECRET.encode(), "comment": SECRET}
    Image.fromarray(data.chelsea()).save(name, **notes)

    puzzle = scene(name, cut_out=False)
    paths = puzzle.save(*(f"m.{kind}" for kind in ("png", "svg", "pdf", "json", "html")))
    puzzle.animate("m.gif", "m.webp", seconds=1, fps=5, pixels=(200, 280))
    for path in (*paths, Path("m.gif"), Path("m.webp")):
        contents = path.read_bytes()
        embedded = re.findall(rb"(?:/9j/|iVBORw0KGgo)[\w+/]+=*", contents)
        assert embedded or path.suffix not in (".svg", ".json", ".html")
        for part in (contents, *map(base64.b64decode, embedded)):
            traces = rb"Exif\0|eXIf|ICC_PROFILE|iCCP|/ICCBased|ns\.adobe\.com|" + SECRET.encode()
            assert not re.search(traces, part), path


def test_a_plotter_leaves_it_out(run, need):
    need(find_spec("manifold3d"), "the maker extra")
    flag().save("flag.png")
    usual = "make", "--plain", "--size", 8, "--seed", 1, "--start", "top", "--for", "plotter"
    assert run(*usual, "--start-picture", "flag.png", "-o", "with.svg").status == 0
    assert run(*usual, "--start-picture", "rabbit", "-o", "rabbit.svg").status == 0
    assert Path("with.svg").read_bytes() == Path("rabbit.svg").read_bytes()


# Saved mazes


def test_a_saved_scene_draws_the_same(flag_scene):
    first = flag_scene.save("a.png", "a.svg", "a.pdf", "a.json")
    again = picmaze.make("a.json").save("b.png", "b.svg", "b.pdf", "b.json")
    assert [path.read_bytes() for path in again] == [path.read_bytes() for path in first]


def test_only_a_maze_with_a_sticker_needs_version_4():
    flag().save("flag.png")
    for picture, version in ("flag.png", 4), ("rabbit", 1):
        (path,) = picmaze.make(plain=True, size=5, goal_picture=picture).save("m.json")
        assert json.loads(path.read_text())["version"] == version


def test_a_traced_character_of_an_older_release_is_drawn_and_saved_again():
    fields = json.loads(picmaze.make(plain=True, size=5, grid="hex").save("m.json")[0].read_text())
    story = {"start": [["#c800c8", [[0, 0, 1000, 0, 1000, 1000, 0, 1000]]]]}
    Path("old.json").write_text(json.dumps(fields | {"story": story}))
    puzzle = picmaze.make("old.json")
    assert pixels_near(puzzle.image(), MAGENTA, 5).mean() > 0.003
    saved = json.loads(puzzle.save("new.json")[0].read_text())
    assert (saved["version"], saved["story"]) == (3, story)


def encoded(image, kind="JPEG", **how):
    image.save(file := io.BytesIO(), kind, **how)
    return base64.b64encode(file.getvalue()).decode()


DAMAGES = {
    "no picture": lambda it: it.pop("jpeg"),
    "no base64": lambda it: it.update(jpeg='"/><script>'),
    "cut short": lambda it: it.update(jpeg=it["jpeg"][:2000]),
    "a PNG": lambda it: it.update(jpeg=encoded(flag(), "PNG")),
    "huge": lambda it: it.update(jpeg=encoded(Image.new("RGB", (3000, 3000)))),
    "CMYK": lambda it: it.update(jpeg=encoded(flag().convert("CMYK"))),
    "metadata": lambda it: it.update(jpeg=encoded(flag(), comment=SECRET)),
    "far": lambda it: it.update(outline=[0, 0, 10**9, 0, 0, 9000]),
    "flat": lambda it: it.update(outline=[0, 0, 5000, 0, 9000, 0]),
    "odd": lambda it: it.update(outline=[0, 0, 5000]),
    "not a number": lambda it: it.update(outline=[0, 0, 5000, None, 0, 9000]),
    "endless": lambda it: it.update(outline=it["outline"] * 100),
}


@pytest.mark.parametrize("damage", DAMAGES)
def test_a_damaged_sticker_is_refused(run, flag_scene, damage):
    fields = json.loads(flag_scene.save("m.json")[0].read_text())
    DAMAGES[damage](fields["scenery"]["hero"][0])
    Path("m.json").write_text(json.dumps(fields))
    assert run("make", "m.json").refused("m.json", "damaged")


def test_a_saved_scene_cannot_ask_for_many_stickers_or_a_vast_one(run, flag_scene):
    fields = json.loads(flag_scene.save("m.json")[0].read_text())
    scenery = fields["scenery"]
    sticker, x, y, _, *rest = scenery["hero"]
    for change in {"props": [scenery["hero"]]}, {"hero": [sticker, x, y, 900, *rest]}:
        Path("m.json").write_text(json.dumps(fields | {"scenery": scenery | change}))
        assert run("make", "m.json").refused("m.json", "damaged")
