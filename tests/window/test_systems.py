"""What differs from machine to machine: buttons, wheels, screens, sound, and missing parts."""

import ctypes
import os
import signal
import subprocess
import sys
import threading
import time
from array import array
from contextlib import contextmanager
from unittest.mock import Mock

import pytest

import minecore as mc
from minecore import launcher
from support import SCRIPTS, run, wait_for
from support.window import x_server

TK = (str(SCRIPTS / "minecore-tk"),)


def small_game():
    return mc.Session.from_board(mc.Board.from_layout("*....*"))


@pytest.mark.parametrize(("version", "right"), [(8.6, 2), (9.0, 3)])
def test_macos_buttons(drive, monkeypatch, version, right):
    import tkinter

    def pretend(root, *arguments, real=tkinter.Tk.__init__, **options):
        real(root, *arguments, **options)
        root.tk.eval(
            'rename tk real_tk; proc tk {args} {expr {$args eq "windowingsystem" ? "aqua" '
            ": [real_tk {*}$args]}}"
        )

    monkeypatch.setattr(tkinter.Tk, "__init__", pretend)
    monkeypatch.setattr(tkinter, "TkVersion", version)

    @drive(small_game())
    def _(window):
        window.click((0, 0), button=right)
        window.click((0, 1), button=5 - right)
        window.xdotool(f"{window.over((0, 2))} keydown ctrl mousedown 1 keyup ctrl mouseup 1")
        assert str(window.game.view) == "F.F..."


def test_a_large_board_scrolls_and_zooms_on_few_items(drive):
    game = mc.Session(mc.Rules(200, 200, 10), seed=1)

    @drive(game)
    def _(window):
        left, top, right, bottom = window.canvas.bbox("board")
        assert right < 1600 and bottom < 1000

        def corner():
            window.xdotool(f"{window.move_to(left + 5, top + 5)} click --delay 0 3")
            return game.moves[-1].move.cell

        assert corner() == (0, 0)
        window.xdotool("click --delay 0 --repeat 2 5 keydown shift click --delay 0 5 keyup shift")
        assert corner() == (6, 3)
        window.canvas.event_generate("<MouseWheel>", delta=120)
        assert corner() == (3, 3)
        window.xdotool(
            f"{window.move_to(right + 9, top + 9)} mousedown 1 mousemove 5 999 mouseup 1"
        )
        first_row, _ = corner()
        window.key("plus plus")
        window.xdotool("click --delay 0 --repeat 20 5")
        left, top, _, _ = window.canvas.bbox("board")
        assert 150 < first_row < corner()[0]
        window.click_item("board")
        assert len(game.board.opened) > 39000
        assert window.leftovers()[0] < 60


def test_cells_follow_the_screens_density(display):
    widths = []
    for dpi in 96, 192:
        with x_server("2400x1800", dpi) as name, window_process(name) as (_, geometry):
            widths.append(geometry["WIDTH"])
    assert widths[1] > 1.7 * widths[0]


def test_windows_is_told_of_dpi_awareness_before_the_window_opens(monkeypatch):
    tkinter = pytest.importorskip("tkinter")
    launcher.frontends()
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(ctypes, "windll", windll := Mock(), raising=False)
    monkeypatch.setattr(ctypes, "WINFUNCTYPE", Mock(), raising=False)
    monkeypatch.setattr(tkinter, "Tk", Mock(side_effect=tkinter.TclError("no screen")))
    with pytest.raises(mc.MinecoreError, match="no screen"):
        launcher.launch("tk", small_game())
    windll.shcore.SetProcessDpiAwareness.assert_called_once_with(1)


def test_no_display_or_no_tkinter_is_one_line(monkeypatch, tmp_path):
    monkeypatch.delenv("DISPLAY", raising=False)
    if sys.platform == "linux":
        (line,) = run(command=TK, code=1).stderr.splitlines()
        assert "run `minecore` in a terminal" in line
    (tmp_path / "tkinter.py").write_text("raise ImportError('no _tkinter')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    (line,) = run(command=TK, code=1).stderr.splitlines()
    assert "python3-tk" in line
    assert "BROKEN" not in run("frontends").stdout


def test_with_no_sound_device_the_bell_rings_unless_muted(drive):
    @drive(small_game())
    def _(window):
        window.root.bell = Mock()
        window.click((0, 0))
        window.wait(lambda: window.root.bell.called)
        window.key("ctrl+r m")
        window.click((0, 0))
        window.settle(0.3)
        assert window.root.bell.call_count == 1


@contextmanager
def window_process(display, *arguments, ending=signal.SIGTERM):
    def xdotool(script, check=True):
        command = ["xdotool", *script.split()]
        return subprocess.run(command, env=environment, check=check, capture_output=True).stdout

    environment = os.environ | {"DISPLAY": display}
    with subprocess.Popen([*TK, *arguments], env=environment, stderr=subprocess.PIPE) as process:
        try:
            find = "search --onlyvisible --name ^minecore getwindowgeometry --shell"
            lines = wait_for(lambda: xdotool(find, check=False)).decode().split()
            time.sleep(0.5)
            yield xdotool, {line.split("=")[0]: int(line.split("=")[1]) for line in lines}
            process.send_signal(ending)
            assert (process.communicate(timeout=30)[1], process.returncode) == (
                b"",
                0 if ending == signal.SIGINT else 128 + ending,
            )
        finally:
            process.kill()


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_closes_the_window_quietly_and_keeps_the_game(display, home, ending):
    with window_process(display, "--level", "expert", ending=ending) as (xdotool, _):
        xdotool("key space")
        time.sleep(0.5)
    assert len(list((home / "saves").iterdir())) == 1


class SoundCard(threading.Thread):
    """Reads what ALSA writes to a pipe, at a real card's pace."""

    def __init__(self, folder):
        import fcntl

        super().__init__(daemon=True)
        os.mkfifo(pipe := folder / "out.raw")
        (folder / "alsa.conf").write_text(
            f'pcm.!default {{ type file; slave.pcm {{ type null }}; file "{pipe}"; format "raw" }}'
        )
        self._pipe, self.samples = os.open(pipe, os.O_RDWR), array("h")
        fcntl.fcntl(self._pipe, fcntl.F_SETPIPE_SZ, 4096)
        self.start()

    def run(self):
        while data := os.read(self._pipe, 880):
            self.samples.frombytes(data)
            time.sleep(len(data) / 2 / 22050)

    def listen(self, cause):
        """The peak of the sound that follows, and how many samples can be heard."""
        start = len(self.samples)
        cause()
        wait_for(lambda: any(self.samples[start:]) and not any(self.samples[-5000:]))
        return max(self.samples[start:]), sum(map(bool, self.samples[start:]))


def test_the_sounds_that_reach_the_card(display, tmp_path):
    (tmp_path / "board.txt").write_text("*....*.\n.......\n.......\n")
    card = SoundCard(tmp_path)
    with window_process(display, "--board", tmp_path / "board.txt") as (xdotool, _):

        def sound_of(keys):
            return card.listen(lambda: xdotool(f"key --delay 40 {keys}"))

        flag, opening = sound_of("f"), sound_of("Down Down space")
        win = sound_of("Up Up shift+Right Right space")
        explosion, cut_short = sound_of("ctrl+r space"), sound_of("ctrl+r space Right Right ctrl+r")
        assert 0 < max(flag[0], opening[0], win[0]) < explosion[0] / 2
        assert len({flag, opening, win}) == 3
        assert explosion[1] > 20_000 > 1.3 * cut_short[1]
        heard = len(card.samples)
        xdotool("key m space")
        time.sleep(1)
        assert not any(card.samples[heard:])
