"""How all but the cells looks: each theme's colours, the face, the fire and the panels.

Tk's canvas does not smooth edges, so Pillow draws each curved thing large and scales it down.
"""

import io
from functools import lru_cache
from math import cos, sin, tau
from typing import NamedTuple

from PIL import Image, ImageDraw

FIRE_FRAMES = 8
_INK = "#2b2417"
_FLAMES = "#d92b1c", "#ff8a1e", "#ffd83d", "#fffbe0"


class Palette(NamedTuple):
    """The colours round the board, for the theme of this `name` in `minecore.pictures`."""

    name: str
    page: str
    card: str
    button: str
    hover: str
    text: str
    faint: str
    disabled: str
    accent: str
    on_accent: str
    danger: str
    warning: str
    # The counter and the timer: their ground, digits and caption.
    readout: tuple[str, str, str]
    bevelled: bool = False


_LIGHT = Palette(
    name="light",
    page="#eef1f6",
    card="#ffffff",
    button="#e6ebf3",
    hover="#d0ddf2",
    text="#1d2635",
    faint="#5f6c80",
    disabled="#9aa8bd",
    accent="#2463d1",
    on_accent="#ffffff",
    danger="#cf2331",
    warning="#d97a00",
    readout=("#ffffff", "#1d2635", "#5f6c80"),
)
_DARK = Palette(
    name="dark",
    page="#151922",
    card="#262d3b",
    button="#36415a",
    hover="#46557a",
    text="#e9edf5",
    faint="#9aa6ba",
    disabled="#6c7d9e",
    accent="#6ba4ff",
    on_accent="#0e1420",
    danger="#ff6b73",
    warning="#ffb92e",
    readout=("#262d3b", "#e9edf5", "#9aa6ba"),
)
_CLASSIC = Palette(
    name="classic",
    page="#c0c0c0",
    card="#d4d4d4",
    button="#c0c0c0",
    hover="#e8e8e8",
    text="#000000",
    faint="#484848",
    disabled="#808080",
    accent="#000080",
    on_accent="#ffffff",
    danger="#a80000",
    warning="#a84f00",
    readout=("#000000", "#ff2a1a", "#c0c0c0"),
    bevelled=True,
)
PALETTES = {palette.name: palette for palette in (_LIGHT, _DARK, _CLASSIC)}


def face_picture(mood: str, size: int, background: str) -> Image.Image:
    """`mood` is "calm", "tense", "won" or "lost"."""
    image = Image.new("RGB", (200, 200), background)
    draw = ImageDraw.Draw(image)
    _disc(draw, 100, 100, 96, "#e0a100")
    _disc(draw, 100, 97, 90, "#ffd23f")
    for x in 70, 130:
        if mood == "lost":
            draw.line((x - 13, 67, x + 13, 93), _INK, 9)
            draw.line((x - 13, 93, x + 13, 67), _INK, 9)
        elif mood == "won":
            draw.rounded_rectangle((x - 26, 62, x + 26, 102), 19, _INK)
        else:
            _disc(draw, x, 80, 14 if mood == "tense" else 10, _INK)
    if mood == "won":
        draw.line((22, 70, 178, 70), _INK, 10)
    if mood == "tense":
        _disc(draw, 100, 136, 18, _INK)
    elif mood == "lost":
        draw.arc((60, 124, 140, 192), 205, 335, _INK, 10)
    else:
        draw.arc((54, 66, 146, 152), 28, 152, _INK, 10)
    return image.resize((size, size), Image.Resampling.LANCZOS)


@lru_cache(maxsize=FIRE_FRAMES)
def fire_picture(frame: int, size: int) -> Image.Image:
    """A fireball on a clear ground. It swells, whitens, and falls apart into sparks."""
    age = (frame + 1) / FIRE_FRAMES
    image = Image.new("RGBA", (2 * size, 2 * size))
    draw = ImageDraw.Draw(image)

    def point(angle: float, reach: float) -> tuple[float, float]:
        return size * (1 + reach * cos(angle)), size * (1 + reach * sin(angle))

    for layer, colour in enumerate(_FLAMES if age < 0.9 else ()):
        reach = sin(age * 0.55 * tau) ** 0.6 * (1.24 - 0.28 * layer)
        rays = [point(tau * n / 18 + age + layer, reach * 0.66 ** (n % 2)) for n in range(18)]
        draw.polygon(rays, colour)
    for spark in range(7 if age > 0.6 else 0):
        _disc(draw, *point(tau * spark / 7, 0.86 * age), 0.18 * size * (1.3 - age), _FLAMES[1])
    return image.reduce(2)


def rounded_panel(width: int, height: int, radius: int, fill: str, behind: str) -> Image.Image:
    """Only the corners need smoothing."""
    radius = max(min(radius, width // 2, height // 2), 1)
    large = Image.new("RGB", (6 * radius, 6 * radius), behind)
    ImageDraw.Draw(large).ellipse((0, 0, 6 * radius - 1, 6 * radius - 1), fill)
    disc, image = large.reduce(3), Image.new("RGB", (width, height), fill)
    for across, down in (0, 0), (0, 1), (1, 0), (1, 1):
        x, y = across * radius, down * radius
        corner = disc.crop((x, y, x + radius, y + radius))
        image.paste(corner, (across * (width - radius), down * (height - radius)))
    return image


def bevelled_panel(width: int, height: int, bevel: int, fill: str) -> Image.Image:
    image = Image.new("RGB", (width, height), "#808080")
    image.paste("#ffffff", (0, 0, width - bevel, height - bevel))
    image.paste(fill, (bevel, bevel, width - bevel, height - bevel))
    return image


def tick_picture(size: int, colour: str) -> Image.Image:
    image = Image.new("RGBA", (200, 200))
    ImageDraw.Draw(image).line((30, 105, 75, 150, 155, 50), colour, 26, "curve")
    return image.resize((size, size), Image.Resampling.LANCZOS)


def as_png(image: Image.Image) -> bytes:
    """For a picture with clear parts."""
    image.save(png := io.BytesIO(), "PNG")
    return png.getvalue()


def _disc(draw: ImageDraw.ImageDraw, x: float, y: float, radius: float, fill: str) -> None:
    draw.ellipse((x - radius, y - radius, x + radius, y + radius), fill)
