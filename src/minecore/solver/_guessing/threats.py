"""The risk that lies further ahead: coin tosses that a game may yet come to.

A *swap* is two sets of cells whose mines could change places with no open number the wiser:

    a b * .      The star is a proven mine. The numbers need one more in a or b, and only s can
    1 3 s .      still tell which. So s is the swap's *seal*: if it is a mine too, then a coin must
    0 1 . .      be tossed.

>>> from minecore.solver._counting import Position, count_position
>>> view = mc.View.from_rows(["....", "13..", "01.."], mines=4)
>>> likely_swaps(GuessPosition(count_position(Position.of(view).settled())))[0]
Swap(estimate=0.5, first=frozenset({0}), second=frozenset({1}), seals=frozenset({10}))

A swap is a *threat* in the layouts that mine all its seals and just one of its sets. Those are
counted exactly. A guess that turns out safe in a swap, or on one of its seals, has ended that
threat, and this often pays for a greater risk now. Other guesses make it more or less likely.

Say that a threat is in 40% of the layouts, and so costs a fifth of all wins. Then a guess that is
70% safe and ends it, beats one that is 80% safe and leaves it: 0.8 × (1 - 0.4 / 2) is only 0.64.
"""

from collections.abc import Iterator
from contextlib import suppress
from math import prod, sqrt
from typing import NamedTuple

from minecore._core import bits

from .._counting import Frontier, UnmetError, Witness, count_frontier, given, how_many, line_through
from .coin_tosses import GuessPosition, Sides, told_apart_by

_LEAST_ESTIMATE = 0.02
_LONGEST_CHAIN = 6
# A cell with more free neighbours would need too many seals.
_MOST_FREE_NEIGHBOURS = 3
_MOST_CHAINS_GROWN = 600
_MOST_THREATS = 8
# In steps of the sweep, for all the threats of one position.
_BUDGET = 30_000


class Swap(NamedTuple):
    # Roughly how likely it is to end in a coin toss, as if all its cells were independent.
    estimate: float
    first: frozenset[int]
    second: frozenset[int]
    seals: frozenset[int]


def likely_swaps(stuck: GuessPosition) -> list[Swap]:
    """Those at the frontier that may well be sealed, likeliest first."""
    swaps = {}
    for sides in (*_pairs_and_squares(stuck), *_chains(stuck)):
        seals = told_apart_by(sides, stuck.around.__getitem__)
        chances = list(map(stuck.chance, sides))
        # On the frontier, the numbers tie the cells together.
        mined = min(chances) if stuck.chances.keys() >= sides.keys() else sqrt(prod(chances))
        estimate = 2 * mined * prod(map(stuck.chance, seals))
        if estimate > _LEAST_ESTIMATE:
            cells = frozenset(sides)
            first = frozenset([index for index in sides if sides[index] > 0])
            swaps[cells] = Swap(estimate, first, cells - first, frozenset(seals))
    return sorted(swaps.values(), key=lambda swap: -swap.estimate)


def _pairs_and_squares(stuck: GuessPosition) -> Iterator[Sides]:
    """Two cells with no number off either end, and 2 × 2 cells with none off any corner."""
    opened, down = stuck.opened, stuck.grid.stride
    near = stuck.grid.spread(stuck.undecided ^ stuck.free) & stuck.undecided
    for along, across in (1, down), (down, 1):
        beside = line_through(opened, across)
        told = (beside << along) | (beside >> (2 * along))
        for index in bits(near & (near >> along) & ~told):
            yield {index: 1, index + along: -1}
    two_wide = near & (near >> 1)
    beside = (opened << 1) | (opened >> 2)
    told = (beside << down) | (beside >> (2 * down))
    for index in bits(two_wide & (two_wide >> down) & ~told):
        yield {index: 1, index + 1: -1, index + down: -1, index + down + 1: 1}


def _chains(stuck: GuessPosition) -> Iterator[Sides]:
    """While a number sees more of one set, one of its cells joins the other."""
    chances, touching = stuck.chances, stuck.touching
    hemmed_in = {
        index for index in chances if stuck.free_neighbours(index) <= _MOST_FREE_NEIGHBOURS
    }
    growing: list[tuple[Sides, dict[Witness, int]]] = [
        ({index: 1}, dict.fromkeys(touching[index], 1)) for index in sorted(hemmed_in)
    ]
    # The list grows as it is read, so the short chains come first.
    for sides, balances in growing:
        if not balances:
            if not sum(sides.values()):
                yield sides
        elif len(sides) < _LONGEST_CHAIN and len(growing) < _MOST_CHAINS_GROWN + len(hemmed_in):
            witness = min(balances, key=lambda each: len(each.cells))
            side, lowest = -1 if balances[witness] > 0 else 1, min(sides)
            for index in witness.cells:
                if index > lowest and index in hemmed_in and index not in sides:
                    later = balances.copy()
                    for each in touching[index]:
                        if balance := later.pop(each, 0) + side:
                            later[each] = balance
                    growing.append((sides | {index: side}, later))


class _Threat(NamedTuple):
    share: float
    # The chances of a mine in those layouts. A cell that would end the threat has 1.
    chances: dict[int, float]
    free_chance: float


class Threats:
    """The likeliest threats of one position, as many as its budget pays for."""

    def __init__(self, stuck: GuessPosition, frontier: Frontier) -> None:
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


def _counted(stuck: GuessPosition, swap: Swap, layouts: int) -> _Threat | None:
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
