"""Telling the formats apart by content."""

import re
from typing import NamedTuple

from minecore._core import FormatError

from ._boards import mbf, mine, minegauler, pttacg
from ._bytes import check_length, decode
from ._replays import evf, rawvf, toollib
from ._screenshots import is_picture
from ._tatham import ids, saves
from ._typed.lines import ROWS_KEY

# Enough for the longest PTTACG link to show both its keys.
_LOOKED_AT = 1_000_000
_PLAIN = re.compile(r"[ -~\t\r\n]{20}")
# Braces may also hold the rows of an array, as in C.
_JSON_OBJECT = re.compile(r"\s*\{(?!\s*[-{0-9#.])")
_CONTROL = re.compile(r"[\x01-\x08\x0e-\x19\x1c-\x1f]")


class Contents(NamedTuple):
    """A file as bytes and as text, and the name of the reader that it calls for."""

    data: bytes
    text: str
    kind: str


def detect(data: bytes) -> Contents:
    check_length(len(data))
    if is_picture(data):
        return Contents(data, "", "picture")
    decoded = decode(data)
    # NUL and DOS's end mark show as nothing, and mean nothing in any format of text.
    text = decoded.replace("\0", "").rstrip("\x1a")
    is_text = not _CONTROL.search(text) and bytes(4) not in data
    if is_text and not text.strip("\r\n"):
        raise FormatError("the file is empty")
    # Text can have an MBF's length by chance, but an MBF is never plain text.
    is_mbf = mbf.has_its_length(data) and all(data[:2]) and not _PLAIN.match(decoded)
    kind = _binary_kind(data, text[:_LOOKED_AT], is_mbf) or _text_kind(text[:_LOOKED_AT])
    return Contents(data, text, kind or ("text" if is_text else "unknown"))


def _binary_kind(data: bytes, text: str, is_mbf: bool) -> str | None:
    if data.startswith(b"*rmv"):
        return "rmv"
    if data.startswith(b"\x11Mine"):
        return "mvf"
    if is_mbf:
        return "mbf"
    if toollib.is_avf(data) and not rawvf.BOARD_LINE.search(text):
        return "avf"
    return "evf" if evf.has_header(data) else None


def _text_kind(text: str) -> str | None:
    if _JSON_OBJECT.match(text):
        if '"format"' in text.lower():
            return "minecore"
        if minegauler.KEY in text.lower():
            return "minegauler"
        return "text" if ROWS_KEY.search(text) else "minecore"
    if saves.HEADER.match(text):
        return "tatham-save"
    if rawvf.BOARD_LINE.search(text) and re.search(r"(?i)(width|height) *:", text):
        return "rawvf"
    if pttacg.SIZE.search(text) and pttacg.MINES.search(text):
        return "pttacg"
    if ids.HEADER.match(text):
        return "tatham"
    if mine.HEADER.match(text):
        return "mine"
    return "hex" if mbf.is_hex(text) else None
