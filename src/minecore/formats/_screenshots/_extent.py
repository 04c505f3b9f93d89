"""How far a board goes, and on which sides it is seen to end.

The network is first shown a few cells of a patch. If it takes them for a board's, the window grows
until the rows and columns that are mostly board have two others beyond them on every side.

A side is *open* unless the picture shows the board end there: a frame or a margin, which neither
the picture's edge nor a toolbar is. An open side only loses proofs, and a side that is wrongly
closed makes false ones, so each doubt leaves it open.
"""

from itertools import combinations
from math import ceil, prod
from typing import NamedTuple

import numpy as np
from PIL import Image

from .._reading import SIDES, Side
from ._grid import Axis, Grid, fitted
from ._network import TILE, Array, Guesses, Kind, guess

MOST_CELLS = 10_000
_FEWEST_LINES = 3
FIRST_WINDOW = 8
_SPARE = 2
_MOST_ROUNDS = 7
# Shares of a cell: what must be in the picture for it to be read, and margins beyond the board.
_LEAST_SHOWN = 0.6
_LEAST_MARGIN = 0.12
_WIDE_MARGIN = 0.6
_SMALLEST_BOARD = 8
_OTHER_COLOUR = 24
# The cells along each side, in the order of SIDES.
_EDGES: list[tuple[int | slice, ...]] = [np.s_[0, :], np.s_[-1, :], np.s_[:, 0], np.s_[:, -1]]


class Extent(NamedTuple):
    """A board's cells in a picture, and what the network makes of them."""

    grid: Grid
    guesses: Guesses
    open_sides: tuple[Side, ...]
    # The cells of which the picture's edge takes a part.
    trimmed: Array


def extent_at(picture: Image.Image, patch: Grid) -> Extent | None:
    """The board that `patch` is a part of, if it is."""
    grid = _first_cells(picture, patch)
    goes_on = [True] * 4
    for _ in range(_MOST_ROUNDS):
        if grid is None:
            return None
        # Not so far that an error in the pitch puts the window out of step.
        reach = [grid.shape[side // 2] + _SPARE if goes_on[side] else _SPARE for side in range(4)]
        window = _widened(picture, grid, reach)
        guesses = guess(window.tiles(picture))
        rows, columns = _rectangle(_on_board(picture, window, guesses))
        board = window.part(rows, columns)
        if min(board.shape) < _FEWEST_LINES:
            return None
        height, width = window.shape
        spare = np.array([rows.start, height - rows.stop, columns.start, width - columns.stop])
        goes_on = ((spare < _SPARE) & (np.array(window.margins(picture)) > 0)).tolist()
        grid = _refitted(picture, board)
        if prod(board.shape) > MOST_CELLS or not (any(goes_on) or _drift(board, grid) > 0.07):
            break
    return _extent(picture, board, guesses.part(rows, columns))


def _first_cells(picture: Image.Image, patch: Grid) -> Grid | None:
    grid = fitted(picture, patch.middle(4 * FIRST_WINDOW), 0.06).middle(FIRST_WINDOW)
    # Where no lines part the cells, the fit may have taken their middles for their boundaries.
    for down, across in (0, 0), (0, 0.5), (0.5, 0), (0.5, 0.5):
        window = grid.moved(down, across)
        found = window.part(*_rectangle(_on_board(picture, window, guess(window.tiles(picture)))))
        if min(found.shape) >= 2:
            return found
    return None


def _widened(picture: Image.Image, grid: Grid, reach: list[int]) -> Grid:
    """With up to so many more lines on each side, of which one may lie off the picture."""
    top, bottom, left, right = (
        min(lines, ceil(margin + 0.4))
        for lines, margin in zip(reach, grid.margins(picture), strict=True)
    )
    return grid.part(slice(-top, grid.shape[0] + bottom), slice(-left, grid.shape[1] + right))


def _refitted(picture: Image.Image, grid: Grid) -> Grid:
    """The network has passed `grid`, so a fit that is far from it has been misled."""
    better = fitted(picture, grid, 0.4 / max(*grid.shape, 8))
    return better if _drift(grid, better) < 0.35 else grid


def _drift(grid: Grid, other: Grid) -> float:
    """How far apart their sides are at most, in cells."""
    return float(np.abs(np.subtract(grid.box, other.box)).max() / grid.across.pitch)


def _on_board(picture: Image.Image, grid: Grid, guesses: Guesses) -> Array:
    """The probability that each cell is a board's, or 0 if too little of it is in the picture."""

    def shown(axis: Axis, length: int) -> Array:
        bounds = axis.start + axis.pitch * np.arange(axis.cells + 1)
        return np.diff(bounds.clip(0, length)) >= _LEAST_SHOWN * axis.pitch

    inside = np.outer(shown(grid.down, picture.height), shown(grid.across, picture.width))
    # What covers a cell may as well lie beside the board.
    off = guesses.kinds[..., Kind.OUTSIDE] + 0.6 * guesses.kinds[..., Kind.COVERED]
    # Hidden cells with no lines are one plain sheet, and the network sees only a few cells far.
    sheet = guesses.twins(guesses.kinds[..., Kind.HIDDEN] > 0.98)
    chances: Array = inside * np.maximum(1 - off, sheet)
    return chances


def _rectangle(cells: Array) -> tuple[slice, slice]:
    """The rows and columns that are mostly board."""
    sums = cells.sum(axis=1)
    rows = _longest_run(sums > max(sums.max() / 2, 1))
    columns = _longest_run(2 * cells[rows].sum(axis=0) > rows.stop - rows.start)
    return _longest_run(2 * cells[:, columns].sum(axis=1) > columns.stop - columns.start), columns


def _longest_run(lines: Array) -> slice:
    runs = np.flatnonzero(np.diff(lines, prepend=False, append=False)).reshape(-1, 2).tolist()
    return slice(*max(runs, key=lambda run: run[1] - run[0], default=(0, 0)))


def _extent(picture: Image.Image, grid: Grid, guesses: Guesses) -> Extent:
    trimmed = np.zeros(grid.shape, bool)
    for edge, margin in zip(_EDGES, grid.margins(picture), strict=True):
        trimmed[edge] |= margin < -_LEAST_MARGIN
    return Extent(grid, guesses, _open_sides(picture, grid, guesses), trimmed)


def _open_sides(picture: Image.Image, grid: Grid, guesses: Guesses) -> tuple[Side, ...]:
    margins = np.array(grid.margins(picture))
    chances = np.array([np.median(guesses.ends[edge][:, n]) for n, edge in enumerate(_EDGES)])
    # A thin margin may be the rim of the next line of cells.
    ends = (margins >= _LEAST_MARGIN) & (chances > np.where(margins < _WIDE_MARGIN, 0.97, 0.8))
    ends &= ~_bare_sides(picture, grid, ends & (margins >= _WIDE_MARGIN))
    # A toolbar that meets the boundary between two lines looks like an end. So it is none if the
    # board is scrolled: if it runs under the opposite bar, or fills the screen of a phone.
    under_bar = (margins >= _WIDE_MARGIN) & (chances < 0.3)
    ends &= ~under_bar[[1, 0, 3, 2]]
    is_phone = picture.height > 1.7 * picture.width
    if is_phone and grid.down.end - grid.down.start > 0.7 * picture.height and not ends[2:].any():
        return SIDES
    return tuple(side for side, end in zip(SIDES, ends, strict=True) if not end)


def _bare_sides(picture: Image.Image, grid: Grid, sides: Array) -> Array:
    """Those of `sides` that lack a frame where one is due, so that something may lie over them."""
    beyond = {side: _colours_beyond(picture, grid, side) for side in np.flatnonzero(sides).tolist()}
    frames = [each[-1] for each in beyond.values() if np.ptp(each, axis=0).max() > _OTHER_COLOUR]
    if not frames:
        # Programs make no boards so small: it was cut out, and pasted on a page.
        bare: Array = sides & (max(grid.shape) < _SMALLEST_BOARD)
        return bare

    def has(colours: Array, colour: Array) -> bool:
        return bool(np.abs(colours - colour).max(axis=-1).min() <= _OTHER_COLOUR)

    # The colour that two sides' frames end in belongs on the others too.
    shared = [one for one, other in combinations(frames, 2) if has(one, other)]
    bare = np.zeros(4, bool)
    for side, colours in beyond.items():
        bare[side] = bool(shared) and not any(has(colours, colour) for colour in shared)
    return bare


def _colours_beyond(picture: Image.Image, grid: Grid, side: int) -> Array:
    """The median colour along a side, at each distance out to the width of a wide margin."""
    height, width = grid.shape
    rows = [slice(-1, 0), slice(height, height + 1), slice(0, height), slice(0, height)][side]
    columns = [slice(0, width), slice(0, width), slice(-1, 0), slice(width, width + 1)][side]
    tiles = grid.part(rows, columns).tiles(picture)[..., :3]
    colours: Array = np.median(tiles, axis=(0, 1, 3 - side // 2))[:: 1 if side % 2 else -1]
    return colours[2 : int(_WIDE_MARGIN * TILE)]
