"""Above the board: the mine counter, the face and the timer."""

from functools import partial

from minecore.presenter import Page, Scene

from .._drawing.art import face_picture
from .._drawing.box import Box
from .._drawing.controls import Run
from .._drawing.surface import Hotspot, Surface

# In lines of text, with the space above.
HEIGHT = 3.8


def draw(surface: Surface, scene: Scene, board: Box, run: Run) -> None:
    height, width = surface.units(HEIGHT - 0.7), surface.units(6.6)
    top = board.y - surface.units(1.1) - height
    middle, half = board.centre[0], max(board.width, 3 * width) // 2

    box = Box(middle - half, top, width, height)
    if scene.counter is not None and surface.begin("counter", box, scene.counter):
        _readout(surface, box, scene.counter, "mines left", alarm=False)
        surface.add_hotspot(Hotspot(box, partial(run, "open_remaining")))

    box = Box(middle - height // 2, top, height, height)
    if scene.page is not Page.ANALYSIS and surface.begin("face", box, scene.mood):
        surface.picture(box.x, box.y, face_picture, scene.mood, height, surface.palette.page)
        surface.add_hotspot(Hotspot(box, partial(run, "new")))

    if scene.seconds is not None and scene.view is not None:
        box, limit = Box(middle + half - width, top, width, height), scene.view.rules.time_limit
        if surface.begin("timer", box, int(scene.seconds), limit, scene.warning):
            caption = "seconds" if limit is None else f"of {limit:g} s"
            _readout(surface, box, int(scene.seconds), caption, alarm=scene.warning)


def _readout(surface: Surface, box: Box, value: int, caption: str, *, alarm: bool) -> None:
    palette, x, digits = surface.palette, box.centre[0], f"{value:03}"
    alarming = palette.danger, palette.on_accent, palette.on_accent
    ground, ink, faint = alarming if alarm else palette.readout
    surface.panel(box, ground)
    style = "huge" if len(digits) <= 4 else "large"
    surface.text((x, box.y + box.height * 0.38), digits, style, ink)
    surface.text((x, box.y + box.height * 0.8), caption, "small", faint)
