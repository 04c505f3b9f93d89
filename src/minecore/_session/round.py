"""All that belongs to one game, so that a new game can leave nothing behind."""

from collections.abc import Callable
from typing import Self

import attrs

from minecore._core.board import Board, fixed_board, is_started, new_board
from minecore._core.errors import InvalidValueError
from minecore._core.mouse import Clicks
from minecore._core.replay import Replay, TimedMove, moves_to, same_layout
from minecore._core.rules import Cell, Rules, is_standard
from minecore._core.transitions import Action, Move
from minecore._core.view import Status

from .history import History
from .stopwatch import Stopwatch


@attrs.define(eq=False)
class Round:
    history: History
    watch: Stopwatch
    no_guess: bool = False
    # Whether the first reveal deals the real board, and the boards dealt so far, by first cell.
    deals_late: bool = False
    dealt: dict[Cell, Board] = attrs.field(factory=dict)
    start: Cell | None = None
    started: bool = False
    paused: bool = False
    assisted: bool = False
    repeat: bool = False
    clicks: Clicks = attrs.field(factory=Clicks)
    timed_out: Board | None = None

    @classmethod
    def new(
        cls, rules: Rules, seed: int | None, no_guess: bool, clock: Callable[[], float]
    ) -> Self:
        board = new_board(rules, seed)
        if no_guess and not is_standard(rules):
            raise InvalidValueError("no-guess boards exist for standard Minesweeper only")
        return cls(History(board), Stopwatch(clock), no_guess, deals_late=no_guess)

    @classmethod
    def of(cls, replay: Replay, clock: Callable[[], float]) -> Self:
        history = History.of(replay)
        resumed = cls(
            history,
            Stopwatch(clock),
            replay.no_guess,
            start=replay.start,
            started=is_started(history.board),
            assisted=replay.assisted,
            repeat=replay.repeat,
            clicks=replay.clicks,
        )
        resumed.watch.stop_at(replay.time)
        resumed.sync_watch(replay.time)
        return resumed

    @property
    def board(self) -> Board:
        return self.timed_out or self.history.board

    def again(self, rules: Rules, clock: Callable[[], float]) -> "Round":
        """A new round on the same layout."""
        boards = self.board, *(step.after for step in self.history.undone)
        board = next(filter(is_started, boards), self.board)
        if not is_started(board) and (board._field.movable or self.deals_late):
            # Nothing has fixed the layout yet, so the first click keeps its promise.
            following = Round.new(rules, board.seed, self.deals_late, clock)
        else:
            laid = fixed_board(board._field.mines, board.rules.width, rules, board.seed)
            following = Round(History(laid), Stopwatch(clock), self.no_guess, start=self.start)
        following.repeat = self.repeat or self.started
        return following

    def deals(self, board: Board, move: Move) -> bool:
        """Whether `move` is the first reveal of a no-guess game."""
        first = self.deals_late and move.action is Action.REVEAL and not is_started(board)
        return first and move.cell not in board.flags

    def laid_for(self, board: Board, move: Move) -> Board:
        """`board`, or for a no-guess game's first reveal the real one with the same marks."""
        if not self.deals(board, move):
            return board
        if move.cell not in self.dealt:
            from minecore.solver import no_guess_board

            self.dealt[move.cell] = no_guess_board(board.rules, move.cell, board.seed)
        return attrs.evolve(self.dealt[move.cell], marks=board._marks)

    def note_change(self, now: float) -> None:
        if not self.started and is_started(self.board):
            self.started = True
            # The promise of a no-guess board holds only from its own first cell.
            self.no_guess &= self.start in self.board.opened
        self.sync_watch(now)

    def sync_watch(self, now: float) -> None:
        if self.started and not self.paused and self.board.status is Status.PLAYING:
            self.watch.run()
        else:
            self.watch.stop_at(now)

    def replay(self, now: float) -> Replay:
        given = [TimedMove(0.0, move, joined=True) for move in moves_to(self.history.first)]
        return Replay(
            same_layout(self.board),
            (*given, *self.history.timed_moves()),
            time=now,
            clicks=self.clicks,
            start=self.start,
            no_guess=self.no_guess and (not self.deals_late or is_started(self.board)),
            assisted=self.assisted,
            repeat=self.repeat,
        )
