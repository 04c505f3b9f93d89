"""Buttons and scroll bars."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeAlias

from minecore.presenter import Command

from .box import Box
from .surface import Hotspot, Surface

# Carries out a command, given its id and perhaps a value.
Run: TypeAlias = Callable[..., None]
# The places in a row of buttons, and how many a digit or a sign takes. A word takes half, or all.
_PLACES, _DIGIT, _SIGN = 18, 2, 3


def buttons(
    surface: Surface, layer: str, area: Box, commands: Sequence[Command], run: Run, behind: str
) -> int:
    """Draw rows of buttons at the foot of `area`, and return their top."""
    gap, height = surface.units(0.35), surface.units(2)
    rows = _rows(surface, commands, area.width // 2 - 2 * gap)
    top = area.bottom - len(rows) * (height + gap) + gap
    if surface.begin(layer, area, commands):
        for number, row in enumerate(rows):
            y, pitch = top + number * (height + gap), (area.width + gap) / sum(row.values())
            x = float(area.x)
            for command, places in row.items():
                box = Box(round(x), y, round(x + places * pitch) - round(x) - gap, height)
                _button(surface, box, command, run, behind)
                x += places * pitch
    return top


def _rows(surface: Surface, commands: Sequence[Command], half: int) -> list[dict[Command, int]]:
    rows: list[dict[Command, int]] = []
    for command in commands:
        if any(map(str.isalpha, command.label)):
            places = _PLACES // 2 if surface.width_of(command.label) <= half else _PLACES
        else:
            places = _DIGIT if command.label.isdigit() else _SIGN
        if not rows or sum(rows[-1].values()) + places > _PLACES:
            rows.append({})
        rows[-1][command] = places
    return rows


def _button(surface: Surface, box: Box, command: Command, run: Run, behind: str) -> None:
    palette = surface.palette
    if not command.enabled:
        fill, ink = palette.button, palette.disabled
    elif command.strong:
        fill, ink = palette.accent, palette.on_accent
    elif command.on:
        fill, ink = palette.text, palette.card
    else:
        fill, ink = palette.hover if box == surface.hovered else palette.button, palette.text
    surface.panel(box, fill, behind)
    surface.text(box.centre, command.label, "body", ink)
    if command.enabled:
        surface.add_hotspot(Hotspot(box, partial(run, command.id, command.value)))


def scroll_bar(
    surface: Surface, track: Box, visible: range, total: int, scroll_to: Callable[[int], object]
) -> None:
    """Upright or lying, as `track` is. There is none if all is visible."""
    if len(visible) >= total:
        return
    upright = track.height > track.width
    thickness, length = sorted((track.width, track.height))
    thumb = max(length * len(visible) // total, 2 * thickness)
    before = (length - thumb) * visible.start // (total - len(visible))
    after = length - thumb - before

    def drag(x: int, y: int) -> None:
        along = y - track.y if upright else x - track.x
        scroll_to(along * total // length - len(visible) // 2)

    palette = surface.palette
    box = track.inset(top=before, bottom=after) if upright else track.inset(before, right=after)
    surface.panel(track, palette.hover)
    surface.panel(box, palette.accent, palette.hover)
    surface.add_hotspot(Hotspot(track, drag=drag))


def span(first: int, room: int, total: int) -> range:
    """As many of `total` as there is room for, from as near to `first` as can be."""
    count = min(max(room, 1), total)
    first = min(max(first, 0), total - count)
    return range(first, first + count)


def first_showing(visible: range, wanted: int) -> int:
    """The nearest start from which `wanted` is visible."""
    return max(min(visible.start, wanted), wanted - len(visible) + 1)
