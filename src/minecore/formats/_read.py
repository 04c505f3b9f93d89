"""Reading a file as a document, or for the position in it."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import PurePath

import attrs

from minecore._core import (
    FormatError,
    InvalidValueError,
    MinecoreError,
    Status,
    View,
    is_started,
    require,
    reveal,
    whole_number,
)

from . import _native
from ._boards import mbf, mine, minegauler, pttacg
from ._bytes import read_file
from ._detect import Contents, detect
from ._document import Document
from ._reading import Reading
from ._replays import evf, rawvf, toollib
from ._screenshots import is_picture, read_screenshot
from ._tatham import ids, saves
from ._typed import layouts, positions

EXTENSIONS = {
    **{
        f".{name}": name
        for name in ("minecore", "mbf", "mine", "rawvf", "evf", "avf", "rmv", "mvf")
    },
    ".abf": "mbf",
    ".mgb": "minegauler",
    ".tatham": "tatham",
    ".txt": "text",
}
_TEXT_READERS: dict[str, Callable[[str], Document]] = {
    "minecore": _native.read,
    "minegauler": minegauler.read,
    "rawvf": rawvf.read,
    "pttacg": pttacg.read,
    "tatham": ids.read,
    "tatham-save": saves.read,
    "mine": mine.read,
    "hex": mbf.read_hex,
    "text": layouts.read,
}
_REFUSALS = {
    "unknown": "this is no board or replay in a format that minecore knows",
    "picture": "this is a picture, and no board or replay; "
    "`minecore solve` reads the position in a screenshot",
}


def load(
    path: str | os.PathLike[str],
    *,
    mines: int | None = None,
    hidden: str | None = None,
    whole: bool | None = None,
) -> Document:
    """Read a file in any known format. `"-"` is standard input."""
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
    """Read a file's contents. Its `name` serves only to word the error if it is damaged.

    >>> print(loads("5x3:0,2,u8080").board.layout())
    *....
    ...*.
    .....
    """
    if isinstance(data, str):
        data = data.encode(errors="replace")
    require(data, bytes, "data")
    if not is_picture(data) and hidden is None:
        with suppress(layouts.NoLayoutError):
            return _document(detect(data), name)
    reading = read_position(data, name=name, mines=mines, hidden=hidden)
    return Document(format=reading.format, rules=None, reading=reading, notes=reading.notes)


def reading_of(document: Document) -> Reading:
    return document.reading or _reading_of(document, None)


def load_position(
    path: str | os.PathLike[str], mines: int | None = None, *, hidden: str | None = None
) -> View:
    """Read a position: typed text, a screenshot, a `.mine` file, a save or a replay.

    Text and screenshots need `mines`, the total. `hidden` names the symbol for a hidden cell, if a
    text could be read in two ways. A finished game gives the position before its last move.
    """
    reading = load_reading(path, mines, hidden=hidden)
    with _naming(path):
        return reading.view()


def load_reading(
    path: str | os.PathLike[str], mines: int | None = None, *, hidden: str | None = None
) -> Reading:
    """As `load_position`, but with notes on how it was read, and even if it is no view yet."""
    with _naming(path):
        return read_position(read_file(path), name=os.fspath(path), mines=mines, hidden=hidden)


def load_any(path: str | os.PathLike[str]) -> Document | Reading:
    """As `load`, but a typed position or a screenshot gives a reading instead of an error."""
    with _naming(path):
        data = read_file(path)
        if not is_picture(data):
            with suppress(layouts.NoLayoutError):
                return loads(data, name=os.fspath(path))
        return read_position(data)


def read_position(
    data: bytes, *, name: str = "", mines: int | None = None, hidden: str | None = None
) -> Reading:
    """The position in any text, file or picture, though it be doubtful or impossible."""
    mines = None if mines is None else whole_number(mines, "mines")
    if hidden is not None:
        require(hidden, str, "hidden")
    contents = detect(data)
    if contents.kind == "picture":
        return attrs.evolve(read_screenshot(data, mines), format="picture")
    if contents.kind == "text":
        return positions.read(contents.text, mines, hidden)
    try:
        return _reading_of(_document(contents, name), mines)
    except (FormatError, InvalidValueError):
        if _may_be_typed(contents):
            with suppress(FormatError, InvalidValueError):
                return positions.read(contents.text, mines, hidden)
        raise


def _may_be_typed(contents: Contents) -> bool:
    """Rows can pass for hex digits, `1x2x1` for a header, and `9x9: stuck` for a game ID."""
    if contents.kind == "mine":
        return not re.search("(?i)[hm]", contents.text)
    return contents.kind in ("hex", "tatham") and bool(re.search("[\r\n]", contents.text.strip()))


def _reading_of(document: Document, mines: int | None) -> Reading:
    rules = document.rules
    if mines is not None and mines != rules.mines:
        raise InvalidValueError(f"the file has {rules.mines} mines, not {mines}")
    rows = tuple(str(_position_in(document)).split())
    return Reading(rows, rules.mines, notes=document.notes, format=document.format, rules=rules)


def _position_in(document: Document) -> View:
    """The last moment of play, and no earlier than the first cell that the file names."""
    if document.position:
        return document.position
    board = document.boards[0]
    if replay := document.replay:
        step = len(replay.moves)
        while (board := replay.board_at(step)).status is not Status.PLAYING and step:
            step -= 1
    start = document.start
    if start is not None and not is_started(board) and start not in board.mines:
        board = reveal(board, start)[0]
    return board.view()


def _document(contents: Contents, name: str) -> Document:
    try:
        return _read_as(contents.kind, contents)
    except (FormatError, InvalidValueError):
        # These are guesses that need no signature, so the extension may know better.
        is_guess = contents.kind in ("unknown", "text", "evf", "mbf")
        claimed = EXTENSIONS.get(PurePath(name).suffix.lower(), "text")
        if not is_guess or claimed in ("text", contents.kind):
            raise
    return _read_as(claimed, contents)


def _read_as(kind: str, contents: Contents) -> Document:
    if kind in _REFUSALS:
        raise FormatError(_REFUSALS[kind])
    if kind in _TEXT_READERS:
        return _TEXT_READERS[kind](contents.text)
    if kind == "mbf":
        return mbf.read(contents.data)
    return evf.read(contents.data) if kind == "evf" else toollib.read(contents.data, kind)


@contextmanager
def _naming(path: str | os.PathLike[str]) -> Iterator[None]:
    try:
        yield
    except MinecoreError as error:
        error.args = (f"{'standard input' if path == '-' else os.fspath(path)}: {error}",)
        raise
