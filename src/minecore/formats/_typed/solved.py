"""Layouts that show their numbers: solved grids, and LeetCode's boards."""

from minecore._core import Board, Cell, bits, fixed_board, masks_of, number_digits

from .grid import Grid


def solved_layout(grid: Grid) -> Board | None:
    """The layout of a grid that is all numbers, but for one symbol that they count.

    If it has no 0, another symbol may stand for that.
    """
    symbols = grid.symbols
    if not grid.has_numbers or len(symbols) > (1 if grid.shows("0") else 2):
        return None
    fitting = []
    for mine in symbols or ["*"]:
        table = str.maketrans(dict.fromkeys(symbols, "0") | {mine: "*"})
        if board := _fitting([row.translate(table) for row in grid.rows]):
            fitting.append(board)
    return fitting[0] if len(fitting) == 1 else None


def leetcode_layout(grid: Grid) -> Board | None:
    """M is a mine, X one that was hit, E a hidden safe cell and B an open 0."""
    symbols = {symbol.upper() for symbol in grid.symbols}
    if "E" not in symbols or not symbols <= set("EMBX"):
        return None
    table = str.maketrans("EMBX", ".*0*")
    return _fitting([row.upper().translate(table) for row in grid.rows])


def _fitting(rows: list[str]) -> Board | None:
    if not any(row.strip("*") for row in rows):
        return None
    board = fixed_board(masks_of(rows, "*", "*.012345678"), len(rows[0]))
    return None if first_wrong_number(board, rows) else board


def first_wrong_number(board: Board, rows: list[str]) -> Cell | None:
    """The first digit in `rows` that is not its cell's number on `board`."""
    symbols = "".join(set().union(*rows))
    shown = masks_of(rows, "012345678", symbols)
    digits = [masks_of(rows, each, symbols) for each in ("1357", "2367", "4567", "8")]
    for row, mask in enumerate(shown):
        wrong = 0
        for given, true in zip(digits, number_digits(board), strict=True):
            wrong |= (given[row] ^ true[row]) & mask
        if wrong:
            return row, bits(wrong)[0]
    return None
