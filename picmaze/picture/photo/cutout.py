"""Cut a photo's subject out of its background.

A neural network (`network.py`) gives each pixel its *chance* of being the subject, from 0 to 1. It
takes up to three looks, and stops as soon as one leaves it in little doubt:

1. a glance at a small copy of the photo, which settles an easy one;
2. another glance, with the likely background blurred as a lens would blur it;
3. a close look at a large copy, which is slow.

They err in different places: a glance misses a subject that blends in, and the close look takes
gravel or leaves for fur. So their chances are averaged, and the surer a look, the more it counts.
`matting.py` then draws the subject's outline from them.
"""

import hashlib
import io
from functools import partial

import numpy as np
from PIL import Image, ImageFilter
from scipy.ndimage import gaussian_filter

from picmaze.errors import Kind, PicmazeError, Problem, missing_extra
from picmaze.imaging import masks
from picmaze.model.arrays import Floats
from picmaze.picture.drawing.ground import is_cut_out, opaque_part
from picmaze.picture.photo import network
from picmaze.picture.photo.focus import focus_of, has_busy_ground
from picmaze.system.shelf import made_once

#: Pixels on a side of the square that the network sees, at a glance.
GLANCE_SIDE = 384
#: The same for the close look, which takes five times as long.
CLOSE_SIDE = 896
#: It is unsure of a pixel if the chance that it gives is within this of a half.
UNSURE_WITHIN = 0.4
#: Its *doubt* is the area that it is unsure of, over that of the subject. A look may leave this.
MOST_DOUBT = 0.6
#: Doubt is counted from this, so that no look has an endless weight,
LEAST_DOUBT = 0.01
#: and up to this, where the look tells nothing.
UTTER_DOUBT = 9

#: Pixels of blur that take the grain out of the first glance, to guess at the subject from it.
GUESS_BLUR = 4
#: That guess rises from 0 to 1 between these percentiles of the chances, however faint they are.
GUESS_PERCENTILES = 40, 97
#: For the second glance, the photo goes from blurred to sharp between these guesses.
SHARP_BETWEEN = 0.3, 0.7
#: Pixels of blur for its background, after which grass no longer looks like fur.
GROUND_BLUR = 3

#: A subject that covers more than this share is a close-up. Cutting would only nick its corners.
CLOSE_UP = 0.66
#: For that, a pixel counts from this chance. A lawn is half likely all over, and is no close-up.
LIKELY = 0.7
#: A subject that the network misses blends in, so a ground with just this share of detail hides it.
BUSY_IF_MISSED = 0.1


def subject_of(photo: Image.Image) -> Image.Image | None:
    """Return a photo's subject on a transparent ground, or None if it has no subject.

    The result is RGBA, with a soft edge, and is cropped to leave one clear pixel all round. A
    picture that has a transparent ground already is just cropped.

    Raises:
        PicmazeError: If the `cutout` extra or its model is not to be had.
    """
    if not is_cut_out(photo):
        photo = photo.convert("RGB")
        # The network is slow, so its result is kept under a digest of the photo, for a batch to
        # share.
        digest = hashlib.sha256(repr(photo.size).encode() + photo.tobytes()).digest()
        alpha = Image.open(io.BytesIO(made_once(digest, partial(_alpha_as_png, photo))))
        photo.putalpha(alpha.resize(photo.size, Image.Resampling.BILINEAR))
    if not opaque_part(photo).any():
        return None
    pixels = np.asarray(photo)
    cropped = pixels[masks.bounds(pixels[..., 3] > 0)]
    # The clear border gives it transparent corners, by which later steps know a cut-out.
    return Image.fromarray(np.pad(cropped, ((1, 1), (1, 1), (0, 0))))


def cut_out(photo: Image.Image, name: str) -> Image.Image:
    """Return the subject of a photo that the user has said to cut out, or else refuse it."""
    subject = subject_of(photo)
    if subject is None:
        remedy = "leave `cut_out` out, and `crop` to it"
        raise PicmazeError(f"No subject was found in {name}", remedy, Kind.POOR)
    return subject


def subject_or_whole(photo: Image.Image, name: str) -> tuple[Image.Image, Problem | None]:
    """Return the subject if it can be cut out, or else the whole photo; and any warning of that."""
    if is_cut_out(photo):
        return photo, None
    if not network.has_extra():
        if not has_busy_ground(photo):
            return photo, None
        problem = missing_extra(f"{name} has a busy background, and removing it", "cutout").problem
        return photo, problem.but(kind=Kind.BUSY_GROUND)
    try:
        subject = subject_of(photo)
    except PicmazeError as error:
        cause = f"{error.cause}, so {name} keeps its background"
        return photo, Problem(cause, error.remedy, Kind.NO_MODEL)
    if subject is None and has_busy_ground(photo, BUSY_IF_MISSED):
        cause = f"No subject was found in {name}, so it keeps its busy background"
        remedy = "`crop` to the subject, or give `cut_out=False` if it has none"
        return photo, Problem(cause, remedy, Kind.NO_SUBJECT)
    if subject is None or opaque_part(subject).sum() > CLOSE_UP * photo.width * photo.height:
        return photo, None
    return subject, None


def _alpha_as_png(photo: Image.Image) -> bytes:
    """Return the subject's opacity over the network's square, in a form that is small to keep."""
    from picmaze.picture.photo.matting import FADE, matte  # slow to import

    chances = _chances(photo)
    # A matte looks for background at the photo's edges, which a close-up fills with its subject.
    is_a_close_up = np.mean(chances > LIKELY) > CLOSE_UP
    alpha = np.interp(chances, FADE, (0, 1)) if is_a_close_up else matte(photo, chances)
    file = io.BytesIO()
    Image.fromarray((255 * alpha).round().astype(np.uint8)).save(file, "png", compress_level=1)
    return file.getvalue()


def _chances(photo: Image.Image) -> Floats:
    """Return the mean of as many looks as were needed, at the size of the last of them."""
    looks = [network.subject_chances(photo, GLANCE_SIDE)]
    if _doubt(looks[-1]) > MOST_DOUBT:
        looks.append(network.subject_chances(_with_soft_ground(photo, looks[0]), GLANCE_SIDE))
    if _doubt(looks[-1]) > MOST_DOUBT:
        looks.append(network.subject_chances(photo, CLOSE_SIDE))
    # As in inverse-variance weighting, with a look's doubt for its standard deviation.
    weights = [1 / max(_doubt(look), LEAST_DOUBT) ** 2 for look in looks]
    at_one_size = [masks.resized(look, looks[-1].shape) for look in looks]
    mean: Floats = np.average(at_one_size, axis=0, weights=weights).astype(np.float32)
    return mean


def _with_soft_ground(photo: Image.Image, glance: Floats) -> Image.Image:
    """Return a square of the glance's size, in which just the likely subject is sharp.

    Two guesses at the subject count alike: the glance, and the colours in the photo's middle.
    """
    smooth = gaussian_filter(glance, GUESS_BLUR)
    by_network = np.interp(smooth, np.percentile(smooth, GUESS_PERCENTILES), (0, 1))
    by_color = masks.resized(focus_of(photo), glance.shape)
    sharpness = np.interp((by_network + by_color) / 2, SHARP_BETWEEN, (0, 255))
    sharp = photo.resize(glance.shape, Image.Resampling.BILINEAR)
    soft = sharp.filter(ImageFilter.GaussianBlur(GROUND_BLUR))
    return Image.composite(sharp, soft, Image.fromarray(sharpness.astype(np.uint8)))


def _doubt(chances: Floats) -> float:
    """Return the area of which a look is unsure, over the area that it takes for the subject."""
    unsure_area = np.sum(np.abs(chances - 0.5) < UNSURE_WITHIN)
    subject_area = np.sum(chances > 0.5)
    return float(min(unsure_area / subject_area, UTTER_DOUBT)) if subject_area else UTTER_DOUBT
