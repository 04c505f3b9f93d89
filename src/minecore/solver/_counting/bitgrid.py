"""A set of cells as one integer, a *mask*, so that one operation treats the whole board.

On a board 3 wide, a row takes 8 bits, and the cells have these *indexes*:

    0  1  2  (3 to 7 are spare)
    8  9 10

So `mask << 1` moves every cell right, and `mask << stride` moves every cell down. A number for each
cell is four masks, its *digits*: the ones, twos, fours and eights of that number in binary.

>>> from minecore._core import bits
>>> grid = BitGrid(height=2, width=3)
>>> bits(grid.spread(grid.mask([0])) & grid.full)
[0, 1, 8, 9]
>>> ones, twos, fours, eights = grid.count(grid.mask([0, 2]))
>>> bits(twos & grid.full)
[1, 9]
"""

import struct
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import TypeAlias

from minecore._core import Cell, Rows, count_neighbours

Digits: TypeAlias = Sequence[int]


class BitGrid:
    """Cell (row, column) has the index `row * stride + column`."""

    # The mask of any cells that stand for what lies beyond an open side.
    unseen = 0

    def __init__(self, height: int, width: int) -> None:
        self.height, self.width = height, width
        # Whole bytes a row, with at least one spare bit so that shifts never wrap round an edge.
        self._row_bytes = width // 8 + 1
        self.stride = stride = 8 * self._row_bytes
        # Where a row is one machine word, as on the classic boards, `struct` packs them faster.
        self._word = {1: "B", 2: "H", 4: "I", 8: "Q"}.get(self._row_bytes)
        self.full = BitGrid.pack(self, [(1 << width) - 1] * height)
        self.around = (-stride - 1, -stride, -stride + 1, -1, 1, stride - 1, stride, stride + 1)

    def pack(self, rows: Rows) -> int:
        if self._word:
            return int.from_bytes(struct.pack(f"<{len(rows)}{self._word}", *rows), "little")
        size = self._row_bytes
        return int.from_bytes(b"".join([row.to_bytes(size, "little") for row in rows]), "little")

    def unpack(self, mask: int) -> tuple[int, ...]:
        size = self._row_bytes
        data = mask.to_bytes(size * self.height, "little")
        starts = range(0, len(data), size)
        return tuple([int.from_bytes(data[at : at + size], "little") for at in starts])

    def mask(self, indexes: Iterable[int]) -> int:
        data = bytearray(self._row_bytes * self.height)
        for index in indexes:
            data[index >> 3] |= 1 << (index & 7)
        return int.from_bytes(data, "little")

    def cell(self, index: int) -> Cell:
        return divmod(index, self.stride)

    def index(self, cell: Cell) -> int:
        return cell[0] * self.stride + cell[1]

    def rectangle(self, rows: range, columns: range) -> int:
        """The mask of the cells in these rows and columns of the grid itself."""
        line = ((1 << len(columns)) - 1) << columns.start
        return BitGrid.pack(self, [line if row in rows else 0 for row in range(self.height)])

    def square(self, centre: Cell, reach: int) -> int:
        """The mask of the cells that are at most `reach` rows and columns from `centre`."""
        row, column = divmod(self.index(centre), self.stride)
        rows = range(max(row - reach, 0), min(row + reach + 1, self.height))
        columns = range(max(column - reach, 0), min(column + reach + 1, self.width))
        return self.rectangle(rows, columns)

    def spread(self, mask: int) -> int:
        """The cells, and all that touch them. Spare bits may be set."""
        mask |= (mask << 1) | (mask >> 1)
        return mask | (mask << self.stride) | (mask >> self.stride)

    def count(self, mask: int) -> tuple[int, int, int, int]:
        """How many neighbours each cell has in `mask`, as digits."""
        return count_neighbours(mask << self.stride, mask, mask >> self.stride)

    def with_four_neighbours(self, mask: int) -> int:
        """The cells that have four neighbours or more in `mask`."""
        _, _, fours, eights = self.count(mask)
        return fours | eights


grid_of = lru_cache(maxsize=8)(BitGrid)


def first_index(mask: int) -> int:
    """The index of the first cell, or -1 if there is none."""
    return (mask & -mask).bit_length() - 1


def moved(mask: int, step: int) -> int:
    """The cells whose indexes are `step` higher."""
    return (mask << step) if step > 0 else (mask >> -step)


def line_through(mask: int, step: int) -> int:
    """The cells, and those one `step` to either side."""
    return mask | (mask << step) | (mask >> step)


def count_lines(mask: int, step: int) -> Digits:
    """For every cell, how many of the line of three through it are in `mask`."""
    before, after = mask << step, mask >> step
    return before ^ mask ^ after, (before & after) | (mask & (before ^ after)), 0, 0


def differing(first: Digits, second: Digits) -> int:
    """The cells where two numbers differ."""
    (a1, a2, a4, a8), (b1, b2, b4, b8) = first, second
    return (a1 ^ b1) | (a2 ^ b2) | (a4 ^ b4) | (a8 ^ b8)


def subtract(first: Digits, second: Digits) -> tuple[list[int], int]:
    """`first - second` in every cell, and the cells where that is below zero."""
    difference, borrow = [], 0
    for have, take in zip(first, second, strict=True):
        difference.append(have ^ take ^ borrow)
        borrow = (~have & (take | borrow)) | (take & borrow)
    return difference, borrow
