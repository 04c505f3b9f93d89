"""Grouping cells into boxes, and choosing the order in which to fill them.

Cells that touch the same witnesses are interchangeable, so they form one *box*:

    a b c d      the 1 touches a, b and c, and the 2 touches b, c and d,
      1 2        so the boxes are (a), (b, c) and (d)

>>> one, two = Witness(at=9, need=1, cells=(0, 1, 2)), Witness(at=10, need=2, cells=(1, 2, 3))
>>> list(ordered_boxes([one, two]).values())
[(0,), (1, 2), (3,)]

A sweep has to remember every witness that it has begun and not finished, and its cost is
exponential in how many those are. So the order matters more than anything else.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import comb
from typing import TypeAlias

from .witnesses import Witness

Box: TypeAlias = tuple[int, ...]
# The witnesses that touch a box, by their places in the list of witnesses.
Owners: TypeAlias = tuple[int, ...]


@lru_cache(maxsize=64)
def ways_to_fill(size: int) -> tuple[int, ...]:
    """In how many ways a box holds no mine, one mine, and so on."""
    return tuple(comb(size, mines) for mines in range(size + 1))


def ordered_boxes(witnesses: Sequence[Witness]) -> dict[Owners, Box]:
    owners_of: dict[int, Owners] = {}
    for place, witness in enumerate(witnesses):
        for cell in witness.cells:
            owners_of[cell] = owners_of.get(cell, ()) + (place,)  # noqa: RUF005 (faster)
    boxes: dict[Owners, Box] = {}
    for cell, owners in owners_of.items():
        boxes[owners] = boxes.get(owners, ()) + (cell,)  # noqa: RUF005
    if len(witnesses) <= 2:
        return boxes
    boxes_of: list[list[Owners]] = [[] for _ in witnesses]
    for owners in boxes:
        for place in owners:
            boxes_of[place].append(owners)
    order = _finishing_order([set().union(*each) for each in boxes_of])
    return {owners: boxes[owners] for place in order for owners in boxes_of[place]}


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
