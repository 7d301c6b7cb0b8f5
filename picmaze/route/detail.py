"""Fit a drawing's detail to a grid. Masks have several samples to a cell; lengths are cells."""

import numpy as np
from skimage.morphology import skeletonize

from picmaze.imaging import masks
from picmaze.model.arrays import Ints, Mask
from picmaze.model.lattice import straight_runs
from picmaze.route.strokes import strokes_of

#: Half-widths: of ink that is an area, not a stroke; of strokes that merge into a blot.
AREA, BLOT = 0.95, 1.75
GAP = 1.75  # between the middles of two strokes, to leave a free cell
LONGEST_CROSSING = 2.3 * GAP  # a stroke that stays near another for longer runs beside it
SHORTEST_STROKE = 1.5
CONTOUR_GAP = 0.03  # of the picture: half the widest gap that its outline is taken across
SAME_MARK = 0.15  # half the widest gap that is only a break in a stroke
FEW_FEATURES = 6  # one crowded mark does not spoil a picture
SHORTEST_SLIT = 3  # cells: the least length of a gap that is kept from closing


def uncluttered(ink: Mask, skeleton: Mask, borders: Mask | None, samples: int) -> tuple[Mask, Mask]:
    """The ink and its skeleton, without the least important strokes where they would clog."""
    pen = samples // 2
    areas = masks.opened(ink, round(AREA * samples))
    merged = masks.closed(ink | masks.dilated(skeleton, pen), max(1, round(0.3 * samples)))
    blots = masks.opened(merged & ~masks.dilated(areas, pen), round(BLOT * samples))
    zone = masks.dilated(blots, samples) if blots.any() else blots
    if borders is not None:
        zone = zone | masks.dilated(borders, 1)
    zone &= ~masks.dilated(areas, 1)
    if not zone.any():
        return ink, skeleton
    lines = skeleton & ~masks.dilated(areas, 1)
    contour = masks.rim(masks.sealed(ink, round(CONTOUR_GAP * max(ink.shape))), pen + 1)
    kept = _spaced_out(strokes_of(lines), zone & ~contour, contour, areas, samples)
    # The pixels of junctions belong to no stroke.
    kept = masks.parts_touching(lines & masks.dilated(kept, 2), kept) | skeleton & ~zone
    return ink & ~zone | masks.dilated(kept & zone, samples // 4), kept


def _spaced_out(strokes: list[Ints], zone: Mask, contour: Mask, areas: Mask, samples: int) -> Mask:
    """Take the outline, then the longest strokes first, each as far as it keeps its distance."""
    reach = round(GAP * samples)
    disc = np.argwhere(np.hypot(*np.ogrid[-reach : reach + 1, -reach : reach + 1]) < GAP * samples)
    taken = np.pad(masks.dilated(areas, samples), reach)
    stamp = disc @ [taken.shape[1], 1]
    kept = np.zeros_like(zone)

    def take(spots: Ints) -> None:
        kept[*spots] = True
        taken.ravel()[(spots[0, ::2] * taken.shape[1] + spots[1, ::2])[:, None] + stamp] = True

    inner = []
    for stroke in strokes:
        on_contour = contour[*stroke]
        take(stroke[:, on_contour])
        inner += [
            stroke[:, at : at + n] for _, at, n in np.transpose(straight_runs(~on_contour[None]))
        ]
    for stroke in sorted(inner, key=lambda stroke: (zone[*stroke].mean() > 0.5, -stroke.shape[1])):
        crowded = taken[*(stroke + reach)] & zone[*stroke]
        stays = np.ones_like(crowded)
        if crowded.any() and (~crowded).sum() < SHORTEST_STROKE * samples * zone[*stroke].mean():
            stays = ~zone[*stroke]
        for _, at, length in np.transpose(straight_runs(crowded[None])):
            at_an_end = at == 0 or at + length == len(crowded)
            stays[at : at + length] &= length < LONGEST_CROSSING * samples / (1 + 0.5 * at_an_end)
        take(stroke[:, stays])
    return kept


def with_open_slits(ink: Mask, samples: int) -> Mask:
    """Thin white lines and dots within solid ink, widened to a cell so that they show."""
    pen = samples // 2
    shut = masks.closed(ink, pen)
    slits = shut & ~ink & masks.opened(shut, round(2.2 * samples))
    slits &= masks.dilated(masks.opened(ink, round(AREA * samples)), samples)
    if not pen or not slits.any():
        return ink
    middles = masks.parts_of_at_least(skeletonize(slits), SHORTEST_SLIT * samples)
    opened: Mask = ink & ~masks.dilated(middles, pen)
    return opened


def with_features_apart(cells: Mask, ink: Mask, samples: int) -> tuple[Mask, float]:
    """Trim the marks inside an outline, such as eyes, where their cells would touch others'.

    Also returns the share of those marks that have no room to stand apart.
    """
    parts = masks.numbered(masks.closed(ink, round(SAME_MARK * samples)))
    sizes = masks.count_in(parts, ink)
    inland = masks.core(masks.sealed(ink, round(CONTOUR_GAP * max(ink.shape))), samples // 2)
    features = np.flatnonzero((masks.count_in(parts, ~inland) == 0) & (sizes > 0))
    if not len(features):
        return cells, 0
    middle, crowded = np.s_[samples // 2 :: samples], 0
    owner = parts[*(axis[middle, middle] for axis in masks.nearest(parts > 0))] * cells
    for part in sorted(features, key=sizes.__getitem__, reverse=True):
        touching = (own := owner == part) & masks.dilated((owner > 0) & ~own, 1)
        if touching.sum() <= own.sum() / 2:
            owner[touching] = 0
        else:
            crowded += 1
    return owner > 0, crowded / max(len(features), FEW_FEATURES)
