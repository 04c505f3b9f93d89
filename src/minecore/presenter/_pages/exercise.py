"""A lesson or a puzzle: a small board with no clock, on which only proven moves are played."""

from collections import deque
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

import attrs

from minecore._core import Board, Cell, Ignored, Move, View, sentence
from minecore._roles import Role

from .._coach.draft import Draft
from .._coach.judge import Right, Wrong, judge
from .._coach.telling import Slide, hint_slides
from .._commands import button
from .._desk import Actions, Desk, joined, when
from .._scene import Page, Scene
from .board import PlayedSheet

if TYPE_CHECKING:
    from minecore.formats import Reading


class ExerciseSheet(PlayedSheet):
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
