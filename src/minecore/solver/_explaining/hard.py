"""Deductions that take three numbers or more at once, or the mine count.

    a 1 b c     With one mine in all, the 1 uses it up, so c is safe.

Where no such short argument exists, suppose that the cell is not what it is, and count layouts:
there are none. Then drop numbers for as long as there are still none. Those left are the proof.
"""

from collections.abc import Iterator, Sequence

from .._counting import UnmetError, Witness, Witnesses, by_cell, count_frontier, given, split
from .steps import Deduction, Technique

# In steps of the sweep, for making proofs smaller. Past it they are only longer.
_BUDGET = 300_000
_STEPS_A_WITNESS = 10
_TARGETS_TRIED = 4


class HardProver:
    """Proves one of the `targets`, which are all known to be mines, or all to be safe."""

    def __init__(self, witnesses: Witnesses, targets: Sequence[int], *, are_mines: bool) -> None:
        self._witnesses, self._targets, self._are_mines = witnesses, targets, are_mines
        self._budget = _BUDGET

    def by_numbers(self) -> list[Deduction]:
        """Proofs that do without the mine count, if there are any."""
        targets = set(self._targets)
        near = [
            witness
            for component in split(self._witnesses)
            if any(not targets.isdisjoint(each.cells) for each in component)
            for witness in component
        ]
        touching = by_cell(near)
        # With as many spare cells as mines, the total rules nothing out.
        chances = count_frontier(tuple(near), 2 * len(touching), len(touching)).chances
        chance = chances.by_cell() if chances else {}
        proven = [index for index in self._targets if chance.get(index) == self._are_mines]
        return [self._by_nearest(target, touching) for target in proven[:_TARGETS_TRIED]]

    def by_count(self, unknown: int, mines: int) -> list[Deduction]:
        """Proofs from the fact that the `unknown` cells hold so many `mines`."""
        if not self._are_mines and (used_up := list(self._using_up(mines))):
            return used_up
        return [
            self._deduction(
                Technique.MINE_COUNT, self._fewest(self._witnesses, each, (unknown, mines)), each
            )
            for each in self._targets[:_TARGETS_TRIED]
        ]

    def _using_up(self, mines: int) -> Iterator[Deduction]:
        """Numbers with no cell in common that need all the mines left."""
        for tie in 1, -1:
            chosen: list[Witness] = []
            covered: set[int] = set()
            for witness in sorted(self._witnesses, key=lambda w: (-w.need, tie * len(w.cells))):
                if covered.isdisjoint(witness.cells):
                    chosen.append(witness)
                    covered.update(witness.cells)
            safe = frozenset(self._targets) - covered
            if safe and sum(witness.need for witness in chosen) == mines:
                chosen.sort()
                groups = tuple((frozenset(each.cells), each.need) for each in chosen)
                yield Deduction(Technique.MINE_COUNT, tuple(chosen), safe, groups=groups)

    def _by_nearest(self, target: int, touching: dict[int, list[Witness]]) -> Deduction:
        """Take in ever more numbers round `target` until they prove it, then drop the idle ones."""
        nearest = list(touching[target])
        seen = set(nearest)
        for witness in nearest:
            beside = {other for index in witness.cells for other in touching[index]} - seen
            seen |= beside
            nearest += sorted(beside)
        size = 4
        while size < len(nearest) and not self._proves(tuple(nearest[:size]), target):
            size *= 2
        farthest_first = tuple(reversed(nearest[:size]))
        return self._deduction(Technique.MANY_NUMBERS, self._fewest(farthest_first, target), target)

    def _deduction(self, technique: Technique, witnesses: Witnesses, target: int) -> Deduction:
        witnesses, cell = tuple(sorted(witnesses)), frozenset([target])
        if self._are_mines:
            return Deduction(technique, witnesses, mines=cell)
        return Deduction(technique, witnesses, safe=cell)

    def _fewest(
        self, witnesses: Witnesses, target: int, count: tuple[int, int] | None = None
    ) -> Witnesses:
        """Drop numbers while the proof holds: many at a time at first, and at last one by one."""
        chunk = 2 * len(witnesses)
        while chunk > 1:
            chunk //= 2
            start = 0
            while start < len(witnesses) and self._budget > 0:
                fewer = witnesses[:start] + witnesses[start + chunk :]
                if self._proves(fewer, target, count):
                    witnesses = fewer
                else:
                    start += chunk
        return witnesses

    def _proves(
        self, witnesses: Witnesses, target: int, count: tuple[int, int] | None = None
    ) -> bool:
        """Whether no layout has `target` otherwise. `count` is (unknown cells, mines)."""
        if self._budget <= 0:
            return False
        self._budget -= _STEPS_A_WITNESS * len(witnesses)
        safe, mined = ({target}, set()) if self._are_mines else (set(), {target})
        remaining = given(sorted(witnesses), safe, mined)
        if remaining is None:
            return True
        spare = 8 * len(witnesses) + 1
        unknown, mines = count or (2 * spare, spare)
        try:
            frontier = count_frontier(remaining, unknown - 1, mines - len(mined), self._budget)
        except UnmetError:
            return True
        self._budget -= frontier.work
        return frontier.chances is None
