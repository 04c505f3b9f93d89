"""The levels, as cards."""

from functools import partial

import minecore as mc
from minecore.presenter import Scene

from .._devices.keyboard import LEVELS_ACROSS
from .._drawing.box import Box
from .._drawing.cells import Look, cell_picture
from .._drawing.controls import Run
from .._drawing.surface import Hotspot, Surface

_EMBLEM: tuple[int | mc.Tile, ...] = 1, 2, mc.Tile.FLAG, mc.Tile.HIDDEN, mc.Tile.MINE


def draw(surface: Surface, scene: Scene, area: Box, run: Run) -> None:
    if not surface.begin("levels", area, scene.rows, scene.selected):
        return
    palette, units = surface.palette, surface.units
    middle, top, size = area.centre[0], max(area.centre[1] - units(12.5), area.y), units(3.2)
    for place, shown in enumerate(_EMBLEM):
        x = middle + size * place - size * len(_EMBLEM) // 2
        surface.picture(x, top, cell_picture, Look(shown), size, scene.theme)
    gap, height = units(0.7), units(6.6)
    pitch = min((area.width + gap) // LEVELS_ACROSS, units(13))
    left = middle - (LEVELS_ACROSS * pitch - gap) // 2
    for number, row in enumerate(scene.rows):
        line, column = divmod(number, LEVELS_ACROSS)
        y = top + units(7) + line * (height + units(3.2))
        if not column:
            surface.text((left, y - units(0.4)), row.section, "bold", palette.faint, "sw")
        box = Box(left + column * pitch, y, pitch - gap, height)
        lit = box == surface.hovered or number == scene.selected
        surface.panel(box, palette.hover if lit else palette.card)
        (name, board, limit), x = row.cells, box.centre[0]
        surface.text((x, y + height * 0.26), name, "large", palette.accent)
        surface.text((x, y + height * 0.55), board)
        surface.text((x, y + height * 0.76), limit, "body", palette.faint)
        surface.add_hotspot(Hotspot(box, partial(run, "pick", number)))
