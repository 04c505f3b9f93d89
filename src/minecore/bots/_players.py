"""The built-in bots, and finding any bot by name."""

import importlib
from collections.abc import Sequence
from functools import reduce
from random import Random

from minecore._core.errors import InvalidValueError, brief
from minecore._core.masks import bits
from minecore._core.transitions import Action, Move
from minecore._core.view import View
from minecore.solver._guessing import best_guess, next_reveals, safest_guess, settled

from ._play import Bot, BotError


def simple(view: View, rng: Random) -> Sequence[Move]:
    """Use single numbers, and when they are stuck reveal a random undecided cell."""
    position = settled(view)
    indexes = bits(position.safe)
    if not indexes:
        undecided = bits(position.unknown)
        indexes = [undecided[int(rng.random() * len(undecided))]]
    return _reveals(view, [Move(Action.REVEAL, position.grid.cell(index)) for index in indexes])


def safest(view: View, rng: Random) -> Sequence[Move]:
    """Use exact probabilities, and guess the safest cell that has the fewest unknown neighbours."""
    return _reveals(view, next_reveals(view, safest_guess))


def best(view: View, rng: Random) -> Sequence[Move]:
    """Use exact probabilities, and guess as `minecore.solver.best_move` does."""
    return _reveals(view, next_reveals(view, best_guess))


def _reveals(view: View, moves: list[Move]) -> list[Move]:
    """A bot may take over a player's game, whose flags would block its reveals."""
    if view.mines_left == view.rules.mines:
        return moves
    return [Move(Action.UNFLAG, move.cell) for move in moves] + moves


_BUILT_IN: dict[str, Bot] = {"simple": simple, "safest": safest, "best": best}


def find_bot(name: str) -> Bot:
    if built_in := _BUILT_IN.get(name.strip().lower()):
        return built_in
    module, _, path = name.strip().partition(":")
    if not module or not path:
        raise InvalidValueError(
            f"unknown bot {brief(name)}: use {', '.join(_BUILT_IN)} or package.module:callable"
        )
    try:
        bot: object = reduce(getattr, path.split("."), importlib.import_module(module))
    except (Exception, SystemExit) as error:
        raise BotError(f"cannot load the bot {name}: {type(error).__name__}: {error}") from error
    if not callable(bot):
        raise BotError(f"the bot {name} is not callable")
    return bot
