"""Keeping Ctrl-C out of the code that talks to other threads.

Python's queues, futures and threads are written in Python, and a `KeyboardInterrupt` in the middle
of one can leave a lock taken or a wake-up lost. Whoever then waits for that thread waits for ever.
"""

import os
import signal
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from types import FrameType

_ENDINGS = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)
]


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Handle a signal to end only after the block, so keep that short. A second is not put off."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    handlers = {number: each for number in _ENDINGS if callable(each := signal.getsignal(number))}
    put_off: list[int] = []
    pid = os.getpid()

    def hold(number: int, frame: FrameType | None) -> None:
        # A worker that was forked inside the block never leaves it.
        if put_off or os.getpid() != pid:
            handlers[number](number, frame)
        else:
            put_off.append(number)

    try:
        with ExitStack() as stack:
            for number, handler in handlers.items():
                stack.callback(signal.signal, number, handler)
                signal.signal(number, hold)
            yield
    finally:
        for number in put_off:
            handlers[number](number, None)
