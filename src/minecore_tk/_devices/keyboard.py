"""Which key is which of the presenter's commands."""

import tkinter as tk
from collections.abc import Callable

from minecore.presenter import Page, Presenter

from .._drawing.controls import Run
from .modifiers import Event, modifiers, windowing_system

# As they are shown. The first is the menu's.
KEYS = {
    "select": "Space",
    "accept": "Enter",
    "flag": "F",
    "back": "Esc",
    "new": "F2, N",
    "restart": "Ctrl+R",
    "levels": "L",
    "custom": "C",
    "resume_saved": "B",
    "open": "Ctrl+O",
    "save": "Ctrl+S",
    "copy": "Ctrl+C",
    "paste": "Ctrl+V",
    "watch": "V",
    "history": "I",
    "records": "T",
    "quit": "Ctrl+Q",
    "pause": "P",
    "undo": "Ctrl+Z, U",
    "redo": "Ctrl+Y, Y",
    "open_remaining": "E",
    "hint": "H",
    "odds": "O",
    "why": "W",
    "practice": "R",
    "analysis": "A",
    "previous_guess": "PgUp",
    "next_guess": "PgDn",
    "no_guess": "G",
    "sound": "M",
    "dark": "D",
    "zoom_in": "+, =",
    "zoom_out": "-",
    "fit": "0",
    "help": "F1, ?",
}
CONTROLS = {
    "Mouse": {
        "Left click": "Open; on a number, chord",
        "Right click": "Flag (Control-click on macOS)",
        "Middle, both, Shift-click": "Chord",
        "The face": "New game",
        "The counter at 000": "Open all unflagged cells",
        "Wheel": "Scroll; Shift: across; Ctrl: zoom",
    },
    "On the board": {
        "Arrows": "Move; with Shift, five cells",
        "Space, Enter": "Open; on a number, chord",
        "F": "Flag",
        "1 to 6": "Pick a level in the chooser",
        "Esc": "Back",
        "F10": "The menus",
    },
    "In a replay": {
        "Space": "Play or pause",
        "Arrows": "Step",
        "PgUp, PgDn": "Previous or next guess",
        "F": "Change the speed",
        "Enter": "Play on from here",
    },
    "On the analysis board": {
        "Left click": "Write the chosen symbol",
        "0 to 8, full stop": "Write that number; hide the cell",
    },
}
_COMMANDS = {key.lower(): id for id, keys in KEYS.items() for key in keys.split(", ")}
# From Tk's names to those that are shown.
_NAMES = {
    "return": "enter",
    "escape": "esc",
    "prior": "pgup",
    "next": "pgdn",
    "plus": "+",
    "add": "+",
    "equal": "=",
    "minus": "-",
    "subtract": "-",
    "question": "?",
    "period": ".",
    "decimal": ".",
}
_ARROWS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
_JUMP = 5
# The levels stand in rows of this many.
LEVELS_ACROSS = 3


class Keyboard:
    def __init__(
        self, widget: tk.Misc, presenter: Presenter, run: Run, refresh: Callable[[], None]
    ) -> None:
        self._presenter, self._run, self._refresh = presenter, run, refresh
        self._system = windowing_system(widget)
        self.page: Page | None = None
        widget.bind("<KeyPress>", self._press)

    def _press(self, event: Event) -> None:
        held = modifiers(event, self._system)
        if held.alt:
            return
        key = event.keysym.lower().removeprefix("kp_")
        key = _NAMES.get(key, key)
        if (held.control or held.command) and key.isalpha() and len(key) == 1:
            key = f"ctrl+{key}"
        if key in _ARROWS:
            rows, columns = (step * (_JUMP if held.shift else 1) for step in _ARROWS[key])
            self._presenter.move(rows * (LEVELS_ACROSS if self.page is Page.LEVELS else 1), columns)
        elif self.page is Page.LEVELS and key in tuple("123456789"):
            self._run("pick", int(key) - 1)
        elif self.page is Page.ANALYSIS and key in tuple("012345678."):
            self._run("write", key)
        elif key in _COMMANDS:
            self._run(_COMMANDS[key])
        self._refresh()
