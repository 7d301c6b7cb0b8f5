"""Use the page in a phone-sized Chromium."""

import shutil

from browsing import OFFLINE, PHONE, begin, for_paper, hide, shown, visit
from helpers import DRAW, serving
from playwright.sync_api import sync_playwright

CONFETTI_MS = 4000


def photograph_the_page() -> None:
    """Writes home.png, sheet.png and game.png."""
    with serving(*DRAW) as (address, _), sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=OFFLINE)
        page = visit(browser.new_page(**PHONE, locale="en-GB"), address)
        page.screenshot(path="home.png")

        hide(page, "Mia")
        page.click("#solve")
        page.wait_for_selector(".solved")
        page.wait_for_timeout(CONFETTI_MS)
        page.screenshot(path="game.png")

        for_paper(page)
        page.select_option("#paper-settings [name=age]", "6")
        begin(page, "subject")
        page.get_by_role("button", name="turtle").click()
        shown(page)
        page.screenshot(path="sheet.png")
