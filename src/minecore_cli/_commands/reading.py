"""What the commands that read a file share: their options, and saying how the file was read."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext

import click

import minecore as mc
from minecore.formats import Reading

from .._screen import is_terminal
from .common import tell, working

_MOST_SHOWN = 200


def position_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command `mines`, `hidden` and `whole`, as the readers take them."""
    mines = click.option(
        "--mines", type=click.IntRange(0), metavar="M", help="The board's total of mines."
    )
    hidden = click.option(
        "--hidden", metavar="SYMBOL", help="The symbol for a hidden cell, if that is in doubt."
    )
    whole = click.option(
        "--whole/--part",
        default=None,
        help="This is all of the board; or it may go on at every side.",
    )
    return mines(hidden(whole(command)))


@contextmanager
def working_on(file: str, label: str) -> Iterator[list[str]]:
    """Show progress, and afterwards the notes that were added to the list, even if work failed."""
    notes: list[str] = []
    is_being_typed = file == "-" and is_terminal(sys.stdin)
    try:
        with nullcontext() if is_being_typed else working(label):
            yield notes
    finally:
        for note in notes:
            tell(note)


def about(file: str, *notes: str) -> list[str]:
    return [f"{'standard input' if file == '-' else file}: {note}" for note in notes]


def how_it_was_read(file: str, reading: Reading) -> list[str]:
    """The reading's notes and open sides. A picture's rows come too, for the user to check."""
    notes = about(file, *reading.notes)
    if reading.format == "picture":
        notes += _as_read(file, reading)
    if reading.open_sides:
        sides = ", ".join(reading.open_sides)
        notes += about(file, f"the board may go on at the {sides}; --whole says that it does not")
    return notes


@contextmanager
def showing_if_refused(file: str, reading: Reading, notes: list[str]) -> Iterator[None]:
    """Add a typed position's rows to the notes if it is impossible, since it may be misread."""
    try:
        yield
    except mc.InvalidValueError:
        if reading.format == "text":
            notes += _as_read(file, reading)
        raise


def _as_read(file: str, reading: Reading) -> list[str]:
    doubts = ", with the cells in doubt in brackets" if reading.doubtful else ""
    size = f"{len(reading.rows)} x {len(reading.rows[0])}"
    rows = (
        "".join(
            f"[{symbol}]" if (row, column) in reading.doubtful else f" {symbol} "
            for column, symbol in enumerate(symbols)
        ).rstrip()
        for row, symbols in enumerate(each[:_MOST_SHOWN] for each in reading.rows[:_MOST_SHOWN])
    )
    if max(len(reading.rows), len(reading.rows[0])) > _MOST_SHOWN:
        doubts += ", of which this is the top left"
    return [*about(file, f"read as this {size} position{doubts}:"), *rows]


def is_same_file(source: str, target: str) -> bool:
    are_files = all(name != "-" and os.path.exists(name) for name in (source, target))
    return are_files and os.path.samefile(source, target)
