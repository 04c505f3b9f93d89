"""The menu bar, made from the presenter's table of commands."""

import tkinter as tk
from collections.abc import Callable
from functools import partial
from itertools import groupby

from minecore.presenter import Command

from ._desktop import windowing_system
from ._drawing import Palette, Surface, as_png, tick_picture


class Menus:
    def __init__(
        self, surface: Surface, commands: tuple[Command, ...], choose: Callable[[str], None]
    ) -> None:
        root = surface.canvas.winfo_toplevel()
        self._surface, self._choose = surface, choose
        self._bar = tk.Menu(root, tearoff=False, borderwidth=0, activeborderwidth=0)
        self._menus: dict[str, tk.Menu] = {}
        self._items: dict[str, tuple[tk.Menu, int]] = {}
        self._switches: dict[str, tk.BooleanVar] = {}
        self._shown: tuple[Command, ...] = ()
        self._palette: Palette | None = None
        for title, items in groupby((each for each in commands if each.menu), lambda c: c.menu):
            menu = self._menus[title] = tk.Menu(self._bar, tearoff=False, activeborderwidth=0)
            self._bar.add_cascade(label=title, menu=menu, underline=0)
            for place, (_, members) in enumerate(groupby(items, lambda each: each.group)):
                if place:
                    menu.add_separator()
                for command in members:
                    self._add(menu, command)
        # Other systems draw the menus themselves.
        self._drawn_by_tk = windowing_system(root) == "x11"
        if self._drawn_by_tk:
            self._scale()
        root.configure(menu=self._bar)

    def show(self, commands: tuple[Command, ...], palette: Palette) -> None:
        if commands is not self._shown:
            for command in set(commands) - set(self._shown):
                self._update(command)
            self._shown = commands
        if self._drawn_by_tk and palette is not self._palette:
            self._palette = palette
            self._paint(palette)

    def _add(self, menu: tk.Menu, command: Command) -> None:
        id, label, key = command.id, command.label, command.keys.partition(", ")[0]
        choose = partial(self._on_choice, id)
        if command.on is None:
            menu.add_command(label=label, accelerator=key, command=choose)
        else:
            self._switches[id] = switch = tk.BooleanVar(menu)
            add = partial(menu.add_radiobutton, value=1) if command.choice else menu.add_checkbutton
            add(label=label, accelerator=key, command=choose, variable=switch)
        self._items[id] = menu, menu.index("end") or 0

    def _on_choice(self, id: str) -> None:
        # Tk has moved the tick already, but only the presenter says where it belongs.
        self._update(next(command for command in self._shown if command.id == id))
        self._choose(id)

    def _update(self, command: Command) -> None:
        if command.id in self._items:
            menu, index = self._items[command.id]
            menu.entryconfigure(index, state="normal" if command.enabled else "disabled")
        if command.id in self._switches:
            self._switches[command.id].set(bool(command.on))

    def _scale(self) -> None:
        """Tk's ticks and padding ignore the screen's density, so pictures stand in for them."""
        bar, unit, width_of = self._bar, self._surface.unit, self._surface.width_of
        picture = partial(tk.PhotoImage, master=bar, height=unit)
        self._tick, self._blank = picture(width=unit), picture(width=unit)
        self._pads = {title: picture(width=width_of(title) + unit // 2) for title in self._menus}
        for title, pad in self._pads.items():
            bar.entryconfigure(title, image=pad, compound="center")
        for id, (menu, index) in self._items.items():
            menu.entryconfigure(index, image=self._blank, compound="left")
            if id in self._switches:
                menu.entryconfigure(index, indicatoron=False, selectimage=self._tick)

    def _paint(self, palette: Palette) -> None:
        self._tick.configure(data=as_png(tick_picture(self._surface.unit, palette.text)))
        for menu in self._bar, *self._menus.values():
            menu.configure(
                background=palette.card,
                foreground=palette.text,
                disabledforeground=palette.disabled,
                activebackground=palette.hover,
                activeforeground=palette.text,
                relief="solid",
            )
