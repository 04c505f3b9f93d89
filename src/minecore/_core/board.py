"""The whole state of a game."""

from collections.abc import Set
from operator import and_
from typing import NamedTuple

import attrs

from .deal import DEALING, generator, lay_mines, seed_or_new
from .errors import InvalidValueError, counted, require
from .masks import CellSet, Rows, count_cells, row_digits, rows_of
from .minefield import Minefield
from .rules import Cell, FirstClick, Rules
from .text import masks_of, read_grid
from .view import Status, Tile, View

_TO_LAYOUT = str.maketrans("01", ".*")


class Marks(NamedTuple):
    flags: tuple[int, ...]
    questions: tuple[int, ...]
    flag_count: int


@attrs.frozen(repr=False)
class Board:
    """One moment of a game, mines included. Make one with `new_board` or `from_layout`."""

    _field: Minefield
    # A list that is never changed: changing one row of a tuple would take two copies, not one.
    _opened: list[int] = attrs.field(eq=tuple)
    _marks: Marks
    # Safe cells still to open. It is 0 exactly when the game is over.
    _to_go: int
    # The mines that were hit: `None` unless the game is lost.
    _hit: frozenset[Cell] | None

    @classmethod
    def from_layout(cls, text: str, rules: Rules | None = None) -> "Board":
        """A board with fixed mines, from rows of `*` and `.`. No first click moves them."""
        require(text, str, "text")
        rows = read_grid(text.replace("/", "\n"), "*.", "layout")
        return fixed_board(masks_of(rows, "*", "*."), len(rows[0]), rules)

    @property
    def rules(self) -> Rules:
        return self._field.rules

    @property
    def seed(self) -> int | None:
        """The seed that dealt this board, or `None` for a given layout."""
        return self._field.seed

    @property
    def status(self) -> Status:
        if self._to_go:
            return Status.PLAYING
        return Status.WON if self._hit is None else Status.LOST

    @property
    def mines(self) -> Set[Cell]:
        return CellSet(self._field.mines)

    @property
    def opened(self) -> Set[Cell]:
        """The safe cells that have been revealed."""
        return CellSet(self._opened)

    @property
    def flags(self) -> Set[Cell]:
        """The flags that the player has set."""
        return CellSet(self._marks.flags)

    def layout(self) -> str:
        """The mines, as the text that `from_layout` reads."""
        width = self.rules.width
        return "\n".join(row_digits(row, width) for row in self._field.mines).translate(_TO_LAYOUT)

    def view(self) -> View:
        """What the player sees."""
        rules, mines, status = self._field.rules, self._field.mines, self.status
        opened = tuple(self._opened)
        digits = tuple([tuple(map(and_, digit, opened)) for digit in self._field.digits()])
        flags, questions, flag_count = self._marks
        mines_left = rules.mines - flag_count
        if status is Status.PLAYING:
            return View(rules, status, mines_left, opened, digits, flags, questions)
        questions = without(questions, mines)
        if self._hit is None:
            return View(rules, status, 0, opened, digits, mines, questions)
        hit = rows_of(self._hit, rules.height)
        wreck = without(without(mines, flags), hit), hit, without(flags, mines)
        right_flags = tuple(map(and_, flags, mines))
        return View(rules, status, mines_left, opened, digits, right_flags, questions, wreck)

    def __repr__(self) -> str:
        # No seed here: it would give the mines away.
        rules = self.rules
        return (
            f"<Board {rules.height}x{rules.width}, {counted(rules.mines, 'mine')}, "
            f"{len(self.opened)} open, {self.status}>"
        )


def new_board(rules: Rules, seed: int | None = None) -> Board:
    """Lay the mines. With no seed, one is picked and kept in `board.seed`."""
    require(rules, Rules, "rules")
    seed = seed_or_new(seed)
    mines = lay_mines(rules, generator(seed, DEALING).random)
    return unopened(Minefield(rules, seed, mines, rules.first_click is not FirstClick.UNPROTECTED))


def fixed_board(
    mines: tuple[int, ...], width: int, rules: Rules | None = None, seed: int | None = None
) -> Board:
    found = Rules(len(mines), width, count_cells(mines))
    rules = found if rules is None else rules
    require(rules, Rules, "rules")
    if (found.height, found.width, found.mines) != (rules.height, rules.width, rules.mines):
        raise InvalidValueError(
            f"the layout is {found.height} x {found.width} with {counted(found.mines, 'mine')}, "
            f"but the rules say {rules.height} x {rules.width} with {rules.mines}"
        )
    # The masks add up without a carry only if no two mines share a column.
    if rules.one_mine_per_column and sum(mines).bit_count() != width:
        raise InvalidValueError("these rules need a layout with one mine in each column")
    return unopened(Minefield(rules, seed, mines))


def unopened(field: Minefield) -> Board:
    rules = field.rules
    nothing = (0,) * rules.height
    to_go = rules.goal or rules.height * rules.width - rules.mines
    return Board(field, list(nothing), Marks(nothing, nothing, 0), to_go, None)


def is_started(board: Board) -> bool:
    """Whether a cell has been revealed, or the game has ended without one."""
    return not board._to_go or any(board._opened)


def mine_rows(board: Board) -> tuple[int, ...]:
    return board._field.mines


def opened_rows(board: Board) -> Rows:
    return board._opened


def number_digits(board: Board) -> tuple[Rows, ...]:
    """Every cell's number, open or not, as four binary digits (ones first)."""
    return board._field.digits()


def hit_cells(board: Board) -> frozenset[Cell] | None:
    """The mines that were hit: `None` unless the game is lost, and empty after a loss on time."""
    return board._hit


def cells_to_go(board: Board) -> int:
    """How many safe cells must still be opened. It is 0 once the game is over."""
    return board._to_go


def is_movable(board: Board) -> bool:
    """Whether the first reveal may still move mines."""
    return board._field.movable


def is_untouched(board: Board) -> bool:
    """Whether nothing has been opened or marked."""
    return board == unopened(board._field)


def with_marks_of(board: Board, other: Board) -> Board:
    """`board` with the flags and question marks of `other`."""
    return attrs.evolve(board, marks=other._marks)


def shown_in_play(board: Board, cell: Cell) -> int | Tile:
    """`board.view()[cell]` for a game in play, without the cost of a whole view."""
    row, column = cell
    if board._opened[row] >> column & 1:
        return board._field.shown(row, column)
    if board._marks.flags[row] >> column & 1:
        return Tile.FLAG
    return Tile.QUESTION if board._marks.questions[row] >> column & 1 else Tile.HIDDEN


def without(rows: Rows, others: Rows) -> tuple[int, ...]:
    return tuple([mask & ~other for mask, other in zip(rows, others, strict=True)])
