"""Time played, read from a clock and never counted in ticks."""

from collections.abc import Callable
from typing import TypeAlias

from .system_clock import SystemClock

Clock: TypeAlias = Callable[[], float]


class Stopwatch:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        # The seconds banked, and since when it runs. One value, so that any thread may read it.
        self._state: tuple[float, float | None] = 0.0, None
        self._sleeps_seen = 0

    def read(self) -> float:
        banked, since = self._state
        return banked if since is None else banked + max(self._clock() - since, 0.0)

    def run(self) -> None:
        banked, since = self._state
        if since is None:
            self._state = banked, self._clock()
            self.has_slept()

    def stop_at(self, reading: float) -> None:
        self._state = reading, None

    def has_slept(self) -> bool:
        """Whether the computer has slept since this was last asked, or the watch was started."""
        seen = self._sleeps_seen
        if isinstance(self._clock, SystemClock):
            self._sleeps_seen = self._clock.sleeps
        return self._sleeps_seen != seen
