"""A position as it was read, before anyone has checked that it is possible."""

from typing import TYPE_CHECKING, Literal, TypeAlias

import attrs

from minecore._core import LEVELS, Cell, FormatError, InvalidValueError, Rules, View, counted

if TYPE_CHECKING:
    from PIL.Image import Image

Side: TypeAlias = Literal["top", "bottom", "left", "right"]
SIDES: tuple[Side, ...] = "top", "bottom", "left", "right"
_MOST_NAMED = 20
# Height, width and mines: the classic levels, and those of Google's game.
_WELL_KNOWN = (
    *((rules.height, rules.width, rules.mines) for rules in LEVELS.values()),
    *((8, 10, 10), (14, 18, 40), (20, 24, 99)),
)


@attrs.frozen
class Reading:
    """What was made of a typed position, a file or a screenshot.

    `rows` are in the symbols of `View.from_text`. `mines` is the board's total, if it is known.
    `doubtful` cells may be misread, and `notes` is what a user should be told about the reading.
    `format` is "text" for a typed position, "picture" for a screenshot, and otherwise the format of
    a file that also gives the `rules`.

    Beyond each of `open_sides`, the board may go on. A screenshot comes with its `picture`, and the
    `box` in it that the cells fill: left, top, right and bottom, in pixels.
    """

    rows: tuple[str, ...]
    mines: int | None = None
    doubtful: frozenset[Cell] = frozenset()
    notes: tuple[str, ...] = ()
    format: str = attrs.field(default="text", kw_only=True)
    rules: Rules | None = attrs.field(default=None, kw_only=True)
    open_sides: tuple[Side, ...] = attrs.field(default=(), kw_only=True)
    picture: "Image | None" = attrs.field(default=None, kw_only=True, eq=False, repr=False)
    box: tuple[float, float, float, float] | None = attrs.field(default=None, kw_only=True)

    def view(self) -> View:
        """The position. It is refused if a cell is in doubt, a side open, or the total unknown."""
        if self.doubtful:
            cells = [str(cell) for cell in sorted(self.doubtful)]
            named = ", ".join(cells[:_MOST_NAMED]) + (", ..." if cells[_MOST_NAMED:] else "")
            raise FormatError(
                f"{counted(len(cells), 'cell')} cannot be read with certainty: {named} "
                "(row, column from 0)"
            )
        if self.open_sides:
            raise FormatError(
                "this may be only a part of a board, which goes on at the "
                f"{', '.join(self.open_sides)}; if it is all of it, give whole=True (--whole)"
            )
        if self.mines is None:
            raise InvalidValueError("this position needs its total of mines (--mines)")
        return View.from_text("\n".join(self.rows), self.mines, rules=self.rules)
