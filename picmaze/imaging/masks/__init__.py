"""Everyday operations on arrays of pixels, which callers use as `masks.dilated(...)` and so on.

    pixels       converting, resizing and blurring
    morphology   dilation, erosion, opening and closing, and the rims that follow from them
    regions      connected components, and their sizes, means and bounds
    distances    distance transforms

A *mask* is a boolean array of (rows, columns). A colour picture is three *planes*, (3, rows,
columns), from 0 to 1. A *reach* is the radius of a square window, whose side is 2 * reach + 1.
"""

from picmaze.imaging.masks.distances import distance, nearest, rounded
from picmaze.imaging.masks.morphology import (
    closed,
    core,
    dilated,
    eroded,
    frame,
    local_range,
    opened,
    rim,
    round_posts,
)
from picmaze.imaging.masks.pixels import (
    LUMA,
    blurred,
    lightness,
    magnified,
    planes,
    resized,
    scaled,
    shape_at,
    softened,
)
from picmaze.imaging.masks.regions import (
    bounds,
    box_sizes,
    boxes,
    count_in,
    largest_area,
    mean_in,
    numbered,
    parts_of_at_least,
    parts_touching,
    sealed,
    span,
    with_holes_filled,
)

__all__ = [
    "LUMA",
    "blurred",
    "bounds",
    "box_sizes",
    "boxes",
    "closed",
    "core",
    "count_in",
    "dilated",
    "distance",
    "eroded",
    "frame",
    "largest_area",
    "lightness",
    "local_range",
    "magnified",
    "mean_in",
    "nearest",
    "numbered",
    "opened",
    "parts_of_at_least",
    "parts_touching",
    "planes",
    "resized",
    "rim",
    "round_posts",
    "rounded",
    "scaled",
    "sealed",
    "shape_at",
    "softened",
    "span",
    "with_holes_filled",
]
