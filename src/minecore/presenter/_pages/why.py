"""The position before the fatal move, with what could have been known there."""

from collections.abc import Callable

import attrs

from minecore._core import View
from minecore._roles import Role

from .._coach.post_mortem import PostMortem
from .._commands import button
from .._desk import Actions, Desk, joined
from .._scene import Page, Scene
from .board import BoardSheet

_FATAL_MARK = "The warning sign is on the mine that you hit."


class WhySheet(BoardSheet):
    def __init__(self, desk: Desk, found: PostMortem, undo: Callable[[], object]) -> None:
        super().__init__(desk)
        self._found, self._undo = found, undo
        self.cursor = None
        self.advice.show(found.slides)

    @property
    def view(self) -> View:
        return self._found.view

    def actions(self) -> Actions:
        return {
            "hint": self._step_on,
            "why": self._step_on,
            "select": self._step_on,
            "odds": lambda: self.advice.toggle_odds(self.view),
            "accept": self._try_again,
            "undo": self._try_again,
        }

    def scene(self) -> Scene:
        found, more = self._found, self.advice.has_more
        stepping = button("hint", "Next step" if more else "From the start", strong=more)
        return attrs.evolve(
            self.board_scene(Page.WHY, "before the fatal move", {found.fatal: Role.FAULT}),
            headline=found.headline,
            lead=f"{found.headline}.",
            message=joined(self.news or self.advice.words or found.verdict, _FATAL_MARK),
            buttons=(
                *[stepping] * (len(found.slides) > 1),
                button("odds", "Odds", on=self.advice.shows_odds),
                button("undo", "Try again", strong=not more),
                button("new"),
                button("back"),
            ),
        )

    def _step_on(self) -> None:
        self.advice.step_on(self.view, self._found.slides.copy)

    def _try_again(self) -> None:
        self.close()
        self._undo()
