"""Every command, once: the menus, the keys and the help are all made from this list."""

import tkinter as tk
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from . import _dialogs, _records

if TYPE_CHECKING:
    from ._window import Window


class Command(NamedTuple):
    label: str
    # As they are shown. The first is the menu's.
    keys: tuple[str, ...] = ()
    run: "Callable[[Window], object] | None" = None
    # Or else, the setting that it switches.
    setting: str = ""


MENUS: dict[str, list[Command | None]] = {
    "Game": [
        Command("New game", ("F2", "N"), lambda w: w.playing().start()),
        Command("Same board again", ("Ctrl+R",), lambda w: w.playing().do(w.game.restart)),
        Command("Choose a level", ("L",), lambda w: w.choose_level()),
        Command("Custom board...", ("C",), lambda w: w.ask_custom()),
        Command("Resume the saved game", ("B",), lambda w: w.resume_saved()),
        None,
        Command("Open a replay or board...", ("Ctrl+O",), lambda w: w.files.ask_open()),
        Command("Save this game as...", ("Ctrl+S",), lambda w: w.files.ask_save()),
        Command("Watch this game", ("V",), lambda w: w.watch(w.game.replay())),
        Command("Records...", ("T",), lambda w: _records.show(w.surface, w.game, w.worker, w.say)),
        None,
        Command("Quit", ("Ctrl+Q",), lambda w: w.root.quit()),
    ],
    "Play": [
        Command("Pause", ("P",), lambda w: w.shown.toggle_pause()),
        Command("Undo", ("Ctrl+Z", "U"), lambda w: w.playing().do(w.game.undo)),
        Command("Redo", ("Ctrl+Y", "Y"), lambda w: w.playing().do(w.game.redo)),
        Command("Open remaining cells", ("E",), lambda w: w.playing().open_remaining()),
        None,
        Command("Hint", ("H",), lambda w: w.playing().ask_hint()),
        Command("Chances of a mine", ("O",), lambda w: w.shown.toggle_odds()),
    ],
    "Options": [
        Command("Opening move", setting="opening_move"),
        Command("Marks (?)", setting="marks"),
        Command("Area open", setting="area_open"),
        Command("Open remaining", setting="open_remaining"),
        Command("No-guess boards", ("G",), setting="no_guess"),
        None,
        Command("Sound", ("M",), setting="sound"),
        Command("Dark theme", ("D",), setting="dark"),
        Command("Reduce motion", setting="reduce_motion"),
        None,
        Command("Zoom in", ("+", "="), lambda w: w.zoom(1)),
        Command("Zoom out", ("-",), lambda w: w.zoom(-1)),
        Command("Fit the window", ("0",), lambda w: w.set_option("zoom", 0)),
    ],
    "Help": [Command("Controls...", ("F1", "?"), lambda w: _dialogs.show_help(w.surface, _help()))],
}
_COMMANDS = [command for menu in MENUS.values() for command in menu if command]
_BY_KEY = {key.lower(): command for command in _COMMANDS for key in command.keys}
_ARROWS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
_SYMBOLS = {"plus": "+", "equal": "=", "minus": "-", "question": "?", "add": "+", "subtract": "-"}
_SHIFT, _CONTROL, _MAC_COMMAND = 0x1, 0x4, 0x8
_JUMP = 5


def _help() -> dict[str, list[tuple[str, str]]]:
    return {
        "Mouse": [
            ("Left click", "Uncover; on a number, chord"),
            ("Right click", "Flag (Control-click on macOS)"),
            ("Middle, both, or Shift-click", "Chord"),
            ("Click the face", "New game"),
            ("Click the counter at 000", "Uncover all unflagged cells"),
            ("Wheel", "Scroll; Shift: across; Ctrl: zoom"),
        ],
        "On the board": [
            ("Arrows", "Move; with Shift, five cells"),
            ("Space, Enter", "Uncover; on a number, chord"),
            ("F", "Flag"),
            ("1 to 6", "Pick a level in the chooser"),
            ("Esc", "Back to the game"),
            ("F10", "The menus"),
        ],
        "In a replay": [
            ("Space", "Play or pause"),
            ("Arrows", "Step"),
            ("F", "Change the speed"),
            ("Enter", "Play on from here"),
        ],
        "Commands": [(", ".join(c.keys), c.label.rstrip(".")) for c in _COMMANDS if c.keys],
    }


class Controls:
    def __init__(self, window: "Window") -> None:
        self._window = window
        root = window.root
        on_mac = root.tk.call("tk", "windowingsystem") == "aqua"
        self._control = _CONTROL | _MAC_COMMAND * on_mac
        self._switches = {c.setting: tk.BooleanVar(root) for c in _COMMANDS if c.setting}
        self._menus = [bar := tk.Menu(root)]
        for title, commands in MENUS.items():
            self._menus.append(menu := tk.Menu(bar, tearoff=False))
            bar.add_cascade(label=title, menu=menu)
            for command in commands:
                self._add(menu, command)
        root.configure(menu=bar)
        window.surface.canvas.bind("<KeyPress>", self._key)
        self.update()

    def update(self) -> None:
        """Show the current settings and theme."""
        theme = self._window.surface.theme
        for name, switch in self._switches.items():
            switch.set(getattr(self._window.settings, name))
        for menu in self._menus:
            menu.configure(
                background=theme.card,
                foreground=theme.text,
                activebackground=theme.accent,
                activeforeground=theme.on_accent,
                selectcolor=theme.accent,
                relief="flat",
                borderwidth=0 if menu is self._menus[0] else 1,
                activeborderwidth=0,
            )

    def _add(self, menu: tk.Menu, command: Command | None) -> None:
        if command is None:
            menu.add_separator()
            return
        label, key, run = command.label, "".join(command.keys[:1]), partial(self._run, command)
        if command.setting:
            switch = self._switches[command.setting]
            menu.add_checkbutton(label=label, accelerator=key, command=run, variable=switch)
        else:
            menu.add_command(label=label, accelerator=key, command=run)

    def _run(self, command: Command) -> None:
        window = self._window
        if command.run:
            command.run(window)
        else:
            window.set_option(command.setting, not getattr(window.settings, command.setting))
        window.refresh()

    def _key(self, event: "tk.Event[tk.Canvas]") -> None:
        window, state = self._window, int(event.state)
        key = event.keysym.lower().removeprefix("kp_")
        key = _SYMBOLS.get(key, key)
        if state & self._control and key.isalpha() and len(key) == 1:
            key = f"ctrl+{key}"
        if key in _BY_KEY:
            self._run(_BY_KEY[key])
            return
        if key in _ARROWS:
            distance = _JUMP if state & _SHIFT else 1
            window.arrow(*(distance * step for step in _ARROWS[key]))
        else:
            window.key("return" if key == "enter" else key)
        window.refresh()
