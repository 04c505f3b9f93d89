"""A list in columns, which scrolls."""

from collections.abc import Callable
from functools import partial
from itertools import accumulate, groupby, zip_longest

from minecore.presenter import Row

from .box import Box
from .controls import first_showing, scroll_bar, span
from .surface import Hotspot, Surface

# A line's height, in lines of text.
PITCH = 1.9


class Table:
    def __init__(self, surface: Surface, layer: str, pick: Callable[[int], object]) -> None:
        self._surface, self._layer, self._pick = surface, layer, pick
        self._first = 0
        self._rows: tuple[Row, ...] = ()
        self._selected: int | None = None

    def scroll(self, lines: int) -> None:
        self._first += lines

    def draw(
        self, area: Box, columns: tuple[str, ...], rows: tuple[Row, ...], selected: int | None
    ) -> None:
        surface, pitch = self._surface, self._surface.units(PITCH)
        body = area.inset(top=pitch if columns else 0)
        # A section's heading, or a row's number.
        lines: list[str | int] = []
        for section, numbers in groupby(range(len(rows)), lambda number: rows[number].section):
            lines += [*filter(None, [section]), *numbers]
        visible = span(self._first if rows == self._rows else 0, body.height // pitch, len(lines))
        if selected in lines and (rows, selected) != (self._rows, self._selected):
            visible = span(first_showing(visible, lines.index(selected)), len(visible), len(lines))
        self._first, self._rows, self._selected = visible.start, rows, selected
        if not surface.begin(self._layer, area, columns, rows, selected, visible):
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
                surface.add_hotspot(Hotspot(box, partial(self._pick, line)))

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
