"""What a printed thing is made of."""

from typing import NamedTuple

from picmaze.model.arrays import Floats, Ints


class SolidPart(NamedTuple):
    """A closed surface. Lengths are millimetres, and z is up."""

    name: str
    color: str
    vertices: Floats
    #: Three vertices each, anticlockwise from outside.
    triangles: Ints
