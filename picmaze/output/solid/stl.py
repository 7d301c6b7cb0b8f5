"""Binary STL."""

from typing import IO

import numpy as np

from picmaze.output.solid.parts import Part
from picmaze.system.sources import SIGNATURE

HEADER = 80  # bytes
FACET = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("unused", "<u2")])


def write_stl(part: Part, title: str, file: IO[bytes]) -> None:
    facets = np.zeros(len(part.triangles), FACET)
    facets["corners"] = corners = part.vertices[part.triangles]
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    facets["normal"] = normals / np.linalg.norm(normals, axis=1, keepdims=True).clip(1e-12)
    file.write(f"{SIGNATURE}: {title}".encode().ljust(HEADER)[:HEADER])
    file.write(len(facets).to_bytes(4, "little") + facets.tobytes())
