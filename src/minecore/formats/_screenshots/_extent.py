"""How far a board goes.

The board is grown from the few cells that are most clearly boxed in, a row or a column at a time.
A new row belongs if lines cross it at the boundaries of most cells, which a frame, a margin and
a ruler lack. Some programs draw no lines between open cells, so a row also belongs if its tiles
have the rims of tiles that are already in.
"""

from math import prod

import numpy as np
from PIL import Image

from ._arrays import Array, detail, distances, ring
from ._grid import Grid, fitted
from ._periods import Patch
from ._sides import SIDES, Side
from ._signs import FAINTEST_LINE, SIZE, line_contrast, sample_tiles, twins, upright_lines

MOST_CELLS = 10_000
_WIDEST_SEARCH = 64
_SEED = 3
_SAME_RIM = 5.0
_CLEAR_EDGE = 16
_RIM, _MIDDLE, _WHOLE = ring(SIZE, 0.06, 0.2), ring(SIZE, 0.3, 1), ring(SIZE, 0, 1)


def board_at(picture: Image.Image, patch: Patch) -> Grid | None:
    """The whole board that `patch` is a part of, if it is."""
    whole = Grid.over(patch.box, patch.pitch)
    height, width = (min(cells, _WIDEST_SEARCH) for cells in whole.shape)
    middle = whole.part(
        (whole.shape[0] - height) // 2, (whole.shape[1] - width) // 2, height, width
    )
    grid = _seed(picture, fitted(picture, middle, 1))
    if grid is None:
        return None
    while True:
        before, known = grid.shape, sample_tiles(picture, grid)
        if len(known) > 60 and not _repeat(known):
            return None
        for side in SIDES:
            # Not so far that an error in the pitch puts the lattice out of step.
            for _ in range(max(before[abs(side.across)] // 2, 2)):
                if prod(grid.shape) > MOST_CELLS or not _belongs(picture, grid, side, known):
                    break
                grid = side.grown(grid)
        if grid.shape == before:
            return grid
        grid = fitted(picture, grid, 0.12 * grid.across.pitch / min(grid.shape) + 0.1)


def _repeat(tiles: Array) -> bool:
    """Whether some are copies of others, as a board's are and the parts of a photograph are not."""
    these, those = tiles[::2, _WHOLE], tiles[1::2, _WHOLE]
    return bool(np.mean(distances(these, those).min(axis=1) < 2 + 0.7 * detail(these)) > 0.25)


def _seed(picture: Image.Image, grid: Grid) -> Grid | None:
    height, width = grid.shape
    pixels = grid.pixels(picture, SIZE)
    upright = _boundary_strength(upright_lines(pixels))
    level = _boundary_strength(upright_lines(pixels.swapaxes(0, 1))).T
    boxed = np.minimum(upright, level).clip(max=20) ** 0.5
    sums = np.lib.stride_tricks.sliding_window_view(boxed, (_SEED, _SEED))
    # The weakest cell counts most, and the middle of the patch, where the fit is best, breaks ties.
    score = sums.min(axis=(2, 3)) + sums.mean(axis=(2, 3))
    rows, columns = np.indices(score.shape)
    score -= 0.01 * np.hypot(rows - (height - _SEED) / 2, columns - (width - _SEED) / 2)
    row, column = np.unravel_index(score.argmax(), score.shape)
    if score.max() < FAINTEST_LINE**0.5:
        return None
    return grid.part(int(row), int(column), _SEED, _SEED)


def _boundary_strength(lines: Array) -> Array:
    """The weaker of each tile's left and right edge."""
    strength: Array = np.minimum(lines[..., :4].max(axis=-1), lines[..., -4:].max(axis=-1))
    return strength


def _belongs(picture: Image.Image, grid: Grid, side: Side, known: Array) -> bool:
    strip = side.strip(grid)
    if strip.overhang(picture) > 0.25 * grid.across.pitch:
        return False
    if line_contrast(picture, strip, side) > FAINTEST_LINE:
        return True
    tiles = strip.tiles(picture, SIZE)
    # A row that shows little still belongs if the next one does.
    further = side.strip(grid, 1, 2)
    rows = [tiles] if further.overhang(picture) > 1 else [tiles, further.tiles(picture, SIZE)]
    if any(twins(row, known).sum() >= max(2, len(row) / 4) for row in rows):
        return True
    rims = tiles[:, _RIM]
    alike = distances(rims, known[:, _RIM]).min(axis=1) < _SAME_RIM + 0.4 * detail(rims)
    # No edge can part a zero from the open cell beside it.
    fence = side.as_row(picture, side.strip(grid, -0.5, 0.5), SIZE)
    fenced = upright_lines(fence.swapaxes(0, 1))[:, 0, 6:-6].max(axis=1)
    alike &= (fenced < _CLEAR_EDGE) | (detail(tiles[:, _MIDDLE]) > _CLEAR_EDGE / 2)
    return bool((alike | twins(tiles, known, _WHOLE)).mean() >= 0.8)
