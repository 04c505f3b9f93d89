"""The functions that callers see, and the checks on what they are given.

Pillow comes in with `_pixels`, and only when pixels are asked for.
"""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

import attrs

from minecore._core import (
    Cell,
    InvalidValueError,
    Rules,
    Tile,
    View,
    brief,
    checked_cell,
    require,
    whole_number,
)
from minecore.solver import Analysis, Hint, Step

from . import _svg
from ._cells import Edges, Look
from ._layout import Layout
from ._roles import UNMARKED, Role, roles_in, roles_in_hint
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
    marks: Mapping[Cell, Role] | None = None,
) -> "Image":
    """A Pillow image of a view, or of an analysis with its chances.

    `rulers` numbers the rows and columns from 1. `hint` marks a proof, or one step of it, and
    `marks` gives any cells a `Role` besides.

    >>> import minecore as mc
    >>> image(mc.View.from_text("1..", 1), cell_size=16, marks={(0, 1): Role.MINE}).size
    (48, 16)
    """
    from ._pixels import paint

    return paint(_within_limit(_lay_out(item, theme, cell_size, rulers, hint, marks)))


def svg(
    item: View | Analysis,
    *,
    theme: str = "light",
    cell_size: int = _CELL_SIZE,
    rulers: bool = False,
    hint: Hint | Step | None = None,
    marks: Mapping[Cell, Role] | None = None,
) -> str:
    """The picture that `image` draws, as the text of an SVG file. It draws itself in a notebook."""
    layout = _lay_out(item, theme, cell_size, rulers, hint, marks)
    if (cells := layout.rows * layout.columns) > _MOST_SVG_CELLS:
        raise InvalidValueError(f"an SVG has at most {_MOST_SVG_CELLS:,} cells, not {cells:,}")
    return _svg.write(_within_limit(layout))


def annotate(
    picture: "Image",
    box: Edges,
    rows: Sequence[str],
    *,
    hint: Hint | Step | None = None,
    marks: Mapping[Cell, Role] | None = None,
    odds: Mapping[Cell, int] | None = None,
) -> "Image":
    """A copy of any program's picture of a board, with marks drawn on its cells.

    The cells of `rows` fill `box`: its left, top, right and bottom in the picture's pixels. A
    `Reading` of a screenshot has all three. `odds` writes a percent on hidden cells.

    >>> from PIL import Image
    >>> shot = Image.new("RGB", (100, 40), "grey")
    >>> annotate(shot, (5, 5, 95, 35), ["1.."], marks={(0, 1): Role.MINE}).size
    (100, 40)
    """
    from ._pixels import paint_over

    if isinstance(rows, str) or not rows or not rows[0]:
        raise InvalidValueError(f"rows must be a list of the board's rows, not {brief(rows)}")
    height, width, (left, top, right, bottom) = len(rows), len(rows[0]), box
    if right - left < width or bottom - top < height:
        raise InvalidValueError(f"{height} x {width} cells do not fit in the box {brief(box)}")
    rules = Rules(height, width, 0)
    roles = _roles(rules, hint, marks)
    percents = {
        checked_cell(cell, rules): _within(range(101), percent, "a percent")
        for cell, percent in (odds or {}).items()
    }
    looks = {}
    for row, column in roles.keys() | percents.keys():
        # Marks need to know only whether the cell has something in it that they must not hide.
        shown = Tile.HIDDEN if rows[row][column] == "." else Tile.FLAG
        looks[row, column] = Look(
            shown, roles.get((row, column), UNMARKED), percents.get((row, column))
        )
    xs = [round(left + (right - left) * column / width) for column in range(width + 1)]
    ys = [round(top + (bottom - top) * row / height) for row in range(height + 1)]
    return paint_over(picture, xs, ys, looks, theme_named("light"))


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
    whole = _lay_out(item, "light", _CELL_SIZE, rulers=False, hint=None, marks=None)
    rows, columns = min(whole.rows, _MOST_IN_A_NOTEBOOK), min(whole.columns, _MOST_IN_A_NOTEBOOK)
    if (rows, columns) == (whole.rows, whole.columns):
        return _svg.write(whole)
    caption = f"The top left {rows} x {columns} of {whole.rows} x {whole.columns}"
    return _svg.write(attrs.evolve(whole, rows=rows, columns=columns), caption)


def _lay_out(
    item: View | Analysis,
    theme: str,
    cell_size: int,
    rulers: bool,
    hint: Hint | Step | None,
    marks: Mapping[Cell, Role] | None,
) -> Layout:
    if not isinstance(item, View | Analysis):
        raise TypeError(f"item must be a View or an Analysis, not {brief(item)}")
    view, analysis = (item, None) if isinstance(item, View) else (item.view, item)
    return Layout(
        view=view,
        analysis=analysis,
        roles=_roles(view.rules, hint, marks),
        theme=theme_named(theme),
        cell_size=_within(_CELL_SIZES, cell_size, "cell_size"),
        rulers=rulers,
        rows=view.height,
        columns=view.width,
    )


def _roles(
    rules: Rules, hint: Hint | Step | None, marks: Mapping[Cell, Role] | None
) -> dict[Cell, Role]:
    """The hint's marks and the caller's together."""
    if not isinstance(hint, Hint | Step | None):
        raise TypeError(f"hint must be a Hint or a Step, not {brief(hint)}")
    if not isinstance(marks, Mapping | None):
        raise TypeError(f"marks must map cells to roles, not be {brief(marks)}")
    proof = roles_in_hint(hint) if isinstance(hint, Hint) else roles_in(hint) if hint else {}
    roles: dict[Cell, Role] = {}
    for cell, role in (*proof.items(), *(marks or {}).items()):
        require(role, Role, "a mark")
        cell = checked_cell(cell, rules)
        roles[cell] = roles.get(cell, UNMARKED) | role
    return roles


def _within(allowed: range, value: object, name: str) -> int:
    if (number := whole_number(value, name)) not in allowed:
        span = f"from {allowed[0]} to {allowed[-1]}"
        raise InvalidValueError(f"{name} must be {span}, not {brief(number)}")
    return number


def _within_limit(layout: Layout) -> Layout:
    width, height = layout.size
    if width * height > _MOST_PIXELS:
        raise InvalidValueError(
            f"a picture has at most 40 million pixels, and this one would be {width:,} x "
            f"{height:,}: draw it with smaller cells"
        )
    return layout
