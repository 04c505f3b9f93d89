"""Views and analyses as SVG, for notebooks."""

from collections.abc import Callable

from ._core.rules import Cell
from ._core.view import Tile, View

_SIDE = 28
# A notebook chokes on much more than this, so a larger board shows its top left corner.
_MOST_SHOWN = 100
NUMBER_COLOURS = (
    *("#f4f1ea", "#0063b1", "#00795a", "#c84b00", "#5b2a9d"),
    *("#8a1c1c", "#00707f", "#1c1c1c", "#666666"),
)
OPEN, HIDDEN, DANGER = "#f4f1ea", "#a9b8cc", "#e5484d"
_FLAG = (
    '<path d="M10 6v16" stroke="#222" stroke-width="2"/>'
    '<path d="M11 6l10 4.5-10 4.5z" fill="#d22"/>'
)
_MINE = (
    '<circle cx="14" cy="14" r="6" fill="#222"/>'
    '<path d="M14 5v18M5 14h18M8 8l12 12M20 8L8 20" stroke="#222" stroke-width="1.6"/>'
)
_CROSS = '<path d="M6 6l16 16M22 6L6 22" stroke="#b00" stroke-width="3"/>'


def draw(view: View, percent: Callable[[Cell], int] | None = None) -> str:
    rows, columns = min(view.height, _MOST_SHOWN), min(view.width, _MOST_SHOWN)
    parts = [
        f'<g transform="translate({column * _SIDE} {row * _SIDE})">'
        f"{_cell(view, (row, column), percent)}</g>"
        for row in range(rows)
        for column in range(columns)
    ]
    width, height = columns * _SIDE, rows * _SIDE
    if (rows, columns) != (view.height, view.width):
        caption = f"The top left {rows} x {columns} of {view.height} x {view.width}"
        parts.append(f'<text y="{height + 16}" text-anchor="start" fill="#777">{caption}</text>')
        width, height = max(width, 300), height + 22
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="sans-serif" text-anchor="middle">'
        f"{''.join(parts)}</svg>"
    )


def _cell(view: View, cell: Cell, percent: Callable[[Cell], int] | None) -> str:
    shown = view[cell]
    if not isinstance(shown, Tile):
        return _square(OPEN) + (_label(str(shown), 17, NUMBER_COLOURS[shown]) if shown else "")
    if percent and shown in (Tile.HIDDEN, Tile.QUESTION):
        risk = percent(cell)
        fill = f"hsl({45 - 0.45 * risk:.0f},90%,{88 - 0.22 * risk:.0f}%)" if risk else "#8fd0f5"
        return _square(fill) + _label(f"{risk}%", 9, "#222")
    return {
        Tile.BLANK: _square(OPEN),
        Tile.HIDDEN: _square(HIDDEN),
        Tile.FLAG: _square(HIDDEN) + _FLAG,
        Tile.QUESTION: _square(HIDDEN) + _label("?", 17, "#222"),
        Tile.MINE: _square(OPEN) + _MINE,
        Tile.HIT: _square(DANGER) + _MINE,
        Tile.WRONG_FLAG: _square(HIDDEN) + _FLAG + _CROSS,
    }[shown]


def _square(fill: str) -> str:
    return f'<rect x="1" y="1" width="26" height="26" rx="3" fill="{fill}"/>'


def _label(text: str, size: int, colour: str) -> str:
    place = f'x="14" y="{14 + size * 0.36:.1f}" font-size="{size}"'
    return f'<text {place} font-weight="bold" fill="{colour}">{text}</text>'
