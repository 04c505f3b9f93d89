"""A lesson or a puzzle: a small board with no clock, on which only proven moves are played."""

from collections import deque
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

import attrs

from minecore._core.board import Board
from minecore._core.errors import counted
from minecore._core.events import Ignored, Opened
from minecore._core.grades import Grade
from minecore._core.rules import Cell
from minecore._core.transitions import Action, Move
from minecore._core.view import Status, View
from minecore._core.wording import sentence
from minecore._roles import Role

from .._coach.draft import Draft
from .._coach.judge import Right, Wrong, judge
from .._coach.lessons import LESSONS
from .._coach.telling import Slide, hint_slides, slides_of
from .._commands import button
from .._desk import Actions, Desk, joined, when
from .._scene import Page, Scene
from .._storage.progress import Progress
from .board import PlayedSheet

if TYPE_CHECKING:
    from minecore.formats import Reading

PUZZLE_TASKS = {
    Grade.EASY: "One number at a time is enough.",
    Grade.MEDIUM: "It takes two numbers together.",
    Grade.HARD: "It takes three numbers at once, or the mine count.",
}


class _Exercise(PlayedSheet):
    title: str

    def __init__(self, desk: Desk, board: Board, go_on: Callable[[], object]) -> None:
        super().__init__(desk)
        self._first, self._go_on = board, go_on
        self._moves: deque[Move] = deque()
        self.unaided = True
        self._restart()

    def task(self) -> tuple[str, dict[Cell, Role]]:
        """What to do, and the cells that those words speak of."""
        raise NotImplementedError

    def is_done(self) -> bool:
        raise NotImplementedError

    def keep_progress(self) -> str:
        """Store that it is done, and return some words on that."""
        raise NotImplementedError

    def hints(self) -> Callable[[], list[Slide]]:
        return partial(hint_slides, self.view)

    @property
    def view(self) -> View:
        return self._view

    def to_share(self) -> "Reading":
        return Draft.of(self.view).reading()

    def consulted(self, view: View) -> None:
        self.unaided = False

    def play(self, move: Move, *, by_key: bool) -> None:
        if self._praise is None:
            self._moves.append(move)
            if len(self._moves) == 1:
                self._judge_next()

    def actions(self) -> Actions:
        done = self._praise is not None
        return {
            **self.key_moves(),
            **when(not done, hint=self._hint),
            **when(done, select=self._go_on, accept=self._go_on),
            "restart": self._restart,
            "next": self._go_on,
            "new": self._go_on,
        }

    def scene(self) -> Scene:
        task, marks = self.task()
        done, headline = self._praise is not None, self.title
        if done:
            headline, marks = "Well done", {}
        elif self._wrong:
            headline, marks = self._wrong.headline, {self._wrong.cell: Role.FAULT}
        elif self.advice.hinting:
            marks = {}
        more = self.advice.has_more
        return attrs.evolve(
            self.board_scene(Page.EXERCISE, "practice", self.pressed(), marks),
            headline=headline,
            lead=f"{headline}.",
            message=self._praise or self.advice.words or joined(self.news, task),
            mood="won" if done else "tense" if self._wrong else "calm",
            buttons=(
                button("hint", "Next step" * more, strong=more),
                button("restart", "Start again"),
                button("next", "Next" if done else "Skip", strong=done),
                button("back"),
            ),
        )

    def _restart(self) -> None:
        self.desk.worker.cancel(self)
        self._moves.clear()
        self._praise: str | None = None
        self._show(self._first)

    def _show(self, board: Board) -> None:
        self.say("")
        self.board, self._view = board, board.view()
        self._wrong: Wrong | None = None
        self.advice.follow(self._view)

    def _hint(self) -> None:
        if self._wrong and not self.advice.has_more:
            self._show(self.board)
        self.advice.step_on(self.view, self.hints())

    def _judge_next(self) -> None:
        if self._moves:
            self.later("judge", partial(judge, self.board, self._moves[0]), self._judged)

    def _judged(self, verdict: Right | Wrong) -> None:
        move = self._moves.popleft()
        if isinstance(verdict, Wrong):
            self._moves.clear()
            self._wrong, self.unaided = verdict, False
            self.advice.show(verdict.slides)
        elif refusal := self.refusal(move, verdict):
            self._show(self.board)
            self.say(refusal)
        else:
            self._show(verdict.board)
            self.sound_of(verdict.events[0])
            self.say(self.encouragement())
        if self.is_done():
            self._moves.clear()
            self._praise = self.keep_progress()
            self.desk.sound("win")
        self._judge_next()

    def refusal(self, move: Move, verdict: Right) -> str:
        """Why a move that is not wrong is still not played."""
        event = verdict.events[0]
        if move.cell in self.board.flags and move.cell not in verdict.board.flags:
            return "That flag is right, so it stays."
        return sentence(event.reason) if isinstance(event, Ignored) else ""

    def encouragement(self) -> str:
        """Words for a right move that is not the last."""
        return "Right."


class LessonSheet(_Exercise):
    def __init__(self, desk: Desk, number: int, go_on: Callable[[], object]) -> None:
        self._lesson = lesson = LESSONS[number]
        self.title = f"Lesson {number + 1} of {len(LESSONS)}: {lesson.title}"
        super().__init__(desk, lesson.board(), go_on)

    def task(self) -> tuple[str, dict[Cell, Role]]:
        ways = {
            name: f"{click}{key and f', or go there with the arrows and press {key}'}"
            for name, click, key in [
                ("open", "click", self.desk.key_for("select")),
                ("flag", "right-click", self.desk.key_for("flag")),
            ]
        }
        lesson, left = self._lesson, set(self._left_to_do())
        # A number whose work is done loses its ring.
        ringed = [cell for cell in lesson.cells("O") if self._has_work(cell, left)]
        marks = dict.fromkeys(ringed, Role.NUMBER) | dict.fromkeys(lesson.cells("gG"), Role.GROUP)
        return lesson.task.format(**ways), marks

    def is_done(self) -> bool:
        return self.view.status is Status.WON or not self._left_to_do()

    def keep_progress(self) -> str:
        self.desk.keep_progress(lambda old: {"lessons": sorted({*old.lessons, self._lesson.id})})
        return self._lesson.moral

    def hints(self) -> Callable[[], list[Slide]]:
        return partial(_proof_of_nearest, self.view, self._left_to_do())

    def refusal(self, move: Move, verdict: Right) -> str:
        opens = move.action is Action.REVEAL and isinstance(verdict.events[0], Opened)
        if self._lesson.chords and opens:
            return "That cell is safe, but try the chord."
        return super().refusal(move, verdict)

    def encouragement(self) -> str:
        return f"Right: {counted(len(self._left_to_do()), 'cell')} to go."

    def _has_work(self, number: Cell, left: set[Cell]) -> bool:
        near = set(self.view.neighbours(number))
        return bool(near & left) or near.isdisjoint(self._lesson.cells("sm"))

    def _left_to_do(self) -> list[Cell]:
        done = {*self.board.opened, *self.board.flags}
        return [cell for cell in self._lesson.cells("sm") if cell not in done]


class PuzzleSheet(_Exercise):
    def __init__(self, desk: Desk, grade: Grade, board: Board, go_on: Callable[[], object]) -> None:
        self._grade, self.title = grade, f"{str(grade).title()} puzzle"
        self._opened_at_first, self._counted = len(board.opened), False
        super().__init__(desk, board, go_on)

    def task(self) -> tuple[str, dict[Cell, Role]]:
        return f"Open one cell that is certainly safe. {PUZZLE_TASKS[self._grade]}", {}

    def is_done(self) -> bool:
        return len(self.board.opened) > self._opened_at_first

    def keep_progress(self) -> str:
        name = str(self._grade)

        def one_more(old: Progress) -> dict[str, object]:
            return {
                "solved": old.solved | {name: old.solved.get(name, 0) + 1},
                "clean": old.clean | {name: old.clean.get(name, 0) + self.unaided},
            }

        if not self._counted:
            self._counted = True
            self.desk.keep_progress(one_more)
        return f"That cell was proven safe. {sentence(tally(self.desk.progress, self._grade))}"


def tally(progress: Progress, grade: Grade) -> str:
    solved, clean = (counts.get(str(grade), 0) for counts in (progress.solved, progress.clean))
    return f"{solved:,} solved, {clean:,} with no hint or slip" if solved else ""


def _proof_of_nearest(view: View, cells: list[Cell]) -> list[Slide]:
    """The shortest proof of any of these cells, so that a lesson's hint stays on its subject."""
    from minecore.solver._explaining import proof_of

    proofs = [(len(steps), cell, steps) for cell in cells if (steps := proof_of(view, cell))]
    if not proofs:
        return hint_slides(view)
    _, cell, steps = min(proofs, key=lambda proof: proof[:2])
    *slides, last = slides_of(steps)
    return [*slides, last._replace(target=cell)]
