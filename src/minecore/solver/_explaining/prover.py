"""Deductions from one, two or three numbers, each of which remembers what it stands on.

    1 a 1 b     Round 1: the first 1 touches only a, so a is a mine.
                Round 2: the second 1 has its mine, so b is safe. That stands on round 1.

A round looks only at the numbers that the last one changed, so a long chain costs its length.
"""

from collections.abc import Iterable, Set
from itertools import combinations

from .._counting import Witness, Witnesses, by_cell
from .pairs import by_pair
from .steps import Deduction, Technique
from .trios import by_trio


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
        found = (by_pair(unmet[a], unmet[b], unmet, self._stride) for a, b in sorted(pairs))
        return [deduction for deduction in found if deduction]

    def _trios(self, hubs: list[int]) -> list[Deduction]:
        found = []
        for hub in (self.unmet[at] for at in hubs if at in self.unmet):
            others = [self.unmet[at] for at in sorted(self._numbers_at(hub.cells) - {hub.at})]
            found += [by_trio(hub, first, second) for first, second in combinations(others, 2)]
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
