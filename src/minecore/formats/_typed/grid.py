"""Finding the cells in a text, whatever they mean."""

import functools
import re
from typing import NamedTuple

from minecore._core import FormatError, check_size, counted, printable

from .asides import size_line, without_asides, without_comments, without_headings
from .blanks import aligned_rows, with_blank_fields
from .doubts import check_gaps, check_no_wall, check_not_abreast
from .lines import (
    BLANK_CELL,
    Line,
    is_by_field,
    is_cell,
    lines_of,
    unfolded,
    unknown_symbol,
    unopened_in,
    unwrapped,
)
from .rulers import without_rulers

BLANK = " "
# A cell of several characters, such as -1, stands in a row as one character of private use.
_LONG_CELLS = ["nan", "none", "null", *map(str, (*range(-99, 0), *range(10, 100)))]
STAND_INS = {cell: chr(0xE000 + at) for at, cell in enumerate(_LONG_CELLS)}
_NAMES = {symbol: cell for cell, symbol in STAND_INS.items()} | {BLANK: "a blank"}


class Grid(NamedTuple):
    """`rows` have a character a cell, and come from `lines`. The text may say how many `mines`."""

    rows: list[str]
    lines: list[Line]
    mines: int | None
    notes: list[str]

    @property
    def symbols(self) -> list[str]:
        """All that it shows besides the numbers 0 to 8."""
        return sorted(set().union(*self.rows) - set("012345678"))

    @property
    def has_numbers(self) -> bool:
        return any(map(self.shows, "012345678"))

    def shows(self, symbol: str) -> bool:
        return any(symbol in row for row in self.rows)


def name_of(symbol: str) -> str:
    return _NAMES.get(symbol) or printable(symbol)


@functools.lru_cache
def symbol_for(cell: str) -> str:
    """The character that stands for a cell's text in a grid's rows."""
    if len(cell) < 2 or not is_cell(cell):
        return cell.replace(BLANK_CELL, BLANK) or BLANK
    if cell in ("##", "__"):
        return cell[0]
    if cell.lower() in ("safe", "mine") or cell.endswith("%"):
        return "."  # As `minecore solve` prints an unopened cell.
    whole = cell.lower() if cell.isalpha() else str(int(float(cell)))
    return STAND_INS.get(whole, whole)


def read_grid(text: str) -> Grid:
    """The rows, without titles, comments, rulers, borders and separators."""
    text, mines = unwrapped(text)
    filled, empty = lines_of(text)
    notes: list[str] = []
    lines = unfolded(with_blank_fields(filled, empty, notes), notes)
    lines, width, is_ruled = without_rulers(lines, notes)
    lines = without_headings(without_comments(lines), notes)
    by_field = is_by_field(lines)
    found = without_asides([(line, _cells(line, by_field)) for line in lines], notes)
    has_size, total = size_line(found, notes)
    mines = mines if total is None else total
    lines, rows = [line for line, _ in found[has_size:]], [row for _, row in found[has_size:]]
    for line in lines:
        _check_symbols(line, by_field)
    has_long_cells = by_field and any(len(max(line.fields, key=len)) > 1 for line in lines)
    if not is_ruled and not has_long_cells:
        lines, rows = aligned_rows(lines, empty, rows) or (lines, rows)
    check_not_abreast(lines, rows)
    _check_widths(lines, rows, width)
    check_size(len(rows), len(rows[0]))
    check_gaps(lines, notes)
    check_no_wall(rows)
    return Grid(_without_joints(rows, notes), lines, mines, notes)


def _cells(line: Line, by_field: bool) -> str:
    if not by_field or line.has_word:
        return line.packed.replace(BLANK_CELL, BLANK)
    return "".join(map(symbol_for, line.fields))


def _check_symbols(line: Line, by_field: bool) -> None:
    for cell in dict.fromkeys(line.fields if by_field else line.packed):
        if not cell.isprintable() or not is_cell(cell):
            raise unknown_symbol(line, cell)


def _without_joints(rows: list[str], notes: list[str]) -> list[str]:
    """Leave out a mark that stands between every two cells, as in `#-#-#` over `1-2-1`."""
    joints = set().union(*(row[1::2] for row in rows))
    if len(joints) != 1 or not joints <= set("-+/\\=~") or len(rows[0]) % 2 == 0:
        return rows
    cells = [row[::2] for row in rows]
    symbols = set().union(*cells)
    if joints <= symbols or not unopened_in(symbols):
        return rows
    notes.append(f"the {rows[0][1]} between the cells is left out")
    return cells


def _check_widths(lines: list[Line], rows: list[str], ruler: int | None) -> None:
    width = ruler or len(rows[0])
    for line, row in zip(lines, rows, strict=True):
        if len(row) != width:
            ends = [cell.end() for cell in re.finditer(r"\S", line.spaced[:100_000])]
            is_simple = len(ends) == len(row)
            column = ends[width] if len(row) > width and is_simple else ends[-1] + 1
            other = "the ruler" if ruler else f"line {lines[0].place}"
            raise FormatError(
                f"line {line.place}, column {column}: this row has "
                f"{counted(len(row), 'cell')}, but {other} has {width}"
            )
