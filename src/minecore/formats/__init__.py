"""Reading and writing boards, positions and replays: minecore's own, and other programs'.

`_read` tells a file's format and hands it to that format's reader, which gives a `Document`.
`_write` goes the other way. Each format has one module for both.
"""

from minecore._public import publish as _publish

from ._document import Document
from ._document import reading_of as reading_of
from ._native import ReplayEncoder as ReplayEncoder
from ._parsing import read_file as read_file
from ._read import load, load_position, load_reading, loads
from ._reading import SIDES as SIDES
from ._reading import Reading
from ._reading import Side as Side
from ._tatham import share_code as share_code
from ._write import WRITABLE, dropped, dumps, format_for, save

__all__ = [
    "WRITABLE",
    "Document",
    "Reading",
    "dropped",
    "dumps",
    "format_for",
    "load",
    "load_position",
    "load_reading",
    "loads",
    "save",
]
_publish(__name__)
