"""The numbers that still need something, as equations over cells."""

from collections.abc import Iterable, Sequence, Set
from typing import NamedTuple, TypeAlias


class Witness(NamedTuple):
    """The number at index `at` needs `need` more mines among the undecided `cells`."""

    at: int
    need: int
    cells: tuple[int, ...]


Witnesses: TypeAlias = tuple[Witness, ...]


def by_cell(witnesses: Iterable[Witness]) -> dict[int, list[Witness]]:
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
