"""What only Windows does to a program. `.ci/windows` runs these under Wine."""

import ctypes
import subprocess
import sys
from contextlib import contextmanager
from itertools import pairwise

import psutil
import pytest

import minecore as mc
from minecore import formats
from support import MINECORE, SCRIPTS, flag, reveal, run, user32, wait_for

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="this is not Windows")

WM_CLOSE, WM_QUERYENDSESSION = 0x10, 0x11
# A front end that meets the end of its console before its first move can be saved in play.
ENDING = """
import ctypes, sys
import minecore as mc
from minecore import launcher

class Front:
    def run(self, game):
        game.play(mc.Move("reveal", (4, 4)))
        ctypes.windll.kernelbase.CtrlRoutine(int(sys.argv[2]))
        ctypes.windll.kernel32.TerminateProcess(ctypes.c_void_p(-1), 7)

launcher.launch(Front(), mc.Session(mc.LEVELS["classic-expert"], seed=1, folder=sys.argv[1]))
"""


def saved_moves(home):
    (save,) = (home / "saves").glob("*.minecore")
    return [timed.move for timed in formats.load(save).replay.moves]


def test_a_name_with_brackets_is_no_pattern(tmp_path):
    (tmp_path / "b[1].txt").write_text("*...")
    (tmp_path / "b1.txt").write_text("**.....")
    assert run("convert", "b[1].txt", "-", "--to", "text", cwd=tmp_path).stdout.split() == ["*..."]


def test_nul_is_no_terminal():
    nul = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL}
    done = subprocess.run([MINECORE], **nul, stderr=subprocess.PIPE, timeout=120)
    assert (done.stderr, done.returncode) == (b"", 0)


def test_the_clock_is_finer_than_the_systems_tick():
    game = mc.Session(mc.LEVELS["classic-expert"], seed=1)
    game.play(reveal(4, 4))
    readings = sorted({game.elapsed for _ in range(2000)})
    # Wine's coarse clock moves by a whole millisecond.
    assert min(later - earlier for earlier, later in pairwise(readings)) < 0.0005


@pytest.mark.parametrize("event", [2, 5], ids=["closing it", "logging off"])
def test_the_end_of_the_console_saves_the_game(home, event):
    done = subprocess.run([sys.executable, "-c", ENDING, home, str(event)], capture_output=True)
    assert done.stderr == b""
    assert saved_moves(home) == [reveal(4, 4)]


@contextmanager
def window_with_no_console(*arguments):
    """The window's handle, once it has the keyboard. It must have ended by the block's end."""

    def in_front():
        assert process.poll() is None
        handle, title = ctypes.windll.user32.GetForegroundWindow(), ctypes.create_unicode_buffer(99)
        ctypes.windll.user32.GetWindowTextW(handle, title, len(title))
        return title.value.startswith("minecore:") and handle

    command = [SCRIPTS / "minecore-gui", *arguments]
    with psutil.Popen(command, creationflags=subprocess.DETACHED_PROCESS) as process:
        try:
            yield wait_for(in_front, seconds=120)
            assert process.wait(60) == 0
        finally:
            if process.poll() is None:
                for each in *process.children(), process:
                    each.kill()


@pytest.mark.parametrize("ending", [WM_CLOSE, WM_QUERYENDSESSION], ids=["closing", "logging off"])
def test_the_window_plays_with_no_console_and_keeps_its_game(display, home, ending):
    with window_with_no_console("--level", "classic-expert", "--seed", "1") as handle:
        user32.perform("key Left space")
        wait_for(lambda: any(home.glob("saves/*.minecore")))
        ctypes.windll.user32.SendMessageW(handle, ending, 0, 0)
    assert [move.action for move in saved_moves(home)] == [mc.Action.REVEAL]


def test_side_buttons_do_nothing_and_the_wheel_scrolls(drive):
    game = mc.Session(mc.Rules(200, 200, 10), seed=1)

    @drive(game)
    def _(window):
        window.xdotool(f"{window.over((0, 0))} click 9 click 3 click 5 click 3")
        assert [timed.move for timed in game.moves] == [flag(0, 0), flag(3, 0)]
