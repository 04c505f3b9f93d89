"""Show me why: the position before the fatal move, with what could have been known there."""

from collections.abc import Callable

import attrs

from minecore._core import View

from .._coach.result import LossReport
from .._commands import button
from .._scene import Page, Scene
from .._wording import joined
from .base import Actions, Context
from .board import BoardPage


class WhyPage(BoardPage):
    def __init__(self, context: Context, loss: LossReport, undo: Callable[[], object]) -> None:
        super().__init__(context)
        self._loss, self._undo = loss, undo
        self.cursor = None
        self.advice.show(loss.slides)

    @property
    def view(self) -> View:
        return self._loss.view

    def actions(self) -> Actions:
        return {
            **self.advice.actions(),
            "hint": self._step_on,
            "why": self._step_on,
            "select": self._step_on,
            "odds": lambda: self.advice.toggle_odds(self.view),
            "accept": self._try_again,
            "undo": self._try_again,
        }

    def scene(self) -> Scene:
        loss, advice = self._loss, self.advice
        return attrs.evolve(
            self.board_scene(Page.WHY, "Before the fatal move", loss.marks),
            headline=loss.headline,
            lead=f"{loss.headline}.",
            message=joined(self.news or advice.words or loss.verdict, loss.legend),
            tools=advice.back_button(),
            buttons=(
                *[advice.hint_button("From the start")] * (len(loss.slides) > 1),
                advice.odds_button(),
                button("undo", "Try again", strong=not advice.has_more),
                button("new"),
                button("back"),
            ),
        )

    def _step_on(self) -> None:
        self.advice.step_on(self._loss.slides.copy)

    def _try_again(self) -> None:
        self.close()
        self._undo()
