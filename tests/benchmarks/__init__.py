"""Speed and memory, as ratios to a peer in the same run. See docs/benchmarks.md."""

import time
from typing import NamedTuple


class Figure(NamedTuple):
    """A measured `value`, with the bound that it must keep, if it has one."""

    name: str
    value: float
    detail: str = ""
    at_most: float | None = None
    at_least: float | None = None

    @property
    def missed(self):
        too_high = self.at_most is not None and self.value > self.at_most
        return too_high or (self.at_least is not None and self.value < self.at_least)


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def race(*works, rounds=5):
    """Each one's best time. They take turns, so that a busy moment hits them alike."""
    return [
        min(times)
        for times in zip(*[list(map(seconds, works)) for _ in range(rounds)], strict=True)
    ]
