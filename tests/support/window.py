"""A real window on a private X server, driven by real mouse and key events."""

import gc
import os
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest

from minecore import launcher

from . import user32, wait_for


@contextmanager
def x_server(size="1600x1000", dpi=96):
    if sys.platform == "win32":
        pytest.skip("Windows has no X server")
    missing = [name for name in ("Xvfb", "xdotool") if not shutil.which(name)]
    try:
        import tkinter  # noqa: F401
    except ImportError:
        missing.append("tkinter")
    if missing:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {' and '.join(missing)}")
    read, write = os.pipe()
    options = ["-screen", "0", f"{size}x24", "-dpi", str(dpi), "-noreset", "-nolisten", "tcp"]
    command = ["Xvfb", "-displayfd", str(write), *options]
    with subprocess.Popen(command, pass_fds=[write], stderr=subprocess.DEVNULL) as server:
        os.close(write)
        try:
            with open(read) as announcement:
                yield f":{announcement.readline().strip()}"
        finally:
            server.terminate()


@pytest.fixture(scope="session")
def x_display():
    if sys.platform == "win32":
        if not os.environ.get("CI"):
            pytest.skip("this takes over the mouse and the keyboard: set CI to allow it")
        yield ""
        return
    with x_server() as name:
        yield name


@pytest.fixture
def display(x_display, tmp_path, monkeypatch):
    """A display, and no sound device."""
    (tmp_path / "alsa.conf").write_text("")
    monkeypatch.setenv("DISPLAY", x_display)
    monkeypatch.setenv("ALSA_CONFIG_PATH", str(tmp_path / "alsa.conf"))
    monkeypatch.setenv("PULSE_SERVER", f"unix:{tmp_path}/none")
    return x_display


@pytest.fixture
def drive(display, monkeypatch):
    """`@drive(game)` opens the window, and runs the function under it in place of the main loop."""
    import tkinter

    def open_window(game):
        def run(body):
            errors = []

            def main_loop(root):
                root.report_callback_exception = lambda kind, error, trace: errors.append(error)
                root.tk.createcommand("bgerror", lambda text: errors.append(RuntimeError(text)))
                window = Driver(root, game, errors)
                try:
                    body(window)
                finally:
                    window.xdotool("mouseup 1 mouseup 2 mouseup 3")

            monkeypatch.setattr(tkinter.Tk, "mainloop", main_loop)
            launcher.launch("tk", game)
            # Tk objects must be freed on the thread that made them.
            gc.collect()
            assert not errors

        return run

    return open_window


class Driver:
    def __init__(self, root, game, errors=()):
        self.root, self.game, self._errors = root, game, errors
        self.canvas = root.children["!canvas"]
        self.wait(self.canvas.winfo_viewable)
        self.xdotool("mousemove 1 1")

    def settle(self, seconds=0.0):
        end = time.monotonic() + seconds
        for _ in range(2):
            self.root.winfo_pointerxy()  # A round trip, so that the server's events have come.
            self.root.update()
        while time.monotonic() < end:
            time.sleep(0.003)
            self.root.update()

    def wait(self, condition):
        def update():
            self.root.update()
            if self._errors:
                raise self._errors[0]

        return wait_for(condition, update)

    def expect(self, words):
        try:
            self.wait(lambda: words in self.text)
        except AssertionError:
            pytest.fail(f"{words!r} never showed in:\n{self.text}")

    def xdotool(self, script):
        if sys.platform == "win32":
            user32.perform(script, self.settle)
        else:
            subprocess.run(["xdotool", *script.split()], check=True)
        self.settle()

    def key(self, keys):
        self.xdotool(f"key --delay 0 {keys}")

    def move_to(self, x, y, canvas=None):
        canvas = canvas or self.canvas
        return f"mousemove {canvas.winfo_rootx() + int(x)} {canvas.winfo_rooty() + int(y)}"

    @property
    def cell_size(self):
        """For a board that is wholly visible."""
        left, _, right, _ = self.canvas.bbox("board")
        return (right - left) // self.game.rules.width

    def over(self, cell):
        left, top, _, _ = self.canvas.bbox("board")
        size = self.cell_size
        return self.move_to(left + (cell[1] + 0.5) * size, top + (cell[0] + 0.5) * size)

    def click(self, *cells, button=1):
        self.xdotool(" ".join(f"{self.over(c)} mousedown {button} mouseup {button}" for c in cells))

    def click_on(self, width, *cells, button=1):
        """For a board on the screen that is not the game's."""
        left, top, right, _ = self.canvas.bbox("board")
        size = (right - left) // width
        for row, column in cells:
            place = self.move_to(left + (column + 0.5) * size, top + (row + 0.5) * size)
            self.xdotool(f"{place} mousedown {button} mouseup {button}")

    def click_item(self, item, across=0.5, canvas=None):
        left, top, right, bottom = (canvas or self.canvas).bbox(item)
        place = self.move_to(left + (right - left) * across, (top + bottom) / 2, canvas)
        self.xdotool(f"{place} mousedown 1 mouseup 1")

    def press(self, label, canvas=None):
        """Click the first thing on the canvas that has this label."""
        self.wait(lambda: label in self.labels(canvas=canvas).values())
        items = (item for item, text in self.labels(canvas=canvas).items() if text == label)
        self.click_item(next(items), canvas=canvas)

    def dialog(self, name):
        dialog = self.wait(lambda: self.root.children.get(name))
        self.wait(dialog.winfo_viewable)
        return dialog

    def submenu(self, title):
        bar = self.root.nametowidget(self.root["menu"])
        return self.root.nametowidget(bar.entrycget(title, "menu"))

    def menu(self, title, label):
        self.submenu(title).invoke(label)
        self.settle()

    def labels(self, tag="all", canvas=None):
        canvas = canvas or self.canvas
        items = [item for item in canvas.find_withtag(tag) if canvas.type(item) == "text"]
        return {item: canvas.itemcget(item, "text") for item in items}

    @property
    def text(self):
        return "\n".join(self.labels().values()).replace("\N{NO-BREAK SPACE}", " ")

    def readout(self, name):
        return next(iter(self.labels(name).values()))

    def pixels(self, cell=None, tag="board"):
        """What is painted for a cell, or for a whole picture."""
        area = ()
        if cell is not None:
            size = self.cell_size
            x, y = cell[1] * size, cell[0] * size
            area = "-from", x, y, x + size, y + size
        image = self.canvas.itemcget(tag, "image")
        return self.root.tk.eval(" ".join(map(str, (image, "data", *area))))

    def redness(self, cell):
        """The share of a cell's pixels that are a strong red."""
        names = self.pixels(cell).replace("{", " ").replace("}", " ").split()
        colours = [bytes.fromhex(name[1:]) for name in names]
        return sum(r > 200 and g < 80 and b < 80 for r, g, b in colours) / len(colours)

    def leftovers(self):
        call = self.root.tk.call
        timers, images = (
            self.root.tk.splitlist(call(*c)) for c in (("after", "info"), ("image", "names"))
        )
        return len(self.canvas.find_all()), len(images), len(timers)
