"""What all dialogs share."""

import tkinter as tk
from collections.abc import Callable
from typing import Any, NamedTuple

from minecore.presenter import Command, Presenter, Scene

from .._devices.modifiers import windowing_system
from .._drawing.controls import Run
from .._drawing.surface import Surface


class Owner(NamedTuple):
    """The main window, as a dialog needs it."""

    surface: Surface
    presenter: Presenter
    run: Run
    refresh: Callable[[], None]


class Dialog:
    name: str

    def __init__(self, owner: Owner, scene: Scene) -> None:
        self.owner, self.surface, self.palette = owner, owner.surface, owner.surface.palette
        root = self.surface.canvas.winfo_toplevel()
        self.window = window = tk.Toplevel(root, name=self.name, background=self.palette.page)
        window.withdraw()
        window.title(scene.title.capitalize())
        window.transient(root)
        window.resizable(False, False)
        window.protocol("WM_DELETE_WINDOW", lambda: self.choose("back"))
        focus = self.build(scene)
        window.update_idletasks()
        x = _centred(root.winfo_rootx(), root.winfo_width(), window.winfo_reqwidth())
        y = _centred(root.winfo_rooty(), root.winfo_height(), window.winfo_reqheight())
        window.geometry(f"+{x}+{y}")
        window.deiconify()
        focus.focus_force()

    def build(self, scene: Scene) -> tk.Misc:
        """Make the widgets, and return the one that takes the keys."""
        raise NotImplementedError

    def show(self, scene: Scene) -> None:
        """Bring it up to date."""

    def close(self) -> None:
        self.window.destroy()

    def choose(self, command: str) -> None:
        self.owner.run(command)
        self.owner.refresh()

    def label(self, parent: tk.Misc, text: str, style: str = "body", **more: Any) -> tk.Label:
        options = {"foreground": self.palette.text, "background": self.palette.page, **more}
        return tk.Label(
            parent, text=text, font=self.surface.fonts[style], justify="left", **options
        )

    def buttons(self, commands: tuple[Command, ...]) -> tk.Frame:
        row = tk.Frame(self.window, background=self.palette.page)
        for command in commands:
            self._button(row, command).pack(side="left", padx=self.surface.units(0.2))
        return row

    def _button(self, row: tk.Frame, command: Command) -> tk.Button:
        palette, units = self.palette, self.surface.units
        button = tk.Button(
            row,
            text=command.label,
            command=lambda: self.choose(command.id),
            highlightbackground=palette.page,
        )
        # macOS would take our colour for the text but not for the ground, so it keeps its own.
        if windowing_system(row) != "aqua":
            button.configure(
                relief="raised" if palette.bevelled else "flat",
                padx=units(1),
                pady=units(0.4),
                background=palette.accent if command.strong else palette.card,
                foreground=palette.on_accent if command.strong else palette.text,
                activebackground=palette.hover,
                activeforeground=palette.text,
                highlightcolor=palette.text,
            )
        return button


def _centred(start: int, room: int, length: int) -> int:
    """Never off the top or the left of the screen that the main window is on."""
    return max(start + (room - length) // 2, min(start, 0))
