"""Laying out one screenful: a header, a board or a list or a form, words, and a bar of keys."""

from typing import NamedTuple

import minecore as mc
from minecore.presenter import Page, Row, Scene, Slider

from .board import Board
from .keys import key_for
from .text import Line, length, more, shown, span_showing, wrapped

# From this size, a board is centred and enlarged, and the words keep to a column below it.
_LARGE_WIDTH, _LARGE_HEIGHT, _WORDS_WIDTH = 100, 32, 80
_HELD_LINES = 6
_IN_PLAY = {
    "select": "open",
    "flag": "flag",
    "new": "new",
    "levels": "level",
    "pause": "pause",
    "undo": "undo",
    "hint": "hint",
    "odds": "odds",
}
_STEPS = {"previous": "step back", "next": "step on"}
_MOMENTS = {"forced": ("bold", "?"), "needless": ("bold ansiyellow", "!"), "loss": ("ansired", "X")}


class Spot(NamedTuple):
    """A click on these columns of line `y` runs a command."""

    y: int
    columns: range
    command: str
    value: object = None


class Screen:
    """The `lines` to show, where the `cursor` is among them, and the `spots` to click."""

    def __init__(self, scene: Scene, board: Board, width: int, height: int, scroll: int) -> None:
        self._scene, self.width, self.scroll = scene, width, scroll
        self._is_large = width >= _LARGE_WIDTH or height >= _LARGE_HEIGHT
        self._indent = max(width - _WORDS_WIDTH, 0) // 2 if self._is_large else 0
        self._words_width = width - 2 * self._indent
        self.cursor: tuple[int, int] | None = None
        self.is_typing = bool(scene.fields)
        self.spots: list[Spot] = []
        self.lines: list[Line] = [self._header()] if height > 2 else []
        bar = self._key_bar(3 if height > 20 else 2 if height > 12 else 1, height)
        room = height - len(self.lines) - len(bar)
        if scene.view is not None:
            self._add_board(board, room)
        else:
            self._add_words(scene.message, room // 2)
            self.lines += [[]] * (room > 8)
            self._add_form()
            self._add_list(height - len(bar) - len(self.lines))
        self.lines = [*self.lines, *[[]] * height][: height - len(bar)] + bar

    def _header(self) -> Line:
        scene = self._scene
        if scene.view is None:
            return [("", " " * self._indent), ("bold", shown(scene.headline))]
        line: Line = [("", " " * self._indent)]
        if scene.counter is not None:
            line.append(("bold", f"Mines {scene.counter}  "))
        if scene.clock:
            style = "bold reverse ansired" if scene.warning else "bold"
            line += [(style, f"Time {scene.clock}"), ("", "  ")]
        place = f"{mc.cell_name(scene.cursor)}  " if scene.cursor else ""
        return [*line, ("", place + shown(scene.title))]

    def _key_bar(self, most_lines: int, height: int) -> list[Line]:
        """The page's buttons by their keys. Where they do not all fit, the last two stay."""
        scene = self._scene
        offered = [each for each in (*scene.tools, *scene.buttons) if each.enabled]
        words = {each.id: each.label.lower().rstrip(".") for each in offered}
        if scene.slider:
            words |= {id: word for id, word in _STEPS.items() if id in words}
        if scene.page is Page.GAME and "hint" in [each.id for each in scene.buttons]:
            words = dict(_IN_PLAY)
        if any(each.label == "Hint" and each.strong for each in offered):
            words["hint"] = "more"
        if not scene.fields:
            words |= {"help": "help", "quit": "quit"}
        items = [(key_for(id, scene.page), word, id) for id, word in words.items()]
        if scene.page is Page.ANALYSIS:
            items[:0] = [("0-8 .", "write", "select"), ("f", "flag", "flag")]
        if scene.page is Page.RECORDS and len(scene.tools) > 1:
            items[:0] = [("right", "next level", "next")]
        items = [item for item in items if item[0]]
        # The items stand further apart where that costs no line.
        tight = sum(len(key + word) + 2 for key, word, _ in items)
        room = self._words_width
        gap = " " if tight // room < (tight + len(items)) // room else "  "
        while height > 1:
            lines: list[Line] = []
            spots = []
            for key, word, id in items:
                item = [("bold", key), ("", shown(f" {word}{gap}"))]
                if not lines or length(lines[-1] + item) > self._indent + room + len(gap):
                    lines.append([("", " " * self._indent)])
                columns = range(length(lines[-1]), length(lines[-1] + item))
                spots.append(Spot(len(lines), columns, id))
                lines[-1] += item
            if len(lines) <= most_lines or len(items) <= 2:
                self.spots += [each._replace(y=height - 1 - len(lines) + each.y) for each in spots]
                return lines[-most_lines:]
            del items[-3]
        return []

    def _add_words(self, text: str, most: int) -> None:
        lines = wrapped(text, self._words_width, most)
        self.lines += [[("", " " * self._indent), *line] for line in lines]

    def _add_board(self, board: Board, room: int) -> None:
        scene = self._scene
        assert scene.view is not None
        text = "\n".join(
            [f"{scene.lead} {scene.message}".strip(), "   ".join(map(str, scene.figures))]
        )
        most = max(room // 2, room - scene.view.height - 1)
        words = len(wrapped(text, self._words_width, most))
        has_room = room - scene.view.height > max(words, _HELD_LINES) + 2
        roomy = self._is_large or (has_room and scene.page is not Page.GAME)
        # Lines are held ready for words, so that they seldom move the board.
        held = 0 if room <= 8 else _HELD_LINES if roomy else 2
        below = max(words + roomy, held) + (scene.slider is not None)
        self.lines += board.lines(scene, len(self.lines), self.width, room - below, roomy=roomy)
        self.cursor = scene.cursor and board.place_of(scene.cursor)
        self.lines += [[]] * roomy
        if scene.slider:
            self._add_slider(scene.slider)
        self._add_words(text, words)

    def _add_slider(self, slider: Slider) -> None:
        last = max(self._words_width - 1, 1)
        line = [("", shown("─"))] * (last + 1)
        for step, moment in slider.moments:
            line[last * step // max(slider.steps, 1)] = _MOMENTS[moment]
        here = last * slider.step // max(slider.steps, 1)
        line[here] = "reverse bold", line[here][1].replace(shown("─"), shown("┼"))
        for x in range(last + 1):
            step, at = round(slider.steps * x / last), self._indent + x
            self.spots.append(Spot(len(self.lines), range(at, at + 1), "seek", step))
        self.lines.append([("", " " * self._indent), *line])

    def _add_list(self, room: int) -> None:
        scene, indent = self._scene, " " * self._indent
        table = [scene.columns, *(row.cells for row in scene.rows)][not scene.columns :]
        widths = [max(map(len, column)) + 2 for column in zip(*table, strict=True)]

        def text(cells: tuple[str, ...]) -> str:
            return shown("".join(map(str.ljust, cells, widths)))

        def row_text(place: int, row: Row) -> str:
            if scene.page is Page.HELP:
                return text((row.cells[0], row.cells[1][:1].lower() + row.cells[1][1:]))
            return f"{place + 1}  " * (scene.page is Page.LEVELS) + text(row.cells)

        if scene.columns:
            self.lines.append([("", f"{indent}  "), ("bold", text(scene.columns))])
            room -= 1
        entries: list[tuple[Line, int | None]] = []
        for place, row in enumerate(scene.rows):
            if row.section and (not place or row.section != scene.rows[place - 1].section):
                entries.append(([("", indent), ("bold", row.section)], None))
            style, sign = ("reverse", ">") if place == scene.selected else ("", " ")
            entries.append(([("", indent), (style, f"{sign} {row_text(place, row)}")], place))
        places = [place for _, place in entries]
        cut = len(entries) > room > 2
        at = places.index(scene.selected) if scene.selected in places else None
        visible = span_showing(self.scroll, max(room - cut, 1), len(entries), at)
        self.scroll = visible.start
        for line, which in entries[visible.start : visible.stop]:
            if which is not None:
                self.spots.append(Spot(len(self.lines), range(self.width), "pick", which))
            if which == scene.selected:
                self.cursor = self._indent, len(self.lines)
            self.lines.append(line)
        if cut:
            up = more("▲", visible.start, 2)
            self.lines.append([("", indent), *up, *more("▼", len(entries) - visible.stop, 2)])

    def _add_form(self) -> None:
        scene = self._scene
        left = max((len(field.label) for field in scene.fields), default=0) + 2
        for place, field in enumerate(scene.fields):
            label = f"{' ' * self._indent}{field.label:{left}}"
            text = shown(field.text[-max(self.width - len(label) - 1, 1) :])
            if place == scene.selected:
                self.cursor = len(label) + len(text), len(self.lines)
            self.lines.append([("", label), ("underline", f"{text:10}")])
            problem = wrapped(field.problem, self.width - self._indent - 2)
            self.lines += [[("bold ansired", f"{' ' * self._indent}  {x[0][1]}")] for x in problem]
