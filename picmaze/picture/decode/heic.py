"""Decode a huge HEIC photo a tile at a time.

Phones store a photo as a grid of hidden tiles, which pillow-heif only decodes all together, at
full size. Once they are no longer marked hidden, it offers each as a picture of its own.
"""

import struct
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

import pillow_heif
from PIL import Image

THREADS = 2
VERSION_AND_FLAGS = 4  # bytes that open most boxes
HIDDEN = 1
MIRRORS = Image.Transpose.FLIP_TOP_BOTTOM, Image.Transpose.FLIP_LEFT_RIGHT


def reduced_mosaic(data: bytes, most: int) -> Image.Image | None:
    """A tiled main picture, upright and up to `most` times smaller. None if the file crops it."""
    edited = memoryview(bytearray(data))
    meta = dict(_boxes(dict(_boxes(edited))[b"meta"][VERSION_AND_FLAGS:]))
    _unhide(meta[b"iinf"])
    # Only the private handle tells an item's number, and how the item is turned.
    items = {item._c_image.item_id: item for item in pillow_heif.open_heif(edited.tobytes())}
    main = next(item._c_image for item in items.values() if item.info["primary"])
    grid, changes = main.tiling, main.transformations
    if any(kind == "clap" for kind, *_ in changes):
        return None
    width, height, columns = grid["image_width"], grid["image_height"], grid["num_columns"]
    # The library describes the grid once it is turned, but the tiles lie as they were stored.
    if sum(angle for kind, angle in changes if kind == "irot") % 180:
        width, height, columns = height, width, grid["num_rows"]
    order = _tiles_of(main.item_id, meta[b"iref"])
    across, down = items[order[0]].size
    factor = max(n for n in range(1, most + 1) if across % n == down % n == 0)

    def reduced(number: int) -> Image.Image:
        # Taken out of `items`, so that its full-size pixels are freed.
        return items.pop(number).to_pillow().reduce(factor)

    distinct = set(order)
    with ThreadPoolExecutor(THREADS) as pool:
        tiles = dict(zip(distinct, pool.map(reduced, distinct), strict=True))
    mosaic = Image.new("RGB", (width // factor, height // factor))
    for at, number in enumerate(order):
        row, column = divmod(at, columns)
        mosaic.paste(tiles[number], (column * across // factor, row * down // factor))
    for kind, how in changes:
        mosaic = (
            mosaic.transpose(MIRRORS[how]) if kind == "imir" else mosaic.rotate(how, expand=True)
        )
    return mosaic


def _boxes(data: memoryview) -> Iterator[tuple[bytes, memoryview]]:
    """The kind and content of each box. Sizes of 0 and 1 mean "to the end" and "64 bits follow"."""
    while len(data) >= 8:
        (size, kind), header = struct.unpack_from(">I4s", data), 8
        if size == 1:
            size, header = int.from_bytes(data[8:16]), 16
        size = max(header, size or len(data))
        yield kind, data[header:size]
        data = data[size:]


def _unhide(item_list: memoryview) -> None:
    count_bytes = 4 if item_list[0] else 2
    for _, entry in _boxes(item_list[VERSION_AND_FLAGS + count_bytes :]):
        entry[3] &= ~HIDDEN


def _tiles_of(grid: int, references: memoryview) -> list[int]:
    """The numbers of a grid's tiles, row by row."""
    step = 4 if references[0] else 2
    listed = next(
        box[step + 2 :]
        for kind, box in _boxes(references[VERSION_AND_FLAGS:])
        if kind == b"dimg" and int.from_bytes(box[:step]) == grid
    )
    return [int.from_bytes(listed[at : at + step]) for at in range(0, len(listed), step)]
