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


def ring(size: int, outer: float, inner: float) -> Array:
    """The mask of a tile's pixels that lie between two shares of its size from its edge."""
    middles = (np.arange(size) + 0.5) / size
    inset = np.minimum(middles, 1 - middles)
    depth: Array = np.minimum.outer(inset, inset)
    return (outer <= depth) & (depth < inner)


def distances(these: Array, those: Array) -> Array:
    """The root-mean-square contrast between each of these patches and each of those."""
    a, b = these.reshape(len(these), -1), those.reshape(len(those), -1)
    squares = (a * a).sum(axis=1)[:, None] + (b * b).sum(axis=1) - 2 * a @ b.T
    found: Array = np.sqrt(squares.clip(0) * 3 / a.shape[1])
    return found


def neighbours(cells: Array) -> Array:
    """For each cell of a board, how many of the eight around it are among `cells`."""
    padded = np.zeros((cells.shape[0] + 2, cells.shape[1] + 2), np.int8)
    padded[1:-1, 1:-1] = cells
    threes = padded[:-2] + padded[1:-1] + padded[2:]
    counts: Array = threes[:, :-2] + threes[:, 1:-1] + threes[:, 2:] - cells
    return counts
