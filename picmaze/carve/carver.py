"""The carver: every maze is carved to its effort here.

1. The route. A hidden picture brings its own. Otherwise a short tour is lengthened by detours.
2. The forks, spaced evenly along it.
3. All the other cells, by a `Filler`.

The result is a draft. It is solved and measured, and carved again if it misses the effort.

An effort's `steps` and `choices` are what is aimed at. Its `promise` is the wider range that an age
must keep to. If it `has_short_branches`, as for beginners, each false branch soon ends, and all the
cells that are left over hang from the goal.
"""

from dataclasses import replace
from math import ceil
from typing import NamedTuple

import numpy as np

from picmaze.carve.detours import ENOUGH, lengthened
from picmaze.carve.fillers import Filler
from picmaze.carve.forest import Forest
from picmaze.carve.forks import CLOSEST, open_forks, openings_of
from picmaze.carve.terrain import Terrain, rim_of
from picmaze.carve.tour import first_route
from picmaze.model.arrays import Ints
from picmaze.model.doors import EndCells
from picmaze.model.maze import Route
from picmaze.model.solve import Tree, solve
from picmaze.options.effort import Effort, Span

#: The most routes that are drafted.
MOST_DRAFTS = 12
#: The most cells in all the drafts together, so that a large maze gets fewer.
MOST_CELLS_DRAFTED = 12_000
#: A route with this share more or fewer steps than were wanted does not miss.
NEAR_ENOUGH = 0.15
#: After each rejected draft, accept one that misses the wanted steps by this much more.
TOLERANCE_PER_DRAFT = 0.15
#: And aim at this share fewer steps.
SHORTER_PER_DRAFT = 0.04
#: Stop drafting if, after this many drafts,
DRAFTS_TO_DESPAIR = 4
#: even the best misses its age's promise by more than this share.
HOPELESS_MISS = 0.8
#: The most times that the forks of one route are opened afresh, to get their number right.
MOST_FORKINGS = 5
#: Some branches are hemmed in before they count, so this many times the fewest are opened.
SPARE_FORKS = 1.25


class Draft(NamedTuple):
    """A maze that has been carved and solved, to be compared with others."""

    route: Route
    passages: Ints
    tree: Tree

    def choices(self, effort: Effort) -> int:
        return len(self.tree.choices(effort))

    def broken_promise(self, effort: Effort) -> float:
        """How far its steps and choices are from what an age promises; 0 if they are within it."""
        return effort.promise.missed_by(len(self.tree.path), self.choices(effort))

    def overrun(self, effort: Effort) -> float:
        """Where false branches are to be short: how much too deep the deepest one is, or 0."""
        if not effort.has_short_branches:
            return 0
        deepest = self.tree.depth[self.tree.choices(effort)].max(initial=0)
        return Span(0, effort.cells_per_branch).missed_by(deepest)


def carve(terrain: Terrain, ends: EndCells, effort: Effort, filler: Filler) -> Draft:
    """Carve a maze between these ends, with a route of about the steps that the effort asks for."""
    mesh = terrain.mesh
    cells = int(np.count_nonzero(mesh.inside))
    steps = effort.steps_among(cells)
    # Detours stop at the share `ENOUGH` of their aim, so the aim stays that far above the promise.
    fewest = min(steps, effort.promise.steps.least / ENOUGH)
    near_enough = Span((1 - NEAR_ENOUGH) * steps, (1 + NEAR_ENOUGH) * steps)

    def misses(draft: Draft) -> tuple[float, float]:
        """How far it is from an age's promise, which matters most; and from the effort."""
        missed_steps = near_enough.missed_by(len(draft.tree.path))
        return draft.broken_promise(effort), missed_steps + draft.overrun(effort)

    drafts = []
    for attempt in range(np.clip(MOST_CELLS_DRAFTED // cells, 1, MOST_DRAFTS)):
        luck = terrain.luck(filler.algorithm, filler.rng)
        # Later drafts are plainer and shorter. That shuts in fewer pockets, and spares more cells.
        shorter = max(fewest, steps * (1 - SHORTER_PER_DRAFT * attempt))
        plainer = replace(terrain, stops=terrain.stops - attempt // 2)
        path = first_route(plainer, terrain.costs + luck, ends, shorter)
        path = lengthened(terrain, luck, path, shorter)
        drafts.append(carve_round(Route.plain(mesh, path, ends.doors), effort, filler))
        broken_promise, missed_steps = min(map(misses, drafts))
        if not broken_promise and missed_steps <= TOLERANCE_PER_DRAFT * attempt:
            break
        if len(drafts) >= DRAFTS_TO_DESPAIR and broken_promise > HOPELESS_MISS:
            break
    return min(drafts, key=misses)


def carve_round(route: Route, effort: Effort, filler: Filler) -> Draft:
    """A maze round a route that is fixed.

    Not every fork becomes a choice, and a pocket that the route shuts in becomes one unasked. So
    the choices are counted, and the number of forks is corrected by the difference.
    """
    free = route.free()
    openings = len(openings_of(route, free).beside)
    wanted = effort.choices_along(openings, int(np.count_nonzero(free)), max(route.mesh.shape))
    enough = Span(min(wanted, effort.choices.least), effort.choices.most)

    def misses(draft: Draft) -> tuple[float, float]:
        missed_choices = enough.missed_by(draft.choices(effort))
        return draft.broken_promise(effort), missed_choices + draft.overrun(effort)

    forks = round(enough.nearest(max(wanted, SPARE_FORKS * enough.least)))
    most_forks = ceil(openings / CLOSEST)  # an opening is a wall between the route and a free cell
    drafts = []
    for _ in range(MOST_FORKINGS):
        drafts.append(_with_forks(route, forks, effort, filler))
        choices = drafts[-1].choices(effort)
        is_hopeless = choices < enough.least and forks >= most_forks
        _, missed_effort = misses(drafts[-1])
        if is_hopeless or not missed_effort:
            break
        forks = int(np.clip(forks + wanted - choices, 0, most_forks))
    return min(drafts, key=misses)


def _with_forks(route: Route, forks: int, effort: Effort, filler: Filler) -> Draft:
    """Carve one draft round the route, with up to this many false branches opened on purpose."""
    mesh = route.mesh
    start, goal = route.cells[[0, -1]].tolist()
    forest = Forest(mesh)
    forest.open(mesh.edges_along(route.cells))
    free = filler.begin(forest, route)
    if effort.has_short_branches:  # the cells by the outer wall must lead round to the goal
        free &= ~rim_of(mesh)
    open_forks(forest, route, free, forks, effort, filler)
    if effort.has_short_branches:  # the spare cells open only off the goal, where no solver goes
        spare = mesh.inside & (forest.arms() == 0)
        spare.flat[goal] = True
        filler.fill(forest, spare)
    filler.fill(forest, route.free())
    passages = filler.finish(forest)
    return Draft(route, passages, solve(mesh, mesh.arms(passages), start, goal))
