"""Layouts as text: `*` and `.`, the exercism form with spaces and numbers, and the UVa form."""

import re
from contextlib import suppress
from itertools import dropwhile, groupby, islice
from typing import TypeAlias

from minecore._core.board import Board, fixed_board
from minecore._core.errors import FormatError
from minecore._core.masks import bits
from minecore._core.rules import check_size
from minecore._core.text import MOST_LINES, grid_in, masks_of, numbered_lines, too_many_lines

from ._bytes import number
from ._document import Document

_Lines: TypeAlias = list[tuple[int, str]]

_UVA_HEADER = re.compile(r"\s*([0-9]+)[\s,]+([0-9]+)\s*")
_EXERCISM_SYMBOLS = " *012345678"
_TITLE = re.compile(r"[^\W\d_]{2}|^\s*#")


def read(text: str) -> Document:
    unread = numbered_lines(text)
    lines = list(islice(unread, MOST_LINES))
    unbroken = len(lines) == MOST_LINES and lines[-1][0] - lines[0][0] < MOST_LINES
    if unbroken and all(line.strip() and not _UVA_HEADER.fullmatch(line) for _, line in lines):
        raise too_many_lines()
    lines += unread
    filled = [each for each in lines if each[1].strip()]
    boards = (_uva(filled) or _dotted(filled)) if _has_dots(lines) else [_exercism(lines)]
    notes = [f"it holds {len(boards):,} boards, and the first is used"] if boards[1:] else []
    return Document(format="text", rules=boards[0].rules, boards=tuple(boards), notes=tuple(notes))


def write(document: Document) -> bytes:
    return "\n".join(f"{board.layout()}\n" for board in document.boards).encode()


def _has_dots(lines: _Lines) -> bool:
    rows = [line for _, line in lines if not _TITLE.search(line)]
    return not rows or any("." in row or "\u2026" in row for row in rows)


def _after_titles(lines: _Lines) -> _Lines:
    return list(dropwhile(lambda each: _TITLE.search(each[1]), lines))


def _layout(lines: _Lines) -> Board:
    rows = grid_in(lines, "*.", "layout")
    return fixed_board(masks_of(rows, "*", "*."), len(rows[0]))


def _dotted(lines: _Lines) -> list[Board]:
    """Blank lines part boards only if all come out alike, as `minecore generate` prints them."""
    # Within a block, a line's number less its place among the filled lines stays the same.
    runs = groupby(enumerate(lines), lambda each: each[1][0] - each[0])
    blocks = [[line for _, line in run] for _, run in runs]
    kinds = {(len(block), sum(line.count("*") for _, line in block)) for block in blocks}
    if len(blocks) > 1 and len(kinds) == 1 and len(blocks[0]) > 1:
        with suppress(FormatError):
            return list(map(_layout, blocks))
    return [_layout(lines)]


def _uva(lines: _Lines) -> list[Board]:
    lines = _after_titles(lines)
    boards: list[Board] = []
    at = 0
    while at < len(lines):
        place, header = lines[at][0], _UVA_HEADER.fullmatch(lines[at][1])
        if not boards and header is None:
            break
        if header is None:
            raise FormatError(f"line {place}: expected `rows columns` or `0 0`")
        height, width = number(header[1], "rows"), number(header[2], "columns")
        if height == width == 0:
            break
        check_size(height, width)
        rows = lines[at + 1 : at + 1 + height]
        if len(rows) < height or _UVA_HEADER.fullmatch(rows[-1][1]):
            raise FormatError(f"line {place}: {height} rows are promised, but fewer follow")
        boards.append(_layout(rows))
        if (boards[-1].rules.height, boards[-1].rules.width) != (height, width):
            raise FormatError(f"line {place}: the board is not {height} x {width}")
        at += 1 + height
    return boards


def _exercism(lines: _Lines) -> Board:
    """Here spaces are cells: safe ones, or zeros if the other cells have their numbers."""
    numbered = _without_stray_blanks(_after_titles(lines))
    width = len(numbered[0][1])
    for place, line in numbered:
        if stranger := re.search(f"[^{_EXERCISM_SYMBOLS}]", line):
            raise FormatError(
                f"line {place}, column {stranger.end()}: unknown symbol {stranger[0]!r}; "
                "this is no layout, nor any other format that minecore reads"
            )
        if len(line) != width:
            raise FormatError(
                f"line {place} has {len(line)} cells, but line {numbered[0][0]} has {width} "
                "(in a layout without dots, every space is a cell)"
            )
    check_size(len(numbered), width)
    rows = [line for _, line in numbered]
    board = fixed_board(masks_of(rows, "*", _EXERCISM_SYMBOLS), width)
    if any(row.strip(" *") for row in rows):
        rows = [row.replace(" ", "0") for row in rows]
    if wrong := first_wrong_number(board, rows, _EXERCISM_SYMBOLS):
        row, column = wrong
        raise FormatError(
            f"line {numbered[row][0]}, column {column + 1}: "
            f"the {rows[row][column]} does not match the mines around it"
        )
    return board


def _without_stray_blanks(lines: _Lines) -> _Lines:
    """A line of spaces is a row only if it is as long as the others."""
    width = len(next((line for _, line in lines if line.strip()), lines[0][1]))
    return [(place, line) for place, line in lines if line.strip() or len(line) == width]


def first_wrong_number(board: Board, rows: list[str], symbols: str) -> tuple[int, int] | None:
    """The first digit in `rows` that is not its cell's number on `board`."""
    shown = masks_of(rows, "012345678", symbols)
    digits = [masks_of(rows, each, symbols) for each in ("1357", "2367", "4567", "8")]
    for row, mask in enumerate(shown):
        wrong = 0
        for given, true in zip(digits, board._field.digits(), strict=True):
            wrong |= (given[row] ^ true[row]) & mask
        if wrong:
            return row, bits(wrong)[0]
    return None
