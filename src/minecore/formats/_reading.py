"""A position as it was read, before anyone has checked that it is possible."""

import attrs

from minecore._core import Cell, FormatError, InvalidValueError, Rules, View, counted

_MOST_NAMED = 20


@attrs.frozen
class Reading:
    """What was made of a typed position, a file or a screenshot.

    `rows` are in the symbols of `View.from_text`. `mines` is the board's total, if it is known.
    `doubtful` cells may be misread, and `notes` is what a user should be told about the reading.
    `format` is "text" for a typed position, "picture" for a screenshot, and otherwise the format of
    a file that also gives the `rules`.
    """

    rows: tuple[str, ...]
    mines: int | None = None
    doubtful: frozenset[Cell] = frozenset()
    notes: tuple[str, ...] = ()
    format: str = attrs.field(default="text", kw_only=True)
    rules: Rules | None = attrs.field(default=None, kw_only=True)

    def view(self) -> View:
        """The position. It is refused if any cell is in doubt, or the total is unknown."""
        if self.doubtful:
            cells = [str(cell) for cell in sorted(self.doubtful)]
            named = ", ".join(cells[:_MOST_NAMED]) + (", ..." if cells[_MOST_NAMED:] else "")
            raise FormatError(
                f"{counted(len(cells), 'cell')} cannot be read with certainty: {named} "
                "(row, column from 0)"
            )
        if self.mines is None:
            raise InvalidValueError("this position needs its total of mines (--mines)")
        return View.from_text("\n".join(self.rows), self.mines, rules=self.rules)
