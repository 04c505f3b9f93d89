"""Rows that line up well, and yet may not be one board."""

import re
from itertools import pairwise

from minecore._core import FormatError

from .lines import OUR_SYMBOLS, Line

_ARROW = re.compile(r" (?:[-=]+>|→) ")
_WIDE_GAP = re.compile(r"(?<=\S) {3,}(?=\S)")


def check_gaps(lines: list[Line], notes: list[str]) -> None:
    """A gap or a rule between all the rows means nothing, but between some it may part boards."""
    pairs = list(pairwise(lines))
    # A line of spaces may itself be a row.
    blanks = [
        min(below.blanks_above - above.blanks_above, max(below.place - above.place - 1, 0))
        for above, below in pairs
    ]
    usual, all_are_ruled = min(blanks, default=0), all(above.is_underlined for above, _ in pairs)
    starts = []
    for at, ((above, below), gap) in enumerate(zip(pairs, blanks, strict=True), 1):
        # Double spacing also surrounds a comment, and Markdown rules off the first row.
        is_wide = gap > usual * (below.place - above.place - gap)
        if is_wide or (above.is_underlined and at > 1 and not all_are_ruled):
            starts.append(at)
    if not starts:
        return
    heights = {end - start for start, end in pairwise([0, *starts, len(lines)])}
    place = lines[starts[0]].place
    if len(heights) == 1:
        raise FormatError(
            f"this looks like {len(starts) + 1:,} boards, the second from line {place}: "
            "give one at a time, or close the gap if they are one board"
        )
    for lone, is_apart in (lines[0], 1 in starts), (lines[-1], len(lines) - 1 in starts):
        used = set(OUR_SYMBOLS).union(*(line.packed for line in lines if line is not lone))
        if is_apart and (
            re.fullmatch("[1-9][0-9]*", lone.text.strip()) or not set(lone.packed) <= used
        ):
            raise FormatError(
                f"line {lone.place} may be a caption or a row: remove it, or close the gap"
            )
    notes.append(f"the rows above and below the gap before line {place} are read as one board")


def check_not_abreast(lines: list[Line], rows: list[str]) -> None:
    """Boards side by side have an arrow between them, or one wide gap that no blank cells fill."""

    def is_parted(line: Line, row: str) -> bool:
        parts = _WIDE_GAP.split(line.spaced.strip(), 2)
        sizes = {len(part.replace(" ", "")) for part in parts}
        return len(parts) == 2 and sizes == {len(row) / 2} and len(row) > 3

    has_arrow = any(_ARROW.search(line.text) for line in lines)
    if has_arrow or (len(lines) > 1 and all(map(is_parted, lines, rows))):
        raise FormatError("this looks like two boards side by side: give one at a time")


def check_no_wall(rows: list[str]) -> None:
    """A ring of hidden cells has numbers just inside it, but a wall may have anything."""
    inside = [row[1:-1] for row in rows[1:-1]]
    ring = {*rows[0], *rows[-1], *(row[0] for row in rows), *(row[-1] for row in rows)}
    if ring != {"#"} or not any(inside) or any("#" in row for row in inside):
        return
    edge = {*inside[0], *inside[-1], *(row[0] for row in inside), *(row[-1] for row in inside)}
    if edge & set(".0 "):
        raise FormatError(
            "the # around this board may be a frame or hidden cells: "
            "remove the frame, or write . for a hidden cell and 0 for an open 0"
        )
