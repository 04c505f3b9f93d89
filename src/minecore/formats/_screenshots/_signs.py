"""The two signs that cells are part of a board: lines between them, and twins among its tiles."""

import numpy as np
from PIL import Image
from scipy import ndimage

from ._arrays import Array, detail, distances, length, ring
from ._grid import Grid
from ._sides import Side

# Pixels a cell.
SIZE = 16
FAINTEST_LINE = 2.0
INSIDE = ring(SIZE, 0.06, 1)
_MOST_SAMPLES = 200


def upright_lines(pixels: Array) -> Array:
    """Shape (rows, columns, SIZE): the contrast of the upright lines that cross each tile."""
    rows = pixels.reshape(-1, SIZE, *pixels.shape[1:])
    thirds = np.stack([rows[:, top : top + 4].mean(axis=1) for top in (2, 6, 10)])
    padded = np.pad(thirds, [(0, 0), (0, 0), (1, 1), (0, 0)], "edge")
    steps = length(padded[:, :, 2:] - padded[:, :, :-2]).min(axis=0)
    lines: Array = steps.reshape(len(rows), -1, SIZE)
    return lines


def line_contrast(picture: Image.Image, strip: Grid, side: Side) -> float:
    """How much the usual boundary between a strip's tiles stands out from their middles."""
    lines = upright_lines(side.as_row(picture, strip, SIZE))[0]
    between = np.concatenate([lines[:-1, SIZE // 2 :], lines[1:, : SIZE // 2]], axis=1)
    usual = np.quantile(ndimage.maximum_filter1d(between, 3, axis=1), 0.35, axis=0)
    return float(usual[5:11].max() - 2 * usual.min())


def sample_tiles(picture: Image.Image, grid: Grid) -> Array:
    return np.random.default_rng(0).permutation(grid.tiles(picture, SIZE))[:_MOST_SAMPLES]


def twins(tiles: Array, known: Array, part: Array = INSIDE) -> Array:
    """Which of `tiles` have a clear pattern, in that part, that one of `known` has too."""
    nearest = distances(tiles[:, part], known[:, part]).min(axis=1)
    found: Array = nearest + 3 < 0.5 * detail(tiles[:, part])
    return found
