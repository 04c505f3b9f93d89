"""What the player sees: a mapping from each cell to a number or a `Tile`.

A view keeps one set of cells for each thing that can be shown, as `masks`. Numbers are four such
sets, their binary digits. It is built from those alone, so no hidden mine can be found in it.
"""

import enum
from collections.abc import ItemsView, Iterator, Mapping, Sequence, ValuesView
from itertools import chain, compress, count, product, zip_longest
from operator import and_, ne, or_
from typing import (
    TYPE_CHECKING,
    Any,
    NamedTuple,
    NoReturn,
    Self,
    TypeAlias,
    TypeVar,
    final,
    overload,
)

import attrs

from .errors import InvalidValueError, brief, require, whole_number
from .grids import masks_of, read_grid, read_rows
from .masks import (
    CellSet,
    bit_planes,
    count_cells,
    full_row,
    has_bit,
    hex_spaced,
    lookup_key,
    spread,
    toggled,
    without,
)
from .rules import (
    Cell,
    FirstClick,
    Rules,
    RulesLike,
    as_cell,
    as_rules,
    cells_to_win,
    checked_cell,
    neighbours,
)

if TYPE_CHECKING:
    from numpy.typing import DTypeLike, NDArray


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
_HIDDEN = _SHOWN.index(Tile.HIDDEN)
_SHOWN_BY_SYMBOL = dict(zip(_SYMBOLS, _SHOWN, strict=True))
_Masks = tuple[int, ...]
_Default = TypeVar("_Default")
RowsLike: TypeAlias = "Sequence[Sequence[int | str]] | NDArray[Any] | View"


def refuse_subclass(name: str) -> NoReturn:
    """The rules and the solver read the masks, so they would silently ignore an override."""
    raise TypeError(
        f"{name} cannot be subclassed: games are played on square grids only, "
        "but minecore.solver.solve takes the clues of any grid"
    )


@final
@attrs.frozen(repr=False)
class View(Mapping[Cell, int | Tile]):
    """A board as the player sees it. It holds no hidden mine while the game goes on.

    `view[row, column]` is an `int` for a number, and otherwise a `Tile`. A view is a
    `Mapping` of its cells, in row order.

    >>> view = View.from_text("1F.", mines=1)
    >>> view[0, 0], view[0, 1], view.mines_left
    (1, <Tile.FLAG: 'F'>, 0)
    >>> [cell for cell in view if view[cell] is Tile.HIDDEN]
    [(0, 2)]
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
    _exposed: tuple[_Masks, ...] = ()
    # The board's mines are given, so its first click is not protected, whatever the rules promise.
    # It cannot be seen, and so takes no part in comparing what two views show.
    _mines_fixed: bool = attrs.field(default=False, eq=False)

    def __init_subclass__(cls) -> None:
        refuse_subclass("View")

    @classmethod
    def from_text(
        cls, text: str, mines: int | None = None, *, rules: RulesLike | None = None
    ) -> Self:
        """Read what `str(view)` writes. `mines` is the board's total; `rules` may stand in."""
        require(text, str, "text")
        return cls._of_symbols(read_grid(text, _SYMBOLS, "position"), mines, rules)

    @classmethod
    def from_rows(
        cls, rows: RowsLike, mines: int | None = None, *, rules: RulesLike | None = None
    ) -> Self:
        """From nested sequences or an array of 0 to 8, a `Tile`, or -1 for hidden.

        >>> print(View.from_rows([[1, -1], [1, Tile.FLAG]], mines=1))
        1.
        1F
        """
        lines = str(rows).split("\n") if isinstance(rows, View) else read_rows(rows, _SYMBOLS)
        return cls._of_symbols(lines, mines, rules)

    @classmethod
    def _of_symbols(cls, rows: list[str], mines: int | None, rules: RulesLike | None) -> Self:
        rules = _rules_for(rows, mines, rules)

        def showing(symbols: str) -> _Masks:
            return masks_of(rows, symbols, _SYMBOLS)

        opened, flags = showing("012345678_"), showing("F")
        digits = tuple(map(showing, ("1357_", "2367", "4567", "8_")))
        exposed = tuple(map(showing, "*X!"))
        lost = any(map(any, exposed))
        mines_left = rules.mines - count_cells(map(or_, flags, exposed[2]))
        status = Status.LOST if lost else _won_or_playing(rules, opened, mines_left)
        return cls(
            rules, status, mines_left, opened, digits, flags, showing("?"), exposed if lost else ()
        )

    @property
    def height(self) -> int:
        return self.rules.height

    @property
    def width(self) -> int:
        return self.rules.width

    @property
    def hidden(self) -> CellSet:
        """The unopened cells, marked or not."""
        return CellSet(without((full_row(self.width),) * self.height, self._opened))

    @property
    def frontier(self) -> CellSet:
        """The unopened cells that touch a number.

        >>> View.from_text("1F..", mines=1).frontier
        {(0, 1)}
        """
        ones, _, _, eights = self._digits
        numbers = without(self._opened, list(map(and_, ones, eights)))
        full = full_row(self.width)
        return CellSet(without([mask & full for mask in spread(numbers)], self._opened))

    def neighbours(self, cell: Cell) -> list[Cell]:
        """The cells on the board that touch `cell`, in row order."""
        return neighbours(checked_cell(cell, self.rules), self.rules)

    def nearest(self, cell: Cell) -> Cell:
        """The cell on the board that is nearest to `cell`, such as for a cursor at an edge."""
        row, column = as_cell(cell)
        return min(max(row, 0), self.height - 1), min(max(column, 0), self.width - 1)

    def with_number(self, cell: Cell, n: int) -> "View":
        """The view if that unopened cell showed `n`. Nothing spreads, and its mark goes.

        >>> print(View.from_text("1...", mines=1).with_number((0, 3), 0))
        1..0
        """
        row, column = checked_cell(cell, self.rules)
        n, bit = whole_number(n, "n"), 1 << column
        if not 0 <= n <= 8:
            raise InvalidValueError(f"n must be from 0 to 8, not {brief(n)}")
        if self._opened[row] & bit:
            raise InvalidValueError(f"cell ({row}, {column}) is already open")
        if self.status is not Status.PLAYING or not self.rules.numbers:
            why = "the game is over" if self.rules.numbers else "these rules have no numbers"
            raise InvalidValueError(f"cell ({row}, {column}) cannot show a number: {why}")
        flags, questions, mines_left = self._flags, self._questions, self.mines_left
        if flags[row] & bit:
            flags, mines_left = toggled(flags, row, column), mines_left + 1
        if questions[row] & bit:
            questions = toggled(questions, row, column)
        opened, digits = toggled(self._opened, row, column), list(self._digits)
        for place in range(n.bit_length()):
            if has_bit(n, place):
                digits[place] = toggled(digits[place], row, column)
        status = _won_or_playing(self.rules, opened, mines_left)
        return View(self.rules, status, mines_left, opened, tuple(digits), flags, questions)

    def keys(self) -> CellSet:  # type: ignore[override]
        """Every cell, in row order."""
        return CellSet((full_row(self.width),) * self.height)

    def items(self) -> ItemsView[Cell, int | Tile]:
        """Every cell with what it shows, in row order."""
        return self._as_dict().items()

    def values(self) -> ValuesView[int | Tile]:
        """What every cell shows, in row order."""
        return self._as_dict().values()

    @overload
    def get(self, cell: Cell, /) -> int | Tile | None: ...

    @overload
    def get(self, cell: Cell, /, default: _Default) -> int | Tile | _Default: ...

    def get(self, cell: Cell, /, default: object = None) -> object:
        """What `cell` shows, or `default` if it is off the board."""
        return self[cell] if cell in self else default  # noqa: SIM401

    def _as_dict(self) -> dict[Cell, int | Tile]:
        symbols = chain.from_iterable(self._lines())
        return dict(zip(self, map(_SHOWN_BY_SYMBOL.__getitem__, symbols), strict=True))

    def __iter__(self) -> Iterator[Cell]:
        return product(range(self.height), range(self.width))

    def __len__(self) -> int:
        return self.height * self.width

    def __contains__(self, cell: object) -> bool:
        row, column = lookup_key(cell)
        return 0 <= row < self.height and column < self.width

    def __array__(
        self, dtype: "DTypeLike | None" = None, copy: bool | None = None
    ) -> "NDArray[Any]":
        """For `numpy.asarray`: `int8`, with -1 for any cell that shows no number."""
        if copy is False:
            raise InvalidValueError("a view holds no array, so copy=False is impossible")
        planes = bit_planes((self._opened, *self._digits), self.width)
        is_open, ones, twos, fours, eights = planes.view("int8")
        numbers: NDArray[Any] = ones + 2 * twos + 4 * fours + 8 * eights
        numbers[(is_open == 0) | (numbers > 8)] = -1
        return numbers if dtype is None else numbers.astype(dtype, copy=False)

    def __getitem__(self, cell: Cell) -> int | Tile:
        row, column = checked_cell(cell, self.rules)
        bit = 1 << column
        if self._opened[row] & bit:
            ones, twos, fours, eights = self._digits
            low = (ones[row] & bit) + 2 * (twos[row] & bit)
            high = 4 * (fours[row] & bit) + 8 * (eights[row] & bit)
            return _SHOWN[(low + high) >> column]
        for code, rows in enumerate((self._flags, self._questions, *self._exposed), _HIDDEN + 1):
            if rows[row] & bit:
                return _SHOWN[code]
        return Tile.HIDDEN

    def __str__(self) -> str:
        return "\n".join(self._lines())

    def _lines(self) -> list[str]:
        """All rows are laid end to end, so that each set of cells is added in one step."""
        height, width = self.height, self.width
        row_bytes = (width + 7) // 8
        hidden = [mask ^ full_row(width) for mask in self._opened]
        codes = 0
        for weight, rows in [
            *zip((1, 2, 4, 8), self._digits, strict=True),
            (_HIDDEN, hidden),
            *enumerate((self._flags, self._questions, *self._exposed), 1),
        ]:
            if any(rows):
                joined = b"".join([mask.to_bytes(row_bytes, "little") for mask in rows])
                codes += weight * hex_spaced(int.from_bytes(joined, "little"))
        stride = 8 * row_bytes
        text = f"{codes:0{height * stride}x}"[::-1].translate(_FROM_HEX)
        return [text[start : start + width] for start in range(0, len(text), stride)]

    def __repr__(self) -> str:
        return f"<View {self.height}x{self.width}, {self.status}, mines_left={self.mines_left}>"

    def _repr_svg_(self) -> str:
        from minecore.pictures import notebook_svg

        return notebook_svg(self)


def _won_or_playing(rules: Rules, opened: _Masks, mines_left: int) -> Status:
    """A won view has every mine flagged, besides its open cells."""
    won = mines_left == 0 and count_cells(opened) >= cells_to_win(rules)
    return Status.WON if won else Status.PLAYING


def _rules_for(rows: list[str], mines: int | None, rules: RulesLike | None) -> Rules:
    height, width = len(rows), len(rows[0])
    if rules is None:
        if mines is None:
            raise TypeError("a view needs mines (the board's total) or rules")
        symbols = set().union(*rows)
        numbers = "_" not in symbols or not symbols.isdisjoint("012345678")
        return Rules(height, width, mines, numbers=numbers)
    rules = as_rules(rules)
    if (height, width) != (rules.height, rules.width):
        raise InvalidValueError(
            f"the position is {height} x {width}, but the rules say {rules.height} x {rules.width}"
        )
    if mines is not None and whole_number(mines, "mines") != rules.mines:
        raise InvalidValueError(f"mines is {mines}, but the rules say {rules.mines}")
    return rules


def is_first_click_safe(view: View) -> bool:
    """Whether nothing is open yet, and any mine under the first click will be moved away."""
    is_promised = view.rules.first_click is not FirstClick.UNPROTECTED
    return is_promised and not view._mines_fixed and not any(view._opened)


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
    exposed: tuple[_Masks, ...]


def shown_rows(view: View) -> ShownRows:
    return ShownRows(view._opened, view._digits, view._flags, view._exposed)


def changed_rows(old: View, new: View) -> dict[int, int]:
    """The cells that two views of one size show differently, as masks by row."""
    changed: dict[int, int] = {}
    planes = [(v._opened, *v._digits, v._flags, v._questions, *v._exposed) for v in (old, new)]
    for before, after in zip_longest(*planes, fillvalue=(0,) * new.height):
        if before != after:
            for row in compress(count(), map(ne, before, after)):
                changed[row] = changed.get(row, 0) | (before[row] ^ after[row])
    return changed
