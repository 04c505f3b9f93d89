"""Deductions from one, two or three numbers, each of which remembers what it stands on.

One number proves its cells if it has all its mines, or needs them all. A `Prover` works in rounds,
and looks only at the numbers that the last round changed, so a long chain costs its length:

    1 a 1 b     Round 1: the first 1 touches only a, so a is a mine.
                Round 2: the second 1 has its mine, so b is safe. That stands on round 1.

Two numbers have just one rule. If a number needs as many more mines than another as it has cells of
its own, then those are mines and the other's own cells are safe:

    a b c d     The 2 needs one mine more than the 1, and has just one cell of its own, d.
    . 1 2 .     So d is a mine, b and c hold the other, and the 1's own cell, a, is safe.

A *trio* is that rule between one number, the *hub*, and two others added together. Most proofs that
take many numbers go this way, and unlike a bare contradiction they can be shaded on the board:

    a 1 b 2 c 1 d     The 2 needs as many mines as both 1s together, and has no cell of its own.
                      So it takes both their mines, in b and c, and a and d are safe.
"""

from collections.abc import Iterable, Mapping, Set
from itertools import combinations

import attrs

from minecore._core import Rank

from .._counting import Witness, Witnesses, by_cell

_NAMES = {(1, 1): "1-1", (2, 1): "1-2"}
_ROWS = {"1-2-1": (1, 2, 1), "1-2-2-1": (1, 2, 2, 1)}


class Technique(Rank):
    """The kinds of argument, simplest first.

    >>> str(max(Technique.ONE_NUMBER, Technique.TWO_NUMBERS))
    'two numbers'
    """

    ONE_NUMBER = 1
    TWO_NUMBERS = 2
    MANY_NUMBERS = 3
    MINE_COUNT = 4
    GUESS = 5


@attrs.frozen(eq=False)
class Deduction:
    """By `technique`, the `witnesses` prove `safe` cells and `mines`. Cells are indexes here.

    The witnesses are as they stood then, without the cells that were already proven.
    """

    technique: Technique
    witnesses: Witnesses
    safe: frozenset[int] = frozenset()
    mines: frozenset[int] = frozenset()
    pattern: str | None = None
    # Cells that hold exactly so many mines, where the argument goes by way of them.
    groups: tuple[tuple[frozenset[int], int], ...] = ()

    @property
    def decided(self) -> frozenset[int]:
        return self.safe | self.mines


class Prover:
    """Proves cells round by round. It takes more numbers at once only where fewer are stuck."""

    def __init__(self, witnesses: Witnesses, stride: int) -> None:
        self._stride = stride
        self._touching = by_cell(witnesses)
        # By index: each number as it is shown, and what is left of those that are not yet met.
        self.shown = {witness.at: witness for witness in witnesses}
        self.unmet = dict(self.shown)
        self._to_try_alone, self._to_try_in_pairs = set(self.shown), set(self.shown)
        # What proved each cell, in the order in which they were proven.
        self.proofs: dict[int, Deduction] = {}

    def reach(self, targets: Set[int], hubs: Iterable[int] = ()) -> list[Deduction]:
        """The deductions of the first round that decides a target; none if no round does.

        Trios are many, so only those round the numbers at `hubs` are tried.
        """
        hubs = sorted(hubs)
        while found := self._singles() or self._pairs() or self._trios(hubs):
            if reached := [each for each in found if not targets.isdisjoint(each.decided)]:
                return reached
            for deduction in found:
                self._learn(deduction)
        return []

    def is_mine(self, index: int) -> bool:
        return index in self.proofs and index in self.proofs[index].mines

    def premises(self, deduction: Deduction) -> list[int]:
        """The proven cells beside its numbers that `deduction` needs."""
        proven = {
            index
            for witness in deduction.witnesses
            for index in self.shown[witness.at].cells
            if index not in witness.cells
        }
        if deduction.technique is Technique.ONE_NUMBER:
            # A number that is met needs only its mines, and one that is full only its safe cells.
            proven = {index for index in proven if self.is_mine(index) == bool(deduction.safe)}
        return sorted(proven)

    def _singles(self) -> list[Deduction]:
        found = []
        for witness in self._take(self._to_try_alone):
            cells = frozenset(witness.cells)
            if not witness.need:
                found.append(Deduction(Technique.ONE_NUMBER, (witness,), safe=cells))
            elif witness.need == len(cells):
                found.append(Deduction(Technique.ONE_NUMBER, (witness,), mines=cells))
        return found

    def _pairs(self) -> list[Deduction]:
        pairs = set()
        for witness in self._take(self._to_try_in_pairs):
            for other in self._numbers_at(witness.cells) - {witness.at}:
                pairs |= {(witness.at, other), (other, witness.at)}
        unmet = self.unmet
        found = (_by_pair(unmet[a], unmet[b], unmet, self._stride) for a, b in sorted(pairs))
        return [deduction for deduction in found if deduction]

    def _trios(self, hubs: list[int]) -> list[Deduction]:
        found = []
        for hub in (self.unmet[at] for at in hubs if at in self.unmet):
            others = [self.unmet[at] for at in sorted(self._numbers_at(hub.cells) - {hub.at})]
            found += [_by_trio(hub, first, second) for first, second in combinations(others, 2)]
        return [deduction for deduction in found if deduction]

    def _learn(self, deduction: Deduction) -> None:
        for index in sorted(deduction.decided):
            if index in self.proofs:
                continue
            self.proofs[index] = deduction
            for at in self._numbers_at([index]):
                _, need, cells = self.unmet.pop(at)
                if rest := tuple([cell for cell in cells if cell != index]):
                    self.unmet[at] = Witness(at, need - (index in deduction.mines), rest)
                    self._to_try_alone.add(at)
                    self._to_try_in_pairs.add(at)

    def _numbers_at(self, cells: Iterable[int]) -> set[int]:
        return {witness.at for index in cells for witness in self._touching[index]}

    def _take(self, waiting: set[int]) -> list[Witness]:
        witnesses = [self.unmet[at] for at in sorted(waiting) if at in self.unmet]
        waiting.clear()
        return witnesses


def _by_pair(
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


def _by_trio(hub: Witness, first: Witness, second: Witness) -> Deduction | None:
    """What follows if one side's own cells must all be mines. The hub leads its witnesses."""
    centre, one, other = frozenset(hub.cells), frozenset(first.cells), frozenset(second.cells)
    # A cell of both the others counts twice on their side, so the hub cannot cancel it.
    twice = one & other
    hubs_own, their_own = centre - one - other, ((one | other) - centre) | twice
    surplus = hub.need - first.need - second.need
    if surplus == len(hubs_own):
        mines, safe = hubs_own, their_own
    elif -surplus == len(their_own) + len(twice) and centre.isdisjoint(twice):
        mines, safe = their_own, hubs_own
    else:
        return None
    if not mines and not safe:
        return None
    sides = (one, first.need), (other, second.need)
    groups = tuple((cells - their_own, need - len(cells & mines)) for cells, need in sides)
    return Deduction(Technique.MANY_NUMBERS, (hub, first, second), safe, mines, groups=groups)
