"""Tk's mouse events, which differ from system to system, as presses, moves and scrolls."""

import tkinter as tk
from contextlib import suppress
from typing import Protocol, TypeAlias

import minecore as mc

from ._surface import Hotspot, Surface

_Event: TypeAlias = "tk.Event[tk.Canvas]"
_SHIFT, _CONTROL = 0x1, 0x4
_CELLS_A_NOTCH = 3
_NOTCH = 120


class Listener(Protocol):
    def point(self, x: int, y: int) -> None: ...
    def press(self, button: mc.Button) -> None: ...
    def release(self, button: mc.Button) -> None: ...
    def scroll(self, rows: int, columns: int) -> None: ...
    def zoom(self, steps: int) -> None: ...
    def refresh(self) -> None: ...


class Pointer:
    """Binds plain presses and releases only, so that a double click is simply two clicks."""

    def __init__(self, surface: Surface, listener: Listener) -> None:
        self._surface, self._listener = surface, listener
        canvas = surface.canvas
        self._on_mac = canvas.tk.call("tk", "windowingsystem") == "aqua"
        self._held: dict[int, mc.Button] = {}
        self._grabbed: Hotspot | None = None
        self._scrolled = [0.0, 0.0]
        canvas.bind("<ButtonPress>", self._press)
        canvas.bind("<ButtonRelease>", self._release)
        canvas.bind("<Motion>", self._move)
        canvas.bind("<Leave>", self._move)
        canvas.bind("<MouseWheel>", self._wheel)
        with suppress(tk.TclError):  # Only Tk 9 knows it.
            canvas.bind("<TouchpadScroll>", self._touchpad)

    def _button(self, event: _Event) -> mc.Button | None:
        state = int(event.state)
        if event.num == 1:
            if self._on_mac and state & _CONTROL:
                return mc.Button.RIGHT
            return mc.Button.SHIFT_LEFT if state & _SHIFT else mc.Button.LEFT
        right, middle = (2, 3) if self._on_mac and tk.TkVersion < 8.7 else (3, 2)
        return {right: mc.Button.RIGHT, middle: mc.Button.MIDDLE}.get(event.num)

    def _press(self, event: _Event) -> None:
        if event.num in (4, 5, 6, 7) and tk.TkVersion < 8.7:
            self._turn(event, 1 if event.num % 2 else -1, sideways=event.num > 5)
            return
        button = self._button(event)
        spot = self._surface.hotspot_at(event.x, event.y)
        if spot and not self._held:
            self._grabbed = spot if event.num == 1 else None
        elif button:
            self._held[event.num] = button
            self._listener.point(event.x, event.y)
            self._listener.press(button)
        self._move(event)

    def _release(self, event: _Event) -> None:
        if button := self._held.pop(event.num, None):
            self._listener.point(event.x, event.y)
            self._listener.release(button)
        elif event.num == 1 and (spot := self._grabbed):
            self._grabbed = None
            if spot.action and spot.box.holds(event.x, event.y):
                spot.action()
        self._move(event)

    def _move(self, event: _Event) -> None:
        if self._grabbed and self._grabbed.drag:
            self._grabbed.drag(event.x, event.y)
        spot = None if self._held else self._surface.hotspot_at(event.x, event.y)
        self._surface.hovered = spot.box if spot else None
        self._listener.point(event.x, event.y)
        self._listener.refresh()

    def _wheel(self, event: _Event) -> None:
        notch = _CELLS_A_NOTCH if self._on_mac and tk.TkVersion < 8.7 else _NOTCH
        self._turn(event, -event.delta / notch)

    def _turn(self, event: _Event, notches: float, *, sideways: bool = False) -> None:
        state, cells = int(event.state), notches * _CELLS_A_NOTCH
        if state & _CONTROL:
            self._listener.zoom(-1 if notches > 0 else 1)
            self._listener.refresh()
        elif sideways or state & _SHIFT:
            self._scroll(0, cells)
        else:
            self._scroll(cells, 0)

    def _touchpad(self, event: _Event) -> None:
        # The delta packs two signed 16-bit counts of pixels: across, then down.
        across, down = ((event.delta >> shift & 0xFFFF ^ 0x8000) - 0x8000 for shift in (16, 0))
        cell = 2 * self._surface.unit
        self._scroll(-down / cell, -across / cell)

    def _scroll(self, rows: float, columns: float) -> None:
        """Parts of a cell add up, so that slow scrolling still moves."""
        rows, columns = rows + self._scrolled[0], columns + self._scrolled[1]
        self._scrolled = [rows - int(rows), columns - int(columns)]
        self._listener.scroll(int(rows), int(columns))
        self._listener.refresh()
