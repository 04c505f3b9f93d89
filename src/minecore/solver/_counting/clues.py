"""The counting on any cells at all: hexagons, a torus, three dimensions.

The sweep knows no grid, so only the first step differs from `analyze`. Single clues are settled on
sets of the caller's own cells, and the cells that stay undecided are numbered for the sweep.
"""

from collections.abc import Hashable, Iterable, Mapping
from functools import cached_property
from itertools import chain
from typing import Generic, TypeVar

import attrs

from minecore._core import InvalidValueError, MinecoreError, View, brief, counted, whole_number

from .frontier import (
    BUDGET,
    MOST_WITNESSES,
    Frontier,
    certain_cells,
    count_components,
    count_frontier,
)
from .layouts import how_many
from .position import SETTLING_ROUNDS, ImpossiblePositionError, wrong_total
from .witnesses import UnmetError, Witness, Witnesses

_Cell = TypeVar("_Cell", bound=Hashable)


@attrs.frozen
class Solution(Generic[_Cell]):
    """What some clues give away.

    `safe` and `mines` are the cells that are proven. `probability` maps every cell to its chance of
    a mine; it and `layouts` are `None` if no total was given. If `exact` is false, the clues were
    too hard: the chances are estimates and some proofs may be missing, but those given still hold.
    """

    safe: frozenset[_Cell]
    mines: frozenset[_Cell]
    exact: bool
    probability: Mapping[_Cell, float] | None = attrs.field(repr=False, hash=False)
    # The counts behind the chances, from which `layouts` is worked out only if it is asked for.
    _frontier: Frontier | None = attrs.field(repr=False, eq=False)

    @cached_property
    def layouts(self) -> int | None:
        """How many layouts of mines fit. It raises a `MinecoreError` unless `exact`."""
        if self._frontier is None:
            return None
        if not self.exact:
            raise MinecoreError("the clues are too hard to count their layouts exactly")
        return how_many(self._frontier)


def solve(
    clues: Iterable[tuple[Iterable[_Cell], int]],
    *,
    cells: Iterable[_Cell] = (),
    mines: int | None = None,
) -> Solution[_Cell]:
    """Exact answers on any grid. A clue is some unopened cells, and how many mines they hold.

    A cell is any hashable value. `cells` adds unopened ones that no clue need touch, and `mines`
    is the total in all of them. Clues that cannot be met raise `ImpossiblePositionError`.

    >>> found = solve([("ab", 1), ("bc", 1)], cells="def", mines=2)
    >>> found.layouts, found.probability["b"]
    (4, 0.75)
    >>> sorted(solve([("ab", 1), ("abcd", 1)]).safe)
    ['c', 'd']
    """
    if mines is not None and (mines := whole_number(mines, "mines")) < 0:
        raise InvalidValueError(f"mines must be at least 0, not {brief(mines)}")
    if isinstance(clues, View):
        raise TypeError("solve takes clues: for a View, use analyze")
    problem = _Problem(clues)
    try:
        witnesses = problem.settle()
        if mines is None:
            return problem.without_total(witnesses)
        return problem.with_total(witnesses, cells, mines)
    except UnmetError as error:
        raise problem.unmet_clue(error.at) from None


class _Problem(Generic[_Cell]):
    """Clues, and what is proven of their cells. A witness is `at` its place among the clues."""

    def __init__(self, clues: Iterable[tuple[Iterable[_Cell], int]]) -> None:
        self._groups: list[tuple[_Cell, ...]] = []
        self._counts: list[int] = []
        for clue in clues.items() if isinstance(clues, Mapping) else clues:
            try:
                group, count = clue
                self._groups.append(tuple(group))
                hash(self._groups[-1])
            except (TypeError, ValueError) as error:
                message = f"a clue is some hashable cells and a number of mines, not {brief(clue)}"
                raise TypeError(message) from error
            self._counts.append(count if type(count) is int else whole_number(count, "a count"))
        self._safe: set[_Cell] = set()
        self._mines: set[_Cell] = set()
        # The cells of the witnesses, by their indexes.
        self._undecided: list[_Cell] = []

    def settle(self) -> Witnesses:
        """Decide all that single clues decide, and give the others. It may raise `UnmetError`."""
        safe, mines = self._safe, self._mines
        pending = list(
            zip(range(len(self._counts)), map(set, self._groups), self._counts, strict=True)
        )
        # A round of a `Position` is two passes. The last one decides nothing, and only tidies up.
        for passes_left in range(2 * SETTLING_ROUNDS, -1, -1):
            decided, unsettled = len(safe) + len(mines), []
            for at, cells, need in pending:
                rest = cells - mines
                need -= len(cells) - len(rest)
                rest = rest - safe
                if 0 < need < len(rest):
                    unsettled.append((at, rest, need))
                elif need not in (0, len(rest)):
                    raise UnmetError(at)
                elif passes_left:
                    (mines if need else safe).update(rest)
                elif rest:
                    unsettled.append((at, rest, need))
            pending = unsettled
            if decided == len(safe) + len(mines):
                break
        return self._numbered(pending[:MOST_WITNESSES])

    def _numbered(self, clues: list[tuple[int, set[_Cell], int]]) -> Witnesses:
        """In the order given and never in that of a set, so that the work is the same each run."""
        index_of: dict[_Cell, int] = {}
        witnesses = []
        for at, rest, need in clues:
            cells = dict.fromkeys(filter(rest.__contains__, self._groups[at]))
            indexes = [index_of.setdefault(cell, len(index_of)) for cell in cells]
            witnesses.append(Witness(at, need, tuple(indexes)))
        self._undecided = list(index_of)
        return tuple(witnesses)

    def without_total(self, witnesses: Witnesses) -> Solution[_Cell]:
        components, exact, _ = count_components(witnesses, BUDGET)
        for proven, indexes in zip(
            (self._safe, self._mines), certain_cells(components), strict=True
        ):
            proven.update([self._undecided[index] for index in indexes])
        exact = exact and len(witnesses) < MOST_WITNESSES
        return Solution(frozenset(self._safe), frozenset(self._mines), exact, None, None)

    def with_total(
        self, witnesses: Witnesses, cells: Iterable[_Cell], total: int
    ) -> Solution[_Cell]:
        every_cell = dict.fromkeys(chain(cells, chain.from_iterable(self._groups)))
        known = len(self._mines)
        unknown = len(every_cell) - len(self._safe) - known
        frontier = count_frontier(witnesses, unknown, total - known)
        if frontier.chances is None:
            raise wrong_total(frontier, known, "clues")
        probability = dict.fromkeys(every_cell, frontier.chances.free)
        probability.update(dict.fromkeys(self._safe, 0.0))
        probability.update(dict.fromkeys(self._mines, 1.0))
        for box, chance in frontier.chances.boxes:
            for index in box:
                probability[self._undecided[index]] = chance
        return Solution(
            frozenset([cell for cell, chance in probability.items() if chance == 0.0]),
            frozenset([cell for cell, chance in probability.items() if chance == 1.0]),
            frontier.exact and len(witnesses) < MOST_WITNESSES,
            probability,
            frontier,
        )

    def unmet_clue(self, at: int) -> ImpossiblePositionError:
        cells, count = frozenset(self._groups[at]), self._counts[at]
        if 0 <= count <= len(cells):
            why = "the clues that share its cells disagree"
        elif count < 0:
            why = "no count is below 0"
        else:
            why = f"it has {counted(len(cells), 'cell')}"
        return ImpossiblePositionError(
            f"impossible position: clue {at}, of {brief(count)} among {brief(self._groups[at])}, "
            f"cannot be met, since {why}",
            find_cells=cells.copy,
        )
