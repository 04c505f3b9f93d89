"""How a cell looks. Each brings its own background, so it reads alike on any terminal theme."""

from typing import TypeAlias

import minecore as mc

from .._screen import can_show

# Pieces of text, each with its style.
Line: TypeAlias = list[tuple[str, str]]

_OPEN = "bg:#eeeeee"
# A chequer. Its symbol has the same colour, and so shows only where colours do not.
_HIDDEN = "#87afd7 bg:#87afd7", "#5f87af bg:#5f87af"
_NUMBERS = "#bcbcbc #005fd7 #00875f #d70000 #5f00af #870000 #008787 #000000 #626262".split()  # noqa: SIM905
_RISKS = "bg:#ffffd7", "bg:#ffffaf", "bg:#ffd787", "bg:#ffaf87", "bg:#ff8787"
_TILES = {
    mc.Tile.HIDDEN: ("■", "#", ""),
    mc.Tile.FLAG: ("⚑", "F", "#af0000 bg:#ffd75f bold"),
    mc.Tile.QUESTION: ("?", "?", "#000000 bold"),
    mc.Tile.BLANK: ("·", ".", f"{_NUMBERS[0]} {_OPEN}"),
    mc.Tile.MINE: ("●", "*", "#000000 bg:#ffafaf"),
    mc.Tile.HIT: ("●", "X", "#ffffff bg:#d70000 bold underline"),
    mc.Tile.WRONG_FLAG: ("✗", "!", "#d70000 bg:#ffd75f bold"),
}
FIRE = "#ffff00 bg:#ff5f00 bold", "*"
SUNK = _OPEN, " "
# Reverse video shows even where colours do not.
CURSOR = "#000000 bg:#ffffff reverse bold"
REASON = "bg:#afffaf underline"


class Look:
    def __init__(self) -> None:
        self._plain = not can_show("".join(fancy for fancy, _, _ in _TILES.values()))

    def of(self, shown: int | mc.Tile, cell: mc.Cell) -> tuple[str, str]:
        """A style and a symbol."""
        if shown == 0:
            shown = mc.Tile.BLANK
        if not isinstance(shown, mc.Tile):
            return f"{_NUMBERS[shown]} {_OPEN} bold", str(shown)
        fancy, plain, style = _TILES[shown]
        return f"{_HIDDEN[sum(cell) % 2]} {style}", plain if self._plain else fancy


def look_of_chance(percent: int) -> tuple[str, str]:
    if percent in (0, 100):
        return ("#ffffff bg:#af0000", "**") if percent else ("#000000 bg:#87ffff bold", "ok")
    return f"#000000 {_RISKS[percent // 20]}", f"{percent:02}"
