"""Layouts in the exercism form, where every space is a cell."""

import re
from itertools import chain, islice

from minecore._core import (
    MOST_LINES,
    Board,
    FormatError,
    check_size,
    fixed_board,
    masks_of,
    numbered_lines,
    too_many_lines,
)

from .lines import after_titles, filled
from .solved import first_wrong_number

_SYMBOLS = " *012345678"


class StraySpaceError(FormatError):
    """The layout is sound but for spaces after its rows."""


def read(text: str) -> Board:
    """A space is a safe cell, or a 0 if the other cells have their numbers."""
    first = next(chain(filled(after_titles(numbered_lines(text))), numbered_lines(text)))
    # A line of spaces is a row only if it is as long as the others.
    lines = after_titles(numbered_lines(text))
    wanted = (each for each in lines if each[1].strip() or len(each[1]) == len(first[1]))
    numbered = list(islice(wanted, MOST_LINES))
    if len(numbered) == MOST_LINES:
        raise too_many_lines()
    try:
        return _spaced_layout(numbered)
    except FormatError as error:
        _blame_stray_spaces(numbered, error)
        raise


def _blame_stray_spaces(numbered: list[tuple[int, str]], error: FormatError) -> None:
    width = max(len(line.rstrip()) for _, line in numbered)
    strays = [place for place, line in numbered if len(line) > width]
    # Where 0s are written out, a space is no cell and does no harm.
    if not strays or any("0" in line for _, line in numbered):
        return
    try:
        _spaced_layout([(place, line[:width]) for place, line in numbered])
    except FormatError:
        return
    raise StraySpaceError(
        f"line {strays[0]} ends in a stray space, which counts as a cell; remove it ({error})"
    )


def _spaced_layout(numbered: list[tuple[int, str]]) -> Board:
    width = len(numbered[0][1])
    for place, line in numbered:
        if stranger := re.search(f"[^{_SYMBOLS}]", line):
            raise FormatError(
                f"line {place}, column {stranger.end()}: unknown symbol {stranger[0]!r}; "
                "this is no layout, nor any other format that minecore reads"
            )
        if len(line) != width:
            raise FormatError(
                f"line {place} has {len(line)} cells, but line {numbered[0][0]} has {width} "
                "(in a layout without dots, every space is a cell)"
            )
    check_size(len(numbered), width)
    rows = [line for _, line in numbered]
    board = fixed_board(masks_of(rows, "*", _SYMBOLS), width)
    if any(row.strip(" *") for row in rows):
        rows = [row.replace(" ", "0") for row in rows]
    if wrong := first_wrong_number(board, rows):
        row, column = wrong
        raise FormatError(
            f"line {numbered[row][0]}, column {column + 1}: "
            f"the {rows[row][column]} does not match the mines around it"
        )
    return board
