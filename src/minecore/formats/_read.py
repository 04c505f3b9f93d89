"""The one way into every reader: a file's bytes become text once, and its format is told once.

The content tells the format, and the tests are tried from the surest to the weakest. The extension
counts only for binary data that no test claims, where it tells what a damaged file was meant to be.
"""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import PurePath
from typing import NamedTuple

import attrs

from minecore._core import (
    FormatError,
    InvalidValueError,
    MinecoreError,
    View,
    require,
    whole_number,
)

from . import _boards, _native, _tatham, _typed
from ._document import Document, of_reading, reading_of
from ._parsing import check_length, decode, read_file
from ._reading import Reading, is_whole_level, with_sides
from ._replays import evf, rawvf, toollib
from ._screenshots import is_picture, read_screenshot

_BINARY = "mbf", "evf", "avf", "rmv", "mvf"
EXTENSIONS = {
    **{f".{name}": name for name in ("minecore", "mine", "rawvf", "tatham", *_BINARY)},
    ".abf": "mbf",
    ".mgb": "minegauler",
    ".txt": "text",
}
# Enough for the longest PTTACG link to show both its keys.
_LOOKED_AT = 1_000_000
_PLAIN = re.compile(r"[ -~\t\r\n]{20}")
_CONTROL = re.compile(r"[\x01-\x08\x0e-\x19\x1c-\x1f]")
# Braces may also hold the rows of an array, as in C.
_JSON_OBJECT = re.compile(r"\s*\{(?!\s*[-{0-9#.])")


class _Source(NamedTuple):
    """A file as bytes and as text, and what the user has said about it."""

    data: bytes
    text: str
    mines: int | None
    hidden: str | None
    whole: bool | None


def load(
    path: str | os.PathLike[str],
    *,
    mines: int | None = None,
    hidden: str | None = None,
    whole: bool | None = None,
) -> Document:
    """Read any file: a board, a replay, a typed position or a screenshot. "-" is standard input.

    `mines` is the board's total, for a file that does not say. `hidden` names the symbol for a
    hidden cell, if a text could be read in two ways. `whole` says that a position is all of its
    board, or if false, that the board may go on at every side.
    """
    with _naming(path):
        return loads(read_file(path), name=os.fspath(path), mines=mines, hidden=hidden, whole=whole)


def loads(
    data: bytes | str,
    *,
    name: str = "",
    mines: int | None = None,
    hidden: str | None = None,
    whole: bool | None = None,
) -> Document:
    """Read a file's contents, as `load` does. Its `name` serves only to word an error.

    >>> print(loads("5x3:0,2,u8080").board.layout())
    *....
    ...*.
    .....
    >>> loads("# # #\\n1 2 1").reading.rows
    ('...', '121')
    """
    data = data.encode(errors="replace") if isinstance(data, str) else data
    require(data, bytes, "data")
    check_length(len(data))
    mines = None if mines is None else whole_number(mines, "mines")
    for option, value, kind in ("hidden", hidden, str), ("whole", whole, bool):
        if value is not None:
            require(value, kind, option)
    # NUL and DOS's end mark show as nothing, and mean nothing in any format of text.
    text = "" if is_picture(data) else decode(data).replace("\0", "").rstrip("\x1a")
    document = _READERS[_format_of(data, text, name)](_Source(data, text, mines, hidden, whole))
    if document.rules and mines not in (None, document.rules.mines):
        raise InvalidValueError(f"the file has {document.rules.mines} mines, not {mines}")
    return document


def load_reading(
    path: str | os.PathLike[str],
    mines: int | None = None,
    *,
    hidden: str | None = None,
    whole: bool | None = None,
) -> Reading:
    """The position in any file that `load` reads, even if it is no view yet.

    A finished game gives the position before its last move.
    """
    return with_sides(reading_of(load(path, mines=mines, hidden=hidden, whole=whole)), whole)


def load_position(
    path: str | os.PathLike[str],
    mines: int | None = None,
    *,
    hidden: str | None = None,
    whole: bool | None = None,
) -> View:
    """The view of `load_reading`. Text and screenshots need `mines`, and must be a whole board."""
    reading = load_reading(path, mines, hidden=hidden, whole=whole)
    with _naming(path):
        return reading.view()


@contextmanager
def _naming(path: str | os.PathLike[str]) -> Iterator[None]:
    try:
        yield
    except MinecoreError as error:
        error.args = (f"{'standard input' if path == '-' else os.fspath(path)}: {error}",)
        raise


def _format_of(data: bytes, text: str, name: str) -> str:
    if is_picture(data):
        return "picture"
    head = text[:_LOOKED_AT]
    is_text = not _CONTROL.search(head) and bytes(4) not in data
    if is_text and not text.strip("\r\n"):
        raise FormatError("the file is empty")
    claimed = "" if is_text else EXTENSIONS.get(PurePath(name).suffix.lower(), "")
    format = _binary_format(data, head, claimed) or _text_format(head) or (is_text and "text")
    if not format:
        raise FormatError("this is no board or replay in a format that minecore knows")
    return format


def _binary_format(data: bytes, head: str, claimed: str) -> str | None:
    if data.startswith(b"*rmv"):
        return "rmv"
    if data.startswith(b"\x11Mine"):
        return "mvf"
    # Text can have an MBF's length by chance, but an MBF is never plain text.
    if _boards.has_mbf_length(data) and all(data[:2]) and not _PLAIN.fullmatch(head[:20]):
        return "mbf"
    if toollib.is_avf(data) and not rawvf.is_rawvf(head):
        return "avf"
    if claimed in _BINARY and not (evf.has_header(data) and claimed != "mbf"):
        return claimed
    return "evf" if evf.has_header(data) else None


def _text_format(head: str) -> str | None:
    if _JSON_OBJECT.match(head):
        if _boards.MINEGAULER_KEY in head.lower():
            return "minegauler"
        is_typed = '"format"' not in head.lower() and _typed.ROWS_KEY.search(head)
        return "text" if is_typed else "minecore"
    tests: dict[str, Callable[[str], object]] = {
        "tatham-save": _tatham.SAVE_HEADER.match,
        "rawvf": rawvf.is_rawvf,
        "pttacg": _boards.is_pttacg,
        "tatham": _tatham.is_id,
        "mine": _boards.is_mine,
        "hex": _boards.is_hex_mbf,
    }
    return next((format for format, test in tests.items() if test(head)), None)


def _read_picture(source: _Source) -> Document:
    reading = attrs.evolve(read_screenshot(source.data, source.mines), format="picture")
    if source.whole is None and reading.open_sides and is_whole_level(reading):
        note = "its size and total are those of a well-known level, so it is taken to be whole"
        reading = attrs.evolve(reading, open_sides=(), notes=(*reading.notes, note))
    return of_reading(with_sides(reading, source.whole))


_READERS: dict[str, Callable[[_Source], Document]] = {
    "picture": _read_picture,
    "text": lambda source: _typed.read(source.text, source.mines, source.hidden, source.whole),
    "minecore": lambda source: _native.read(source.text),
    "minegauler": lambda source: _boards.read_minegauler(source.text),
    "pttacg": lambda source: _boards.read_pttacg(source.text),
    "mine": lambda source: _boards.read_mine(source.text),
    "hex": lambda source: _boards.read_hex_mbf(source.text),
    "mbf": lambda source: _boards.read_mbf(source.data),
    "tatham": lambda source: _tatham.read_id(source.text),
    "tatham-save": lambda source: _tatham.read_save(source.text),
    "rawvf": lambda source: rawvf.read(source.text),
    "evf": lambda source: evf.read(source.data),
    "avf": lambda source: toollib.read(source.data, "avf"),
    "rmv": lambda source: toollib.read(source.data, "rmv"),
    "mvf": lambda source: toollib.read(source.data, "mvf"),
}
