"""The tones that an engraving is to show, and the wash under its walls. Lengths are cells.

A *tone* is how dark a place is to be, from 0 to 1. The photo's `depth` is its own tone, and its
`focus` is 1 on the subject and 0 on the background. A cut-out has no background, and no `focus`.
"""

import numpy as np
from scipy import ndimage

from picmaze.imaging import masks
from picmaze.imaging.tracing import contours, evenly
from picmaze.model.arrays import Box, Bytes, Floats, Mask
from picmaze.model.drawing import Ink, Photo
from picmaze.model.line_network import LineNetwork
from picmaze.model.maze import Coat
from picmaze.model.mesh import Mesh
from picmaze.route.shading import equalised
from picmaze.scene.engraving import DEEPEST_SHADE, SAMPLES, sample_shape
from picmaze.walls.framing import Interest

#: Two unsharp masks bring out fine and broad features. Each has a blur and a gain.
UNSHARP_MASKS = (0.9, 1.1), (4, 0.35)
#: The background keeps this share of its contrast, so that the subject stands out.
BACKGROUND = 0.85
#: A subject that was cut out has at least this tone along its edge.
RIM_TONE = 0.85
#: That rim fades away between these distances inside it.
RIM_FADES = 0.9, 1.5
#: The layers of the grey wash, and the samples between the points of their edges.
SHADES = 8
EDGE_STEP = 1.3
#: An edge with no more points than this goes round a speck.
SPECK_POINTS = 4


class Tones:
    """A photo, laid over a mesh as a grid of samples."""

    def __init__(self, ink: Ink, photo: Photo, seen: Interest, box: Box, mesh: Mesh) -> None:
        """The whole photo fills `box`, which may reach past the maze."""
        self.shape = sample_shape(mesh)
        #: What the samples cover.
        self.box: Box = 0, 0, self.shape[1] / SAMPLES, self.shape[0] / SAMPLES
        self._photo_box = box

        # Past its edge a photo is continued, but a subject that was cut out is not.
        within = self._laid(ink.mask, "constant" if photo.is_cut_out else "nearest")
        focus = within if photo.focus is None else self._laid(photo.focus)
        #: The samples that the photo covers.
        self.covered = within > 0.5
        #: How much harm a gap in the lines would do at each sample.
        self.busy = self._laid(seen.busy)

        importance = self._laid(seen.wanted)
        # The tones are spread out to suit what is most worth showing, such as a face.
        weights = within * (importance + importance.mean()) + 1e-9
        tone = _sharpened(equalised(self._laid(photo.depth), weights))
        if photo.is_cut_out:
            tone = _with_rim(tone, self.covered)
        strength = within * (BACKGROUND + (1 - BACKGROUND) * focus)
        #: How much of the paper the walls should cover at each sample, from 0 to 1.
        self.wanted: Floats = (tone * strength).clip(0, 1)

    def laid_colors(self, colors: Bytes) -> Bytes:
        """The photo's colours, at each sample."""
        planes = [self._laid(plane) for plane in colors.transpose(2, 0, 1)]
        return np.stack(planes, axis=-1).astype(np.uint8)

    def _laid(self, values: np.ndarray, beyond: str = "nearest") -> Floats:
        """Resample values that cover the photo. `beyond` is scipy's mode for what lies past it."""
        left, top, right, bottom = (round(SAMPLES * edge) for edge in self._photo_box)
        small = masks.resized(values, (max(1, bottom - top), max(1, right - left)))
        shift = -top, -left
        moved = ndimage.affine_transform(small, [1, 1], shift, self.shape, order=0, mode=beyond)
        return np.asarray(moved)


def _with_rim(tone: Floats, subject: Mask) -> Floats:
    """Darken a cut-out's edge where it is pale, so that a white cat is not lost in the paper."""
    depth_inside = ndimage.distance_transform_edt(subject) / SAMPLES
    least = np.interp(depth_inside, RIM_FADES, (RIM_TONE, 0))
    return np.asarray(np.maximum(tone, least))


def _sharpened(tone: Floats) -> Floats:
    details = [
        gain * (tone - ndimage.gaussian_filter(tone, SAMPLES * blur))
        for blur, gain in UNSHARP_MASKS
    ]
    return np.asarray(tone + sum(details))


def shading(tones: Tones, within: Mask) -> list[Coat]:
    """A faint grey wash, in layers. It gives the detail that is finer than the walls."""
    padded = np.pad(tones.wanted * within, 1)  # so that every contour is closed
    coats = []
    for shade in range(1, SHADES + 1):
        found = contours(padded, shade / (SHADES + 1))
        lines = [evenly(line - (1 + 1j), EDGE_STEP) / SAMPLES for line in found]
        net = LineNetwork.of([line for line in lines if len(line) > SPECK_POINTS])
        fade = round(1 - DEEPEST_SHADE * shade / SHADES, 2)
        # A coat of width 0 is filled. Each is a little less faded than the one that it lies on.
        coats.append(Coat(net.points[net.ends.T], 0, fade, is_wash=True))
    return coats
