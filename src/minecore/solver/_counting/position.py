"""A view reduced to what is undecided in it."""

from typing import NamedTuple, Self, TypeAlias

import attrs

from minecore._core.errors import InvalidValueError, require
from minecore._core.masks import bits
from minecore._core.rules import is_standard
from minecore._core.view import View, shown_rows

from .grid import Grid, grid_of

# A round costs as much as the board is large. Longer chains are left to the counting.
_SETTLING_ROUNDS = 40


class ImpossiblePositionError(InvalidValueError):
    """No layout of mines fits the position."""


class Witness(NamedTuple):
    """The number at index `at` needs `need` more mines among the undecided `cells`."""

    at: int
    need: int
    cells: tuple[int, ...]


Witnesses: TypeAlias = tuple[Witness, ...]


@attrs.define(eq=False)
class Position:
    """Masks of what is shown, and of the unopened cells: `unknown`, known `mines`, known `safe`."""

    grid: Grid
    total: int
    opened: int
    # The open cells that show a number, and those numbers as four binary digits.
    numbers: int
    digits: tuple[int, ...]
    unknown: int
    mines: int
    safe: int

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
        shown, hit, safe = map(grid.pack, rows.wreck) if rows.wreck else (0, 0, 0)
        unknown = grid.full ^ (opened | shown | hit | safe)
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
        return sum((digit >> index & 1) << place for place, digit in enumerate(self.digits))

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

    def _showing(self, mines: int) -> int:
        """The numbers that would be right if `mines` were all the mines."""
        ones, twos, fours, eights = self.grid.count(mines)
        a, b, c, d = self.digits
        return self.numbers & ~(ones ^ a | twos ^ b | fours ^ c | eights ^ d)

    def witnesses(self) -> Witnesses:
        """The numbers that touch an unknown cell, in row order."""
        grid = self.grid
        active = self.numbers & grid.spread(self.unknown)
        if broken := self.numbers & ~active & ~self._showing(self.mines):
            raise self.unmet(broken.bit_length() - 1)
        needs = dict.fromkeys(bits(active), 0)
        borrow = 0
        for place, (digit, known) in enumerate(
            zip(self.digits, grid.count(self.mines), strict=True)
        ):
            for index in bits((digit ^ known ^ borrow) & active):
                needs[index] += 1 << place
            borrow = ~digit & (known | borrow) | known & borrow
        frontier = set(bits(grid.spread(active) & self.unknown))
        found = []
        for at, need in needs.items():
            cells = tuple([at + step for step in grid.around if at + step in frontier])
            # A need below zero has wrapped round to 8 or more, so this catches it too.
            if need > len(cells):
                raise self.unmet(at)
            found.append(Witness(at, need, cells))
        return tuple(found)

    def unmet(self, index: int) -> ImpossiblePositionError:
        """The error for the number at `index`, or for one that is impossible on its own."""
        grid = self.grid
        too_high = 0
        for digit, room in zip(self.digits, grid.count(grid.full ^ self.opened), strict=True):
            too_high = digit & ~room | too_high & ~(digit ^ room)
        too_high &= self.numbers
        index = bits(too_high)[0] if too_high else index
        why = "it touches too few unopened cells" if too_high else "the numbers near it disagree"
        return ImpossiblePositionError(
            f"impossible position: the {self.number(index)} at {grid.cell(index)} "
            f"cannot be met, since {why}"
        )
