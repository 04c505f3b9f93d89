"""The numbers that a cell can show, and their chances.

The sweep's edges stay as they are. Only the ways to fill a box change: the cell itself is left
empty, and the ways are kept apart by how many mines lie next to the cell. Take a box of three
cells, of which one is the cell and one is next to it. It holds one mine in 1 + y ways, where the
power of y counts those mines. Packed, such a polynomial goes through the sweep like any other
count, and the total comes out split by the number shown.

>>> unpack(ways_by_number(near=1, far=1, has_cell=True, width=4)[1], width=4, length=2)
[1, 1]
"""

from functools import lru_cache, reduce

from minecore._core import bits

from .boxes import Box, ways_to_fill
from .counted import CountedPosition
from .polynomials import dot, multiply, unpack
from .sweep import Component, Sweep
from .weigh import leftover_weights, span_of, varying


@lru_cache(maxsize=1024)
def ways_by_number(near: int, far: int, has_cell: bool, width: int) -> tuple[int, ...]:
    """`ways_to_fill` for a box of `near` and `far` cells, and perhaps the cell, as polynomials."""
    seen = [ways << (mines * width) for mines, ways in enumerate(ways_to_fill(near))]
    return (*multiply(seen, ways_to_fill(far)), *[0] * has_cell)


def outcomes_if_safe(found: CountedPosition, index: int) -> dict[int, float]:
    """The chance of each number, given that the cell is safe. The count must be exact."""
    position, frontier = found.position, found.frontier
    block = position.grid.spread(1 << index)
    cells = set(bits(block & position.unknown))
    near = cells - {index}
    touched: list[Component] = []
    others: list[Component] = []
    for each in frontier.components:
        is_touched = any(not cells.isdisjoint(box) for box in each.boxes)
        (touched if is_touched else others).append(each)
    sweeps = [Sweep(each.witnesses) for each in touched]
    free_cells = tuple(cells - found.chances.keys())
    width = sum([sweep.width for sweep in sweeps]) + len(free_cells) + 1
    numbers = len(near) + 1

    def ways_for(box: Box) -> tuple[int, ...]:
        seen = len(near.intersection(box))
        return ways_by_number(seen, len(box) - seen - (index in box), index in box, width)

    # The layouts of all that the cell sees, by their mines and then by the number shown.
    seen = list(ways_for(free_cells))
    for each, sweep in zip(touched, sweeps, strict=True):
        paths, least = sweep.completions(list(map(ways_for, sweep.boxes)), width * numbers)[0]
        packed = (paths[0] << (least * width * numbers)) >> (each.fewest * width * numbers)
        seen = multiply(seen, unpack(packed, width * numbers, len(each.layouts)))

    rest = reduce(multiply, [each.layouts for each in varying(others)], [1])
    mines = frontier.mines - span_of(frontier.components)[0]
    leftover = leftover_weights(frontier.free - len(free_cells), mines, len(seen) + len(rest) - 2)
    outside = [dot(rest, leftover[extra:]) for extra in range(len(seen))]
    by_number = zip(*[unpack(packed, width, numbers) for packed in seen], strict=True)
    weights = [dot(layouts, outside) for layouts in by_number]
    total, known = sum(weights), (block & position.mines).bit_count()
    return {number: weight / total for number, weight in enumerate(weights, known) if weight}
