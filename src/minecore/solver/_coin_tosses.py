"""Guesses that nothing can avoid, and cells that may yet turn into one."""

from collections.abc import Iterator
from itertools import islice

from minecore._core.masks import bits

from ._solve import given, solve
from ._stuck import Stuck
from ._sweep import UnmetError

_MOST_MISSING_MINES = 2
_NEGLIGIBLE = 0.02
_MOST_THREATS = 24


def unavoidable_guess(stuck: Stuck) -> int | None:
    """A cell whose risk must be paid whatever else is opened. Paying now may tell something."""
    partners: dict[int, list[int]] = {}
    for witness in stuck.witnesses:
        if len(witness.cells) == 2 and witness.need == 1:
            first, second = witness.cells
            partners.setdefault(first, []).append(second)
            partners.setdefault(second, []).append(first)
    while partners:
        # A chain of pairs has two layouts, each with one side mined.
        chain = [next(iter(partners))]
        sides = {chain[0]: 1}
        for index in chain:
            for other in partners.pop(index):
                if other not in sides:
                    sides[other] = -sides[index]
                    chain.append(other)
        if _indistinguishable(stuck, sides):
            return min(chain)
    # Two cells that look alike and are not both mines are a coin toss, or else both safe.
    for witness in stuck.witnesses:
        for index in witness.cells if witness.need == 1 else ():
            for other in index + 1, index + stuck.grid.stride:
                if other in witness.cells and _indistinguishable(stuck, {index: 1, other: -1}):
                    return index
    return None


def _indistinguishable(stuck: Stuck, sides: dict[int, int]) -> bool:
    """Whether the mine count, and every cell that is open or may open, sees both sides alike."""
    seen: dict[int, int] = {}
    for index, side in sides.items():
        for other in (*stuck.around[index], *(each.at for each in stuck.touching[index])):
            if other not in sides:
                seen[other] = seen.get(other, 0) + side
    return not sum(sides.values()) and not any(seen.values())


def threats(stuck: Stuck, layouts: int) -> dict[int, float]:
    """For each cell, the chance of a loss to a later coin toss that opening it now heads off."""
    found: dict[int, float] = {}
    size = stuck.undecided.bit_count()
    for first, second, walls in islice(_possible_tosses(stuck), _MOST_THREATS):
        mines = {second, *walls}
        if max(map(stuck.safety, (first, *mines))) > 1 - _NEGLIGIBLE:
            continue
        witnesses = given(stuck.witnesses, {first}, mines)
        if witnesses is None:
            continue
        left = stuck.mines - len(mines)
        try:
            chance = solve(witnesses, size - len(mines) - 1, left).layouts(left) / layouts
        except UnmetError:
            continue
        for index in first, *mines:
            found[index] = found.get(index, 0) + chance
    return found


def _possible_tosses(stuck: Stuck) -> Iterator[tuple[int, int, list[int]]]:
    """Pairs of cells, and the few others that would wall them in if they were mines."""
    stride = stuck.grid.stride
    for along, across in (1, stride), (stride, 1):
        in_sight = stuck.opened | stuck.opened << across | stuck.opened >> across
        pairs = stuck.undecided & stuck.undecided >> along
        pairs &= ~(in_sight << along | in_sight >> 2 * along)
        # Leave out the open field, where most pairs are, without looking at each.
        line = stuck.undecided & stuck.undecided << across & stuck.undecided >> across
        for first in bits(pairs & ~(line << along | line >> 2 * along)):
            ends = first - along, first + 2 * along
            walls = [end + side for end in ends for side in (-across, 0, across)]
            walls = [index for index in walls if index in stuck]
            if len(walls) <= _MOST_MISSING_MINES:
                yield first, first + along, walls
