"""One game, played by a bot that is not trusted to behave."""

import ctypes
import time
import traceback
from collections.abc import Generator, Sequence
from random import Random
from typing import NamedTuple, TypeAlias

import attrs

from minecore._core.board import Board, cells_to_go, new_board
from minecore._core.deal import PLAYING, generator
from minecore._core.errors import MinecoreError, brief
from minecore._core.replay import Replay, TimedMove
from minecore._core.rules import Cell, Rules
from minecore._core.transitions import Action, Move, apply
from minecore._core.view import Status, View
from minecore.solver import no_guess_board

from ._bot import Bot, Fault
from ._command import Command
from ._judge import Judge

_MOST_TURNS_UNCHANGED = 100
# Replays of bots run at this pace, since real times would differ from run to run.
_SECONDS_A_MOVE = 0.1


@attrs.frozen(kw_only=True)
class Job:
    """All that a worker must know to play any game of a run."""

    bots: tuple[Bot, ...]
    rules: Rules
    start: Cell
    no_guess: bool
    think_limit: float
    stops_at_fault: bool
    judges_guesses: bool
    keeps_replays: bool


class Game(NamedTuple):
    """A game to play. `side` is the bot's place in the job."""

    seed: int
    side: int


class Outcome(NamedTuple):
    """How a game went. Only a lost one keeps its replay."""

    game: Game
    won: bool
    opened: int = 0
    guesses: int = 0
    needless_guesses: int = 0
    fault: Fault | None = None
    replay: Replay | None = None
    seconds: float = 0.0


Batches: TypeAlias = Generator[list[Outcome], None, None]


class Watch(ctypes.Structure):
    """A batch in play, as its watcher sees it. It can be shared with another process, and so
    still tells how far the game had come when the bot hung or died."""

    _fields_ = (
        ("pid", ctypes.c_int64),
        # The game's place in its batch.
        ("place", ctypes.c_int64),
        # When the bot was asked for a move, or 0 between its turns.
        ("asked_at", ctypes.c_double),
        ("opened", ctypes.c_int64),
        ("guesses", ctypes.c_int64),
        ("needless_guesses", ctypes.c_int64),
    )

    def is_overdue(self, limit: float) -> bool:
        now, asked_at = time.monotonic(), self.asked_at
        return bool(asked_at and now - asked_at > limit)

    def outcome(self, game: Game, *, won: bool = False, fault: Fault | None = None) -> Outcome:
        return Outcome(game, won, self.opened, self.guesses, self.needless_guesses, fault)


def too_slow(job: Job) -> Fault:
    return Fault(f"gave no move in {job.think_limit:g} s")


def play(job: Job, bot: Bot, game: Game, watch: Watch) -> Outcome:
    began = time.perf_counter()
    watch.opened = watch.guesses = watch.needless_guesses = 0
    dealt = _deal(job, game.seed)
    played = [Move(Action.REVEAL, job.start)]
    try:
        board = _play_out(job, bot, dealt, played, generator(game.seed, PLAYING), watch)
        outcome = watch.outcome(game, won=board.status is Status.WON)
    except Fault as fault:
        outcome = watch.outcome(game, fault=fault)
    replay = _replay(job, dealt, played) if job.keeps_replays and not outcome.won else None
    return outcome._replace(replay=replay, seconds=time.perf_counter() - began)


def _deal(job: Job, seed: int) -> Board:
    if job.no_guess:
        return no_guess_board(job.rules, job.start, seed)
    return new_board(job.rules, seed)


def _play_out(
    job: Job, bot: Bot, dealt: Board, played: list[Move], rng: Random, watch: Watch
) -> Board:
    """The final board. `played` holds the first click, and gets each move that follows."""
    board = apply(dealt, played[0])[0]
    judge = Judge(bot) if job.judges_guesses else None
    # Marking cells one at a time is allowed, but only for so long.
    most_turns_unopened = 100 + 2 * job.rules.height * job.rules.width
    unchanged = unopened = 0
    while board.status is Status.PLAYING:
        before, view = board, board.view()
        watch.opened = cells_to_go(dealt) - cells_to_go(board)
        moves = _ask(job, bot, view, rng, watch)
        judged = judge if judge and judge.doubts(moves) else None
        for move in moves:
            try:
                after = apply(board, move)[0]
            except (MinecoreError, TypeError) as error:
                watch.opened = len(board.opened)
                raise Fault(f"made a bad move: {error}") from None
            if after is board:
                continue
            if judged and judged.is_guess(board, move, view if board is before else None):
                watch.guesses += 1
                watch.needless_guesses += judged.knows_a_safe_cell()
            played.append(move)
            board = after
        unchanged = unchanged + 1 if board is before else 0
        unopened = unopened + 1 if cells_to_go(board) == cells_to_go(before) else 0
        if unchanged >= _MOST_TURNS_UNCHANGED or unopened > most_turns_unopened:
            raise Fault(f"made no progress: it opened nothing in {unopened} turns")
    watch.opened = len(board.opened)
    return board


def _ask(job: Job, bot: Bot, view: View, rng: Random, watch: Watch) -> Sequence[Move]:
    watch.asked_at = time.monotonic()
    try:
        moves = bot(view, rng)
        # A watcher looks only now and then, and the result must not depend on when.
        if watch.is_overdue(job.think_limit):
            raise too_slow(job)
    except (Exception, SystemExit) as error:
        if isinstance(error, Fault) or isinstance(bot, Command):
            raise
        frame = traceback.extract_tb(error.__traceback__)[-1]
        where = f"{frame.filename}, line {frame.lineno}"
        raise Fault(f"raised {type(error).__name__}: {error} ({where})") from error
    finally:
        watch.asked_at = 0
    if not isinstance(moves, Sequence) or not moves:
        raise Fault(f"returned {brief(moves)}, not a non-empty sequence of moves")
    return moves


def _replay(job: Job, dealt: Board, played: list[Move]) -> Replay:
    moves = [TimedMove(round(n * _SECONDS_A_MOVE, 3), move) for n, move in enumerate(played)]
    return Replay(dealt, moves, no_guess=job.no_guess, assisted=True)
