"""Any picture file, image or array to a small, upright RGB or RGBA image."""

import io
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from picmaze.checks import StrPath
from picmaze.errors import OUT_OF_MEMORY, Kind, PicmazeError, unreadable

MAX_MEGAPIXELS = 250
#: The longer side is reduced by a whole factor, to between this and twice this.
LEAST_SIDE = 1000
LARGEST_WHOLE_HEIC = 20 * 10**6  # pixels: a 10-bit one of 30 million takes 500 MB
_pillow_limit = threading.Lock()


def decode(picture: StrPath | bytes | Image.Image | np.ndarray, name: str) -> Image.Image:
    if isinstance(picture, np.ndarray):
        picture = _from_array(picture)
    try:
        with _our_own_limit():
            if isinstance(picture, Image.Image):
                return _normalise(picture, name)
            opened = io.BytesIO(picture) if isinstance(picture, bytes) else Path(picture).open("rb")  # noqa: SIM115
            with opened as file:
                seekable = file if file.seekable() else io.BytesIO(file.read())
                image = _open(seekable, name)
                _check_size(image, name)
                factor = max(1, max(image.size) // LEAST_SIDE)
                image.draft(None, (image.width // factor or 1, image.height // factor or 1))
                if _is_huge_and_tiled(image):
                    from picmaze.picture.heic import reduced_mosaic

                    seekable.seek(0)
                    image = reduced_mosaic(seekable.read(), factor) or image
                return _normalise(image, name)
    except PicmazeError:
        raise
    except Exception as error:  # each of Pillow's decoders has its own ways to fail
        if isinstance(error, MemoryError) or "memory" in str(error).lower():
            raise PicmazeError.of(OUT_OF_MEMORY.about(name)) from error
        if isinstance(error, OSError) and error.filename:
            raise unreadable(name, error) from error
        raise PicmazeError(
            f"{name} is damaged or cut short ({error})", "copy or export it again", Kind.DAMAGED
        ) from error


@contextmanager
def _our_own_limit() -> Iterator[None]:
    """Pillow refuses the largest phone photos. Its limit is global, so it is put back after."""
    with _pillow_limit, warnings.catch_warnings(action="ignore"):
        limit, Image.MAX_IMAGE_PIXELS = Image.MAX_IMAGE_PIXELS, None
        try:
            yield
        finally:
            Image.MAX_IMAGE_PIXELS = limit


def _open(file: IO[bytes], name: str) -> Image.Image:
    head = file.read(512)
    file.seek(0)
    if head[4:8] == b"ftyp":
        import pillow_heif

        pillow_heif.register_heif_opener()
    if head.startswith((b"%PDF", b"%!PS", b"\xc5\xd0\xd3\xc6")):  # PostScript is a program
        raise PicmazeError(f"{name} is a PDF or EPS", "export the drawing as a PNG, JPEG or SVG")
    try:
        return Image.open(file)
    except UnidentifiedImageError:
        from picmaze.picture.svg import looks_like_svg, render_svg

        if not looks_like_svg(head):
            what = "is not a picture that can be read" if head else "is empty"
            raise PicmazeError(
                f"{name} {what}", "give a PNG, JPEG, HEIC, SVG or the like", Kind.NOT_A_PICTURE
            ) from None
        file.seek(0)
        return render_svg(file, name)


def _is_huge_and_tiled(image: Image.Image) -> bool:
    huge = image.width * image.height > LARGEST_WHOLE_HEIC
    return huge and "tiling" in image.info and image.mode == "RGB"


def _check_size(image: Image.Image, name: str) -> None:
    if not 0 < image.width * image.height <= MAX_MEGAPIXELS * 10**6:
        raise PicmazeError(
            f"{name} is {image.width}x{image.height} pixels",
            f"give a picture of up to {MAX_MEGAPIXELS} megapixels",
        )


def _from_array(array: np.ndarray) -> Image.Image:
    channels = array.shape[2] if array.ndim == 3 else 1
    if array.ndim not in (2, 3) or channels not in (1, 2, 3, 4) or array.dtype.kind not in "biuf":
        raise PicmazeError(
            f"An array of {array.dtype} with shape {array.shape} is not a picture",
            "give numbers, as rows x columns or rows x columns x 3 or 4",
        )
    pixels = _eight_bit(~array if array.dtype == bool else array)  # True is ink
    return Image.fromarray(pixels.reshape(array.shape[:2]) if channels == 1 else pixels)


def _eight_bit(values: np.ndarray) -> np.ndarray:
    """Deep and floating-point pictures do not say what white is, so it is the highest value."""
    top = float(np.nanmax(values, initial=0))
    if values.dtype == np.uint8 and top > 1:
        return values
    scaled = np.nan_to_num(values.astype(np.float32), nan=top) * (255 / (top or 1))
    return scaled.clip(0, 255).round().astype(np.uint8)


def _normalise(image: Image.Image, name: str) -> Image.Image:
    _check_size(image, name)
    image.load()
    factor = max(1, max(image.size) // LEAST_SIDE)
    deep = image.mode.startswith(("I", "F"))
    mode = "F" if deep else "RGBA" if image.has_transparency_data else "RGB"
    # A strip at a time, so that a huge picture is never held in a second, wider form.
    small = Image.new(mode, (-(-image.width // factor), -(-image.height // factor)))
    for top in range(0, image.height, 64 * factor):
        strip = image.crop((0, top, image.width, min(image.height, top + 64 * factor)))
        small.paste(strip.convert(mode).reduce(factor), (0, top // factor))
    if deep:
        small = Image.fromarray(_eight_bit(np.asarray(small))).convert("RGB")
    small.info["exif"] = _orientation_only(image)
    return ImageOps.exif_transpose(small)


def _orientation_only(image: Image.Image) -> bytes:
    exif, orientation = Image.Exif(), 0x0112
    exif[orientation] = image.getexif().get(orientation, 1)
    return exif.tobytes()
