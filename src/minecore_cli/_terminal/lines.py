"""Lines of styled text, in the characters that this terminal can show, and writing them to it.

prompt_toolkit's own renderer copies and compares every character at every key, so its cost would
follow the size of the visible board. `LineWriter` compares whole lines first, and writes only the
pieces that differ: a line that has not changed costs one comparison.
"""

import textwrap
from functools import cache, partial
from typing import TypeAlias

from prompt_toolkit.output import ColorDepth, Output
from prompt_toolkit.styles import Attrs, Style

from .._screen import can_show

# Pieces of text, each with its style.
Line: TypeAlias = list[tuple[str, str]]

_IN_ASCII = dict(zip("■⚑·●✗✓▒░▓◀▶▲▼─┼×«»", "#F.*!+%:&<>^v-+x<>", strict=True))
_TO_ASCII = str.maketrans(_IN_ASCII)


@cache
def is_plain() -> bool:
    return not can_show("".join(_IN_ASCII))


def shown(text: str) -> str:
    """The text in ASCII, if that is all the terminal has. Call it after wrapping."""
    text = text.replace("\N{NO-BREAK SPACE}", " ")
    return text.translate(_TO_ASCII).encode("ascii", "replace").decode() if is_plain() else text


def wrapped(text: str, width: int, most: int | None = None) -> list[Line]:
    """Text that needs more than `most` lines ends in dots."""
    wrap = partial(textwrap.wrap, width=max(width, 1), break_on_hyphens=False)
    lines = [line for paragraph in text.split("\n") for line in wrap(paragraph)]
    if most is not None and len(lines) > most:
        lines = lines[:most]
        lines[-1:] = [f"{line[: width - 3]}..." for line in lines[-1:]]
    return [[("", shown(line))] for line in lines]


def length(line: Line) -> int:
    return sum(len(text) for _, text in line)


def span_showing(first: int, room: int, size: int, at: int | None, margin: int = 2) -> range:
    """The part of `size` things that fits the room: from `first`, or near it to show `at`."""
    if at is not None:
        margin = min(margin, (room - 1) // 2)
        first = max(min(first, at - margin), at + margin - room + 1)
    first = max(min(first, size - room), 0)
    return range(first, min(first + room, size))


def more(sign: str, count: int, indent: int) -> Line:
    """The mark on a side that has more rows."""
    return [("bold", shown(f"{' ' * indent}{sign} {count:,} more"))] if count else []


class LineWriter:
    def __init__(self, output: Output, colours: ColorDepth) -> None:
        self._output, self._colours = output, colours
        self._written: list[Line] | None = None

    def forget(self) -> None:
        """The terminal no longer shows what was written."""
        self._written = None

    def write(self, lines: list[Line], width: int) -> None:
        if self._written is None:
            self._output.erase_screen()
            self._written = [[] for _ in lines]
        for y, (new, old) in enumerate(zip(lines, self._written, strict=True)):
            if new != old:
                self._write_line(y, new, old, width)
        self._written = lines

    def _write_line(self, y: int, new: Line, old: Line, width: int) -> None:
        output = self._output
        # Where the next piece belongs, and where the terminal would put it, in which style.
        x, pen, pen_style = 0, None, None
        # Once two pieces differ in length, all that follows has moved.
        in_step = True
        for piece, before in zip(new, [*old, *[("", "")] * len(new)], strict=False):
            style, text = piece
            in_step = in_step and len(text) == len(before[1])
            if (piece != before or not in_step) and x < width:
                if pen != x:
                    output.cursor_goto(y + 1, x + 1)
                if pen_style != style:
                    output.set_attributes(_attributes(style), self._colours)
                output.write(text[: width - x])
                pen, pen_style = x + len(text), style
            x += len(text)
        output.reset_attributes()
        if x < min(length(old), width):
            output.cursor_goto(y + 1, x + 1)
            output.erase_end_of_line()


@cache
def _attributes(style: str) -> Attrs:
    return Style([]).get_attrs_for_style_str(style)
