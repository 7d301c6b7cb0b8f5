import csv
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from helpers import ROOT, cropped, files_here
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageDraw, ImageFont

import picmaze
from picmaze.imaging import fonts
from picmaze.imaging.fonts import emoji_font
from picmaze.subjects.art import picture_of
from picmaze.subjects.catalogue import (
    LANGUAGES,
    all_subjects,
    catalogue,
    neutral_pairs,
    related_words,
    story,
    topics,
)
from picmaze.subjects.contact_sheet import TILE
from picmaze.subjects.grammar import parse_noun
from picmaze.subjects.lookup import find
from picmaze.subjects.painting import is_drawn

ALL = list(catalogue().values())


def ids(word):
    return [subject.id for subject in find(word)]


def test_there_is_enough_for_a_book():
    assert len(all_subjects()) >= 170
    assert len(topics()) >= 8
    assert len(topics()["animals"]) >= 45
    assert sum(subject.hides_well for subject in topics()["animals"]) >= 30


def test_nothing_is_listed_twice():
    with (ROOT / "picmaze/subjects/subjects.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    for column in ("id", "emoji", *LANGUAGES):
        entries = [row[column] for row in rows if row[column] or column != "emoji"]
        assert len(set(entries)) == len(entries), column
    assert all(len(set(members)) == len(members) for members in topics().values())


def test_a_pair_is_two_others_and_a_neutral_one_gives_no_hint():
    assert len(neutral_pairs()) == 12
    for subject in ALL:
        assert len({subject, *subject.pair}) == 3, subject
        pairs = neutral_pairs(subject)
        assert pairs
        assert not {subject, *subject.pair} & {each for pair in pairs for each in pair}


@pytest.mark.parametrize(
    ("pair", "language", "title"),
    [
        ("mouse cheese", "en", "Help the mouse find the cheese"),
        ("mouse cheese", "es", "Ayuda al ratón a llegar al queso"),
        ("bee cherries", "es", "Ayuda a la abeja a llegar a las cerezas"),
        ("bear egg", "fr", "Aide l\u2019ours à trouver l\u2019œuf"),
        ("mouse gloves", "fr", "Aide la souris à trouver les gants"),
        ("mouse cheese", "de", "Hilf der Maus, den Käse zu finden"),
        ("lion planet", "de", "Hilf dem Löwen, den Planeten zu finden"),
        ("horse heart", "de", "Hilf dem Pferd, das Herz zu finden"),
        ("gloves socks", "de", "Hilf den Handschuhen, die Socken zu finden"),
        ("bee glasses", "pt", "Ajude a abelha a encontrar os óculos"),
        ("mouse cheese", "ja", "ねずみを チーズまで つれていこう"),
    ],
)
def test_titles_are_grammatical(pair, language, title):
    assert story(*(catalogue()[id_] for id_ in pair.split()), language) == title


def test_a_name_needs_its_article_and_a_known_language():
    with pytest.raises(ValueError, match="Katze"):
        parse_noun("Katze", "de")
    with pytest.raises(picmaze.PicmazeError, match="choose from en"):
        ALL[0].name("it")


def test_every_id_and_name_finds_its_subject():
    for subject in ALL:
        assert find(subject.id) == find(subject.emoji or subject.id) == [subject]
        for name in map(subject.name, LANGUAGES):
            assert subject in find(name) or name.lower() in catalogue(), name


@pytest.mark.parametrize(
    ("word", "found"),
    [
        (" Ice Creams ", "ice-cream"),
        ("RATON", "mouse"),
        ("oeufs", "egg"),
        ("foxes", "fox"),
        ("butterflies", "butterfly"),
        ("cherry", "cherries"),
        ("ネコ", "cat"),
        ("bird", "bird"),
        ("cometa", "comet kite"),
    ],
)
def test_spelling_is_forgiven(word, found):
    assert ids(word) == found.split()


def test_a_topic_comes_best_first():
    assert ids("Animal")[:3] == ["rabbit", "turtle", "lion"]
    assert find("birds") == topics()["birds"]


@pytest.mark.parametrize(
    ("word", "near"),
    [("rabit", "rabbit"), ("boat", "sailboat"), ("vehicels", "vehicles"), ("", "animals")],
)
def test_an_unknown_word_gets_the_nearest(word, near):
    with pytest.raises(picmaze.PicmazeError, match=f"; .*{near}"):
        find(word)


@pytest.mark.parametrize(
    ("word", "near"),
    [("bunnies", "rabbit"), ("Ladybird", "ladybug"), ("triceritops", "triceratops")],
)
def test_a_suggestion_is_near_in_meaning(word, near):
    with pytest.raises(picmaze.PicmazeError, match=f"; try {near}\\."):
        find(word)


@pytest.mark.parametrize("word", ["fountain", "hose", "beer", "ear", "chain", "president", "7"])
def test_a_look_alike_is_not_suggested(word):
    with pytest.raises(picmaze.PicmazeError, match="choose a topic"):
        find(word)


def test_related_words_lead_to_pictures_and_name_none():
    for key, words in related_words().items():
        assert key in catalogue() or key in topics()
        for word in words:
            with pytest.raises(picmaze.PicmazeError, match=f"try .*{key}"):
                find(word)


@pytest.mark.parametrize("emoji", ["🦥", "🍎", "🧑🏽\u200d🚒", "❤\ufe0f", "🇯🇵"])
def test_any_emoji_is_a_character_with_no_name(emoji):
    story = {"start_picture": emoji, "goal_picture": "carrot"}
    picmaze.make(plain=True, size=6, seed=1, **story).save("m.json", "m.svg", "m.png")
    picmaze.make("m.json").save("again.png")
    picmaze.make(plain=True, size=6, seed=1, goal_picture="carrot", title="").save("without.png")
    assert "Help" not in Path("m.svg").read_text("utf-8")
    assert Path("again.png").read_bytes() == Path("m.png").read_bytes()
    assert Path("without.png").read_bytes() != Path("m.png").read_bytes()


@pytest.mark.parametrize(
    "topic", ["dinosaurs", "fairy-tales", "pirates", "christmas", "halloween", "birthday"]
)
def test_a_theme_has_enough_for_a_book_and_its_best_makes_a_maze(topic):
    assert len(find(topic)) >= 8
    assert not picmaze.make(subject=topic, size=44, seed=1).warnings


@given(st.text())
def test_any_word_is_found_or_refused_in_one_line(word):
    try:
        outcome = find(word)
    except picmaze.PicmazeError as error:
        outcome = len(str(error).splitlines()) == 1
    assert outcome


@pytest.mark.slow
def test_every_picture_is_what_freetype_draws():
    font = ImageFont.truetype(emoji_font(), 400)
    font.set_variation_by_axes([300])
    for subject in ALL:
        picture = picture_of(subject, 400)
        ink = np.asarray(picture) < 128
        assert max(picture.size) == 400
        assert not any(edge.any() for edge in (ink[0], ink[-1], ink[:, 0], ink[:, -1]))
        assert max(cropped(ink).shape) > 360
        # Pillow cannot join characters on every system.
        if len(subject.emoji) == 1 and not is_drawn(subject.id):
            page = Image.new("L", (600, 600))
            ImageDraw.Draw(page).text((300, 300), subject.emoji, 255, font, anchor="mm")
            ours, theirs = (
                np.asarray(Image.fromarray(cropped(mask) * 1.0).resize((24, 24)))
                for mask in (ink, np.asarray(page) > 127)
            )
            assert np.abs(ours - theirs).mean() < 0.025, subject


def test_joined_emoji_are_not_drawn_as_their_first_character():
    bear = np.asarray(picture_of(catalogue()["bear"])) < 128
    assert 0.05 < bear.mean() < 0.2  # the plain bear is mostly black


def test_a_picture_makes_a_maze_with_no_warning():
    puzzle = picmaze.make(picture_of(catalogue()["cat"]), difficulty="easy", paper="a4", seed=1)
    assert not puzzle.warnings


def test_listing_loads_no_heavy_library():
    command = [sys.executable, "-X", "importtime", "-m", "picmaze", "subjects", "cat"]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "picmaze.subjects.lookup" in imports
    assert [name for name in ("numpy", "PIL", "fontTools") if name in imports] == []


def test_the_command_lists_ids_topics_and_names(run):
    def rows(*arguments):
        return [line.split(maxsplit=2) for line in run("subjects", *arguments).out.splitlines()]

    assert [row[0] for row in rows()] == [subject.id for subject in all_subjects()]
    assert [row[0] for row in rows("sea")] == ids("sea")
    assert [row[0] for row in rows("bear")] == ["bear", "teddy-bear"]
    assert rows("turtle", "--language", "de") == [["turtle", "animals,sea", "Schildkröte"]]
    assert rows("honey") == [["honey", "character", "honey"]]


def test_a_contact_sheet_has_a_tile_for_each(run):
    assert run("subjects", "bugs", "-o", "bugs.png", "--language", "fr").out == "bugs.png\n"
    with Image.open("bugs.png") as sheet:
        tiles = np.asarray(sheet).reshape(-1, TILE, sheet.width // TILE, TILE) < 128
    assert tiles.any(axis=(1, 3)).sum() == len(ids("bugs"))


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("rabit -o a.png", "try rabbit"),
        ("cat -o a.pdf", "use .png"),
        ("cat -o nowhere/a.png", "no folder"),
        ("cat -o a.png --language ja", "install a font"),
    ],
)
def test_bad_input_writes_nothing(run, monkeypatch, arguments, words):
    monkeypatch.setattr(fonts, "_system_fonts", lambda weight: [])
    assert run("subjects", *arguments.split()).refused(words)
    assert files_here() == []


@pytest.mark.parametrize("topic", ["dinosaurs", "space"])
def test_no_two_heroes_of_a_theme_make_for_the_same_goal(topic):
    goals = [subject.goal for subject in topics()[topic] if not subject.wanted_by]
    assert len(set(goals)) == len(goals) >= 12
