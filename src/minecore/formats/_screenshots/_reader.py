"""The steps in their order, at each place where a board may be."""

from collections.abc import Iterator

import numpy as np
from PIL import Image

from minecore._core import FormatError

from .._reading import Reading
from ._choice import Choice
from ._edges import unsure_sides
from ._extent import MOST_CELLS, board_at
from ._glyphs import glyph_choices, looks_of, plain_numbers
from ._grid import Grid
from ._grounds import blank_choices, grounds_of
from ._periods import Patch, patches
from ._pointer import seen_past_pointer
from ._tiles import Tiles, measure
from ._verdict import Verdict, is_won, judge, numbers_in

_MOST_PLACES = 16
# With more of its glyphs in doubt, a grid is taken for something else.
_MOST_DOUBT = 0.5


def read_picture(picture: Image.Image, mines: int | None) -> Reading:
    for grid in _grids(picture):
        verdict = _verdict(picture, grid)
        if verdict is not None:
            return _reading(picture, grid, verdict, mines)
    raise FormatError("found no Minesweeper board with an open number in the picture")


def _grids(picture: Image.Image) -> Iterator[Grid]:
    waiting = patches(picture)
    cells = 0
    for _ in range(_MOST_PLACES):
        if not waiting or cells > MOST_CELLS:
            return
        patch = waiting.pop(0)
        grid = board_at(picture, patch)
        if grid is not None:
            cells += grid.across.cells * grid.down.cells
            yield grid
        box = patch.box if grid is None else grid.box
        waiting = [other for other in waiting if not _repeats(other, patch, box)]


def _repeats(patch: Patch, tried: Patch, box: tuple[float, ...]) -> bool:
    left, top, right, bottom = patch.box
    inside = box[0] < (left + right) / 2 < box[2] and box[1] < (top + bottom) / 2 < box[3]
    return inside and max(abs(a - b) for a, b in zip(patch.pitch, tried.pitch, strict=True)) <= 1


def _verdict(picture: Image.Image, grid: Grid) -> Verdict | None:
    tiles = measure(picture, grid)
    choices = _choices(tiles, grid.shape)
    if choices is None:
        return None
    verdict = judge(seen_past_pointer(picture, grid, choices), grid.shape)
    if verdict.doubtful.ravel()[tiles.contrast > 0].mean() > _MOST_DOUBT:
        return None
    # Pictures on the tiles may pass for mines, but then the numbers do not fit them.
    numbered = numbers_in(verdict.symbols) >= 0
    if "*" in verdict.symbols and verdict.doubtful[numbered].sum() > numbered.sum() / 4:
        return None
    return verdict


def _choices(tiles: Tiles, shape: tuple[int, int]) -> list[Choice] | None:
    looks = looks_of(tiles)
    blank = np.ones(shape, bool)
    for look in looks:
        blank.flat[look.cells] = False
    tiles = tiles._replace(bare=tiles.bare | blank.reshape(-1, 1))
    numbers = plain_numbers(tiles, looks, blank)
    if numbers.max() < 1:
        return None
    grounds = grounds_of(tiles, numbers, blank)
    if grounds is None:
        return None
    glyphs = glyph_choices(tiles, looks, numbers, grounds.hiddenness)
    return glyphs + blank_choices(tiles, grounds, blank)


def _reading(picture: Image.Image, grid: Grid, verdict: Verdict, mines: int | None) -> Reading:
    symbols, doubtful = verdict
    if shown := np.argwhere((symbols == "*") & ~doubtful).tolist():
        raise FormatError(f"the game in the picture is over: it shows a mine at {tuple(shown[0])}")
    sides = unsure_sides(picture, grid, symbols)
    for side in sides:
        doubtful[side.cells] = True
    if not doubtful.any() and is_won(symbols, mines):
        raise FormatError("the game in the picture is over: every safe cell is open")
    return Reading(
        tuple("".join(row).replace("*", ".") for row in symbols),
        mines,
        frozenset((row, column) for row, column in np.argwhere(doubtful).tolist()),
        tuple(f"the board's {side.name} edge is unclear: is it cut off?" for side in sides),
    )
