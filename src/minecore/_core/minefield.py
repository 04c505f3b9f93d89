"""Where the mines lie: dealing them from a seed, and clearing the way for the first click.

A seed gives the same board on every platform and in every release, so each draw here is part of
that promise. Only `Random.random()` is used, since Python keeps no other method stable.
"""

from collections.abc import Callable
from operator import and_
from random import Random, SystemRandom
from typing import TypeAlias

import attrs

from .errors import whole_number
from .masks import Rows, bits, count_around, count_neighbours, full_row, has_bit, rows_of, spread
from .rules import Cell, FirstClick, Rules, neighbours
from .view import Tile

Draw: TypeAlias = Callable[[], float]

# The purposes for which a seed has a stream of its own.
DEALING, MOVING, NO_GUESS, PLAYING = range(4)

_EVERY_CELL = -1


@attrs.define(unsafe_hash=True, repr=False)
class Minefield:
    """The part of a board that all its later states share."""

    rules: Rules
    seed: int | None
    mines: tuple[int, ...]
    # Whether the first reveal may still move mines.
    movable: bool = False
    # The cells from which no opening spreads.
    stops: tuple[int, ...] = attrs.field(init=False, eq=False)
    _digits: tuple[Rows, ...] = attrs.field(init=False, eq=False, default=())

    def __attrs_post_init__(self) -> None:
        if self.movable:
            self.stops = ()
        else:
            self.stops = (
                spread(self.mines) if self.rules.numbers else (_EVERY_CELL,) * self.rules.height
            )

    def digits(self) -> tuple[Rows, ...]:
        """Every cell's number in the form that `View` keeps, worked out on first use."""
        if not self._digits:
            if self.rules.numbers:
                rows = (0, *self.mines, 0)
                counts = map(count_neighbours, rows, rows[1:], rows[2:])
                self._digits = tuple(zip(*counts, strict=True))
            else:
                blank = _EVERY_CELL, 0, 0, _EVERY_CELL  # It counts as 9.
                self._digits = tuple((fill,) * self.rules.height for fill in blank)
        return self._digits

    def digits_of(self, cells: Rows) -> tuple[tuple[int, ...], ...]:
        """The `digits` of just these cells."""
        return tuple([tuple(map(and_, digit, cells)) for digit in self.digits()])

    def shown(self, row: int, column: int) -> int | Tile:
        """What a safe cell shows once it is open."""
        return count_around(self.mines, row, column) if self.rules.numbers else Tile.BLANK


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
