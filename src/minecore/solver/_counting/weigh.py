"""Joining the components through the board's total of mines.

If the components hold t of the M mines, the U free cells take the rest in C(U, M - t) ways. So each
layout of one component has an *outside weight*: in how many ways everything else can be filled.
That depends only on its number of mines. With 2 mines, 3 free cells and two components:

                   layouts with 0, 1 and 2 mines     outside weights
    the first             0   2   1                  3 + 3 = 6,  3 + 1 = 4,  1
    the second            1   1                      2 × 3 + 1 = 7,  2

Either row gives the total: 2 × 4 + 1 × 1 = 1 × 7 + 1 × 2 = 9. A box's tallies, weighed in the same
way and divided by that total, are the mines to expect in it.

>>> outside_weights([[0, 2, 1], [1, 1]], leftover=[3, 3, 1, 0])
(9, [[6, 4, 1], [7, 2]])
"""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from math import exp, log, nextafter, prod
from typing import NamedTuple

from .boxes import Box
from .polynomials import dot, multiply
from .sweep import Component

_LEAST, _MOST = nextafter(0.0, 1.0), nextafter(1.0, 0.0)


class Chances(NamedTuple):
    """Chances of a mine. One is exactly 0 or 1 only where the integer counts prove it."""

    boxes: list[tuple[Box, float]]
    free: float

    def by_cell(self) -> dict[int, float]:
        """The chance of each cell on the frontier."""
        return {index: chance for box, chance in self.boxes for index in box}


def span_of(components: Sequence[Component]) -> tuple[int, int]:
    """The fewest and the most mines that the components can hold."""
    fewest = sum([each.fewest for each in components])
    return fewest, fewest + sum([len(each.layouts) - 1 for each in components])


def varying(components: Sequence[Component]) -> list[Component]:
    """Those whose number of mines can vary. The others are independent of all the rest."""
    return [each for each in components if len(each.layouts) > 1]


def weigh(components: Sequence[Component], free: int, mines: int) -> Chances | None:
    """Exact chances, or `None` if no layout has that many mines."""
    fewest, most = span_of(components)
    joined = varying(components)
    leftover = leftover_weights(free, mines - fewest, most - fewest)
    total, outside = outside_weights([each.layouts for each in joined], leftover)
    if not total:
        return None
    boxes = []
    mines_in_free_cells = (mines - fewest) * total
    for each, weights in zip(joined, outside, strict=True):
        boxes += box_chances(each, weights)
        mines_in_free_cells -= dot(each.layouts, [n * weight for n, weight in enumerate(weights)])
    for each in components:
        if len(each.layouts) == 1:
            boxes += box_chances(each, [1])
    return Chances(boxes, _chance(mines_in_free_cells, total * free))


def steps_to_weigh(components: Sequence[Component], free: int) -> int:
    """About what `weigh` costs. It is quadratic in the span, on integers that grow with it too."""
    joined = varying(components)
    span = sum([len(each.layouts) - 1 for each in joined])
    count_bits = sum([max(each.layouts).bit_length() for each in joined])
    weight_bits = count_bits + span * free.bit_length()
    tallies = sum([len(each.boxes) * len(each.layouts) for each in joined])
    # The constants are fitted to timings, so that a step costs what one of the sweep does.
    return (span**2 * (count_bits + 500) // 256 + tallies) * weight_bits // 6_000


def outside_weights(
    layouts: Sequence[Sequence[int]], leftover: Sequence[int]
) -> tuple[int, list[list[int]]]:
    """The total weight, and the outside weights of each component, given its `layouts`."""
    products = [[1]]
    for each in layouts[:-1]:
        products.append(multiply(products[-1], each))
    outside = []
    # From the last component back, `later` weighs the mines of those before it.
    later = leftover
    for each in reversed(layouts):
        earlier = products.pop()
        outside.append([dot(earlier, later[extra:]) for extra in range(len(each))])
        later = [dot(each, later[extra : extra + len(each)]) for extra in range(len(earlier))]
    return later[0], outside[::-1]


@lru_cache(maxsize=64)
def leftover_weights(free: int, mines: int, span: int) -> tuple[int, ...]:
    """C(free, mines - taken), for `taken` from 0 to `span`, without their huge common factor."""
    first, last = max(0, mines - free), min(span, mines)
    weights = [0] * (span + 1)
    weight = prod(range(free - mines + first + 1, free - mines + last + 1))
    for taken in range(first, last + 1):
        weights[taken] = weight
        weight = weight * (mines - taken) // (free - mines + taken + 1)
    return tuple(weights)


def weigh_roughly(components: Sequence[Component], free: int, mines: int) -> Chances | None:
    """Chances in linear time, as if each further mine changed a layout's weight by one ratio.

    That is nearly true where there are many components, which is when `weigh` is too slow.
    """
    fewest, most = span_of(components)
    if not fewest <= mines <= most + free:
        return None
    down = 2**24
    up = max(round(_ratio(varying(components), free, mines - fewest) * down), 1)
    boxes = []
    for each in components:
        size = len(each.layouts)
        boxes += box_chances(each, [up**n * down ** (size - n) for n in range(size)])
    return Chances(boxes, up / (up + down))


def _ratio(components: Sequence[Component], free: int, extra_mines: int) -> float:
    """The ratio at which the mines to expect come to the total, found by bisection."""
    kinds = [
        (copies, [(extra, log(count)) for extra, count in enumerate(layouts) if count])
        for layouts, copies in Counter(tuple(each.layouts) for each in components).items()
    ]

    def expected_mines(log_ratio: float) -> float:
        total = free / (1 + exp(-log_ratio))
        for copies, logs in kinds:
            peak = max([count + log_ratio * extra for extra, count in logs])
            shares = [(extra, exp(count + log_ratio * extra - peak)) for extra, count in logs]
            mean = sum([extra * share for extra, share in shares]) / sum([s for _, s in shares])
            total += copies * mean
        return total

    low, high = -16.0, 16.0
    for _ in range(20):
        middle = (low + high) / 2
        low, high = (middle, high) if expected_mines(middle) < extra_mines else (low, middle)
    return exp(low)


def box_chances(component: Component, weights: Sequence[int]) -> list[tuple[Box, float]]:
    total = dot(component.layouts, weights)
    return [
        (box, _chance(dot(tally, weights), total * len(box)))
        for box, tally in zip(component.boxes, component.tallies, strict=True)
    ]


def _chance(part: int, whole: int) -> float:
    """`part / whole`, never rounded to 0 or 1."""
    if not part:
        return 0.0
    if part == whole:
        return 1.0
    chance = part / whole
    return chance if 0 < chance < 1 else _MOST if chance else _LEAST
