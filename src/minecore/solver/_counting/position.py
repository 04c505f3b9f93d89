"""A view reduced to what is undecided in it.

*Settling* applies the two rules of a single number to the whole board at once. A number that equals
its known mines and unknown cells together makes those cells mines. One that equals its known mines
makes them safe. So in `1 a 1 b`, the first 1 makes a a mine, and then the second makes b safe.

>>> position = Position.of(View.from_text("1.1.", mines=1))
>>> position.settle()
>>> bits(position.mines), bits(position.safe)
([1], [3])
"""

from typing import Self

import attrs

from minecore._core import InvalidValueError, View, bits, is_standard, require, shown_rows

from .errors import UnmetError
from .grid import Grid, count_lines, differing, first_index, grid_of, line_through, moved, subtract
from .witnesses import Witness, Witnesses

# A round costs as much as the board is large. Longer chains are left to the counting.
_SETTLING_ROUNDS = 40


@attrs.define(eq=False)
class Position:
    """Masks of what is shown, and of the unopened cells: `unknown`, known `mines`, known `safe`."""

    grid: Grid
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
    def of(cls, view: View) -> Self:
        require(view, View, "view")
        if not is_standard(view.rules):
            raise InvalidValueError(
                "the solver knows standard Minesweeper only: numbers shown, mines anywhere, "
                "and every safe cell to open"
            )
        grid = grid_of(view.height, view.width)
        rows = shown_rows(view)
        opened = grid.pack(rows.opened)
        digits = tuple(map(grid.pack, rows.digits))
        shown, hit, safe = map(grid.pack, rows.exposed) if rows.exposed else (0, 0, 0)
        unknown = grid.full ^ (opened | shown | hit | safe)
        # A view keeps an open cell with no number as a 9.
        numbers = opened & ~(digits[0] & digits[3])
        return cls(grid, view.rules.mines, opened, numbers, digits, unknown, shown | hit, safe)

    @classmethod
    def behind(cls, grid: Grid, mines: int, unknown: int) -> Self:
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

    def settle(self) -> None:
        """Decide all that single numbers decide."""
        spread = self.grid.spread
        for _ in range(_SETTLING_ROUNDS):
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
