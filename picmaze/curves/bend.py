"""Bend a square maze, so that its walls flow and its solution lies on the drawing.

Only the corners of the cells (*posts*) move, so the maze's connections stay as they are. It is a
small physical simulation, in the manner of position-based dynamics. In each step:

1. Every post moves by the sum of a few forces (see `forces`): towards the circle that it belongs on
   (see `whirlpools`), into line with its neighbours, and so on.
2. The posts round the maze, and round the drawing, are pulled to the smooth outline of each.
3. Whatever has come too close is pushed apart, by the rules in `post_spacing`.

Afterwards, any post that still breaks a rule retreats towards its *home* on the square grid, where
every rule holds. Points are complex numbers, x + yj, and lengths are in cells.
"""

from collections.abc import Sequence

import numpy as np

from picmaze.curves.forces import OutlinePull, diffusion, inflation, repulsion, tautness, to_circles
from picmaze.imaging import masks
from picmaze.model.arrays import Floats, Ints, Mask, mask_of, take_or
from picmaze.model.curves import Points
from picmaze.model.drawing import Outline
from picmaze.model.grain import Grain
from picmaze.model.grids.bent import BentSquares
from picmaze.model.grids.curved import CurvedSquares
from picmaze.model.grids.post_spacing import SpacingRules, distances
from picmaze.model.grids.square import on_both_sides, square_posts
from picmaze.model.grids.square_based import squares_of
from picmaze.model.maze import Maze

#: The length of the simulation. By then the posts have all but settled.
STEPS = 64
#: Steps over which the forces fade in, so that no cell is folded by the first jolt.
EASE_IN = 6
#: Steps over which they fade out, so that the spacing rules have the last word.
EASE_OUT = 14
#: The share of the way to its circle that a post goes in each step.
TO_CIRCLE = 0.3
#: The share of the way back to its home that a post goes in each step, so that none drifts far.
TO_HOME = 0.004
#: A post that is pulled to an outline feels this share of the other forces, so the outline wins.
GIVE_ON_AN_OUTLINE = 0.5
#: Cells. Pushing apart starts this far before a rule is broken, since it works only gradually.
SPACING_MARGIN = 0.09
#: Steps. To save time, only the rules at risk are enforced, and they are chosen this often.
REVIEW_EVERY = 8
#: Cells. A rule is at risk if it has less than this to spare. An unbent passage has just more.
AT_RISK = 0.14
#: In each round of retreat, a faulty post's neighbours take back this share of their move. The post
#: itself takes back twice as much.
RETREAT = 0.05
#: Posts. A retreat is checked only this far round the faults, which is quicker than everywhere.
RECHECK_REACH = 4
#: Posts. Two that are further apart than this on the grid never come near enough to make a neck.
NECK_REACH = 8
#: A saved maze keeps its posts to this many decimal places, so that is how they are checked.
SAVED_DECIMALS = 2


def bent(
    maze: Maze, bands: Ints, grain: Grain, outlines: Sequence[Outline], pinned: Mask | None = None
) -> CurvedSquares:
    """Return the maze's squares with their posts moved. They start from where the maze has them.

    `bands` gives each cell the number of the corridor that it is part of, such as one ring of a
    disc. The borders between bands are smoothed, and where two borders meet, that of the higher
    number runs on unbroken. `grain` gives each post its circle.

    The first of the `outlines` is the outer wall's, and a post that is on two follows the earlier.
    The posts that are marked in `pinned` are left out of the simulation.
    """
    squares = squares_of(maze.mesh)
    assert squares
    home = square_posts(squares.shape)
    unbent = BentSquares(squares.inside, home, maze.standing)
    spacing = SpacingRules(unbent)
    is_pinned = np.zeros(home.size, bool) if pinned is None else pinned.ravel()

    posts: Points = squares.posts.astype(np.complex64).ravel()
    lines = _neighbors_on_lines(unbent, bands, maze)
    _simulate(posts, unbent, spacing, grain, lines, outlines, is_pinned)

    posts = posts.reshape(home.shape)
    searched = np.ones(home.shape, bool)
    posts = _retreated(posts, home, spacing)
    while True:
        mesh = CurvedSquares(squares.inside, posts, maze.standing)
        if not spacing.add_necks(mesh, searched):
            return mesh
        posts = _retreated(posts, home, spacing)
        # Any new neck must be near a post that has just moved.
        has_moved = ~np.isclose(posts, mesh.posts, rtol=0)
        searched = masks.dilated(has_moved, NECK_REACH)


def _simulate(
    posts: Points,
    unbent: BentSquares,
    spacing: SpacingRules,
    grain: Grain,
    lines: tuple[Ints, Ints],
    outlines: Sequence[Outline],
    is_pinned: Mask,
) -> None:
    """Run all the steps, moving the flat array of `posts` in place."""
    pulls = []
    is_claimed = is_pinned.copy()
    for outline in outlines:
        pull = OutlinePull(unbent, outline, is_free=~is_claimed)
        is_claimed[pull.posts] = True
        pulls.append(pull)
    outer_wall_pulls = pulls[:1]
    other_pulls = pulls[1:]

    centres = grain.centres.ravel()
    radii = grain.radii.ravel()
    circle_strength = np.where((radii > 0) & ~is_claimed, TO_CIRCLE, 0).astype(np.float32)
    give = np.where(is_claimed, GIVE_ON_AN_OUTLINE, 1).astype(np.float32)
    give[is_pinned] = 0
    home = unbent.posts

    for step in range(STEPS):
        if step % REVIEW_EVERY == 0:
            rules, least = _rules_at_risk(posts, spacing)
        ease = min(1, (step + 1) / EASE_IN, (STEPS - step) / EASE_OUT)

        moved = posts - home.ravel()
        force = to_circles(posts, centres, radii, circle_strength)
        force += tautness(posts, *lines) + inflation(posts, spacing.corners)
        force += diffusion(moved.reshape(home.shape)).ravel() - TO_HOME * moved
        posts += ease * give * force

        for pull in outer_wall_pulls:
            posts[pull.posts] += pull.move(posts)
        for pull in other_pulls:
            posts[pull.posts] += pull.move(posts) * ease
        posts += np.where(is_pinned, 0, repulsion(posts, rules, least))

    # The last push may have dented the outer wall.
    for pull in outer_wall_pulls:
        posts[pull.posts] += pull.move(posts)


def _rules_at_risk(posts: Points, spacing: SpacingRules) -> tuple[Ints, Floats]:
    """Return the rules that could soon be broken, and the distance at which each starts to push."""
    least = spacing.least + SPACING_MARGIN
    is_at_risk = distances(posts, spacing.rules) < least + AT_RISK
    return spacing.rules.compress(is_at_risk, axis=1), least[is_at_risk]


def _neighbors_on_lines(mesh: BentSquares, bands: Ints, maze: Maze) -> tuple[Ints, Ints]:
    """Return, for each post, the posts before and after it on the line that it is smoothed along.

    That line is the most important border through the post, or else a wall that runs through it. A
    post that has neither is given as its own two neighbours, so nothing pulls on it.
    """
    # Four rows: the rank of the edge in each direction from each post.
    ranks = take_or(_border_ranks(mesh, bands, maze), mesh.edges_at_posts, -1)
    is_on_line = (ranks == ranks.max(axis=0)) & (ranks >= 0)
    has_line = is_on_line.sum(axis=0) == 2
    # Two rows: the first two directions that are on the line.
    directions = np.argsort(~is_on_line, axis=0, kind="stable")[:2]

    joints, wall_directions = mesh.smooth_joints()
    lacks_border = ~has_line[joints]
    directions[:, joints[lacks_border]] = wall_directions[:, lacks_border]
    has_line[joints] = True

    posts = np.arange(mesh.posts.size)
    edges = mesh.edges_at_posts[directions, posts]
    far_end = 1 - directions // 2  # an edge to the east or south starts at the post
    before, after = np.where(has_line, mesh.ends[far_end, edges], posts)
    return before, after


def _border_ranks(mesh: BentSquares, bands: Ints, maze: Maze) -> Ints:
    """Return how much it matters that each edge is smooth, or -1 if it is not on a border.

    The outer wall ranks highest, then the outline of a hidden picture, and then each band's border.
    """
    left, right = on_both_sides(bands)
    ranks = np.where(left != right, np.maximum(left, right), -1)
    regions = [maze.route.colored(), mesh.inside] if maze.route.picture_box else [mesh.inside]
    for cells in regions:
        on_left, on_right = on_both_sides(cells)
        ranks[on_left != on_right] = ranks.max() + 1
    return ranks


def _retreated(posts: Points, home: Points, spacing: SpacingRules) -> Points:
    """Return the posts, rounded for saving, and moved back towards home until no rule is broken."""
    moved = posts.astype(complex) - home

    def faults_under(rules: SpacingRules) -> Mask:
        faults = rules.faults(home + moved.round(SAVED_DECIMALS))
        return mask_of(faults, home.shape)

    is_faulty = faults_under(spacing)
    while is_faulty.any():
        nearby_rules = spacing
        while is_faulty.any():
            nearby_rules = nearby_rules.near(masks.dilated(is_faulty, RECHECK_REACH))
            retreats = masks.dilated(is_faulty, 1)
            moved[retreats] *= 1 - np.where(is_faulty[retreats], 2 * RETREAT, RETREAT)
            is_faulty = faults_under(nearby_rules)
        is_faulty = faults_under(spacing)
    return np.asarray(home + moved.round(SAVED_DECIMALS))
