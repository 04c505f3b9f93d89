"""How unlike two glyphs are, whatever their size, weight and place.

A glyph is centred and scaled by the moments of its ink, which blur hardly moves. Its outline is
then summed up as how much edge faces each of eight ways in each part of it: the classic feature
for printed digits. Two outlines are as unlike as one less their cosine, which is 0 for the same.
"""

from functools import cache
from math import tau

import numpy as np
from PIL import Image, ImageDraw
from scipy import ndimage

from ._arrays import Array, length
from ._strokes import DIGITS, EMBLEMS, Path

SYMBOLS = "".join([*DIGITS, *EMBLEMS])
_SIZE = 20
_ZONES = 6
_DIRECTIONS = 8
# How many standard deviations of the ink fit on each side of its centre.
_REACH = 2.3
# A narrow 1 is not stretched to the width of an 8.
_NARROWEST = 0.42
# In pixels of a design, which is 20 high.
_BLURS = 0, 1.5, 2.4


def moments(inks: Array) -> tuple[Array, Array]:
    """Each glyph's centre and spread, as (y, x), in pixels."""
    places = np.arange(inks.shape[1], dtype=np.float32)
    shares = np.stack([inks.sum(axis=2), inks.sum(axis=1)], axis=1)
    shares /= shares.sum(axis=2, keepdims=True) + 1e-6
    centre = shares @ places
    return centre, np.sqrt((shares @ places**2 - centre**2).clip(0.25))


def outlines(inks: Array) -> Array:
    """A unit vector for each square of ink."""
    centre, spread = moments(inks)
    spread = np.maximum(spread, _NARROWEST * spread[:, ::-1])
    steps = np.linspace(-_REACH, _REACH, _SIZE, dtype=np.float32)
    samples = centre[..., None] + spread[..., None] * steps
    blur = (0.17 * spread).clip(0.5)[..., None, None]
    weights = _bell(samples[..., None] - np.arange(inks.shape[1], dtype=np.float32), blur) / blur
    down, across = np.gradient(weights[:, 0] @ inks @ weights[:, 1].swapaxes(1, 2), axis=(1, 2))
    facing = np.arctan2(down, across) * np.float32(_DIRECTIONS / tau)
    ways = np.arange(_DIRECTIONS, dtype=np.float32)[:, None, None] - _DIRECTIONS / 2
    turn = np.abs(facing[:, None] - ways)
    edges = np.hypot(down, across)[:, None] * (1 - np.minimum(turn, _DIRECTIONS - turn)).clip(0)
    zones = _bell(np.linspace(-1.8, 1.8, _ZONES, dtype=np.float32)[:, None] - steps, 0.36)
    found = ((zones @ edges @ zones.T) ** 0.7).reshape(len(inks), _DIRECTIONS * _ZONES**2)
    units: Array = found / (length(found)[:, None] + 1e-9)
    return units


def _bell(offsets: Array, width: Array | float) -> Array:
    # Clipped, since numbers near zero are slow.
    bell: Array = np.exp(-0.5 * ((offsets / width) ** 2).clip(max=30))
    return bell


def unlikeness(glyphs: Array) -> Array:
    """Shape (glyphs, SYMBOLS): how unlike each outline is to the nearest design of each symbol."""
    designs, firsts = _designs()
    found: Array = np.minimum.reduceat(1 - glyphs @ designs.T, firsts, axis=1)
    return found


@cache
def _designs() -> tuple[Array, list[int]]:
    """Their outlines, and the index of each symbol's first."""
    inks: list[Array] = []
    firsts = []
    for symbol in SYMBOLS:
        firsts.append(len(inks))
        if symbol in DIGITS:
            sizes = [(34, 4), (34, 9), (36, 14), (46, 13)]
            sharp = [_drawn(design, *size, False) for design in DIGITS[symbol] for size in sizes]
        else:
            sharp = [_drawn(design, 44, pen, True) for design in EMBLEMS[symbol] for pen in (3, 7)]
        inks += [each for blur in _BLURS for each in _blurred(np.stack(sharp), blur)]
    return outlines(np.stack(inks)), firsts


def _blurred(inks: Array, blur: float) -> Array:
    soft = ndimage.gaussian_filter(inks, (0, blur, blur))
    found: Array = (soft / soft.max(axis=(1, 2), keepdims=True) - 0.15).clip(0)
    return found


def _drawn(design: list[Path], width: int, pen_width: int, filled: bool) -> Array:
    image = Image.new("L", (84, 84))
    pen = ImageDraw.Draw(image)
    for path in design:
        points = [(42 + (x - 50) * width / 100, 42 + (y - 50) * 0.54) for x, y in path]
        pen.line(points, 255, pen_width)
        for x, y in points:
            half = (pen_width - 1) / 2
            pen.ellipse((x - half, y - half, x + half, y + half), 255)
        if filled and path[0] == path[-1]:
            pen.polygon(points, 255)
    return np.asarray(image.reduce(3), np.float32) / 255
