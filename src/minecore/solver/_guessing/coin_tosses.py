"""A position that needs a guess, and the guesses in it that nothing can avoid.

    a b *      In this corner the stars are proven mines, so the numbers need one mine in a or b.
    1 3 *      No cell that may still open touches just one of the two, so none tells them apart.

The risk must be paid whatever else is opened, and paying it now may tell something.

>>> from minecore.solver._counting import Position, count_position
>>> view = mc.View.from_rows(["....", "13..", "02..", "02.."], mines=7)
>>> twin(GuessPosition(count_position(Position.of(view).settled())))
0
"""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import TypeAlias

from minecore._core import bits

from .._counting import CountedPosition, Witness, by_cell, first_index, given

# For each cell of two sets: 1 if it is in the first, and -1 if it is in the second.
Sides: TypeAlias = dict[int, int]


class GuessPosition:
    """A position in which no cell is proven safe, with every proven mine taken out of it."""

    def __init__(self, found: CountedPosition) -> None:
        position = found.position
        self.grid = grid = position.grid
        self.opened = position.opened
        proven = found.proven(1)
        self.undecided = position.unknown ^ proven
        self.mines = position.mines_left - proven.bit_count()
        self.witnesses = given(found.witnesses, set(), set(bits(proven))) or ()
        self.chances = {index: each for index, each in found.chances.items() if each < 1}
        self.free_chance = found.free_chance
        self.free = self.undecided ^ grid.mask(self.chances)
        # Padded, so that indexes past either end of the board read as decided.
        length = (grid.height + 4) * grid.stride
        undecided = f"{self.undecided:0{length}b}"[::-1] + "0" * 4 * grid.stride
        self.around = _UndecidedNeighbours(undecided, grid.around)

    @cached_property
    def touching(self) -> dict[int, list[Witness]]:
        return by_cell(self.witnesses)

    def chance(self, index: int) -> float:
        return self.chances.get(index, self.free_chance)

    def safety(self, index: int) -> float:
        return 1 - self.chance(index)

    def free_neighbours(self, index: int) -> int:
        return sum([other not in self.chances for other in self.around[index]])

    def loneliest_free_cells(self) -> int:
        """The mask of the free cells that have the fewest undecided neighbours."""
        cells = self.free
        # From the eights down, keep the cells that have a 0 in this digit, if there are any.
        for digit in reversed(self.grid.count(self.undecided)):
            cells = (cells & ~digit) or cells
        return cells

    def safest(self) -> int:
        """The safest cell. Ties go to the fewest undecided neighbours, then to the first."""
        cells = list(self.chances)
        if lonely := self.loneliest_free_cells():
            cells.append(first_index(lonely))
        best = max(map(self.safety, cells))
        ties = [index for index in cells if self.safety(index) == best]
        return min(ties, key=lambda index: (len(self.around[index]), index))

    def is_dead(self, index: int) -> bool:
        """Whether a cell can tell nothing, since it and its neighbours are one number's cells."""
        near = self.around[index]
        return not near or any(
            len(witness.cells) == len(near) + 1 and set(near).issubset(witness.cells)
            for witness in self.touching.get(index, ())
        )


class _UndecidedNeighbours(dict[int, tuple[int, ...]]):
    """Each cell's undecided neighbours, found on first use."""

    def __init__(self, undecided: str, steps: tuple[int, ...]) -> None:
        self._undecided, self._steps = undecided, steps

    def __missing__(self, index: int) -> tuple[int, ...]:
        found = self[index] = tuple(
            [index + step for step in self._steps if self._undecided[index + step] == "1"]
        )
        return found


def twin(stuck: GuessPosition) -> int | None:
    """One of two cells that look alike and are not both mines. No move is better.

    They are a coin toss, or else both safe, and either would show the same number.
    """
    chances = stuck.chances
    for witness in stuck.witnesses:
        for index in witness.cells if witness.need == 1 else ():
            for other in index + 1, index + stuck.grid.stride:
                may_be = other in witness.cells and chances[other] == chances[index]
                if may_be and _indistinguishable(stuck, {index: 1, other: -1}):
                    return index
    return None


def chain(stuck: GuessPosition) -> list[int]:
    """The cells of a chain of pairs whose two layouts nothing tells apart, if there is one."""
    partners: dict[int, list[int]] = {}
    for witness in stuck.witnesses:
        if len(witness.cells) == 2 and witness.need == 1:
            first, second = witness.cells
            partners.setdefault(first, []).append(second)
            partners.setdefault(second, []).append(first)
    while partners:
        cells = [next(iter(partners))]
        sides = {cells[0]: 1}
        for index in cells:
            for other in partners.pop(index):
                if other not in sides:
                    sides[other] = -sides[index]
                    cells.append(other)
        if _indistinguishable(stuck, sides):
            return cells
    return []


def _indistinguishable(stuck: GuessPosition, sides: Sides) -> bool:
    """Whether the mine count, and every cell that is open or may open, sees both sides alike."""

    def near(index: int) -> list[int]:
        return [*stuck.around[index], *(each.at for each in stuck.touching[index])]

    return not sum(sides.values()) and not told_apart_by(sides, near)


def told_apart_by(sides: Sides, near: Callable[[int], Iterable[int]]) -> list[int]:
    """The other cells that are `near` more of one set than of the other."""
    seen: dict[int, int] = {}
    for index, side in sides.items():
        for other in near(index):
            seen[other] = seen.get(other, 0) + side
    return [index for index, balance in seen.items() if balance and index not in sides]
