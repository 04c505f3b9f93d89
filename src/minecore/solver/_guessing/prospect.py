"""What a position is worth right after a guess, judged from its chances alone.

That worth, its *prospect*, is about the chance of surviving the next move. Say that a guess is 80%
safe. Half the time it then shows a 1, which proves a cell safe: a prospect of about 1. Otherwise
the next guess is 70% safe: about 0.7. So the guess scores 0.8 × (0.5 × 1 + 0.5 × 0.7) = 0.68.
"""

from math import prod
from typing import NamedTuple

from .futures import Futures
from .stuck import Stuck

_CELLS_TRIED_A_BOX = 4


class Weights(NamedTuple):
    """How a prospect differs from plain survival. `tests/benchmarks/_fitting.py` fits them."""

    # For one, two, and more safe cells that can tell something. No prospect is above the last.
    one_safe: float = 1.01
    two_safe: float = 1.035
    many_safe: float = 1.055
    # Safe cells may lead nowhere, and then the safest guess is due after all.
    stalling: float = 0.25
    # The next guess counts as a blend of the two safest, since a choice is worth something.
    second_choice: float = 0.42
    # A position that needs a risky guess tends to need more of them.
    risk_aversion: float = 1.15


WEIGHTS = Weights()


class Prospects:
    """Judges the futures of the guess at `guess`."""

    def __init__(self, stuck: Stuck, guess: int, futures: Futures, weights: Weights) -> None:
        self._around, self._guess = stuck.around, guess
        self._futures, self._weights = futures, weights
        self._place = {cell: place for place, box in enumerate(futures.boxes) for cell in box}
        self._places_near: dict[int, list[int]] = {}

    def mean(self, to_beat: float) -> float:
        """Over the numbers that the guess can show. It is 0 if it is dead, or not `to_beat`."""
        shares = self._futures.shares()
        if len(shares) < 2:
            return 0
        ceiling = best = self._weights.many_safe
        for share, number in shares:
            ceiling -= share * (best - self._prospect(self._futures.chances(number)))
            if ceiling <= to_beat:
                return 0
        return ceiling

    def _prospect(self, chances: list[float]) -> float:
        weights = self._weights
        if self._futures.free and not chances[-1]:
            return weights.many_safe
        safe, risks = self._next_moves(chances)
        if not risks:
            return weights.many_safe
        first, second = risks[0], risks[-1]
        if not safe:
            survival = 1 - first - weights.second_choice * (second - first)
            return float(survival**weights.risk_aversion)
        # A safe cell is taken to lead on only if no undecided neighbour is a mine.
        stalls = prod([1 - prod([1 - risk for risk in near if risk < 1]) for near in safe])
        progress = (weights.one_safe, weights.two_safe, weights.many_safe)[min(len(safe), 3) - 1]
        return progress - weights.stalling * stalls * first

    def _next_moves(self, chances: list[float]) -> tuple[list[list[float]], list[float]]:
        """The chances round each safe cell, and the risks of the two safest guesses.

        Cells that seem dead are passed over: those with a whole number of mines to expect round
        them.
        """
        boxes = self._futures.boxes
        safe: list[list[float]] = []
        risks: list[float] = []
        lowest = None
        for place in sorted(range(len(boxes)), key=chances.__getitem__):
            chance = chances[place]
            if chance == 1 or len(risks) >= 2:
                break
            if chance and lowest is None:
                lowest = chance
            for cell in boxes[place][:_CELLS_TRIED_A_BOX] if chance else boxes[place]:
                near = [chances[other] for other in self._near(cell)]
                expected = sum(near)
                if not (_is_whole(expected) or _is_whole(expected + chance)):
                    if chance:
                        risks.append(chance)
                    else:
                        safe.append(near)
        if chances[-1] < 1:
            risks += [chances[-1]] * min(self._futures.free, 2)
        return safe, sorted(risks)[:2] or ([lowest] if lowest else [])

    def _near(self, cell: int) -> list[int]:
        """Where its neighbours' chances stand. That of a free cell is the last."""
        if cell not in self._places_near:
            near = [other for other in self._around[cell] if other != self._guess]
            self._places_near[cell] = [self._place.get(other, -1) for other in near]
        return self._places_near[cell]


def _is_whole(number: float) -> bool:
    return (number + 1e-7) % 1 < 2e-7
