"""Which cells are visible, how large, and where."""

import attrs

import minecore as mc

from .box import Box
from .controls import first_showing, span

_ZOOM_FACTOR = 1.2
# A cell's side, in lines of text. Cells shrink to `_TINY` if that shows the board whole.
_TINY, _SCROLLING, USUAL, _LARGEST = 0.8, 1.4, 2.2, 4.0


def cell_size(view: mc.View, area: Box, unit: int) -> int:
    fitting = min(area.width // view.width, area.height // view.height)
    return round(min(fitting, _LARGEST * unit) if fitting >= _TINY * unit else _SCROLLING * unit)


@attrs.frozen
class Viewport:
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
