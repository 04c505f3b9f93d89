"""Slow work, done elsewhere and delivered on the thread that owns the presenter.

A page asks for work of some kind, such as a hint. The work looks only at a snapshot, so it needs no
lock, and its result is dropped if the page has closed or has asked again in the meantime.
"""

import threading
from collections.abc import Callable
from concurrent.futures import CancelledError, Executor, Future
from typing import Any, NamedTuple, ParamSpec, TypeAlias, TypeVar

from minecore._core import MinecoreError

_T = TypeVar("_T")
_P = ParamSpec("_P")
# Who wants the work, and what kind it is.
_Key: TypeAlias = tuple[object, str]


class DaemonThreads(Executor):
    """A thread for each job. Unlike a pool's, these never keep the program from ending."""

    def submit(self, fn: Callable[_P, _T], /, *args: _P.args, **kwargs: _P.kwargs) -> Future[_T]:
        future: Future[_T] = Future()

        def run() -> None:
            try:
                future.set_result(fn(*args, **kwargs))
            except Exception as error:
                future.set_exception(error)

        threading.Thread(target=run, daemon=True).start()
        return future


class Stop(threading.Event):
    """A `progress` callback that ends the work once its result is no longer wanted."""

    def __call__(self) -> None:
        if self.is_set():
            raise CancelledError


class Request(NamedTuple):
    work: Callable[[], Any]
    done: Callable[[Any], object]
    failed: Callable[[Exception], object]
    stop: Stop


class Worker:
    """At most one job of a kind runs. A newer one waits for it, and drops its result."""

    def __init__(self, executor: Executor) -> None:
        self._executor = executor
        self._running: dict[_Key, tuple[Request, Future[Any]]] = {}
        self._waiting: dict[_Key, Request] = {}

    @property
    def busy(self) -> bool:
        return bool(self._waiting) or any(
            not job.stop.is_set() for job, _ in self._running.values()
        )

    def submit(self, owner: object, kind: str, job: Request) -> None:
        self.cancel(owner, kind)
        self._waiting[owner, kind] = job

    def cancel(self, owner: object, *kinds: str) -> None:
        """Drop those kinds of the owner's jobs, or with no kinds all of them."""
        for key in [*self._waiting, *self._running]:
            if key[0] is owner and (not kinds or key[1] in kinds):
                self._waiting.pop(key, None)
                if key in self._running:
                    self._running[key][0].stop.set()

    def deliver(self) -> None:
        """Start what waits and hand over what is done, until neither is left."""
        while True:
            for key in [key for key in self._waiting if key not in self._running]:
                job = self._waiting.pop(key)
                self._running[key] = job, self._executor.submit(job.work)
            done = [key for key, (_, future) in self._running.items() if future.done()]
            if not done:
                return
            job, future = self._running.pop(done[0])
            if job.stop.is_set():
                continue
            try:
                result = future.result()
            except (MinecoreError, OSError) as error:
                job.failed(error)
            else:
                job.done(result)
