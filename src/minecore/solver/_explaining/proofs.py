"""Choosing the simplest proof, and the part of it that needs telling.

    1 a 1 b     b is the *target*. The *last* deduction is that the second 1 has its mine. Its
                *premise* is that a is a mine, and the deduction that proves this is a *support*.

The search stops at the first of these that reaches a target: single numbers and pairs, trios, any
numbers at all, and the mine count.
"""

from collections.abc import Callable, Iterable, Iterator, Set

import attrs

from minecore._core import Cell, bits

from .._counting import Grid, Position, first_index
from .hard import HardProver
from .prover import Prover
from .steps import Deduction, Technique

# Most proofs lie within this many cells of their target, so a vast board is seldom gone through.
_REACH = 30
# Trios are sought this far round each of so many targets.
_TRIO_REACH, _TRIO_TARGETS = 4, 8
# A count rests on every proven mine. A paragraph proves them again only if they are few.
_FEW_MINES = 4


@attrs.frozen
class Proof:
    """The `last` deduction decides `target`, and stands on others that `prover` has made."""

    grid: Grid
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


def simplest_proof(
    shown: Position,
    settled: Position,
    targets: int,
    flags: Set[Cell] = frozenset(),
    near: Cell | None = None,
) -> Proof:
    """A proof for one of the mask `targets`, cells that are known to be safe.

    `shown` is a position as the player sees it, and `settled` the same after `settle`.
    """
    return _Search(shown, settled, flags, near).proof(targets, are_mines=False)


def proof_of_mine(shown: Position, settled: Position, index: int, flags: Set[Cell]) -> Proof:
    return _Search(shown, settled, flags, None).proof(1 << index, are_mines=True)


@attrs.frozen
class _Search:
    shown: Position
    settled: Position
    flags: Set[Cell]
    near: Cell | None

    def proof(self, targets: int, *, are_mines: bool) -> Proof:
        grid = self.shown.grid
        centre = nearest_cell(grid, (targets & self.settled.safe) or targets, self.near)
        window = _square(grid, centre, _REACH)
        for area in dict.fromkeys([window, grid.full]):
            prover = self._prover(area)
            wanted = bits(targets & area)
            if reached := prover.reach(set(wanted)):
                return self._best(prover, reached, wanted)
        if near := self.near:
            wanted.sort(key=lambda index: _distance(grid.cell(index), near))
        around = (_square(grid, grid.cell(index), _TRIO_REACH) for index in wanted[:_TRIO_TARGETS])
        hubs = {at for square in around for at in bits(square & self.shown.numbers)}
        if reached := prover.reach(set(wanted), hubs):
            return self._best(prover, reached, wanted)
        hard = HardProver(tuple(sorted(prover.unmet.values())), wanted, are_mines=are_mines)
        if reached := hard.by_numbers():
            return self._best(prover, reached, wanted)
        mines = self.settled.mines | grid.mask(filter(prover.is_mine, prover.proofs))
        unknown = self.shown.unknown & ~(mines | grid.mask(prover.proofs))
        left = self.shown.total - mines.bit_count()
        return self._best(prover, hard.by_count(unknown.bit_count(), left), wanted, mines, left)

    def _prover(self, area: int) -> Prover:
        """For the numbers in `area`, but for those round a mine that matters to no other cell."""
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
        """The nearest, and then the shortest to tell."""
        grid, targets = self.shown.grid, set(wanted)

        def away(index: int) -> int:
            return _distance(grid.cell(index), self.near) if self.near else 0

        def effort(proof: Proof) -> tuple[int, ...]:
            last, earlier = proof.last, proof.abridged().supports(self.flags)
            numbers = len(last.witnesses) if last.technique > Technique.TWO_NUMBERS else 0
            return away(proof.target), numbers, len(earlier), not last.pattern, len(last.mines)

        nearest = [min(sorted(each.decided & targets), key=away) for each in reached]
        proofs = [
            Proof(grid, prover, last, target, counted_mines, mines_left)
            for last, target in zip(reached, nearest, strict=True)
        ]
        return min(proofs, key=effort)


def _hardest(deductions: Iterable[Deduction]) -> Technique:
    return max(deduction.technique for deduction in deductions)


def _distance(cell: Cell, other: Cell) -> int:
    return abs(cell[0] - other[0]) + abs(cell[1] - other[1])


def _square(grid: Grid, centre: Cell, reach: int) -> int:
    """The mask of the cells that are at most `reach` rows and columns from `centre`."""
    row, column = centre
    rows = range(max(row - reach, 0), min(row + reach + 1, grid.height))
    columns = range(max(column - reach, 0), min(column + reach + 1, grid.width))
    return grid.rectangle(rows, columns)


def nearest_cell(grid: Grid, mask: int, near: Cell | None) -> Cell:
    """A cell of `mask` that is about the nearest to `near`, or else the first."""
    if near is None:
        return grid.cell(first_index(mask))
    reach = 1
    while not (found := mask & _square(grid, near, reach)):
        reach *= 2
    return min(map(grid.cell, bits(found)), key=lambda cell: _distance(cell, near))
