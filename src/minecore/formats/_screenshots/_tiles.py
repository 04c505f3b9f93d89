"""What each tile shows: its ground, and the glyph on it if there is one.

The ground's colour is the median of a ring inside the bevel and outside most glyphs. Ink is what
differs from it, less the lines that cross the whole tile, which are its bevel or its shading, and
less the blots that keep away from the middle, which are its corners.
"""

from typing import NamedTuple

import numpy as np
from PIL import Image
from scipy import ndimage

from ._arrays import Array, length, ring
from ._grid import Grid
from ._shapes import moments, outlines

_SIZE = 24
_GROUND = ring(_SIZE, 0.13, 0.25)
_INSIDE = ring(_SIZE, 0.08, 1)
_MIDDLE = ring(_SIZE, 0.3, 1)
_CENTRAL = ring(_SIZE, 0.22, 1)
_FAINTEST_INK = 30
# Away from the edge, a line across the tile is shading only if faint: else it is a tall 1.
_STRONGEST_LINE = np.where(_CENTRAL.any(axis=0), 25, 255).astype(np.float32)
_RIM = ring(_SIZE // 2, 0, 0.17)
_CELLS_AT_ONCE = 500
# Neighbours within a tile, and none in the tiles before and after it.
_IN_ONE_TILE = np.pad(np.ones((1, 3, 3), bool), [(1, 1), (0, 0), (0, 0)])


class Tiles(NamedTuple):
    """Arrays with an entry for each cell, in row order. From `contrast` on, of its glyph."""

    # The pixels near the edge, and which of them no glyph touches.
    rim: Array
    bare: Array
    ground: Array
    # 0 where there is no glyph.
    contrast: Array
    # The ink's colour, less the ground's.
    ink: Array
    # Of the ink of that colour, as befits a digit; and of all ink, as befits a flag or a mine.
    outline: Array
    silhouette: Array
    # As (y, x), in shares of the cell.
    centre: Array
    spread: Array


def measure(picture: Image.Image, grid: Grid) -> Tiles:
    height, width = grid.shape
    step = max(_CELLS_AT_ONCE // width, 1)
    parts = (grid.part(row, 0, min(step, height - row), width) for row in range(0, height, step))
    measured = [_measured(part.tiles(picture, _SIZE)) for part in parts]
    return Tiles(*map(np.concatenate, zip(*measured, strict=True)))


def _measured(tiles: Array) -> Tiles:
    ground = np.median(tiles[:, _GROUND], axis=1)
    dithered = np.median(length(tiles[:, _GROUND] - ground[:, None]), axis=1) > _FAINTEST_INK
    tiles[dithered] = ndimage.gaussian_filter(tiles[dithered], (0, 1.3, 1.3, 0))
    ground[dithered] = np.median(tiles[dithered][:, _GROUND], axis=1)
    marks = tiles - ground[:, None, None]
    marked = np.flatnonzero(length(marks[:, _MIDDLE]).max(axis=1) > _FAINTEST_INK)
    marks = marks[marked]
    colour = _ink_colour(marks)
    # Along the ink's own colour, which leaves out a digit's shadow and the ringing of JPEG.
    along = np.einsum("nyxc,nc->nyx", marks, colour / (length(colour)[:, None] + 1e-6))
    ink, contrast = _glyphs(along.clip(0), 0.35)
    silhouette = (2 * _glyphs(length(marks), 0.3)[0]).clip(max=1)
    centre, spread = moments(ink)

    def for_all(values: Array) -> Array:
        spaced = np.zeros((len(tiles), *values.shape[1:]), np.float32)
        spaced[marked] = values
        return spaced

    contrast *= contrast > 0.7 * _FAINTEST_INK
    glyphs = contrast, colour, outlines(ink), outlines(silhouette), centre / _SIZE, spread / _SIZE
    covered = _halved(ndimage.maximum_filter(ink > 0.1, (1, 5, 5)).astype(np.float32))[:, _RIM]
    return Tiles(_halved(tiles)[:, _RIM], for_all(covered) == 0, ground, *map(for_all, glyphs))


def _halved(tiles: Array) -> Array:
    rows = tiles[:, ::2] + tiles[:, 1::2]
    halved: Array = (rows[:, :, ::2] + rows[:, :, 1::2]) / 4
    return halved


def _ink_colour(marks: Array) -> Array:
    middle = marks[:, _MIDDLE]
    weights = length(middle)[..., None] ** 2
    colour: Array = (middle * weights).sum(axis=1) / weights.sum(axis=1)
    return colour


def _glyphs(ink: Array, faintest: float) -> tuple[Array, Array]:
    """The ink of the glyphs alone, from 0 to 1, and each one's contrast."""
    for axis in 1, 2:
        lines = np.sort(np.moveaxis(ink, axis, 0)[2:-2], axis=0)[1]
        ink = (ink - np.expand_dims(np.minimum(lines, _STRONGEST_LINE), axis)).clip(0)
    contrast = ink[:, _MIDDLE].max(axis=1)
    ink = ink * _INSIDE / (contrast[:, None, None] + 1e-6)
    blots, count = ndimage.label(ink > faintest, _IN_ONE_TILE)
    central = np.zeros(count + 1, bool)
    central[blots[:, _CENTRAL]] = True
    central[0] = False
    glyph = ndimage.maximum_filter(central[blots], (1, 3, 3))
    return ((ink - 0.15) / 0.85).clip(0, 1) * glyph, contrast
