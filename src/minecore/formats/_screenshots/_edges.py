"""Whether a board truly ends where its grid does.

A row too many or too few leaves most positions possible, so the rules cannot tell. A hidden row
with no lines across it may be a margin. And where lines go on past the last row, or tiles have
twins there, the board is cut off or covered, and the numbers on that edge would mislead.
"""

from PIL import Image

from ._arrays import Array
from ._grid import Grid
from ._sides import SIDES, Side
from ._signs import FAINTEST_LINE, SIZE, line_contrast, sample_tiles, twins


def unsure_sides(picture: Image.Image, grid: Grid, symbols: Array) -> list[Side]:
    known = sample_tiles(picture, grid)
    unsure = []
    for side in SIDES:
        lines = line_contrast(picture, side.strip(grid, -1, 0), side)
        is_margin = lines <= FAINTEST_LINE and (symbols[side.cells] == ".").all()
        if is_margin or _runs_on(picture, grid, side, lines, known):
            unsure.append(side)
    return unsure


def _runs_on(picture: Image.Image, grid: Grid, side: Side, lines: float, known: Array) -> bool:
    stubs = side.strip(grid, 0.1, 0.33)
    height, width = stubs.shape
    if stubs.part(height // 2, width // 2).overhang(picture) > 0:
        return False
    if line_contrast(picture, stubs, side) > max(0.35 * lines, 2 * FAINTEST_LINE):
        return True
    return bool(twins(side.strip(grid).tiles(picture, SIZE), known).sum() > 1)
