"""The functions that callers see, and the checks on what they are given."""

from typing import TYPE_CHECKING

import attrs

from minecore._core import (
    Cell,
    InvalidValueError,
    Tile,
    View,
    brief,
    checked_cell,
    require,
    whole_number,
)
from minecore._roles import Role, roles_in
from minecore._roles import _Step as Step
from minecore.solver import Analysis, Hint

from . import _vectors
from ._art import UNMARKED, Look
from ._sheet import Sheet
from ._themes import theme_named

if TYPE_CHECKING:
    from PIL.Image import Image

_MOST_PIXELS = 40_000_000
# A cell takes some 200 bytes of SVG, however small it is drawn.
_MOST_SVG_CELLS = 250_000
# A notebook chokes on many more rows and columns than this.
_MOST_IN_A_NOTEBOOK = 100
_CELL_SIZE, _CELL_SIZES = 32, range(3, 513)


def image(
    item: View | Analysis,
    *,
    theme: str = "light",
    cell_size: int = _CELL_SIZE,
    rulers: bool = False,
    hint: Hint | Step | None = None,
) -> "Image":
    """A Pillow image of a view, or of an analysis with its chances.

    `rulers` numbers the rows and columns from 1. `hint` marks a proof, or one step of it.

    >>> import minecore as mc
    >>> image(mc.View.from_text("1..", 1), theme="classic", cell_size=16).size
    (48, 16)
    """
    from ._pixels import paint

    return paint(_within_limit(_sheet(item, theme, cell_size, rulers, hint)))


def svg(
    item: View | Analysis,
    *,
    theme: str = "light",
    cell_size: int = _CELL_SIZE,
    rulers: bool = False,
    hint: Hint | Step | None = None,
) -> str:
    """The picture that `image` draws, as the text of an SVG file."""
    sheet = _sheet(item, theme, cell_size, rulers, hint)
    if (cells := sheet.rows * sheet.columns) > _MOST_SVG_CELLS:
        raise InvalidValueError(f"an SVG has at most {_MOST_SVG_CELLS:,} cells, not {cells:,}")
    return _vectors.write(_within_limit(sheet))


def cell_image(
    shown: int | Tile,
    *,
    theme: str = "light",
    cell_size: int = _CELL_SIZE,
    role: Role | None = None,
    percent: int | None = None,
) -> "Image":
    """One cell as `image` draws it, for a front end that repaints only what has changed.

    `percent` is an unopened cell's chance of a mine. Recent pictures are remembered.
    """
    from ._pixels import paint_cell

    if not isinstance(shown, Tile):
        shown = _within(range(9), shown, "shown")
    if percent is not None:
        percent = _within(range(101), percent, "percent")
    role = UNMARKED if role is None else role
    require(role, Role, "role")
    size = _within(_CELL_SIZES, cell_size, "cell_size")
    return paint_cell(Look(shown, role, percent), size, theme_named(theme)).copy()


def notebook_svg(item: View | Analysis) -> str:
    """As `svg`, but a large board shows only its top left corner."""
    whole = _sheet(item, "light", _CELL_SIZE, rulers=False, hint=None)
    rows, columns = min(whole.rows, _MOST_IN_A_NOTEBOOK), min(whole.columns, _MOST_IN_A_NOTEBOOK)
    if (rows, columns) == (whole.rows, whole.columns):
        return _vectors.write(whole)
    caption = f"The top left {rows} x {columns} of {whole.rows} x {whole.columns}"
    return _vectors.write(attrs.evolve(whole, rows=rows, columns=columns), caption)


def _sheet(
    item: View | Analysis, theme: str, cell_size: int, rulers: bool, hint: Hint | Step | None
) -> Sheet:
    if not isinstance(item, View | Analysis):
        raise TypeError(f"item must be a View or an Analysis, not {brief(item)}")
    view, analysis = (item, None) if isinstance(item, View) else (item.view, item)
    return Sheet(
        view=view,
        analysis=analysis,
        roles={checked_cell(cell, view.rules): role for cell, role in _roles(hint).items()},
        theme=theme_named(theme),
        cell_size=_within(_CELL_SIZES, cell_size, "cell_size"),
        rulers=rulers,
        rows=view.height,
        columns=view.width,
    )


def _roles(hint: Hint | Step | None) -> dict[Cell, Role]:
    if hint is None:
        return {}
    if not isinstance(hint, Hint):
        if not hasattr(hint, "groups"):
            raise TypeError(f"hint must be a Hint or a Step, not {brief(hint)}")
        return roles_in(hint)
    roles = {hint.move.cell: Role.GUESS if hint.risk else Role.SAFE}
    for step in getattr(hint, "steps", ()):
        # There are only two shadings, so only the last step keeps its groups.
        roles = {cell: role & ~(Role.GROUP | Role.OTHER_GROUP) for cell, role in roles.items()}
        roles |= {cell: roles.get(cell, role) | role for cell, role in roles_in(step).items()}
    return roles


def _within(allowed: range, value: object, name: str) -> int:
    if (number := whole_number(value, name)) not in allowed:
        span = f"from {allowed[0]} to {allowed[-1]}"
        raise InvalidValueError(f"{name} must be {span}, not {brief(number)}")
    return number


def _within_limit(sheet: Sheet) -> Sheet:
    width, height = sheet.size
    if width * height > _MOST_PIXELS:
        raise InvalidValueError(
            f"a picture has at most 40 million pixels, and this one would be {width:,} x "
            f"{height:,}: draw it with smaller cells"
        )
    return sheet
