"""Whether a board truly ends where its grid does.

A row too many or too few leaves most positions possible, so the rules cannot tell. A hidden row
with no lines across it may be a margin. And where lines go on past the last row, or tiles have
twins there, the board is cut off or covered, and the numbers on that edge would mislead.
"""

from PIL import Image

from ._arrays import Array, ring
from ._grid import Grid
from ._sides import SIDES, Side
from ._signs import FAINTEST_LINE, SIZE, line_contrast, sample_tiles, twins

# Where a glyph is. A frame may have the twin of a bevel.
_MIDDLE = ring(SIZE, 0.2, 1)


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
    if not _shows(picture, stubs):
        return False
    if line_contrast(picture, stubs, side) > max(0.35 * lines, 3 * FAINTEST_LINE):
        return True
    strips = [side.strip(grid, near, near + 1) for near in range(3)]
    tiles = (strip.tiles(picture, SIZE) for strip in strips if _shows(picture, strip))
    return bool(sum(twins(each, known, _MIDDLE).sum() for each in tiles) > 1)


def _shows(picture: Image.Image, strip: Grid) -> bool:
    height, width = strip.shape
    return strip.part(height // 2, width // 2).overhang(picture) <= 1
