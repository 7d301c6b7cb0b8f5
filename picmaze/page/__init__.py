"""Lay out a page or a picture: its boxes first, then the maze and its story in them.

`layout` divides a page into boxes, and `stage` divides one puzzle's box between its maze and its
story. `pages` fills them for a PDF, and `pictures` for a PNG or an SVG. Both draw on a `Canvas`.
"""
