"""Digits, flags, mines and icons for the skins that the tests make up.

Half of the digits come from fonts. The others are drawn from strokes, since many programs paint
their own, fat and square or a few pixels high. A design is a list of paths in a box of 100 by 100,
with y downward. Each function gives a mask or a sprite that is cut close, for the skin to scale.
"""

from contextlib import suppress
from functools import cache
from math import cos, radians, sin, tau

from PIL import Image, ImageDraw, ImageFilter, ImageFont

_DEJAVU = "Sans", "Sans-Bold", "SansMono", "SansMono-Bold", "Serif", "Serif-Bold"


@cache
def fonts():
    """Pillow's own font, as None, and those of the DejaVu family that are installed."""
    found = [None]
    for name in _DEJAVU:
        with suppress(OSError):
            found.append(ImageFont.truetype(f"DejaVu{name}.ttf").path)
    return found


@cache
def typeface(path, size):
    return ImageFont.truetype(path, size) if path else ImageFont.load_default(size)


@cache
def printed(text, font, bolder=0):
    mask = Image.new("L", (48 * len(text) + 32, 96))
    ImageDraw.Draw(mask).text((12, 8), text, 255, typeface(font, 48), stroke_width=bolder)
    return mask.crop(mask.getbbox())


def _line(*values):
    return list(zip(values[::2], values[1::2], strict=True))


def _arc(x, y, wide, high, start=0, end=360):
    """Part of an ellipse. Degrees run clockwise from the right."""
    angles = (radians(start + (end - start) * step / 16) for step in range(17))
    return [(x + wide * cos(angle), y + high * sin(angle)) for angle in angles]


_STEM, _BEAK, _FOOT = _line(50, 0, 50, 100), _line(50, 0, 12, 28), _line(8, 100, 92, 100)
_LOOP, _BOX = _arc(50, 70, 50, 30), _line(0, 0, 100, 0, 100, 100, 0, 100, 0, 0)

# fmt: off
_DESIGNS = {
    "0": [[_arc(50, 50, 50, 50)], [_BOX]],
    "1": [
        [_STEM], [_STEM, _BEAK], [_STEM, _BEAK, _FOOT], [_STEM, _line(50, 8, 14, 14), _FOOT],
        [_STEM, _BEAK, _line(12, 28, 50, 28), _line(15, 100, 85, 100)],
    ],
    "2": [
        [_arc(50, 26, 46, 26, 185, 395) + _line(0, 100, 100, 100)],
        [_arc(50, 26, 48, 26, 180, 415) + _line(20, 68, 4, 84, 0, 100, 100, 100)],
        [_line(0, 20, 12, 0, 88, 0, 100, 14, 96, 34, 4, 78, 0, 100, 100, 100)],
        [_line(0, 0, 100, 0, 100, 50, 0, 50, 0, 100, 100, 100)],
    ],
    "3": [
        [_arc(48, 24, 44, 24, 190, 450), _arc(48, 74, 52, 26, -90, 170)],
        [_line(6, 0, 94, 0, 40, 42) + _arc(46, 71, 54, 29, -90, 150)],
        [_line(0, 0) + _arc(70, 25, 30, 25, -90, 90) + _line(35, 50),
         _arc(70, 75, 30, 25, -90, 90) + _line(0, 100)],
        [_line(0, 0, 100, 0, 100, 100, 0, 100), _line(20, 50, 100, 50)],
    ],
    "4": [
        [_line(74, 100, 74, 0, 0, 72, 100, 72)],
        [_line(40, 0, 0, 70, 100, 70), _line(74, 35, 74, 100)],
        [_line(28, 0, 0, 50, 100, 50), _line(85, 0, 85, 100)],
        [_line(0, 0, 0, 58, 100, 58), _line(92, 0, 92, 100)],
    ],
    "5": [
        [_line(90, 0, 16, 0, 8, 46) + _arc(48, 68, 52, 32, -125, 150)],
        [_line(100, 0, 0, 0, 0, 48) + _arc(70, 74, 30, 26, -90, 90) + _line(0, 100)],
        [_line(100, 0, 0, 0, 0, 50, 100, 50, 100, 100, 0, 100)],
    ],
    "6": [
        [_LOOP, _line(0, 68) + _arc(52, 34, 52, 34, 180, 335)],
        [_LOOP, _line(68, 0, 8, 52)],
        [_line(88, 0, 14, 0, 0, 14, 0, 86, 14, 100, 86, 100, 100, 86, 100, 62, 86, 50, 0, 50)],
        [_line(90, 0, 0, 0, 0, 100, 100, 100, 100, 48, 0, 48)],
    ],
    "7": [
        [_line(0, 0, 100, 0, 32, 100)],
        [_line(0, 0, 100, 0, 100, 28, 56, 100)],
        [_line(0, 20, 0, 0, 100, 0, 100, 14, 54, 56, 42, 100)],
        [_line(0, 0, 100, 0, 100, 100)],
    ],
    "8": [
        [_arc(50, 23, 43, 23), _arc(50, 73, 50, 27)],
        [_arc(50, 25, 50, 25), _arc(50, 75, 50, 25)],
        [_BOX, _line(0, 50, 100, 50)],
    ],
    "?": [[_arc(50, 22, 46, 22, 180, 410) + _line(48, 54, 48, 62), _line(48, 99, 48, 100)]],
}
# fmt: on


def painted(symbol, rng, width, pen):
    """A digit that is 40 high and `width` wide, drawn with a square `pen` of a width and height."""
    strokes = Image.new("L", (width + 1, 41))
    for path in rng.choice(_DESIGNS[symbol]):
        ImageDraw.Draw(strokes).line([(x * width / 100, y * 0.4) for x, y in path], 255)
    mask = strokes.crop((-9, -9, width + 10, 50))
    mask = mask.filter(ImageFilter.BoxBlur((pen[0] // 2, 0))).point([0] + [255] * 255)
    mask = mask.filter(ImageFilter.BoxBlur((0, pen[1] // 2))).point([0] + [255] * 255)
    return mask.crop(mask.getbbox())


def _sprite():
    image = Image.new("RGBA", (128, 128))
    return image, ImageDraw.Draw(image)


def flag(rng, cloth, pole):
    image, pen = _sprite()
    x, drop, reach = 56, rng.uniform(36, 64), rng.uniform(36, 66)
    wave, foot = rng.uniform(-4, 14), rng.uniform(12, 38)
    tip = x + reach
    edge = rng.choice(
        [
            _line(tip, 8 + drop * rng.uniform(0.4, 0.6)),
            _line(tip, 8 + drop * rng.uniform(0.3, 1)),
            _line(tip, 8, tip, 8 + drop),
            _line(tip, 8, tip - 16, 8 + drop / 2, tip, 8 + drop),
            _line(x + reach / 2, 8, x + reach / 2, 8 + wave, tip, 8 + wave, tip, 8 + drop + wave)
            + _line(x + reach / 2.4, 8 + drop + wave, x + reach / 2.4, 8 + drop),
        ]
    )
    pen.line((x, rng.choice([8, drop]), x, 100), pole, rng.randint(4, 12))
    pen.polygon([(x - 3, 8), *edge, (x - 3, 8 + drop)], cloth, rng.choice([None, None, pole]), 4)
    base = rng.choice(["none", "none", "bar", "steps", "mound"])
    if base == "mound":
        pen.polygon(_line(x - foot, 100, x, 76, x + foot, 100), pole)
    elif base != "none":
        pen.rectangle((x - foot, rng.uniform(82, 94), x + foot, 100), pole)
    if base == "steps":
        pen.rectangle((x - foot / 2, 74, x + foot / 2, 100), pole)
    if rng.random() < 0.2:
        image = image.rotate(rng.uniform(-20, 20))
    if rng.random() < (0.15 if base == "none" else 0.7):
        image = image.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
    return image.crop(image.getbbox())


def mine(rng, colour):
    image, pen = _sprite()
    spikes, body = rng.choice([0, 4, 6, 8, 8, 8, 12]), rng.uniform(30, 46)
    thick = rng.randint(6, 16)
    for spike in range(spikes):
        angle = tau * spike / spikes
        pen.line((64, 64, 64 + 54 * cos(angle), 64 + 54 * sin(angle)), colour, thick)
    pen.ellipse((64 - body, 64 - body, 64 + body, 64 + body), colour)
    if rng.random() < 0.5:
        pen.ellipse((44, 44, 60, 60), "white")
    return image.crop(image.getbbox())


def icon(rng, *colours):
    """A few shapes that mean nothing."""
    image, pen = _sprite()
    for _ in range(rng.randint(1, 4)):
        x, y, radius = rng.uniform(40, 88), rng.uniform(40, 88), rng.uniform(14, 40)
        colour, kind = rng.choice(colours), rng.random()
        if kind < 0.5:
            fill = rng.choice([colour, None])
            pen.regular_polygon((x, y, radius), rng.choice([4, 4, 5, 20]), 0, fill, colour, 7)
        else:
            pen.line([rng.uniform(10, 118) for _ in range(6)], colour, rng.randint(5, 14))
    return image.crop(image.getbbox())
