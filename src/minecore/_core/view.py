"""What the player sees."""

import enum
from operator import or_
from typing import NamedTuple, Self

import attrs

from .errors import InvalidValueError, require, whole_number
from .masks import count_cells
from .rules import Cell, Rules, as_cell, checked_cell, neighbours
from .text import masks_of, read_grid


class Status(enum.StrEnum):
    """Whether a game goes on, and how it ended."""

    PLAYING = "playing"
    WON = "won"
    LOST = "lost"


class Tile(enum.StrEnum):
    """What a cell shows when it shows no number. The value is its symbol in text."""

    BLANK = "_"
    HIDDEN = "."
    FLAG = "F"
    QUESTION = "?"
    MINE = "*"
    HIT = "X"
    WRONG_FLAG = "!"


# Sixteen things can be shown, so a cell is one hex digit: its place in this string.
_SYMBOLS = "012345678" + "".join(Tile)
_FROM_HEX = str.maketrans("0123456789abcdef", _SYMBOLS)
_SHOWN: tuple[int | Tile, ...] = (*range(9), *Tile)
_Masks = tuple[int, ...]


@attrs.frozen(repr=False)
class View:
    """A board as the player sees it. It holds no hidden mine while the game goes on.

    `view[row, column]` is an `int` for a number, and otherwise a `Tile`.
    """

    rules: Rules
    status: Status
    mines_left: int
    _opened: _Masks
    # The open cells' numbers as four binary digits, ones first. A blank cell counts as 9.
    _digits: tuple[_Masks, ...]
    _flags: _Masks
    _questions: _Masks
    # After a loss only: the mines shown, the mines hit and the wrong flags.
    _wreck: tuple[_Masks, ...] = ()

    @classmethod
    def from_text(cls, text: str, mines: int | None = None, *, rules: Rules | None = None) -> Self:
        """Read what `str(view)` writes. `mines` is the board's total; `rules` may stand in."""
        require(text, str, "text")
        rows = read_grid(text, _SYMBOLS, "position")
        rules = _rules_for(rows, mines, rules)

        def showing(symbols: str) -> _Masks:
            return masks_of(rows, symbols, _SYMBOLS)

        opened, flags = showing("012345678_"), showing("F")
        digits = tuple(map(showing, ("1357_", "2367", "4567", "8_")))
        wreck = tuple(map(showing, "*X!"))
        lost = any(map(any, wreck))
        goal = rules.goal or rules.height * rules.width - rules.mines
        won = count_cells(opened) >= goal and count_cells(flags) == rules.mines
        status = Status.LOST if lost else Status.WON if won else Status.PLAYING
        mines_left = rules.mines - count_cells(map(or_, flags, wreck[2]))
        return cls(
            rules, status, mines_left, opened, digits, flags, showing("?"), wreck if lost else ()
        )

    @property
    def height(self) -> int:
        return self.rules.height

    @property
    def width(self) -> int:
        return self.rules.width

    def neighbours(self, cell: Cell) -> list[Cell]:
        """The cells on the board that touch `cell`, in row order."""
        return neighbours(checked_cell(cell, self.rules), self.rules)

    def nearest(self, cell: Cell) -> Cell:
        """The cell on the board that is nearest to `cell`, such as for a cursor at an edge."""
        row, column = as_cell(cell)
        return min(max(row, 0), self.height - 1), min(max(column, 0), self.width - 1)

    def __getitem__(self, cell: Cell) -> int | Tile:
        row, column = checked_cell(cell, self.rules)
        bit = 1 << column
        if self._opened[row] & bit:
            ones, twos, fours, eights = self._digits
            code = (ones[row] & bit) + 2 * (twos[row] & bit) + 4 * (fours[row] & bit)
            return _SHOWN[code + 8 * (eights[row] & bit) >> column]
        for code, rows in enumerate((self._flags, self._questions, *self._wreck), 11):
            if rows[row] & bit:
                return _SHOWN[code]
        return Tile.HIDDEN

    def __str__(self) -> str:
        return "\n".join(map(self._row_text, range(self.height)))

    def _row_text(self, row: int) -> str:
        hidden = self._opened[row] ^ (1 << self.width) - 1
        codes = sum(
            _widen(rows[row]) * weight
            for weight, rows in [
                *zip((1, 2, 4, 8), self._digits, strict=True),
                *enumerate((self._flags, self._questions, *self._wreck), 1),
            ]
            if rows[row]
        )
        return f"{codes + 10 * _widen(hidden):0{self.width}x}"[::-1].translate(_FROM_HEX)

    def __repr__(self) -> str:
        return f"<View {self.height}x{self.width}, {self.status}, mines_left={self.mines_left}>"

    def _repr_svg_(self) -> str:
        from minecore.pictures._draw import notebook_svg

        return notebook_svg(self)


def _widen(mask: int) -> int:
    """Give each bit a hex digit of its own."""
    return int(f"{mask:b}", 16)


def _rules_for(rows: list[str], mines: int | None, rules: Rules | None) -> Rules:
    height, width = len(rows), len(rows[0])
    if rules is None:
        if mines is None:
            raise TypeError("from_text needs mines (the board's total) or rules")
        symbols = set().union(*rows)
        numbers = "_" not in symbols or not symbols.isdisjoint("012345678")
        return Rules(height, width, mines, numbers=numbers)
    require(rules, Rules, "rules")
    if (height, width) != (rules.height, rules.width):
        raise InvalidValueError(
            f"the position is {height} x {width}, but the rules say {rules.height} x {rules.width}"
        )
    if mines is not None and whole_number(mines, "mines") != rules.mines:
        raise InvalidValueError(f"mines is {mines}, but the rules say {rules.mines}")
    return rules


def covered_view(view: View) -> View:
    """`view` with every cell hidden, as during a pause."""
    nothing = (0,) * view.height
    return View(view.rules, view.status, view.mines_left, nothing, (nothing,) * 4, nothing, nothing)


class ShownRows(NamedTuple):
    """All that a view shows, as one mask a row."""

    opened: _Masks
    # The open cells' numbers as four binary digits, ones first.
    digits: tuple[_Masks, ...]
    flags: _Masks
    # After a loss only: the mines shown, the mines hit and the wrong flags.
    wreck: tuple[_Masks, ...]


def shown_rows(view: View) -> ShownRows:
    return ShownRows(view._opened, view._digits, view._flags, view._wreck)
