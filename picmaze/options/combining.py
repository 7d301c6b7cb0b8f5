"""Which options go together: one table, for the command, Python and the page.

A rule applies in a *situation*, which is a dictionary of the options that were given, and
a few more facts:

    source    "plain", "words", "picture", "both" (words under a picture) or "saved"
    kind      once it is known, the kind of maze: see `model.recipe.MazeKind`
    has_hub   likewise, whether the goal is in the middle of rings
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from picmaze.errors import PicmazeError, Problem
from picmaze.options.maze import SHAPES, SQUARED, Options
from picmaze.options.table import had_no_effect, options_in

Situation = Mapping[str, Any]
#: Among the values of a condition, this stands for any but None and False.
ANY = "*"


@dataclass(frozen=True)
class Rule:
    """Some options that cannot be honoured in some situation, and why."""

    #: The options that are ruled out.
    options: tuple[str, ...]
    #: The rule applies when each of these facts has one of the values that are listed. A value of
    #: None stands for an option that was not given, or a fact that is not known yet.
    when: Mapping[str, tuple[Any, ...]]
    cause: str
    #: With a remedy, the options are refused. With none, they just have no effect.
    remedy: str | None = None
    #: If only some of the options' values are ruled out, these are they.
    values: tuple[Any, ...] | None = None

    def applies_in(self, situation: Situation) -> bool:
        return all(_is_among(situation.get(fact), listed) for fact, listed in self.when.items())

    def rules_out(self, given: Mapping[str, Any]) -> list[str]:
        """Its options that are among those given, with a value that it covers."""
        present = [name for name in self.options if name in given]
        return [name for name in present if self.values is None or given[name] in self.values]


def _is_among(value: Any, listed: tuple[Any, ...]) -> bool:
    return value in listed or (ANY in listed and bool(value))


#: The sources that have something to show or hide, and those that have no picture.
_DRAWN = "words", "picture", "both"
_NO_PICTURE = "plain", "words"
_NOT_SQUARES = "hex", "triangle", "round"
#: Kinds of maze that `color` could affect only through a picture, unlike a scene or a name.
_HAS_NO_COLORS_OF_ITS_OWN = None, "plain", "hidden", "walls"
_PLAIN = {"source": ("plain",)}
#: The two situations in which a picture is sure to be hidden. With an age, picmaze may choose.
_HIDDEN: tuple[dict[str, tuple[Any, ...]], ...] = (
    {"source": _DRAWN, "picture_in": ("solution",)},
    {"source": _DRAWN, "picture_in": (None,), "age": (None,)},
)
#: What a saved maze can no longer change.
SETTLED = tuple(name for name in options_in(Options) if name not in ("font", "capitals", "cut_out"))

RULES = (
    Rule(
        ("weave",),
        {"grid": _NOT_SQUARES},
        "Passages cross only on squares",
        "give `grid=square` or `grid=curved`",
    ),
    Rule(
        ("weave",),
        {"source": _DRAWN, "picture_in": (None, "solution", "walls"), "grid": (None, *SQUARED)},
        "Crossings would break up a picture",
        "leave `weave` out, give `picture_in=scene`, or make it `plain`",
    ),
    Rule(
        ("grid",),
        {"source": _DRAWN, "picture_in": ("scene",)},
        "A scene is made of roads",
        "leave `grid` out, or give `picture_in=walls`",
        values=(*SQUARED, *_NOT_SQUARES),
    ),
    Rule(
        ("grid",),
        {"source": _DRAWN, "picture_in": ("solution", "walls")},
        "Roads go round a picture, and cannot draw it",
        "give `picture_in=scene`, or another `grid`",
        values=("roads",),
    ),
    *(
        Rule(
            ("shape",),
            when,
            "Only a name, or a picture in the walls, can be its maze's shape",
            "give `text` alone, a picture and `picture_in=walls`, or another `shape`",
            values=("picture",),
        )
        for when in (
            _PLAIN,
            {"picture_in": ("solution", "scene")},
            {"source": ("picture", "both"), "picture_in": (None,), "age": (None,)},
            {"source": ("picture", "both"), "grid": ("roads",)},
        )
    ),
    Rule(
        ("shape",),
        _PLAIN | {"grid": ("round",)},
        "A round maze has its own shape",
        "leave `shape` out, or give another `grid`",
    ),
    *(
        Rule(
            ("grid",),
            when,
            "A picture can hide only among squares",
            "give `grid=square`, `grid=curved` or `picture_in=walls`, or make it `plain`",
            values=_NOT_SQUARES,
        )
        for when in _HIDDEN
    ),
    Rule(
        ("quiz", "trail"),
        {"activity": (ANY,)},
        "A maze has one thing to do",
        "leave `activity` out",
    ),
    Rule(("trail",), {"quiz": (ANY,)}, "A maze has one thing to do", "leave `quiz` or `trail` out"),
    *(
        Rule(
            (name,),
            {"source": ("words", "both"), "picture_in": ("scene",)},
            "In a scene the words are the one goal, and this puzzle needs several goals",
            "leave the words out, or give another `picture_in`",
            values=values,
        )
        for name, values in (("activity", ("which",)), ("quiz", None))
    ),
    Rule(
        ("activity", "quiz"),
        {"source": ("saved",)},
        "A saved maze is finished",
        "start from its picture",
    ),
    *(
        Rule(
            ("picture_in",),
            when,
            "That would change the walls, which here are the picture",
            "give `picture_in=scene` or `picture_in=solution`",
            values=("walls",),
        )
        for when in ({"activity": ("avoid", "which")}, {"quiz": (ANY,)})
    ),
    Rule(SETTLED, {"source": ("saved",)}, "A saved maze is finished"),
    Rule(("difficulty",), {"age": (ANY,)}, "The age sets the difficulty"),
    Rule(("picture_in", "stones"), {"kind": ("plain",)}, "There is no picture or text to hide"),
    Rule(
        ("stones", "ends", "trace", "threshold", "invert"),
        {"kind": ("scene",)},
        "In a scene, the picture stands whole",
    ),
    Rule(
        ("stones", "ends", "start", "goal", "weave", "trace", "invert"),
        {"kind": ("name",)},
        "One road runs through a name, from its first letter to its last",
    ),
    Rule(
        ("goal_picture",),
        {"kind": ("scene",), "source": ("words", "both")},
        "In a scene, the words are the goal",
    ),
    Rule(("capitals",), {"kind": ("name",), "trail": (None,)}, "A name is in capitals already"),
    Rule(("stones",), {"kind": ("walls", "engraving")}, "A picture in the walls needs no stones"),
    Rule(("crop", "threshold"), {"source": _NO_PICTURE}, "There is no picture to read"),
    Rule(
        ("color",),
        {"source": _NO_PICTURE, "kind": _HAS_NO_COLORS_OF_ITS_OWN},
        "There is no picture to read",
    ),
    Rule(("trace", "invert"), _PLAIN, "There is no picture to read"),
    Rule(("trace",), {"source": ("words",)}, "There is no picture to read", values=("tones",)),
    Rule(("invert",), {"source": ("words",)}, "There is no picture to read", values=(False,)),
    Rule(
        ("cut_out",),
        {"source": (*_NO_PICTURE, "saved"), "shape": (None, "picture", *SHAPES)},
        "There is no picture or shape to read",
        values=(True,),
    ),
    Rule(("threshold",), {"trace": ("tones",)}, "A photo's tones have no threshold"),
    Rule(
        ("capitals",),
        {"source": ("plain", "picture", "saved"), "trail": (None,)},
        "There is no text to hide",
    ),
    Rule(
        ("title", "story", "start_picture", "goal_picture"),
        {"bare": (True,)},
        "There is no page with a story",
    ),
    Rule(("goal",), {"has_hub": (True,)}, "The goal is in the middle"),
    Rule(
        ("style",), {"wall_width": (ANY,)}, "The walls' width is given", values=("lines", "blocks")
    ),
    Rule(("wall_width",), {"kind": ("engraving",)}, "An engraving's walls swell with its photo"),
    Rule(
        ("style",),
        {"kind": ("engraving",)},
        "An engraving's walls swell with its photo",
        values=("lines", "blocks", "rounded"),
    ),
)


def refuse_conflicts(given: Mapping[str, Any], situation: Situation) -> None:
    """Raise an error for the first option that a rule with a remedy rules out."""
    for rule in RULES:
        names = rule.rules_out(given)
        if names and rule.remedy and rule.applies_in(situation):
            raise PicmazeError.of(Problem(rule.cause, rule.remedy, option=names[0]))


def ignored_options(given: Mapping[str, Any], situation: Situation) -> dict[str, str]:
    """For each option that was given but can have no effect, the reason."""
    reasons: dict[str, str] = {}
    for rule in RULES:
        if not rule.remedy and rule.applies_in(situation):
            for name in rule.rules_out(given):
                reasons.setdefault(name, rule.cause)
    return reasons


def warnings_of(ignored: Mapping[str, str]) -> list[Problem]:
    """A line for each reason."""
    return [
        had_no_effect(reason, [name for name in ignored if ignored[name] == reason])
        for reason in dict.fromkeys(ignored.values())
    ]
