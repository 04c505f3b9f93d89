"""Finding the cells in a text, whatever they mean."""

import functools
import re
from collections import Counter
from typing import NamedTuple

from minecore._core.errors import FormatError, counted, printable
from minecore._core.rules import check_size

from .lines import DIVIDER, OUR_SYMBOLS, QUOTED_BLANK, Line, is_cell, lines_of, unwrapped
from .rulers import without_rulers

BLANK = " "
# A cell of several characters, such as -1, stands in a row as one character of private use.
_LONG_CELLS = ["nan", "none", "null", *map(str, (*range(-99, 0), *range(10, 100)))]
STAND_INS = {cell: chr(0xE000 + at) for at, cell in enumerate(_LONG_CELLS)}
_NAMES = {symbol: cell for cell, symbol in STAND_INS.items()} | dict.fromkeys(
    BLANK + QUOTED_BLANK, "a blank"
)
_SIZE = re.compile(r" *([0-9]{1,9}) +([0-9]{1,9})(?: +([0-9]{1,9}))? *")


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
        return cell or BLANK
    if cell.lower() in ("safe", "mine") or cell.endswith("%"):
        return "."  # As `minecore solve` prints an unopened cell.
    whole = cell.lower() if cell.isalpha() else str(int(float(cell)))
    return STAND_INS.get(whole, whole)


def unknown_symbol(line: Line, symbol: str, advice: str = "") -> FormatError:
    column = line.spaced.index(symbol) + 1
    return FormatError(
        f"line {line.place}, column {column}: unknown symbol {symbol[:20]!r}{advice}"
    )


def read_grid(text: str) -> Grid:
    """The rows, without titles, comments, rulers, borders and separators."""
    text, mines = unwrapped(text)
    filled, empty = lines_of(text)
    lines, width, boards = without_rulers(filled)
    notes = [f"it holds {boards:,} boards, and the last is used"] if boards > 1 else []
    lines = _without_comments(lines)
    by_field = _is_by_field(lines)
    found = _without_asides([(line, _cells(line, by_field)) for line in lines], notes)
    if size := _size_line(found):
        del found[0]
        mines = int(size[3]) if size[3] else mines
    lines, rows = [line for line, _ in found], [row for _, row in found]
    for line in lines:
        _check_symbols(line, by_field)
    if not boards and (spaced := _with_blanks(lines, empty, rows, by_field)):
        lines, rows = spaced
    _check_widths(lines, rows, width)
    check_size(len(rows), len(rows[0]))
    return Grid(rows, lines, mines, notes)


def _without_comments(lines: list[Line]) -> list[Line]:
    """Leave out the likes of `# 1` and `#----` if they are written unlike the rows.

    However wide they are, they are no rows where `#` is used for nothing else.
    """
    others = [line for line in lines if not line.has_word and not line.packed.startswith("#")]
    if not others or any("#" in line.text for line in others):
        return lines
    by_field = _is_by_field(others)

    def is_comment(line: Line) -> bool:
        if divider := DIVIDER.fullmatch(line.text):
            return not any(divider[1] in other.text for other in others)
        is_spaced = line.text.lstrip().startswith("# ") and line.text.count("#") == 1
        return is_spaced and not (by_field and line.is_one_cell_a_field)

    return [line for line in lines if not is_comment(line)]


def _is_by_field(lines: list[Line]) -> bool:
    """Whether separators part the cells, and not each character is one."""
    votes = [line.is_one_cell_a_field for line in lines if not line.has_word]
    return 2 * sum(votes) > len(votes)


def _cells(line: Line, by_field: bool) -> str:
    if not by_field or line.has_word:
        return line.packed
    return "".join(map(symbol_for, line.fields))


def _without_asides(found: list[tuple[Line, str]], notes: list[str]) -> list[tuple[Line, str]]:
    """Leave out what is plainly no row. A row with a slip of the finger stays, to be refused."""
    wordless = [(line, row) for line, row in found if not line.has_word]
    solid = [row for _, row in wordless if not row.startswith(("#", "-"))]
    widths = Counter(map(len, reversed(solid or [row for _, row in wordless])))
    if not widths:
        if not found:
            raise FormatError("the position is empty")
        line = found[-1][0]
        strangers = [char for char in line.packed[:200] if char not in OUR_SYMBOLS]
        raise unknown_symbol(line, strangers[0], "; this text holds no board")
    ((width, _),) = widths.most_common(1)
    whole = [(line, row) for line, row in wordless if len(row) == width]
    first, last = whole[0][0].place, whole[-1][0].place
    known = set(OUR_SYMBOLS).union(*(row for _, row in whole))

    def is_row(line: Line, row: str) -> bool:
        fields = line.fields if len(row) != width and row[0] != "#" else []
        if len(fields) == width > 2 and sum(map(is_cell, fields)) == width - 1:
            return True
        if line.has_word:
            mostly_cells = len(row) == width and 2 * sum(map(known.__contains__, row)) >= width
            return not row.startswith("#") and (first <= line.place <= last or mostly_cells)
        if len(row) == width or row[0] in known:
            return True
        if not row.strip("-"):
            return False
        if row[0] == "#" or (line.place < first and row[0].isalpha()):
            notes.append(f"line {line.place} is not as wide as the rows, and is left out")
            return False
        return True

    return [(line, row) for line, row in found if is_row(line, row)]


def _size_line(found: list[tuple[Line, str]]) -> re.Match[str] | None:
    """A first line of rows, columns and perhaps mines, unless it could be a row itself."""
    (line, row), rest = found[0], found[1:]
    size = _SIZE.fullmatch(line.spaced)
    if size is None or not rest or (int(size[1]), int(size[2])) != (len(rest), len(rest[0][1])):
        return None
    return size if len(row) != len(rest[0][1]) else None


def _check_symbols(line: Line, by_field: bool) -> None:
    for cell in dict.fromkeys(line.fields if by_field else line.packed):
        if not cell.isprintable() or not is_cell(cell):
            raise unknown_symbol(line, cell)


def _with_blanks(
    lines: list[Line], empty: list[Line], rows: list[str], by_field: bool
) -> tuple[list[Line], list[str]] | None:
    """The lines and rows again, if the columns line up and some cells in them are left blank."""
    delimiter = next((mark for mark in ",;|\t" if all(mark in line.text for line in lines)), "")
    has_gap = any(re.search(r"[^\s,;] *[,;] *[,;][ ,;]*[^\s,;]", line.text) for line in lines)
    is_whole = len(set(map(len, rows))) == 1 and not has_gap
    if is_whole and (set().union(*rows) <= set(OUR_SYMBOLS) or any("0" in row for row in rows)):
        return None
    if not delimiter and by_field and any(len(max(line.fields, key=len)) > 1 for line in lines):
        return None

    def cut(line: Line) -> str:
        if not delimiter:
            return line.spaced
        fields = (line.text.strip() if delimiter == "|" else line.text).split(delimiter)
        return "".join(symbol_for(field.strip(" \"'[]")) for field in fields)

    length = len(cut(lines[0]))
    if any(len(cut(line)) != length for line in lines):
        return None
    blank_rows = [line for line in empty if len(cut(line)) == length]
    lines = sorted(lines + blank_rows, key=lambda line: line.place)
    rows = list(map(cut, lines))
    left = min(length - len(row.lstrip()) for row in rows)
    right = max(len(row.rstrip()) for row in rows)
    if delimiter:
        # Blank columns at the sides are cells too, but for those outside a frame of bars.
        left, right = (min(left, 1), max(right, length - 1)) if delimiter == "|" else (0, length)
    rows = [row[left:right] for row in rows]
    if not delimiter and not any(row[1::2].strip() for row in rows):
        rows = [row[::2] for row in rows]
    filled_rows = [row for row in rows if row.strip()]
    has_blank = any(BLANK in row.rstrip() for row in filled_rows) or not is_whole
    return (lines, rows) if has_blank else None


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
