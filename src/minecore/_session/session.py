"""The implementation of `Game`. Its members are documented on the Protocol."""

import os
import time
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Self

import attrs

from minecore._core.board import Board, is_started, shown_in_play
from minecore._core.errors import InvalidValueError, require
from minecore._core.events import Event, Ignored, LossCause, Reason, Reset, ResetCause
from minecore._core.masks import CellSet
from minecore._core.replay import Replay, TimedMove, count_clicks
from minecore._core.rules import Cell, Rules, checked_cell
from minecore._core.transitions import Action, Move, apply, time_out
from minecore._core.view import Status, Tile, View, covered_view

from .history import History, Step
from .protocols import Game
from .round import Round
from .stopwatch import Stopwatch

if TYPE_CHECKING:
    from minecore.records._keeper import Keeper
    from minecore.solver import Analysis, Hint

_WARNING_SECONDS = 10


class Session(Game):
    """A `Game` that also shows its `board` and its timed `moves`.

    `clock` returns seconds. With a `folder`, finished games, records and saves are kept there;
    without one, nothing is stored.
    """

    def __init__(
        self,
        rules: Rules,
        *,
        seed: int | None = None,
        no_guess: bool = False,
        clock: Callable[[], float] = time.monotonic,
        folder: str | os.PathLike[str] | None = None,
    ) -> None:
        self._clock = clock
        self._board_chosen = True
        self._wants_no_guess = no_guess
        self._keeper: Keeper | None = None
        if folder is not None:
            from minecore.records import _keeper

            self._keeper = _keeper.Keeper(folder)
        self._round = Round.new(rules, seed, no_guess, clock)
        self._launch_seed = self.seed
        self._last_view: tuple[Board, View] | None = None

    @classmethod
    def from_board(
        cls,
        board: Board,
        *,
        clock: Callable[[], float] = time.monotonic,
        folder: str | os.PathLike[str] | None = None,
    ) -> Self:
        """A session that starts from `board`, opened or not. Undo goes back no further."""
        require(board, Board, "board")
        session = cls(Rules(1, 1, 0), clock=clock, folder=folder)
        session._round = Round(History(board), Stopwatch(clock), repeat=is_started(board))
        session._launch_seed = board.seed
        return session

    @property
    def board(self) -> Board:
        """The whole state, mines included."""
        return self._round.board

    @property
    def moves(self) -> tuple[TimedMove, ...]:
        """The moves that changed the board and have not been taken back."""
        return self._round.history.timed_moves()

    @property
    def view(self) -> View:
        board, last = self.board, self._last_view
        if last is None or last[0] is not board:
            last = self._last_view = board, board.view()
        return covered_view(last[1]) if self.paused else last[1]

    @property
    def rules(self) -> Rules:
        return self.board.rules

    @property
    def seed(self) -> int | None:
        return self.board.seed

    @property
    def elapsed(self) -> float:
        reading, limit = self._round.watch.read(), self.rules.time_limit
        return reading if limit is None else min(reading, float(limit))

    @property
    def time_left(self) -> float | None:
        limit = self.rules.time_limit
        return None if limit is None else limit - self.elapsed

    @property
    def time_is_short(self) -> bool:
        left = self.time_left
        if left is None or not self.started:
            return False
        return left <= (_WARNING_SECONDS if self.board.status is Status.PLAYING else 0)

    @property
    def loss_cause(self) -> LossCause | None:
        hit = self.board._hit
        return None if hit is None else LossCause.MINE if hit else LossCause.TIME

    @property
    def title(self) -> str:
        return f"{self.rules}{', no-guess' * self.no_guess}{', assisted' * self.assisted}"

    @property
    def board_chosen(self) -> bool:
        return self._board_chosen

    @property
    def no_guess(self) -> bool:
        return self._round.no_guess

    @property
    def start_cell(self) -> Cell | None:
        return None if self._round.deals_late or is_started(self.board) else self._round.start

    @property
    def started(self) -> bool:
        return self._round.started

    @property
    def paused(self) -> bool:
        return self._round.paused

    @property
    def assisted(self) -> bool:
        return self._round.assisted

    @property
    def can_undo(self) -> bool:
        return bool(self._round.history.done) and not self.paused and self.time_left != 0

    @property
    def can_redo(self) -> bool:
        return bool(self._round.history.undone) and not self.paused and self.time_left != 0

    def play(self, *moves: Move) -> list[Event]:
        for move in moves:
            require(move, Move, "move")
            checked_cell(move.cell, self.rules)
        return self._step(lambda _: moves, moves)

    def open_remaining(self) -> list[Event]:
        if self.view.mines_left:
            return self.tick() or [Ignored(None, Reason.COUNTER_NOT_ZERO)]

        def reveals(latest: Callable[[], Board]) -> Iterator[Move]:
            full = (1 << self.rules.width) - 1
            for cell in CellSet([full ^ mask for mask in latest()._opened]):
                if latest().status is not Status.PLAYING:
                    return
                if shown_in_play(latest(), cell) in (Tile.HIDDEN, Tile.QUESTION):
                    yield Move(Action.REVEAL, cell)

        return self._step(reveals, [Move(Action.REVEAL, (0, 0))])

    def is_slow(self, move: Move) -> bool:
        current = self._round
        return current.deals(self.board, move) and move.cell not in current.dealt

    def prepare(self, move: Move) -> None:
        self._round.laid_for(self.board, move)

    def tick(self) -> list[Event]:
        return self._check_limit(self.elapsed)

    def start(
        self, rules: Rules, seed: int | None = None, *, no_guess: bool | None = None
    ) -> list[Event]:
        no_guess = self._wants_no_guess if no_guess is None else no_guess
        seed = self._launch_seed if seed is None else seed
        following = Round.new(rules, seed, no_guess, self._clock)
        self._wants_no_guess = no_guess
        return self._begin(following)

    def restart(self, *, rules: Rules | None = None) -> list[Event]:
        return self._begin(self._round.again(self.rules if rules is None else rules, self._clock))

    def pause(self) -> list[Event]:
        events = self.tick()
        if self.paused or self.board.status is not Status.PLAYING:
            return events
        self._round.paused = True
        self._round.sync_watch(self.elapsed)
        return [Reset(ResetCause.PAUSE)]

    def resume(self) -> list[Event]:
        if not self.paused:
            return []
        self._round.paused = False
        self._round.sync_watch(self.elapsed)
        return [Reset(ResetCause.RESUME)]

    def undo(self) -> list[Event]:
        if not self.can_undo:
            return self.tick()
        history = self._round.history
        history.undone.append(history.done.pop())
        self._round.assisted = True
        self._round.sync_watch(self.elapsed)
        return [Reset(ResetCause.UNDO)]

    def redo(self) -> list[Event]:
        if not self.can_redo:
            return self.tick()
        history, now = self._round.history, self.elapsed
        history.done.append(history.undone.pop()._replace(time=now))
        self._after_change(now)
        return [Reset(ResetCause.REDO)]

    def hint(self, *, name_cell: Callable[[Cell], str] = str) -> "Hint":
        from minecore.solver import Hint, hint

        current, start = self._round, self.start_cell
        if start is not None and not self.paused:
            reason = f"This board is meant to be opened at {name_cell(start)}."
            found = Hint(Move(Action.REVEAL, start), frozenset(), reason)
        else:
            found = hint(self._view_for_help(current), name_cell=name_cell)
        current.assisted = True
        return found

    def analyze(self) -> "Analysis":
        from minecore.solver import analyze

        current = self._round
        found = analyze(self._view_for_help(current))
        current.assisted |= found.view.status is Status.PLAYING
        return found

    def note_help(self) -> None:
        board = self.board
        self._round.assisted |= board.status is Status.PLAYING and is_started(board)

    def explain_loss(self, *, name_cell: Callable[[Cell], str] = str) -> str:
        from minecore.review import _explain_loss

        current = self._round
        first, *steps = current.history.first, *current.history.done
        if current.board.status is not Status.LOST:
            return ""
        if not current.board._hit:
            return "Time ran out."
        if not steps:
            return "A mine was hit."
        before = steps[-2].after if len(steps) > 1 else first
        return _explain_loss(before, steps[-1].moves, name_cell)

    def replay(self) -> Replay:
        return self._round.replay(self.elapsed)

    def load(self, replay: Replay) -> list[Event]:
        require(replay, Replay, "replay")
        return self._begin(Round.of(attrs.evolve(replay, repeat=True), self._clock))

    def save(self) -> None:
        if self._keeper and (replay := self._unfinished()):
            self._keeper.suspend(replay)

    def saved_game(self) -> str | None:
        return self._keeper.describe_saved() if self._keeper else None

    def resume_saved(self) -> list[Event]:
        replay = self._keeper.claim_saved(self._unfinished()) if self._keeper else None
        if replay is None:
            return []
        self._round, self._launch_seed = Round.of(replay, self._clock), None
        return [Reset(ResetCause.NEW_GAME)]

    def discard_saved(self) -> None:
        if self._keeper:
            self._keeper.discard_saved()

    def take_notes(self) -> list[str]:
        return self._keeper.take_notes() if self._keeper else []

    def _unfinished(self) -> Replay | None:
        """The game, if it is begun and still in play once the time limit has been applied."""
        self.tick()
        in_play = self.board.status is Status.PLAYING and is_started(self.board)
        return self.replay() if in_play else None

    def _begin(self, following: Round) -> list[Event]:
        if self._keeper:
            self._keeper.next_game()
        self._round = following
        return [Reset(ResetCause.NEW_GAME)]

    def _step(
        self, moves: Callable[[Callable[[], Board]], Iterable[Move]], clicked: Iterable[Move]
    ) -> list[Event]:
        """Play moves as one step. They are asked for lazily, and may look at the latest board."""
        current, now = self._round, self.elapsed
        if events := self._check_limit(now):
            return events
        board = before = self.board
        if current.paused:
            return [Ignored(move.cell, Reason.PAUSED) for move in moves(lambda: before)]
        played = []

        def latest() -> Board:
            return board

        for move in moves(latest):
            laid = current.laid_for(board, move)
            board, happened = apply(laid, move)
            events += happened
            if board is not laid:
                played.append(move)
                if current.deals_late and not is_started(laid):
                    current.start = move.cell
        if before.status is Status.PLAYING:
            current.clicks = count_clicks(clicked, current.clicks)
        if played:
            current.history.add(Step(now, tuple(played), board))
            self._launch_seed = None
            self._after_change(now)
        return events

    def _check_limit(self, now: float) -> list[Event]:
        limit = self.rules.time_limit
        if limit is None or now < limit or self.board.status is not Status.PLAYING:
            return []
        self._round.timed_out, events = time_out(self.board)
        self._after_change(now)
        return events

    def _after_change(self, now: float) -> None:
        self._round.note_change(now)
        if self._keeper and self.board.status is not Status.PLAYING:
            self._keeper.finish(self.replay(), self.board)

    def _view_for_help(self, current: Round) -> View:
        if current.paused:
            raise InvalidValueError("the game is paused")
        return current.board.view()
