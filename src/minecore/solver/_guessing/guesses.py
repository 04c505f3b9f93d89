"""Which cell to open when none is proven safe. The first of these that applies decides:

1. `coin_tosses`: a pair that nothing can ever tell apart.
2. `endgame`: a walled-in area, or the whole board, that has few enough layouts to search.
3. `coin_tosses`: a chain of such pairs.
4. `lookahead`: the cell with the best score, from its own risk and from what may follow.

The first two are optimal. Each search has a budget of work, and one that passes it gives way.
"""

from collections.abc import Callable

from minecore._core import bits

from .._counting import (
    Component,
    CountedPosition,
    Frontier,
    TooHardError,
    count_frontier,
    how_many,
    list_layouts,
)
from .coin_tosses import chain, twin
from .endgame import Endgame
from .lookahead import most_promising
from .stuck import Stuck

_ENDGAME_LAYOUTS = 1000
_ENDGAME_CELLS = 64
_ENDGAME_BUDGET = 150_000
# Past these sizes, thinking ahead costs too much, and the safest cell is taken.
_MOST_WORK = 100_000
_MOST_UNDECIDED = 20_000


def safest_guess(found: CountedPosition) -> int:
    return Stuck(found).safest()


def best_guess(
    found: CountedPosition, look_ahead: Callable[[Stuck, Frontier], int] = most_promising
) -> int:
    frontier, unknown = found.frontier, found.position.unknown
    if frontier.work > _MOST_WORK or not frontier.exact or unknown.bit_count() > _MOST_UNDECIDED:
        return safest_guess(found)
    stuck = Stuck(found)
    if (index := twin(stuck)) is not None:
        return index
    if stuck.undecided != unknown:
        # Without the proven mines, components may fall apart.
        frontier = count_frontier(stuck.witnesses, stuck.undecided.bit_count(), stuck.mines)
    for search in _search_walled_in_area, _search_whole_board:
        if (index := search(stuck, frontier)) is not None:
            return index
    if cells := chain(stuck):
        return min(cells)
    return look_ahead(stuck, frontier)


def _search_walled_in_area(stuck: Stuck, frontier: Frontier) -> int | None:
    """Such an area, with a known number of mines, is a game of its own."""
    for each in frontier.components:
        if len(each.layouts) == 1 and each.layouts[0] <= _ENDGAME_LAYOUTS:
            cells = {index for box in each.boxes for index in box}
            is_small = len(cells) <= _ENDGAME_CELLS
            if is_small and all(cells.issuperset(stuck.around[index]) for index in cells):
                return _search(stuck, [each], [], each.fewest)
    return None


def _search_whole_board(stuck: Stuck, frontier: Frontier) -> int | None:
    if stuck.undecided.bit_count() > _ENDGAME_CELLS or how_many(frontier) > _ENDGAME_LAYOUTS:
        return None
    return _search(stuck, frontier.components, bits(stuck.free), stuck.mines)


def _search(stuck: Stuck, components: list[Component], free: list[int], mines: int) -> int | None:
    cells = sorted(free + [index for each in components for box in each.boxes for index in box])
    around = {index: stuck.around[index] for index in cells}
    try:
        return Endgame(list_layouts(components, free, mines), around, _ENDGAME_BUDGET).best()[0]
    except TooHardError:
        return None
