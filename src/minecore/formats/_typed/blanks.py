"""Cells that are left blank, and telling them from margins and from the space between cells."""

import math
import re
from collections.abc import Iterable
from itertools import chain

from minecore._core import FormatError

from .lines import BLANK_CELL, DIGITS, OUR_SYMBOLS, Line, is_cell, spaced, unopened_in

_DELIMITERS = "|&,;\t"
# A spreadsheet writes these for the empty cells around a board too.
_OF_SPREADSHEETS = ",;\t"
_BOLD = re.compile(r"\*\*(\w)\*\*")
_MARGIN_NOTE = "the blank cells around the board are left out; if they belong to it, fill them in"


def with_blank_fields(filled: list[Line], empty: list[Line], notes: list[str]) -> list[Line]:
    """The lines, with a symbol for every blank cell if they are a table."""
    rows = [line for line in filled if not line.has_word]
    if len({line.place for line in filled}) < len(filled):
        return filled  # An array on one line, which writes its blanks in quotes.
    for mark in _DELIMITERS:
        table = {line: _fields(line, mark) for line in rows if mark in line.text}
        if _is_table(list(table.values()), mark, len(rows)):
            break
    else:
        return filled
    widths = set(map(len, table.values()))
    if not unopened_in(_held(chain.from_iterable(table.values()))):
        # Only blanks can hide the mines, so each one counts, even in a row of the wrong width.
        table |= {line: _fields(line, mark) for line in empty if mark in line.text}
    elif len(widths) > 1:
        # With no common edge, only a blank between two cells is surely a cell.
        table = {line: "\n".join(row).strip().split("\n") for line, row in table.items()}
    else:
        table |= {line: row for line in empty if len(row := _fields(line, mark)) in widths}
    table = dict(sorted(table.items()))
    if mark not in _OF_SPREADSHEETS:
        table = table if mark == "&" else _without_frame(table)
    elif len(set(map(len, table.values()))) == 1:
        table = _without_margins(table, notes)
    lines = {line.place: line for line in filled}
    for line, row in table.items():
        if not all(row) or "**" in line.text or mark == "&":
            text = mark.replace("&", "|").join(cell or BLANK_CELL for cell in row)
            lines[line.place] = line._replace(text=text, spaced=spaced(text))
    return [lines[place] for place in sorted(lines)]


def _is_table(table: list[list[str]], mark: str, lines: int) -> bool:
    cells = _held(chain.from_iterable(table))
    if not cells or not all(map(is_cell, cells)):
        return False
    if mark == "&":
        # It may be a cell itself, unless it parts all the rows alike.
        is_even = len(table) == lines and len(set(map(len, table))) == 1
        return is_even and not any(len(cell) > 1 and cell.isdigit() for cell in cells)
    # The rest may be rulers and rules.
    return 3 * len(table) >= lines


def _fields(line: Line, mark: str) -> list[str]:
    text = _BOLD.sub(r"\1", line.text) if "**" in line.text and len(line.fields) > 1 else line.text
    return list(map(str.strip, spaced(text.replace(mark, "\n")).split("\n")))


def _held(cells: Iterable[str]) -> set[str]:
    return set(cells) - {""}


def _without_frame(table: dict[Line, list[str]]) -> dict[Line, list[str]]:
    """Whatever is between bars is a cell, unless it is the empty header that Markdown asks for."""
    left, right = (not any(row[side] for row in table.values()) for side in (0, -1))
    inner = set().union(*(row[left : len(row) - right] for row in table.values()))
    if left != right and ("" in inner or not unopened_in(inner)):
        # With bars on one side only, a space beyond them all is a cell if the board needs it.
        left = left and not all(line.text[0] == " " for line in table)
        right = right and not all(line.text[-1] == " " for line in table)
    table = {line: row[left : len(row) - right] for line, row in table.items()}
    top, *below = table
    if not below or any(table[top]):
        return table
    rest = _held(chain.from_iterable(table[line] for line in below[1:]))
    is_dashed = set(table[below[0]]) == {"-"} and "-" not in rest and unopened_in(rest)
    if is_dashed or (top.is_underlined and not below[0].is_underlined):
        del table[top]
        if not all(map(all, table.values())):
            raise FormatError(
                f"line {top.place} may be an empty header or a row of blank cells: "
                "remove it, or else the rule below it"
            )
    return table


def _without_margins(table: dict[Line, list[str]], notes: list[str]) -> dict[Line, list[str]]:
    lines, rows = list(table), list(table.values())
    down, across = _extent(rows), _extent(list(zip(*rows, strict=True)))
    filled = [row[across] for row in rows if any(row)]
    is_lettered = all(map(str.isalpha, filled[0])) and len(set(filled[0])) == len(filled[0]) > 2
    symbols = set().union(*filled[is_lettered:])
    width = len(rows[0])
    # Some programs write the separator after every cell, or on both sides of it.
    has_only_ends = len(filled) == len(rows) and across.start <= 1 and across.stop >= width - 1
    if "" not in symbols and has_only_ends and symbols - DIGITS:
        is_sure = across == slice(0, width) or unopened_in(symbols)
        notes += [] if is_sure else [_MARGIN_NOTE]
        return {line: row[across] for line, row in table.items()}
    if not unopened_in(symbols - {"", "x", "X"}) or {"", "0"} <= symbols:
        return table  # Nothing else can stand for a hidden cell.
    if "" not in symbols:
        kept = {line: row[across] for line, row in table.items() if any(row)}
    else:
        # A blank is a 0 here, and a 0 touches open cells only.
        edges = filled[0], filled[-1], [row[0] for row in filled], [row[-1] for row in filled]
        top, bottom, left, right = (bool(_held(edge) - DIGITS) for edge in edges)
        down = slice(down.start if top else None, down.stop if bottom else None)
        across = slice(across.start if left else None, across.stop if right else None)
        kept = {line: table[line][across] for line in lines[down]}
    notes += [_MARGIN_NOTE] if kept != table else []
    return kept


def _extent(rows: list[list[str]] | list[tuple[str, ...]]) -> slice:
    filled = [at for at, row in enumerate(rows) if any(row)]
    return slice(filled[0], filled[-1] + 1)


def aligned_rows(
    lines: list[Line], empty: list[Line], rows: list[str]
) -> tuple[list[Line], list[str]] | None:
    """The lines and rows again, if the columns line up and some cells in them are spaces."""
    length, symbols = len(lines[0].text), set().union(*rows)
    frame = re.fullmatch(r"( *\|)[^|]+(\| *)", lines[0].text)
    is_whole = len(set(map(len, rows))) == 1
    if " " in symbols or any(len(line.text) != length for line in lines):
        return None
    has_hidden = bool(unopened_in(symbols))
    is_plain = "0" in symbols or symbols <= set(OUR_SYMBOLS)
    blank_rows = [line for line in empty if _is_blank_row(line, lines[0])]
    has_margins = frame or (blank_rows and lines[0].text != lines[0].text.strip())
    if is_whole and is_plain and (has_hidden or not has_margins):
        return None
    lines = sorted(lines + blank_rows, key=lambda line: line.place)
    start, stop = (frame.end(1), frame.start(2)) if frame else (0, length)
    columns = zip(*(line.spaced[start:stop] for line in lines), strict=True)
    used = [start + at for at, column in enumerate(columns) if set(column) != {" "}]
    step = math.gcd(*(at - used[0] for at in used)) or 1
    first, last = used[0], used[-1]
    if not has_hidden or (frame and (step > 1 or not is_whole)):
        first, last = start + (first - start) % step, stop - 1
    cut = [line.spaced[first : last + 1 : step] for line in lines]
    if cut != [line.text[first : last + 1 : step] for line in lines]:
        return None  # Separators stand where the blanks would be.
    has_blank = any(" " in row for row in cut if row.strip() or not has_hidden)
    return (lines, cut) if has_blank else None


def _is_blank_row(line: Line, row: Line) -> bool:
    return len(line.text) == len(row.text) and line.text.count("|") == row.text.count("|")
