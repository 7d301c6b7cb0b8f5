"""Any picture file, image or array to a small, upright RGB or RGBA image."""

import io
import threading
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from math import ceil, floor
from pathlib import Path
from typing import IO

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from picmaze.errors import OUT_OF_MEMORY, Kind, PicmazeError, missing_library, unreadable
from picmaze.options.checks import StrPath
from picmaze.options.maze import Crop, crop_edges
from picmaze.system.pdf_pages import page_image

MAX_MEGAPIXELS = 250
#: The longer side is reduced by a whole factor, to between this and twice this.
LEAST_SIDE = 1000
LARGEST_WHOLE_HEIC = 20 * 10**6  # pixels: a 10-bit one of 30 million takes 500 MB
MOST_ZOOM = 3  # how many times more pixels a side are decoded for the sake of a small crop
PDF_SIDE = 1600
ORIENTATION = 0x0112
_pillow_limit = threading.Lock()


def decode(
    picture: StrPath | bytes | Image.Image | np.ndarray, name: str, crop: Crop | None = None
) -> Image.Image:
    if isinstance(picture, np.ndarray):
        picture = _from_array(picture)
    try:
        with _pillow_limit_lifted(), ExitStack() as files:
            if isinstance(picture, Image.Image):
                file, image = None, picture
            else:
                image = _open(file := _seekable(picture, files), name)
            _check_size(image, name)
            box = _crop_box(image, crop, name)
            kept_side = max(np.multiply(_upright_size(image), np.subtract(box[2:], box[:2])))
            least_side = min(max(image.size) / kept_side, MOST_ZOOM) * LEAST_SIDE
            factor = max(1, int(max(image.size) / least_side))
            if file:
                image = _drafted(image, file, factor)
            small = _normalise(image, int(least_side))
            left, top, right, bottom = np.multiply(box, 2 * small.size).tolist()
            kept = floor(left), floor(top), ceil(right), ceil(bottom)
            return small.crop(kept) if crop else small
    except PicmazeError:
        raise
    except ImportError as error:
        raise PicmazeError.of(missing_library(error)) from error
    except Exception as error:  # each of Pillow's decoders has its own ways to fail
        if isinstance(error, MemoryError) or "memory" in str(error).lower():
            raise PicmazeError.of(OUT_OF_MEMORY.about(name)) from error
        if isinstance(error, OSError) and error.filename:
            raise unreadable(name, error) from error
        raise PicmazeError(
            f"{name} is damaged or cut short ({error})", "copy or export it again", Kind.DAMAGED
        ) from error


def _seekable(picture: StrPath | bytes, files: ExitStack) -> IO[bytes]:
    if isinstance(picture, bytes):
        return io.BytesIO(picture)
    file = files.enter_context(Path(picture).open("rb"))  # noqa: SIM115
    return file if file.seekable() else io.BytesIO(file.read())


def _drafted(image: Image.Image, file: IO[bytes], factor: int) -> Image.Image:
    """Have the decoder reduce a picture as it goes, where it can."""
    image.draft(None, (image.width // factor or 1, image.height // factor or 1))
    if not _is_huge_and_tiled(image):
        return image
    from picmaze.picture.decode.heic import reduced_mosaic

    file.seek(0)
    return reduced_mosaic(file.read(), factor) or image


def _upright_size(image: Image.Image) -> tuple[int, int]:
    # Pillow has turned a TIFF's size already. Asking a PNG for its tag would decode it.
    turned = "exif" in image.info and image.getexif().get(ORIENTATION) in (5, 6, 7, 8)
    return image.size[::-1] if turned else image.size


def _crop_box(image: Image.Image, crop: Crop | None, name: str) -> list[float]:
    """As shares of the upright picture's sides."""
    if crop is None:
        return [0, 0, 1, 1]
    width, height = image.info.get("shown_size") or _upright_size(image)
    sides = zip(crop_edges(crop), (width, height, width, height), strict=True)
    left, top, right, bottom = box = [
        min(1, at / (100 if share else side)) for (at, share), side in sides
    ]
    if left >= right or top >= bottom:
        raise PicmazeError(
            f"{name} is {width:.0f}x{height:.0f} pixels, and nothing of it is in that box",
            "give `crop` as LEFT,TOP,RIGHT,BOTTOM, each from the top left corner",
        )
    return box


def _first_page(file: IO[bytes], name: str) -> Image.Image:
    import pypdfium2

    try:
        return page_image(file, 0, PDF_SIDE)
    except pypdfium2.PdfiumError as error:
        if "password" not in str(error):
            raise
        raise PicmazeError(f"{name} has a password", "save a copy that has none") from error


@contextmanager
def _pillow_limit_lifted() -> Iterator[None]:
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
    if head.lstrip(b"\xef\xbb\xbf \r\n").startswith(b"%PDF"):
        return _first_page(file, name)
    if head.startswith((b"%!PS", b"\xc5\xd0\xd3\xc6")):  # PostScript is a program
        remedy = "export the drawing as a PNG, JPEG, PDF or SVG"
        raise PicmazeError(f"{name} is PostScript", remedy, Kind.NOT_A_PICTURE)
    try:
        return Image.open(file)
    except UnidentifiedImageError:
        from picmaze.picture.decode.svg import looks_like_svg, render_svg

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


def _normalise(image: Image.Image, least_side: int) -> Image.Image:
    image.load()
    factor = max(1, max(image.size) // least_side)
    deep = image.mode.startswith(("I", "F"))
    mode = "F" if deep else "RGBA" if image.has_transparency_data else "RGB"
    # A strip at a time, so that a huge picture is never held in a second, wider form.
    small = Image.new(mode, (-(-image.width // factor), -(-image.height // factor)))
    for top in range(0, image.height, 64 * factor):
        strip = image.crop((0, top, image.width, min(image.height, top + 64 * factor)))
        small.paste(strip.convert(mode).reduce(factor), (0, top // factor))
    if deep:
        small = Image.fromarray(_eight_bit(np.asarray(small))).convert("RGB")
    exif = Image.Exif()
    exif[ORIENTATION] = image.getexif().get(ORIENTATION, 1)
    small.info["exif"] = exif.tobytes()
    return ImageOps.exif_transpose(small)
