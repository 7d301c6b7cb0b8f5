"""How a maze looks. Nothing else in picmaze knows that, so every format shows the same picture.

A `View` (view.py) is a maze in a look, at a place. It uses a `Pen` (pen.py) to make a `Scene`
(shapes.py), which is what the writers in `output` turn into files.
"""
