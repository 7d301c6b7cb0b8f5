"""Making and keeping, on the drawing page."""

import io
import json
from urllib.parse import parse_qs, urlsplit

import numpy as np
import pytest
import score
from browsing import Fingers, at_rest, heart, press_along, saved_by, shown, trail, within
from helpers import DRAW, WHALE, house, saved, serving
from PIL import Image, ImageDraw
from playwright.sync_api import expect
from skimage import data

CUT_OFF = """() => [...document.querySelectorAll("button, select, input, label, h1, p")]
    .filter(each => each.offsetParent && !each.closest("#frame"))
    .filter(each => each.getBoundingClientRect().right > innerWidth
        || (each.clientWidth && each.scrollWidth > each.clientWidth + 1))
    .map(each => each.id || each.textContent)"""
#: The page leaves the seed to chance. Here, its mazes get 1, 2, 3 and so on.
SEEDED = """const plainFetch = fetch;
    let seed = 0;
    window.fetch = (address, options) =>
        plainFetch(address.includes("difficulty") ? `${address}&seed=${++seed}` : address, options);
"""


@pytest.fixture
def pad(page, address):
    page.add_init_script(SEEDED)
    page.goto(address)
    expect(page.locator("#start")).to_be_visible()
    return page


def draw(page, shares):
    Fingers(page).stroke(within(page, "#pad", shares))


def strokes(page):
    return json.loads(page.evaluate("localStorage['picmaze:drawing'] ?? '[]'"))


def hide(page, words="Hi"):
    page.fill("#text", words)
    page.press("#text", "Enter")
    return shown(page)


def choose_photo(page, image):
    image.save("photo.png")
    page.set_input_files("#file", "photo.png")
    expect(page.locator("#found")).to_be_visible()


def colored_shape(puzzle):
    """The width of what the solver colours, over its height."""
    rows, columns = np.ptp(list(set(puzzle.solution[8:-8]) - set(puzzle.stones)), axis=0)
    return columns / rows


def house_and_cross():
    picture = Image.new("L", (900, 400), 255)
    picture.paste(house())
    ImageDraw.Draw(picture).line([(620, 130), (780, 290), (700, 210), (780, 130), (620, 290)], 0, 5)
    return picture


def hold(page, pattern):
    """Requests get no answer until they are let go."""
    held = []
    page.route(pattern, lambda route: held.append(route))
    return held


def test_draw_make_play_and_save(pad):
    draw(pad, heart())
    pad.tap("#make")  # at once, after a quick stroke
    shown(pad)
    pad.tap("#change")
    pad.select_option("#size", "Small")
    pad.select_option("#grid", "Curvy")
    pad.select_option("#difficulty", "Easy")
    puzzle = shown(pad)
    assert (max(puzzle.size), puzzle.difficulty) == (24, "easy")
    assert pad.evaluate("Boolean(player.game.centres)")
    pad.tap("#options .close")
    press_along(pad, puzzle.solution)
    expect(pad.locator("#status")).to_contain_text("Solved")

    pad.tap("#save")
    own = (
        puzzle.save("m.png")
        + puzzle.save("m.pdf", theme="print", solved=False)
        + puzzle.save("m.html")
    )
    for kind, path in zip(("picture", "answer", "pdf", "game"), own, strict=True):
        assert saved_by(pad, pad.locator(f"[data-save={kind}]").tap) == path.read_bytes()
    expect(pad.locator("#message")).to_contain_text("maze.html")
    wallpaper = saved_by(pad, pad.locator("[data-save=wallpaper]").tap)
    assert Image.open(io.BytesIO(wallpaper)).size == (780, 1688)


def test_reload_and_back_lose_nothing_until_it_is_forgotten(pad):
    draw(pad, heart())
    pad.tap("#make")
    press_along(pad, way := (puzzle := shown(pad)).solution[:9])
    pad.reload()
    assert (str(shown(pad)), trail(pad)) == (str(puzzle), way)
    pad.go_back()
    expect(pad.locator("#make")).to_be_enabled()
    pad.reload()
    pad.tap("#resume")
    assert trail(pad) == way
    pad.tap("#back")
    choose_photo(pad, house())
    pad.go_back()
    assert len(strokes(pad)) == 1

    pad.tap("#forget")
    pad.get_by_role("button", name="Forget them").tap()
    expect(pad.locator("#message")).to_contain_text("forgotten")
    (origin,) = pad.context.storage_state(indexed_db=True)["origins"]
    assert origin["localStorage"] == origin["indexedDB"][0]["stores"][0]["records"] == []
    pad.go_forward()
    expect(pad.locator("#make")).to_be_disabled()
    expect(pad.locator("#resume")).to_be_hidden()


def test_the_drawing_outlasts_the_server(page):
    with serving(*DRAW) as (first, _):
        page.goto(first)
        expect(page.locator("#start")).to_be_visible()
        draw(page, heart())
    page.tap("#make")
    expect(page.locator("#problem")).to_contain_text("not answering")
    with serving(*DRAW, "--port", str(urlsplit(first).port)) as (second, _):
        page.tap("#make")
        expect(page.locator("#problem")).to_contain_text("started again")
        page.goto(second)
        expect(page.locator("#make")).to_be_enabled()


def test_a_maze_that_another_version_kept_is_played_on(pad):
    press_along(pad, way := (puzzle := hide(pad)).solution[:5])

    def as_another_version(route):
        route.fulfill(
            response=(sent := route.fetch()), body=sent.text().replace('version="', 'version="x')
        )

    pad.route(pad.url, as_another_version)
    pad.reload()
    assert (str(shown(pad)), trail(pad)) == (str(puzzle), way)


def test_a_browser_that_keeps_nothing_says_so_and_still_plays(page, address):
    page.add_init_script("""for (const name of ["localStorage", "indexedDB"])
        Object.defineProperty(window, name, { get() { throw new Error("refused") } })""")
    page.goto(address)
    expect(page.locator("#message")).to_contain_text("will not keep")
    press_along(page, way := hide(page).solution[:3])
    assert trail(page) == way


def test_clear_can_be_undone(pad):
    draw(pad, [(0.2, 0.2), (0.8, 0.3)])
    draw(pad, [(0.5, 0.5)])
    drawn = strokes(pad)
    pad.tap("#clear")
    expect(pad.locator("#make")).to_be_disabled()
    pad.tap("#undo")
    assert strokes(pad) == drawn
    pad.tap("#undo")
    assert strokes(pad) == drawn[:1]


@pytest.mark.parametrize("radius", [8, 50], ids=["of no known size", "wide"])
def test_a_palm_that_lands_first_neither_draws_nor_blocks_the_finger(pad, radius):
    fingers, (palm,) = Fingers(pad), within(pad, "#pad", [(0.9, 0.9)])
    fingers.put(palm, finger=1, radius=radius)
    fingers.stroke(within(pad, "#pad", [(0.2, 0.2), (0.4, 0.3), (0.6, 0.2)]))
    fingers.put(palm + 3, finger=1, radius=radius)
    fingers.stroke(within(pad, "#pad", [(0.5, 0.5)]))
    fingers.lift(1)
    assert np.allclose([stroke[0] for stroke in strokes(pad)], [(180, 180), (450, 450)], atol=3)


def test_the_solution_is_what_was_drawn_with_its_dots_however_far_out(pad):
    draw(pad, line := [(0.35, 0.35), (0.35, 0.65), (0.6, 0.65), (0.45, 0.5)])
    for dot in (dots := [(0.05, 0.4), (0.95, 0.6)]):
        draw(pad, [dot])
    pad.tap("#make")
    pen = ImageDraw.Draw(drawing := Image.new("L", (600, 600), 255))
    pen.line((600 * np.array(line)).tolist(), 0, 6)
    for dot in dots:
        pen.circle(np.multiply(600, dot).tolist(), 5, 0)
    figures = score.likeness(saved(shown(pad)), score.ink_in(drawing))
    assert max(figures["missed"], figures["stray"]) < 0.1


def test_the_last_choice_wins_and_what_is_saved_is_what_is_shown(pad):
    first = hide(pad)
    pad.tap("#change")
    held = hold(pad, "**/maze?*size=100*theme=light*")
    pad.select_option("#size", "Huge")
    expect(pad.locator("#message")).to_contain_text("Making")
    pad.get_by_label("Dark").check()
    huge = shown(pad)
    assert max(huge.size) == 100 > max(first.size)
    assert huge.image().getpixel((0, 0)) < (50,)

    held = hold(pad, "**/maze?*")
    with pad.expect_request("**/maze?*"):
        pad.tap("#another")
    pad.tap("#save")
    pad.tap("[data-save=picture]")
    picture = saved_by(pad, held[0].continue_)
    assert str(newest := shown(pad)) != str(huge)
    assert np.array_equal(Image.open(io.BytesIO(picture)).convert("RGB"), newest.image())


def test_a_shaped_maze_can_be_played_and_the_next_picture_starts_without_it(pad):
    hide(pad)
    pad.tap("#change")
    pad.select_option("#shape", "Heart")
    puzzle = shown(pad)
    assert puzzle.neighbors((puzzle.size[1] - 1, 0)) == []
    pad.tap("#options .close")
    press_along(pad, puzzle.solution[:12])
    assert trail(pad) == puzzle.solution[:12]
    pad.go_back()
    assert hide(pad).neighbors((0, 0))


def test_new_colours_keep_the_maze_and_the_trail(pad):
    press_along(pad, way := (puzzle := hide(pad)).solution[:6])
    pad.tap("#change")
    pad.get_by_label("Candy").check()
    assert (str(shown(pad)), trail(pad)) == (str(puzzle), way)


def test_a_server_that_hangs_is_reported_and_the_menus_go_back(pad):
    hide(pad)
    pad.clock.install()
    hold(pad, "**/*?*")
    pad.tap("#change")
    pad.select_option("#size", "Huge")
    pad.clock.fast_forward(10_000)
    expect(pad.locator("#message")).to_contain_text("Still working")
    pad.get_by_role("button", name="Cancel").tap()
    expect(pad.locator("#size")).to_have_value("")

    pad.tap("#save")
    pad.tap("[data-save=gif]")
    expect(pad.locator("#message")).to_contain_text("Saving")
    pad.clock.fast_forward(200_000)
    expect(pad.locator("#problem")).to_contain_text("not answering")


def test_a_size_that_spoils_a_name_is_pointed_out_and_not_used_for_the_next(pad):
    hide(pad, "Alexandra")
    pad.tap("#change")
    pad.select_option("#size", "Small")
    expect(pad.locator("#message")).to_contain_text("too small")
    pad.go_back()
    assert max(hide(pad, "<b>Maximilian").size) > 40
    expect(pad.locator("#size")).to_have_value("")


def test_a_maze_too_fine_to_print_is_fitted_to_the_page_if_the_user_likes(pad):
    draw(pad, heart())
    pad.tap("#make")
    pad.tap("#change")
    pad.select_option("#size", "Huge")
    pad.tap("#save")
    pad.tap("[data-save=pdf]")
    assert saved_by(pad, pad.get_by_text("Make one for paper").tap).startswith(b"%PDF")
    assert 265 / max(shown(pad).size) > 3  # millimetres, along the page
    expect(pad.locator("#size")).to_have_value("a4")


def test_a_bad_upload_is_explained_and_the_page_carries_on(pad):
    pad.set_input_files("#file", {"name": "x.png", "mimeType": "image/png", "buffer": b"junk"})
    expect(pad.locator("#problem")).to_contain_text("not a picture")
    choose_photo(pad, Image.new("L", (300, 200), 255))
    expect(pad.locator("#tip")).to_contain_text("cannot find a drawing")
    expect(pad.locator("#accept")).to_be_disabled()
    pad.go_back()
    pad.set_input_files("#file", WHALE)
    pad.tap("#accept")
    assert shown(pad).solution_length > 100
    expect(pad.locator("#problem")).to_be_empty()


def test_a_stray_mark_can_be_rubbed_out_and_stays_so_after_a_reload(pad):
    choose_photo(pad, house_and_cross())
    zigzag = [(x, y) for x in np.arange(0.68, 1, 0.025) for y in (0.05, 0.95)]
    Fingers(pad).stroke(within(pad, "#ink", zigzag))
    pad.tap("#accept")
    assert colored_shape(shown(pad)) < 1.3
    pad.reload()
    pad.tap("#change")
    pad.tap("#adjust")
    pad.tap("#unrub")
    pad.tap("#accept")
    assert colored_shape(shown(pad)) > 2


def test_a_photo_can_be_cropped_and_read_another_way(pad):
    choose_photo(pad, house_and_cross())
    pad.tap("#crop")
    for drag in ([(1, 1), (0.7, 1), (0.5, 0.95)], [(0, 0), (0.04, 0.1)]):
        Fingers(pad).stroke(within(pad, "#cropping", drag))
    with pad.expect_request("**/maze?*") as order:
        pad.tap("#accept")
    assert parse_qs(urlsplit(order.value.url).query)["crop"] == ["4%,10%,50%,95%"]
    assert colored_shape(shown(pad)) < 1.3
    pad.go_back()
    ImageDraw.Draw(ring := Image.new("L", (300, 300), 255)).circle((150, 150), 120, width=4)
    choose_photo(pad, ring)
    pad.select_option("#trace", "A filled shape")
    pad.tap("#accept")
    assert (disc := shown(pad)).solution_length > 0.4 * np.prod(disc.size)


def test_a_pet_becomes_a_portrait_and_is_not_printed_as_a_negative(pad):
    choose_photo(pad, Image.fromarray(data.chelsea()))
    expect(pad.locator("#tip")).to_contain_text("portrait")
    pad.tap("#accept")
    assert max(shown(pad).size) >= 150
    pad.tap("#change")
    pad.get_by_label("Dark").check()
    pad.select_option("#size", "Large")
    pad.tap("#save")
    pad.tap("[data-save=pdf]")
    expect(pad.locator("#message")).to_contain_text("negative")
    saved_by(pad, pad.get_by_text("Make one for paper").tap)
    assert pad.evaluate("player.game.subject") == "shade"


@pytest.mark.parametrize("text", ["100%", "200%"])
def test_labels_fit_a_narrow_screen(pad, text):
    pad.set_viewport_size({"width": 320, "height": 568})
    pad.evaluate("size => { document.documentElement.style.fontSize = size }", text)
    assert pad.evaluate(CUT_OFF) == []
    choose_photo(pad, house())
    assert pad.evaluate(CUT_OFF) == []
    pad.tap("#accept")
    at_rest(pad)
    for button in ("#hint", "#change", "#save"):
        pad.tap(button)
        assert pad.evaluate(CUT_OFF) == []
        assert pad.evaluate("document.documentElement.scrollWidth") == 320
