"""The fixed words of a page, in each language."""

import re
from collections.abc import Mapping
from functools import cache

from picmaze.errors import PicmazeError
from picmaze.options.checks import check_choice, check_type

SLOT = re.compile(r"\{(\w*)\}")


@cache
def built_in(language: str) -> dict[str, str]:
    import tomllib
    from importlib.resources import files

    table = tomllib.loads((files("picmaze.options") / "wording.toml").read_text("utf-8"))
    return dict(table[language])


def check_wording(own: Mapping[str, str]) -> None:
    check_type("wording", own, Mapping, "a table of names and texts")
    for name, text in own.items():
        check_choice("fixed word", name, built_in("en"))
        check_type(f"wording of {name}", text, str, 'text, or "" for none')
        slots = SLOT.findall(built_in("en")[name])
        if unknown := [slot for slot in SLOT.findall(text) if slot not in slots]:
            remedy = " or ".join(f"{{{slot}}}" for slot in slots)
            cause = f"The wording of {name} has no {{{unknown[0]}}} to fill in"
            raise PicmazeError(cause, f"use {remedy}" if slots else "leave it out")


def worded(name: str, language: str, own: Mapping[str, str], values: Mapping[str, object]) -> str:
    """A slot that is given no value is left empty."""
    text = own.get(name, built_in(language)[name])
    return SLOT.sub(lambda slot: str(values.get(slot[1], "")), text).strip()
