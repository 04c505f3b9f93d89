"""The lines of a typed board, and what each one holds."""

import json
import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import dropwhile, islice
from string import ascii_lowercase
from typing import NamedTuple, TypeAlias

from minecore._core import MAX_SIDE, MOST_LINES, FormatError, numbered_lines, too_many_lines

Lines: TypeAlias = Iterable[tuple[int, str]]

TITLE = re.compile(r"[^\W\d_]{2}|^\s*#")
DIVIDER = re.compile(r"\s*#\s*+([-=~])\1++\s*")
OUR_SYMBOLS = "012345678._Ff?*Xx!"
# The letters that solvers and puzzle sites use for cells, so that a run of them is no word.
CELL_LETTERS = "FfXxHhMmEBb"
DIGITS = frozenset("012345678")
FLAGS = "Ff*!Mm9Bb⚑⚐🚩💣"
# Stands for a cell that is left blank, since a space parts cells.
BLANK_CELL = "␣"

# Besides punctuation: invisible marks, the parts of a keycap emoji, and box drawing.
_SEPARATORS = "\t,;:|\"'`“”‘’[](){}\ufeff\u200b\x1a\ufe0f\u20e3"
_SEPARATORS += "".join(map(chr, range(0x2500, 0x2580)))
_TO_SPACES = str.maketrans(dict.fromkeys(_SEPARATORS, " "))
_LONG_CELL = re.compile(
    r"""-?[1-9]?[0-9](\.0*)?                                  # a whole number
    | -?[0-9](\.0*)?e\+0+ | -?[1-9](\.[0-9]0*)?e\+0*1      # the same, from numpy.savetxt
    | [0-9]{1,2}% | safe | mine                            # as `minecore solve` prints
    | \#\# | __                                            # as wide as a number's column
    | nan | none | null""",
    re.IGNORECASE | re.ASCII | re.VERBOSE,
)
_LETTERS = re.compile(r"[^\W\d_]{2,}")
_RULED_LINE = re.compile(r"=+|(?=.*\+)(?=.*[-=])[-=+]+|[\u2500-\u257f]+")
_MARKDOWN_RULE = re.compile(r"(?=.*(?:--|:))\|? *:?-+:? *(?:\| *:?-+:? *)+\|?")
_BARS = str.maketrans(dict.fromkeys("│┃║¦", "|"))
# What mail, Markdown, forums and LaTeX put around rows.
_MARKUP = re.compile(
    r"""^(?:\ *>)++(?![^<]*>)\ ?                                  # a quotation
    | ```(?:[a-z]{2,}\s*$)? | ^~~~[a-z].*                        # a fence
    | [\[<]/?(?:code|pre|br)\ ?/?[\]>]                           # a tag
    | \\(?:begin|end)\{.* | \\hline | \\(?=[\#*_])                # LaTeX, and escapes
    | (?:\\{1,2}|\\n["',]*)(?=\s*+(?:\\hline)?\s*+$)             # the end of a row
    | [\ufe0f\u20e3]                                             # the parts of a keycap emoji
    """,
    re.VERBOSE,
)
# A cell in brackets, or hidden as a chat's spoiler.
_BOXED = re.compile(r"(?:[\[({<]|\|\|(?=[^| ]))([^\[\](){}<>|,]{0,3})(?:[\])}>]|\|\|) *")
_EMPTY_BOX = re.compile(r"\[ ?\]|\( \)")
_BOXES = re.compile(rf"(?:{_BOXED.pattern}){{2,}}+$")
# What parts the rows of a board that is written on one line.
_ROW_ENDS = "\\n", "/", ";", "],", "),", "},", " "
# After a row: an arrow that points at it, or a comment.
_REMARK = re.compile(r"(?<=\S) ++(?:<[-=]|←|(?:#|//) *[^\W\d_](?![FXHMfxhm])[^\W\d_]{2}).*")
_NESTED = re.compile(r"\[\s*\[")
_INNER_LIST = re.compile(r"\[([^\[\]]*)\]")
_LIST_OF_ROWS = re.compile(r"""\[\s*(["'])[^"'\r\n]{2,}\1\s*[,\]]""")
_QUOTED = re.compile(r"""["']([^"'\r\n]*)["']""")
_QUOTED_BLANK = re.compile(r"""(^|,) *+(["']) ?\2(?= *+(?:,|$))""")
_ESCAPES = re.compile(r"(?:\\u[0-9a-fA-F]{4})+")
ROWS_KEY = re.compile(r'"(position|rows|board|grid)"\s*:\s*\[')


class Line(NamedTuple):
    """`spaced` is the `text` with a space for every separator.

    `blanks_above` counts from the top of the text.
    """

    place: int
    text: str
    spaced: str
    blanks_above: int = 0
    is_underlined: bool = False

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
        return found and not self.is_one_cell_a_field and not self.is_alphabet

    @property
    def is_alphabet(self) -> bool:
        return len(self.packed) > 2 and ascii_lowercase.startswith(self.packed.lower())

    def after_first_field(self) -> "Line":
        end = self.spaced.index(first := self.fields[0]) + len(first)
        return self._replace(spaced=" " * end + self.spaced[end:])

    def before_last_field(self) -> "Line":
        return self._replace(spaced=self.spaced.rstrip().removesuffix(self.fields[-1]))


def filled(lines: Lines) -> Iterator[tuple[int, str]]:
    return (each for each in lines if each[1].strip())


def after_titles(lines: Lines) -> Iterator[tuple[int, str]]:
    return dropwhile(lambda each: TITLE.search(each[1]), lines)


def is_cell(field: str) -> bool:
    return len(field) == 1 or _LONG_CELL.fullmatch(field) is not None


def is_by_field(lines: list[Line]) -> bool:
    """Whether separators part the cells, and not each character is one."""
    votes = [line.is_one_cell_a_field for line in lines if not line.has_word]
    return 2 * sum(votes) > len(votes)


def spaced(text: str) -> str:
    return text.translate(_TO_SPACES)


def unopened_in(symbols: set[str]) -> set[str]:
    """Those that may stand for a hidden cell."""
    return {each for each in symbols - set(FLAGS) if not re.fullmatch(r"[0-8](\.0*)?", each)}


def unknown_symbol(line: Line, symbol: str, advice: str = "") -> FormatError:
    column = line.spaced.index(symbol) + 1
    return FormatError(
        f"line {line.place}, column {column}: unknown symbol {symbol[:20]!r}{advice}"
    )


def lines_of(text: str) -> tuple[list[Line], list[Line]]:
    """The lines that hold something, and those of separators only. An array gives one a row."""
    if array := _array_rows(text):
        rows = ((place, unicodedata.normalize("NFKC", raw)) for place, raw in array)
        return [Line(at, raw, spaced(raw)) for at, raw in rows if spaced(raw).strip()], []
    held: list[Line] = []
    empty: list[Line] = []
    written, last = 0, held
    for place, raw in numbered_lines(text):
        raw = _without_markup(raw)
        written += bool(raw.strip(" "))
        line = Line(place, raw, spaced(raw), place - written)
        if _RULED_LINE.fullmatch(raw.replace(" ", "")) or _MARKDOWN_RULE.fullmatch(raw.strip()):
            last[-1:] = [above._replace(is_underlined=True) for above in last[-1:]]
        elif line.spaced.strip():
            (last := held).append(line)
        elif len(empty) < MAX_SIDE:
            (last := empty).append(line)
        # Room for a line of dashes between rows, and for comments.
        if len(held) > 3 * MOST_LINES:
            raise too_many_lines()
    return held, empty


def unfolded(lines: list[Line], notes: list[str]) -> list[Line]:
    """A line for each row, if the whole board is on one line, as in `.../121`."""
    rows = [line for line in lines if not line.has_word]
    for end in _ROW_ENDS if len(rows) == 1 else ():
        texts = rows[0].text.strip().removesuffix(end).split(end, MOST_LINES)
        parts = [rows[0]._replace(text=text, spaced=spaced(text)) for text in texts]
        are_cells = end in "; " and any(is_cell(each.spaced.strip()) for each in parts)
        if len(parts) > 1 and all(len(each.packed) > 1 for each in parts) and not are_cells:
            notes.append(f"line {rows[0].place} is read as {len(parts):,} rows")
            return parts
    return lines


def _without_markup(raw: str) -> str:
    raw = _MARKUP.sub("", unicodedata.normalize("NFKC", raw).translate(_BARS))
    if (remark := _REMARK.search(raw)) and (remark[0].split()[0][0] in "<←" or raw[0] != "#"):
        raw = raw[: remark.start()]
    start = _BOXED.search(raw)
    if start and _BOXES.match(raw, start.start()):
        cells = "|".join(cell.strip() or BLANK_CELL for cell in _BOXED.findall(raw))
        return f"{raw[: start.start()]}|{cells}|"
    return _EMPTY_BOX.sub(lambda box: BLANK_CELL.center(len(box[0])), raw)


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
    if _NESTED.search(text, start.end() + 1):
        raise FormatError("this text holds more than one array: give one board at a time")
    if text.count("[") != text.count("]"):
        raise FormatError("this array is cut off: its brackets do not match")
    return list(islice(_placed(text, found), 4 * MOST_LINES))


def _placed(text: str, found: Iterable[re.Match[str]]) -> Iterator[tuple[int, str]]:
    place, counted_to = 1, 0
    for row in found:
        place += text.count("\n", counted_to, row.start())
        counted_to = row.start()
        cells = _QUOTED_BLANK.sub(rf"\1{BLANK_CELL}", row[1].replace("\r", " ").replace("\n", " "))
        yield place, _ESCAPES.sub(lambda escapes: json.loads(f'"{escapes[0]}"'), cells)
