"""The controls, in two columns."""

import tkinter as tk
from itertools import groupby

from minecore.presenter import Scene

from .._devices.keyboard import Keyboard
from .dialog import Dialog

# The lines that it takes besides a column: the rules, the headings, the button and the frame.
_OTHER_LINES = 13


class HelpDialog(Dialog):
    name = "help"

    def build(self, scene: Scene) -> tk.Misc:
        window, palette, unit = self.window, self.palette, self.surface.unit
        window.configure(padx=unit, pady=unit // 2)
        fits = (len(scene.rows) / 2 + _OTHER_LINES) * unit < window.winfo_screenheight()
        key_style, style = ("bold", "body") if fits else ("small", "small")
        self.label(window, scene.message, style, wraplength=46 * unit).pack(anchor="w")
        self.buttons(scene.buttons).pack(side="bottom")
        left, right = (tk.Frame(window, background=palette.page) for _ in range(2))
        for section, rows in groupby(scene.rows, lambda row: row.section):
            column = right if section == scene.rows[-1].section else left
            heading = self.label(column, section, "bold", foreground=palette.accent)
            heading.grid(sticky="w", columnspan=2, pady=(unit // 3, 0))
            for line, row in enumerate(rows, column.grid_size()[1]):
                keys = self.label(column, row.cells[0], key_style, pady=0, borderwidth=0)
                meaning = self.label(column, row.cells[1], style, pady=0, borderwidth=0)
                keys.grid(row=line, column=0, sticky="w")
                meaning.grid(row=line, column=1, sticky="w", padx=unit)
        left.pack(side="left", anchor="n")
        right.pack(side="left", anchor="n")
        Keyboard(window, self.owner.presenter, self.owner.run, self.owner.refresh)
        return window
