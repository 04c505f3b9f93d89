"""Which modifier keys are down during an event."""

import tkinter as tk
from typing import NamedTuple, TypeAlias

Event: TypeAlias = "tk.Event[tk.Misc]"
_SHIFT, _CONTROL = 0x1, 0x4
# One bit is Command on macOS, Alt on X11 and Num Lock on Windows.
_COMMAND = {"aqua": 0x8}
_ALT = {"aqua": 0x10, "win32": 0x20000, "x11": 0x8 | 0x40}


class Modifiers(NamedTuple):
    shift: bool
    control: bool
    command: bool
    # Also Option and Super: the key is meant for the menus or the desktop.
    alt: bool


def windowing_system(widget: tk.Misc) -> str:
    """One of "x11", "win32" and "aqua"."""
    return str(widget.tk.call("tk", "windowingsystem"))


def modifiers(event: Event, system: str) -> Modifiers:
    masks = _SHIFT, _CONTROL, _COMMAND.get(system, 0), _ALT[system]
    return Modifiers(*(bool(int(event.state) & mask) for mask in masks))
