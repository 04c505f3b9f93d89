"""Reading a position from a screenshot of any Minesweeper program.

No skin is known by name. Each step has a module, with its theory at the head:

    _decode     the file's bytes become pixels
    _periods    where edges repeat, there may be a board
    _grid       a lattice is laid on those edges
    _extent     and grown as far as the board goes
    _tiles      each tile's glyph is lifted off its ground
    _shapes     and compared with digits, flags and mines drawn from _strokes
    _grounds    the numbers show which tiles are hidden and which are open
    _glyphs     tiles that look alike are grouped, and each group is given its likely symbols
    _pointer    a tile under the mouse pointer is matched with the others
    _verdict    the rules choose among those symbols, and what they leave open is in doubt
    _edges      as is a side where the board may go on

_reader takes them in that order. Nothing is imported until a picture is read: they need the extra.
"""

import re
from importlib.util import find_spec

from minecore._core import MinecoreError

from .._reading import Reading

_SIGNATURE = re.compile(rb"\x89PNG\r\n\x1a\n|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP", re.DOTALL)


def is_picture(data: bytes) -> bool:
    """Whether `data` starts as a PNG, JPEG, GIF or WebP file does."""
    return _SIGNATURE.match(data) is not None


def read_screenshot(data: bytes, mines: int | None = None) -> Reading:
    """The position in a picture. `mines` is the board's total, which is never read from it."""
    if not (find_spec("numpy") and find_spec("scipy")):
        raise MinecoreError(
            "screenshots need the extra minecore[screenshots]: run "
            "`pip install '.[screenshots]'` in minecore's source folder, "
            "or `pip install numpy scipy`"
        )
    from ._decode import decode

    # Before the slow imports, so that a bad file is refused at once.
    picture = decode(data)

    from ._reader import read_picture

    return read_picture(picture, mines)
