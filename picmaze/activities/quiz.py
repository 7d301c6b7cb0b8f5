"""A quiz: a question at each fork, whose answer picks the way.

    start ---[7+5]--(12)---[3+4]--(7)--- *
               |             |
              (11)          (8)--- *          every wrong way ends at a goal like the right one,
               |
             [2+6]--(8)--- *                  and has questions of its own
               |
              (9)--- *

So the eye alone cannot solve it. A fork that has no room for a question is left as in any maze, and
its false ways lead to nothing.

A *sign* is the cell in which an answer stands. Questions that are too long for a cell are *listed*
under the maze, and a letter, their *tag*, stands at the fork. A *decoy* is a question on a wrong
way.
"""

from collections.abc import Iterable
from dataclasses import replace
from itertools import cycle
from string import ascii_uppercase
from typing import NamedTuple

import numpy as np

from picmaze.activities.cells import Board, Circle, too_small_for
from picmaze.model.maze import Maze
from picmaze.model.token_places import GOAL_GAP, places_for
from picmaze.model.tokens import QuizItem, Role, Task, Token

#: The solution has at least this many questions.
FEWEST_QUESTIONS = 6
#: Where the questions are listed, this many of them are kept for the wrong ways.
DECOYS = 3
#: An answer stands at most this many steps from its question.
FURTHEST_ANSWER = 3
#: Two signs may be nearer than their radii by this share, since neither fills its circle.
SNUG = 0.9
#: Where the questions are listed, so are the answers if any has more characters than this.
LONGEST_IN_A_CELL = 2


class Fork(NamedTuple):
    cell: int
    #: For each way on from it, the cell in which its answer stands.
    signs: list[int]


def with_questions(board: Board, task: Task, rng: np.random.Generator) -> Maze:
    """Return the maze with its questions, their answers and all its goals laid on cells."""
    planner = _Planner(board)
    # A list may have no more lines than the page kept room for. With no list, there is no limit.
    most = len(task.listed) or len(board.centres)
    on_the_way = planner.forks_on_the_way(max(most - DECOYS, FEWEST_QUESTIONS))
    if len(on_the_way) < FEWEST_QUESTIONS:
        raise too_small_for(f"{FEWEST_QUESTIONS} questions")
    decoys = planner.end_wrong_ways(on_the_way, most - len(on_the_way))

    tokens = dict.fromkeys(planner.goals, Token(Role.GOAL, task.pictures[0]))
    asked = list(zip(on_the_way + decoys, cycle(task.items)))
    are_numbered = bool(task.listed) and has_long_answers(task.items)
    lines = []
    # They are lettered in a random order, or A, B, C would lead along the solution.
    for number, at in enumerate(rng.permutation(len(asked))):
        fork, item = asked[at]
        tag = ascii_uppercase[number] if task.listed else ""
        answers = _answers(board, fork, item, are_numbered, rng)
        tokens |= {fork.cell: Token(Role.QUESTION, item.question, tag), **answers}
        lines += [line_for(tag, item.question, [*answers.values()])] if tag else []
    maze = board.maze.with_tokens(tokens)
    return maze.telling(replace(maze.story, task=replace(task, listed=tuple(lines))))


def line_for(tag: str, question: str, answers: list[Token]) -> str:
    """Return a question as it is listed, such as "C: Capital of Peru? (1) Quito (2) Lima"."""
    choices = sorted({f"({answer.tag}) {answer.text}" for answer in answers if answer.tag})
    return " ".join([f"{tag}: {question}", *choices])


def has_long_answers(items: Iterable[QuizItem]) -> bool:
    return any(
        len(text) > LONGEST_IN_A_CELL for item in items for text in (item.answer, *item.wrong)
    )


def answer_tokens(texts: list[str], are_numbered: bool, rng: np.random.Generator) -> list[Token]:
    """Answers that are listed with their question have just their numbers in the maze."""
    if not are_numbered:
        return [Token(Role.ANSWER, text) for text in texts]
    shuffled = rng.permutation(sorted(set(texts))).tolist()
    return [Token(Role.ANSWER, text, str(shuffled.index(text) + 1)) for text in texts]


def _answers(
    board: Board, fork: Fork, item: QuizItem, are_numbered: bool, rng: np.random.Generator
) -> dict[int, Token]:
    """Return the token for each of a fork's signs, by its cell.

    The right answer goes to the first, which is the one on the solution. On a wrong way, any may
    be.
    """
    signs = sorted(rng.permutation(fork.signs).tolist(), key=lambda cell: not board.on_path[cell])
    wrong = cycle(item.wrong)
    texts = [item.answer, *(next(wrong) for _ in signs[1:])]
    return dict(zip(signs, answer_tokens(texts, are_numbered, rng), strict=True))


class _Planner:
    """Chooses the forks, the places of their answers and the false goals, so that none overlap."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self.goals: list[int] = []
        self._taken: list[Circle] = []
        self._add_goal([int(board.tree.path[-1])])

        #: For each cell, the places for a goal that lie beyond it, the furthest first.
        self._goals_beyond: list[list[int]] = [[] for _ in board.centres]
        places = board.goal_places
        for place in places[np.argsort(-board.astray[places], kind="stable")].tolist():
            for cell in board.way_to(place)[:-1]:
                self._goals_beyond[cell].append(place)

    def forks_on_the_way(self, most: int) -> list[Fork]:
        """Return up to so many, spread evenly along the solution."""
        possible = [
            fork for cell in self._board.tree.path.tolist() if (fork := self._fork_at(cell))
        ]
        picks = np.linspace(0, len(possible) - 1, min(most, len(possible))).round().astype(int)
        # A fork that is kept may take the room of a later one, so each is checked again. The evenly
        # spread picks come first, and then all the others, to make up the number.
        forks: list[Fork] = []
        for at in dict.fromkeys([*picks.tolist(), *range(len(possible))]):
            if len(forks) < most and (fork := self._fork_at(possible[at].cell)):
                forks.append(self._kept(fork))
        return forks

    def end_wrong_ways(self, forks: list[Fork], most_decoys: int) -> list[Fork]:
        """Give each wrong way of these forks a goal, or a decoy question. Returns those."""
        board = self._board
        decoys: list[Fork] = []
        ways = [sign for fork in forks for sign in fork.signs if not board.on_path[sign]]
        for sign in ways:  # each decoy adds its own ways to this list
            goal = self._goals_beyond[sign][0]
            way = board.way_to(goal)
            further = (self._fork_at(cell) for cell in way[way.index(sign) + 1 :])
            fork = next(filter(None, further), None) if len(decoys) < most_decoys else None
            if fork:
                decoys.append(self._kept(fork))
                ways += fork.signs
            else:
                self._add_goal(self._goals_beyond[sign])
        return decoys

    def _add_goal(self, places: list[int]) -> None:
        """Put a goal at the first of these dead ends that is free, or raise an error."""
        rim = GOAL_GAP if self._board.maze.recipe.grid == "roads" else 0
        for place in places:
            centres, radii = places_for(self._board.maze, np.array([place]), Role.GOAL)
            circle = Circle(centres[0], radii[0] + rim)
            if not _touches(circle, self._taken):
                self._taken.append(circle)
                self.goals.append(place)
                return
        raise too_small_for("a goal on every wrong way")

    def _fork_at(self, cell: int) -> Fork | None:
        """Return the fork at this cell, if it has room for a question and two or more answers."""
        board = self._board
        ways = [way for way in board.children[cell] if self._leads_to_a_goal(way)]
        question = self._board.circle_of(cell, Role.QUESTION)
        if len(ways) < 2 or not board.usable[cell] or _touches(question, self._taken):
            return None
        circles = [*self._taken, question]
        signs = []
        for way in ways:
            sign = self._sign_along(way, circles)
            if sign is None:
                return None
            signs.append(sign)
            circles.append(self._board.circle_of(sign, Role.ANSWER))
        return Fork(cell, signs)

    def _leads_to_a_goal(self, cell: int) -> bool:
        return bool(self._board.on_path[cell] or self._goals_beyond[cell])

    def _sign_along(self, cell: int, circles: list[Circle]) -> int | None:
        """Return the first cell from this one on that has room for an answer, before any fork."""
        board = self._board
        for _ in range(FURTHEST_ANSWER):
            onward = [way for way in board.children[cell] if self._leads_to_a_goal(way)]
            if not self._leads_to_a_goal(cell) or not board.children[cell]:
                return None
            if board.usable[cell] and not _touches(
                self._board.circle_of(cell, Role.ANSWER), circles
            ):
                return cell
            if len(onward) != 1:
                return None
            (cell,) = onward
        return None

    def _kept(self, fork: Fork) -> Fork:
        """Mark the room of a fork's question and answers as taken, and return the fork."""
        self._taken.append(self._board.circle_of(fork.cell, Role.QUESTION))
        for sign in fork.signs:
            self._taken.append(self._board.circle_of(sign, Role.ANSWER))
        return fork


def _touches(circle: Circle, others: list[Circle]) -> bool:
    return any(
        abs(circle.centre - other.centre) < SNUG * (circle.radius + other.radius)
        for other in others
    )
