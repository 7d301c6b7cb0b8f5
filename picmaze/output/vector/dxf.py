"""Toolpaths as a DXF of Release 12, which every CAD and laser program reads.

A DXF is a list of *groups*, each of two lines: a code that says what kind of value comes, and then
that value. Its sections here are a header, the tables of line types and layers, and the entities.
"""

from collections.abc import Iterator
from typing import IO

from picmaze.output.vector.toolpaths import BLUE, DARK_RED, GREEN, RED, ToolLayer, Toolpaths
from picmaze.system.signature import SIGNATURE

# The group codes.
KIND = 0
TEXT = 1
NAME = 2
DESCRIPTION = 3
LINE_TYPE = 6
LAYER = 8
VARIABLE = 9
X = 10
Y = 20
PATTERN_LENGTH = 40
COLOR = 62
VERTICES_FOLLOW = 66
NUMBER = 70  # a count, a choice or some flags
ALIGNMENT = 72
DASH_COUNT = 73
COMMENT = 999

RELEASE_12 = "AC1009"
#: Values of the header's two variables for units. Inkscape reads only the second.
MILLIMETRES = 4
METRIC = 1
#: The AutoCAD Color Index.
COLOR_NUMBERS = {RED: 1, GREEN: 3, BLUE: 5, DARK_RED: 12}


def write_dxf(job: Toolpaths, file: IO[bytes]) -> None:
    _, height = job.size
    entities = (text for layer in job.layers for text in _polylines(layer, height))
    parts = [
        _groups((COMMENT, SIGNATURE)),
        _section("HEADER", _header()),
        _section("TABLES", _line_types() + _layers(job)),
        _section("ENTITIES", "".join(entities)),
        _groups((KIND, "EOF")),
    ]
    file.write("".join(parts).encode())


def _groups(*groups: tuple[int, object]) -> str:
    return "".join(f"{code}\n{value}\n" for code, value in groups)


def _section(name: str, contents: str) -> str:
    return _groups((KIND, "SECTION"), (NAME, name)) + contents + _groups((KIND, "ENDSEC"))


def _table(name: str, rows: list[str]) -> str:
    start = _groups((KIND, "TABLE"), (NAME, name), (NUMBER, len(rows)))
    return start + "".join(rows) + _groups((KIND, "ENDTAB"))


def _header() -> str:
    return (
        _groups((VARIABLE, "$ACADVER"), (TEXT, RELEASE_12))
        + _groups((VARIABLE, "$INSUNITS"), (NUMBER, MILLIMETRES))
        + _groups((VARIABLE, "$MEASUREMENT"), (NUMBER, METRIC))
    )


def _line_types() -> str:
    solid = _groups(
        (KIND, "LTYPE"),
        (NAME, "CONTINUOUS"),
        (NUMBER, 0),
        (DESCRIPTION, "Solid"),
        (ALIGNMENT, ord("A")),  # the only one that there is
        (DASH_COUNT, 0),
        (PATTERN_LENGTH, 0),
    )
    return _table("LTYPE", [solid])


def _layers(job: Toolpaths) -> str:
    rows = [
        _groups(
            (KIND, "LAYER"),
            (NAME, layer.name),
            (NUMBER, 0),
            (COLOR, COLOR_NUMBERS[layer.color]),
            (LINE_TYPE, "CONTINUOUS"),
        )
        for layer in job.layers
    ]
    return _table("LAYER", rows)


def _polylines(layer: ToolLayer, height: float) -> Iterator[str]:
    """Yield the groups for each of a layer's strokes. In a DXF, y runs up from the sheet's foot."""
    on_layer = LAYER, layer.name
    vertex = _groups((KIND, "VERTEX"), on_layer, (X, "{:.3f}"), (Y, "{:.3f}"))
    for points, is_closed in layer.polylines():
        yield _groups((KIND, "POLYLINE"), on_layer, (VERTICES_FOLLOW, 1), (X, 0), (Y, 0))
        yield _groups((NUMBER, 1 if is_closed else 0))
        yield from (vertex.format(spot.real, height - spot.imag) for spot in points)
        yield _groups((KIND, "SEQEND"), on_layer)
