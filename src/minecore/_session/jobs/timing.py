"""The clock."""

from minecore._core import Event, Reset, ResetCause

from ..protocols import Timing
from ..round import Pause
from ..state import SessionState

_WARNING_SECONDS = 10


class TimingJob(SessionState, Timing):
    @property
    def started(self) -> bool:
        return self._round.started

    @property
    def paused(self) -> bool:
        return self._round.paused

    @property
    def elapsed(self) -> float:
        return self._round.elapsed

    @property
    def time_left(self) -> float | None:
        return self._round.time_left

    @property
    def time_is_short(self) -> bool:
        current = self._round
        left = current.time_left
        if left is None or not current.started:
            return False
        return left <= (0 if current.is_over else _WARNING_SECONDS)

    def tick(self) -> list[Event]:
        with self._turn:
            current = self._round
            events = self._apply_limit(current.elapsed)
            is_racing = current.started and current.time_left is not None
            if (
                current.watch.has_slept()
                and is_racing
                and not current.paused
                and not current.is_over
            ):
                current.set_pause(Pause.SLEEP)
                return [Reset(ResetCause.PAUSE)]
            return events

    def pause(self) -> list[Event]:
        with self._turn:
            current = self._round
            events, was_paused = self._apply_limit(current.elapsed), current.paused
            if current.is_over:
                return events
            current.set_pause(Pause.ASKED)
            return [] if was_paused else [Reset(ResetCause.PAUSE)]

    def resume(self) -> list[Event]:
        with self._turn:
            if not self._round.paused:
                return []
            self._round.set_pause(None)
            return [Reset(ResetCause.RESUME)]
