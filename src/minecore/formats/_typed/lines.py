"""The lines of a typed board, and what each one holds."""

import json
import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import dropwhile, islice
from typing import NamedTuple, TypeAlias

from minecore._core.errors import FormatError
from minecore._core.rules import MAX_SIDE
from minecore._core.text import MOST_LINES, numbered_lines, too_many_lines

Lines: TypeAlias = Iterable[tuple[int, str]]

TITLE = re.compile(r"[^\W\d_]{2}|^\s*#")
DIVIDER = re.compile(r"\s*#\s*+([-=~])\1++\s*")
OUR_SYMBOLS = "012345678._Ff?*Xx!"
# The letters that solvers and puzzle sites use for cells, so that a run of them is no word.
CELL_LETTERS = "FfXxHhMmEBb"
# Stands for a cell written as " ", since a space parts cells.
QUOTED_BLANK = "␣"

# Besides punctuation: invisible marks, the parts of a keycap emoji, and box drawing.
_SEPARATORS = "\t,;:|\"'[]\ufeff\u200b\x1a\ufe0f\u20e3" + "".join(map(chr, range(0x2500, 0x2580)))
_TO_SPACES = str.maketrans(dict.fromkeys(_SEPARATORS, " "))
_LONG_CELL = re.compile(
    r"""-?[1-9]?[0-9](\.0*)?                                  # a whole number
    | -?[0-9](\.0*)?e\+0+ | -?[1-9](\.[0-9]0*)?e\+0*1      # the same, from numpy.savetxt
    | [0-9]{1,2}% | safe | mine                            # as `minecore solve` prints
    | nan | none | null""",
    re.IGNORECASE | re.ASCII | re.VERBOSE,
)
_LETTERS = re.compile(r"[^\W\d_]{2,}")
_RULED_LINE = re.compile(r"=+|\++-[-+]*|```.*")
_NESTED = re.compile(r"\[\s*\[")
_INNER_LIST = re.compile(r"\[([^\[\]]*)\]")
_LIST_OF_ROWS = re.compile(r"""\[\s*(["'])[^"'\r\n]{2,}\1\s*[,\]]""")
_QUOTED = re.compile(r"""["']([^"'\r\n]*)["']""")
_QUOTED_BLANK = re.compile(r"""(^|,) *+(["']) ?\2(?= *+(?:,|$))""")
_ESCAPES = re.compile(r"(?:\\u[0-9a-fA-F]{4})+")
ROWS_KEY = re.compile(r'"(position|rows|board|grid)"\s*:\s*\[')


class Line(NamedTuple):
    """`spaced` is the `text` with a space for every separator."""

    place: int
    text: str
    spaced: str

    @property
    def fields(self) -> list[str]:
        # Enough for the widest row and its labels.
        return self.spaced.split(maxsplit=MAX_SIDE + 2)

    @property
    def packed(self) -> str:
        return self.spaced.replace(" ", "")

    @property
    def is_one_cell_a_field(self) -> bool:
        """As in `-1 0 11`, where a cell may take several characters."""
        fields = self.fields
        return len(fields) > 1 and all(map(is_cell, set(fields)))

    @property
    def has_word(self) -> bool:
        runs = map(set, _LETTERS.findall(self.spaced[:200]))
        found = any(len(run) > 1 and not run <= set(CELL_LETTERS) for run in runs)
        return found and not self.is_one_cell_a_field

    def after_first_field(self) -> "Line":
        end = self.spaced.index(first := self.fields[0]) + len(first)
        return Line(self.place, self.text, " " * end + self.spaced[end:])


def filled(lines: Lines) -> Iterator[tuple[int, str]]:
    return (each for each in lines if each[1].strip())


def after_titles(lines: Lines) -> Iterator[tuple[int, str]]:
    return dropwhile(lambda each: TITLE.search(each[1]), lines)


def is_cell(field: str) -> bool:
    return len(field) == 1 or _LONG_CELL.fullmatch(field) is not None


def lines_of(text: str) -> tuple[list[Line], list[Line]]:
    """The lines that hold something, and those of separators only. An array gives one a row."""
    held: list[Line] = []
    empty: list[Line] = []
    array = _array_rows(text)
    for place, raw in array or numbered_lines(text):
        raw = unicodedata.normalize("NFKC", raw)
        line = Line(place, raw, raw.translate(_TO_SPACES))
        if not line.spaced.strip():
            empty += [line] if len(empty) < MAX_SIDE and not array else []
        elif not _RULED_LINE.fullmatch(line.packed):
            held.append(line)
        # Room for a line of dashes between rows, and for comments.
        if len(held) > 3 * MOST_LINES:
            raise too_many_lines()
    return held, empty


def unwrapped(text: str) -> tuple[str, int | None]:
    """The board in a JSON object, such as `solve` prints or a bot is sent, and its total."""
    key = ROWS_KEY.search(text) if text.lstrip().startswith("{") else None
    if key is None:
        return text, None
    try:
        data = json.loads(text)
        mines = data.get("mines")
        return json.dumps(data[key[1]], ensure_ascii=False), mines if type(mines) is int else None
    except (ValueError, RecursionError, KeyError) as error:
        raise FormatError(f"this JSON is cut off, or has no board at its top: {error}") from None


def _array_rows(text: str) -> list[tuple[int, str]]:
    """The rows of an array in JSON or as Python prints it, wherever its lines break."""
    if start := _NESTED.search(text):
        found: Iterable[re.Match[str]] = _INNER_LIST.finditer(text, start.start())
    elif start := _LIST_OF_ROWS.match(text.lstrip()):
        found = _QUOTED.finditer(text)
    else:
        return []
    if text.count("[") != text.count("]"):
        raise FormatError("this array is cut off: its brackets do not match")
    return list(islice(_placed(text, found), 4 * MOST_LINES))


def _placed(text: str, found: Iterable[re.Match[str]]) -> Iterator[tuple[int, str]]:
    place, counted_to = 1, 0
    for row in found:
        place += text.count("\n", counted_to, row.start())
        counted_to = row.start()
        cells = _QUOTED_BLANK.sub(
            rf"\1{QUOTED_BLANK}", row[1].replace("\r", " ").replace("\n", " ")
        )
        yield place, _ESCAPES.sub(lambda escapes: json.loads(f'"{escapes[0]}"'), cells)
