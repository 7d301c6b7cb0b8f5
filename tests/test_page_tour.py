"""Each opening choice, on a phone and on a desktop, as far as a file that is read back."""

import tomllib
from itertools import combinations
from pathlib import Path
from zipfile import ZipFile

import numpy as np
import pytest
import score
from axe_playwright_python.sync_playwright import Axe
from browsing import (
    begin,
    choose,
    choose_photo,
    file_from,
    for_paper,
    heart,
    hide,
    press_along,
    save,
    saved_by,
    settled,
    shown,
    visit,
    within,
)
from helpers import CAT, house, painted, saved
from pdfs import greys, pages, texts, words_on
from PIL import Image
from playwright.sync_api import expect

import picmaze

CUT_OFF = """() => [...document.querySelectorAll("button, select, input, label, h1, p")]
    .filter(each => each.offsetParent && !each.closest("#frame, .unseen, .tile"))
    .filter(each => each.getBoundingClientRect().right > innerWidth
        || (each.clientWidth && each.scrollWidth > each.clientWidth + 1))
    .map(each => each.id || each.textContent)"""


@pytest.fixture(params=["page", "desktop"], ids=["phone", "desktop"])
def tab(request, address, browser):
    """It names the browser, by which a test is known to be slow."""
    return visit(request.getfixturevalue(request.param), address)


def check_screen(page):
    """Nothing is cut off, and axe-core finds no fault of any weight."""
    settled(page)
    assert page.evaluate(CUT_OFF) == []
    results = Axe().run(page)
    assert results.violations_count == 0, results.generate_report()


def test_a_drawing_is_played_and_saved(tab):
    check_screen(tab)
    begin(tab, "drawing")
    check_screen(tab)
    tab.mouse.move(*(points := within(tab, "#pad", heart()))[0])
    tab.mouse.down()
    for point in points:
        tab.mouse.move(*point)
    tab.mouse.up()
    tab.click("#make")
    shown(tab)
    check_screen(tab)
    choose(tab, "difficulty", "easy")
    choose(tab, "grid", "curved")
    check_screen(tab)
    puzzle = shown(tab)
    assert puzzle.difficulty == "easy"
    assert tab.evaluate("Boolean(player.game.track)")
    tab.keyboard.press("Escape")
    press_along(tab, puzzle.solution)
    expect(tab.locator("#status")).to_contain_text("Solved")
    own = puzzle.save("m.png", "m.html")
    for kind, path in zip(("picture", "answer", "game"), own, strict=True):
        assert save(tab, kind).read_bytes() == path.read_bytes()
    expect(tab.locator("#message")).to_contain_text("maze.html")
    check_screen(tab)
    tab.click(".go-home:visible")
    check_screen(tab)


def test_a_photo_of_a_sketch_becomes_its_maze(tab):
    choose_photo(tab, painted(house(), (50, 50, 90), (225, 215, 190)))
    check_screen(tab)
    tab.click("#accept")
    expect(tab.locator(".way:enabled")).to_have_count(4)
    check_screen(tab)
    figures = score.likeness(saved(picmaze.load(save(tab, "json"))), score.ink_in(house()))
    assert max(figures["missed"], figures["stray"]) < 0.1


def test_words_become_a_sheet_and_its_answer(tab):
    for_paper(tab)
    check_screen(tab)
    begin(tab, "words")
    check_screen(tab)
    puzzle = hide(tab, "Mia")
    check_screen(tab)
    own = picmaze.make(text="Mia", paper="a4", seed=puzzle.seed).save("own.pdf")
    assert [save(tab, kind).read_bytes() for kind in ("pdf", "key")] == [*map(Path.read_bytes, own)]


def test_a_ready_picture_becomes_a_wallpaper(tab):
    begin(tab, "subject")
    tab.get_by_role("radio", name="Space").check()
    check_screen(tab)
    tab.get_by_role("button", name="rocket").click()
    screen = tab.evaluate("[screen.width, screen.height].map(side => side * devicePixelRatio)")
    (own,) = shown(tab).wallpaper("own.png", screen=screen, theme="light")
    assert np.array_equal(Image.open(save(tab, "wallpaper")), Image.open(own))


def test_a_register_becomes_sheets_and_a_key(tab):
    Path("3b.csv").write_text("No,Surname,Name\n1,Ito,Mia\n2,Roy,Zoë\nTotal,2,\n", "utf-8")
    begin(tab, "class")
    tab.set_input_files("#list-file", "3b.csv")
    expect(tab.locator("#name-chips li")).to_have_text(["Ito", "Roy"])
    expect(tab.locator("#reading")).to_contain_text("Left out")
    tab.select_option("#column", "Name")
    expect(tab.locator("#name-chips li")).to_have_text(["Mia", "Zoë"])
    tab.locator("#class-screen [name=title]").fill("<Class 3b>")
    check_screen(tab)
    tab.click("#make-class")
    assert [text[:12] for text in texts(file_from(tab, "class.pdf"))] == [
        "1 <Class 3b>",
        "2 <Class 3b>",
    ]
    assert {"Mia", "Zoë"} <= set(texts(file_from(tab, "class-answers.pdf"))[0].split())
    check_screen(tab)
    tab.pdf(path="unasked.pdf")  # as by the browser's own Print
    assert texts("unasked.pdf") == [""] * 3, "the pages alone, with no buttons"
    tab.click("#print-set")
    tab.wait_for_function("() => window.hasPrinted")
    tab.pdf(path="printed.pdf", prefer_css_page_size=True)
    assert len(pages("printed.pdf")) == 3, "the sheets and the key"


def test_a_book_is_rearranged_and_saved_with_its_cover_and_plan(tab):
    begin(tab, "book")
    tab.click("#book-topics [value=space]")
    for _ in range(5):
        tab.locator("#entries button").last.click()
    tab.set_input_files("#book-files", CAT)
    expect(tab.locator("#book-count")).to_have_text("Mazes: 4")
    tab.locator("#book-screen [name=title]").fill("Ours")
    check_screen(tab)
    tab.click("#make-book")
    before = pages(file_from(tab, "book.pdf"))
    for action in ("Move earlier: Maze 4", "Remove: Maze 4", "Make another: Maze 2"):
        tab.get_by_label(action).click()
    after = pages(book := file_from(tab, "book.pdf"))
    assert words_on(after[0]).splitlines()[0] == "Ours"
    assert [np.array_equal(greys(before[at]), greys(after[at])) for at in (2, 3)] == [True, False]
    assert "3 mazes" in texts(file_from(tab, "cover.pdf"))[0]
    check_screen(tab)
    tab.get_by_label("Maze 3", exact=True).click()
    check_screen(tab)
    tab.keyboard.press("Escape")

    ZipFile(file_from(tab, "plan.zip")).extractall("plan")
    puzzles = tomllib.loads(Path("plan/book.toml").read_text("utf-8"))["puzzle"]
    assert Path("plan", puzzles[2]["picture"]).read_bytes() == CAT.read_bytes()
    picmaze.sheets("plan/book.toml", "again.pdf")
    assert Path("again.pdf").read_bytes() == book.read_bytes()


def test_a_long_book_shows_progress_survives_a_reload_and_stops(home):
    begin(home, "book")
    for _ in range(12):
        home.click("#book-topics [value=animals]")
    home.click("#make-book")
    home.wait_for_function("() => state.job?.steps[0] > 2")
    expect(home.locator("#steps")).to_contain_text("of 96")
    done = home.evaluate("state.job.steps[0]")
    home.reload()
    first_report = home.wait_for_function("() => window.state?.job?.steps[1] && state.job")
    assert first_report.json_value()["steps"][0] >= done
    with home.expect_response(lambda response: response.request.method == "DELETE") as stopping:
        home.click("#stop-job")
    assert home.request.get(stopping.value.url).status == 410
    home.reload()
    expect(home.locator("#halted")).to_be_visible()
    expect(home.locator("#pages [data-act=redo]")).to_have_count(96)


def test_a_maze_is_made_changed_and_saved_by_keys_alone(desktop, address):
    def reach(name):
        for _ in range(20):
            if name in desktop.evaluate("document.activeElement.innerText.slice(0, 20)"):
                return desktop.keyboard.press("Enter")
            desktop.keyboard.press("Tab")
        return pytest.fail(f"Tab does not reach {name}")

    visit(desktop, address)
    reach("Type words")
    desktop.keyboard.type("Hi\n")
    expect(desktop.locator("#which-way")).to_be_focused()
    reach("Hidden")
    expect(desktop.locator("#board")).to_be_focused()
    first = shown(desktop)
    reach("Change")
    reach("Another")
    desktop.keyboard.press("Escape")
    reach("Save")
    reach("For makers")
    data = saved_by(desktop, lambda: reach("Maze data"))
    assert str(picmaze.load(data)) == str(shown(desktop)) != str(first)


def test_nothing_is_covered_or_out_of_sight_on_a_small_or_sideways_phone(home):
    def overlap(one, other):
        sides = ("x", "width"), ("y", "height")
        return all(
            one[at] < other[at] + other[side] and other[at] < one[at] + one[side]
            for at, side in sides
        )

    for width, height in ((320, 568), (568, 320)):
        home.set_viewport_size({"width": width, "height": height})
        begin(home, "photo")
        expect(home.get_by_text("Type words").first).to_be_in_viewport(ratio=1)
        begin(home, "words")
        expect(home.locator("#text")).to_be_in_viewport(ratio=1)
        hide(home)
        parts = home.locator("#board, #summary, #status, #overview, #hint, #change").all()
        boxes = [part.bounding_box() for part in parts if part.is_visible()]
        assert len(boxes) >= 5
        assert not any(overlap(*pair) for pair in combinations(boxes, 2))
        expect(home.locator("#hint")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize(("text", "language"), [("100%", "de"), ("200%", "en")])
def test_labels_fit_a_narrow_dark_screen(home, text, language):
    with home.expect_navigation():
        home.select_option("#language", language)
    home.emulate_media(color_scheme="dark")
    home.set_viewport_size({"width": 320, "height": 568})
    home.evaluate("size => { document.documentElement.style.fontSize = size }", text)
    check_screen(home)
    for kind in ("class", "book"):
        begin(home, kind)
        assert home.evaluate(CUT_OFF) == []
    choose_photo(home, house())
    for button in ("#accept", ".way >> nth=0", "#hint", "#change", "#save"):
        assert home.evaluate(CUT_OFF) == []
        home.tap(button)
    check_screen(home)
