"""Photos on the page, and mazes for paper."""

import io
import re

import numpy as np
import pytest
from browsing import (
    Fingers,
    begin,
    choose,
    choose_photo,
    for_paper,
    hide,
    hold,
    press_along,
    save,
    settled,
    shown,
    trail,
    visit,
    within,
)
from helpers import WHALE, house
from pdfs import greys, pages, texts
from PIL import Image, ImageDraw
from playwright.sync_api import expect
from skimage import data

#: The crop of the work on show, and the number of its rubs.
RETOUCHED = """async () => {
    const { choices, marks } = (await import("./static/works.js")).current();
    return [choices.crop, marks.length];
}"""


def colored_shape(puzzle):
    """The width of what the solver colours, over its height."""
    rows, columns = np.ptp(list(set(puzzle.solution[8:-8]) - set(puzzle.stones)), axis=0)
    return columns / rows


def house_and_cross():
    picture = Image.new("L", (900, 400), 255)
    picture.paste(house())
    ImageDraw.Draw(picture).line([(620, 130), (780, 290), (700, 210), (780, 130), (620, 290)], 0, 5)
    return picture


def rub_out_the_cross(page):
    zigzag = [(x, y) for x in np.arange(0.68, 0.9, 0.03) for y in (0.25, 0.8)]
    Fingers(page).stroke(within(page, "#rubbing", zigzag))


def agreement(one, other):
    """Between two pictures of a page."""
    small = (np.ravel(each.convert("L").resize((150, 150))) for each in (one, other))
    return np.corrcoef(*small)[0, 1]


def test_a_bad_upload_is_explained_and_the_page_carries_on(home):
    home.set_input_files("#file", {"name": "x.png", "mimeType": "image/png", "buffer": b"junk"})
    expect(home.locator("#problem")).to_contain_text("not a picture")
    choose_photo(home, Image.new("L", (300, 200), 255))
    expect(home.locator("#tip")).to_contain_text("cannot find a drawing")
    expect(home.locator("#accept")).to_be_disabled()
    home.go_back()
    home.set_input_files("#file", WHALE)
    home.tap("#accept")
    assert shown(home).solution_length > 100
    expect(home.locator("#problem")).to_be_empty()


def test_rubbing_outlasts_a_crop_another_reading_and_a_reload(home):
    choose_photo(home, house_and_cross())
    rub_out_the_cross(home)
    Fingers(home).stroke(within(home, "#cropping", [(0, 0), (0.04, 0.1)]))
    home.select_option("[name=trace]", "Thin lines")
    home.reload()
    home.tap("#accept")
    assert colored_shape(shown(home)) < 1.3
    assert home.evaluate("state.made.work.choices.crop") == "4%,10%,100%,100%"
    home.tap(".go-edit:visible")
    home.tap("#unrub")
    assert home.evaluate(RETOUCHED) == ["", 1]
    home.tap("#unrub")
    home.tap("#accept")
    assert colored_shape(shown(home)) > 2


def test_a_corner_stays_under_the_finger_and_a_turn_takes_crop_and_rubs_along(home):
    choose_photo(home, house_and_cross())
    previews = hold(home, "**/found")
    rub_out_the_cross(home)
    fingers = Fingers(home)
    for point in within(home, "#cropping", [(0, 0), (0.02, 0.05), (0.04, 0.1)]):
        fingers.put(point)
    previews[0].continue_()
    settled(home)
    home.unroute("**/found")
    fingers.lift()
    assert home.evaluate(RETOUCHED) == ["4%,10%,100%,100%", 1]

    home.tap("#turn")
    expect(home.locator("#cropping")).to_have_css("--aspect", re.compile(r"^0\.44"))
    assert home.evaluate(RETOUCHED) == ["0%,4%,90%,100%", 1]
    home.tap("#accept")
    assert 0.7 < colored_shape(shown(home)) < 1.3, "the cross is still rubbed out"
    home.tap(".go-edit:visible")
    home.tap("#unrub")
    expect(home.locator("#cropping")).to_have_css("--aspect", "2.25")
    assert home.evaluate(RETOUCHED) == ["4%,10%,100%,100%", 1]


def test_a_photo_can_be_cropped_by_keys_and_read_another_way(home):
    choose_photo(home, house_and_cross())
    home.get_by_label("Bottom right corner").focus()
    for _ in range(12):
        home.keyboard.down("ArrowLeft")
    home.keyboard.up("ArrowLeft")
    home.tap("#accept")
    assert colored_shape(shown(home)) < 1.3
    ImageDraw.Draw(ring := Image.new("L", (300, 300), 255)).circle((150, 150), 120, width=4)
    choose_photo(home, ring)
    home.select_option("[name=trace]", "A filled shape")
    home.tap("#accept")
    assert (disc := shown(home)).solution_length > 0.4 * np.prod(disc.size)


def test_a_maze_leads_to_its_own_photo_and_changes_only_when_it_is_made_again(home):
    choose_photo(home, house_and_cross())
    home.tap("#accept")
    assert colored_shape(shown(home)) > 2
    choose_photo(home, Image.open(WHALE))
    home.go_back()
    home.go_back()
    home.tap(".go-edit:visible")
    box = home.locator("#original").bounding_box()
    assert box["width"] / box["height"] == pytest.approx(900 / 400, rel=0.01)
    rub_out_the_cross(home)
    home.go_back()
    assert colored_shape(shown(home)) > 2
    home.go_forward()
    home.tap("#accept")
    assert colored_shape(shown(home)) < 1.3


def test_a_portrait_grows_from_its_own_size(home):
    choose_photo(home, Image.fromarray(data.chelsea()))
    expect(home.locator("#tip")).to_contain_text("portrait")
    home.tap("#accept")
    usual = max(shown(home).size)
    home.tap("#change")
    home.tap("#larger")
    assert max(shown(home).size) > usual >= 150


def test_a_maze_for_paper_is_shown_before_it_is_taken_and_the_game_stays(home):
    choose_photo(home, house())
    home.tap("#accept")
    press_along(home, way := (on_screen := shown(home)).solution[:5])
    home.tap("#for-paper")
    expect(home.locator("#sheets img")).to_be_visible()
    assert 265 / max(shown(home).size) > 4  # millimetres, along the page
    home.go_back()
    assert (str(shown(home)), trail(home)) == (str(on_screen), way)


def test_the_preview_the_printed_page_and_the_pdf_agree(home):
    for_paper(home)
    hide(home, "Mia")
    preview = Image.open(io.BytesIO(home.locator("#sheets img").screenshot()))
    home.pdf(path="unasked.pdf")  # as by the browser's own Print
    assert texts("unasked.pdf") == [""], "the sheet alone, with no buttons"
    home.tap("#print")
    home.wait_for_function("() => window.hasPrinted")
    home.pdf(path="printed.pdf", prefer_css_page_size=True)
    (printed,), (own,) = pages("printed.pdf"), pages(save(home, "pdf"))
    assert printed.get_size() == pytest.approx(own.get_size(), abs=1)
    for picture in (preview, Image.fromarray(greys(printed))):
        assert agreement(picture, Image.fromarray(greys(own))) > 0.8


def test_a_beginners_maze_is_warned_of_only_when_it_is_poor(home):
    for_paper(home)
    hide(home, "Mia")
    choose(home, "difficulty", "beginner")
    settled(home)
    expect(home.locator("#advice")).to_be_empty()
    hide(home, "Happy birthday Maximilian")
    choose(home, "difficulty", "beginner")
    expect(home.locator("#advice")).to_contain_text("So simple a maze")


@pytest.mark.parametrize(
    ("locale", "print_it", "points", "heading"),
    [("en-US", "To print", 612, "Maze"), ("de-AT", "Zum Drucken", 595, "Labyrinth")],
)
def test_the_locale_gives_the_language_and_paper(
    browser, address, locale, print_it, points, heading
):
    with browser.new_context(locale=locale) as context:
        (page := visit(context.new_page(), address)).get_by_label(print_it).check()
        begin(page, "subject")
        page.click("#plain")
        assert round(min(pages(path := save(page, "pdf"))[0].get_size())) == points
        assert heading in texts(path)[0].split()
        page.click(".go-home:visible")
        page.select_option("#language", "Français")
        page.get_by_role("button", name="Labyrinthe À imprimer").click()
        assert 'lang="fr"' in save(page, "game").read_text("utf-8")
