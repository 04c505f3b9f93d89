"""Turns of phrase that the pages share."""

import re
from collections.abc import Mapping

from minecore._core import Cell, View, cell_name, printable, sentence
from minecore.pictures import Role

# What each mark means, for someone who cannot see it.
_MARK_NAMES = {
    Role.NUMBER: "Numbers",
    Role.GROUP: "The shaded cells are",
    Role.OTHER_GROUP: "The other shaded cells are",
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


def speak_with_marks(words: str, view: View, marks: Mapping[Cell, Role]) -> str:
    """Words that point at marks, for someone who cannot see them: it names the marked cells.

    >>> speak_with_marks("The ringed 1 needs it.", View.from_text("1.", 1), {(0, 0): Role.NUMBER})
    'The 1 needs it. Numbers: the 1 at row 1 column 1.'
    """
    sentences = [words.replace("ringed ", "")]
    for role, name in _MARK_NAMES.items():
        if cells := sorted(cell for cell, roles in marks.items() if role in roles):
            named = (
                f"the {view[cell]} at " * (role is Role.NUMBER) + speak_cell(cell)
                for cell in cells[:_MOST_SPOKEN]
            )
            more = f", and {len(cells) - _MOST_SPOKEN:,} more" * (len(cells) > _MOST_SPOKEN)
            sentences.append(f"{name}: {', '.join(named)}{more}.")
    return joined(*sentences)


def error_words(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror and error.filename:
        return printable(f"{error.filename}: {error.strerror}.")
    text = str(error)
    starts_with_file_name = {".", "/", "\\"} & set(text.partition(" ")[0])
    return printable(f"{text}.") if starts_with_file_name else sentence(text)
