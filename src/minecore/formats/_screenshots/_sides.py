"""A board's four sides, and the strips of cells along them."""

from typing import NamedTuple

from PIL import Image

from ._arrays import Array
from ._grid import Axis, Grid


class Side(NamedTuple):
    """A step out of the board."""

    name: str
    down: int
    across: int

    @property
    def is_last(self) -> bool:
        return self.down + self.across > 0

    @property
    def cells(self) -> tuple[int | slice, int | slice]:
        """The index of a board's cells along this side."""
        line = -1 if self.is_last else 0
        return (line, slice(None)) if self.down else (slice(None), line)

    def strip(self, grid: Grid, near: float = 0, far: float = 1) -> Grid:
        """The row or column that lies from `near` to `far` cells outside, or inside if negative."""
        axis = grid.down if self.down else grid.across
        start = axis.end + near * axis.pitch if self.is_last else axis.start - far * axis.pitch
        line = Axis(start, (far - near) * axis.pitch, 1)
        return grid._replace(down=line) if self.down else grid._replace(across=line)

    def as_row(self, picture: Image.Image, strip: Grid, size: int) -> Array:
        """A strip's pixels, turned to lie level."""
        pixels = strip.pixels(picture, size)
        return pixels if self.down else pixels.swapaxes(0, 1)

    def grown(self, grid: Grid) -> Grid:
        height, width = grid.shape
        corner = min(self.down, 0), min(self.across, 0)
        return grid.part(*corner, height + abs(self.down), width + abs(self.across))


SIDES = Side("top", -1, 0), Side("bottom", 1, 0), Side("left", 0, -1), Side("right", 0, 1)
