"""Ctrl-C at the worst moments, which a real one meets about once in fifty."""

import sys

import pytest

from support import run

# Run after run, it interrupts at one more of the places where the main thread has used a lock.
SCRIPT = """
import _thread, faulthandler, gc, multiprocessing, signal, sys, threading, time
from concurrent.futures import ThreadPoolExecutor
import minecore as mc
from minecore import bots

LOCKS = _thread.LockType, _thread.RLock
tried = set()

def interrupt_at_a_new_place(frame, event, function):
    if event == "c_return" and isinstance(getattr(function, "__self__", None), LOCKS):
        place = frame.f_code, frame.f_lineno
        if place not in tried:
            tried.add(place)
            sys.setprofile(None)
            # Whoever waited for the lock now has time to take it.
            time.sleep(0.01)
            signal.raise_signal(signal.SIGINT)

def play(**where):
    began = len(tried)
    def progress(result):
        is_watched = len(tried) == began and result.games < 100
        sys.setprofile(interrupt_at_a_new_place if is_watched else None)
    bots.simulate("safest", mc.Rules(9, 9, 10), 400, progress=progress, **where)

def on_threads():
    with ThreadPoolExecutor(1) as executor:
        play(executor=executor)

if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.default_int_handler)
    interrupted = 0
    while interrupted == len(tried):
        # Python drops an interrupt that falls in a finalizer, such as those of the last run.
        gc.collect()
        faulthandler.dump_traceback_later(30, exit=True)
        try:
            {run}
            break
        except KeyboardInterrupt:
            interrupted += 1
        finally:
            sys.setprofile(None)
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
    print(interrupted, len(tried), len(multiprocessing.active_children()))
"""
UNFINISHED = """
import time
import minecore as mc
from minecore import bots

def hangs_on_the_second_board(view, rng):
    time.sleep(300 * (view.width == 5))
    return bots.simple(view, rng)

boards = [mc.Board.from_layout(layout) for layout in (".*..", ".*...")]
games = bots.play(hangs_on_the_second_board, boards, jobs=2, think_limit=None)
print(type(next(games)).__name__)
"""


def python(folder, script):
    (folder / "script.py").write_text(script)
    return run(folder / "script.py", command=[sys.executable]).stdout.split()


@pytest.mark.parametrize("where", ["play(jobs=2)", "play(jobs=1)", "on_threads()"])
def test_a_run_ends_wherever_ctrl_c_falls(tmp_path, where):
    interrupted, places, children = map(int, python(tmp_path, SCRIPT.format(run=where)))
    assert interrupted == places > 1 and children == 0


def test_a_script_may_end_in_mid_run(tmp_path):
    assert python(tmp_path, UNFINISHED) == ["Played"]
