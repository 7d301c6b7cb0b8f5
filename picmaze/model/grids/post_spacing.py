"""The rules by which the posts of a curved maze are kept apart, so that no passage pinches shut.

A *post* is a corner of a cell. Each rule names three posts and a distance, and says that the first
post must be at least that far from the straight segment between the other two:

            post
              o
              :  distance          If the segment's two ends are the same post, the rule
      o-------+-----o              just keeps two posts apart.
    start          end

No cell may be crushed or folded over, either. The bending in `curves/bend.py` moves the posts until
all this holds, and a saved maze is checked against it when it is opened.

Points are complex numbers, x + yj. Rules are kept as three rows of posts' numbers, a rule to each
column. A cell's corners are numbered clockwise from its top left, and side n runs from corner n to
the next.
"""

from collections.abc import Iterator
from copy import copy

import numpy as np

from picmaze.model.arrays import Floats, Ints, Mask, take_or
from picmaze.model.curves import Points, dot
from picmaze.model.grids.bent import NARROWEST, BentSquares, corner_areas
from picmaze.model.grids.square import on_both_sides

#: Cells. A wall may get this short, since no one has to pass between its two posts.
SHORTEST_WALL = 0.3
#: Square cells. A cell with less area than this counts as crushed.
SMALLEST_CELL = 0.36
#: Cells. Two walls with no passage between them, as in a corner or outside the maze, may come this
#: near. Any nearer, and they would run together in print.
NARROWEST_SLIT = 0.28
#: Cells. A distance may miss its limit by this much through rounding.
EPSILON = 1e-3
#: Cells. If two posts are further apart than this, their walls cannot pinch a passage.
REACH = 1.45
#: Rules are measured in batches that fit in the processor's cache, which is much the quickest.
RULES_AT_ONCE = 8192

#: Three rows of posts, and the least distance for each of those rules.
RuleSet = tuple[Ints, Floats]


class SpacingRules:
    def __init__(self, mesh: BentSquares) -> None:
        """Make the rules that follow from the grid, which are those between the posts of a cell."""
        #: Four rows: the posts of each cell of the maze.
        self.corners = _corners_of(mesh.inside)
        sets = [_along_edges(mesh), *_across_cells(mesh, self.corners), *_across_slits(mesh)]
        #: Three rows: each rule's post, and the start and end of its segment.
        self.rules: Ints = np.ascontiguousarray(np.hstack([rules for rules, _ in sets]))
        #: The least distance that each rule allows.
        self.least: Floats = np.concatenate([least for _, least in sets]).astype(np.float32)

    def add_necks(self, mesh: BentSquares, searched: Mask) -> bool:
        """Add a rule wherever a post has come too near a wall of some other cell.

        Such a neck cannot be foreseen from the grid. It is sought just among the posts that are
        marked in `searched`. Returns whether there were any.
        """
        rules = _posts_with_nearby_walls(mesh, searched)
        is_too_near = distances(mesh.posts.ravel(), rules) < NARROWEST - EPSILON
        rules = rules[:, is_too_near]
        # Between two parts of the outer wall there is only the outside, and no passage.
        is_on_rim = np.isin(rules, mesh.rim_ends(mesh.inside)).all(axis=0)
        necks = rules[:, ~_are_joined_nearby(mesh, rules) & ~is_on_rim]
        self.rules = np.hstack([self.rules, necks])
        self.least = np.append(self.least, np.full(necks.shape[1], NARROWEST, np.float32))
        return necks.size > 0

    def near(self, posts: Mask) -> "SpacingRules":
        """Return just the rules and cells whose first post is marked, which are quick to check."""
        is_kept = posts.take(self.rules[0])
        part = copy(self)
        part.rules = self.rules.compress(is_kept, axis=1)
        part.least = self.least[is_kept]
        part.corners = self.corners[:, posts.take(self.corners[0])]
        return part

    def faults(self, posts: Points, strictness: float = 1) -> Ints:
        """Return the posts that are in a broken rule, or belong to a crushed or folded cell.

        Every limit is multiplied by `strictness`.
        """
        flat = posts.ravel()
        is_broken = distances(flat, self.rules) < strictness * self.least

        # A cell is not folded if one of its diagonals cuts it into two triangles of positive area.
        doubled = corner_areas(flat.take(self.corners))
        by_one_diagonal = np.minimum(doubled[0], doubled[2])
        by_other_diagonal = np.minimum(doubled[1], doubled[3])
        is_folded = np.maximum(by_one_diagonal, by_other_diagonal) <= 0
        area = (doubled[0] + doubled[2]) / 2
        is_crushed = area < strictness * SMALLEST_CELL
        return np.union1d(self.rules[:, is_broken], self.corners[:, is_folded | is_crushed])


def offsets(posts: Points, rules: Ints) -> tuple[Points, Floats]:
    """Find the point of each rule's segment that is nearest to its post.

    Returns the vector from that point to the post; and how far along the segment the point is, from
    0 to 1. `posts` is flat.
    """
    post, start, end = posts.take(rules)
    segment = end - start
    to_post = post - start
    squared_length = segment.real**2 + segment.imag**2
    along = (dot(to_post, segment) / (squared_length + 1e-9)).clip(0, 1)
    return to_post - along * segment, along


def distances(posts: Points, rules: Ints) -> Floats:
    """Return the distance from each rule's post to its segment. `posts` is flat."""
    batches = np.array_split(rules, 1 + rules.shape[1] // RULES_AT_ONCE, axis=1)
    return np.concatenate([np.abs(offsets(posts, batch)[0]) for batch in batches])


def near_posts(posts: Points) -> Ints:
    """Return two rows: the numbers of each pair of posts that are within `REACH` of each other."""
    from scipy import spatial  # slow to import

    spots = np.stack([posts.real.ravel(), posts.imag.ravel()], axis=1)
    tree = spatial.KDTree(spots, balanced_tree=False, compact_nodes=False)  # the quickest to build
    pairs: Ints = tree.query_pairs(REACH, output_type="ndarray").T
    return pairs


def _along_edges(mesh: BentSquares) -> RuleSet:
    """Return the rules that keep the two posts of each edge apart."""
    edges = np.flatnonzero(on_both_sides(mesh.inside).any(axis=0))
    starts, ends = mesh.ends[:, edges]
    least = np.where(mesh.standing[edges], SHORTEST_WALL, NARROWEST)
    return np.array([starts, ends, ends]), least


def _across_cells(mesh: BentSquares, corners: Ints) -> Iterator[RuleSet]:
    """Yield the rules that keep each wall of a cell away from the cell's other two posts."""
    is_wall = mesh.standing[_sides_of(mesh, corners)]
    for side in range(4):
        following, opposite, preceding = ((side + step) % 4 for step in (1, 2, 3))
        wall = corners[[side, following]]
        for corner, joining_side in ((opposite, following), (preceding, preceding)):
            rules = np.vstack([corners[corner], wall])
            # If the side from the wall to this post is a wall too, the two just make a corner.
            least = np.where(is_wall[joining_side], NARROWEST_SLIT, NARROWEST)
            yield rules[:, is_wall[side]], least[is_wall[side]]


def _across_slits(mesh: BentSquares) -> Iterator[RuleSet]:
    """Yield the rules for where a shape's outer wall faces itself across one missing cell."""
    corners = _corners_of(~mesh.inside)
    touches_maze = np.logical_or(*on_both_sides(mesh.inside))
    is_wall = touches_maze[_sides_of(mesh, corners)]
    for side in range(4):
        following, opposite, preceding = ((side + step) % 4 for step in (1, 2, 3))
        slits = corners[:, is_wall[side] & is_wall[opposite]]
        wall = slits[[side, following]]
        for corner in (opposite, preceding):
            yield np.vstack([slits[corner], wall]), np.full(slits.shape[1], NARROWEST_SLIT)


def _corners_of(cells: Mask) -> Ints:
    """Return four rows: the posts of each of these cells."""
    rows, columns = np.nonzero(cells)
    posts_per_row = cells.shape[1] + 1
    top_left = rows * posts_per_row + columns
    clockwise = np.array([0, 1, posts_per_row + 1, posts_per_row])
    corners: Ints = top_left + clockwise[:, None]
    return corners


def _sides_of(mesh: BentSquares, corners: Ints) -> Ints:
    """Return four rows: the edges of each cell. They leave its corners east, south, west, north."""
    directions = np.arange(4)[:, None]
    return mesh.edges_at_posts[directions, corners]


def _posts_with_nearby_walls(mesh: BentSquares, searched: Mask) -> Ints:
    """Return a rule from each post that has a wall, to each wall of each post near it."""
    has_wall = take_or(mesh.standing, mesh.edges_at_posts, False)
    numbers = np.flatnonzero(searched.ravel() & has_wall.any(axis=0))
    pairs = numbers[near_posts(mesh.posts.take(numbers))]
    # Two posts of one wall are joined, so they make no neck. They are many of the pairs.
    first, second = pairs
    to_east, to_south = has_wall[:2]
    is_level_wall = (second == first + 1) & to_east[first]
    is_upright_wall = (second == first + mesh.posts.shape[1]) & to_south[first]
    pairs = pairs[:, ~(is_level_wall | is_upright_wall)]

    post, other = np.hstack([pairs, pairs[::-1]])
    direction, pair = np.nonzero(has_wall.take(other, axis=1))
    walls = mesh.edges_at_posts[direction, other[pair]]
    return np.vstack([post[pair], mesh.ends.take(walls, axis=1)])


def _are_joined_nearby(mesh: BentSquares, rules: Ints) -> Mask:
    """Return whether each rule's post is joined to its segment by three walls or fewer.

    If it is, the space between them is a corner or a dead end, and not a passage.
    """
    from scipy import sparse  # slow to import

    count = mesh.posts.size
    starts, ends = mesh.ends[:, mesh.standing]
    walls = sparse.csr_array((np.ones(len(starts), bool), (starts, ends)), (count, count))
    # Row n marks post n, and the posts that are one wall from it.
    within_one = walls + walls.T + sparse.eye_array(count, dtype=bool)
    post, start, end = rules
    within_two_of_post = within_one[post] @ within_one
    within_one_of_segment = within_one[start] + within_one[end]
    return np.asarray(within_two_of_post.multiply(within_one_of_segment).sum(axis=1) > 0)
