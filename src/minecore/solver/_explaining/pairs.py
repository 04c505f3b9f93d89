"""What two numbers prove together, and the names that players give to it.

    a b c d     The 2 needs one mine more than the 1, and has just one cell of its own, d.
    . 1 2 .     So d is a mine, b and c hold the other, and the 1's own cell, a, is safe.

That is the whole rule: if a number needs as many more mines than another as it has cells of its
own, then those are mines and the other's own cells are safe. Two numbers prove nothing else that
one of them does not prove alone.
"""

from collections.abc import Mapping

from .._counting import Witness
from .steps import Deduction, Technique

_NAMES = {(1, 1): "1-1", (2, 1): "1-2"}
_ROWS = {"1-2-1": (1, 2, 1), "1-2-2-1": (1, 2, 2, 1)}


def by_pair(
    first: Witness, second: Witness, witnesses: Mapping[int, Witness], stride: int
) -> Deduction | None:
    """What follows if all of `first`'s own cells must be mines. `witnesses` are all, by index."""
    mines = _own(first, second)
    if first.need - second.need != len(mines):
        return None
    safe = _own(second, first)
    if not mines and not safe:
        return None
    side_by_side = abs(first.at - second.at) in (1, stride)
    pattern = _NAMES.get((first.need, second.need)) if side_by_side else None
    if pattern == "1-2" and (row := _by_row(second.at, first.at - second.at, witnesses)):
        return row
    shared = frozenset(first.cells) - mines, second.need
    return Deduction(Technique.TWO_NUMBERS, (first, second), safe, mines, pattern, (shared,))


def _by_row(start: int, along: int, witnesses: Mapping[int, Witness]) -> Deduction | None:
    """A 1-2 and its mirror image, whose two mines are all that the whole row needs."""
    for pattern, needs in _ROWS.items():
        places = range(start, start + along * len(needs), along)
        row = tuple(witnesses[at] for at in places if at in witnesses)
        if tuple(each.need for each in row) != needs:
            continue
        ends = _own(row[1], row[0]), _own(row[-2], row[-1])
        mines = ends[0] | ends[1]
        met = all(len(mines.intersection(each.cells)) == each.need for each in row)
        if met and len(ends[0]) == len(ends[1]) == 1:
            safe = frozenset(index for each in row for index in each.cells) - mines
            return Deduction(Technique.TWO_NUMBERS, tuple(sorted(row)), safe, mines, pattern)
    return None


def _own(witness: Witness, other: Witness) -> frozenset[int]:
    return frozenset(witness.cells).difference(other.cells)
