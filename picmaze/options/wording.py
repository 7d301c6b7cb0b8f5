"""The fixed words of a page, such as its instructions, in each language.

Each text has a name in `wording.toml`. A book's `wording` option may replace any of them.
"""

import re
from collections.abc import Mapping
from functools import cache

from picmaze.errors import PicmazeError
from picmaze.options.checks import check_choice, check_type

#: A place in a text where something is filled in, such as {number}.
SLOT = re.compile(r"\{(\w*)\}")


@cache
def built_in(language: str) -> dict[str, str]:
    """Return picmaze's texts in a language, by name."""
    import tomllib
    from importlib.resources import files

    text = (files("picmaze.options") / "wording.toml").read_text("utf-8")
    return dict(tomllib.loads(text)[language])


def check_wording(own: Mapping[str, str]) -> None:
    """Refuse the user's own texts if one has a name or a slot that picmaze's have not."""
    check_type("wording", own, Mapping, "a table of names and texts")
    for name, text in own.items():
        check_choice("fixed word", name, built_in("en"))
        check_type(f"wording of {name}", text, str, 'text, or "" for none')
        slots = SLOT.findall(built_in("en")[name])
        unknown = [slot for slot in SLOT.findall(text) if slot not in slots]
        if unknown:
            cause = f"The wording of {name} has no {_in_braces(unknown[0])} to fill in"
            known = " or ".join(map(_in_braces, slots))
            raise PicmazeError(cause, f"use {known}" if slots else "leave it out")


def _in_braces(slot: str) -> str:
    return "{" + slot + "}"


def worded(name: str, language: str, own: Mapping[str, str], values: Mapping[str, object]) -> str:
    """Return the user's own text of this name, or else picmaze's, with its slots filled in.

    A slot that is given no value is left empty.
    """
    text = own.get(name, built_in(language)[name])
    return SLOT.sub(lambda slot: str(values.get(slot[1], "")), text).strip()
