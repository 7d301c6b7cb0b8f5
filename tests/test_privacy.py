"""Cutting out downloads one pinned file, and tells no one anything. The page asks first."""

import os
import subprocess
from pathlib import Path

import pets
import pytest
from browsing import begin, settled, shown, visit
from helpers import CAT, COMMAND, DRAW, serving
from playwright.sync_api import expect

from picmaze.picture.photo.network import REVISION


@pytest.fixture
def hub(extra, monkeypatch):
    pets.photo(pets.grass()).save("dog.png")
    with pets.stand_in_hub() as server:
        for name in ("PICMAZE_MODELS", "HF_HUB_OFFLINE"):
            monkeypatch.delenv(name, raising=False)
        for name, value in server.environment.items():
            monkeypatch.setenv(name, value)
        yield server


def made(*arguments, **settings):
    done = subprocess.run([*COMMAND, *arguments], capture_output=True, text=True, **settings)
    assert done.returncode == 0, done.stderr
    return done.stderr


def test_a_photo_fetches_the_pinned_model_once_and_leaves_nothing_else(hub):
    home = Path("home").resolve()
    home.mkdir()
    kept = ("PATH", "SYSTEMROOT", "PYTHONPATH")
    environment = {name: os.environ[name] for name in kept if name in os.environ}
    environment |= dict.fromkeys(["HOME", "USERPROFILE", "LOCALAPPDATA", "TMPDIR"], str(home))
    for picture, downloads in ((CAT, False), ("dog.png", True), ("dog.png", False)):
        hub.asked.clear()
        said = made("make", picture, "--size", "70", env=environment | hub.environment)
        assert bool(hub.asked) == ("Downloading" in said) == downloads
        assert "background" not in said
        assert all(f"/resolve/{REVISION}/" in path for path in hub.asked)
        assert [path for path in home.rglob("*") if path.is_file()] == []


def test_if_the_download_fails_the_mazes_are_made_with_a_warning_and_no_second_try(hub):
    hub.broken = True
    pets.photo(pets.grass(), shape=pets.ball()).save("ball.png")
    said = made("make", "dog.png", "ball.png", "--size", "40")
    assert said.count("Downloading") == 1
    assert said.count("keeps its background") == said.count("PICMAZE_MODELS") == 2
    assert Path("dog-maze.png").exists()


def is_cut_out(page):
    """The dog is far longer than its photo."""
    page.tap("#accept")
    columns, rows = shown(page).size
    return columns > 1.6 * rows


def give_the_dog(page):
    begin(page, "photo")
    page.set_input_files("#file", "dog.png")


def test_the_page_asks_once_and_fetches_the_model_only_after_a_yes(hub, page):
    question = page.get_by_role("dialog")
    keeps_background = page.get_by_label("Keep the background")
    with serving(*DRAW) as (address, _):
        visit(page, address)
        page.set_input_files("#file", CAT)
        expect(page.locator("#tip")).to_contain_text("what I found")  # with no question

        give_the_dog(page)
        expect(question).to_contain_text("44 MB")
        question.get_by_text("No, thanks").tap()
        expect(keeps_background).to_be_checked()
        assert not is_cut_out(page)
        page.reload()
        give_the_dog(page)
        expect(keeps_background).to_be_checked()  # with no second question
        settled(page)
        assert hub.asked == []

        hub.broken = True
        keeps_background.tap()
        question.get_by_role("button", name="Download").tap()
        expect(page.locator("#problem")).to_contain_text("could not be fetched")
        expect(keeps_background).to_be_checked()

        hub.broken = False
        keeps_background.tap()
        question.get_by_role("button", name="Download").tap()
        expect(page.locator("#problem")).to_be_empty()
        settled(page)
        expect(keeps_background).not_to_be_checked()
        assert is_cut_out(page)
