"""The canvas, in named layers of panels, text and things to click."""

import tkinter as tk
from collections.abc import Callable, Hashable
from tkinter import font
from typing import Any, Literal, NamedTuple

from PIL import Image

from ._art import as_ppm, panel_picture
from ._scene import Action, Box, Choice
from ._theme import Theme

Anchor = Literal["center", "n", "s", "w", "e", "nw", "sw"]
_FONTS: dict[str, tuple[float, Literal["normal", "bold"]]] = {
    "small": (0.8, "normal"),
    "body": (1.0, "normal"),
    "bold": (1.0, "bold"),
    "large": (1.25, "bold"),
    "huge": (1.9, "bold"),
}


class Hotspot(NamedTuple):
    """`action` runs on a click. `drag` gets the pointer's x and y for as long as it is held."""

    box: Box
    action: Action | None = None
    drag: Callable[[int, int], object] | None = None


class Surface:
    def __init__(self, parent: tk.Misc, theme: Theme) -> None:
        self.theme = theme
        self.canvas = tk.Canvas(parent, highlightthickness=0, borderwidth=0, background=theme.page)
        self.canvas.pack(fill="both", expand=True)
        usual = font.nametofont("TkDefaultFont", parent)
        size = usual.actual("size")
        self.fonts = {name: usual.copy() for name in _FONTS}
        for name, (factor, weight) in _FONTS.items():
            self.fonts[name].configure(size=round(size * factor), weight=weight)
        # Every length is a multiple of this, so the window follows the screen's density. A Tk
        # without Xft, such as conda's, may have one small Latin-1 font only: hence the floor in
        # points, and no label beyond Latin-1.
        self.unit = max(self.fonts["body"].metrics("linespace"), parent.winfo_pixels("11p"), 15)
        self.hovered: Box | None = None
        self._layer = ""
        self._drawn: dict[str, Hashable] = {}
        self._hotspots: dict[str, list[Hotspot]] = {}
        self._pictures: dict[Hashable, tk.PhotoImage] = {}
        self._in_use: dict[str, set[Hashable]] = {}

    def units(self, count: float) -> int:
        return round(count * self.unit)

    def set_theme(self, theme: Theme) -> None:
        self.theme = theme
        self.canvas.configure(background=theme.page)

    def begin(self, layer: str, *contents: Hashable) -> bool:
        """Empty a layer to draw it anew, unless it already shows these contents."""
        spots = self._hotspots.get(layer, ())
        hovered = self.hovered if any(spot.box == self.hovered for spot in spots) else None
        if self._drawn.get(layer) == (self.theme, hovered, contents):
            return False
        self.clear(layer)
        self._layer, self._drawn[layer] = layer, (self.theme, hovered, contents)
        return True

    def clear(self, *layers: str) -> None:
        for layer in layers:
            if self._drawn.pop(layer, None):
                self.canvas.delete(layer)
                self._hotspots.pop(layer, None)
                self._in_use.pop(layer, None)

    def release_unused(self) -> None:
        for key in self._pictures.keys() - set().union(*self._in_use.values()):
            del self._pictures[key]

    def hotspot_at(self, x: int, y: int) -> Hotspot | None:
        spots = (spot for layer in self._hotspots.values() for spot in layer)
        return next((spot for spot in spots if spot.box.holds(x, y)), None)

    def add_hotspot(self, spot: Hotspot) -> None:
        self._hotspots.setdefault(self._layer, []).append(spot)

    def picture(self, x: int, y: int, draw: Callable[..., Image.Image], *arguments: Any) -> None:
        key = draw, arguments
        if key not in self._pictures:
            data = as_ppm(draw(*arguments))
            self._pictures[key] = tk.PhotoImage(master=self.canvas, data=data, format="ppm")
        self._in_use.setdefault(self._layer, set()).add(key)
        self.canvas.create_image(x, y, image=self._pictures[key], anchor="nw", tags=self._layer)

    def panel(self, box: Box, fill: str, behind: str | None = None) -> None:
        size = max(box.width, 2), max(box.height, 2)
        behind = behind or self.theme.page
        self.picture(box.x, box.y, panel_picture, *size, self.units(0.55), fill, behind)

    def text(
        self,
        place: tuple[float, float],
        text: str,
        style: str = "body",
        colour: str | None = None,
        anchor: Anchor = "center",
        wrap: int = 0,
    ) -> int:
        return self.canvas.create_text(
            *place,
            text=text,
            font=self.fonts[style],
            fill=colour or self.theme.text,
            anchor=anchor,
            width=wrap,
            justify="center" if anchor in ("center", "n", "s") else "left",
            tags=self._layer,
        )

    def button(self, box: Box, choice: Choice) -> None:
        theme = self.theme
        lit = choice.enabled and box == self.hovered
        self.panel(box, theme.accent if choice.strong else theme.hover if lit else theme.card)
        colour = theme.on_accent if choice.strong else theme.text
        self.text(box.centre, choice.label, "body", colour if choice.enabled else theme.tile[0])
        if choice.enabled:
            self.add_hotspot(Hotspot(box, choice.action))

    def button_row(self, centre: int, y: int, choices: tuple[Choice, ...]) -> None:
        gap, height = self.units(0.4), self.units(2)
        measure = self.fonts["body"].measure
        widths = [measure(choice.label) + self.units(1.5) for choice in choices]
        x = centre - (sum(widths) + gap * (len(widths) - 1)) // 2
        for choice, width in zip(choices, widths, strict=True):
            self.button(Box(x, y, width, height), choice)
            x += width + gap
