"""The pictures. Each is drawn large and scaled down, which smooths its edges."""

from functools import lru_cache
from math import cos, sin, tau
from typing import NamedTuple

from PIL import Image, ImageColor, ImageDraw, ImageFont

import minecore as mc

from ._theme import Theme

_OVERSAMPLING = 3
FIRE_FRAMES = 8
_INK = "#2b2417"
_HIT = "#e5383b"
_FLAMES = "#d92b1c", "#ff8a1e", "#ffd83d", "#fffbe0"


class Look(NamedTuple):
    """All that decides a cell's picture."""

    shown: int | mc.Tile
    # "cursor", "target" or "reason".
    ring: str = ""
    percent: int | None = None
    fire: int | None = None


class _Pen:
    """Draws on a square whose sides run from 0 to 1."""

    def __init__(self, size: int, background: str | tuple[int, ...], mode: str = "RGB") -> None:
        self._size, self._scale = size, size * _OVERSAMPLING
        self._image = Image.new(mode, (self._scale, self._scale), background)
        self._draw = ImageDraw.Draw(self._image)

    def done(self) -> Image.Image:
        return self._image.reduce(_OVERSAMPLING)

    def _at(self, *values: float) -> list[float]:
        return [value * self._scale - 0.5 for value in values]

    def _thick(self, width: float) -> int:
        return max(round(width * self._scale), 1)

    def plate(self, fill: str | None, ring: str | None = None, lift: float = 0) -> None:
        # Whole pixels, so that the edges between cells stay crisp.
        gap = max(self._size // 32, 1) * _OVERSAMPLING
        far = self._scale - 1 - (gap if self._size >= 20 else 0)
        box = gap, gap, far, far - round(lift * self._size) * _OVERSAMPLING
        self._draw.rounded_rectangle(box, self._scale * 0.13, fill, ring, self._thick(0.09))

    def shade(self, top: str, bottom: str) -> None:
        """Turn all that has the colour `top` into a gradient."""
        size = self._image.size
        ramp = Image.linear_gradient("L").resize(size)
        red = ImageColor.getrgb(top)[0]
        where = self._image.getchannel(0).point([255 * (each == red) for each in range(256)])
        blend = Image.composite(Image.new("RGB", size, bottom), Image.new("RGB", size, top), ramp)
        self._image.paste(blend, mask=where)

    def disc(self, x: float, y: float, radius: float, fill: str) -> None:
        self._draw.ellipse(self._at(x - radius, y - radius, x + radius, y + radius), fill)

    def line(self, points: tuple[float, float, float, float], width: float, fill: str) -> None:
        self._draw.line(self._at(*points), fill, self._thick(width))
        self.disc(*points[:2], width / 2, fill)
        self.disc(*points[2:], width / 2, fill)

    def cross(self, x: float, y: float, arm: float, width: float, fill: str) -> None:
        self.line((x - arm, y - arm, x + arm, y + arm), width, fill)
        self.line((x - arm, y + arm, x + arm, y - arm), width, fill)

    def shape(self, points: list[float], fill: str) -> None:
        self._draw.polygon(self._at(*points), fill)

    def arc(self, box: tuple[float, ...], start: int, end: int, width: float, fill: str) -> None:
        self._draw.arc(self._at(*box), start, end, fill, self._thick(width))

    def text(self, text: str, height: float, fill: str, weight: float = 0.035) -> None:
        font = _font(round(height * self._scale))
        bold = self._thick(weight * height)
        left, top, right, bottom = self._draw.textbbox((0, 0), text, font, stroke_width=bold)
        place = (self._scale - left - right) / 2, (self._scale - top - bottom) / 2
        self._draw.text(place, text, fill, font, stroke_width=bold)


@lru_cache(maxsize=8)
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)


@lru_cache(maxsize=400)
def cell_picture(look: Look, size: int, theme: Theme) -> Image.Image:
    pen = _Pen(size, theme.seam)
    shown = look.shown
    if not isinstance(shown, mc.Tile) or shown is mc.Tile.BLANK:
        pen.plate(theme.open)
        if isinstance(shown, int) and shown:
            pen.text(str(shown), 0.7, theme.digits[shown - 1])
    elif shown in (mc.Tile.MINE, mc.Tile.HIT):
        pen.plate(_HIT if shown is mc.Tile.HIT else theme.scorched)
        _mine(pen, theme)
    elif look.percent is not None and shown is not mc.Tile.FLAG:
        _chance(pen, look.percent)
    else:
        _tile(pen, shown, theme)
    if look.fire is not None:
        _fire(pen, (look.fire + 1) / FIRE_FRAMES)
    if look.ring:
        pen.plate(None, {"cursor": theme.text, "target": "#00b37e", "reason": "#ffab00"}[look.ring])
    return pen.done()


def _tile(pen: _Pen, shown: mc.Tile, theme: Theme) -> None:
    top, bottom, edge = theme.tile
    pen.plate(edge)
    pen.plate(top, lift=0.07)
    pen.shade(top, bottom)
    if shown is mc.Tile.QUESTION:
        pen.text("?", 0.66, theme.text)
    elif shown in (mc.Tile.FLAG, mc.Tile.WRONG_FLAG):
        wrong = shown is mc.Tile.WRONG_FLAG
        pen.shape([0.39, 0.17, 0.8, 0.35, 0.39, 0.54], theme.faint if wrong else theme.flag)
        pen.line((0.37, 0.19, 0.37, 0.74), 0.06, theme.text)
        pen.line((0.26, 0.75, 0.54, 0.75), 0.075, theme.text)
        if wrong:
            pen.cross(0.5, 0.48, 0.26, 0.17, "#ffffff")
            pen.cross(0.5, 0.48, 0.26, 0.11, "#e01020")


def _mine(pen: _Pen, theme: Theme) -> None:
    for spoke in range(4):
        x, y = 0.3 * cos(tau * spoke / 8), 0.3 * sin(tau * spoke / 8)
        pen.line((0.5 - x, 0.5 - y, 0.5 + x, 0.5 + y), 0.075, theme.mine)
    pen.disc(0.5, 0.5, 0.235, theme.mine)
    pen.disc(0.42, 0.42, 0.06, "#f2f4f8")


def _chance(pen: _Pen, percent: int) -> None:
    if percent in (0, 100):
        pen.plate("#a3202b" if percent else "#5fd6c4")
    else:
        pen.plate(f"hsl({48 - 0.42 * percent:.0f},95%,{86 - 0.22 * percent:.0f}%)")
    pen.text(str(percent), 0.44, "#ffffff" if percent == 100 else _INK, 0.02)


def _fire(pen: _Pen, age: float) -> None:
    """A fireball that swells, whitens, and falls apart into sparks."""
    swell = sin(min(age * 1.1, 1) * tau / 2) ** 0.6 if age < 0.9 else 0
    for layer, colour in enumerate(_FLAMES):
        reach = swell * (0.62 - 0.14 * layer)
        points = []
        for ray in range(18):
            angle = tau * ray / 18 + age + layer
            length = reach * (0.66 if ray % 2 else 1)
            points += [0.5 + length * cos(angle), 0.5 + length * sin(angle)]
        if swell:
            pen.shape(points, colour)
    for spark in range(7) if age > 0.6 else ():
        angle = tau * spark / 7
        x, y = 0.5 + 0.43 * age * cos(angle), 0.5 + 0.43 * age * sin(angle)
        pen.disc(x, y, 0.09 * (1.3 - age), _FLAMES[1])


def face_picture(mood: str, size: int, background: str) -> Image.Image:
    """`mood` is "calm", "tense", "won" or "lost"."""
    pen = _Pen(size, background)
    pen.disc(0.5, 0.5, 0.48, "#e0a100")
    pen.disc(0.5, 0.485, 0.45, "#ffd23f")
    for x in 0.35, 0.65:
        if mood == "lost":
            pen.cross(x, 0.4, 0.055, 0.045, _INK)
        elif mood == "won":
            pen.line((x - 0.03, 0.41, x + 0.03, 0.41), 0.2, _INK)
        else:
            pen.disc(x, 0.4, 0.07 if mood == "tense" else 0.052, _INK)
    if mood == "won":
        pen.line((0.13, 0.35, 0.87, 0.35), 0.05, _INK)
    if mood == "tense":
        pen.disc(0.5, 0.68, 0.09, _INK)
    elif mood == "lost":
        pen.arc((0.3, 0.62, 0.7, 0.96), 205, 335, 0.05, _INK)
    else:
        pen.arc((0.27, 0.33, 0.73, 0.76), 28, 152, 0.05, _INK)
    return pen.done()


def icon_picture(size: int, theme: Theme) -> Image.Image:
    pen = _Pen(size, (0, 0, 0, 0), "RGBA")
    pen.plate(theme.tile[0])
    _mine(pen, theme)
    return pen.done()


def panel_picture(width: int, height: int, radius: int, fill: str, page: str) -> Image.Image:
    """A rounded rectangle. Only its corners need smoothing."""
    radius = max(min(radius, width // 2, height // 2), 1)
    pen = _Pen(2 * radius, page)
    pen.disc(0.5, 0.5, 0.5, fill)
    disc, image = pen.done(), Image.new("RGB", (width, height), fill)
    for across, down in (0, 0), (0, 1), (1, 0), (1, 1):
        x, y = across * radius, down * radius
        corner = disc.crop((x, y, x + radius, y + radius))
        image.paste(corner, (across * (width - radius), down * (height - radius)))
    return image


def as_ppm(image: Image.Image) -> bytes:
    """The form that Tk reads fastest."""
    return b"P6 %d %d 255\n" % image.size + image.tobytes()
