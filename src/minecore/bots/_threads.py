"""Playing in a process that is not ours to kill: the caller's own, or an executor's worker."""

import ctypes
import math
import threading
import uuid
from collections import deque
from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor, Future, wait
from contextlib import closing
from typing import TypeAlias

from minecore._core import MinecoreError

from ._bot import BotError
from ._command import Command
from ._game import Batches, Game, Job, Outcome, Watch, too_slow
from ._players import name_of
from ._seat import Seat
from ._signals import uninterrupted

# Enough to keep a large cluster busy, and few enough that memory stays flat.
_BATCHES_IN_FLIGHT = 256
_LOOK_SECONDS = 0.1
_LOOKS_A_PROBE = 20
_CANCEL_SECONDS = 0.2
# An executor never tells its workers that a run is over, so they end a program left idle.
_IDLE_SECONDS = 2.0

# The batches in flight, each with its first seed.
_Waiting: TypeAlias = deque[tuple[int, Future[list[Outcome]]]]


class _Host:
    """Plays on a thread of its own, so that a bot that hangs can be left behind."""

    def __init__(self, job: Job) -> None:
        self._seat = Seat(job)

    def play(self, games: list[Game]) -> list[Outcome]:
        job = self._seat.job
        if job.think_limit == math.inf:
            return list(self._seat.play(games, Watch()))
        outcomes: list[Outcome] = []
        while len(outcomes) < len(games):
            outcomes += self._play_until_hung(games[len(outcomes) :])
            if self._seat.closed or (job.stops_at_fault and outcomes[-1].fault):
                break
        return outcomes

    def _play_until_hung(self, games: list[Game]) -> list[Outcome]:
        seat, watch = self._seat, Watch()
        outcomes: list[Outcome] = []
        errors: list[BaseException] = []

        def play() -> None:
            try:
                outcomes.extend(seat.play(games, watch))
            except BaseException as error:
                errors.append(error)

        thread = threading.Thread(target=play, daemon=True)
        try:
            with uninterrupted():
                thread.start()
            while _outlasts_a_look(thread):
                place = watch.place
                if watch.is_overdue(seat.job.think_limit) and place == watch.place:
                    self._seat = Seat(seat.job)
                    fault = too_slow(seat.job, seat.job.bots[games[place].side])
                    return [*outcomes[:place], watch.outcome(games[place], fault=fault)]
        finally:
            _abandon(thread, seat)
        if errors:
            raise errors[0]
        return outcomes

    def close(self) -> None:
        self._seat.close()


@uninterrupted()
def _outlasts_a_look(thread: threading.Thread) -> bool:
    thread.join(_LOOK_SECONDS)
    return thread.is_alive()


@uninterrupted()
def _abandon(thread: threading.Thread, seat: Seat) -> None:
    if thread.is_alive():
        seat.close(0.0)
        # This stops a loop in Python. Nothing can stop a thread inside a call to C.
        ctypes.pythonapi.PyThreadState_SetAsyncExc(
            ctypes.c_ulong(thread.ident or 0), ctypes.py_object(SystemExit)
        )


def play_here(job: Job, batches: Iterator[list[Game]]) -> Batches:
    with closing(_Host(job)) as host:
        yield from map(host.play, batches)


def play_on(executor: Executor, job: Job, batches: Iterator[list[Game]]) -> Batches:
    run = uuid.uuid4().hex
    waiting: _Waiting = deque()
    try:
        while True:
            while len(waiting) < _BATCHES_IN_FLIGHT and (games := next(batches, None)):
                with uninterrupted():
                    waiting.append((games[0].seed, executor.submit(_play_batch, run, job, games)))
            if not waiting:
                return
            yield _oldest_result(executor, waiting)
            waiting.popleft()
    except MinecoreError:
        raise
    except (Exception, CancelledError) as error:
        seed = waiting[0][0] if waiting else None
        if _is_unloadable(error):
            names = " or ".join(map(name_of, job.bots))
            raise BotError(
                f"the cluster cannot load the bot {names}: its module, and this version of "
                "minecore, must be installed for the scheduler and for every worker"
            ) from error
        near = "" if seed is None else f" at or soon after the game with seed {seed}"
        cause = " ".join(f"{type(error).__name__}: {error}".split())
        raise BotError(f"a worker failed{near}: {cause}", seed) from error
    finally:
        # Dask waits on each cancel, and Ctrl-C should not wait for them all.
        canceller = threading.Thread(target=lambda: [f.cancel() for _, f in waiting], daemon=True)
        with uninterrupted():
            canceller.start()
            canceller.join(_CANCEL_SECONDS)
            _HOSTS.dismiss(run)


def _oldest_result(executor: Executor, waiting: _Waiting) -> list[Outcome]:
    _, oldest = waiting[0]
    while True:
        for _ in range(_LOOKS_A_PROBE):
            with uninterrupted():
                if wait([oldest], _LOOK_SECONDS).done:
                    return oldest.result()
        with uninterrupted():
            # If its scheduler dies, Dask cancels some futures and leaves others pending for ever.
            if any(future.cancelled() for _, future in waiting):
                raise CancelledError
            # An executor that has closed refuses work.
            executor.submit(bool).cancel()


def _is_unloadable(error: BaseException) -> bool:
    # Dask's scheduler tells of it only in the words of a RuntimeError.
    return isinstance(error, ImportError) or "deserialization of the task graph" in str(error)


def _play_batch(run: str, job: Job, games: list[Game]) -> list[Outcome]:
    if not any(isinstance(bot, Command) for bot in job.bots):
        return _Host(job).play(games)
    host = _HOSTS.take(run, job)
    try:
        return host.play(games)
    finally:
        _HOSTS.give_back(host)


class _Hosts:
    """The hosts in this process whose programs keep running from one batch to the next."""

    def __init__(self) -> None:
        self._runs: dict[_Host, str] = {}
        self._idle: dict[_Host, threading.Timer] = {}
        self._lock = threading.Lock()

    def take(self, run: str, job: Job) -> _Host:
        with self._lock:
            for host in self._idle:
                if self._runs[host] == run:
                    self._idle.pop(host).cancel()
                    return host
            host = _Host(job)
            self._runs[host] = run
            return host

    def give_back(self, host: _Host) -> None:
        with self._lock:
            if host in self._runs:
                timer = self._idle[host] = threading.Timer(_IDLE_SECONDS, self._expire, [host])
                # A worker that is shutting down waits for it, and so leaves no program behind.
                timer.daemon = False
                timer.start()

    def _expire(self, host: _Host) -> None:
        with self._lock:
            if self._idle.get(host) is not threading.current_thread():
                return
            del self._idle[host], self._runs[host]
        host.close()

    def dismiss(self, run: str) -> None:
        with self._lock:
            hosts = [host for host, its_run in self._runs.items() if its_run == run]
            for host in hosts:
                del self._runs[host]
                if timer := self._idle.pop(host, None):
                    timer.cancel()
        for host in hosts:
            host.close()


_HOSTS = _Hosts()
