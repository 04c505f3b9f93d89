"""Time played, read from a clock and never counted in ticks."""

from collections.abc import Callable


class Stopwatch:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._banked = 0.0
        self._since: float | None = None

    def read(self) -> float:
        if self._since is None:
            return self._banked
        return self._banked + max(self._clock() - self._since, 0.0)

    def run(self) -> None:
        if self._since is None:
            self._since = self._clock()

    def stop_at(self, reading: float) -> None:
        self._banked, self._since = reading, None
