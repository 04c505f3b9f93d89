"""What the output can show."""

import os
import sys
from typing import TextIO

import click

# The terminal's own colours, which its theme keeps readable on its background.
_NUMBER_COLOURS = dict(
    zip("123456", ["bright_blue", "green", "red", "magenta", "yellow", "cyan"], strict=True)
)


def is_terminal(stream: TextIO | None) -> bool:
    return stream is not None and stream.isatty()


def _is_dumb() -> bool:
    return os.environ.get("TERM", "").lower() in ("dumb", "unknown")


def can_fill_screen() -> bool:
    try:
        # On Windows even NUL is a terminal to `isatty`, but only a real one has a size.
        os.get_terminal_size()
    except (OSError, ValueError):
        return False
    return is_terminal(sys.stdin) and not _is_dumb()


def wants_colour() -> bool:
    """Whether the user does. click leaves colours out by itself where there is no terminal."""
    return not (_is_dumb() or os.environ.get("NO_COLOR"))


def can_show(text: str) -> bool:
    # Python writes UTF-8 in the C locale, but the terminal there may well not read it.
    if os.environ.get("LC_ALL") in ("C", "POSIX"):
        return text.isascii()
    try:
        text.encode(getattr(sys.stdout, "encoding", None) or "ascii")
    except UnicodeEncodeError:
        return False
    return True


def painted(text: str, colour: str | None, background: str | int | None = None) -> str:
    return click.style(text, colour, background) if colour and wants_colour() else text


def painted_number(symbol: str) -> str:
    return painted(symbol, _NUMBER_COLOURS.get(symbol))
