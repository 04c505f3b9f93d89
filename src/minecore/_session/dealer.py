"""Where the mines lie when a reveal lands: no-guess boards and fair play.

Both are slow, and depend on nothing but the board and the cell. So any thread may work them out
ahead of the move, and the answer is remembered.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

import attrs

from minecore._core import (
    Action,
    Board,
    Cell,
    InvalidValueError,
    Mode,
    Move,
    Rules,
    Status,
    Tile,
    is_movable,
    is_standard,
    is_started,
    mine_rows,
    opened_rows,
    shown_in_play,
    with_layout,
)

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
    mode: Mode
    # The board that the seed gives, as long as a first reveal deals from it.
    seeded: Board | None = None
    _answers: dict[object, _Answer] = attrs.field(factory=dict)

    def is_slow(self, board: Board, move: Move) -> bool:
        return self._has_work(board, move) and _question(board, move.cell) not in self._answers

    def lay(self, board: Board, move: Move, progress: Progress = None) -> Laid:
        if not self._has_work(board, move):
            return Laid(board)
        deals, question = self._deals(board), _question(board, move.cell)
        answer = self._answers.get(question)
        if answer is None:
            answer = self._deal(board, move.cell, progress) if deals else _judge(board, move.cell)
            self._answers = dict([*self._answers.items(), (question, answer)][-_ANSWERS_KEPT:])
        if answer.mines is None:
            return Laid(board, too_hard=answer.too_hard)
        return Laid(with_layout(board, answer.mines), redrawn=not deals)

    def _has_work(self, board: Board, move: Move) -> bool:
        if not (self.mode.no_guess or self.mode.fair) or move.action is not Action.REVEAL:
            return False
        if board.status is not Status.PLAYING or shown_in_play(board, move.cell) is Tile.FLAG:
            return False
        if self._deals(board):
            return True
        return self.mode.fair and not is_movable(board) and move.cell in board.mines

    def _deals(self, board: Board) -> bool:
        return self.mode.no_guess and self.seeded is not None and not is_started(board)

    def _deal(self, board: Board, start: Cell, progress: Progress) -> _Answer:
        from minecore import solver

        options: dict[str, Any] = {"grade": self.mode.grade, "progress": progress}
        given = {name: value for name, value in options.items() if value is not None}
        return _Answer(mine_rows(solver.no_guess_board(board.rules, start, board.seed, **given)))


def _question(board: Board, cell: Cell) -> object:
    return cell, mine_rows(board), tuple(opened_rows(board))


def _judge(board: Board, cell: Cell) -> _Answer:
    from minecore.solver._dealing import fair_redraw

    return _Answer(*fair_redraw(board, cell))


def check_mode(mode: Mode, rules: Rules) -> None:
    """Refuse what these rules cannot have."""
    if mode.no_guess and not is_standard(rules):
        raise InvalidValueError("no-guess boards exist for standard Minesweeper only")
    if mode.fair and not is_standard(rules):
        raise InvalidValueError("fair play exists for standard Minesweeper only")
    if mode.grade is not None:
        from minecore.solver._dealing import check_grade

        check_grade(rules, mode.grade)
