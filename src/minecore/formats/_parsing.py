"""What the readers of all formats share: a file as bytes and text, numbers, and mines."""

import json
import os
import re
import sys
from collections.abc import Iterable, Sequence
from typing import Any

from charset_normalizer import from_bytes

from minecore._core import (
    Board,
    Cell,
    FormatError,
    Rules,
    bits,
    brief,
    counted,
    fixed_board,
    masks_of,
    mine_rows,
    number_digits,
    row_digits,
)

MAX_BYTES = 32 * 1024 * 1024
_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_32", "cp1252", "latin_1"]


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
    """Text in a Unicode encoding, Windows-1252 or Latin-1."""
    # A board looks like noise to the library, so it gets no sample to judge: the first encoding
    # that fits is taken.
    return str(from_bytes(data, steps=1, chunk_size=0, cp_isolation=_ENCODINGS).best())


def parsed_json(text: str, what: str) -> dict[str, Any]:
    """The object that `text` holds, with its keys in lower case."""
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise FormatError(f"this {what} is cut off or damaged: {error}") from None
    if not isinstance(data, dict):
        raise FormatError(f"this is no {what}: it holds no JSON object")
    return lower_keys(data)


def lower_keys(data: dict[str, Any]) -> dict[str, Any]:
    return {key.lower(): value for key, value in data.items()}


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


def board_with_mines_at(places: Iterable[Sequence[int]], size: Rules, why_twice: str = "") -> Board:
    """From each mine's x and y."""
    rows = [0] * size.height
    for x, y in places:
        if not (0 <= x < size.width and 0 <= y < size.height):
            raise FormatError(f"the mine at x {brief(x)}, y {brief(y)} is off the board")
        if (rows[y] >> x) & 1:
            raise FormatError(f"the mine at x {x}, y {y} is given twice{why_twice}")
        rows[y] |= 1 << x
    return fixed_board(tuple(rows), size.width)


def checked_board(rows: tuple[int, ...], width: int, mines: int | None) -> Board:
    board = fixed_board(rows, width)
    if mines is not None and mines != board.rules.mines:
        raise FormatError(
            f"the header says {counted(mines, 'mine')}, but the board has {board.rules.mines:,}"
        )
    return board


def mine_bytes(board: Board) -> bytes:
    digits = "".join(row_digits(row, board.rules.width) for row in mine_rows(board))
    return (int(digits, 2) << -len(digits) % 8).to_bytes((len(digits) + 7) // 8)


def first_wrong_number(board: Board, rows: list[str]) -> Cell | None:
    """The first digit in `rows` that is not its cell's number on `board`."""
    symbols = "".join(set().union(*rows))
    shown = masks_of(rows, "012345678", symbols)
    digits = [masks_of(rows, each, symbols) for each in ("1357", "2367", "4567", "8")]
    for row, mask in enumerate(shown):
        wrong = 0
        for given, true in zip(digits, number_digits(board), strict=True):
            wrong |= (given[row] ^ true[row]) & mask
        if wrong:
            return row, bits(wrong)[0]
    return None
