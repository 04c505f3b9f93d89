"""The numbers or letters that name a printed board's rows and columns."""

import re
from itertools import takewhile
from string import ascii_lowercase

from minecore._core import FormatError

from .lines import BLANK_CELL, DIGITS, Line, is_cell

# No edge of a board can show 0 1 2 3 or 1 2 3 4, so a count this long is a ruler by itself.
_SURELY_A_RULER = 4


def without_rulers(lines: list[Line], notes: list[str]) -> tuple[list[Line], int | None, bool]:
    """The lines, the width that a ruler promises, and whether they had any ruler.

    Of several ruled boards, as in a console game's transcript, the last is taken.
    """
    lines = _cut_by_ruler(lines)
    tops = [
        at for at, line in enumerate(lines) if _starts_ruled_board(line, lines[at + 1 : at + 3])
    ]
    if tops:
        notes += [f"it holds {len(tops):,} boards, and the last is used"] if tops[1:] else []
        top, below = lines[tops[-1]], lines[tops[-1] + 1 :]
        rows = list(takewhile(lambda line: not line.has_word and line.fields != top.fields, below))
        return _without_labels(_undashed(rows), _columns_in(top)), _columns_in(top), True
    rows = [line for line in lines if not line.has_word]
    if len(rows) < 2:
        return lines, None, False
    for ruler, rest in (rows[0], rows[1:]), (rows[-1], rows[:-1]):
        rest = [line for line in rest if line.fields != ruler.fields] or rest
        if columns := _columns_over_labels(ruler, _undashed(rest)):
            return _without_labels(_undashed(rest), columns), columns, True
        if _is_ruler_alone(ruler, rest):
            notes.append(f"line {ruler.place} is taken to name the columns, and is left out")
            others = [line for line in lines if line.fields != ruler.fields]
            return others, _columns_in(ruler), True
    if _have_labels_alone(_undashed(rows)):
        notes.append("the first column is taken to name the rows, and is left out")
        return _without_labels(_undashed(rows)), None, True
    if _have_bullets(rows):
        notes.append(f"the {rows[0].fields[0]} before each row is left out")
        return [line.after_first_field() for line in rows], None, True
    return lines, None, False


def _cut_by_ruler(lines: list[Line]) -> list[Line]:
    """Where all cells stand under a ruler, its columns find blank cells and unspaced labels."""
    rows = [line for line in lines if not line.has_word]
    if len(rows) < 3 or not rows[0].spaced.startswith(" ") or _columns_in(rows[0]) < 2:
        return lines
    top, *rows = rows
    names = r"\S+" if len(top.fields) > 1 else r"\S"
    columns = [name.end() - 1 for name in re.finditer(names, top.spaced)]
    labels = [line.spaced[: columns[0]].strip() for line in rows]
    if not _count_either_way(labels):
        return lines
    cut = [top]
    for line, label in zip(rows, labels, strict=True):
        cells = [line.spaced[at : at + 1].strip() for at in columns]
        if label + "".join(cells) != line.packed:
            return lines
        text = " ".join([label, *(cell or BLANK_CELL for cell in cells)])
        cut.append(line._replace(text=text, spaced=text))
    # A row that merely ends early may be a slip.
    is_cut_short = any(len(line.text) <= columns[-1] for line in rows)
    return lines if is_cut_short else cut


def _undashed(lines: list[Line]) -> list[Line]:
    return [line for line in lines if line.packed.strip("-")]


def _starts_ruled_board(top: Line, below: list[Line]) -> bool:
    """Whether `top` counts the columns, over a row that has a label before as many cells."""
    columns = _columns_in(top)
    row = next(iter(_undashed(below)), None) if columns else None
    if row is None or len(row.fields) < 2 or row.has_word or not row.fields[0].isalnum():
        return False
    return columns == _cells_in(row.after_first_field())


def _columns_over_labels(ruler: Line, rows: list[Line]) -> int:
    """The count of a ruler that ends labelled rows or has something in its corner, or else 0."""
    if len(rows) < 2 or not _are_labelled(rows):
        return 0
    columns = _columns_in(ruler)
    width = _cells_in(_without_labels(rows, columns)[0])
    if columns == width:
        return width
    if len(ruler.fields) < 3 or _columns_in(ruler.after_first_field()) != width:
        return 0
    # With a corner, the ruler is as long as a row, and may be one if it ends in a small number.
    may_be_row = ruler.fields[-1] in "012" and width < _SURELY_A_RULER
    starts_with_0 = ruler.fields[:2] == [BLANK_CELL, "0"]
    return 0 if may_be_row and not starts_with_0 and not _is_set_off(ruler, rows) else width


def _is_ruler_alone(ruler: Line, rows: list[Line]) -> bool:
    columns = _columns_in(ruler)
    if columns < 2:
        return False
    if ruler.packed.isalpha():
        return columns > 2 and _have_unopened(rows)
    is_dashed = not _undashed(rows[:1]) and len(rows[0].packed) > columns and ruler < rows[0]
    return columns >= _SURELY_A_RULER or is_dashed or _is_set_off(ruler, rows)


def _is_set_off(ruler: Line, rows: list[Line]) -> bool:
    return ruler.is_underlined and len(rows) > 1 and not rows[0].is_underlined and ruler < rows[0]


def _have_labels_alone(rows: list[Line]) -> bool:
    if len(rows) < 2 or not _are_labelled(rows):
        return False
    if all(map(_has_label_apart, rows)):
        return True
    if rows[0].fields[0].isalpha():
        return len(rows) > 2 and _have_unopened(_without_labels(rows))
    return len(rows) >= _SURELY_A_RULER


def _have_bullets(rows: list[Line]) -> bool:
    """Whether the rows are the items of a list, or a comment in a program."""
    marks = {line.fields[0] if len(line.fields) > 1 else "" for line in rows}
    is_bullet = len(marks) == 1 and marks <= {"-", "*", "+", "•", "#", "//"}
    are_packed = all(len(line.fields) == 2 for line in rows)
    return is_bullet and (marks == {"//"} or (are_packed and any(map(_has_label_apart, rows))))


def _have_unopened(rows: list[Line]) -> bool:
    """If not, the letters beside them are names for the hidden cells, and no ruler."""
    return any(set(line.packed) - DIGITS for line in rows)


def _has_label_apart(line: Line) -> bool:
    """Whether the first field is parted from the rest unlike the cells from each other."""
    label, *cells = line.fields
    if len(cells) == 1:
        return not is_cell(cells[0]) or ":" in line.text
    if label.endswith("."):
        return not any(len(cell) > 1 and cell.endswith(".") for cell in cells)
    gaps = re.finditer(r"(?<=\S) +(?=\S)", line.spaced)
    first, *others = (line.text[slice(*gap.span())] for gap in gaps)
    if first.strip():
        return all(first.strip() != gap.strip() for gap in others)
    return all(len(first) > len(gap) for gap in others) and all(len(each) == 1 for each in cells)


def _cells_in(line: Line) -> int:
    return len(line.fields if len(line.fields) > 1 else line.packed)


def _columns_in(line: Line) -> int:
    """How many columns the line counts: none, unless it is a ruler."""
    if _count_up(line.fields):
        return len(line.fields)
    return len(line.packed) if _count_up(list(line.packed[:5000])) else 0


def _count_up(labels: list[str]) -> bool:
    """From 0, 1 or A, or further on in an excerpt. Numbers may show their last digit only."""
    if re.fullmatch("0?[01]" if len(labels) < 3 else "[0-9]{1,4}", labels[0]):
        numbered = enumerate(labels, int(labels[0]))
        return all(label in (str(n), str(n % 10), f"{n:02}") for n, label in numbered)
    return [label.lower() for label in labels] == list(ascii_lowercase[: len(labels)])


def _are_labelled(rows: list[Line]) -> bool:
    labels = [line.fields[0].rstrip(".") if len(line.fields) > 1 else "" for line in rows]
    return _count_either_way(labels)


def _count_either_way(labels: list[str]) -> bool:
    return _count_up(labels) or _count_up(labels[::-1])


def _without_labels(rows: list[Line], width: int = 0) -> list[Line]:
    if not _are_labelled(rows):
        raise FormatError(f"the rows from line {rows[0].place} on are not numbered in order")
    # The labels may stand on the right as well.
    has_room = len(rows[0].fields) != width + 1 if width else len(rows) > 2
    if has_room and all(len(each := line.fields) > 2 and each[0] == each[-1] for line in rows):
        rows = [line.before_last_field() for line in rows]
    return [line.after_first_field() for line in rows]
