"""Make class sets and books in the background, apart from the queue for single mazes.

The page posts an order to start a *job*, and then asks for its status until it is done. After that
it fetches pictures of the pages, and the files themselves, each of which is drawn only then.
"""

import secrets
import threading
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

#: With this many jobs under way, another is told that the server is busy.
MOST_RUNNING = 3
#: Jobs are kept in memory with their mazes. Past this many, the oldest finished one is forgotten.
MOST_KEPT = 12
#: Seconds. A request for a job's status waits this long, in case the job ends meanwhile.
PATIENCE = 0.4
#: The HTTP status for a job that was stopped or forgotten.
GONE = 410

jobs = Blueprint("jobs", __name__, url_prefix="/job")
_jobs: dict[str, "Job"] = {}
_lock = threading.Lock()
#: Pages are drawn one at a time, so the first comes soon, and an edit is not crowded out.
_drawing = threading.Lock()


class Stopped(Exception):
    """Raised inside a job that is no longer wanted."""


class Job(threading.Thread):
    """A thread that carries out one order. It ends with `printed` or `error`, unless stopped."""

    def __init__(self, order: Order, printing: Printing) -> None:
        super().__init__()
        self.id = secrets.token_urlsafe(12)
        self.order = order
        self._printing = printing
        #: The mazes that are done, and the mazes in all.
        self.steps = 0, 0
        self.is_wanted = True
        self.printed: Printed | None = None
        self.error: PicmazeError | None = None

    def run(self) -> None:
        warm_up()
        try:
            self.printed = self._printing(self._advance)
        except PicmazeError as error:
            self.error = error
        except Stopped:
            pass

    def _advance(self, done: int, total: int) -> None:
        if not self.is_wanted:
            raise Stopped
        self.steps = done, total


def stop_all() -> None:
    """Stop every job, and wait for each to remove its folder."""
    under_way = [thread for thread in threading.enumerate() if isinstance(thread, Job)]
    for job in under_way:
        job.is_wanted = False
    for job in under_way:
        job.join()


@jobs.post("")
def start() -> dict[str, Any]:
    """Start a job. An order that was given before finds its job again, as after a reload."""
    order = order_in_request()
    printing = printing_for(order)
    with _lock:
        earlier = next((job for job in _jobs.values() if job.order == order), None)
        job = earlier or _started(order, printing)
    return {"id": job.id}


def _started(order: Order, printing: Printing) -> Job:
    """Start a job and keep it, if there is room. The caller holds the lock."""
    finished = [job for job in _jobs.values() if not job.is_alive()]
    if len(_jobs) - len(finished) >= MOST_RUNNING:
        abort(503, say("busy"))
    if len(_jobs) >= MOST_KEPT:
        del _jobs[finished[0].id]
    job = Job(order, printing)
    _jobs[job.id] = job
    job.start()
    return job


@jobs.get("/<id>")
def status(id: str) -> dict[str, Any]:
    """Send a job's progress; or, once it is done, its pages and any remarks, or its error."""
    job = _job(id)
    job.join(PATIENCE)
    if job.is_alive():
        return {"steps": job.steps}
    if not job.is_wanted:
        abort(GONE, say("gone"))
    if not job.printed:
        stop(id)
        if job.error:
            abort(REFUSED, for_a_set(job.error.problem, job.order.listed("names", str)))
        abort(500)
    book = job.printed.book
    pages = [
        {"name": name, "number": number, "key": leaf.key, "points": leaf.points}
        for name, leaves in job.printed.leaves.items()
        for number, leaf in enumerate(leaves)
    ]
    return {
        "pages": pages,
        "puzzlePages": book.puzzle_pages,
        "remarks": remarks_on(book, "kdp" in job.order.fields),
    }


@jobs.delete("/<id>")
def stop(id: str) -> dict[str, Any]:
    with _lock:
        job = _jobs.pop(id, None)
        if job:
            job.is_wanted = False
    return {}


@jobs.get("/<id>/<name>")
def download(id: str, name: str) -> Response:
    printed = _job(id).printed
    if not printed or name not in printed.files:
        abort(404)
    return attachment(name, printed.files[name]())


@jobs.get(f"/page/<key>/<any({', '.join(PAGE_SIDES)}):size>")
def page(key: str, size: str) -> Response:
    """Send a picture of a page. No job is named, so a browser keeps it through any other edit."""
    with _lock:
        finished = [job.printed for job in _jobs.values() if job.printed]
    leaves = (leaf for each in finished for part in each.leaves.values() for leaf in part)
    leaf = next((leaf for leaf in leaves if leaf.key == key), None) or abort(GONE, say("gone"))
    with _drawing:
        return unchanging(*page_picture(leaf.pdf(), 0, size))


def _job(id: str) -> Job:
    return _jobs.get(id) or abort(GONE, say("gone"))
