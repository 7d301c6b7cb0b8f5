"""Turn an array of numbers, of any range, into a picture with 8 bits to a channel."""

import numpy as np
from PIL import Image

from picmaze.errors import PicmazeError
from picmaze.model.arrays import Bytes

#: numpy's letters for booleans, signed and unsigned integers, and floating-point numbers.
NUMBER_KINDS = "biuf"


def image_from_array(array: np.ndarray) -> Image.Image:
    """Return the picture in an array of (rows, columns), or of (rows, columns, 1 to 4 channels).

    High numbers are light. In an array of booleans, though, True is ink, and so is black.
    """
    channels = array.shape[2] if array.ndim == 3 else 1
    has_picture_shape = array.ndim in (2, 3) and 1 <= channels <= 4
    if not has_picture_shape or array.dtype.kind not in NUMBER_KINDS:
        raise PicmazeError(
            f"An array of {array.dtype} with shape {array.shape} is not a picture",
            "give numbers, as rows x columns or rows x columns x 3 or 4",
        )
    pixels = eight_bit(~array if array.dtype == bool else array)
    if channels == 1:
        pixels = pixels.reshape(array.shape[:2])
    return Image.fromarray(pixels)


def eight_bit(values: np.ndarray) -> Bytes:
    """Scale values to the range from 0 to 255.

    Deep and floating-point pictures do not say what white is, so it is taken to be the highest
    value, and NaN is white too. Bytes are left as they are, unless they are all 0 or 1.
    """
    white = float(np.nanmax(values, initial=0))
    if values.dtype == np.uint8 and white > 1:
        return values
    scale = 255 / (white or 1)
    scaled = np.nan_to_num(values.astype(np.float32), nan=white) * scale
    return np.asarray(scaled.clip(0, 255).round(), np.uint8)
