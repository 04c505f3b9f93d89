"""Pixels as arrays, in a colour space where distance is what the eye and JPEG keep."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Array: TypeAlias = NDArray[Any]

# Columns: lightness, blueness and redness. JPEG smears the last two, so they count for less.
_FROM_RGB = np.array(
    [[0.299, -0.12, 0.35], [0.587, -0.23, -0.29], [0.114, 0.35, -0.06]], dtype=np.float32
)


def colours(picture: Image.Image) -> Array:
    """Shape (height, width, 3). Black is 255 away from white."""
    return np.asarray(picture, dtype=np.float32) @ _FROM_RGB


def length(vectors: Array) -> Array:
    """Along the last axis. Of a difference of colours, it is their contrast."""
    lengths: Array = np.sqrt(np.einsum("...i,...i", vectors, vectors))
    return lengths


def detail(runs: Array) -> Array:
    """How far each run of pixels is from flat."""
    found: Array = np.sqrt((length(runs - runs.mean(axis=1, keepdims=True)) ** 2).mean(axis=1))
    return found


def ring(size: int, outer: float, inner: float) -> Array:
    """The mask of a tile's pixels that lie between two shares of its size from its edge."""
    middles = (np.arange(size) + 0.5) / size
    inset = np.minimum(middles, 1 - middles)
    depth: Array = np.minimum.outer(inset, inset)
    return (outer <= depth) & (depth < inner)


def distances(
    these: Array, those: Array, these_count: Array | None = None, those_count: Array | None = None
) -> Array:
    """The root-mean-square contrast between each of these runs of pixels and each of those.

    Given masks of the pixels that count, a pair is compared where both count.
    """
    u, v = (
        np.ones(pixels.shape[:2], np.float32) if mask is None else mask.astype(np.float32)
        for pixels, mask in [(these, these_count), (those, those_count)]
    )
    a, b = these * u[..., None], those * v[..., None]
    products = a.reshape(len(a), -1) @ b.reshape(len(b), -1).T
    squares = length(a) ** 2 @ v.T + u @ length(b).T ** 2 - 2 * products
    found: Array = np.sqrt(squares.clip(0) / (u @ v.T).clip(1))
    return found


def neighbours(cells: Array) -> Array:
    """For each cell of a board, how many of the eight around it are among `cells`."""
    padded = np.zeros((cells.shape[0] + 2, cells.shape[1] + 2), np.int8)
    padded[1:-1, 1:-1] = cells
    threes = padded[:-2] + padded[1:-1] + padded[2:]
    counts: Array = threes[:, :-2] + threes[:, 1:-1] + threes[:, 2:] - cells
    return counts
