"""Guesses that nothing can avoid.

    a b *      In this corner the stars are proven mines, so the numbers need one mine in a or b.
    1 3 *      No cell that may still open touches just one of the two, so none tells them apart.

The risk must be paid whatever else is opened, and paying it now may tell something.

>>> from minecore.solver._counting import count_position
>>> from minecore.solver._guessing import settled
>>> view = mc.View.from_rows(["....", "13..", "02..", "02.."], mines=7)
>>> twin(Stuck(count_position(settled(view))))
0
"""

from .stuck import Stuck
from .swaps import Sides, told_apart_by


def twin(stuck: Stuck) -> int | None:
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


def chain(stuck: Stuck) -> list[int]:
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


def _indistinguishable(stuck: Stuck, sides: Sides) -> bool:
    """Whether the mine count, and every cell that is open or may open, sees both sides alike."""

    def near(index: int) -> list[int]:
        return [*stuck.around[index], *(each.at for each in stuck.touching[index])]

    return not sum(sides.values()) and not told_apart_by(sides, near)
