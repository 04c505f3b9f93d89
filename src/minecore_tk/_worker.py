"""Slow work on other threads, with its results delivered on the window's."""

import threading
from collections.abc import Callable
from typing import Any, TypeVar

import minecore as mc

_T = TypeVar("_T")


class _Job(threading.Thread):
    def __init__(
        self, work: Callable[[], Any], done: Callable[[Any], None], failed: Callable[[str], None]
    ) -> None:
        super().__init__(daemon=True)
        self._work, self._done, self._failed = work, done, failed
        self.deliver: Callable[[], None] = lambda: None
        self.wanted = True

    def run(self) -> None:
        try:
            result = self._work()
            self.deliver = lambda: self._done(result)
        except (mc.MinecoreError, OSError) as error:
            cause = mc.printable(str(error))
            self.deliver = lambda: self._failed(f"{cause[:1].upper()}{cause[1:]}.")


class Worker:
    """At most one job of each kind runs. A newer one waits for it, and replaces its result."""

    def __init__(self) -> None:
        self._running: dict[str, _Job] = {}
        self._waiting: dict[str, _Job] = {}

    @property
    def busy(self) -> bool:
        return bool(self._running)

    def submit(
        self,
        kind: str,
        work: Callable[[], _T],
        done: Callable[[_T], None],
        failed: Callable[[str], None],
    ) -> None:
        self.cancel(kind)
        self._waiting[kind] = _Job(work, done, failed)
        self._start_waiting()

    def cancel(self, *kinds: str) -> None:
        for kind in kinds:
            self._waiting.pop(kind, None)
            if kind in self._running:
                self._running[kind].wanted = False

    def deliver(self) -> None:
        for kind, job in list(self._running.items()):
            if not job.is_alive():
                del self._running[kind]
                if job.wanted:
                    job.deliver()
        self._start_waiting()

    def _start_waiting(self) -> None:
        for kind in self._waiting.keys() - self._running.keys():
            self._running[kind] = self._waiting.pop(kind)
            self._running[kind].start()
