"""Moves, and taking them back."""

from collections.abc import Callable, Iterable, Iterator

from minecore._core import (
    Action,
    Board,
    CellSet,
    Event,
    Ignored,
    Move,
    Reason,
    Reset,
    ResetCause,
    Status,
    Tile,
    checked_cell,
    count_clicks,
    full_row,
    opened_rows,
    require,
    shown_in_play,
)

from ..protocols import Playing
from ..round import Moves, Pause
from ..state import SessionState

_TOO_HARD = "This position was too hard to count, so fair play left the mines where they were."


class PlayingJob(SessionState, Playing):
    @property
    def can_undo(self) -> bool:
        return bool(self._round.history.moves) and self._has_time()

    @property
    def can_redo(self) -> bool:
        return bool(self._round.history.undone) and self._has_time()

    def play(self, *moves: Move) -> list[Event]:
        with self._turn:
            for move in moves:
                _check(move, self._round.board)
            return self._step(lambda _: moves, clicked=moves)

    def open_remaining(self) -> list[Event]:
        with self._turn:
            current = self._round
            if current.board.view().mines_left:
                return self._apply_limit(current.elapsed) or [
                    Ignored(None, Reason.COUNTER_NOT_ZERO)
                ]
            return self._step(_reveal_the_rest, clicked=[Move(Action.REVEAL, (0, 0))])

    def is_slow(self, move: Move) -> bool:
        current = self._round
        _check(move, board := current.board)
        return not current.paused and current.dealer.is_slow(board, move)

    def prepare(self, move: Move, *, progress: Callable[[], object] | None = None) -> None:
        current = self._round
        _check(move, board := current.board)
        current.dealer.lay(board, move, progress)

    def undo(self) -> list[Event]:
        with self._turn:
            now = self._round.elapsed
            if not self.can_undo:
                return self._apply_limit(self._round.elapsed)
            self._round.undo(now)
            self._tell_store(at_once=True)
            return [Reset(ResetCause.UNDO)]

    def redo(self) -> list[Event]:
        with self._turn:
            now = self._round.elapsed
            if not self.can_redo:
                return self._apply_limit(self._round.elapsed)
            self._round.redo(now)
            self._tell_store()
            return [Reset(ResetCause.REDO)]

    def _has_time(self) -> bool:
        return not self._round.paused and self._round.time_left != 0

    def _step(self, moves: Moves, clicked: Iterable[Move]) -> list[Event]:
        current = self._round
        now = current.elapsed
        if events := self._apply_limit(now):
            return events
        # A player who moves is awake.
        current.watch.has_slept()
        if current.pause is Pause.SLEEP:
            # Not every front end has a way to resume.
            current.set_pause(None)
            return [Reset(ResetCause.RESUME)]
        if current.paused:
            return [Ignored(move.cell, Reason.PAUSED) for move in moves(lambda: current.board)]
        was_over = current.is_over
        events, changed = current.play(moves, now)
        if not was_over:
            current.clicks = count_clicks(clicked, current.clicks)
        if changed:
            self._next_seed = None
            self._notes += [_TOO_HARD] * current.too_hard
            self._tell_store()
        return events


def _check(move: Move, board: Board) -> None:
    require(move, Move, "move")
    checked_cell(move.cell, board.rules)


def _reveal_the_rest(latest: Callable[[], Board]) -> Iterator[Move]:
    full = full_row(latest().rules.width)
    for cell in CellSet([full ^ row for row in opened_rows(latest())]):
        if latest().status is not Status.PLAYING:
            return
        if shown_in_play(latest(), cell) in (Tile.HIDDEN, Tile.QUESTION):
            yield Move(Action.REVEAL, cell)
