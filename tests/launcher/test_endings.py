"""However a front end ends, the game in play is saved."""

import os
import signal
import subprocess
import sys
import time

import pytest

import minecore as mc
from minecore import launcher
from support import ROOT, flag, reveal

needs_hang_ups = pytest.mark.skipif(not hasattr(signal, "SIGHUP"), reason="there is no SIGHUP here")
# The disk is slow, and the second signal comes in the midst of the save.
SIGNALLED_TWICE = """
import os, signal, sys
import minecore as mc
from minecore import launcher
from support import reveal
first, second = (getattr(signal, name) for name in sys.argv[1:])
class Frontend:
    def run(self, game):
        game.play(reveal(0, 0))
        os.fsync = lambda file: signal.raise_signal(second)
        signal.raise_signal(first)
launcher.launch(Frontend(), launcher.BoardOptions(seed=1).session())
os._exit(0)
"""


def resumed(home):
    game = mc.Session(mc.LEVELS["expert"], folder=home)
    assert game.resume_saved()
    assert game.saved_game() is None
    return game


@pytest.mark.parametrize("error", [KeyboardInterrupt, RuntimeError])
def test_a_front_end_that_raises(error, home):
    class Frontend:
        def run(self, game):
            game.play(reveal(0, 0), flag(8, 8))
            raise error

    game, handler = launcher.BoardOptions(seed=1).session(), signal.getsignal(signal.SIGTERM)
    with pytest.raises(error):
        launcher.launch(Frontend(), game)
    assert (resumed(home).view, signal.getsignal(signal.SIGTERM)) == (game.view, handler)


@needs_hang_ups
@pytest.mark.parametrize("names", [("SIGHUP", "SIGHUP"), ("SIGTERM", "SIGHUP")])
def test_a_second_signal_does_not_stop_the_save(names, home):
    command = sys.executable, "-c", SIGNALLED_TWICE, *names
    done = subprocess.run(command, cwd=ROOT / "tests", capture_output=True, timeout=120)
    assert (done.returncode, done.stderr) == (128 + getattr(signal, names[0]), b"")
    assert len(resumed(home).moves) == 1


@needs_hang_ups
@pytest.mark.parametrize("gap", [0.003, 0.02])
def test_a_terminal_that_closes(gap, home):
    from support.terminal import Terminal

    with Terminal("--level", "classic-expert", "--seed", 1) as terminal:
        terminal.expect("Mines 99")
        terminal.send(" " + "d" * 20 + "f", "Mines 98")
        process = terminal.process.ptyproc
        process.fileobj.close()
        time.sleep(gap)
        os.kill(process.pid, signal.SIGHUP)
        process.wait()
    assert resumed(home).view.mines_left == 98
