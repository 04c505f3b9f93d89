"""Layouts as text: `*` and `.`, the exercism form with spaces and numbers, and the UVa form."""

import re
from itertools import dropwhile, groupby

from minecore._core.board import Board, fixed_board
from minecore._core.errors import FormatError
from minecore._core.masks import bits
from minecore._core.rules import check_size
from minecore._core.text import masks_of, split_lines

from ._bytes import number
from ._document import Document

_UVA_HEADER = re.compile(r"\s*([0-9]+)[\s,]+([0-9]+)\s*")
_EXERCISM_SYMBOLS = " *012345678"
_TITLE = re.compile(r"[^\W\d_]{2}|^\s*#")


def read(text: str) -> Document:
    lines = split_lines(text)
    boards = (_uva(lines) or _dotted(lines)) if _has_dots(lines) else [_exercism(lines)]
    notes = [f"it holds {len(boards):,} boards, and the first is used"] if boards[1:] else []
    return Document(format="text", rules=boards[0].rules, boards=tuple(boards), notes=tuple(notes))


def write(document: Document) -> bytes:
    return "\n".join(f"{board.layout()}\n" for board in document.boards).encode()


def _has_dots(lines: list[str]) -> bool:
    rows = [line for line in lines if line and not _TITLE.search(line)]
    return not rows or any("." in row or "\u2026" in row for row in rows)


def _layout(lines: list[str], start: int, stop: int) -> Board:
    try:
        return Board.from_layout("\n".join(lines[start:stop]))
    except FormatError:
        # Once more with the lines before it as blanks, so that the error counts them.
        return Board.from_layout("\n" * start + "\n".join(lines[start:stop]))


def _dotted(lines: list[str]) -> list[Board]:
    """Blank lines part boards only if all come out alike, as `minecore generate` prints them."""
    blocks = [
        list(block) for full, block in groupby(lines, lambda line: bool(line.strip())) if full
    ]
    kinds = {(len(block), "".join(block).count("*")) for block in blocks}
    if len(blocks) > 1 and len(kinds) == 1 and len(blocks[0]) > 1:
        try:
            return [Board.from_layout("\n".join(block)) for block in blocks]
        except FormatError:
            pass
    return [_layout(lines, 0, len(lines))]


def _uva(lines: list[str]) -> list[Board]:
    filled = [place for place, line in enumerate(lines) if line.strip()]
    filled = list(dropwhile(lambda place: _TITLE.search(lines[place]), filled))
    boards: list[Board] = []
    at = 0
    while at < len(filled):
        header = _UVA_HEADER.fullmatch(lines[filled[at]])
        if not boards and header is None:
            break
        if header is None:
            raise FormatError(f"line {filled[at] + 1}: expected `rows columns` or `0 0`")
        height, width = number(header[1], "rows"), number(header[2], "columns")
        if height == width == 0:
            break
        check_size(height, width)
        rows = filled[at + 1 : at + 1 + height]
        if len(rows) < height or _UVA_HEADER.fullmatch(lines[rows[-1]]):
            raise FormatError(
                f"line {filled[at] + 1}: {height} rows are promised, but fewer follow"
            )
        boards.append(_layout(lines, rows[0], rows[-1] + 1))
        if (boards[-1].rules.height, boards[-1].rules.width) != (height, width):
            raise FormatError(f"line {filled[at] + 1}: the board is not {height} x {width}")
        at += 1 + height
    return boards


def _exercism(lines: list[str]) -> Board:
    """Here spaces are cells, so only lines with nothing at all on them are blank."""
    numbered = [(place, line) for place, line in enumerate(lines, 1) if line]
    first = next((n for n, (_, line) in enumerate(numbered) if not _TITLE.search(line)), 0)
    del numbered[:first]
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
    if wrong := first_wrong_number(board, rows, _EXERCISM_SYMBOLS):
        row, column = wrong
        raise FormatError(
            f"line {numbered[row][0]}, column {column + 1}: "
            f"the {rows[row][column]} does not match the mines around it"
        )
    return board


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
