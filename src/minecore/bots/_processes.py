"""Ending a process along with all that it started."""

import os
import signal
import sys
import time
from collections.abc import Iterable
from contextlib import suppress

import psutil


def descendants(pid: int) -> list[psutil.Process]:
    """Ask before ending the process, since its children then pass to another parent."""
    try:
        return list(psutil.Process(pid).children(recursive=True))
    except psutil.Error:
        return []


def kill_group(pid: int) -> None:
    """Kill the group that `pid` leads, if any. That reaches children whose parent has died."""
    # To the system, 0 means our own group.
    if pid and sys.platform != "win32":
        with suppress(OSError):
            os.killpg(pid, signal.SIGKILL)


def kill_session(pid: int) -> None:
    """Kill every group in the session that `pid` leads or led, however lately it was started."""
    if sys.platform == "win32":
        _kill_orphans_of(pid)
    elif pid:
        kill_group(pid)
        for each in psutil.pids():
            with suppress(OSError):
                if each and os.getsid(each) == pid:
                    kill_group(os.getpgid(each))


def _kill_orphans_of(pid: int) -> None:
    """Windows has no sessions of that kind, but there a child keeps its dead parent's number."""
    # An older process had another parent of that number.
    since = psutil.Process().create_time()
    for each in psutil.process_iter(["ppid", "create_time"]) if pid else ():
        if each.info["ppid"] == pid and (each.info["create_time"] or 0) >= since:
            kill_all([*descendants(each.pid), each])


def kill_all(processes: Iterable[psutil.Process], *, grace: float = 0.0) -> None:
    """Kill those that have not ended by themselves within `grace` seconds."""
    deadline = time.monotonic() + grace
    for process in processes:
        while time.monotonic() < deadline and is_alive(process.pid):
            time.sleep(0.005)
        kill_group(process.pid)
        with suppress(psutil.Error):
            process.kill()


def is_alive(pid: int) -> bool:
    try:
        return bool(psutil.Process(pid).status() != psutil.STATUS_ZOMBIE)
    except psutil.Error:
        return False


def ending(exit_code: int) -> str:
    return f"signal {-exit_code}" if exit_code < 0 else f"exit code {exit_code}"
