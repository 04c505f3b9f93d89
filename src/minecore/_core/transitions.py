"""The rules of play: every way in which a board changes.

Each transition returns a new board and the events that say what happened. A move that does not
apply is no error: it returns the very same board, with `Ignored`.
"""

import enum
from collections.abc import Callable, Iterable
from typing import Any, TypeAlias

import attrs

from .board import Board, Marks, shown_in_play
from .errors import InvalidValueError, brief, require
from .events import Event, Ignored, LossCause, Lost, Marked, Opened, OpenedCells, Reason, Won
from .masks import (
    CellSet,
    bits,
    count_around,
    count_cells,
    flood,
    full_row,
    has_bit,
    three_columns,
    toggled,
    without,
)
from .minefield import Minefield, clear_first_click
from .rules import Cell, as_cell, checked_cell, neighbours
from .view import Tile

Outcome: TypeAlias = tuple[Board, list[Event]]


def reveal(board: Board, cell: Cell) -> Outcome:
    """Open a cell, and its surroundings if it is a 0.

    >>> board, events = reveal(Board.from_layout("..*."), (0, 0))
    >>> print(board.view(), events)
    01.. [Opened(cells={(0, 0): 0, (0, 1): 1})]
    """
    if type(board) is not Board:
        require(board, Board, "board")
    field, to_go, marks = board._field, board._to_go, board._marks
    row, column = cell = checked_cell(cell, field.rules)
    bit = 1 << column
    if not to_go:
        return board, [Ignored(cell, Reason.GAME_OVER)]
    if board._opened[row] & bit:
        return _already_open(board, cell)
    if marks.flags[row] & bit:
        return board, [Ignored(cell, Reason.FLAGGED)]
    if field.movable:
        assert field.seed is not None
        mines = clear_first_click(field.rules, field.mines, cell, field.seed)
        field = Minefield(field.rules, field.seed, mines)
    if field.mines[row] & bit:
        return _lose(board, frozenset([cell]))
    if (field.stops[row] & bit) and not marks.questions[row] and to_go > 1:
        return _open_one_number(board, field, row, bit)
    return _open(board, field, [(row, bit)])


def chord(board: Board, cell: Cell) -> Outcome:
    """Open the other neighbours of a number that has exactly that many flags around it.

    >>> board = Board.from_layout("*...*.")
    >>> board, _ = reveal(board, (0, 1))
    >>> board, _ = flag(board, (0, 0))
    >>> print(chord(board, (0, 1))[0].view())
    F101..
    """
    require(board, Board, "board")
    row, column = cell = checked_cell(cell, board.rules)
    if not board._to_go:
        return board, [Ignored(cell, Reason.GAME_OVER)]
    number, flags, mines = shown_in_play(board, cell), board._marks.flags, board._field.mines
    if isinstance(number, Tile):
        return board, [Ignored(cell, Reason.NOT_A_NUMBER)]
    if count_around(flags, row, column) != number:
        return board, [Ignored(cell, Reason.FLAGS_DO_NOT_MATCH)]
    block = three_columns(column) & full_row(board.rules.width)
    targets = [
        (r, block & ~(board._opened[r] | flags[r]))
        for r in range(max(row - 1, 0), min(row + 2, len(flags)))
    ]
    hit = frozenset((r, c) for r, mask in targets for c in bits(mask & mines[r]))
    safe = [(r, mask & ~mines[r]) for r, mask in targets if mask & ~mines[r]]
    if safe:
        return _open(board, board._field, safe, hit)
    return _lose(board, hit) if hit else (board, [Ignored(cell, Reason.NOTHING_TO_OPEN)])


def flag(board: Board, cell: Cell) -> Outcome:
    """Put a flag on an unopened cell.

    >>> board, _ = flag(Board.from_layout("..*."), (0, 2))
    >>> print(board.view(), board.view().mines_left)
    ..F. 0
    """
    return _mark(board, cell, Tile.FLAG)


def question(board: Board, cell: Cell) -> Outcome:
    """Put a question mark on an unopened cell. Unlike a flag, it stops nothing from opening.

    >>> print(question(Board.from_layout("..*."), (0, 2))[0].view())
    ..?.
    """
    return _mark(board, cell, Tile.QUESTION)


def unflag(board: Board, cell: Cell) -> Outcome:
    """Clear a flag or a question mark.

    >>> board, _ = flag(Board.from_layout("..*."), (0, 2))
    >>> unflag(board, (0, 2))[1]
    [Marked(cell=(0, 2), tile=<Tile.HIDDEN: '.'>)]
    """
    return _mark(board, cell, Tile.HIDDEN)


def time_out(board: Board) -> Outcome:
    """Lose on time."""
    require(board, Board, "board")
    if not board._to_go:
        return board, [Ignored(None, Reason.GAME_OVER)]
    return _lose(board, frozenset())


def _open(
    board: Board, field: Minefield, safe: list[tuple[int, int]], hit: frozenset[Cell] | None = None
) -> Outcome:
    marks, opened = board._marks, board._opened.copy()
    found = flood(safe, opened, marks.flags, field.stops, field.rules.width)
    if any(map(marks.questions.__getitem__, found)):
        marks = marks._replace(questions=without(marks.questions, opened))
    after = Board(field, opened, marks, max(board._to_go - count_cells(found.values()), 0), None)
    events: list[Event] = [Opened(OpenedCells(field, found))]
    if hit:
        after, loss = _lose(after, hit)
        events += loss
    elif not after._to_go:
        events.append(Won(mines=after.mines))
    return after, events


def _lose(board: Board, hit: frozenset[Cell]) -> Outcome:
    mines, flags = board._field.mines, board._marks.flags
    cause = LossCause.MINE if hit else LossCause.TIME
    lost = Lost(cause, hit, CellSet(without(mines, flags)), CellSet(without(flags, mines)))
    return Board(board._field, board._opened, board._marks, 0, hit), [lost]


def _mark(board: Board, cell: Cell, tile: Tile) -> Outcome:
    require(board, Board, "board")
    row, column = cell = checked_cell(cell, board.rules)
    if not board._to_go:
        return board, [Ignored(cell, Reason.GAME_OVER)]
    if not board.rules.marks:
        return board, [Ignored(cell, Reason.NO_MARKS)]
    if has_bit(board._opened[row], column):
        return board, [Ignored(cell, Reason.ALREADY_OPEN)]
    old = shown_in_play(board, cell)
    if old is tile:
        reason = Reason.NOT_MARKED if tile is Tile.HIDDEN else Reason.ALREADY_MARKED
        return board, [Ignored(cell, reason)]
    flags, questions, flag_count = board._marks
    if Tile.FLAG in (old, tile):
        flags = toggled(flags, row, column)
        flag_count += 1 if tile is Tile.FLAG else -1
    if Tile.QUESTION in (old, tile):
        questions = toggled(questions, row, column)
    marks = Marks(flags, questions, flag_count)
    return Board(board._field, board._opened, marks, board._to_go, None), [Marked(cell, tile)]


class _Unfrozen:
    """Mixed into a frozen class, it gives objects that are filled in and then take on that class.

    A frozen class sets each field through a call, which is most of what a plain reveal would cost.
    So the two commonest outcomes of `reveal` are built in this way.
    """

    __slots__ = ()
    # Any of these written in Python would bring the cost back.
    __init__, __setattr__, __delattr__ = object.__init__, object.__setattr__, object.__delattr__

    def __init_subclass__(cls) -> None:
        """Overrides the refusal of a `Board` to be subclassed."""


def _unfrozen(frozen: type) -> Any:
    return type(f"Unfrozen{frozen.__name__}", (_Unfrozen, frozen), {"__slots__": ()})


_UnfrozenBoard, _UnfrozenOpened, _UnfrozenIgnored = map(_unfrozen, (Board, Opened, Ignored))
_without_init = object.__new__
_ALREADY_OPEN = Reason.ALREADY_OPEN


def _open_one_number(board: Board, field: Minefield, row: int, bit: int) -> Outcome:
    """Open a safe, unmarked cell from which nothing spreads, and which is not the last."""
    after, event = _UnfrozenBoard(), _UnfrozenOpened()
    opened = after._opened = board._opened.copy()
    opened[row] |= bit
    after._field, after._marks = field, board._marks
    after._to_go, after._hit = board._to_go - 1, None
    cells = event.cells = _without_init(OpenedCells)
    cells._field, cells._rows = field, {row: bit}
    after.__class__, event.__class__ = Board, Opened
    return after, [event]


def _already_open(board: Board, cell: Cell) -> Outcome:
    event = _UnfrozenIgnored()
    event.cell, event.reason = cell, _ALREADY_OPEN
    event.__class__ = Ignored
    return board, [event]


class Action(enum.StrEnum):
    """The five things that a player can do to a cell."""

    REVEAL = "reveal"
    FLAG = "flag"
    QUESTION = "question"
    UNFLAG = "unflag"
    CHORD = "chord"


_TRANSITIONS: dict[Action, Callable[[Board, Cell], Outcome]] = {
    Action.REVEAL: reveal,
    Action.FLAG: flag,
    Action.QUESTION: question,
    Action.UNFLAG: unflag,
    Action.CHORD: chord,
}


ActionLike: TypeAlias = Action | str


def as_action(action: ActionLike) -> Action:
    if type(action) is Action:
        return action
    if action not in list(Action):
        raise InvalidValueError(f"action must be one of {', '.join(Action)}, not {brief(action)}")
    return Action(action)


@attrs.frozen(repr=False)
class Move:
    """A move as data.

    >>> Move("flag", [0, 2])
    Move(Action.FLAG, (0, 2))
    """

    action: Action = attrs.field(converter=as_action)
    cell: Cell = attrs.field(converter=as_cell)

    def __repr__(self) -> str:
        return f"Move(Action.{self.action.name}, {self.cell})"


def apply(board: Board, move: Move) -> Outcome:
    """Play a `Move`.

    >>> board, _ = apply(Board.from_layout("..*."), Move(Action.REVEAL, (0, 2)))
    >>> print(board.view(), board.status)
    ..X. lost
    """
    require(move, Move, "move")
    return _TRANSITIONS[move.action](board, move.cell)


def cells_risked(board: Board, move: Move) -> list[Cell]:
    """The cells that a reveal or a chord would open itself, before any opening spreads."""
    row, column = cell = checked_cell(move.cell, board.rules)
    if not board._to_go or move.action not in (Action.REVEAL, Action.CHORD):
        return []
    cells = [cell]
    if move.action is Action.CHORD:
        is_met = shown_in_play(board, cell) == count_around(board._marks.flags, row, column)
        cells = neighbours(cell, board.rules) if is_met else []
    return [each for each in cells if shown_in_play(board, each) in (Tile.HIDDEN, Tile.QUESTION)]


class _ChangedInPlace(list[int]):
    """Open rows that only one board in the making holds, so that a move need not copy them."""

    def copy(self) -> list[int]:
        return self


def scratch_copy(board: Board) -> Board:
    """A copy that moves change in place, so that only the latest board made from it is true."""
    return attrs.evolve(board, opened=_ChangedInPlace(board._opened))


def clean_copy(scratch: Board) -> Board:
    """An ordinary board in the state that a scratch board has reached."""
    return attrs.evolve(scratch, opened=list(scratch._opened))


def fast_forward(board: Board, moves: Iterable[Move]) -> Board:
    """The board after `moves`, without the cost of keeping each board on the way whole."""
    board = scratch_copy(board)
    for move in moves:
        board = apply(board, move)[0]
    return clean_copy(board)
