"""Watching a replay."""

import time
from bisect import bisect_right
from collections.abc import Callable
from typing import TYPE_CHECKING

import minecore as mc

from ._scene import Action, Choice, Scene
from ._worker import Worker

if TYPE_CHECKING:
    from minecore.solver import Analysis

_SPEEDS = 1, 2, 4, 8, 0.25, 0.5


class Watch:
    def __init__(self, replay: mc.Replay, worker: Worker) -> None:
        self._replay, self._worker = replay, worker
        self._times = [timed.time for timed in replay.moves]
        self._speed = 0
        self._seconds = 0.0
        # While it plays: when the position was last advanced.
        self._advanced: float | None = None
        self._shows_odds = False
        self._note = ""
        self.spotlight: mc.Cell | None = None
        self._show(0)

    @property
    def animating(self) -> bool:
        return self._advanced is not None

    def toggle_pause(self) -> None:
        if not self.animating and self._step == len(self._times):
            self.seek(0)
        self._advanced = None if self.animating else time.monotonic()

    def change_speed(self) -> None:
        self._speed = (self._speed + 1) % len(_SPEEDS)

    def toggle_odds(self) -> None:
        self._shows_odds = not self._shows_odds
        self._show(self._step)

    def step_by(self, steps: int) -> None:
        self.seek(self._step + steps)

    def seek(self, step: int) -> None:
        self._advanced = None
        self._show(min(max(step, 0), len(self._times)))
        at_end = self._step == len(self._times)
        self._seconds = self._replay.time if at_end else [0.0, *self._times][self._step]

    def tick(self) -> None:
        if self._advanced is None:
            return
        before, self._advanced = self._advanced, time.monotonic()
        self._seconds += (self._advanced - before) * _SPEEDS[self._speed]
        # The last step brings the outcome, which a loss on time reaches only at the very end.
        step = min(bisect_right(self._times, self._seconds), len(self._times) - 1)
        if self._seconds >= self._replay.time:
            self.seek(len(self._times))
        elif step != self._step:
            self._show(step)

    def say(self, message: str) -> None:
        self._note = message

    def so_far(self) -> mc.Replay | None:
        """The game up to here, if it can be played on."""
        playing = self._view.status is mc.Status.PLAYING
        return self._replay.until(self._step) if playing else None

    def scene(self, play_on: Action, close: Action) -> Scene:
        steps, player = len(self._times), mc.printable(self._replay.player)[:60]
        last = self._replay.moves[self._step - 1].move if self._step else None
        return Scene(
            view=self._view,
            title=f"replay of {self._view.rules}",
            seconds=self._seconds,
            message=self._note
            or f"Replay{player and f' of {player}'}: move {self._step} of {steps}",
            choices=(
                Choice("«", self._stepper(-1), self._step > 0),
                Choice("Pause" if self.animating else "Play", self.toggle_pause, strong=True),
                Choice("»", self._stepper(1), self._step < steps),
                Choice(f"{_SPEEDS[self._speed]}×", self.change_speed),
                Choice("Odds", self.toggle_odds, strong=self._shows_odds),
                Choice("Play on from here", play_on, self._view.status is mc.Status.PLAYING),
                Choice("Close", close),
            ),
            slider=(self._step, steps),
            odds=self._odds,
            rings={last.cell: "reason"} if last else {},
        )

    def _stepper(self, steps: int) -> Callable[[], None]:
        return lambda: self.step_by(steps)

    def _show(self, step: int) -> None:
        self._step, self._note = step, ""
        view = self._view = self._replay.view_at(step)
        self._odds: Analysis | None = None
        self.spotlight = self._replay.moves[step - 1].move.cell if step else None
        self._worker.cancel("replay odds")
        if self._shows_odds and view.status is mc.Status.PLAYING:
            self._worker.submit("replay odds", lambda: _analyze(view), self._show_odds, self.say)

    def _show_odds(self, analysis: "Analysis") -> None:
        self._odds = analysis


def _analyze(view: mc.View) -> "Analysis":
    from minecore.solver import analyze

    return analyze(view)
