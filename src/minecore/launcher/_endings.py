"""Saving the game when a front end ends, or the system ends it."""

import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from minecore._session.protocols import Game

_SIGNALS = "SIGTERM", "SIGHUP", "SIGBREAK"
# A terminal that closes sends two signals. For this many seconds, a second must not stop the save.
_GRACE = 5.0
# Windows: the console was closed, the user logs off, the computer shuts down.
_CONSOLE_ENDS = 2, 5, 6


@contextmanager
def saving_at_the_end(game: Game) -> Iterator[None]:
    deaf_until = 0.0

    def leave(number: int, frame: object) -> None:
        nonlocal deaf_until
        if time.monotonic() >= deaf_until:
            deaf_until = time.monotonic() + _GRACE
            raise SystemExit(128 + number)

    before = {number: signal.signal(number, leave) for number in _unhandled_signals()}
    try:
        with _saving_when_the_console_closes(game):
            yield
    finally:
        deaf_until = time.monotonic() + _GRACE
        try:
            game.save()
        finally:
            for number, handler in before.items():
                signal.signal(number, handler)


def _unhandled_signals() -> list[int]:
    if threading.current_thread() is not threading.main_thread():
        return []
    numbers = [getattr(signal, name) for name in _SIGNALS if hasattr(signal, name)]
    return [number for number in numbers if signal.getsignal(number) is signal.SIG_DFL]


@contextmanager
def _saving_when_the_console_closes(game: Game) -> Iterator[None]:
    """Windows calls a handler on a thread of its own, and ends the program when that returns."""
    if sys.platform == "win32":
        import ctypes

        def on_event(event: int) -> bool:
            if event in _CONSOLE_ENDS:
                game.save()
            return False

        handler = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)(on_event)
        ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, True)
        try:
            yield
        finally:
            ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, False)
    else:
        yield
