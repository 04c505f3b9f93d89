"""A position in which no cell is proven safe."""

from functools import cached_property

from minecore._core import bits

from .._counting import CountedPosition, Witness, by_cell, first_index, given


class _Around(dict[int, tuple[int, ...]]):
    """Each cell's undecided neighbours, found on first use."""

    def __init__(self, undecided: str, steps: tuple[int, ...]) -> None:
        self._undecided, self._steps = undecided, steps

    def __missing__(self, index: int) -> tuple[int, ...]:
        found = self[index] = tuple(
            [index + step for step in self._steps if self._undecided[index + step] == "1"]
        )
        return found


class Stuck:
    """The undecided cells, with every proven mine taken out of the problem."""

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
        self.around = _Around(undecided, grid.around)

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
        """Whether it and its neighbours are just one number's cells, so it can tell nothing."""
        near = self.around[index]
        return not near or any(
            len(witness.cells) == len(near) + 1 and set(near).issubset(witness.cells)
            for witness in self.touching.get(index, ())
        )
