"""A board, with its scroll bars, its rulers and the veil of a pause."""

from functools import partial
from math import ceil

import minecore as mc
from minecore.presenter import Scene

from .._drawing.box import Box
from .._drawing.cells import CellPainter
from .._drawing.controls import Run, scroll_bar
from .._drawing.surface import Hotspot, Surface
from .._drawing.viewport import Viewport
from . import header, slider

# Left of, above, right of and below the cells, in lines of text.
MARGINS = 1.7, header.HEIGHT + 1.1, 1.7, 1.3


class BoardPainter:
    def __init__(self, surface: Surface, run: Run) -> None:
        self._surface, self._run = surface, run
        self._cells = CellPainter(surface.canvas)
        self._port: Viewport | None = None
        self._corner: mc.Cell = 0, 0

    def cell_at(self, x: int, y: int) -> mc.Cell | None:
        return self._port.cell_at(x, y) if self._port else None

    def scroll(self, rows: int, columns: int) -> None:
        if self._port:
            self._corner = self._corner[0] + rows, self._corner[1] + columns

    def hide(self) -> None:
        self._port = None
        self._cells.hide()

    def draw(self, scene: Scene, view: mc.View, area: Box) -> None:
        surface = self._surface
        room = area.inset(*map(surface.units, MARGINS))
        if scene.slider:
            room = room.inset(bottom=surface.units(slider.HEIGHT))
            box = area.inset(room.x, room.bottom + surface.unit, room.x, surface.units(0.3))
            slider.draw(surface, scene.slider, box, self._run)
        fit = partial(Viewport.fit, view, room, surface.unit, scene.zoom)
        port = fit(self._corner)
        if scene.spotlight:
            port = fit(port.corner_showing(scene.spotlight))
        self._port, self._corner = port, port.corner
        header.draw(surface, scene, port.box, self._run)
        if surface.palette.bevelled and surface.begin("edge", port.box):
            # These cells have a seam above and to the left only.
            surface.fill(port.box.inset(*[-surface.units(0.15)] * 4), surface.palette.disabled)
            surface.canvas.tag_lower("edge")
        self._scroll_bars(view, port)
        if scene.rulers:
            self._rulers(port)
        if scene.paused:
            self._veil(port.box)
        self._cells.paint(scene, view, port)

    def _scroll_bars(self, view: mc.View, port: Viewport) -> None:
        surface, box = self._surface, port.box
        if not surface.begin("scroll", port, view.height, view.width):
            return

        def to_row(row: int) -> None:
            self._corner = row, self._corner[1]

        def to_column(column: int) -> None:
            self._corner = self._corner[0], column

        gap, thick = surface.units(0.3), surface.units(0.7)
        upright = Box(box.right + gap, box.y, thick, box.height)
        lying = Box(box.x, box.bottom + gap, box.width, thick)
        scroll_bar(surface, upright, port.rows, view.height, to_row)
        scroll_bar(surface, lying, port.columns, view.width, to_column)

    def _rulers(self, port: Viewport) -> None:
        surface, box, colour = self._surface, port.box, self._surface.palette.faint
        if not surface.begin("rulers", port):
            return
        step = ceil((surface.width_of(str(port.columns.stop), "small") + 4) / port.size)
        for place, column in list(enumerate(port.columns))[::step]:
            x = box.x + (place + 0.5) * port.size
            surface.text((x, box.y - 1), str(column + 1), "small", colour, "s")
        for place, row in enumerate(port.rows):
            y = box.y + (place + 0.5) * port.size
            surface.text((box.x - 3, y), str(row + 1), "small", colour, "e")

    def _veil(self, box: Box) -> None:
        surface, (x, y) = self._surface, box.centre
        if surface.begin("veil", box):
            surface.fill(box, surface.palette.card)
            surface.text((x, y), "Paused", "huge", anchor="s")
            surface.text((x, y + surface.unit), "Click to go on", "body", surface.palette.faint)
            surface.add_hotspot(Hotspot(box, partial(self._run, "pause")))
