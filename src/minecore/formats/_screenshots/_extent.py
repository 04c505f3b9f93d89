"""How far a board goes.

The board is grown from the few cells that are most clearly boxed in, a row or a column at a time.
A new row belongs if lines cross it at the boundaries of most cells, which a frame, a margin and
a ruler lack. Some programs draw no lines between open cells, so a row also belongs if its tiles
have the rims of tiles that are already in.
"""

from typing import NamedTuple

import numpy as np
from PIL import Image
from scipy import ndimage

from ._arrays import Array, distances, length, ring
from ._grid import Axis, Grid, fitted
from ._periods import Patch

_SIZE = 16
_SEED = 3
_FAINTEST_LINE = 2.0
_SAME_RIM = 5.0
_RIM = ring(_SIZE, 0.06, 0.2)
_INSIDE = ring(_SIZE, 0.06, 1)
_MIDDLE = ring(_SIZE, 0.3, 1)
_CLEAR_EDGE = 16
_MOST_SAMPLES = 200


class Side(NamedTuple):
    """A step out of the board."""

    down: int
    across: int

    @property
    def cells(self) -> tuple[int | slice, int | slice]:
        """The index of a board's cells along this side."""
        last = -(sum(self) > 0)
        return (last, slice(None)) if self.down else (slice(None), last)


SIDES = Side(-1, 0), Side(1, 0), Side(0, -1), Side(0, 1)


def board_at(picture: Image.Image, patch: Patch) -> Grid | None:
    """The whole board that `patch` is a part of, if it is."""
    rough = fitted(picture, Grid.over(patch.box, patch.pitch), 1)
    grid = _seed(picture, rough)
    if grid is None:
        return None
    while True:
        before, known = grid.shape, _samples(picture, grid)
        for side in SIDES:
            # Not so far that an error in the pitch puts the lattice out of step.
            for _ in range(max(before[abs(side.across)] // 2, 2)):
                if not _belongs(picture, grid, side, known):
                    break
                grid = grown(grid, side)
        if grid.shape == before:
            return grid
        grid = fitted(picture, grid, 0.12 * grid.across.pitch / min(grid.shape) + 0.1)


def _seed(picture: Image.Image, grid: Grid) -> Grid | None:
    height, width = grid.shape
    pixels = grid.pixels(picture, _SIZE)
    upright = _boundary_strength(_lines(pixels))
    level = _boundary_strength(_lines(pixels.swapaxes(0, 1))).T
    boxed = np.minimum(upright, level).clip(max=20) ** 0.5
    sums = np.lib.stride_tricks.sliding_window_view(boxed, (_SEED, _SEED))
    # The weakest cell counts most, and the middle of the patch, where the fit is best, breaks ties.
    score = sums.min(axis=(2, 3)) + sums.mean(axis=(2, 3))
    rows, columns = np.indices(score.shape)
    score -= 0.01 * np.hypot(rows - (height - _SEED) / 2, columns - (width - _SEED) / 2)
    row, column = np.unravel_index(score.argmax(), score.shape)
    if score.max() < _FAINTEST_LINE**0.5:
        return None
    return grid.part(int(row), int(column), _SEED, _SEED)


def _lines(pixels: Array) -> Array:
    """Shape (rows, columns, _SIZE): the contrast of the upright lines that cross each tile."""
    rows = pixels.reshape(-1, _SIZE, *pixels.shape[1:])
    thirds = np.stack([rows[:, top : top + 4].mean(axis=1) for top in (2, 6, 10)])
    padded = np.pad(thirds, [(0, 0), (0, 0), (1, 1), (0, 0)], "edge")
    steps = length(padded[:, :, 2:] - padded[:, :, :-2]).min(axis=0)
    lines: Array = steps.reshape(len(rows), -1, _SIZE)
    return lines


def _boundary_strength(lines: Array) -> Array:
    """The weaker of each tile's left and right edge."""
    strength: Array = np.minimum(lines[..., :4].max(axis=-1), lines[..., -4:].max(axis=-1))
    return strength


def beyond(grid: Grid, side: Side) -> Grid:
    """The row or column just outside."""
    height, width = grid.shape
    if side.down:
        return grid.part(-1 if side.down < 0 else height, 0, 1, width)
    return grid.part(0, -1 if side.across < 0 else width, height, 1)


def outermost(grid: Grid, side: Side) -> Grid:
    """The row or column just inside."""
    outside = beyond(grid, side)
    return outside.part(-side.down, -side.across, *outside.shape)


def grown(grid: Grid, side: Side) -> Grid:
    height, width = grid.shape
    return grid.part(
        min(side.down, 0), min(side.across, 0), height + abs(side.down), width + abs(side.across)
    )


def _belongs(picture: Image.Image, grid: Grid, side: Side, known: Array) -> bool:
    strip = beyond(grid, side)
    if _overhang(picture, strip) > 0.25 * grid.across.pitch:
        return False
    if is_lined(picture, strip, side):
        return True
    tiles = strip.tiles(picture, _SIZE)
    twins = _twins(tiles, known)
    rims = tiles[:, _RIM]
    alike = distances(rims, known[:, _RIM]).min(axis=1) < _SAME_RIM + 0.4 * _detail(rims)
    # No edge can part a zero from the open cell beside it.
    fence = strip.part(-side.down / 2, -side.across / 2, *strip.shape)
    fenced = _lines(_as_row(picture, fence, side).swapaxes(0, 1))[:, 0, 6:-6].max(axis=1)
    alike &= (fenced < _CLEAR_EDGE) | (_detail(tiles[:, _MIDDLE]) > _CLEAR_EDGE / 2)
    return bool(twins.sum() >= max(2, len(tiles) / 4) or (alike | twins).mean() >= 0.8)


def is_lined(picture: Image.Image, strip: Grid, side: Side) -> bool:
    """Whether lines part the tiles of a row or column that lies along `side`."""
    return _line_contrast(_as_row(picture, strip, side)) > _FAINTEST_LINE


def runs_on(picture: Image.Image, grid: Grid, side: Side) -> bool:
    """Whether there is more board on `side`, which is cut off or covered."""
    outside = beyond(grid, side)
    stubs = _near_part(outside, side)
    # Its ends may overhang as far as the board does.
    if _overhang(picture, stubs.part(*np.floor_divide(stubs.shape, 2))) > 0:
        return False
    strips = outermost(grid, side), stubs
    inner, outer = (_line_contrast(_as_row(picture, strip, side)) for strip in strips)
    if outer > max(0.6 * inner, 2 * _FAINTEST_LINE):
        return True
    return bool(_twins(outside.tiles(picture, _SIZE), _samples(picture, grid)).sum() > 1)


def _near_part(strip: Grid, side: Side) -> Grid:
    """What lies from a tenth to a third of a cell away from the board."""
    axis = strip.down if side.down else strip.across
    start = axis.start + axis.pitch * (0.1 if sum(side) > 0 else 0.67)
    near = Axis(start, axis.pitch * 0.23, 1)
    return strip._replace(down=near) if side.down else strip._replace(across=near)


def _overhang(picture: Image.Image, grid: Grid) -> float:
    left, top, right, bottom = grid.box
    return max(-left, -top, right - picture.width, bottom - picture.height)


def _as_row(picture: Image.Image, strip: Grid, side: Side) -> Array:
    pixels = strip.pixels(picture, _SIZE)
    return pixels if side.down else pixels.swapaxes(0, 1)


def _samples(picture: Image.Image, grid: Grid) -> Array:
    tiles = grid.tiles(picture, _SIZE)
    return np.random.default_rng(0).permutation(tiles)[:_MOST_SAMPLES]


def _detail(patches: Array) -> Array:
    """How far each run of pixels is from flat."""
    found: Array = np.sqrt(
        (length(patches - patches.mean(axis=1, keepdims=True)) ** 2).mean(axis=1)
    )
    return found


def _twins(tiles: Array, known: Array) -> Array:
    """Which of `tiles` have a clear pattern that one of `known` has too."""
    inside = tiles[:, _INSIDE]
    found: Array = distances(inside, known[:, _INSIDE]).min(axis=1) + 3 < 0.5 * _detail(inside)
    return found


def _line_contrast(row: Array) -> float:
    """How much the usual boundary in a row of tiles stands out from their middles."""
    lines = _lines(row)[0]
    between = np.concatenate([lines[:-1, _SIZE // 2 :], lines[1:, : _SIZE // 2]], axis=1)
    usual = np.quantile(ndimage.maximum_filter1d(between, 3, axis=1), 0.35, axis=0)
    return float(usual[5:11].max() - 2 * usual.min())
