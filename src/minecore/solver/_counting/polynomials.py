"""Counts by number of mines, as polynomials.

"2 layouts with no mine, and 3 with one" is 2 + 3x, or the list [2, 3]. Multiplying two polynomials
joins two independent areas. A polynomial can also be *packed* into one integer, with `width` bits a
coefficient: with 4 bits, this one is 0x32. Then adding a mine is a shift, and sums and products are
single operations, as long as no coefficient overflows.

>>> multiply([2, 3], [1, 1]), unpack(0x32 * 0x11, width=4, length=3)
([2, 5, 3], [2, 5, 3])
"""

from collections.abc import Iterable, Sequence
from operator import mul


def dot(first: Iterable[int], second: Iterable[int]) -> int:
    total: int = sum(map(mul, first, second))
    return total


def multiply(first: Sequence[int], second: Sequence[int]) -> list[int]:
    product = [0] * (len(first) + len(second) - 1)
    for offset, factor in enumerate(second):
        for place, count in enumerate(first, offset):
            product[place] += count * factor
    return product


def coefficient(packed: int, width: int, place: int) -> int:
    return (packed >> (place * width)) & ((1 << width) - 1) if place >= 0 else 0


def unpack(packed: int, width: int, length: int) -> list[int]:
    mask = (1 << width) - 1
    return [(packed >> shift) & mask for shift in range(0, length * width, width)]
