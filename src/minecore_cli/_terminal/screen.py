"""Laying out one screenful. Only the cells on screen are looked at."""

import textwrap
from math import dist, hypot

import minecore as mc

from .cells import CURSOR, FIRE, REASON, SUNK, Line, Look, look_of_chance
from .keys import COMMANDS
from .state import Page, State

_RULER_STEP = 5
_SCROLL_MARGIN = 2
_MESSAGE_LINES = 2
_FIRE_DEPTH = 0.25


def clock_text(game: mc.Game) -> str:
    def minutes(seconds: float) -> str:
        return "{}:{:02}".format(*divmod(int(seconds), 60))

    limit = game.rules.time_limit
    return minutes(game.elapsed) + ("" if limit is None else f"/{minutes(limit)}")


class Screen:
    """The `lines` to show, where the `cursor` is among them, and which cell is at a place."""

    def __init__(self, state: State, look: Look, width: int, height: int) -> None:
        self._state, self._look, self.width = state, look, width
        self._odds = state.odds()
        self._cell_width = 2 if self._odds is None else 3
        self._gutter = len(str(state.game.rules.height)) + 1
        self._rows = self._columns = range(0)
        self.cursor: tuple[int, int] | None = None
        top = [self._header()] if height > 2 else []
        bar = self._key_bar(2 if height > 12 else 1) if height > 1 else []
        room = height - len(top) - len(bar)
        self._top = len(top)
        middle = self._board_page(room) if state.page is Page.BOARD else self._text_page(room)
        self.lines = top + middle[:room] + [[] for _ in range(room - len(middle))] + bar

    def cell_at(self, x: int, y: int) -> mc.Cell | None:
        row = self._rows.start + y - self._top
        column = self._columns.start + (x - self._gutter) // self._cell_width
        return (row, column) if row in self._rows and column in self._columns else None

    def _header(self) -> Line:
        game = self._state.game
        return [
            ("bold", f"Mines {game.view.mines_left}  "),
            ("bold reverse ansired" if game.time_is_short else "bold", f"Time {clock_text(game)}"),
            ("", f"  {mc.cell_name(self._state.cursor)}  {game.title}"),
        ]

    def _key_bar(self, most_lines: int) -> list[Line]:
        """The main keys. Where they do not all fit, help and quit stay."""
        commands = [command for command in COMMANDS if command.word]
        while True:
            lines: list[Line] = [[]]
            for command in commands:
                item = [("bold", command.key), ("", f" {command.word} ")]
                if lines[-1] and sum(len(text) for _, text in lines[-1] + item) > self.width + 1:
                    lines.append([])
                lines[-1] += item
            if len(lines) <= most_lines or len(commands) <= 2:
                return lines[-most_lines:]
            del commands[-3]

    def _board_page(self, room: int) -> list[Line]:
        state, rules = self._state, self._state.game.rules
        words = textwrap.wrap(state.message, max(self.width, 1))[: room // 2]
        message: list[Line] = [[("", line)] for line in words]
        # Lines are held ready for a message, so that a short one does not move the board.
        room -= max(len(message), _MESSAGE_LINES if room > 8 else 0)
        with_ruler = room > 3
        across = max((self.width - self._gutter) // self._cell_width, 1)
        self._rows = self._visible(0, max(room - with_ruler, 1), rules.height)
        self._columns = self._visible(1, across, rules.width)
        state.corner = self._rows.start, self._columns.start
        self._top += with_ruler
        if self.shows(state.cursor):
            row, column = state.cursor[0] - self._rows.start, state.cursor[1] - self._columns.start
            self.cursor = self._gutter + column * self._cell_width, self._top + row
        return [self._ruler()] * with_ruler + self._board() + message

    def shows(self, cell: mc.Cell) -> bool:
        return cell[0] in self._rows and cell[1] in self._columns

    def _visible(self, axis: int, room: int, size: int) -> range:
        first = self._state.corner[axis]
        if self._state.follows_cursor:
            at, margin = self._state.cursor[axis], min(_SCROLL_MARGIN, (room - 1) // 2)
            first = max(min(first, at - margin), at + margin - room + 1)
        first = max(min(first, size - room), 0)
        return range(first, min(first + room, size))

    def _ruler(self) -> Line:
        text = ""
        for place, column in enumerate(self._columns):
            at = self._gutter + place * self._cell_width
            if len(text) < at and (not place or (column + 1) % _RULER_STEP == 0):
                text = f"{text:{at}}{column + 1}"
        return [("", text)]

    def _board(self) -> list[Line]:
        state, blast = self._state, self._state.blast()
        plain = self._odds is None and blast is None
        if not plain or state.drawn_columns != self._columns:
            state.drawn_rows.clear()
        state.drawn_columns = self._columns if plain else None
        drawn = state.drawn_rows = {
            row: state.drawn_rows.get(row) or self._row(row, blast) for row in self._rows
        }
        lines = dict(drawn)

        def change(cell: mc.Cell, style: str, symbol: str = "") -> None:
            if self.shows(cell):
                line, at = lines[cell[0]].copy(), cell[1] - self._columns.start + 1
                text = symbol.ljust(self._cell_width) if symbol else line[at][1]
                line[at], lines[cell[0]] = (f"{line[at][0]} {style}", text), line

        for cell in state.mouse.sunk(state.pointer, state.game.view):
            change(cell, *SUNK)
        for cell in state.hint.cells if state.hint else ():
            change(cell, REASON)
        change(state.cursor, CURSOR)
        return list(lines.values())

    def _row(self, row: int, blast: tuple[mc.Cell, float] | None) -> Line:
        view = self._state.game.view
        looks = (self._cell((row, column), view[row, column], blast) for column in self._columns)
        label = "", f"{row + 1:{self._gutter - 1}} "
        return [label, *((style, symbol.ljust(self._cell_width)) for style, symbol in looks)]

    def _cell(
        self, cell: mc.Cell, shown: int | mc.Tile, blast: tuple[mc.Cell, float] | None
    ) -> tuple[str, str]:
        if self._odds is not None and shown in (mc.Tile.HIDDEN, mc.Tile.QUESTION):
            return look_of_chance(self._odds.percent(cell))
        if blast and shown in (mc.Tile.MINE, mc.Tile.HIT):
            centre, progress = blast
            distance = dist(cell, centre) / hypot(len(self._rows), len(self._columns))
            front = progress * (1 + _FIRE_DEPTH)
            if distance > front:
                shown = mc.Tile.HIDDEN
            elif distance > front - _FIRE_DEPTH:
                return FIRE
        return self._look.of(shown, cell)

    def _text_page(self, room: int) -> list[Line]:
        state = self._state
        if state.page is Page.SAVED:
            question = f"Resume your saved game ({state.saved})? y: yes, n: no."
            lines = textwrap.wrap(question, max(self.width, 1))
        elif state.page is Page.LEVELS:
            lines = _level_lines(state)
            lines = lines[max(state.level_choice + 2 - room, 0) :]
        else:
            lines = _help_lines()
            state.help_offset = max(min(state.help_offset, len(lines) - room), 0)
            lines = lines[state.help_offset :]
        return [[("reverse" if line.startswith(">") else "", line)] for line in lines[:room]]


def _level_lines(state: State) -> list[str]:
    lines = ["Choose a level (Esc goes back):"]
    for number, (name, rules) in enumerate(mc.LEVELS.items()):
        limit = f", {rules.time_limit:g} s" if rules.time_limit else ""
        lines.append(
            f"{'>' if number == state.level_choice else ' '} {number + 1}  {name:21}"
            f"{rules.height} x {rules.width}, {rules.mines} mines{limit}"
        )
    return [*lines, f"  g  no-guess boards: {'on' if state.no_guess else 'off'}"]


def _help_lines() -> list[str]:
    return [
        "Open every cell that is no mine. A number counts the mines that touch it.",
        "Cells are (row, column). Up and down scroll this page; other keys go back.",
        "arrows, hjkl, wasd: move (with Shift, five cells)",
        "mouse: left reveals or chords, right flags, the wheel scrolls",
        *(f"{command.key:>6}  {command.help}" for command in COMMANDS),
        "Hints, odds and undo make a game assisted: it counts, but sets no record.",
    ]
