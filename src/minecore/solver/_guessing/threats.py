"""The risk that lies further ahead: coin tosses that a game may yet come to.

Each of the `swaps` is a *threat* in the layouts that mine all its seals and just one of its sets.
Those are counted exactly. A guess that turns out safe in a swap, or on one of its seals, has ended
that threat, and this often pays for a greater risk now. Other guesses make it more or less likely.

Say that a threat is in 40% of the layouts, and so costs a fifth of all wins. Then a guess that is
70% safe and ends it, beats one that is 80% safe and leaves it: 0.8 × (1 - 0.4 / 2) is only 0.64.
"""

from contextlib import suppress
from math import prod
from typing import NamedTuple

from .._counting import Frontier, UnmetError, count_frontier, given, how_many
from .stuck import Stuck
from .swaps import Swap, likely_swaps

_MOST_THREATS = 8
# In steps of the sweep, for all the threats of one position.
_BUDGET = 30_000


class _Threat(NamedTuple):
    share: float
    # The chances of a mine in those layouts. A cell that would end the threat has 1.
    chances: dict[int, float]
    free_chance: float


class Threats:
    def __init__(self, stuck: Stuck, frontier: Frontier) -> None:
        self._stuck = stuck
        affordable = min(_BUDGET // (1 + frontier.work), _MOST_THREATS)
        swaps = likely_swaps(stuck)[:affordable] if affordable else []
        layouts = how_many(frontier) if swaps else 0
        self._threats = [each for swap in swaps if (each := _counted(stuck, swap, layouts))]

    def survival(self, index: int) -> float:
        """The chance to come through them all, if the cell at `index` is safe."""
        safety = self._stuck.safety(index)
        return prod(
            [
                1 - share * (1 - chances.get(index, free_chance)) / safety / 2
                for share, chances, free_chance in self._threats
            ]
        )


def _counted(stuck: Stuck, swap: Swap, layouts: int) -> _Threat | None:
    mined = swap.first | swap.seals
    witnesses = given(stuck.witnesses, swap.second, mined)
    if witnesses is None or len(mined) > stuck.mines:
        return None
    unknown = stuck.undecided.bit_count() - len(mined) - len(swap.second)
    with suppress(UnmetError):
        frontier = count_frontier(witnesses, unknown, stuck.mines - len(mined), _BUDGET)
        if frontier.exact and frontier.chances:
            chances = frontier.chances.by_cell() | dict.fromkeys(mined | swap.second, 1.0)
            # As many layouts again mine the second set.
            return _Threat(2 * how_many(frontier) / layouts, chances, frontier.chances.free)
    return None
