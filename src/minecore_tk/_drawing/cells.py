"""Which cells are in sight, and painting them into one picture.

One canvas item a cell would make Tk take quadratic time. So the cells in sight are a single image,
and only those that look different are put into it: a move costs the same on any size of board.
"""

import io
import tkinter as tk
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import chain, product
from math import ceil, floor, hypot
from typing import NamedTuple, TypeVar

import attrs
from PIL import Image

import minecore as mc
from minecore.pictures import Role, annotate, cell_image
from minecore.presenter import Picture, Scene

from .art import FIRE_FRAMES, fire_picture
from .controls import first_showing, span
from .surface import Box, ppm

_T = TypeVar("_T")
_ZOOM_FACTOR = 1.2
# A cell's side, in lines of text. Cells shrink to `_TINY` if that shows the board whole.
_TINY, _SCROLLING, USUAL_CELL, _LARGEST = 0.7, 1.4, 2.2, 4.0


def cell_size(view: mc.View, area: Box, unit: int) -> int:
    """Before any zoom."""
    fitting = min(area.width // view.width, area.height // view.height)
    return round(min(fitting, _LARGEST * unit) if fitting >= _TINY * unit else _SCROLLING * unit)


@attrs.frozen
class Viewport:
    """The `rows` and `columns` in sight, each cell's `size`, and the `box` that they fill."""

    size: int
    rows: range
    columns: range
    box: Box

    @classmethod
    def fit(cls, view: mc.View, area: Box, unit: int, zoom: int, corner: mc.Cell) -> "Viewport":
        size = min(round(cell_size(view, area, unit) * _ZOOM_FACTOR**zoom), 512)
        rows = span(corner[0], area.height // size, view.height)
        columns = span(corner[1], area.width // size, view.width)
        width, height = len(columns) * size, len(rows) * size
        x, y = area.centre
        return cls(size, rows, columns, Box(x - width // 2, y - height // 2, width, height))

    @property
    def corner(self) -> mc.Cell:
        return self.rows.start, self.columns.start

    def shows(self, cell: mc.Cell) -> bool:
        return cell[0] in self.rows and cell[1] in self.columns

    def cell_at(self, x: int, y: int) -> mc.Cell | None:
        if not self.box.holds(x, y):
            return None
        return self.rows[(y - self.box.y) // self.size], self.columns[(x - self.box.x) // self.size]

    def corner_showing(self, cell: mc.Cell) -> mc.Cell:
        return first_showing(self.rows, cell[0]), first_showing(self.columns, cell[1])

    def corner_putting(self, cell: mc.Cell, x: int, y: int) -> mc.Cell:
        """The corner with which `cell` would lie at this point."""
        return cell[0] - (y - self.box.y) // self.size, cell[1] - (x - self.box.x) // self.size


class _Sprite(NamedTuple):
    """All that decides a cell's pixels, at one size and in one theme."""

    shown: int | mc.Tile
    role: Role | None = None
    percent: int | None = None
    # The frame of the explosion.
    fire: int | None = None


_PLAIN = {shown: _Sprite(shown) for shown in (*range(9), *mc.Tile)}


class CellPainter:
    def __init__(self, canvas: tk.Canvas) -> None:
        self._canvas = canvas
        self._photo = tk.PhotoImage(master=canvas)
        self._item = canvas.create_image(0, 0, image=self._photo, anchor="nw", tags="board")
        # What was painted last: where, in which theme, and over which picture of the player's.
        self._port: Viewport | None = None
        self._theme = ""
        self._picture: Picture | None = None
        # What the image holds, by each cell's top left pixel.
        self._sprites: dict[tuple[int, int], _Sprite] = {}

    def hide(self) -> None:
        if self._port:
            self._canvas.itemconfigure(self._item, state="hidden")
            self._port = None

    def paint(self, scene: Scene, view: mc.View, port: Viewport) -> None:
        old = self._port if scene.theme == self._theme and scene.picture is self._picture else None
        self._port, self._theme, self._picture = port, scene.theme, scene.picture
        if old is None or (old.box, old.size) != (port.box, port.size):
            self._start_afresh(port)
        cells: Iterable[mc.Cell] = product(port.rows, port.columns)
        if old == port and scene.changed is not None:
            cells = sorted(filter(port.shows, scene.changed))
        size, (top, left) = port.size, port.corner
        changed: dict[int, list[int]] = {}
        for cell in cells:
            sprite = _sprite(cell, view[cell], scene, port)
            place = x, y = (cell[1] - left) * size, (cell[0] - top) * size
            if self._sprites.get(place) != sprite:
                self._sprites[place] = sprite
                changed.setdefault(y, []).append(x)
        if scene.picture is None:
            for y, xs in changed.items():
                for first, last in _runs(xs, 3 * size):
                    self._put_strip(range(first, last + size, size), y, size)
        elif changed or old != port:
            marked = _marked_picture(scene.picture, scene, view, port)
            self._put(ppm(*marked.size, marked.tobytes()), 0, 0)

    def _put_strip(self, xs: range, y: int, size: int) -> None:
        """Joining the cells' lines of pixels is far quicker than pasting each cell."""
        cells = [_scan_lines(self._sprites[x, y], size, self._theme) for x in xs]
        pixels = b"".join(chain.from_iterable(zip(*cells, strict=True)))
        self._put(ppm(len(xs) * size, size, pixels), xs.start, y)

    def _put(self, data: bytes, x: int, y: int) -> None:
        self._canvas.tk.call(self._photo, "put", data, "-format", "ppm", "-to", x, y)

    def _start_afresh(self, port: Viewport) -> None:
        box = port.box
        self._sprites.clear()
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


def _sprite(cell: mc.Cell, shown: int | mc.Tile, scene: Scene, port: Viewport) -> _Sprite:
    if scene.blast and shown in (mc.Tile.MINE, mc.Tile.HIT):
        age = scene.blast.age(cell, hypot(len(port.rows), len(port.columns)))
        if age < 1:
            return (
                _PLAIN[mc.Tile.HIDDEN] if age < 0 else _Sprite(shown, fire=int(age * FIRE_FRAMES))
            )
    if cell in scene.marks or cell in scene.odds:
        return _Sprite(shown, scene.marks.get(cell), scene.odds.get(cell))
    return _PLAIN[shown]


@lru_cache(maxsize=128)
def _scan_lines(sprite: _Sprite, size: int, theme: str) -> list[bytes]:
    shown, role, percent, fire = sprite
    image = cell_image(shown, theme=theme, cell_size=size, role=role, percent=percent)
    if fire is not None:
        image.paste(flames := fire_picture(fire, size), mask=flames)
    pixels, step = image.tobytes(), 3 * size
    return [pixels[start : start + step] for start in range(0, len(pixels), step)]


def _marked_picture(picture: Picture, scene: Scene, view: mc.View, port: Viewport) -> Image.Image:
    """The player's own picture of the cells in sight, with the scene's marks on it."""
    top, left = port.corner

    def in_sight(by_cell: Mapping[mc.Cell, _T]) -> dict[mc.Cell, _T]:
        return {(r - top, c - left): each for (r, c), each in by_cell.items() if port.shows((r, c))}

    part = _part_in_sight(picture, view.height, view.width, port)
    rows = ["".join(str(view[row, column]) for column in port.columns) for row in port.rows]
    box = 0, 0, part.width, part.height
    return annotate(part, box, rows, marks=in_sight(scene.marks), odds=in_sight(scene.odds))


@lru_cache(maxsize=1)
def _part_in_sight(picture: Picture, height: int, width: int, port: Viewport) -> Image.Image:
    """Scaled so that its cells lie just where the window's own would."""
    left, top, right, bottom = picture.box
    x0, x1 = (left + (right - left) * n / width for n in (port.columns.start, port.columns.stop))
    y0, y1 = (top + (bottom - top) * n / height for n in (port.rows.start, port.rows.stop))
    # The box may overhang the picture, which only `crop` allows, and only `resize` takes fractions.
    x, y = floor(x0), floor(y0)
    part = Image.open(io.BytesIO(picture.png)).convert("RGB").crop((x, y, ceil(x1), ceil(y1)))
    return part.resize((port.box.width, port.box.height), box=(x0 - x, y0 - y, x1 - x, y1 - y))
