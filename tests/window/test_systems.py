"""What differs from machine to machine: buttons, wheels, screens and sound."""

import ctypes
import gc
import json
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
from minecore import formats, launcher
from support import ROOT, SCRIPTS, not_on_windows, reveal, run, wait_for
from support.window import x_server

TK = (str(SCRIPTS / "minecore-tk"),)


def small_game():
    return mc.Session.from_board(mc.Board.from_layout("*....*"))


def pretend(monkeypatch, system, version=8.6):
    """Tk says that it runs on this windowing system."""
    import tkinter

    def start(root, *arguments, real=tkinter.Tk.__init__, **options):
        real(root, *arguments, **options)
        root.tk.eval(
            f'rename tk real_tk; proc tk {{args}} {{expr {{$args eq "windowingsystem" ? "{system}" '
            ": [real_tk {*}$args]}}"
        )

    monkeypatch.setattr(tkinter.Tk, "__init__", start)
    monkeypatch.setattr(tkinter, "TkVersion", version)


def corner_cell(window):
    """The cell at the top left of a board that scrolls."""
    left, top, _, _ = window.canvas.bbox("board")
    window.xdotool(f"{window.move_to(left + 5, top + 5)} click --delay 0 3")
    return window.game.moves[-1].move.cell


def contrast(widget, *colours):
    def brightness(colour):
        red, green, blue = ((part / 65535) ** 2.2 for part in widget.winfo_rgb(colour))
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05

    darker, lighter = sorted(map(brightness, colours))
    return lighter / darker


@pytest.mark.parametrize(("version", "right"), [(8.6, 2), (9.0, 3)])
def test_macos_buttons(drive, monkeypatch, version, right):
    pretend(monkeypatch, "aqua", version)

    @drive(small_game())
    def _(window):
        window.click((0, 0), button=right)
        window.click((0, 1), button=5 - right)
        window.xdotool(f"{window.over((0, 2))} keydown ctrl mousedown 1 keyup ctrl mouseup 1")
        assert str(window.game.view) == "F.F..."


def test_macos_dialogs_leave_their_buttons_the_systems_colours(drive, monkeypatch):
    import tkinter

    pretend(monkeypatch, "aqua")

    @drive(small_game())
    def _(window):
        usual = tkinter.Button(window.root)["foreground"]
        window.key("d")
        for key, name in ("c", "form"), ("F1", "help"):
            window.key(key)
            frames = window.dialog(name).winfo_children()
            widgets = [widget for frame in frames for widget in frame.winfo_children()]
            assert {w["foreground"] for w in widgets if isinstance(w, tkinter.Button)} == {usual}
            window.key("Escape")


@pytest.mark.parametrize("script", ["::tk::mac::Quit", "eval [wm protocol . WM_SAVE_YOURSELF]"])
def test_quitting_on_macos_and_logging_off_on_windows_save_at_once(drive, home, clock, script):
    @drive(mc.Session(mc.LEVELS["advanced"], seed=1, clock=clock, folder=home))
    def _(window):
        window.click((5, 5))
        clock.now += 42
        window.root.tk.eval(script)
        (save,) = (home / "saves").glob("*.minecore")
        assert formats.load(save).replay.time == 42


def test_the_window_needs_no_console(drive, monkeypatch):
    from minecore_tk import main

    for stream in "stdin", "stdout", "stderr":
        monkeypatch.setattr(sys, stream, None)
    titles = []
    monkeypatch.setattr("tkinter.Tk.mainloop", lambda root: titles.append(root.title()))
    with pytest.raises(SystemExit, match="0"):
        main(["--level", "expert"])
    gc.collect()
    assert titles == ["minecore: Expert"]


def test_side_buttons_on_windows_do_nothing(drive, monkeypatch):
    pretend(monkeypatch, "win32")

    @drive(mc.Session(mc.Rules(200, 200, 10), seed=1))
    def _(window):
        for event in "<ButtonPress-5>", "<ButtonRelease-5>":
            window.canvas.event_generate(event, x=200, y=200)
        assert corner_cell(window) == (0, 0) and len(window.game.moves) == 1


def test_a_touchpad_on_tk_9_heeds_shift_and_control_as_the_wheel_does(drive, monkeypatch):
    import tkinter

    def bind(canvas, name, handler, real=tkinter.Canvas.bind):
        handlers[name] = handler
        real(canvas, name, handler)

    handlers = {}
    monkeypatch.setattr(tkinter.Canvas, "bind", bind)

    @drive(mc.Session(mc.Rules(200, 200, 10), seed=1))
    def _(window):
        def swipe_down(state):
            handlers["<TouchpadScroll>"](Mock(delta=-400 & 0xFFFF, state=state, x=0, y=0))
            return corner_cell(window)

        rows, columns = swipe_down(0)
        assert rows > 0 == columns
        row, column = swipe_down(0x1)
        assert (row, column) == (rows, rows)
        before = window.pixels()
        window.xdotool("click --delay 0 3")
        swipe_down(0x4)
        assert window.pixels() != before


@not_on_windows("Alt opens the system's own menus")
def test_alt_opens_a_menu_or_does_nothing(drive):
    @drive(game := small_game())
    def _(window):
        game.play(reveal(0, 1))
        window.key("alt+space alt+f")
        shown_bar = window.root["menu"].replace("!", "#!")
        for keys, title in ("alt+h", "Help"), ("alt+g", "Game"):
            window.key(keys)
            assert window.root.tk.call(shown_bar, "entrycget", "active", "-label") == title
            window.key("Escape Escape")
        assert (len(game.moves), game.assisted, game.no_guess) == (1, False, False)
        window.key("Left f")
        assert len(game.moves) == 2


@not_on_windows("the system draws the menus")
def test_a_tick_shows_under_the_pointer_in_every_theme(drive):
    @drive(small_game())
    def _(window):
        menu = window.submenu("Options")
        tick = menu.entrycget("Sound", "selectimage")
        for theme in "Dark theme", "Classic theme", "Classic theme":
            window.menu("Options", theme)
            call, side = window.root.tk.call, window.root.tk.call("image", "width", tick)
            ink = "#{:02x}{:02x}{:02x}".format(*call(tick, "get", side * 3 // 8, side * 3 // 4))
            for ground in "background", "activebackground":
                assert contrast(menu, ink, menu[ground]) > 4.5


@not_on_windows("the dialog is the system's own")
def test_the_save_dialog_offers_a_name_and_the_chosen_kind_gives_the_ending(
    drive, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)

    @drive(small_game())
    def _(window):
        window.click((0, 1))
        window.root.tk.eval(
            """proc answer {} {
                set w .__tk_filedialog.contents.f2
                if {![winfo exists $w] || ![winfo viewable $w]} {return [after 20 answer]}
                $w.menu.m invoke 1; $w.ok invoke
            }; answer"""
        )
        window.menu("Game", "Save as...")
        window.expect("Saved to")
        (saved,) = tmp_path.glob("*.rawvf")
        assert saved.stem.startswith("1x6") and saved.read_text().startswith("RawVF")


@not_on_windows("it needs a screen of each size")
@pytest.mark.parametrize(
    ("width", "height", "dpi"), [(1366, 768, 96), (1920, 1080, 144), (1920, 1080, 192)]
)
def test_every_level_fits_whole_on_the_screen(drive, monkeypatch, width, height, dpi):
    # In a process of its own, since Tk keeps each display open for good.
    with x_server(f"{width}x{height}", dpi) as name:
        monkeypatch.setenv("DISPLAY", name)
        monkeypatch.setenv("PYTHONPATH", str(ROOT / "tests"))
        found = json.loads(run("-c", MEASURE, command=(sys.executable,)).stdout)
    title_bar_and_panel = (30 + 48) * dpi / 96
    for level, (scrolls, right, bottom) in found["levels"].items():
        assert not scrolls and right <= width and bottom + title_bar_and_panel <= height, level
    assert len(found["levels"]) == len(mc.LEVELS)
    assert found["gap between titles"] > 12 * dpi / 96


MEASURE = """
import json, tkinter
from tkinter import font
import minecore as mc
from minecore import launcher
from support.window import Driver

def measure(root):
    window, levels = Driver(root, game), {}
    for number, level in enumerate(mc.LEVELS, 1):
        window.key(f"l {number}" if levels else str(number))
        window.settle(0.05)
        assert str(game.rules) == level
        bottom = root.winfo_rooty() + root.winfo_height()
        levels[level] = bool(window.canvas.bbox("scroll")), root.winfo_width(), bottom
    bar = root["menu"].replace("!", "#!")
    pitch = root.tk.call(bar, "xposition", 1) - root.tk.call(bar, "xposition", 0)
    gap = pitch - font.nametofont("TkMenuFont").measure("Game")
    print(json.dumps({"levels": levels, "gap between titles": gap}))

tkinter.Tk.mainloop = measure
launcher.launch("tk", game := launcher.BoardOptions(seed=1).session())
"""


def test_a_large_board_scrolls_and_zooms_on_few_items(drive):
    game = mc.Session(mc.Rules(200, 200, 10), seed=1)

    @drive(game)
    def _(window):
        _, top, right, bottom = window.canvas.bbox("board")
        assert right < 1600 and bottom < 1000

        assert corner_cell(window) == (0, 0)
        window.xdotool("click --delay 0 --repeat 2 5 keydown shift click --delay 0 5 keyup shift")
        assert corner_cell(window) == (6, 3)
        window.canvas.event_generate("<MouseWheel>", delta=120)
        assert corner_cell(window) == (3, 3)
        window.xdotool(
            f"{window.move_to(right + 18, top + 9)} mousedown 1 mousemove 5 999 mouseup 1"
        )
        first_row, _ = corner_cell(window)
        window.key("plus plus")
        window.xdotool("click --delay 0 --repeat 20 5")
        assert 150 < first_row < corner_cell(window)[0]
        window.click_item("board")
        assert len(game.board.opened) > 39000
        assert window.leftovers()[0] < 60


def test_the_game_keeps_its_place_while_another_board_shows(drive):
    @drive(mc.Session(mc.Rules(200, 200, 10), seed=1))
    def _(window):
        window.key("plus")
        window.canvas.event_generate("<MouseWheel>", delta=-600)
        place = corner_cell(window)
        window.key("r Return")
        window.expect("Lesson 1")
        window.key("Escape Escape")
        assert corner_cell(window) == place != (0, 0)


def test_zoom_keeps_the_cell_under_the_pointer(drive):
    @drive(game := mc.Session(mc.Rules(200, 200, 10), seed=1))
    def _(window):
        _, _, right, bottom = window.canvas.bbox("board")
        window.xdotool(f"{window.move_to(right - 150, bottom - 150)} click --delay 0 3")
        for turn in "--repeat 4 4", "--repeat 2 5":
            window.xdotool(f"keydown ctrl click --delay 0 {turn} keyup ctrl click --delay 0 3")
        window.key("plus f")
        assert window.canvas.bbox("board")[2:] != (right, bottom)
        assert len(game.moves) == 4 and len({timed.move.cell for timed in game.moves}) == 1


def test_a_key_brings_back_a_cursor_that_was_scrolled_away_before_it_acts(drive):
    @drive(game := mc.Session(mc.Rules(200, 200, 10), seed=1))
    def _(window):
        window.key("Down")
        for _ in range(5):
            window.canvas.event_generate("<MouseWheel>", delta=-120)
        window.key("space")
        assert not game.moves
        window.key("f")
        assert game.view[game.moves[0].move.cell] is mc.Tile.FLAG


def test_cells_follow_the_screens_density(display):
    widths = []
    for dpi in 96, 192:
        with x_server("2400x1800", dpi) as name, window_process(name) as (_, geometry):
            widths.append(geometry["WIDTH"])
    assert widths[1] > 1.7 * widths[0]


def test_windows_is_told_of_dpi_awareness_before_the_window_opens(monkeypatch):
    tkinter = pytest.importorskip("tkinter")
    monkeypatch.setattr("minecore_tk._desktop.sys", Mock(platform="win32"))
    monkeypatch.setattr(ctypes, "windll", windll := Mock(), raising=False)
    monkeypatch.setattr(tkinter, "Tk", Mock(side_effect=tkinter.TclError("no screen")))
    with pytest.raises(mc.MinecoreError, match="no screen"):
        launcher.launch("tk", small_game())
    windll.shcore.SetProcessDpiAwareness.assert_called_once_with(1)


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


@not_on_windows("it needs signals")
@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.parametrize("then", ["", "ctrl+o"], ids=["in play", "in a file dialog"])
def test_a_signal_closes_the_window_quietly_and_keeps_the_game(display, home, ending, then):
    with window_process(display, "--level", "expert", ending=ending) as (xdotool, _):
        xdotool(f"key Left space {then}")
        wait_for(lambda: any(home.glob("saves/*")))
        if then:
            wait_for(lambda: xdotool("search --onlyvisible --name ^Open$", check=False))
    assert len(list(home.glob("saves/*.minecore"))) == 1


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


@not_on_windows("it listens through ALSA")
def test_the_sounds_that_reach_the_card(display, tmp_path):
    (tmp_path / "board.txt").write_text("*....*.\n.......\n.......\n")
    card = SoundCard(tmp_path)
    with window_process(display, "--board", tmp_path / "board.txt") as (xdotool, _):

        def sound_of(keys):
            return card.listen(lambda: xdotool(f"key --delay 40 {keys}"))

        flag, opening = sound_of("Left f"), sound_of("Down Down space")
        win = sound_of("Up Up shift+Right Right space")
        explosion, cut_short = sound_of("ctrl+r space"), sound_of("ctrl+r space Right Right ctrl+r")
        assert 0 < max(flag[0], opening[0], win[0]) < explosion[0] / 2
        assert len({flag, opening, win}) == 3
        assert explosion[1] > 20_000 > 1.3 * cut_short[1]
        heard = len(card.samples)
        xdotool("key m space")
        time.sleep(1)
        assert not any(card.samples[heard:])
