"""What a player sees if the window does not get as far as opening."""

import subprocess
import sys
from importlib.metadata import entry_points
from unittest.mock import Mock

import pytest

from support import SCRIPTS, not_on_windows, run, wait_for

INTERRUPTED_AT = """
import signal, sys

def interrupt(event, arguments):
    if event == "import" and arguments[0] == module:
        signal.raise_signal(signal.SIGINT)

module = sys.argv.pop()
sys.addaudithook(interrupt)
from minecore_tk.__main__ import run
run()
"""
SHOWING_THE_BOX = """
from tkinter import messagebox
import sys

messagebox.showerror = lambda title, text: open("box.txt", "w").write(text)
sys.stdout = sys.stderr = None
sys.modules["attrs"] = None
from minecore_tk.__main__ import run_without_console
run_without_console()
"""


@pytest.mark.parametrize("module", ["click", "minecore", "minecore.presenter", "tkinter"])
def test_ctrl_c_while_it_loads_ends_it_quietly(module):
    pytest.importorskip("tkinter")
    done = run("-c", INTERRUPTED_AT, module, command=(sys.executable,), code=1)
    assert done.stdout == "" and done.stderr.strip() in ("", "Aborted!")


def test_no_display_or_no_tkinter_is_one_line(monkeypatch, tmp_path):
    monkeypatch.delenv("DISPLAY", raising=False)
    names = ["minecore-tk"] + ["minecore-gui"] * (sys.platform == "linux")
    for name in names if sys.platform == "linux" else ():
        (line,) = run(command=(SCRIPTS / name,), code=1).stderr.splitlines()
        assert "run `minecore` in a terminal" in line
    (tmp_path / "tkinter.py").write_text("raise ImportError('no _tkinter')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    for name in names:
        (line,) = run(command=(SCRIPTS / name,), code=1).stderr.splitlines()
        assert "python3-tk" in line
    assert "BROKEN" not in run("frontends").stdout


@not_on_windows("the box is the system's own")
def test_with_no_console_an_error_shows_in_a_box(display, tmp_path):
    def xdotool(script):
        return subprocess.run(["xdotool", *script.split()], capture_output=True).stdout

    def dismiss():
        xdotool("search --onlyvisible --name ^minecore$ windowfocus")
        # Apart, or xdotool would fail as the box goes, and leave the key down.
        xdotool("key Return")

    command = [SCRIPTS / "minecore-gui", "--board", tmp_path / "[exit].txt"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            wait_for(lambda: xdotool("search --onlyvisible --name ^minecore$"))
            wait_for(lambda: process.poll() is not None, dismiss)
            assert process.returncode == 1 and "[exit].txt" in process.stderr.read()
        finally:
            process.kill()


@not_on_windows("the box is the system's own")
def test_the_box_tells_of_a_broken_installation(tmp_path):
    pytest.importorskip("tkinter")
    run("-c", SHOWING_THE_BOX, command=(sys.executable,), code=1, cwd=tmp_path)
    assert "import of attrs halted" in (tmp_path / "box.txt").read_text()


def test_on_windows_the_box_is_the_systems_own_and_shows_the_help_too(monkeypatch):
    monkeypatch.setattr("minecore_tk._message_box.sys", Mock(platform="win32", stdout=None))
    monkeypatch.setattr("ctypes.windll", windll := Mock(), raising=False)
    monkeypatch.setattr("sys.argv", ["minecore-gui", "--help"])
    with pytest.raises(SystemExit, match="0"):
        entry_points(group="gui_scripts")["minecore-gui"].load()()
    (_, text, title, _), _ = windll.user32.MessageBoxW.call_args
    assert text.startswith("Usage: minecore-gui") and title == "minecore"
