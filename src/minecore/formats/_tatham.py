"""The game IDs of Simon Tatham's Mines."""

import hashlib
import re

from minecore._core.errors import FormatError
from minecore._core.rules import Rules, checked_cell

from ._bytes import board_from_bits, mine_bytes, number
from ._document import Document, of_board

HEADER = re.compile(r"\s*([0-9]+)x([0-9]+)(?![0-9])[a-z0-9%]*[ \t]*([:#])", re.IGNORECASE)
_DESCRIPTION = re.compile(r"(?:([0-9]+),([0-9]+),?)?([um]?)([0-9a-f]*)")
# The game keeps 3 x 3 cells free, so on fewer it rejects the mine count that it would assume.
_TINY = 9


def read(text: str) -> Document:
    header = HEADER.match(text)
    if header is None:
        raise FormatError("a game ID must start with WIDTHxHEIGHT and a colon")
    size = Rules(number(header[2], "height"), number(header[1], "width"), 0)
    rest = "".join(text[header.end() :].split()).lower()
    if header[3] == "#" or rest.startswith("r"):
        raise FormatError(
            "this game ID holds a seed and no layout; copy the ID after the first click"
        )
    found = _DESCRIPTION.fullmatch(rest)
    if found is None:
        raise FormatError("after its colon, a game ID must have X,Y, then u or m, then hex digits")
    x, y, kind, digits = found.groups()
    cells = size.height * size.width
    if len(digits) != (cells + 3) // 4:
        raise FormatError(
            f"the game ID has {len(digits):,} hex digits, and its size needs {(cells + 3) // 4:,}"
        )
    data = bytes.fromhex(digits + "0" * (len(digits) % 2))
    if kind == "m":
        data = _unmasked(data, -cells % 8)
    board = board_from_bits(int.from_bytes(data), 8 * len(data), size)
    start = None if x is None else checked_cell((number(y, "Y"), number(x, "X")), size)
    if start in board.mines:
        raise FormatError("the game ID's first click is on a mine, so the ID is damaged")
    return of_board("tatham", board, start)


def write(document: Document) -> bytes:
    rules, board, start = document.rules, document.boards[0], document.start
    cells = rules.height * rules.width
    count = f"n{rules.mines}" if cells < _TINY else ""
    click = "" if start is None else f"{start[1]},{start[0]},"
    digits = mine_bytes(board).hex()[: (cells + 3) // 4]
    return f"{rules.width}x{rules.height}{count}:{click}u{digits}\n".encode()


def _unmasked(data: bytes, padding: int) -> bytes:
    first, second = data[: len(data) // 2], data[len(data) // 2 :]
    second = _mixed(second, first)
    second = second[:-1] + bytes([second[-1] >> padding << padding])
    return _mixed(first, second) + second


def _mixed(data: bytes, key: bytes) -> bytes:
    keyed = hashlib.sha1(key, usedforsecurity=False)
    stream = bytearray()
    while len(stream) < len(data):
        block = keyed.copy()
        block.update(b"%d" % (len(stream) // block.digest_size))
        stream += block.digest()
    return bytes(a ^ b for a, b in zip(data, stream, strict=False))
