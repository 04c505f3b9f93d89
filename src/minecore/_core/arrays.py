"""Grids to and from nested sequences and NumPy arrays. NumPy is imported only to make an array."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from .errors import InvalidValueError, brief, counted
from .masks import Rows
from .rules import check_size

if TYPE_CHECKING:
    from numpy import int8, uint8
    from numpy.typing import NDArray


def as_list(items: Any) -> Any:
    """An array as lists of Python's own numbers, and anything else as it is."""
    return items.tolist() if hasattr(items, "tolist") else items


def read_rows(rows: Any, symbols: str) -> list[str]:
    """The rows as text. A cell is a number from 0 to 8, -1 for hidden, or one of `symbols`."""
    if isinstance(rows, str):
        raise TypeError(
            "rows must be a sequence of rows, not one string: View.from_text reads that"
        )
    height = _length(rows, "rows")
    width = _length(rows[0], "row 0 of rows") if height else 0
    if not width:
        raise InvalidValueError("rows is empty: its height and width must be at least 1")
    check_size(height, width)
    table: dict[object, str] = {-1: ".", **{number: str(number) for number in range(9)}}
    table |= {symbol: symbol for symbol in symbols}

    def symbol_of(value: Any, row: int, column: int) -> str:
        plain = value if type(value) is int else as_list(value)
        # True would pass for 1, and so a mask of mines for a position.
        if (
            isinstance(plain, bool)
            or not isinstance(plain, int | float | str)
            or plain not in table
        ):
            raise InvalidValueError(
                f"cell ({row}, {column}) is {brief(plain)}, "
                "but must be 0 to 8, a Tile, or -1 for hidden"
            )
        return table[plain]

    lines = []
    for row, values in enumerate(rows):
        if (length := _length(values, f"row {row} of rows")) != width:
            raise InvalidValueError(
                f"rows is ragged: row {row} has {counted(length, 'cell')}, but row 0 has {width}"
            )
        lines.append("".join([symbol_of(each, row, at) for at, each in enumerate(as_list(values))]))
    return lines


def _length(items: Any, name: str) -> int:
    if not isinstance(items, Sequence) and not getattr(items, "ndim", 0):
        raise TypeError(f"{name} must be a sequence or an array, not {brief(items)}")
    return len(items)


def bit_planes(planes: Sequence[Rows], width: int) -> "NDArray[uint8]":
    """Sets of cells as 0s and 1s, indexed by set, row and column."""
    import numpy

    size = (width + 7) // 8
    data = b"".join([mask.to_bytes(size, "little") for rows in planes for mask in rows])
    packed = numpy.frombuffer(data, numpy.uint8).reshape(len(planes), -1, size)
    return numpy.unpackbits(packed, axis=2, count=width, bitorder="little")


def number_array(opened: Rows, digits: Sequence[Rows], width: int) -> "NDArray[int8]":
    """Each open cell's number, from its binary digits (ones first), and otherwise -1."""
    is_open, ones, twos, fours, eights = bit_planes((opened, *digits), width).view("int8")
    numbers: NDArray[int8] = ones + 2 * twos + 4 * fours + 8 * eights
    numbers[(is_open == 0) | (numbers > 8)] = -1
    return numbers
