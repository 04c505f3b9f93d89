"""Bots that are programs, well behaved or not."""

import sys

import psutil

import minecore as mc
from support import cells_of, wait_for

# It reveals the first hidden cell, until the board's last cell is open. Then it does its deed.
PROGRAM = r"""
import json, os, subprocess, sys, time
folder, deed = os.path.dirname(__file__), sys.argv[1]
def note(kind, pid): open(os.path.join(folder, f"{kind}-{pid}"), "w").close()
def child():
    quiet = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.DEVNULL)
    note("child", subprocess.Popen([sys.executable, "-S", "-c", "import time; time.sleep(300)"], **quiet).pid)
note("program", os.getpid())
for line in sys.stdin:
    rows = json.loads(line)["rows"]
    cell = divmod("".join(rows).index("."), len(rows[0]))
    if deed and (sys.argv[2:] == ["always"] or rows[-1][-1] != "."):
        exec(deed)
    print(json.dumps([cell]), flush=True)
note("ended", os.getpid())
"""  # noqa: E501


def program(folder, deed="", *more):
    (folder / "program.py").write_text(PROGRAM)
    return [sys.executable, "-S", str(folder / "program.py"), deed, *more]


def first_hidden(view, rng):
    """The program's way of playing."""
    return [mc.Move("reveal", next(cell for cell in cells_of(view.rules) if view[cell] == "."))]


def pids(folder, kind):
    return [int(path.name.partition("-")[2]) for path in folder.glob(f"{kind}-*")]


def is_running(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def assert_all_end(folder, kinds=("program", "child")):
    started = [pid for kind in kinds for pid in pids(folder, kind)]
    assert started
    wait_for(lambda: not any(map(is_running, started)))
