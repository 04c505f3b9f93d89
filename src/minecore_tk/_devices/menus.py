"""The menu bar, made from the presenter's table of commands."""

import tkinter as tk
from collections.abc import Callable
from functools import partial
from itertools import groupby

from minecore.presenter import Command

from .._drawing.palette import Palette
from .keyboard import KEYS
from .modifiers import windowing_system


class Menus:
    def __init__(
        self, root: tk.Tk, commands: tuple[Command, ...], choose: Callable[[str], None], unit: int
    ) -> None:
        self._choose = choose
        # Tk pads a title by this border only, and does not scale it with the screen.
        self._bar = tk.Menu(root, borderwidth=0, activeborderwidth=unit // 6)
        self._menus = [self._bar]
        self._items: dict[str, tuple[tk.Menu, int]] = {}
        self._switches: dict[str, tk.BooleanVar] = {}
        self._shown: tuple[Command, ...] = ()
        self._palette: Palette | None = None
        for title, items in groupby((each for each in commands if each.menu), lambda c: c.menu):
            menu = tk.Menu(self._bar, tearoff=False, borderwidth=1, activeborderwidth=0)
            self._menus.append(menu)
            self._bar.add_cascade(label=title, menu=menu, underline=0)
            for group, members in groupby(items, lambda each: each.group):
                if group:
                    menu.add_separator()
                for command in members:
                    self._add(menu, command)
        root.configure(menu=self._bar)

    def show(self, commands: tuple[Command, ...], palette: Palette) -> None:
        if commands is not self._shown:
            for command in set(commands) - set(self._shown):
                self._update(command)
            self._shown = commands
        if palette is not self._palette and windowing_system(self._bar) != "aqua":
            self._palette = palette
            for menu in self._menus:
                menu.configure(
                    background=palette.card,
                    foreground=palette.text,
                    disabledforeground=palette.disabled,
                    activebackground=palette.hover,
                    activeforeground=palette.text,
                    selectcolor=palette.text,
                    relief="flat" if menu is self._bar else "solid",
                )

    def _add(self, menu: tk.Menu, command: Command) -> None:
        id, label, key = command.id, command.label, KEYS.get(command.id, "").partition(", ")[0]
        if command.on is None:
            menu.add_command(label=label, accelerator=key, command=partial(self._choose, id))
        else:
            switch = self._switches[id] = tk.BooleanVar(menu)
            toggle = partial(self._toggle, id)
            menu.add_checkbutton(label=label, accelerator=key, command=toggle, variable=switch)
        self._items[id] = menu, menu.index("end") or 0

    def _toggle(self, id: str) -> None:
        # Tk has moved the tick already, but only the presenter says where it belongs.
        self._switches[id].set(not self._switches[id].get())
        self._choose(id)

    def _update(self, command: Command) -> None:
        if command.id in self._items:
            menu, index = self._items[command.id]
            menu.entryconfigure(index, state="normal" if command.enabled else "disabled")
        if command.id in self._switches:
            self._switches[command.id].set(bool(command.on))
