"""What is entered on the page is read as a file would be, and any fault in it is named at once."""

import io
from pathlib import Path

import openpyxl
import pytest
from browsing import begin
from helpers import CAT, order
from PIL import Image
from playwright.sync_api import expect

UNDRAWABLE = "\U0010fffd"


@pytest.mark.parametrize(
    "pasted",
    [
        "Mia, Leo",
        "Mia\n\n Leo \n",
        "Mia,\nLeo,",
        "Name\nMia\nLeo",
        "1. Mia\n2. Leo",
        "Name\n1) Mia\n2) Leo",
        "- Mia\n- Leo",
        "Name\tForm\nMia\t3b\nLeo\t3b",
        "ID\tName\nS104\tMia\nS221\tLeo",
    ],
    ids=repr,
)
def test_names_are_read_however_they_are_pasted(client, pasted):
    columns = order(client, "list", text=pasted).json
    assert next(each["names"] for each in columns if each["holdsNames"]) == ["Mia", "Leo"]


def test_each_sheet_of_a_workbook_is_offered(client):
    workbook = openpyxl.Workbook()
    for sheet, names in {"3a": ["Mia", "Leo"], "3b": ["Al"]}.items():
        rows = workbook.create_sheet(sheet)
        for name in ["Name", *names]:
            rows.append([name])
    workbook.save(file := io.BytesIO())
    upload = io.BytesIO(file.getvalue()), "classes.xlsx"
    columns = client.post("/secret/list", data={"file": upload}).json
    assert {each["sheet"]: each["names"] for each in columns} == {
        "3a": ["Mia", "Leo"],
        "3b": ["Al"],
    }


@pytest.mark.slow
@pytest.mark.parametrize("check", ["words", "label"])
def test_the_character_at_fault_is_named_in_the_pages_language(client, check):
    client.set_cookie("picmaze-language", "fr")
    assert order(client, f"check/{check}", text="Zoë 2").json == {"fault": None}
    fault = order(client, f"check/{check}", text=f"Zo{UNDRAWABLE}ë").json["fault"]
    assert fault.startswith("Je ne peux pas")
    assert UNDRAWABLE in fault


def test_a_name_a_title_or_a_picture_is_named_where_it_is_entered(home):
    begin(home, "class")
    home.fill("#names", "Name\n")
    expect(home.locator("#reading")).to_contain_text("no names here yet")
    home.fill("#names", f"Al\nB{UNDRAWABLE}\n{'Long' * 11}")
    expect(home.locator("#name-faults")).to_contain_text(f"B{UNDRAWABLE}: I cannot draw")
    expect(home.locator("#name-faults")).to_contain_text("LongLong: That is a lot")
    expect(home.locator("#name-chips .faulty")).to_have_count(2)
    expect(home.locator("#make-class")).to_be_disabled()

    begin(home, "book")
    Image.new("L", (300, 200), 255).save("empty.png")
    Path("notes.png").write_text("junk")
    home.set_input_files("#book-files", ["empty.png", CAT, "notes.png"])
    faults = home.locator("#picture-faults")
    expect(faults).to_contain_text("empty.png is left out. I cannot find a drawing")
    expect(faults).to_contain_text("notes.png is left out. That is not a picture")
    expect(home.locator("#book-count")).to_have_text("Mazes: 1")

    title = home.locator("#book-screen [data-choice=title]")
    title.locator("input").fill(f"Ours {UNDRAWABLE}")
    expect(title).to_contain_text("I cannot draw")
    home.click("#make-book")
    expect(title.locator("input")).to_be_focused()
    title.locator("input").fill("Ours")
    expect(title).not_to_contain_text("I cannot draw")
