"""Turns of phrase that every layer shares."""

from .errors import printable


def sentence(cause: object) -> str:
    """An error or a reason as a sentence that is safe to show."""
    text = printable(str(cause))
    return f"{text[:1].upper()}{text[1:]}{'' if text.endswith(('.', '!', '?')) else '.'}"


def minutes(seconds: float) -> str:
    """A time as m:ss."""
    return "{}:{:02}".format(*divmod(int(seconds), 60))
