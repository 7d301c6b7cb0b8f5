"""A scene as a PNG with a palette or, if it has a sticker or a landscape, in full colour."""

from typing import IO

from PIL import Image, PngImagePlugin

from picmaze.output.raster.painter import still
from picmaze.scene.shapes import Scene
from picmaze.system.signature import SIGNATURE

#: Of zlib's 1 to 9. It is below the usual 6, since compressing is much of a large picture's time.
COMPRESSION = 4


def write_png(scene: Scene, file: IO[bytes]) -> None:
    save_png(still(scene), file)


def save_png(image: Image.Image, file: IO[bytes]) -> None:
    """With picmaze's signature."""
    info = PngImagePlugin.PngInfo()
    info.add_text("Software", SIGNATURE)
    # Packing pixels into fewer bits takes longer than compressing them.
    image.save(file, "PNG", bits=8, compress_level=COMPRESSION, pnginfo=info)
