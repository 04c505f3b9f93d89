"""The links of PTTACG's board calculator: `?b=SIZE&m=MINES`."""

import re

from minecore._core import FormatError, Rules

from .._bytes import board_from_bits, number
from .._document import Document, of_board

SIZE, MINES = (re.compile(rf"(?:^|[?&;\s]){key}=([^&#\s]*)", re.IGNORECASE) for key in "bm")
_LEVELS = {"1": (9, 9), "2": (16, 16), "3": (30, 16)}


def read(text: str) -> Document:
    code, mines = (found[1] if (found := key.search(text)) else "" for key in (SIZE, MINES))
    half = len(code) // 2
    if code not in _LEVELS and not half:
        raise FormatError("b= must be 1, 2, 3, or a width and then a height")
    width, height = _LEVELS.get(code) or (number(code[:half], "b="), number(code[half:], "b="))
    size = Rules(height, width, 0)
    needed = (height * width + 4) // 5
    if not re.fullmatch(r"[0-9a-vA-V]*", mines):
        raise FormatError("m= may hold only 0-9 and a-v")
    if len(mines) != needed:
        raise FormatError(f"m= has {len(mines):,} characters, and the board needs {needed:,}")
    return of_board("pttacg", board_from_bits(int(mines, 32), 5 * needed, size))
