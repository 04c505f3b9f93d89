"""Laying out a page: a board, cards or a list with its tools, beside a panel of words and buttons.

The panel's width is fixed, so that the board never moves when the words change.
"""

from functools import partial
from itertools import groupby

from PIL import Image

import minecore as mc
from minecore.pictures import cell_image
from minecore.presenter import Command, Figure, Row, Scene

from .art import PALETTES
from .board import MARGINS, BoardPainter
from .cells import USUAL_CELL, cell_size
from .controls import SLIDER_HEIGHT, Run, Table, Toolbar, buttons, replay_slider
from .surface import Box, Hotspot, Surface

# In lines of text.
_PANEL_WIDTH, _MARGIN, _PLOT_HEIGHT = 19, 1.2, 9
_EMBLEM_HEIGHT, _CARD_WIDTH, _CARD_HEIGHT, _CARD_HEADING = 3, 13, 6.8, 2.6
_EMBLEM: tuple[int | mc.Tile, ...] = 1, 2, mc.Tile.FLAG, mc.Tile.HIDDEN, mc.Tile.MINE


class PagePainter:
    def __init__(self, surface: Surface, run: Run) -> None:
        self._surface, self._run = surface, run
        self.board = BoardPainter(surface, run)
        self._table = Table(surface, run)

    def scroll(self, rows: int, columns: int) -> None:
        self.board.scroll(rows, columns)
        self._table.scroll(rows)

    def size_for(self, scene: Scene, view: mc.View, most: Box) -> tuple[int, int]:
        """The width and height that would suit a board, within `most`."""
        surface, units = self._surface, self._surface.units
        left, top, right, bottom = map(units, MARGINS)
        across = left + right + units(_PANEL_WIDTH)
        down = top + bottom + self._foot(scene, Toolbar(surface, _bar_tools(scene), most.width))
        size = min(cell_size(view, most.inset(across, down), surface.unit), units(USUAL_CELL))
        width, height = view.width * size + across, view.height * size + down
        return min(width, most.width), min(height, most.height)

    def draw(self, scene: Scene, whole: Box) -> None:
        surface = self._surface
        area = whole.inset(right=surface.units(_PANEL_WIDTH))
        inner = area.inset(*[surface.units(_MARGIN)] * 4)
        tools = Toolbar(surface, _bar_tools(scene), inner.width)
        with surface.frame(PALETTES[scene.theme]):
            self._panel(scene, whole.inset(left=area.width))
            if scene.view is not None:
                self._board(scene, scene.view, area, tools)
                return
            self.board.hide()
            (self._cards if scene.cards else self._list)(scene, inner, tools)

    def _foot(self, scene: Scene, tools: Toolbar) -> int:
        """The height of what stands below a board."""
        units = self._surface.units
        slider = units(SLIDER_HEIGHT) if scene.slider else 0
        return slider + (tools.height + units(0.5) if tools.height else 0)

    def _board(self, scene: Scene, view: mc.View, area: Box, tools: Toolbar) -> None:
        surface, units = self._surface, self._surface.units
        above = area.inset(bottom=self._foot(scene, tools))
        tools.draw(area.centre[0], above.bottom, self._run)
        if scene.slider:
            side = units(MARGINS[0])
            box = area.inset(side, area.height - units(SLIDER_HEIGHT + 0.3), side, units(0.3))
            replay_slider(surface, scene.slider, box, self._run)
        self.board.draw(scene, view, above)

    def _list(self, scene: Scene, area: Box, tools: Toolbar) -> None:
        surface = self._surface
        tools.draw(area.centre[0], area.y, self._run)
        area = area.inset(top=tools.height)
        if scene.plot:
            plot = area.inset(top=area.height - surface.units(_PLOT_HEIGHT))
            area = area.inset(bottom=plot.height + surface.units(0.5))
            if surface.begin("times", plot, scene.plot):
                _plot(surface, plot, scene.plot)
        self._table.draw(area, scene.columns, scene.rows, scene.selected)

    def _cards(self, scene: Scene, area: Box, tools: Toolbar) -> None:
        """An emblem, a line of cards for each section, and the tools."""
        surface, units, rows = self._surface, self._surface.units, scene.rows
        lines = [list(line) for _, line in groupby(range(len(rows)), lambda n: rows[n].section)]
        size, gap = units(_EMBLEM_HEIGHT), units(0.7)
        line_height = units(_CARD_HEADING + _CARD_HEIGHT)
        height = size + len(lines) * line_height + units(1.4)
        middle, top = area.centre[0], max(area.centre[1] - (height + tools.height) // 2, area.y)
        tools.draw(middle, top + height, self._run)
        if not surface.begin("cards", area, top, rows, scene.selected):
            return
        surface.picture(middle - size * len(_EMBLEM) // 2, top, _emblem, size, scene.theme)
        across = max(map(len, lines))
        pitch = min((area.width + gap) // across, units(_CARD_WIDTH))
        left = middle - (across * pitch - gap) // 2
        for place, line in enumerate(lines):
            y = top + size + place * line_height + units(_CARD_HEADING)
            heading = rows[line[0]].section
            surface.text((left, y - units(0.4)), heading, "bold", surface.palette.faint, "sw")
            for column, number in enumerate(line):
                box = Box(left + column * pitch, y, pitch - gap, units(_CARD_HEIGHT))
                _card(surface, box, rows[number], selected=number == scene.selected)
                surface.add_hotspot(Hotspot(box, partial(self._run, "pick", number)))

    def _panel(self, scene: Scene, box: Box) -> None:
        """Words and figures at its head, and buttons at its foot."""
        surface, palette, margin = self._surface, self._surface.palette, self._surface.unit
        if surface.begin("panel", box):
            surface.fill(box, palette.card)
            surface.canvas.tag_lower("panel")
        room = box.inset(*[margin] * 4)
        switches = () if _bar_tools(scene) else scene.tools
        for layer, commands in ("buttons", scene.buttons), ("switches", switches):
            if commands:
                top = buttons(surface, layer, room, commands, self._run)
                room = room.inset(bottom=room.bottom - top + margin)

        headline, words = scene.headline or scene.title, scene.message or scene.tip
        alarm = scene.mood == "lost" and bool(scene.headline)
        if surface.begin("message", room, headline, alarm, scene.figures, words):
            ink = palette.danger if alarm else palette.text
            end = surface.paragraph(room, headline, "large", colour=ink)
            end = _figures(surface, scene.figures, room.inset(top=end - room.y + margin // 2))
            ink = palette.text if scene.message else palette.faint
            room = room.inset(top=end - room.y)
            surface.paragraph(room, words, "words", "body", "small", colour=ink)


def _bar_tools(scene: Scene) -> tuple[Command, ...]:
    """Tools that offer a choice get a bar. Mere switches go in the panel, and cost no room."""
    return scene.tools if any(tool.choice for tool in scene.tools) else ()


def _figures(surface: Surface, figures: tuple[Figure, ...], room: Box) -> int:
    """A line for each. Returns where they end."""
    palette, pitch = surface.palette, surface.units(1.5)
    for place, figure in enumerate(figures):
        y = room.y + (place + 0.5) * pitch
        surface.text((room.x, y), figure.label, "body", palette.faint, "w")
        surface.text((room.x + 0.6 * room.width, y), figure.value, "bold", anchor="e")
        surface.text((room.right, y), figure.standing, "small", palette.accent, "e")
    return room.y + len(figures) * pitch + (pitch // 2 if figures else 0)


def _emblem(size: int, theme: str) -> Image.Image:
    image = Image.new("RGB", (size * len(_EMBLEM), size))
    for place, shown in enumerate(_EMBLEM):
        image.paste(cell_image(shown, theme=theme, cell_size=size), (place * size, 0))
    return image


def _card(surface: Surface, box: Box, row: Row, *, selected: bool) -> None:
    palette, x = surface.palette, box.centre[0]
    surface.panel(box, palette.hover if selected or box == surface.hovered else palette.card)
    # A level's name, its size, its time limit and the best time.
    styles = [
        ("large", palette.accent),
        ("body", palette.text),
        ("body", palette.faint),
        ("bold", palette.text),
    ]
    for place, (text, (style, colour)) in enumerate(zip(row.cells, styles, strict=False)):
        y = box.centre[1] + (place - (len(row.cells) - 1) / 2) * 1.4 * surface.unit
        surface.text((x, y), text, style, colour)


def _plot(surface: Surface, box: Box, times: tuple[float, ...]) -> None:
    palette, units = surface.palette, surface.units
    surface.panel(box, palette.card)
    caption = "Times of recent wins, oldest first"
    surface.text((box.centre[0], box.y + units(0.9)), caption, "small", palette.faint)
    bars, longest = box.inset(*map(units, (4, 2, 1.2, 0.9))), max(times) or 1
    for share in 0, 0.5, 1:
        y = bars.bottom - round(bars.height * share)
        surface.fill(Box(bars.x, y, bars.width, 1), palette.hover)
        label = f"{longest * share:.1f} s"
        surface.text((bars.x - units(0.5), y), label, "small", palette.faint, "e")
    pitch = bars.width / max(len(times), 10)
    for place, seconds in enumerate(times):
        x, height = bars.x + round(pitch * (place + 0.15)), round(bars.height * seconds / longest)
        colour = palette.accent if seconds == min(times) else palette.disabled
        surface.fill(Box(x, bars.bottom - height, round(0.7 * pitch), height), colour, "plot")
