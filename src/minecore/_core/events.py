"""What a move changed. The events alone turn the old view into the new one."""

import enum
from collections.abc import ItemsView, Iterator, Mapping, Set
from typing import TypeAlias

import attrs

from .errors import counted
from .masks import bits, count_cells, has_bit, lookup_key
from .minefield import Minefield
from .rules import Cell
from .view import Tile


class LossCause(enum.StrEnum):
    """Why a game was lost."""

    MINE = "mine"
    TIME = "time"


class ResetCause(enum.StrEnum):
    """Why everything must be drawn again."""

    NEW_GAME = "new game"
    UNDO = "undo"
    REDO = "redo"
    PAUSE = "pause"
    RESUME = "resume"


class Reason(enum.StrEnum):
    """Why a move did not apply. The value can be shown to the player."""

    GAME_OVER = "the game is over"
    PAUSED = "the game is paused"
    ALREADY_OPEN = "that cell is already open"
    FLAGGED = "that cell is flagged"
    ALREADY_MARKED = "that cell is already marked"
    NOT_MARKED = "that cell is not flagged"
    NO_MARKS = "this game has no flags"
    NOT_A_NUMBER = "that cell shows no number"
    FLAGS_DO_NOT_MATCH = "the flags around that cell do not match its number"
    NOTHING_TO_OPEN = "there is nothing left to open there"
    COUNTER_NOT_ZERO = "the mine counter is not at 0"


@attrs.frozen
class Opened:
    """Safe cells were opened. `cells` maps each to what it now shows."""

    cells: Mapping[Cell, int | Tile]


@attrs.frozen
class Marked:
    """A cell now shows `tile`: a flag, a question mark, or no mark (`Tile.HIDDEN`)."""

    cell: Cell
    tile: Tile


@attrs.frozen
class Won:
    """The game is won. The view now flags exactly `mines`."""

    mines: Set[Cell] = attrs.field(default=frozenset(), kw_only=True, repr=False)


@attrs.frozen
class Lost:
    """The game is lost. `exploding` is every unflagged mine, those that were `hit` included."""

    cause: LossCause
    hit: Set[Cell]
    exploding: Set[Cell]
    wrong_flags: Set[Cell]


@attrs.frozen
class Ignored:
    """A move changed nothing. `cell` is `None` if the move had no cell."""

    cell: Cell | None
    reason: Reason


@attrs.frozen
class Reset:
    """Anything may have changed: draw the whole view again."""

    cause: ResetCause


Event: TypeAlias = Opened | Marked | Won | Lost | Ignored | Reset


class _ShownCells(Mapping[Cell, int | Tile]):
    """Cells and what they show, read-only and hashable."""

    __slots__ = ()

    def __hash__(self) -> int:
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[object, ...]:
        # An event that is copied or sent to another process must not carry the mines with it.
        return _ListedCells, (dict(self.items()),)

    def __repr__(self) -> str:
        return repr(dict(self)) if len(self) <= 20 else f"<{counted(len(self), 'cell')}>"


class _ListedCells(_ShownCells):
    """A copy of `OpenedCells`: the same cells and numbers, with no minefield behind them."""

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
    """Iterates without checking each cell as a lookup would."""

    __slots__ = ()
    _mapping: OpenedCells

    def __iter__(self) -> Iterator[tuple[Cell, int | Tile]]:
        shown = self._mapping._field.shown
        for cell in self._mapping:
            yield cell, shown(*cell)
