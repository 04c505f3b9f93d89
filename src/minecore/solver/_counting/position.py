"""A position on a square grid: settled, counted, or found to be impossible.

*Settling* applies the two rules of a single number to the whole board at once. A number that equals
its known mines and unknown cells together makes those cells mines. One that equals its known mines
makes them safe. So in `1 a 1 b`, the first 1 makes a a mine, and then the second makes b safe.

>>> position = Position.of(View.from_text("1.1.", mines=1))
>>> position.settle()
>>> bits(position.mines), bits(position.safe)
([1], [3])

The numbers that are left become witnesses, and `count_position` has them counted. If no layout fits
them, the error says which numbers are at fault, or that the total is.
"""

from collections.abc import Callable
from functools import cached_property, partial
from typing import Any, NamedTuple, Self

import attrs

from minecore._core import (
    Cell,
    InvalidValueError,
    View,
    bits,
    counted,
    is_standard,
    require,
    shown_rows,
)

from .bitgrid import (
    BitGrid,
    count_lines,
    differing,
    first_index,
    grid_of,
    line_through,
    moved,
    subtract,
)
from .frontier import BUDGET, MOST_WITNESSES, Frontier, count_components, count_frontier, span_of
from .witnesses import UnmetError, Witness, Witnesses, pruned

# A round costs as much as the board is large. Longer chains are left to the counting.
SETTLING_ROUNDS = 40
# What one trial costs in the search for a conflict, besides its counting.
_STEPS_A_TRIAL = 500
_CELLS_A_STEP = 20
_STEPS_A_WITNESS = 100
_MOST_WITNESSES_TRIED = 5_000


@attrs.define(eq=False)
class Position:
    """Masks of what is shown, and of the unopened cells: `unknown`, known `mines`, known `safe`."""

    grid: BitGrid
    total: int
    opened: int
    # The open cells that show a number, and the digits of those numbers.
    numbers: int
    digits: tuple[int, ...]
    unknown: int
    mines: int
    safe: int
    # Those of `mines` and `safe` that were given, and not deduced.
    given_mines: int = attrs.Factory(lambda self: self.mines, takes_self=True)
    given_safe: int = attrs.Factory(lambda self: self.safe, takes_self=True)

    @classmethod
    def of(cls, view: View, grid: BitGrid | None = None) -> Self:
        require(view, View, "view")
        if not is_standard(view.rules):
            raise InvalidValueError(
                "the solver knows standard Minesweeper only: numbers shown, mines anywhere, "
                "and every safe cell to open"
            )
        grid = grid or grid_of(view.height, view.width)
        rows = shown_rows(view)
        opened = grid.pack(rows.opened)
        digits = tuple(map(grid.pack, rows.digits))
        shown, hit, safe = map(grid.pack, rows.exposed) if rows.exposed else (0, 0, 0)
        unknown = grid.full ^ (opened | shown | hit | safe)
        # A view keeps an open cell with no number as a 9.
        numbers = opened & ~(digits[0] & digits[3])
        return cls(grid, view.rules.mines, opened, numbers, digits, unknown, shown | hit, safe)

    @classmethod
    def behind(cls, grid: BitGrid, mines: int, unknown: int) -> Self:
        """What a player sees of a layout, having found out every cell but the `unknown` ones."""
        opened = grid.full & ~(mines | unknown)
        known = mines & ~unknown
        return cls(grid, mines.bit_count(), opened, opened, grid.count(mines), unknown, known, 0)

    @property
    def mines_left(self) -> int:
        return self.total - self.mines.bit_count()

    def number(self, index: int) -> int:
        return sum(((digit >> index) & 1) << place for place, digit in enumerate(self.digits))

    def assume(self, *, safe: int = 0, mines: int = 0) -> None:
        """Take the unknown cells of these masks as known."""
        self.given_safe |= safe & self.unknown
        self.given_mines |= mines & self.unknown
        self.safe |= self.given_safe
        self.mines |= self.given_mines
        self.unknown &= ~(safe | mines)

    def unsettled(self, numbers: int) -> Self:
        """The position before any deduction, with only these of its numbers."""
        mines, safe = self.given_mines, self.given_safe
        unknown = self.grid.full & ~(self.opened | mines | safe)
        return attrs.evolve(self, numbers=numbers, unknown=unknown, mines=mines, safe=safe)

    def settled(self) -> Self:
        """A copy after `settle`."""
        position = attrs.evolve(self)
        position.settle()
        return position

    def settle(self) -> None:
        """Decide all that single numbers decide."""
        spread = self.grid.spread
        for _ in range(SETTLING_ROUNDS):
            mines = spread(self._showing(self.mines | self.unknown)) & self.unknown
            self.mines |= mines
            self.unknown ^= mines
            safe = spread(self._showing(self.mines)) & self.unknown
            if not safe:
                return
            self.safe |= safe
            self.unknown ^= safe

    def settle_pairs(self) -> None:
        """Go on, with what two numbers side by side decide. It often saves counting.

        a b c d      The 2 needs one mine more than the 1, and has one cell of its own, a.
          2 1        So a is a mine, and the 1's own cell, d, is safe.
        """
        grid, unknown = self.grid, self.unknown
        needs, _ = subtract(self.digits, grid.count(self.mines))
        mines = safe = 0
        for along, across in (1, grid.stride), (grid.stride, 1):
            # A number's own cells are the line of three that lies beyond it.
            lines = count_lines(unknown, across)
            for step in along, -along:
                more, below_zero = subtract(needs, [moved(digit, -step) for digit in needs])
                own = [moved(digit, step) for digit in lines]
                pairs = self.numbers & moved(self.numbers, -step)
                firsts = pairs & ~(below_zero | differing(more, own))
                mines |= line_through(moved(firsts, -step) & grid.full, across)
                safe |= line_through(moved(firsts, 2 * step) & grid.full, across)
        if decided := (mines | safe) & unknown:
            self.mines |= decided & mines
            self.safe |= decided & ~mines
            self.unknown ^= decided
            self.settle()

    def _showing(self, mines: int) -> int:
        """The numbers that would be right if `mines` were all the mines."""
        return self.numbers & ~differing(self.digits, self.grid.count(mines))

    def unmet_numbers(self) -> int:
        """The numbers that touch too many known mines, or too few cells that can hold one."""
        count = self.grid.count
        _, too_many = subtract(self.digits, count(self.mines))
        _, too_few = subtract(count(self.mines | self.unknown), self.digits)
        return self.numbers & (too_many | too_few)

    def active_numbers(self) -> int:
        """The numbers that touch an unknown cell."""
        return self.numbers & self.grid.spread(self.unknown)

    def witnesses(self, limit: int | None = None) -> Witnesses:
        """The active numbers in row order, or the first `limit`. It may raise `UnmetError`."""
        grid = self.grid
        if unmet := self.unmet_numbers():
            raise UnmetError(first_index(unmet))
        active = self.active_numbers()
        if limit is not None and active.bit_count() > limit:
            active &= (1 << bits(active)[limit]) - 1
        needs = dict.fromkeys(bits(active), 0)
        for place, digit in enumerate(subtract(self.digits, grid.count(self.mines))[0]):
            for index in bits(digit & active):
                needs[index] += 1 << place
        frontier, around = set(bits(grid.spread(active) & self.unknown)), grid.around
        return tuple(
            [
                Witness(at, need, tuple([at + step for step in around if at + step in frontier]))
                for at, need in needs.items()
            ]
        )


class CountedPosition(NamedTuple):
    """A settled position and its chances. Cells are indexes here."""

    position: Position
    witnesses: Witnesses
    frontier: Frontier
    # The chance of a mine in each cell on the frontier, and in any other unknown cell.
    chances: dict[int, float]
    free_chance: float

    def chance(self, index: int) -> float:
        """Of a mine in an unknown cell."""
        return self.chances.get(index, self.free_chance)

    def all_safe(self) -> int:
        """The mask of the unopened cells that are safe, by settling or by counting."""
        return self.position.safe | self.proven(0)

    def all_mines(self) -> int:
        return self.position.mines | self.proven(1)

    def proven(self, chance: float) -> int:
        """The mask of the unknown cells whose chance is exactly 0, or exactly 1."""
        grid = self.position.grid
        if self.free_chance == chance:
            others = [index for index, each in self.chances.items() if each != chance]
            return self.position.unknown ^ grid.mask(others)
        return grid.mask([index for index, each in self.chances.items() if each == chance])


def count_position(position: Position, budget: int = BUDGET) -> CountedPosition:
    """Count the layouts of a position that has been settled."""
    try:
        witnesses = position.witnesses(MOST_WITNESSES)
        unknown = position.unknown.bit_count()
        frontier = count_frontier(witnesses, unknown, position.mines_left, budget)
    except UnmetError as error:
        raise unmet_number(position, error.at) from None
    if (chances := frontier.chances) is None:
        shown = "numbers and marked mines" if position.given_mines else "numbers"
        raise wrong_total(frontier, position.mines.bit_count(), shown)
    if len(witnesses) == MOST_WITNESSES:
        frontier = frontier._replace(exact=False)
    return CountedPosition(position, witnesses, frontier, chances.by_cell(), chances.free)


class ImpossiblePositionError(InvalidValueError):
    """No layout of mines fits the position."""

    # Finding the cells is slow beside the rest, and a bot that tries what-ifs never asks.
    def __init__(self, *args: object, find_cells: Callable[[], frozenset[Any]] = frozenset) -> None:
        super().__init__(*args)
        self._find_cells = find_cells

    @cached_property
    def cells(self) -> frozenset[Any]:
        """Numbers that cannot all be right, or for `solve` the cells of a clue that cannot be met.

        It is empty if only the total is at fault.
        """
        return self._find_cells()


def wrong_total(frontier: Frontier, known: int, shown: str) -> ImpossiblePositionError:
    """The error for a frontier with no layout, beside `known` mines. `shown` names the clues."""
    total = known + frontier.mines
    fewest, most = span_of(frontier.components)
    if total < known + fewest:
        problem = f"its {shown} need at least {counted(known + fewest, 'mine')}"
    elif total > known + most + frontier.free:
        problem = f"it has room for at most {counted(known + most + frontier.free, 'mine')}"
    else:
        problem = f"its {shown} can be met only with fewer mines or with more"
    return ImpossiblePositionError(f"impossible position: {problem}, and the total is {total:,}")


def unmet_number(position: Position, at: int) -> ImpossiblePositionError:
    """The error for the number at index `at`, or for one that is impossible on its own."""
    shown = position.unsettled(position.numbers)
    if alone := shown.unmet_numbers():
        at = first_index(alone)
        _, crowded = subtract(shown.digits, shown.grid.count(shown.mines))
        too = "many marked mines" if (crowded >> at) & 1 else "few unopened cells"
        why = f"it touches too {too}"
    else:
        why = f"the numbers {'and marked mines ' if shown.mines else ''}near it disagree"
    return ImpossiblePositionError(
        f"impossible position: the {shown.number(at)} at {shown.grid.cell(at)} "
        f"cannot be met, since {why}",
        find_cells=partial(_cells_at_fault, shown, at),
    )


def _cells_at_fault(position: Position, at: int) -> frozenset[Cell]:
    indexes = bits(position.unmet_numbers()) or _ConflictSearch(position, at).find()
    return frozenset(map(position.grid.cell, indexes))


class _ConflictSearch:
    """Finds a few numbers that no layout meets together: a *conflict*.

    Counting stumbles over some number, which need not be the wrong one: in `0 a 1`, either may be
    a slip. So a square round that number is widened until it holds a conflict, and then numbers are
    dropped while it still does. If one slip is all that is wrong, it is in every conflict.

    >>> try:
    ...     mc.solver.analyze(View.from_text("0.1", mines=1))
    ... except ImpossiblePositionError as error:
    ...     sorted(error.cells)
    [(0, 0), (0, 2)]
    """

    def __init__(self, position: Position, at: int) -> None:
        self._position, self._at, self._budget = position, at, BUDGET

    def find(self) -> list[int]:
        return [self._at, *pruned(self._widened(), self._holds, lambda: self._budget > 0)]

    def _widened(self) -> list[int]:
        """The other numbers of a square that holds a conflict, farthest first."""
        grid, numbers = self._position.grid, self._position.numbers
        square = 1 << self._at
        others: list[int] = []
        rings = 2
        while numbers & ~square:
            for _ in range(rings):
                wider = grid.spread(square) & grid.full
                others += bits(numbers & wider & ~square)
                square = wider
            if self._holds(others):
                break
            rings *= 2
        return others[::-1]

    def _holds(self, others: list[int]) -> bool:
        grid = self._position.grid
        trial = self._position.unsettled(grid.mask([self._at, *others]))
        trial.settle()
        allowed = max(self._budget, 0)
        self._budget -= _STEPS_A_TRIAL + grid.height * grid.width // _CELLS_A_STEP
        try:
            witnesses = trial.witnesses(_MOST_WITNESSES_TRIED)
            # A count that ends in an error does not say what it cost, so pay ahead.
            self._budget -= _STEPS_A_WITNESS * len(witnesses)
            self._budget -= count_components(witnesses, allowed // 4)[2]
        except UnmetError:
            return True
        return False
