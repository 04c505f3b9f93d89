"""How large the window is."""

import tkinter as tk

import minecore as mc
from minecore.presenter import Page, Scene

from ._drawing.box import Box
from ._drawing.surface import Surface
from ._drawing.viewport import USUAL, cell_size
from ._pages import board, panel, slider

# In lines of text: enough for every page, and what the desktop's panels, the title bar and the
# menus take of the screen.
_LEAST = 53, 30
_DESKTOP = 4, 7


class Sizer:
    """A game of a new size fits the window to its board. Any other board can only enlarge it."""

    def __init__(self, root: tk.Tk, surface: Surface) -> None:
        self._root, self._surface = root, surface
        self._screen = Box(0, 0, root.winfo_screenwidth(), root.winfo_screenheight())
        self._most = self._screen.inset(0, 0, *map(surface.units, _DESKTOP))
        width, height = map(surface.units, _LEAST)
        self._least = Box(0, 0, min(width, self._most.width), min(height, self._most.height))
        self._fitted: dict[Page, tuple[int, int]] = {}
        root.minsize(self._least.width, self._least.height)
        self.whole = self._least
        self._resize(self._least.width, self._least.height)

    def fit(self, scene: Scene) -> None:
        view = scene.view
        if view is None or self._fitted.get(scene.page) == (view.height, view.width):
            return
        self._fitted[scene.page] = view.height, view.width
        if self._root.state() == "zoomed":
            return
        least = self._least if scene.page is Page.GAME else self.whole
        width, height = self._wanted(view, slider.HEIGHT if scene.slider else 0)
        if scene.page is Page.GAME:
            self._fitted = {Page.GAME: self._fitted[Page.GAME]}
        self._resize(max(width, least.width), max(height, least.height))

    def _wanted(self, view: mc.View, more_below: float) -> tuple[int, int]:
        units, most = self._surface.units, self._most
        left, top, right, bottom = map(units, board.MARGINS)
        across, down = left + right + units(panel.WIDTH), top + bottom + units(more_below)
        size = min(cell_size(view, most.inset(across, down), self._surface.unit), units(USUAL))
        width, height = view.width * size + across, view.height * size + down
        return min(width, most.width), min(height, most.height)

    def _resize(self, width: int, height: int) -> None:
        root, screen = self._root, self._screen
        root.geometry("")
        self._surface.canvas.configure(width=width, height=height)
        if not root.winfo_viewable():
            self.whole = Box(0, 0, width, height)
        elif screen.holds(x := root.winfo_x(), y := root.winfo_y()):
            # A window grows down and to the right, which may be off the screen.
            spare_x, spare_y = self._most.width - width, self._most.height - height
            margin = self._surface.units(2)
            if x > spare_x + margin or y > spare_y + margin:
                root.geometry(f"+{min(x, spare_x + margin)}+{min(y, spare_y + margin // 2)}")
