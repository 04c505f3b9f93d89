"""Telling the formats apart by content, and reading them."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import PurePath

from minecore._core.errors import FormatError, InvalidValueError, MinecoreError, require
from minecore._core.view import Status, View

from . import _evf, _mbf, _mine, _native, _pttacg, _rawvf, _tatham, _text, _toollib
from ._bytes import check_length, decode, read_file
from ._document import Document
from ._reading import Reading

EXTENSIONS = {
    **{
        f".{name}": name
        for name in ("minecore", "mbf", "mine", "rawvf", "evf", "avf", "rmv", "mvf")
    },
    ".abf": "mbf",
    ".tatham": "tatham",
    ".txt": "text",
}
_TEXT_READERS: dict[str, Callable[[str], Document]] = {
    "minecore": _native.read,
    "rawvf": _rawvf.read,
    "pttacg": _pttacg.read,
    "tatham": _tatham.read,
    "mine": _mine.read,
    "hex": _mbf.read_hex,
    "text": _text.read,
}
# Enough for the longest PTTACG link to show both its keys.
_DETECTED = 1_000_000
_PLAIN = re.compile(r"[ -~\t\r\n]{20}")
_CONTROL = re.compile(r"[\0-\x08\x0e-\x19\x1c-\x1f]")


def load(path: str | os.PathLike[str]) -> Document:
    """Read a file in any known format. `"-"` is standard input."""
    with _naming(path):
        return loads(read_file(path), name=os.fspath(path))


def loads(data: bytes | str, *, name: str = "") -> Document:
    """Read a file's contents. Its `name` serves only to word the error if it is damaged."""
    if isinstance(data, str):
        data = data.encode(errors="replace")
    require(data, bytes, "data")
    text = _checked_text(data)
    found = _detect(data, text)
    try:
        return _read_as(found, data, text)
    except (FormatError, InvalidValueError):
        # These two are guesses that need no signature, so the extension may know better.
        claimed = EXTENSIONS.get(PurePath(name).suffix.lower(), "text")
        if found not in ("text", "evf", "mbf") or claimed in ("text", found):
            raise
    return _read_as(claimed, data, text)


def load_position(path: str | os.PathLike[str], mines: int | None = None) -> View:
    """Read a position: a `.mine` file, a save, or typed text, for which `mines` is the total.

    A finished game gives the position before its last move.
    """
    with _naming(path):
        data = read_file(path)
        text = _checked_text(data)
        found = _detect(data, text)
        typed = found in ("text", "hex") or (found == "tatham" and mines is not None)
        if typed and not _CONTROL.search(text):
            if mines is None:
                raise InvalidValueError("a position in text needs its total of mines (--mines)")
            return View.from_text(text, mines)
        document = loads(data, name=os.fspath(path))
        if mines is not None and mines != document.rules.mines:
            raise InvalidValueError(f"the file has {document.rules.mines} mines, not {mines}")
        if replay := document.replay:
            for step in range(len(replay.moves), -1, -1):
                if (view := replay.view_at(step)).status is Status.PLAYING:
                    return view
        return document.position or document.boards[0].view()


def read_position(data: bytes, *, name: str = "", mines: int | None = None) -> Reading:
    """The position in any text, file or picture, though it be doubtful or impossible."""
    text = _checked_text(data)
    if _detect(data, text) in ("text", "hex") and not _CONTROL.search(text):
        return Reading(tuple(str(View.from_text(text, 0)).split()), mines)
    document = loads(data, name=name)
    view = document.replay.view_at() if document.replay else document.position
    return Reading(tuple(str(view or document.boards[0].view()).split()), document.rules.mines)


@contextmanager
def _naming(path: str | os.PathLike[str]) -> Iterator[None]:
    try:
        yield
    except MinecoreError as error:
        error.args = (f"{'standard input' if path == '-' else os.fspath(path)}: {error}",)
        raise


def _checked_text(data: bytes) -> str:
    check_length(len(data))
    text = decode(data).rstrip("\x1a")
    if not data or not text.strip("\r\n"):
        raise FormatError("the file is empty")
    return text


def _detect(data: bytes, text: str) -> str:
    text = text[:_DETECTED]
    if data.startswith(b"*rmv"):
        return "rmv"
    if data.startswith(b"\x11Mine"):
        return "mvf"
    # Text can have an MBF's length by chance, but an MBF is never plain text.
    if len(data) == _mbf.expected_length(data) and not _PLAIN.match(text):
        return "mbf"
    if data[0] in (3, 4) and not (
        b"Minesweeper Arbiter" in data and _toollib.AVF_INFO.search(data)
    ):
        return "evf"
    if text.lstrip().startswith("{"):
        return "minecore"
    if _rawvf.BOARD_LINE.search(text) and re.search(r"(?i)width|height|mines *:", text):
        return "rawvf"
    if b"Minesweeper Arbiter" in data and _toollib.AVF_INFO.search(data):
        return "avf"
    if _pttacg.SIZE.search(text) and _pttacg.MINES.search(text):
        return "pttacg"
    if _tatham.HEADER.match(text):
        return "tatham"
    if _mine.HEADER.match(text):
        return "mine"
    if re.fullmatch(r"[0-9a-fA-F\s]+", text) and re.search(r"[1-9a-fA-F]", text):
        return "hex"
    return "text"


def _read_as(format: str, data: bytes, text: str) -> Document:
    if format == "text" and _CONTROL.search(text):
        raise FormatError("this is no board or replay in a format that minecore knows")
    if format in _TEXT_READERS:
        return _TEXT_READERS[format](text)
    if format == "mbf":
        return _mbf.read(data)
    return _evf.read(data) if format == "evf" else _toollib.read(data, format)
