"""A whole board as one integer, so that one operation treats every cell."""

from collections.abc import Iterable
from functools import lru_cache

from minecore._core.masks import Rows, count_neighbours
from minecore._core.rules import Cell


class Grid:
    """Cell (row, column) is bit, or *index*, `row * stride + column`."""

    def __init__(self, height: int, width: int) -> None:
        self.height, self.width = height, width
        # Whole bytes a row, with at least one spare bit so that shifts never wrap round an edge.
        self._row_bytes = width // 8 + 1
        self.stride = stride = 8 * self._row_bytes
        self.full = self.pack([(1 << width) - 1] * height)
        self.around = (-stride - 1, -stride, -stride + 1, -1, 1, stride - 1, stride, stride + 1)

    def pack(self, rows: Rows) -> int:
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

    def spread(self, mask: int) -> int:
        """The cells, and all that touch them. Spare bits may be set."""
        mask |= mask << 1 | mask >> 1
        return mask | mask << self.stride | mask >> self.stride

    def count(self, mask: int) -> tuple[int, int, int, int]:
        return count_neighbours(mask << self.stride, mask, mask >> self.stride)


grid_of = lru_cache(maxsize=8)(Grid)
