"""What a position is worth right after a guess, judged from its chances alone.

The weights come from a regression of wins on these features, over 90,000 Expert games. They are
shrunk towards plain survival of the next move, which played better than the fit itself.
"""

from math import prod

from .futures import Futures
from .stuck import Stuck

# For one, two, and more safe cells that can tell something.
_PROGRESS = 1.01, 1.035, 1.055
BEST_PROSPECT = _PROGRESS[-1]
# Safe cells may lead nowhere, and then the safest guess is due after all.
_STALLING = 0.25
# The next guess counts as a blend of the two safest, since a choice is worth something.
_SECOND_CHOICE = 0.42
# A position that needs a risky guess tends to need more of them.
_RISK_AVERSION = 1.15
_CELLS_TRIED_A_BOX = 4


def expected_prospect(stuck: Stuck, index: int, futures: Futures, to_beat: float) -> float:
    """The mean over the numbers that the guess can show, or 0 once that cannot pass `to_beat`."""
    shares = futures.shares()
    if len(shares) < 2:
        return 0
    judge = _Judge(stuck, index, futures)
    ceiling = BEST_PROSPECT
    for share, number in shares:
        ceiling -= share * (BEST_PROSPECT - judge.prospect(futures.chances(number)))
        if ceiling <= to_beat:
            return 0
    return ceiling


class _Judge:
    def __init__(self, stuck: Stuck, opened: int, futures: Futures) -> None:
        self._around, self._opened = stuck.around, opened
        self._groups, self._free = futures.groups, futures.free
        self._place = {cell: place for place, group in enumerate(self._groups) for cell in group}
        self._places_near: dict[int, list[int]] = {}

    def prospect(self, chances: list[float]) -> float:
        if self._free and not chances[-1]:
            return BEST_PROSPECT
        safe: list[list[float]] = []
        risks: list[float] = []
        lowest = None
        for place in sorted(range(len(self._groups)), key=chances.__getitem__):
            chance = chances[place]
            if chance == 1 or len(risks) >= 2:
                break
            if chance and lowest is None:
                lowest = chance
            for cell in self._groups[place][: _CELLS_TRIED_A_BOX if chance else 9]:
                near = [chances[other] for other in self._near(cell)]
                expected = sum(near)
                if not (_is_whole(expected) or _is_whole(expected + chance)):
                    if chance:
                        risks.append(chance)
                    else:
                        safe.append(near)
        if chances[-1] < 1:
            risks += [chances[-1]] * min(self._free, 2)
        risks = sorted(risks)[:2] or ([lowest] if lowest else [])
        if not risks:
            return BEST_PROSPECT
        first, second = risks[0], risks[-1]
        if not safe:
            return float((1 - first - _SECOND_CHOICE * (second - first)) ** _RISK_AVERSION)
        stalls = 1.0
        for near in safe:
            stalls *= 1 - prod([1 - risk for risk in near if risk < 1])
        return _PROGRESS[min(len(safe), len(_PROGRESS)) - 1] - _STALLING * stalls * first

    def _near(self, cell: int) -> list[int]:
        if cell not in self._places_near:
            near = [other for other in self._around[cell] if other != self._opened]
            self._places_near[cell] = [self._place.get(other, -1) for other in near]
        return self._places_near[cell]


def _is_whole(number: float) -> bool:
    return (number + 1e-7) % 1 < 2e-7
