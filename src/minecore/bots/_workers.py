"""Where a bot plays, and how it is stopped.

A batch of games is a task for an executor: a few threads of ours, or the caller's own, which may
be a cluster. Wherever the task lands, it borrows a worker, gives it the games, and supervises it.

A worker is a pebble pool of one process. Pebble starts it, carries tasks, results and errors, and
reaps it. But pebble's own timeout is on a whole task and by the wall clock, and ours is on one turn
and must not blame a bot for a run that was suspended. So the supervisor looks at the referee's
journal while it waits, and counts its looks instead of reading a clock.

If a turn lasts too long or the process dies, that game is forfeit, the worker is killed with all
that it started, and the batch's other games go to a new one.
"""

import importlib.machinery
import multiprocessing
import sys
import threading
import time
import uuid
import weakref
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError, Future, wait
from contextlib import contextmanager, suppress
from io import TextIOWrapper
from multiprocessing.context import SpawnContext, SpawnProcess
from typing import Any, NamedTuple, TypeVar

import attrs
import pebble.concurrent

from ._bot import Bot, BotError, Fault
from ._names import unpack
from ._processes import Family, children_deaf_to_ctrl_c, describe_exit, leave_terminal
from ._program import GRACE_SECONDS
from ._referee import Assignment, Conditions, GameReport, Journal, Referee, forfeit

_Answer = TypeVar("_Answer")

_LOOK_SECONDS = 0.1
_LOOKS_A_LIMIT = 20
# On top of one turn's time, since a bot may import a large library or read a model.
_LOADING_SECONDS = 60.0
# An executor never tells its processes that a run is over, so they end a worker that is left idle.
_IDLE_SECONDS = 2.0


@attrs.frozen(kw_only=True)
class Job:
    """All that a worker must know to play any of one bot's games in a run."""

    conditions: Conditions
    name: str
    # The bot itself, a name to import, or a pickle.
    bot: Bot | str | bytes
    is_program: bool
    key: uuid.UUID = attrs.Factory(uuid.uuid4)

    @property
    def stays_here(self) -> bool:
        """Whether the bot plays on a thread, in the process that holds it."""
        return callable(self.bot)


class BatchReport(NamedTuple):
    reports: list[GameReport]
    # What the games took, without the start of any worker.
    seconds: float


class WorkerPool:
    """The workers of one job in one process. There are as many as batches have run at once."""

    def __init__(self, job: Job, *, is_copy: bool = False) -> None:
        self.job, self._is_copy = job, is_copy
        self._changed = threading.Condition()
        # Each with the timer that ends it, if this is a copy.
        self._idle: dict[_BotWorker, threading.Timer | None] = {}
        self._busy = 0
        self._closed = threading.Event()
        self._last_seed: int | None = None

    def __reduce__(self) -> tuple[Callable[[Job], "WorkerPool"], tuple[Job]]:
        return _copy_in_this_process, (self.job,)

    def play(self, games: list[Assignment]) -> BatchReport:
        """The games in order, up to a fault that stops the run."""
        conditions, seconds = self.job.conditions, 0.0
        reports: list[GameReport] = []
        while games and not self._is_past_the_end(games[0]):
            try:
                with self._borrowed() as worker:
                    began = time.perf_counter()
                    reports += worker.play(games)
                    games, seconds = [], time.perf_counter() - began
            except _WorkerLost as lost:
                reports.append(forfeit(conditions, games[lost.place], lost.codes, Fault(str(lost))))
                later = [] if conditions.stops_at_fault else games[lost.place + 1 :]
                games = games[: lost.place] + later
            # A cluster may play a batch twice, so only the run itself knows that a fault is final.
            if reports[-1].fault and conditions.stops_at_fault and not self._is_copy:
                self._last_seed = reports[-1].seed
        return BatchReport(sorted(reports, key=lambda report: report.seed), seconds)

    def _is_past_the_end(self, game: Assignment) -> bool:
        """After a fault that stops the run, the bot gets no chance to hang again."""
        return self._last_seed is not None and game.seed > self._last_seed

    @contextmanager
    def _borrowed(self) -> Iterator["_BotWorker"]:
        with self._changed:
            if self._closed.is_set():
                raise CancelledError
            self._busy += 1
            worker, timer = self._idle.popitem() if self._idle else (None, None)
        try:
            if timer:
                timer.cancel()
            if worker and worker.ending():
                # It died between batches, which is no game's fault.
                _end([worker])
                worker = None
            if worker is None:
                kind = _ThreadWorker if self.job.stays_here else _ProcessWorker
                worker = kind(self.job, self._closed)
                worker.load()
            yield worker
        finally:
            try:
                if worker:
                    self._give_back(worker)
            finally:
                with self._changed:
                    self._busy -= 1
                    self._changed.notify_all()

    def _give_back(self, worker: "_BotWorker") -> None:
        if not worker.is_ready:
            _end([worker])
            return
        with self._changed:
            self._idle[worker] = None
            if self._is_copy:
                timer = self._idle[worker] = threading.Timer(_IDLE_SECONDS, self._expire, [worker])
                timer.start()

    def _expire(self, worker: "_BotWorker") -> None:
        with self._changed:
            if self._idle.get(worker) is not threading.current_thread():
                return
            del self._idle[worker]
        _end([worker])

    def close(self) -> None:
        """End every worker. Those at work are ended by their supervisors, at the next look."""
        with self._changed:
            self._closed.set()
            self._changed.wait_for(lambda: not self._busy)
            workers, self._idle = list(self._idle), {}
        _end(workers)


_copies: weakref.WeakValueDictionary[uuid.UUID, WorkerPool] = weakref.WeakValueDictionary()
_copies_lock = threading.Lock()


def _copy_in_this_process(job: Job) -> WorkerPool:
    """The batches that an executor sends to one process share their workers."""
    with _copies_lock:
        return _copies.setdefault(job.key, WorkerPool(job, is_copy=True))


def _end(workers: Sequence["_BotWorker"]) -> None:
    """Step by step for all, so that their waits overlap."""
    wait([future for each in workers if (future := each.dismiss())], 2 * GRACE_SECONDS)
    for worker in workers:
        worker.kill()
    for worker in workers:
        worker.join()


class _WorkerLost(Exception):
    """The bot hung or died, in the game at `place` in its batch, after the moves in `codes`."""

    def __init__(self, deed: str, journal: Journal) -> None:
        super().__init__(deed)
        self.place, self.codes = journal.place, journal.codes[: journal.length]


class _BotWorker(ABC):
    """A referee and its bot somewhere else, and their supervision from here."""

    def __init__(self, job: Job, closed: threading.Event, journal: Journal) -> None:
        self._job, self._closed, self._journal = job, closed, journal
        # Whether the bot is loaded, and its last batch ended in good order.
        self.is_ready = False

    def load(self) -> None:
        self.is_ready = True

    def play(self, games: list[Assignment]) -> list[GameReport]:
        self.is_ready = False
        self._journal.begin(0)
        reports = self._await(self._start(games), self._job.conditions.think_limit)
        self.is_ready = True
        return reports

    def _await(self, task: Future[_Answer], limit: float) -> _Answer:
        """A look lasts its time or longer, so the looks never add up to more than the turn took."""
        journal, look = self._journal, min(_LOOK_SECONDS, limit / _LOOKS_A_LIMIT)
        turn, thought = None, 0.0
        while True:
            is_done = wait([task], look).done
            if ending := self.ending():
                raise _WorkerLost(f"lost its process: a worker failed with {ending}", journal)
            if is_done:
                return task.result()
            if self._closed.is_set():
                raise CancelledError
            before, turn = turn, journal.turn
            thought = thought + look if turn == before and turn % 2 else 0.0
            if thought >= limit:
                advice = " (does it flush each line that it writes?)" * self._job.is_program
                lost = _WorkerLost(f"gave no move in {limit:g} s{advice}", journal)
                # Otherwise the bot has answered after all, while the journal was being read.
                if journal.turn == turn:
                    raise lost

    @abstractmethod
    def _start(self, games: list[Assignment]) -> Future[list[GameReport]]: ...

    def ending(self) -> str | None:
        """How its process has ended, if it has."""
        return None

    def dismiss(self) -> Future[None] | None:
        """Let a program that waits for its next turn end by itself."""
        return None

    @abstractmethod
    def kill(self) -> None: ...

    def join(self) -> None:
        return None


class _ThreadWorker(_BotWorker):
    """For a bot that must stay in this process. No thread can be killed, so one that hangs is left
    behind, and ends if the bot ever answers."""

    def __init__(self, job: Job, closed: threading.Event) -> None:
        super().__init__(job, closed, Journal())
        self._referee = Referee(job.conditions, unpack(job.bot, job.name), self._journal)

    def _start(self, games: list[Assignment]) -> Future[list[GameReport]]:
        return pebble.concurrent.thread(daemon=True)(self._referee.play)(games)

    def kill(self) -> None:
        self._journal.is_called_off = True


class _ProcessWorker(_BotWorker):
    def __init__(self, job: Job, closed: threading.Event) -> None:
        context = _FreshProcesses()
        super().__init__(job, closed, context.RawValue(Journal))
        self._pool = pebble.ProcessPool(
            1, initializer=_become_worker, initargs=[self._journal], context=context
        )
        self._loading = self._pool.schedule(_load, [job])
        self._process = context.processes[0]
        assert self._process.pid
        self._family = Family(self._process.pid)
        self._family.guard()

    def load(self) -> None:
        try:
            self._await(self._loading, _LOADING_SECONDS + self._job.conditions.think_limit)
        except _WorkerLost as lost:
            raise BotError(f"cannot load the bot {self._job.name}: it {lost}") from None
        super().load()

    def _start(self, games: list[Assignment]) -> Future[list[GameReport]]:
        return self._pool.schedule(_play, [games])

    def ending(self) -> str | None:
        # Pebble reports a death too, but overlooks one with exit code 0.
        code = self._process.exitcode
        return None if code is None else describe_exit(code)

    def dismiss(self) -> Future[None] | None:
        if self.is_ready and self._job.is_program and self._pool.active:
            return self._pool.schedule(_end_program)
        return None

    def kill(self) -> None:
        self._pool.stop()  # type: ignore[no-untyped-call]
        self._family.kill()

    def join(self) -> None:
        self._pool.join()


class _FreshProcess(SpawnProcess):
    """A new interpreter, which does not import the main script. A fork would inherit the locks of
    threads that it does not have, such as OpenMP's, and hang on them."""

    _starting = threading.Lock()

    def start(self) -> None:
        main = sys.modules["__main__"]
        with self._starting, children_deaf_to_ctrl_c():
            # Dask's workers are daemons, which may have no children lest they leave orphans.
            # These have a guard for that.
            if multiprocessing.current_process().daemon:
                multiprocessing.current_process().daemon = False
            # Under this name, `multiprocessing` takes it for a module that must not be run again.
            spec = getattr(main, "__spec__", None)
            main.__spec__ = importlib.machinery.ModuleSpec("__main__", None)
            try:
                super().start()
            finally:
                main.__spec__ = spec


class _FreshProcesses(SpawnContext):
    """A `multiprocessing` context that remembers the processes that pebble makes with it."""

    def __init__(self) -> None:
        self.processes: list[_FreshProcess] = []

    def Process(self, **arguments: Any) -> _FreshProcess:  # type: ignore[override]
        self.processes.append(_FreshProcess(**arguments))
        return self.processes[-1]


# The rest runs in the worker's process.

_journal: Journal
_referee: Referee


def _become_worker(journal: Journal) -> None:
    global _journal
    _journal = journal
    leave_terminal()
    # A worker ends by being killed, which would drop what the bot has printed.
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(line_buffering=True)


def _load(job: Job) -> None:
    global _referee
    _journal.turn += 1
    _referee = Referee(job.conditions, unpack(job.bot, job.name), _journal)
    _journal.turn += 1


def _play(games: list[Assignment]) -> list[GameReport]:
    try:
        return _referee.play(games)
    finally:
        with suppress(OSError, AttributeError):
            sys.stdout.flush()


def _end_program() -> None:
    _referee.end_program(GRACE_SECONDS)
