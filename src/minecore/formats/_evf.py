"""EVF replays, versions 3 and 4."""

from collections.abc import Iterator

from minecore._core.errors import FormatError
from minecore._core.rules import Rules

from ._bytes import board_from_bits, decode
from ._document import Document, of_replay
from ._mouse_log import MouseEvent, play_events

_CODES = dict(enumerate(["mv", "lc", "lr", "rc", "rr", "mc", "mr", "pf", "cc", "l", "r", "m"], 1))
_TRANSCODED = 0x08


class _Cursor:
    def __init__(self, data: bytes) -> None:
        self._data, self._at = data, 0

    def take(self, size: int) -> bytes:
        self._at += size
        if size < 0 or self._at > len(self._data):
            raise FormatError(f"this EVF replay is cut off after {len(self._data):,} bytes")
        return self._data[self._at - size : self._at]

    def number(self, size: int, *, signed: bool = False) -> int:
        return int.from_bytes(self.take(size), signed=signed)

    def texts(self, count: int) -> list[bytes]:
        found = []
        for _ in range(count):
            found.append(self.take(self._data.find(0, self._at) - self._at))
            self.take(1)
        return found


def read(data: bytes) -> Document:
    file = _Cursor(data)
    version, summary, _, height, width = file.take(5)
    if version not in (3, 4):
        raise FormatError(f"only EVF versions 3 and 4 can be read, and this claims {version}")
    size = Rules(height, width, file.number(2))
    pixels = file.number(1)
    file.take(4)  # mode and claimed 3BV
    if version == 3:
        file.take(3)  # claimed time
        player = file.texts(8)[1]
    else:
        file.take(22)  # claimed time, country, start and end
        player = file.texts(6 if summary & _TRANSCODED else 4)[-3]
        file.take(file.number(2))  # device
    length = (height * width + 7) // 8
    board = board_from_bits(file.number(length), 8 * length, size, size.mines)
    # All events are read, so that damage past the end of the game is still found.
    events = list(_events_3(file) if version == 3 else _events_4(file))
    return of_replay("evf", play_events(board, events, pixels, False, decode(player)))


def _events_3(file: _Cursor) -> Iterator[MouseEvent]:
    while (code := file.number(1)) in _CODES:
        yield MouseEvent(file.number(3) / 1000, _CODES[code], file.number(2), file.number(2))
    if code not in (0, 255):
        raise _unknown(code)
    file.take(32 if code == 0 else 0)  # checksum


def _events_4(file: _Cursor) -> Iterator[MouseEvent]:
    file.texts(file.number(2))  # names of custom figures
    milliseconds = x = y = 0
    while code := file.number(1):
        if code not in _CODES and code not in (200, 201, 255) and not 81 <= code <= 99:
            raise _unknown(code)
        milliseconds += file.number(2 if code == 255 else 1)
        if code in _CODES:
            x += file.number(2, signed=True)
            y += file.number(2, signed=True)
            yield MouseEvent(milliseconds / 1000, _CODES[code], x, y)
        elif code == 200:
            file.take(10)
        elif code == 201:
            file.take(2)
            file.texts(1)
    file.take(file.number(2))  # checksum


def _unknown(code: int) -> FormatError:
    return FormatError(f"this EVF replay has an event of kind {code}, which cannot be read")
