"""How a cell looks. Each brings its own background, so it reads alike on any terminal theme."""

import minecore as mc
from minecore.presenter import Role

from .text import is_plain

_OPEN = "bg:#eeeeee"
# A chequer. Its symbol has the same colour, and so shows only where colours do not.
_HIDDEN = "#87afd7 bg:#87afd7", "#5f87af bg:#5f87af"
_NUMBERS = "#bcbcbc #005fd7 #00875f #d70000 #5f00af #870000 #008787 #000000 #626262".split()  # noqa: SIM905
_RISKS = "bg:#ffffd7", "bg:#ffffaf", "bg:#ffd787", "bg:#ffaf87", "bg:#ff8787"
_TILES = {
    mc.Tile.HIDDEN: ("", "■"),
    mc.Tile.FLAG: ("#af0000 bg:#ffd75f bold", "⚑"),
    mc.Tile.QUESTION: ("#000000 bold", "?"),
    mc.Tile.BLANK: (f"{_NUMBERS[0]} {_OPEN}", "·"),
    mc.Tile.MINE: ("#000000 bg:#ffafaf", "●"),
    mc.Tile.HIT: ("#ffffff bg:#d70000 bold underline", "●"),
    mc.Tile.WRONG_FLAG: ("#d70000 bg:#ffd75f bold", "✗"),
}
FIRE = "#ffff00 bg:#ff5f00 bold", "*"
# Each role has a symbol, a filling or brackets of its own, so that it needs no colour.
_SYMBOLS = {
    Role.PRESSED: (_OPEN, " "),
    Role.SAFE: ("#000000 bg:#87ff87 bold", "✓"),
    Role.MINE: ("#ffffff bg:#af0000 bold", "●"),
}
_FILLINGS = {
    Role.GROUP: ("#875fd7 bg:#d7afff", "▒"),
    Role.OTHER_GROUP: ("#008787 bg:#afffff", "░"),
    Role.GROUP | Role.OTHER_GROUP: ("#5f5fd7 bg:#afafff", "▓"),
}
_BRACKETS = {
    Role.FAULT: ("#ffffff bg:#ff005f bold", "><"),
    Role.NUMBER: ("#000000 bg:#ffff5f bold", "()"),
    Role.GUESS: ("#000000 bg:#ffaf00 bold", "[]"),
    Role.MOVE: ("#000000 bg:#afffaf bold", "[]"),
}
# Reverse video shows even where colours do not.
_CURSOR = "#5f00af bg:#ffffff reverse bold"
NO_ROLE = Role(0)


def look_of(shown: int | mc.Tile, cell: mc.Cell) -> tuple[str, str]:
    """A style and a symbol."""
    if shown == 0:
        shown = mc.Tile.BLANK
    if not isinstance(shown, mc.Tile):
        return f"{_NUMBERS[shown]} {_OPEN} bold", str(shown)
    style, symbol = _TILES[shown]
    return (
        f"{_HIDDEN[sum(cell) % 2]} {style}",
        "X" if shown is mc.Tile.HIT and is_plain() else symbol,
    )


def look_of_chance(percent: int) -> tuple[str, str]:
    if percent in (0, 100):
        return ("#ffffff bg:#af0000", "**") if percent else ("#000000 bg:#87ffff bold", "ok")
    return f"#000000 {_RISKS[percent // 20]}", f"{percent:02}"


def brackets_of(role: Role) -> str:
    return next((pair for each, (_, pair) in _BRACKETS.items() if each in role), "")


def marked(style: str, symbol: str, role: Role) -> tuple[str, str, str]:
    """The style, the symbol and the filling of a cell that plays this role."""
    filling = " "
    if groups := role & (Role.GROUP | Role.OTHER_GROUP):
        style, filling = _FILLINGS[groups]
        symbol = filling if symbol == "■" else symbol
    style = next((each for part, (each, _) in _BRACKETS.items() if part in role), style)
    for part, (its_style, its_symbol) in _SYMBOLS.items():
        if part in role:
            # A flag that a proof leans on stays a flag.
            style, symbol = its_style, symbol if (symbol, part) == ("⚑", Role.MINE) else its_symbol
    return f"{style} {_CURSOR}" if Role.CURSOR in role else style, symbol, filling
