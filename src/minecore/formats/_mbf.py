"""MBF: width, height, mine count, and each mine's x and y. It also comes as hex digits."""

from minecore._core.board import fixed_board
from minecore._core.errors import FormatError, InvalidValueError, counted
from minecore._core.masks import rows_of
from minecore._core.rules import Cell, Rules

from ._document import Document, of_board


def expected_length(data: bytes) -> int:
    return 4 + 2 * int.from_bytes(data[2:4])


def read(data: bytes) -> Document:
    if len(data) != expected_length(data):
        raise FormatError(
            f"this MBF board is cut off or damaged: it has {counted(len(data), 'byte')}, "
            f"and its header calls for {expected_length(data):,}"
        )
    rules = Rules(data[1], data[0], len(data) // 2 - 2)
    mines: set[Cell] = set()
    for x, y in zip(data[4::2], data[5::2], strict=True):
        if x >= rules.width or y >= rules.height:
            raise FormatError(f"the mine at x {x}, y {y} is off the board")
        if (y, x) in mines:
            raise FormatError(f"the mine at x {x}, y {y} is given twice")
        mines.add((y, x))
    return of_board("mbf", fixed_board(rows_of(mines, rules.height), rules.width))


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
