"""What the commands that read a position share."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import TYPE_CHECKING

import click

import minecore as mc

from .._screen import is_terminal
from .common import tell, working

if TYPE_CHECKING:
    from minecore.formats import Reading

_MOST_SHOWN = 200

mines_option = click.option(
    "--mines", type=click.IntRange(0), metavar="M", help="The board's total of mines."
)
hidden_option = click.option(
    "--hidden", metavar="SYMBOL", help="The symbol for a hidden cell, if that is in doubt."
)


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


def about(file: str, notes: tuple[str, ...]) -> list[str]:
    return [f"{'standard input' if file == '-' else file}: {note}" for note in notes]


def how_it_was_read(file: str, reading: "Reading") -> list[str]:
    """The reading's notes. Those of a picture end with its rows, for the user to check."""
    rows = _as_read(file, reading) if reading.format == "picture" else []
    return about(file, reading.notes) + rows


@contextmanager
def showing_if_impossible(file: str, reading: "Reading", notes: list[str]) -> Iterator[None]:
    """Add a typed position's rows to the notes if it is refused, since it may be misread."""
    try:
        yield
    except mc.InvalidValueError as error:
        from minecore.solver import ImpossiblePositionError

        is_at_fault = reading.mines is not None or isinstance(error, ImpossiblePositionError)
        if reading.format == "text" and is_at_fault:
            notes += _as_read(file, reading)
        raise


def _as_read(file: str, reading: "Reading") -> list[str]:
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
    return [*about(file, (f"read as this {size} position{doubts}:",)), *rows]


def is_same_file(source: str, target: str) -> bool:
    are_files = all(name != "-" and os.path.exists(name) for name in (source, target))
    return are_files and os.path.samefile(source, target)
