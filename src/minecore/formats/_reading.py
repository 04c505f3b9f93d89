"""A position as it was read, before anyone has checked that it is possible."""

import attrs

from minecore._core.rules import Cell


@attrs.frozen
class Reading:
    """What was made of a typed position, a file or a screenshot.

    `rows` are in the symbols of `View.from_text`. `mines` is the board's total, if it is known.
    `doubtful` cells may be misread, and `notes` is what a user should be told about the reading.
    """

    rows: tuple[str, ...]
    mines: int | None = None
    doubtful: frozenset[Cell] = frozenset()
    notes: tuple[str, ...] = ()
