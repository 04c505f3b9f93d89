"""From witnesses to chances, within a budget of work that does not depend on the clock."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import comb
from typing import NamedTuple

from .position import Witness, Witnesses
from .sweep import Counts, Sweep, TooHardError
from .weigh import Chances, convolve, span_of, weigh, weigh_roughly

# Steps of the sweep for one position, beyond those that every witness is allowed.
BUDGET = 1_000_000
_STEPS_A_WITNESS = 60
# The exact join is cubic in how far the frontier's number of mines can vary, and its integers
# grow with the number of components. Past these sizes it is approximated.
_WIDEST_EXACT_SPAN = 500
_MOST_EXACT_BOXES = 50_000
# The counts of one component are integers that grow with its length.
_LONGEST_COMPONENT = 2_000
_LONGEST_CACHED = 40


class Frontier(NamedTuple):
    components: list[tuple[Witnesses, Counts]]
    # How many unknown cells touch no witness.
    free: int
    chances: Chances | None
    exact: bool
    work: int

    def layouts(self, mines: int) -> int:
        """How many layouts there are. Slow where the free cells are many thousands."""
        fewest, by_mines = 0, [1]
        for _, counts in self.components:
            fewest += counts.fewest
            by_mines = convolve(by_mines, counts.layouts)
        return sum(
            count * comb(self.free, mines - used)
            for used, count in enumerate(by_mines, fewest)
            if used <= mines
        )


def count_frontier(
    witnesses: Witnesses, unknown: int, mines: int, budget: int = BUDGET
) -> Frontier:
    """Chances for `mines` among `unknown` cells; `None` if that total fits no layout.

    A component that is too hard is cut in two, by dropping the witnesses along the cut. That only
    admits more layouts, so whatever is proven without those witnesses is true with them.
    """
    exact, work = True, 0
    components = []
    pending = split(witnesses)
    while pending:
        group = pending.pop()
        allowed = max((budget - work) // 2, _STEPS_A_WITNESS * len(group))
        try:
            if len(group) > _LONGEST_COMPONENT:
                allowed = 0
                raise TooHardError
            counts, used = (_cached if len(group) <= _LONGEST_CACHED else _count)(group, allowed)
        except TooHardError:
            exact, used = False, allowed
            pending += _cut(group)
        else:
            components.append((group, counts))
        work += used
    all_counts = [counts for _, counts in components]
    boxes = [len(box) for counts in all_counts for box in counts.boxes]
    free = unknown - sum(boxes)
    fewest, most = span_of(all_counts)
    if most - fewest > _WIDEST_EXACT_SPAN or len(boxes) > _MOST_EXACT_BOXES:
        return Frontier(components, free, weigh_roughly(all_counts, free, mines), False, work)
    return Frontier(components, free, weigh(all_counts, free, mines), exact, work)


def split(witnesses: Sequence[Witness]) -> list[Witnesses]:
    """Group the witnesses that are chained together by shared cells."""
    touching = by_cell(witnesses)
    groups = []
    for first in witnesses:
        if first.cells[0] in touching:
            group = {first}
            cells = list(first.cells)
            for cell in cells:
                for witness in touching.pop(cell, ()):
                    if witness not in group:
                        group.add(witness)
                        cells += witness.cells
            groups.append(tuple(sorted(group)))
    return groups


def by_cell(witnesses: Iterable[Witness]) -> dict[int, list[Witness]]:
    touching: dict[int, list[Witness]] = {}
    for witness in witnesses:
        for cell in witness.cells:
            touching.setdefault(cell, []).append(witness)
    return touching


def given(witnesses: Iterable[Witness], safe: set[int], mines: set[int]) -> Witnesses | None:
    """The witnesses that remain if these cells are decided, or `None` if one then fails."""
    decided = safe | mines
    remaining = []
    for witness in witnesses:
        if not decided.isdisjoint(witness.cells):
            cells = tuple([cell for cell in witness.cells if cell not in decided])
            need = witness.need - len(mines.intersection(witness.cells))
            if not 0 <= need <= len(cells):
                return None
            if not cells:
                continue
            witness = Witness(witness.at, need, cells)
        remaining.append(witness)
    return tuple(remaining)


def _count(group: Witnesses, budget: int) -> tuple[Counts, int]:
    sweep = Sweep(group, budget)
    return sweep.counts(), sweep.work


# A move changes few components. The work is cached too, so results never depend on the cache.
_known = lru_cache(maxsize=512)(lambda group: _count(group, _STEPS_A_WITNESS * len(group)))


def _cached(group: Witnesses, budget: int) -> tuple[Counts, int]:
    try:
        return _known(group)
    except TooHardError:
        return _count(group, budget)


def _cut(group: Witnesses) -> list[Witnesses]:
    """Two halves by distance from the first witness, less the witnesses that join them."""
    touching = by_cell(group)
    near, taken = [group[0]], {group[0]}
    for witness in near:
        for other in (other for cell in witness.cells for other in touching[cell]):
            if other not in taken and len(near) < len(group) // 2:
                taken.add(other)
                near.append(other)
    cells = {cell for witness in near for cell in witness.cells}
    return split(near + [witness for witness in group if cells.isdisjoint(witness.cells)])
