"""MBF: width, height, mine count, and each mine's x and y. It also comes as hex digits."""

import re

from minecore._core import FormatError, InvalidValueError, Rules, counted

from .._bytes import board_with_mines_at
from .._document import Document, of_board

_HEX = re.compile(r"[0-9a-fA-F\s]+")
_SPACED_PAIRS = re.compile(r"\s*(?:[0-9a-fA-F]{2}[ \t]+){3}[0-9a-fA-F]{2}\s")


def is_hex(text: str) -> bool:
    """Whether these are an MBF's hex digits, whole or damaged, and not a grid of numbers."""
    digits = "".join(text.split()) if _HEX.fullmatch(text) else ""
    if len(digits) < 8 or not digits.strip("0"):
        return False
    whole = len(digits) == 2 * _expected_length(bytes.fromhex(digits[:8]))
    return whole or (_SPACED_PAIRS.match(text) is not None and max(map(len, text.split())) == 2)


def has_its_length(data: bytes) -> bool:
    return len(data) == _expected_length(data)


def _expected_length(data: bytes) -> int:
    return 4 + 2 * int.from_bytes(data[2:4])


def read(data: bytes) -> Document:
    if not has_its_length(data):
        raise FormatError(
            f"this MBF board is cut off or damaged: it has {counted(len(data), 'byte')}, "
            f"and its header calls for {_expected_length(data):,}"
        )
    rules = Rules(data[1], data[0], len(data) // 2 - 2)
    return of_board("mbf", board_with_mines_at(zip(data[4::2], data[5::2], strict=True), rules))


def read_hex(text: str) -> Document:
    try:
        data = bytes.fromhex("".join(text.split()))
    except ValueError:
        raise FormatError(
            "this MBF board is cut off: its hex digits do not come in pairs"
        ) from None
    return read(data)


def write(document: Document) -> bytes:
    rules = document.rules
    if max(rules.height, rules.width) > 255:
        raise InvalidValueError(
            f"MBF holds at most 255 cells a side, and this board is {rules.height} x {rules.width}"
        )
    places = bytes(value for y, x in document.boards[0].mines for value in (x, y))
    return bytes([rules.width, rules.height]) + rules.mines.to_bytes(2) + places
