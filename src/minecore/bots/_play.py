"""Playing a batch of games with a bot that is not trusted to behave."""

import ctypes
import threading
import time
import traceback
from collections.abc import Callable, Sequence
from random import Random
from typing import Protocol

import attrs

from minecore._core.board import Board, new_board
from minecore._core.deal import PLAYING, generator
from minecore._core.errors import MinecoreError, brief
from minecore._core.replay import Replay, TimedMove
from minecore._core.rules import Cell, Rules
from minecore._core.transitions import Action, Move, apply
from minecore._core.view import Status, View
from minecore.solver import no_guess_board

_MOST_TURNS_UNCHANGED = 100
# Replays of bots run at this pace, since real times would differ from run to run.
_SECONDS_A_MOVE = 0.1


class Bot(Protocol):
    """A player: given a view and its own random generator, it returns one move or more."""

    def __call__(self, view: View, rng: Random, /) -> Sequence[Move]: ...


class BotError(MinecoreError):
    """A bot could not be loaded, or misbehaved in the game with `seed`."""

    def __init__(self, message: str, seed: int | None = None) -> None:
        super().__init__(message)
        self.seed = seed


@attrs.frozen
class Job:
    bot: Bot
    rules: Rules
    start: Cell
    no_guess: bool
    think_limit: float
    with_replays: bool


class Batch:
    """Games are played on a thread of their own, so that a bot that hangs can be left behind."""

    def __init__(self, job: Job, seeds: range) -> None:
        self._job, self._seeds = job, seeds
        self._lost: list[tuple[int, Replay | None]] = []
        self._error: BaseException | None = None
        self._seed = seeds[0]
        self._asked_at: float | None = None

    def run(self, cancelled: Callable[[], bool]) -> list[tuple[int, Replay | None]]:
        """The seeds of the games that were lost, with their replays if those are wanted."""
        thread = threading.Thread(target=self._play_all, daemon=True)
        thread.start()
        try:
            while thread.is_alive() and not cancelled():
                thread.join(0.1)
                asked_at, limit = self._asked_at, self._job.think_limit
                if asked_at is not None and time.monotonic() - asked_at > limit:
                    raise self._fault(f"gave no move in {limit:g} s")
        finally:
            if thread.is_alive():
                ctypes.pythonapi.PyThreadState_SetAsyncExc(
                    ctypes.c_ulong(thread.ident or 0), ctypes.py_object(SystemExit)
                )
        if self._error is not None:
            raise self._error
        return self._lost

    def _play_all(self) -> None:
        try:
            for seed in self._seeds:
                self._seed = seed
                self._play()
        except BaseException as error:
            self._error = error

    def _play(self) -> None:
        job, seed = self._job, self._seed
        rules = job.rules
        dealt = no_guess_board(rules, job.start, seed) if job.no_guess else new_board(rules, seed)
        rng = generator(seed, PLAYING)
        played = [Move(Action.REVEAL, job.start)]
        board = apply(dealt, played[0])[0]
        unchanged = unopened = 0
        while board.status is Status.PLAYING:
            before = board
            for move in self._ask(board, rng):
                try:
                    after = apply(board, move)[0]
                except (MinecoreError, TypeError) as error:
                    raise self._fault(f"made a bad move: {error}") from None
                if after is not board:
                    played.append(move)
                    board = after
            unchanged = unchanged + 1 if board is before else 0
            unopened = unopened + 1 if board._to_go == before._to_go else 0
            # Marking cells one at a time is fair play, but only for so long.
            if (
                unchanged >= _MOST_TURNS_UNCHANGED
                or unopened > 100 + 2 * rules.height * rules.width
            ):
                raise self._fault(f"made no progress: it opened nothing in {unopened} turns")
        if board.status is Status.LOST:
            self._lost.append((seed, self._replay(dealt, played) if job.with_replays else None))

    def _ask(self, board: Board, rng: Random) -> Sequence[Move]:
        view = board.view()
        self._asked_at = time.monotonic()
        try:
            moves = self._job.bot(view, rng)
        except (Exception, SystemExit) as error:
            frame = traceback.extract_tb(error.__traceback__)[-1]
            where = f"{frame.filename}, line {frame.lineno}"
            raise self._fault(f"raised {type(error).__name__}: {error} ({where})") from error
        self._asked_at = None
        if not isinstance(moves, Sequence) or not moves:
            raise self._fault(f"returned {brief(moves)}, not a non-empty sequence of moves")
        return moves

    def _replay(self, dealt: Board, played: list[Move]) -> Replay:
        moves = [TimedMove(round(n * _SECONDS_A_MOVE, 3), move) for n, move in enumerate(played)]
        return Replay(dealt, moves, no_guess=self._job.no_guess, assisted=True)

    def _fault(self, what: str) -> BotError:
        return BotError(f"in the game with seed {self._seed}, the bot {what}", self._seed)
