"""Minegauler's `.mgb`: JSON with the size, and each mine as `[x, y]`."""

from minecore._core import FormatError, Rules, brief

from .._bytes import board_with_mines_at, parsed_json
from .._document import Document, of_board

KEY = '"mine_coords"'
_TWICE = ": Minegauler's variant with several mines a cell cannot be read"


def read(text: str) -> Document:
    data = parsed_json(text, "Minegauler board")
    fields = data if isinstance(data, dict) else {}
    width, height, places = map(fields.get, ("x_size", "y_size", "mine_coords"))
    if type(width) is not int or type(height) is not int or type(places) is not list:
        raise FormatError("a Minegauler board needs x_size, y_size and a list of mine_coords")
    size = Rules(height, width, 0)
    for place in places:
        if type(place) is not list or list(map(type, place)) != [int, int]:
            raise FormatError(f"each of mine_coords must be [x, y], not {brief(place)}")
    return of_board("minegauler", board_with_mines_at(places, size, why_twice=_TWICE))
