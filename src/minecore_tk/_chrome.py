"""Everything round the board: counter, face, timer, scroll bars, message and buttons."""

from collections.abc import Callable
from math import ceil
from typing import NamedTuple

import minecore as mc

from ._art import face_picture
from ._scene import Action, Box, Scene
from ._surface import Hotspot, Surface
from ._viewport import Viewport

LAYERS = "counter", "face", "timer", "scroll", "rulers", "veil", "message", "slider", "choices"
# In lines of text.
HEADER, FOOTER, SIDE = 5.3, 8.2, 2.0


class Handlers(NamedTuple):
    counter: Action
    face: Action
    veil: Action
    scroll_to: Callable[[mc.Cell], object]
    seek: Callable[[int], object]


def board_area(surface: Surface, width: int, height: int) -> Box:
    side, top = surface.units(SIDE), surface.units(HEADER)
    return Box(side, top, width - 2 * side, height - top - surface.units(FOOTER))


def draw(surface: Surface, scene: Scene, port: Viewport, area: Box, on: Handlers) -> None:
    _header(surface, scene, port, area, on)
    _scroll_bars(surface, scene.view, port, on)
    _rulers(surface, port, scene.rulers)
    if surface.begin("veil", scene.paused and port.box) and scene.paused:
        x, y = port.box.centre
        surface.panel(port.box, surface.theme.card)
        surface.text((x, y), "Paused", "huge", anchor="s")
        surface.text(
            (x, y + surface.unit), "Click or press P to go on", "body", surface.theme.faint
        )
        surface.add_hotspot(Hotspot(port.box, on.veil))
    _footer(surface, scene, area, on)


def _header(surface: Surface, scene: Scene, port: Viewport, area: Box, on: Handlers) -> None:
    theme, view = surface.theme, scene.view
    top, height, width = surface.units(0.8), surface.units(3.3), surface.units(6.6)
    half = min(max(port.box.width, 3 * width), area.width) // 2
    middle = area.centre[0]

    box = Box(middle - half, top, width, height)
    if surface.begin("counter", box, view.mines_left):
        _readout(surface, box, f"{view.mines_left:03}", "mines left", alarm=False)
        surface.add_hotspot(Hotspot(box, on.counter))

    box = Box(middle - height // 2, top, height, height)
    mood = view.status.value if view.status is not mc.Status.PLAYING else "calm"
    mood = "tense" if scene.sunk else mood
    if surface.begin("face", box, mood):
        surface.picture(box.x, box.y, face_picture, mood, height, theme.page)
        surface.add_hotspot(Hotspot(box, on.face))

    box = Box(middle + half - width, top, width, height)
    limit = view.rules.time_limit
    caption = "seconds" if limit is None else f"of {limit:g} s"
    if surface.begin("timer", box, int(scene.seconds), caption, scene.warning):
        _readout(surface, box, f"{int(scene.seconds):03}", caption, alarm=scene.warning)


def _readout(surface: Surface, box: Box, value: str, caption: str, *, alarm: bool) -> None:
    theme, x = surface.theme, box.centre[0]
    surface.panel(box, theme.danger if alarm else theme.card)
    style = "huge" if len(value) <= 4 else "large"
    surface.text((x, box.y + box.height * 0.38), value, style, theme.on_accent if alarm else None)
    colour = theme.on_accent if alarm else theme.faint
    surface.text((x, box.y + box.height * 0.8), caption, "small", colour)


def _scroll_bars(surface: Surface, view: mc.View, port: Viewport, on: Handlers) -> None:
    if not surface.begin("scroll", port, view.height, view.width):
        return
    box, gap, thick = port.box, surface.units(0.3), surface.units(0.7)
    if len(port.rows) < view.height:
        track = Box(box.x + box.width + gap, box.y, thick, box.height)
        start, length = _thumb(port.rows, view.height, track.height, 2 * thick)

        def down(x: int, y: int) -> None:
            row = (y - box.y) * view.height // box.height - len(port.rows) // 2
            on.scroll_to((row, port.columns.start))

        _bar(surface, track, track._replace(y=box.y + start, height=length), down)
    if len(port.columns) < view.width:
        track = Box(box.x, box.y + box.height + gap, box.width, thick)
        start, length = _thumb(port.columns, view.width, track.width, 2 * thick)

        def across(x: int, y: int) -> None:
            column = (x - box.x) * view.width // box.width - len(port.columns) // 2
            on.scroll_to((port.rows.start, column))

        _bar(surface, track, track._replace(x=box.x + start, width=length), across)


def _thumb(visible: range, total: int, track: int, shortest: int) -> tuple[int, int]:
    length = max(track * len(visible) // total, shortest)
    return (track - length) * visible.start // (total - len(visible)), length


def _bar(surface: Surface, track: Box, thumb: Box, drag: Callable[[int, int], object]) -> None:
    surface.panel(track, surface.theme.hover)
    surface.panel(thumb, surface.theme.accent, surface.theme.hover)
    surface.add_hotspot(Hotspot(track, drag=drag))


def _rulers(surface: Surface, port: Viewport, wanted: bool) -> None:
    if not surface.begin("rulers", wanted and port) or not wanted:
        return
    box, colour = port.box, surface.theme.faint
    step = ceil((surface.fonts["small"].measure(str(port.columns.stop)) + 4) / port.size)
    for place, column in list(enumerate(port.columns))[::step]:
        x = box.x + (place + 0.5) * port.size
        surface.text((x, box.y - 1), str(column + 1), "small", colour, "s")
    for place, row in enumerate(port.rows):
        y = box.y + (place + 0.5) * port.size
        surface.text((box.x - 3, y), str(row + 1), "small", colour, "e")


def _footer(surface: Surface, scene: Scene, area: Box, on: Handlers) -> None:
    theme, middle, top = surface.theme, area.centre[0], area.y + area.height + surface.units(1.1)
    if surface.begin("message", area, scene.headline, scene.message):
        lost = scene.view.status is mc.Status.LOST
        if scene.headline:
            surface.text(
                (middle, top), scene.headline, "large", theme.danger if lost else None, "n"
            )
        y = top + surface.units(1.4 if scene.headline else 0)
        wrap = min(area.width + area.x, surface.units(55))
        item = surface.text((middle, y), scene.message, anchor="n", wrap=wrap)
        if surface.canvas.bbox(item)[3] > top + surface.units(4.5):
            surface.canvas.itemconfigure(item, font=surface.fonts["small"])

    if surface.begin("slider", area, scene.slider) and scene.slider:
        step, steps = scene.slider
        thick = surface.units(0.9)
        track = Box(area.x, top + surface.units(3), area.width, thick)
        travel = max(track.width - 2 * thick, 1)

        def seek(x: int, y: int) -> None:
            on.seek(round((x - track.x - thick) / travel * steps))

        x = track.x + travel * step // max(steps, 1)
        _bar(surface, track, Box(x, track.y, 2 * thick, thick), seek)

    if surface.begin("choices", area, scene.choices):
        surface.button_row(middle, top + surface.units(4.5), scene.choices)
