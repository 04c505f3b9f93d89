"""Files as bytes: the size limit, text encodings, safe writing, and packed mine bits."""

import codecs
import os
import re
import sys

from minecore._core.board import Board, fixed_board
from minecore._core.errors import FormatError, counted
from minecore._core.masks import row_digits
from minecore._core.rules import Rules

MAX_BYTES = 32 * 1024 * 1024
_MARKED = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def check_length(length: int) -> None:
    if length > MAX_BYTES:
        raise FormatError("the file is larger than the limit of 32 MB")


def read_file(path: str | os.PathLike[str]) -> bytes:
    if path == "-":
        return sys.stdin.buffer.read(MAX_BYTES + 1) if sys.stdin else b""
    with open(path, "rb") as file:
        check_length(os.fstat(file.fileno()).st_size)
        return file.read(MAX_BYTES + 1)


def decode(data: bytes) -> str:
    """Text in any Unicode encoding, or else in a legacy one, which Latin-1 always reads."""
    for mark, encoding in _MARKED:
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    for pattern, encoding in (rb"([^\0]\0)+", "utf-16-le"), (rb"(\0[^\0])+", "utf-16-be"):
        if re.fullmatch(pattern, data[:12]):
            return data.decode(encoding, "replace")
    data = data.removeprefix(codecs.BOM_UTF8)
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.decode("latin-1")


def number(digits: str, name: str) -> int:
    if not re.fullmatch(r"[0-9]+", digits):
        raise FormatError(f"{name} must be a whole number, not {digits[:20]!r}")
    if len(digits.lstrip("0")) > 12:
        raise FormatError(f"{name} is a number of {len(digits):,} digits, far past any limit")
    return int(digits.lstrip("0") or "0")


def board_from_bits(value: int, length: int, size: Rules, mines: int | None = None) -> Board:
    """From `length` bits, one a cell with the first cell highest, and then padding."""
    width, cells = size.width, size.height * size.width
    digits = f"{value:0{length}b}"
    if "1" in digits[cells:]:
        raise FormatError("a mine lies past the end of the board")
    rows = tuple(int(digits[at : at + width][::-1], 2) for at in range(0, cells, width))
    return checked_board(rows, width, mines)


def checked_board(rows: tuple[int, ...], width: int, mines: int | None) -> Board:
    board = fixed_board(rows, width)
    if mines is not None and mines != board.rules.mines:
        raise FormatError(
            f"the header says {counted(mines, 'mine')}, but the board has {board.rules.mines:,}"
        )
    return board


def mine_bytes(board: Board) -> bytes:
    digits = "".join(row_digits(row, board.rules.width) for row in board._field.mines)
    return (int(digits, 2) << -len(digits) % 8).to_bytes((len(digits) + 7) // 8)
