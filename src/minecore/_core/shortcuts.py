"""The two commonest outcomes of `reveal`, built quickly. When they apply is for `reveal` to say.

A frozen class sets each field through a call, which is most of what such a reveal would cost. A
draft is a subclass that is not frozen: it is filled in, and then takes on the frozen class.
"""

from collections.abc import Mapping
from typing import TYPE_CHECKING, TypeAlias

from .board import Board, Marks
from .events import Event, Ignored, Opened, Reason
from .minefield import Minefield, OpenedCells
from .rules import Cell
from .view import Tile

Outcome: TypeAlias = tuple[Board, list[Event]]

_ALREADY_OPEN = Reason.ALREADY_OPEN


class _Draft:
    __slots__ = ()
    if TYPE_CHECKING:

        def __init__(self) -> None: ...

    else:
        # Any method written in Python here would bring the cost back.
        __init__, __setattr__, __delattr__ = object.__init__, object.__setattr__, object.__delattr__


class _BoardDraft(_Draft, Board):
    __slots__ = ()
    _field: Minefield
    _opened: list[int]
    _marks: Marks
    _to_go: int
    _hit: None


class _OpenedDraft(_Draft, Opened):
    __slots__ = ()
    cells: Mapping[Cell, int | Tile]


class _IgnoredDraft(_Draft, Ignored):
    __slots__ = ()
    cell: Cell
    reason: Reason


def open_one_number(board: Board, field: Minefield, row: int, bit: int) -> Outcome:
    """Open a safe, unmarked cell from which nothing spreads, and which is not the last."""
    after, event = _BoardDraft(), _OpenedDraft()
    opened = after._opened = board._opened.copy()
    opened[row] |= bit
    after._field, after._marks = field, board._marks
    after._to_go, after._hit = board._to_go - 1, None
    event.cells = OpenedCells(field, {row: bit})
    after.__class__, event.__class__ = Board, Opened  # type: ignore[assignment]
    return after, [event]


def already_open(board: Board, cell: Cell) -> Outcome:
    event = _IgnoredDraft()
    event.cell, event.reason = cell, _ALREADY_OPEN
    event.__class__ = Ignored  # type: ignore[assignment]
    return board, [event]
