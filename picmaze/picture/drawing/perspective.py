r"""Straighten a photo of a rectangle, such as a page, that was taken at a slant.

         ______              ________
        /      \            |        |
       /        \     ->    |        |
      /__________\          |________|

The four corners fix a *homography*: the 3x3 matrix that takes a point (u, v, 1) of the unit square
to its place (x, y, 1) in the photo, times some factor. With a guess at the camera's focal length,
it also gives the rectangle's true proportions (Zhang and He's method for whiteboards).
"""

import numpy as np
from PIL import Image

from picmaze.model.arrays import Floats
from picmaze.model.curves import Points

#: The usual focal length of a phone's camera, as a share of its photo's longer side.
FOCAL_LENGTH = 0.8


def straightened(image: Image.Image, corners: Points) -> Image.Image:
    """Return the rectangle, as seen from straight in front.

    Its corners are in the image's pixels, as x + yj, clockwise from the top left.
    """
    homography = _from_unit_square(corners)
    longest_side = np.abs(corners - np.roll(corners, 1)).max()
    width, height = np.ceil(_proportions(homography, image) * longest_side)
    # Pillow wants the map from the new pixels to the old, without its last entry, which is 1.
    from_new_pixels = homography / [width, height, 1]
    coefficients = from_new_pixels.ravel()[:-1].tolist()
    top_row = np.asarray(image)[0]
    border_color = tuple(np.median(top_row, axis=0).astype(int).tolist())
    return image.transform(
        (int(width), int(height)),
        Image.Transform.PERSPECTIVE,
        coefficients,
        Image.Resampling.BICUBIC,
        fillcolor=border_color,
    )


def _from_unit_square(corners: Points) -> Floats:
    """Return the homography that takes the unit square to these corners."""
    homogeneous = np.array([corners.real, corners.imag, np.ones(4)])
    top_left, top_right, bottom_right, bottom_left = homogeneous.T
    # Each corner is known only up to a factor. Find those that make the four a parallelogram:
    # bottom_right = a * top_right + b * bottom_left - c * top_left.
    a, b, c = np.linalg.solve(np.array([top_right, bottom_left, -top_left]).T, bottom_right)
    origin = c * top_left
    across = a * top_right - origin
    down = b * bottom_left - origin
    return np.asarray(np.array([across, down, origin]).T / c)


def _proportions(homography: Floats, image: Image.Image) -> Floats:
    """Return the rectangle's true width and height, as shares of the longer of the two."""
    focal_length = FOCAL_LENGTH * max(image.size)
    camera = np.array(
        [
            [focal_length, 0, image.width / 2],
            [0, focal_length, image.height / 2],
            [0, 0, 1],
        ]
    )
    # With the camera's projection undone, the first two columns are the sides in space.
    sides = np.linalg.solve(camera, homography[:, :2])
    lengths = np.linalg.norm(sides, axis=0)
    return np.asarray(lengths / lengths.max())
