"""A run: one stream of played games, in the order of their seeds.

The games that no log holds go to the executor in batches. Only so many batches are in flight, so
memory does not grow with the run. They are taken back in order, so a run gives the same games,
and stops at the same fault, however many workers it has.
"""

import atexit
import math
import os
import sys
import threading
from collections import deque
from collections.abc import Generator, Iterable, Iterator, Sequence, Sized
from concurrent.futures import CancelledError, Executor, Future, wait
from contextlib import ExitStack, closing, contextmanager
from itertools import count, islice, repeat, tee
from numbers import Real
from pathlib import Path
from typing import Literal, TypeAlias

import attrs
import pebble

from minecore._core import (
    Board,
    Cell,
    GradeLike,
    InvalidValueError,
    MinecoreError,
    Rules,
    RulesLike,
    Status,
    as_cell,
    as_grade,
    as_rules,
    brief,
    checked_cell,
    is_movable,
    is_standard,
    mine_rows,
    new_board,
    require,
    seed_or_new,
    whole_number,
    with_layout,
)
from minecore.solver import check_grade

from ._bot import Bot, BotError, ExecutorError
from ._log import Log, fingerprint
from ._names import checked_bot, has_own_name, is_closure, name_of, pack
from ._processes import uninterrupted
from ._program import Program
from ._referee import Assignment, Conditions, GameReport
from ._workers import BatchReport, Job, WorkerPool

FilePath: TypeAlias = str | os.PathLike[str]
OnError: TypeAlias = Literal["stop", "lose"]
_AnyExecutor: TypeAlias = Executor | pebble.ThreadPool
_InFlight: TypeAlias = deque[Future[BatchReport]]

# Long enough to pay for the sending, and short enough that little is lost with a worker.
_SECONDS_A_BATCH = 0.2
_MOST_GAMES_A_BATCH = 150
_BATCHES_A_JOB = 4
# Enough to keep a large cluster busy.
_BATCHES_AN_EXECUTOR = 256
_WAIT_SECONDS = 0.1
_WAITS_A_PROBE = 20


class Run:
    """Each bot plays the same boards. The arguments are those of `simulate`, with a log a bot.

    Making one checks the arguments and reads the logs. `rounds` then plays.
    """

    def __init__(
        self,
        bots: Sequence[Bot | str],
        rules: RulesLike | None,
        games: int | None,
        *,
        boards: Iterable[Board] | None,
        seed: int | None,
        start: Cell | None,
        no_guess: bool,
        grade: GradeLike | None,
        fair: bool,
        executor: Executor | None,
        jobs: int | None,
        think_limit: float | None,
        on_error: OnError,
        logs: Sequence[FilePath],
        resume: bool,
    ) -> None:
        if on_error not in ("stop", "lose"):
            raise InvalidValueError(f"on_error must be stop or lose, not {brief(on_error)}")
        no_guess = bool(no_guess) or grade is not None
        rules = _rules_to_deal(rules, games, boards, no_guess)
        if rules and grade is not None:
            check_grade(rules, grade)
        self._conditions = Conditions(
            rules=rules,
            start=None if start is None else as_cell(start),
            no_guess=no_guess,
            grade=None if grade is None else as_grade(grade),
            fair=bool(fair),
            think_limit=_seconds(think_limit),
            stops_at_fault=on_error == "stop",
            counts_guesses=bool(logs),
        )
        if rules:
            self._check_rules(rules)
        # A log must know all the boards first. Without one, they are taken as they are needed.
        self._boards = list(boards) if boards is not None and logs else boards
        self._count = sys.maxsize if games is None else _above_zero(games, "games")
        if isinstance(self._boards, Sized):
            self._count = min(self._count, len(self._boards))

        self._executor = executor
        self._threads = _usable_cores() if jobs is None else _above_zero(jobs, "jobs")
        self._jobs = [self._job_for(checked_bot(bot), jobs) for bot in bots]
        if any(job.stays_here for job in self._jobs):
            # There is only the one bot, and it does not expect two games at once.
            self._threads = 1

        self._logs = self._logs_at(logs, bots)
        self.seed = self._first_seed(seed, resume)
        self._read_logs()

    def _check_rules(self, rules: Rules) -> None:
        if self._conditions.start is not None:
            checked_cell(self._conditions.start, rules)
        if self._conditions.fair and not is_standard(rules):
            raise InvalidValueError("fair play exists for standard Minesweeper only")

    def _job_for(self, bot: Bot | str, jobs: int | None) -> Job:
        is_program = isinstance(bot, Program)
        stays_here = (
            self._executor is None
            and not (isinstance(bot, str) or is_program)
            and (jobs == 1 or (jobs is None and is_closure(bot)))
        )
        sent = bot if stays_here else pack(bot)
        return Job(conditions=self._conditions, name=name_of(bot), bot=sent, is_program=is_program)

    def _logs_at(self, paths: Sequence[FilePath], bots: Sequence[Bot | str]) -> list[Log]:
        logs = []
        names_by_file: dict[str, list[str]] = {}
        for path, bot in zip(paths, bots, strict=False):
            if not isinstance(path, str | os.PathLike):
                raise TypeError(f"log must be a path, not {brief(path)}")
            name, names = name_of(bot), names_by_file.setdefault(os.path.realpath(path), [])
            if not has_own_name(bot):
                raise InvalidValueError(
                    f"a log knows a bot by its name, and other bots could share {name[:200]}: "
                    'give it one of its own, as in `bot.__name__ = "depth-2"` '
                    "(for a method, name its object)"
                )
            if name in names:
                raise InvalidValueError(f"both bots are named {name}, so each needs its own log")
            names.append(name)
            logs.append(Log(Path(path), name, names, self._conditions))
        return logs

    def _first_seed(self, seed: int | None, resume: bool) -> int:
        require(resume, bool, "resume")
        if resume and not self._logs:
            raise InvalidValueError("resume needs the log to go on from")
        if not resume:
            for log in self._logs:
                log.require_no_games()
        if seed is not None:
            return whole_number(seed, "seed")
        if logged := [first for log in self._logs if (first := log.first_seed()) is not None]:
            return min(logged)
        # With given boards, the seed is only that of the bot's generator, and hides nothing.
        return seed_or_new(None) if self._boards is None else 0

    def _read_logs(self) -> None:
        boards = None
        if self._logs and self._boards is not None:
            boards = fingerprint(self._playable(self._boards), self.seed)
        for log in self._logs:
            log.read(range(self.seed, self.seed + self._count), boards)
        for log in self._logs:
            log.prepare()

    def _playable(self, boards: Iterable[Board]) -> Iterator[Board]:
        for number, board in enumerate(boards):
            require(board, Board, f"board {number}")
            try:
                if board.status is not Status.PLAYING:
                    raise InvalidValueError(f"it is already {board.status}")
                self._check_rules(board.rules)
            except InvalidValueError as error:
                raise InvalidValueError(f"board {number}: {error}") from None
            yield _untimed(board)

    def number_of(self, report: GameReport) -> int:
        """What the user knows a game by: its seed, or its board's place among those given."""
        return report.seed if self._boards is None else report.seed - self.seed

    def rounds(self) -> Generator[tuple[GameReport, ...], None, None]:
        """For each board in turn, the game of each bot. Closing it ends the workers."""
        boards = repeat(None) if self._boards is None else self._playable(self._boards)
        games = islice(map(Assignment, count(self.seed), boards), self._count)
        with ExitStack() as stack:
            pools = [WorkerPool(job) for job in self._jobs]
            executor = stack.enter_context(self._running(pools))
            logs: Sequence[Log | None] = self._logs or [None for _ in pools]
            streams = [
                stack.enter_context(closing(self._reports(executor, pool, log, its_games)))
                for pool, log, its_games in zip(pools, logs, tee(games, len(pools)), strict=True)
            ]
            yield from zip(*streams, strict=True)

    @contextmanager
    def _running(self, pools: list[WorkerPool]) -> Iterator[_AnyExecutor]:
        # Unlike the standard pool's, these threads do not hold up a script that ends in mid-run.
        threads = pebble.ThreadPool(self._threads)

        @uninterrupted()
        def end() -> None:
            atexit.unregister(end)
            threads.stop()  # type: ignore[no-untyped-call]
            for pool in pools:
                pool.close()
            threads.join()

        atexit.register(end)
        try:
            yield self._executor or threads
        finally:
            end()

    def _reports(
        self, executor: _AnyExecutor, pool: WorkerPool, log: Log | None, games: Iterator[Assignment]
    ) -> Generator[GameReport, None, None]:
        """One bot's games: from its log, or else played, and then logged."""
        held = log.games if log else {}
        games, ahead = tee(games)
        unplayed = (game for game in ahead if game.seed not in held)
        room = _BATCHES_AN_EXECUTOR if self._executor else _BATCHES_A_JOB * self._threads
        with closing(_played(executor, pool, unplayed, self._count - len(held), room)) as played:
            for game in games:
                if game.seed in held:
                    yield held[game.seed]
                    continue
                report = next(played)
                if report.fault and self._conditions.stops_at_fault:
                    raise self._error_for(report, pool.job.name) from report.fault.__cause__
                if log:
                    log.add(report)
                yield report

    def _error_for(self, report: GameReport, name: str) -> BotError:
        assert report.fault
        number = self.number_of(report)
        where = "in the game with seed" if self._boards is None else "on board"
        who = f"the bot {name}" if len(self._jobs) > 1 else "the bot"
        return BotError(f"{where} {number}, {who} {report.fault.deed}", number)


def _played(
    executor: _AnyExecutor, pool: WorkerPool, games: Iterator[Assignment], total: int, room: int
) -> Generator[GameReport, None, None]:
    """Play the games, with at most `room` batches in flight.

    Batches start at one game, and grow as far as the bot turns out to be quick. They shrink again
    near the `total`, so that the workers finish together.
    """
    in_flight: _InFlight = deque()
    sent, done, seconds = 0, 0, 0.0
    try:
        while True:
            while len(in_flight) < room:
                quick = int(done * _SECONDS_A_BATCH / seconds) if seconds else 1
                size = max(1, min(quick, done, (total - sent) // 4, _MOST_GAMES_A_BATCH))
                if not (batch := list(islice(games, size))):
                    break
                sent += len(batch)
                with uninterrupted(), _blaming_the_executor():
                    in_flight.append(executor.submit(pool.play, batch))
            if not in_flight:
                return
            with _blaming_the_executor():
                reports, its_seconds = _oldest_result(executor, in_flight)
            in_flight.popleft()
            done, seconds = done + len(reports), seconds + its_seconds
            yield from reports
    finally:
        _cancel(in_flight)


def _oldest_result(executor: _AnyExecutor, in_flight: _InFlight) -> BatchReport:
    while True:
        for _ in range(_WAITS_A_PROBE):
            with uninterrupted():
                if wait([in_flight[0]], _WAIT_SECONDS).done:
                    return in_flight[0].result()
        with uninterrupted():
            # If its scheduler dies, Dask cancels some futures and leaves others pending for ever.
            if any(future.cancelled() for future in in_flight):
                raise CancelledError
            # An executor that has closed refuses work.
            executor.submit(bool).cancel()


@contextmanager
def _blaming_the_executor() -> Iterator[None]:
    try:
        yield
    except (MinecoreError, KeyboardInterrupt, SystemExit, GeneratorExit):
        raise
    # Dask may raise asyncio's CancelledError, which is no Exception.
    except BaseException as error:
        cause = " ".join(f"{type(error).__name__}: {error}".split()).removesuffix(":")
        raise ExecutorError(f"a batch of games could not be played: {cause}") from error


@uninterrupted()
def _cancel(in_flight: _InFlight) -> None:
    """Dask waits on each cancel, and Ctrl-C should not wait for them all."""
    if in_flight and not sys.is_finalizing():
        canceller = threading.Thread(target=lambda: [f.cancel() for f in in_flight], daemon=True)
        canceller.start()
        canceller.join(2 * _WAIT_SECONDS)


def _rules_to_deal(
    rules: RulesLike | None, games: int | None, boards: Iterable[Board] | None, no_guess: bool
) -> Rules | None:
    if boards is None:
        if rules is None or games is None:
            raise TypeError("give rules and a number of games, or else boards")
        return attrs.evolve(as_rules(rules), time_limit=None)
    if rules is not None or no_guess:
        raise InvalidValueError("boards are given, so none are dealt by rules, no_guess or grade")
    if not isinstance(boards, Iterable) or isinstance(boards, str):
        raise TypeError(f"boards must be a list of boards, not {brief(boards)}")
    return None


def _untimed(board: Board) -> Board:
    if board.rules.time_limit is None:
        return board
    rules = attrs.evolve(board.rules, time_limit=None)
    if is_movable(board):
        return new_board(rules, board.seed)
    return with_layout(board, mine_rows(board), rules)


def _above_zero(value: int, name: str) -> int:
    if (value := whole_number(value, name)) <= 0:
        raise InvalidValueError(f"{name} must be above 0, not {brief(value)}")
    return value


def _seconds(think_limit: object) -> float:
    if think_limit is None:
        return math.inf
    if not isinstance(think_limit, Real):
        raise TypeError(f"think_limit must be seconds or None, not {brief(think_limit)}")
    if not float(think_limit) > 0:
        raise InvalidValueError(f"think_limit must be above 0, not {brief(think_limit)}")
    return float(think_limit)


def _usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
