"""One game, played by a bot that is not trusted to behave."""

import ctypes
import time
import traceback
from collections.abc import Generator, Sequence
from random import Random
from typing import NamedTuple, TypeAlias

import attrs

from minecore._core import (
    PLAYING,
    Action,
    Board,
    Cell,
    MinecoreError,
    Mode,
    Move,
    Replay,
    Rules,
    Status,
    TimedMove,
    View,
    apply,
    brief,
    cells_to_go,
    cells_to_win,
    generator,
    new_board,
    with_layout,
)
from minecore.solver import no_guess_board
from minecore.solver._dealing import fair_redraw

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
    mode: Mode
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


def too_slow(job: Job, bot: Bot) -> Fault:
    advice = " (does it flush each line that it writes?)" if isinstance(bot, Command) else ""
    return Fault(f"gave no move in {job.think_limit:g} s{advice}")


def play(job: Job, bot: Bot, game: Game, watch: Watch) -> Outcome:
    began = time.perf_counter()
    watch.opened = watch.guesses = watch.needless_guesses = 0
    table = _Table(job, game.seed)
    try:
        _play_out(job, bot, table, generator(game.seed, PLAYING), watch)
        outcome = watch.outcome(game, won=table.board.status is Status.WON)
    except Fault as fault:
        outcome = watch.outcome(game, fault=fault)
    replay = table.replay() if job.keeps_replays and not outcome.won else None
    return outcome._replace(
        opened=len(table.board.opened), replay=replay, seconds=time.perf_counter() - began
    )


class _Table:
    """A board, dealt and opened, and the moves that have changed it."""

    def __init__(self, job: Job, seed: int) -> None:
        self._mode = mode = job.mode
        if mode.no_guess:
            self._dealt = no_guess_board(job.rules, job.start, seed, grade=mode.grade)
        else:
            self._dealt = new_board(job.rules, seed)
        self.board = self._dealt
        self._moves: list[Move] = []
        self.play(Move(Action.REVEAL, job.start))

    def play(self, move: Move) -> bool:
        """Whether the move changed anything."""
        before = self.board
        try:
            after = apply(before, move)[0]
        except (MinecoreError, TypeError) as error:
            raise Fault(f"made a bad move: {error}") from None
        if after is before:
            return False
        if self._mode.fair and after.status is Status.LOST and move.action is Action.REVEAL:
            after = self._redrawn(before, move) or after
        self.board = after
        self._moves.append(move)
        return True

    def _redrawn(self, board: Board, move: Move) -> Board | None:
        if (mines := fair_redraw(board, move.cell).mines) is None:
            return None
        self._dealt = with_layout(self._dealt, mines)
        return apply(with_layout(board, mines), move)[0]

    def replay(self) -> Replay:
        moves = [TimedMove(round(n * _SECONDS_A_MOVE, 3), m) for n, m in enumerate(self._moves)]
        no_guess, grade, fair = self._mode
        return Replay(self._dealt, moves, no_guess=no_guess, grade=grade, fair=fair, assisted=True)


def _play_out(job: Job, bot: Bot, table: _Table, rng: Random, watch: Watch) -> None:
    judge = Judge(bot) if job.judges_guesses else None
    # Marking cells one at a time is allowed, but only for so long.
    most_turns_unopened = 100 + 2 * job.rules.height * job.rules.width
    unchanged = unopened = 0
    while (before := table.board).status is Status.PLAYING:
        view = before.view()
        watch.opened = cells_to_win(job.rules) - cells_to_go(before)
        moves = _ask(job, bot, view, rng, watch)
        judged = judge if judge and judge.doubts(moves) else None
        for move in moves:
            board = table.board
            seen = view if board is before else None
            if table.play(move) and judged and judged.is_guess(board, move, seen):
                watch.guesses += 1
                watch.needless_guesses += judged.knows_a_safe_cell()
        unchanged = unchanged + 1 if table.board is before else 0
        unopened = unopened + 1 if cells_to_go(table.board) == cells_to_go(before) else 0
        if unchanged >= _MOST_TURNS_UNCHANGED or unopened > most_turns_unopened:
            raise Fault(f"made no progress: it opened nothing in {unopened} turns")


def _ask(job: Job, bot: Bot, view: View, rng: Random, watch: Watch) -> Sequence[Move]:
    watch.asked_at = time.monotonic()
    try:
        moves = bot(view, rng)
        # A watcher looks only now and then, and the result must not depend on when.
        if watch.is_overdue(job.think_limit):
            raise too_slow(job, bot)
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
