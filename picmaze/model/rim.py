"""The outer wall of a mesh."""

OUTWARD = {"top": -1j, "right": 1 + 0j, "bottom": 1j, "left": -1 + 0j}
