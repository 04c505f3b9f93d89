"""Choosing the next cell to reveal: a proven safe one if there is any, or else a guess.

The first of these that applies decides the guess:

1. `coin_tosses`: a pair that nothing can ever tell apart.
2. `endgame`: a walled-in area, or the whole board, that has few enough layouts to search.
3. `coin_tosses`: a chain of such pairs.
4. `lookahead`: the cell with the best score, from its own risk and from what may follow.

The first two are optimal. Each search has a budget of work, and one that passes it gives way.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache
from random import Random

from minecore._core import (
    Action,
    Cell,
    FirstClick,
    InvalidValueError,
    Move,
    Rows,
    Rules,
    Status,
    View,
    bits,
    shown_rows,
)

from .._counting import (
    Component,
    CountedPosition,
    Frontier,
    Position,
    TooHardError,
    count_frontier,
    count_position,
    first_index,
    how_many,
    list_layouts,
)
from .coin_tosses import GuessPosition, chain, twin
from .endgame import Endgame
from .lookahead import most_promising

_ENDGAME_LAYOUTS = 1000
_ENDGAME_CELLS = 64
_ENDGAME_BUDGET = 150_000
# Past these sizes, thinking ahead costs too much, and the safest cell is taken.
_MOST_WORK = 100_000
_MOST_UNDECIDED = 20_000


def best_move(view: View) -> Move:
    """The strongest reveal known: a proven safe cell if there is one, or else the best guess.

    Flags are not trusted, so the cell may be flagged if no other is as good.

    Here the last three cells are equally safe, but the middle one would tell nothing:

    >>> best_move(View.from_text("1....", mines=2))
    Move(Action.REVEAL, (0, 2))
    """
    position = _settled(view)
    grid, found = position.grid, count_position(position)
    if safe := found.all_safe():
        unflagged = safe & ~grid.pack(shown_rows(view).flags)
        return Move(Action.REVEAL, grid.cell(first_index(unflagged or safe)))
    return Move(Action.REVEAL, guessed(view, found, best_guess))


def simple_reveals(view: View, rng: Random) -> list[Move]:
    """The cells that single numbers prove safe, or else a random undecided one."""
    position = _settled(view)
    indexes = bits(position.safe)
    if not indexes:
        undecided = bits(position.unknown)
        indexes = [undecided[int(rng.random() * len(undecided))]]
    return [_reveal(position.grid.cell(index)) for index in indexes]


def safest_reveals(view: View) -> list[Move]:
    """Some proven safe cells, or else the safest guess."""
    return next_reveals(view, safest_guess)


def best_reveals(view: View) -> list[Move]:
    """Some proven safe cells, or else the guess that `best_move` makes."""
    return next_reveals(view, best_guess)


def safe_rows(view: View, wanted: Iterable[Cell]) -> Rows:
    """Proven safe cells: all of them, or fewer if cheap proofs already cover those `wanted`."""
    position = _cheaply_settled(view)
    grid, safe = position.grid, position.safe
    if grid.mask(map(grid.index, wanted)) & ~safe:
        safe = count_position(position).all_safe()
    return grid.unpack(safe)


def next_reveals(view: View, guess: Callable[[CountedPosition], int]) -> list[Move]:
    """The safe cells that are cheapest to prove, or else the cell that `guess` chooses."""
    position = _cheaply_settled(view)
    safe = position.safe
    if not safe:
        found = count_position(position)
        safe = found.proven(0)
        if not safe:
            return [Move(Action.REVEAL, guessed(view, found, guess))]
    return [_reveal(position.grid.cell(index)) for index in bits(safe)]


# A bot makes the same moves in game after game, and checking a new one costs more than finding it.
@lru_cache(maxsize=1024)
def _reveal(cell: Cell) -> Move:
    return Move(Action.REVEAL, cell)


def guessed(view: View, found: CountedPosition, guess: Callable[[CountedPosition], int]) -> Cell:
    """The cell that `guess` chooses, or the usual start if nothing is open."""
    position = found.position
    return position.grid.cell(guess(found)) if position.opened else usual_start(view.rules)


def playable(view: View) -> Position:
    """The position as shown. A view with no move to make is refused."""
    position = Position.of(view)
    if view.status is not Status.PLAYING:
        raise InvalidValueError("the game is over, so there is no move to make")
    if (position.grid.full ^ position.opened).bit_count() == view.rules.mines:
        raise InvalidValueError("every safe cell is open, so there is no move to make")
    return position


def _settled(view: View) -> Position:
    position = playable(view)
    position.settle()
    return position


def _cheaply_settled(view: View) -> Position:
    """The position after single numbers, and after pairs too if those find no safe cell."""
    position = _settled(view)
    if not position.safe:
        position.settle_pairs()
    return position


def usual_start(rules: Rules) -> Cell:
    """A corner is likeliest to open an area. If one is promised, it is larger further in."""
    if rules.first_click is not FirstClick.OPENING:
        return 0, 0
    inset = 3 if rules.height * rules.width > 256 else 2
    return min(inset, (rules.height - 1) // 2), min(inset, (rules.width - 1) // 2)


def safest_guess(found: CountedPosition) -> int:
    return GuessPosition(found).safest()


def best_guess(
    found: CountedPosition, look_ahead: Callable[[GuessPosition, Frontier], int] = most_promising
) -> int:
    frontier, unknown = found.frontier, found.position.unknown
    if frontier.work > _MOST_WORK or not frontier.exact or unknown.bit_count() > _MOST_UNDECIDED:
        return safest_guess(found)
    stuck = GuessPosition(found)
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


def _search_walled_in_area(stuck: GuessPosition, frontier: Frontier) -> int | None:
    """Such an area, with a known number of mines, is a game of its own."""
    for each in frontier.components:
        if len(each.layouts) == 1 and each.layouts[0] <= _ENDGAME_LAYOUTS:
            cells = {index for box in each.boxes for index in box}
            is_small = len(cells) <= _ENDGAME_CELLS
            if is_small and all(cells.issuperset(stuck.around[index]) for index in cells):
                return _search(stuck, [each], [], each.fewest)
    return None


def _search_whole_board(stuck: GuessPosition, frontier: Frontier) -> int | None:
    if stuck.undecided.bit_count() > _ENDGAME_CELLS or how_many(frontier) > _ENDGAME_LAYOUTS:
        return None
    return _search(stuck, frontier.components, bits(stuck.free), stuck.mines)


def _search(
    stuck: GuessPosition, components: list[Component], free: list[int], mines: int
) -> int | None:
    cells = sorted(free + [index for each in components for box in each.boxes for index in box])
    around = {index: stuck.around[index] for index in cells}
    try:
        return Endgame(list_layouts(components, free, mines), around, _ENDGAME_BUDGET).best()[0]
    except TooHardError:
        return None
