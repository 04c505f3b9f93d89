"""From witnesses to chances: counting each component, and joining them through the total of mines.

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

Counting is hard in the worst case, so it has a budget of work, which reads no clock. A component
that would pass it is cut into pieces, by leaving out the witnesses between them. That only admits
more layouts, so whatever is proven without those witnesses is true with them. The chances become
estimates, and `exact` becomes false.
"""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from math import exp, log, nextafter, prod
from typing import NamedTuple

from .sweep import Component, Sweep, TooHardError, dot, multiply
from .witnesses import Box, Witnesses, split

# In steps of the sweep. Each witness has an allowance, and the budget pays for what goes over it.
BUDGET = 1_500_000
_ALLOWANCE = 100
# Callers leave further witnesses out, which bounds the time and the memory on the largest boards.
MOST_WITNESSES = 50_000
# A component that is too hard is halved while the budget has this much left for each of its
# witnesses. After that it goes straight to small pieces, since every attempt costs.
_WORTH_HALVING = 500
_SMALL_PIECE = 24
_LARGEST_COMPONENT = 2_000
_LARGEST_CACHED = 40
_LEAST, _MOST = nextafter(0.0, 1.0), nextafter(1.0, 0.0)


class Chances(NamedTuple):
    """Chances of a mine. One is exactly 0 or 1 only where the integer counts prove it."""

    boxes: list[tuple[Box, float]]
    free: float

    def by_cell(self) -> dict[int, float]:
        """The chance of each cell on the frontier."""
        return {index: chance for box, chance in self.boxes for index in box}


class Frontier(NamedTuple):
    """All the components, counted and joined through the total."""

    components: list[Component]
    # How many unknown cells are in no component, and how many mines all the unknown cells hold.
    free: int
    mines: int
    # `None` if no layout has that many mines.
    chances: Chances | None
    exact: bool
    work: int


def count_frontier(
    witnesses: Witnesses, unknown: int, mines: int, budget: int = BUDGET
) -> Frontier:
    """The chances of `mines` among `unknown` cells. It may raise `UnmetError`."""
    components, exact, work = count_components(witnesses, budget)
    free = unknown - sum([len(box) for each in components for box in each.boxes])
    steps = _steps_to_weigh(components, free)
    if steps > max(budget - work, 0) + _ALLOWANCE * len(witnesses):
        return Frontier(
            components, free, mines, _weigh_roughly(components, free, mines), False, work
        )
    return Frontier(components, free, mines, _weigh(components, free, mines), exact, work + steps)


def count_components(witnesses: Witnesses, budget: int) -> tuple[list[Component], bool, int]:
    """The components, whether they hold every witness, and the work done."""
    components, exact, work = [], True, 0
    pending = sorted(split(witnesses), key=len, reverse=True)
    while pending:
        group = pending.pop()
        allowance = _ALLOWANCE * len(group)
        count = _count_cached if len(group) <= _LARGEST_CACHED else _count
        # A failed attempt must leave something for the pieces.
        component, steps = count(group, allowance + budget * 2 // 3)
        work += steps
        budget = max(budget - max(steps - allowance, 0), 0)
        if component:
            components.append(component)
            continue
        exact = False
        if half := len(group) // 2:
            is_worth_it = budget > _WORTH_HALVING * len(group)
            pending += split(group, half if is_worth_it else min(half, _SMALL_PIECE))
    return components, exact, work


def _count(group: Witnesses, limit: int) -> tuple[Component | None, int]:
    """The component, or `None` if it is too hard, and the work done."""
    if len(group) > _LARGEST_COMPONENT:
        return None, 0
    try:
        sweep = Sweep(group, limit)
        return sweep.count(), sweep.work
    except TooHardError:
        return None, limit


# A move changes few components. The work is cached too, so no result depends on the cache.
_count_cached = lru_cache(maxsize=512)(_count)


def certain_cells(components: Sequence[Component]) -> tuple[list[int], list[int]]:
    """The cells that are safe whatever the total, and those that are mines."""
    safe: list[int] = []
    mines: list[int] = []
    for each in components:
        layouts = sum(each.layouts)
        for box, tally in zip(each.boxes, each.tallies, strict=True):
            if not any(tally):
                safe += box
            elif sum(tally) == layouts * len(box):
                mines += box
    return safe, mines


def span_of(components: Sequence[Component]) -> tuple[int, int]:
    """The fewest and the most mines that the components can hold."""
    fewest = sum([each.fewest for each in components])
    return fewest, fewest + sum([len(each.layouts) - 1 for each in components])


def varying(components: Sequence[Component]) -> list[Component]:
    """Those whose number of mines can vary. The others are independent of all the rest."""
    return [each for each in components if len(each.layouts) > 1]


def _weigh(components: Sequence[Component], free: int, mines: int) -> Chances | None:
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
        boxes += _box_chances(each, weights)
        mines_in_free_cells -= dot(each.layouts, [n * weight for n, weight in enumerate(weights)])
    for each in components:
        if len(each.layouts) == 1:
            boxes += _box_chances(each, [1])
    return Chances(boxes, _chance(mines_in_free_cells, total * free))


def _steps_to_weigh(components: Sequence[Component], free: int) -> int:
    """About what `_weigh` costs. It is quadratic in the span, on integers that grow with it too."""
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


def _weigh_roughly(components: Sequence[Component], free: int, mines: int) -> Chances | None:
    """Chances in linear time, as if each further mine changed a layout's weight by one ratio.

    That is nearly true where there are many components, which is when `_weigh` is too slow.
    """
    fewest, most = span_of(components)
    if not fewest <= mines <= most + free:
        return None
    down = 2**24
    up = max(round(_ratio(varying(components), free, mines - fewest) * down), 1)
    boxes = []
    for each in components:
        size = len(each.layouts)
        boxes += _box_chances(each, [up**n * down ** (size - n) for n in range(size)])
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


def _box_chances(component: Component, weights: Sequence[int]) -> list[tuple[Box, float]]:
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
