"""A page: a board, the levels or a list, beside a panel of words and buttons."""

from minecore.presenter import Page, Scene

from .._drawing.box import Box
from .._drawing.controls import Run
from .._drawing.palette import PALETTES
from .._drawing.surface import Surface
from .._drawing.table import Table
from . import levels, panel
from .board import BoardPainter


class PagePainter:
    def __init__(self, surface: Surface, run: Run) -> None:
        self._surface, self._run = surface, run
        self.board = BoardPainter(surface, run)
        self._table = Table(surface, "table", lambda row: run("pick", row))

    def scroll(self, rows: int, columns: int) -> None:
        self.board.scroll(rows, columns)
        self._table.scroll(rows)

    def draw(self, scene: Scene, whole: Box) -> None:
        surface = self._surface
        area = whole.inset(right=surface.units(panel.WIDTH))
        with surface.frame(PALETTES[scene.theme]):
            panel.draw(surface, scene, whole.inset(left=area.width), self._run)
            if scene.view is not None:
                self.board.draw(scene, scene.view, area)
                return
            self.board.hide()
            area = area.inset(*[surface.units(1.2)] * 4)
            if scene.page is Page.LEVELS:
                levels.draw(surface, scene, area, self._run)
            else:
                self._table.draw(area, scene.columns, scene.rows, scene.selected)
