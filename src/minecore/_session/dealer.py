"""Where the mines lie when a move lands: no-guess boards and fair play.

The first reveal of a no-guess game deals a board that logic finishes from there. In fair play, a
forced guess that would hit a mine has the mines drawn again. Both are slow, and depend on nothing
but the board and the move. So any thread may work them out ahead of the move, and the answer is
remembered.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

import attrs

import minecore
from minecore._core import (
    Board,
    InvalidValueError,
    Mode,
    Move,
    Rules,
    cells_risked,
    is_movable,
    is_standard,
    is_started,
    mine_rows,
    opened_rows,
    with_layout,
)

if TYPE_CHECKING:
    import minecore.solver

Progress: TypeAlias = Callable[[], object] | None

_ANSWERS_KEPT = 8


class Laid(NamedTuple):
    """The board on which to play a move."""

    board: Board
    redrawn: bool = False
    # Fair play could not tell whether the move was a forced guess.
    too_hard: bool = False


class _Answer(NamedTuple):
    mines: tuple[int, ...] | None = None
    too_hard: bool = False


@attrs.define(eq=False)
class Dealer:
    """Lays the mines of one game."""

    mode: Mode
    # The board that the seed gives, as long as a first reveal deals from it.
    seeded: Board | None = None
    _answers: dict[object, _Answer] = attrs.field(factory=dict)

    @property
    def deals_no_guess(self) -> bool:
        """Whether a first reveal, wherever it lands, gets a no-guess board."""
        return self.mode.no_guess and self.seeded is not None

    def is_slow(self, board: Board, move: Move) -> bool:
        return self._has_work(board, move) and _question(board, move) not in self._answers

    def lay(self, board: Board, move: Move, progress: Progress = None) -> Laid:
        if not self._has_work(board, move):
            return Laid(board)
        question = _question(board, move)
        answer = self._answers.get(question)
        if answer is None:
            answer = self._work_out(board, move, progress)
            self._answers = dict([*self._answers.items(), (question, answer)][-_ANSWERS_KEPT:])
        if answer.mines is None:
            return Laid(board, too_hard=answer.too_hard)
        return Laid(with_layout(board, answer.mines), redrawn=not self._deals(board))

    def _deals(self, board: Board) -> bool:
        return self.deals_no_guess and not is_started(board)

    def _has_work(self, board: Board, move: Move) -> bool:
        if self._deals(board):
            return bool(cells_risked(board, move))
        if not self.mode.fair or is_movable(board):
            return False
        return any(cell in board.mines for cell in cells_risked(board, move))

    def _work_out(self, board: Board, move: Move, progress: Progress) -> _Answer:
        if not self._deals(board):
            return _Answer(*minecore.solver.redraw_if_forced(board, move))
        dealt = minecore.solver.no_guess_board(
            board.rules, move.cell, board.seed, grade=self.mode.grade, progress=progress
        )
        return _Answer(mine_rows(dealt))


def _question(board: Board, move: Move) -> object:
    return move, tuple(cells_risked(board, move)), mine_rows(board), tuple(opened_rows(board))


def check_mode(mode: Mode, rules: Rules) -> None:
    """Refuse what these rules cannot have."""
    if mode.no_guess and not is_standard(rules):
        raise InvalidValueError("no-guess boards exist for standard Minesweeper only")
    if mode.fair and not is_standard(rules):
        raise InvalidValueError("fair play exists for standard Minesweeper only")
    if mode.grade is not None:
        minecore.solver.check_grade(rules, mode.grade)
