"""Grids of symbols, read from text or from nested sequences, and turned into masks and back.

Text is taken as people type, paste and export it: with any line ends and separators, a title, blank
lines and remarks. Every cell is one symbol of an alphabet that the caller names. Other programs'
alphabets are the business of `minecore.formats`.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from .errors import FormatError, InvalidValueError, brief, counted
from .masks import Rows, hex_spaced
from .rules import MAX_SIDE, check_size

_SEPARATORS = ' \t,;|"\u00a0\ufeff\u200b\x1a'
_WITHOUT_SEPARATORS = str.maketrans({**dict.fromkeys(_SEPARATORS), "\u2026": "..."})
_EMPTY_FIELD = re.compile(r"[,;] *[,;]")
_WORD = re.compile(r"[^\W\d_]{2,}")
_LINE = re.compile(r"[^\r\n]+")
# The most rows, and room for a title.
MOST_LINES = MAX_SIDE + 100


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """The lines that are not empty, with their numbers from 1. They are found only as needed."""
    text = text.removeprefix("\ufeff").replace("\r\n", "\n")
    number, end = 1, 0
    for line in _LINE.finditer(text):
        number += line.start() - end
        end = line.end()
        yield number, line[0]


def read_grid(text: str, symbols: str, what: str) -> list[str]:
    """The rows in upper case, with no title, blank line or separator. Errors call it `what`."""
    filled = (
        (number, line, row.upper())
        for number, line in numbered_lines(text)
        if (row := line.translate(_WITHOUT_SEPARATORS)) and not _is_remark(row, symbols)
    )
    lines = list(islice(filled, MOST_LINES))
    if next(filled, None):
        raise too_many_lines()
    if not lines:
        raise FormatError(f"the {what} is empty")
    lines = _without_dividers(lines)
    first = 0
    while first < len(lines) - 1 and _is_title(lines[first][2], symbols, len(lines[-1][2])):
        first += 1
    del lines[:first]
    first_number, width = lines[0][0], len(lines[0][2])
    strangers = str.maketrans("", "", symbols)
    for number, line, row in lines:
        if row.translate(strangers):
            known = f"{symbols}{symbols.lower()}{_SEPARATORS}\u2026"
            column, symbol = next(pair for pair in enumerate(line, 1) if pair[1] not in known)
            raise FormatError(
                f"line {number}, column {column}: unknown symbol {symbol!r}; "
                f"a {what} is made of {' '.join(symbols).replace('0 1 2 3 4 5 6 7 8', '0-8')}"
            )
        if gap := _EMPTY_FIELD.search(line.strip(_SEPARATORS)):
            indent = len(line) - len(line.lstrip(_SEPARATORS))
            raise FormatError(f"line {number}, column {indent + gap.end()}: a cell is empty")
        if len(row) != width:
            raise FormatError(
                f"line {number}, column {_column_of(line, width)}: this row has "
                f"{counted(len(row), 'cell')}, but line {first_number} has {width}"
            )
    check_size(len(lines), width)
    return [row for _, _, row in lines]


def too_many_lines() -> InvalidValueError:
    return InvalidValueError(
        f"height must be at most {MAX_SIDE:,}, and there are more lines than that"
    )


def _is_remark(row: str, symbols: str) -> bool:
    return row.startswith("```") or (row.startswith("#") and _has_word(row.upper(), symbols))


def _without_dividers(lines: list[tuple[int, str, str]]) -> list[tuple[int, str, str]]:
    """Drop lines such as `# ---`. One as wide as a row stays, since many write `#` for a cell."""
    width = next((len(row) for _, _, row in reversed(lines) if row[0] != "#"), None)
    return [line for line in lines if line[2][0] != "#" or width in (None, len(line[2]))]


def _has_word(row: str, symbols: str) -> bool:
    return any(word.strip(symbols) for word in _WORD.findall(row[:200]))


def _is_title(row: str, symbols: str, width: int) -> bool:
    """A title has a word in it, and does not look like a row with a slip of the finger."""
    if not _has_word(row, symbols):
        return False
    return len(row) != width or sum(char in symbols for char in row) * 2 < width


def _column_of(line: str, cells: int) -> int:
    """Where the line goes on after `cells` cells, or where it ends early. Counts from 1."""
    for column, char in enumerate(line, 1):
        cells -= char not in _SEPARATORS
        if cells < 0:
            return column
    return len(line.rstrip(_SEPARATORS)) + 1


def as_list(items: Any) -> Any:
    """An array as lists of Python's own numbers, and anything else as it is."""
    return items.tolist() if hasattr(items, "tolist") else items


def read_rows(rows: Any, symbols: str) -> list[str]:
    """The rows as text. A cell is a number from 0 to 8, -1 for hidden, or one of `symbols`."""
    if isinstance(rows, str):
        raise TypeError(
            "rows must be a sequence of rows, not one string: View.from_text reads that"
        )
    height = _length(rows, "rows")
    width = _length(rows[0], "row 0 of rows") if height else 0
    if not width:
        raise InvalidValueError("rows is empty: its height and width must be at least 1")
    check_size(height, width)
    table: dict[object, str] = {-1: ".", **{number: str(number) for number in range(9)}}
    table |= {symbol: symbol for symbol in symbols}

    def symbol_of(value: Any, row: int, column: int) -> str:
        plain = value if type(value) is int else as_list(value)
        # True would pass for 1, and so a mask of mines for a position.
        if (
            isinstance(plain, bool)
            or not isinstance(plain, int | float | str)
            or plain not in table
        ):
            raise InvalidValueError(
                f"cell ({row}, {column}) is {brief(plain)}, "
                "but must be 0 to 8, a Tile, or -1 for hidden"
            )
        return table[plain]

    lines = []
    for row, values in enumerate(rows):
        if (length := _length(values, f"row {row} of rows")) != width:
            raise InvalidValueError(
                f"rows is ragged: row {row} has {counted(length, 'cell')}, but row 0 has {width}"
            )
        lines.append("".join([symbol_of(each, row, at) for at, each in enumerate(as_list(values))]))
    return lines


def _length(items: Any, name: str) -> int:
    if not isinstance(items, Sequence) and not getattr(items, "ndim", 0):
        raise TypeError(f"{name} must be a sequence or an array, not {brief(items)}")
    return len(items)


def masks_of(rows: list[str], wanted: str, symbols: str) -> tuple[int, ...]:
    """One mask a row, of the cells that show one of `wanted`."""
    table = str.maketrans(symbols, "".join("01"[symbol in wanted] for symbol in symbols))
    return tuple([int(row.translate(table)[::-1], 2) for row in rows])


def rows_showing(sets: Sequence[Rows], width: int, symbols: str) -> list[str]:
    """The reverse of `masks_of`. The first symbol is for cells in none of the disjoint `sets`."""
    table = str.maketrans("0123456789abcdef"[: len(symbols)], symbols)
    codes = (
        sum(code * hex_spaced(mask) for code, mask in enumerate(masks, 1))
        for masks in zip(*sets, strict=True)
    )
    return [f"{row:0{width}x}"[::-1].translate(table) for row in codes]
