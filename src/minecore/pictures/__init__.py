"""Pictures of positions, chances and hints.

A cell is described once, in `_art` and `_marks`, as strokes of a `Pen`. One pen makes pixels and
the other SVG, so the two always agree. Pillow is loaded only when pixels are asked for.
"""

from ._draw import cell_image, image, svg
from ._themes import THEMES

__all__ = ["THEMES", "cell_image", "image", "svg"]
