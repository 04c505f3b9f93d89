"""The problem as equations, which know no grid: so many mines among these cells.

Each equation is a *witness*. Cells that touch the same witnesses are interchangeable, so they form
one *box*:

    a b c d      the 1 touches a, b and c, and the 2 touches b, c and d,
      1 2        so the boxes are (a), (b, c) and (d)

>>> one, two = Witness(at=9, need=1, cells=(0, 1, 2)), Witness(at=10, need=2, cells=(1, 2, 3))
>>> list(ordered_boxes([one, two]).values())
[(0,), (1, 2), (3,)]

A sweep has to remember every witness that it has begun and not finished, and its cost is
exponential in how many those are. So the order matters more than anything else.
"""

from collections.abc import Callable, Iterable, Sequence, Set
from functools import lru_cache
from typing import NamedTuple, TypeAlias, TypeVar

Box: TypeAlias = tuple[int, ...]
# The witnesses that touch a box, by their places in the list of witnesses.
Owners: TypeAlias = tuple[int, ...]
_Item = TypeVar("_Item")


class Witness(NamedTuple):
    """The number at index `at` needs `need` more mines among the undecided `cells`."""

    at: int
    need: int
    cells: tuple[int, ...]


Witnesses: TypeAlias = tuple[Witness, ...]


def by_cell(witnesses: Iterable[Witness]) -> dict[int, list[Witness]]:
    """The witnesses that touch each cell."""
    touching: dict[int, list[Witness]] = {}
    for witness in witnesses:
        for cell in witness.cells:
            touching.setdefault(cell, []).append(witness)
    return touching


def split(witnesses: Sequence[Witness], largest: int | None = None) -> list[Witnesses]:
    """Group the witnesses that are chained together by shared cells.

    A group stops growing at `largest`, and the witnesses along its edge are then left out.
    """
    touching = by_cell(witnesses)
    reached = set()
    groups = []
    for first in witnesses:
        if first.at in reached:
            continue
        reached.add(first.at)
        group = [first]
        for size, witness in enumerate(group):
            if size == largest:
                break
            for cell in witness.cells:
                for other in touching.pop(cell, ()):
                    if other.at not in reached:
                        reached.add(other.at)
                        group.append(other)
        groups.append(tuple(sorted(group[:largest])))
    return groups


def given(witnesses: Iterable[Witness], safe: Set[int], mines: Set[int]) -> Witnesses | None:
    """The witnesses that remain if these cells are decided, or `None` if one then fails."""
    decided = {*safe, *mines}
    remaining = []
    for witness in witnesses:
        if not decided.isdisjoint(witness.cells):
            cells = tuple([cell for cell in witness.cells if cell not in decided])
            need = witness.need - sum([cell in mines for cell in witness.cells])
            if not 0 <= need <= len(cells):
                return None
            if not cells:
                continue
            witness = Witness(witness.at, need, cells)
        remaining.append(witness)
    return tuple(remaining)


class UnmetError(Exception):
    """The number at the index `at` cannot be met together with the others."""

    def __init__(self, at: int) -> None:
        super().__init__(at)
        self.at = at


def pruned(
    items: Sequence[_Item], suffice: Callable[[list[_Item]], bool], may_go_on: Callable[[], bool]
) -> list[_Item]:
    """Drop items while the rest still `suffice`: many at a time at first, and at last one by one.

    This is how a proof, or a contradiction, is cut down to the numbers that matter.

    >>> pruned(range(10), lambda rest: {3, 7} <= set(rest), lambda: True)
    [3, 7]
    """
    kept, chunk = list(items), len(items)
    while chunk:
        start = 0
        while start < len(kept) and may_go_on():
            fewer = kept[:start] + kept[start + chunk :]
            if suffice(fewer):
                kept = fewer
            else:
                start += chunk
        chunk //= 2
    return kept


@lru_cache(maxsize=64)
def ways_to_fill(size: int, most: int | None = None) -> tuple[int, ...]:
    """In how many ways a box holds no mine, one mine, and so on up to `most`."""
    ways = [1]
    for mines in range(size if most is None else min(size, most)):
        ways.append(ways[-1] * (size - mines) // (mines + 1))
    return tuple(ways)


def ordered_boxes(witnesses: Sequence[Witness]) -> dict[Owners, Box]:
    """The boxes, by their owners, in a good order for a sweep."""
    owners_of: dict[int, Owners] = {}
    for place, witness in enumerate(witnesses):
        for cell in witness.cells:
            owners_of[cell] = owners_of.get(cell, ()) + (place,)  # noqa: RUF005 (faster)
    boxes: dict[Owners, list[int]] = {}
    for cell, owners in owners_of.items():
        boxes.setdefault(owners, []).append(cell)
    if len(witnesses) <= 2:
        return {owners: tuple(cells) for owners, cells in boxes.items()}
    boxes_of: list[list[Owners]] = [[] for _ in witnesses]
    for owners in boxes:
        for place in owners:
            boxes_of[place].append(owners)
    order = _finishing_order([set().union(*each) for each in boxes_of])
    return {owners: tuple(boxes[owners]) for place in order for owners in boxes_of[place]}


def _finishing_order(partners: list[set[int]]) -> list[int]:
    """Next, always finish the witness that begins the fewest new ones.

    A witness's partners are all that share a cell with it, itself included.
    """
    unbegun = [len(each) for each in partners]
    waiting = set(range(len(partners)))
    half_done: list[int] = []
    order = []
    while half_done or waiting:
        chosen = min(half_done or sorted(waiting), key=unbegun.__getitem__)
        if unbegun[chosen]:
            for place in sorted(partners[chosen] & waiting):
                waiting.remove(place)
                half_done.append(place)
                for partner in partners[place]:
                    unbegun[partner] -= 1
        half_done.remove(chosen)
        order.append(chosen)
    return order
