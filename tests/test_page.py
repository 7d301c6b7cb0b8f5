"""Drawing, changing and keeping, on the page."""

from urllib.parse import urlsplit

import numpy as np
import pytest
import score
from browsing import (
    Fingers,
    begin,
    choose,
    choose_photo,
    draw,
    heart,
    hide,
    hold,
    press_along,
    save,
    shown,
    trail,
    visit,
    within,
)
from helpers import DRAW, house, saved, serving
from PIL import Image, ImageDraw, features
from playwright.sync_api import expect


@pytest.fixture
def pad(home):
    begin(home, "drawing")
    return home


def starts(page):
    """Where each stroke on the pad begins, as shares of its side."""
    script = """async () => (await import("./static/strokes.js"))
        .strokesIn((await import("./static/works.js")).current())"""
    return [(round(x / 1000, 2), round(y / 1000, 2)) for _, x, y, *_ in page.evaluate(script)]


def test_reload_and_back_lose_nothing_until_it_is_forgotten(pad):
    draw(pad, heart())
    pad.tap("#make")  # at once, after a quick stroke
    press_along(pad, way := (puzzle := shown(pad)).solution[:9])
    pad.reload()
    assert (str(shown(pad)), trail(pad)) == (str(puzzle), way)
    pad.go_back()
    assert len(starts(pad)) == 1
    choose_photo(pad, house())
    pad.go_back()
    pad.reload()
    pad.get_by_role("button", name="Drawing To play").tap()
    assert (str(shown(pad)), trail(pad)) == (str(puzzle), way)

    pad.tap(".go-home:visible")
    pad.tap("#forget")
    pad.get_by_role("button", name="Forget them").tap()
    expect(pad.locator("#message")).to_contain_text("forgotten")
    (origin,) = pad.context.storage_state(indexed_db=True)["origins"]
    assert origin["localStorage"] == origin["indexedDB"][0]["stores"][0]["records"] == []
    pad.go_back()
    expect(pad.locator("#home-screen")).to_be_visible()
    expect(pad.locator("#earlier")).to_be_hidden()


def test_the_drawing_outlasts_quitting(page):
    with serving(*DRAW) as (first, process):
        begin(visit(page, first), "drawing")
        draw(page, heart())
        other = visit(page.context.new_page(), first)
        other.tap("#quit")
        expect(other.get_by_role("button", name="Cancel")).to_be_focused()
        other.keyboard.press("Escape")
        expect(other.locator("#quit")).to_be_focused()
        expect(other.locator("#actions")).to_be_empty()
        other.tap("#quit")
        other.locator("#actions").get_by_text("Quit").tap()
        expect(other.get_by_role("heading", name="picmaze has quit")).to_be_visible()
        assert process.wait(30) == 0
    page.tap("#make")
    expect(page.locator("#problem")).to_contain_text("not answering")
    with serving(*DRAW, "--port", str(urlsplit(first).port)) as (second, _):
        expect(page.locator("#problem")).to_contain_text("started again")
        page.goto(second)
        page.tap("#works .tile")
        expect(page.locator("#make")).to_be_enabled()


def test_a_browser_that_keeps_nothing_says_so_and_still_plays(page, address):
    page.add_init_script("""for (const name of ["localStorage", "indexedDB"])
        Object.defineProperty(window, name, { get() { throw new Error("refused") } })""")
    choose_photo(visit(page, address), house())
    page.tap("#accept")
    press_along(page, way := shown(page).solution[:3])
    assert trail(page) == way
    expect(page.locator("#message")).to_contain_text("will not keep")


def test_clear_can_be_undone_after_a_reload(pad):
    draw(pad, [(0.2, 0.2), (0.8, 0.3)])
    draw(pad, [(0.5, 0.5)])
    pad.tap("#clear")
    pad.reload()
    expect(pad.locator("#make")).to_be_disabled()
    pad.tap("#undo")
    assert starts(pad) == [(0.2, 0.2), (0.5, 0.5)]
    pad.tap("#undo")
    assert starts(pad) == [(0.2, 0.2)]


def test_two_tabs_keep_all_that_either_draws(pad, address):
    draw(pad, [(0.1, 0.1)])
    other = visit(pad.context.new_page(), address)
    other.tap("#works .tile")
    draw(other, [(0.2, 0.2)])
    begin(other, "drawing")
    draw(other, [(0.9, 0.9)])
    draw(pad, [(0.3, 0.3)])
    for tab in (pad, other):
        tab.reload()
    assert (starts(pad), starts(other)) == ([(0.1, 0.1), (0.2, 0.2), (0.3, 0.3)], [(0.9, 0.9)])


@pytest.mark.parametrize("radius", [8, 50], ids=["of no known size", "wide"])
def test_a_palm_that_lands_first_neither_draws_nor_blocks_the_finger(pad, radius):
    fingers, (palm,) = Fingers(pad), within(pad, "#pad", [(0.9, 0.9)])
    fingers.put(palm, finger=1, radius=radius)
    fingers.stroke(within(pad, "#pad", [(0.2, 0.2), (0.4, 0.3), (0.6, 0.2)]))
    fingers.put(palm + 3, finger=1, radius=radius)
    fingers.stroke(within(pad, "#pad", [(0.5, 0.5)]))
    fingers.lift(1)
    assert starts(pad) == [(0.2, 0.2), (0.5, 0.5)]


def test_a_lone_flat_finger_draws_and_a_whole_hand_does_not(pad):
    fingers = Fingers(pad)
    for radius, y in ((64, 0.3), (120, 0.6)):
        for point in within(pad, "#pad", [(0.2, y), (0.5, y), (0.8, y)]):
            fingers.put(point, radius=radius)
        fingers.lift()
    assert starts(pad) == [(0.2, 0.3)]


def test_a_tap_on_a_message_does_not_reach_the_pad(pad):
    pad.set_viewport_size({"width": 390, "height": 500})
    draw(pad, [(0.2, 0.8), (0.8, 0.8)])
    hold(pad, "**/maze")
    pad.tap("#make")
    expect(pad.locator("#message")).to_contain_text("Making")
    (spot,) = within(pad, "#message", [(0.5, 0.5)])
    assert spot[1] > pad.locator("#pad").bounding_box()["y"]
    Fingers(pad).stroke([spot])
    assert len(starts(pad)) == 1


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


def test_the_last_choice_wins_and_what_is_saved_is_what_is_shown(home):
    first = hide(home)
    home.tap("#change")
    hold(home, "**/maze")
    home.tap("#larger")
    expect(home.locator("#message")).to_contain_text("Making")
    home.unroute("**/maze")
    choose(home, "theme", "dark")
    assert max((larger := shown(home)).size) > max(first.size)
    assert larger.image().getpixel((0, 0)) < (50,)
    home.tap("#another")
    picture = save(home, "picture")
    assert str(newest := shown(home)) != str(larger)
    assert np.array_equal(Image.open(picture).convert("RGB"), newest.image())


def test_no_choice_carries_over_to_the_next_maze_and_the_level_is_on_show(home):
    hide(home)
    choose(home, "shape", "heart")
    puzzle = shown(home)
    assert (puzzle.size[1] - 1, 0) not in puzzle.cells
    choose(home, "difficulty", "beginner")
    expect(home.locator("#summary")).to_have_text("Beginner")
    assert (0, 0) in (puzzle := hide(home, "<b>Max")).cells
    assert puzzle.difficulty == "medium"
    expect(home.locator("#summary")).to_have_text("Medium")


def test_new_colours_keep_the_game_and_a_new_maze_sets_it_aside(home):
    press_along(home, way := (puzzle := hide(home)).solution[:6])
    choose(home, "theme", "candy")
    assert (str(shown(home)), trail(home)) == (str(puzzle), way)
    home.tap("#another")
    assert str(shown(home)) != str(puzzle)
    home.get_by_role("button", name="Go back to it").tap()
    assert (str(shown(home)), trail(home)) == (str(puzzle), way)
    hide(home, "Yo")
    home.tap(".go-home:visible")
    expect(home.locator("#works span")).to_have_text(["Yo", "Hi", "Hi"])


def test_a_server_that_hangs_is_reported_and_the_controls_go_back(home):
    hide(home)
    home.clock.install()
    hold(home, "**/{maze,save/*}")
    choose(home, "difficulty", "hard")
    home.clock.fast_forward(10_000)
    expect(home.locator("#message")).to_contain_text("Still working")
    home.get_by_role("button", name="Cancel").tap()
    expect(home.locator("#options [name=difficulty]")).to_have_value("medium")

    home.tap("#save")
    home.tap("[data-save=gif]")
    expect(home.locator("#message")).to_contain_text("Saving")
    home.clock.fast_forward(200_000)
    expect(home.locator("#problem")).to_contain_text("not answering")


def test_a_size_that_spoils_a_name_is_pointed_out(home):
    hide(home, "Alexandra")
    home.tap("#change")
    for _ in range(5):
        home.tap("#smaller")
    expect(home.locator("#advice")).to_contain_text("too small")


def test_a_name_in_hindi_is_drawn(home, need):
    need(features.check("raqm"), "FriBiDi, to join letters")
    assert hide(home, "आरव").solution_length > 100
    expect(home.locator("#advice")).to_be_empty()


def test_a_plain_maze_has_every_grid_and_a_picture_only_those_that_work(home):
    begin(home, "subject")
    home.tap("#plain")
    choose(home, "grid", "round")
    assert len(shown(home).neighbors((0, 0))) > 0
    expect(home.locator("#options [name=grid]:visible")).to_have_count(6)
    expect(home.locator("#options [data-choice=shape]")).to_be_hidden()
    home.tap(".go-edit:visible")
    home.get_by_role("button", name="cat", exact=True).tap()
    home.tap("#change")
    expect(home.locator("#options [name=grid]:visible")).to_have_count(2)
    expect(home.get_by_label("Straight")).to_be_checked()
