"""Meshes whose corridors follow a shape's edge, as the lanes of a running track do.

    .---------------------.
    |  .---------------.  |      `floors.py` finds the lanes' middle lines,
    |  |  -----------  |  |      `cutting.py` cuts those into cells, and
    |  `---------------'  |      `mesh.py` puts a wall between each two cells.
    `---------------------'

Throughout this package a point is x + yj, and a length of 1 is the width of a lane.
"""
