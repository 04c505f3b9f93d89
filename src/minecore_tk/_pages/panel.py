"""The panel at the side: words and figures at its head, and buttons at its foot.

Its width is fixed, so that the board never moves when the words change.
"""

from minecore.presenter import Figure, Page, Scene

from .._drawing.box import Box
from .._drawing.controls import Run, buttons
from .._drawing.surface import Surface

# In lines of text.
WIDTH = 19
_TIP = "Left click opens a cell.\nRight click plants a flag."


def draw(surface: Surface, scene: Scene, box: Box, run: Run) -> None:
    palette, margin = surface.palette, surface.unit
    if surface.begin("panel", box):
        surface.fill(box, palette.card)
        surface.canvas.tag_lower("panel")
    room = box.inset(*[margin] * 4)
    for layer, commands in ("choices", scene.buttons), ("tools", scene.tools):
        if commands:
            top = buttons(surface, layer, room, commands, run, palette.card)
            room = room.inset(bottom=room.bottom - top + margin)

    headline = scene.headline or scene.title[:1].upper() + scene.title[1:]
    alarm = scene.mood == "lost" and bool(scene.headline)
    tip = _TIP if scene.page is Page.GAME and not scene.headline else ""
    if not surface.begin("message", room, headline, alarm, scene.figures, scene.message, tip):
        return
    end = surface.paragraph(room, headline, "large", colour=palette.danger if alarm else None)
    end = _figures(surface, scene.figures, room.inset(top=end - room.y + margin // 2))
    colour = None if scene.message else palette.faint
    room = room.inset(top=end - room.y)
    surface.paragraph(room, scene.message or tip, "words", "body", "small", colour=colour)


def _figures(surface: Surface, figures: tuple[Figure, ...], room: Box) -> int:
    """A line for each. Returns where they end."""
    palette, pitch = surface.palette, surface.units(1.5)
    for place, figure in enumerate(figures):
        y = room.y + (place + 0.5) * pitch
        surface.text((room.x, y), figure.label, "body", palette.faint, "w")
        surface.text((room.x + 0.6 * room.width, y), figure.value, "bold", anchor="e")
        surface.text((room.right, y), figure.standing, "small", palette.accent, "e")
    return room.y + len(figures) * pitch + (pitch // 2 if figures else 0)
