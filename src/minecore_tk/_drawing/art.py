"""The face, the fire and the panels. Each is drawn large and scaled down, to smooth its edges."""

import io
from functools import lru_cache
from math import cos, sin, tau

from PIL import Image, ImageDraw

FIRE_FRAMES = 8
_INK = "#2b2417"
_FLAMES = "#d92b1c", "#ff8a1e", "#ffd83d", "#fffbe0"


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


def as_ppm(image: Image.Image) -> bytes:
    return ppm(*image.size, image.tobytes())


def ppm(width: int, height: int, pixels: bytes) -> bytes:
    """The form that Tk reads fastest."""
    return b"P6 %d %d 255\n" % (width, height) + pixels


def _disc(draw: ImageDraw.ImageDraw, x: float, y: float, radius: float, fill: str) -> None:
    draw.ellipse((x - radius, y - radius, x + radius, y + radius), fill)
