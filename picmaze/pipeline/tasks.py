"""The part of a recipe that is its task, an activity or a quiz, and the level that it needs.

The activities are `collect` (count treasures), `avoid` (hazards) and `which` (of several goals is
reached). A quiz's questions stand in the maze's cells if they fit. If not, they are *listed* under
it, and a letter stands for each. `activities/` lays the tokens, once the maze is carved.
"""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from picmaze.activities import quiz
from picmaze.activities.pictures import name_of_many, pictures_for
from picmaze.activities.sums import QUIZZES, built_in_items, is_built_in
from picmaze.errors import PicmazeError
from picmaze.imaging.fonts import font_for_label
from picmaze.model.grids.table import GRIDS
from picmaze.model.recipe import MazeKind
from picmaze.model.tokens import QuizItem, Task
from picmaze.options.checks import StrPath
from picmaze.options.effort import Effort, Promise, Span
from picmaze.options.levels import Level
from picmaze.options.maze import Grid
from picmaze.options.paper import Paper
from picmaze.options.values import looks_like_a_path
from picmaze.page.layout import Layout
from picmaze.pipeline.request import Request
from picmaze.subjects.lookup import find_one

#: The fewest and the most treasures on the way, for each year of the child's age.
TREASURES_PER_YEAR = 0.7, 1.7
USUAL_AGE = 7
#: `which` has this many goals, and one more from this age; but not on roads, where they are large.
GOALS = 3
MORE_GOALS_FROM = 7
#: Its solution takes just this share of the cells, and its false ways run on for this many.
WHICH_ROUTE_SHARE = 0.3
WHICH_RUN = 12

#: The most questions of a quiz: where they stand in the maze, and where they are listed under it.
MOST_QUESTIONS = 24
MOST_LISTED = 10
#: Questions stand in the maze if the cells need be no wider than this, in millimetres,
WIDEST = 19
#: and if no answer has more characters than this.
LONGEST_ANSWER = 3
#: A quiz with no hidden picture has this effort at any age, since the work is in its questions.
QUIZ_EFFORT = Effort(
    route_share=0.36, fork_rate=0, choices=Span(8, 8), depth=4, run=7, cells_per_branch=7
)


class Pitches(NamedTuple):
    """Millimetres from one cell's centre to the next, or from one road's middle to the next's."""

    between_walls: float
    on_roads: float


#: The least that hold pictures; answers in type of 12 points; and each character of a question.
FOR_PICTURES = Pitches(8, 9.5)
FOR_ANSWERS = Pitches(11, 16.5)
PER_CHARACTER = Pitches(2.7, 2.65)
#: A hidden picture needs many cells, so its tokens make do with this.
MOST_IF_HIDDEN = 7.2
#: On these grids some cells are tight, so that a quiz needs them all this many times as wide.
UNEVEN = {"curved": 1.25, "round": 1.25}


def task_for(request: Request, is_hidden: bool, grid: Grid) -> Task | None:
    """Return the task that was asked for, if any. A bad quiz is refused here."""
    name = request.story.task_name
    if name is None:
        return None
    rng = np.random.default_rng(request.options.seed or 0)
    layout = request.page or Layout.lone(Paper())
    say = layout.say
    source = request.source
    subject = find_one(source.subject) if source.subject else None
    pictures = rng.permutation(pictures_for(name, subject, source.topic)).tolist()
    age = request.options.level.age or USUAL_AGE
    if name == "which":
        if subject and subject.wanted_by:  # it cannot be the hero, so it is one of the goals
            pictures.insert(0, subject.id)
        count = GOALS if age < MORE_GOALS_FROM or grid == "roads" else GOALS + 1
        return Task(name, say(name), tuple(pictures[:count]))
    things = name_of_many(pictures[0], layout.paper.language)
    task = Task(name, say(name, things=things), (pictures[0],))
    if name == "collect":
        count = round(age * rng.uniform(*TREASURES_PER_YEAR))
        return replace(task, count=count, counted=say("counted", things=things))
    if request.story.quiz is None:
        return task

    given = str(request.story.quiz).lower()
    if is_built_in(given) and given.startswith("multiples"):
        task = replace(task, sentence=say("quiz_multiples", number=int(given.rsplit("-")[-1])))
    items = _items(request.story.quiz, rng)
    for item in items:
        font_for_label(" ".join([*item[:2], *item.wrong]), request.options.font, bold=True)
    task = replace(task, items=tuple(items))
    longest_answer = max(len(text) for item in items for text in (item.answer, *item.wrong))
    if not is_hidden and longest_answer <= LONGEST_ANSWER and _pitch_for(task, grid) <= WIDEST:
        return task
    items = items[:MOST_LISTED]
    return replace(task, items=tuple(items), listed=_longest_list(items, rng))


def level_for(level: Level, task: Task | None, kind: MazeKind, grid: Grid) -> Level:
    """Return the level with passages that are wide enough for the task's tokens.

    If those are wider than an age's own, it can no longer promise its steps and choices.
    """
    if not task:
        return level
    least = _pitch_for(task, grid)
    if kind.hides:
        least = min(least, MOST_IF_HIDDEN)
    # From a pitch to the width of a passage, which is what a level gives.
    least *= GRIDS[grid].kind.passage
    passage_mm = level.passage_mm or level.grids.cell_mm
    effort = level.effort
    if task.name == "quiz" and not kind.hides:
        return replace(level, effort=QUIZ_EFFORT, passage_mm=least)
    if passage_mm < least or task.name == "quiz":
        effort = replace(effort, promise=Promise())
    if task.name == "which" and not kind.hides:  # a false goal needs a long way of its own
        effort = replace(effort, route_share=WHICH_ROUTE_SHARE, run=WHICH_RUN)
        if grid == "roads":  # there, each goal's way is as long as the true one
            effort = replace(effort, steps=Span(), promise=Promise())
    # Short false branches would leave no place for a hazard or a false goal.
    effort = replace(effort, has_short_branches=False)
    return replace(level, effort=effort, passage_mm=max(passage_mm, least))


def _pitch_for(task: Task, grid: Grid) -> float:
    """Return the least pitch, in millimetres, at which this task's tokens fit on the cells."""

    def here(pitches: Pitches) -> float:
        return pitches.on_roads if grid == "roads" else pitches.between_walls

    if task.name != "quiz":
        return here(FOR_PICTURES)
    # A listed question has just its one letter in the maze.
    longest = 1 if task.listed else max(len(item.question) for item in task.items)
    return max(here(FOR_ANSWERS), longest * here(PER_CHARACTER)) * UNEVEN.get(grid, 1)


def _items(given: StrPath, rng: np.random.Generator) -> list[QuizItem]:
    """Return the questions of a built-in quiz, or of the user's table, in a random order."""
    if is_built_in(given):
        return built_in_items(str(given), MOST_QUESTIONS, rng)
    if isinstance(given, str) and not looks_like_a_path(given) and not Path(given).exists():
        names = ", ".join(f"{kind}-N" for kind in QUIZZES)
        raise PicmazeError(f"There is no quiz {given!r:.40}", f"give {names} or a table's file")
    from picmaze.lists.questions import read_questions  # which most mazes need not wait for

    items = read_questions(Path(given), quiz.FEWEST_QUESTIONS)
    return [items[at] for at in rng.permutation(len(items))[:MOST_QUESTIONS]]


def _longest_list(items: list[QuizItem], rng: np.random.Generator) -> tuple[str, ...]:
    """Return stand-ins for the lines under the maze, so that the page keeps room for them.

    Each is as long as it could be: its letter is a wide W, and it has three answers, since a fork
    has up to three ways on.
    """
    are_numbered = quiz.has_long_answers(items)
    lines = []
    for item in items:
        answers = quiz.answer_tokens([item.answer, *item.wrong[:2]], are_numbered, rng)
        lines.append(quiz.line_for("W", item.question, answers))
    return tuple(lines)
