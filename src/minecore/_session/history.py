"""The steps of one game, to and fro, on one layout.

A board for every step would fill the memory in a long game. So most steps keep only their moves,
and undo plays those again from the last checkpoint.
"""

from collections.abc import Iterable, Iterator, Sequence
from math import isqrt
from typing import NamedTuple, Self

from minecore._core import (
    Board,
    Move,
    TimedMove,
    apply,
    clean_copy,
    fast_forward,
    mine_rows,
    scratch_copy,
    with_layout,
)

_LEAST_GAP = 64


class _Moment(NamedTuple):
    move_count: int
    board: Board


class History:
    """The `moves` that stand, and the steps that were `undone`, the latest last."""

    def __init__(self, first: Board) -> None:
        # A step begins with each move that is not `joined`.
        self.moves: list[TimedMove] = []
        self.undone: list[list[Move]] = []
        self._checkpoints = [_Moment(0, first)]
        # The last checkpoint, and the end of each step since.
        self._recent = self._checkpoints.copy()

    @classmethod
    def of(cls, first: Board, moves: Iterable[TimedMove]) -> Self:
        """Moves that change nothing are left out."""
        history = cls(first)
        for step, after in _steps(scratch_copy(first), _in_order(moves)):
            history.moves += step
            if history._is_checkpoint_due():
                history._checkpoints.append(_Moment(len(history.moves), clean_copy(after)))
        history._play_from_checkpoint()
        return history

    @property
    def first(self) -> Board:
        return self._checkpoints[0].board

    @property
    def board(self) -> Board:
        return self._recent[-1].board

    def add(self, time: float, moves: Sequence[Move], after: Board) -> None:
        self._append(_as_step(time, moves), after)
        self.undone.clear()

    def undo(self) -> None:
        self.undone.append(self.last_step())
        del self.moves[-len(self.undone[-1]) :]
        self._recent.pop()
        if not self._recent:
            self._checkpoints.pop()
            self._play_from_checkpoint()

    def redo(self, time: float) -> None:
        ((step, after),) = _steps(self.board, _as_step(time, self.undone.pop()))
        self._append(step, after)

    def last_step(self) -> list[Move]:
        start = len(self.moves) - 1
        while self.moves[start].joined:
            start -= 1
        return [timed.move for timed in self.moves[start:]]

    def before_last_step(self) -> Board:
        if len(self._recent) > 1:
            return self._recent[-2].board
        count, board = self._checkpoints[-2]
        between = self.moves[count : -len(self.last_step())]
        return fast_forward(board, [timed.move for timed in between])

    def take_layout_of(self, other: Board) -> None:
        """Put other mines under the whole game. They must fit every number that is open."""
        self._checkpoints, self._recent = (
            [_Moment(count, with_layout(board, mine_rows(other))) for count, board in moments]
            for moments in (self._checkpoints, self._recent)
        )

    def _append(self, step: list[TimedMove], after: Board) -> None:
        self.moves += step
        moment = _Moment(len(self.moves), after)
        if self._is_checkpoint_due():
            self._checkpoints.append(moment)
            self._recent = [moment]
        else:
            self._recent.append(moment)

    def _is_checkpoint_due(self) -> bool:
        # With this gap, both lists grow as the square root of the game's length.
        gap = max(isqrt(len(self.moves)), _LEAST_GAP)
        return len(self.moves) - self._checkpoints[-1].move_count > gap

    def _play_from_checkpoint(self) -> None:
        count, board = self._checkpoints[-1]
        self._recent = [self._checkpoints[-1]]
        for step, after in _steps(board, self.moves[count:]):
            count += len(step)
            self._recent.append(_Moment(count, after))


def _as_step(time: float, moves: Iterable[Move]) -> list[TimedMove]:
    return [TimedMove(time, move, joined=place > 0) for place, move in enumerate(moves)]


def _in_order(moves: Iterable[TimedMove]) -> Iterator[TimedMove]:
    """A replay made by hand may have times that run backward, which no save may have."""
    latest = 0.0
    for timed in moves:
        latest = max(latest, timed.time)
        yield timed if timed.time == latest else TimedMove(latest, timed.move, joined=timed.joined)


def _steps(board: Board, moves: Iterable[TimedMove]) -> Iterator[tuple[list[TimedMove], Board]]:
    """Each step that changes something, with the board after it."""
    step: list[TimedMove] = []
    for timed in moves:
        if step and not timed.joined:
            yield step, board
            step = []
        before, board = board, apply(board, timed.move)[0]
        if board is not before:
            step.append(TimedMove(timed.time, timed.move) if timed.joined and not step else timed)
    if step:
        yield step, board
