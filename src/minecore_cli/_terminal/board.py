"""The board as lines of text.

A cell is a style and a symbol. Each brings its own background, so it reads alike on any terminal
theme, and each role has a symbol, a filling or brackets of its own, so that it needs no colour.
Only the cells on screen are looked at, and of those only the ones that have changed.
"""

from math import hypot
from typing import NamedTuple

import minecore as mc
from minecore.presenter import Role, Scene

from .lines import Line, is_plain, more, shown, span_showing

_RULER_STEP = 5
# A cell's columns and lines. The largest that fits is used, and else two columns of one line.
_CELL_SIZES = (3, 1), (4, 2), (7, 3)
# Along a side beyond which the board goes on.
_OPEN_SIDE = "bold ansiyellow", "~"

_OPEN = "bg:#eeeeee"
# A chequer. Its symbol has the same colour, and so shows only where colours do not.
_HIDDEN = "#87afd7 bg:#87afd7", "#5f87af bg:#5f87af"
_NUMBERS = "#bcbcbc #005fd7 #00875f #d70000 #5f00af #870000 #008787 #000000 #626262".split()  # noqa: SIM905
_RISKS = "bg:#ffffd7", "bg:#ffffaf", "bg:#ffd787", "bg:#ffaf87", "bg:#ff8787"
_TILES = {
    mc.Tile.HIDDEN: ("", "■"),
    mc.Tile.FLAG: ("#af0000 bg:#ffd75f bold", "⚑"),
    mc.Tile.QUESTION: ("#000000 bold", "?"),
    mc.Tile.BLANK: (f"{_NUMBERS[0]} {_OPEN}", "·"),
    mc.Tile.MINE: ("#000000 bg:#ffafaf", "●"),
    mc.Tile.HIT: ("#ffffff bg:#d70000 bold underline", "●"),
    mc.Tile.WRONG_FLAG: ("#d70000 bg:#ffd75f bold", "✗"),
}
_FIRE = "#ffff00 bg:#ff5f00 bold", "*"
_SYMBOLS = {
    Role.PRESSED: (_OPEN, " "),
    Role.SAFE: ("#000000 bg:#87ff87 bold", "✓"),
    Role.MINE: ("#ffffff bg:#af0000 bold", "●"),
}
_FILLINGS = {
    Role.GROUP: ("#875fd7 bg:#d7afff", "▒"),
    Role.OTHER_GROUP: ("#008787 bg:#afffff", "░"),
    Role.GROUP | Role.OTHER_GROUP: ("#5f5fd7 bg:#afafff", "▓"),
}
_BRACKETS = {
    Role.FAULT: ("#ffffff bg:#ff005f bold", "!!"),
    Role.NUMBER: ("#000000 bg:#ffff5f bold", "()"),
    Role.GUESS: ("#000000 bg:#ffaf00 bold", "[]"),
    Role.MOVE: ("#000000 bg:#afffaf bold", "[]"),
}
# Reverse video shows even where colours do not.
_CURSOR = "#5f00af bg:#ffffff reverse bold"
_NO_ROLE = Role(0)


class _Frame(NamedTuple):
    """The cells in sight, the columns and lines that each takes, and the first one's place."""

    rows: range
    columns: range
    across: int
    down: int
    left: int
    top: int


class BoardLines:
    def __init__(self) -> None:
        self._frame = _Frame(range(0), range(0), 2, 1, 0, 0)
        self._spotlight: mc.Cell | None = None
        # The lines of each row as last drawn, and the cells that have changed since.
        self._drawn: dict[int, list[Line]] = {}
        self._stale: set[mc.Cell] = set()

    def take_news(self, scene: Scene) -> None:
        """Call it with every scene, since quick keys bring more scenes than are drawn."""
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

    def hides(self, cell: mc.Cell | None) -> bool:
        """Whether this is a cell that has been scrolled out of sight, as for a distant hint."""
        return bool(cell and not self._spotlight and not self.place_of(cell))

    def lines(self, scene: Scene, view: mc.View, top: int, width: int, room: int) -> list[Line]:
        """The board in `room` lines from line `top`: centred, and as large as fits."""
        # The rim is the line on each side of the board that shows whether that side is open.
        has_ruler, rim = room > 3, int(bool(scene.open_sides) and room > 5)
        room, gutter = room - has_ruler - 2 * rim, len(str(view.height)) + 1 + 2 * rim
        across, down = 3 if scene.odds else 2, 1
        for size in _CELL_SIZES:
            if size[0] * view.width + 2 * gutter <= width and size[1] * view.height <= room:
                across, down = size
        too_wide, too_tall = gutter + across * view.width + 2 * rim > width, view.height > room > 4
        gutter, room = gutter + too_wide, room - 2 * too_tall
        fitting = (width - gutter - max(too_wide, 2 * rim)) // across
        old, (row, column) = self._frame, self._spotlight or (None, None)
        rows = span_showing(old.rows.start, max(room, 1), view.height, row)
        columns = span_showing(old.columns.start, max(fitting, 1), view.width, column)
        left = max((width - len(columns) * across) // 2, gutter)
        above: list[Line] = [[] for _ in range((room - len(rows) * down) // 2)]
        above += [more("▲", rows.start, left)] * too_tall
        frame = _Frame(rows, columns, across, down, left, top + len(above) + has_ruler + rim)
        if frame._replace(rows=old.rows, top=old.top) != old:
            self._drawn.clear()
        self._frame, self._spotlight = frame, None

        lines = self._rows(scene, view)
        if rim:
            lines = self._with_open_sides(scene.open_sides, view, lines)
        elif not too_tall:
            # With no line to spare for a mark, it stands in for a row's number.
            for y, sign, cut in (0, "▲", rows.start), (-1, "▼", view.height - rows.stop):
                if cut:
                    lines[y] = [("bold", shown(sign).ljust(len(lines[y][0][1]))), *lines[y][1:]]
        below = [more("▼", view.height - rows.stop, left)] * too_tall
        return above + [self._ruler()] * has_ruler + lines + below

    def _with_open_sides(
        self, sides: tuple[str, ...], view: mc.View, lines: list[Line]
    ) -> list[Line]:
        """A line more at the top and the bottom, and two columns more at each side."""
        frame, (style, wave) = self._frame, _OPEN_SIDE
        left = wave if "left" in sides and frame.columns.start == 0 else " "
        right = f" {wave}" * ("right" in sides and frame.columns.stop == view.width)
        lying = [("", " " * frame.left), (style, wave * len(frame.columns) * frame.across)]
        # The row's number moves aside. What follows it is a space, or a cell's opening bracket.
        at = frame.left - 1
        lines = [
            [("", start[2:at]), (style, f" {left}"), ("", start[at:]), *rest, (style, right)]
            for (_, start), *rest in lines
        ]
        top = lying if "top" in sides and frame.rows.start == 0 else []
        bottom = lying if "bottom" in sides and frame.rows.stop == view.height else []
        return [top, *lines, bottom]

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
            if _brackets_of(role) and row in frame.rows and column in frame.columns:
                y, x = row - frame.rows.start, column - frame.columns.start
                (style, text), (own_style, _) = lines[y][x : x + 2]
                opening, closing = tuple(_brackets_of(role))
                # Cells side by side share one pair of brackets, or a bar if theirs differ.
                sign = " " if text[-1] == closing else "|" if text[-1] in ")]!" else opening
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
        label = f"{shown('◀') * (frame.columns.start > 0)}{row + 1:{len(str(view.height))}} "
        lines[(frame.down - 1) // 2][0] = "", label.rjust(frame.left)
        return lines

    def _cell(self, scene: Scene, view: mc.View, cell: mc.Cell) -> list[tuple[str, str]]:
        """A piece for each of the cell's lines."""
        frame, role = self._frame, scene.marks.get(cell, _NO_ROLE)
        style, symbol = self._look(scene, view, cell)
        filling, brackets = " ", ""
        if role:
            (style, symbol, filling), brackets = _marked(style, symbol, role), _brackets_of(role)
        if frame.across == 2:
            return [(style, shown(symbol + (brackets[1:] or filling))[:2])]
        if brackets and len(symbol) + 2 <= frame.across:
            symbol = brackets[0] + symbol + brackets[1]
        lines = [filling * frame.across] * frame.down
        lines[(frame.down - 1) // 2] = f"{symbol:{filling}^{frame.across}}"
        return [(style, shown(line)) for line in lines]

    def _look(self, scene: Scene, view: mc.View, cell: mc.Cell) -> tuple[str, str]:
        if cell in scene.odds:
            return _look_of_chance(scene.odds[cell])
        tile = view[cell]
        if scene.blast and tile in (mc.Tile.MINE, mc.Tile.HIT):
            age = scene.blast.age(cell, hypot(len(self._frame.rows), len(self._frame.columns)))
            if age < 1:
                return _FIRE if age >= 0 else _look_of(mc.Tile.HIDDEN, cell)
        return _look_of(tile, cell)


def _look_of(tile: int | mc.Tile, cell: mc.Cell) -> tuple[str, str]:
    """A style and a symbol."""
    if tile == 0:
        tile = mc.Tile.BLANK
    if not isinstance(tile, mc.Tile):
        return f"{_NUMBERS[tile]} {_OPEN} bold", str(tile)
    style, symbol = _TILES[tile]
    return (
        f"{_HIDDEN[sum(cell) % 2]} {style}",
        "X" if tile is mc.Tile.HIT and is_plain() else symbol,
    )


def _look_of_chance(percent: int) -> tuple[str, str]:
    if percent in (0, 100):
        return ("#ffffff bg:#af0000", "**") if percent else ("#000000 bg:#87ffff bold", "ok")
    return f"#000000 {_RISKS[percent // 20]}", f"{percent:02}"


def _brackets_of(role: Role) -> str:
    return next((pair for each, (_, pair) in _BRACKETS.items() if each in role), "")


def _marked(style: str, symbol: str, role: Role) -> tuple[str, str, str]:
    """The style, the symbol and the filling of a cell that plays this role."""
    filling = " "
    if groups := role & (Role.GROUP | Role.OTHER_GROUP):
        style, filling = _FILLINGS[groups]
        symbol = filling if symbol == "■" else symbol
    style = next((each for part, (each, _) in _BRACKETS.items() if part in role), style)
    for part, (its_style, its_symbol) in _SYMBOLS.items():
        if part in role:
            # A flag that a proof leans on stays a flag, and one that it disproves is a wrong one.
            flag = {Role.MINE: "⚑", Role.SAFE: "✗"}.get(part) if symbol in ("⚑", "✗") else None
            style, symbol = its_style, flag or its_symbol
    return f"{style} {_CURSOR}" if Role.CURSOR in role else style, symbol, filling
