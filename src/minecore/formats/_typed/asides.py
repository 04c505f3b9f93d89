"""What stands around a typed board: titles, comments, underlines, its size and its total."""

import re
from collections import Counter
from itertools import islice, takewhile
from typing import TypeAlias

from minecore._core import MOST_LINES, FormatError, numbered_lines

from .lines import (
    CELL_LETTERS,
    DIVIDER,
    OUR_SYMBOLS,
    Line,
    is_by_field,
    is_cell,
    unknown_symbol,
    unopened_in,
)

# Each line with its cells, a character for each.
Found: TypeAlias = list[tuple[Line, str]]

_SIZE = re.compile(r" *([0-9]{1,9})( +| *[x×] *)([0-9]{1,9})(?: +([0-9]{1,9}))? *")
_PATTERN_NAME = re.compile(r"[0-9](?:[-–][0-9])+")
_WORD_AND_NUMBER = re.compile(r"([^\W\d_]{2,})(\W*)[0-9]+\W?")
_RULE = re.compile(r"([-–—~_*])\1+|[\^↑↓]+")
_CLAUSE_END = re.compile(
    r"[;()|#]|[,/](?![0-9])|(?<![0-9]),|\.(?![0-9])"
    r"| - |  +(?=[a-z]+ ?[:=])|: (?=[0-9]+ [a-z])"
)
_TOTAL = re.compile(
    r"""(?:total\ |number\ of\ )*(?:mines|bombs|mine\ count)(?:\ total)?\s*[:=]?\s*([0-9]{1,9})
    | (?:.*\bwith\ |[0-9]+\ ?x\ ?[0-9]+\ )?([0-9]{1,9})\ (?:mine|bomb)s?(?:(?:\ in)?\ total)?:?""",
    re.VERBOSE,
)


def stated_total(text: str) -> tuple[int, int] | None:
    """The line and the total, if one clause is the likes of `Mines: 2`, and none disagrees."""
    lines = islice(numbered_lines(text), 4 * MOST_LINES)
    totals = {total: place for place, line in lines for total in _totals_in(line[:200].lower())}
    return next((place, total) for total, place in totals.items()) if len(totals) == 1 else None


def _totals_in(line: str) -> list[int]:
    if not re.search("mine|bomb", line) or re.search("left|remain|to go|unflagged|found", line):
        return []
    clauses = _CLAUSE_END.split(re.sub(r"(?<=[0-9]),(?=[0-9]{3}\b)|\*", "", line.rstrip(",")))
    found = (_TOTAL.fullmatch(clause.strip(" \t>\"'")) for clause in clauses)
    return [int(total[1] or total[2]) for total in found if total]


def without_comments(lines: list[Line]) -> list[Line]:
    """Leave out the likes of `# 1` and `#----` if they are written unlike the rows.

    However wide they are, they are no rows where `#` is used for nothing else.
    """
    others = [line for line in lines if not line.has_word and not line.packed.startswith("#")]
    if not others or any("#" in line.text for line in others):
        return lines
    by_field = is_by_field(others)

    def is_comment(line: Line) -> bool:
        if divider := DIVIDER.fullmatch(line.text):
            return not any(divider[1] in other.text for other in others)
        is_spaced = line.text.lstrip().startswith("# ") and line.text.count("#") == 1
        return is_spaced and not (by_field and line.is_one_cell_a_field)

    return [line for line in lines if not is_comment(line)]


def without_headings(lines: list[Line], notes: list[str]) -> list[Line]:
    """Leave out the likes of `1-2-1`, `Fig. 2`, `-----` and a pointing `^`, however wide.

    They are told from rows by a symbol that the board, having its own for hidden, has no use for.
    """
    suspects = {line for line in lines if _RULE.fullmatch(line.packed)}
    first = next((line for line in lines if not line.has_word or _is_name(line)), None)
    suspects |= {first} if first and _is_name(first) else set()
    rows = [line for line in lines if line not in suspects and not line.has_word]
    if not suspects or not rows:
        return lines
    used = set().union(*(line.packed for line in rows))
    hidden = unopened_in(used)

    def is_heading(at: int, line: Line) -> bool:
        near = lines[max(at - 1, 0) : at + 2]
        is_underline = near[0].has_word and len(near[0].text.strip()) == len(line.text.strip())
        strangers = set(line.packed) - used
        if strangers <= set(OUR_SYMBOLS):
            is_frame = "|" in rows[0].text and "|" not in line.text
            return bool(strangers and (is_frame or (is_underline and hidden and "0" in used)))
        if _WORD_AND_NUMBER.fullmatch(line.text.strip()) or line.packed[0] in "^↑↓":
            return True
        if not hidden:
            return False
        if "0" in used or _is_name(line):
            return True
        # Dashes may still be the 0s or the hidden cells, but those two do not touch.
        return is_underline or any(hidden & set(each.packed) for each in near if each in rows)

    headings = {line for at, line in enumerate(lines) if line in suspects and is_heading(at, line)}
    if doubtful := [line for line in sorted(headings) if len(line.packed) == len(rows[0].packed)]:
        notes.append(f"line {doubtful[0].place} is taken for a title or a rule, and is left out")
    return [line for line in lines if line not in headings]


def _is_name(line: Line) -> bool:
    if named := _WORD_AND_NUMBER.fullmatch(line.text.strip()[:200]):
        word, gap = named.groups()
        is_word = len(set(word)) > 1 and not set(word) <= set(CELL_LETTERS)
        return word.istitle() and (is_word or bool(gap))
    return _PATTERN_NAME.fullmatch(line.text.strip(" :*")) is not None


def without_asides(found: Found, notes: list[str]) -> Found:
    """Leave out what is plainly no row. A row with a slip of the finger stays, to be refused."""
    wordless = [(line, row) for line, row in found if not line.has_word]
    solid = [row for _, row in wordless if not row.startswith(("#", "-"))]
    widths = Counter(map(len, reversed(solid or [row for _, row in wordless])))
    if not widths:
        if not found:
            raise FormatError("the position is empty")
        line = found[-1][0]
        strangers = [char for char in line.packed[:200] if char not in OUR_SYMBOLS]
        raise unknown_symbol(line, strangers[0], "; this text holds no board")
    ((width, _),) = widths.most_common(1)
    whole = [(line, row) for line, row in wordless if len(row) == width]
    first, last = whole[0][0].place, whole[-1][0].place
    known = set(OUR_SYMBOLS).union(*(row for _, row in whole))

    def is_row(line: Line, row: str) -> bool:
        fields = line.fields if len(row) != width and row[0] != "#" else []
        # A spreadsheet's cell may hold words, or an error such as #DIV/0!.
        in_sheet = re.split(r"[,;\t] *", line.text, maxsplit=width) if line.has_word else []
        for cells in fields, in_sheet:
            if len(cells) == width > 2 and sum(map(is_cell, cells)) == width - 1:
                return not _totals_in(line.text[:200].lower())
        if line.has_word:
            if line.place in (first - 1, last + 1):
                _check_no_row_among_words(line, width, known, notes)
            mostly_cells = len(row) == width and 2 * sum(map(known.__contains__, row)) >= width
            return not row.startswith("#") and (first <= line.place <= last or mostly_cells)
        if len(row) == width or row[0] in known:
            return True
        if not row.strip("-"):
            return False
        if row[0] == "#" or (line.place < first and row[0].isalpha()):
            notes.append(f"line {line.place} is not as wide as the rows, and is left out")
            return False
        return True

    return [(line, row) for line, row in found if is_row(line, row)]


def _check_no_row_among_words(line: Line, width: int, known: set[str], notes: list[str]) -> None:
    """A row that shares its line with words must not be lost with them."""
    if line.packed.startswith("#"):
        return
    for fields in line.fields, line.fields[::-1]:
        cells = "".join(takewhile(lambda field: set(field) <= known, fields))
        if len(cells) == width > 2:
            if not cells.isdigit():
                raise FormatError(f"line {line.place} has a row and words: put them on two lines")
            notes.append(f"line {line.place} has words beside its numbers, and is left out")


def size_line(found: Found, notes: list[str]) -> tuple[bool, int | None]:
    """Whether the first line is the size and no row, and the total of mines if it adds that."""
    (line, row), rest = found[0], found[1:]
    size = _SIZE.fullmatch(line.spaced)
    if size is None or not rest:
        return False, None
    first, between, second, mines = size.groups()
    if sorted([int(first), int(second)]) != sorted([len(rest), len(rest[0][1])]):
        return False, None
    if len(row) == len(rest[0][1]):
        others = [each for each, _ in rest]
        if between.strip():
            is_unlike = not any(between.strip() in each.text for each in others)
        else:
            is_unlike = all(len(each.fields) == 1 for each in others)
        # A corner beside an open cell has room for two mines.
        if not is_unlike and (int(first) <= 2 or between.strip()):
            return False, None
        notes.append(f"line {line.place} is taken for the board's size, and is left out")
    return True, int(mines) if mines else None
