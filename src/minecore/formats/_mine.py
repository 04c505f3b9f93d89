"""`.mine` files: a position, with its mines (David Hill's Java solver) or without."""

import re
from itertools import islice

import attrs

from minecore._core.errors import FormatError
from minecore._core.rules import Rules
from minecore._core.text import masks_of, numbered_lines
from minecore._core.view import View

from ._bytes import checked_board, number
from ._document import Document, of_board
from ._text import first_wrong_number

HEADER = re.compile(r"\s*([0-9]+) *x *([0-9]+) *x *([0-9]+)[ \t]*(?:[\r\n]|$)", re.IGNORECASE)
_SYMBOLS = "012345678mMhHfF?."
_AS_SEEN = str.maketrans("mMhHf?", ".F..F.")


def read(text: str) -> Document:
    header = HEADER.match(text)
    if header is None:
        raise FormatError("a .mine file must start with WIDTHxHEIGHTxMINES")
    width, height, mines = map(number, header.groups(), ("width", "height", "mines"))
    rules = Rules(height, width, mines)
    lines = list(islice((each for each in numbered_lines(text) if each[1].strip()), 1, 1 + height))
    if len(lines) < height:
        raise FormatError(f"the file is cut off: it has {len(lines)} of its {height} rows")
    rows = ["".join(line.split()) for _, line in lines]
    for (place, line), row in zip(lines, rows, strict=True):
        if stranger := re.search(rf"[^{_SYMBOLS}\s]", line):
            raise FormatError(
                f"line {place}, column {stranger.end()}: unknown symbol {stranger[0]!r}"
            )
        if len(row) != width:
            raise FormatError(f"line {place} has {len(row)} cells, but the header says {width}")
    position = View.from_text("\n".join(rows).translate(_AS_SEEN), rules=rules)
    laid = masks_of(rows, "mM", _SYMBOLS)
    if sum(map(int.bit_count, laid)) != mines:
        return Document(format="mine", rules=rules, position=position)
    board = checked_board(laid, width, mines)
    if wrong := first_wrong_number(board, rows, _SYMBOLS):
        raise FormatError(
            f"line {lines[wrong[0]][0]}, cell {wrong[1] + 1}: "
            f"the {position[wrong]} does not match the mines around it"
        )
    return attrs.evolve(of_board("mine", board), position=position)
