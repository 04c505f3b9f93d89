"""The built-in bots, and the names of all bots."""

import importlib
import re
import shlex
import sys
from collections.abc import Sequence
from functools import partial, reduce
from random import Random
from types import MethodType
from typing import cast

from minecore._core import Action, InvalidValueError, Move, View, bits, brief
from minecore.solver._guessing import best_guess, next_reveals, safest_guess, settled

from ._bot import Bot, BotError
from ._command import Command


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


def is_built_in(bot: Bot) -> bool:
    return any(bot is each for each in _BUILT_IN.values())


def name_of(bot: Bot | str) -> str:
    """What a log knows a bot by. It stays the same from run to run."""
    if isinstance(bot, str):
        return bot.strip() if ":" in bot else bot.strip().lower()
    if isinstance(bot, Command):
        return shlex.join(bot.argv)
    if name := _given_name(bot):
        return f"{getattr(bot, '__module__', None)}:{name}"
    if isinstance(bot, MethodType):
        return f"{name_of(cast(Bot, bot.__self__))}.{bot.__name__}"
    if isinstance(bot, partial):
        keywords = (f"{key}={_shown(value)}" for key, value in bot.keywords.items())
        return f"{name_of(bot.func)}({', '.join([*map(_shown, bot.args), *keywords])})"
    name = getattr(bot, "__qualname__", type(bot).__qualname__)
    return name if is_built_in(bot) else f"{getattr(bot, '__module__', None)}:{name}"


def has_own_name(bot: object) -> bool:
    """Whether its name tells it from other bots. Two objects of one class share theirs, and so do
    two closures of one function."""
    if isinstance(bot, str | Command) or _given_name(bot):
        return True
    if isinstance(bot, MethodType):
        return has_own_name(bot.__self__)
    if isinstance(bot, partial):
        # An address changes from run to run, and dots stand for what is left out.
        return all(
            has_own_name(part) if callable(part) else not re.search(r" at 0x|\.\.\.", repr(part))
            for part in (bot.func, *bot.args, *bot.keywords.values())
        )
    found: object = sys.modules.get(getattr(bot, "__module__", ""))
    for name in getattr(bot, "__qualname__", "").split("."):
        found = getattr(found, name, None)
    return found is bot


def _given_name(bot: object) -> str | None:
    """Its `__name__`, unless that is only the one that it was defined with."""
    name = getattr(bot, "__name__", None)
    defined = getattr(bot, "__qualname__", "").rpartition(".")[2]
    return name if isinstance(name, str) and name != defined else None


def _shown(argument: object) -> str:
    return name_of(argument) if callable(argument) else repr(argument)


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


class Imported:
    """A bot that cannot be pickled travels as its name, and is imported where it plays."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __call__(self, view: View, rng: Random, /) -> Sequence[Move]:
        return find_bot(self._name)(view, rng)
