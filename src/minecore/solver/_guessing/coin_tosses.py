"""Guesses that nothing can avoid."""

from .stuck import Stuck


def unavoidable_guess(stuck: Stuck) -> int | None:
    """A cell whose risk must be paid whatever else is opened. Paying now may tell something."""
    partners: dict[int, list[int]] = {}
    for witness in stuck.witnesses:
        if len(witness.cells) == 2 and witness.need == 1:
            first, second = witness.cells
            partners.setdefault(first, []).append(second)
            partners.setdefault(second, []).append(first)
    while partners:
        # A chain of pairs has two layouts, each with one side mined.
        chain = [next(iter(partners))]
        sides = {chain[0]: 1}
        for index in chain:
            for other in partners.pop(index):
                if other not in sides:
                    sides[other] = -sides[index]
                    chain.append(other)
        if _indistinguishable(stuck, sides):
            return min(chain)
    # Two cells that look alike and are not both mines are a coin toss, or else both safe.
    for witness in stuck.witnesses:
        for index in witness.cells if witness.need == 1 else ():
            for other in index + 1, index + stuck.grid.stride:
                if other in witness.cells and _indistinguishable(stuck, {index: 1, other: -1}):
                    return index
    return None


def _indistinguishable(stuck: Stuck, sides: dict[int, int]) -> bool:
    """Whether the mine count, and every cell that is open or may open, sees both sides alike."""
    seen: dict[int, int] = {}
    for index, side in sides.items():
        for other in (*stuck.around[index], *(each.at for each in stuck.touching[index])):
            if other not in sides:
                seen[other] = seen.get(other, 0) + side
    return not sum(sides.values()) and not any(seen.values())
