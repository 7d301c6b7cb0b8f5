"""A batch reads each picture once, and nothing is remembered beyond it."""

import pickle
from dataclasses import replace
from pathlib import Path

from helpers import CAT, WHALE, house

import picmaze
from picmaze.picture import reading
from picmaze.system import workers
from picmaze.system.sources import source_of


def book(*sources, **choices):
    picmaze.sheets(sources, "book.pdf", seed=1, workers=1, **choices)
    return Path("book.pdf").read_bytes()


def test_a_book_reads_each_picture_once_and_comes_out_the_same(monkeypatch):
    read, decode = [], reading.decode
    monkeypatch.setattr(reading, "decode", lambda *given: read.append(given[0]) or decode(*given))
    remembering = book(CAT, WHALE, puzzles=6, crop=[0, 0, "100%", "100%"])
    assert read == [CAT, WHALE]
    monkeypatch.setattr(workers, "start_remembering", lambda: None)
    assert book(CAT, WHALE, puzzles=6, crop=[0, 0, "100%", "100%"]) == remembering
    assert len(read) >= 2 + 6


def test_a_file_that_has_changed_is_read_again():
    house().save("picture.png")
    before = book("picture.png")
    Path("picture.png").write_bytes(CAT.read_bytes())
    assert book("picture.png") == book(CAT) != before


def test_a_source_equals_only_its_copy_in_a_worker():
    source = source_of(CAT)
    assert len({source, pickle.loads(pickle.dumps(source))}) == 1
    assert len({source, source_of(CAT), replace(source, text="Tom")}) == 3
