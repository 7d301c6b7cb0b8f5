"""Decode a huge HEIC photo a tile at a time, so that it is never in memory at full size.

Phones store a photo as a grid of small tiles. Each tile is a numbered *item* of the file, and is
marked as hidden. pillow-heif decodes only the whole grid, at full size. But if the marks are
cleared, in a copy of the file, it offers each tile as a picture of its own.

The file is a tree of *boxes* (ISO base media format), each with a four-letter type. These matter:

    meta          all that describes the pictures
      iinf        the list of items
        infe ...  one for each item, with its flags
      iref        the references between items
        dimg ...  one for each grid: its own number, a count, and the numbers of its tiles
"""

import struct
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import pillow_heif
from PIL import Image

#: Tiles that are decoded at once.
THREADS = 2

#: A box begins with its size and its type, in this many bytes.
HEADER_LENGTH = 8
#: A size of 1 means that the true size follows the type, and the header has this many.
LONG_HEADER_LENGTH = 16
#: The content of most boxes begins with a byte for its version and three for flags.
VERSION_AND_FLAGS = 4
#: The bit, in the last of those bytes, that marks an item as hidden.
HIDDEN = 1
#: The bytes in which a reference counts the items that it points to.
COUNT_LENGTH = 2

# The transformations that a file may ask for, to show its stored picture.
CROP = "clap"
ROTATION = "irot"
MIRROR = "imir"
#: What a mirror's axis, 0 or 1, stands for.
MIRROR_AXES = {0: Image.Transpose.FLIP_TOP_BOTTOM, 1: Image.Transpose.FLIP_LEFT_RIGHT}


def reduced_mosaic(data: bytes, most_reduction: int) -> Image.Image | None:
    """Return the file's main picture, upright, and reduced by a factor of up to `most_reduction`.

    Returns None if the file asks for a crop, which is then left to pillow-heif.
    """
    edited = memoryview(bytearray(data))
    meta = dict(_boxes(edited))[b"meta"]
    meta_boxes = dict(_boxes(meta[VERSION_AND_FLAGS:]))
    _unhide(meta_boxes[b"iinf"])
    # Only the private handle `_c_image` tells an item's number, and how it is transformed.
    items = {item._c_image.item_id: item for item in pillow_heif.open_heif(edited.tobytes())}
    main = next(item._c_image for item in items.values() if item.info["primary"])
    if any(kind == CROP for kind, *_ in main.transformations):
        return None

    tile_numbers = _tiles_of(main.item_id, meta_boxes[b"iref"])
    tile_width, tile_height = items[tile_numbers[0]].size
    # The factor must divide a tile exactly, or there would be seams.
    factors = range(1, most_reduction + 1)
    factor = max(n for n in factors if tile_width % n == 0 and tile_height % n == 0)
    tiles = _reduced_tiles(items, set(tile_numbers), factor)

    width, height, columns = _stored_layout(main)
    mosaic = Image.new("RGB", (width // factor, height // factor))
    for place, number in enumerate(tile_numbers):
        row, column = divmod(place, columns)
        mosaic.paste(tiles[number], (column * tile_width // factor, row * tile_height // factor))
    return _transformed(mosaic, main.transformations)


def _reduced_tiles(items: dict[int, Any], numbers: set[int], factor: int) -> dict[int, Image.Image]:
    """Decode and reduce these items. Each is taken out of `items`, to free its full-size pixels."""

    def reduced(number: int) -> Image.Image:
        tile: Image.Image = items.pop(number).to_pillow()
        return tile.reduce(factor)

    with ThreadPoolExecutor(THREADS) as pool:
        return dict(zip(numbers, pool.map(reduced, numbers), strict=True))


def _stored_layout(main: Any) -> tuple[int, int, int]:
    """Return the grid's width and height in pixels, and its columns of tiles, as it is stored."""
    grid = main.tiling  # this describes it as it is shown, after any rotation
    degrees = sum(angle for kind, angle in main.transformations if kind == ROTATION)
    is_sideways = degrees % 180 != 0
    if is_sideways:
        return grid["image_height"], grid["image_width"], grid["num_rows"]
    return grid["image_width"], grid["image_height"], grid["num_columns"]


def _transformed(image: Image.Image, transformations: list[tuple[str, int]]) -> Image.Image:
    for kind, value in transformations:
        if kind == MIRROR:
            image = image.transpose(MIRROR_AXES[value])
        else:
            image = image.rotate(value, expand=True)
    return image


def _boxes(data: memoryview) -> Iterator[tuple[bytes, memoryview]]:
    """Yield the type and the content of each box. The content is a view, so it can be edited."""
    while len(data) >= HEADER_LENGTH:
        size, box_type = struct.unpack_from(">I4s", data)
        header_length = HEADER_LENGTH
        if size == 1:
            header_length = LONG_HEADER_LENGTH
            size = int.from_bytes(data[HEADER_LENGTH:LONG_HEADER_LENGTH])
        if size == 0:  # it runs to the end
            size = len(data)
        size = max(size, header_length)  # even in a damaged file, each step moves on
        yield box_type, data[header_length:size]
        data = data[size:]


def _number_length(content: memoryview) -> int:
    """Return the bytes that a box uses for an item's number, or for a count of all the items."""
    version = content[0]
    return 2 if version == 0 else 4


def _unhide(item_list: memoryview) -> None:
    """Clear the hidden flag of every item in the content of an `iinf` box."""
    after_count = VERSION_AND_FLAGS + _number_length(item_list)
    for _, entry in _boxes(item_list[after_count:]):
        entry[VERSION_AND_FLAGS - 1] &= ~HIDDEN


def _tiles_of(grid_number: int, references: memoryview) -> list[int]:
    """Return the numbers of a grid's tiles, row by row, from the content of an `iref` box."""
    length = _number_length(references)
    reference = next(
        content
        for box_type, content in _boxes(references[VERSION_AND_FLAGS:])
        if box_type == b"dimg" and int.from_bytes(content[:length]) == grid_number
    )
    starts = range(length + COUNT_LENGTH, len(reference), length)
    return [int.from_bytes(reference[start : start + length]) for start in starts]
