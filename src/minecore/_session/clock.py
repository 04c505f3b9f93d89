"""Time played, read from a clock and never counted in ticks.

A long gap between two readings may be the computer's sleep or a busy program, and only sleep is not
played time. The system tells them apart: it has one clock that runs on through sleep, and one that
stops.
"""

import sys
import time
from collections.abc import Callable
from typing import TypeAlias

from minecore._core import brief

if sys.platform == "win32":
    import ctypes

Clock: TypeAlias = Callable[[], float]

# The system's two clocks jitter against each other by far less than this many seconds.
_SHORTEST_SLEEP = 1.0


class Stopwatch:
    """The seconds of one game."""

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


class SystemClock:
    """The clock of a session that was given none. It leaves out the `sleeps`, and counts them."""

    def __init__(self) -> None:
        self.sleeps = 0
        self._asleep = self._read()[1]

    def __call__(self) -> float:
        now, asleep = self._read()
        if asleep - self._asleep > _SHORTEST_SLEEP:
            self._asleep = asleep
            self.sleeps += 1
        return now - self._asleep

    @staticmethod
    def _read() -> tuple[float, float]:
        # In this order, a delay between the two cannot look like sleep.
        now = _with_sleep()
        return now, now - _without_sleep()


def as_clock(clock: Clock | None) -> Clock:
    """The caller's clock, or else the system's."""
    if clock is not None and not callable(clock):
        raise TypeError(f"clock must be a function that returns seconds, not {brief(clock)}")
    return clock or SystemClock()


def _with_sleep() -> float:
    if sys.platform == "win32":
        # Before Python 3.13, `monotonic` moves in steps of 15.6 ms here.
        return time.perf_counter()
    return time.clock_gettime(getattr(time, "CLOCK_BOOTTIME", time.CLOCK_MONOTONIC))


def _without_sleep() -> float:
    if sys.platform == "win32":
        ticks = ctypes.c_ulonglong()
        ctypes.windll.kernel32.QueryUnbiasedInterruptTime(ctypes.byref(ticks))
        return float(ticks.value) / 10_000_000
    return time.monotonic()
