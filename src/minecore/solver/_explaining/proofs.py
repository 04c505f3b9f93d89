"""Choosing the simplest proof, and the part of it that needs telling.

    1 a 1 b     b is the *target*. The *last* deduction is that the second 1 has its mine. Its
                *premise* is that a is a mine, and the deduction that proves this is a *support*.

The search stops at the first of these that reaches a target: single numbers and pairs, trios, any
numbers at all, and the mine count.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from functools import partial

import attrs

from minecore._core import Cell, bits, has_bit

from .._counting import (
    BitGrid,
    Position,
    UnmetError,
    Witness,
    Witnesses,
    by_cell,
    count_frontier,
    first_index,
    given,
    pruned,
    split,
)
from .deductions import Deduction, Prover, Technique

# Most proofs lie within this many cells of their target, so a vast board is seldom gone through.
_REACH = 30
# Trios are sought this far round each of so many targets.
_TRIO_REACH, _TRIO_TARGETS = 4, 8
# A count rests on every proven mine. A paragraph proves them again only if they are few.
_FEW_MINES = 4
# In steps of the sweep, for making proofs smaller. Past it they are only longer.
_PRUNING_BUDGET = 300_000
_STEPS_A_WITNESS = 10
_TARGETS_TRIED = 4


@attrs.frozen
class Proof:
    """The `last` deduction decides `target`, and stands on others that `prover` has made."""

    grid: BitGrid
    prover: Prover
    last: Deduction
    target: int
    # Where the mine count is used: the mask of all the mines proven, and how many are left.
    counted_mines: int = 0
    mines_left: int = 0
    proves_counted_mines: bool = True

    def abridged(self) -> "Proof":
        """The proof that takes the counted mines for granted, if they are many."""
        few = self.counted_mines.bit_count() <= _FEW_MINES
        return attrs.evolve(self, proves_counted_mines=few)

    @property
    def technique(self) -> Technique:
        return _hardest([*self.supports(), self.last])

    def is_unseen(self, index: int) -> bool:
        """Whether a cell lies beyond an open side."""
        return has_bit(self.grid.unseen, index)

    def reaches_unseen(self, deduction: Deduction) -> bool:
        """Whether any of its numbers touches a cell beyond an open side."""
        if not self.grid.unseen:
            return False
        shown = self.prover.shown
        return any(
            self.is_unseen(cell) for at, _, _ in deduction.witnesses for cell in shown[at].cells
        )

    def premises(self, deduction: Deduction) -> list[int]:
        """The cells that must be proven before `deduction`."""
        beside = self.prover.premises(deduction)
        if deduction.technique is not Technique.MINE_COUNT:
            return beside
        with_mines = self.proves_counted_mines
        # Groups that use up the mines leave none for other cells, proven safe or not.
        with_safe = bool(self.mines_left and not deduction.groups)
        is_mine = self.prover.is_mine
        counted = [at for at in self.prover.proofs if (with_mines if is_mine(at) else with_safe)]
        return sorted({*beside, *counted})

    def supports(self, flags: Set[Cell] = frozenset()) -> list[Deduction]:
        """What comes before `last`, each after those that it stands on.

        A flag is never trusted, but a mine that is proven and flagged need not be proven aloud,
        unless that is the hardest part of the proof.
        """
        every = self._supports(lambda index: True)
        if not flags:
            return every
        news = self._supports(
            lambda index: not (self.prover.is_mine(index) and self.grid.cell(index) in flags)
        )
        return news if _hardest([*news, self.last]) == _hardest([*every, self.last]) else every

    def _supports(self, is_wanted: Callable[[int], bool]) -> list[Deduction]:
        def under(deduction: Deduction) -> Iterator[Deduction]:
            wanted = filter(is_wanted, self.premises(deduction))
            return (self.prover.proofs[index] for index in wanted)

        # Depth first, on a stack of its own, since a chain can be as long as the board.
        told: dict[Deduction, None] = {}
        stack = [(self.last, under(self.last))]
        while stack:
            if untold := next((each for each in stack[-1][1] if each not in told), None):
                stack.append((untold, under(untold)))
            else:
                told[stack.pop()[0]] = None
        return list(told)[:-1]


@attrs.frozen
class ProofSearch:
    """`shown` is a position as the player sees it, and `settled` is the same after `settle`.

    Of proofs that are as simple, it prefers one `near` that cell, and one that the `flags` shorten.
    """

    shown: Position
    settled: Position
    flags: Set[Cell] = frozenset()
    near: Cell | None = None
    knows_total: bool = True

    def simplest(self, targets: int, *, are_mines: bool = False) -> Proof:
        """A proof for one of the mask `targets`, which are all known to be safe, or all mines."""
        grid = self.shown.grid
        centre = nearest_cell(grid, (targets & self.settled.safe) or targets, self.near)
        window = grid.square(centre, _REACH)
        for area in dict.fromkeys([window, grid.full]):
            prover = self._prover(area)
            wanted = bits(targets & area)
            if reached := prover.reach(set(wanted)):
                return self._best(prover, reached, wanted)
        if near := self.near:
            wanted.sort(key=lambda index: _distance(grid.cell(index), near))
        around = (grid.square(grid.cell(index), _TRIO_REACH) for index in wanted[:_TRIO_TARGETS])
        hubs = {at for square in around for at in bits(square & self.shown.numbers)}
        if reached := prover.reach(set(wanted), hubs):
            return self._best(prover, reached, wanted)
        hard = _CountingProver(tuple(sorted(prover.unmet.values())), wanted, are_mines=are_mines)
        if reached := hard.by_numbers():
            return self._best(prover, reached, wanted)
        if not self.knows_total:
            return self._best(prover, hard.by_every_number(), wanted)
        mines = self.settled.mines | grid.mask(filter(prover.is_mine, prover.proofs))
        unknown = self.shown.unknown & ~(mines | grid.mask(prover.proofs))
        left = self.shown.total - mines.bit_count()
        return self._best(prover, hard.by_count(unknown.bit_count(), left), wanted, mines, left)

    def _prover(self, area: int) -> Prover:
        """A prover of the numbers in `area`. On a vast board, only of those that matter."""
        shown, spread = self.shown, self.shown.grid.spread
        numbers = shown.numbers & area
        if self.settled.mines.bit_count() > _REACH**2 and area == shown.grid.full:
            active = numbers & spread(shown.unknown & ~self.settled.mines)
            numbers &= active | spread(spread(active) & self.settled.mines)
        return Prover(attrs.evolve(shown, numbers=numbers).witnesses(), shown.grid.stride)

    def _best(
        self,
        prover: Prover,
        reached: list[Deduction],
        wanted: list[int],
        counted_mines: int = 0,
        mines_left: int = 0,
    ) -> Proof:
        """Of the proofs that end in one of `reached`, the nearest and then the shortest."""
        grid, targets = self.shown.grid, set(wanted)

        def away(index: int) -> int:
            return _distance(grid.cell(index), self.near) if self.near else 0

        def effort(proof: Proof) -> tuple[int, ...]:
            last, earlier = proof.last, proof.abridged().supports(self.flags)
            numbers = len(last.witnesses) if last.technique > Technique.TWO_NUMBERS else 0
            is_partly_unseen = any(map(proof.reaches_unseen, (*earlier, last)))
            return (
                away(proof.target),
                is_partly_unseen,
                numbers,
                len(earlier),
                not last.pattern,
                len(last.mines),
            )

        nearest = [min(sorted(each.decided & targets), key=away) for each in reached]
        proofs = [
            Proof(grid, prover, last, target, counted_mines, mines_left)
            for last, target in zip(reached, nearest, strict=True)
        ]
        return min(proofs, key=effort)


class _CountingProver:
    """Proves one of the `targets`, which are all known to be mines, or all to be safe.

    Suppose that the cell is not what it is, and count the layouts: there are none. Then drop
    numbers for as long as there are still none. Those that are left are the proof.
    """

    def __init__(self, witnesses: Witnesses, targets: Sequence[int], *, are_mines: bool) -> None:
        self._witnesses, self._targets, self._are_mines = witnesses, targets, are_mines
        self._budget = _PRUNING_BUDGET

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

    def by_every_number(self) -> list[Deduction]:
        """The proof of last resort, where there is no total and the counting is too hard."""
        return [self._deduction(Technique.MANY_NUMBERS, self._witnesses, self._targets[0])]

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
        """Numbers with no cell in common that need all the mines left.

        a 1 b c     With one mine in all, the 1 uses it up, so c is safe.
        """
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
        """Those of the witnesses that the proof cannot do without."""
        proves = partial(self._proves, target=target, count=count)
        return tuple(pruned(witnesses, proves, lambda: self._budget > 0))

    def _proves(
        self, witnesses: Sequence[Witness], target: int, count: tuple[int, int] | None = None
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


def _hardest(deductions: Iterable[Deduction]) -> Technique:
    return max(deduction.technique for deduction in deductions)


def _distance(cell: Cell, other: Cell) -> int:
    return abs(cell[0] - other[0]) + abs(cell[1] - other[1])


def nearest_cell(grid: BitGrid, mask: int, near: Cell | None) -> Cell:
    """A cell of `mask` that is about the nearest to `near`, or else the first."""
    if near is None:
        return grid.cell(first_index(mask))
    reach = 1
    while not (found := mask & grid.square(near, reach)):
        reach *= 2
    return min(map(grid.cell, bits(found)), key=lambda cell: _distance(cell, near))
