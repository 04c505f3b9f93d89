"""The steps of one game, to and fro."""

from typing import NamedTuple, Self

from minecore._core.board import Board
from minecore._core.replay import Replay, TimedMove
from minecore._core.transitions import Move


class Step(NamedTuple):
    time: float
    moves: tuple[Move, ...]
    after: Board


class History:
    def __init__(self, first: Board) -> None:
        self.first = first
        self.done: list[Step] = []
        self.undone: list[Step] = []

    @classmethod
    def of(cls, replay: Replay) -> Self:
        history = cls(replay.board)
        boards = replay.boards()
        before = next(boards)
        groups: list[tuple[float, list[Move], Board]] = []
        for timed, after in zip(replay.moves, boards, strict=True):
            if after is not before:
                moves = groups.pop()[1] if timed.joined and groups else []
                moves.append(timed.move)
                groups.append((timed.time, moves, after))
            before = after
        history.done = [Step(time, tuple(moves), after) for time, moves, after in groups]
        return history

    @property
    def board(self) -> Board:
        return self.done[-1].after if self.done else self.first

    def add(self, step: Step) -> None:
        self.done.append(step)
        self.undone.clear()

    def timed_moves(self) -> tuple[TimedMove, ...]:
        return tuple(
            TimedMove(step.time, move, joined=place > 0)
            for step in self.done
            for place, move in enumerate(step.moves)
        )
