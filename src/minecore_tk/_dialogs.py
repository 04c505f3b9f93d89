"""The small windows, for the two kinds of scene that lie over another: a form, and the help.

They are made of Tk's own widgets, which bring text editing and the Tab key with them.
"""

import tkinter as tk
from abc import ABC, abstractmethod
from collections.abc import Callable
from itertools import groupby
from math import ceil
from typing import Any

from minecore.presenter import Command, Field, Scene

from ._desktop import windowing_system
from ._drawing import Surface
from ._input import Event

# In lines of text. The frame is the height of all in the help but its columns.
_LABEL_WIDTH, _COMPLAINT_WIDTH, _RULES_WIDTH, _HELP_FRAME = 14, 20, 46, 13


class Dialog(ABC):
    """`choose` runs a command, given its id."""

    name: str

    def __init__(self, surface: Surface, scene: Scene, choose: Callable[[str], None]) -> None:
        self.surface, self.palette, self._choose = surface, surface.palette, choose
        root = self.surface.canvas.winfo_toplevel()
        self.window = window = tk.Toplevel(root, name=self.name, background=self.palette.page)
        window.withdraw()
        window.title(scene.title)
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

    @abstractmethod
    def build(self, scene: Scene) -> tk.Misc:
        """Make the widgets, and return the one that takes the keys."""

    def show(self, scene: Scene) -> None:  # noqa: B027
        """Bring it up to date."""

    def close(self) -> None:
        self.window.destroy()

    def choose(self, command: str) -> None:
        self._choose(command)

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


class FormDialog(Dialog):
    """What is typed stays in the widgets, and goes to `fill` when a button is chosen."""

    name = "form"

    def __init__(
        self,
        surface: Surface,
        scene: Scene,
        choose: Callable[[str], None],
        fill: Callable[[str, str], None],
    ) -> None:
        self._fill = fill
        super().__init__(surface, scene, choose)

    def build(self, scene: Scene) -> tk.Misc:
        window, units = self.window, self.surface.units
        window.configure(padx=units(1), pady=units(1))
        window.columnconfigure(0, minsize=units(_LABEL_WIDTH))
        self._entries = {field.name: self._entry(field) for field in scene.fields}
        # One below each field, and one for the whole form.
        self._complaints = [self._complaint() for _ in range(len(scene.fields) + 1)]
        for place, field in enumerate(scene.fields):
            self.label(window, field.label).grid(row=2 * place, column=0, sticky="w")
            self._entries[field.name].grid(row=2 * place, column=1, padx=(units(0.8), 0))
            self._complaints[place].grid(columnspan=2, sticky="w")
        self._complaints[-1].grid(columnspan=2, sticky="w")
        self.buttons(scene.buttons).grid(columnspan=2, sticky="e")
        window.bind("<Return>", lambda event: self.choose("accept"))
        window.bind("<KP_Enter>", lambda event: self.choose("accept"))
        window.bind("<Escape>", lambda event: self.choose("back"))
        first = self._entries[scene.fields[scene.selected or 0].name]
        first.selection_range(0, len(first.get()))
        return first

    def show(self, scene: Scene) -> None:
        texts = *(field.problem for field in scene.fields), scene.message
        for label, text in zip(self._complaints, texts, strict=True):
            if label["text"] != text:
                label.configure(text=text)

    def choose(self, command: str) -> None:
        self._hand_over()
        super().choose(command)

    def _hand_over(self) -> None:
        for name, entry in self._entries.items():
            self._fill(name, entry.get())

    def _complaint(self) -> tk.Label:
        width = self.surface.units(_COMPLAINT_WIDTH)
        return self.label(self.window, "", foreground=self.palette.danger, wraplength=width)

    def _entry(self, field: Field) -> tk.Entry | tk.Spinbox:
        palette = self.palette
        entry: tk.Entry | tk.Spinbox
        if field.most is None:
            entry = tk.Entry(self.window, name=field.name, width=30)
        else:
            entry = tk.Spinbox(self.window, name=field.name, width=8, from_=0, to=field.most)
            entry.configure(repeatinterval=30, buttonbackground=palette.hover)
        entry.configure(
            font=self.surface.fonts["large"],
            relief="flat",
            background=palette.card,
            foreground=palette.text,
            insertbackground=palette.text,
            highlightbackground=palette.disabled,
            highlightcolor=palette.accent,
        )
        entry.delete(0, "end")
        entry.insert(0, field.text)
        return entry


class HelpDialog(Dialog):
    """The rules, above the controls in two columns."""

    name = "help"

    def __init__(
        self,
        surface: Surface,
        scene: Scene,
        choose: Callable[[str], None],
        on_key: Callable[[Event], None],
    ) -> None:
        super().__init__(surface, scene, choose)
        self.window.bind("<KeyPress>", on_key)

    def build(self, scene: Scene) -> tk.Misc:
        window, palette, unit = self.window, self.palette, self.surface.unit
        window.configure(padx=unit, pady=unit // 2)
        # A section's heading stands alone on its line.
        lines: list[tuple[str, ...]] = []
        for section, rows in groupby(scene.rows, lambda row: row.section):
            lines += [(section,), *(row.cells for row in rows)]
        half = ceil(len(lines) / 2)
        half -= len(lines[half - 1]) == 1
        fits = (half + _HELP_FRAME) * unit < window.winfo_screenheight()
        key_style, style = ("bold", "body") if fits else ("small", "small")
        self.label(window, scene.message, style, wraplength=_RULES_WIDTH * unit).pack(anchor="w")
        self.buttons(scene.buttons).pack(side="bottom")
        for part in lines[:half], lines[half:]:
            column = tk.Frame(window, background=palette.page)
            column.pack(side="left", anchor="n", pady=unit // 3)
            for line, texts in enumerate(part):
                if len(texts) == 1:
                    heading = self.label(column, texts[0], "bold", foreground=palette.accent)
                    heading.grid(row=line, columnspan=2, sticky="w")
                    continue
                keys = self.label(column, texts[0], key_style, pady=0, borderwidth=0)
                meaning = self.label(column, texts[1], style, pady=0, borderwidth=0)
                keys.grid(row=line, column=0, sticky="w")
                meaning.grid(row=line, column=1, sticky="w", padx=unit)
        return window


def _centred(start: int, room: int, length: int) -> int:
    """Never off the top or the left of the screen that the main window is on."""
    return max(start + (room - length) // 2, min(start, 0))
