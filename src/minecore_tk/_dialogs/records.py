"""The records: the kinds of game at the left, and one's best times and a plot at the right."""

import tkinter as tk

from minecore.presenter import Row, Scene

from .._devices.keyboard import Keyboard
from .._devices.pointer import Pointer
from .._drawing.box import Box
from .._drawing.controls import buttons
from .._drawing.surface import Surface
from .._drawing.table import PITCH, Table
from .dialog import Dialog

# In lines of text.
_WIDTH, _HEIGHT, _KINDS, _WORDS = 48, 27, 16, 5
_BEST_SHOWN = 5


class RecordsDialog(Dialog):
    name = "records"

    def build(self, scene: Scene) -> tk.Misc:
        _, presenter, run, refresh = self.owner
        self.surface = surface = Surface(self.window, self.palette)
        self._whole = Box(0, 0, surface.units(_WIDTH), surface.units(_HEIGHT))
        surface.canvas.configure(width=self._whole.width, height=self._whole.height)
        self._kinds = Table(surface, "kinds", lambda row: run("tab", row))
        self._best = Table(surface, "best", lambda row: run("pick", row))
        Keyboard(self.window, presenter, run, refresh)
        Pointer(surface, presenter, refresh, scroll=self._scroll)
        return self.window

    def show(self, scene: Scene) -> None:
        surface, units = self.surface, self.surface.units
        room = self._whole.inset(*[units(1)] * 4)
        left, right = room._replace(width=units(_KINDS)), room.inset(left=units(_KINDS + 1.2))
        words = right._replace(height=units(_WORDS))
        best = right.inset(top=words.height)._replace(height=(_BEST_SHOWN + 1) * units(PITCH))
        with surface.frame(self.palette):
            top = buttons(
                surface, "choices", left, scene.buttons, self.owner.run, self.palette.page
            )
            kinds = tuple(Row(cells=(tool.label,)) for tool in scene.tools)
            chosen = next((place for place, tool in enumerate(scene.tools) if tool.on), None)
            self._kinds.draw(left.inset(bottom=left.bottom - top + units(0.5)), (), kinds, chosen)
            if surface.begin("message", scene.headline, scene.message):
                end = surface.paragraph(words, scene.headline, "large", "bold") + units(0.3)
                surface.paragraph(words.inset(top=end - words.y), scene.message, "body", "small")
            self._best.draw(best, scene.columns, scene.rows, scene.selected)
            if scene.plot and surface.begin("times", scene.plot):
                _plot(surface, right.inset(top=best.bottom - right.y + units(0.5)), scene.plot)

    def close(self) -> None:
        super().close()
        self.surface.close()

    def _scroll(self, rows: int, columns: int) -> None:
        canvas = self.surface.canvas
        on_kinds = canvas.winfo_pointerx() - canvas.winfo_rootx() < self.surface.units(_KINDS + 1)
        (self._kinds if on_kinds else self._best).scroll(rows)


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
