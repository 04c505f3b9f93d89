"""The clock of a session that was given none: a fine one, which leaves out the computer's sleep.

A long gap between two readings may be sleep or a busy program, and only sleep is not played time.
The system tells them apart: it has one clock that runs on through sleep, and one that stops.
"""

import sys
import time

# The two clocks jitter against each other by far less than this many seconds.
_SHORTEST_SLEEP = 1.0


class SystemClock:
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


def _with_sleep() -> float:
    if sys.platform == "win32":
        # Before Python 3.13, `monotonic` moves in steps of 15.6 ms here.
        return time.perf_counter()
    return time.clock_gettime(getattr(time, "CLOCK_BOOTTIME", time.CLOCK_MONOTONIC))


def _without_sleep() -> float:
    if sys.platform == "win32":
        import ctypes

        ticks = ctypes.c_ulonglong()
        ctypes.windll.kernel32.QueryUnbiasedInterruptTime(ctypes.byref(ticks))
        return float(ticks.value) / 10_000_000
    return time.monotonic()
