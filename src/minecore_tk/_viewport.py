"""Which cells are visible, how large, and where."""

import attrs

import minecore as mc

from ._scene import Box

_ZOOM_FACTOR = 1.2
# A cell's side, in lines of text.
SMALLEST, USUAL, _LARGEST = 1.4, 2.4, 5.0


@attrs.frozen
class Viewport:
    size: int
    rows: range
    columns: range
    box: Box

    @classmethod
    def fit(cls, rules: mc.Rules, area: Box, unit: int, zoom: int, corner: mc.Cell) -> "Viewport":
        fitting = min(area.width // rules.width, area.height // rules.height)
        size = round(min(max(fitting, SMALLEST * unit), _LARGEST * unit) * _ZOOM_FACTOR**zoom)
        rows = _span(corner[0], area.height // size, rules.height)
        columns = _span(corner[1], area.width // size, rules.width)
        width, height = len(columns) * size, len(rows) * size
        x, y = area.centre
        return cls(size, rows, columns, Box(x - width // 2, y - height // 2, width, height))

    @property
    def corner(self) -> mc.Cell:
        return self.rows.start, self.columns.start

    def cell_at(self, x: int, y: int) -> mc.Cell | None:
        if not self.box.holds(x, y):
            return None
        return self.rows[(y - self.box.y) // self.size], self.columns[(x - self.box.x) // self.size]

    def corner_showing(self, cell: mc.Cell) -> mc.Cell:
        """The nearest corner from which `cell` is visible."""
        row, column = (
            max(min(span.start, at), at - len(span) + 1)
            for span, at in zip((self.rows, self.columns), cell, strict=True)
        )
        return row, column


def _span(first: int, room: int, total: int) -> range:
    count = min(max(room, 1), total)
    first = min(max(first, 0), total - count)
    return range(first, first + count)
