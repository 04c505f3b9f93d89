"""What a bot is, how it can fail, and the three that are built in."""

from collections.abc import Sequence
from random import Random
from typing import Protocol

from minecore._core import Action, MinecoreError, Move, View
from minecore.solver import best_reveals, safest_reveals, simple_reveals


class Bot(Protocol):
    """A player: given a view and its own random generator, it returns one move or more."""

    def __call__(self, view: View, rng: Random, /) -> Sequence[Move]: ...


class BotError(MinecoreError):
    """A bot could not be loaded, or misbehaved in the game with `seed`."""

    def __init__(self, message: str, seed: int | None = None) -> None:
        super().__init__(message)
        self.seed = seed


class ExecutorError(BotError):
    """The executor could not run a batch of games: a cluster lost its scheduler, say."""


class Fault(BotError):
    """Something that a bot did wrong in a game, which need not end the run."""

    def __str__(self) -> str:
        return f"the bot {self.deed}"

    @property
    def deed(self) -> str:
        """Words that follow "the bot", such as "made a bad move"."""
        return str(self.args[0])


def simple(view: View, rng: Random) -> Sequence[Move]:
    """Use single numbers, and when they are stuck reveal a random undecided cell."""
    return _unflagged_first(view, simple_reveals(view, rng))


def safest(view: View, rng: Random) -> Sequence[Move]:
    """Use exact probabilities, and guess the safest cell that has the fewest unknown neighbours."""
    return _unflagged_first(view, safest_reveals(view))


def best(view: View, rng: Random) -> Sequence[Move]:
    """Use exact probabilities, and guess as `minecore.solver.best_move` does."""
    return _unflagged_first(view, best_reveals(view))


def _unflagged_first(view: View, reveals: list[Move]) -> list[Move]:
    """A bot may take over a player's game, whose flags would block its reveals."""
    if view.mines_left == view.rules.mines:
        return reveals
    return [Move(Action.UNFLAG, move.cell) for move in reveals] + reveals


BUILT_IN: dict[str, Bot] = {"simple": simple, "safest": safest, "best": best}
