"""Reading and writing boards, positions and replays: minecore's own, and other programs'."""

from ._document import Document
from ._read import load, load_any, load_position, load_reading, loads
from ._reading import Reading
from ._write import WRITABLE, dropped, dumps, format_for, save

__all__ = [
    "WRITABLE",
    "Document",
    "Reading",
    "dropped",
    "dumps",
    "format_for",
    "load",
    "load_any",
    "load_position",
    "load_reading",
    "loads",
    "save",
]
