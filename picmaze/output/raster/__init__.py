"""Scenes to pixels.

A picture here is an array of indices into a `palette`, which suits PNG and GIF alike, and is a
third of the size of RGB. The `painter` paints a scene's layers with `tiles`, on straight squares,
or with `figures`, on any other mesh; and then its polygons, as `stamps`. A still with one of the
`stickers` is the one picture that is in full colour.
"""
