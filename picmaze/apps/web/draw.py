"""The page on which mazes, class sets and books are made."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from flask import Blueprint, Response, abort, render_template, request

from picmaze import list_subjects
from picmaze.apps.web.assets import serve_assets, unchanging
from picmaze.apps.web.controls import FOR_A_BOOK, FOR_A_MAZE, control_for
from picmaze.apps.web.downloads import FOR_MAKERS, USUAL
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
    """`quit` stops the server, when the user of this computer asks for that."""
    pages = Blueprint("draw", __name__, template_folder="pages")
    serve_assets(pages)
    pages.register_blueprint(mazes)
    pages.register_blueprint(jobs)

    @pages.get("/")
    def index() -> str:
        own, subjects = language(), list_subjects()
        topics = dict.fromkeys(topic for each in subjects for topic in each.topics)
        return render_template(
            "draw.html",
            language=own,
            languages={each: words_in(each)["language_name"] for each in LANGUAGES},
            words=player_words(own) | words_in(own),
            controls={name: control_for(name) for name in (*FOR_A_MAZE, *FOR_A_BOOK)},
            downloads=(USUAL, FOR_MAKERS),
            themes=THEMES,
            limits=LIMITS,
            rules=[asdict(rule) for rule in RULES],
            topics={topic: [each.id for each in list_subjects(topic)] for topic in topics},
            subject_names={each.id: each.name(own) for each in subjects},
            rule=player_html("rule.html", own),
            tools=player_html("controls.html", own),
            may_quit=request.remote_addr == LOOPBACK,
        )

    @pages.post("/warm")
    def get_ready() -> str:
        """While the user is still drawing or choosing."""
        warm_up()
        for name in EXAMPLES:
            for value in filter(None, control_for(name).choices):
                thumbnail(name, value)
        return ""

    @pages.get(f"/thumbnail/<any({', '.join(EXAMPLES)}):name>")
    def example(name: str) -> Response:
        if (value := request.args.get("value", "")) not in control_for(name).choices:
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
