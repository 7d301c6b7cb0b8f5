"""The requests for one maze: to see what is in a photo, to play, to print and to save."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from flask import Blueprint, Response, abort, request
from PIL import Image, ImageDraw

from picmaze import PicmazeError, Puzzle, make
from picmaze.api import cutout
from picmaze.api.ink import found_in, opened, what_was_chosen
from picmaze.api.puzzle import game_of
from picmaze.apps.web.downloads import (
    DOWNLOADS,
    MARBLE_MAZES,
    ON_A_BED,
    attachment,
    file_of,
    marble_maze,
)
from picmaze.apps.web.language import say
from picmaze.apps.web.messages import advice_on, refuse
from picmaze.apps.web.orders import Order, order_in_request
from picmaze.apps.web.previews import (
    PAGE_SIDES,
    THUMBNAIL_SIDE,
    address_of,
    maze_address,
    page_picture,
)
from picmaze.apps.web.puzzles import puzzle_for
from picmaze.apps.web.ways import other_ways, way_of
from picmaze.errors import Kind
from picmaze.system.data_urls import data_url
from picmaze.system.pdf_pages import page_sizes
from picmaze.system.sources import source_of

#: The pixels on the longer side of the picture that shows a photo's ink.
INK_SIDE = 600
#: The requests that are worked on at once. A whole class may press the button together.
AT_ONCE = 2
#: The others wait for their turn this long, and are then told that the server is busy.
QUEUE_SECONDS = 45

mazes = Blueprint("mazes", __name__)
_slots = threading.BoundedSemaphore(AT_ONCE)
_warming = threading.Lock()


def warm_up() -> None:
    """Pay for the imports once, and in one thread, so that the first maze is as quick as any."""
    with _warming:
        _first_maze()


@cache
def _first_maze() -> None:
    """Make and print a tiny maze of a ring, which imports all that most mazes need."""
    ring = Image.new("L", (64, 64), 255)
    ImageDraw.Draw(ring).ellipse((8, 8, 56, 56), width=2)
    page_picture(file_of(make(ring, size=12), "pdf"), 0, "small")


@contextmanager
def working() -> Iterator[None]:
    """Wait for a turn to do some heavy work, or refuse the request if that takes too long."""
    warm_up()
    if not _slots.acquire(timeout=QUEUE_SECONDS):
        abort(503, say("busy"))
    try:
        yield
    finally:
        _slots.release()


@mazes.post("/photo")
def photo() -> dict[str, Any]:
    """Send an upload back as WebP, large and small, since a browser cannot show every format."""
    order = order_in_request()
    if not order.files:
        refuse("not_a_picture")
    with working():
        image = opened(order.files[0].data, turns=order.turns)
        return {
            "whole": address_of(image, "webp", max(image.size)),
            "small": address_of(image, "webp", THUMBNAIL_SIDE),
            "aspect": image.width / image.height,
            "needsModel": cutout.awaits_download() and cutout.has_background(image),
        }


@mazes.post("/model")
def model() -> dict[str, Any]:
    """Download the cut-out model. The page sends this only once the user has agreed."""
    try:
        if cutout.awaits_download():
            cutout.download()
    except PicmazeError:
        refuse("no_model")
    puzzle_for.cache_clear()  # any photos in it kept their backgrounds
    return {}


@mazes.post("/found")
def found() -> dict[str, Any]:
    """Send a picture of the ink that is found in an upload, or None if it looks blank."""
    order = order_in_request()
    if not order.files or source_of(order.files[0].data).picture is None:  # as of a saved maze
        refuse("not_a_picture")
    with working():
        try:
            ink, is_portrait = found_in(puzzle_for(order))
        except PicmazeError as error:
            if error.problem.kind is not Kind.BLANK:
                raise
            return {"ink": None}
        return {
            "ink": address_of(ink.convert("L"), "png", INK_SIDE),
            "isPortrait": is_portrait,
            "mayCutOut": is_portrait and cutout.has_extra(),
        }


@mazes.post("/maze")
def maze() -> dict[str, Any]:
    """Send a maze to play on the screen."""
    order = order_in_request()
    with working():
        puzzle = puzzle_for(order)
        return _about(puzzle, order) | {"game": game_of(puzzle)}


@mazes.post("/way")
def way() -> dict[str, Any]:
    """Send a small picture of a maze, and the other ways in which its source could be made."""
    order = order_in_request()
    with working():
        puzzle = puzzle_for(order)
        name = way_of(order.fields, what_was_chosen(puzzle))
        is_solved = name in ("hidden", "curvy")  # or there would be no picture to choose by
        if "paper" in order.fields:
            pdf = file_of(puzzle, "key" if is_solved else "pdf")
            address = data_url(*page_picture(pdf, 0, "small"))
        else:
            address = maze_address(puzzle, is_solved)
    others = other_ways(order.fields, name)
    return {
        "name": name,
        "address": address,
        "isPoor": advice_on(puzzle.warnings, order.fields) is not None,
        "others": [{"name": each.name, "choices": each.choices} for each in others],
    }


@mazes.post(f"/sheet/<any(pdf, key):kind>/<any({', '.join(PAGE_SIDES)}):size>")
def sheet(kind: str, size: str) -> dict[str, Any]:
    """Send a picture of each page of the PDF that would be saved."""
    order = order_in_request()
    with working():
        puzzle = puzzle_for(order)
        pdf = file_of(puzzle, kind)
        pages = [
            {"address": data_url(*page_picture(pdf, number, size)), "points": points}
            for number, points in enumerate(page_sizes(pdf))
        ]
        return _about(puzzle, order) | {"pages": pages}


@mazes.post(f"/save/<any({', '.join(DOWNLOADS)}):kind>")
def save(kind: str) -> Response:
    """Send a maze as one of the `DOWNLOADS`."""
    order = order_in_request()
    with working():
        puzzle = puzzle_for(order)
        try:
            if kind in MARBLE_MAZES:
                return marble_maze(puzzle, kind, request.args.get("ball") or None)
            data = file_of(puzzle, kind, request.args.get("screen", ""))
        except PicmazeError as error:
            if kind in ON_A_BED and error.problem.option:  # it names a size that would do
                refuse("too_fine_to_make")
            raise
    return attachment(DOWNLOADS[kind].name, data)


def _about(puzzle: Puzzle, order: Order) -> dict[str, Any]:
    """Return what the page shows beside any maze: its size, picmaze's own choices, and advice."""
    return {
        "size": puzzle.size,
        "usual": what_was_chosen(puzzle),
        "advice": advice_on(puzzle.warnings, order.fields),
    }
