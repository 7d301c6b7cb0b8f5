"""The kinds of mesh: squares, hexagons, rings and so on.

To add one, write a subclass of `Mesh` and list it in `table`.
"""
