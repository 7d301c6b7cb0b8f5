"""Decode any picture file, Pillow image or array into a small, upright RGB or RGBA image.

A maze needs only about a thousand pixels across, and a phone's photo may have sixteen times that.
So a picture is reduced as early as its decoder allows, and never copied at full size. Whatever goes
wrong in a decoder becomes a `PicmazeError` that names the picture.
"""

import io
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from math import ceil, floor
from pathlib import Path
from typing import IO

import numpy as np
from PIL import ExifTags, Image, ImageOps

from picmaze.errors import OUT_OF_MEMORY, Kind, PicmazeError, missing_library, unreadable
from picmaze.model.arrays import Box
from picmaze.options.checks import StrPath
from picmaze.options.maze import Crop, crop_edges
from picmaze.picture.decode.arrays import eight_bit, image_from_array
from picmaze.picture.decode.formats import open_picture
from picmaze.system.sources import SourcePicture

#: The largest picture that is accepted. Phones take up to 200 megapixels.
MAX_MEGAPIXELS = 250
#: Pixels. The longer side is reduced by a whole factor, to between this and twice this.
LEAST_SIDE = 1000
#: For the sake of a small crop or subject, up to this many times as many pixels a side are kept.
MOST_ZOOM = 3
#: Pixels. A larger HEIC photo is decoded by tiles, as a 10-bit one of 30 million takes 500 MB.
LARGEST_WHOLE_HEIC = 20 * 10**6
#: Rows of the reduced picture that are made at a time.
STRIP_ROWS = 64

ORIENTATION = ExifTags.Base.Orientation
#: The value of that EXIF tag for a picture that is stored upright.
UPRIGHT = 1
#: Its values for a picture that is stored on its side.
SIDEWAYS = (5, 6, 7, 8)
WHOLE_PICTURE: Box = (0, 0, 1, 1)

_pillow_limit_lock = threading.Lock()


def decode(
    picture: StrPath | SourcePicture,
    name: str,
    crop: Crop | None = None,
    least_side: float = LEAST_SIDE,
) -> Image.Image:
    """Return the picture, reduced, upright and cropped. `name` is what messages call it.

    Its longer side keeps `least_side` pixels, if it has them and `MOST_ZOOM` allows.
    """
    if callable(picture):
        picture = picture()
    if isinstance(picture, np.ndarray):
        picture = image_from_array(picture)
    try:
        with _pillow_limit_lifted():
            if isinstance(picture, Image.Image):
                return _decoded(picture, None, name, crop, least_side)
            with _seekable_file(picture) as file:
                return _decoded(open_picture(file, name), file, name, crop, least_side)
    except PicmazeError:
        raise
    except Exception as error:  # each of Pillow's decoders has its own ways to fail
        raise _explained(error, name) from error


def _decoded(
    image: Image.Image, file: IO[bytes] | None, name: str, crop: Crop | None, least_side: float
) -> Image.Image:
    """Reduce, turn and crop an image. If it is being read from a `file`, it is not yet loaded."""
    _check_size(image, name)
    box = WHOLE_PICTURE if crop is None else _crop_box(image, crop, name)
    least_side = min(_zoom_for(box, image) * least_side, MOST_ZOOM * LEAST_SIDE)
    if file is not None:
        factor = max(1, int(max(image.size) / least_side))
        image = _reduced_by_decoder(image, file, factor)
    small = _reduced(image, int(least_side))
    small = _turned_upright(small, image.getexif().get(ORIENTATION, UPRIGHT))
    return _cropped(small, box) if crop else small


def _explained(error: Exception, name: str) -> PicmazeError:
    """Return the error to show the user, for one that a decoder raised."""
    if isinstance(error, ImportError):
        return PicmazeError.of(missing_library(error))
    if isinstance(error, MemoryError) or "memory" in str(error).lower():
        return PicmazeError.of(OUT_OF_MEMORY.about(name))
    if isinstance(error, OSError) and error.filename:
        return unreadable(name, error)
    return PicmazeError(
        f"{name} is damaged or cut short ({error})", "copy or export it again", Kind.DAMAGED
    )


@contextmanager
def _pillow_limit_lifted() -> Iterator[None]:
    """Let Pillow open the largest phone photos. Its limit is global, so it is put back after."""
    with _pillow_limit_lock, warnings.catch_warnings(action="ignore"):
        limit = Image.MAX_IMAGE_PIXELS
        Image.MAX_IMAGE_PIXELS = None
        try:
            yield
        finally:
            Image.MAX_IMAGE_PIXELS = limit


@contextmanager
def _seekable_file(picture: StrPath | bytes) -> Iterator[IO[bytes]]:
    """Open a path or bytes so that a decoder can move about in it. A pipe is read into memory."""
    if isinstance(picture, bytes):
        yield io.BytesIO(picture)
        return
    with Path(picture).open("rb") as file:
        yield file if file.seekable() else io.BytesIO(file.read())


def _check_size(image: Image.Image, name: str) -> None:
    if not 0 < image.width * image.height <= MAX_MEGAPIXELS * 10**6:
        raise PicmazeError(
            f"{name} is {image.width}x{image.height} pixels",
            f"give a picture of up to {MAX_MEGAPIXELS} megapixels",
        )


def _upright_size(image: Image.Image) -> tuple[int, int]:
    """Return the width and height that the picture will have once it is upright."""
    # The tag is read only if Pillow has come across it already, since looking for it would decode
    # a whole PNG. A TIFF has no such key, but Pillow gives its size upright anyway.
    has_exif = "exif" in image.info
    if has_exif and image.getexif().get(ORIENTATION) in SIDEWAYS:
        return image.height, image.width
    return image.size


def _crop_box(image: Image.Image, crop: Crop, name: str) -> Box:
    """Return the crop's left, top, right and bottom, as shares of the upright picture's sides."""
    # An SVG's crop is in the pixels that a browser shows, which `render_svg` has noted.
    width, height = image.info.get("shown_size") or _upright_size(image)
    shares = []
    for (edge, is_percent), side in zip(crop_edges(crop), (width, height) * 2, strict=True):
        whole = 100 if is_percent else side
        shares.append(min(1, edge / whole))
    left, top, right, bottom = shares
    if left >= right or top >= bottom:
        raise PicmazeError(
            f"{name} is {width:.0f}x{height:.0f} pixels, and nothing of it is in that box",
            "give `crop` as LEFT,TOP,RIGHT,BOTTOM, each from the top left corner",
        )
    return left, top, right, bottom


def _zoom_for(box: Box, image: Image.Image) -> float:
    """Return how many times larger the picture must be kept, for what is in the box to be sharp."""
    left, top, right, bottom = box
    width, height = _upright_size(image)
    cropped_side = max(width * (right - left), height * (bottom - top))
    return max(image.size) / cropped_side


def _cropped(image: Image.Image, box: Box) -> Image.Image:
    left, top, right, bottom = box
    width, height = image.size
    return image.crop(
        (floor(left * width), floor(top * height), ceil(right * width), ceil(bottom * height))
    )


def _reduced_by_decoder(image: Image.Image, file: IO[bytes], factor: int) -> Image.Image:
    """Have the decoder reduce the picture by up to `factor` as it goes, for JPEG and HEIC."""
    # This tells a JPEG's decoder the least size that will do.
    image.draft(None, (max(1, image.width // factor), max(1, image.height // factor)))
    is_tiled_heic = "tiling" in image.info and image.mode == "RGB"
    if not is_tiled_heic or image.width * image.height <= LARGEST_WHOLE_HEIC:
        return image
    from picmaze.picture.decode.heic import reduced_mosaic

    file.seek(0)
    return reduced_mosaic(file.read(), factor) or image


def _reduced(image: Image.Image, least_side: int) -> Image.Image:
    """Return the image as RGB or RGBA, reduced by a whole factor to `least_side` or more."""
    image.load()
    factor = max(1, max(image.size) // least_side)
    has_deep_greys = image.mode.startswith(("I", "F"))  # 16 or 32 bits, or floating point
    if has_deep_greys:
        mode = "F"
    elif image.has_transparency_data:
        mode = "RGBA"
    else:
        mode = "RGB"
    # A strip at a time, so that a huge picture is never held in a second, wider form.
    small = Image.new(mode, (ceil(image.width / factor), ceil(image.height / factor)))
    strip_height = STRIP_ROWS * factor
    for top in range(0, image.height, strip_height):
        strip = image.crop((0, top, image.width, min(image.height, top + strip_height)))
        small.paste(strip.convert(mode).reduce(factor), (0, top // factor))
    if has_deep_greys:
        return Image.fromarray(eight_bit(np.asarray(small))).convert("RGB")
    return small


def _turned_upright(image: Image.Image, orientation: int) -> Image.Image:
    """Turn or mirror the image as a value of EXIF's orientation tag says."""
    exif = Image.Exif()
    exif[ORIENTATION] = orientation
    image.info["exif"] = exif.tobytes()
    return ImageOps.exif_transpose(image)
