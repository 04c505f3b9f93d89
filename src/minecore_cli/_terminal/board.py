"""The board as lines. Only the cells on screen are looked at, and only those that changed."""

from math import hypot
from typing import NamedTuple

import minecore as mc
from minecore.presenter import Scene

from .cells import FIRE, NO_ROLE, brackets_of, look_of, look_of_chance, marked
from .text import Line, more, shown, span_showing

_RULER_STEP = 5
# A cell's columns and lines, largest first.
_SIZES = (7, 3), (4, 2), (3, 1)


class _Frame(NamedTuple):
    """Where the cells are. `left` and `top` are the first visible one's place."""

    rows: range
    columns: range
    across: int
    down: int
    left: int
    top: int


class Board:
    def __init__(self) -> None:
        self._frame = _Frame(range(0), range(0), 2, 1, 0, 0)
        self._spotlight: mc.Cell | None = None
        # The lines of each row as last drawn, and the cells that have changed since.
        self._drawn: dict[int, list[Line]] = {}
        self._stale: set[mc.Cell] = set()

    def take_news(self, scene: Scene) -> None:
        self._spotlight = scene.spotlight or self._spotlight
        if scene.changed is None:
            self._drawn.clear()
        else:
            self._stale |= scene.changed

    def cell_at(self, x: int, y: int) -> mc.Cell | None:
        frame = self._frame
        row = frame.rows.start + (y - frame.top) // frame.down
        column = frame.columns.start + (x - frame.left) // frame.across
        return (row, column) if row in frame.rows and column in frame.columns else None

    def place_of(self, cell: mc.Cell) -> tuple[int, int] | None:
        frame = self._frame
        if cell[0] not in frame.rows or cell[1] not in frame.columns:
            return None
        x = frame.left + (cell[1] - frame.columns.start) * frame.across + (frame.across - 1) // 2
        return x, frame.top + (cell[0] - frame.rows.start) * frame.down + (frame.down - 1) // 2

    def lines(self, scene: Scene, top: int, width: int, room: int, *, roomy: bool) -> list[Line]:
        """To be shown from line `top`. A `roomy` board is centred, and as large as fits."""
        view = scene.view
        assert view is not None
        gutter, with_ruler = len(str(view.height)) + 1, room > 3
        room -= with_ruler
        across, down = 3 if scene.odds else 2, 1
        for size in _SIZES if roomy else ():
            if size[0] * view.width + 2 * gutter <= width and size[1] * view.height <= room:
                across, down = size
                break
        too_wide = gutter + across * view.width > width
        too_tall = view.height > room > 4
        gutter, room = gutter + too_wide, room - 2 * too_tall
        old, (row, column) = self._frame, self._spotlight or (None, None)
        rows = span_showing(old.rows.start, max(room, 1), view.height, row)
        fitting = max((width - gutter - too_wide) // across, 1)
        columns = span_showing(old.columns.start, fitting, view.width, column)
        left = max((width - len(columns) * across) // 2, gutter) if roomy else gutter
        above: list[Line] = [[] for _ in range((room - len(rows) * down) // 2 if roomy else 0)]
        above += [more("▲", rows.start, left)] * too_tall
        frame = _Frame(rows, columns, across, down, left, top + len(above) + with_ruler)
        if (frame.columns, *frame[2:5]) != (old.columns, *old[2:5]):
            self._drawn.clear()
        self._frame, self._spotlight = frame, None
        below = [more("▼", view.height - rows.stop, left)] * too_tall
        lines = self._rows(scene, view)
        if not too_tall:
            # With no line to spare for a mark, it stands in for a row's number.
            for y, sign, cut in (0, "▲", rows.start), (-1, "▼", view.height - rows.stop):
                if cut:
                    lines[y] = [("bold", shown(sign).ljust(len(lines[y][0][1]))), *lines[y][1:]]
        return above + [self._ruler()] * with_ruler + lines + below

    def _ruler(self) -> Line:
        frame, text = self._frame, ""
        for place, column in enumerate(frame.columns):
            at = frame.left + place * frame.across + (frame.across - 1) // 2
            if len(text) < at and (
                frame.across > 2 or not place or (column + 1) % _RULER_STEP == 0
            ):
                text = f"{text:{at}}{column + 1}"
        return [("", text)]

    def _rows(self, scene: Scene, view: mc.View) -> list[Line]:
        frame = self._frame
        drawn = {row: self._drawn[row] for row in frame.rows if row in self._drawn}
        for row, column in self._stale:
            if row in drawn and column in frame.columns:
                drawn[row] = [line.copy() for line in drawn[row]]
                pieces = self._cell(scene, view, (row, column))
                for line, piece in zip(drawn[row], pieces, strict=True):
                    line[column - frame.columns.start + 1] = piece
        self._drawn = {row: drawn.get(row) or self._row(scene, view, row) for row in frame.rows}
        self._stale = set()
        lines = [line for lines in self._drawn.values() for line in lines]
        if frame.across == 2:
            self._open_brackets(scene, lines)
        return lines

    def _open_brackets(self, scene: Scene, lines: list[Line]) -> None:
        """A narrow cell's opening bracket takes the place of the character before it."""
        frame = self._frame
        # From the right, so that splitting a piece moves none that is still to come.
        for (row, column), role in sorted(scene.marks.items(), reverse=True):
            if brackets_of(role) and row in frame.rows and column in frame.columns:
                y, x = row - frame.rows.start, column - frame.columns.start
                (style, text), (own_style, _) = lines[y][x : x + 2]
                opening, closing = tuple(brackets_of(role))
                # Cells side by side share one pair of brackets, or a bar if theirs differ.
                sign = " " if text[-1] == closing else "|" if text[-1] in ")]<" else opening
                lines[y] = [
                    *lines[y][:x],
                    (style, text[:-1]),
                    (own_style, sign),
                    *lines[y][x + 1 :],
                ]

    def _row(self, scene: Scene, view: mc.View, row: int) -> list[Line]:
        frame = self._frame
        cells = [self._cell(scene, view, (row, column)) for column in frame.columns]
        sign = [("bold", shown("▶"))] * (frame.columns.stop < view.width)
        lines = [[("", " " * frame.left), *line, *sign] for line in zip(*cells, strict=True)]
        before = shown("◀") * (frame.columns.start > 0)
        lines[(frame.down - 1) // 2][0] = "", f"{before}{row + 1:{frame.left - 1 - len(before)}} "
        return lines

    def _cell(self, scene: Scene, view: mc.View, cell: mc.Cell) -> list[tuple[str, str]]:
        """A piece for each of the cell's lines."""
        frame, role = self._frame, scene.marks.get(cell, NO_ROLE)
        style, symbol = self._look(scene, view, cell)
        filling, brackets = " ", ""
        if role:
            (style, symbol, filling), brackets = marked(style, symbol, role), brackets_of(role)
        if frame.across == 2:
            return [(style, shown(symbol + (brackets[1:] or filling))[:2])]
        if brackets and len(symbol) + 2 <= frame.across:
            symbol = brackets[0] + symbol + brackets[1]
        lines = [filling * frame.across] * frame.down
        lines[(frame.down - 1) // 2] = f"{symbol:{filling}^{frame.across}}"
        return [(style, shown(line)) for line in lines]

    def _look(self, scene: Scene, view: mc.View, cell: mc.Cell) -> tuple[str, str]:
        if cell in scene.odds:
            return look_of_chance(scene.odds[cell])
        tile = view[cell]
        if scene.blast and tile in (mc.Tile.MINE, mc.Tile.HIT):
            age = scene.blast.age(cell, hypot(len(self._frame.rows), len(self._frame.columns)))
            if age < 1:
                return FIRE if age >= 0 else look_of(mc.Tile.HIDDEN, cell)
        return look_of(tile, cell)
