"""Signals, and the end of processes: all that a run asks of the operating system.

Only the run's main thread hears Ctrl-C. Workers and programs stand outside the terminal's process
group, and the run kills them, each with whatever it has started. If the run itself is killed, a
guard process does that instead.
"""

import os
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from types import FrameType
from typing import Any

import psutil

_TERMINATIONS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
# Its input ends when the run does. It imports nothing until then, so it is quick to start.
_GUARD = "import sys; sys.stdin.read(); from {module} import Family; Family({pid}).kill()"


def interrupt_on_termination() -> None:
    """Take a request to end for Ctrl-C, so that a command can still report its result."""
    for number in _TERMINATIONS:
        if signal.getsignal(number) is signal.SIG_DFL:
            signal.signal(number, signal.default_int_handler)


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Handle Ctrl-C only after the block, so keep that short. A second one is not put off.

    Python's queues, futures and threads are written in Python. A `KeyboardInterrupt` in the middle
    of one can leave a lock taken or a wake-up lost, and whoever then waits for it waits for ever.
    """
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    numbers = signal.SIGINT, *_TERMINATIONS
    handlers = {number: each for number in numbers if callable(each := signal.getsignal(number))}
    put_off: list[int] = []
    pid = os.getpid()

    def hold(number: int, frame: FrameType | None) -> None:
        # A process that an executor forks inside the block never leaves it.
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


@contextmanager
def children_deaf_to_ctrl_c() -> Iterator[None]:
    """A process that is started inside cannot be interrupted before it calls `leave_terminal`."""
    with ExitStack() as stack:
        if sys.platform != "win32":
            mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
            stack.callback(signal.pthread_sigmask, signal.SIG_SETMASK, mask)
        yield


def leave_terminal() -> None:
    """Lead a session of our own, in which all that we start can be found even after our death."""
    if sys.platform != "win32":
        os.setsid()
        signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])


def start_apart(argv: list[str], **options: Any) -> "subprocess.Popen[bytes]":
    """Start a program in a process group of its own, which Ctrl-C passes by."""
    if sys.platform == "win32":
        return subprocess.Popen(argv, creationflags=subprocess.CREATE_NEW_PROCESS_GROUP, **options)
    return subprocess.Popen(argv, process_group=0, **options)


class Family:
    """A process, and all that it has started."""

    def __init__(self, pid: int) -> None:
        self._pid = pid
        self._members: list[psutil.Process] = []
        self._guard: subprocess.Popen[bytes] | None = None
        with suppress(psutil.Error):
            self._members.append(psutil.Process(pid))

    def guard(self) -> None:
        """Have the family killed if we are. A thread in the worker could not do that, since a bot
        that is stuck in a call to C stops every thread of its process."""
        self._guard = start_apart(
            [sys.executable, "-P", "-c", _GUARD.format(module=__name__, pid=self._pid)],
            env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))},
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )

    def note_children(self) -> None:
        """Call it before the process ends, since its children then pass to another parent."""
        with suppress(psutil.Error, IndexError):
            self._members += self._members[0].children(recursive=True)

    def kill(self) -> None:
        self.note_children()
        for member in self._members:
            with suppress(psutil.Error):
                member.kill()
        self.kill_orphans()
        if self._guard:
            with self._guard:
                self._guard.kill()

    def kill_orphans(self) -> None:
        """Kill those whose parents are dead, however lately they were started."""
        if sys.platform == "win32":
            # A child keeps its dead parent's number. An older process had another such parent.
            since = psutil.Process().create_time()
            for each in psutil.process_iter(["ppid", "create_time"]):
                if each.info["ppid"] == self._pid and (each.info["create_time"] or 0) >= since:
                    Family(each.pid).kill()
            return
        with suppress(OSError):
            os.killpg(self._pid, signal.SIGKILL)
        # To the system, 0 means this process.
        for pid in filter(None, psutil.pids()):
            with suppress(OSError):
                if os.getsid(pid) == self._pid:
                    os.killpg(os.getpgid(pid), signal.SIGKILL)


def describe_exit(code: int) -> str:
    return f"signal {-code}" if code < 0 else f"exit code {code}"
