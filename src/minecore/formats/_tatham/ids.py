"""Game IDs, such as `5x3:0,2,u8080`: the size, the first click, and a bit for each cell."""

import hashlib
import re
from itertools import islice

from minecore._core import (
    Board,
    Cell,
    FormatError,
    InvalidValueError,
    Replay,
    Rules,
    checked_cell,
    is_standard,
)

from .._bytes import board_from_bits, mine_bytes, number
from .._document import Document, of_board

HEADER = re.compile(r"\s*([0-9]+)x([0-9]+)(?![0-9])[a-z0-9%]*[ \t]*([:#])", re.IGNORECASE)
_DESCRIPTION = re.compile(r"(?:([0-9]+),([0-9]+),?)?([um]?)([0-9a-f]*)")
# The game keeps 3 x 3 cells free of mines, so it takes no smaller board.
FEWEST_CELLS = 9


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
    start = document.start
    if start is None and document.replay:
        start = _first_cell(document.replay)
    return f"{_game_id(document.boards[0], start, masked=False)}\n".encode()


def share_code(replay: Replay) -> str:
    """The masked ID of a game's board: it holds the first cell, and spoils nothing."""
    board, start = replay.board, _first_cell(replay)
    if not is_standard(board.rules):
        raise InvalidValueError("a code holds standard Minesweeper only, and this is a variant")
    if is_too_small(board.rules):
        raise InvalidValueError(f"a code needs a board of at least {FEWEST_CELLS} cells")
    if board.opened:
        raise InvalidValueError("a code cannot hold a game that starts from a set-up position")
    if start is None:
        raise InvalidValueError("a code holds the first cell, and no safe cell has been opened")
    if start in board.mines:
        raise InvalidValueError("this board is not dealt until its first cell has been opened")
    return _game_id(board, start, masked=True)


def is_too_small(rules: Rules) -> bool:
    return rules.height * rules.width < FEWEST_CELLS


def _first_cell(replay: Replay) -> Cell | None:
    if replay.start is not None:
        return replay.start
    pairs = zip(replay.moves, islice(replay.boards(), 1, None), strict=True)
    return next((timed.move.cell for timed, board in pairs if board.opened), None)


def _game_id(board: Board, start: Cell | None, *, masked: bool) -> str:
    rules = board.rules
    cells = rules.height * rules.width
    count = f"n{rules.mines}" if is_too_small(rules) else ""
    click = "" if start is None else f"{start[1]},{start[0]},"
    data = _masked(mine_bytes(board), -cells % 8) if masked else mine_bytes(board)
    digits = data.hex()[: (cells + 3) // 4]
    return f"{rules.width}x{rules.height}{count}:{click}{'m' if masked else 'u'}{digits}"


def _masked(data: bytes, padding: int) -> bytes:
    first, second = data[: len(data) // 2], data[len(data) // 2 :]
    first = _mixed(first, second)
    return first + _zero_padded(_mixed(second, first), padding)


def _unmasked(data: bytes, padding: int) -> bytes:
    first, second = data[: len(data) // 2], data[len(data) // 2 :]
    second = _zero_padded(_mixed(second, first), padding)
    return _mixed(first, second) + second


def _zero_padded(data: bytes, padding: int) -> bytes:
    return data[:-1] + bytes([(data[-1] >> padding) << padding])


def _mixed(data: bytes, key: bytes) -> bytes:
    keyed = hashlib.sha1(key, usedforsecurity=False)
    stream = bytearray()
    while len(stream) < len(data):
        block = keyed.copy()
        block.update(b"%d" % (len(stream) // block.digest_size))
        stream += block.digest()
    return bytes(a ^ b for a, b in zip(data, stream, strict=False))
