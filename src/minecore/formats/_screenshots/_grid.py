"""A lattice of cells on the picture, and how it is fitted to the edges there.

Scaling makes the pitch a fraction, and an error of a hundredth of a pixel adds up over a board.
So the pitch is the one at whose harmonics the edges have the most power, which is sharp.
The lines between cells are the edges that run on for most of a cell, as a glyph's do not.
Folded at the pitch, they gather round the boundary, and their circular mean is taken for it.
"""

from math import ceil, floor, tau
from typing import NamedTuple, Self

import numpy as np
from PIL import Image
from scipy import ndimage

from ._arrays import Array, colours, length

# Contrast beyond which a line counts no more.
_CLEAR_LINE = 16


class Axis(NamedTuple):
    """So many `cells` of `pitch` pixels each, from `start` on."""

    start: float
    pitch: float
    cells: int

    @property
    def end(self) -> float:
        return self.start + self.pitch * self.cells

    def part(self, first: float, cells: int) -> "Axis":
        """So many cells from the one at index `first`, which may lie outside."""
        return Axis(self.start + first * self.pitch, self.pitch, cells)


class Grid(NamedTuple):
    across: Axis
    down: Axis

    @classmethod
    def over(cls, box: tuple[int, int, int, int], pitch: tuple[int, int]) -> Self:
        """As many cells as fit in `box`, not yet in step with anything."""
        left, top, right, bottom = box
        wide, high = pitch
        return cls(
            Axis(left, wide, (right - left) // wide), Axis(top, high, (bottom - top) // high)
        )

    @property
    def shape(self) -> tuple[int, int]:
        return self.down.cells, self.across.cells

    @property
    def box(self) -> tuple[float, float, float, float]:
        return self.across.start, self.down.start, self.across.end, self.down.end

    def overhang(self, picture: Image.Image) -> float:
        """How many pixels it sticks out of the picture."""
        left, top, right, bottom = self.box
        return max(-left, -top, right - picture.width, bottom - picture.height)

    def part(self, row: float, column: float, height: int = 1, width: int = 1) -> "Grid":
        return Grid(self.across.part(column, width), self.down.part(row, height))

    def pixels(self, picture: Image.Image, size: int) -> Array:
        """The grid's part of the picture, scaled to `size` pixels a cell."""
        left, top, right, bottom = self.box
        x, y = floor(left) - 2, floor(top) - 2
        cut = _crop(picture, (x, y, ceil(right) + 2, ceil(bottom) + 2))
        scaled = self.across.cells * size, self.down.cells * size
        box = left - x, top - y, right - x, bottom - y
        return colours(cut.resize(scaled, Image.Resampling.BICUBIC, box))

    def tiles(self, picture: Image.Image, size: int) -> Array:
        """Shape (cells, size, size, 3), in row order."""
        height, width = self.shape
        pixels = self.pixels(picture, size).reshape(height, size, width, size, 3)
        return pixels.swapaxes(1, 2).reshape(-1, size, size, 3)


def _crop(picture: Image.Image, box: tuple[int, int, int, int]) -> Image.Image:
    """Beyond the picture, its outermost pixels are repeated."""
    left, top, right, bottom = box
    inside = max(left, 0), max(top, 0), min(right, picture.width), min(bottom, picture.height)
    if inside == box:
        return picture.crop(box)
    margins = (inside[1] - top, bottom - inside[3]), (inside[0] - left, right - inside[2]), (0, 0)
    return Image.fromarray(np.pad(np.asarray(picture.crop(inside)), margins, "edge"))


def fitted(picture: Image.Image, grid: Grid, slack: float) -> Grid:
    """`grid` in step with the edges under it. Its pitch may change by `slack` pixels."""
    left, top, right, bottom = map(round, grid.box)
    left, top = max(left - 1, 0), max(top - 1, 0)
    cut = picture.crop((left, top, min(right + 1, picture.width), min(bottom + 1, picture.height)))
    turned = cut.transpose(Image.Transpose.TRANSPOSE)
    return Grid(
        _fitted_axis(_steps(cut, grid.down.cells), left, grid.across, slack),
        _fitted_axis(_steps(turned, grid.across.cells), top, grid.down, slack),
    )


_BANDS_A_CELL = 8


def _steps(cut: Image.Image, cells: int) -> Array:
    """The change of colour from each column to the next, in a few bands a cell."""
    bands = cut.resize((cut.width, cells * _BANDS_A_CELL), Image.Resampling.BOX)
    return np.diff(colours(bands), axis=1)


def _fitted_axis(steps: Array, origin: int, axis: Axis, slack: float) -> Axis:
    pitch = _pitch(steps, axis, slack)
    edges = length(steps).clip(max=_CLEAR_LINE)
    lines = sum(
        weight * ndimage.minimum_filter1d(edges, bands, axis=0).sum(axis=0)
        for bands, weight in [(4, 0.2), (6, 1), (7, 2)]
    )
    places = origin + 1 + np.arange(edges.shape[1])
    boundary = np.angle(np.sum(lines * np.exp(1j * tau * places / pitch))) / tau * pitch
    start = (axis.start + axis.end - pitch * axis.cells) / 2
    return Axis(float(boundary + round((start - boundary) / pitch) * pitch), pitch, axis.cells)


def _pitch(steps: Array, axis: Axis, slack: float) -> float:
    rows = steps.reshape(-1, _BANDS_A_CELL, *steps.shape[1:]).mean(axis=1)
    signed = rows[..., 0] / np.sqrt(np.abs(rows[..., 0]) + 1)
    # Signed edges tell a bevel's two sides apart. Unsigned ones repeat on a chequered board too.
    unsigned = np.sqrt(length(rows).mean(axis=0, keepdims=True))
    profiles = np.concatenate([signed, (unsigned - unsigned.mean()) * len(rows) ** 0.5])
    span = 1 << (8 * profiles.shape[1]).bit_length()
    power = (np.abs(np.fft.rfft(profiles, span)) ** 2).sum(axis=0)
    pitches = axis.pitch + np.linspace(-slack, slack, 401)
    harmonics = np.arange(1, min(axis.pitch / 2.2, 24))
    at = span * harmonics / pitches[:, None]
    return float(pitches[np.interp(at, np.arange(len(power)), power).sum(axis=1).argmax()])
