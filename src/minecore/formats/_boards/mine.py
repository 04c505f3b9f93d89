"""`.mine` files: a position, with its mines (David Hill's Java solver) or without."""

import re
from itertools import islice

import attrs

from minecore._core import (
    Board,
    FormatError,
    InvalidValueError,
    Rules,
    View,
    count_cells,
    is_standard,
    masks_of,
    numbered_lines,
)

from .._bytes import checked_board, number
from .._document import Document, latest_view, of_board, of_position
from .._typed.solved import first_wrong_number

# A typed row such as 1x2x1 looks the same, so the next line must hold no x.
HEADER = re.compile(
    r"\s*([0-9]+) *x *([0-9]+) *x *([0-9]+)[ \t]*(?:[\r\n](?!\s*+[^\r\n]*x)|$)", re.IGNORECASE
)
_SYMBOLS = "012345678mMhHfF?."
_AS_SEEN = str.maketrans("mMhHf?", ".F..F.")
# From the symbols of a view's text: over a safe cell, over a mine, and with the mines unknown.
_OVER_SAFE = str.maketrans(".?F!", "hhhh")
_OVER_MINE = str.maketrans(".?F*X", "mmMmm")
_WITHOUT_MINES = str.maketrans(".?*X!", "HHHHF")
_ONLY_FLAGS = "its M cells may be wrong flags, so it is read as a position without its mines"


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
    if count_cells(laid) != mines:
        return of_position("mine", position)
    board = checked_board(laid, width, mines)
    wrong = first_wrong_number(board, rows)
    # One program writes M for any flag, right or wrong, and never writes m.
    if not any("m" in row for row in rows) and (wrong or not _is_only_fit(board, position)):
        return of_position("mine", position, _ONLY_FLAGS)
    if wrong:
        raise FormatError(
            f"line {lines[wrong[0]][0]}, cell {wrong[1] + 1}: "
            f"the {position[wrong]} does not match the mines around it"
        )
    return attrs.evolve(of_board("mine", board), position=position)


def _is_only_fit(board: Board, position: View) -> bool:
    from minecore.solver import analyze

    return len(analyze(position).mines) == board.rules.mines


def write(document: Document) -> bytes:
    rules, view = document.rules, latest_view(document)
    if not is_standard(rules) and not document.boards:
        raise InvalidValueError(".mine holds positions of standard Minesweeper only")
    if not document.boards:
        rows = str(view).translate(_WITHOUT_MINES)
    else:
        board = document.boards[0]
        rows = _with_mines(board, view if is_standard(rules) else board.view())
    return f"{rules.width}x{rules.height}x{rules.mines}\n{rows}\n".encode()


def _with_mines(board: Board, view: View) -> str:
    shown, layout = str(view), board.layout()
    over = zip(shown.translate(_OVER_SAFE), shown.translate(_OVER_MINE), layout, strict=True)
    rows = "".join(mine if laid == "*" else safe for safe, mine, laid in over)
    # With no m the file would pass for a position, unless the open cells leave no doubt.
    return rows.replace("M", "m") if "m" not in rows and "h" in rows else rows
