"""Tk's mouse events as presses, moves and scrolls."""

import tkinter as tk
from collections.abc import Callable
from contextlib import suppress

import minecore as mc
from minecore.presenter import Presenter

from .._drawing.surface import Hotspot, Surface
from .modifiers import Event, modifiers, windowing_system

_CELLS_A_NOTCH = 3
_NOTCH = 120


class Pointer:
    """Binds plain presses and releases only, so that a double click is simply two clicks."""

    def __init__(
        self,
        surface: Surface,
        presenter: Presenter,
        refresh: Callable[[], None],
        scroll: Callable[[int, int], None],
        cell_at: Callable[[int, int], mc.Cell | None] = lambda x, y: None,
    ) -> None:
        self._surface, self._presenter, self._refresh = surface, presenter, refresh
        self._scroll, self._cell_at = scroll, cell_at
        canvas = surface.canvas
        self._system = windowing_system(canvas)
        # Tk 8.7 made buttons and wheels alike on every system.
        self._quirks = self._system if tk.TkVersion < 8.7 else None
        self._held: dict[int, mc.Button] = {}
        self._grabbed: Hotspot | None = None
        self._parts = {"rows": 0.0, "columns": 0.0, "zoom": 0.0}
        canvas.bind("<ButtonPress>", self._press)
        canvas.bind("<ButtonRelease>", self._release)
        canvas.bind("<Motion>", self._move)
        canvas.bind("<Leave>", self._move)
        canvas.bind("<MouseWheel>", self._wheel)
        with suppress(tk.TclError):  # Only Tk 9 knows it.
            canvas.bind("<TouchpadScroll>", self._touchpad)

    def _button(self, event: Event) -> mc.Button | None:
        held = modifiers(event, self._system)
        if event.num == 1:
            if self._system == "aqua" and held.control:
                return mc.Button.RIGHT
            return mc.Button.SHIFT_LEFT if held.shift else mc.Button.LEFT
        right, middle = (2, 3) if self._quirks == "aqua" else (3, 2)
        return {right: mc.Button.RIGHT, middle: mc.Button.MIDDLE}.get(event.num)

    def _press(self, event: Event) -> None:
        # Elsewhere these are the buttons on the mouse's side.
        if event.num in (4, 5, 6, 7) and self._quirks == "x11":
            notch = 1 if event.num % 2 else -1
            self._turn(event, *((0, notch) if event.num > 5 else (notch, 0)))
            return
        button = self._button(event)
        spot = self._surface.hotspot_at(event.x, event.y)
        if spot and not self._held:
            self._grabbed = spot if event.num == 1 else None
        elif button:
            self._held[event.num] = button
            self._presenter.point(self._cell_at(event.x, event.y))
            self._presenter.press(button)
        self._move(event)

    def _release(self, event: Event) -> None:
        if button := self._held.pop(event.num, None):
            self._presenter.point(self._cell_at(event.x, event.y))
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
        self._presenter.point(self._cell_at(event.x, event.y))
        self._refresh()

    def _wheel(self, event: Event) -> None:
        self._turn(event, -event.delta / (_CELLS_A_NOTCH if self._quirks == "aqua" else _NOTCH), 0)

    def _touchpad(self, event: Event) -> None:
        # The delta packs two signed 16-bit counts of pixels: across, then down.
        across, down = ((((event.delta >> shift) & 0xFFFF) ^ 0x8000) - 0x8000 for shift in (16, 0))
        notch = _CELLS_A_NOTCH * self._surface.units(2)
        self._turn(event, -down / notch, -across / notch)

    def _turn(self, event: Event, down: float, across: float) -> None:
        """Answer a turn of the wheel, in notches."""
        held = modifiers(event, self._system)
        if held.control:
            if steps := self._whole("zoom", -max(min(down + across, 1), -1)):
                self._presenter.run("zoom_in" if steps > 0 else "zoom_out")
        else:
            down, across = (0, down + across) if held.shift else (down, across)
            rows = self._whole("rows", down * _CELLS_A_NOTCH)
            self._scroll(rows, self._whole("columns", across * _CELLS_A_NOTCH))
        self._refresh()

    def _whole(self, name: str, amount: float) -> int:
        """Parts of a step add up, so that slow scrolling still moves."""
        amount += self._parts[name]
        self._parts[name] = amount - int(amount)
        return int(amount)
