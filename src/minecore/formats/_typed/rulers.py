"""The numbers or letters that name a printed board's rows and columns."""

from itertools import takewhile
from string import ascii_lowercase

from minecore._core.errors import FormatError

from .lines import Line

# No edge of a board can show 0 1 2 3 or 1 2 3 4, so a count this long is a ruler by itself.
_SURELY_A_RULER = 4


def without_rulers(lines: list[Line]) -> tuple[list[Line], int | None, int]:
    """The lines, the width that a ruler promises, and how many ruled boards there are.

    Of several, as in a console game's transcript, the last is taken.
    """
    tops = [
        at for at, line in enumerate(lines) if _starts_ruled_board(line, lines[at + 1 : at + 3])
    ]
    if tops:
        top, below = lines[tops[-1]], lines[tops[-1] + 1 :]
        rows = takewhile(lambda line: not line.has_word and line.fields != top.fields, below)
        rows_only = [line for line in rows if line.packed.strip("-")]
        return _without_labels(rows_only), _columns_in(top), len(tops)
    rows_only = [line for line in lines if not line.has_word]
    columns = _columns_in(rows_only[0]) if len(rows_only) > 1 else 0
    if columns >= _SURELY_A_RULER or (columns == 3 and rows_only[0].packed.isalpha()):
        return lines[lines.index(rows_only[0]) + 1 :], columns, 1
    if len(rows_only) >= _SURELY_A_RULER and _are_labelled(rows_only):
        return _without_labels(rows_only), None, 1
    return lines, None, 0


def _starts_ruled_board(top: Line, below: list[Line]) -> bool:
    """Whether `top` counts the columns, over a row that has a label before as many cells."""
    columns = _columns_in(top)
    row = next((line for line in below if line.packed.strip("-")), None) if columns else None
    if row is None or len(row.fields) < 2 or row.has_word or not row.fields[0].isalnum():
        return False
    rest = row.after_first_field()
    return columns == len(rest.fields if len(rest.fields) > 1 else rest.packed)


def _columns_in(line: Line) -> int:
    """How many columns the line counts: none, unless it is a ruler."""
    if _count_up(line.fields):
        return len(line.fields)
    return len(line.packed) if _count_up(list(line.packed[:5000])) else 0


def _count_up(labels: list[str]) -> bool:
    """From 0, 1 or A. Numbers may show their last digit only."""
    if labels[0] in ("0", "1"):
        numbers = map(str, range(int(labels[0]), len(labels) + 1))
        return all(label in (full, full[-1]) for label, full in zip(labels, numbers, strict=False))
    return [label.lower() for label in labels] == list(ascii_lowercase[: len(labels)])


def _are_labelled(rows: list[Line]) -> bool:
    labels = [line.fields[0] if len(line.fields) > 1 else "" for line in rows]
    return _count_up(labels) or _count_up(labels[::-1])


def _without_labels(rows: list[Line]) -> list[Line]:
    if not _are_labelled(rows):
        raise FormatError(f"the rows from line {rows[0].place} on are not numbered in order")
    return [line.after_first_field() for line in rows]
