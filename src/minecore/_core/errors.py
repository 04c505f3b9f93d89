"""The errors, the checks of arguments that raise them, and the wording of messages.

A message may quote what a user gave, so quotations are cut short and made safe to print.
"""

import operator
import reprlib


class MinecoreError(Exception):
    """The root of every error that minecore raises on purpose."""


class InvalidValueError(MinecoreError, ValueError):
    """A well-formed value that the game does not allow, such as a cell off the board."""


class FormatError(MinecoreError, ValueError):
    """Text or a file that is malformed."""


def printable(text: str) -> str:
    """Return `text` with its control characters spelled out, so that it is safe to show."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def brief(value: object) -> str:
    """A short `repr` for error messages."""
    if isinstance(value, int) and value.bit_length() > 128:
        return "a huge number"
    return reprlib.repr(value)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def sentence(cause: object) -> str:
    """An error or a reason as a sentence that is safe to show."""
    text = printable(str(cause))
    return f"{text[:1].upper()}{text[1:]}{'' if text.endswith(('.', '!', '?')) else '.'}"


def minutes(seconds: float) -> str:
    """A time as m:ss."""
    return "{}:{:02}".format(*divmod(int(seconds), 60))


def whole_number(value: object, name: str) -> int:
    """Accept `int` and its likes (NumPy's), but not `bool`."""
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be a whole number, not {brief(value)}")
    return operator.index(value)


def require(value: object, kind: type, name: str) -> None:
    if not isinstance(value, kind):
        raise TypeError(f"{name} must be a {kind.__name__}, not {brief(value)}")
