"""Joining the counts of separate components through the board's total of mines."""

from collections.abc import Sequence
from functools import lru_cache
from math import exp, log, nextafter, prod
from operator import mul
from typing import NamedTuple

from .sweep import Box, Counts

_LEAST, _MOST = nextafter(0.0, 1.0), nextafter(1.0, 0.0)


class Chances(NamedTuple):
    """Chances of a mine. One is exactly 0 or 1 only where the integer counts prove it."""

    boxes: list[tuple[Box, float]]
    # For a cell that touches no number.
    free: float
    # In proportion to the number of layouts, among results for the same `span`.
    weight: int

    def by_cell(self) -> dict[int, float]:
        """The chance of each cell that touches a number."""
        return {index: chance for box, chance in self.boxes for index in box}


def span_of(components: Sequence[Counts]) -> tuple[int, int]:
    """The fewest and the most mines that the components can hold."""
    fewest = sum([each.fewest for each in components])
    return fewest, fewest + sum([len(each.layouts) - 1 for each in components])


def weigh(
    components: Sequence[Counts], free: int, mines: int, span: tuple[int, int] | None = None
) -> Chances | None:
    """Exact chances, with `free` cells sharing the mines left over. `None` if no layout fits."""
    fewest, most = span_of(components)
    low, high = span or (fewest, most)
    weights: Sequence[int] = _leftover_weights(free, mines, low, high)[
        fewest - low : most - low + 1
    ]
    prefixes = [[1]]
    for each in components:
        prefixes.append(convolve(prefixes[-1], each.layouts))
    by_mines = list(map(mul, prefixes.pop(), weights))
    total = sum(by_mines)
    if not total:
        return None
    left_over = sum(map(mul, by_mines, range(mines - fewest, mines - most - 1, -1)))
    boxes: list[tuple[Box, float]] = []
    for each in reversed(components):
        before = prefixes.pop()
        size = len(each.layouts)
        if size == 1:
            own = [total // each.layouts[0]]
        else:
            own = [sum(map(mul, before, weights[extra:])) for extra in range(size)]
        boxes += _box_chances(each, own, total)
        if prefixes:
            weights = [
                sum(map(mul, each.layouts, weights[extra : extra + size]))
                for extra in range(len(before))
            ]
    return Chances(boxes, _chance(left_over, total * free), total)


def weigh_roughly(components: Sequence[Counts], free: int, mines: int) -> Chances | None:
    """Chances in linear time, as if each further mine changed a layout's weight by one ratio."""
    fewest, most = span_of(components)
    if not fewest <= mines <= most + free:
        return None
    logs = [[log(count) if count else -1e9 for count in each.layouts] for each in components]

    def expected_mines(tilt: float) -> float:
        total = fewest + free / (1 + exp(-tilt))
        for counts in logs:
            tilted = [count + tilt * extra for extra, count in enumerate(counts)]
            peak = max(tilted)
            shares = [exp(value - peak) for value in tilted]
            total += sum(map(mul, shares, range(len(shares)))) / sum(shares)
        return total

    low, high = -16.0, 16.0
    for _ in range(20):
        middle = (low + high) / 2
        low, high = (middle, high) if expected_mines(middle) < mines else (low, middle)
    up, down = max(round(exp(low) * 2**24), 1), 2**24
    boxes: list[tuple[Box, float]] = []
    for each in components:
        size = len(each.layouts)
        own = [up**extra * down ** (size - extra) for extra in range(size)]
        boxes += _box_chances(each, own, sum(map(mul, own, each.layouts)))
    return Chances(boxes, up / (up + down), 1)


def convolve(first: Sequence[int], second: Sequence[int]) -> list[int]:
    result = [0] * (len(first) + len(second) - 1)
    for offset, factor in enumerate(second):
        for place, count in enumerate(first, offset):
            result[place] += count * factor
    return result


def _box_chances(counts: Counts, weights: list[int], total: int) -> list[tuple[Box, float]]:
    return [
        (box, _chance(sum(map(mul, tally, weights)), total * len(box)))
        for box, tally in zip(counts.boxes, counts.tallies, strict=True)
    ]


def _chance(part: int, whole: int) -> float:
    if not part:
        return 0.0
    if part == whole:
        return 1.0
    chance = part / whole
    return chance if 0 < chance < 1 else _MOST if chance else _LEAST


@lru_cache(maxsize=64)
def _leftover_weights(free: int, mines: int, fewest: int, most: int) -> tuple[int, ...]:
    """`comb(free, mines - used)` for each number used, without their huge common factor."""
    first, last = max(fewest, mines - free), min(most, mines)
    weights = [0] * (most - fewest + 1)
    weight = prod(range(free - mines + first + 1, free - mines + last + 1))
    for used in range(first, last + 1):
        weights[used - fewest] = weight
        weight = weight * (mines - used) // (free - mines + used + 1)
    return tuple(weights)
