"""Tk's key and mouse events in the presenter's terms, alike on every system.

The systems number their buttons, wheels and modifier keys differently, and Tk 8.7 changed some of
the numbers. All knowledge of that is here.
"""

import tkinter as tk
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple, TypeAlias

import minecore as mc
from minecore.presenter import Presenter

from ._desktop import windowing_system
from ._drawing import Hotspot, PagePainter, Surface

Event: TypeAlias = "tk.Event[tk.Misc]"

# For the help page, which knows the keys already.
CONTROLS = {
    "Mouse and menus": {
        "Left click": "Open; on a number, chord",
        "Right click": "Flag (Control-click on macOS)",
        "Middle, both, Shift-click": "Chord",
        "The face": "New game",
        "The counter at 000": "Open all unflagged cells",
        "Wheel": "Scroll; Shift: across; Ctrl: zoom",
        "F10": "The menus",
    }
}
# Where Tk's name for a key is not the presenter's.
_KEY_NAMES = {"Return": "Enter", "Escape": "Esc", "Prior": "PgUp", "Next": "PgDn"}
_SHIFT, _CONTROL = 0x1, 0x4
# One bit is Command on macOS, Alt on X11 and Num Lock on Windows.
_COMMAND = {"aqua": 0x8}
_ALT = {"aqua": 0x10, "win32": 0x20000, "x11": 0x8 | 0x40}
# A notch of the wheel: how many cells it scrolls, and the delta that Tk reports for it.
_CELLS_A_NOTCH, _NOTCH = 3, 120


class _Modifiers(NamedTuple):
    shift: bool
    control: bool
    command: bool
    # Also Option and Super: the key is meant for the menus or the desktop.
    alt: bool


def _modifiers(event: Event, system: str) -> _Modifiers:
    masks = _SHIFT, _CONTROL, _COMMAND.get(system, 0), _ALT[system]
    return _Modifiers(*(bool(int(event.state) & mask) for mask in masks))


def key_name(event: Event) -> str:
    """Such as "Ctrl+s", "Shift+Up" or "?". It is empty for a key that is not the game's."""
    held = _modifiers(event, windowing_system(event.widget))
    key = event.keysym.removeprefix("KP_")
    if held.alt:
        return ""
    if (held.control or held.command) and len(key) == 1 and key.isalpha():
        return f"Ctrl+{key}"
    # macOS gives the arrows characters too, which are not printable.
    if event.char.strip() and event.char.isprintable():
        return event.char
    return "Shift+" * held.shift + _KEY_NAMES.get(key, key)


class Pointer:
    """Binds plain presses and releases only, so that a double click is simply two clicks."""

    def __init__(
        self, surface: Surface, page: PagePainter, presenter: Presenter, refresh: Callable[[], None]
    ) -> None:
        self._surface, self._page = surface, page
        self._presenter, self._refresh = presenter, refresh
        canvas = surface.canvas
        self._system = windowing_system(canvas)
        # Before Tk 8.7, buttons and wheels differed from system to system.
        self._old_system = self._system if tk.TkVersion < 8.7 else None
        # The buttons that went down on the board, by Tk's number, or else the control that one did.
        self._held: dict[int, mc.Button] = {}
        self._grabbed: Hotspot | None = None
        self._part_steps = {"rows": 0.0, "columns": 0.0, "zoom": 0.0}
        canvas.bind("<ButtonPress>", self._press)
        canvas.bind("<ButtonRelease>", self._release)
        canvas.bind("<Motion>", self._move)
        canvas.bind("<Leave>", self._leave)
        canvas.bind("<MouseWheel>", self._wheel)
        with suppress(tk.TclError):  # Only Tk 9 knows it.
            canvas.bind("<TouchpadScroll>", self._touchpad)

    def _button(self, event: Event) -> mc.Button | None:
        held = _modifiers(event, self._system)
        if event.num == 1:
            if self._system == "aqua" and held.control:
                return mc.Button.RIGHT
            return mc.Button.SHIFT_LEFT if held.shift else mc.Button.LEFT
        right, middle = (2, 3) if self._old_system == "aqua" else (3, 2)
        return {right: mc.Button.RIGHT, middle: mc.Button.MIDDLE}.get(event.num)

    def _press(self, event: Event) -> None:
        # Elsewhere these are the buttons on the mouse's side.
        if event.num in (4, 5, 6, 7) and self._old_system == "x11":
            notch = 1 if event.num % 2 else -1
            self._turn(event, *((0, notch) if event.num > 5 else (notch, 0)))
            return
        button = self._button(event)
        spot = self._surface.hotspot_at(event.x, event.y)
        if spot and not self._held:
            self._grabbed = spot if event.num == 1 else None
        elif button:
            self._held[event.num] = button
            self._point(event)
            self._presenter.press(button)
        self._move(event)

    def _release(self, event: Event) -> None:
        if button := self._held.pop(event.num, None):
            self._point(event)
            self._presenter.release(button)
        elif event.num == 1 and (spot := self._grabbed):
            self._grabbed = None
            if spot.action and spot.box.holds(event.x, event.y):
                spot.action()
        self._move(event)

    def _move(self, event: Event) -> None:
        if self._grabbed and self._grabbed.drag:
            self._grabbed.drag(event.x, event.y)
        spot = None if self._held else self._surface.hotspot_at(event.x, event.y)
        self._surface.hovered = spot.box if spot else None
        self._point(event)
        self._refresh()

    def _leave(self, event: Event) -> None:
        """The pointer may still be over the board, if it went into a window that lies above."""
        if not self._held:
            self._surface.pointer = self._surface.hovered = None
            self._presenter.point(None)
            self._refresh()

    def _point(self, event: Event) -> None:
        self._surface.pointer = event.x, event.y
        self._presenter.point(self._page.board.cell_at(self._surface.pointer))

    def _wheel(self, event: Event) -> None:
        self._turn(
            event, -event.delta / (_CELLS_A_NOTCH if self._old_system == "aqua" else _NOTCH), 0
        )

    def _touchpad(self, event: Event) -> None:
        # The delta packs two signed 16-bit counts of pixels: across, then down.
        across, down = ((((event.delta >> shift) & 0xFFFF) ^ 0x8000) - 0x8000 for shift in (16, 0))
        notch = _CELLS_A_NOTCH * self._surface.units(2)
        self._turn(event, -down / notch, -across / notch)

    def _turn(self, event: Event, down: float, across: float) -> None:
        """Answer a turn of the wheel, in notches."""
        held = _modifiers(event, self._system)
        self._surface.pointer = event.x, event.y
        if held.control:
            if steps := self._whole_steps("zoom", -max(min(down + across, 1), -1)):
                self._presenter.run("zoom_in" if steps > 0 else "zoom_out")
        else:
            down, across = (0, down + across) if held.shift else (down, across)
            rows = self._whole_steps("rows", down * _CELLS_A_NOTCH)
            self._page.scroll(rows, self._whole_steps("columns", across * _CELLS_A_NOTCH))
        self._refresh()

    def _whole_steps(self, name: str, amount: float) -> int:
        """Parts of a step add up, so that slow scrolling still moves."""
        amount += self._part_steps[name]
        self._part_steps[name] = amount - int(amount)
        return int(amount)
