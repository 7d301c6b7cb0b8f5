"""Nothing that was made on the page is lost unasked, and nothing useless is kept."""

import pytest
from browsing import (
    begin,
    choose_photo,
    draw,
    heart,
    hide,
    press_along,
    saved_by,
    settled,
    shown,
    trail,
    visit,
)
from helpers import house
from pdfs import pages
from playwright.sync_api import expect

FILL_THE_STORAGE = """() => {
    let filler = "";
    for (let size = 2 ** 23; size >= 1; size /= 2) {
        try {
            localStorage.setItem("filler", filler + "x".repeat(size));
            filler += "x".repeat(size);
        } catch {}
    }
}"""


def works(page):
    """The title of each, the latest first. It goes to the first screen to see them."""
    if page.locator("#home-screen").is_hidden():
        page.click(".go-home:visible")
    return page.locator("#works span").all_text_contents()


def reopen(page, name):
    works(page)
    page.locator("#works").get_by_role("button", name=name, exact=True).click()


def remove(page, title):
    works(page)
    page.get_by_label(f"Remove: {title}").click()
    page.locator("#actions").get_by_text("Remove").click()


def stored(page):
    """How many things and how many pictures outlast the tab."""
    (origin,) = page.context.storage_state(indexed_db=True)["origins"]
    tables = [table for base in origin["indexedDB"] for table in base["stores"]]
    return len(origin["localStorage"]), sum(len(table["records"]) for table in tables)


def make_a_heart(page):
    begin(page, "drawing")
    draw(page, heart())
    page.tap("#make")
    return shown(page)


def test_what_is_erased_leaves_no_blank_work(home):
    begin(home, "words")
    home.fill("#text", "a")
    home.fill("#text", "")
    begin(home, "drawing")
    draw(home, [(0.5, 0.5)])
    home.tap("#clear")
    begin(home, "class")
    home.fill("#names", " ")
    begin(home, "book")
    home.select_option("#book-screen [name=age]", "6")
    home.reload()
    expect(home.locator("#book-screen [name=age]")).to_have_value("6")
    assert works(home) == []
    assert home.evaluate("localStorage.length") == 0


def test_looking_twice_at_the_same_thing_leaves_no_copy(home):
    hide(home, "Ana")
    for _ in range(2):
        home.tap("#for-paper")
        expect(home.locator("#sheets img")).to_be_visible()
        home.go_back()
    home.tap(".go-edit:visible")
    home.fill("#text", "Anab")
    home.fill("#text", "Ana")
    begin(home, "subject")
    for name in ("cat", "dog", "cat"):
        home.get_by_role("button", name=name, exact=True).tap()
        shown(home)
        home.go_back()
    assert works(home) == ["cat", "dog", "Ana", "Ana"]


def test_no_work_is_pushed_out_by_later_ones(home):
    begin(home, "drawing")
    draw(home, heart())
    home.evaluate("""() => {
        for (let number = 0; number < 60; number++) {
            document.querySelector("[data-begin=words]").click();
            const text = document.getElementById("text");
            text.value = number;
            text.dispatchEvent(new Event("input"));
        }
    }""")
    home.reload()
    assert (len(titles := works(home)), titles[-1]) == (61, "Drawing")


def test_one_work_is_removed_with_its_photo_after_a_question(home):
    hide(home, "Ana")
    choose_photo(home, house())
    works(home)
    home.get_by_label("Remove: Photo").tap()
    home.locator("#actions").get_by_text("Cancel").tap()
    assert stored(home) == (2, 1)
    remove(home, "Photo")
    expect(home.locator("#message")).to_contain_text("removed")
    assert (works(home), stored(home)) == (["Ana"], (1, 0))


def test_a_full_browser_says_so_and_keeps_the_new_work_once_there_is_room(home):
    make_a_heart(home)
    home.evaluate(FILL_THE_STORAGE)
    begin(home, "words")
    home.fill("#text", "Ana")
    expect(home.locator("#message")).to_contain_text("no room")
    assert works(home) == ["Ana", "Drawing"]
    remove(home, "Drawing")
    home.reload()
    assert works(home) == ["Ana"]


@pytest.mark.parametrize("way_back", ["Edit", "the browser's Back"])
def test_a_maze_stays_when_other_words_are_typed_and_when_they_are_made(home, way_back):
    press_along(home, way := (ana := hide(home, "Ana")).solution[:4])
    if way_back == "Edit":
        home.tap(".go-edit:visible")
    else:
        home.go_back()
    home.locator("#text").select_text()
    home.keyboard.type("Ben")
    assert works(home) == ["Ben", "Ana"]
    reopen(home, "Ben Not finished")
    home.press("#text", "Enter")
    assert str(shown(home)) != str(ana)
    assert works(home) == ["Ben", "Ana"]
    reopen(home, "Ana To play")
    assert (str(shown(home)), trail(home)) == (str(ana), way)


def test_a_maze_stays_when_its_drawing_is_cleared_or_another_is_drawn(home):
    first = make_a_heart(home)
    home.tap(".go-edit:visible")
    home.tap("#clear")
    home.go_back()
    expect(home.locator("#board")).to_be_visible()
    home.reload()
    assert str(shown(home)) == str(first)
    home.go_forward()
    draw(home, [(0.2, 0.2), (0.8, 0.2), (0.8, 0.8)])
    home.tap("#make")
    shown(home)
    assert works(home) == ["Drawing", "Drawing"]
    home.locator("#works .tile").last.tap()
    assert str(shown(home)) == str(first)


def test_a_drawing_that_is_added_to_replaces_its_maze_only_when_it_is_made(home):
    first = make_a_heart(home)
    home.tap(".go-edit:visible")
    draw(home, [(0.3, 0.4), (0.7, 0.4)])
    home.go_back()
    assert str(shown(home)) == str(first)
    home.go_forward()
    home.tap("#make")
    assert str(shown(home)) != str(first)
    home.go_back()
    expect(home.locator("#make")).to_be_enabled()
    assert works(home) == ["Drawing"]


def test_an_old_draft_does_not_replace_a_newer_maze(home):
    make_a_heart(home)
    home.tap(".go-edit:visible")
    draw(home, [(0.3, 0.4), (0.7, 0.4)])
    reopen(home, "Drawing To play")
    home.tap(".go-edit:visible")
    draw(home, [(0.5, 0.4), (0.5, 0.7)])
    home.tap("#make")
    newer = shown(home)
    reopen(home, "Drawing Not finished")
    home.tap("#make")
    shown(home)
    assert works(home) == ["Drawing", "Drawing"]
    home.locator("#works .tile").last.tap()
    assert str(shown(home)) == str(newer)


def test_a_class_set_stays_when_its_names_are_erased(home):
    begin(home, "class")
    home.fill("#names", "Al, Bo")
    home.tap("#make-class")
    home.tap(".go-edit:visible")
    home.fill("#names", "")
    home.go_back()
    assert len(pages(saved_by(home, home.locator("[data-file='class.pdf']").click))) == 2
    assert works(home) == ["Al, Bo"]


def test_a_trail_that_grew_in_another_tab_is_carried_on(home, address):
    way = hide(home).solution
    press_along(home, way[:3])
    other = visit(home.context.new_page(), address)
    reopen(other, "Hi To play")
    settled(other)
    press_along(other, way[2:12])
    home.wait_for_function("() => player.walk.trail.length === 12")
    press_along(home, way[11:13])
    home.reload()
    shown(home)
    assert trail(home) == way[:13]
