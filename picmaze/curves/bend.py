"""Move the posts of a square maze, so that its walls flow and its solution lies on the drawing.

The connections stay as they are. Each Jacobi step sums a few forces on every post, and then pushes
apart whatever has come too close, as in position-based dynamics.
"""

from collections.abc import Sequence

import numpy as np

from picmaze.curves.forces import Pull, evened, inflation, repulsion, tautness
from picmaze.imaging import masks
from picmaze.model.arrays import Ints, Mask, mask_of
from picmaze.model.curves import Points
from picmaze.model.grids.curved import CurvedSquares
from picmaze.model.grids.post_spacing import SpacingRules, offsets
from picmaze.model.grids.square import on_both_sides, square_posts
from picmaze.model.grids.square_based import squares_of
from picmaze.model.maze import Grain, Maze, Outline

STEPS = 64
EASE_IN, EASE_OUT = 6, 14  # steps; the clearances have the last word
#: The share of the way that a post goes in each step: to its ring, and back to its square place.
TO_RING, TO_HOME = 0.3, 0.004
LONGEST_STEP = 0.5
ON_A_RIM = 0.5  # of the other forces, for a post that is drawn to an edge
SLACK = 0.09  # cells beyond the least clearance, at which pushing starts
REVIEW_EVERY, AT_RISK = 8, 0.28  # steps; cells beyond that, within which a clearance is watched
RETREAT = 0.05  # of a faulty post's move, and of its neighbours', that is taken back at a time


def bent(
    maze: Maze, bands: Ints, grain: Grain, outlines: Sequence[Outline], pinned: Mask | None = None
) -> CurvedSquares:
    """`bands` numbers the corridors; where two meet, the higher keeps its line.

    The first outline is the outer wall's. The earlier of two has its way. The posts start where the
    maze has them, and those that are `pinned` stay there.
    """
    base = squares_of(maze.mesh)
    assert base
    home, posts = square_posts(base.shape), base.posts.astype(np.complex64).ravel()
    mesh = CurvedSquares(base.inside, home, maze.standing)
    held = np.zeros(home.size, bool) if pinned is None else pinned.ravel()
    clearances, pulls, taken = SpacingRules(mesh), [], held.copy()
    for outline in outlines:
        pulls.append(Pull(mesh, outline, ~taken))
        taken[pulls[-1].posts] = True
    before, after = _lines_through(mesh, bands, maze)
    centres, radii = grain.centres.ravel(), grain.radii.ravel()
    guide = (TO_RING * ((radii > 0) & ~taken)).astype(np.float32)
    give = (np.where(taken, ON_A_RIM, 1) * ~held).astype(np.float32)
    for step in range(STEPS):
        if step % REVIEW_EVERY == 0:
            least = clearances.least + SLACK
            at_risk = np.abs(offsets(posts, clearances.rules)[0]) < least + AT_RISK
            rules, least = clearances.rules[:, at_risk], least[at_risk]
        ease = min(1, (step + 1) / EASE_IN, (STEPS - step) / EASE_OUT)
        moved, spokes = posts - home.ravel(), posts - centres
        lengths = np.abs(spokes).clip(1e-3)
        force = spokes * (guide * (radii - lengths).clip(-LONGEST_STEP, LONGEST_STEP) / lengths)
        force += tautness(posts, before, after) + inflation(posts, clearances.corners)
        force += evened(moved.reshape(home.shape)).ravel() - TO_HOME * moved
        posts += ease * give * force
        for pull in pulls:
            posts[pull.posts] += pull.move(posts) * (1 if pull is pulls[0] else ease)
        posts += ~held * repulsion(posts, rules, least)
    for pull in pulls[:1]:
        posts[pull.posts] += pull.move(posts)
    posts = _mended(posts.reshape(home.shape), home, clearances)
    while clearances.add_necks(mesh := CurvedSquares(mesh.inside, posts, mesh.standing)):
        posts = _mended(posts, home, clearances)
    return mesh


def _lines_through(mesh: CurvedSquares, bands: Ints, maze: Maze) -> tuple[Ints, Ints]:
    """For each post, the posts before and after it on the line that it is smoothed along."""
    numbers = np.arange(mesh.posts.size)
    left, right = on_both_sides(bands)
    rank = np.where(left != right, np.maximum(left, right), -1)
    for cells in (maze.route.colored(), mesh.inside)[not maze.route.picture_box :]:
        rank[np.not_equal(*on_both_sides(cells))] = rank.max() + 1
    owner = np.append(rank, -1)[mesh.at_posts]
    on_line = (owner == owner.max(0)) & (owner >= 0)
    ways = np.argsort(~on_line, axis=0, kind="stable")[:2]
    has_line = on_line.sum(0) == 2
    # Within a band, the walls themselves are the lines.
    where, wall_ways = mesh.straightest_pairs()
    spare = ~has_line[where]
    ways[:, where[spare]], has_line[where] = wall_ways[:, spare], True
    beyond = mesh.ends[1 - ways // 2, mesh.at_posts[ways, numbers]]
    before, after = np.where(has_line, beyond, numbers)
    return before, after


def _mended(posts: Points, home: Points, clearances: SpacingRules) -> Points:
    """In hundredths, as they are saved. Round any fault, they go back towards the square grid."""
    moved, watched = posts.astype(complex) - home, clearances
    while len(faults := watched.faults(home + moved.round(2))) or watched is not clearances:
        at_fault = mask_of(faults, (len(home), home.shape[1]))
        retreating = masks.dilated(at_fault, 1)
        moved[retreating] *= 1 - RETREAT * (1 + at_fault[retreating])
        # Only what is near a fault can change, until the last check of all.
        if not len(faults) or watched is clearances:
            watched = clearances.near(masks.dilated(at_fault, 4)) if len(faults) else clearances
    return home + moved.round(2)  # type: ignore[no-any-return]
