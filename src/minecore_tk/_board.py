"""Painting the visible cells into one picture.

One canvas item a cell would make Tk take quadratic time, so the board is a single image, and only
the cells whose look has changed are put into it.
"""

import tkinter as tk
from itertools import product
from math import dist, hypot

from PIL import Image

import minecore as mc

from ._art import FIRE_FRAMES, Look, as_ppm, cell_picture
from ._scene import Blast, Scene
from ._theme import Theme
from ._viewport import Viewport

# The share of the explosion in which one mine burns. The rest is the blast's travel.
_BURNING = 0.45
_PLAIN = {shown: Look(shown) for shown in (*range(9), *mc.Tile)}


class BoardPainter:
    def __init__(self, canvas: tk.Canvas) -> None:
        self._canvas = canvas
        self._photo = tk.PhotoImage(master=canvas)
        self._item = canvas.create_image(0, 0, image=self._photo, anchor="nw", tags="board")
        self._frame = Image.new("RGB", (1, 1))
        self._looks: dict[mc.Cell, Look] = {}
        self._last: tuple[Scene, Viewport, Theme] | None = None

    def hide(self) -> None:
        self._canvas.itemconfigure(self._item, state="hidden")
        self._last = None

    def paint(self, scene: Scene, port: Viewport, theme: Theme) -> None:
        old, old_port, old_theme = self._last or (None, None, None)
        self._last = scene, port, theme
        if old_port is None or (old_port.box, old_port.size, old_theme) != (
            port.box,
            port.size,
            theme,
        ):
            self._start_afresh(port, theme)
        if (
            old
            and (old_port, old_theme, old.blast) == (port, theme, scene.blast)
            and old.view is scene.view
            and old.odds is scene.odds
        ):
            touched = {*old.rings, *scene.rings, *old.sunk, *scene.sunk}
            cells = sorted(
                each for each in touched if each[0] in port.rows and each[1] in port.columns
            )
        else:
            cells = list(product(port.rows, port.columns))
        self._put(cells, scene, port, theme)

    def _start_afresh(self, port: Viewport, theme: Theme) -> None:
        box = port.box
        self._looks.clear()
        self._frame = Image.new("RGB", (box.width, box.height))
        self._photo.configure(width=box.width, height=box.height)
        self._canvas.coords(self._item, box.x, box.y)
        self._canvas.itemconfigure(self._item, state="normal")
        # Drawn now, so that no click has to wait for them.
        for shown in (*range(6), mc.Tile.FLAG):
            cell_picture(_PLAIN[shown], port.size, theme)

    def _put(self, cells: list[mc.Cell], scene: Scene, port: Viewport, theme: Theme) -> None:
        size, (top, left) = port.size, port.corner
        changed: dict[int, list[int]] = {}
        plain = not (scene.odds or scene.blast)
        for cell in cells:
            if plain and cell not in scene.rings and cell not in scene.sunk:
                look = _PLAIN[scene.view[cell]]
            else:
                look = _look(cell, scene, port)
            place = y, x = (cell[0] - top) * size, (cell[1] - left) * size
            if self._looks.get(place) != look:
                self._looks[place] = look
                self._frame.paste(cell_picture(look, size, theme), (x, y))
                changed.setdefault(y, []).append(x)
        for y, xs in changed.items():
            for first, last in _runs(xs, 3 * size):
                strip = as_ppm(self._frame.crop((first, y, last + size, y + size)))
                self._canvas.tk.call(self._photo, "put", strip, "-format", "ppm", "-to", first, y)


def _runs(places: list[int], gap: int) -> list[list[int]]:
    """The first and last of each group of places that lie at most `gap` apart."""
    runs = [[places[0], places[0]]]
    for place in places[1:]:
        if place - runs[-1][1] > gap:
            runs.append([place, place])
        runs[-1][1] = place
    return runs


def _look(cell: mc.Cell, scene: Scene, port: Viewport) -> Look:
    shown = 0 if cell in scene.sunk else scene.view[cell]
    ring = scene.rings.get(cell, "")
    if scene.blast and shown in (mc.Tile.MINE, mc.Tile.HIT):
        age = _age(cell, scene.blast, port)
        if age < 0:
            return Look(mc.Tile.HIDDEN, ring)
        return Look(shown, ring, fire=int(age * FIRE_FRAMES) if age < 1 else None)
    if scene.odds and shown in (mc.Tile.HIDDEN, mc.Tile.QUESTION):
        return Look(shown, ring, scene.odds.percent(cell))
    return Look(shown, ring) if ring else _PLAIN[shown]


def _age(cell: mc.Cell, blast: Blast, port: Viewport) -> float:
    """How far this mine's own explosion has come: below 0 before it, above 1 after."""
    rows, columns = port.rows, port.columns
    centre = blast.centre or (rows[len(rows) // 2], columns[len(columns) // 2])
    distance = min(dist(cell, centre) / hypot(len(rows), len(columns)), 1)
    return (blast.progress - distance * (1 - _BURNING)) / _BURNING
