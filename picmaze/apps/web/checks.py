"""Say what is wrong with a name, a title or a picture, while the user is still entering it."""

from typing import Any

from flask import Blueprint

from picmaze.api.entered import looks_blank, undrawable_in_label, undrawable_in_words
from picmaze.apps.web.language import say
from picmaze.apps.web.mazes import warm_up, working
from picmaze.apps.web.messages import refuse
from picmaze.apps.web.orders import LIMITS, order_in_request
from picmaze.options.story import MAX_LINE

checks = Blueprint("checks", __name__, url_prefix="/check")


def fault_in_words(text: str) -> str | None:
    """Return why no maze can be made of this text, in the page's words; or else None."""
    if len(text) > LIMITS["characters"]:
        return say("too_much_to_hide", most=LIMITS["characters"])
    return _about(undrawable_in_words(text))


def _about(character: str | None) -> str | None:
    return character and say("no_character", character=character)


@checks.post("/words")
def words() -> dict[str, Any]:
    text = order_in_request().fields.get("text", "")
    warm_up()
    return {"fault": fault_in_words(text)}


@checks.post("/label")
def label() -> dict[str, Any]:
    text = order_in_request().fields.get("text", "")
    if len(text) > MAX_LINE:
        refuse("too_large")
    warm_up()
    return {"fault": _about(undrawable_in_label(text))}


@checks.post("/picture")
def picture() -> dict[str, Any]:
    order = order_in_request()
    if not order.files:
        refuse("not_a_picture")
    with working():
        return {"fault": say("blank") if looks_blank(order.files[0].data) else None}
