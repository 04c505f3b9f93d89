"""Laying mines from a seed.

Every draw here is part of the promise that a seed gives the same board for ever. Only
`Random.random()` is used, since Python keeps no other method stable.
"""

from collections.abc import Callable
from random import Random, SystemRandom
from typing import TypeAlias

from .errors import whole_number
from .masks import bits, full_row, has_bit, rows_of
from .rules import Cell, FirstClick, Rules, neighbours

Draw: TypeAlias = Callable[[], float]

DEALING, MOVING, NO_GUESS, PLAYING = range(4)


def seed_or_new(seed: int | None) -> int:
    return SystemRandom().getrandbits(48) if seed is None else whole_number(seed, "seed")


def generator(seed: int, purpose: int) -> Random:
    """A separate stream for each seed and purpose. `Random` itself ignores a seed's sign."""
    size, sign = abs(seed) << 3, (seed < 0) << 2
    return Random(size | sign | purpose)


def lay_mines(rules: Rules, draw: Draw) -> tuple[int, ...]:
    height, width = rules.height, rules.width
    if rules.one_mine_per_column:
        return rows_of([(int(draw() * height), column) for column in range(width)], height)
    cells = height * width
    # Draw whichever kind of cell is rarer, so that at least every second draw is new.
    dense = rules.mines * 2 > cells
    missing = cells - rules.mines if dense else rules.mines
    rows = [0] * height
    while missing:
        index = int(draw() * cells)
        row = index // width
        bit = 1 << (index % width)
        if not rows[row] & bit:
            rows[row] |= bit
            missing -= 1
    full = full_row(width)
    return tuple([full ^ mask for mask in rows] if dense else rows)


def clear_first_click(
    rules: Rules, mines: tuple[int, ...], cell: Cell, seed: int
) -> tuple[int, ...]:
    """Move the mines in the first click's way, each to a uniformly random free cell."""
    zone = [cell, *(neighbours(cell, rules) if rules.first_click is FirstClick.OPENING else ())]
    in_the_way = [(row, column) for row, column in zone if has_bit(mines[row], column)]
    if not in_the_way:
        return mines
    draw = generator(seed, MOVING).random
    rows = list(mines)
    full = full_row(rules.width)
    kept = rows_of(zone, rules.height)
    free = [full ^ (mask | keep) for mask, keep in zip(rows, kept, strict=True)]
    room = [mask.bit_count() for mask in free]
    while in_the_way and (total := sum(room)):
        # Room may run out, so the clicked cell goes first and the others in random order.
        leaving = 0 if in_the_way[0] == cell else int(draw() * len(in_the_way))
        index, row = int(draw() * total), 0
        while index >= room[row]:
            index -= room[row]
            row += 1
        column = bits(free[row])[index]
        free[row] ^= 1 << column
        room[row] -= 1
        _move(rows, in_the_way.pop(leaving), (row, column))
    if cell in in_the_way:
        empty = [other for other in zone if other not in in_the_way]
        _move(rows, cell, empty[int(draw() * len(empty))])
    return tuple(rows)


def _move(rows: list[int], source: Cell, target: Cell) -> None:
    for row, column in source, target:
        rows[row] ^= 1 << column
