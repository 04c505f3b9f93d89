"""Choosing the next cell to reveal."""

from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache

from minecore._core.errors import InvalidValueError
from minecore._core.masks import bits
from minecore._core.rules import Cell, FirstClick, Rules
from minecore._core.transitions import Action, Move
from minecore._core.view import Status, View, shown_rows

from .._counting import (
    Component,
    CountedPosition,
    Position,
    TooHardError,
    count_frontier,
    count_position,
    how_many,
    list_layouts,
)
from .coin_tosses import chain, twin
from .endgame import Endgame
from .lookahead import most_promising
from .prospect import WEIGHTS, Weights
from .stuck import Stuck

_ENDGAME_LAYOUTS = 1000
_ENDGAME_CELLS = 64
_ENDGAME_BUDGET = 150_000
# Past these sizes, thinking ahead costs too much, and the safest cell is taken.
_MOST_WORK = 100_000
_MOST_UNDECIDED = 20_000


def best_move(view: View) -> Move:
    """The strongest reveal known: a proven safe cell if there is one, or else the best guess.

    Flags are not trusted, so the cell may be flagged if no other is as good.
    """
    position = settled(view)
    found = count_position(position)
    safe = position.safe | found.proven(0)
    if safe := safe & ~position.grid.pack(shown_rows(view).flags) or safe:
        return Move(Action.REVEAL, position.grid.cell((safe & -safe).bit_length() - 1))
    return Move(Action.REVEAL, guessed(view, found, best_guess))


def next_reveals(view: View, guess: Callable[[CountedPosition], int]) -> list[Move]:
    """The safe cells that come cheapest, or else one guess."""
    position = cheaply_settled(view)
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
    position = found.position
    return position.grid.cell(guess(found)) if position.opened else usual_start(view.rules)


def playable(view: View) -> Position:
    position = Position.of(view)
    if view.status is not Status.PLAYING:
        raise InvalidValueError("the game is over, so there is no move to make")
    if (position.grid.full ^ position.opened).bit_count() == view.rules.mines:
        raise InvalidValueError("every safe cell is open, so there is no move to make")
    return position


def settled(view: View) -> Position:
    position = playable(view)
    position.settle()
    return position


def cheaply_settled(view: View) -> Position:
    """The position after single numbers, and after pairs too if those find no safe cell."""
    position = settled(view)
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
    return Stuck(found).safest()


def best_guess(found: CountedPosition, weights: Weights = WEIGHTS) -> int:
    too_large = found.frontier.work > _MOST_WORK or not found.frontier.exact
    if too_large or found.position.unknown.bit_count() > _MOST_UNDECIDED:
        return safest_guess(found)
    stuck = Stuck(found)
    if (index := twin(stuck)) is not None:
        return index
    size = stuck.undecided.bit_count()
    frontier = found.frontier
    if stuck.undecided != found.position.unknown:
        frontier = count_frontier(stuck.witnesses, size, stuck.mines)
    for each in frontier.components:
        # A walled-in area with a known number of mines is a game of its own.
        if len(each.layouts) == 1 and each.layouts[0] <= _ENDGAME_LAYOUTS:
            cells = {index for box in each.boxes for index in box}
            if all(cells.issuperset(stuck.around[index]) for index in cells):
                with suppress(TooHardError):
                    return _search(stuck, [each], [], each.fewest)
    if size <= _ENDGAME_CELLS and how_many(frontier) <= _ENDGAME_LAYOUTS:
        with suppress(TooHardError):
            return _search(stuck, frontier.components, bits(stuck.free), stuck.mines)
    if cells_of_chain := chain(stuck):
        return min(cells_of_chain)
    return most_promising(stuck, frontier, weights)


def _search(stuck: Stuck, components: list[Component], free: list[int], mines: int) -> int:
    cells = sorted(free + [index for each in components for box in each.boxes for index in box])
    around = {index: stuck.around[index] for index in cells}
    return Endgame(list_layouts(components, free, mines), around, _ENDGAME_BUDGET).best()[0]
