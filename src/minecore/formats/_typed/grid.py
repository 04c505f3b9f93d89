"""Cutting the rows into cells, whatever those mean.

The cells stand between delimiters, or are parted by spaces, or packed. What is hard is a blank: it
may be a cell, a margin or mere spacing. As a cell it is either the open 0 or hidden, and the one
plain symbol is the other. Those two never touch, so a blank is a cell only if the board has a use
for one more symbol, and no blank then touches that symbol.
"""

import math
import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from minecore._core import FormatError, check_size, counted

from .lines import Line, lines_in, unwrapped
from .rows import Rows, rows_among, stated_total
from .symbols import BLANK, DIGITS, STARS, is_cell, plain, symbol_for, symbols_in, touch

# A shorter edge is often all numbers by chance, so blanks beside it may be a mere indent.
_LONG_EDGE = 4
# So many cells side by side show how far apart the columns are.
_RUN = re.compile(f"[^{BLANK}]{{3}}")
_ARROW = re.compile(r" (?:[-=]+>|→) ")
_WIDE_GAP = re.compile(r"(?<=\S) {3,}(?=\S)")
_CELL_BY_PLACE = re.compile(r"\W*\( *[0-9]+ *, *[0-9]+ *\) *[-:=]")


class Grid(NamedTuple):
    """`rows` have a character for each cell, and come from `lines`. The text may give `mines`."""

    rows: list[str]
    lines: list[Line]
    mines: int | None
    notes: tuple[str, ...]

    @property
    def symbols(self) -> set[str]:
        """All that it shows besides the numbers 0 to 8."""
        return symbols_in(self.rows) - DIGITS

    def shows(self, symbols: str) -> bool:
        return any(symbol in row for symbol in symbols for row in self.rows)


class _Cut(NamedTuple):
    """Rows with all their blanks.

    Those at the edges are `firm` if they were typed on purpose. With `are_zeros`, none is hidden.
    """

    rows: list[str]
    lines: list[Line]
    firm: bool = False
    are_zeros: bool = False


class _Margin(NamedTuple):
    """So many lines of blanks at one side, beside an `edge` of so many other cells."""

    depth: int
    edge: int
    may_be_cells: bool


def grid_in(text: str, *, is_part: bool = False, first_line: int = 1) -> Grid:
    notes: list[str] = []
    text, mines = unwrapped(text)
    lines = lines_in(text, first_line)
    if not text.strip(" \n") and len({line.text for line in lines}) == 1:
        # A layout of spaces, with no mine.
        return Grid([line.text.replace(" ", ".") for line in lines], lines, None, ())
    found = rows_among(lines, is_part, notes)
    _check_is_one_board(found.lines)
    blank = [] if found.is_labelled else _blank_lines(found.lines, lines)
    cut = _by_delimiter(found, blank) or _by_place(found, blank) or _by_field(found.lines)
    _check_widths(cut)
    check_size(len(cut.rows), len(cut.rows[0]))
    cut = _without_margins(cut, found, notes)
    _check_stated_size(cut, found, notes)
    _check_gaps(cut, lines, notes)
    mines = found.mines if mines is None else mines
    if mines is None and (stated := stated_total(text)):
        line, total, is_beside_counters = stated
        flags = sum(row.count(flag) for row in cut.rows for flag in "Ff⚑🚩")
        if flags > total or (flags and is_beside_counters):
            notes.append(f"line {line} may count only the mines that are left, so it is not used")
        else:
            mines = total
            notes.append(
                f"the total of mines, flagged or not, is taken from line {line}: {total:,}"
            )
    rows = _without_joints(cut.rows, notes)
    if cut.are_zeros:
        rows = [row.replace(BLANK, "0") for row in rows]
        notes.append("read a blank as an open 0, also past the end of a short line")
    return Grid(rows, cut.lines, mines, tuple(notes))


# Three ways to cut


def _by_delimiter(found: Rows, blank: list[Line]) -> _Cut | None:
    """A table, in which an empty field is a blank cell."""
    for mark in "|,;\t":
        if not all(mark in line.text for line in found.lines):
            continue
        lines = _merged(found.lines, [line for line in blank if mark in line.text])
        table = [Line(0, line.text.replace(mark, "\n")).spaced.split("\n") for line in lines]
        table = [[field.strip() for field in row] for row in table]
        if mark == "|":
            right = all(line.text.endswith("|") for line in lines)
            # Before the first bar, a space is a blank cell, unless the bars are a frame.
            indent = ": " if right or found.is_labelled else ""
            left = all(line.text.lstrip(indent).startswith("|") for line in lines)
            table = [row[left : len(row) - right] for row in table]
        cells = set().union(*table) - {""}
        if len(table[0]) > 1 and all(is_cell(cell) and cell.isprintable() for cell in cells):
            rows = ["".join(map(symbol_for, row)) for row in table]
            is_ragged = len(set(map(len, rows))) > 1 and not _has_use_for_blank(symbols_in(rows))
            return None if is_ragged else _Cut(rows, lines, firm=True)
    return None


def _by_place(found: Rows, blank: list[Line]) -> _Cut | None:
    """Cells that stand in columns, with a space for each blank one."""
    filled = found.lines
    symbols = symbols_in(line.packed for line in filled)
    is_even = len({line.width for line in filled}) == 1
    has_long_cells = any(line.cells != line.packed for line in filled)
    if is_even and has_long_cells and all(line.is_parted for line in filled):
        return None
    if not symbols or BLANK in symbols or not _has_use_for_blank(symbols):
        return None
    length, bars = max(len(line.text) for line in filled), filled[0].text.count("|")
    blank = [line for line in blank if len(line.text) == length and line.text.count("|") == bars]
    lines, (start, stop) = _merged(filled, blank), _inside_frame(filled)
    if any(line.text[start:stop] != line.spaced[start:stop] for line in lines):
        return None  # Separators stand where the blanks would be.

    texts = [line.spaced.replace(" ", BLANK).ljust(length, BLANK) for line in lines]
    used = [x for x, column in enumerate(zip(*texts, strict=True)) if set(column) != {BLANK}]
    # In a layout of stars and spaces, every space is a cell.
    is_layout = symbols == {"*"}
    pitch = 1 if is_layout else math.gcd(*(x - used[0] for x in used)) or 1
    end = min(stop, *(len(line.text) for line in lines))
    is_trimmed = end <= used[-1]
    core = [text[used[0] : used[-1] + 1 : pitch] for text in texts if text.strip(BLANK)]
    if touch(core, BLANK, plain(symbols) or (STARS if is_even and is_trimmed else "")):
        return None
    places = [*range(start + (used[0] - start) % pitch, max(end, used[-1] + 1), pitch)]
    places = found.ruler if set(used) <= set(found.ruler) else places
    rows = ["".join(text[x : x + 1] or BLANK for x in places) for text in texts]

    are_hidden = "0" in symbols or not (plain(symbols) or symbols & STARS)
    if is_trimmed and not found.ruler and not found.size:
        # An editor has cut off the last blanks, or a cell is missing. Only 0s can be restored.
        if are_hidden or not any(BLANK in row.rstrip(BLANK) for row in core):
            return None
        return _Cut(rows, lines, are_zeros=True)
    is_pitch_sure = found.ruler or (len(used) > 1 and pitch == 1) or any(map(_RUN.search, rows))
    if are_hidden and "0" not in symbols and BLANK in symbols_in(rows) and not is_pitch_sure:
        raise FormatError("the spaces may part the cells or be cells: write . for a hidden cell")
    return _Cut(rows, lines, firm=stop < length or bool(blank) or is_layout)


def _by_field(lines: list[Line]) -> _Cut:
    """Cells that are parted by anything, or by nothing. None is blank."""
    are_parted = 2 * sum(line.is_parted for line in lines) > len(lines)
    for line in lines:
        for cell in dict.fromkeys(line.fields if are_parted else line.packed):
            if not cell.isprintable() or not is_cell(cell):
                raise line.unknown(cell)
    rows = ["".join(map(symbol_for, line.fields)) if are_parted else line.packed for line in lines]
    return _Cut(rows, lines)


def _inside_frame(lines: list[Line]) -> tuple[int, int]:
    """Where the cells may start and stop: past any separators that stand around them all."""
    start = max(len(line.text[: line.spaced.find(line.packed[:1])].rstrip(" ")) for line in lines)
    ends = ((len(line.spaced.rstrip()) or start, line.text) for line in lines)
    stops = [len(text) - len(text[end:].lstrip(" ")) for end, text in ends if text[end:].strip(" ")]
    return start, min(stops, default=max(len(line.text) for line in lines))


def _has_use_for_blank(symbols: set[str]) -> bool:
    """`?` and `x` do not count beside another plain symbol, where they are marks."""
    return ("0" in symbols) + len(plain(symbols) - set("?xX") or plain(symbols)) < 2


def _blank_lines(rows: list[Line], lines: list[Line]) -> list[Line]:
    """Those among and beside the rows that hold only separators."""
    passed = {line.number for line in lines if line.is_rule or not line.packed.strip("-")}
    first, last = rows[0].number, rows[-1].number
    while first - 1 in passed:
        first -= 1
    while last + 1 in passed:
        last += 1
    near = [line for line in lines if first <= line.number <= last]
    blank = [line for line in near if not line.packed and not line.is_rule]
    # Markdown asks for a header above its one rule, so people leave that empty.
    if near[0] in blank and [at for at, line in enumerate(near) if line.is_rule] == [1]:
        if blank[1:] or len({row.width for row in rows}) > 1:
            raise FormatError(
                f"line {near[0].number} may be an empty header or a row of blank cells: "
                "remove it, or else the rule below it"
            )
        return []
    return blank


def _merged(rows: list[Line], blank: list[Line]) -> list[Line]:
    return sorted([*rows, *blank], key=lambda line: line.number)


# Margins


def _without_margins(cut: _Cut, found: Rows, notes: list[str]) -> _Cut:
    """Decide, side by side, whether the blanks around the other cells belong to the board."""
    if not any(row.strip(BLANK) for row in cut.rows):
        return cut
    core, margins = _margins_of(cut)
    kept = _likely_depths(cut, found, core, margins)
    sizes = [(len(cut.rows) if found.is_labelled else 0, len(found.ruler))]
    if found.size and (found.size.binding or BLANK in symbols_in(core)):
        stated = found.size.sides, found.size.sides[::-1]
        sizes = [size for size in stated if None not in _depths_for(size, core, margins)] + sizes
    known = _depths_for(sizes[0], core, margins)
    guessed = [margin for margin, depth in zip(margins, known, strict=True) if depth is None]
    top, bottom, left, right = kept = [
        a if b is None else b for a, b in zip(kept, known, strict=True)
    ]
    is_plain = plain(symbols_in(core)) or (left and "*" not in symbols_in(core))
    if is_plain and any(m.depth and (cut.firm or m.may_be_cells) for m in guessed):
        done = "read as cells" if any(kept) else "left out"
        notes.append(f"the blank cells around the board are {done}; a line such as 9x9 settles it")
    rows = [BLANK * left + row + BLANK * right for row in core]
    rows = [BLANK * len(rows[0])] * top + rows + [BLANK * len(rows[0])] * bottom
    lines = cut.lines[margins[0].depth :][: len(core)]
    return cut._replace(rows=rows, lines=lines[:1] * top + lines + lines[-1:] * bottom)


def _margins_of(cut: _Cut) -> tuple[list[str], list[_Margin]]:
    """The cells within the margins, and the margins at the top, bottom, left and right."""
    rows, held = cut.rows, [at for at, row in enumerate(cut.rows) if row.strip(BLANK)]
    left = min(len(row) - len(row.lstrip(BLANK)) for row in rows)
    right = min(len(row) - len(row.rstrip(BLANK)) for row in rows)
    depths = held[0], len(rows) - 1 - held[-1], left, right
    core = [row[left : len(row) - right] for row in rows[held[0] : held[-1] + 1]]
    edges = core[0], core[-1], [row[0] for row in core], [row[-1] for row in core]
    symbols = symbols_in(core)
    others = plain(symbols) or (set() if cut.firm else symbols & STARS)
    if cut.firm and BLANK in symbols and len(others) + ("0" in symbols) > 1:
        # Blanks are cells in this table, and they may be the hidden ones.
        others = set()
    has_use = len(others) + ("0" in symbols) < 2 or BLANK in symbols
    has_use = has_use or (cut.firm and _has_use_for_blank(symbols))
    has_use = has_use if others else BLANK in symbols_in(rows)
    return core, [
        _Margin(depth, len(edge), has_use and others.isdisjoint(edge))
        for depth, edge in zip(depths, edges, strict=True)
    ]


def _likely_depths(cut: _Cut, found: Rows, core: list[str], margins: list[_Margin]) -> list[int]:
    """Blanks that can be cells are cells, unless nothing else shows that a blank ever is one."""
    symbols, present = symbols_in(core), [margin for margin in margins if margin.depth]
    if BLANK not in symbols and plain(symbols):
        if not all(margin.may_be_cells for margin in present):
            return [0] * 4
        is_meant = cut.firm or found.ruler or found.size or found.is_labelled
        shortest = min((margin.edge for margin in present), default=_LONG_EDGE)
        if not is_meant and shortest < _LONG_EDGE:
            if "." in symbols and shortest < _LONG_EDGE - 1:
                return [0] * 4
            raise FormatError(
                "the spaces around the board may be a margin or open 0s: remove them, or write 0"
            )
    return [margin.depth if margin.may_be_cells else 0 for margin in margins]


def _depths_for(size: tuple[int, int], core: list[str], margins: list[_Margin]) -> list[int | None]:
    """The depths that make up a known size. They are `None` on an axis where nothing does."""
    depths: list[int | None] = []
    lacking = size[0] - len(core), size[1] - len(core[0])
    for lack, (before, after) in zip(lacking, (margins[:2], margins[2:]), strict=True):
        first = min(before.depth if before.may_be_cells else 0, lack)
        if lack == before.depth + after.depth:
            depths += before.depth, after.depth
        elif lack >= 0 and (first == lack or after.may_be_cells):
            # Blanks after the cells may have been trimmed.
            depths += first, lack - first
        else:
            depths += None, None
    return depths


def _without_joints(rows: list[str], notes: list[str]) -> list[str]:
    """Leave out a mark that stands between every two cells, as in `#-#-#` over `1-2-1`."""
    joints, cells = symbols_in(row[1::2] for row in rows), [row[::2] for row in rows]
    if len(joints) != 1 or not joints <= set("-+/\\=~&") or len(rows[0]) % 2 == 0:
        return rows
    if joints <= symbols_in(cells) or not plain(symbols_in(cells)):
        return rows
    notes.append(f"the {rows[0][1]} between the cells is left out")
    return cells


# Rows that do not make one board


def _check_widths(cut: _Cut) -> None:
    usual = Counter(map(len, cut.rows)).most_common(1)[0][0]
    model = next(line for line, row in zip(cut.lines, cut.rows, strict=True) if len(row) == usual)
    for line, row in zip(cut.lines, cut.rows, strict=True):
        if len(row) != usual:
            ends = [cell.end() for cell in re.finditer(r"\S", line.spaced)] or [0]
            column = ends[usual] if len(ends) == len(row) > usual else ends[-1] + 1
            raise FormatError(
                f"line {line.number}, column {column}: this row has "
                f"{counted(len(row), 'cell')}, but line {model.number} has {usual}"
            )


def _check_stated_size(cut: _Cut, found: Rows, notes: list[str]) -> None:
    height, width, size = len(cut.rows), len(cut.rows[0]), found.size
    if found.ruler and len(found.ruler) != width:
        raise FormatError(f"the rows have {width} cells, but the ruler has {len(found.ruler)}")
    if size and sorted(size.sides) != sorted([height, width]):
        unlike = (
            f"line {size.line} says {size.sides[0]} x {size.sides[1]}, but the board is "
            f"{height} x {width}: write a line for each row, or give --part if this is a part"
        )
        if size.binding:
            raise FormatError(unlike)
        notes.append(unlike)


def _check_is_one_board(lines: list[Line]) -> None:
    def is_halved(line: Line) -> bool:
        sizes = [len(part.replace(" ", "")) for part in _WIDE_GAP.split(line.spaced.strip(), 2)]
        return len(sizes) == 2 and sizes[0] == sizes[1] > 1

    is_abreast = len(lines) > 1 and all(map(is_halved, lines))
    if is_abreast or any(_ARROW.search(line.text) for line in lines):
        raise FormatError("this looks like two boards side by side: give one at a time")
    if all(_CELL_BY_PLACE.match(line.text) for line in lines):
        raise FormatError("this is a list of cells, and no grid: write a line for each row")


def _check_gaps(cut: _Cut, lines: list[Line], notes: list[str]) -> None:
    """A gap or a rule between all the rows means nothing, but between some it may part boards."""
    rows, index = cut.lines, {line.number: at for at, line in enumerate(lines)}

    def gap(above: Line, below: Line) -> int:
        if above.number == below.number:
            return 0
        between = lines[index[above.number] + 1 : index[below.number]]
        rules = sum(line.is_rule or not line.packed.strip("-") for line in between)
        # Markdown rules off the first row.
        is_header = above is rows[0] and "|" in above.text
        return max(line.gap for line in [*between, below]) + (0 if is_header else rules)

    gaps = [gap(*pair) for pair in pairwise(rows)]
    usual = min(gaps[1:] if "|" in rows[0].text else gaps, default=0)
    starts = [at for at, size in enumerate(gaps, 1) if size > usual]
    if not starts:
        return
    number = rows[starts[0]].number
    heights = [end - start for start, end in pairwise([0, *starts, len(rows)])]
    if BLANK in symbols_in(cut.rows):
        raise FormatError(f"the gap before line {number} may be a row of blanks: fill or close it")
    if len(set(heights)) == 1:
        raise FormatError(
            f"this looks like {len(heights):,} boards, the second from line {number}: "
            "give one at a time, or close the gap if they are one board"
        )
    for end in 0, -1:
        if heights[end] == 1 and re.fullmatch("[1-9][0-9]*", rows[end].text.strip()):
            raise FormatError(
                f"line {rows[end].number} may be a caption or a row: remove it, or close the gap"
            )
    notes.append(f"the rows above and below the gap before line {number} are read as one board")
