"""Turns of phrase that the pages share."""

import re
from collections.abc import Mapping

from minecore._core import Cell, cell_name, printable, sentence
from minecore.pictures import Role

# What each mark means, for someone who cannot see it.
_MARK_NAMES = {
    Role.NUMBER: "Ringed",
    Role.GROUP: "Shaded",
    Role.OTHER_GROUP: "Shaded the other way",
    Role.SAFE: "Safe",
    Role.MINE: "Mines",
    Role.GUESS: "The best guess",
    Role.MOVE: "Marked",
    Role.FAULT: "Warning sign",
}
_MOST_SPOKEN = 8


def joined(*sentences: str | None) -> str:
    return " ".join(filter(None, sentences))


def unbroken(text: str) -> str:
    return text.replace(" ", "\N{NO-BREAK SPACE}")


def in_seconds(seconds: float) -> str:
    return unbroken(f"{seconds:.2f} s")


def with_times_unbroken(text: str) -> str:
    return re.sub(r"\d s\b", lambda time: unbroken(time[0]), text)


def name_cell(cell: Cell) -> str:
    return unbroken(cell_name(cell))


def speak_cell(cell: Cell) -> str:
    return f"row {cell[0] + 1} column {cell[1] + 1}"


def speak_marks(marks: Mapping[Cell, Role]) -> str:
    """Where the marks are, as in "Ringed: row 2 column 1. Safe: row 1 column 3." """
    sentences = []
    for role, name in _MARK_NAMES.items():
        if cells := sorted(cell for cell, roles in marks.items() if role in roles):
            more = f", and {len(cells) - _MOST_SPOKEN:,} more" * (len(cells) > _MOST_SPOKEN)
            sentences.append(f"{name}: {', '.join(map(speak_cell, cells[:_MOST_SPOKEN]))}{more}.")
    return joined(*sentences)


def error_words(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror and error.filename:
        return printable(f"{error.filename}: {error.strerror}.")
    text = str(error)
    starts_with_file_name = {".", "/", "\\"} & set(text.partition(" ")[0])
    return printable(f"{text}.") if starts_with_file_name else sentence(text)
