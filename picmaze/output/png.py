"""PNG."""

from typing import IO

from PIL import Image

from picmaze.output.raster import still
from picmaze.scene.shapes import Scene


def write_png(scene: Scene, file: IO[bytes]) -> None:
    write_indexed_png(still(scene), file)


def write_indexed_png(image: Image.Image, file: IO[bytes]) -> None:
    # Packing pixels into fewer bits takes longer than compressing them.
    image.save(file, "PNG", bits=8, compress_level=4)
