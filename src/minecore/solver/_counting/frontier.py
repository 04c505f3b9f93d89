"""From witnesses to chances, within a budget of work that reads no clock.

Counting is hard in the worst case. A component that would pass the budget is cut into pieces, by
leaving out the witnesses between them. That only admits more layouts, so whatever is proven without
those witnesses is true with them. The chances become estimates, and `exact` becomes false.
"""

from functools import lru_cache
from typing import NamedTuple

from .errors import TooHardError
from .sweep import Component, Sweep
from .weigh import Chances, steps_to_weigh, weigh, weigh_roughly
from .witnesses import Witnesses, split

# In steps of the sweep. Each witness has an allowance, and the budget pays for what goes over it.
BUDGET = 1_500_000
_ALLOWANCE = 100
# A component that is too hard is halved while the budget has this much left for each of its
# witnesses. After that it goes straight to small pieces, since every attempt costs.
_WORTH_HALVING = 500
_SMALL_PIECE = 24
_LARGEST_COMPONENT = 2_000
_LARGEST_CACHED = 40


class Frontier(NamedTuple):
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
    steps = steps_to_weigh(components, free)
    if steps > max(budget - work, 0) + _ALLOWANCE * len(witnesses):
        return Frontier(
            components, free, mines, weigh_roughly(components, free, mines), False, work
        )
    return Frontier(components, free, mines, weigh(components, free, mines), exact, work + steps)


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
        else:
            exact, half = False, len(group) // 2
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
