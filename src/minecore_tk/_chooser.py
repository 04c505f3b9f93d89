"""The page on which the player picks a level."""

from collections.abc import Callable
from functools import partial

import minecore as mc

from ._art import Look, cell_picture
from ._scene import Box, Choice
from ._surface import Hotspot, Surface

LAYER = "chooser"
_COLUMNS = 3
_EMBLEM: tuple[int | mc.Tile, ...] = 1, 2, mc.Tile.FLAG, mc.Tile.HIDDEN, mc.Tile.MINE


class Chooser:
    def __init__(self, pick: Callable[[mc.Rules], None]) -> None:
        self._pick = pick
        self._levels = list(mc.LEVELS.items())
        self._focus: int | None = None

    def move(self, rows: int, columns: int) -> None:
        step = rows * _COLUMNS + columns
        self._focus = 0 if self._focus is None else (self._focus + step) % len(self._levels)

    def pick(self, number: int | None = None) -> None:
        number = self._focus or 0 if number is None else number
        if 0 <= number < len(self._levels):
            self._pick(self._levels[number][1])

    def draw(self, surface: Surface, page: Box, choices: tuple[Choice, ...], message: str) -> None:
        if not surface.begin(LAYER, page, choices, message, self._focus):
            return
        theme, units = surface.theme, surface.units
        middle, top = page.centre[0], max(page.centre[1] - units(15), 0)
        size = units(2.6)
        for place, shown in enumerate(_EMBLEM):
            x = middle + size * place - size * len(_EMBLEM) // 2
            surface.picture(x, top + units(0.8), cell_picture, Look(shown), size, theme)
        surface.text((middle, top + units(5.2)), "Choose a level", "huge")
        width, height, gap = units(11), units(6), units(0.7)
        left = middle - (_COLUMNS * (width + gap) - gap) // 2
        for number, (name, rules) in enumerate(self._levels):
            row, column = divmod(number, _COLUMNS)
            y = top + units(8.4) + row * (height + units(2.2))
            if not column:
                heading = (
                    "Against the clock" if rules.time_limit else "Classic sizes, no time limit"
                )
                surface.text((left, y - units(0.3)), heading, "body", theme.faint, "sw")
            self._card(surface, Box(left + column * (width + gap), y, width, height), number, name)
        surface.button_row(middle, top + units(23.8), choices)
        surface.text((middle, top + units(26.5)), message, "body", theme.faint, "n", units(35))

    def _card(self, surface: Surface, box: Box, number: int, name: str) -> None:
        theme, rules, x = surface.theme, self._levels[number][1], box.centre[0]
        lit = box == surface.hovered or number == self._focus
        surface.panel(box, theme.hover if lit else theme.card)
        title = name.title() if rules.time_limit else name.removeprefix("classic-").title()
        limit = f"{rules.time_limit:g} seconds" if rules.time_limit else "untimed"
        size = f"{rules.height} × {rules.width}, {rules.mines} mines"
        surface.text((x, box.y + box.height * 0.26), title, "large", theme.accent)
        surface.text((x, box.y + box.height * 0.55), size)
        surface.text((x, box.y + box.height * 0.77), limit, "body", theme.faint)
        surface.add_hotspot(Hotspot(box, partial(self.pick, number)))
