"""Playing in local worker processes, which are killed if their bot hangs.

A bot that is stuck in a call to C stops every thread of its process, so the time limit is kept
from outside. Each batch in flight has a `Watch` in shared memory. When its worker is lost, the
game that the watch names ends in a fault, and the batch's other games are sent again.
"""

import multiprocessing
import os
import pickle
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, wait
from contextlib import closing, suppress
from typing import Any

import attrs
import pebble

from minecore._core import MinecoreError

from ._bot import BotError, Fault
from ._command import GRACE_SECONDS
from ._game import Batches, Game, Job, Outcome, Watch, too_slow
from ._processes import descendants, ending, is_alive, kill_all, kill_group, kill_session
from ._seat import Seat
from ._signals import uninterrupted

_BATCHES_A_WORKER = 8
_LOOK_SECONDS = 0.1
_BETWEEN_BATCHES = -1
_NO_WORKERS = (
    "the worker processes cannot start. They import the main script, so it must be a file with "
    'an `if __name__ == "__main__":` guard; or pass jobs=1 to stay in this process'
)


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def can_travel(bot: object) -> bool:
    """Whether a new process could get hold of `bot`. A lambda cannot, for one."""
    try:
        pickle.dumps(bot)
    except Exception:
        return False
    if multiprocessing.current_process().daemon:
        return False
    in_main = getattr(bot, "__module__", "") == "__main__"
    return _workers_fork() or not in_main or hasattr(sys.modules["__main__"], "__file__")


def _workers_fork() -> bool:
    method = multiprocessing.get_start_method(True) or multiprocessing.get_all_start_methods()[0]
    return method == "fork"


def play_in_processes(count: int, job: Job, batches: Iterator[list[Game]]) -> Batches:
    if not _workers_fork() and getattr(sys.modules["__main__"], "__file__", "") == "<stdin>":
        raise BotError(_NO_WORKERS)
    with closing(_Pool(count, job)) as pool:
        while True:
            while pool.has_room() and (games := next(batches, None)):
                pool.add(games)
            if pool.is_empty():
                return
            if (outcomes := pool.take_oldest()) is not None:
                yield outcomes


@attrs.define
class _Batch:
    games: list[Game]
    # Its place among the watches.
    slot: int
    future: Future[list[Outcome]] = attrs.Factory(Future)
    # The games that took a worker with them.
    casualties: list[Outcome] = attrs.Factory(list)


class _Pool:
    def __init__(self, count: int, job: Job) -> None:
        self._count, self._job = count, job
        self._watches = multiprocessing.RawArray(Watch, count * _BATCHES_A_WORKER)
        self._batches: deque[_Batch] = deque()
        self._looked_at = 0.0
        self._start()

    def _start(self) -> None:
        self._pids: set[int] = set()
        self._workers = pebble.ProcessPool(
            self._count, initializer=_become_worker, initargs=(self._job, self._watches)
        )

    def has_room(self) -> bool:
        return len(self._batches) < len(self._watches)

    def is_empty(self) -> bool:
        return not self._batches

    @uninterrupted()
    def add(self, games: list[Game]) -> None:
        slot = (self._batches[-1].slot + 1) % len(self._watches) if self._batches else 0
        self._batches.append(_Batch(games, slot))
        self._send(self._batches[-1])

    def _send(self, batch: _Batch) -> None:
        self._watches[batch.slot] = Watch(place=_BETWEEN_BATCHES)
        batch.future = Future()
        if not batch.games:
            batch.future.set_result([])
            return
        # A pool that has broken refuses, and the next look replaces it.
        with suppress(RuntimeError):
            batch.future = self._workers.schedule(_play_batch, (batch.games, batch.slot))

    @uninterrupted()
    def take_oldest(self) -> list[Outcome] | None:
        """The outcomes of the oldest batch. If it is not done, this waits a moment instead."""
        batch = self._batches[0]
        if not _is_answered(batch.future):
            if batch.future.done() or time.monotonic() - self._looked_at > _LOOK_SECONDS:
                self._look()
            wait([batch.future], _LOOK_SECONDS)
            return None
        self._pids.add(self._watches[batch.slot].pid)
        self._batches.popleft()
        return sorted([*batch.future.result(), *batch.casualties], key=lambda each: each.game)

    def _look(self) -> None:
        self._looked_at = time.monotonic()
        for batch in self._batches:
            watch = self._watches[batch.slot]
            self._pids.add(watch.pid)
            if fault := self._fault_in(batch, watch):
                kill_session(watch.pid)
                place = max(watch.place, 0)
                batch.future.cancel()
                batch.casualties.append(watch.outcome(batch.games[place], fault=fault))
                later = [] if self._job.stops_at_fault else batch.games[place + 1 :]
                batch.games = batch.games[:place] + later
                self._send(batch)
        if not self._workers.active:
            if not any(self._pids):
                raise BotError(_NO_WORKERS)
            # Pebble gives up if a worker dies before its task is known to have begun.
            self.close()
            self._start()
            for batch in self._batches:
                if not _is_answered(batch.future):
                    self._send(batch)

    def _fault_in(self, batch: _Batch, watch: Watch) -> Fault | None:
        future, limit = batch.future, self._job.think_limit
        if _is_answered(future):
            return None
        if watch.is_overdue(limit):
            family = descendants(watch.pid)
            # That took a while, in which the bot may have moved.
            if watch.is_overdue(limit):
                with suppress(OSError):
                    os.kill(watch.pid, getattr(signal, "SIGKILL", signal.SIGTERM))
                kill_all(family)
                return too_slow(self._job, self._job.bots[batch.games[watch.place].side])
        # Pebble tells the exit code, but overlooks a worker that ends with 0.
        if watch.place != _BETWEEN_BATCHES and not is_alive(watch.pid):
            wait([future], 5 * _LOOK_SECONDS)
            if not future.done():
                return Fault("lost its process: a worker failed")
        error = future.exception() if future.done() else None
        if isinstance(error, pebble.ProcessExpired):
            return Fault(f"lost its process: a worker failed with {ending(error.exitcode)}")
        if error and watch.place != _BETWEEN_BATCHES and not is_alive(watch.pid):
            return Fault("lost its process: a worker failed")
        return None

    @uninterrupted()
    def close(self) -> None:
        pids = self._pids | {watch.pid for watch in self._watches}
        ours = pids.intersection(each.pid for each in multiprocessing.active_children())
        family = [child for pid in ours for child in descendants(pid)]
        self._workers.stop()  # type: ignore[no-untyped-call]
        try:
            self._workers.join()
        finally:
            # The workers' end has closed their programs' input.
            kill_all(family, grace=GRACE_SECONDS)
            # A worker may have begun a batch, or started a child, since that list was made.
            busy = {watch.pid for watch in self._watches if watch.place != _BETWEEN_BATCHES}
            late = {watch.pid for watch in self._watches} - pids
            for pid in ours | busy | late:
                kill_session(pid)


def _is_answered(future: Future[list[Outcome]]) -> bool:
    """Whether a worker gave an answer, be it an error, and was not lost on the way."""
    return future.done() and isinstance(future.exception(), MinecoreError | None)


_seat: Seat
_watches: Any


def _become_worker(job: Job, watches: Any) -> None:
    global _seat, _watches
    _seat, _watches = Seat(job), watches
    # Pebble's handler is Python code, which could not run while a bot is stuck in C.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    if sys.platform != "win32":
        # In a session of its own, all that it starts can be found after it has died.
        os.setsid()
    threading.Thread(target=_leave_with_parent, daemon=True).start()


def _play_batch(games: list[Game], slot: int) -> list[Outcome]:
    watch = _watches[slot]
    watch.pid = os.getpid()
    try:
        return list(_seat.play(games, watch))
    except MinecoreError:
        raise
    except BaseException as error:
        seed, cause = games[watch.place].seed, f"{type(error).__name__}: {error}"
        raise BotError(f"a worker failed in the game with seed {seed}: {cause}", seed) from error
    finally:
        watch.place = _BETWEEN_BATCHES
        # Workers end by a signal, which would drop what the bot has printed.
        with suppress(OSError, AttributeError):
            sys.stdout.flush()


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        family = descendants(os.getpid())
        _seat.close(0.0)
        kill_all(family)
        kill_group(os.getpid())
        os._exit(1)
