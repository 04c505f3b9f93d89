"""Asking a question until the answer will do."""

import sys
from collections.abc import Callable
from typing import TypeVar

import click

import minecore as mc

from ._screen import is_terminal

_T = TypeVar("_T")
_LONGEST_ANSWER = 10_000


def ask(question: str, read: Callable[[str], _T], refuse: Callable[[str], None]) -> _T:
    """`read` gets the answer trimmed and in lower case, and raises `ValueError` to refuse it."""
    while True:
        try:
            return read(answer_to(question))
        except ValueError as error:
            refuse(mc.printable(str(error)))


def answer_to(question: str) -> str:
    """Blank lines are passed over. Raises `EOFError` at the end of input."""
    typed = is_terminal(sys.stdin)
    click.echo(question, nl=False)
    while line := sys.stdin.readline(_LONGEST_ANSWER) if sys.stdin else "":
        if answer := line.strip().lower():
            if not (typed and is_terminal(sys.stdout)):
                click.echo()  # No echo of the Enter key has ended the line.
            return answer
        if typed:
            click.echo(question, nl=False)
    raise EOFError


def whole_number(answer: str) -> int:
    if len(answer) > 30 or not answer.removeprefix("-").removeprefix("+").isdecimal():
        raise ValueError(f"{answer[:30]!r} is not a whole number that fits here")
    return int(answer)
