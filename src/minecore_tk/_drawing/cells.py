"""Painting the visible cells into one picture.

One canvas item a cell would make Tk take quadratic time, so the board is a single image, and only
the cells whose look has changed are put into it.
"""

import tkinter as tk
from collections.abc import Iterable
from functools import lru_cache
from itertools import chain, product
from math import hypot
from typing import NamedTuple

from PIL import Image

import minecore as mc
from minecore.pictures import cell_image
from minecore.presenter import Role, Scene

from .art import FIRE_FRAMES, fire_picture, ppm
from .viewport import Viewport


class Look(NamedTuple):
    shown: int | mc.Tile
    role: Role | None = None
    percent: int | None = None
    fire: int | None = None


_PLAIN = {shown: Look(shown) for shown in (*range(9), *mc.Tile)}


def cell_picture(look: Look, size: int, theme: str) -> Image.Image:
    shown, role, percent, fire = look
    image = cell_image(shown, theme=theme, cell_size=size, role=role, percent=percent)
    if fire is not None:
        image.paste(flames := fire_picture(fire, size), mask=flames)
    return image


@lru_cache(maxsize=128)
def _scan_lines(look: Look, size: int, theme: str) -> list[bytes]:
    pixels, step = cell_picture(look, size, theme).tobytes(), 3 * size
    return [pixels[start : start + step] for start in range(0, len(pixels), step)]


class CellPainter:
    def __init__(self, canvas: tk.Canvas) -> None:
        self._canvas = canvas
        self._photo = tk.PhotoImage(master=canvas)
        self._item = canvas.create_image(0, 0, image=self._photo, anchor="nw", tags="board")
        # By a cell's place in the picture.
        self._looks: dict[tuple[int, int], Look] = {}
        self._port: Viewport | None = None
        self._theme = ""

    def hide(self) -> None:
        if self._port:
            self._canvas.itemconfigure(self._item, state="hidden")
            self._port = None

    def paint(self, scene: Scene, view: mc.View, port: Viewport) -> None:
        old, new_theme = self._port, scene.theme != self._theme
        self._port, self._theme = port, scene.theme
        if old is None or new_theme or (old.box, old.size) != (port.box, port.size):
            self._start_afresh(port)
        cells: Iterable[mc.Cell] = product(port.rows, port.columns)
        if old == port and not new_theme and scene.changed is not None:
            cells = sorted(filter(port.shows, scene.changed))
        size, (top, left) = port.size, port.corner
        changed: dict[int, list[int]] = {}
        for cell in cells:
            look = _look(cell, view[cell], scene, port)
            place = x, y = (cell[1] - left) * size, (cell[0] - top) * size
            if self._looks.get(place) != look:
                self._looks[place] = look
                changed.setdefault(y, []).append(x)
        for y, xs in changed.items():
            for first, last in _runs(xs, 3 * size):
                self._put(range(first, last + size, size), y, size)

    def _put(self, xs: range, y: int, size: int) -> None:
        """Joining the cells' lines of pixels is far quicker than pasting each cell."""
        cells = [_scan_lines(self._looks[x, y], size, self._theme) for x in xs]
        pixels = b"".join(chain.from_iterable(zip(*cells, strict=True)))
        strip = ppm(len(xs) * size, size, pixels)
        self._canvas.tk.call(self._photo, "put", strip, "-format", "ppm", "-to", xs.start, y)

    def _start_afresh(self, port: Viewport) -> None:
        box = port.box
        self._looks.clear()
        self._photo.configure(width=box.width, height=box.height)
        self._canvas.coords(self._item, box.x, box.y)
        self._canvas.itemconfigure(self._item, state="normal")
        # Drawn now, so that no click has to wait for them.
        for shown in (*range(6), mc.Tile.FLAG):
            _scan_lines(_PLAIN[shown], port.size, self._theme)


def _runs(places: list[int], gap: int) -> list[list[int]]:
    """The first and last of each group of places that lie at most `gap` apart."""
    runs = [[places[0], places[0]]]
    for place in places[1:]:
        if place - runs[-1][1] > gap:
            runs.append([place, place])
        runs[-1][1] = place
    return runs


def _look(cell: mc.Cell, shown: int | mc.Tile, scene: Scene, port: Viewport) -> Look:
    if scene.blast and shown in (mc.Tile.MINE, mc.Tile.HIT):
        age = scene.blast.age(cell, hypot(len(port.rows), len(port.columns)))
        if age < 1:
            return _PLAIN[mc.Tile.HIDDEN] if age < 0 else Look(shown, fire=int(age * FIRE_FRAMES))
    if cell in scene.marks or cell in scene.odds:
        return Look(shown, scene.marks.get(cell), scene.odds.get(cell))
    return _PLAIN[shown]
