"""Turn the network's chances into the subject's opacity, which is known as a *matte*.

A *chance* is how likely a pixel is to be the subject, from 0 to 1. The network is often half sure,
of a leg as much as of the leaves beside it. Three things that it does not know settle such pixels:

1. What is half likely all the way to the photo's edge is background.
2. A pixel is likelier if the subject nearby has its colour, and the background nearby has not.
3. Specks are mistakes, but a thin part that is joined to the subject is not, such as a tripod.

All the arrays are squares, into which the photo has been squeezed.
"""

import numpy as np
from PIL import Image
from scipy.ndimage import gaussian_filter
from scipy.special import expit, logit
from skimage.color import rgb2lab
from skimage.morphology import reconstruction

from picmaze.imaging import masks
from picmaze.model.arrays import Floats, Ints, Mask

#: Pixels on a side of the square on which the background and the colours are judged.
SIDE = 384

# The background's own chances.
#: Pixels of blur, so that one noisy pixel does not link the subject to the edge.
GRAIN_BLUR = 1
#: Pixels. The width of the photo's edge.
EDGE = 4
#: Pixels of blur along it, so that something thin which ends there, such as a leg, hardly counts.
INLET_BLUR = 5
#: Above this chance, the subject really does run off the photo,
SURE = 0.85
#: so the edge is not taken for background within this many pixels.
SURE_REACH = 12
#: The subject's own chance is this percentile of those that are over half of the highest.
PEAK_PERCENTILE = 80
#: The chances are stretched from the background's to the subject's, over at least this range.
LEAST_RANGE = 0.1

# The vote of the colours.
#: Colours are counted by regions, of which there are this many along each side.
REGIONS = 8
#: The bins for CIELAB's three axes: lightness, green to red, and blue to yellow.
COLOR_BINS = (10, 12, 12)
#: Where the first bin starts on each axis.
LEAST_LAB = (0, -40, -32)
#: The width of a bin on each.
BIN_WIDTHS = (10, 8, 8)
#: Bins of blur along the two axes of regions and the three of colour.
HISTOGRAM_BLUR = (0.8, 0.8, 0.5, 0.5, 0.5)
#: Pixels that are added to every bin, so that a rare colour tells nothing.
EMPTY_BIN = 0.02
#: A pixel goes from counting as background to counting as subject between these chances.
COUNTS_BETWEEN = (0.3, 0.7)
#: A vote is in log odds, and is at most this either way.
STRONGEST_VOTE = 4
#: Pixels of blur, which keep the votes from fraying the outline.
VOTE_BLUR = 1.2
#: The weight of a vote, where the network's own log odds have 1.
VOTE_WEIGHT = 0.6
#: Log odds that every pixel gains, since a lost leg is worse than a stray leaf.
BENEFIT_OF_DOUBT = 0.3
#: The colours are counted afresh this many times, each from the result of the last.
VOTING_ROUNDS = 2
#: No chance counts as nearer than this to 0 or 1, whose log odds are infinite.
LEAST_CHANCE = 0.01

# The subject's parts.
#: A subject covers more than this share of the photo.
LEAST_SUBJECT = 0.005
#: It covers less than this share, or no background was found.
MOST_SUBJECT = 0.97
#: In a landscape, scattered patches are a little likelier than the rest. So as the share of the
#: subject that is in one piece goes through this range,
IN_ONE_PIECE = (0.6, 0.9)
#: its mean chance must be above the rest's by this much.
LEAST_SEPARATION = (0.64, 0.53)
#: A part must outlast a blur of this share of the square's side, as specks and twigs do not.
SPECK_BLUR = 0.005
#: A part with less than this share of the area of the largest is the network's mistake,
LEAST_PART = 0.08
#: unless it is `SURE`, and joined to a large one by pixels of at least this chance.
LINK_CHANCE = 0.1
#: Those are kept too, if they are within this share of the square's side of both.
LINK_REACH = 0.04
#: A hole with a higher chance than this is filled, as in fur. A gap between legs has less.
HOLE_CHANCE = 0.05
#: A hole may be open by a crack that is up to twice this share of the square's side.
CRACK = 0.008
#: At the subject's edge, it fades in between these chances.
FADE = 0.35, 0.65


def matte(photo: Image.Image, chances: Floats) -> Floats:
    """Return the opacity of each pixel, from 0 to 1. With no subject, it is 0 everywhere."""
    plain = _less_background(chances)
    settled = _settled_by_color(plain, photo)
    main_parts = _main_parts(settled)
    held = _held_by(main_parts, settled)
    subject = main_parts | held
    if not _stands_out(subject, chances):
        return np.zeros_like(chances)
    holes = _holes_in(subject) & (plain > HOLE_CHANCE)
    solid = masks.eroded(subject | holes, 1)
    edge = masks.dilated(subject | holes, 1) & ~solid
    return np.select([solid | held, edge], [1, np.interp(settled, FADE, (0, 1))])


def _less_background(chances: Floats) -> Floats:
    """Return the chances, less whatever a flood from the photo's edge would cover.

    Take them as heights. Water pours in over the edge, as deep as the chances there, and never
    climbs. That is morphological reconstruction.
    """
    smooth = gaussian_filter(masks.resized(chances, (SIDE, SIDE)), GRAIN_BLUR)
    inlets = ~masks.dilated(smooth > SURE, SURE_REACH)
    inlets[EDGE:-EDGE, EDGE:-EDGE] = False
    depths = np.minimum(smooth, gaussian_filter(smooth, INLET_BLUR))
    flood = reconstruction(np.where(inlets, depths, 0), smooth).astype(np.float32)
    flood = masks.resized(flood, chances.shape)
    peak = np.percentile(smooth[smooth >= smooth.max() / 2], PEAK_PERCENTILE)
    above_flood = (chances - flood) / np.maximum(peak - flood, LEAST_RANGE)
    return np.asarray(above_flood.clip(0, 1), np.float32)


def _settled_by_color(chances: Floats, photo: Image.Image) -> Floats:
    """Return the chances once each pixel's colour has had its vote, much as in GrabCut."""
    bins = _bins(photo)
    log_odds = _log_odds(chances) + BENEFIT_OF_DOUBT
    settled = chances
    for _ in range(VOTING_ROUNDS):
        votes = _votes(bins, masks.resized(settled, bins.shape))
        settled = expit(log_odds + VOTE_WEIGHT * masks.resized(votes, chances.shape))
    return settled


def _bins(photo: Image.Image) -> Ints:
    """Return the number of each pixel's bin, in a flattened histogram of regions and colours."""
    lab = rgb2lab(np.asarray(photo.resize((SIDE, SIDE), Image.Resampling.BILINEAR)))
    colors = ((lab - LEAST_LAB) / BIN_WIDTHS).astype(int).transpose(2, 0, 1)
    regions = np.indices((SIDE, SIDE)) * REGIONS // SIDE
    shape = (REGIONS, REGIONS, *COLOR_BINS)
    return np.asarray(np.ravel_multi_index((*regions, *colors), shape, mode="clip"))


def _votes(bins: Ints, chances: Floats) -> Floats:
    """Return how much commoner each pixel's colour is in the subject nearby than round it."""
    subject = np.interp(chances, COUNTS_BETWEEN, (0, 1)).astype(np.float32)
    log_ratio = np.log(_alike_nearby(bins, subject) / _alike_nearby(bins, 1 - subject))
    # Where there is little of the subject, every colour is rare in it, so that is allowed for.
    share_by_half_region = masks.resized(subject, (2 * REGIONS, 2 * REGIONS))
    blurred_by_a_region = gaussian_filter(share_by_half_region, 2)
    share_nearby = masks.resized(blurred_by_a_region, bins.shape)
    votes = (log_ratio - _log_odds(share_nearby)).clip(-STRONGEST_VOTE, STRONGEST_VOTE)
    return np.asarray(gaussian_filter(votes, VOTE_BLUR), np.float32)


def _alike_nearby(bins: Ints, weights: Floats) -> Floats:
    """Return, for each pixel, the summed weight of those near it that have about its colour."""
    shape = (REGIONS, REGIONS, *COLOR_BINS)
    histogram = np.bincount(bins.ravel(), weights.ravel(), np.prod(shape)).reshape(shape)
    smoothed = gaussian_filter(histogram, HISTOGRAM_BLUR, truncate=2)
    return np.asarray(smoothed.take(bins) + EMPTY_BIN)


def _log_odds(chances: Floats) -> Floats:
    return np.asarray(logit(chances.clip(LEAST_CHANCE, 1 - LEAST_CHANCE)))


def _without_specks(chances: Floats) -> Floats:
    return np.asarray(gaussian_filter(chances, SPECK_BLUR * len(chances)))


def _main_parts(chances: Floats) -> Mask:
    """Return the likely pixels, less the parts that are small or thin all over."""
    cores = _without_specks(chances) > 0.5
    large_cores = masks.parts_of_at_least(cores, LEAST_PART * masks.largest_area(cores))
    return masks.parts_touching(chances > 0.5, large_cores)


def _held_by(subject: Mask, chances: Floats) -> Mask:
    """Return the sure parts that a doubtful link joins to the subject, with those links."""
    linked = masks.parts_touching(chances > LINK_CHANCE, subject) & ~subject
    held = masks.parts_touching(linked & (chances > 0.5), _without_specks(chances) > SURE)
    reach = round(LINK_REACH * len(chances))
    links = linked & masks.dilated(held, reach) & masks.dilated(subject, reach)
    return np.asarray(held | links)


def _holes_in(subject: Mask) -> Mask:
    """Return the pixels that the subject encloses, or would but for a crack."""
    reach = round(CRACK * len(subject))
    sealed = masks.dilated(subject, reach)
    behind_cracks = masks.dilated(masks.with_holes_filled(sealed) & ~sealed, reach + 1)
    return np.asarray((masks.with_holes_filled(subject) | behind_cracks) & ~subject)


def _stands_out(subject: Mask, chances: Floats) -> bool:
    """Whether the subject has a likely size, and is clearly likelier than the rest."""
    if not LEAST_SUBJECT < subject.mean() < MOST_SUBJECT:
        return False
    separation = chances[subject].mean() - chances[~subject].mean()
    in_one_piece = masks.largest_area(subject) / subject.sum()
    return bool(separation >= np.interp(in_one_piece, IN_ONE_PIECE, LEAST_SEPARATION))
