"""Reading and writing boards, positions and replays: minecore's own, and other programs'."""

from ._bytes import check_length as check_length
from ._bytes import read_file as read_file
from ._document import Document
from ._native import move_line as move_line
from ._native import write_game as write_game
from ._read import load, load_any, load_position, load_reading, loads
from ._read import reading_of as reading_of
from ._reading import Reading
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
    "load_any",
    "load_position",
    "load_reading",
    "loads",
    "save",
]
