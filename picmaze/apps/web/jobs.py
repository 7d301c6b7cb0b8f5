"""Class sets and books are made in the background, apart from the queue for single mazes."""

import secrets
import threading
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from flask import Blueprint, Response, abort

from picmaze import PicmazeError
from picmaze.apps.web.assets import unchanging
from picmaze.apps.web.books import Printed, Printing, printing_for
from picmaze.apps.web.downloads import attachment
from picmaze.apps.web.language import say
from picmaze.apps.web.mazes import warm_up
from picmaze.apps.web.messages import REFUSED, for_a_set, remarks_on
from picmaze.apps.web.orders import Order, order_in_request
from picmaze.apps.web.previews import PAGE_SIDES, page_picture
from picmaze.system.pdf_pages import page_sizes

MOST_RUNNING, MOST_KEPT = 3, 12
PATIENCE = 0.4  # seconds for which a question waits, in case the job ends meanwhile
GONE = 410

jobs = Blueprint("jobs", __name__, url_prefix="/job")
_jobs: dict[str, "Job"] = {}
_lock = threading.Lock()


class Stopped(Exception):
    """Raised inside a job that is no longer wanted."""


class Job(threading.Thread):
    def __init__(self, order: Order, printing: Printing) -> None:
        super().__init__()
        self.id, self.order, self._printing = secrets.token_urlsafe(12), order, printing
        self.steps = 0, 0
        self.is_wanted = True
        self.printed: Printed | None = None
        self.error: PicmazeError | None = None

    def run(self) -> None:
        warm_up()
        try:
            with TemporaryDirectory() as folder:
                self.printed = self._printing(Path(folder), self._advance)
        except PicmazeError as error:
            self.error = error
        except Stopped:
            pass

    def _advance(self, done: int, total: int) -> None:
        if not self.is_wanted:
            raise Stopped
        self.steps = done, total


def stop_all() -> None:
    """Waits for each to remove its folder."""
    for job in (under_way := [each for each in threading.enumerate() if isinstance(each, Job)]):
        job.is_wanted = False
    for job in under_way:
        job.join()


@jobs.post("")
def start() -> dict[str, Any]:
    """An order that was given before finds its job again, as after a reload."""
    order = order_in_request()
    printing = printing_for(order)
    with _lock:
        job = next((each for each in _jobs.values() if each.order == order), None)
        if job is None:
            if sum(each.is_alive() for each in _jobs.values()) >= MOST_RUNNING:
                abort(503, say("busy"))
            if len(_jobs) >= MOST_KEPT:
                del _jobs[next(id for id, each in _jobs.items() if not each.is_alive())]
            job = Job(order, printing)
            _jobs[job.id] = job
            job.start()
    return {"id": job.id}


@jobs.get("/<id>")
def status(id: str) -> dict[str, Any]:
    (job := _job(id)).join(PATIENCE)
    if job.is_alive():
        return {"steps": job.steps}
    if not job.is_wanted:
        abort(GONE, say("gone"))
    if not job.printed:
        stop(id)
        if job.error:
            abort(REFUSED, for_a_set(job.error.problem, job.order.listed("names", str)))
        abort(500)
    book, files = job.printed.book, job.printed.files
    return {
        "pages": [(name, page_sizes(files[name])) for name in files if name.endswith(".pdf")],
        "puzzlePages": book.puzzle_pages,
        "remarks": remarks_on(book, "kdp" in job.order.fields),
    }


@jobs.delete("/<id>")
def stop(id: str) -> dict[str, Any]:
    with _lock:
        if job := _jobs.pop(id, None):
            job.is_wanted = False
    return {}


@jobs.get("/<id>/<name>")
def download(id: str, name: str) -> Response:
    return attachment(name, _file(id, name))


@jobs.get(f"/<id>/<name>/<int:number>/<any({', '.join(PAGE_SIDES)}):size>")
def page(id: str, name: str, number: int, size: str) -> Response:
    pdf = _file(id, name)
    if not name.endswith(".pdf") or number >= len(page_sizes(pdf)):
        abort(404)
    return unchanging(*page_picture(pdf, number, size))


def _job(id: str) -> Job:
    return _jobs.get(id) or abort(GONE, say("gone"))


def _file(id: str, name: str) -> bytes:
    printed = _job(id).printed
    return printed.files[name] if printed and name in printed.files else abort(404)
