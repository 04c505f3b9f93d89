"""A replay's slider, with a sign over each guess."""

from minecore.presenter import Slider

from .._drawing.box import Box
from .._drawing.controls import Run
from .._drawing.surface import Hotspot, Surface

# In lines of text.
HEIGHT = 3.2
# Each kind of moment: its name, its colour in the palette, and its outline about the origin.
_SIGNS: dict[str, tuple[str, str, list[tuple[float, float]]]] = {
    "forced": ("forced guess", "accent", [(0, -1), (1, 0), (0, 1), (-1, 0)]),
    "needless": ("needless guess", "warning", [(-1, -0.8), (1, -0.8), (0, 1)]),
    "loss": ("loss", "danger", [(-0.8, -0.8), (0.8, -0.8), (0.8, 0.8), (-0.8, 0.8)]),
}


def draw(surface: Surface, slider: Slider, box: Box, run: Run) -> None:
    palette, units = surface.palette, surface.units
    knob, middle = units(1), box.centre[1]
    left, travel = box.x + knob // 2, max(box.width - knob, 1)

    def place(step: int) -> int:
        return left + travel * step // max(slider.steps, 1)

    def seek(x: int, y: int) -> None:
        # On a long game a pixel is many steps, so a click on a sign goes to exactly its step.
        signs = [step for step, _ in slider.moments if abs(place(step) - x) <= knob // 2]
        if signs and y < middle - knob // 2:
            run("seek", min(signs, key=lambda step: abs(place(step) - x)))
        else:
            run("seek", round((x - left) / travel * slider.steps))

    if surface.begin("moments", box, slider.steps, slider.moments):
        for x, moment in dict.fromkeys((place(step), each) for step, each in slider.moments):
            _sign(surface, x, middle - units(1.05), moment)
        x, y = left, middle + units(1.2)
        for kind, (name, _, _) in _SIGNS.items():
            if any(kind == each for _, each in slider.moments):
                _sign(surface, x, y, kind)
                surface.text((x + units(0.7), y), name, "small", palette.faint, "w")
                x += surface.width_of(name, "small") + units(2.2)
    if surface.begin("slider", box, slider):
        track = Box(box.x, middle - units(0.2), box.width, units(0.4))
        surface.fill(track, palette.disabled)
        surface.fill(track._replace(width=place(slider.step) - box.x), palette.accent)
        thumb = Box(place(slider.step) - knob // 2, middle - knob // 2, knob, knob)
        surface.panel(thumb, palette.accent)
        surface.add_hotspot(Hotspot(box, drag=seek))


def _sign(surface: Surface, x: int, y: int, kind: str) -> None:
    _, colour, outline = _SIGNS[kind]
    reach = 0.42 * surface.unit
    points = [(x + across * reach, y + down * reach) for across, down in outline]
    fill = getattr(surface.palette, colour)
    surface.canvas.create_polygon(points, fill=fill, tags=("moments", kind))
