"""The implementation of `Game`, put together from its jobs."""

import os
import time
from collections.abc import Callable
from typing import Self, TypeVar

from minecore._core import Board, Grade, Mode, Replay, Rules, TimedMove, is_started, require

from .jobs.helping import HelpingJob
from .jobs.playing import PlayingJob
from .jobs.saving import SavingJob
from .jobs.showing import ShowingJob
from .jobs.starting import StartingJob
from .jobs.timing import TimingJob
from .protocols import Game
from .round import Round
from .state import Launch, SessionState
from .stopwatch import Clock
from .store import Store, store_in
from .system_clock import SystemClock

_S = TypeVar("_S", bound="Session")


class Session(ShowingJob, TimingJob, PlayingJob, StartingJob, HelpingJob, SavingJob, Game):
    """A `Game` that also shows its `board` and its timed `moves`.

    `clock` returns seconds. With a `folder`, the game in play, finished games and records are kept
    there; without one, nothing is stored.

    >>> from minecore import Action, Move
    >>> game = Session(Rules(9, 9, 10), seed=1, fair=True)
    >>> events = game.play(Move(Action.REVEAL, (4, 4)))
    >>> game.title, game.started
    ('classic-beginner, fair', True)
    """

    def __init__(
        self,
        rules: Rules,
        *,
        seed: int | None = None,
        no_guess: bool = False,
        grade: Grade | None = None,
        fair: bool = False,
        clock: Callable[[], float] = time.monotonic,
        folder: str | os.PathLike[str] | None = None,
    ) -> None:
        clock = _best_of(clock)
        first = Round.new(rules, seed, Mode().changed(no_guess or None, grade, fair), clock)
        super().__init__(first, clock, store_in(folder), Launch(first.mode, first.board.seed))

    @classmethod
    def from_board(
        cls,
        board: Board,
        *,
        clock: Callable[[], float] = time.monotonic,
        folder: str | os.PathLike[str] | None = None,
    ) -> Self:
        """A session that starts from `board`, opened or not. Undo and restart stop there."""
        require(board, Board, "board")
        return cls.from_replay(Replay(board, repeat=is_started(board)), clock=clock, folder=folder)

    @classmethod
    def from_replay(
        cls,
        replay: Replay,
        *,
        clock: Callable[[], float] = time.monotonic,
        folder: str | os.PathLike[str] | None = None,
    ) -> Self:
        """The same game going on, with its own `repeat` and `assisted`.

        In a `folder` it keeps its one save, which its next move takes over, and its one record.
        A finished game is not recorded again.
        """
        require(replay, Replay, "replay")
        clock = _best_of(clock)
        first = Round.of(replay, clock)
        launch = Launch(first.mode, None if replay.moves or first.started else first.board.seed)
        return assemble(cls, first, clock, store_in(folder, replay.game_id), launch)

    @property
    def board(self) -> Board:
        """The whole state, mines included."""
        return self._round.board

    @property
    def moves(self) -> tuple[TimedMove, ...]:
        """The moves that changed the board and have not been taken back."""
        with self._turn:
            return tuple(self._round.history.moves)


def assemble(kind: type[_S], first: Round, clock: Clock, store: Store, launch: Launch) -> _S:
    """A session from its parts."""
    session = kind.__new__(kind)
    SessionState.__init__(session, first, clock, store, launch)
    return session


def _best_of(clock: Clock) -> Clock:
    """The default stands for the system's best clock, whichever that is."""
    return SystemClock() if clock is time.monotonic else clock
