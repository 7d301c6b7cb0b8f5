"""A picture or a name is shown made in a few ways, of which one tap takes one."""

import io

import pytest
from browsing import begin, choose, for_paper, save, shown
from helpers import order
from PIL import Image
from playwright.sync_api import expect
from skimage import data

import picmaze
from picmaze.apps.web.language import words_in
from picmaze.apps.web.ways import GROWN_UP, WAYS, other_ways


@pytest.mark.parametrize("age", range(3, GROWN_UP + 1))
def test_every_age_has_three_ways_or_more_for_a_picture_on_paper(age):
    names = [way.name for way in other_ways({"age": str(age), "paper": "a4"}, present="")]
    assert len(set(names)) == len(names) >= 3
    assert ("hidden" in names) == (age >= 5)


@pytest.mark.slow
@pytest.mark.parametrize("way", {way.name: way for way in WAYS}.values(), ids=lambda way: way.name)
def test_each_way_is_made_as_its_label_says(client, way):
    source = {"subject": "fish"} if "picture" in way.sources else {"text": "Al"}
    youngest, _ = way.ages
    paper = {"paper": "a4"} if way.needs_paper else {}
    answer = order(client, "way", seed=1, age=youngest, **source, **paper, **way.choices).json
    assert answer["name"] == way.name
    assert way.name not in [other["name"] for other in answer["others"]]
    assert f"way_{way.name}" in words_in("en")


@pytest.mark.slow
def test_a_portrait_is_first_a_scene_for_a_child_and_is_marked_round_when_engraved(client):
    Image.fromarray(data.chelsea()).save(file := io.BytesIO(), "jpeg")
    for age in (4, 8):
        assert order(client, "way", file.getvalue(), age=age, seed=1).json["name"] == "scene"
    engraved = order(client, "maze", file.getvalue(), picture_in="walls", size=30).json
    assert engraved["usual"]["grid"] == "round"


def test_one_tap_takes_a_way_and_change_offers_only_what_goes_with_it(home):
    for_paper(home)
    home.select_option("#settings [name=age]", "6")
    begin(home, "subject")
    home.get_by_role("button", name="cat", exact=True).tap()
    expect(home.locator(".way:enabled")).to_have_count(4)
    expect(home.locator(".way").first).to_have_text("In a scene")
    pictures = home.locator(".way img").evaluate_all("images => images.map(each => each.src)")
    assert len(set(pictures)) == 4
    home.get_by_role("button", name="With sums").tap()
    assert shown(home).questions

    home.tap("#change")
    expect(home.locator("#options").get_by_label("In a scene")).to_be_checked()
    expect(home.locator("#options [name=grid]:visible")).to_have_count(1)
    choose(home, "activity", "avoid")
    assert not shown(home).questions
    expect(home.locator("#options [name=quiz]")).to_be_hidden()
    home.tap("#compare")
    expect(home.locator(".way").first).to_have_text("Keep clear of dangers")


def test_a_name_runs_through_its_letters_and_can_be_framed(home):
    for_paper(home)
    begin(home, "words")
    home.fill("#text", "Al")
    home.press("#text", "Enter")
    home.get_by_role("button", name="Through the letters").tap()
    choose(home, "print_as", "gift")
    seed = shown(home).seed
    own = picmaze.make(text="Al", shape="picture", gift=True, paper="a4", seed=seed)
    assert save(home, "pdf").read_bytes() == own.save("own.pdf")[0].read_bytes()
