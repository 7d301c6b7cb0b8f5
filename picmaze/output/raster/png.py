"""PNG."""

from typing import IO

from PIL import Image, PngImagePlugin

from picmaze.output.raster.painter import still
from picmaze.scene.shapes import Scene
from picmaze.system.sources import SIGNATURE


def write_png(scene: Scene, file: IO[bytes]) -> None:
    save_png(still(scene), file)


def save_png(image: Image.Image, file: IO[bytes]) -> None:
    info = PngImagePlugin.PngInfo()
    info.add_text("Software", SIGNATURE)
    # Packing pixels into fewer bits takes longer than compressing them.
    image.save(file, "PNG", bits=8, compress_level=4, pnginfo=info)
