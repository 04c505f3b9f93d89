"""Reading and writing boards, positions and replays: minecore's own, and other programs'."""

from ._document import Document
from ._read import load, load_position, loads
from ._write import WRITABLE, dropped, dumps, format_for, save

__all__ = [
    "WRITABLE",
    "Document",
    "dropped",
    "dumps",
    "format_for",
    "load",
    "load_position",
    "loads",
    "save",
]
