"""The whole state of a game: where the mines lie, and what has been opened and marked.

A `Board` never changes, and the boards of one game share their `Minefield`, so keeping them all is
cheap. Its public face gives sets of cells. The functions below it give the other packages the same
things as `masks`, for work that would be too slow cell by cell.
"""

from collections.abc import Iterable, Iterator
from operator import and_, or_
from typing import NamedTuple, final

import attrs

from .errors import InvalidValueError, brief, counted, require
from .grids import as_list, masks_of, read_grid
from .masks import (
    CellSet,
    Rows,
    count_cells,
    flood,
    full_row,
    has_bit,
    lowest_bit,
    row_digits,
    rows_of,
    spread,
    without,
)
from .minefield import DEALING, Minefield, generator, lay_mines, seed_or_new
from .rules import Cell, FirstClick, Rules, RulesLike, as_rules, cells_to_win, checked_cell
from .view import Status, Tile, View, refuse_subclass

_TO_LAYOUT = str.maketrans("01", ".*")


class Marks(NamedTuple):
    flags: tuple[int, ...]
    questions: tuple[int, ...]
    flag_count: int


@final
@attrs.frozen(repr=False)
class Board:
    """One moment of a game, mines included. It never changes: a move makes another.

    Make one with `new_board`, `from_layout` or `from_mines`.

    >>> start = Board.from_layout("..*.")
    >>> after, _ = mc.reveal(start, (0, 0))
    >>> start.opened, after.opened
    (set(), {(0, 0), (0, 1)})
    """

    _field: Minefield
    # A list that is never changed: changing one row of a tuple would take two copies, not one.
    _opened: list[int] = attrs.field(eq=tuple)
    _marks: Marks
    # Safe cells still to open. It is 0 exactly when the game is over.
    _to_go: int
    # The mines that were hit: `None` unless the game is lost.
    _hit: frozenset[Cell] | None

    def __init_subclass__(cls) -> None:
        refuse_subclass("Board")

    @classmethod
    def from_layout(cls, text: str, rules: RulesLike | None = None) -> "Board":
        """A board with fixed mines, from rows of `*` and `.`. No first click moves them.

        >>> Board.from_layout("*../..*").mines
        {(0, 0), (1, 2)}
        """
        require(text, str, "text")
        rows = read_grid(text.replace("/", "\n"), "*.", "layout")
        return fixed_board(masks_of(rows, "*", "*."), len(rows[0]), rules)

    @classmethod
    def from_mines(
        cls,
        rules: RulesLike,
        mines: Iterable[Cell],
        *,
        opened: Iterable[Cell] = (),
        flags: Iterable[Cell] = (),
    ) -> "Board":
        """A set-up position. Exactly the cells in `opened` are open: nothing spreads.

        >>> board = Board.from_mines(Rules(1, 5, 1), [(0, 4)], opened=[(0, 1)], flags=[(0, 4)])
        >>> print(board.view())
        .0..F
        """
        rules = as_rules(rules)
        laid = _checked_rows(mines, rules, "mines")
        if (count := count_cells(laid)) != rules.mines:
            raise InvalidValueError(
                f"mines has {counted(count, 'different cell')}, but the rules say {rules.mines:,}"
            )
        return set_up(
            fixed_board(laid, rules.width, rules),
            _checked_rows(opened, rules, "opened"),
            _checked_rows(flags, rules, "flags"),
        )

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
    def mines(self) -> CellSet:
        return CellSet(self._field.mines)

    @property
    def opened(self) -> CellSet:
        """The safe cells that have been revealed."""
        return CellSet(self._opened)

    @property
    def flags(self) -> CellSet:
        """The flags that the player has set."""
        return CellSet(self._marks.flags)

    @property
    def bbbv(self) -> int:
        """The 3BV: the fewest reveals that clear the layout, with no chords.

        >>> Board.from_layout("..*.").bbbv
        2
        """
        return difficulty(self).bbbv

    def layout(self) -> str:
        """The mines, as the text that `from_layout` reads."""
        width = self.rules.width
        return "\n".join(row_digits(row, width) for row in self._field.mines).translate(_TO_LAYOUT)

    def view(self) -> View:
        """What the player sees."""
        field, opened = self._field, tuple(self._opened)
        rules, mines, digits = field.rules, field.mines, field.digits_of(opened)
        flags, questions, flag_count = self._marks
        left = rules.mines - flag_count
        if self._to_go:
            fixed = not field.movable
            return View(rules, Status.PLAYING, left, opened, digits, flags, questions, (), fixed)
        questions = without(questions, mines)
        if self._hit is None:
            return View(rules, Status.WON, 0, opened, digits, mines, questions)
        hit = rows_of(self._hit, rules.height)
        wrong_flags, right_flags = without(flags, mines), tuple(map(and_, flags, mines))
        planes = without(without(mines, flags), hit), hit, wrong_flags
        # A loss on time may expose nothing, and views that show the same must be equal.
        exposed = planes if any(map(any, planes)) else ()
        return View(rules, Status.LOST, left, opened, digits, right_flags, questions, exposed)

    def solution(self) -> View:
        """Every number and every mine, where they lie now: a protected first click may move some.

        >>> print(Board.from_layout("..*.").solution())
        01*1
        """
        rules, mines, nothing = self.rules, self._field.mines, (0,) * self.rules.height
        safe = without((full_row(rules.width),) * rules.height, mines)
        digits = self._field.digits_of(safe)
        if not rules.mines:
            return View(rules, Status.WON, 0, safe, digits, nothing, nothing)
        exposed = mines, nothing, nothing
        return View(rules, Status.LOST, rules.mines, safe, digits, nothing, nothing, exposed)

    def __repr__(self) -> str:
        # No seed here: it would give the mines away.
        rules = self.rules
        return (
            f"<Board {rules.height}x{rules.width}, {counted(rules.mines, 'mine')}, "
            f"{len(self.opened)} open, {self.status}>"
        )

    def _repr_svg_(self) -> str:
        return self.view()._repr_svg_()


def new_board(rules: RulesLike, seed: int | None = None) -> Board:
    """Lay the mines. With no seed, one is picked and kept in `board.seed`.

    >>> new_board("classic-beginner", seed=1)
    <Board 9x9, 10 mines, 0 open, playing>
    """
    rules = as_rules(rules)
    seed = seed_or_new(seed)
    mines = lay_mines(rules, generator(seed, DEALING).random)
    return unopened(Minefield(rules, seed, mines, rules.first_click is not FirstClick.UNPROTECTED))


def fixed_board(
    mines: tuple[int, ...], width: int, rules: RulesLike | None = None, seed: int | None = None
) -> Board:
    found = Rules(len(mines), width, count_cells(mines))
    rules = found if rules is None else as_rules(rules)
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
    return Board(field, list(nothing), Marks(nothing, nothing, 0), cells_to_win(rules), None)


def _checked_rows(cells: Iterable[Cell], rules: Rules, name: str) -> tuple[int, ...]:
    if not isinstance(cells, Iterable):
        raise TypeError(f"{name} must be a collection of cells, not {brief(cells)}")
    try:
        return rows_of([checked_cell(cell, rules) for cell in as_list(cells)], rules.height)
    except (TypeError, InvalidValueError) as error:
        error.args = (f"{name}: {error}",)
        raise


def set_up(
    layout: Board,
    opened: Rows,
    flags: Rows,
    questions: Rows | None = None,
    hit: frozenset[Cell] | None = None,
) -> Board:
    """The mines of `layout` under just these open cells and marks. With `hit`, it is lost."""
    rules, mines = layout.rules, mine_rows(layout)
    questions = questions or (0,) * rules.height
    _refuse_both(opened, mines, "is opened, but it is a mine")
    _refuse_both(opened, flags, "is both opened and in flags")
    _refuse_both(opened, questions, "is both opened and marked")
    if not rules.marks and (any(flags) or any(questions)):
        raise InvalidValueError("flags must be empty, since these rules have no marks")
    for cell in hit or ():
        if cell not in layout.mines or cell in CellSet(flags):
            raise InvalidValueError(f"cell {cell} is hit, but it is no unflagged mine")
    to_go = max(cells_to_win(rules) - count_cells(opened), 0) if hit is None else 0
    marks = Marks(tuple(flags), tuple(questions), count_cells(flags))
    return Board(layout._field, list(opened), marks, to_go, hit)


def _refuse_both(rows: Rows, others: Rows, problem: str) -> None:
    if any(map(and_, rows, others)):
        first = next(iter(CellSet(list(map(and_, rows, others)))))
        raise InvalidValueError(f"cell {first} {problem}")


def with_layout(board: Board, mines: tuple[int, ...], rules: Rules | None = None) -> Board:
    """The same seed, open cells and marks on other mines, which no first click moves."""
    layout = fixed_board(mines, board.rules.width, rules or board.rules, board.seed)
    return set_up(layout, board._opened, board._marks.flags, board._marks.questions, board._hit)


def board_behind(view: View, mines: tuple[int, ...]) -> Board:
    """The board that shows `view`, given mines that fit it."""
    flags, hit = view._flags, None
    if view.status is Status.LOST:
        _, hit_rows, wrong_flags = view._exposed or [(0,) * view.height] * 3
        flags, hit = tuple(map(or_, flags, wrong_flags)), frozenset(CellSet(hit_rows))
    layout = unopened(Minefield(view.rules, None, mines))
    return set_up(layout, view._opened, flags, view._questions, hit)


def is_started(board: Board) -> bool:
    """Whether a cell has been revealed, or the game has ended without one."""
    return not board._to_go or any(board._opened)


def mine_rows(board: Board) -> tuple[int, ...]:
    return board._field.mines


def opened_rows(board: Board) -> Rows:
    return board._opened


def marks_of(board: Board) -> Marks:
    return board._marks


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
    if has_bit(board._opened[row], column):
        return board._field.shown(row, column)
    if has_bit(board._marks.flags[row], column):
        return Tile.FLAG
    return Tile.QUESTION if has_bit(board._marks.questions[row], column) else Tile.HIDDEN


class Difficulty(NamedTuple):
    """How much work a layout is, as rankings measure it.

    An *opening* is a group of zeros. An *island* is a group of the numbers that no opening reaches.
    The 3BV is one click for each opening, and one for each such number.
    """

    openings: int
    islands: int
    bbbv: int
    # The part of the 3BV that the board's open cells have done.
    bbbv_solved: int


def difficulty(board: Board, *, since: Board | None = None) -> Difficulty:
    """With `since`, an earlier moment of the game, only what was solved after it counts."""
    given = difficulty(since).bbbv_solved if since is not None and since.opened else 0
    width, mines = board.rules.width, board._field.mines
    everything = (full_row(width),) * len(mines)
    zeros = without(everything, spread(mines))
    inland = without(without(everything, mines), spread(zeros))
    solved = [
        all((board._opened[row] & mask) == mask for row, mask in opening.items())
        for opening in _groups(zeros, width)
    ]
    return Difficulty(
        openings=len(solved),
        islands=sum(1 for _ in _groups(inland, width)),
        bbbv=len(solved) + count_cells(inland),
        bbbv_solved=sum(solved) + count_cells(map(and_, inland, board._opened)) - given,
    )


def _groups(cells: Rows, width: int) -> Iterator[dict[int, int]]:
    """The groups of `cells` that are joined by sides or corners."""
    outside = [mask ^ full_row(width) for mask in cells]
    seen = [0] * len(cells)
    for row, mask in enumerate(cells):
        while rest := mask & ~seen[row]:
            yield flood([(row, lowest_bit(rest))], seen, outside, outside, width)
