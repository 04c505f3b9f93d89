"""A board, and all that stands round its cells.

Above them are the counter, the face and the timer. Along their sides are rulers, scroll bars, and
on the analysis board the edges that show where the board ends. Over them may lie a pause.
"""

from functools import partial
from math import ceil

import minecore as mc
from minecore.presenter import Role, Scene

from .art import face_picture
from .cells import CellPainter, Viewport
from .controls import Run, scroll_bar
from .surface import Box, Hotspot, Surface

# In lines of text: the header's height and the space below it, and the depth of an edge.
_HEADER, _BELOW_HEADER, _EDGE = 3.1, 1.1, 0.55
# Left of, above, right of and below the cells.
MARGINS = 1.7, 0.7 + _HEADER + _BELOW_HEADER, 1.7, 1.3
_IN_A_PROOF = Role.NUMBER | Role.GROUP | Role.OTHER_GROUP


class BoardPainter:
    def __init__(self, surface: Surface, run: Run) -> None:
        self._surface, self._run = surface, run
        self._cells = CellPainter(surface.canvas)
        # What was drawn last: where, at which zoom, and of how many rows and columns.
        self._port: Viewport | None = None
        self._zoom, self._shape = 0, (0, 0)
        # The top left cell to show next.
        self._corner: mc.Cell = 0, 0
        # The game's own, while another board shows.
        self._game_corner: mc.Cell | None = None

    def cell_at(self, point: tuple[int, int] | None) -> mc.Cell | None:
        return self._port.cell_at(*point) if self._port and point else None

    def hides(self, cell: mc.Cell | None) -> bool:
        """Whether this is a cell that has been scrolled out of sight."""
        return bool(cell and self._port and not self._port.shows(cell))

    def scroll(self, rows: int, columns: int) -> None:
        if self._port:
            self._corner = self._corner[0] + rows, self._corner[1] + columns

    def hide(self) -> None:
        self._port = None
        self._cells.hide()

    def draw(self, scene: Scene, view: mc.View, area: Box) -> None:
        surface = self._surface
        if scene.live:
            self._corner, self._game_corner = self._game_corner or self._corner, None
        else:
            self._game_corner = self._game_corner or self._corner
        self._port = port = self._viewport(scene, view, area.inset(*map(surface.units, MARGINS)))
        self._corner, self._zoom, self._shape = port.corner, scene.zoom, (view.height, view.width)
        self._header(scene, view, port.box)
        if surface.palette.bevelled and surface.begin("seam", port.box):
            # These cells have a seam above and to the left only.
            surface.fill(port.box.inset(*[-surface.units(0.15)] * 4), surface.palette.disabled)
            surface.canvas.tag_lower("seam")
        self._edges(scene, view, port)
        self._scroll_bars(view, port)
        if scene.rulers:
            self._rulers(port)
        if scene.paused:
            self._veil(port.box)
        self._cells.paint(scene, view, port)

    def _viewport(self, scene: Scene, view: mc.View, room: Box) -> Viewport:
        fit = partial(Viewport.fit, view, room, self._surface.unit, scene.zoom)
        port, old, pointer = fit(self._corner), self._port, self._surface.pointer
        if old and scene.zoom != self._zoom and self._shape == (view.height, view.width):
            # The cell under the pointer stays there, or else the one in the middle.
            fixed = pointer if pointer and old.box.holds(*pointer) else old.box.centre
            port = fit(port.corner_putting(old.cell_at(*fixed) or old.corner, *fixed))
        if scene.spotlight:
            # As much of a proof as fits, and in any case the cell itself.
            proof = [cell for cell, role in scene.marks.items() if role & _IN_A_PROOF]
            rows, columns = zip(scene.spotlight, *proof, strict=True)
            for cell in (max(rows), max(columns)), (min(rows), min(columns)), scene.spotlight:
                port = fit(port.corner_showing(cell))
        return port

    def _header(self, scene: Scene, view: mc.View, cells: Box) -> None:
        surface = self._surface
        height, width = surface.units(_HEADER), surface.units(6.6)
        top = cells.y - surface.units(_BELOW_HEADER) - height
        middle, half = cells.centre[0], max(cells.width, 3 * width) // 2

        box = Box(middle - half, top, width, height)
        if scene.counter is not None and surface.begin("counter", box, scene.counter):
            self._readout(box, scene.counter, "mines left", alarm=False)
            surface.add_hotspot(Hotspot(box, partial(self._run, "open_remaining")))

        box = Box(middle - height // 2, top, height, height)
        if scene.has_face and surface.begin("face", box, scene.mood):
            surface.picture(box.x, box.y, face_picture, scene.mood, height, surface.palette.page)
            surface.add_hotspot(Hotspot(box, partial(self._run, "new")))

        if scene.seconds is not None:
            box, limit = Box(middle + half - width, top, width, height), view.rules.time_limit
            if surface.begin("timer", box, int(scene.seconds), limit, scene.warning):
                caption = "seconds" if limit is None else f"of {limit:g} s"
                self._readout(box, int(scene.seconds), caption, alarm=scene.warning)

    def _readout(self, box: Box, value: int, caption: str, *, alarm: bool) -> None:
        surface, palette = self._surface, self._surface.palette
        alarming = palette.danger, palette.on_accent, palette.on_accent
        ground, ink, faint = alarming if alarm else palette.readout
        x, digits = box.centre[0], f"{value:03}"
        surface.panel(box, ground)
        style = "huge" if len(digits) <= 4 else "large"
        surface.text((x, box.y + box.height * 0.38), digits, style, ink)
        surface.text((x, box.y + box.height * 0.8), caption, "small", faint)

    def _edges(self, scene: Scene, view: mc.View, port: Viewport) -> None:
        """Where sides can be switched: a torn edge where the board goes on, else a straight one."""
        surface, box, depth = self._surface, port.box, self._surface.units(_EDGE)
        switches = {tool.id for tool in scene.tools if tool.id.endswith("_side")}
        if not surface.begin("edges", port, scene.open_sides, *sorted(switches)):
            return
        sides = {
            "top": (Box(box.x, box.y - depth, box.width, depth), port.rows.start == 0),
            "bottom": (Box(box.x, box.bottom, box.width, depth), port.rows.stop == view.height),
            "left": (Box(box.x - depth, box.y, depth, box.height), port.columns.start == 0),
            "right": (Box(box.right, box.y, depth, box.height), port.columns.stop == view.width),
        }
        for side, (strip, in_sight) in sides.items():
            if in_sight and (command := f"{side}_side") in switches:
                self._edge(side, strip, torn=side in scene.open_sides)
                surface.add_hotspot(Hotspot(strip, partial(self._run, command)))

    def _edge(self, side: str, strip: Box, *, torn: bool) -> None:
        surface, palette, lying = self._surface, self._surface.palette, side in ("top", "bottom")
        length, depth = (strip.width, strip.height) if lying else (strip.height, strip.width)
        bends = max(round(length / depth / 2) * 2, 2) if torn else 1
        points = []
        for bend in range(bends + 1):
            along, across = length * bend / bends, depth * (0.25 + bend % 2 / 2 if torn else 0.5)
            x, y = (along, across) if lying else (across, along)
            points.append((strip.x + x, strip.y + y))
        usual = palette.warning if torn else palette.faint
        colour = palette.accent if strip == surface.hovered else usual
        surface.canvas.create_line(points, fill=colour, width=depth // 4, tags=("edges", side))

    def _scroll_bars(self, view: mc.View, port: Viewport) -> None:
        surface, box = self._surface, port.box
        if not surface.begin("scroll", port, view.height, view.width):
            return

        def to_row(row: int) -> None:
            self._corner = row, self._corner[1]

        def to_column(column: int) -> None:
            self._corner = self._corner[0], column

        gap, thick = surface.units(_EDGE), surface.units(0.7)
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
