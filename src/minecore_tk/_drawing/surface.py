"""The canvas, in named layers of panels, text and things to click.

Every scene is drawn in full, but cheaply. A painter calls `begin` with a layer's name and all that
decides its look, and goes on to draw it only if any of that has changed:

    with surface.frame(palette):
        if surface.begin("counter", box, mines_left):
            surface.text(box.centre, str(mines_left))

Lengths are given in `units`, which are lines of text, so the window follows the screen's density.
"""

import tkinter as tk
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from tkinter import font
from typing import Any, Literal, NamedTuple

from PIL import Image

from .art import Palette, bevelled_panel, rounded_panel

Anchor = Literal["center", "n", "s", "w", "e", "nw", "sw"]
_FONTS: dict[str, tuple[float, Literal["normal", "bold"]]] = {
    "small": (0.8, "normal"),
    "body": (1.0, "normal"),
    "bold": (1.0, "bold"),
    "words": (1.1, "normal"),
    "large": (1.25, "bold"),
    "huge": (1.9, "bold"),
}


class Box(NamedTuple):
    """A rectangle of pixels."""

    x: int
    y: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    @property
    def centre(self) -> tuple[int, int]:
        return self.x + self.width // 2, self.y + self.height // 2

    def holds(self, x: float, y: float) -> bool:
        return self.x <= x < self.right and self.y <= y < self.bottom

    def inset(self, left: int = 0, top: int = 0, right: int = 0, bottom: int = 0) -> "Box":
        width, height = self.width - left - right, self.height - top - bottom
        return Box(self.x + left, self.y + top, max(width, 1), max(height, 1))


class Hotspot(NamedTuple):
    """`action` runs on a click. `drag` gets the pointer's x and y for as long as it is held."""

    box: Box
    action: Callable[[], object] | None = None
    drag: Callable[[int, int], object] | None = None


class Surface:
    def __init__(self, parent: tk.Misc, palette: Palette) -> None:
        self.palette = palette
        self.canvas = tk.Canvas(parent, highlightthickness=0, bd=0, background=palette.page)
        self.canvas.pack(fill="both", expand=True)
        usual = font.nametofont("TkDefaultFont", parent)
        size = usual.actual("size")
        self.fonts = {name: usual.copy() for name in _FONTS}
        for name, (factor, weight) in _FONTS.items():
            self.fonts[name].configure(size=round(size * factor), weight=weight)
        # A Tk without Xft, such as conda's, may have one small Latin-1 font only: hence the floor
        # in points, and no label beyond Latin-1.
        self.unit = max(self.fonts["body"].metrics("linespace"), parent.winfo_pixels("11p"), 15)
        self.width_of = lru_cache(maxsize=1000)(self._measure)
        # Where the pointer is, and the hotspot under it.
        self.pointer: tuple[int, int] | None = None
        self.hovered: Box | None = None
        self._layer = ""
        self._drawn: dict[str, Hashable] = {}
        self._wanted: set[str] = set()
        self._hotspots: dict[str, list[Hotspot]] = {}
        self._pictures: dict[Hashable, tk.PhotoImage] = {}
        self._in_use: dict[str, set[Hashable]] = {}

    def units(self, count: float) -> int:
        return round(count * self.unit)

    @contextmanager
    def frame(self, palette: Palette) -> Iterator[None]:
        """One drawing. Layers that it does not `begin` are taken away."""
        if palette is not self.palette:
            self.palette = palette
            self.canvas.configure(background=palette.page)
        self._wanted.clear()
        yield
        for layer in self._drawn.keys() - self._wanted:
            self._clear(layer)
        for key in self._pictures.keys() - set().union(*self._in_use.values()):
            del self._pictures[key]

    def begin(self, layer: str, *contents: Hashable) -> bool:
        """Empty a layer to draw it anew, unless it already shows these contents."""
        self._wanted.add(layer)
        spots = self._hotspots.get(layer, ())
        hovered = self.hovered if any(spot.box == self.hovered for spot in spots) else None
        if self._drawn.get(layer) == (self.palette, hovered, contents):
            return False
        self._clear(layer)
        self._layer, self._drawn[layer] = layer, (self.palette, hovered, contents)
        return True

    def hotspot_at(self, x: int, y: int) -> Hotspot | None:
        spots = (spot for layer in self._hotspots.values() for spot in layer)
        return next((spot for spot in spots if spot.box.holds(x, y)), None)

    def add_hotspot(self, spot: Hotspot) -> None:
        self._hotspots.setdefault(self._layer, []).append(spot)

    def picture(self, x: int, y: int, draw: Callable[..., Image.Image], *arguments: Any) -> None:
        key = draw, arguments
        if key not in self._pictures:
            self._pictures[key] = photo_of(draw(*arguments), self.canvas)
        self._in_use.setdefault(self._layer, set()).add(key)
        self.canvas.create_image(x, y, image=self._pictures[key], anchor="nw", tags=self._layer)

    def panel(self, box: Box, fill: str, behind: str | None = None) -> None:
        size = max(box.width, 6), max(box.height, 6)
        if self.palette.bevelled:
            self.picture(box.x, box.y, bevelled_panel, *size, self.units(0.11), fill)
        else:
            behind = behind or self.palette.page
            self.picture(box.x, box.y, rounded_panel, *size, self.units(0.5), fill, behind)

    def fill(self, box: Box, colour: str, *tags: str) -> None:
        corners = box.x, box.y, box.right, box.bottom
        self.canvas.create_rectangle(*corners, fill=colour, width=0, tags=(self._layer, *tags))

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
            fill=colour or self.palette.text,
            anchor=anchor,
            width=wrap,
            justify="center" if anchor in ("center", "n", "s") else "left",
            tags=self._layer,
        )

    def paragraph(self, box: Box, text: str, *styles: str, colour: str | None = None) -> int:
        """Write in the first style that fits, or cut the text short. Returns where it ends."""
        item = self.text((box.x, box.y), text, colour=colour, anchor="nw", wrap=box.width)
        for style in styles:
            self.canvas.itemconfigure(item, font=self.fonts[style])
            if self.canvas.bbox(item)[3] <= box.bottom:
                break
        while (end := self.canvas.bbox(item)[3]) > box.bottom and text:
            text = text[: len(text) * 9 // 10]
            self.canvas.itemconfigure(item, text=f"{text}...")
        return end

    def _measure(self, text: str, style: str = "body") -> int:
        return self.fonts[style].measure(text)

    def _clear(self, layer: str) -> None:
        if self._drawn.pop(layer, None):
            self.canvas.delete(layer)
            self._hotspots.pop(layer, None)
            self._in_use.pop(layer, None)


def photo_of(image: Image.Image, master: tk.Misc) -> tk.PhotoImage:
    return tk.PhotoImage(master=master, data=ppm(*image.size, image.tobytes()), format="ppm")


def ppm(width: int, height: int, pixels: bytes) -> bytes:
    """RGB pixels in the form that Tk reads fastest."""
    return b"P6 %d %d 255\n" % (width, height) + pixels
