"""Lines of styled text, in the characters that this terminal can show."""

import textwrap
from functools import cache, partial
from typing import TypeAlias

from .._screen import can_show

# Pieces of text, each with its style.
Line: TypeAlias = list[tuple[str, str]]

_IN_ASCII = dict(zip("■⚑·●✗✓▒░▓◀▶▲▼─┼×«»", "#F.*!+%:&<>^v-+x<>", strict=True))
_TO_ASCII = str.maketrans(_IN_ASCII)


@cache
def is_plain() -> bool:
    return not can_show("".join(_IN_ASCII))


def shown(text: str) -> str:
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
