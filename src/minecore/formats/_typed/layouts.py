"""Layouts as text: `*` and `.`, alone or after their size as in the UVa form, and the rest."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice, pairwise

from minecore._core import (
    MOST_LINES,
    Board,
    FormatError,
    check_size,
    fixed_board,
    grid_in,
    masks_of,
    mine_rows,
    numbered_lines,
)

from .._bytes import checked_board, number
from .._document import Document, latest_view
from . import exercism
from .grid import Grid, read_grid
from .lines import DIVIDER, TITLE, Lines, after_titles, filled
from .many import layouts_at
from .solved import leetcode_layout, solved_layout

_SIZE_LINE = re.compile(
    r"^[^\S\n]*+([0-9]++)(?:[^\S\n]|[,;])++([0-9]++)(?:(?:[^\S\n]|[,;])++([0-9]++))?"
    r"(?:[^\S\n]|[,;])*+$",
    re.MULTILINE,
)
_BLANK_LINES = re.compile(r"\n\s*\n")


class NoLayoutError(FormatError):
    """The text is a grid with open numbers, as a position is."""


def read(text: str) -> Document:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    try:
        boards = _stars(text)
    except exercism.StraySpaceError:
        raise
    except FormatError as error:
        boards = (_in_other_symbols(text, error),)
    many = len(boards) > 1
    notes = (f"it holds {len(boards):,} boards, and the first is used",) if many else ()
    return Document(format="text", rules=boards[0].rules, boards=boards, notes=notes)


def write(document: Document) -> bytes:
    if not document.boards:
        return f"{latest_view(document)}\n".encode()
    layouts = [board.layout() for board in document.boards]
    kinds = {(layout.count("\n"), layout.count("*")) for layout in layouts}
    if len(layouts) == 1 or (len(kinds) == 1 and "\n" in layouts[0]):
        return "\n".join(f"{layout}\n" for layout in layouts).encode()
    # Blank lines would not part these boards again, so each follows its size.
    sized = (f"{len(rows := each.split())} {len(rows[0])}\n{each}\n" for each in layouts)
    return f"{''.join(sized)}0 0\n".encode()


def _stars(text: str) -> Sequence[Board]:
    head = list(islice(filled(numbered_lines(text)), MOST_LINES))
    rows = [line for _, line in head if not TITLE.search(line)]
    if not head or (rows and not any("." in row or "\u2026" in row for row in rows)):
        return (exercism.read(text),)
    if rows and _SIZE_LINE.fullmatch(next(after_titles(head))[1]):
        return _uva(text)
    return _dotted(text)


def _in_other_symbols(text: str, error: FormatError) -> Board:
    """A layout that is not in stars and dots. `error` says why it is not in those."""
    try:
        grid = read_grid(text)
    except FormatError:
        raise error from None
    if board := solved_layout(grid) or leetcode_layout(grid) or _starred_array(grid):
        return checked_board(mine_rows(board), board.rules.width, grid.mines)
    if grid.has_numbers and not set(grid.symbols) <= set("* ") and not _SIZE_LINE.search(text):
        raise NoLayoutError(
            "this is no layout: it has numbers, but no symbol for the mines that they count. "
            "If it is a position, `minecore solve` reads it"
        )
    raise error


def _starred_array(grid: Grid) -> Board | None:
    is_array = grid.lines[0].text not in ("", *grid.rows) and not grid.notes
    if not is_array or set().union(*grid.rows) != set("*."):
        return None
    return fixed_board(masks_of(grid.rows, "*", "*."), len(grid.rows[0]))


def _layout(lines: Lines) -> Board:
    rows = grid_in((each for each in lines if not DIVIDER.fullmatch(each[1])), "*.", "layout")
    return fixed_board(masks_of(rows, "*", "*."), len(rows[0]))


def _dotted(text: str) -> Sequence[Board]:
    """Blank lines part boards only if all come out alike, as `minecore generate` prints them."""
    start, end = len(text) - len(text.lstrip()), len(text.rstrip())

    def edges() -> Iterator[int]:
        gaps = _BLANK_LINES.finditer(text, start, end)
        return chain([start], chain.from_iterable(gap.span() for gap in gaps), [end])

    blocks = islice(pairwise(edges()), 0, None, 2)
    kinds = ((text.count("\n", *block), text.count("*", *block)) for block in blocks)
    first = next(kinds)
    if first[0] and next(kinds, None) == first and all(kind == first for kind in kinds):
        with suppress(FormatError):
            return layouts_at(text, chain(islice(edges(), 0, None, 2), [end]), _layout)
    return (_layout(numbered_lines(text)),)


def _uva(text: str) -> Sequence[Board]:
    def cuts() -> Iterator[int]:
        for size in _SIZE_LINE.finditer(text):
            yield size.start()
            if not (size[1] + size[2]).strip("0"):
                return
        yield len(text)

    return layouts_at(text, cuts(), _sized_layout) or (_layout(numbered_lines(text)),)


def _sized_layout(lines: Lines) -> Board:
    """A line of rows, columns and perhaps mines, and then the rows."""
    unread = filled(lines)
    place, line = next(unread)
    numbers = re.findall("[0-9]+", line)
    height, width, *mines = map(number, numbers, ("rows", "columns", "mines"))
    check_size(height, width)
    rows = list(islice(unread, height))
    if len(rows) < height:
        raise FormatError(f"line {place}: {height} rows are promised, but fewer follow")
    board = _layout(rows)
    if (board.rules.height, board.rules.width) != (height, width):
        raise FormatError(f"line {place}: the board is not {height} x {width}")
    if extra := next(unread, None):
        raise FormatError(f"line {extra[0]}: expected `rows columns` or `0 0`")
    return checked_board(mine_rows(board), width, *mines) if mines else board
