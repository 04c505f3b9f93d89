"""Finding the places where a coin toss could arise.

A *swap* is two sets of cells whose mines could change places with no open number the wiser:

    a b * .      The star is a proven mine. The numbers need one more in a or b, and only s can
    1 3 s .      still tell which. So s is the swap's *seal*: if it is a mine too, then a coin must
    0 1 . .      be tossed.

>>> from minecore.solver._counting import count_position
>>> from minecore.solver._guessing import settled
>>> view = mc.View.from_rows(["....", "13..", "01.."], mines=4)
>>> likely_swaps(Stuck(count_position(settled(view))))[0]
Swap(estimate=0.5, first=frozenset({0}), second=frozenset({1}), seals=frozenset({10}))
"""

from collections.abc import Callable, Iterable, Iterator
from math import prod, sqrt
from typing import NamedTuple, TypeAlias

from minecore._core import bits

from .._counting import Witness, line_through
from .stuck import Stuck

# For each cell of a swap: 1 if it is in the first set, and -1 if it is in the second.
Sides: TypeAlias = dict[int, int]

_LEAST_ESTIMATE = 0.02
_LONGEST_CHAIN = 6
# A cell with more free neighbours would need too many seals.
_MOST_FREE_NEIGHBOURS = 3
_MOST_STEPS = 600


class Swap(NamedTuple):
    # Roughly how likely it is to end in a coin toss, as if all its cells were independent.
    estimate: float
    first: frozenset[int]
    second: frozenset[int]
    seals: frozenset[int]


def likely_swaps(stuck: Stuck) -> list[Swap]:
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


def told_apart_by(sides: Sides, near: Callable[[int], Iterable[int]]) -> list[int]:
    """The other cells that are `near` more of one set than of the other."""
    seen: dict[int, int] = {}
    for index, side in sides.items():
        for other in near(index):
            seen[other] = seen.get(other, 0) + side
    return [index for index, balance in seen.items() if balance and index not in sides]


def _pairs_and_squares(stuck: Stuck) -> Iterator[Sides]:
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


def _chains(stuck: Stuck) -> Iterator[Sides]:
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
        elif len(sides) < _LONGEST_CHAIN and len(growing) < _MOST_STEPS + len(hemmed_in):
            witness = min(balances, key=lambda each: len(each.cells))
            side, lowest = -1 if balances[witness] > 0 else 1, min(sides)
            for index in witness.cells:
                if index > lowest and index in hemmed_in and index not in sides:
                    later = balances.copy()
                    for each in touching[index]:
                        if balance := later.pop(each, 0) + side:
                            later[each] = balance
                    growing.append((sides | {index: side}, later))
