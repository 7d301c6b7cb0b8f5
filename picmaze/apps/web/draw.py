"""The page on which mazes, class sets and books are made.

It is one HTML page, whose scripts (`static/`) then send *orders* (`orders.py`). Those for one maze
are answered in `mazes.py`, and those for a class set or a book in `jobs.py`. What is being
entered is looked over in `checks.py`. The rest are here.
"""

from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from flask import Blueprint, Response, abort, render_template, request

from picmaze import list_subjects
from picmaze.api import cutout
from picmaze.apps.web.assets import serve_assets, unchanging
from picmaze.apps.web.checks import checks
from picmaze.apps.web.controls import FOR_A_BOOK, FOR_A_MAZE, control_for
from picmaze.apps.web.downloads import BALLS, FOR_MAKERS, USUAL
from picmaze.apps.web.jobs import jobs
from picmaze.apps.web.language import LANGUAGES, language, words_in
from picmaze.apps.web.lists import readings_of
from picmaze.apps.web.mazes import mazes, warm_up, working
from picmaze.apps.web.network import LOOPBACK
from picmaze.apps.web.orders import LIMITS, order_in_request
from picmaze.apps.web.previews import EXAMPLES, subject_png, thumbnail
from picmaze.options.combining import RULES
from picmaze.options.look import THEMES
from picmaze.player.page import player_html, player_words


def draw_pages(quit: Callable[[], None]) -> Blueprint:
    """Return all the page's routes. `quit` is called when this computer's user presses Quit."""
    pages = Blueprint("draw", __name__, template_folder="pages")
    serve_assets(pages)
    pages.register_blueprint(mazes)
    pages.register_blueprint(jobs)
    pages.register_blueprint(checks)

    @pages.get("/")
    def index() -> str:
        own_language = language()
        subjects = list_subjects()
        topics = dict.fromkeys(topic for each in subjects for topic in each.topics)
        return render_template(
            "draw.html",
            language=own_language,
            languages={each: words_in(each)["language_name"] for each in LANGUAGES},
            words=player_words(own_language) | words_in(own_language),
            controls={name: control_for(name) for name in (*FOR_A_MAZE, *FOR_A_BOOK)},
            downloads=(USUAL, FOR_MAKERS),
            balls=BALLS,
            themes=THEMES,
            limits=LIMITS,
            model_megabytes=cutout.MEGABYTES,
            rules=[asdict(rule) for rule in RULES],
            topics={topic: [each.id for each in list_subjects(topic)] for topic in topics},
            subject_names={each.id: each.name(own_language) for each in subjects},
            rule=player_html("rule.html", own_language),
            tools=player_html("controls.html", own_language),
            may_quit=request.remote_addr == LOOPBACK,
        )

    @pages.post("/warm")
    def get_ready() -> str:
        """The page asks for this while the user is still drawing, to save time later."""
        warm_up()
        for name in EXAMPLES:
            for value in filter(None, control_for(name).choices):
                thumbnail(name, value)
        return ""

    @pages.get(f"/thumbnail/<any({', '.join(EXAMPLES)}):name>")
    def example(name: str) -> Response:
        """A thumbnail that shows what one value of an option does."""
        value = request.args.get("value", "")
        if value not in control_for(name).choices:
            abort(404)
        with working():
            return unchanging("image/png", thumbnail(name, value or None))

    @pages.get("/subject/<id>")
    def subject(id: str) -> Response:
        return unchanging("image/png", subject_png(id))

    @pages.post("/list")
    def class_list() -> list[dict[str, Any]]:
        order = order_in_request()
        with working():
            return readings_of(order)

    @pages.post("/quit")
    def leave() -> dict[str, Any]:
        if request.remote_addr != LOOPBACK:
            abort(403)
        quit()
        return {}

    return pages
