"""Binary STL: a header, a count, and then each triangle's normal and corners."""

from typing import IO

import numpy as np

from picmaze.output.solid.parts import SolidPart
from picmaze.system.signature import SIGNATURE

HEADER_BYTES = 80
FACET = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("unused", "<u2")])
#: A sliver's normal may have no length, and is not divided by less than this.
SHORTEST_NORMAL = 1e-12


def write_stl(part: SolidPart, title: str, file: IO[bytes]) -> None:
    corners = part.vertices[part.triangles]
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    lengths = np.linalg.norm(normals, axis=1, keepdims=True)
    facets = np.zeros(len(part.triangles), FACET)
    facets["corners"] = corners
    facets["normal"] = normals / lengths.clip(SHORTEST_NORMAL)
    header = f"{SIGNATURE}: {title}".encode()
    file.write(header.ljust(HEADER_BYTES)[:HEADER_BYTES])
    file.write(len(facets).to_bytes(4, "little"))
    file.write(facets.tobytes())
