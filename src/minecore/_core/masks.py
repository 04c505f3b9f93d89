"""Sets of cells as one bit mask a row. Bit `c` of a row's mask is column `c`.

So a row reads backward in binary: the mines of `**.*.` are `0b01011`, and a shift to the left moves
every cell one column to the right. One operation then treats a whole row, which is why counting
neighbours and spreading an opening cost little more on a wide board than on a narrow one.
"""

from collections.abc import Iterable, Iterator, Sequence, Set
from typing import TYPE_CHECKING, Any, TypeAlias

from .errors import counted
from .rules import Cell, as_cell

if TYPE_CHECKING:
    from numpy import uint8
    from numpy.typing import NDArray

Rows: TypeAlias = Sequence[int]


def full_row(width: int) -> int:
    return (1 << width) - 1


def has_bit(mask: int, column: int) -> bool:
    return ((mask >> column) & 1) == 1


def lowest_bit(mask: int) -> int:
    return mask & -mask


def three_columns(column: int) -> int:
    """A column and the two beside it. One bit may stick out past the last column."""
    return (0b111 << column) >> 1


def bits(mask: int) -> list[int]:
    """The positions of the set bits, lowest first, in time linear in the mask's length."""
    digits = bin(mask)
    last = len(digits) - 1
    found = []
    at = digits.rfind("1")
    while at >= 0:
        found.append(last - at)
        at = digits.rfind("1", 0, at)
    return found


def row_digits(mask: int, width: int) -> str:
    """A row as `0`s and `1`s, leftmost column first."""
    return f"{mask:0{width}b}"[::-1]


def hex_spaced(mask: int) -> int:
    """Give each bit a hex digit of its own, so that masks can be added cell by cell."""
    return int(f"{mask:b}", 16)


def rows_of(cells: Iterable[Cell], height: int) -> tuple[int, ...]:
    rows = [0] * height
    for row, column in cells:
        rows[row] |= 1 << column
    return tuple(rows)


def toggled(rows: tuple[int, ...], row: int, column: int) -> tuple[int, ...]:
    """`rows` with one cell added if it was absent, or taken away if it was there."""
    changed = list(rows)
    changed[row] ^= 1 << column
    return tuple(changed)


def without(rows: Rows, others: Rows) -> tuple[int, ...]:
    return tuple([mask & ~other for mask, other in zip(rows, others, strict=True)])


def count_cells(rows: Iterable[int]) -> int:
    return sum(map(int.bit_count, rows))


def spread(rows: Rows) -> tuple[int, ...]:
    """The cells, and all that touch them. One bit may stick out past the last column."""
    wide = [0, *[mask and (mask | (mask << 1) | (mask >> 1)) for mask in rows], 0]
    return tuple([a | b | c for a, b, c in zip(wide, wide[1:], wide[2:], strict=False)])


def count_neighbours(above: int, level: int, below: int) -> tuple[int, int, int, int]:
    """For every cell at once, how many neighbours are set, as four binary digits (ones first)."""
    # Binary addition, of all columns side by side: `^` is the sum of two digits, `&` their carry.
    # First add up each column: `pair` without the middle row, and `trio` with it.
    pair_ones, pair_twos = above ^ below, above & below
    trio_ones, trio_twos = pair_ones ^ level, pair_twos | (pair_ones & level)
    # Then add the trio to the left, the trio to the right and the cell's own pair.
    left, right = trio_ones << 1, trio_ones >> 1
    either = left ^ right
    ones, carry = either ^ pair_ones, (left & right) | (either & pair_ones)
    left, right = trio_twos << 1, trio_twos >> 1
    either = left ^ right
    twos, fours = either ^ pair_twos, (left & right) | (either & pair_twos)
    overflow = twos & carry
    return ones, twos ^ carry, fours ^ overflow, fours & overflow


def count_around(rows: Rows, row: int, column: int) -> int:
    """How many cells of the 3 x 3 block round (row, column) are set."""
    block = three_columns(column)
    total = 0
    for mask in rows[row - 1 if row else 0 : row + 2]:
        total += (mask & block).bit_count()
    return total


def flood(
    pending: list[tuple[int, int]], opened: list[int], blocked: Rows, stops: Rows, width: int
) -> dict[int, int]:
    """Open the `(row, mask)`s in `pending` and all that they lead to, changing `opened`.

    Blocked cells stay shut, and stops open without spreading. Returns the new cells by row.

    It goes a whole run of zeros at a time. Any 0 of a run opens all the run and one cell past each
    end, and then that same stretch of the rows above and below. So in a row that would show
    `1 0 0 0 2 1`, a click on any 0 reaches the first five cells.
    """
    full = full_row(width)
    last = len(opened) - 1
    found: dict[int, int] = {}
    while pending:
        row, wanted = pending.pop()
        shut = full ^ (opened[row] | blocked[row])
        wanted &= shut
        if not wanted:
            continue
        zeros = shut & ~stops[row]
        if seeds := wanted & zeros:
            reach = _reach(seeds, zeros)
            wanted |= reach & shut
            if row:
                pending.append((row - 1, reach))
            if row < last:
                pending.append((row + 1, reach))
        opened[row] |= wanted
        found[row] = found.get(row, 0) | wanted
    return found


def _reach(seeds: int, zeros: int) -> int:
    """The runs of `zeros` that hold any of `seeds`, each with one more cell at both ends."""
    reach = seeds | (seeds << 1) | (seeds >> 1)
    # Often the seeds are whole runs already. These are the zeros that they run on into.
    loose = (reach & zeros) ^ seeds
    while loose:
        up_to_first = loose ^ (loose - 1)
        walls_before = up_to_first & ~zeros
        run_start = 1 << walls_before.bit_length()
        # Adding a run's first bit carries through the run and into the wall after it.
        run_and_wall = (zeros + run_start) ^ zeros
        reach |= run_and_wall | (run_start >> 1)
        loose &= ~run_and_wall
    return reach


def bit_planes(planes: Sequence[Rows], width: int) -> "NDArray[uint8]":
    """Sets of cells as 0s and 1s, indexed by set, row and column."""
    import numpy  # Optional: only a caller who asks for an array has it.

    size = (width + 7) // 8
    data = b"".join([mask.to_bytes(size, "little") for rows in planes for mask in rows])
    packed = numpy.frombuffer(data, numpy.uint8).reshape(len(planes), -1, size)
    return numpy.unpackbits(packed, axis=2, count=width, bitorder="little")


def lookup_key(cell: object) -> Cell:
    """`cell` for a membership test: anything that is no cell becomes one off every board."""
    try:
        row, column = as_cell(cell)
    except TypeError:
        return -1, 0
    return (row, column) if column >= 0 else (-1, 0)


class CellSet(Set[Cell]):
    """A read-only set of cells that lists them, in row order, only when asked.

    It has the methods of a `frozenset`, and equals the one with the same cells.
    """

    __slots__ = ("_rows",)

    def __init__(self, rows: Rows) -> None:
        self._rows = rows

    @classmethod
    def _from_iterable(cls, cells: Iterable[Any]) -> frozenset[Any]:
        return frozenset(cells)

    def __contains__(self, cell: object) -> bool:
        row, column = lookup_key(cell)
        return 0 <= row < len(self._rows) and has_bit(self._rows[row], column)

    def __iter__(self) -> Iterator[Cell]:
        for row, mask in enumerate(self._rows):
            if mask:
                for column in bits(mask):
                    yield row, column

    def __len__(self) -> int:
        return count_cells(self._rows)

    def __bool__(self) -> bool:
        return any(self._rows)

    def copy(self) -> frozenset[Cell]:
        return frozenset(self)

    def union(self, *others: Iterable[Cell]) -> frozenset[Cell]:
        return frozenset(self).union(*others)

    def intersection(self, *others: Iterable[object]) -> frozenset[Cell]:
        return frozenset(self).intersection(*others)

    def difference(self, *others: Iterable[object]) -> frozenset[Cell]:
        return frozenset(self).difference(*others)

    def symmetric_difference(self, other: Iterable[Cell], /) -> frozenset[Cell]:
        return frozenset(self).symmetric_difference(other)

    def issubset(self, other: Iterable[object], /) -> bool:
        return frozenset(self).issubset(other)

    def issuperset(self, other: Iterable[object], /) -> bool:
        return frozenset(self).issuperset(other)

    def __hash__(self) -> int:
        return hash(frozenset(self))

    def __repr__(self) -> str:
        if len(self) > 20:
            return f"<{counted(len(self), 'cell')}>"
        return "{" + ", ".join(map(str, self)) + "}" if self else "set()"
