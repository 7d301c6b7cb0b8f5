"""Class sets and books on the page: each maze is its own, whatever happens to the others."""

import json
import tomllib
from pathlib import Path
from zipfile import ZipFile

import pytest
from browsing import begin, file_from, hold
from helpers import CAT, finished
from pdfs import pages, texts, walls_on
from playwright.sync_api import expect

import picmaze
from picmaze.apps.web import books
from picmaze.apps.web.previews import page_picture
from picmaze.book import mazes
from picmaze.book.cache import MazeCache
from picmaze.options.levels import AGES

FIRST_PUZZLE = 2  # after the title page and its back


def begin_book(page, count, youngest="", oldest=""):
    begin(page, "book")
    page.click("#book-topics [value=animals]")
    for _ in range(8 - count):
        page.locator("#entries button").last.click()
    if youngest:
        page.select_option("#book-screen [name=age]", youngest)
        page.select_option("#book-screen [name=oldest]", oldest)


def mazes_in(path, first, count):
    """Each page's walls, as something that can be compared."""
    return [hash(walls_on(page).tobytes()) for page in pages(path)[first : first + count]]


def book_mazes(page):
    count = page.locator("#pages li:not(.removed) [data-act=redo]").count()
    return mazes_in(file_from(page, "book.pdf"), FIRST_PUZZLE, count)


def plan_of(page):
    ZipFile(file_from(page, "plan.zip")).extractall("plan")
    return tomllib.loads(Path("plan/book.toml").read_text("utf-8"))


def ages_in(plan):
    return [int(puzzle.get("age", plan["age"])) for puzzle in plan["puzzle"]]


def test_a_book_rises_through_its_ages_and_its_cover_names_them(home):
    begin_book(home, 5, "4", "8")
    home.click("#make-book")
    assert "Ages 4\N{EN DASH}8" in texts(file_from(home, "cover.pdf"))[0]
    assert ages_in(plan_of(home)) == [4, 5, 6, 7, 8]
    picmaze.sheets("plan/book.toml", "again.pdf", out_dir="mazes", format=["json"])
    assert texts("again.pdf") == texts(file_from(home, "book.pdf"))
    for number, age in ((1, 4), (3, 6), (5, 8)):
        least, most = AGES[age].effort.promise.steps
        assert least <= picmaze.load(f"mazes/{number}-maze.json").solution_length <= most


def test_a_book_for_one_age_says_so_on_its_cover(home):
    begin_book(home, 2, "6")
    home.click("#make-book")
    assert "Age 6" in texts(file_from(home, "cover.pdf"))[0]


def test_moving_removing_and_adding_leave_a_rising_books_other_mazes_alone(home):
    begin_book(home, 4, "4", "7")
    home.click("#make-book")
    _, five, six, seven = book_mazes(home)
    home.get_by_label("Move later: Maze 3").click()
    home.get_by_label("Remove: Maze 1").click()
    assert book_mazes(home) == [five, seven, six]
    expect(home.locator("#pages small")).to_have_text(["", "5 years", "7 years", "6 years"])

    home.click(".go-edit:visible")
    home.click("#book-topics [value=sea]")
    for _ in range(6):
        home.locator("#entries button").last.click()
    home.click("#make-book")
    first, _, third, fourth, _ = book_mazes(home)
    assert [first, third, fourth] == [five, seven, six]
    assert ages_in(plan_of(home)) == [5, 5, 7, 6, 7]


def test_other_ages_are_shared_out_anew(home):
    begin_book(home, 3, "4", "6")
    home.click("#make-book")
    home.click(".go-edit:visible")
    home.select_option("#book-screen [name=age]", "3")
    home.select_option("#book-screen [name=oldest]", "5")
    home.click("#make-book")
    assert ages_in(plan_of(home)) == [3, 4, 5]


def test_each_edit_is_undone_on_its_own_and_keeps_the_place_and_the_focus(home):
    def press(label):
        """Returns the name of what then has the focus."""
        button = home.get_by_label(label)
        button.evaluate("button => button.scrollIntoView({ block: 'center' })")
        place = home.evaluate("scrollY")
        button.click()
        expect(home.locator("#ready")).to_be_visible()
        assert home.evaluate("scrollY") == place > 0
        return home.evaluate("document.activeElement.ariaLabel")

    begin_book(home, 4, "4", "7")
    home.click("#make-book")
    first, second, third, fourth = book_mazes(home)
    assert press("Remove: Maze 1") == "Undo: Removed"
    assert press("Make another: Maze 1") == "Make another: Maze 1"
    assert press("Move later: Maze 2") == "Move later: Maze 3"
    expect(home.locator("#notice")).to_have_class("")
    press("Undo: Removed")
    back, another, *rest = book_mazes(home)
    assert (back, rest) == (first, [fourth, third])
    assert another != second
    press("Undo: Maze 2")
    press("Undo: Maze 4")
    assert book_mazes(home) == [first, second, third, fourth]
    expect(home.locator("#pages .undo:visible")).to_have_count(0)


@pytest.mark.slow
def test_an_edit_makes_only_its_own_maze_and_changes_only_its_own_pages(client, monkeypatch):
    def page_keys(seeds, title="T"):
        entries = [{"file": 0, "seed": seed} for seed in seeds]
        fields = {"entries": json.dumps(entries), "title": title, "difficulty": "beginner"}
        _, answer = finished(client, CAT, **fields)
        keys = [page["key"] for page in answer.json["pages"] if page["name"] == "book.pdf"]
        return [keys[at] for at in answer.json["puzzlePages"]]

    def counted(job):
        made.append(job[0].options.seed)
        return make(job)

    made, make = [], mazes._make
    monkeypatch.setattr(mazes, "_make", counted)
    monkeypatch.setattr(books, "_maze_cache", MazeCache(9))
    before = page_keys([1, 2, 3, 4])
    moved = page_keys([1, 3, 2, 4])
    assert [key in before for key in moved] == [True, False, False, True]
    assert page_keys([1, 2, 3]) == before[:3]
    assert page_keys([1, 2, 5, 4])[3] == before[3]
    page_keys([1, 2, 3, 4], title="Another title")
    assert made == [1, 2, 3, 4, 5]


def test_a_pages_picture_is_that_page_of_the_file(client):
    address, answer = finished(client, names='["Al", "Bo"]', difficulty="beginner", seed=7)
    for page in answer.json["pages"]:
        pdf = client.get(f"{address}/{page['name']}").data
        picture = client.get(f"/secret/job/page/{page['key']}/small").data
        assert picture == page_picture(pdf, page["number"], "small")[1]


def test_a_set_carries_on_through_a_cut_in_the_network_and_being_forgotten(home):
    begin(home, "class")
    home.fill("#names", "Al, Bo")
    expect(home.locator("#make-class")).to_be_enabled()
    home.context.set_offline(True)
    home.click("#make-class")
    expect(home.locator("#problem")).to_contain_text("keep trying")
    home.context.set_offline(False)
    first = file_from(home, "class.pdf").read_bytes()
    expect(home.locator("#problem")).to_be_empty()
    home.evaluate("fetch(`job/${state.printed.id}`, { method: 'DELETE' })")
    assert file_from(home, "class.pdf").read_bytes() == first


@pytest.mark.parametrize("kind", ["Names as mazes", "Collect the letters"])
def test_a_name_keeps_its_maze_when_others_leave_or_join(home, kind):
    begin(home, "class")
    home.get_by_label(kind).check()
    home.fill("#names", "Al, Bo, Cy, Cy")
    home.click("#make-class")
    _, bo, cy, other_cy = before = mazes_in(file_from(home, "class.pdf"), 0, 4)
    home.click(".go-edit:visible")
    home.fill("#names", "Cy, Cy, Di, Bo")
    home.click("#make-class")
    after = mazes_in(file_from(home, "class.pdf"), 0, 4)
    assert after == [cy, other_cy, after[2], bo]
    assert len(set(before + after)) == 5


def test_a_book_that_is_stopped_and_started_again_on_a_slow_network_is_made(home):
    begin_book(home, 2)
    held = hold(home, "**/job/*")
    with home.expect_request("**/job/*"):
        home.click("#make-book")
    with home.expect_request(lambda request: request.method == "DELETE"):
        home.click("#stop-job")
    home.click("#resume-job")
    home.wait_for_timeout(500)  # in which a second order must not overtake the first one's end
    for route in reversed(held.copy()):
        route.continue_()
    home.unroute("**/job/*")
    assert len(book_mazes(home)) == 2
    expect(home.locator("#problem")).to_be_empty()
