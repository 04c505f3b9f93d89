"""EVF replays, versions 3 and 4."""

from collections import deque
from collections.abc import Iterator
from copy import copy

import attrs

from minecore._core import FormatError, Mouse, Replay, Rules, Status

from .._document import Document, of_board, of_replay
from .._parsing import board_from_bits, decode
from .mouse_log import MouseEvent, play_events, with_fitting_marks

_CODES = dict(enumerate(["mv", "lc", "lr", "rc", "rr", "mc", "mr", "pf", "cc", "l", "r", "m"], 1))
_WON, _TRANSCODED = 0x80, 0x08
_RECURSIVE_MODES = range(11, 17)
_GAME_OVER, _CELL_CHANGES = range(81, 100), range(100, 122)
_FLOAT, _TEXT, _PAUSE = 200, 201, 255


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


def has_header(data: bytes) -> bool:
    """EVF has no signature, only its version. One that we cannot read must have a likely size."""
    if data[0] in (3, 4):
        return True
    # Text in UTF-16 has no height or no width.
    return data[0] < 9 and len(data) > 16 and 0 < int.from_bytes(data[5:7]) < data[3] * data[4]


def read(data: bytes) -> Document:
    file = _Cursor(data)
    version, summary, _, height, width = file.take(5)
    if version not in (3, 4):
        raise FormatError(f"only EVF versions 3 and 4 can be read, and this is version {version}")
    size = Rules(height, width, file.number(2))
    pixels = file.number(1)
    mode = file.number(2)
    file.take(2)  # claimed 3BV
    if version == 3:
        file.take(3)  # claimed time
        player = file.texts(8)[1]
    else:
        file.take(22)  # claimed time, country, start and end
        player = file.texts(6 if summary & _TRANSCODED else 4)[-3]
        file.take(file.number(2))  # device
    length = (height * width + 7) // 8
    board = board_from_bits(file.number(length), 8 * length, size, size.mines)
    if mode in _RECURSIVE_MODES:
        note = (
            f"this EVF replay is in mode {mode}, which chords or flags recursively; "
            "minecore's rules do not, so only its board is read"
        )
        return attrs.evolve(of_board("evf", board), notes=(note,))

    def play(mouse: Mouse) -> Replay:
        events = (_events_3 if version == 3 else _events_4)(copy(file))
        replay = play_events(board, events, pixels, mouse, decode(player))
        deque(events, maxlen=0)  # Finds any damage past the end of the game.
        return replay

    return of_replay("evf", with_fitting_marks(play, Status.WON if summary & _WON else Status.LOST))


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
        milliseconds += file.number(2 if code == _PAUSE else 1)
        if code in _CODES:
            x += file.number(2, signed=True)
            y += file.number(2, signed=True)
            yield MouseEvent(milliseconds / 1000, _CODES[code], x, y)
        elif code in _CELL_CHANGES:
            file.take(2)
        elif code == _FLOAT:
            file.take(10)
        elif code == _TEXT:
            file.take(2)
            file.texts(1)
        elif code != _PAUSE and code not in _GAME_OVER:
            raise _unknown(code)
    file.take(file.number(2))  # checksum


def _unknown(code: int) -> FormatError:
    return FormatError(f"this EVF replay has an event of kind {code}, which cannot be read")
