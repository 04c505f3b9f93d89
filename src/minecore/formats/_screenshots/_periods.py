"""Where a board may be: the places where edges repeat, both across and down.

Sum the strength of the upright edges in each column of pixels of a square block. Over a board
that profile repeats with the cells, so its autocorrelation peaks at their width; the level edges
give their height likewise. Text and most other things on a screen repeat one way at most.
Blocks of several sizes are tried, since a block must hold a few cells and little else.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageChops
from scipy import fft, ndimage

from ._arrays import Array

_SMALLEST_PITCH = 8
_SMALLEST_BLOCK = 64
_FEWEST_PERIODS = 3.2
# Pixels averaged along an edge before it is measured, which fades text and noise.
_RUN = 4
# Any clear edge counts the same, so that a faint grid is not lost beside a black frame.
_EDGE_STRENGTH = [round(min(contrast, 40) ** 0.5 * 10) for contrast in range(256)]
_WEAKEST_REPEAT = 0.2
_WIDEST_CELL = 1.5


class Patch(NamedTuple):
    """A block of the picture whose edges repeat every `pitch` pixels, across and down."""

    strength: float
    box: tuple[int, int, int, int]
    pitch: tuple[int, int]


def patches(picture: Image.Image) -> list[Patch]:
    """The likeliest first."""
    if min(picture.size) < _SMALLEST_PITCH * _FEWEST_PERIODS:
        return []
    sums = _edge_sums(picture), _edge_sums(picture.transpose(Image.Transpose.TRANSPOSE))
    found: list[Patch] = []
    size = _SMALLEST_BLOCK
    while size < 2 * max(picture.size):
        found += _patches_of_size(size, picture.size, *sums)
        size *= 2
    return sorted(found, reverse=True)


def _edge_sums(picture: Image.Image) -> Array:
    """The upright edges' strength in each column, summed from the top down to each run."""
    runs = picture.reduce((1, _RUN))
    edges = ImageChops.difference(runs, ImageChops.offset(runs, 1, 0)).convert("L")
    sums = np.zeros((runs.height + 1, runs.width), np.float32)
    np.cumsum(np.asarray(edges.point(_EDGE_STRENGTH))[:, 1:], axis=0, out=sums[1:, 1:])
    return sums


def _patches_of_size(
    size: int, whole: tuple[int, int], upright: Array, level: Array
) -> Iterator[Patch]:
    width, height = (min(size, side) for side in whole)
    lefts, tops = (
        np.linspace(0, side - span, -(-2 * (side - span) // size) + 1).astype(int)
        for side, span in zip(whole, (width, height), strict=True)
    )
    left, top = (each.ravel() for each in np.meshgrid(lefts, tops))
    across, wide = _repeats(_profiles(upright, left, width, top, height))
    down, high = _repeats(_profiles(level, top, height, left, width))
    # More periods are better evidence.
    strength = np.minimum(across, down) * np.minimum(width / wide, height / high) ** 0.25
    square = np.maximum(wide / high, high / wide) <= _WIDEST_CELL
    for n in np.flatnonzero(square & (np.minimum(across, down) > _WEAKEST_REPEAT)):
        x, y = int(left[n]), int(top[n])
        yield Patch(strength[n], (x, y, x + width, y + height), (int(wide[n]), int(high[n])))


def _profiles(sums: Array, left: Array, width: int, top: Array, height: int) -> Array:
    windows = np.lib.stride_tricks.sliding_window_view(sums, width, axis=1)
    profiles: Array = windows[(top + height) // _RUN, left] - windows[top // _RUN, left]
    return profiles


def _repeats(profiles: Array) -> tuple[Array, Array]:
    """How well each profile repeats, up to 1, and its period."""
    span = profiles.shape[1]
    frequency = fft.rfftfreq(2 * span).astype(np.float32)
    # Smoothing forgives a pitch that is no whole number. Slow changes are no period.
    band = np.exp(-((4.5 * frequency) ** 2)) * (1 - np.exp(-((frequency * span / 3) ** 2)))
    spectrum = fft.rfft(profiles - profiles.mean(axis=1, keepdims=True), 2 * span)
    echo = fft.irfft(np.abs(spectrum) ** 2 * band)[:, :span]
    echo /= echo[:, :1] + 1
    lags = np.arange(_SMALLEST_PITCH, int(span / _FEWEST_PERIODS) + 1)
    nearby = ndimage.maximum_filter1d(echo, 3, axis=1)
    # A true period echoes at twice its length too, and falls away between.
    dip = np.minimum.accumulate(echo, axis=1)[:, lags].clip(0)
    score = (echo[:, lags] + nearby[:, 2 * lags]) / 2 - dip
    score *= echo[:, lags] == nearby[:, lags]
    # Multiples of the period do nearly as well, so take the first that is close to the best.
    first = (score >= 0.75 * score.max(axis=1, keepdims=True)).argmax(axis=1)
    return score[np.arange(len(score)), first], lags[first]
