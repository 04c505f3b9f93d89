"""Choosing the next cell to reveal."""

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

from .._counting import CountedPosition, Position, count_position, first_index
from .guesses import best_guess, safest_guess


def best_move(view: View) -> Move:
    """The strongest reveal known: a proven safe cell if there is one, or else the best guess.

    Flags are not trusted, so the cell may be flagged if no other is as good.

    Here the last three cells are equally safe, but the middle one would tell nothing:

    >>> best_move(View.from_text("1....", mines=2))
    Move(Action.REVEAL, (0, 2))
    """
    position = settled(view)
    grid, found = position.grid, count_position(position)
    if safe := found.all_safe():
        unflagged = safe & ~grid.pack(shown_rows(view).flags)
        return Move(Action.REVEAL, grid.cell(first_index(unflagged or safe)))
    return Move(Action.REVEAL, guessed(view, found, best_guess))


def simple_reveals(view: View, rng: Random) -> list[Move]:
    """The cells that single numbers prove safe, or else a random undecided one."""
    position = settled(view)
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
    position = cheaply_settled(view)
    grid, safe = position.grid, position.safe
    if grid.mask(map(grid.index, wanted)) & ~safe:
        safe = count_position(position).all_safe()
    return grid.unpack(safe)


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
