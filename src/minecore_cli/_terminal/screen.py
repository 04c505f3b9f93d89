"""Laying out one screenful: a header, a board or a list or a form, words, and a bar of keys."""

from itertools import groupby, zip_longest
from typing import NamedTuple, TypeAlias

import minecore as mc
from minecore.presenter import Command, Scene, Slider

from .board import BoardLines
from .lines import Line, length, more, shown, span_showing, wrapped

# From this size, the words keep to a column in the middle.
_LARGE_WIDTH, _WORDS_WIDTH = 100, 80
# The lines below a board that are held ready for words and keys, so that these seldom move it.
_FEWEST_HELD, _MOST_HELD = 3, 7
_MOMENTS = {"forced": ("bold", "?"), "needless": ("bold ansiyellow", "!"), "loss": ("ansired", "X")}
# A command, and the text that shows it.
_Item: TypeAlias = tuple[Command, Line]


class Target(NamedTuple):
    """A click on these columns of line `y` runs a command."""

    y: int
    columns: range
    command: str
    value: object = None


class Screen:
    """The `lines` to show, where the `cursor` is among them, and the `targets` to click."""

    def __init__(
        self, scene: Scene, board: BoardLines, width: int, height: int, scroll: int
    ) -> None:
        """`scroll` is the first line of a list that the screen before showed."""
        self._scene, self.width, self.scroll = scene, width, scroll
        self._indent = (width - _WORDS_WIDTH) // 2 if width >= _LARGE_WIDTH else 0
        self._words_width = width - 2 * self._indent
        self.cursor: tuple[int, int] | None = None
        self.targets: list[Target] = []
        self.lines: list[Line] = []
        if height > 2:
            self._add(self._header())
        bar = self._key_bar(3 if height > 20 else 2 if height > 12 else 1 if height > 1 else 0)
        end = height - len(bar)
        if scene.view is not None:
            self._add_board(board, scene.view, end - len(self.lines), len(bar))
        else:
            self._add_choice()
            self._add_words(self._words(lead=""), (end - len(self.lines)) // 2)
            self.lines += [[]] * (end > 9)
            self._add_form()
            self._add_list(end - len(self.lines))
        self.lines = [*self.lines, *[[]] * height][:end]
        self.targets = [target for target in self.targets if target.y < end]
        for items in bar:
            self._add_items(items)

    def _add(self, line: Line) -> None:
        self.lines.append([("", " " * self._indent), *line])

    def _add_items(self, items: list[_Item]) -> None:
        """A line of things to click."""
        x = self._indent
        for command, item in items:
            columns = range(x, x := x + length(item))
            self.targets.append(Target(len(self.lines), columns, command.id, command.value))
        self._add([piece for _, item in items for piece in item])

    def _header(self) -> Line:
        scene = self._scene
        if scene.view is None:
            return [("bold", shown(scene.headline))]
        line: Line = []
        if scene.counter is not None:
            line.append(("bold", f"Mines {scene.counter}  "))
        if scene.clock:
            style = "bold reverse ansired" if scene.warning else "bold"
            line += [(style, f"Time {scene.clock}"), ("", "  ")]
        place = f"{mc.cell_name(scene.cursor)}  " if scene.cursor else ""
        return [*line, ("", place + shown(scene.title))]

    def _key_bar(self, most_lines: int) -> list[list[_Item]]:
        """What the keys do now. Where they do not all fit, the last two stay: help and quit."""
        scene = self._scene
        table = {each.id: each for each in scene.commands}
        always = [] if scene.fields else [table["help"], table["quit"]]
        offered = *scene.shortcuts, *scene.tools, *scene.buttons, *always
        # A button may bear a mere sign, such as «, which says little beside a key.
        commands = [
            each if any(map(str.isalnum, each.label)) else table[each.id]
            for each in offered
            if each.enabled and each.keys and not each.choice
        ]
        lines = self._wrapped_keys(commands, "  ")
        if len(lines) > most_lines:
            lines = self._wrapped_keys(commands, " ")
        while len(lines) > most_lines and len(commands) > 2:
            del commands[-3]
            lines = self._wrapped_keys(commands, " ")
        return lines[max(len(lines) - most_lines, 0) :]

    def _wrapped_keys(self, commands: list[Command], gap: str) -> list[list[_Item]]:
        lines: list[list[_Item]] = []
        room = 0
        for command in commands:
            key = command.keys.partition(", ")[0].lower()
            word = "help" if command.id == "help" else shown(command.label.lower().rstrip("."))
            item = [("bold", key), ("", " "), ("reverse" if command.on else "", word), ("", gap)]
            if length(item) > room:
                lines.append([])
                room = self._words_width + len(gap)
            lines[-1].append((command, item))
            room -= length(item)
        return lines

    def _add_choice(self) -> None:
        """The tools of which one is chosen, from as far left as lets that one show."""
        items: list[_Item] = []
        for tool in self._scene.tools:
            style, form = ("reverse", "[{}]") if tool.on else ("", " {} ")
            if tool.choice:
                items.append((tool, [(style, shown(form.format(tool.label)))]))
        chosen = next((place for place, (tool, _) in enumerate(items) if tool.on), 0)
        while chosen and sum(length(item) for _, item in items[: chosen + 2]) > self._words_width:
            items, chosen = items[1:], chosen - 1
        if items:
            self._add_items(items)

    def _words(self, *, lead: str) -> str:
        scene = self._scene
        return f"{lead} {scene.message}".strip() + "\n" + "   ".join(map(str, scene.figures))

    def _add_words(self, text: str, most: int) -> None:
        for line in wrapped(text, self._words_width, most):
            self._add(line)

    def _add_board(self, board: BoardLines, view: mc.View, room: int, bar: int) -> None:
        """The board has the `room` that the words leave. Below that are `bar` lines of keys."""
        scene, text = self._scene, self._words(lead=self._scene.lead)
        room -= scene.slider is not None
        # The ruler takes a line, and open sides two.
        spare = room - view.height - 1 - 2 * bool(scene.open_sides)
        words = len(wrapped(text, self._words_width, max(room // 2, spare)))
        held = max(min(spare + bar, _MOST_HELD), _FEWEST_HELD) - bar if room > 8 else 0
        end = len(self.lines) + room
        self.lines += board.lines(scene, view, len(self.lines), self.width, room - max(words, held))
        self.cursor = scene.cursor and board.place_of(scene.cursor)
        self.lines += [[]] * (len(self.lines) + words < end)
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
            self.targets.append(Target(len(self.lines), range(at, at + 1), "seek", step))
        self._add(line)

    def _add_list(self, room: int) -> None:
        scene = self._scene
        table = [scene.columns, *(row.cells for row in scene.rows)]
        widths = [max(map(len, column)) + 2 for column in zip_longest(*table, fillvalue="")]

        def text(cells: tuple[str, ...]) -> str:
            return shown("".join(map(str.ljust, cells, widths)))

        if scene.columns:
            self._add([("bold", f"  {text(scene.columns)}")])
            room -= 1
        # Each line, and which row it is, unless it is a section's heading.
        entries: list[tuple[Line, int | None]] = []
        for section, rows in groupby(enumerate(scene.rows), lambda each: each[1].section):
            entries += [([("bold", shown(section))], None)] * bool(section)
            for place, row in rows:
                style, sign = ("reverse", ">") if place == scene.selected else ("", " ")
                key = row.key and f"{row.key}  "
                entries.append(([(style, f"{sign} {key}{text(row.cells)}")], place))
        places = [place for _, place in entries]
        cut = len(entries) > room > 2
        at = places.index(scene.selected) if scene.selected in places else None
        visible = span_showing(self.scroll, max(room - cut, 1), len(entries), at)
        self.scroll = visible.start
        for line, which in entries[visible.start : visible.stop]:
            if which is not None:
                self.targets.append(Target(len(self.lines), range(self.width), "pick", which))
            if which == scene.selected:
                self.cursor = self._indent, len(self.lines)
            self._add(line)
        if cut:
            self._add(more("▲", visible.start, 2) + more("▼", len(entries) - visible.stop, 2))

    def _add_form(self) -> None:
        scene = self._scene
        left = max((len(field.label) for field in scene.fields), default=0) + 2
        for place, field in enumerate(scene.fields):
            label = f"{' ' * self._indent}{field.label:{left}}"
            text = shown(field.text[-max(self.width - len(label) - 1, 1) :])
            if place == scene.selected:
                self.cursor = len(label) + len(text), len(self.lines)
            self.lines.append([("", label), ("underline", f"{text:10}")])
            for ((_, problem),) in wrapped(field.problem, self._words_width - 2):
                self._add([("bold ansired", f"  {problem}")])
