"""Where batches run: in this process, in local worker processes, or on any executor."""

import multiprocessing
import os
import pickle
import signal
import threading
from collections import deque
from collections.abc import Generator, Iterator
from concurrent.futures import CancelledError, Executor, Future, ProcessPoolExecutor
from multiprocessing.synchronize import Event
from typing import TypeAlias

from minecore._core.errors import MinecoreError
from minecore._core.replay import Replay

from ._play import Batch, BotError, Job

Losses: TypeAlias = list[tuple[int, Replay | None]]
Outcomes: TypeAlias = Generator[tuple[range, Losses], None, None]

# Enough to keep a large cluster busy, and few enough that memory stays flat.
_BATCHES_IN_FLIGHT = 256
_stop: Event | None = None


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
    forks = multiprocessing.get_start_method(True) or multiprocessing.get_all_start_methods()[0]
    return forks == "fork" or getattr(bot, "__module__", "") != "__main__" or _main_is_a_file()


def _main_is_a_file() -> bool:
    import __main__

    return hasattr(__main__, "__file__")


def run_here(job: Job, batches: Iterator[range]) -> Outcomes:
    for seeds in batches:
        yield seeds, _run_batch(job, seeds)


def run_in_processes(job: Job, batches: Iterator[range], count: int) -> Outcomes:
    stop = multiprocessing.Event()
    with ProcessPoolExecutor(count, initializer=_become_worker, initargs=(stop,)) as pool:
        try:
            yield from run_on(pool, job, batches, 8 * count)
        finally:
            stop.set()


def run_on(
    executor: Executor, job: Job, batches: Iterator[range], in_flight: int = _BATCHES_IN_FLIGHT
) -> Outcomes:
    """Results come in the order of their seeds, so that even an error is always the same one."""
    waiting: deque[tuple[range, Future[Losses]]] = deque()
    try:
        while True:
            while len(waiting) < in_flight and (seeds := next(batches, None)):
                waiting.append((seeds, executor.submit(_run_batch, job, seeds)))
            if not waiting:
                return
            losses = waiting[0][1].result()
            yield waiting.popleft()[0], losses
    except MinecoreError:
        raise
    except (Exception, CancelledError) as error:
        seed = waiting[0][0][0] if waiting else None
        near = "" if seed is None else f" at or soon after the game with seed {seed}"
        raise BotError(f"a worker failed{near}: {type(error).__name__}: {error}", seed) from error
    finally:
        for _, future in waiting:
            future.cancel()


def _run_batch(job: Job, seeds: range) -> Losses:
    return Batch(job, seeds).run(lambda: _stop is not None and _stop.is_set())


def _become_worker(stop: Event) -> None:
    global _stop
    _stop = stop
    # Ctrl-C reaches the whole process group, and is the parent's to answer.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_leave_with_parent, daemon=True).start()


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
