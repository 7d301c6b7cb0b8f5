"""Get at the squares that a mesh is made of, and replace them.

Two kinds of mesh are made of squares: `Squares` itself, straight or curved, and a `Weave`, which
adds tunnels to a mesh of squares. Code that bends a maze or lines it up with a screen works on the
squares alone, and these functions let it treat both kinds alike.
"""

from picmaze.model.grids.square import Squares
from picmaze.model.grids.weave import Weave
from picmaze.model.mesh import Mesh


def squares_of(mesh: Mesh) -> Squares | None:
    """Return the squares that the mesh is made of, or None if its cells have another shape."""
    if isinstance(mesh, Weave):
        return mesh.base
    if isinstance(mesh, Squares):
        return mesh
    return None


def with_squares(mesh: Mesh, squares: Squares) -> Mesh:
    """Return the mesh, made of these squares in place of its own. A weave keeps its tunnels."""
    if isinstance(mesh, Weave):
        return Weave(squares, mesh.tunnels)
    return squares
