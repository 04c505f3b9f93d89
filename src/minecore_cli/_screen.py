"""What the output can show."""

import os
import sys
from contextlib import suppress
from typing import Any

import click

# The terminal's own colours, which its theme keeps readable on its background.
_NUMBER_COLOURS = dict(
    zip("123456", ["bright_blue", "green", "red", "magenta", "yellow", "cyan"], strict=True)
)


def is_terminal(stream: object) -> bool:
    isatty = getattr(stream, "isatty", None)
    return bool(isatty and isatty()) and not _is_other_device(stream)


def _is_other_device(stream: Any) -> bool:
    """On Windows `isatty` holds for any character device, such as NUL."""
    if sys.platform == "win32":
        import ctypes
        import msvcrt

        with suppress(AttributeError, OSError, ValueError):
            handle = ctypes.c_void_p(msvcrt.get_osfhandle(stream.fileno()))
            return not ctypes.windll.kernel32.GetConsoleMode(handle, ctypes.byref(ctypes.c_ulong()))
    return False


def _is_capable() -> bool:
    return is_terminal(sys.stdout) and os.environ.get("TERM", "").lower() not in ("dumb", "unknown")


def can_fill_screen() -> bool:
    return is_terminal(sys.stdin) and _is_capable()


def wants_colour() -> bool:
    return _is_capable() and not os.environ.get("NO_COLOR")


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
