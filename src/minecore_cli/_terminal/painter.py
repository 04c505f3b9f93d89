"""Writing the lines that changed.

prompt_toolkit's own renderer copies and compares every character at every key, so its cost would
follow the size of the visible board. Here a line that has not changed costs one comparison.
"""

from prompt_toolkit import Application
from prompt_toolkit.styles import Attrs, Style

from .screen import Screen
from .text import Line


class Painter:
    def __init__(self) -> None:
        self._shown: list[Line] | None = None
        self._styles: dict[str, Attrs] = {}

    def forget(self) -> None:
        """The terminal no longer shows what was painted."""
        self._shown = None

    def paint(self, app: Application[None], screen: Screen) -> None:
        output = app.output
        output.hide_cursor()
        if self._shown is None:
            output.erase_screen()
            self._shown = [[] for _ in screen.lines]
        for y, (new, old) in enumerate(zip(screen.lines, self._shown, strict=True)):
            if new != old:
                self._paint_line(app, y, new, old, screen.width)
        self._shown = screen.lines
        if screen.cursor is not None:
            # Screen readers follow it even while it is hidden. Shown, it would cover a cell.
            output.cursor_goto(screen.cursor[1] + 1, screen.cursor[0] + 1)
            if screen.is_typing:
                output.show_cursor()
        output.flush()

    def _paint_line(self, app: Application[None], y: int, new: Line, old: Line, width: int) -> None:
        output = app.output
        x, pen, pen_style = 0, None, None
        in_step = True
        for piece, before in zip(new, [*old, *[("", "")] * len(new)], strict=False):
            style, text = piece
            in_step = in_step and len(text) == len(before[1])
            if (piece != before or not in_step) and x < width:
                if pen != x:
                    output.cursor_goto(y + 1, x + 1)
                if pen_style != style:
                    output.set_attributes(self._attributes(style), app.color_depth)
                output.write(text[: width - x])
                pen, pen_style = x + len(text), style
            x += len(text)
        output.reset_attributes()
        if x < min(sum(len(text) for _, text in old), width):
            output.cursor_goto(y + 1, x + 1)
            output.erase_end_of_line()

    def _attributes(self, style: str) -> Attrs:
        if style not in self._styles:
            self._styles[style] = Style([]).get_attrs_for_style_str(style)
        return self._styles[style]
