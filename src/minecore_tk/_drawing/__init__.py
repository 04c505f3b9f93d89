"""A scene as pixels on one canvas.

`page` lays a scene out. It draws a board with `board` and `cells`, and the rest with `controls`.
All of them draw on a `surface`, in the colours and with the pictures of `art`.
"""

from .art import PALETTES, Palette, as_png, tick_picture
from .page import PagePainter
from .surface import Box, Hotspot, Surface, photo_of

__all__ = [
    "PALETTES",
    "Box",
    "Hotspot",
    "PagePainter",
    "Palette",
    "Surface",
    "as_png",
    "photo_of",
    "tick_picture",
]
