"""What can be clicked or dragged: buttons, a bar of tools, scroll bars, a table and a slider."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import partial
from itertools import accumulate, groupby, zip_longest
from typing import Protocol

from minecore.presenter import Command, Row, Slider

from .surface import Box, Hotspot, Surface

# In lines of text.
SLIDER_HEIGHT = 3.2
_BUTTON_HEIGHT, _GAP, _ROW_HEIGHT = 2, 0.35, 1.7
# The places in a row of buttons. A sign takes one, and a word half of them, or all.
_PLACES = 6
_MOST_LINES_OF_TOOLS = 3
# Each kind of moment: its name, its colour in the palette, and its outline about the origin.
_SIGNS: dict[str, tuple[str, str, list[tuple[float, float]]]] = {
    "forced": ("forced guess", "accent", [(0, -1), (1, 0), (0, 1), (-1, 0)]),
    "needless": ("needless guess", "warning", [(-1, -0.8), (1, -0.8), (0, 1)]),
    "loss": ("loss", "danger", [(-0.8, -0.8), (0.8, -0.8), (0.8, 0.8), (-0.8, 0.8)]),
}


class Run(Protocol):
    """Carries out one of the presenter's commands."""

    def __call__(self, command: str, value: object = None) -> None: ...


def buttons(surface: Surface, layer: str, area: Box, commands: Sequence[Command], run: Run) -> int:
    """Draw rows of buttons at the foot of the panel's `area`, and return their top."""
    gap, height = surface.units(_GAP), surface.units(_BUTTON_HEIGHT)
    rows: list[dict[Command, int]] = []
    for command in commands:
        is_word = any(map(str.isalpha, command.label))
        is_long = surface.width_of(command.label) > area.width // 2 - 2 * gap
        places = _PLACES if is_long else _PLACES // 2 if is_word else 1
        if not rows or sum(rows[-1].values()) + places > _PLACES:
            rows.append({})
        rows[-1][command] = places
    top = area.bottom - len(rows) * (height + gap) + gap
    if surface.begin(layer, area, commands):
        for number, row in enumerate(rows):
            y, pitch = top + number * (height + gap), (area.width + gap) / sum(row.values())
            x = float(area.x)
            for command, places in row.items():
                box = Box(round(x), y, round(x + places * pitch) - round(x) - gap, height)
                _button(surface, box, command, run, in_panel=True)
                x += places * pitch
    return top


class Toolbar:
    """A page's tools in centred lines, where a choice of one stands apart from the others.

    Of many lines, only those next to the chosen tool show, so that choosing leads on to the rest.
    """

    def __init__(self, surface: Surface, tools: Sequence[Command], width: int) -> None:
        self._surface, self._tools, self._gap = surface, tools, surface.units(_GAP)
        self._pitch = surface.units(_BUTTON_HEIGHT) + self._gap
        lines: list[dict[Command, int]] = []
        for _, group in groupby(tools, lambda tool: tool.choice):
            widths = {
                tool: max(surface.width_of(tool.label) + surface.units(1.4), self._pitch)
                for tool in group
            }
            lines += _even_lines(widths, width)
        chosen = next((n for n, line in enumerate(lines) if any(tool.on for tool in line)), 0)
        self._lines = [lines[n] for n in span(chosen - 1, _MOST_LINES_OF_TOOLS, len(lines))]
        self.height = len(self._lines) * self._pitch

    def draw(self, middle: int, top: int, run: Run) -> None:
        if not self._surface.begin("tools", middle, top, self._tools, tuple(map(len, self._lines))):
            return
        for number, line in enumerate(self._lines):
            x, y = middle - (sum(line.values()) - self._gap) // 2, top + number * self._pitch
            for tool, width in line.items():
                box = Box(x, y, width - self._gap, self._pitch - self._gap)
                _button(self._surface, box, tool, run, in_panel=False)
                x += width


def _even_lines(widths: dict[Command, int], room: int) -> list[dict[Command, int]]:
    """As few lines as fit, and about equally long, so that no tool is left alone on the last."""

    def filled(limit: int) -> list[dict[Command, int]]:
        lines: list[dict[Command, int]] = []
        for tool, width in widths.items():
            if not lines or sum(lines[-1].values()) + width > limit:
                lines.append({})
            lines[-1][tool] = width
        return lines

    fewest = len(filled(room))
    return filled(bisect_left(range(room), True, key=lambda limit: len(filled(limit)) <= fewest))


def _button(surface: Surface, box: Box, command: Command, run: Run, *, in_panel: bool) -> None:
    palette = surface.palette
    usual, behind = (palette.button, palette.card) if in_panel else (palette.card, palette.page)
    if not command.enabled:
        fill, ink = usual, palette.disabled
    elif command.strong:
        fill, ink = palette.accent, palette.on_accent
    elif command.on:
        fill, ink = palette.text, palette.card
    else:
        fill, ink = palette.hover if box == surface.hovered else usual, palette.text
    surface.panel(box, fill, behind)
    surface.text(box.centre, command.label, "body", ink)
    if command.enabled:
        surface.add_hotspot(Hotspot(box, partial(run, command.id, command.value)))


def scroll_bar(
    surface: Surface, track: Box, visible: range, total: int, scroll_to: Callable[[int], object]
) -> None:
    """Upright or lying, as `track` is. There is none if all is visible."""
    if len(visible) >= total:
        return
    upright = track.height > track.width
    thickness, length = sorted((track.width, track.height))
    thumb = max(length * len(visible) // total, 2 * thickness)
    before = (length - thumb) * visible.start // (total - len(visible))
    after = length - thumb - before

    def drag(x: int, y: int) -> None:
        along = y - track.y if upright else x - track.x
        scroll_to(along * total // length - len(visible) // 2)

    palette = surface.palette
    box = track.inset(top=before, bottom=after) if upright else track.inset(before, right=after)
    surface.panel(track, palette.hover)
    surface.panel(box, palette.accent, palette.hover)
    surface.add_hotspot(Hotspot(track, drag=drag))


class Table:
    """A list in columns, which scrolls."""

    def __init__(self, surface: Surface, run: Run) -> None:
        self._surface, self._run = surface, run
        self._first = 0
        self._rows: tuple[Row, ...] = ()
        self._selected: int | None = None

    def scroll(self, lines: int) -> None:
        self._first += lines

    def draw(
        self, area: Box, columns: tuple[str, ...], rows: tuple[Row, ...], selected: int | None
    ) -> None:
        surface, pitch = self._surface, self._surface.units(_ROW_HEIGHT)
        body = area.inset(top=pitch if columns else 0)
        # A section's heading, or a row's number.
        lines: list[str | int] = []
        for section, numbers in groupby(range(len(rows)), lambda number: rows[number].section):
            lines += [*filter(None, [section]), *numbers]
        visible = span(self._first if rows == self._rows else 0, body.height // pitch, len(lines))
        if selected in lines and (rows, selected) != (self._rows, self._selected):
            visible = span(first_showing(visible, lines.index(selected)), len(visible), len(lines))
        self._first, self._rows, self._selected = visible.start, rows, selected
        if not surface.begin("table", area, columns, rows, selected, visible):
            return

        if len(visible) < len(lines):
            track = body.inset(left=body.width - surface.units(0.7))
            scroll_bar(surface, track, visible, len(lines), partial(setattr, self, "_first"))
            body = body.inset(right=surface.unit)
        palette = surface.palette
        write = self._writer([columns, *(row.cells for row in rows)], body)
        write(columns, area.y + pitch // 2, palette.faint)
        for place, line in enumerate(lines[visible.start : visible.stop]):
            box = Box(body.x, body.y + place * pitch, body.width, pitch - surface.units(0.15))
            if isinstance(line, str):
                surface.text((box.x, box.y + 0.6 * pitch), line, "bold", palette.faint, "w")
                continue
            usual = palette.hover if box == surface.hovered else palette.card
            surface.panel(box, palette.accent if line == selected else usual)
            ink = palette.text if rows[line].enabled else palette.faint
            write(rows[line].cells, box.centre[1], palette.on_accent if line == selected else ink)
            if rows[line].enabled:
                surface.add_hotspot(Hotspot(box, partial(self._run, "pick", line)))

    def _writer(
        self, lines: list[tuple[str, ...]], body: Box
    ) -> Callable[[tuple[str, ...], int, str], None]:
        """Columns share any spare room. Where there is too little, the widest gives way."""
        surface, gap = self._surface, self._surface.units(0.6)
        columns = list(zip_longest(*lines, fillvalue=""))
        for style in "body", "small":
            widths = [max(surface.width_of(text, style) for text in each) for each in columns]
            if (spare := body.width - sum(widths) - gap * (len(widths) + 1)) >= 0:
                break
        else:
            widths[widths.index(max(widths))] += spare
        step = gap + max(spare, 0) // max(len(widths) - 1, 1)
        starts = list(accumulate((width + step for width in widths), initial=body.x + gap))

        def write(cells: tuple[str, ...], y: int, colour: str) -> None:
            for text, x, width in zip(cells, starts, widths, strict=False):
                while len(text) > 3 and surface.width_of(text, style) > width:
                    text = f"{text[:-4]}..."
                surface.text((x, y), text, style, colour, "w")

        return write


def replay_slider(surface: Surface, slider: Slider, box: Box, run: Run) -> None:
    """A track with a knob, a sign over each guess, and a key to the signs below."""
    palette, units = surface.palette, surface.units
    knob, middle = units(1), box.centre[1]
    left, travel = box.x + knob // 2, max(box.width - knob, 1)

    def place(step: int) -> int:
        return left + travel * step // max(slider.steps, 1)

    def seek(x: int, y: int) -> None:
        # On a long game a pixel is many steps, so a click on a sign goes to exactly its step.
        signs = [step for step, _ in slider.moments if abs(place(step) - x) <= knob // 2]
        if signs and y < middle - knob // 2:
            run("seek", min(signs, key=lambda step: abs(place(step) - x)))
        else:
            run("seek", round((x - left) / travel * slider.steps))

    if surface.begin("moments", box, slider.steps, slider.moments):
        for x, moment in dict.fromkeys((place(step), each) for step, each in slider.moments):
            _sign(surface, x, middle - units(1.05), moment)
        x, y = left, middle + units(1.2)
        for kind, (name, _, _) in _SIGNS.items():
            if any(kind == each for _, each in slider.moments):
                _sign(surface, x, y, kind)
                surface.text((x + units(0.7), y), name, "small", palette.faint, "w")
                x += surface.width_of(name, "small") + units(2.2)
    if surface.begin("slider", box, slider):
        track = Box(box.x, middle - units(0.2), box.width, units(0.4))
        surface.fill(track, palette.disabled)
        surface.fill(track._replace(width=place(slider.step) - box.x), palette.accent)
        thumb = Box(place(slider.step) - knob // 2, middle - knob // 2, knob, knob)
        surface.panel(thumb, palette.accent)
        surface.add_hotspot(Hotspot(box, drag=seek))


def _sign(surface: Surface, x: int, y: int, kind: str) -> None:
    _, colour, outline = _SIGNS[kind]
    reach = 0.42 * surface.unit
    points = [(x + across * reach, y + down * reach) for across, down in outline]
    fill = getattr(surface.palette, colour)
    surface.canvas.create_polygon(points, fill=fill, tags=("moments", kind))


def span(first: int, room: int, total: int) -> range:
    """As many of `total` as there is room for, from as near to `first` as can be."""
    count = min(max(room, 1), total)
    first = min(max(first, 0), total - count)
    return range(first, first + count)


def first_showing(visible: range, wanted: int) -> int:
    """The nearest start from which `wanted` is visible."""
    return max(min(visible.start, wanted), wanted - len(visible) + 1)
