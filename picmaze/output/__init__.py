"""One small writer for each format, and the safe way to put their files in place.

A writer of pictures knows only scenes, and nothing of mazes. `raster` and `video` turn scenes into
pixels, and `vector` into curves. `making`, `solid` and `tiled` are for machines and games.
"""
