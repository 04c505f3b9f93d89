"""Where the mines lie: the part of a board that all its later states share."""

from collections.abc import ItemsView, Iterator, Mapping

import attrs

from .errors import counted
from .masks import (
    Rows,
    bits,
    count_cells,
    count_neighbours,
    has_bit,
    lookup_key,
    spread,
    three_columns,
)
from .rules import Cell, Rules
from .view import Tile

_EVERY_CELL = -1


@attrs.define(unsafe_hash=True, repr=False)
class Minefield:
    rules: Rules
    seed: int | None
    mines: tuple[int, ...]
    # Whether the first reveal may still move mines.
    movable: bool = False
    # The cells from which no opening spreads.
    stops: tuple[int, ...] = attrs.field(init=False, eq=False)
    _digits: tuple[Rows, ...] = attrs.field(init=False, eq=False, default=())

    def __attrs_post_init__(self) -> None:
        if self.movable:
            self.stops = ()
        else:
            self.stops = (
                spread(self.mines) if self.rules.numbers else (_EVERY_CELL,) * self.rules.height
            )

    def digits(self) -> tuple[Rows, ...]:
        """Every cell's number in the form that `View` keeps, worked out on first use."""
        if not self._digits:
            if self.rules.numbers:
                rows = (0, *self.mines, 0)
                counts = map(count_neighbours, rows, rows[1:], rows[2:])
                self._digits = tuple(zip(*counts, strict=True))
            else:
                blank = _EVERY_CELL, 0, 0, _EVERY_CELL  # It counts as 9.
                self._digits = tuple((fill,) * self.rules.height for fill in blank)
        return self._digits

    def shown(self, row: int, column: int) -> int | Tile:
        """What a safe cell shows once it is open."""
        return count_around(self.mines, row, column) if self.rules.numbers else Tile.BLANK


def count_around(rows: Rows, row: int, column: int) -> int:
    """How many cells of the 3 x 3 block round (row, column) are set."""
    block = three_columns(column)
    total = 0
    for mask in rows[row - 1 if row else 0 : row + 2]:
        total += (mask & block).bit_count()
    return total


class _ShownCells(Mapping[Cell, int | Tile]):
    """Cells and what they show, read-only and hashable."""

    __slots__ = ()

    def __hash__(self) -> int:
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[object, ...]:
        # An event that is copied or sent to another process must not carry the mines with it.
        return ListedCells, (dict(self.items()),)

    def __repr__(self) -> str:
        return repr(dict(self)) if len(self) <= 20 else f"<{counted(len(self), 'cell')}>"


class ListedCells(_ShownCells):
    """What a copy of `OpenedCells` is."""

    __slots__ = ("_shown",)

    def __init__(self, shown: dict[Cell, int | Tile]) -> None:
        self._shown = shown

    def __getitem__(self, cell: Cell) -> int | Tile:
        if (key := lookup_key(cell)) not in self._shown:
            raise KeyError(cell)
        return self._shown[key]

    def __iter__(self) -> Iterator[Cell]:
        return iter(self._shown)

    def __len__(self) -> int:
        return len(self._shown)


class OpenedCells(_ShownCells):
    """Newly opened cells and what they show, worked out only when asked."""

    __slots__ = ("_field", "_rows")

    def __init__(self, field: Minefield, rows: dict[int, int]) -> None:
        self._field = field
        self._rows = rows

    def __getitem__(self, cell: Cell) -> int | Tile:
        row, column = lookup_key(cell)
        if not has_bit(self._rows.get(row, 0), column):
            raise KeyError(cell)
        return self._field.shown(row, column)

    def __iter__(self) -> Iterator[Cell]:
        for row in sorted(self._rows):
            for column in bits(self._rows[row]):
                yield row, column

    def __len__(self) -> int:
        return count_cells(self._rows.values())

    def items(self) -> ItemsView[Cell, int | Tile]:
        return _OpenedItems(self)


class _OpenedItems(ItemsView[Cell, int | Tile]):
    """Spares each cell the checks of a lookup."""

    __slots__ = ()
    _mapping: OpenedCells

    def __iter__(self) -> Iterator[tuple[Cell, int | Tile]]:
        shown = self._mapping._field.shown
        for cell in self._mapping:
            yield cell, shown(*cell)
