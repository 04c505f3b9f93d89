"""A thread that saves a game every second, so that no way of dying costs more than two."""

import atexit
import enum
import threading
import time
import weakref
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue

# From the start of one save to the start of the next, unless a slow save would leave no rest.
_INTERVAL, _LEAST_REST = 1.0, 0.25
_PATIENCE_AT_EXIT = 10.0


class _Order(enum.Enum):
    SAVE = enum.auto()
    SAVE_AND_CLOSE = enum.auto()


class Autosave:
    """Calls `save(self)` until stopped. If `owner` or the program ends first, `close` follows."""

    def __init__(
        self,
        game_id: str,
        save: Callable[["Autosave"], None],
        close: Callable[["Autosave"], None],
        owner: object,
    ) -> None:
        self.game_id = game_id
        self.stopped = False
        self._save, self._close = save, close
        # Of all the ways to wake a thread, only this one is safe inside a finalizer.
        self._orders: SimpleQueue[_Order] = SimpleQueue()
        self._finalizer = weakref.finalize(owner, self._orders.put, _Order.SAVE_AND_CLOSE)
        self._thread = threading.Thread(target=self._run, name="minecore autosave", daemon=True)
        _running.add(self)
        self._thread.start()

    def hurry(self) -> None:
        self._orders.put(_Order.SAVE)

    def stop(self) -> None:
        """This does not wait, so `save` must look at `stopped` before it writes."""
        self.stopped = True
        self.hurry()

    def close(self) -> None:
        self._orders.put(_Order.SAVE_AND_CLOSE)
        if self._thread.is_alive():
            self._thread.join(_PATIENCE_AT_EXIT)

    def _run(self) -> None:
        try:
            rest = _INTERVAL
            while (order := self._next_order(rest)) and not self.stopped:
                due = time.monotonic() + _INTERVAL
                self._save(self)
                rest = max(due - time.monotonic(), _LEAST_REST)
                if order is _Order.SAVE_AND_CLOSE:
                    self._close(self)
                    return
        finally:
            self._finalizer.detach()
            _running.discard(self)

    def _next_order(self, rest: float) -> _Order:
        """One save serves all the orders that are waiting."""
        order = _Order.SAVE
        with suppress(Empty):
            order = self._orders.get(timeout=rest)
            while order is _Order.SAVE:
                order = self._orders.get_nowait()
        return order


_running: set[Autosave] = set()


def close_autosave_of(game_id: str) -> None:
    """Make any session of this program that is playing the game hand it over."""
    for autosave in list(_running):
        if autosave.game_id == game_id:
            autosave.close()


@atexit.register
def _close_all() -> None:
    for autosave in list(_running):
        autosave.close()
